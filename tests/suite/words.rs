//! What the summary, the captions and the messages say must be true, and must not be hidden.

use crate::support::{BLUE, Folder, WHITE};
use serde_json::Value;
use walkplot::{Level, Recipe, Walk};

fn numbers(squares: &Value) -> Vec<i64> {
    squares.as_array().unwrap().iter().map(|square| square["square"].as_i64().unwrap()).collect()
}

#[test]
fn every_move_of_a_trap_is_accounted_for_in_the_same_way_everywhere() {
    let folder = Folder::new();
    let rule = "--moves knight --where numdiv(n)!=numdiv(cur)";
    let picture = folder.picture(&format!("{rule} --scale 30"));
    let facts = &picture.facts;
    let [blockers, failing] = ["blockers", "failing"].map(|key| numbers(&facts[key]));
    assert_eq!((blockers.len(), failing.len()), (2, 6));
    let divisors = |number: i64| (1..=number).filter(|divisor| number % divisor == 0).count();
    let last = facts["last"]["square"].as_i64().unwrap();
    assert!(failing.iter().all(|&square| divisors(square) == divisors(last)));
    assert!(blockers.iter().all(|&square| divisors(square) != divisors(last)));
    assert!(facts["blockers"].as_array().unwrap().iter().all(|square| picture.on(square) == BLUE));
    assert!(facts["failing"].as_array().unwrap().iter().all(|square| picture.on(square) == WHITE));
    assert!(picture.caption().contains("The 2 blue dots"));
    assert!(picture.caption().contains("The 6 white crosses"));

    let summary = folder.ok(rule).stdout;
    assert!(summary.contains("6 of its 8 moves fail --where, and the other 2 go to visited squares"), "{summary}");
    let account = folder.ok(&format!("{rule} --explain {}", facts["terms"])).stdout;
    assert!(account.contains(&format!("{} and {} are visited; 6 squares fail", blockers[0], blockers[1])), "{account}");
    folder.ok(&format!("page {rule} --author Me --frames 2 --size 400 draft"));
    let entry = folder.text("draft/entry.txt");
    assert!(entry.contains(&format!("Its other moves, to {}, {},", failing[0], failing[1])), "{entry}");
}

#[test]
fn each_trapped_walker_of_a_team_has_its_failing_squares() {
    let facts = Folder::new().facts("--moves knight --walkers 3 --where numdiv(n)!=numdiv(cur)");
    for walker in facts["walkers"].as_array().unwrap() {
        assert_eq!(numbers(&walker["blockers"]).len() + numbers(&walker["failing"]).len(), 8);
    }
}

#[test]
fn a_condition_or_a_rank_that_needs_a_missing_term_gives_up() {
    let folder = Folder::new();
    folder.write("d.txt", (1..=500).map(|term| format!("{}\n", term % 7 + 1)).collect::<String>());
    for rule in [
        "--moves king --rank data(n*cur)",
        "--moves king --where data(n*cur)",
        "--place knight --where data(n*cur)",
        "--fill 0 --where data(n)==value",
    ] {
        let outcome = folder.run(&format!("{rule} --data d.txt --format json -"));
        assert_eq!(outcome.status, Some(1), "{rule}");
        assert!(outcome.stderr.contains("needs a term past the end of the data file"), "{}", outcome.stderr);
        assert_eq!(serde_json::from_str::<Value>(&outcome.stdout).unwrap()["end"], "gave-up");
    }
    assert_eq!(folder.facts("--turn data(step) --data d.txt")["steps"], 500);
}

#[test]
fn quiet_hides_the_summary_and_no_warning() {
    let folder = Folder::new();
    folder.write("b.txt", "1\n2\n3\n");
    for (flags, warning) in [
        ("--from b.txt --moves knight a.png", "Warning: the data does not follow the rule"),
        ("--steps 9 --size 99 a.txt", "Warning: --size has no effect"),
        ("page --from b.txt --author Me --frames 2 draft", "Warning: there is a DATA of only 3 terms"),
        ("sweep --let k=0..1 --moves king --rank n/k --steps 5 a.csv", "k=0: division by zero"),
    ] {
        let stderr = folder.ok(&format!("-q {flags}")).stderr;
        assert!(stderr.contains(warning), "{flags}: {stderr}");
        assert!(!stderr.contains("wrote"), "{flags}: {stderr}");
    }
    assert_eq!(folder.ok("-q --moves king b.png").stderr, "");
    let walk = Walk::new(&Recipe::new().with("select", "n < 0").unwrap()).unwrap();
    let levels: Vec<Level> = walk.notes().iter().map(|note| note.level()).collect();
    assert_eq!(levels, [Level::Note, Level::Warning]);
}

