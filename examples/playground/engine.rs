//! The playground's engine: walkplot as a WebAssembly module.
//!
//! `worker.js` passes in a JSON request and an input file, and receives a JSON reply and an output file.

#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code)]

mod values;

use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use walkplot::{Error, ErrorKind, KeyGroup, Output, Plot, Progress, Recipe, Stage, Walk};

/// The most steps of a job that a link starts without a click.
const MODEST_STEPS: u64 = 5_000_000;
/// The most rows of pixels of a job that a link starts without a click.
const MODEST_ROWS: u64 = 8192;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn read_request(into: *mut u8);
    fn read_file(into: *mut u8);
    fn write_reply(from: *const u8, length: usize);
    fn write_file(from: *const u8, length: usize);
    /// Reports progress to the page. `total` is 0 if it is unknown.
    safe fn advance(is_walking: bool, done: f64, total: f64);
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    /// Reads the recipe that is stored in the input file.
    Open,
    /// Writes a picture or another output. If `file_name` is set, the walk is read from the input file.
    Plot {
        values: BTreeMap<String, String>,
        format: String,
        file_name: Option<String>,
        file_format: Option<String>,
        file_column: Option<String>,
        must_be_modest: bool,
    },
}

/// A writer that sends the output file to the page.
struct ToThePage;

impl Write for ToThePage {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the page only copies these bytes.
        unsafe { write_file(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reports progress to the page, and cancels a job that must be modest once it proves too large.
struct Watcher {
    must_be_modest: bool,
    is_huge: AtomicBool,
}

impl Progress for Watcher {
    fn advanced(&self, stage: Stage, done: u64, total: Option<u64>) {
        let most = if stage == Stage::Drawing { MODEST_ROWS } else { MODEST_STEPS };
        self.is_huge.fetch_or(total.unwrap_or(done) > most, Relaxed);
        advance(matches!(stage, Stage::Reading | Stage::Walking), done as f64, total.unwrap_or(0) as f64);
    }

    fn cancelled(&self) -> bool {
        self.must_be_modest && self.is_huge.load(Relaxed)
    }
}

/// Runs one job. The arguments are the sizes in bytes of the request and of the input file.
#[unsafe(no_mangle)]
extern "C" fn run(request_length: usize, file_length: usize) {
    // A panic and a failed allocation both end in a trap. Only a panic replies first, so the page can tell them apart.
    std::panic::set_hook(Box::new(|panic| send(&json!({ "error": format!("This is a bug in walkplot: {panic}") }))));
    let mut request = vec![0; request_length];
    let mut file = vec![0; file_length];
    // SAFETY: the page writes exactly `request_length` and `file_length` bytes, which are the sizes of the buffers.
    unsafe {
        read_request(request.as_mut_ptr());
        read_file(file.as_mut_ptr());
    }
    let reply = match serde_json::from_slice(&request) {
        Ok(request) => answer(request, file).unwrap_or_else(|error| failure(&error)),
        Err(error) => json!({ "error": error.to_string() }),
    };
    send(&reply);
}

fn send(reply: &Value) {
    let reply = reply.to_string();
    // SAFETY: the page only copies these bytes.
    unsafe { write_reply(reply.as_ptr(), reply.len()) };
}

fn answer(request: Request, file: Vec<u8>) -> Result<Value, Error> {
    let Request::Plot { values, format, file_name, file_format, file_column, must_be_modest } = request else {
        return Ok(json!({ "values": values::values_of(&Recipe::from_bytes(&file)?) }));
    };
    let has_rule = file_name.is_none() && values.get("kind").is_none_or(|kind| kind != "board");
    let recipe = Recipe::new().merge(values.clone())?;
    let mut plot = Plot::new(recipe).output(Output::stream(ToThePage, format.parse()?));
    if let Some(name) = file_name {
        plot = plot.input_named(&name, Cursor::new(file));
    }
    if let Some(name) = file_format {
        plot = plot.input_format(name.parse()?);
    }
    if let Some(name) = file_column {
        plot = plot.input_column(&name);
    }
    let report = plot.run_with(&Watcher { must_be_modest, is_huge: false.into() })?;
    let mut summary = vec![report.summary().spelt(as_a_field)];
    summary.extend(report.gave_up.as_ref().map(|reason| format!("It gave up: {}", reason.spelt(as_a_field))));
    // The picture is still worth showing if its rule cannot be put into words.
    let rule = if has_rule { rule_in_words(values).unwrap_or_default() } else { None };
    Ok(json!({ "terms": report.data_line(), "summary": summary.join("\n"), "facts": report.facts, "rule": rule }))
}

/// Returns an English description of the rule in `values`, without taking a step.
fn rule_in_words(mut values: BTreeMap<String, String>) -> Result<Option<String>, Error> {
    values.retain(|name, _| Recipe::keys().iter().any(|key| key.name == name && key.group == KeyGroup::Rule));
    Walk::new(&Recipe::new().merge(values)?.with_steps(0))?.rule_in_words()
}

/// Formats a key that a message mentions as the page's field, where the command would name a flag.
fn as_a_field(key: &str, value: Option<&str>) -> String {
    let key = match key {
        "from" => return "“Open a file”".into(),
        "from-format" => "read as",
        "from-column" => "column",
        _ => key,
    };
    match value {
        Some(value) => format!("{key} = {value}"),
        None => format!("“{key}”"),
    }
}

/// Returns the reply for an error. Its `keys` are the key at fault, if known, and then the keys in the message.
fn failure(error: &Error) -> Value {
    let keys = RefCell::new(error.key().map(String::from).into_iter().collect::<Vec<_>>());
    let message = error.message().spelt(|key, value| {
        keys.borrow_mut().push(key.into());
        as_a_field(key, value)
    });
    let span = error.span().map(|span| [span.start, span.end]);
    json!({ "error": message, "keys": keys, "span": span, "isHuge": error.kind() == ErrorKind::Cancelled })
}
