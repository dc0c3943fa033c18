//! `--explain`: the account of some steps.

use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::wording::counted;
use crate::engine::Explanation;
use crate::library::Walk;
use crate::track::Keep;
use crate::walk::{Explainer, Request, Setup};

const MAX_STEPS_EXPLAINED: usize = 100;
const MAX_CANDIDATES_SHOWN: usize = 100;

/// It walks as far as the last of them, whatever the recipe's own length.
pub fn explanations(setup: &Setup, steps: &[u64], host: &dyn Host) -> Result<Vec<String>> {
    let Some(&last) = steps.iter().max() else { return Ok(Vec::new()) };
    setup.rule.kind.check_is_walk("--explain")?;
    if steps.contains(&0) {
        refuse!("--explain: step 0 is the start, and the first move is step 1");
    }
    if steps.len() > MAX_STEPS_EXPLAINED {
        refuse!("--explain: {} steps pass the limit of {MAX_STEPS_EXPLAINED}", steps.len());
    }
    let walk = Walk::run(&setup.shortened(last), Request::new(Keep::Steps), &mut [], host)?;
    let made = walk.facts().steps;
    if last > made + u64::from(walk.track.ending.is_trapped()) {
        refuse!("--explain: there is no step {last}, since the walk ends after {}", counted(made, "step"));
    }
    let explainer = Explainer::new(&walk.setup, &walk.track);
    let explained = steps.iter().flat_map(|&step| explainer.explain(step..step + 1));
    explained
        .map(|explanation| Ok(account(&walk, &explainer, &explanation, MAX_CANDIDATES_SHOWN)?.join("\n")))
        .collect()
}

/// Its lines: what the step does, why, and then up to `most` candidates.
pub fn account(walk: &Walk, explainer: &Explainer, explanation: &Explanation, most: usize) -> Result<Vec<String>> {
    let step = explanation.step;
    let listed = walk.terms_at(&[step])?.remove(&step).map(|term| format!(", {term}"));
    let mut lines = vec![format!(
        "Step {step}{}: {} {}",
        listed.unwrap_or_default(),
        explainer.headline(explanation),
        explainer.grounds(explanation)
    )];
    lines.extend(explainer.table(explanation, most).iter().map(|line| format!("  {line}")));
    Ok(lines)
}
