//! The parts of a frame that a still lacks: the head, the step under way, the trail, and a story's candidates.

use super::choice::ShownChoice;
use super::timeline::Shot;
use crate::board::Bounds;
use crate::picture::composition::{Composition, Movement};
use crate::picture::marks::placer::{Head, MovingHeads};
use crate::recipe::{BuiltInMark, Camera, FilmSettings, PictureSettings};
use crate::render::scene::colour::mix;
use crate::render::scene::{Rgb, Shape, Symbol};
use crate::track::{KeptSteps, Moment, Segment};

/// A walker's head that jumps further than this share of the picture's side in one frame would flicker, and is hidden
/// by default. A head that makes less than one step a frame is exempt.
const FLICKER_SHARE: f64 = 0.06;
/// Under a moving camera or in a team, a walker's head is shown at any speed up to this many steps a frame.
const MOST_STEPS_FOR_A_HEAD: f64 = 60.0;
/// The default trail, which highlights the latest steps, covers the steps of this many frames, up to the limit
/// `TRAIL_SHARE`.
const TRAIL_FRAMES: f64 = 3.0;
/// The greatest length of the default trail, as a share of the steps made so far.
const TRAIL_SHARE: f64 = 0.1;
/// The default trail fades away between these speeds, in steps a frame, since the growing edge is then easy to see.
const TRAIL_SPEEDS: [f64; 2] = [80.0, 200.0];
/// The number of stages in which a trail fades. Each stage makes a GIF store the trail's pixels again.
const TRAIL_STAGES: u64 = 6;
/// The share of the theme's foreground colour that is mixed into a step's colour at the newest end of a trail.
const TRAIL_TINT: f64 = 0.92;
/// The value that takes the place of [`TRAIL_TINT`] if a white trail would pass for the longest step, or would hide the
/// colour of a walker.
const FAINT_TRAIL_TINT: f64 = 0.3;
/// The extra width of a trail at its newest end, as a share of the path's width.
const TRAIL_WIDENING: f64 = 0.4;
/// The extra width of a trail at its newest end, as a share of the path's width, if the steps are coloured by walker.
const TRAIL_WIDENING_IN_A_TEAM: f64 = 1.0;
/// The least width of a trail at its head, in pixels.
const LEAST_TRAIL_WIDTH: f64 = 2.0;
/// The radius, in squares, of the discs that make a trail where no path is drawn.
const TRAIL_RADIUS: f64 = 0.4;

pub struct Action<'a> {
    steps: &'a KeptSteps,
    pub has_head: bool,
    /// Whether the built-in marks are hidden, except for the start and the walkers' heads.
    pub hides_marks: bool,
    glide: Option<Glide>,
    trail: Option<Trail>,
    /// The share of brightness that is taken from all but the last few steps.
    pub shade: f64,
    pub choice: Option<ShownChoice<'a>>,
}

/// A step, and the share of it that has been made, from 0 to 1.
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
    settings.marks.as_ref().is_none_or(|marks| marks.contains(&BuiltInMark::End))
}

pub fn has_trail(picture: &PictureSettings, settings: FilmSettings, shot: Shot) -> bool {
    trail(picture, settings, shot).is_some()
}

fn would_flicker(Composition { track, frame, .. }: &Composition, shot: Shot) -> bool {
    let view = &frame.view;
    let speed = shot.speed / f64::from(track.ending.walkers());
    speed >= 1.0 && speed * track.ending.stride * view.scale > FLICKER_SHARE * view.side()
}

/// Returns the length and the strength of the highlight on the latest steps of `shot`, or `None` if it has none. Unless
/// the user sets `trail`, there is one only with the default marks, at speeds from one step a frame to the top of
/// `TRAIL_SPEEDS`.
fn trail(picture: &PictureSettings, settings: FilmSettings, shot: Shot) -> Option<Trail> {
    let [slow, fast] = TRAIL_SPEEDS;
    let is_usual = picture.marks.is_none() && shot.speed >= 1.0;
    let usual = Trail {
        steps: (TRAIL_FRAMES * shot.speed).min(TRAIL_SHARE * shot.progress).ceil() as u64,
        strength: if is_usual { ((fast - shot.speed) / (fast - slow)).min(1.0) } else { 0.0 },
    };
    let trail = settings.trail.map_or(usual, |steps| Trail { steps, strength: 1.0 });
    (trail.steps > 0 && trail.strength > 0.0).then_some(trail)
}

impl<'a> Action<'a> {
    pub fn new(composition: &Composition, steps: &'a KeptSteps, settings: FilmSettings, shot: Shot) -> Self {
        let has_usual_marks = composition.style.settings.marks.is_none();
        // Under a moving camera the film starts slowly, and its head should not vanish while the trail can be followed.
        // In a team, only the heads tell which trail is whose.
        let needs_its_head = settings.camera != Camera::Fixed || composition.track.ending.walkers() > 1;
        let leads_the_trail = needs_its_head && shot.speed <= MOST_STEPS_FOR_A_HEAD;
        Self {
            has_head: has_usual_marks && shot.progress > 0.0 && (leads_the_trail || !would_flicker(composition, shot)),
            glide: Glide::new(composition, steps, shot),
            trail: trail(&composition.style.settings, settings, shot),
            steps,
            hides_marks: false,
            shade: 0.0,
            choice: None,
        }
    }

