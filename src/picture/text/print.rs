//! The least size of text in a picture that is to be printed.

use crate::base::error::{Result, refuse};
use crate::base::wording::quoted;
use crate::recipe::PictureSettings;
use crate::render::encode::PictureFormat;
use crate::render::encode::print_size::POINTS_PER_INCH;
use crate::render::scene::{Content, Scene, Shape};

/// The smallest font size that journals accept in a figure, in points.
pub const LEAST_POINTS: f64 = 6.0;

/// Returns the least size of text in whole pixels, or 0 for a picture that has no size on paper.
pub fn least_text_size(settings: &PictureSettings) -> f64 {
    settings.print_size.map_or(0.0, |print_size| (LEAST_POINTS * f64::from(print_size.dpi) / POINTS_PER_INCH).ceil())
}

/// Fails if `dpi` would neither be recorded in the format nor set the number of pixels.
pub fn check_format(settings: &PictureSettings, format: PictureFormat) -> Result<()> {
    let capabilities = format.capabilities();
    let has_only_dpi = settings.print_size.is_some_and(|print_size| print_size.asked_inches.is_none());
    if has_only_dpi && !capabilities.has_print_size {
        refuse!("{} cannot record ⟨dpi⟩; give a length too, as in `⟨size 85mm⟩`, or write a .png", capabilities.name);
    }
    Ok(())
}

/// Fails if the picture has a size on paper and a text in the scene's overlays is smaller than [`least_text_size`], as
/// when it had to shrink to fit.
pub fn check_texts(scene: &Scene, settings: &PictureSettings) -> Result<()> {
    let least = least_text_size(settings);
    for overlay in &scene.overlays {
        let Content::Shapes(shapes) = &overlay.content else { continue };
        for shape in shapes {
            if let Shape::Text { size, text, .. } = shape
                && *size < least
            {
                refuse!("{} does not fit at {LEAST_POINTS} pt; shorten it, or raise ⟨size⟩", quoted(text));
            }
        }
    }
    Ok(())
}
