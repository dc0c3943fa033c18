//! What a frame has that a still has not: the head, the step under way, the trail, and a story's choices.

use super::choice::Choice;
use crate::board::{Bounds, Point};
use crate::picture::film::timeline::Shot;
use crate::picture::{Composition, Subject, pen};
use crate::recipe::{FilmSettings, Kind, PictureSettings};
use crate::render::scene::colour::mix;
use crate::render::scene::{Pen, PixelPoint, Rgb, Shape, Symbol, Trace, View};
use crate::track::{Moment, Segment, Track};

/// A head that goes further than this share of the side in a frame would flicker, unless it glides.
const FLICKER_SHARE: f64 = 0.06;
/// The usual trail has the steps of so many frames, but at most this share of the steps so far.
const TRAIL_FRAMES: f64 = 3.0;
const TRAIL_SHARE: f64 = 0.1;
/// Between these speeds, in steps a frame, it fades away: the growing edge is then plain to see.
const TRAIL_SPEEDS: [f64; 2] = [80.0, 200.0];
/// A trail fades in so many stages, since each costs a GIF its pixels again. It begins this share of the way to the ink.
const TRAIL_STAGES: u64 = 6;
const TRAIL_TINT: f64 = 0.92;
/// At the head its line is this much wider than the path, and at least so many pixels.
const TRAIL_WIDENING: f64 = 0.4;
const LEAST_TRAIL_WIDTH: f64 = 2.0;
/// On cells it is a disc of this radius, in squares.
const TRAIL_RADIUS: f64 = 0.4;
/// So many of the last steps stay bright when the rest are shaded.
const UNSHADED_STEPS: u64 = 6;

#[derive(Default)]
pub struct Action<'a> {
    pub has_head: bool,
    /// Whether the marks are just those of the start and the head.
    pub hides_marks: bool,
    glide: Option<Glide>,
    trail: Option<Trail>,
    /// The share of their brightness that all but the last steps lose.
    pub(super) shade: f64,
    pub(super) choice: Option<Choice<'a>>,
}

pub struct Head {
    /// The last that it stood on.
    pub square: Point,
    pub place: PixelPoint,
    /// The step that it made last, or is making.
    pub step: u64,
}

/// A step that is under way.
#[derive(Clone, Copy)]
struct Glide {
    segment: Segment,
    part: f64,
}

#[derive(Clone, Copy)]
struct Trail {
    steps: u64,
    strength: f64,
}

pub fn has_head_mark(settings: &PictureSettings) -> bool {
    settings.marks.as_ref().is_none_or(|marks| marks.iter().any(|mark| mark.is_head))
}

pub fn has_trail(subject: Subject, settings: FilmSettings, shot: Shot) -> bool {
    trail(subject, settings, shot).is_some()
}

fn would_flicker(subject: Subject, shot: Shot, view: &View) -> bool {
    shot.speed >= 1.0 && shot.speed * subject.track.ending.stride * view.scale > FLICKER_SHARE * view.side()
}

/// Unasked, it stands in for a head that is too fast to follow, where the marks are the usual ones.
fn trail(subject: Subject, settings: FilmSettings, shot: Shot) -> Option<Trail> {
    let [slow, fast] = TRAIL_SPEEDS;
    let is_usual = subject.settings.marks.is_none() && shot.speed >= 1.0;
    let usual = Trail {
        steps: (TRAIL_FRAMES * shot.speed).min(TRAIL_SHARE * shot.progress).ceil() as u64,
        strength: if is_usual { ((fast - shot.speed) / (fast - slow)).min(1.0) } else { 0.0 },
    };
    let trail = settings.trail.map_or(usual, |steps| Trail { steps, strength: 1.0 });
    (trail.steps > 0 && trail.strength > 0.0).then_some(trail)
}

