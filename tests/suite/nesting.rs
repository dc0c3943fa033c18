//! The deepest expressions fit on a small stack, and what is written about them stays in proportion to them.

use crate::support::{Folder, Outcome, WALKPLOT};
use walkplot::{Format, Look, Recipe, Walk};

/// The stack that Windows gives to a main thread.
const SMALL_STACK_BYTES: usize = 1 << 20;

/// Ways to nest an expression at `@`, each with the number of levels that it adds.
const NESTS: [(&str, usize); 20] = [
    ("(@)", 1),
    ("-@", 1),
    ("1^@", 1),
    ("@+z", 1),
    ("@/1", 1),
    ("@&&z", 1),
    ("z||(@)", 1),
    ("(@)>0", 1),
    ("abs(@)", 1),
    ("numdiv(@)", 1),
    ("if(z,@)", 1),
    ("seen(@)", 1),
    ("!(@/2)", 2),
    ("[@][1]", 2),
    ("binomial(1,@)", 2),
    ("vecsum(Set(@))", 2),
    ("sumdiv(@,d,1)", 2),
    ("sum(k=1,@,1)", 2),
    ("#vector(@,i,i)", 2),
    ("#[a|a<-[@]]", 3),
];

fn nested(template: &str, count: usize, innermost: &str) -> String {
    let (before, after) = template.split_once('@').unwrap();
    format!("{}{innermost}{}", before.repeat(count), after.repeat(count))
}

/// Returns values of `def` that each define a function `g(z)` near a limit of the language.
pub fn deep_definitions() -> Vec<String> {
    let mut definitions = Vec::new();
    for (template, levels) in NESTS {
        let count = 196 / levels;
        definitions.push(format!("f(z)={};g(z)={}", nested(template, count, "z"), nested(template, count, "f(z)")));
    }
    let conditions = "!z,1,".repeat(250);
    definitions.push(format!("a(z)=if({conditions}z);b(z)=if({conditions}a(z));g(z)=if({conditions}b(z))"));
    let doublings = String::from_iter((0..10).map(|level| format!("a{}(z)=a{level}(z)&&a{level}(z);", level + 1)));
    definitions.push(format!("a0(z)=z;{doublings}g(z)=a10(z)"));
    definitions
}

fn recipe(definitions: &str, keys: &[(&str, &str)]) -> Recipe {
    let mut recipe = Recipe::new().with_steps(3).with("def", definitions).unwrap();
    for (key, value) in keys {
        recipe = recipe.with(key, value).unwrap();
    }
    recipe
}

fn program(walk: &Walk) -> Vec<u8> {
    let mut text = Vec::new();
    walk.write(&Look::new(), Format::Pari, &mut text).unwrap();
    text
}

fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(SMALL_STACK_BYTES).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_library_takes_the_deepest_expressions_on_a_small_stack() {
    let rules: [&[(&str, &str)]; 4] = [
        &[("where", "g(n) >= 0")],
        &[("moves", "king"), ("rank", "g(n + cur)"), ("term", "floor(g(n))")],
        &[("moves", "lowest"), ("where", "g(n + cur) >= 0")],
        &[("fill", "1"), ("where", "g(value) >= 0")],
    ];
    on_a_small_stack(move || {
        for definitions in deep_definitions() {
            for keys in rules {
                let walk = Walk::new(&recipe(&definitions, keys)).unwrap();
                assert_eq!(walk.terms().unwrap().len(), 4, "{definitions}");
                program(&walk);
            }
        }
    });
}

#[test]
fn an_expression_past_the_limit_is_refused_on_a_small_stack() {
    on_a_small_stack(|| {
        for (template, _) in NESTS {
            let too_deep = recipe("z = n", &[("where", &nested(template, 250, "n"))]);
            assert!(too_deep.check().unwrap_err().to_string().contains("too deeply"), "{template}");
        }
        let chain = format!("format = 1\nwhere = 'n{}'", "<n".repeat(990));
        assert!(Recipe::from_toml(&chain).and_then(|recipe| recipe.check()).is_err());
    });
}

#[test]
#[cfg(unix)]
fn the_command_takes_the_deepest_expressions_on_a_small_stack() {
    for definitions in deep_definitions() {
        let folder = Folder::new();
        let mut command = folder.program("sh");
        command.args(["-c", "ulimit -s 1024; exec \"$0\" \"$@\"", WALKPLOT, "--def", &definitions]);
        let outcome =
            Outcome::of(command.args(["--where", "g(n) >= 0", "--steps", "3", "--size", "99", "a.png", "a.gp"]));
        assert_eq!(outcome.status, Some(0), "{definitions}\n{}", outcome.stderr);
    }
}

#[test]
fn an_if_with_more_conditions_than_there_are_levels_has_the_usual_values() {
    let never = "!n,0,".repeat(250);
    let vectors = "!n,[],".repeat(100);
    let definitions = format!("a=if({never}n==2,1/2,n);b=if({never}n==3,7,a);v=if({vectors}n==4,[b,b],[b])");
    let terms = |term: &str| Walk::new(&recipe(&definitions, &[("moves", "lowest"), ("term", term)])).unwrap().terms();
    assert_eq!(terms("2*b").unwrap(), [2, 1, 14, 8]);
    assert_eq!(terms("if(n == 2, 0, vecsum(v))").unwrap(), [1, 0, 7, 8]);
}

#[test]
fn a_program_grows_in_proportion_to_its_rule() {
    let mut definitions = deep_definitions();
    for template in ["sigma(@)", "sigma(@,1)", "eulerphi(@)", "omega(@)", "bigomega(@)", "seen([@,1])"] {
        definitions.push(format!("g(z)={}", nested(template, 90, "z")));
    }
    definitions.push(format!("twice(z)=z+z;g(z)={}", nested("twice(@)", 11, "z")));
    for definitions in definitions {
        let walk = Walk::new(&recipe(&definitions, &[("moves", "king"), ("rank", "g(n)")]).with_steps(0)).unwrap();
        let length = program(&walk).len();
        assert!(length < 3000 + 20 * definitions.len(), "{length} bytes for {definitions}");
    }
}

#[test]
fn a_page_and_an_explanation_grow_in_proportion_to_their_rule() {
    let definitions = format!("twice(z)=z+z;g(z)={}", nested("twice(@)", 10, "z"));
    let condition = format!("g(n) && {}", nested("numdiv(@)", 190, "n - 1"));
    let rule = format!("--moves king --steps 9 --def '{definitions}' --where '{condition}'");
    let most_bytes = 10_000 + 20 * rule.len();
    let folder = Folder::new();
    assert!(folder.ok(&format!("{rule} --explain 2")).stdout.len() < most_bytes);
    folder.ok(&format!("page {rule} --frames 2 --size 99 --author A ."));
    for name in ["entry.txt", "links.txt", "index.html", "facts.json", "a000000.gp", "a000000.toml"] {
        assert!(folder.bytes(name).len() < most_bytes, "{name}");
    }
}

#[test]
fn a_long_term_is_not_copied_without_limit() {
    let [term, colour] = ["n*n", "term"].map(|part| [part; 150].join("+"));
    Folder::new().fails(&format!("graph --term {term} --color-by {colour} g.png"), 2, "each `term` written out");
}
