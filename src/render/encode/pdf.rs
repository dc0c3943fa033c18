//! Writes a PDF of one page. The page has the requested print size, or else one point for each pixel of the scene.

use super::deflate::DeflatedPiece;
use super::embedded::KEYWORD;
use super::print_size::{MAX_PAGE_INCHES, POINTS_PER_INCH};
use super::vector::{self, Plotter};
use super::{Context, Metadata, Out, signature};
use crate::base::error::{Error, Result};
use crate::render::scene::{LineEnds, PixelPoint, PixelRect, Rgb, Scene, Shape, Symbol, font};
use base64::Engine;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::collections::BTreeSet;
use tiny_skia::{PathSegment, Point};

/// The longest side of a page, in points. A larger picture is scaled down to it.
const MAX_PAGE_SIDE: f32 = (MAX_PAGE_INCHES * POINTS_PER_INCH) as f32;
const COMPRESSION_LEVEL: i32 = 6;
/// The most lines in one PDF path. Viewers are slow to draw a very long path.
const MAX_PATH_LINES: usize = 1000;
/// How far each corner of a cell is moved outwards, in pixels, so that neighbours overlap. Otherwise the background
/// would show between their anti-aliased edges.
const CELL_OVERLAP: f64 = 0.25;
/// The distance from each end of a quarter circle to its Bézier control point, as a fraction of the radius.
const CIRCLE_CONTROL: f64 = 0.5523;

/// PDF's miter limit: a corner whose miter would be longer than this many line widths is bevelled.
const MITER_LIMIT: f32 = 1.5;

pub fn write(scene: &Scene, context: &Context, out: Out) -> Result<()> {
    let [width, height] = match context.print_size {
        Some(print_size) => print_size.inches(scene.width, scene.height).map(|side| (side * POINTS_PER_INCH) as f32),
        None => [scene.width as f32, scene.height as f32],
    };
    let reduction = (MAX_PAGE_SIDE / width.max(height)).min(1.0);
    let paper = Rect::new(0.0, 0.0, width * reduction, height * reduction);
    let mut page = PdfPage { content: Content::new(), letters: BTreeSet::new(), fill: None, path: None };
    page.content.transform([paper.x2 / scene.width as f32, 0.0, 0.0, -paper.y2 / scene.height as f32, 0.0, paper.y2]);
    if let Some(colour) = scene.colours.background {
        page.shape(&Shape::Rectangle { area: scene.canvas(), colour });
    }
    page.content.save_state();
    vector::plot(scene, &mut page)?;
    page.close_path();
    page.content.restore_state();
    out.write_all(&document(page, paper, context.metadata)?).map_err(Error::io)
}

fn document(PdfPage { content, letters, .. }: PdfPage, paper: Rect, metadata: &Metadata) -> Result<Vec<u8>> {
    let mut next_id = Ref::new(1);
    let [info_id, catalog_id, tree_id, page_id, content_id] = std::array::from_fn(|_| next_id.bump());
    let letters: Vec<(char, Ref)> = letters.into_iter().map(|letter| (letter, next_id.bump())).collect();
    let mut pdf = Pdf::new();

    let mut info = pdf.document_info(info_id);
    if let Some(recipe) = &metadata.recipe {
        let encoded = base64::engine::general_purpose::STANDARD.encode(recipe);
        info.pair(Name(KEYWORD.as_bytes()), Str(encoded.as_bytes()));
    } else {
        info.pair(Name(signature::PDF_KEY.as_bytes()), true);
    }
    info.title(TextStr(&metadata.title)).subject(TextStr(&metadata.caption));
    if let Some(author) = &metadata.author {
        info.author(TextStr(author));
    }
    info.finish();

    pdf.catalog(catalog_id).pages(tree_id);
    pdf.pages(tree_id).kids([page_id]).count(1);
    let mut page = pdf.page(page_id);
    page.parent(tree_id).media_box(paper).contents(content_id);
    let mut resources = page.resources();
    let mut forms = resources.x_objects();
    for &(letter, id) in &letters {
        forms.pair(Name(form_name(letter).as_bytes()), id);
    }
    forms.finish();
    resources.finish();
    page.finish();

    let compressed = DeflatedPiece::new(&content.finish(), COMPRESSION_LEVEL)?.into_stream();
    pdf.stream(content_id, &compressed).filter(Filter::FlateDecode);
    let reach = 2.0 * font::UNITS as f32;
    for (letter, id) in letters {
        pdf.form_xobject(id, &letter_outline(letter)).bbox(Rect::new(-reach, -reach, reach, reach));
    }
    Ok(pdf.finish())
}

