//! The walks of a sweep. Each is made from its index when its turn comes, so that their number takes no memory.

use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::{grouped, parse_integer};
use crate::base::wording::quoted;
use crate::expr::check_own_name;
use crate::job::system::Source;
use crate::recipe::{Credit, Recipe, SweptKey};
use crate::subject::Setup;

const DEFAULT_STEPS: u64 = 10_000_000;
const MAX_WALKS: u64 = 10_000_000;
/// If so many cases are all mistaken, so is the recipe.
const CASES_TRIED: u64 = 100_000;

/// A name that varies.
#[derive(Clone)]
pub struct Variable {
    name: String,
    progressions: Vec<Progression>,
}

/// Values that are evenly spaced.
#[derive(Clone, Copy)]
struct Progression {
    first: i64,
    stride: u64,
    count: u64,
}

pub struct Cases {
    /// Those of the catalogue, or else one.
    recipes: Vec<Recipe>,
    is_catalogue: bool,
    lists: Vec<SweptKey>,
    variables: Vec<Variable>,
}

/// One walk to run.
pub struct Case {
    pub name: String,
    pub values: Vec<i64>,
    /// Its first cells in the table.
    pub heads: Vec<String>,
    recipe: Recipe,
}

impl Progression {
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
            Self { name: name.into(), progressions: list.split(',').map(Progression::parse).collect::<Result<_>>()? };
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
        let follows = |pair: &[Progression]| pair[0].value(pair[0].count - 1).checked_add(1) == Some(pair[1].first);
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

impl Cases {
    /// Without a recipe they are the catalogue's.
    pub fn new(recipe: Option<Recipe>, variables: Vec<Variable>) -> Result<Self> {
        let Some(mut recipe) = recipe else {
            if !variables.is_empty() {
                refuse!("the catalogue's walks have no names to vary");
            }
            return Ok(Self { recipes: Recipe::catalogue(), is_catalogue: true, lists: Vec::new(), variables });
        };
        let lists = recipe.swept_keys()?;
        if lists.is_empty() && variables.is_empty() {
            refuse!("a sweep needs a name with values, as in `⟨let k=2..12⟩`, or a list, as in `⟨moves knight,camel⟩`");
        }
        recipe.set_default_steps(DEFAULT_STEPS);
        recipe.set_default("heading", recipe.rule_in_words());
        let cases = Self { recipes: vec![recipe], is_catalogue: false, lists, variables };
        check_count(cases.sizes().into_iter())?;
        Ok(cases)
    }

    /// Of each list and then of each name. The last varies fastest.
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

    /// If several things vary: how many values the last has.
    pub fn row_length(&self) -> Option<usize> {
        self.sizes()[..].split_first()?.1.last().map(|&size| size as usize)
    }

    /// The names of the first columns.
    pub fn heads(&self) -> Vec<&str> {
        let names = self.lists.iter().map(|list| list.key).chain(self.variables.iter().map(|variable| &*variable.name));
        self.is_catalogue.then_some("walk").into_iter().chain(names).collect()
    }

    /// The place among a row's values of the one that indexes a b-file.
    pub fn index_place(&self) -> usize {
        self.variables.iter().position(|variable| variable.count() > 1).unwrap_or(0)
    }

    pub fn check_can_index(&self) -> Result<()> {
        let varying = self.variables.iter().filter(|variable| variable.count() > 1).count();
        match self.variables.get(self.index_place()) {
            Some(variable) if !variable.rises_by_one() => {
                refuse!("a b-file's indices rise by one, and the values of `{}` do not; write a .csv", variable.name)
            }
            Some(_) if varying <= 1 && self.lists.is_empty() => Ok(()),
            _ => refuse!("a b-file has one index, so just one name may vary, and no list; write a .csv"),
        }
    }

    pub fn case(&self, index: u64) -> Result<Case> {
        let mut places = self.sizes();
        let mut rest = index;
        for size in places.iter_mut().rev() {
            (rest, *size) = (rest / *size, rest % *size);
        }
        let mut recipe = self.recipes[rest as usize].clone();
        let mut heads = Vec::from_iter(self.is_catalogue.then(|| Credit::of(&recipe).id).flatten());
        for (SweptKey { key, items }, &place) in self.lists.iter().zip(&places) {
            recipe = recipe.with(key, &items[place as usize])?;
            heads.push(items[place as usize].clone());
        }
        let mut words = heads.clone();
        let mut values = Vec::new();
        for (variable, &place) in self.variables.iter().zip(&places[self.lists.len()..]) {
            let value = variable.value(place);
            let definition = format!("{}={value}", variable.name);
            recipe = recipe.with("let", &definition)?;
            words.push(definition);
            heads.push(value.to_string());
            values.push(value);
        }
        Ok(Case { name: words.join(" "), values, heads, recipe })
    }

    pub fn first_sound_setup(&self, host: &dyn Host) -> Result<Setup> {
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
            Vec::from_iter((0..variable.count()).map(|index| variable.value(index)))
        };
        assert_eq!(values("k = 1..8:3, -2, 5..=6"), [1, 4, 7, -2, 5, 6]);
        assert_eq!(values("k=-9e18..9e18:9e18"), [-9_000_000_000_000_000_000, 0, 9_000_000_000_000_000_000]);
    }
}
