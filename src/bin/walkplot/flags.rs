//! The flags and their help. Completions and the man page are made from this too.

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use std::ffi::OsStr;
use std::path::PathBuf;

/// A flag that sets the recipe's key of the same name: its name, its value's name (none for a
/// switch), whether `-h` shows it, and its help.
type Key = (&'static str, &'static str, bool, &'static str);

#[rustfmt::skip]
const LENGTH: [Key; 2] = [
    ("steps", "N", true, "Moves to make: 5000, 1e6, 1M, or `all` to run until trapped"),
    ("terms", "N", false, "The same as --steps N-1"),
];

#[rustfmt::skip]
const RULE: [Key; 14] = [
    ("board", "BOARD", true, "How the squares are numbered: spiral, diamond, hex, ..."),
    ("first", "0|1", false, "The number on the origin [default: 1]"),
    ("start", "N,...", false, "The opening squares, as numbers or (x,y) [default: the origin]"),
    ("moves", "MOVES", true, "knight, king, leaper(a,b), ray(king), nearest, lowest, ..."),
    ("where", "EXPR", true, "What a candidate must pass, such as 'isprime(n + cur)'"),
    ("rank", "EXPR,...", true, "The lowest wins, such as 'numdiv(n), -n'"),
    ("label", "EXPR", false, "What is written on a square [default: n]"),
    ("label-file", "FILE", false, "A b-file whose terms are written on the squares"),
    ("term", "EXPR", false, "What the sequence lists for a square [default: label]"),
    ("offset", "N", false, "The index of the first term [default: 1]"),
    ("max-visits", "N", false, "How often a square may be visited, or `any` [default: 1]"),
    ("stuck", "HOW", false, "`stop`, or `back` to retreat out of traps [default: stop]"),
    ("let", "NAME=N", true, "Name a number for use in the rule"),
    ("search-limit", "N", false, "Squares to search in one step before giving up [default: 20M]"),
];

#[rustfmt::skip]
const PICTURE: [Key; 13] = [
    ("size", "PX|WxH", true, "The longer side, or the exact canvas"),
    ("scale", "PX", true, "Pixels per square; may be a fraction"),
    ("window", "X0,Y0,X1,Y1", true, "Draw only these squares"),
    ("line-width", "PX", false, "The width of the path"),
    ("colors", "COLORS", true, "spectrum, viridis, ..., a CSS colour, or a list of them"),
    ("background", "COLOR", false, "A CSS colour, or `transparent`"),
    ("style", "STYLE", false, "`shannon`, or `print` for white paper [default: shannon]"),
    ("marks", "LIST", false, "Any of start, end, blockers, unvisited, longest, change; or all, or none"),
    ("highlight", "EXPR", true, "Dot the squares where this holds, such as 'isprime(n)'"),
    ("numbers", "", true, "Write the labels on the squares"),
    ("grid", "", true, "Draw the cells and the numbering's own line"),
    ("legend", "", true, "Add a colour bar and a key to the marks"),
    ("max-bytes", "SIZE", true, "The best picture that fits, such as 10MB"),
];

#[rustfmt::skip]
const ANIMATION: [Key; 6] = [
    ("frames", "N", true, "Frames; 1 makes a still [default: 150]"),
    ("fps", "F", false, "Frames a second [default: 25]"),
    ("hold", "SECONDS", false, "How long the last frame stays [default: 2]"),
    ("loop", "N", false, "Plays in all; 0 is for ever [default: 0]"),
    ("pace", "PACE", true, "`even`, or `accelerate` from single steps"),
    ("camera", "CAMERA", true, "`fixed`, `grow` to pull back, or `follow`"),
];

#[rustfmt::skip]
const CREDITS: [Key; 3] = [
    ("id", "A-NUMBER", false, "The sequence's number, for the facts and file names"),
    ("title", "TEXT", false, "The title of an SVG or a page"),
    ("author", "NAME", false, "Who made the walk"),
];

/// Words for shell completion. The library checks the values, and has the better messages.
const COMPLETIONS: [(&str, &str); 8] = [
    (
        "board",
        "spiral diamond double-spiral quadruple-spiral open-rectangle shells antidiagonal zigzag half-zigzag hex",
    ),
    ("moves", "nearest innermost lowest rook bishop queen king knight wazir ferz dabbaba alfil camel zebra giraffe"),
    ("stuck", "stop back"),
    ("style", "shannon print"),
    ("pace", "even accelerate"),
    ("camera", "fixed grow follow"),
    ("from-format", "bfile list points matrix chess directions moves"),
    ("format", "png jpg webp svg gif apng mp4 html txt csv json toml"),
];

const OUTPUTS: &str = "Files to write: .png .jpg .webp .svg stills, .gif .apng .mp4 animations, .html to zoom into, \
                       .txt b-file, .csv, .json facts, .toml recipe";

const EXAMPLES: &str = "\
Examples:
  walkplot --steps 1000000 out.png                  A346429, the default walk
  walkplot --walk A306527 knight.gif b306527.txt    a published walk
  walkplot --moves king --rank 'numdiv(n)' k.svg    a rule of your own
  walkplot --from b316667.txt trapped.png           a walk computed elsewhere
  walkplot page --walk A326918 --author 'A. Name' a326918/
  walkplot sweep --let k=2..8 --moves 'leaper(1,k)' table.csv sheet.png";

const LANGUAGE: &str = "\
Boards:     spiral diamond double-spiral quadruple-spiral open-rectangle shells
            antidiagonal zigzag half-zigzag hex
Moves:      wazir ferz dabbaba knight alfil camel zebra giraffe king leaper(a,b)
            box(r), joined with +; ray(PIECE); nearest innermost lowest rook
            bishop queen
Variables:  n x y label (the candidate), dx dy visits neighbours, cur cur_x cur_y
            cur_label (the current square), prev prev_dx prev_dy step
Operators:  ^  - !  * \\ %  + -  == != < <= > >=  && ||
Functions:  abs min max gcd if isprime issquare numdiv sigma eulerphi omega
            bigomega sumdigits hammingweight bitand bitor bitxor digitset
            champernowne";

/// The flags that go into the recipe, in the order in which they are applied.
pub fn recipe_keys() -> impl Iterator<Item = &'static str> {
    [&LENGTH[..], &RULE, &PICTURE, &ANIMATION, &CREDITS].into_iter().flatten().map(|key| key.0)
}

