//! `walkplot page`, and users' text in markup.

use crate::support::Folder;

#[test]
fn a_page_follows_the_conventions() {
    let folder = Folder::new();
    folder.ok("page --steps 1000000 --number-from 0 --frames 10 --author 'A. Name' dir");
    let links = folder.text("dir/links.txt");
    assert!(
        links.starts_with("A. Name, <a href=\"/A346429/b346429.txt\">Table of n, a(n) for n = 1..10000</a>\n"),
        "{links}"
    );
    let [_, whole, close_up, ..] = links.lines().collect::<Vec<_>>()[..] else { panic!("{links}") };
    assert!(whole.starts_with("A. Name, <a href=\"/A346429/a346429.png\">Image of the first 1000000 steps</a>. "));
    assert!(whole.contains("square 159"), "{whole}");
    assert!(whole.contains("about 43.8 units at step 973504"), "{whole}");
    assert!(!whole.contains("blue"), "{whole}");
    assert!(close_up.contains("a346429_1.png"), "{close_up}");
    assert!(close_up.ends_with("first 74 steps</a>"), "{close_up}");
    let data = folder.text("dir/data.txt");
    assert!(data.starts_with("1, 2, 9, 8, 7, "));
    assert!((250..=261).contains(&data.len()));
    assert!(folder.text("dir/b346429.txt").lines().count() == 10_000);
    assert!(folder.bytes("dir/a346429.html").len() < 1_500_000);
    for file in std::fs::read_dir(folder.path("dir")).unwrap().map(Result::unwrap) {
        assert!(
            folder.text("dir/index.html").contains(&format!("href=\"{}\"", file.file_name().display())),
            "{file:?}"
        );
        assert!(file.metadata().unwrap().len() < 10_000_000);
    }
    let entry = folder.text("dir/entry.txt");
    let comments = field(&entry, 'C');
    for fact in [
        "to a(64) = 61.",
        "from a(973504) = 145277 to a(973505) = 116338",
        "smallest unvisited square is 159",
        "is 44, first reached at step 973644",
    ] {
        assert!(comments.contains(fact), "{comments}");
        assert!(!comments.contains("finite"), "{comments}");
    }
    assert_eq!(['S', 'T', 'U'].map(|tag| field(&entry, tag)).concat(), data.trim().replace(' ', ""));
    assert_eq!([field(&entry, 'O'), field(&entry, 'K'), field(&entry, 'H')], ["1,2", "nonn", links.trim()]);
    assert_eq!(field(&entry, 'o'), r"(PARI) \\ See Links section. \\ ~~~~");
    assert!(links.ends_with("a346429.gp\">PARI program</a>\n"));
    assert!(folder.text("dir/a346429.gp").contains("first(n)"));
    assert!(field(&entry, 'N').starts_with("[Write"));
    assert!(field(&entry, 'e').contains("  19   6   1---2  11\n"));
    assert!(
        field(&entry, 'e')
            .ends_with("a(3) = 9, as 1 is visited, 3 and 11 are ruled out, and 9 is the nearest square left.")
    );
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
    assert_eq!(field(&knight, 'K'), "nonn,fini,full");
    let short = entry("--moves king --where n<9 --term -n --offset 0");
    assert_eq!([field(&short, 'K'), field(&short, 'O')], ["sign,fini,full", "0,2"]);
    assert!(field(&short, 'C').contains("trapped on square 8 (a(7) = -8)"), "{short}");
    assert!(!entry("--moves knight --until n>100").contains("fini"));
    assert!(
        field(&entry("--walk A392177 --steps 99 --bfile-terms 9"), 'e')
            .contains("a(3) = 5 (walker 1), as 4 is attacked")
    );
}

#[test]
fn the_pictures_are_chosen_for_the_walk() {
    let links = |flags| field(&entry(flags), 'H');
    let knight = links("--walk A306527 --number-from 0");
    assert!(knight.contains("_2.png\">Close-up of the trap"), "{knight}");
    assert!(knight.contains("_3.png\">Graph of all 326 terms"), "{knight}");
    let tangle = links("--walk A347358 --steps 500 --bfile-terms 50");
    assert!(tangle.contains("Each visited square is filled"), "{tangle}");
    assert!(!tangle.contains("trap"), "{tangle}");
    assert!(tangle.contains("Numbered close-up of the first 1"), "{tangle}");
}

