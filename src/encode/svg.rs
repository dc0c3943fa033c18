//! SVG, from the same scene as the pixels.

use super::{Out, Request};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity::grouped;
use crate::base::wording::escape_markup;
use crate::recipe::embedded::KEYWORD;
use crate::recipe::{Look, Rgb};
use crate::scene::shape::{Shape, Spot, hex, part_within};
use crate::scene::{Area, Scene, Stroke, caption, font};
use crate::track::Step;
use skrifa::outline::pen::SvgPen;
use std::collections::BTreeSet;
use std::fmt::Write;

/// Past these, browsers take minutes over the file.
const MAX_STEPS: u64 = 1_000_000;
const MAX_SQUARES: u64 = 250_000;

/// librsvg follows at most 500,000 references, so a picture with more letters than this names the font.
const MAX_OUTLINED_LETTERS: usize = 400_000;
/// libxml2 refuses an attribute of 10 MB, so a long path is cut into elements of about this size.
const MAX_PATH_BYTES: usize = 1 << 16;

pub fn check_steps(visible: u64) -> Result<()> {
    if visible > MAX_STEPS {
        let (visible, limit) = (grouped(visible), grouped(MAX_STEPS));
        refuse!(
            "{visible} visible steps pass the limit of {limit} for SVG; crop with --window, lower --steps, or write a .png or .html"
        );
    }
    Ok(())
}

pub fn check_squares(look: &Look, squares: u64) -> Result<()> {
    if (look.grid || look.numbers || look.highlight.is_some()) && squares > MAX_SQUARES {
        let limit = grouped(MAX_SQUARES);
        refuse!(
            "--grid, --numbers and --highlight have a limit of {limit} squares in an SVG; crop with --window, or write a .png"
        );
    }
    Ok(())
}

pub fn write(scene: &Scene, request: &Request, out: Out) -> Result<()> {
    let (look, view) = (scene.look, &scene.view);
    check_squares(look, scene.square_count())?;
    let (shot, mut body) = (scene.still(), Body::default());
    let mut letters = 0;
    shot.shapes_over(view.area, |shape| {
        if let Shape::Text { text, .. } = shape {
            letters += text.len();
        }
    });
    body.uses_font = letters > MAX_OUTLINED_LETTERS;
    let mut under = Vec::new();
    scene.shapes_under(view.area, |shape| under.push(shape.clone()));
    under.iter().rev().for_each(|shape| body.shape(shape, view.area));
    body.path(scene)?;
    shot.shapes_over(view.area, |shape| body.shape(shape, view.area));
    body.end_stroke();
    body.text += "</g>\n";
    shot.legend.iter().for_each(|shape| body.shape(shape, Area::sized(scene.width, scene.height)));
    body.end_stroke();

    let (width, height) = (scene.width, scene.height);
    let author = request.author.map_or_else(String::new, |author| format!(" Walk by {author}."));
    let [title, caption, recipe] =
        [request.title, &(caption::caption(scene.track, look) + &author), request.recipe].map(escape_markup);
    let ground = scene.theme.background.map_or_else(String::new, |colour| {
        format!("<rect {} fill=\"{}\"/>\n", rectangle(Area::sized(width, height)), hex(colour))
    });
    let (board, letters) = (rectangle(view.area), body.letters.iter().copied().map(letter).collect::<String>());
    write!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{title}</title>\n<desc>{caption}</desc>\n<metadata id=\"{KEYWORD}\">{recipe}</metadata>\n\
         <defs><clipPath id=\"board\"><rect {board}/></clipPath>\n{letters}</defs>\n\
         {ground}<g clip-path=\"url(#board)\">\n{}</svg>\n",
        body.text
    )
    .map_err(Error::io)
}

