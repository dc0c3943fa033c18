//! `--explain`, which says why some chosen steps go where they do.

use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::wording::counted;
use crate::recipe::Length;
use crate::subject::run::{Request, Run};
use crate::subject::{Explainer, Setup};
use crate::track::Keep;
use crate::track::facts::End;

const MAX_STEPS_EXPLAINED: usize = 100;
const MAX_CANDIDATES_SHOWN: usize = 100;

/// Checks that `steps` can be explained, as far as that is known without running the rule.
pub fn check_steps(setup: &Setup, steps: &[u64]) -> Result<()> {
    if steps.is_empty() {
        return Ok(());
    }
    let rule = &setup.run_settings("⟨explain⟩")?.rule;
    if steps.contains(&0) && rule.first_action() > 0 {
        refuse!("⟨explain⟩: step 0 is the start, and the first move is step 1");
    }
    if steps.len() > MAX_STEPS_EXPLAINED {
        refuse!("⟨explain⟩: {} steps pass the limit of {MAX_STEPS_EXPLAINED}", steps.len());
    }
    Ok(())
}

/// Returns an explanation of each of `steps`. The rule is run again as far as the greatest of them, whatever length the
/// recipe gives, and it is an error if the walk ends too soon.
pub fn explanations(setup: &Setup, steps: &[u64], host: &dyn Host) -> Result<Vec<String>> {
    let Some(&last) = steps.iter().max() else { return Ok(Vec::new()) };
    let out_of_time = || Error::new(ErrorKind::OutOfTime, format!("⟨explain⟩: the time was up before step {last}"));
    let settings = setup.run_settings("⟨explain⟩")?.with_length(Length::Steps(last));
    let walk = Run::new(&settings, Request::new(Keep::Steps), host)?;
    let made = counted(walk.facts.steps, "step");
    if last > walk.facts.steps + u64::from(walk.track.ending.is_final()) {
        if walk.facts.end == End::OutOfTime {
            return Err(out_of_time());
        }
        if let Some(reason) = walk.gave_up() {
            let message = format!("⟨explain⟩: step {last} is not known, since the walk gave up after {made}: {reason}");
            return Err(Error::new(ErrorKind::Rule, message));
        }
        refuse!("⟨explain⟩: there is no step {last}, since the walk ends after {made}");
    }
    let explainer = Explainer::new(&walk, host.stop_signal())?;
    let explain = |&step: &u64| Ok(explainer.account(step, MAX_CANDIDATES_SHOWN)?.ok_or_else(out_of_time)?.join("\n"));
    steps.iter().map(explain).collect()
}