#[test]
fn a_users_text_is_never_taken_for_markup() {
    const TEXT: &str = "a⟨size 3⟩b⟦c⟧";
    let folder = Folder::new();
    folder.write(&format!("{TEXT}.txt"), "1\n2\nno number\n3\n");
    folder.write(&format!("{TEXT}.toml"), format!("'{TEXT}' = 1"));
    folder.write("value.toml", format!("format = '{TEXT}'"));
    folder.write("table.csv", format!("n,{TEXT},other\n1,5,7\n2,6,9\n"));
    std::fs::create_dir(folder.path(&format!("{TEXT}.svg"))).unwrap();
    let mut lines = vec![
        format!("--steps 9 '{TEXT}.png'"),
        format!("--steps 9 '{TEXT}.svg'"),
        format!("--steps 9 '{TEXT}.txt'"),
        format!("--steps 9 '{TEXT}/a.png'"),
        format!("--steps 9 '{TEXT}.x.png' '{TEXT}.x.png'"),
        format!("--steps 9 'a.{TEXT}'"),
        format!("--steps 9 '{TEXT}.y.png' --max-bytes 9 '{TEXT}.csv'"),
        format!("--from '{TEXT}.txt'"),
        format!("--from '{TEXT}.txt' '{TEXT}.txt'"),
        format!("--walk '{TEXT}.toml'"),
        format!("--walk '{TEXT}'"),
        "--walk value.toml".into(),
        "graph --from table.csv g.png".into(),
        format!("graph --from table.csv --from-column 'x{TEXT}' g.png"),
        format!("board --mark 'n==1; red; dot; {TEXT}' b.png"),
        format!("page --author Me '{TEXT}.txt/draft'"),
        format!("sweep --let '{TEXT}=1..2'"),
        format!("sweep --let 'k={TEXT}'"),
        format!("sweep --steps 5 --moves 'king,{TEXT}'"),
    ];
    let keys = Recipe::keys().iter().filter(|key| key.group != walkplot::KeyGroup::Stored);
    let refused = keys.filter(|key| key.value_name != Some("TEXT") && key.name != "author");
    lines.extend(refused.map(|key| format!("graph '--{}={TEXT}' g.png", key.name)));
    for line in lines {
        let stderr = folder.run(&line).stderr;
        assert!(!stderr.contains("--size 3"), "{line}\n{stderr}");
        assert!(!stderr.contains('\u{1b}'), "{line}\n{stderr}");
        assert_eq!(stderr.contains('⟨'), stderr.contains('⟦'), "{line}\n{stderr}");
    }
    assert!(folder.ok(&format!("--steps 9 '{TEXT}.png'")).stderr.contains(&format!("wrote {TEXT}.png")));
}

#[test]
fn a_caption_describes_no_mark_that_has_no_square() {
    let folder = Folder::new();
    let marks = "--mark 'n < 0; cyan' --mark 'when == 7; orange'";
    let recipe = Recipe::new().merge([("mark", "n < 0; cyan"), ("mark", "when == 7; orange"), ("steps", "99")]);
    let captions = [
        folder.picture(&format!("--steps 99 {marks}")).caption().to_owned(),
        folder.facts(&format!("--steps 99 {marks}"))["caption"].to_string(),
        folder.facts(&format!("--steps 99 {marks} --frames 3 a.gif"))["caption"].to_string(),
        folder.facts("graph --steps 99 --mark 'term < 0; cyan' --mark 'index == 7; orange' g.png")["caption"]
            .to_string(),
        Walk::new(&recipe.unwrap()).unwrap().facts().caption.clone(),
    ];
    for caption in captions {
        assert!(!caption.contains("cyan"), "{caption}");
        assert!(caption.contains("orange"), "{caption}");
    }
    folder.ok(&format!("--steps 99 {marks} a.svg"));
    assert!(!folder.text("a.svg").contains("cyan dots"));
}

#[test]
fn a_board_has_no_longest_step_and_no_largest_change() {
    let picture = Folder::new().picture("board --where isprime(n) --squares 400 --marks all");
    assert!(!picture.caption().contains("largest change"), "{}", picture.caption());
    assert!(!picture.caption().contains("longest step"), "{}", picture.caption());
}

#[test]
fn a_caption_names_the_colours_of_the_walkers_that_move() {
    let picture = Folder::new().picture("--moves knight --walkers 12 --steps 50");
    let caption = picture.caption();
    assert!(caption.contains("Walker 1 is orange, 2 is "), "{caption}");
    assert!(caption.contains("and 8 is blue. The other 4 walkers make no step."), "{caption}");
}

#[test]
fn advice_fits_the_cause() {
    let folder = Folder::new();
    let stderr = folder.run("--fill 1 --where 'value > 2*at(x-1,y)+2^61 || n == 1' --squares 50").stderr;
    assert!(stderr.contains("2^62"), "{stderr}");
    assert!(!stderr.contains("--search-limit"), "{stderr}");
    folder.fails("--fill n%1000 --squares 50000 --numbers a.png", 2, "give `--scale 24`");
    folder.fails("--steps 3000 --numbers --size 200 a.png", 2, "give `--scale ");
}

#[test]
fn a_filling_reports_the_squares_of_find() {
    let summary = Folder::new().ok("--fill n*n --squares 50 --find 44,1,60").stdout;
    assert!(summary.contains("square 44: filled at step 43, with the value 1936"), "{summary}");
    assert!(summary.contains("square 1: filled at step 0, with the value 1"), "{summary}");
    assert!(summary.contains("square 60: not filled"), "{summary}");
}