#[test]
fn it_warns_of_what_an_editor_would_refuse() {
    let folder = Folder::new();
    let published = folder.ok("page --walk A306527 --frames 2 --number-from 3 --author A new/er/dir").stderr;
    assert!(published.contains("A306527 is a published entry, by Scott R. Shannon"), "{published}");
    let links = folder.text("new/er/dir/links.txt");
    assert!(["a306527_3.png", "a306527_4.png", "a306527_3.gif"].iter().all(|name| links.contains(name)));
    assert!(!links.contains("a306527."));
    assert!(!links.contains("_1."));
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
    assert_eq!([field(&entry, 'N'), field(&entry, 'K')], ["T %K A000000 a %o", "nonn,fini,full"]);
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
        assert!(!text.contains("<b>"), "{name}");
        assert!(!text.contains("n<3"), "{name}");
        assert!(text.contains("&lt;b&gt;O&quot;Neil &amp; co"), "{name}");
    }
    assert!(folder.text("dir/a000000.html").contains("&lt;/script&gt;&lt;b&gt;&quot;T&quot; &amp; {{script}}"));
    assert!(folder.rendered("a.svg").width() > 0);
}

/// The lines of a field of the entry that these flags give.
fn drafted(flags: &str, tag: char) -> String {
    let folder = Folder::new();
    folder.write("values.txt", Vec::from_iter((1..500).map(|value| (value % 7).to_string())).join(" "));
    folder.ok(&format!("page {flags} --steps 12 --bfile-terms 6 --size 99 --frames 2 --author 'A. Name' p"));
    let entry = folder.text("p/entry.txt");
    let lines = entry.lines().filter(|line| line.starts_with(&format!("%{tag}")));
    Vec::from_iter(lines.map(|line| &line["%C A000000 ".len()..])).join("\n")
}

#[test]
fn every_key_of_a_rule_changes_its_definition() {
    let definition = |flags: &str| {
        let comments = drafted(flags, 'C');
        let is_a_fact = |line: &&str| {
            ["In the first", "In the whole", "The first step", "The sequence is", "Among"]
                .iter()
                .any(|start| line.starts_with(start))
        };
        Vec::from_iter(comments.lines().filter(|line| !is_a_fact(line))).join(" ")
    };
    let of_any =
        ["--board diamond", "--first 0", "--start 2", "--walkers 2", "--label n%5", "--term x", "--select n%2"];
    let changes: [(&str, &[&str]); 8] = [
        ("--moves king", &["--where n-3", "--rank -n", "--max-visits 2", "--max-visits any", "--stuck back"]),
        (
            "--moves king --rank n*n",
            &["--tie stop", "--records n", "--inverse", "--label-file values.txt", "--state s=0,s+n"],
        ),
        ("--moves king --walkers 2 --inverse", &["--stuck stop-all", "--offset 0"]),
        ("--turn 'step%5==0'", &["--forward 2", "--moves knight", "--max-visits 1", "--max-visits 2"]),
        ("--place knight", &["--where n%3", "--walkers 2", "--walkers 2 --avoid all", "--walkers 3 --avoid previous"]),
        ("--place king", &of_any),
        ("--fill n%3", &["--where 'value != at(x-1,y)'", "--start 5", "--board hex", "--term value*2", "--first 0"]),
        ("--moves 'ray(king)' --where 'isprime(n)'", &of_any),
    ];
    let mut definitions = std::collections::HashSet::new();
    let mut tried = vec![
        "--where n%j --let j=3",
        "--where n%j --let j=4",
        "--where 'f(n)' --def 'f(a)=a%3'",
        "--where 'f(n)' --def 'f(a)=a%4'",
        "--turn 'data(step)' --data values.txt",
    ]
    .into_iter()
    .map(String::from)
    .collect::<Vec<_>>();
    for (rule, more) in changes {
        tried.extend([""].iter().chain(more).map(|flags| format!("{rule} {flags}")));
    }
    for flags in &tried {
        assert!(definitions.insert(definition(flags)), "{flags}");
    }
    let rule_keys = walkplot::Recipe::keys().iter().filter(|key| key.group == walkplot::KeyGroup::Rule);
    for flag in rule_keys.map(|key| format!("--{}", key.name)) {
        assert!(tried.iter().any(|flags| flags.split(' ').any(|word| word == flag)), "{flag} is not tried");
    }
}

