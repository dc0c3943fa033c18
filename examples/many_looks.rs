//! Walks once, and draws the walk three ways: as pixels, as frames, and as bytes.

use walkplot::{Format, Look, Recipe, Walk};

fn main() -> Result<(), walkplot::Error> {
    let walk = Walk::new(&Recipe::open("trapped-knight")?)?;
    let image = walk.image(&Look::new().with_size(640, 480).with("colors", "magma")?)?;
    let mut frames = Vec::new();
    walk.for_each_frame(&Look::new().with_frames(10), |frame| frames.push(frame))?;
    let mut svg = Vec::new();
    walk.write(&Look::new().with_legend(true), Format::Svg, &mut svg)?;
    println!("{:?} px, {} frames, {} bytes of SVG", image.dimensions(), frames.len(), svg.len());
    Ok(())
}
