//! The walks of a sweep, which are called its cases. Each is built from its index when needed, so that a sweep of many
//! walks takes no more memory.

use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::{grouped, parse_integer};
use crate::base::wording::{printable, quoted};
use crate::expr::check_own_name;
use crate::job::system::Source;
use crate::recipe::{Credit, Recipe, SweptKey};
use crate::subject::Setup;
use std::path::PathBuf;

const DEFAULT_STEPS: u64 = 10_000_000;
const MAX_WALKS: u64 = 10_000_000;
/// The most cases that are tried in search of one with valid settings. If none of them has any, the recipe itself is
/// taken to be wrong.
const CASES_TRIED: u64 = 100_000;

/// A variable of a sweep with the values that it takes, as given by `--let k=2..12`.
#[derive(Clone)]
pub struct Variable {
    name: String,
    progressions: Vec<ValueRange>,
}

/// A run of evenly spaced integers.
#[derive(Clone, Copy)]
struct ValueRange {
    first: i64,
    stride: u64,
    count: u64,
}

/// The recipes that a sweep begins with.
#[derive(Clone)]
pub enum SweptRecipes {
    One(Recipe),
    /// Several walks, each with its name.
    Named(Vec<(String, Recipe)>),
    Catalogue,
}

/// All the walks of a sweep: every combination of a recipe, an item of each key that holds a list (such as `moves`),
/// and a value of each variable.
pub struct SweepCases {
    /// Each recipe with its name. A sweep of one recipe has no name for it.
    recipes: Vec<(Option<String>, Recipe)>,
    lists: Vec<SweptKey>,
    variables: Vec<Variable>,
}

/// One walk of a sweep.
pub struct Case {
    pub name: String,
    /// The text under the walk's picture on a sheet. It is like `name`, but uses the title or the A-number of a named
    /// walk.
    pub label: String,
    pub values: Vec<i64>,
    /// The first cells of the walk's row in the table, which say which walk it is.
    pub heads: Vec<String>,
    recipe: Recipe,
}

impl SweptRecipes {
    /// Returns the paths of the files that the recipes read, or were read from.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::One(recipe) => recipe.paths(),
            Self::Named(walks) => walks.iter().flat_map(|(_, recipe)| recipe.paths()).collect(),
            Self::Catalogue => Vec::new(),
        }
    }
}

impl ValueRange {
    fn parse(item: &str) -> Result<Self> {
        let Some((first, rest)) = item.split_once("..") else {
            return Ok(Self { first: parse_integer(item)?, stride: 1, count: 1 });
        };
        let (last, stride) = rest.split_once(':').unwrap_or((rest, "1"));
        let first = parse_integer(first)?;
        let last = parse_integer(last.trim_start_matches('='))?;
        if last < first {
            refuse!("{} holds no value; put the lower end first", quoted(item));
        }
        match parse_integer(stride)? {
            ..=0 => refuse!("the stride of {} must be 1 or more", quoted(item)),
            stride => Ok(Self {
                first,
                stride: stride as u64,
                count: (last.abs_diff(first) / stride as u64).saturating_add(1),
            }),
        }
    }

    fn value(self, index: u64) -> i64 {
        self.first.wrapping_add_unsigned(index * self.stride)
    }
}

impl Variable {
    pub fn parse(definition: &str, known: &[Self]) -> Result<Self> {
        let Some((name, list)) = definition.split_once('=') else {
            refuse!("{} is not a name with values, as in `k=2..12`", quoted(definition))
        };
        let name = name.trim();
        check_own_name(name)?;
        if known.iter().any(|known| known.name == name) {
            refuse!("{} is given twice; list its values together, as in `k=1,2`", quoted(name));
        }
        let variable =
            Self { name: name.into(), progressions: list.split(',').map(ValueRange::parse).collect::<Result<_>>()? };
        check_count(known.iter().chain([&variable]).map(Self::count))?;
        Ok(variable)
    }

