//! A program that uses the public items that version 1.1.0 added. It must compile and pass for good: never edit it to suit.

use crate::support::{Folder, Shared};
use std::time::Duration;
use walkplot::{
    Board, Candidate, End, Error, Facts, Format, InputFormat, Key, KeyGroup, Look, Output, Page, Plot, Recipe, Steps,
    Sweep, Walk, WalkerFacts, image,
};

fn is_sendable<T: Send + std::fmt::Debug>() {}

#[test]
fn the_values_work_as_they_did() -> Result<(), Error> {
    let _ = (is_sendable::<Walk>, is_sendable::<Steps>, is_sendable::<Look>, is_sendable::<Board>);
    let board = Board::new("spiral")?.counting_from_zero();
    assert_eq!((board.number(1, 0), board.position(1)), (Some(1i64), Some((1i64, 0i64))));

    let is_far = |to: &Candidate| to.square.number > to.current.number.max(to.previous.number) && to.visits < to.step;
    let recipe = Recipe::new().with_board(board).with_start([0]).with_steps(3).with_filter_fn(is_far);
    let mut steps = recipe.with_rank_fn(|to| to.square.number).steps()?;
    assert_eq!((steps.next().transpose()?.map(|step| step.step), steps.current().number), (Some(1), 1));

    let look = Look::new().with_scale(2.0).with_size(400, 400).with_window(-2..=2, -2..=2).with_colors([[255, 0, 0]]);
    let look = look.with_numbers(false).with_legend(false).with_frames(2).with("trail", 0)?;
    let recipe = Recipe::from_bytes(b"moves = 'knight'")?.with_steps(2).with_look(&look);
    let walk = Walk::with_progress(&recipe, &())?;
    let _: (&Facts, &[String], Option<&str>) = (walk.facts(), walk.notes(), walk.gave_up());
    let _: image::RgbaImage = walk.image(&look)?;
    walk.for_each_frame(&look, |_: image::Frame| ())?;
    [Format::Pdf, Format::Pari].into_iter().try_for_each(|format| walk.write(&look, format, Vec::new()))?;
    assert_eq!((walk.terms()?, walk.steps().count()), (vec![1i64, 10, 3], 2));
    assert_eq!(Walk::from_points(&Recipe::new(), [(0, 0), (2, -1)])?.terms()?, [1, 10]);
    Ok(())
}

#[test]
fn the_tables_and_errors_keep_their_parts() -> Result<(), Error> {
    let key: &Key = Recipe::keys().iter().find(|key| key.name == "board").unwrap();
    let _: ([Option<&str>; 3], &[&str], &str) = ([key.alias, key.value_name, key.default], key.conflicts, key.help);
    assert!(key.is_common && key.group == KeyGroup::Rule && key.words().contains(&"hex".into()));
    let _ = [KeyGroup::Credit, KeyGroup::Length, KeyGroup::Picture, KeyGroup::Film];
    let _ = [KeyGroup::Board, KeyGroup::Graph, KeyGroup::Stored];
    let _ = [InputFormat::Matrix, InputFormat::Chess, InputFormat::Directions, InputFormat::Moves];
    assert!(Format::extensions().contains(&"gp") && InputFormat::names().contains(&"chess"));
    assert_eq!([End::Until, End::OutOfTime].map(|end| end.to_string()), ["until", "out-of-time"]);

    let error = Recipe::new().with("where", "m")?.check().unwrap_err();
    assert_eq!((error.key(), error.span(), error.findings()), (Some("where"), Some(0..1), None::<&str>));
    Ok(())
}

#[test]
fn the_jobs_run_as_they_did() -> Result<(), Error> {
    let hour = Duration::from_secs(3600);
    let knight = Recipe::new().with("moves", "knight")?.with("size", 99)?;
    let report = Plot::new(knight.clone().with("walkers", 2)?.with_steps(4)).explain([1]).max_time(hour).run()?;
    let Facts { listed, largest_step, walkers, last_term, square_terms, .. } = report.facts;
    let _: (Vec<String>, Option<i64>, Vec<(i64, i64)>) = (report.explanations, last_term, square_terms);
    let WalkerFacts { steps, end, last, blockers, .. } = walkers[0].clone();
    assert_eq!(([listed, largest_step, steps], end, last.number, blockers), ([5u64, 2, 2], End::Steps, 3, vec![]));
    assert_eq!(Plot::new(Recipe::new()).input_named("b.txt", &b"1, 2, 3"[..]).run()?.terms, [1, 2, 3]);

    let folder = Folder::new();
    Page::new(Plot::new(knight.with_steps(9)), "A. Name").number_from(2).bfile_terms(5).write(folder.path("page"))?;
    assert!(folder.path("page/a000000_2.png").exists());

    let bfile = Shared::default();
    let sweep = Sweep::new(Recipe::new().with("moves", "leaper(1,k)")?).vary("k=2")?.column("last")?.sort("-steps")?;
    let sweep = sweep.max_time(hour).output(Output::stream(bfile.clone(), Format::BFile));
    let notes: Vec<String> = sweep.for_each_row(&(), drop)?;
    assert_eq!((bfile.text(), notes), ("2 2084\n".into(), vec![]));
    Ok(())
}
