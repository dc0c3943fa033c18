//! Errors, warnings and notes that name keys.
//!
//! Inside the library, the text of a message is a string with markup. A key is written `⟨size⟩`, or with a value
//! `⟨size 800⟩`. Advice that helps only a user of the command stands in `⟦double brackets⟧`. Text from a user, such as a
//! file name, must pass through [`verbatim`] so that its brackets are not taken for markup.

use std::fmt;

const KEY_START: char = '⟨';
const KEY_END: char = '⟩';
const ADVICE_START: char = '⟦';
const ADVICE_END: char = '⟧';
/// The escape character in a message's markup: the character after it is taken literally.
const ESCAPE: char = '\u{1b}';

/// An error, warning or note for the user. `Display` writes each recipe key in it as a flag, such as `--size`.
///
/// ```
/// let error = walkplot::Recipe::new().with("avoid", "all")?.check().unwrap_err();
/// assert_eq!(error.to_string(), "--avoid has no meaning without --place");
/// assert_eq!(error.message().spelt(|key, _| format!("[{key}]")), "[avoid] has no meaning without [place]");
/// # Ok::<(), walkplot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    level: Level,
    marked: String,
}

/// The severity of a [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// A remark on what was assumed or chosen. The command prints notes as part of the summary.
    Note,
    /// A warning that the result may not be what the user wanted. The command prints warnings even with `--quiet`.
    Warning,
    /// The reason that a job failed or a walk gave up.
    Error,
}

impl Message {
    pub(crate) fn note(marked: impl Into<String>) -> Self {
        Self { level: Level::Note, marked: marked.into() }
    }

    pub(crate) fn warning(marked: impl Into<String>) -> Self {
        Self { level: Level::Warning, marked: marked.into() }
    }

    pub(crate) fn error(marked: impl Into<String>) -> Self {
        Self { level: Level::Error, marked: marked.into() }
    }

    /// Returns how serious the message is.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Returns a copy of the message for printing in a summary. A warning becomes a note that begins with "Warning:",
    /// and any other message is unchanged.
    pub fn labelled(&self) -> Self {
        if self.level == Level::Warning { Self::note(format!("Warning: {}", self.marked)) } else { self.clone() }
    }

    /// Returns the text with each recipe key formatted by `spell`, and without any advice about the command line.
    ///
    /// `spell` receives the name of the key, and the value that the message suggests for it, if there is one.
    pub fn spelt(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        self.render(false, &spell).trim_end().into()
    }

    /// Returns the text with its markup, for use inside a longer message.
    pub(crate) fn marked(&self) -> &str {
        &self.marked
    }

    fn render(&self, keeps_advice: bool, spell: &dyn Fn(&str, Option<&str>) -> String) -> String {
        let mut text = String::new();
        let mut key_start = None;
        let mut advice_start = None;
        let mut characters = self.marked.chars();
        while let Some(character) = characters.next() {
            match character {
                ESCAPE => text.extend(characters.next()),
                KEY_START => key_start = Some(text.len()),
                KEY_END if let Some(start) = key_start.take() => {
                    let setting = text.split_off(text.floor_char_boundary(start));
                    text += &match setting.split_once(' ') {
                        Some((key, value)) => spell(key, Some(value)),
                        None => spell(&setting, None),
                    };
                }
                ADVICE_START => advice_start = Some(text.len()),
                ADVICE_END if keeps_advice => {}
                ADVICE_END if let Some(start) = advice_start.take() => text.truncate(text.floor_char_boundary(start)),
                plain => text.push(plain),
            }
        }
        text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(true, &as_flag))
    }
}

fn as_flag(key: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("--{key} {value}"),
        None => format!("--{key}"),
    }
}

/// Escapes the markup characters in `text`, so that it appears in a message exactly as it is.
pub fn verbatim(text: impl fmt::Display) -> String {
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        if [KEY_START, KEY_END, ADVICE_START, ADVICE_END, ESCAPE].contains(&character) {
            escaped.push(ESCAPE);
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbatim_text_is_never_markup() {
        let name = "a⟨size 3⟩b⟦c⟧\u{1b}⟩";
        let message = Message::note(format!("{} needs ⟨size 3⟩⟦, or ⟨force⟩⟧", verbatim(name)));
        assert_eq!(message.to_string(), format!("{name} needs --size 3, or --force"));
        assert_eq!(message.spelt(|key, _| key.to_uppercase()), format!("{name} needs SIZE"));
    }
}
