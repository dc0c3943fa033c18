//! Writes SVG, from the same scene that the raster formats draw.

use super::embedded::KEYWORD;
use super::print_size::MILLIMETRES_PER_INCH;
use super::vector::{self, Plotter};
use super::{Context, Metadata, Out, signature};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity::grouped;
use crate::base::wording::escape_markup;
use crate::render::scene::colour::css;
use crate::render::scene::{Content, DrawingOrder, LineEnds, PixelPoint, PixelRect, Rgb, Scene, Shape, Symbol, font};
use std::collections::BTreeSet;
use std::fmt::{self, Write};
use tiny_skia::{Path, PathSegment};

/// The most letters that are drawn as references to outlines. librsvg follows at most 500,000 references, so a picture
/// with more letters uses `text` elements instead.
const MAX_OUTLINED_LETTERS: usize = 400_000;
/// The approximate size in bytes at which a long path is split into another element. libxml2 refuses an attribute of 10
/// MB.
const MAX_PATH_BYTES: usize = 1 << 16;
/// The most elements in an SVG. librsvg refuses to draw a file with more.
const MAX_ELEMENTS: usize = 1_000_000;
/// The number of elements that are counted for an SVG besides its drawing: the root, title, description, metadata,
/// definitions and background.
const FRAME_ELEMENTS: usize = 6;

pub fn write(scene: &Scene, context: &Context, out: Out) -> Result<()> {
    let mut body = Body { names_the_font: letter_count(scene) > MAX_OUTLINED_LETTERS, ..Body::default() };
    vector::plot(scene, &mut body)?;
    body.close_group();

    let Metadata { recipe, title, author, caption } = context.metadata;
    let credit = author.as_ref().map_or_else(String::new, |author| format!(" Sequence by {author}."));
    let [title, caption] = [title, &format!("{caption}{credit}")].map(|text| escape_markup(text));
    let metadata = match recipe {
        Some(recipe) => format!("<metadata id=\"{KEYWORD}\">{}</metadata>", escape_markup(recipe)),
        None => signature::SVG_METADATA.into(),
    };
    let ground = scene
        .colours
        .background
        .map(|colour| format!("<rect {} fill=\"{}\"/>\n", rectangle(scene.canvas()), css(colour)));
    let letters: String = body.letters.iter().copied().map(letter_outline).collect();
    let clip_path = |(index, &area)| format!("<clipPath id=\"clip{index}\"><rect {}/></clipPath>\n", rectangle(area));
    let clips: String = body.clips.iter().enumerate().map(clip_path).collect();
    let elements =
        FRAME_ELEMENTS + [&body.text, &letters, &clips].into_iter().map(|markup| element_count(markup)).sum::<usize>();
    if elements > MAX_ELEMENTS {
        refuse!(
            "the colour changes so often that the SVG passes the limit of {} elements; lower ⟨steps⟩, or write a .pdf or .png",
            grouped(MAX_ELEMENTS as u64)
        );
    }
    let Scene { width, height, .. } = *scene;
    let [outer_width, outer_height] = match context.print_size {
        Some(print_size) => {
            print_size.inches(width, height).map(|side| format!("{}mm", Fixed::new(side * MILLIMETRES_PER_INCH)))
        }
        None => [width, height].map(|side| side.to_string()),
    };
    write!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{outer_width}\" height=\"{outer_height}\" viewBox=\"0 0 {width} {height}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{title}</title>\n<desc>{caption}</desc>\n{metadata}\n\
         <defs>{clips}{letters}</defs>\n{}{}</svg>\n",
        ground.unwrap_or_default(),
        body.text
    )
    .map_err(Error::io)
}

fn element_count(markup: &str) -> usize {
    markup.matches('<').count() - markup.matches("</").count()
}

fn letter_count(scene: &Scene) -> usize {
    let mut letters = 0;
    let mut count = |shape: &Shape| {
        if let Shape::Text { text, .. } = shape {
            letters += text.len();
        }
    };
    for layer in &scene.overlays {
        layer.for_each_shape(layer.clip, &mut count);
        let Content::Panel(panel) = &layer.content else { continue };
        for order in &panel.orders {
            if let DrawingOrder::Shape(shape) = order {
                count(shape);
            }
        }
    }
    letters
}