    fn count(&self) -> u64 {
        self.progressions.iter().fold(0, |count, progression| count.saturating_add(progression.count))
    }

    fn value(&self, mut index: u64) -> i64 {
        for progression in &self.progressions {
            if index < progression.count {
                return progression.value(index);
            }
            index -= progression.count;
        }
        unreachable!("an index is less than the count")
    }

    fn rises_by_one(&self) -> bool {
        let follows = |pair: &[ValueRange]| pair[0].value(pair[0].count - 1).checked_add(1) == Some(pair[1].first);
        self.progressions.iter().all(|progression| progression.stride == 1 || progression.count == 1)
            && self.progressions.windows(2).all(follows)
    }
}

fn check_count(sizes: impl Iterator<Item = u64>) -> Result<()> {
    if sizes.fold(1, u64::saturating_mul) > MAX_WALKS {
        refuse!("the sweep passes the limit of {} walks", grouped(MAX_WALKS));
    }
    Ok(())
}

impl SweepCases {
    pub fn new(recipes: SweptRecipes, variables: Vec<Variable>) -> Result<Self> {
        let cases = match recipes {
            SweptRecipes::One(recipe) => Self::from_one_recipe(recipe, variables)?,
            SweptRecipes::Named(walks) => Self::from_named_walks(walks, variables)?,
            SweptRecipes::Catalogue => {
                if !variables.is_empty() {
                    refuse!("the catalogue's walks have no names to vary");
                }
                let recipes =
                    Recipe::catalogue().into_iter().map(|recipe| (Credit::from_recipe(&recipe).id, recipe)).collect();
                Self { recipes, lists: Vec::new(), variables }
            }
        };
        check_count(cases.sizes().into_iter().chain([cases.recipes.len() as u64]))?;
        Ok(cases)
    }

    fn from_one_recipe(mut recipe: Recipe, variables: Vec<Variable>) -> Result<Self> {
        let lists = recipe.swept_keys()?;
        if lists.is_empty() && variables.is_empty() {
            refuse!("a sweep needs a name with values, as in `⟨let k=2..12⟩`, or a list, as in `⟨moves knight,camel⟩`");
        }
        recipe.set_default_steps(DEFAULT_STEPS);
        // A figure in a paper has a caption of its own, and little room.
        if !recipe.has_a_size_on_paper() {
            recipe.set_default("heading", recipe.rule_in_words(&lists));
        }
        Ok(Self { recipes: vec![(None, recipe)], lists, variables })
    }

    fn from_named_walks(walks: Vec<(String, Recipe)>, variables: Vec<Variable>) -> Result<Self> {
        let Some((_, first)) = walks.first() else { refuse!("a sweep needs at least one walk") };
        let lists = first.swept_keys()?;
        let mut recipes = Vec::new();
        for (name, recipe) in walks {
            // The name becomes a cell of the CSV, where a spreadsheet would take a leading sign for a formula.
            if name.starts_with(['=', '+', '-', '@']) {
                refuse!("the name of the walk {} begins with a sign; rename it", quoted(&name));
            }
            if recipe.swept_keys()? != lists {
                refuse!("{} has other lists of boards or pieces than the first walk; sweep it apart", quoted(&name));
            }
            recipes.push((Some(printable(name.chars())), recipe.as_one_of_several()));
        }
        Ok(Self { recipes, lists, variables })
    }

    /// Returns the number of values of each key that holds a list, and then of each variable. The last varies fastest
    /// from case to case.
    fn sizes(&self) -> Vec<u64> {
        self.lists
            .iter()
            .map(|list| list.items.len() as u64)
            .chain(self.variables.iter().map(Variable::count))
            .collect()
    }

    pub fn count(&self) -> u64 {
        self.recipes.len() as u64 * self.sizes().iter().product::<u64>()
    }

    fn has_names(&self) -> bool {
        self.recipes[0].0.is_some()
    }

