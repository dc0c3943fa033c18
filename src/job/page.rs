//! Everything for a sequence's page in the OEIS, named and worded by its conventions.

use super::drawing::Drawing;
use super::outputs::Outputs;
use super::plot::{Plot, places};
use super::report::{FIRST_TERMS, Report};
use super::setup::Setup;
use super::staging::Staged;
use super::walking::{TermSink, Walk};
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::progress::Progress;
use crate::base::quantity::grouped;
use crate::base::wording::{escape_markup, printable};
use crate::board::{Bounds, Point};
use crate::encode::Format;
use crate::encode::html::fill_in;
use crate::encode::scratch::{Kind, Scratch};
use crate::encode::terms::Row;
use crate::recipe::{Destination, Recipe};
use crate::scene::caption;
use crate::track::{Keep, Track};
use std::path::{Path, PathBuf};

/// The largest uploads in the OEIS are just over this.
const MAX_BYTES: u64 = 9_999_999;
const USUAL_TERMS: u64 = 10_000;
/// No b-file of more terms fits, even if each is one digit.
const MAX_TERMS: u64 = 1_200_000;
const PLACEHOLDER: &str = "A000000";

/// The close-up shows this many steps, or as many as stay within a square this many across.
const OPENING_STEPS: u64 = 74;
const OPENING_SIDE: u64 = 22;

/// Writes a folder with all that an OEIS entry needs: the b-file, the DATA line, the whole picture, a
/// numbered close-up, an animation, a page to zoom into, the link lines, the recipe and a preview.
#[must_use]
pub struct Page {
    plot: Plot,
    author: String,
    bfile_terms: Option<u64>,
}

/// A file to upload, with the words of its link.
struct Link {
    file: String,
    text: String,
    caption: String,
}

impl Page {
    /// `plot` gives the walk and `force`, and must have no outputs. `author` signs the links.
    pub fn new(plot: Plot, author: &str) -> Self {
        Self { plot, author: printable(author.trim().chars()), bfile_terms: None }
    }

    /// The terms of the b-file, in place of 10,000 or all of a finite walk.
    pub fn bfile_terms(self, terms: u64) -> Self {
        Self { bfile_terms: Some(terms), ..self }
    }

    /// Writes the folder, and makes it if need be.
    pub fn write(self, folder: impl AsRef<Path>) -> Result<Report> {
        self.write_with(folder, &())
    }

    /// As [`Page::write`], and tells `progress` how it goes.
    pub fn write_with(self, folder: impl AsRef<Path>, progress: &dyn Progress) -> Result<Report> {
        let Self { plot, author, bfile_terms } = self;
        let (folder, inputs) = (folder.as_ref(), plot.source.inputs(&plot.recipe));
        check_request(&plot, &author, bfile_terms)?;
        let mut setup = Setup::new(plot.recipe)?.reading(plot.source, plot.input_format, progress)?;
        let max_bytes = setup.look.max_bytes.map_or(MAX_BYTES, |bytes| bytes.min(MAX_BYTES));
        let recipe = setup.recipe.clone();
        let credited = if recipe.get("author").is_none() { recipe.with("author", &author)? } else { recipe };
        setup = setup.restyled(credited.with("max-bytes", max_bytes)?)?;
        let find = places(&plot.find, setup.rule.board)?;
        let drawings = [Format::Png, Format::Gif]
            .map(|format| Drawing::new(&setup, format))
            .into_iter()
            .flatten()
            .collect::<Vec<_>>();
        drawings.iter().try_for_each(|drawing| drawing.check(setup.sure_steps()))?;

        let id = setup.recipe.get("id").unwrap_or(PLACEHOLDER);
        let _new_folder = make_folder(folder)?;
        let mut files = Files::open(folder, &id[1..], plot.outputs.force, &inputs)?;
        let walk = Walk {
            setup: &setup,
            steps: setup.steps,
            keep: Keep::Steps,
            find: &find,
            drawings: &drawings,
            parallel: true,
            progress,
        };
        let (track, note) = walk.run(None)?;
        let (bfile, terms) = bfile(&setup, &track, bfile_terms, progress)?;
        let mut report = Report::new(&setup, &track, terms[..terms.len().min(FIRST_TERMS as usize)].into(), note);

        let range = format!("{}..{}", setup.rule.offset, setup.rule.offset + terms.len() as i64 - 1);
        let mut links = vec![files.bfile.link(format!("Table of n, a(n) for n = {range}"), String::new())];
        files.bfile.write_text(&bfile, &mut report)?;
        links.push(files.whole.draw(&setup, &track, "Image", &mut report, progress)?);
        let (close_up, opening) = close_up(&setup, &track, progress)?;
        links.push(files.close_up.draw(&close_up, &opening, "Numbered close-up", &mut report, progress)?);
        links.push(files.animation.draw(&setup, &track, "Animation", &mut report, progress)?);
        let has_viewer = match files.viewer.draw(&setup, &track, "Zoomable image", &mut report, progress) {
            Ok(link) => {
                links.push(link);
                true
            }
            Err(error) if error.kind() == ErrorKind::Input => {
                report.notes.push(format!("The page to zoom into was left out. {error}"));
                false
            }
            Err(error) => return Err(error),
        };

        let lines: String = links.iter().map(|link| link.line(&author, id) + "\n").collect();
        let preview = preview(&setup, &author, &report.data_line(), &links, &lines, &files.recipe.name)?;
        files.data.write_text(&(report.data_line() + "\n"), &mut report)?;
        files.links.write_text(&lines, &mut report)?;
        files.recipe.write_text(&setup.recipe.toml_for(Destination::Shared), &mut report)?;
        files.index.write_text(&preview, &mut report)?;
        files.facts.write_text(&report.facts.to_json(), &mut report)?;
        if id == PLACEHOLDER {
            report.notes.push(format!(
                "{PLACEHOLDER} stands in for the sequence's number; once it has one, run this again with --id."
            ));
        }
        let Files { bfile, whole, close_up, animation, viewer, data, links, recipe, facts, index } = files;
        let all = [bfile, whole, close_up, animation, data, links, recipe, facts, index]
            .into_iter()
            .chain(has_viewer.then_some(viewer));
        Staged::commit(all.map(|file| file.staged)).map(|()| report)
    }
}