fn rectangle(area: Area) -> String {
    format!("x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"", area.left, area.top, area.width(), area.height())
}

/// Letters are outlines, so that they look the same without the font.
fn letter(letter: char) -> String {
    let mut pen = SvgPen::with_precision(0);
    font::trace(letter, &mut pen);
    format!("<path id=\"u{:x}\" d=\"{pen}\"/>\n", u32::from(letter))
}

fn hundredths(value: f64) -> i64 {
    (value * 100.0).round() as i64
}

fn short(value: f64) -> f64 {
    hundredths(value) as f64 / 100.0
}

/// The elements so far. Writing to a string cannot fail, so those results are dropped.
#[derive(Default)]
struct Body {
    text: String,
    letters: BTreeSet<char>,
    uses_font: bool,
    /// Where in `text` the open `path` element begins.
    stroke_start: usize,
    /// The colour and width of the `path` element that is open.
    stroke: Option<(Rgb, i64)>,
    /// In hundredths of a pixel: where its pen will be, after a move that may yet grow longer.
    pen: Option<(i64, i64)>,
    pending: (i64, i64),
}

impl Body {
    fn path(&mut self, scene: &Scene) -> Result<()> {
        let (Scene { view, pen, ramp, .. }, steps) = (scene, scene.track.tally.steps);
        let Some(list) = scene.track.steps() else { return check_steps(steps) };
        let near = view.squares_near(view.area, pen.reach(view.scale)).widened(1);
        let each_visible = |visit: &mut dyn FnMut(Step)| {
            list.for_each(0..steps, near, |step| {
                if near.is_crossed_by(step.from, step.to) {
                    visit(step);
                }
            });
        };
        let mut visible = 0;
        each_visible(&mut |_| visible += 1);
        check_steps(visible)?;

        self.end_stroke();
        self.text += if pen.is_hard() {
            "<g stroke-linecap=\"square\" stroke-linejoin=\"miter\" stroke-miterlimit=\"1.5\">\n"
        } else {
            "<g>\n"
        };
        let clip = view.area.widened(pen.reach(view.scale) as i64);
        each_visible(&mut |step| {
            let colour = ramp.colours[ramp.level(step.number)];
            if pen.stroke == Stroke::Diagram {
                for line in pen.diagram(view, step.from, step.to) {
                    line.windows(2).for_each(|ends| self.line(ends[0], ends[1], pen.width, colour, clip));
                }
            } else {
                self.line(view.pixel(step.from), view.pixel(step.to), pen.width, colour, clip);
            }
        });
        self.end_stroke();
        self.text += "</g>\n";
        Ok(())
    }

    /// Lines of one colour share an element, and those that run on share a move.
    fn line(&mut self, from: Spot, to: Spot, width: f64, colour: Rgb, clip: Area) {
        // Renderers lose precision on points that lie far outside.
        let Some((enter, leave)) = part_within(from, to, clip.widened(2000)) else { return };
        let [from, to] = [enter, leave]
            .map(|t| (hundredths(from.0 + (to.0 - from.0) * t), hundredths(from.1 + (to.1 - from.1) * t)));
        if self.stroke != Some((colour, hundredths(width))) || self.text.len() - self.stroke_start > MAX_PATH_BYTES {
            self.end_stroke();
            self.stroke_start = self.text.len();
            self.stroke = Some((colour, hundredths(width)));
            let _ = write!(
                self.text,
                "<path fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" d=\"",
                hex(colour),
                short(width)
            );
        }
        if self.pen != Some(from) {
            self.end_move();
            let _ = write!(self.text, "M{} {}", from.0 as f64 / 100.0, from.1 as f64 / 100.0);
        }
        let (leap, pending) = ((to.0 - from.0, to.1 - from.1), self.pending);
        if leap.0 * pending.1 != leap.1 * pending.0 || leap.0 * pending.0 + leap.1 * pending.1 < 0 {
            self.end_move();
        }
        (self.pen, self.pending) = (Some(to), (self.pending.0 + leap.0, self.pending.1 + leap.1));
    }

    fn end_move(&mut self) {
        let (x, y) = std::mem::take(&mut self.pending);
        let _ = match (x as f64 / 100.0, y as f64 / 100.0) {
            (0.0, 0.0) => Ok(()),
            (x, 0.0) => write!(self.text, "h{x}"),
            (0.0, y) => write!(self.text, "v{y}"),
            (x, y) => write!(self.text, "l{x} {y}"),
        };
    }

    fn end_stroke(&mut self) {
        self.end_move();
        if self.stroke.take().is_some() {
            self.text += "\"/>\n";
        }
        self.pen = None;
    }

    fn shape(&mut self, shape: &Shape, clip: Area) {
        if let Shape::Line { from, to, width, colour } = *shape {
            return self.line(from, to, width, colour, clip);
        }
        self.end_stroke();
        let _ = match *shape {
            Shape::Line { .. } => Ok(()),
            Shape::Dot { centre: (x, y), radius, form, colour } => match form.corners() {
                None => writeln!(
                    self.text,
                    "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\"/>",
                    short(x),
                    short(y),
                    short(radius),
                    hex(colour)
                ),
                Some(corners) => {
                    let corners = corners
                        .map(|(across, down)| format!("{},{}", short(x + radius * across), short(y + radius * down)));
                    writeln!(self.text, "<polygon points=\"{}\" fill=\"{}\"/>", corners.join(" "), hex(colour))
                }
            },
            Shape::Block { area, colour } => writeln!(
                self.text,
                "<rect {} fill=\"{}\" shape-rendering=\"crispEdges\"/>",
                rectangle(area),
                hex(colour)
            ),
            Shape::Text { start: (x, y), size, ref text, colour } if self.uses_font => writeln!(
                self.text,
                "<text x=\"{}\" y=\"{}\" font-family=\"DejaVu Sans,Verdana,sans-serif\" font-size=\"{}\" fill=\"{}\">{}</text>",
                short(x),
                short(y),
                short(size),
                hex(colour),
                escape_markup(text)
            ),
            Shape::Text { start, size, ref text, colour } => {
                self.letters.extend(text.chars());
                let place = |x: &mut f64, letter| Some((letter, std::mem::replace(x, *x + font::advance(letter))));
                let uses = text
                    .chars()
                    .scan(0.0, place)
                    .map(|(letter, x)| format!("<use xlink:href=\"#u{:x}\" x=\"{x}\"/>", u32::from(letter)));
                let (uses, scale) = (uses.collect::<String>(), size / font::UNITS);
                let (label, place) =
                    (escape_markup(text), format!("{scale:.6} 0 0 -{scale:.6} {} {}", short(start.0), short(start.1)));
                writeln!(
                    self.text,
                    "<g aria-label=\"{label}\" transform=\"matrix({place})\" fill=\"{}\">{uses}</g>",
                    hex(colour)
                )
            }
        };
    }
}
