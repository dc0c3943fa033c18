//! Errors, warnings and notes that name keys.
//!
//! Inside the library a message is a string in which a key is written `⟨size⟩`, or with a value `⟨size 800⟩`.
//! Advice that is of use only to a user of the command stands in `⟦double brackets⟧`.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

const OPENING: char = '⟨';
const CLOSING: char = '⟩';
const COMMAND_BRACKETS: [char; 2] = ['⟦', '⟧'];

/// Words for the user. They display with each key as the command's flag, such as `--size`.
///
/// ```
/// let error = walkplot::Recipe::new().with("avoid", "all")?.check().unwrap_err();
/// assert_eq!(error.to_string(), "--avoid has no meaning without --place");
/// assert_eq!(error.message().spelt(|key, _| format!("[{key}]")), "[avoid] has no meaning without [place]");
/// # Ok::<(), walkplot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    marked: String,
    with_flags: String,
}

impl Message {
    pub(crate) fn new(marked: impl Into<String>) -> Self {
        let marked = marked.into();
        Self { with_flags: spelt(&marked.replace(COMMAND_BRACKETS, ""), as_flag), marked }
    }

    /// The words with each key as `spell` writes it. It is given the key, and the value that is advised, if any.
    /// Advice about the command line is left out.
    pub fn spelt(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        let for_anyone = String::from_iter(self.marked.split(COMMAND_BRACKETS).step_by(2));
        spelt(for_anyone.trim_end(), spell)
    }

    /// The words as the library writes them, to go into a longer message.
    pub(crate) fn marked(&self) -> &str {
        &self.marked
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.with_flags
    }
}

impl Borrow<str> for Message {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self)
    }
}

fn as_flag(key: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("--{key} {value}"),
        None => format!("--{key}"),
    }
}

fn spelt(marked: &str, spell: impl Fn(&str, Option<&str>) -> String) -> String {
    let mut text = String::new();
    let mut rest = marked;
    while let Some((before, from_the_key)) = rest.split_once(OPENING)
        && let Some((setting, after)) = from_the_key.split_once(CLOSING)
    {
        text += before;
        text += &match setting.split_once(' ') {
            Some((key, value)) => spell(key, Some(value)),
            None => spell(setting, None),
        };
        rest = after;
    }
    text + rest
}
