//! The comment that defines a sequence: the author's words, or a gap for them with the rule's formula.

use super::glossary;
use crate::recipe::Rule;
use crate::subject::run::RunSettings;
use crate::subject::{Explainer, Setup};

const GAP: &str = "Define the sequence here, in your own words.";

/// Returns the comment that defines the sequence: the recipe's description, or else a bracketed request for the author
/// to write one, with the rule for reference. That request is the only comment that may hold formulas.
pub fn definition(setup: &Setup, settings: &RunSettings, explainer: &Explainer) -> String {
    if setup.credit.description.is_some() {
        return explainer.rule_in_words(setup);
    }
    let mut sentences = listing_in_words(&settings.rule);
    if settings.has_stated_rule() {
        sentences.insert(0, explainer.rule_in_words(setup));
    }
    if sentences.is_empty() {
        return format!("[{GAP}]");
    }
    format!("[{GAP} For reference: {}]", glossary::with_meanings(&settings.rule, &sentences.join(" ")))
}

/// Returns sentences on what the sequence lists, which quote the rule's formulas for labels, terms, selection, running
/// values and stopping. A rule that sets none of those and is no inverse has no sentences.
fn listing_in_words(rule: &Rule) -> Vec<String> {
    let core = rule.core();
    let source = &core.source;
    let term = source.term.clone().or(source.records.clone());
    let for_each = format!(", for {}.", rule.vocabulary().each_item);
    let quotations = [
        ("The labels of the squares, in order, are the terms of the file ", &source.label_file, "."),
        ("The label of a square is ", &source.label, "."),
        ("The sequence lists ", &term, &for_each),
        ("It lists only the steps where ", &source.select, "."),
        ("It lists only the steps where ", &source.records, " is greater than ever before."),
        ("A running value is given by its first value and its next: ", &source.states, "."),
        ("It is cut off after the first step where ", &source.until, "."),
    ];
    let mut sentences = Vec::new();
    for (before, formula, after) in quotations {
        sentences.extend(formula.iter().map(|formula| format!("{before}{formula}{after}")));
    }
    if core.listing.is_inverse {
        let what = match rule.least_value() {
            Some(least) => format!("value from {least} on, when it is first written; the first square"),
            None => "square in order, when it is first visited; the start".into(),
        };
        sentences.push(format!("The sequence lists, for each {what} counts as {}.", core.offset));
    } else if term.is_none() && (source.label.is_some() || source.label_file.is_some()) {
        sentences.push("The sequence lists the labels.".into());
    }
    sentences
}