fn check_request(plot: &Plot, author: &str, bfile_terms: Option<u64>) -> Result<()> {
    if author.is_empty() {
        refuse!("--author: the links need a name");
    }
    if !plot.outputs.check(&[])?.is_empty() {
        refuse!("a page names its own files, so its plot must have no outputs");
    }
    if bfile_terms.is_some_and(|terms| !(1..=MAX_TERMS).contains(&terms)) {
        refuse!("--bfile-terms: a b-file under 10,000,000 bytes has from 1 to at most {} terms", grouped(MAX_TERMS));
    }
    Ok(())
}

/// Makes the folder if it is missing. It goes again if it is left empty.
fn make_folder(folder: &Path) -> Result<Option<Scratch>> {
    let make = || std::fs::create_dir(folder).map(|()| ((), folder.to_owned()));
    let made = (!folder.is_dir()).then(|| Scratch::create(Kind::Folder, make)).transpose();
    let made = made.map_err(|error| Error::input(format!("cannot make the folder {}: {error}", folder.display())))?;
    Ok(made.map(|((), folder)| folder))
}

struct File {
    name: String,
    format: Format,
    staged: Staged,
}

struct Files {
    bfile: File,
    whole: File,
    close_up: File,
    animation: File,
    viewer: File,
    data: File,
    links: File,
    recipe: File,
    facts: File,
    index: File,
}

impl Files {
    fn open(folder: &Path, digits: &str, force: bool, inputs: &[PathBuf]) -> Result<Self> {
        let open = |pattern: &str| {
            let (name, mut outputs) = (pattern.replace('#', digits), Outputs::default());
            outputs.force = force;
            outputs.add_file(folder.join(&name), None);
            Ok(File { format: outputs.check(inputs)?[0], staged: Staged::file(&folder.join(&name))?, name })
        };
        Ok(Self {
            bfile: open("b#.txt")?,
            whole: open("a#.png")?,
            close_up: open("a#_1.png")?,
            animation: open("a#.gif")?,
            viewer: open("a#.html")?,
            data: open("data.txt")?,
            links: open("links.txt")?,
            recipe: open("a#.toml")?,
            facts: open("facts.json")?,
            index: open("index.html")?,
        })
    }
}

impl File {
    fn link(&self, text: String, caption: String) -> Link {
        Link { file: self.name.clone(), text, caption }
    }

    fn write_text(&mut self, text: &str, report: &mut Report) -> Result<()> {
        report.add_file(&self.name);
        self.staged.write_all(text.as_bytes())
    }

