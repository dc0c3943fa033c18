//! The manual's commands run as they are written. Its Rust examples are doctests.

use crate::support::{Folder, Outcome, WALKPLOT};
use std::collections::BTreeSet;
use std::path::Path;

const PAGES: [&str; 14] = [
    "docs/browser.md",
    "docs/entries.md",
    "docs/searches.md",
    "docs/reference.md",
    "docs/films.md",
    "README.md",
    "docs/command-line.md",
    "docs/rules.md",
    "docs/pictures.md",
    "docs/views.md",
    "docs/inputs.md",
    "docs/library.md",
    "docs/performance.md",
    "docs/architecture.md",
];

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// Each page's `sh` blocks run in order in one folder. Lines that build or measure the project are left out.
#[test]
#[cfg(unix)]
#[ignore = "slow, and needs ffmpeg, gp and GNU parallel"]
fn the_commands_work() {
    let path = format!("{}:{}", Path::new(WALKPLOT).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut ran = 0;
    for name in PAGES {
        let (folder, text) = (Folder::new(), page(name).replace("cargo run --release -- ", "walkplot "));
        for block in text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let is_about_the_project = |line: &&str| {
                ["cargo ", "rustup ", "python3 ", "pip ", ".ci/", "node "].iter().any(|start| line.starts_with(start))
            };
            let script = block.lines().filter(|line| !is_about_the_project(line)).collect::<Vec<_>>().join("\n");
            let outcome = Outcome::of(folder.program("sh").args(["-ec", &script]).env("PATH", &path));
            assert_eq!(outcome.status, Some(0), "{name}:\n{script}\n{}", outcome.stderr);
            ran += script.matches("walkplot ").count();
        }
    }
    assert!(ran > 40, "{ran}");
}

#[test]
fn every_flag_is_in_the_manual_and_every_link_leads_somewhere() {
    let manual = PAGES.map(page).concat();
    let words: BTreeSet<&str> = manual.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-').collect();
    let help = ["--help", "page --help", "sweep --help"].map(|line| Folder::new().ok(line).stdout).concat();
    for flag in help
        .split_whitespace()
        .filter(|word| word.starts_with("--"))
        .map(|flag| flag.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-').next().unwrap())
    {
        assert!(words.contains(flag), "{flag}");
    }
    for name in PAGES {
        for target in page(name)
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|target| !target.contains("://"))
        {
            assert!(
                Path::new(env!("CARGO_MANIFEST_DIR")).join(name).parent().unwrap().join(target).exists(),
                "{name}: {target}"
            );
        }
    }
}

#[test]
fn the_explanation_that_is_shown_is_the_real_one() {
    assert!(page("docs/entries.md").contains(&Folder::new().ok("--explain 2").stdout));
}

#[test]
fn the_readme_names_the_fonts_licence() {
    assert!(page("README.md").contains("Bitstream Vera"));
}