impl Action<'_> {
    pub(super) fn new(composition: &Composition, settings: FilmSettings, shot: Shot) -> Self {
        let subject = composition.subject;
        let view = &composition.frame.view;
        let has_usual_marks = subject.settings.marks.is_none() && subject.rule.kind == Kind::Walk;
        Self {
            has_head: has_usual_marks && shot.progress > 0.0 && !would_flicker(subject, shot, view),
            glide: Glide::of(subject, shot, view),
            trail: trail(subject, settings, shot),
            ..Self::default()
        }
    }

    /// One for each walker.
    pub fn heads(&self, track: &Track, moment: &Moment, view: &View, pen: Pen) -> Vec<Head> {
        let at_rest = |square, step| Head { square, place: view.pixel(square), step };
        let mut heads: Vec<Head> = moment.members.iter().map(|member| at_rest(member.last, member.last_step)).collect();
        if heads.is_empty() {
            heads.push(at_rest(moment.last, moment.steps));
        }
        if let Some(Glide { segment: Segment { step, from, to, .. }, part }) = self.glide {
            heads[usize::from(track.walker_of(step)) - 1] =
                Head { square: from, place: pen.along(view, from, to, part), step };
        }
        heads
    }

    /// Darkens all but the last steps.
    pub fn shade(&self, Composition { inks, theme, .. }: &Composition, traces: &mut Vec<Trace>) {
        if self.shade == 0.0 {
            return;
        }
        let last_steps = |trace: &Trace<'_>| trace.steps.end.saturating_sub(UNSHADED_STEPS)..trace.steps.end;
        let front = traces.iter().filter(|trace| trace.ramp.first_level == inks.full.first_level);
        let bright: Vec<Trace> = front.map(|trace| Trace { steps: last_steps(trace), ..trace.clone() }).collect();
        for Trace { ramp, .. } in traces.iter_mut() {
            ramp.colours = ramp.colours.iter().map(|&colour| mixed(colour, theme.paper, self.shade)).collect();
        }
        traces.extend(bright);
    }

    /// The trail behind the last of `steps`, and the part of the next that has been made.
    pub fn trail_shapes(&self, composition: &Composition, steps: u64) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let Trail { steps: length, strength } = self.trail.unwrap_or(Trail { steps: 0, strength: 0.0 });
        let near = composition.frame.view.squares().widened(1);
        if let Some(list) = composition.subject.track.path.steps() {
            list.for_each(steps.saturating_sub(length)..steps, near, |segment| {
                let stage = (steps - segment.step) * TRAIL_STAGES / length;
                let glow = strength * (TRAIL_STAGES - stage) as f64 / TRAIL_STAGES as f64;
                draw_step(composition, Glide { segment, part: 1.0 }, glow, &mut shapes);
            });
        }
        if let Some(glide) = self.glide.filter(|_| composition.subject.settings.layers.path) {
            draw_step(composition, glide, strength, &mut shapes);
        }
        shapes
    }

    pub fn choice(&self) -> Option<&Choice<'_>> {
        self.choice.as_ref()
    }
}

impl Glide {
    /// In a window, all of its time goes to the part of the step that shows.
    fn of(subject: Subject, shot: Shot, view: &View) -> Option<Self> {
        let part = Some(shot.progress.fract()).filter(|&part| part > 0.0)?;
        let mut blocks = subject.track.path.steps()?.blocks(shot.steps()..shot.steps() + 1, Bounds::EVERYWHERE);
        let segment = blocks.next()?.segments().next()?;
        let inside = subject.settings.window.and(view.area.clip_line(view.pixel(segment.from), view.pixel(segment.to)));
        let (enters, leaves) = inside.unwrap_or((0.0, 1.0));
        Some(Self { segment, part: enters + (leaves - enters) * part })
    }
}

/// `glow` is from 0, for the step as it will be, to 1 at the head of a trail.
fn draw_step(composition: &Composition, Glide { segment, part }: Glide, glow: f64, shapes: &mut Vec<Shape>) {
    let Composition { subject, inks, theme, frame, .. } = composition;
    let view = &frame.view;
    let is_lit = subject.lit().is_none_or(|lit| lit.contains(segment.step));
    if !is_lit && subject.settings.dim == 0.0 {
        return;
    }
    let colour = mixed(if is_lit { &inks.full } else { &inks.dim }.colour(segment.step), theme.ink, TRAIL_TINT * glow);
    if subject.settings.layers.path {
        let pen = pen::pen(*subject, view);
        let width = (pen.width * (1.0 + TRAIL_WIDENING * glow)).max(LEAST_TRAIL_WIDTH * glow);
        pen.for_each_piece_until(view, segment.from, segment.to, part, |from, to| {
            shapes.push(Shape::Line { from, to, width, colour })
        });
    } else {
        let radius = (TRAIL_RADIUS * view.scale).max(LEAST_TRAIL_WIDTH / 2.0);
        shapes.push(Shape::Dot { centre: view.pixel(segment.to), radius, symbol: Symbol::Disc, colour });
    }
}

fn mixed(colour: Rgb, other: Rgb, share: f64) -> Rgb {
    mix(colour, other, (255.0 * share) as u8)
}
