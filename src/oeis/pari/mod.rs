//! Writes a rule as a PARI/GP program, whose `first(n)` is the vector of its first n terms.
//!
//! The program is a plain walker. Its parts are all written out, and then only those are kept that `first` comes to
//! need. It is written from the compiled rule, so no text of a user's can reach it.
//!
//! In the program a square is `[x, y]`, `[]` is no square, and `q` is the candidate.

mod board;
mod expression;
mod filling;
mod functions;
mod main_loop;
mod moves;

use crate::base::error::{Result, refuse};
use crate::board::Point;
use crate::subject::run::RunSettings;
use expression::Printer;
use main_loop::MainLoop;
use std::collections::HashMap;

/// The definition of one function in the generated gp program.
struct GpDefinition {
    /// The comment above the function in the program, or an empty string for none.
    comment: &'static str,
    code: String,
}

impl GpDefinition {
    fn new(comment: &'static str, code: impl Into<String>) -> Self {
        Self { comment, code: code.into() }
    }

    /// Creates the function `head` from the statements in `lines`. Several statements get braces, and a line each.
    fn from_lines(comment: &'static str, head: &str, lines: &[String]) -> Self {
        match lines {
            [line] => Self::new(comment, format!("{head} = {line}")),
            _ => Self::new(comment, format!("{head} = {{\n  {}\n}}", lines.join("\n  "))),
        }
    }

    fn name(&self) -> &str {
        words(&self.code).next().unwrap_or_default()
    }

    fn text(&self) -> String {
        if self.comment.is_empty() {
            format!("{}\n", self.code)
        } else {
            format!("\\\\ {}\n{}\n", self.comment, self.code)
        }
    }
}

/// Fails if the walk depends on a closure or on a file, which a gp program cannot hold.
fn check_is_possible(settings: &RunSettings) -> Result<()> {
    let source = &settings.rule.core().source;
    if source.has_closure {
        refuse!("a PARI program cannot hold a closure; say the rule with expressions in `where` and `rank`");
    }
    let files = [
        ("label-file", source.label_file.is_some()),
        ("data", source.data_file.is_some()),
        ("from", settings.data.is_some()),
    ];
    if let Some((key, _)) = files.into_iter().find(|&(_, is_read)| is_read) {
        refuse!("a PARI program stands alone, and this walk reads a file by ⟨{key}⟩");
    }
    Ok(())
}

pub fn program(settings: &RunSettings) -> Result<String> {
    check_is_possible(settings)?;
    let rule = &settings.rule;
    let mut printer = Printer::new(rule);
    let mut definitions = board::definitions(rule.core().board);
    definitions.extend(functions::number_functions());
    definitions.extend(functions::departures());
    let first_of_the_rule = definitions.len();
    definitions.extend(functions::history_functions(rule, &mut printer));
    definitions.extend(moves::definitions(rule, &mut printer));
    definitions.extend(main_loop::definitions(rule, &mut printer));
    definitions.splice(first_of_the_rule..first_of_the_rule, printer.parts);
    Ok(assemble(&definitions, &MainLoop::new(rule)))
}

/// Returns the text of the whole program: those `definitions` that the main loop needs, directly or through others, and
/// then the main loop.
fn assemble(definitions: &[GpDefinition], main_loop: &MainLoop) -> String {
    let mut unused: HashMap<&str, &GpDefinition> =
        definitions.iter().map(|definition| (definition.name(), definition)).collect();
    let mut needed = main_loop.fixed_code();
    loop {
        // The main loop grows with what the other functions need, and may then call more of them.
        let first = main_loop.function(&needed);
        let mut called: Vec<&GpDefinition> =
            words(&needed).chain(words(&first.code)).filter_map(|word| unused.remove(word)).collect();
        if called.is_empty() {
            let kept = definitions.iter().filter(|definition| !unused.contains_key(definition.name()));
            return kept.chain([&first]).map(GpDefinition::text).collect();
        }
        while let Some(definition) = called.pop() {
            needed += &definition.code;
            called.extend(words(&definition.code).filter_map(|word| unused.remove(word)));
        }
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
}

fn mentions(code: &str, name: &str) -> bool {
    words(code).any(|word| word == name)
}

fn point(Point { x, y }: Point) -> String {
    format!("[{x}, {y}]")
}

/// Returns the gp expression that concatenates `vectors`.
fn joined(mut vectors: Vec<String>) -> String {
    if vectors.len() > 1 { format!("concat({})", vector(vectors)) } else { vectors.pop().unwrap_or("[]".into()) }
}

fn vector(entries: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", entries.into_iter().collect::<Vec<_>>().join(", "))
}
