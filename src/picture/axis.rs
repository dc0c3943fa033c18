//! An axis of a graph or of a colour bar, and its round numbers.

use crate::base::quantity::grouped;

/// From this power of ten on, a label has an exponent.
const FIRST_EXPONENT: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct Axis {
    /// On a logarithmic axis these, like every place on it, are logarithms to base 10.
    pub low: f64,
    pub high: f64,
    pub is_log: bool,
    /// A linear axis counts in units of 10 to this power.
    pub unit_power: f64,
}

pub struct Tick {
    pub at: f64,
    pub label: String,
}

impl Axis {
    pub fn linear(low: f64, high: f64) -> Self {
        Self { low, high, is_log: false, unit_power: 0.0 }
    }

    /// How far along it a place lies, from 0 to 1.
    #[inline]
    pub fn part(&self, at: f64) -> f64 {
        (at - self.low) / (self.high - self.low)
    }

    /// At most about `most` of them.
    pub fn ticks(&self, most: f64) -> Vec<Tick> {
        let decades = self.high - self.low;
        if !self.is_log {
            let gap = round_gap(decades / most);
            return multiples(gap, self.low, self.high)
                .map(|at| Tick { at, label: self.linear_label(at, gap) })
                .collect();
        }
        let digits: &[f64] = match most / decades {
            12.0.. => &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0],
            3.0.. => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let powers = multiples(round_gap(decades / most), self.low.floor().max(0.0), self.high);
        let ticks = powers.flat_map(|power| {
            digits.iter().map(move |&digit| Tick { at: power + digit.log10(), label: label(digit, power) })
        });
        ticks.filter(|tick| (self.low..=self.high).contains(&tick.at)).collect()
    }

    fn linear_label(&self, at: f64, gap: f64) -> String {
        if at == 0.0 || (self.unit_power == 0.0 && gap.log10() < FIRST_EXPONENT - 1.0) {
            return whole_label(at as i64);
        }
        let power = at.abs().log10().floor();
        format!("{}e{}", (at / 10f64.powf(power) * 1e4).round() / 1e4, power + self.unit_power)
    }
}

pub fn whole_label(value: i64) -> String {
    format!("{}{}", if value < 0 { "−" } else { "" }, grouped(value.unsigned_abs()))
}

fn label(digit: f64, power: f64) -> String {
    if power < FIRST_EXPONENT {
        whole_label((digit * 10f64.powf(power)).round() as i64)
    } else {
        format!("{digit}e{power}")
    }
}

/// The least whole number from `least` on that is 1, 2 or 5 times a power of ten.
fn round_gap(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&gap| gap >= least).unwrap_or(10.0 * power)
}

fn multiples(gap: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    ((low / gap).ceil() as i64..=(high / gap).floor() as i64).map(move |count| count as f64 * gap)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> Vec<String> {
        axis.ticks(5.0).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn ticks_are_round_at_any_size() {
        assert_eq!(labels(Axis::linear(-1200.0, 3100.0)), ["−1,000", "0", "1,000", "2,000", "3,000"]);
        assert_eq!(labels(Axis { unit_power: 990.0, ..Axis::linear(0.0, 2500.0) })[3], "1.5e993");
        assert_eq!(labels(Axis { is_log: true, ..Axis::linear(0.0, 1000.0) })[..2], ["1", "1e200"]);
    }
}
