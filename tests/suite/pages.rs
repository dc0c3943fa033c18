//! `walkplot page`, and users' text in markup.

use crate::support::Folder;

#[test]
fn a_page_follows_the_conventions() {
    let folder = Folder::new();
    folder.ok("page --steps 1000000 --frames 10 --author 'A. Name' dir");
    let links = folder.text("dir/links.txt");
    assert!(
        links.starts_with("A. Name, <a href=\"/A346429/b346429.txt\">Table of n, a(n) for n = 1..10000</a>\n"),
        "{links}"
    );
    let [_, whole, close_up, ..] = links.lines().collect::<Vec<_>>()[..] else { panic!("{links}") };
    assert!(whole.starts_with("A. Name, <a href=\"/A346429/a346429.png\">Image of the first 1000000 steps</a>. "));
    assert!(
        whole.contains("square 159") && whole.contains("about 43.8 units at step 973504") && !whole.contains("blue"),
        "{whole}"
    );
    assert!(
        close_up.contains("a346429_1.png") && close_up.contains("first 74 steps") && close_up.contains("square 35"),
        "{close_up}"
    );
    let data = folder.text("dir/data.txt");
    assert!(data.starts_with("1, 2, 9, 8, 7, ") && (250..=261).contains(&data.len()));
    assert!(
        folder.text("dir/b346429.txt").lines().count() == 10_000 && folder.bytes("dir/a346429.html").len() < 1_500_000
    );
    for file in std::fs::read_dir(folder.path("dir")).unwrap().map(Result::unwrap) {
        assert!(
            folder.text("dir/index.html").contains(&format!("href=\"{}\"", file.file_name().display())),
            "{file:?}"
        );
        assert!(file.metadata().unwrap().len() < 10_000_000);
    }
    let entry = folder.text("dir/entry.txt");
    let comments = field(&entry, 'C');
    for fact in ["to a(64) = 61.", "from a(973504) = 145277 to a(973505) = 116338", "smallest unvisited square is 159"]
    {
        assert!(comments.contains(fact) && !comments.contains("finite"), "{comments}");
    }
    assert_eq!(['S', 'T', 'U'].map(|tag| field(&entry, tag)).concat(), data.trim().replace(' ', ""));
    assert_eq!([field(&entry, 'O'), field(&entry, 'K'), field(&entry, 'H')], ["1,2", "nonn,walk", links.trim()]);
    assert_eq!(field(&entry, 'o'), format!("(PARI)\n{}", folder.text("dir/a346429.gp").trim()));
    assert!(field(&entry, 'N').starts_with("[Write"));
    assert!(field(&entry, 'e').contains("  19   6   1---2  11\n") && field(&entry, 'e').contains("3 and 11 fail"));
    folder.fails("page --author B dir", 2, "--force");
}

/// The lines of an entry with this tag, without their tags.
fn field(entry: &str, tag: char) -> String {
    Vec::from_iter(entry.lines().filter(|line| line.starts_with(&format!("%{tag} A"))).map(|line| &line[11..]))
        .join("\n")
}

fn entry(flags: &str) -> String {
    let folder = Folder::new();
    folder.ok(&format!("page {flags} --frames 2 --author A dir"));
    folder.text("dir/entry.txt")
}

#[test]
fn only_a_trapped_walk_is_finite() {
    let knight = entry("--walk trapped-knight --steps 100");
    assert!(
        field(&knight, 'C').contains("finite, with 2016 terms. After 2015 steps the walk is trapped on a(2016) = 2084")
    );
    assert_eq!(field(&knight, 'K'), "nonn,fini,walk");
    let short = entry("--moves king --where n<9 --term -n --offset 0");
    assert_eq!([field(&short, 'K'), field(&short, 'O')], ["sign,fini,full,walk", "0,2"]);
    assert!(field(&short, 'C').contains("trapped on square 8 (a(7) = -8)"), "{short}");
    assert!(!entry("--moves knight --until n>100").contains("fini"));
    assert!(field(&entry("--walk A392177 --steps 99 --bfile-terms 9"), 'e').contains("4 at (-1,1)  attacked from 1"));
}