/// The flags that make a rule of their own, in place of the default walk.
pub fn rule_keys() -> impl Iterator<Item = &'static str> {
    RULE.iter().map(|key| key.0).filter(|&key| key != "search-limit")
}

pub fn animation_keys() -> impl Iterator<Item = &'static str> {
    ANIMATION.iter().map(|key| key.0)
}

/// The flags whose values add up. Of any other, the last value counts.
pub const CUMULATIVE: [&str; 3] = ["let", "find", "outputs"];

/// Takes any text, and offers some words to the shell.
#[derive(Clone)]
struct Offering(&'static str);

impl TypedValueParser for Offering {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        clap::builder::StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.split(' ').map(PossibleValue::new)))
    }
}

fn flag((name, value, common, help): Key) -> Arg {
    let arg = Arg::new(name).long(name).help(help).hide_short_help(!common).action(ArgAction::Append);
    let arg = match COMPLETIONS.iter().find(|entry| entry.0 == name) {
        Some(&(_, words)) => arg.value_parser(Offering(words)).hide_possible_values(true),
        None => arg,
    };
    match (name, value) {
        ("quiet", _) => arg.short('q').action(ArgAction::SetTrue),
        ("force", _) => arg.short('f').action(ArgAction::SetTrue),
        // `--legend=false` undoes what a stored recipe says.
        (_, "") => arg.num_args(0..=1).require_equals(true).default_missing_value("true").value_name("BOOL"),
        _ => {
            let arg = arg.value_name(value).allow_hyphen_values(true);
            match name {
                "walk" | "from" => arg.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath),
                "label-file" => arg.value_hint(ValueHint::FilePath).conflicts_with("label"),
                "colors" => arg.alias("colours"),
                "terms" => arg.conflicts_with("steps"),
                "scale" => arg.conflicts_with("size"),
                "from-format" => arg.requires("from"),
                _ => arg,
            }
        }
    }
}