fn rectangle(area: PixelRect) -> String {
    format!("x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"", area.left, area.top, area.width(), area.height())
}

/// Returns the `path` element that defines the outline of `letter`, so that the viewer needs no font.
fn letter_outline(letter: char) -> String {
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{} {}", to.x, to.y),
        PathSegment::LineTo(to) => format!("L{} {}", to.x, to.y),
        PathSegment::QuadTo(control, to) => format!("Q{} {} {} {}", control.x, control.y, to.x, to.y),
        PathSegment::CubicTo(a, b, to) => format!("C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, to.x, to.y),
        PathSegment::Close => "Z".into(),
    };
    let data: String = font::outline(letter).iter().flat_map(Path::segments).map(command).collect();
    format!("<path id=\"u{:x}\" d=\"{data}\"/>\n", u32::from(letter))
}

/// A length in whole hundredths of its unit, which is normally a pixel. It is an integer so that relative moves add up
/// exactly.
#[derive(Clone, Copy, Default, PartialEq)]
struct Fixed(i64);

impl Fixed {
    fn new(pixels: f64) -> Self {
        Self((pixels * 100.0).round() as i64)
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / 100.0).fmt(formatter)
    }
}

/// A `path` element that is being written.
struct OpenPath {
    colour: Rgb,
    /// The width of the stroke, or `None` if the path is filled.
    width: Option<Fixed>,
    /// The byte offset in the SVG text at which the element begins.
    start: usize,
    /// The current point of the path, once the `pending` move has been written.
    pen: Option<[Fixed; 2]>,
    /// The dx and dy of a straight move that is not written yet because it may still be extended, in hundredths of a
    /// pixel.
    pending: [i64; 2],
}

/// The drawing elements of an SVG while they are being written, with the letters and clip areas that they refer to.
#[derive(Default)]
struct Body {
    text: String,
    letters: BTreeSet<char>,
    names_the_font: bool,
    clips: Vec<PixelRect>,
    has_open_group: bool,
    path: Option<OpenPath>,
}

impl Plotter for Body {
    fn begin_layer(&mut self, clip: PixelRect, ends: LineEnds) {
        self.close_group();
        let index = self.clips.len();
        let style = match ends {
            LineEnds::Round => "",
            LineEnds::Square => " stroke-linecap=\"square\" stroke-linejoin=\"miter\" stroke-miterlimit=\"1.5\"",
        };
        self.push(format_args!("<g clip-path=\"url(#clip{index})\"{style}>\n"));
        self.clips.push(clip);
        self.has_open_group = true;
    }

    fn shape(&mut self, shape: &Shape) {
        if !matches!(shape, Shape::Line { .. }) {
            self.close_path();
        }
        match *shape {
            Shape::Line { from, to, width, colour } => self.line(from, to, width, colour),
            Shape::Dot { centre, radius, symbol, colour } => self.dot(centre, radius, symbol, &css(colour)),
            Shape::Rectangle { area, colour } => {
                let place = rectangle(area);
                self.push(format_args!("<rect {place} fill=\"{}\" shape-rendering=\"crispEdges\"/>\n", css(colour)));
            }
            Shape::Text { start, size, ref text, colour } => self.text(start, size, text, &css(colour)),
        }
    }

    /// Draws a dot as a line with no length and round ends, so that dots of one colour can share a `path` element.
    fn dot_of_a_step(&mut self, centre: PixelPoint, radius: f64, colour: Rgb) {
        let path = self.path_for(colour, Some(Fixed::new(2.0 * radius)));
        self.push(format_args!("M{} {}h0", Fixed::new(centre.x), Fixed::new(centre.y)));
        self.path = Some(path);
    }

    fn cell(&mut self, corners: &[PixelPoint], colour: Rgb) {
        let mut path = self.path_for(colour, None);
        self.push(format_args!("M{} {}", Fixed::new(corners[0].x), Fixed::new(corners[0].y)));
        for (from, to) in corners.iter().zip(&corners[1..]) {
            path.pending = [Fixed::new(to.x).0 - Fixed::new(from.x).0, Fixed::new(to.y).0 - Fixed::new(from.y).0];
            self.finish_move(&mut path);
        }
        self.path = Some(path);
    }
}

impl Body {
    fn push(&mut self, text: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(text);
    }

    fn close_group(&mut self) {
        self.close_path();
        if std::mem::take(&mut self.has_open_group) {
            self.text += "</g>\n";
        }
    }

