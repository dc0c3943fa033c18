//! A resumed run writes what an uninterrupted one would, and loses nothing.

use crate::oracle::plain_walker::Expr;
use crate::oracle::{fillings, one_walker, teams};
use crate::support::{Folder, seeded};
use proptest::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use walkplot::{Plot, Recipe};

const STEPS: usize = 150;
const OUTPUTS: [&str; 8] = ["a.txt", "a.csv", "a.json", "a.toml", "a.png", "a.svg", "a.gif", "a.html"];

/// A rule of any kind, with a file that it can be resumed from.
fn rule_and_file() -> impl Strategy<Value = (String, &'static str)> {
    let file = |is_bfile| if is_bfile { "a.txt" } else { "a.csv" };
    let walk = (one_walker::rule(), any::<bool>())
        .prop_map(move |(rule, is_bfile)| (one_walker::recipe(&rule, STEPS), file(is_bfile)));
    let team = (0..4usize, any::<bool>()).prop_flat_map(|(kind, state)| teams::rule_of(kind, state));
    let team = (team, any::<bool>(), 0..4).prop_map(move |(mut rule, is_bfile, way_out)| {
        if is_bfile {
            (rule.terms, rule.select, rule.records) = (vec![Expr::Name("n")], None, None);
        }
        let recipe = teams::recipe(&rule, STEPS);
        let backing_out = recipe.clone().with("stuck", "back").unwrap();
        (if way_out == 0 && backing_out.check().is_ok() { backing_out } else { recipe }, file(is_bfile))
    });
    let filling = (fillings::rule(), 0..4).prop_map(move |(rule, listing)| {
        let recipe = fillings::recipe(&rule, STEPS);
        match listing {
            0 => (recipe.with("term", "value % 3").unwrap(), file(false)),
            1 => (recipe.with("select", "value % 2").unwrap(), file(false)),
            _ => (recipe, file(listing == 2)),
        }
    });
    prop_oneof![1 => walk, 3 => team, 1 => filling].prop_map(|(recipe, file)| (recipe.to_toml(), file))
}