    /// Returns the number of values of the last variable or listed key, which varies fastest, as the length of a row of
    /// the sheet. Returns `None` if the sweep has just one dimension: one variable, one listed key or a list of walks.
    pub fn row_length(&self) -> Option<u32> {
        let sizes = self.sizes();
        let varying = sizes.len() + usize::from(self.recipes.len() > 1);
        if varying > 1 { sizes.last().map(|&size| size as u32) } else { None }
    }

    /// Returns the headings of the table's first columns, which say which walk a row is.
    pub fn heads(&self) -> Vec<&str> {
        let names = self.lists.iter().map(|list| list.key).chain(self.variables.iter().map(|variable| &*variable.name));
        self.has_names().then_some("walk").into_iter().chain(names).collect()
    }

    /// Returns the position, among the variables, of the one whose value is the index in a b-file. That is the first
    /// with several values, or else the first of all.
    pub fn index_position(&self) -> usize {
        self.variables.iter().position(|variable| variable.count() > 1).unwrap_or(0)
    }

    /// Fails unless the cases can be the lines of a b-file: they must differ only in one variable, whose values rise by
    /// one.
    pub fn check_can_index(&self) -> Result<()> {
        let varying = self.variables.iter().filter(|variable| variable.count() > 1).count();
        match self.variables.get(self.index_position()) {
            Some(variable) if !variable.rises_by_one() => {
                refuse!("a b-file's indices rise by one, and the values of `{}` do not; write a .csv", variable.name)
            }
            Some(_) if varying <= 1 && self.lists.is_empty() && !self.has_names() => Ok(()),
            _ => refuse!("a b-file has one index, so just one name may vary, and no list; write a .csv"),
        }
    }

    pub fn case(&self, index: u64) -> Result<Case> {
        let mut positions = self.sizes();
        let mut rest = index;
        for size in positions.iter_mut().rev() {
            (rest, *size) = (rest / *size, rest % *size);
        }
        let (name, mut recipe) = self.recipes[rest as usize].clone();
        let Credit { title, id, .. } = Credit::from_recipe(&recipe);
        let mut heads: Vec<String> = name.into_iter().collect();
        for (SweptKey { key, items }, &position) in self.lists.iter().zip(&positions) {
            recipe = recipe.with(key, &items[position as usize])?;
            heads.push(items[position as usize].clone());
        }
        let mut words = heads.clone();
        let mut values = Vec::new();
        for (variable, &position) in self.variables.iter().zip(&positions[self.lists.len()..]) {
            let value = variable.value(position);
            let definition = format!("{}={value}", variable.name);
            recipe = recipe.with("let", &definition)?;
            words.push(definition);
            heads.push(value.to_string());
            values.push(value);
        }
        let name = words.join(" ");
        if let Some(title) = title.or(id)
            && self.has_names()
        {
            words[0] = title;
        }
        Ok(Case { name, label: words.join(" "), values, heads, recipe })
    }

    /// Returns the setup of the first case whose settings are valid, or the error of case 0 if there is none among the
    /// first `CASES_TRIED`.
    pub fn first_valid_setup(&self, host: &dyn Host) -> Result<Setup> {
        let setup = |index| self.case(index)?.setup(host);
        setup(0).or_else(|error| (1..self.count().min(CASES_TRIED)).find_map(|index| setup(index).ok()).ok_or(error))
    }
}

impl Case {
    pub fn setup(&self, host: &dyn Host) -> Result<Setup> {
        Source::Rule.read(self.recipe.clone(), &Default::default(), host)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stride_stops_at_or_before_its_end_even_among_the_largest_numbers() {
        let values = |text| {
            let variable = Variable::parse(text, &[]).unwrap();
            (0..variable.count()).map(|index| variable.value(index)).collect::<Vec<_>>()
        };
        assert_eq!(values("k = 1..8:3, -2, 5..=6"), [1, 4, 7, -2, 5, 6]);
        assert_eq!(values("k=-9e18..9e18:9e18"), [-9_000_000_000_000_000_000, 0, 9_000_000_000_000_000_000]);
    }
}
