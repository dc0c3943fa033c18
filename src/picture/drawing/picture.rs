//! One picture of a subject: what must be kept for it, and how it is written.

use super::study::{MeasuredForm, Study};
use super::two_panels::TwoPanels;
use crate::base::budget::Allowance;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::wording::quoted;
use crate::picture::colour::hues::MAX_CATEGORIES;
use crate::picture::composition::Composition;
use crate::picture::graph::{Graph, graph_size};
use crate::picture::layout::medium::{Medium, keep_for_cells, keep_for_still};
use crate::picture::panel_choice::PanelChoice;
use crate::picture::pens::Pens;
use crate::picture::text::caption::{Caption, Findings};
use crate::picture::text::print;
use crate::recipe::{Camera, ColourSpan, FilmSettings, Size};
use crate::render::encode::{self, Context, Metadata, Out, PictureFormat, StillFormat, html, png};
use crate::render::scene::{Film, Scene};
use crate::subject::{Forecast, Setup, Subject};
use crate::track::Keep;
use crate::track::facts::Picture;

/// A request for one picture in one format, with the size and the film settings that apply to it.
#[derive(Clone)]
pub struct Drawing<'a> {
    pub(super) setup: &'a Setup,
    pub(super) forecast: Forecast,
    pub format: PictureFormat,
    pub medium: Medium,
    pub size: Size,
    pub film: FilmSettings,

    /// Whether to spend time on making the file smaller.
    max_compression: bool,
    /// Whether the whole picture will be held in memory as pixels, even if its format could be streamed.
    pub is_held_in_memory: bool,
}

/// A report on a picture that has been written: its dimensions, number of frames, caption and messages.
pub struct Drawn {
    pub picture: Picture,
    pub frames: usize,
    /// The caption of the still, or of a film's last frame.
    pub caption: Caption,
    pub notes: Vec<Message>,
}

/// A still picture of a board or a graph that has been laid out, and can make the scene to render.
pub enum Still<'a> {
    OfSquares(Box<Composition<'a>>),
    TwoPanels(TwoPanels<'a>),
    Graph(Box<Graph<'a>>),
}

impl Still<'_> {
    pub fn scene(&self) -> Scene<'_> {
        match self {
            Self::OfSquares(composition) => composition.still(),
            Self::TwoPanels(panels) => panels.scene(),
            Self::Graph(graph) => graph.scene(),
        }
    }

    pub fn findings(&self) -> Findings {
        match self {
            Self::OfSquares(composition) => composition.findings(),
            Self::TwoPanels(_) => Findings::default(),
            Self::Graph(graph) => graph.findings(),
        }
    }

    /// Returns the caption of this still, which has been laid out from `study` and has these `findings`.
    pub fn caption(&self, study: &Study, findings: &Findings) -> Caption {
        let mut caption = Caption::new(study.subject, &study.style, findings);
        if let Self::TwoPanels(panels) = self {
            panels.describe(&mut caption);
        }
        caption
    }
}

impl<'a> Drawing<'a> {
    pub fn new(setup: &'a Setup, format: PictureFormat) -> Self {
        Self::with_camera(setup, format, setup.film.camera)
    }

    /// Creates the request for a picture of a `subject` that has been computed. A film of a filling with few values,
    /// or of many rival pieces, starts close by default, since their fine pattern cannot be read from afar.
    pub fn for_subject(setup: &'a Setup, format: PictureFormat, subject: &Subject) -> Self {
        const MANY_PIECES: u64 = 10_000;
        let values = subject.facts().values.as_ref();
        let has_few_values =
            values.is_some_and(|values| values.greatest.abs_diff(values.least) < MAX_CATEGORIES as u64);
        let has_many_rivals = matches!(subject, Subject::Cells(_))
            && setup.picture.colours_walkers()
            && subject.facts().steps >= MANY_PIECES;
        let starts_close = (has_few_values || has_many_rivals) && !setup.film.is_framed;
        Self::with_camera(setup, format, if starts_close { Camera::Grow } else { setup.film.camera })
    }