/// Resumes from the first `share` of the bytes of `file`, which mostly ends within a line, and compares all outputs.
fn compare(recipe: &str, file: &str, share: f64) -> Result<(), TestCaseError> {
    let (whole, resumed) = (Folder::new(), Folder::new());
    let command = format!("--walk rule.toml --size 100 --frames 3 {}", OUTPUTS.join(" "));
    whole.write("rule.toml", recipe);
    resumed.write("rule.toml", recipe);
    let expected = whole.run(&command);
    prop_assume!(whole.path(file).exists());
    let lines = whole.bytes(file);
    resumed.write(file, &lines[..(lines.len() as f64 * share) as usize]);
    let outcome = resumed.run(&format!("{command} --resume {file}"));
    prop_assert_eq!((outcome.status, outcome.stderr), (expected.status, expected.stderr));
    prop_assert_eq!(resumed.names(), whole.names());
    for name in whole.names() {
        prop_assert!(resumed.bytes(&name) == whole.bytes(&name), "{name} differs");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_run_that_is_split_anywhere_gives_the_same_bytes(
        (recipe, file) in rule_and_file(),
        share in prop_oneof![1 => 0.0..0.4, 6 => 0.4..1.0, 1 => Just(1.0)],
    ) {
        compare(&recipe, file, share)?;
    }
}

#[test]
fn long_runs_go_on_from_shorter_ones() {
    for (rule, short, long) in [
        ("--walk A346429", "--steps 40k", "--steps 90k"),
        ("--walk A316667", "--steps 1000", "--steps all"),
        ("--walk A326918", "--steps 1000", "--steps 3000"),
        ("--walk A361486", "--terms 300", "--terms 500"),
        ("--walk A392177", "--squares 9000", "--squares 30k"),
        ("--place knight --walkers 2 --where 'gcd(n,cur)==1'", "--squares 300", "--squares 900"),
        ("--moves lowest --start 1,2,3 --where 'gcd(n,prev)>1 && gcd(n,cur)==1'", "--steps 5000", "--steps 9000"),
        ("--moves innermost --start 1,2 --where 'gcd(n,cur)>1'", "--steps 5000", "--steps 9000"),
        ("--fill 0 --where 'issquare(5*value) && !seen(value)' --search-limit 5000", "--terms 150", "--terms 200"),
        ("--moves lowest --where 'n%500==7' --search-limit 1000", "--terms 150", "--terms 200"),
        ("--place knight --where 'n%500==7' --search-limit 1000", "--terms 150", "--terms 200"),
        ("--moves knight --walkers 3", "--steps 3000", "--steps all"),
        ("--fill 1 --where '!seen(value) && gcd(value,n)==1' --inverse", "--terms 300", "--terms 900"),
    ] {
        let (whole, resumed) = (Folder::new(), Folder::new());
        let command = format!("{rule} {long} --size 300 --frames 3 {}", OUTPUTS.join(" "));
        whole.ok(&command);
        resumed.ok(&format!("{rule} {short} a.txt a.csv"));
        resumed.ok(&format!("{command} --resume a.csv"));
        for name in OUTPUTS {
            assert!(resumed.bytes(name) == whole.bytes(name), "{rule}: {name} differs");
        }
    }
}

#[test]
fn a_file_may_be_cut_off_at_any_byte() {
    let folder = Folder::new();
    folder.ok("--walk A316667 --terms 5 whole.txt whole.csv");
    for (whole, cut) in [("whole.txt", "cut.txt"), ("whole.csv", "cut.csv")] {
        let lines = folder.bytes(whole);
        for length in 0..=lines.len() {
            folder.write(cut, &lines[..length]);
            folder.ok(&format!("--walk A316667 --terms 5 --resume {cut} {cut}"));
            assert_eq!(folder.bytes(cut), lines, "{length}");
        }
    }
}

#[test]
fn replayed_steps_are_not_searched_for() {
    let folder = Folder::new();
    let calls = Arc::new(AtomicU64::new(0));
    let counter = calls.clone();
    let recipe = Recipe::new().with("moves", "lowest").unwrap().with_steps(3000).with_filter_fn(move |to| {
        counter.fetch_add(1, Relaxed);
        (to.square.number * 31 + to.current.number * 17) % 101 == to.step as i64 % 101
    });
    Plot::new(recipe.clone()).output(folder.path("a.txt")).run().unwrap();
    let searching = calls.swap(0, Relaxed);
    Plot::new(recipe).resume(folder.path("a.txt")).output(folder.path("b.txt")).run().unwrap();
    let replaying = calls.load(Relaxed);
    assert!(replaying >= 3000, "{replaying} of {searching}");
    assert!(replaying * 10 < searching, "{replaying} of {searching}");
    assert_eq!(folder.text("a.txt"), folder.text("b.txt"));
}

#[test]
fn a_file_from_another_rule_is_refused() {
    let folder = Folder::new();
    folder.ok("--moves knight --terms 300 knight.txt");
    folder.ok("--fill 1 --where '!contains(around(king), value)' --terms 300 kings.txt");
    let refuses = |flags: &str, words: &str| folder.fails(&format!("{flags} --terms 400 out.txt out.png"), 2, words);
    let knight = "--resume knight.txt --moves knight";
    refuses("--resume knight.txt --moves king", "knight.txt: this is not a run of the same rule: step 1 has square 10");
    refuses(&format!("{knight} --start 2"), "step 0 has square 1, where the rule takes 2");
    refuses(&format!("{knight} --where 'step != 100 || n % 2 == cur % 2'"), "the rule has no step 100");
    refuses(&format!("{knight} --rank 'if(step == 299, -n, n)'"), "step 299 has square");
    refuses(&format!("{knight} --rank 'if(step > 50 && step < 200, -n, n)'"), "step 61 has square");
    refuses(&format!("{knight} --offset 0"), "its first index is 1, but --offset is 0");
    refuses("--resume knight.txt --place knight", "step 1 has square 10");
    refuses("--resume knight.txt --turn 1", "step 1 has square 10");
    refuses("--resume kings.txt --fill 2", "step 0 has the value 1, where the rule takes 2");
    let filling = "--resume kings.txt --fill 1 --where '!contains(around(king), value)'";
    refuses(&format!("{filling} --where 'step != 100 || value > 9'"), "where the rule takes 10");
}

#[test]
fn a_bfile_that_hides_the_steps_is_refused() {
    let folder = Folder::new();
    folder.ok("--terms 50 a.txt");
    for flags in ["--select 'n % 2'", "--term x", "--inverse", "--walk A326918", "--fill 1 --term n"] {
        folder.fails(&format!("{flags} --resume a.txt b.txt"), 2, "write a .csv too, and resume from that");
    }
    folder.fails("--resume a.txt --from a.txt b.txt", 2, "cannot be used with");
    folder.fails("--resume missing.txt b.txt", 2, "missing.txt: cannot be read");
}

#[test]
fn a_file_is_replaced_only_by_more_of_the_same() {
    let folder = Folder::new();
    folder.ok("--terms 100 a.txt");
    let lines = folder.text("a.txt");
    for flags in ["--terms 99", "--terms 99 --force", "--until 'step == 50'", "--until 'step == 50' --force"] {
        folder.fails(&format!("{flags} --resume a.txt a.txt"), 2, "a.txt is longer than this run");
        assert_eq!(folder.text("a.txt"), lines);
    }
    folder.ok("--terms 60 --resume a.txt short.txt");
    folder.fails("--terms 80 --resume short.txt a.txt", 2, "a.txt is longer than this run");

    let commented = format!("# My own notes\n{lines}");
    folder.write("notes.txt", &commented);
    for resumed in ["a.txt", "notes.txt"] {
        folder.fails(&format!("--terms 200 --resume {resumed} notes.txt"), 2, "notes.txt has text that this run");
        assert_eq!(folder.text("notes.txt"), commented);
    }
    folder.write("a.dat", &lines);
    folder.fails("--terms 200 --resume a.dat --force --format json a.dat", 2, "an input is never replaced");

    folder.write("windows.txt", format!("\u{feff}{}\r\n", lines.replace('\n', "\r\n")));
    folder.ok("--terms 200 --resume windows.txt windows.txt");
    folder.ok("--terms 200 --resume notes.txt notes.txt --force");
    assert!(folder.text("windows.txt").starts_with(&lines));
    assert!(folder.text("windows.txt") == folder.text("notes.txt"));
}

#[test]
fn a_partial_file_goes_only_when_its_lines_are_safe() {
    let folder = Folder::new();
    folder.ok("--terms 50 a.txt");
    folder.ok("--terms 100 --format txt a.txt.partial");
    folder.fails("--terms 200 --resume a.txt a.txt", 2, "use `--resume a.txt.partial`");
    folder.ok("--terms 70 --resume a.txt.partial a.txt");
    assert_eq!(folder.text("a.txt.partial").lines().count(), 100);
    folder.ok("--terms 200 --resume a.txt.partial a.txt");
    assert_eq!(folder.names(), ["a.txt"]);
    assert_eq!(folder.text("a.txt").lines().count(), 200);
}

#[test]
fn a_graph_and_a_page_can_be_resumed() {
    let folder = Folder::new();
    folder.ok("--walk A316667 --terms 500 a.txt");
    folder.ok("graph --walk A316667 whole.png");
    folder.ok("graph --walk A316667 --resume a.txt resumed.png");
    assert!(folder.bytes("whole.png") == folder.bytes("resumed.png"));
    folder.fails("page --walk A346429 --author A --resume a.txt draft", 2, "not a run of the same rule");
}

/// Runs that stall at step 200, and are ended by a signal once they have lasted long enough to have partial files.
#[cfg(unix)]
mod signals {
    use crate::support::{Folder, Outcome};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Stdio};
    use std::time::{Duration, Instant};

    const RULE: &str = "--steps 400 a.txt a.csv --where 'step != stall || !sum(k=1,10^6,numdiv(k+n+10^18))'";

    /// This only keeps a broken build from hanging the tests.
    const PATIENCE: Duration = Duration::from_secs(120);

    fn stalled_run(folder: &Folder) -> Child {
        let mut child = folder.command(&format!("{RULE} --let stall=200")).stderr(Stdio::piped()).spawn().unwrap();
        let start = Instant::now();
        while folder.names() != ["a.csv.partial", "a.txt.partial"] {
            if start.elapsed() > PATIENCE || child.try_wait().unwrap().is_some() {
                child.kill().unwrap();
                panic!("there are no partial files: {:?}", Outcome::from(child.wait_with_output().unwrap()));
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        child
    }

    #[test]
    fn a_killed_run_is_resumed_from_its_partial_file() {
        let (folder, whole) = (Folder::new(), Folder::new());
        let mut child = stalled_run(&folder);
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(9));
        assert_eq!(folder.text("a.txt.partial").lines().count(), 200);

        folder.ok(&format!("{RULE} --let stall=0 --resume a.txt.partial"));
        whole.ok(&format!("{RULE} --let stall=0"));
        assert_eq!(folder.names(), ["a.csv", "a.txt"]);
        assert_eq!([folder.text("a.txt"), folder.text("a.csv")], [whole.text("a.txt"), whole.text("a.csv")]);
    }

    #[test]
    fn an_interrupted_run_gives_the_command_that_goes_on() {
        let folder = Folder::new();
        let child = stalled_run(&folder);
        assert!(folder.program("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap().success());
        let said = Outcome::from(child.wait_with_output().unwrap()).stderr;
        assert_eq!(folder.names(), ["a.csv.partial", "a.txt.partial"]);

        let (_, command) = said.split_once("a.txt.partial and a.csv.partial. To go on:\n").expect(&said);
        let outcome = Outcome::of(folder.program("sh").args(["-c", &command.replace("stall=200", "stall=0")]));
        assert_eq!(outcome.status, Some(0), "{command}\n{}", outcome.stderr);
        assert_eq!(folder.names(), ["a.csv", "a.txt"]);
        assert_eq!(folder.text("a.txt").lines().count(), 401);
    }
}
