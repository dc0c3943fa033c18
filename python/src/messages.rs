//! The library's errors and notes, with keys spelt as Python's keyword arguments.

use pyo3::exceptions::PyException;
use pyo3::{PyErr, create_exception};
use walkplot::{Level, Message};

create_exception!(walkplot, Error, PyException, "A setting or an input is wrong, or a walk or an output has failed.");

/// The text of a note, and whether the note is a warning.
pub type Note = (String, bool);

/// The names of keys and flags that Python reserves.
const RESERVED_WORDS: [&str; 2] = ["def", "from"];

/// Converts the name of a key to its keyword argument.
pub fn keyword(key: &str) -> String {
    if RESERVED_WORDS.contains(&key) { format!("{key}_") } else { key.replace('-', "_") }
}

/// Writes a key, and the value that a message advises for it, as they would appear in a call.
fn argument(key: &str, value: Option<&str>) -> String {
    let keyword = keyword(key);
    match value {
        None if key == "force" => "force=True".into(),
        None => keyword,
        Some(value) if value == "N" || value.parse::<f64>().is_ok() || value.starts_with('\'') => {
            format!("{keyword}={value}")
        }
        Some(value) => format!("{keyword}={value:?}"),
    }
}

/// Returns the text of `message`, which names keyword arguments in place of flags.
pub fn text(message: &Message) -> String {
    message.spelt(argument)
}

/// Converts an error of the library to a `walkplot.Error`.
pub fn exception(error: walkplot::Error) -> PyErr {
    Error::new_err(text(error.message()))
}

/// Converts notes and warnings of the library to the form in which Python receives them.
pub fn notes(messages: &[Message]) -> Vec<Note> {
    messages.iter().map(|message| (text(message), message.level() == Level::Warning)).collect()
}