#[test]
fn the_pictures_are_chosen_for_the_walk() {
    let links = |flags| field(&entry(flags), 'H');
    let knight = links("--walk A306527");
    assert!(
        knight.contains("_2.png\">Close-up of the trap") && knight.contains("_3.png\">Graph of all 326 terms"),
        "{knight}"
    );
    let tangle = links("--walk A347358 --steps 500 --bfile-terms 50");
    assert!(tangle.contains("Each visited square is filled") && !tangle.contains("trap"), "{tangle}");
    assert!(tangle.contains("Numbered close-up of the first 1"), "{tangle}");
}

#[test]
fn it_warns_of_what_an_editor_would_refuse() {
    let folder = Folder::new();
    let published = folder.ok("page --walk A306527 --frames 2 --number-from 3 --author A new/er/dir").stderr;
    assert!(published.contains("A306527 is a published entry, by Scott R. Shannon"), "{published}");
    let links = folder.text("new/er/dir/links.txt");
    assert!(["a306527_3.png", "a306527_4.png", "a306527_3.gif"].iter().all(|name| links.contains(name)));
    assert!(!links.contains("a306527.") && !links.contains("_1."));
    assert!(folder.ok("page --moves king --where n<4 --frames 2 --author A few").stderr.contains("only 3 terms"));
    folder.write("walk.txt", "1 2 3 4 5");
    assert!(folder.ok("page --from walk.txt --frames 2 --author A data").stderr.contains("There is no PROG"));
}

#[test]
fn a_title_or_an_author_cannot_become_another_field() {
    let folder = Folder::new();
    folder.ok("page --moves king --where 'n\n%K' --let K=99 --steps 9 --frames 2 --title 'T\n%K A000000 a\u{2028}%o' --author 'A\r%o b' dir");
    let entry = folder.text("dir/entry.txt");
    assert!(entry.split(['\n', '\r', '\u{2028}']).all(|line| line.is_empty() || line[2..].starts_with(" A000000")));
    assert_eq!([field(&entry, 'N'), field(&entry, 'K')], ["T %K A000000 a %o", "nonn,fini,walk"]);
}

#[test]
fn a_finite_walk_is_given_whole_and_a_new_one_gets_a_placeholder() {
    let folder = Folder::new();
    folder.ok("page --walk A326922 --steps 50 --frames 2 --author A whole");
    assert!(folder.text("whole/links.txt").contains("n = 0..22325"));
    assert!(
        folder.ok("page --moves king --steps 50 --frames 2 --bfile-terms 1k --author A new").stderr.contains("--id")
    );
    assert_eq!(folder.text("new/b000000.txt").lines().count(), 1000);
    folder.ok("page --walk new/a000000.toml --id a400001 --author A named");
    assert!(folder.text("named/links.txt").contains("/A400001/a400001.gif"));
    folder.fails("page --where 0 --search-limit 1000 --author A failed", 1, "gave up");
    folder.fails("page --steps 5 --bfile-terms 1M --author A failed", 2, "under 10,000,000");
}

#[test]
fn names_and_titles_stay_text() {
    let folder = Folder::new();
    let flags = "--moves king --steps 9 --frames 2 --highlight 'n<3&&x>0' --title '</script><b>\"T\" & {{script}}' --author '<b>O\"Neil & co'";
    folder.ok(&format!("page {flags} dir"));
    folder.ok(&format!("{flags} --legend a.svg"));
    for name in ["dir/index.html", "dir/a000000.html", "dir/links.txt", "a.svg"] {
        let text = folder.text(name);
        assert!(
            !text.contains("<b>") && !text.contains("n<3") && text.contains("&lt;b&gt;O&quot;Neil &amp; co"),
            "{name}"
        );
    }
    assert!(folder.text("dir/a000000.html").contains("&lt;/script&gt;&lt;b&gt;&quot;T&quot; &amp; {{script}}"));
    assert!(folder.rendered("a.svg").width() > 0);
}
