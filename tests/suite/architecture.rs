//! The shape of the source, and the code that this processor would not run.

use crate::support::{Folder, Outcome, WALKPLOT, difference};
use std::collections::BTreeMap;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each Rust file under a folder of `src`, by its module's path, without its tests.
fn modules(module: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(Path::new(ROOT).join("src").join(module.replace("::", "/"))).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = if name == "mod" { module.to_owned() } else { format!("{module}::{name}") };
        if path.is_dir() {
            found.extend(modules(&child));
        } else if path.extension().unwrap() == "rs" && name != "tests" {
            let source = std::fs::read_to_string(&path).unwrap();
            found.insert(child, source.split("#[cfg(test)]\nmod").next().unwrap().into());
        }
    }
    found
}

/// The paths that a tree of imports such as `a::{b, c::{d, e}}` names.
fn paths_in(tree: &str) -> Vec<String> {
    let Some(close) = tree.find('}') else { return vec![tree.split_whitespace().next().unwrap_or("").into()] };
    let open = tree[..close].rfind('{').unwrap();
    let start = tree[..open].rfind(['{', ',']).map_or(0, |place| place + 1);
    let prefix = tree[start..open].trim();
    let items = tree[open + 1..close].split(',').map(str::trim).filter(|item| !item.is_empty());
    let flat: Vec<String> = items.map(|item| format!("{prefix}{item}")).collect();
    if start == 0 {
        return flat.iter().flat_map(|path| paths_in(path)).collect();
    }
    paths_in(&format!("{}{}{}", &tree[..start], flat.join(","), &tree[close + 1..]))
}

/// Every path that a module imports, written out from `crate` if it is one of ours, and ending in `::`.
fn imported_paths(module: &str, source: &str) -> Vec<String> {
    let starts_a_statement = |&(place, _): &(usize, &str)| {
        let before = source[..place].rsplit('\n').next().unwrap().trim();
        before.is_empty() || before == "pub" || (before.starts_with("pub(") && before.ends_with(')'))
    };
    let tree = |(place, word): (usize, &str)| source[place + word.len()..].split(';').next().unwrap();
    let absolute = |path: String| {
        let mut base: Vec<&str> = module.split("::").collect();
        let mut rest = path.as_str();
        while let Some(after) = rest.strip_prefix("super::") {
            base.pop();
            rest = after;
        }
        if rest.starts_with("crate::") || rest.starts_with("std::") {
            return format!("{rest}::");
        }
        base.insert(0, "crate");
        format!("{}::{rest}::", base.join("::"))
    };
    source.match_indices("use ").filter(starts_a_statement).map(tree).flat_map(paths_in).map(absolute).collect()
}

#[test]
fn grouped_and_relative_imports_are_seen() {
    let source =
        "use crate::{job::{self, Plot as P}, base::Host};\npub use std::{io, fs};\nuse super::super::oeis::Draft;";
    let expected = ["crate::job::self::", "crate::job::Plot::", "crate::base::Host::", "std::io::", "std::fs::"];
    let found = imported_paths("picture::style", source);
    assert_eq!((&found[..5], found[5].as_str()), (&expected.map(String::from)[..], "crate::oeis::Draft::"));
}

/// The order is that of the table in the manual.
#[test]
fn imports_run_one_way_and_only_the_system_touches_the_machine() {
    let manual = std::fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let named = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let folders: Vec<&str> = named.filter(|name| Path::new(ROOT).join("src").join(name).is_dir()).collect();
    assert_eq!(folders.len() + 1, std::fs::read_dir(Path::new(ROOT).join("src")).unwrap().count());
    let place = |name| folders.iter().position(|folder| *folder == name).unwrap();
    for (index, folder) in folders.iter().enumerate() {
        let mut banned: Vec<String> = folders[index + 1..].iter().map(|later| format!("crate::{later}::")).collect();
        if index < place("job") {
            banned.extend(["std::fs", "std::process", "std::env"].map(String::from));
        }
        if *folder == "command" {
            banned.extend(folders[..index].iter().map(|private| format!("crate::{private}::")));
        } else if index > place("recipe") {
            banned.push("recipe.get(".into());
        }
        for (module, source) in modules(folder) {
            let text = imported_paths(&module, &source).join("\n") + &source;
            assert_eq!(banned.iter().find(|name| text.contains(*name)), None, "in {module}");
        }
    }
    assert!(["expr", "recipe", "engine"].into_iter().all(|folder| place(folder) > place("render")));
}

/// The modules among `all` that a module imports from.
fn imports<'a>(module: &str, all: &'a BTreeMap<String, String>) -> Vec<&'a String> {
    let owner = |path: &String| all.keys().rfind(|other| path.starts_with(&format!("crate::{other}::")));
    imported_paths(module, &all[module]).iter().filter_map(owner).filter(|other| *other != module).collect()
}

#[test]
fn the_files_of_a_picture_import_in_no_circle() {
    let all = modules("picture");
    assert!(imports("picture::composition", &all).iter().any(|module| *module == "picture::style"));
    let mut left = Vec::from_iter(all.keys());
    while let Some(place) =
        left.iter().position(|module| imports(module, &all).iter().all(|other| !left.contains(other)))
    {
        left.remove(place);
    }
    assert!(left.is_empty(), "{left:?}");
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