/// The content stream of the PDF's page while it is being written, with the current drawing state.
struct PdfPage {
    content: Content,
    letters: BTreeSet<char>,
    fill: Option<Rgb>,
    path: Option<UnstrokedPath>,
}

/// A PDF path of lines with one colour and width, which has not been stroked yet.
struct UnstrokedPath {
    colour: Rgb,
    width: f64,
    end: PixelPoint,
    lines: usize,
}

impl Plotter for PdfPage {
    fn begin_layer(&mut self, clip: PixelRect, ends: LineEnds) {
        self.close_path();
        self.fill = None;
        self.content.restore_state().save_state();
        self.rectangle(clip).clip_nonzero().end_path();
        match ends {
            LineEnds::Round => {
                self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin)
            }
            LineEnds::Square => {
                self.content.set_line_cap(LineCapStyle::ProjectingSquareCap).set_miter_limit(MITER_LIMIT)
            }
        };
    }

    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Line { from, to, width, colour } => self.line(from, to, width, colour),
            Shape::Dot { centre, radius, symbol, colour } => self.dot(centre, radius, symbol, colour),
            Shape::Rectangle { area, colour } => {
                self.fill_with(colour);
                self.rectangle(area).fill_nonzero();
            }
            Shape::Text { start, size, ref text, colour } => self.text(start, size, text, colour),
        }
    }

    fn cell(&mut self, corners: &[PixelPoint], colour: Rgb) {
        let centre = corners[0].towards(corners[corners.len() / 2], 0.5);
        let growth = 1.0 + CELL_OVERLAP / (corners[0] - centre).length();
        self.outline(corners.iter().map(|&corner| centre.towards(corner, growth)), colour);
        if corners.len() == 4 {
            self.content.fill_nonzero();
            return;
        }
        // Viewers snap upright edges to their pixels. A slanted edge needs a hairline along it to close the seam.
        let [red, green, blue] = shares(colour);
        self.content.set_stroke_rgb(red, green, blue).set_line_width(0.0).close_fill_nonzero_and_stroke();
    }
}

impl PdfPage {
    fn line(&mut self, from: PixelPoint, to: PixelPoint, width: f64, colour: Rgb) {
        let open =
            self.path.take_if(|path| path.colour == colour && path.width == width && path.lines < MAX_PATH_LINES);
        if open.is_none() {
            self.close_path();
            let [red, green, blue] = shares(colour);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(rounded(width));
        }
        if open.as_ref().is_none_or(|path| coordinates(path.end) != coordinates(from)) {
            self.content.move_to(rounded(from.x), rounded(from.y));
        }
        self.content.line_to(rounded(to.x), rounded(to.y));
        self.path = Some(UnstrokedPath { colour, width, end: to, lines: open.map_or(1, |path| path.lines + 1) });
    }

    fn close_path(&mut self) {
        if self.path.take().is_some() {
            self.content.stroke();
        }
    }

    fn fill_with(&mut self, colour: Rgb) {
        self.close_path();
        if self.fill.replace(colour) != Some(colour) {
            let [red, green, blue] = shares(colour);
            self.content.set_fill_rgb(red, green, blue);
        }
    }

    fn rectangle(&mut self, area: PixelRect) -> &mut Content {
        self.content.rect(area.left as f32, area.top as f32, area.width() as f32, area.height() as f32)
    }

