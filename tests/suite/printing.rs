//! Sizes on paper, and `dpi`.

use crate::support::Folder;

const FIGURE: &str = "sweep --walk A316667,A306527,hex-knight --steps 300 --per-row 3 --style print";

/// Returns the pixels per metre that a PNG records.
fn png_density(bytes: &[u8]) -> Option<[u32; 2]> {
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let density = reader.info().pixel_dims?;
    assert_eq!(density.unit, png::Unit::Meter);
    Some([density.xppu, density.yppu])
}

/// Returns the value of the first attribute with this name.
fn attribute<'a>(svg: &'a str, name: &str) -> &'a str {
    svg.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
}

/// Returns the size in points of each text in an SVG that is measured in millimetres.
fn text_points(svg: &str) -> Vec<f64> {
    /// The font's outlines have this many units to its size.
    const FONT_UNITS: f64 = 2048.0;
    let millimetres: f64 = attribute(svg, "width").trim_end_matches("mm").parse().unwrap();
    let pixels: f64 = attribute(svg, "viewBox").split(' ').nth(2).unwrap().parse().unwrap();
    let scales = svg.split("transform=\"matrix(").skip(1).map(|rest| rest.split(' ').next().unwrap());
    scales.map(|scale| scale.parse::<f64>().unwrap() * FONT_UNITS * millimetres / pixels * 72.0 / 25.4).collect()
}

#[test]
fn a_length_gives_the_pixels_and_the_resolution_is_recorded() {
    let folder = Folder::new();
    for (flags, size, dpi) in [
        ("--size 3x2in", (900, 600), 300),
        ("--size 3.375x2in --dpi 80", (270, 160), 80),
        ("--size 5.08cmx1in --dpi 150", (300, 150), 150),
        ("graph --size 85x50MM --dpi 254", (850, 500), 254),
        ("--size 400x300 --dpi 96", (400, 300), 96),
        ("sweep --moves king,knight --size 4x2in --dpi 200", (800, 400), 200),
    ] {
        folder.ok(&format!("{flags} --steps 50 a.png a.jpg"));
        assert_eq!([folder.image("a.png").dimensions(), folder.image("a.jpg").dimensions()], [size; 2], "{flags}");
        assert_eq!(png_density(&folder.bytes("a.png")), Some([(f64::from(dpi) / 0.0254).round() as u32; 2]));
        // The JFIF header has the unit, which is 1 for inches, and then the two densities.
        let [high, low] = u16::to_be_bytes(dpi);
        assert_eq!(folder.bytes("a.jpg")[13..18], [1, high, low, high, low], "{flags}");
    }
    folder.ok("--steps 50 --size 300 a.png");
    assert_eq!(png_density(&folder.bytes("a.png")), None);
}

#[test]
fn a_picture_keeps_its_size_on_paper_in_its_recipe() {
    let folder = Folder::new();
    folder.ok("--steps 50 --size 30mm --dpi 200 a.png");
    folder.ok("--walk a.png b.png");
    assert!(folder.bytes("a.png") == folder.bytes("b.png"));
}

#[test]
fn an_svg_has_the_asked_width_and_no_text_under_six_points() {
    let folder = Folder::new();
    for (flags, width) in [
        ("graph --moves knight --plot term/index --size 85mm".into(), "85mm"),
        ("--walk trapped-knight --inset end --legend --heading Trapped --size 12x8cm --dpi 600".into(), "120mm"),
        ("--terms 30 --numbers --size 3x3in".into(), "76.2mm"),
        (format!("{FIGURE} --legend --size 85mm"), "85mm"),
        (format!("{FIGURE} --size 170mm --dpi 100"), "170mm"),
    ] {
        folder.ok(&format!("{flags} a.svg"));
        let svg = folder.text("a.svg");
        assert_eq!(attribute(&svg, "width"), width);
        let points = text_points(&svg);
        assert!(points.len() > 3, "{flags}: {points:?}");
        assert!(points.iter().all(|&size| size > 5.99), "{flags}: {points:?}");
    }
}

#[test]
#[ignore = "needs pdfinfo"]
fn a_pdf_has_the_asked_page_size() {
    let folder = Folder::new();
    for (flags, page) in [
        ("--steps 99 --size 6x4in".into(), "432 x 288 pts"),
        ("graph --size 85x50mm --dpi 77".into(), "240.945 x 141.732 pts"),
        ("--steps 99 --size 600x300 --dpi 150".into(), "288 x 144 pts"),
        (format!("{FIGURE} --size 170mm"), "481.89 x "),
    ] {
        folder.ok(&format!("{flags} a.pdf"));
        let output = folder.program("pdfinfo").arg("a.pdf").output().unwrap();
        let info = String::from_utf8(output.stdout).unwrap();
        let size = info.lines().find_map(|line| line.strip_prefix("Page size:")).unwrap().trim();
        assert!(size.starts_with(page), "{flags}: {size}");
        assert!(output.stderr.is_empty(), "{flags}: {size}");
    }
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let folder = Folder::new();
    folder.fails("--size 0mm a.pdf", 2, "such as 85mm");
    folder.fails("--size 85ft a.pdf", 2, "85mm");
    folder.fails("--size 1e9in a.pdf", 2, "limit of 200 in");
    folder.fails("--size 1mm a.png", 2, "12 px at `--dpi 300`");
    folder.fails("--size 85mm --dpi 0 a.png", 2, "--dpi");
    folder.fails("--dpi 300 a.webp", 2, "WebP cannot record --dpi");
    folder.fails("--terms 300 --numbers --size 85mm a.pdf", 2, "--numbers would be under 6 pt");
    folder.fails("--legend --size 30mm a.pdf", 2, "no room for --legend with text of 6 pt");
    folder.fails(&format!("--size 40mm --heading {} a.pdf", "W".repeat(60)), 2, "does not fit at 6 pt");
    assert!(folder.names().is_empty());
}
