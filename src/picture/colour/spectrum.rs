//! The default colours, from red to violet.

use crate::render::scene::Rgb;
use palette::color_difference::EuclideanDistance;
use palette::{FromColor, Mix, Oklab, Srgb};
use std::sync::LazyLock;

/// The control points of the default spectrum's curve, from red to violet. Blue and violet are lightened, so that late
/// steps show on black and on red.
const CONTROL_POINTS: [Rgb; 9] = [
    [255, 24, 16],
    [255, 128, 0],
    [255, 222, 0],
    [190, 240, 0],
    [30, 232, 40],
    [0, 228, 190],
    [0, 168, 255],
    [88, 104, 255],
    [206, 130, 255],
];

/// The number of rounds of corner cutting that smooth the spectrum's curve. Each doubles its points.
const SMOOTHING_ROUNDS: usize = 5;

/// The points of the smoothed curve, each with its distance along the curve in Oklab.
static CURVE: LazyLock<Vec<(f64, Srgb<f64>)>> = LazyLock::new(|| {
    // Smoothing in sRGB cannot leave the gamut, so no clamping puts a corner back.
    let mut points: Vec<Srgb<f64>> = CONTROL_POINTS.iter().map(|&colour| Srgb::from(colour).into_format()).collect();
    for _ in 0..SMOOTHING_ROUNDS {
        points = cut_corners(&points);
    }
    let mut curve = Vec::new();
    let mut distance = 0.0;
    let mut previous = Oklab::from_color(points[0]);
    for point in points {
        let current = Oklab::from_color(point);
        distance += current.distance(previous);
        previous = current;
        curve.push((distance, point));
    }
    curve
});

/// Returns the colour that lies `part` of the way from red to violet. Equal differences in `part` look equal.
pub fn colour_at(part: f64) -> Rgb {
    let distance = part * CURVE[CURVE.len() - 1].0;
    let index = CURVE.partition_point(|&(along, _)| along < distance).clamp(1, CURVE.len() - 1);
    let (start, before) = CURVE[index - 1];
    let (end, after) = CURVE[index];
    before.mix(after, (distance - start) / (end - start)).into_format::<u8>().into()
}

/// Makes one round of Chaikin's smoothing, which keeps the two ends.
fn cut_corners(points: &[Srgb<f64>]) -> Vec<Srgb<f64>> {
    let mut smoothed = vec![points[0]];
    for pair in points.windows(2) {
        smoothed.extend([0.25, 0.75].map(|part| pair[0].mix(pair[1], part)));
    }
    smoothed.push(points[points.len() - 1]);
    smoothed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::colour::perception::difference;

    #[test]
    fn neighbouring_colours_are_equally_far_apart() {
        let colours: Vec<Rgb> = (0..=50).map(|index| colour_at(f64::from(index) / 50.0)).collect();
        let steps: Vec<f64> = colours.windows(2).map(|pair| difference(pair[0], pair[1])).collect();
        let mean = steps.iter().sum::<f64>() / 50.0;
        assert!(steps.iter().all(|step| (step / mean - 1.0).abs() < 0.15), "{steps:?}");
        assert_eq!([colours[0], colours[50]], [CONTROL_POINTS[0], CONTROL_POINTS[8]]);
    }
}