    /// Draws a line. Consecutive lines of one colour and width share a `path` element, and those that continue in the
    /// same direction are merged.
    fn line(&mut self, from: PixelPoint, to: PixelPoint, width: f64, colour: Rgb) {
        if from == to {
            return self.dot_of_a_step(from, width / 2.0, colour);
        }
        let [from, to] = [from, to].map(|end| [Fixed::new(end.x), Fixed::new(end.y)]);
        let mut path = self.path_for(colour, Some(Fixed::new(width)));
        if path.pen != Some(from) {
            self.finish_move(&mut path);
            self.push(format_args!("M{} {}", from[0], from[1]));
        }
        let [dx, dy] = [to[0].0 - from[0].0, to[1].0 - from[1].0];
        let [pending_x, pending_y] = path.pending;
        let runs_on = dx * pending_y == dy * pending_x && dx * pending_x + dy * pending_y >= 0;
        if !runs_on {
            self.finish_move(&mut path);
        }
        path.pen = Some(to);
        path.pending = [path.pending[0] + dx, path.pending[1] + dy];
        self.path = Some(path);
    }

    /// Takes the open `path` element if it has this colour and width and is not too long. Otherwise closes it and
    /// starts another.
    fn path_for(&mut self, colour: Rgb, width: Option<Fixed>) -> OpenPath {
        let end = self.text.len();
        if let Some(path) =
            self.path.take_if(|path| path.colour == colour && path.width == width && end - path.start < MAX_PATH_BYTES)
        {
            return path;
        }
        self.close_path();
        let ink = css(colour);
        match width {
            Some(width) => {
                self.push(format_args!("<path fill=\"none\" stroke=\"{ink}\" stroke-width=\"{width}\" d=\""))
            }
            None => self.push(format_args!("<path fill=\"{ink}\" shape-rendering=\"crispEdges\" d=\"")),
        }
        OpenPath { colour, width, start: end, pen: None, pending: [0; 2] }
    }

    fn finish_move(&mut self, path: &mut OpenPath) {
        match std::mem::take(&mut path.pending).map(Fixed) {
            [Fixed(0), Fixed(0)] => {}
            [x, Fixed(0)] => self.push(format_args!("h{x}")),
            [Fixed(0), y] => self.push(format_args!("v{y}")),
            [x, y] => self.push(format_args!("l{x} {y}")),
        }
    }

    fn close_path(&mut self) {
        if let Some(mut path) = self.path.take() {
            self.finish_move(&mut path);
            self.text += "\"/>\n";
        }
    }

    fn dot(&mut self, centre: PixelPoint, radius: f64, symbol: Symbol, fill: &str) {
        if symbol == Symbol::Ring {
            let width = (1.0 - Symbol::RING_HOLE) * radius;
            let [x, y, radius, width] = [centre.x, centre.y, radius - width / 2.0, width].map(Fixed::new);
            return self.push(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"none\" stroke=\"{fill}\" stroke-width=\"{width}\"/>\n"));
        }
        let Some(corners) = symbol.corners() else {
            let [x, y, radius] = [centre.x, centre.y, radius].map(Fixed::new);
            return self.push(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\"/>\n"));
        };
        let corners = corners.iter().map(|(across, down)| centre.moved(across * radius, down * radius));
        let points: Vec<String> =
            corners.map(|corner| format!("{},{}", Fixed::new(corner.x), Fixed::new(corner.y))).collect();
        self.push(format_args!("<polygon points=\"{}\" fill=\"{fill}\"/>\n", points.join(" ")));
    }

    fn text(&mut self, start: PixelPoint, size: f64, text: &str, fill: &str) {
        const FONTS: &str = "DejaVu Sans,Verdana,sans-serif";
        let [x, y] = [start.x, start.y].map(Fixed::new);
        let escaped = escape_markup(text);
        if self.names_the_font {
            let size = Fixed::new(size);
            return self.push(format_args!("<text x=\"{x}\" y=\"{y}\" font-family=\"{FONTS}\" font-size=\"{size}\" fill=\"{fill}\">{escaped}</text>\n"));
        }
        let scale = size / font::UNITS;
        self.push(format_args!(
            "<g aria-label=\"{escaped}\" transform=\"matrix({scale:.6} 0 0 -{scale:.6} {x} {y})\" fill=\"{fill}\">"
        ));
        let mut advance = 0.0;
        for letter in text.chars() {
            self.letters.insert(letter);
            self.push(format_args!("<use xlink:href=\"#u{:x}\" x=\"{advance}\"/>", u32::from(letter)));
            advance += font::advance(letter);
        }
        self.text += "</g>\n";
    }
}
