//! Which files an output may replace.

use crate::support::*;
use std::path::PathBuf;
use walkplot::{ErrorKind, Page, Plot, Progress, Recipe, Stage, Sweep};

#[test]
fn text_that_may_be_an_input_is_not_replaced() {
    let folder = Folder::new();
    folder.write("b.txt", "1 1\n2 10\n");
    folder.fails("b.txt a.png", 2, "--from");
    folder.fails("--from b.txt --force b.txt", 2, "never replaced");
    assert_eq!(folder.text("b.txt"), "1 1\n2 10\n");
    folder.ok("--terms 3 --force b.txt a.png a.json");
    folder.ok("a.png a.json");
    assert_eq!(folder.text("b.txt"), "1 1\n2 2\n3 9\n");
    folder.fails("--walk a.png a.png", 2, "never replaced");
}

#[test]
fn json_and_a_pages_files_are_replaced_only_if_they_are_empty_or_ours() {
    let folder = Folder::new();
    folder.write("w.json", "[1, 10, 3]");
    folder.fails("w.json", 2, "--from");
    folder.write("w.json", "");
    folder.ok("w.json");
    folder.ok("w.json");

    let page = "page --steps 9 --frames 2 --size 99 --author A .";
    for name in ["index.html", "facts.json", "a346429.png", "a346429.gif", "a346429.html", "links.txt", "checksums.txt"]
    {
        let folder = Folder::new();
        folder.write(name, "mine");
        folder.fails(page, 2, name);
        assert_eq!(folder.text(name), "mine");
    }
    folder.ok(page);
    for name in ["b346429.txt", "data.txt", "links.txt", "a346429.toml", "entry.txt", "a346429.gp"] {
        folder.write(name, "");
    }
    folder.ok(page);
}

const SMALL_PAGE: &str = "page --moves knight --bfile-terms 20 --frames 2 --size 99 --author A";

#[test]
fn a_second_page_replaces_or_removes_the_unchanged_files_of_the_first() {
    for force in ["", "--force"] {
        let [folder, fresh] = [Folder::new(), Folder::new()];
        folder.ok(&format!("{SMALL_PAGE} ."));
        for folder in [&folder, &fresh] {
            folder.write("notes.txt", "mine");
            folder.ok(&format!("{SMALL_PAGE} --steps 30 --id A400001 {force} ."));
        }
        assert_eq!(folder.names(), fresh.names());
        assert!(folder.names().iter().all(|name| folder.bytes(name) == fresh.bytes(name)));
    }
}

#[test]
fn a_second_page_spares_edited_files_and_its_inputs() {
    let folder = Folder::new();
    folder.ok(&format!("{SMALL_PAGE} ."));
    let edited = folder.text("entry.txt").replace("knight", "KNIGHT");
    folder.write("entry.txt", &edited);
    folder.write("a000000_1.png", "retouched");
    let said = folder.ok("page --walk a000000.toml --id A400001 --author A .").stderr;
    assert!(said.contains("entry.txt was edited"), "{said}");
    assert!(said.contains("entry.new.txt"), "{said}");
    assert!(folder.path("a000000.toml").exists());
    assert!(!folder.path("a000000.png").exists());
    folder.ok(&format!("{SMALL_PAGE} --id A400002 ."));
    assert_eq!([folder.text("entry.txt"), folder.text("a000000_1.png")], [edited, "retouched".into()]);
    assert!(folder.text("entry.new.txt").starts_with("%I A400002"));
    folder.ok(&format!("{SMALL_PAGE} --id A400002 --force ."));
    assert!(folder.text("entry.txt").starts_with("%I A400002"));
    assert!(!folder.path("entry.new.txt").exists());
    assert_eq!(folder.text("a000000_1.png"), "retouched");
}

#[test]
fn a_page_removes_nothing_outside_its_folder() {
    let folder = Folder::new();
    folder.ok(&format!("{SMALL_PAGE} draft"));
    folder.write("data.txt", folder.bytes("draft/data.txt"));
    let checksums = folder.text("draft/checksums.txt");
    let line = checksums.lines().find(|line| line.ends_with(" data.txt")).unwrap();
    folder.write("draft/checksums.txt", format!("{checksums}{}\n", line.replace("data", "../data")));
    folder.ok(&format!("{SMALL_PAGE} draft"));
    assert!(folder.path("data.txt").exists());
}