    /// Returns the heads, the trail and the other things that this frame adds to `composition`, which is the main view
    /// or an inset.
    pub fn movement_in(&self, composition: &Composition, moment: &Moment) -> Movement {
        let heads = MovingHeads {
            is_under_way: moment.steps < composition.track.tally.steps || self.hides_marks,
            are_shown: self.has_head,
            hide_the_marks: self.hides_marks,
            are_among_numbers: composition.opacities.numbers >= 1.0,
            walkers: self.heads(composition, moment),
        };
        let choice = self.choice.as_ref();
        Movement {
            heads,
            trail: self.trail_shapes(composition, moment.steps),
            shade: self.shade,
            choice: choice
                .map(|choice| choice.shapes(&composition.frame.view, composition.style.theme))
                .unwrap_or_default(),
            grounds: choice.into_iter().flat_map(ShownChoice::grounds).collect(),
            ..Movement::default()
        }
    }

    fn heads(&self, Composition { pens, ramps, frame, .. }: &Composition, moment: &Moment) -> Vec<Head> {
        let view = &frame.view;
        let at_rest = |square, step| Head::at_rest(square, step, view, &ramps.full);
        let mut heads: Vec<Head> = moment.members.iter().map(|member| at_rest(member.last, member.last_step)).collect();
        if heads.is_empty() {
            heads.push(at_rest(moment.last, moment.steps));
        }
        if let Some(Glide { segment: Segment { step, from, to, .. }, part }) = self.glide {
            let place = pens.line(view).along(view, from, to, part);
            heads[usize::from(self.steps.walker_of(step)) - 1] = Head { place, ..at_rest(from, step) };
        }
        heads
    }

    /// Returns the shapes of the trail after `steps` steps, and of the part of the next step that has been made.
    fn trail_shapes(&self, composition: &Composition, steps: u64) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let Trail { steps: length, strength } = self.trail.unwrap_or(Trail { steps: 0, strength: 0.0 });
        let near = composition.frame.view.squares().widened(1);
        self.steps.list.for_each(steps.saturating_sub(length)..steps, near, |segment| {
            let stage = (steps - segment.step) * TRAIL_STAGES / length;
            let glow = strength * (TRAIL_STAGES - stage) as f64 / TRAIL_STAGES as f64;
            draw_step(composition, Glide { segment, part: 1.0 }, glow, &mut shapes);
        });
        if let Some(glide) = self.glide
            && composition.style.settings.layers.path
        {
            draw_step(composition, glide, strength, &mut shapes);
        }
        shapes
    }
}

impl Glide {
    /// Returns the step that is under way in `shot`, if any. In a window, the glide covers only the visible part of the
    /// step.
    fn new(Composition { style, frame, .. }: &Composition, steps: &KeptSteps, shot: Shot) -> Option<Self> {
        let view = &frame.view;
        let part = Some(shot.progress.fract()).filter(|&part| part > 0.0)?;
        let mut blocks = steps.list.blocks(shot.steps()..shot.steps() + 1, Bounds::EVERYWHERE);
        let segment = blocks.next()?.segments().next()?;
        let inside = style.settings.window.and(view.area.clip_line(view.pixel(segment.from), view.pixel(segment.to)));
        let (enters, leaves) = inside.unwrap_or((0.0, 1.0));
        Some(Self { segment, part: enters + (leaves - enters) * part })
    }
}

/// Appends to `shapes` the line of a step as far as it has been made, or a disc at its end if no path is drawn. A step
/// that a spotlight hides adds nothing. `glow` runs from 0 for the step's final look to 1 for the newest end of a
/// trail.
fn draw_step(composition: &Composition, Glide { segment, part }: Glide, glow: f64, shapes: &mut Vec<Shape>) {
    let Composition { style, pens, ramps, frame, .. } = composition;
    let view = &frame.view;
    let is_lit = composition.lit().is_none_or(|lit| lit.contains(segment.step));
    if !is_lit && style.settings.dim == 0.0 {
        return;
    }
    let is_a_team = style.settings.colours_walkers();
    let has_a_white_line = style.wanted_marks(&composition.track.ending).any(|mark| mark == BuiltInMark::Longest);
    let tint = if has_a_white_line || is_a_team { FAINT_TRAIL_TINT } else { TRAIL_TINT };
    let widening = if is_a_team { TRAIL_WIDENING_IN_A_TEAM } else { TRAIL_WIDENING };
    let colour =
        mixed(if is_lit { &ramps.full } else { &ramps.dim }.colour(segment.step), style.theme.ink, tint * glow);
    if style.settings.layers.path {
        let pen = pens.line(view);
        let width = (pen.width * (1.0 + widening * glow)).max(LEAST_TRAIL_WIDTH * glow);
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
