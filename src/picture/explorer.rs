//! Computes in advance everything that the zoomable HTML page needs, since the page has no rule engine.

use super::colour::hues;
use super::colour::ramps::Ramps;
use super::colour::theme::Grey;
use super::composition::Composition;
use super::layout::framing;
use super::marks::placer::{OWN_RING, count_underneath, ring_of};
use super::marks::search::{FEW_MARKS, Marked};
use super::marks::sizes::mark_sizes;
use super::pens::{Pens, SOLID_SCALE};
use super::square_reader::SquareReader;
use super::squares::grid_width;
use super::style::Style;
use super::text::caption;
use super::text::caption::Findings;
use super::text::labels::{EASY_SIZE, label_share};
use super::traces;
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::{Bounds, Extent, Point};
use crate::expr::{Expr, Var, VarSet};
use crate::recipe::BuiltInMark;
use crate::render::scene::explorer::{Explorer, ExplorerMark, LabelPatch, Lettering, PATCH_SIDE, ZoomLevel};
use crate::render::scene::{PixelRect, View};
use crate::subject::{Subject, Words};
use crate::track::KeptSteps;
use std::collections::BTreeSet;

/// The most squares for which the HTML page may store labels, and the most that it may store for each of the user's
/// marks.
const MAX_SQUARES: usize = 8_000_000;

/// The side, in pixels, of the browser window for which marks are sized.
const TYPICAL_WINDOW: u32 = 900;
/// The number of zoom levels for each doubling of the scale.
const LEVELS_PER_OCTAVE: f64 = 6.0;
/// The approximate length of the whole walk's longer side, in pixels, at the most distant zoom level.
const SPECK_PIXELS: f64 = 32.0;
/// The scale of the closest zoom level, in pixels per square.
const CLOSEST_SCALE: f64 = 512.0;
/// The margin around the whole walk, as a share of its longer side.
const MARGIN_SHARE: f64 = 0.02;
/// The most characters in a 64-bit number, counting its sign.
const MAX_LETTERS: usize = 20;

