//! Every stage comes to an end, however costly a step is, and keeps what it has.

use crate::support::{Folder, Outcome};
use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use walkplot::{ErrorKind, Plot, Progress, Recipe};

/// Each of these would run for hours if it did not stop, so this measures no speed.
const PATIENCE: Duration = Duration::from_secs(120);

/// Far more work than a test could wait for, in one evaluation.
const SLOW: &str = "sum(k=1,10^6,numdiv(k+step+10^18))";

#[track_caller]
fn ends(folder: &Folder, line: &str, status: i32, words: &str) -> Outcome {
    let mut child = folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed() > PATIENCE {
            child.kill().unwrap();
            panic!("{line} does not end");
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    let has_the_words = outcome.stdout.contains(words) || outcome.stderr.contains(words);
    assert!(outcome.status == Some(status), "{line}\n{outcome:?}");
    assert!(has_the_words, "{line}\n{outcome:?}");
    outcome
}

#[test]
fn the_search_for_an_unvisited_square_has_a_bound() {
    let said = ends(&Folder::new(), "--moves king --where 'sum(k=1,n,n%k)<100'", 0, "23 steps").stdout;
    assert!(!said.contains("smallest unvisited"), "{said}");
}

#[test]
fn a_walk_goes_no_further_than_its_own_end() {
    let folder = Folder::new();
    let rule = "--moves king --where 'sum(k=1,n,gcd(k,n))%2'";
    ends(&folder, &format!("{rule} --until 'step==10'"), 0, "10 steps");
    ends(&folder, &format!("{rule} --select 'n%3' --terms 5"), 0, "(5 listed terms)");
    let slow_after_ten = format!("--where 'step<=10 || !{SLOW}'");
    ends(&folder, &format!("--moves lowest {slow_after_ten} --until 'step==10'"), 0, "10 steps");
    ends(&folder, &format!("--place knight {slow_after_ten} --until 'step==10'"), 0, "10 steps");
    ends(&folder, &format!("--moves king {slow_after_ten} --steps 10"), 0, "10 steps");
}

#[test]
#[ignore = "slow"]
fn max_time_ends_every_stage() {
    let folder = Folder::new();
    for flags in [
        format!("--term 'if(step>5, {SLOW}, n)'"),
        format!("--select 'step<=5 || {SLOW}'"),
        format!("--where 'step<=5 || !{SLOW}'"),
        format!("--turn 'if(step>5, {SLOW}, 0)'"),
        format!("--place knight --where 'step<=5 || !{SLOW}'"),
        "--where 'step<=5 || n<0' --search-limit 1e12".into(),
        "--moves rook --where 'step<=5 || !n' --search-limit 1e12".into(),
        "--moves 'ray(wazir)' --where 'step<=5 || issquare(4*n+2)' --search-limit 1e12".into(),
    ] {
        ends(&folder, &format!("{flags} --max-time 1s"), 0, "`--steps 5` gives this walk again");
    }
    ends(&folder, "--explain 1e9 --max-time 1s", 1, "the time was up before step");
    ends(&folder, &format!("--color-by '{SLOW}' --max-time 1s a.png a.txt"), 1, "the time was up in `color-by`");
    assert_eq!(folder.names(), ["a.txt"]);
    ends(&folder, &format!("sweep --let j=1..9 --where 'j<3 || {SLOW}' --steps 9 --max-time 1s"), 0, "2 of the 9");
    ends(&folder, &format!("page --where 'step<=5 || {SLOW}' --max-time 1s --author A p"), 0, "5 steps");
}

#[test]
fn a_caller_can_cancel_in_the_middle_of_a_step() {
    struct Impatient(AtomicU64);
    impl Progress for Impatient {
        fn cancelled(&self) -> bool {
            self.0.fetch_add(1, Relaxed) > 5
        }
    }
    let recipe = Recipe::new().with("where", format!("step<=5 || !{SLOW}")).unwrap();
    let error = Plot::new(recipe).run_with(&Impatient(0.into())).unwrap_err();
    assert!(error.kind() == ErrorKind::Cancelled, "{error}");
    assert!(error.findings().unwrap().contains("5 steps"), "{error}");
}

#[test]
fn an_inverse_does_not_wait_for_a_square_that_is_never_visited() {
    let folder = Folder::new();
    let primes = ends(&folder, "--where 'isprime(n)' --inverse --terms 10", 1, "square 4 fails `where`");
    assert!(primes.stdout.ends_with("\n1, 2, 3\n"), "{primes:?}");
    ends(&folder, "--place knight --walkers 2 --inverse --terms 89", 1, "is attacked, so it is never visited");
    ends(&folder, "--moves ferz --inverse --terms 5", 1, "square 2 cannot be reached");
    folder.ok("--where 'isprime(n)' --start 1,2,3,4 --inverse --terms 5");
}

#[test]
#[ignore = "slow"]
fn a_page_of_a_slow_rule_has_the_terms_that_can_be_had() {
    let folder = Folder::new();
    ends(
        &folder,
        "page --moves lowest --where 'ispower(n,5)' --steps 20 --author A slow",
        0,
        "Warning: the b-file has",
    );
    assert!(folder.text("slow/b000000.txt").contains("\n25 9765625\n"));
}

#[test]
fn a_page_of_a_failing_rule_has_the_terms_that_can_be_had() {
    let folder = Folder::new();
    ends(&folder, "page --term '2^step' --steps 20 --author A large", 0, "overflow");
    assert!(folder.text("large/b000000.txt").ends_with("\n63 4611686018427387904\n"));
}

#[test]
fn a_late_error_keeps_the_terms_before_it() {
    let folder = Folder::new();
    ends(
        &folder,
        "--term 'step^4 \\ 4' --steps 1M b.txt a.png",
        1,
        "overflow (values are 64-bit integers) in `term` at step 55109",
    );
    assert_eq!(folder.text("b.txt").lines().count(), 55_109);
    ends(&folder, "--where '1 \\ (step - 70) < 2' --format json -", 1, "\"steps\": 69");
    ends(&folder, "--color-by '1 \\ (step - 999)' c.png c.txt", 1, "the rest is written: c.txt");
    ends(&folder, "--walk A316667 --scale 2000 d.png d.txt", 2, "the rest is written: d.txt");
    assert_eq!(folder.names(), ["a.png", "b.txt", "c.txt", "d.txt"]);
}

#[test]
fn a_picture_that_fails_on_the_first_steps_fails_before_the_walk() {
    let folder = Folder::new();
    for flags in ["--color-by '1 \\ (step - 7)'", "--spotlight '1 \\ dx'", "--highlight '1 \\ (n - 7)' --focus start"] {
        ends(&folder, &format!("--moves king --where n+dx+9 --steps all {flags} a.png"), 1, "division by zero");
    }
}

#[test]
fn a_select_that_never_passes_reports_progress_and_can_be_stopped() {
    struct Impatient(std::sync::atomic::AtomicU64);
    impl walkplot::Progress for Impatient {
        fn advanced(&self, _: walkplot::Stage, done: u64, _: Option<u64>) {
            self.0.store(done, std::sync::atomic::Ordering::Relaxed);
        }
        fn cancelled(&self) -> bool {
            self.0.load(std::sync::atomic::Ordering::Relaxed) > 100_000
        }
    }
    let recipe = walkplot::Recipe::new().with("select", 0).unwrap().with("terms", 5).unwrap();
    let outcome = walkplot::Plot::new(recipe).run_with(&Impatient(0.into()));
    assert_eq!(outcome.unwrap_err().kind(), walkplot::ErrorKind::Cancelled);
}

#[test]
fn a_cancelled_job_stops_and_leaves_nothing() {
    struct Impatient;
    impl walkplot::Progress for Impatient {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let (folder, recipe) = (Folder::new(), walkplot::Recipe::new().with("steps", "all").unwrap());
    let error = walkplot::Plot::new(recipe).output(folder.path("a.png")).run_with(&Impatient).unwrap_err();
    assert!(error.kind() == walkplot::ErrorKind::Cancelled);
    assert!(folder.names().is_empty());
}
