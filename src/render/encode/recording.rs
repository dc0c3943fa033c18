//! Records the drawing commands of a scene as a panel of a sheet, and replays them at the panel's position.

use super::vector::{self, Plotter};
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::render::scene::{DrawingOrder, LineEnds, Panel, PixelPoint, PixelRect, Rgb, Scene, Shape};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most drawing commands in all the panels of a sheet (a grid of pictures) in SVG or PDF. Viewers take minutes to
/// draw more.
const MAX_ORDERS: u64 = 2_000_000;

/// Records the drawing commands for the panels of one sheet, from any thread, and enforces a limit on their total.
#[derive(Default)]
pub struct PanelRecorder {
    total: AtomicU64,
}

impl PanelRecorder {
    /// Returns the commands that draw `scene`, including its background, and adds their number to the total. Fails if
    /// the total, or the scene itself, passes a limit for vector formats.
    pub fn record(&self, scene: &Scene) -> Result<Vec<DrawingOrder>> {
        let mut tape = Tape { orders: Vec::new(), total: &self.total };
        if let Some(colour) = scene.colours.background {
            tape.begin_layer(scene.canvas(), LineEnds::Round);
            tape.shape(&Shape::Rectangle { area: scene.canvas(), colour });
        }
        vector::plot(scene, &mut tape)?;
        if self.total.load(Relaxed) > MAX_ORDERS {
            refuse!(
                "the panels pass the limit of {} lines and shapes for a sheet in SVG or PDF; lower ⟨steps⟩, or write a .png",
                grouped(MAX_ORDERS)
            );
        }
        tape.orders.shrink_to_fit();
        Ok(tape.orders)
    }
}

/// The drawing commands of one panel so far. Once the sheet's `total` passes the limit, further commands are dropped.
struct Tape<'a> {
    orders: Vec<DrawingOrder>,
    total: &'a AtomicU64,
}

impl Tape<'_> {
    fn push(&mut self, order: DrawingOrder) {
        if self.total.fetch_add(1, Relaxed) < MAX_ORDERS {
            self.orders.push(order);
        }
    }
}

impl Plotter for Tape<'_> {
    fn begin_layer(&mut self, clip: PixelRect, ends: LineEnds) {
        self.push(DrawingOrder::BeginLayer { clip, ends });
    }

    fn shape(&mut self, shape: &Shape) {
        self.push(DrawingOrder::Shape(shape.clone()));
    }

    fn dot_of_a_step(&mut self, centre: PixelPoint, radius: f64, colour: Rgb) {
        self.push(DrawingOrder::DotOfAStep { centre, radius, colour });
    }

    fn cell(&mut self, corners: &[PixelPoint], colour: Rgb) {
        self.push(DrawingOrder::Cell { corners: corners.into(), colour });
    }
}

/// Replays a panel's drawing commands on `plotter`, moved to `area`, which has the panel's size.
pub fn play(panel: &Panel, area: PixelRect, plotter: &mut impl Plotter) {
    let offset = PixelPoint::new(area.left as f64, area.top as f64);
    for order in &panel.orders {
        match order {
            DrawingOrder::BeginLayer { clip, ends } => {
                plotter.begin_layer(clip.shifted(area.left, area.top).intersect(area), *ends);
            }
            DrawingOrder::Shape(shape) => plotter.shape(&shape.shifted(area.left, area.top)),
            DrawingOrder::DotOfAStep { centre, radius, colour } => {
                plotter.dot_of_a_step(*centre + offset, *radius, *colour);
            }
            DrawingOrder::Cell { corners, colour } => {
                let corners: Vec<PixelPoint> = corners.iter().map(|&corner| corner + offset).collect();
                plotter.cell(&corners, *colour);
            }
        }
    }
}
