//! The setups of graphs, whose points are terms and not squares.

use super::{Files, Setup};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::input::Labels;
use crate::recipe::listed_label;
use crate::recipe::{Key, KeyGroup, Kind, Listing, MOVING_KEYS, Recipe, Rule, WalkerKind};
use crate::subject::run::{Request, Wanted};
use crate::subject::terms::Entries;
use crate::track::Keep;
use std::sync::Arc;

/// The keys that shape what a rule lists, or are part of it.
const NOT_FOR_PLAIN_TERMS: [&str; 8] =
    ["label", "label-file", "term", "select", "records", "inverse", "until", "walkers"];

impl Setup {
    /// For a graph of terms that are just values. They are taken as the labels of squares in order.
    pub fn of_terms(mut recipe: Recipe, name: &str, terms: Labels) -> Result<Self> {
        if let Some(key) = NOT_FOR_PLAIN_TERMS.into_iter().chain(MOVING_KEYS).find(|key| recipe.get(key).is_some()) {
            refuse!("a graph takes the terms of --from as they are, so --{key} has no meaning for it");
        }
        recipe.set("needs-from", name);
        let count = terms.values.len() as u64;
        let offset = terms.first_index.filter(|_| recipe.get("offset").is_none());
        let indices = terms.indices.clone();
        let mut setup = Self::new(recipe, Files { labels: Some(terms), data: None })?;
        let rule = Arc::make_mut(&mut setup.rule);
        rule.squares_in_order = Some(count);
        rule.indices = indices.filter(|_| offset.is_some());
        rule.offset = offset.unwrap_or(rule.offset);
        setup.steps = setup.steps.filter(|_| setup.recipe.get("steps").is_some());
        setup.has_default_steps = false;
        setup.restyled(setup.recipe.clone())
    }

    /// A graph has a point for each step. Where steps and terms do not go together, it walks now and keeps just the terms.
    pub fn with_listed_terms(self, host: &dyn Host) -> Result<Self> {
        if self.rule.kind != Kind::Graph || self.rule.listing.terms_per_step() == Some(1) {
            return Ok(self);
        }
        let mut terms = Vec::new();
        let mut collect = |entries: &Entries| {
            terms.extend(entries.terms.iter().copied().map(Some));
            Ok(())
        };
        self.run(
            Request { wanted: Wanted::terms(u64::MAX), ..Request::new(Keep::Nothing) },
            &mut [&mut collect],
            host,
        )?;
        if terms.is_empty() {
            refuse!("the walk lists no term, so the graph would be blank");
        }
        let terms = Labels {
            values: terms.into(),
            oversized: Vec::new(),
            first_index: None,
            indices: None,
            notes: self.notes(),
        };
        let label = listed_label(terms.values.clone(), self.rule.board);
        let rule = Rule {
            squares_in_order: Some(terms.values.len() as u64),
            walker_kind: WalkerKind::Choice,
            walkers: 1,
            filter: None,
            listing: Listing::of(label.clone()),
            label,
            ..Rule::clone(&self.rule)
        };
        let recipe = self.with_inferred();
        let files = Files { labels: Some(terms), data: None };
        Self {
            rule: Arc::new(rule),
            steps: None,
            term_limit: None,
            has_default_steps: false,
            files,
            data: None,
            ..self
        }
        .restyled(recipe)
    }

    /// The graph of its first terms, on the same paper.
    pub fn as_graph(&self, terms: u64, host: &dyn Host) -> Result<Self> {
        const KEPT: [&str; 3] = ["style", "background", "max-bytes"];
        let is_of_the_walk =
            |key: &&Key| matches!(key.group, KeyGroup::Picture | KeyGroup::Film) && !KEPT.contains(&key.name);
        let dropped = Vec::from_iter(Recipe::keys().iter().filter(is_of_the_walk).map(|key| key.name));
        let recipe = self.recipe.clone().without(&dropped).with("kind", Kind::Graph.name())?.with("terms", terms)?;
        let rule = Arc::new(Rule { kind: Kind::Graph, ..Rule::clone(&self.rule) });
        Self { rule, ..self.clone() }.with_term_limit(terms).restyled(recipe)?.with_listed_terms(host)
    }

    /// The terms of a graph, if they are just values.
    pub fn plain_terms(&self) -> Option<&Labels> {
        self.files.labels.as_ref().filter(|_| self.rule.kind == Kind::Graph && self.rule.squares_in_order.is_some())
    }
}