    fn draw(
        &mut self,
        setup: &Setup,
        track: &Track,
        what: &str,
        report: &mut Report,
        progress: &dyn Progress,
    ) -> Result<Link> {
        if let Some(drawing) = Drawing::new(setup, self.format) {
            report.add_picture(drawing.write(track, &self.name, &mut self.staged.writer, progress)?);
        }
        let caption = match self.format {
            Format::Gif => "The marks move as the walk grows, and the last frame is the image above.".into(),
            Format::Html => "Drag to pan, scroll to zoom, and point at a square for its number and step.".into(),
            _ => caption::details(track, &setup.look),
        };
        Ok(self.link(format!("{what} of {}", caption::extent_of_walk(track)), caption))
    }
}

impl Link {
    fn line(&self, author: &str, id: &str) -> String {
        let (author, caption) = (escape_markup(author), escape_markup(&self.caption));
        let stop = if caption.is_empty() { "" } else { ". " };
        // An apostrophe is harmless outside a tag, and names have them.
        format!("{author}, <a href=\"/{id}/{}\">{}</a>{stop}{caption}", self.file, self.text).replace("&#39;", "'")
    }
}

/// The text and the terms of the b-file.
fn bfile(setup: &Setup, track: &Track, asked: Option<u64>, progress: &dyn Progress) -> Result<(String, Vec<i64>)> {
    let length = track.ending().trap.map(|_| track.tally.steps).or(setup.recipe.catalogued_length());
    let count = asked.or(length.map(|steps| steps + 1).filter(|&terms| terms <= MAX_TERMS)).unwrap_or(USUAL_TERMS);
    let (mut text, mut terms, mut usual_bytes) = (Vec::new(), Vec::new(), 0);
    let mut take = |rows: &[Row]| {
        for row in rows {
            row.append_to_bfile(setup.rule.offset, &mut text);
            terms.push(row.term);
            usual_bytes = if row.step < USUAL_TERMS { text.len() } else { usual_bytes };
        }
        Ok(())
    };
    let walk =
        Walk { setup, steps: Some(count - 1), keep: Keep::Nothing, find: &[], drawings: &[], parallel: true, progress };
    walk.run(Some(TermSink { count, take: &mut take }))?;
    if text.len() as u64 > MAX_BYTES {
        if asked.is_some() {
            refuse!(
                "--bfile-terms: {} terms take {} bytes, and a file must stay under 10,000,000",
                grouped(count),
                grouped(text.len() as u64)
            );
        }
        text.truncate(usual_bytes);
        terms.truncate(USUAL_TERMS as usize);
    }
    Ok((String::from_utf8_lossy(&text).into(), terms))
}

/// The setup and the track of the numbered picture of the opening moves.
fn close_up(setup: &Setup, track: &Track, progress: &dyn Progress) -> Result<(Setup, Track)> {
    let (mut bounds, mut steps) = (Bounds::at(track.tally.start), 0);
    if let Some(list) = track.steps() {
        list.for_each(0..OPENING_STEPS, Bounds::EVERYWHERE, |step| {
            let grown = bounds.including(step.to);
            if step.number == steps + 1 && grown.width().max(grown.height()) <= OPENING_SIDE {
                (bounds, steps) = (grown, step.number);
            }
        });
    }
    // Where even the first step leaves the window, it is drawn leaving.
    let (window, steps) = (bounds.widened(1), steps.max(1).min(track.tally.steps));
    let corner = |corner: Point| format!("{},{}", corner.x, corner.y);
    let recipe: Recipe = setup.recipe.clone().without(&["size", "scale", "line-width"]).with("steps", steps)?;
    let recipe = recipe
        .with("numbers", true)?
        .with("grid", true)?
        .with("window", [window.min, window.max].map(corner).join(","))?;
    let walk =
        Walk { setup, steps: Some(steps), keep: Keep::Steps, find: &[], drawings: &[], parallel: false, progress };
    Ok((Setup::new(recipe)?, walk.run(None)?.0))
}

fn preview(setup: &Setup, author: &str, data: &str, links: &[Link], lines: &str, recipe: &str) -> Result<String> {
    let entry = |Link { file, text, caption }: &Link| {
        let image = if file.ends_with(".png") || file.ends_with(".gif") {
            format!("<a href=\"{file}\"><img src=\"{file}\" alt=\"{text}\"></a>")
        } else {
            String::new()
        };
        format!(
            "<section><p>{}, <a href=\"{file}\">{text}</a>. {}</p>{image}</section>\n",
            escape_markup(author),
            escape_markup(caption)
        )
    };
    fill_in(include_str!("preview.html"), |name| {
        Ok(match name {
            "title" => escape_markup(&setup.title()),
            "data" => data.into(),
            "offset" => setup.rule.offset.to_string(),
            "entries" => links.iter().map(entry).collect(),
            "lines" => escape_markup(lines),
            _ => recipe.into(),
        })
    })
}