    fn with_camera(setup: &'a Setup, format: PictureFormat, camera: Camera) -> Self {
        let can = format.capabilities();
        let is_moving = matches!(format, PictureFormat::Film(_)) && setup.film.frames != Some(1);
        let camera_moves = is_moving && camera != Camera::Fixed;
        let medium = Medium {
            name: can.name,
            is_moving,
            camera_moves,
            needs_even_sides: can.needs_even_sides,
            max_side: can.max_side,
            default_side: if camera_moves { can.moving_side } else { can.default_side },
        };
        let forecast = setup.forecast();
        let size = match (forecast, setup.picture.size) {
            (Forecast::Series, size) => {
                let [width, height] = graph_size(size);
                Size::Exact(width, height)
            }
            // A following camera's `scale` is that of its close-up, and says nothing of the picture's size.
            (_, Size::Scale(_)) if is_moving && setup.film.zoom.is_some() => Size::Auto,
            (_, size) => size,
        };
        // A rate that the format cannot play is met by dropping frames.
        let film = FilmSettings { kept_share: (can.max_fps / setup.film.fps).min(1.0), camera, ..setup.film };
        Self { setup, forecast, format, medium, size, film, max_compression: false, is_held_in_memory: false }
    }

    pub fn study<'b>(&self, subject: &'b Subject, allowance: &Allowance) -> Result<Study<'b>> {
        if let Some(on_board) = subject.on_board() {
            self.check_growth(&on_board.track.tally)?;
        }
        let study = Study::new(subject, &self.setup.picture, self.medium, self.is_in_order(), allowance)?;
        if !self.is_in_order()
            && let Some(choice) = PanelChoice::find(&self.setup.picture, subject)
        {
            return study.with_panels(choice, self.medium, allowance);
        }
        Ok(study)
    }

    /// Returns whether the picture has a scale in pixels per square. Only a graph has none.
    pub fn has_scale(&self) -> bool {
        !matches!(self.forecast, Forecast::Series)
    }

    pub fn compressed_harder(&self) -> Self {
        Self { max_compression: true, ..self.clone() }
    }

    /// Returns whether the picture needs to know the order of the steps, as every format but a still does. Even a film
    /// of one frame is made from a timeline.
    fn is_in_order(&self) -> bool {
        !matches!(self.format, PictureFormat::Still(_))
    }

    pub fn keep(&self) -> Keep {
        match self.forecast {
            Forecast::Series => self.setup.keep_for_a_graph(),
            Forecast::Path(_) | Forecast::Cells { .. } if self.is_in_order() => Keep::Steps,
            Forecast::Path(extent) => keep_for_still(&self.setup.picture, extent.board.lattice()),
            Forecast::Cells { walkers, variables, .. } => keep_for_cells(&self.setup.picture, variables, walkers),
        }
    }

    pub fn still<'b>(&self, study: &'b Study, host: &dyn Host) -> Result<Still<'b>> {
        let Study { subject, form, style, colour_map, panels } = study;
        // A picture that is shrunk to fit a limit on its bytes has one panel.
        if let (Some((choice, studies)), Size::Auto) = (panels, self.size) {
            return Ok(Still::TwoPanels(TwoPanels::new(choice, studies, self.medium)?));
        }
        match form {
            MeasuredForm::OnBoard(measures) => {
                let composition =
                    Composition::new(subject, colour_map, Pens::new(style, measures), self.size, self.medium)?;
                self.check_canvas(composition.frame.width, composition.frame.height, host)?;
                self.check_squares(composition.frame.view.squares().area())?;
                Ok(Still::OfSquares(composition.into()))
            }
            MeasuredForm::Series(terms) => Ok(Still::Graph(Graph::new(terms, style, colour_map, self.size)?.into())),
        }
    }

    pub fn film<'b>(&'b self, study: &'b Study, host: &dyn Host) -> Result<Film<'b>> {
        self.composition(self.still(study, host)?)?.into_film(self.film, self.setup)
    }

    /// Returns the composition of `still`. It fails for a graph, which cannot be a film or a zoomable page.
    fn composition<'b>(&self, still: Still<'b>) -> Result<Composition<'b>> {
        match still {
            Still::OfSquares(composition) => Ok(*composition),
            Still::Graph(_) | Still::TwoPanels(_) => refuse!("a graph has no {}", self.medium.name),
        }
    }

    pub fn write(&self, study: &Study, out: Out, host: &dyn Host) -> Result<Drawn> {
        let still = self.still(study, host)?;
        let findings = still.findings();
        let caption = still.caption(study, &findings);
        let mut notes = study.colour_map.warnings(&study.style);
        if let Some(opening) = study.style.opening
            && self.format != PictureFormat::Explorer
        {
            notes.push(Message::note(format!(
                "The walk runs off in a straight line, so the picture ends after step {}; with ⟨size⟩ it shows all.",
                opening.last_step
            )));
        }
        if study.style.period.is_some() && self.format != PictureFormat::Explorer {
            notes.push(Message::note(
                "The pattern repeats, so the picture shows only a part; with ⟨size⟩ it shows all.",
            ));
        }
        let unframed = study.style.unframed();
        let stored_caption = match self.format {
            PictureFormat::Explorer => Caption::new(study.subject, &unframed, &findings.for_the_viewer()),
            PictureFormat::Still(_) | PictureFormat::Film(_) => caption.clone(),
        };
        let metadata = Metadata {
            recipe: Some(self.setup.recipe.shareable_toml()),
            title: self.setup.title(),
            author: self.setup.credit.author.clone(),
            caption: stored_caption.text(),
        };
        let print_size = self.setup.picture.print_size;
        let context = Context { metadata: &metadata, print_size, max_compression: self.max_compression, host };
        let (picture, frames) = match self.format {
            PictureFormat::Still(format) => {
                let scene = still.scene();
                print::check_texts(&scene, &self.setup.picture)?;
                encode::write_still(format, &scene, &context, out)?;
                if format == StillFormat::Png {
                    notes.extend(png::warning(scene.width, scene.height));
                }
                notes.extend(self.warnings_of_empty_marks(&findings));
                (scene.describe(), 1)
            }
            PictureFormat::Film(format) => {
                let film = self.composition(still)?.into_film(self.film, self.setup)?;
                notes.extend(self.notes_on_the_film(study));
                let described = (film.still.describe(), film.timing.frames());
                encode::write_film(format, film, &context, out)?;
                described
            }
            PictureFormat::Explorer => {
                let composition = self.composition(still)?;
                let scene = composition.still();
                html::write(&scene, &composition.explorer(&unframed)?, &context, out)?;
                (scene.describe(), 1)
            }
        };
        Ok(Drawn { picture, frames, caption, notes })
    }

    fn warnings_of_empty_marks(&self, findings: &Findings) -> Vec<Message> {
        let item = if self.has_scale() { "square in the picture" } else { "term" };
        let conditions = findings.empty_marks.iter().map(|&index| &self.setup.picture.own_marks[index].condition);
        let of_marks = conditions.filter(|condition| condition.key == "mark");
        of_marks.map(|condition| Message::warning(format!("{} marks no {item}.", quoted(&condition.source)))).collect()
    }

    fn notes_on_the_film(&self, study: &Study) -> Vec<Message> {
        let mut notes = Vec::new();
        let fps = self.film.fps;
        let max_fps = self.format.capabilities().max_fps;
        if fps > max_fps && self.medium.is_moving {
            notes.push(Message::note(format!(
"Browsers play a GIF or an APNG at up to {max_fps} frames a second, so ⟨fps {fps}⟩ is met by dropping frames."
)));
        }
        if self.film.colour_span == Some(ColourSpan::SoFar) && !study.colour_map.can_span_so_far() {
            notes.push(Message::warning("⟨color-span⟩ has no effect, since the colours stand for values."));
        }
        notes
    }
}