    fn polygon(&mut self, corners: impl Iterator<Item = PixelPoint>, colour: Rgb) {
        self.outline(corners, colour);
        self.content.fill_nonzero();
    }

    /// Sets the fill colour and adds the path of a polygon, which the caller must then fill.
    fn outline(&mut self, corners: impl Iterator<Item = PixelPoint>, colour: Rgb) {
        self.fill_with(colour);
        for (index, [x, y]) in corners.map(coordinates).enumerate() {
            if index == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
    }

    /// Adds the path of a circle. PDF has no circles, so each quarter is a cubic curve.
    fn circle(&mut self, centre: PixelPoint, radius: f64) {
        let mut from = PixelPoint::new(radius, 0.0);
        self.content.move_to(rounded(centre.x + radius), rounded(centre.y));
        for _ in 0..4 {
            let to = from.turned_left();
            let points = [from + to * CIRCLE_CONTROL, to + from * CIRCLE_CONTROL, to];
            let [[x1, y1], [x2, y2], [x, y]] = points.map(|point| coordinates(centre + point));
            self.content.cubic_to(x1, y1, x2, y2, x, y);
            from = to;
        }
    }

    fn dot(&mut self, centre: PixelPoint, radius: f64, symbol: Symbol, colour: Rgb) {
        match symbol.corners() {
            Some(corners) => {
                self.polygon(corners.iter().map(|(across, down)| centre.moved(across * radius, down * radius)), colour)
            }
            None if symbol == Symbol::Ring => {
                self.fill_with(colour);
                self.circle(centre, radius);
                self.circle(centre, Symbol::RING_HOLE * radius);
                self.content.fill_even_odd();
            }
            // A line of no length is just its round ends.
            None => {
                self.line(centre, centre, 2.0 * radius, colour);
                self.close_path();
            }
        }
    }

    /// Draws `text` with its baseline beginning at `start`. The letters are outlines, so the viewer needs no font.
    fn text(&mut self, start: PixelPoint, size: f64, text: &str, colour: Rgb) {
        self.fill_with(colour);
        let scale = (size / font::UNITS) as f32;
        self.content.save_state().transform([scale, 0.0, 0.0, -scale, rounded(start.x), rounded(start.y)]);
        for letter in text.chars() {
            self.letters.insert(letter);
            self.content.x_object(Name(form_name(letter).as_bytes()));
            self.content.transform([1.0, 0.0, 0.0, 1.0, font::advance(letter) as f32, 0.0]);
        }
        self.content.restore_state();
    }
}

fn rounded(pixels: f64) -> f32 {
    ((pixels * 100.0).round() / 100.0) as f32
}

fn coordinates(point: PixelPoint) -> [f32; 2] {
    [rounded(point.x), rounded(point.y)]
}

fn shares(colour: Rgb) -> [f32; 3] {
    colour.map(|channel| f32::from(channel) / 255.0)
}

fn form_name(letter: char) -> String {
    format!("u{:x}", u32::from(letter))
}

fn letter_outline(letter: char) -> Vec<u8> {
    let Some(outline) = font::outline(letter) else { return Vec::new() };
    let mut content = Content::new();
    let mut pen = Point::zero();
    // PDF has only cubic curves. Their control points lie two thirds of the way to the quadratic's.
    let control =
        |end: Point, middle: Point| Point::from_xy((end.x + 2.0 * middle.x) / 3.0, (end.y + 2.0 * middle.y) / 3.0);
    for segment in outline.segments() {
        let mut curve = |a: Point, b: Point, to: Point| _ = content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
        match segment {
            PathSegment::QuadTo(middle, to) => curve(control(pen, middle), control(to, middle), to),
            PathSegment::CubicTo(a, b, to) => curve(a, b, to),
            PathSegment::MoveTo(to) => _ = content.move_to(to.x, to.y),
            PathSegment::LineTo(to) => _ = content.line_to(to.x, to.y),
            PathSegment::Close => _ = content.close_path(),
        }
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(.., to) = segment
        {
            pen = to;
        }
    }
    content.fill_nonzero();
    content.finish().into_vec()
}
