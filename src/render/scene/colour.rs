//! Colours in sRGB.

pub type Rgb = [u8; 3];

pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];

/// Returns the colour that is `part` / 255 of the way from `from` to `to`, by interpolating the sRGB values.
#[inline]
pub fn mix(from: Rgb, to: Rgb, part: u8) -> Rgb {
    let part = u32::from(part);
    [0, 1, 2]
        .map(|channel| ((u32::from(from[channel]) * (255 - part) + u32::from(to[channel]) * part + 127) / 255) as u8)
}

/// Formats a colour as `#rrggbb`.
pub fn css([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Returns black or white, whichever is easier to read on the given colour.
pub fn contrasting([red, green, blue]: Rgb) -> Rgb {
    /// The luma that separates dark colours from light ones, on a scale from 0 to 2550.
    const MIDDLE_LUMA: u32 = 1300;
    let luma = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
    if luma > MIDDLE_LUMA { BLACK } else { WHITE }
}
