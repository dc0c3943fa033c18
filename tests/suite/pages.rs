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
    for name in ["b346429.txt", "a346429.png", "a346429_1.png", "a346429.gif", "a346429.html", "a346429.toml"] {
        assert!(
            folder.text("dir/index.html").contains(&format!("href=\"{name}\""))
                && folder.bytes(&format!("dir/{name}")).len() < 10_000_000
        );
    }
    folder.fails("page --author B dir", 2, "--force");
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
