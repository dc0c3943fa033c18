//! Moves along lines: the lowest square on a rook's, bishop's or queen's, and the first on each ray.

use super::judge::Judge;
use crate::board::{Point, Shape};
use rustc_hash::FxHashMap;

/// A ray that finds nothing in this many squares has no candidate.
pub const RAY_LENGTH: usize = 1000;

/// How a ray ends.
pub enum RayEnd {
    Candidate,
    /// At a used-up square, or just off the board.
    Blocked(Point),
    Endless,
}

pub fn follow_ray(judge: &mut Judge, direction: Point) -> RayEnd {
    let mut point = judge.here;
    for _ in 0..RAY_LENGTH {
        point = point + direction;
        judge.work += 1;
        match judge.grid.glance(point) {
            None => return RayEnd::Blocked(point),
            Some(class) if judge.consider(point, class, 0) => return RayEnd::Candidate,
            Some(_) => {}
        }
    }
    RayEnd::Endless
}

/// Each line is cut in two near the origin, and the halves are followed outwards together until
/// they are past the shell of the best square.
pub struct Lines {
    directions: &'static [Point],
    /// For each half line, by its start and direction: the first square that may be open.
    first_open: FxHashMap<(Point, Point), Point>,
    limit: u64,
}

impl Lines {
    pub fn new(directions: &'static [Point], search_limit: u64) -> Self {
        // The numbers on a line grow fast, and large numbers are slow to test.
        Self { directions, first_open: FxHashMap::default(), limit: search_limit / 10 }
    }

    pub fn search(&mut self, judge: &mut Judge) {
        let shape = judge.grid.board.shape;
        let mut halves = Vec::with_capacity(8);
        for &direction in self.directions {
            let middle = middle(shape, judge.here, direction);
            for (start, direction) in [(middle, direction), (middle - direction, Point::ORIGIN - direction)] {
                let point = self.first_open.entry((start, direction)).or_insert(start);
                while shape.contains(*point) && judge.grid.glance(*point).is_none() {
                    *point = *point + direction;
                }
                halves.push((*point, direction));
            }
        }
        let mut looks = 0;
        while !halves.is_empty() && (looks < self.limit || judge.best_tier != u64::MAX) {
            looks += halves.len() as u64;
            halves.retain_mut(|(point, direction)| {
                let shell = shape.shell(*point);
                if !shape.is_numbered(*point) {
                    return false;
                }
                let index = shape.locate(*point).1 as u64;
                if index < judge.best_tier
                    && *point != judge.here
                    && let Some(class) = judge.grid.glance(*point)
                {
                    judge.consider(*point, class, index);
                }
                *point = *point + *direction;
                shape.shell(*point) < shell || shape.shell_start(shell) as u64 <= judge.best_tier
            });
        }
        judge.work += looks / 4;
    }
}

/// The square of the board that is nearest the origin on the line through `here`.
fn middle(shape: Shape, here: Point, direction: Point) -> Point {
    let along = |steps: i32| here + Point::new(direction.x * steps, direction.y * steps);
    let foot = -(here.x * direction.x + here.y * direction.y).div_euclid(direction.x.abs() + direction.y.abs());
    if shape.contains(along(foot)) {
        return along(foot);
    }
    let (mut on, mut off) = (0, foot);
    while (on - off).abs() > 1 {
        let between = on + (off - on) / 2;
        *(if shape.contains(along(between)) { &mut on } else { &mut off }) = between;
    }
    along(on)
}
