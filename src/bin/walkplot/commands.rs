//! What each command does with its flags.

use crate::bars::Bars;
use crate::{Failure, flags, tell, warnings};
use clap::ArgMatches;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use walkplot::{Format, Output, Page, Plot, Recipe, Report, Sweep};

pub const DEFAULT_WALK: &str = "A346429";

type Outcome<T = ()> = Result<T, Failure>;

pub fn run() -> Outcome {
    let mut command = flags::command();
    if std::env::args_os().len() == 1 {
        return Ok(command.print_help()?);
    }
    let matches = command.get_matches_mut();
    match matches.subcommand() {
        Some(("page", matches)) => page(matches),
        Some(("sweep", matches)) => sweep(matches),
        Some(("list", matches)) if matches.contains_id("outputs") => run_sweep(Sweep::catalogue(), matches),
        Some(("list", _)) => list(),
        Some(("show", matches)) => print(recipe(matches, &[])?.to_toml()),
        Some(("completions", matches)) => {
            let mut script = Vec::new();
            if let Some(&shell) = matches.get_one::<clap_complete::Shell>("shell") {
                clap_complete::generate(shell, &mut flags::command(), "walkplot", &mut script);
            }
            print(script)
        }
        Some(_) => Ok(clap_mangen::Man::new(flags::command()).render(&mut io::stdout())?),
        None => draw(&matches),
    }
}

fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut out = io::stdout();
    Ok(out.write_all(text.as_ref()).and_then(|()| out.flush())?)
}

/// The values of a flag, which this command may not have.
fn values<'a>(matches: &'a ArgMatches, flag: &str) -> impl Iterator<Item = &'a String> + use<'a> {
    let all: Vec<&String> = matches.try_get_many(flag).ok().flatten().into_iter().flatten().collect();
    let overridden = if flags::CUMULATIVE.contains(&flag) { 0 } else { all.len().saturating_sub(1) };
    all.into_iter().skip(overridden)
}

fn path<'a>(matches: &'a ArgMatches, flag: &str) -> Option<&'a PathBuf> {
    matches.try_get_many(flag).ok().flatten()?.next_back()
}

/// The recipe that the flags make, but for those that the command uses in its own way.
fn recipe(matches: &ArgMatches, except: &[&str]) -> Outcome<Recipe> {
    let has_own_walk =
        flags::rule_keys().any(|key| values(matches, key).next().is_some()) || path(matches, "from").is_some();
    let mut recipe = match path(matches, "walk") {
        Some(walk) => Recipe::open(walk)?,
        None if has_own_walk => Recipe::new(),
        None => Recipe::open(DEFAULT_WALK)?,
    };
    for key in flags::recipe_keys().filter(|key| !except.contains(key)) {
        recipe = values(matches, key).try_fold(recipe, |recipe, value| recipe.with(key, value))?;
    }
    Ok(recipe)
}

fn number(flag: &str, text: &str) -> Outcome<i64> {
    walkplot::parse_integer(text).map_err(|error| Failure::usage(format!("--{flag}: {error}")))
}

fn plot(matches: &ArgMatches, recipe: Recipe) -> Outcome<Plot> {
    let find = values(matches, "find").flat_map(|list| list.split(',')).map(|square| number("find", square));
    let plot = Plot::new(recipe).force(matches.get_flag("force")).find(find.collect::<Outcome<Vec<_>>>()?);
    let plot = match path(matches, "from") {
        Some(path) if path.as_os_str() == "-" => plot.input_stream(io::stdin()),
        Some(path) => plot.input(path),
        None => plot,
    };
    values(matches, "from-format").try_fold(plot, |plot, format| Ok(plot.input_format(format.parse()?)))
}

fn outputs(matches: &ArgMatches) -> Outcome<(Vec<Output>, Vec<Format>)> {
    let mut formats = Vec::new();
    let given: Option<Format> = values(matches, "format").next().map(|format| format.parse()).transpose()?;
    let (mut outputs, mut given_is_used, mut stdout_is_taken) = (Vec::new(), false, false);
    for path in matches.get_many::<PathBuf>("outputs").into_iter().flatten() {
        if path.as_os_str() != "-" {
            let format = Format::of_path(path).or_else(|error| given.ok_or_else(|| misnamed(path, error)))?;
            given_is_used |= given == Some(format);
            outputs.push(Output::file(path, format));
            formats.push(format);
            continue;
        }
        let format = given.ok_or_else(|| Failure::usage("`-` needs --format, such as `--format txt`"))?;
        let is_text =
            matches!(format, Format::BFile | Format::Csv | Format::Facts | Format::Recipe | Format::Svg | Format::Html);
        if stdout_is_taken {
            return Err(Failure::usage("`-` is named twice as an output"));
        } else if !is_text && io::stdout().is_terminal() {
            return Err(Failure::usage("a picture would garble the terminal; name a file, or redirect the output"));
        }
        (given_is_used, stdout_is_taken) = (true, true);
        outputs.push(Output::stream(io::stdout(), format));
        formats.push(format);
    }
    if given.is_some() && !given_is_used {
        return Err(Failure::usage(
            "--format applies to no output; add `-` for standard output (a known extension picks its own format)",
        ));
    }
    Ok((outputs, formats))
}

