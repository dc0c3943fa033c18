//! Colours in sRGB.

pub type Rgb = [u8; 3];

pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];

/// `part` 255ths of the way from one colour to another, as a pixel that is partly covered is.
#[inline]
pub fn mix(from: Rgb, to: Rgb, part: u8) -> Rgb {
    let part = u32::from(part);
    [0, 1, 2]
        .map(|channel| ((u32::from(from[channel]) * (255 - part) + u32::from(to[channel]) * part + 127) / 255) as u8)
}

/// `#rrggbb`.
pub fn css([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Black or white, whichever reads on this colour.
pub fn contrasting([red, green, blue]: Rgb) -> Rgb {
    /// Half way, in tenths of a level.
    const MIDDLE_LUMA: u32 = 1300;
    let luma = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
    if luma > MIDDLE_LUMA { BLACK } else { WHITE }
}

/// The everyday name of the nearest everyday colour.
pub fn plain_name(colour: Rgb) -> &'static str {
    const NAMED: [(&str, Rgb); 18] = [
        ("black", BLACK),
        ("white", WHITE),
        ("gray", [100; 3]),
        ("gray", [170; 3]),
        ("red", [230, 20, 20]),
        ("orange", [255, 145, 0]),
        ("yellow", [255, 235, 0]),
        ("green", [40, 230, 50]),
        ("green", [0, 135, 40]),
        ("teal", [0, 150, 160]),
        ("cyan", [0, 245, 235]),
        ("blue", [0, 165, 255]),
        ("blue", [10, 50, 220]),
        ("violet", [200, 120, 255]),
        ("purple", [130, 30, 160]),
        ("magenta", [255, 0, 230]),
        ("pink", [255, 150, 190]),
        ("brown", [135, 75, 30]),
    ];
    let distance = |other: &Rgb| colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
    NAMED.iter().min_by_key(|(_, other)| distance(other)).map_or("", |(name, _)| name)
}
