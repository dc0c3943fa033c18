//! The flags and their help. The shell completions and the man page are generated from these definitions too.

use crate::{Format, InputFormat, Key, KeyGroup, Kind, Recipe};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use std::ffi::OsStr;
use std::path::PathBuf;

const HELP_WIDTH: usize = 100;

const WALK_HELP: &str = "An A-number, an alias, a recipe file or a walkplot picture";
const OUTPUTS_HELP: &str = "Files to write: .png .jpg .webp .svg .pdf stills, .gif .apng .mp4 animations, .html to zoom into, \
                            .txt b-file, .csv, .json facts, .toml recipe, .gp program";

const STILLS_HELP: &str = "Files to write: .png .jpg .webp .svg .pdf stills, .json facts, .toml recipe";

const BOARD_HELP: &str =
    "Files to write: .png .jpg .webp .svg .pdf stills, .gif .apng .mp4 animations, .html, .json facts, .toml recipe";
const EXAMPLES: &str = "\
Examples:
  walkplot --steps 1000000 out.png                  A346429, the default walk
  walkplot --walk A306527 knight.gif b306527.txt    a published walk
  walkplot --moves king --rank 'numdiv(n)' k.svg    a rule of your own
  walkplot page --walk A326918 --author Me draft/   an entry with its files";

/// Returns the recipe keys that can be given as flags.
pub fn keys() -> impl Iterator<Item = &'static Key> {
    Recipe::keys().iter().filter(|key| key.group != KeyGroup::Stored)
}

pub fn keys_in(group: KeyGroup) -> impl Iterator<Item = &'static Key> {
    keys().filter(move |key| key.group == group)
}

pub fn command() -> Command {
    let walk = Arg::new("walk").value_name("WALK").required(true).value_parser(value_parser!(PathBuf)).help(WALK_HELP);
    let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell));
    let command = Command::new("walkplot")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Computes walks on numbered boards, and draws them")
        .max_term_width(HELP_WIDTH)
        .args_conflicts_with_subcommands(true)
        .args_override_self(true)
        .disable_help_subcommand(true)
        .after_help(format!("{EXAMPLES}\n\n--help shows every flag and the rule language."))
        .after_long_help(format!("{}\n{EXAMPLES}", language()))
        .subcommands([board(), graph(), page(), sweep(), list()])
        .subcommand(Command::new("show").about("Print a walk's recipe").arg(walk))
        .subcommand(Command::new("completions").about("Print completions for a shell").arg(shell))
        .subcommand(Command::new("man").about("Print the man page"));
    let explain = option("explain", "STEP,...").help("Say why these steps go where they do").hide_short_help(true);
    with_one_walk(with_outputs(command, OUTPUTS_HELP), [explain])
}

fn board() -> Command {
    let command = with_outputs(Command::new("board").about("Colour the squares of a board, with no walk"), BOARD_HELP);
    let rule = keys_in(KeyGroup::Rule)
        .filter(|key| key.applies_to(Kind::Board))
        .chain(keys().filter(|key| key.name == "squares"));
    let command = command
        .next_help_heading("The board")
        .arg(file("walk", "WALK").help("A recipe file or a walkplot picture").hide_short_help(true))
        .args(rule.map(|key| flag_for(key).hide_short_help(false)))
        .mut_arg("squares", |arg| {
            arg.help("How many squares [default: 40,000; 10,000 for --label alone; all of a window or a label file]")
        })
        .mut_arg("where", |arg| arg.help("Leave out the squares that fail this, such as 'isprime(n)'"));
    with_groups(
        command,
        [(KeyGroup::Picture, "The picture"), (KeyGroup::Film, "The animation"), (KeyGroup::Credit, "Credits")],
    )
}

fn graph() -> Command {
    let command = with_outputs(Command::new("graph").about("Plot the terms against their index"), STILLS_HELP);
    let command = command.next_help_heading("The graph").args(keys_in(KeyGroup::Graph).map(flag_for));
    let command = with_walk(command, data_flags().into_iter().chain([resume(), max_time()]))
        .mut_arg("from", |arg| arg.help("Read the terms from a b-file or list (`-`: stdin)"))
        .mut_arg("window", |arg| arg.help("The ranges of the axes; ,0,,6 limits only y").hide_short_help(false));
    command.next_help_heading("Credits").args(keys_in(KeyGroup::Credit).map(flag_for))
}