/// An output with no format may be a walk or a command that was put in the wrong place.
fn misnamed(path: &std::path::Path, error: walkplot::Error) -> Failure {
    let (name, command) = (path.to_string_lossy(), flags::command());
    let commands: Vec<&str> = command.get_subcommands().map(clap::Command::get_name).collect();
    Failure::usage(match path.extension() {
        None if Recipe::open(path).is_ok() => format!("{error}\n  to draw that walk, write `--walk {name}`"),
        None => format!("{error}\n  a command comes before all flags, and is one of: {}", commands.join(", ")),
        Some(_) => error.to_string(),
    })
}

fn draw(matches: &ArgMatches) -> Outcome {
    let (outputs, formats) = outputs(matches)?;
    let (quiet, prints) = (matches.get_flag("quiet"), outputs.is_empty());
    let plot = outputs.into_iter().fold(plot(matches, recipe(matches, &[])?)?, Plot::output);
    let report = plot.run_with(&Bars::new(quiet))?;
    warnings::of_the_walk(matches);
    warnings::of_the_outputs(matches, &formats);
    if prints {
        print(if quiet { format!("{}\n", report.data_line()) } else { format!("{report}\n{}\n", report.data_line()) })?;
    }
    conclude(&report, quiet || prints)
}

fn conclude(report: &Report, quiet: bool) -> Outcome {
    if !quiet {
        tell(report);
    }
    let (steps, terms) = (report.facts.steps, report.facts.terms);
    let gave_up =
        |reason| Failure::while_running(format!("the walk gave up after step {steps} (term {terms}): {reason}"));
    report.gave_up.as_ref().map(gave_up).map_or(Ok(()), Err)
}

fn page(matches: &ArgMatches) -> Outcome {
    let author = values(matches, "author").next().map_or("", String::as_str);
    let mut page = Page::new(plot(matches, recipe(matches, &["author"])?)?, author);
    if let Some(terms) = values(matches, "bfile-terms").next() {
        page = page.bfile_terms(number("bfile-terms", terms)?.max(0).unsigned_abs());
    }
    let quiet = matches.get_flag("quiet");
    let report = page.write_with(path(matches, "folder").cloned().unwrap_or_default(), &Bars::new(quiet))?;
    warnings::of_the_walk(matches);
    conclude(&report, quiet)
}

fn sweep(matches: &ArgMatches) -> Outcome {
    let sweep = Sweep::new(recipe(matches, &["let"])?);
    run_sweep(values(matches, "let").try_fold(sweep, |sweep, definition| sweep.vary(definition))?, matches)
}

fn run_sweep(sweep: Sweep, matches: &ArgMatches) -> Outcome {
    let (mut outputs, _) = outputs(matches)?;
    if outputs.is_empty() {
        outputs.push(Output::stream(io::stdout(), Format::Csv));
    }
    let sweep = outputs.into_iter().fold(sweep.force(matches.get_flag("force")), Sweep::output);
    let quiet = matches.get_flag("quiet");
    let rows = sweep.run_with(&Bars::new(quiet))?;
    warnings::of_the_walk(matches);
    if !quiet {
        let trapped =
            rows.iter().flat_map(|row| &row.outcome).filter(|facts| facts.end == walkplot::End::Trapped).count();
        let failures: Vec<_> = rows.iter().filter_map(|row| Some((&row.name, row.outcome.as_ref().err()?))).collect();
        tell(format_args!("{} walks: {trapped} trapped, {} failed", rows.len(), failures.len()));
        failures.iter().take(5).for_each(|(name, error)| tell(format_args!("  {name}: {error}")));
    }
    Ok(())
}

fn list() -> Outcome {
    let line = |recipe: &Recipe| {
        let [id, description, author] = ["id", "description", "author"].map(|key| recipe.get(key).unwrap_or_default());
        let aliases: String = recipe.aliases().iter().map(|alias| format!(" [{alias}]")).collect();
        format!("{id}  {description} ({author}){aliases}\n")
    };
    print(
        Recipe::catalogue().iter().map(line).collect::<String>()
            + "\nFrom the OEIS (https://oeis.org/). `walkplot show WALK` prints a recipe.\n",
    )
}
