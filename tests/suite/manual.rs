//! The manual's commands run as they are written. Its Rust examples are doctests.

use crate::support::{Folder, Outcome, WALKPLOT};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<String> {
    let names = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let of_the_manual = names.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    of_the_manual.chain(["README.md", "CONTRIBUTING.md"].map(String::from)).collect()
}

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(name)).unwrap()
}

/// The commands of each `sh` block, with the `text` block that follows it at once, if one does.
///
/// Those that build or install the project are left to `.ci/run`, and the longest walks are cut short.
fn scripts(name: &str) -> Vec<(String, Option<String>)> {
    let text = page(name).replace("cargo run --release -- ", "walkplot ");
    let text = text.replace("--steps 1e9", "--steps 1e5").replace("A323763 --steps all", "A323763 --steps 1e5");
    let is_about_the_project = |line: &&str| {
        ["cargo ", "rustup ", "python3 ", "pip ", "maturin ", ".ci/", "node ", "output/"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let script = |rest: &str| {
        let (block, after) = rest.split_once("```\n").unwrap();
        let printed = after.strip_prefix("\n```text\n").map(|rest| rest.split("```").next().unwrap().into());
        (Vec::from_iter(block.lines().filter(|line| !is_about_the_project(line))).join("\n"), printed)
    };
    text.split("```sh\n").skip(1).map(script).collect()
}

fn shell(folder: &Folder, name: &str) -> Command {
    let mut command = folder.program(name);
    command
        .env("PATH", format!("{}:{}", Path::new(WALKPLOT).parent().unwrap().display(), std::env::var("PATH").unwrap()));
    // Debian's settings make gp print in colour.
    command.env("GPRC", "/dev/null");
    command
}

/// Each page's blocks run in order in one folder.
#[test]
#[cfg(unix)]
#[ignore = "slow, and needs ffmpeg, gp and GNU parallel"]
fn the_commands_work_and_print_what_is_shown() {
    let mut ran = 0;
    for name in pages() {
        let folder = Folder::new();
        for (script, shown) in scripts(&name) {
            let outcome = Outcome::of(shell(&folder, "sh").args(["-ec", &format!("exec 2>&1\n{script}")]));
            assert_eq!(outcome.status, Some(0), "{name}:\n{script}\n{}", outcome.stdout);
            // A line of dots stands for what is left out.
            for part in shown.iter().flat_map(|shown| shown.split("...\n")) {
                assert!(outcome.stdout.contains(part), "{name}:\n{script}\n{}", outcome.stdout);
            }
            ran += script.matches("walkplot ").count();
        }
    }
    assert!(ran > 100, "{ran}");
}

/// At its prompt zsh takes no `#` for a comment, and gives meanings to `!`, `*` and parentheses.
#[test]
#[cfg(unix)]
#[ignore = "slow, and needs zsh"]
fn the_readme_can_be_pasted_into_zsh() {
    let folder = Folder::new();
    let script = String::from_iter(scripts("README.md").into_iter().map(|(script, _)| script + "\n"));
    let lines = Vec::from_iter(script.lines().filter(|line| !line.is_empty()));
    folder.write("typed", String::from_iter(lines.iter().map(|line| format!("{line}\necho $? >> statuses\n"))));
    let typed = std::fs::File::open(folder.path("typed")).unwrap();
    let outcome = Outcome::of(shell(&folder, "zsh").args(["-f", "-i", "+Z", "+m", "-s"]).stdin(typed));
    assert_eq!(folder.text("statuses"), "0\n".repeat(lines.len()), "{}", outcome.stderr);
    assert!(lines.len() > 9);
    assert!(!page("README.md").lines().any(|line| line.contains(" # ")));
}

#[test]
fn the_gallery_page_shows_just_what_is_in_the_gallery() {
    let gallery = page("docs/gallery.md");
    let commands = String::from_iter(scripts("docs/gallery.md").into_iter().map(|(script, _)| script));
    for entry in std::fs::read_dir(Path::new(ROOT).join("output")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let is_made_otherwise = ["playground", "viewer-", "draw"].iter().any(|start| name.starts_with(start));
        assert!(
            is_made_otherwise || (commands.contains(&name) && gallery.contains(&format!("../output/{name}"))),
            "{name}"
        );
    }
}

#[test]
fn every_flag_is_in_the_manual_and_every_link_leads_somewhere() {
    let manual = String::from_iter(pages().iter().map(|name| page(name)));
    let words: BTreeSet<&str> = manual.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-').collect();
    let help = ["--help", "page --help", "sweep --help"].map(|line| Folder::new().ok(line).stdout).concat();
    for flag in help
        .split_whitespace()
        .filter(|word| word.starts_with("--"))
        .map(|flag| flag.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-').next().unwrap())
    {
        assert!(words.contains(flag), "{flag}");
    }
    for name in &pages() {
        for target in page(name)
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|target| !target.contains("://"))
        {
            assert!(Path::new(ROOT).join(name).parent().unwrap().join(target).exists(), "{name}: {target}");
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

#[test]
fn what_the_gallery_says_of_the_ekg_sequence_holds() {
    assert!(page("docs/gallery.md").contains("each odd prime p comes between 2p and 3p"));
    let listed =
        Folder::new().ok("--moves lowest --start 1,2 --where 'gcd(n,cur)>1' --terms 1000 --format txt -").stdout;
    let terms: Vec<i64> = listed.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect();
    for &[before, term, after] in terms.array_windows() {
        if (2..term).all(|divisor| term % divisor != 0) {
            assert_eq!([before, after] == [2 * term, 3 * term], term != 2, "{term}");
        }
    }
}