fn page() -> Command {
    let folder = Arg::new("folder")
        .value_name("DIR")
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .help("The folder to write");
    let terms = option("bfile-terms", "N").help("Terms in the b-file [default: 10,000, or all of a finite walk]");
    let number =
        option("number-from", "N").help("Number the pictures from a326918_N.png, past those that the entry has");
    let command = Command::new("page")
        .about("Write a draft OEIS entry, with its files")
        .args([folder, terms, number])
        .args(switches());
    with_one_walk(command, [])
        .mut_arg("author", |arg| arg.required(true).hide_short_help(false).help("Who signs the links"))
        .mut_arg("id", |arg| arg.hide_short_help(false))
        .mut_arg("title", |arg| arg.hide_short_help(false).help("The NAME of the entry"))
        .mut_arg("description", |arg| arg.hide_short_help(false).help("The rule in your own words"))
}

fn sweep() -> Command {
    let command = Command::new("sweep").about("Run a walk for each value of --let k=2..12, or put walks side by side");
    let outputs =
        "A .csv table, a .txt b-file, and a .png, .jpg, .webp, .svg or .pdf sheet [default: on standard output]";
    let values = "Values to try: k=2..12, k=1,2,4 or k=1..99:2; repeat for combinations";
    let table = [
        option("column", "NAME").help("The column for a b-file: steps, terms, last, largest or smallest_unvisited"),
        option("endless", "N").help("What the b-file has for a walk that is not trapped, such as -1"),
        option("sort", "NAME").help("Order the rows by such a column; -steps has the greatest first"),
    ];
    let command = with_walk(with_outputs(command, outputs).args(table), [max_time()]);
    with_groups(command, [(KeyGroup::Sheet, "The sheet")])
        .mut_arg("walk", |arg| arg.help("A walk, or a list of walks: A316667,A306527,mine.toml"))
        .mut_arg("scale", |arg| arg.help("Pixels per square, the same in every picture of the sheet"))
        .mut_arg("let", |arg| arg.value_name("NAME=VALUES").help(values).hide_short_help(false))
        .mut_arg("moves", |arg| arg.help("A piece, or a list to try: knight,camel. So too --board and --place"))
        .mut_arg("steps", |arg| arg.help("The most moves for each walk [default: 10M]"))
}

fn list() -> Command {
    with_outputs(
        Command::new("list").about("List the published walks, or search them"),
        "Words to search for; or walk them all, into a .csv table or a .png sheet",
    )
}

fn with_outputs(command: Command, help: &'static str) -> Command {
    let outputs = Arg::new("outputs").value_name("OUTPUT").num_args(0..).action(ArgAction::Append);
    let format = offering(option("format", "EXT"), Format::extensions())
        .help("The format for `-` (standard output), or for a name without a known extension")
        .hide_short_help(true);
    command.arg(outputs.value_parser(value_parser!(PathBuf)).help(help)).arg(format).args(switches())
}

fn switches() -> [Arg; 2] {
    let switch = |name, letter| Arg::new(name).long(name).short(letter).action(ArgAction::SetTrue);
    [
        switch("force", 'f').help("Replace a file that may be your own"),
        switch("quiet", 'q').help("No summary and no progress bars; warnings still show"),
    ]
}

/// Adds `--walk` and the flags for the length, the rule and the picture. The flags in `more` are added under the
/// heading "The walk".
fn with_walk(command: Command, more: impl IntoIterator<Item = Arg>) -> Command {
    let command = command.next_help_heading("The walk").arg(file("walk", "WALK").help(WALK_HELP));
    let command = command.args(keys_in(KeyGroup::Length).map(flag_for)).args(more);
    with_groups(command, [(KeyGroup::Rule, "A rule of your own"), (KeyGroup::Picture, "The picture")])
}

fn max_time() -> Arg {
    option("max-time", "TIME").help("Stop after this, such as 10m, and write what there is").hide_short_help(true)
}

fn resume() -> Arg {
    let help = "Go on from the b-file or CSV of an earlier run of the same rule";
    file("resume", "FILE").help(help).conflicts_with("from").hide_short_help(true)
}

