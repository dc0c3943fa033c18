//! The few shapes that everything but the path is made of. Places are in pixels.

use crate::recipe::Rgb;

pub type Spot = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Disc,
    Square,
    Diamond,
}

impl Form {
    /// The corners for a radius of 1, sized to look as heavy as the disc. A disc has none.
    pub fn corners(self) -> Option<[Spot; 4]> {
        match self {
            Self::Disc => None,
            Self::Square => Some([(0.9, 0.9), (-0.9, 0.9), (-0.9, -0.9), (0.9, -0.9)]),
            Self::Diamond => Some([(1.25, 0.0), (0.0, 1.25), (-1.25, 0.0), (0.0, -1.25)]),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// With round ends.
    Line {
        from: Spot,
        to: Spot,
        width: f64,
        colour: Rgb,
    },
    Dot {
        centre: Spot,
        radius: f64,
        form: Form,
        colour: Rgb,
    },
    Block {
        area: super::Area,
        colour: Rgb,
    },
    /// `start` is the left end of the baseline.
    Text {
        start: Spot,
        size: f64,
        text: String,
        colour: Rgb,
    },
}

impl Shape {
    /// Text whose digits are centred on the height of `at`. `anchor` is 0 to start there, 1 to end there.
    pub fn text(at: Spot, anchor: f64, size: f64, text: String, colour: Rgb) -> Self {
        let start = (at.0 - anchor * size * super::font::width(&text), at.1 + size * super::font::DIGIT_HEIGHT / 2.0);
        Self::Text { start, size, text, colour }
    }
}

/// `part` 255ths of the way from one colour to another.
#[inline]
pub fn mix(from: Rgb, to: Rgb, part: u8) -> Rgb {
    let part = u32::from(part);
    [0, 1, 2]
        .map(|channel| ((u32::from(from[channel]) * (255 - part) + u32::from(to[channel]) * part + 127) / 255) as u8)
}

/// `#rrggbb`.
pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The range of t, within 0 to 1, for which `from + t (to - from)` lies in `area`.
pub fn part_within(from: Spot, to: Spot, area: super::Area) -> Option<(f64, f64)> {
    let axes = [(from.0, to.0, area.left, area.right), (from.1, to.1, area.top, area.bottom)];
    axes.into_iter().try_fold((0.0f64, 1.0f64), |(enter, leave), (start, end, low, high)| {
        if start == end {
            return (low as f64..=high as f64).contains(&start).then_some((enter, leave));
        }
        let [a, b] = [low, high].map(|edge| (edge as f64 - start) / (end - start));
        Some((enter.max(a.min(b)), leave.min(a.max(b)))).filter(|(enter, leave)| enter <= leave)
    })
}
