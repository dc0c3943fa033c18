//! Progress bars, on a terminal, for stages that take a while.

use crate::{Progress, Stage};
use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// How long a job runs before a bar appears. A shorter job shows no bar.
const DELAY: Duration = Duration::from_millis(400);

/// Shows a job's progress on standard error, as one bar for the current stage.
pub struct Bars {
    /// When the job started, or `None` if no bars are to be shown.
    started: Option<Instant>,
    shown: Mutex<Option<(Stage, ProgressBar)>>,
}

impl Bars {
    pub fn new(quiet: bool) -> Self {
        Self { started: (!quiet && std::io::stderr().is_terminal()).then(Instant::now), shown: Mutex::default() }
    }
}

impl Progress for Bars {
    fn cancelled(&self) -> bool {
        super::signals::was_received()
    }
    fn advanced(&self, stage: Stage, done: u64, total: Option<u64>) {
        if self.started.is_none_or(|started| started.elapsed() < DELAY) {
            return;
        }
        let Ok(mut shown) = self.shown.lock() else { return };
        match &*shown {
            Some((current, bar)) if *current == stage && bar.length() == total => bar.set_position(done),
            _ => {
                // The old bar clears itself as it is dropped, and must do so before the new one draws.
                *shown = None;
                *shown = Some((stage, bar(stage, done, total)));
            }
        }
    }
}

fn bar(stage: Stage, done: u64, total: Option<u64>) -> ProgressBar {
    let (doing, unit) = match stage {
        Stage::Reading => ("reading", "items"),
        Stage::Walking => ("walking", "steps"),
        Stage::Drawing => ("drawing", "rows"),
        Stage::Animating => ("animating", "frames"),
        _ => ("working", "walks"),
    };
    let template = match total {
        Some(_) => format!("{doing} [{{wide_bar}}] {{human_pos}} of {{human_len}} {unit}, {{rate}}/s, {{eta}} left"),
        None => format!("{doing}: {{human_pos}} {unit} in {{elapsed}}, {{rate}}/s"),
    };
    let rate = |state: &ProgressState, out: &mut dyn Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec().round() as u64));
    };
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_position(done);
    let bar = bar.with_style(style.with_key("rate", rate).progress_chars("=> "));
    bar.reset_eta();
    bar
}
