//! What the command says about the `NAME.partial` files that an interrupted run leaves.

use crate::Error;
use std::path::Path;

/// Returns text that names the `.partial` files of `error`, and gives the command that resumes the run if it can be
/// resumed. Returns `None` if no such file was left.
pub fn advice(error: &Error) -> Option<String> {
    let names: Vec<String> = error.partial_files().map(|path| path.display().to_string()).collect();
    if names.is_empty() {
        return None;
    }
    let kept = format!("The lines so far are in {}.", names.join(" and "));
    Some(match error.resumable_file() {
        Some(path) => format!("{kept} To go on:\n  {}", command_to_resume(path)),
        None => kept,
    })
}

/// Returns the command line of this process, with `--resume PATH` in place of any `--resume` that it has.
fn command_to_resume(path: &Path) -> String {
    let mut arguments = std::env::args_os().map(|word| word.display().to_string());
    let program = arguments.next().unwrap_or_else(|| "walkplot".into());
    let mut words = vec![program, "--resume".into(), path.display().to_string()];
    while let Some(word) = arguments.next() {
        if word == "--resume" {
            arguments.next();
        } else if !word.starts_with("--resume=") {
            words.push(word);
        }
    }
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// Quotes `word`, if necessary, for the system's default shell.
fn quoted(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if !cfg!(windows) || quoted == word => quoted.into(),
        _ => format!("\"{word}\""),
    }
}