#[test]
fn a_file_is_replaced_only_if_it_is_empty_or_shows_that_walkplot_wrote_it() {
    let folder = Folder::new();
    for extension in ["png", "jpg", "webp", "svg", "pdf", "gif", "apng", "html", "json"] {
        let line = format!("--steps 9 --size 99 --frames 2 a.{extension}");
        folder.write(&format!("a.{extension}"), "mine");
        folder.fails(&line, 2, "add --force");
        folder.write(&format!("a.{extension}"), "");
        folder.ok(&line);
        folder.ok(&line);
    }
    for name in ["photo.png", "photo.jpg", "photo.webp"] {
        image::RgbImage::new(9, 9).save(folder.path(name)).unwrap();
        folder.fails(name, 2, "may be your own");
        for force in ["--force", ""] {
            folder.ok(&format!("sweep --moves king,knight --steps 9 {force} {name}"));
        }
    }
    folder.write("b.txt", "");
    folder.ok("b.txt");
    folder.fails("b.txt", 2, "add --force");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_film_of_ours_is_replaced_but_not_one_that_was_made_from_it() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.ok("--steps 9 --size 100 --frames 2 a.mp4");
    }
    let copied = Outcome::of(folder.program("ffmpeg").args(["-v", "warning", "-i", "a.mp4", "-c", "copy", "b.mp4"]));
    assert_eq!((copied.status, &*copied.stderr), (Some(0), ""));
    folder.fails("b.mp4", 2, "may be your own");
}

/// Makes folders while a job runs, so that no file can be renamed to their paths.
struct Obstacles(Vec<PathBuf>);

impl Progress for Obstacles {
    fn advanced(&self, stage: Stage, _: u64, _: Option<u64>) {
        // A page opens some files after its walk, and would refuse a folder that was there by then.
        if stage != Stage::Walking {
            self.0.iter().for_each(|path| std::fs::create_dir_all(path).unwrap());
        }
    }
}

#[test]
fn a_rename_that_fails_loses_no_output() {
    let folder = Folder::new();
    folder.write("a.new1.txt", "mine");
    let mut plot = Plot::new(Recipe::new().with_steps(2).with("frames", 2).unwrap()).force(true);
    for name in ["a.txt", "b.txt", "c.csv", "d.gif"] {
        plot = plot.output(folder.path(name));
    }
    let error = plot.run_with(&Obstacles(vec![folder.path("a.txt"), folder.path("c.csv")])).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Output);
    for words in ["a.new2.txt", "c.new1.csv", "the rest is written"] {
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(folder.names(), ["a.new1.txt", "a.new2.txt", "a.txt", "b.txt", "c.csv", "c.new1.csv", "d.gif"]);
    assert_eq!(["a.new1.txt", "a.new2.txt"].map(|name| folder.text(name)), ["mine", "1 1\n2 2\n3 3\n"]);
    assert_eq!(folder.text("b.txt"), folder.text("a.new2.txt"));
}

#[test]
fn a_rename_that_fails_loses_no_file_of_a_page() {
    let folder = Folder::new();
    let recipe = Recipe::new().with_steps(9).with("frames", 2).unwrap();
    let page = Page::new(Plot::new(recipe).force(true), "A");
    let error = page.write_with(folder.path(""), &Obstacles(vec![folder.path("b000000.txt")])).unwrap_err();
    assert!(error.to_string().contains("b000000.new1.txt"), "{error}");
    for name in ["b000000.new1.txt", "a000000.png", "entry.txt", "index.html"] {
        assert!(!folder.bytes(name).is_empty(), "{name}");
    }
}

#[test]
fn a_rename_that_fails_loses_no_table_of_a_sweep() {
    let folder = Folder::new();
    let sweep = Sweep::new(Recipe::new().with_steps(9).with("start", "k").unwrap()).vary("k=1..2").unwrap().force(true);
    let sweep = sweep.output(folder.path("a.csv")).output(folder.path("b.csv"));
    let error = sweep.run_with(&Obstacles(vec![folder.path("a.csv")])).unwrap_err();
    assert!(error.to_string().contains("a.new1.csv"), "{error}");
    assert_eq!(folder.text("a.new1.csv"), folder.text("b.csv"));
}
