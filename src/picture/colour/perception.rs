//! How different two colours look, to readers with normal colour vision and to colour-blind readers.

use crate::render::scene::Rgb;
use palette::color_difference::{EuclideanDistance, Wcag21RelativeContrast};
use palette::{Clamp, FromColor, LinSrgb, Oklab, Srgb, convert::FromColorUnclamped};

/// For each kind of vision, the matrix that takes linear red, green and blue to what is seen. The first is normal
/// vision. The others are protanopia and deuteranopia, from Machado, Oliveira and Fernandes (2009).
const VISIONS: [[[f64; 3]; 3]; 3] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
];

/// Returns the distance between two colours in Oklab, where black and white are 1 apart.
#[cfg(test)]
pub fn difference(a: Rgb, b: Rgb) -> f64 {
    oklab(a).distance(oklab(b))
}

/// Returns the distance between two colours in Oklab, for the readers to whom they look most alike.
pub fn least_difference(a: Rgb, b: Rgb) -> f64 {
    let differences =
        VISIONS.map(|vision| Oklab::from_color(seen(a, vision)).distance(Oklab::from_color(seen(b, vision))));
    differences.into_iter().fold(f64::INFINITY, f64::min)
}

/// Returns the WCAG contrast ratio of two colours, from 1 to 21.
pub fn contrast(a: Rgb, b: Rgb) -> f64 {
    linear(a).relative_contrast(linear(b))
}

/// Returns the [`contrast`] for the readers to whom it is lowest.
pub fn least_contrast(a: Rgb, b: Rgb) -> f64 {
    let contrasts = VISIONS.map(|vision| seen(a, vision).relative_contrast(seen(b, vision)));
    contrasts.into_iter().fold(f64::INFINITY, f64::min)
}

pub fn oklab(colour: Rgb) -> Oklab<f64> {
    Oklab::from_color(linear(colour))
}

pub fn from_oklab(colour: Oklab<f64>) -> Rgb {
    Srgb::from_color_unclamped(colour).clamp().into_format::<u8>().into()
}

fn linear(colour: Rgb) -> LinSrgb<f64> {
    Srgb::from(colour).into_format::<f64>().into_linear()
}

fn seen(colour: Rgb, vision: [[f64; 3]; 3]) -> LinSrgb<f64> {
    let (red, green, blue) = linear(colour).into_components();
    LinSrgb::from(vision.map(|row| row[0] * red + row[1] * green + row[2] * blue)).clamp()
}
