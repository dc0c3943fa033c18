//! The ways in which a command line may be written.

use crate::support::Folder;

#[test]
fn a_switch_may_stand_before_a_command() {
    let folder = Folder::new();
    assert_eq!(folder.ok("-q --force board --squares 9 a.png").stderr, "");
    assert_eq!(folder.names(), ["a.png"]);
}

#[test]
fn a_walk_is_found_by_its_digits_or_its_address() {
    let folder = Folder::new();
    for name in ["316667", "https://oeis.org/A316667", "oeis.org/a316667/internal", "'http://oeis.org/A316667#x'"] {
        assert_eq!(folder.terms(&format!("--walk {name} --terms 4")), "1, 10, 3, 6", "{name}");
    }
    assert_eq!(folder.terms("--walk 5132 --terms 5"), "0, 1, 3, 6, 2");
    folder.fails("--walk https://oeis.org/A000045", 2, "unknown walk `A000045`");
}

#[test]
fn a_quote_that_the_shell_has_left_draws_a_hint() {
    let folder = Folder::new();
    folder.fails("--where \"'isprime(n)'\"", 2, "Command Prompt");
    assert!(!folder.run("--where isprim(n)").stderr.contains("Command Prompt"));
}

#[test]
fn the_short_help_fits_two_screens() {
    assert!(Folder::new().ok("-h").stdout.lines().count() <= 60);
}
