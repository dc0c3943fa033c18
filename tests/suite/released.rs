//! A program that uses every public item of version 1.0.0. It must compile and pass for good: never edit it to suit.

use crate::support::{Folder, Shared};
use std::collections::HashSet;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use walkplot::{
    Bounds, End, Error, ErrorKind, Facts, Format, InputFormat, Output, Page, Picture, Plot, Progress, Recipe, Report,
    Square, Stage, Step, Sweep, SweepRow, parse_integer, remove_unfinished_files,
};

fn is_plain_data<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + std::fmt::Debug + 'static>() {}
fn is_a_value<T: Copy + Eq + Send + Sync + std::fmt::Debug>() {}
fn is_serialisable<T: Clone + PartialEq + serde::Serialize>() {}
fn is_a_job<T: Send>() {}
fn is_an_error<T: std::error::Error>() {}

struct Listener;

impl Progress for Listener {
    fn advanced(&self, stage: Stage, done: u64, total: Option<u64>) {
        let stages = [Stage::Reading, Stage::Walking, Stage::Drawing, Stage::Animating, Stage::Sweeping];
        assert!(stages.contains(&stage) && total.is_none_or(|total| done <= total));
    }

    fn cancelled(&self) -> bool {
        false
    }
}

#[test]
fn the_types_keep_their_traits_and_variants() {
    let _ = (is_plain_data::<Recipe>, is_plain_data::<Error>, is_plain_data::<Report>, is_plain_data::<SweepRow>);
    let _ = (is_a_value::<End>, is_a_value::<ErrorKind>, is_a_value::<Format>, is_a_value::<InputFormat>);
    let _ = (is_a_value::<Square>, is_a_value::<Step>, is_a_value::<Bounds>, is_a_value::<Stage>);
    let _ = (is_serialisable::<Facts>, is_serialisable::<Picture>, is_serialisable::<Step>, is_serialisable::<End>);
    let _ = (is_a_job::<Plot>, is_a_job::<Page>, is_a_job::<Sweep>, is_a_job::<Output>, is_an_error::<Error>);
    let _: fn() = remove_unfinished_files;
    let _ = [ErrorKind::Rule, ErrorKind::Output, ErrorKind::ClosedPipe, ErrorKind::Memory, ErrorKind::Cancelled];

    let stills = [Format::Png, Format::Jpeg, Format::WebP, Format::Svg, Format::Html];
    let others = [Format::Gif, Format::Apng, Format::Mp4, Format::BFile, Format::Csv, Format::Facts, Format::Recipe];
    assert!(
        HashSet::from(stills).contains(&"JPG".parse().unwrap()) && others.contains(&Format::of_path("a.toml").unwrap())
    );
    let inputs = ["bfile", "list", "points"].map(|name| name.parse::<InputFormat>().unwrap());
    assert_eq!(inputs, [InputFormat::BFile, InputFormat::List, InputFormat::Points]);
    assert_eq!([End::Steps, End::Trapped, End::GaveUp].map(|end| end.to_string()), ["steps", "trapped", "gave-up"]);
    assert_eq!(parse_integer("x").unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn the_jobs_run_as_they_did() -> Result<(), Error> {
    let folder = Folder::new();
    let recipe: Recipe = Recipe::open(PathBuf::from("A316667"))?.with("steps", 9)?.with("size", "99")?;
    let aliases: Vec<&str> = recipe.aliases();
    assert!(aliases.contains(&"trapped-knight") && Recipe::catalogue().len() >= 53);
    assert_eq!(Recipe::from_toml(&recipe.to_toml())?.get("steps"), Some("9"));

    let bfile = Shared::default();
    let plot = Plot::new(recipe.clone()).force(true).find([10]).keep_terms(3).output(folder.path("a.png"));
    let plot =
        plot.output(Output::file(folder.path("b"), Format::Csv)).output(Output::stream(bfile.clone(), Format::BFile));
    let report: Report = plot.run_with(&Listener)?;
    let Report { facts, terms, gave_up, notes, .. } = report.clone();
    let _: (Vec<i64>, Option<String>, Vec<String>, String) = (terms, gave_up, notes, report.to_string());
    assert!(report.data_line() == "1, 10, 3" && bfile.text().starts_with("1 1\n") && facts.to_json().starts_with('{'));

    let _: (Option<String>, u64, u64, End, String) = (facts.walk, facts.steps, facts.terms, facts.end, facts.caption);
    let _: ([Square; 3], Option<Square>) = ([facts.start, facts.last, facts.largest], facts.smallest_unvisited);
    let _: (Vec<Square>, Option<Step>) = (facts.blockers, facts.largest_change);
    let _: Vec<(i64, Option<u64>)> = facts.found;
    let Step { step, from, to: Square { number, x, y, .. }, length_squared, .. } = facts.longest_step.unwrap();
    assert_eq!(([step, length_squared], [number, x, y], &*from.to_string()), ([1u64, 5], [10i64, 2, -1], "1 at (0,0)"));
    let Bounds { x_min, x_max, y_min, y_max, .. } = facts.bounds;
    assert_eq!([x_min, x_max, y_min, y_max], [-1i64, 2, -1, 1]);
    let Picture { path, width, height, scale, origin_px, .. } = facts.pictures[0].clone();
    let _: (String, u32, u32, f64, [f64; 2]) = (path, width, height, scale, origin_px);

    assert_eq!(Plot::new(Recipe::default()).points([(0i32, 0i32), (2, -1)]).run()?.terms, [1, 10]);
    assert_eq!(Plot::new(Recipe::new()).input(folder.path("b")).run()?.facts.steps, 9);
    assert_eq!(Plot::new(Recipe::new()).input_stream(&b"1 2"[..]).input_format(InputFormat::List).run()?.terms, [1, 2]);

    Page::new(Plot::new(recipe.clone()), "A. Name").bfile_terms(5).write(folder.path("one"))?;
    Page::new(Plot::new(recipe), "A. Name").write_with(folder.path("two"), &())?;

    let sweep = Sweep::new(Recipe::new().with("moves", "leaper(1,k)")?).vary("k=2")?.force(false);
    let SweepRow { name, values, outcome, .. } = sweep.output(folder.path("t.csv")).run_with(&Listener)?.remove(0);
    assert_eq!((&*name, values, outcome?.steps), ("k=2", vec![2i64], 2015));
    assert!(Sweep::catalogue().vary("k=1")?.run().is_err());
    Ok(())
}