fn data_flags() -> [Arg; 3] {
    [
        file("from", "FILE").help("Read the squares from a b-file, list or CSV (`-`: stdin)"),
        offering(option("from-format", "FORMAT"), InputFormat::names())
            .help(format!("What the file holds: {} [default: guessed]", InputFormat::names().join(", ")))
            .requires("from")
            .hide_short_help(true),
        option("from-column", "NAME")
            .help("The column of the file that holds the squares or the terms")
            .requires("from")
            .hide_short_help(true),
    ]
}

fn with_one_walk(command: Command, more: impl IntoIterator<Item = Arg>) -> Command {
    let find = option("find", "N,...").help("Report the step that first visits these squares").hide_short_help(true);
    let data = data_flags().into_iter().chain([resume(), max_time(), find]).chain(more);
    with_groups(with_walk(command, data), [(KeyGroup::Film, "The animation"), (KeyGroup::Credit, "Credits")])
}

fn with_groups(command: Command, groups: impl IntoIterator<Item = (KeyGroup, &'static str)>) -> Command {
    groups.into_iter().fold(command, |command, (group, heading)| {
        command.next_help_heading(heading).args(keys_in(group).map(flag_for))
    })
}

/// Returns a flag that takes a value. If it is repeated, every value is kept, since some flags accumulate.
fn option(name: &'static str, value_name: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).action(ArgAction::Append).allow_hyphen_values(true)
}

fn file(name: &'static str, value_name: &'static str) -> Arg {
    option(name, value_name).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

fn flag_for(key: &Key) -> Arg {
    let arg = match key.value_name {
        // `--legend=false` overrides a stored recipe that turns the legend on.
        None => option(key.name, "BOOL")
            .allow_hyphen_values(false)
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        Some("FILE") => option(key.name, "FILE").value_hint(ValueHint::FilePath),
        Some(value_name) if value_name.starts_with("EXPR") => option(key.name, value_name),
        Some(value_name) => offering(option(key.name, value_name), key.words()),
    };
    let help = match (key.value_name, key.default) {
        (Some(_), Some(default)) => format!("{} [default: {default}]", key.help),
        _ => key.help.to_string(),
    };
    arg.help(help).hide_short_help(!key.is_common).aliases(key.alias)
}

/// Makes shell completion offer `words` for `arg`, except for function names, which end in `(`. Any value is still
/// accepted, since the library checks values and gives better error messages.
fn offering(arg: Arg, words: Vec<impl Into<String>>) -> Arg {
    let words: Vec<String> = words.into_iter().map(Into::into).filter(|word| !word.ends_with('(')).collect();
    if words.is_empty() { arg } else { arg.value_parser(AnyText(words)).hide_possible_values(true) }
}

/// A value parser that accepts any text, and offers these words for shell completion.
#[derive(Clone)]
struct AnyText(Vec<String>);

impl TypedValueParser for AnyText {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// Returns the part of `--help` that lists the boards, moves and marks, and the variables, operators and functions of
/// the rule language.
fn language() -> String {
    let words_of = |name: &str| keys().filter(|key| key.name == name).flat_map(Key::words).collect::<Vec<_>>();
    let (functions, variables) = words_of("where").into_iter().partition(|word| word.ends_with('('));
    let sections = [
        ("Boards", words_of("board")),
        ("Moves, of which leapers can be joined with +", words_of("moves")),
        ("Marks", words_of("marks")),
        ("A mark of your own", vec!["'EXPR; COLOUR; dot, ring, cell or cross; NAME'".into()]),
        ("Variables, where n is the candidate and cur the current square", variables),
        (
            "For --color-by, --spotlight, --mark and --plot also, and the last two in a graph",
            vec!["steps index term".into()],
        ),
        (
            "Operators, tightest first",
            vec!["v[i] n!   #v   ^   - !   * / \\ % << >>   + -   == != < <= > >=   && ||".into()],
        ),
        ("Vectors", vec!["[a, b]   [a..b]   [E | a <- V]   [E | a <- V, C]".into()]),
        ("Functions", functions),
    ];
    sections.map(|(heading, words)| format!("{heading}:\n{}\n", words.join(" ").replace('(', "()"))).join("\n")
}
