//! Runs the command in a folder of its own, and reads what it wrote.

use image::{AnimationDecoder, RgbaImage, imageops};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

pub const WALKPLOT: &str = env!("CARGO_BIN_EXE_walkplot");

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const YELLOW: [u8; 4] = [255, 255, 0, 255];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 240, 40, 255];
pub const BLUE: [u8; 4] = [30, 80, 255, 255];
pub const PINK: [u8; 4] = [255, 120, 200, 255];

/// A fixed seed, unless `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for a longer hunt.
pub fn seeded(cases: u32) -> Config {
    let config = Config { failure_persistence: None, max_shrink_iters: 300, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_some() {
        config
    } else {
        Config { cases, rng_seed: RngSeed::Fixed(346_429), ..config }
    }
}

/// Seeded values, for a test that must have them all at once.
pub fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded(0));
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(WALKPLOT);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Outcome {
        let outcome = self.run(line);
        assert_eq!(outcome.status, Some(0), "{line}\n{}", outcome.stderr);
        outcome
    }

    /// Asserts the exit status and the words of the message, and that the folder is as it was.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, words: &str) {
        let before = self.names();
        let outcome = self.run(line);
        assert!(outcome.status == Some(status), "{line}\nwanted {words:?}, got {outcome:?}");
        assert!(outcome.stderr.contains(words), "{line}\nwanted {words:?}, got {outcome:?}");
        assert_eq!(self.names(), before, "{line}");
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbaImage {
        image::load_from_memory(&self.bytes(name)).unwrap().into_rgba8()
    }

    /// The DATA line.
    #[track_caller]
    pub fn terms(&self, flags: &str) -> String {
        self.ok(&format!("-q {flags}")).stdout.trim().into()
    }

    #[track_caller]
    pub fn facts(&self, flags: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{flags} --format json -")).stdout).unwrap()
    }

    #[track_caller]
    pub fn picture(&self, flags: &str) -> Picture {
        let facts = self.facts(&format!("{flags} still.png"));
        Picture { image: self.image("still.png"), facts }
    }

    /// The composited frames of a GIF or an APNG, each with its delay in milliseconds.
    pub fn frames(&self, name: &str) -> Vec<(RgbaImage, u32)> {
        let bytes = Cursor::new(self.bytes(name));
        let frames = match name.ends_with(".gif") {
            true => image::codecs::gif::GifDecoder::new(bytes).unwrap().into_frames(),
            false => image::codecs::png::PngDecoder::new(bytes).unwrap().apng().unwrap().into_frames(),
        };
        let split = |frame: image::Frame| {
            let (above, below) = frame.delay().numer_denom_ms();
            (frame.into_buffer(), above / below)
        };
        frames.map(Result::unwrap).map(split).collect()
    }

    /// An SVG as resvg draws it.
    pub fn rendered(&self, name: &str) -> RgbaImage {
        let tree = resvg::usvg::Tree::from_data(&self.bytes(name), &Default::default(), &Default::default()).unwrap();
        let size = tree.size().to_int_size();
        let mut pixmap = resvg::tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
        RgbaImage::from_raw(size.width(), size.height(), pixmap.take()).unwrap()
    }
}

pub struct Picture {
    pub image: RgbaImage,
    pub facts: Value,
}

impl Picture {
    /// The pixel at a place on the board, by the formula of the facts file.
    pub fn place(&self, x: f64, y: f64) -> (u32, u32) {
        let (across, down) = self.exact_place(x, y);
        (across as u32, down as u32)
    }

    pub fn exact_place(&self, x: f64, y: f64) -> (f64, f64) {
        let picture = &self.facts["pictures"][0];
        let along = |axis: usize| {
            let [origin, x_axis, y_axis] =
                ["origin_px", "x_axis_px", "y_axis_px"].map(|key| picture[key][axis].as_f64().unwrap());
            origin + x * x_axis + y * y_axis
        };
        (along(0), along(1))
    }

    pub fn caption(&self) -> &str {
        self.facts["caption"].as_str().unwrap()
    }

    pub fn at(&self, x: f64, y: f64) -> [u8; 4] {
        let (x, y) = self.place(x, y);
        self.image.get_pixel(x, y).0
    }

    pub fn on(&self, square: &Value) -> [u8; 4] {
        self.midway(square, square)
    }

    pub fn midway(&self, from: &Value, to: &Value) -> [u8; 4] {
        let middle = |axis: &str| (from[axis].as_f64().unwrap() + to[axis].as_f64().unwrap()) / 2.0;
        self.at(middle("x"), middle("y"))
    }
}

pub fn count(image: &RgbaImage, colour: [u8; 4]) -> usize {
    image.pixels().filter(|pixel| pixel.0 == colour).count()
}

const SCREEN: u32 = 700;

fn on_screen(image: &RgbaImage) -> RgbaImage {
    let shrunk = |side: u32| (side * SCREEN / image.width().max(image.height()).max(SCREEN)).max(1);
    imageops::thumbnail(image, shrunk(image.width()), shrunk(image.height()))
}

/// The share of the coloured pixels that the rarest quarter of the spectrum has.
pub fn spread(image: &RgbaImage) -> f64 {
    use palette::{FromColor, Hsv, Srgb};
    let mut quarters = [0u32; 4];
    for pixel in image.pixels().filter(|pixel| pixel.0 != BLACK) {
        let colour = Hsv::from_color(Srgb::new(pixel[0], pixel[1], pixel[2]).into_format::<f32>());
        let degrees = (colour.hue.into_positive_degrees() + 20.0) % 360.0 - 20.0;
        if colour.saturation > 60.0 / 255.0 && colour.value > 30.0 / 255.0 {
            quarters[[47.0, 138.0, 207.0].partition_point(|&edge| edge <= degrees)] += 1;
        }
    }
    f64::from(*quarters.iter().min().unwrap()) / f64::from(quarters.iter().sum::<u32>().max(1))
}

/// The brightest channel of the pixel that the middle of all the light falls on.
pub fn brightness(image: &RgbaImage) -> u64 {
    let mut values: Vec<u64> =
        on_screen(image).pixels().map(|pixel| pixel[0].max(pixel[1]).max(pixel[2]).into()).collect();
    values.sort_unstable();
    let all: u64 = values.iter().sum();
    let mut so_far = 0;
    values.retain(|value| {
        so_far += value;
        2 * so_far >= all
    });
    values[0]
}

/// The mean and the greatest difference of a channel.
#[track_caller]
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> (f64, u8) {
    assert_eq!(a.dimensions(), b.dimensions());
    let gaps = || a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b));
    (gaps().map(f64::from).sum::<f64>() / (a.len() / 4 * 3) as f64, gaps().max().unwrap())
}

/// The rows of a CSV that walkplot wrote: step, square, x, y, term.
pub fn rows(csv: &str) -> Vec<[i64; 5]> {
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap();
    csv.lines().skip(1).map(row).collect()
}

/// A stream that can be read after the library has written to it.
#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<Vec<u8>>>);

impl Shared {
    pub fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl std::io::Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Returns the texts of an SVG, in order.
pub fn texts(svg: &str) -> Vec<String> {
    svg.split("aria-label=\"").skip(1).map(|rest| rest.split('"').next().unwrap().replace("&#39;", "'")).collect()
}
