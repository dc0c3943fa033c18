//! `--explain`.

use crate::support::Folder;

#[track_caller]
fn check(flags: &str, phrases: &[&str]) {
    let text = Folder::new().ok(flags).stdout;
    assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
}

#[test]
fn it_tells_why_each_candidate_fails() {
    check(
        "--explain 2",
        &["9 follows 2", "3 and 11 fail numdiv(n) != numdiv(cur)", "fails: numdiv(n) = 2, numdiv(cur) = 2"],
    );
    check(
        "--walk A335585 --explain 4",
        &["5, 7 and 8 fail gcd(n, prev) > 1; 6 fails gcd(n, cur) == 1", "gcd(n, cur) = 2"],
    );
    check("--moves lowest --where '!seen(n - cur)' --explain 2", &["4 follows 2", "3 fails !seen(n - cur)"]);
}

#[test]
fn it_tells_what_settles_a_tie() {
    check(
        "--walk A326918 --explain 2",
        &["a(2) = 1", "14 ties on label, and has the least x^2+y^2", "label = 1, x^2+y^2 = 10"],
    );
    check("--moves king --rank 'sigma(n)/n' --explain 1", &["7 has the least sigma(n)/n", "sigma(n)/n = 8/7; taken"]);
    check("--moves wazir --rank -n --explain 1", &["8 has the greatest n"]);
}

#[test]
fn it_knows_every_gait_and_any_step() {
    check("--walk ant --explain 5", &["= 1. It turns left through 1 of its 4 directions"]);
    check("--walk A392177 --explain 9", &["Walker 2 puts a piece on 10", "attacked from 5"]);
    check("--walk A395439 --explain 2", &["Walker 2 goes from 1 to 12", "10 is visited"]);
    check("--walk A323808 --explain 2016", &["goes back to 2467"]);
    check("--walk trapped-knight --explain 2016", &["Nothing follows 2084", "All 8 are visited"]);
    check("--explain 973504", &["a(973505) = 116338: 116338 follows 145277"]);
    Folder::new().fails("--walk trapped-knight --explain 2017", 2, "ends after 2,015 steps");
    Folder::new().fails("--explain 0", 2, "step 0 is the start");
}

#[test]
fn it_keeps_out_of_an_output() {
    let outcome = Folder::new().ok("--terms 3 --explain 2 --format txt -");
    assert!(outcome.stdout == "1 1\n2 2\n3 9\n", "{outcome:?}");
    assert!(outcome.stderr.contains("9 follows 2"), "{outcome:?}");
}

#[test]
fn a_far_search_is_explained_without_a_false_count() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--moves lowest --where 'issquare(n)' --explain 5000", "Every lower square is visited or fails issquare(n)."),
        ("--moves innermost --where 'issquare(n)' --explain 400", "Every square nearer the origin is visited or fails"),
        ("--moves 'ray(box(1 + step % 2))' --where 'isprime(n)' --explain 2", "look along each line."),
        ("--place queen --explain 60", "Every lower empty square is attacked."),
        ("--walk A342948 --explain 583", "Nothing follows 300. From 300 there are"),
    ] {
        let said = folder.ok(flags).stdout;
        assert!(said.contains(words), "{flags}: {said}");
        assert!(!said.contains("The data"), "{flags}: {said}");
    }
}