impl<'a> Composition<'a> {
    /// Returns the data of the zoomable page. The page opens on the picture's window but holds the whole walk, so
    /// `style` must be the picture's style without its window.
    pub fn explorer(&self, style: &'a Style) -> Result<Explorer<'a>> {
        let track = self.track;
        let steps = track.kept_steps()?;
        let reader = &self.pens.measures.reader;
        let still = self.frame.view;
        let moving = View { area: PixelRect::sized(TYPICAL_WINDOW, TYPICAL_WINDOW), is_steady: false, ..still };
        let ladder = |least: f64, has_numbers: bool| {
            let rung = |scale: f64| (scale.log2() * LEVELS_PER_OCTAVE).floor() as i32;
            let scales = (rung(least)..=rung(CLOSEST_SCALE)).map(|rung| (f64::from(rung) / LEVELS_PER_OCTAVE).exp2());
            scales.map(|scale| self.zoom_level(style, View { scale, ..moving }, has_numbers)).collect()
        };
        Ok(Explorer {
            track,
            steps,
            has_heads: matches!(self.subject, Subject::Walk(_)),
            hidden_steps: self.pens.measures.cells.as_ref().map(|cells| cells.hidden_steps(steps)).unwrap_or_default(),
            readout: reader.on_board.words.readout,
            walker_colours: style
                .settings
                .colours_walkers()
                .then(|| hues::walker_colours(&style.settings, style.theme.paper, &track.ending)),
            solid_scale: SOLID_SCALE,
            ink: self.style.theme.ink,
            still: self.zoom_level(style, still, false),
            plain: ladder(SPECK_PIXELS / track.tally.bounds.longer_side() as f64, false),
            numbered: ladder(EASY_SIZE / label_share(1), true),
            marks: BuiltInMark::ALL
                .into_iter()
                .map(|mark| Ok(self.built_in_mark(style, mark, steps)))
                .chain(self.own_marks())
                .collect::<Result<_>>()?,
            chequer: self.chequer.as_ref().map(|chequer| (chequer.bounds, chequer.colours)),
            trap: track.ending.end_square(),
            caption_under_way: caption::under_way(reader.on_board, style, &Findings::default()),
            head_sentence: Words::heads(track.ending.walkers()),
            grid_sentence: caption::NUMBERING_LINE,
            text_source: (reader.text.key == "text").then(|| reader.text.source.clone()),
            whole: self.whole_beyond_the_window(style),
            lettering: Lettering {
                shares: (1..=MAX_LETTERS).map(label_share).collect(),
                least_size: EASY_SIZE,
                unvisited_colour: self.style.theme.grey(Grey::MOVING_NUMBER),
            },
            grid_colour: style.settings.has_numbering_line().then(|| self.style.theme.grey(Grey::NUMBERING_LINE)),
            marked_region: self
                .squares
                .mark_searches
                .iter()
                .find(|search| search.mark.named.is_none())
                .map(|search| search.region),
            caption_of_the_region: "The page knows those squares only inside the dashed frame.",
            labels_await_a_visit: reader.text.expr.uses().meets(VarSet::BOARD),
            labels: label_patches(reader, steps)?,
        })
    }

    /// Returns the extent of the whole subject with a margin, or `None` if the picture has no window or the subject
    /// itself is limited to the window. `style` must be the picture's style without its window.
    fn whole_beyond_the_window(&self, style: &Style) -> Option<Extent> {
        let on_board = self.pens.measures.on_board;
        if self.style.settings.window.is_none() || on_board.window.is_some() {
            return None;
        }
        let extent = framing::extent(on_board, style);
        let margin = (MARGIN_SHARE * extent.longer_side()).max(1.0);
        let Extent { left, right, bottom, top } = extent;
        Some(Extent { left: left - margin, right: right + margin, bottom: bottom - margin, top: top + margin })
    }

    fn zoom_level(&self, style: &'a Style, view: View, has_numbers: bool) -> ZoomLevel<'a> {
        let pens = Pens { style, numbers: has_numbers.into(), ..self.pens };
        let ramps = Ramps::new(style, self.colour_map, pens.crisp_underlay(&view), pens.tone(&view));
        let lit = self.colour_map.lit(style);
        let marks = self.squares.mark_searches.iter().zip(&style.own_marks);
        ZoomLevel {
            scale: view.scale,
            cell_gain: traces::cell_layer(pens, None, lit.clone(), &ramps, view).and_then(|layer| layer.brush.gain()),
            mark_gains: marks.map(|(search, mark)| search.mean_brush(mark, style, &view)?.gain()).collect(),
            traces: traces::traces_with_cells(pens, lit, &ramps, view),
            marks: mark_sizes(pens, &view, pens.numbers, self.mark_spacing),
            grid_width: grid_width(view.scale),
        }
    }

    fn built_in_mark(&self, style: &Style, mark: BuiltInMark, steps: &KeptSteps) -> ExplorerMark {
        let ending = &self.track.ending;
        let sentence = |are_several: bool| {
            let noun = style.noun_for(mark, ending, false, are_several);
            mark.sentence(ending, &noun, are_several)
        };
        ExplorerMark {
            name: Some(mark.name()),
            is_head: mark == BuiltInMark::End,
            layer: mark.layer().into(),
            is_drawn: style.wanted_marks(ending).any(|wanted| wanted == mark),
            most_few: u32::MAX.into(),
            ring: ring_of(mark, ending),
            surrounds_a_trap: mark.surrounds_a_trap(),
            under_way: style.mark_style(mark, false).look(),
            at_end: style.mark_style(mark, ending.is_trapped()).look(),
            takes_the_walkers_colours: style.takes_the_walkers_colours(mark, ending),
            sentences: Some([false, true].map(sentence)),
            history: mark.history(self.track, steps),
        }
    }

    fn own_marks(&self) -> impl Iterator<Item = Result<ExplorerMark>> {
        let marks = || self.squares.mark_searches.iter().zip(&self.style.own_marks);
        let underneath = count_underneath(marks().map(|(search, style)| (&search.at_the_end, style))) as i32;
        (-underneath..).zip(marks()).map(|(place, (search, style))| {
            let history: Vec<_> = search.history().take(MAX_SQUARES + 1).collect();
            check_squares(history.len(), &format!("⟨{}⟩", search.mark.condition.key))?;
            Ok(ExplorerMark {
                name: None,
                is_head: false,
                surrounds_a_trap: false,
                layer: if place < 0 { place } else { place + BuiltInMark::ALL.len() as i32 },
                is_drawn: true,
                most_few: match &search.at_the_end {
                    Marked::Few(squares) => FEW_MARKS.max(squares.len() as u64),
                    Marked::Many(_) => 0,
                },
                ring: Some(OWN_RING),
                under_way: style.look(),
                at_end: style.look(),
                takes_the_walkers_colours: false,
                sentences: None,
                history,
            })
        })
    }
}

fn check_squares(count: usize, what: &str) -> Result<()> {
    if count > MAX_SQUARES {
        refuse!(
            "{what} has a limit of {} squares in HTML; lower ⟨steps⟩, or write a .png",
            grouped(MAX_SQUARES as u64)
        );
    }
    Ok(())
}

/// Returns the numbers to write on the squares near the path, in square blocks, or `None` if the expression for them is
/// just the square's number `n`. Fails if there are too many squares.
fn label_patches(reader: &SquareReader, steps: &KeptSteps) -> Result<Option<Vec<LabelPatch>>> {
    let track = &reader.on_board.track;
    if reader.text.expr == Expr::Var(Var::N) {
        return Ok(None);
    }
    let patch_of = |square: Point| Point::new(square.x.div_euclid(PATCH_SIDE), square.y.div_euclid(PATCH_SIDE));
    let mut walked = BTreeSet::from([patch_of(track.tally.start)]);
    steps.segments().for_each(|segment| {
        walked.insert(patch_of(segment.to));
    });
    let near: BTreeSet<Point> = walked.into_iter().flat_map(|patch| Bounds::at(patch).widened(1).points()).collect();
    check_squares(near.len() * (PATCH_SIDE * PATCH_SIDE) as usize, &format!("a `{}` other than `n`", reader.text.key))?;
    let mut vars = reader.vars_after(reader.last_step);
    let patch = |position: Point| {
        let min = position * PATCH_SIDE;
        let squares = Bounds { min, max: min + Point::new(PATCH_SIDE - 1, PATCH_SIDE - 1) };
        LabelPatch {
            position,
            labels: squares.points().map(|square| reader.text_on(square, &mut vars).ok()?).collect(),
        }
    };
    Ok(Some(near.into_iter().map(patch).collect()))
}