#[test]
fn an_entry_says_what_its_rule_does_in_the_usage_of_the_oeis() {
    for (flags, words) in [
        ("--moves 'nearest; knight'", "Walker 1: Step to the nearest unvisited square. Walker 2: Move as a knight"),
        ("--place knight --where 'n%3'", "that is not attacked and where k%3."),
        ("--place knight --where 'n%3'", "the smallest empty square that passes the conditions"),
        ("--turn 'step%3' --moves knight", "Face along the move (2,1) at first."),
        ("--where 'sum(k=1,2,tau(n+k))%2'", "tau(m+k)"),
        ("--where 'tau(n)>2'", "tau is numdiv"),
        ("--moves king --rank neighbours", "the least neighbors"),
    ] {
        let comments = drafted(flags, 'C');
        assert!(comments.contains(words), "{flags}: {comments}");
    }
    assert!(!drafted("--walk A326918", 'C').contains("champernowne"));
    assert!(!drafted("--moves knight", 'C').contains("PARI"));
    assert_eq!(drafted("--walk A326918", 'K'), "nonn,base,fini");
    assert_eq!(drafted("--term x,y", 'K'), "sign,tabf");
    assert!(drafted("--walk A316667", 'o').ends_with(" \\\\ ~~~~"));
    assert!(!drafted("--moves king", 'o').contains('~'));
}

#[test]
fn a_link_does_not_claim_a_file_that_the_entry_may_have() {
    let unnumbered = drafted("--walk A326918", 'H');
    assert!(unnumbered.contains("a326918_[number].png"), "{unnumbered}");
    assert!(!unnumbered.contains("a326918.png"), "{unnumbered}");
    assert!(drafted("--walk A326918 --number-from 5", 'H').contains("/A326918/a326918_5.png"));
}

#[test]
fn a_page_says_when_its_terms_are_known_already() {
    let folder = Folder::new();
    let page =
        |flags: &str| folder.ok(&format!("page {flags} --steps 30 --size 99 --frames 2 --force --author A p")).stderr;
    assert!(page("--moves king").contains("just count up from 1"));
    assert!(!page("--moves knight --where n%5").contains("already"));
    assert!(page("--moves 'leaper(2,1)'").contains("2,016 terms are those of A316667"));
    let preview = folder.text("p/index.html");
    assert!(preview.contains("https://oeis.org/search?q=1,10,3,6,9,"));
    assert!(preview.contains("Use_of_AI_for_OEIS_Submissions"));
}

/// A catalogued and a typed rule of each kind: a walk, a finite walk, a filling, a placement and a turtle.
const RULES: [&str; 10] = [
    "--walk A330979",
    "--moves knight+zebra --where '!issquare(n+cur) && !ispower(n,5)' --rank 'numdiv(n)' --select 'step%2'",
    "--walk A326918",
    "--moves knight --where 'numdiv(n)!=numdiv(cur)' --until 'n>10^6'",
    "--walk A363765",
    "--fill 'n-1' --where '!contains(around(king),value) && !seen(value)'",
    "--walk A392177",
    "--place 'knight; leaper(1,4)' --where 'n%3'",
    "--walk A274369",
    "--turn 'isprime(step)' --term 'x+y'",
];

/// The lines of prose in an entry, without the markup of its links and without its diagrams.
fn prose(entry: &str) -> Vec<String> {
    let links = field(entry, 'H');
    let links = links.lines().map(|link| link.split_once("\">").unwrap().1.replace("</a>", ""));
    let others = ['C', 'e', 'Y'].map(|tag| field(entry, tag)).join("\n");
    others.lines().filter(|line| !line.starts_with([' ', '.'])).map(String::from).chain(links).collect()
}

/// Whether a line has an operator, a call of anything but `a`, or a name that only expressions have.
fn has_code(line: &str) -> bool {
    let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '(');
    let is_a_call = |word: &str| word.split_once('(').is_some_and(|(name, _)| !["", "a"].contains(&name));
    line.contains(['!', '&', '|', '%', '^', '*', '+', '<', '>', '#', '_', '\\'])
        || line.contains("==")
        || words.any(|word| is_a_call(word) || ["cur", "prev", "dx", "dy", "k"].contains(&word))
}

