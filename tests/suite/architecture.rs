//! The shape of the source, and the code that this processor would not run.

use crate::support::{Folder, Outcome, WALKPLOT, difference};
use std::path::Path;

fn sources(folder: &Path) -> Vec<String> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => sources(&path),
        path => vec![std::fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod").next().unwrap().to_owned()],
    };
    std::fs::read_dir(folder).unwrap().flat_map(read).collect()
}

/// The order is that of the table in the manual.
#[test]
fn imports_run_one_way_and_only_the_system_touches_the_machine() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let named = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let folders: Vec<&str> = named.filter(|name| root.join("src").join(name).is_dir()).collect();
    assert_eq!(folders.len() + 1, std::fs::read_dir(root.join("src")).unwrap().count());
    let place = |name| folders.iter().position(|folder| *folder == name).unwrap();
    for (index, folder) in folders.iter().enumerate() {
        let mut banned: Vec<String> = folders[index + 1..].iter().map(|later| format!("crate::{later}::")).collect();
        if index < place("system") {
            banned.extend(["std::fs", "std::process", "std::env"].map(String::from));
        }
        for source in sources(&root.join("src").join(folder)) {
            assert_eq!(banned.iter().find(|name| source.contains(*name)), None, "in {folder}");
        }
    }
    assert!(["expr", "recipe", "engine"].into_iter().all(|folder| place(folder) > place("encode")));
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs qemu-user"]
fn a_processor_without_vector_instructions_gives_the_same_results() {
    let folder = Folder::new();
    for flags in [
        "--steps 40k --scale 4 --window -400,-400,400,400",
        "--walk A344325",
        "--walk A335661",
        "--walk A330979",
        "--walk A316667",
    ] {
        folder.ok(&format!("{flags} --force a.png a.txt"));
        let line = format!("-cpu qemu64 {WALKPLOT} {flags} --force b.png b.txt");
        assert_eq!(Outcome::of(folder.program("qemu-x86_64").args(shlex::split(&line).unwrap())).status, Some(0));
        assert!(folder.text("a.txt") == folder.text("b.txt"), "{flags}");
        assert_eq!(difference(&folder.image("a.png"), &folder.image("b.png")).1, 0, "{flags}");
    }
}