fn group(command: Command, heading: &'static str, keys: &[Key]) -> Command {
    command.next_help_heading(heading).args(keys.iter().copied().map(flag))
}

const WALK: Key = ("walk", "WALK", true, "An A-number, an alias, a recipe file or a walkplot picture");
const FORMAT: Key =
    ("format", "EXT", false, "The format for `-` (standard output), or for a name without a known extension");
const FORCE: Key = ("force", "", true, "Replace an existing .txt, .csv, .toml or .json");
const QUIET: Key = ("quiet", "", true, "No summary and no progress bars");

#[rustfmt::skip]
const DATA: [Key; 3] = [
    ("from", "FILE", true, "Read the squares from a b-file, list or CSV (`-`: stdin)"),
    ("from-format", "FORMAT", false, "What the file holds: bfile, list, points, matrix, chess, directions or moves [default: guessed]"),
    ("find", "N,...", true, "Report the step that first visits these squares"),
];

/// The flags that every command with a walk has. `single` is false for a sweep.
fn with_walk(command: Command, single: bool) -> Command {
    let command = group(command, "The walk", &[&[WALK][..], &LENGTH, if single { &DATA } else { &[] }].concat());
    let command = group(group(command, "A rule of your own", &RULE), "The picture", &PICTURE);
    if single { group(group(command, "The animation", &ANIMATION), "Credits", &CREDITS) } else { command }
}

fn outputs(help: &'static str) -> Arg {
    Arg::new("outputs")
        .value_name("OUTPUT")
        .num_args(0..)
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf))
        .help(help)
}

fn page() -> Command {
    let folder = Arg::new("folder")
        .value_name("DIR")
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .help("The folder to write");
    let terms = ("bfile-terms", "N", true, "Terms in the b-file [default: 10,000, or all of a finite walk]");
    let command = Command::new("page")
        .about("Write all that an OEIS entry needs")
        .arg(folder)
        .args([terms, FORCE, QUIET].map(flag));
    with_walk(command, true)
        .mut_arg("author", |arg| arg.required(true).hide_short_help(false).help("Who signs the links"))
        .mut_arg("id", |arg| arg.hide_short_help(false))
}

fn sweep() -> Command {
    let command = Command::new("sweep").about("Run a walk for each value of --let k=2..12");
    let command =
        command.arg(outputs("A .csv table, and a .png, .jpg or .webp sheet [default: the table, on standard output]"));
    with_walk(command.args([FORMAT, FORCE, QUIET].map(flag)), false)
        .mut_arg("let", |arg| {
            arg.required(true)
                .value_name("NAME=VALUES")
                .help("Values to try: k=2..12 or k=1,2,4; repeat for combinations")
        })
        .mut_arg("steps", |arg| arg.help("The most moves for each walk [default: 10M]"))
}

pub fn command() -> Command {
    let list = Command::new("list")
        .about("List the published walks")
        .arg(outputs("Walk them all, into a .csv table or a .png sheet"));
    let walk = Arg::new("walk").value_name("WALK").required(true).value_parser(value_parser!(PathBuf)).help(WALK.3);
    let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell));
    let command = Command::new("walkplot")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Computes walks on numbered boards, and draws them")
        .max_term_width(100)
        .args_conflicts_with_subcommands(true)
        .args_override_self(true)
        .disable_help_subcommand(true)
        .after_help(format!("{EXAMPLES}\n\n--help shows every flag and the rule language."))
        .after_long_help(format!("{LANGUAGE}\n\n{EXAMPLES}"))
        .subcommands([page(), sweep(), list.args([FORMAT, FORCE, QUIET].map(flag))])
        .subcommand(Command::new("show").about("Print a walk's recipe").arg(walk))
        .subcommand(Command::new("completions").about("Print completions for a shell").arg(shell))
        .subcommand(Command::new("man").about("Print the man page"))
        .arg(outputs(OUTPUTS))
        .args([FORMAT, FORCE, QUIET].map(flag));
    with_walk(command, true)
}