#[test]
fn only_the_formula_is_code_and_no_sentence_is_repeated() {
    for rule in RULES {
        let is_typed = !rule.starts_with("--walk");
        for description in ["", "--description 'My own words'"].into_iter().take(1 + usize::from(is_typed)) {
            let entry = entry(&format!("{rule} {description} --steps 1200 --bfile-terms 50 --size 300"));
            let lines = prose(&entry);
            let code: Vec<_> = lines.iter().filter(|line| has_code(line)).collect();
            if is_typed && description.is_empty() {
                assert!(code == [&lines[0]], "{entry}");
                assert!(lines[0].starts_with("[Define"), "{entry}");
                assert!(lines[0].ends_with(']'), "{entry}");
            } else {
                assert!(code.is_empty(), "{entry}");
                assert!(lines[0] == "My own words." || !is_typed, "{entry}");
            }
            let mut sentences = std::collections::HashSet::new();
            for sentence in lines.iter().flat_map(|line| line.trim_end_matches('.').split(". ")) {
                assert!(sentences.insert(sentence), "{sentence}\n{entry}");
            }
        }
    }
}

#[test]
fn the_board_of_an_example_has_the_squares_that_it_names() {
    for rule in ["--moves knight+zebra --where '!issquare(n+cur)'", "--walk A336402", "--walk A348672", "--place queen"]
    {
        let example = field(&entry(&format!("{rule} --steps 40 --bfile-terms 9 --size 99")), 'e');
        let (board, sentences) = example.rsplit_once("\n.\n").unwrap();
        let numbers = |text: &str| Vec::from_iter(text.split([' ', '-', ',', '.', '\n']).flat_map(str::parse::<u32>));
        assert_eq!(sentences.lines().count(), 2, "{example}");
        assert!(numbers(sentences).iter().all(|square| numbers(board).contains(square)), "{example}");
    }
}

#[test]
fn the_comments_and_keywords_suit_the_kind_of_rule() {
    let leaper = drafted("--moves king+zebra", 'C');
    assert!(leaper.contains("as a king or a zebra"));
    assert!(!leaper.contains("longest"));
    assert!(!leaper.contains("ratio"));
    // Recaman's sequence first has 4 at the index 131, and 19 only at 99734.
    assert!(
        field(&entry("--walk A005132 --size 99"), 'C').contains("is 4, first reached at step 131, where a(131) = 4.")
    );
    let ended = entry("--walk A363765 --squares 50 --size 99");
    assert!(field(&ended, 'C').contains("finite, with 672 terms"));
    assert!(field(&ended, 'C').contains("a(665) = 8888"));
    assert_eq!(field(&ended, 'K'), "nonn,base,fini,full");
    for (flags, keywords) in [
        ("--walk A397219", "nonn,tabl"),
        ("--moves wazir --board triangle --inverse", "nonn,tabl"),
        ("--moves nearest --board triangle", "nonn"),
        ("--fill n%3 --board 9x9", "nonn,fini"),
    ] {
        assert_eq!(drafted(flags, 'K'), keywords, "{flags}");
    }
}

#[test]
fn crossrefs_cite_the_same_moves_or_board_but_not_the_entry_itself() {
    assert!(drafted("--moves knight --rank 'sigma(n)'", 'Y').contains("A316667"));
    assert!(!drafted("--walk A316667", 'Y').contains("A316667"));
    assert_eq!(drafted("--moves zebra --board hex", 'Y'), "Cf. A327131 (same board).");
    assert_eq!(drafted("--moves zebra --board 9x9", 'Y'), "");
}

#[test]
fn a_formula_in_a_link_is_a_gap() {
    assert!(drafted("--walk A308776", 'H').contains("The color shows [say in words: value % 5]"));
    assert!(drafted("--moves king --spotlight n%2", 'H').contains("Where [say in words: n%2] does not hold"));
    assert!(!field(&entry("--moves king --steps 12 --color-by n%2 --legend-title parity"), 'H').contains('%'));
}
