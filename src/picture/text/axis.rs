//! An axis of a graph or of a colour bar, and its round numbers.

use crate::base::quantity::grouped;

/// A logarithmic axis writes labels of 10 to this power or more with an exponent. A linear axis does so once the gap
/// between its ticks is a tenth of that.
const FIRST_EXPONENT: f64 = 10.0;

/// A logarithmic axis writes labels below 10 to this power with an exponent, and not as decimals.
const LAST_DECIMAL: f64 = -4.0;

/// On a logarithmic axis, 1 lies this many decades from 0.
pub const PLACE_OF_ONE: f64 = 0.5;

/// On a logarithmic axis, the least distance from the tick of 0 to any other tick, as a share of the axis's length
/// divided by the number of ticks wanted.
const ROOM_ROUND_ZERO: f64 = 0.7;

/// The range of a linear or logarithmic axis of a graph or of a colour bar.
#[derive(Clone, Copy)]
pub struct PlotAxis {
    /// The position of the axis's low end. On a logarithmic axis, positions are the results of [`log_place`].
    pub low: f64,
    pub high: f64,
    pub is_log: bool,
    /// The axis counts in units of 10 to this power.
    pub unit_power: f64,
    /// Whether evenly spaced ticks may be less than 1 apart, and so lie between whole numbers.
    pub has_fractions: bool,
}

pub struct Tick {
    pub at: f64,
    pub label: String,
}

impl PlotAxis {
    pub fn linear(low: f64, high: f64) -> Self {
        Self { low, high, is_log: false, unit_power: 0.0, has_fractions: false }
    }

    /// Returns how far along the axis the position `at` lies: 0 at `low` and 1 at `high`. The result is not clamped.
    #[inline]
    pub fn part(&self, at: f64) -> f64 {
        (at - self.low) / (self.high - self.low)
    }

    /// Returns the position of `value` on the axis, in the same units as `low` and `high`.
    #[inline]
    pub fn place(&self, value: f64) -> f64 {
        let in_units = if self.unit_power == 0.0 { value } else { value * 10f64.powf(-self.unit_power) };
        if self.is_log { log_place(in_units) } else { in_units }
    }

    /// Returns the number at the position `at`, in units of 10 to the power `unit_power`.
    pub fn value_at(&self, at: f64) -> f64 {
        if !self.is_log {
            at
        } else if at.abs() < PLACE_OF_ONE {
            at / PLACE_OF_ONE
        } else {
            10f64.powf(at.abs() - PLACE_OF_ONE).copysign(at)
        }
    }

    /// Returns ticks at round numbers. There are at most about `most` of them, unless a linear axis would then have just one.
    pub fn ticks(&self, most: f64) -> Vec<Tick> {
        let decades = self.high - self.low;
        if !self.is_log {
            let gap = round_gap((decades / most).max(if self.has_fractions { f64::MIN_POSITIVE } else { 1.0 }));
            // One tick gives no scale.
            if gap > 1.0 && gap.is_finite() && multiples(gap, self.low, self.high).count() < 2 {
                return self.ticks(2.0 * most);
            }
            return multiples(gap, self.low, self.high)
                .map(|at| Tick { at, label: self.linear_label(at, gap) })
                .collect();
        }
        let digits: &[f64] = match most / decades {
            12.0.. => &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0],
            3.0.. => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let nearest = self.low.max(-self.high) - PLACE_OF_ONE;
        let furthest = self.high.max(-self.low) - PLACE_OF_ONE;
        let has_zero = (self.low..=self.high).contains(&0.0);
        let mut ticks = vec![Tick { at: 0.0, label: "0".into() }];
        for power in multiples(round_gap((decades / most).max(1.0)), nearest.floor().max(0.0), furthest) {
            for &digit in digits {
                let at = power + digit.log10() + PLACE_OF_ONE;
                if !has_zero || at >= ROOM_ROUND_ZERO * decades / most {
                    let label = label(digit, power + self.unit_power);
                    ticks.push(Tick { at: -at, label: format!("−{label}") });
                    ticks.push(Tick { at, label });
                }
            }
        }
        ticks.retain(|tick| (self.low..=self.high).contains(&tick.at));
        ticks.sort_by(|a, b| a.at.total_cmp(&b.at));
        // A short stretch holds too few powers and their multiples, so it gets the ticks of a linear axis.
        let [low, high] = [self.low, self.high].map(|end| self.value_at(end) * 10f64.powf(self.unit_power));
        if ticks.len() < 2 && decades < 1.0 && (high - low).is_finite() {
            ticks = Self { has_fractions: self.has_fractions, ..Self::linear(low, high) }.ticks(most);
            for tick in &mut ticks {
                tick.at = self.place(tick.at);
            }
        }
        ticks
    }

    fn linear_label(&self, at: f64, gap: f64) -> String {
        if gap < 1.0 && at != 0.0 {
            let decimals = (-gap.log10() - 0.01).ceil() as usize;
            return format!("{at:.decimals$}").replace('-', "−");
        }
        if at == 0.0 || (self.unit_power == 0.0 && gap.log10() < FIRST_EXPONENT - 1.0) {
            return whole_label(at as i64);
        }
        let power = at.abs().log10().floor();
        format!("{}e{}", (at / 10f64.powf(power) * 1e4).round() / 1e4, power + self.unit_power)
    }
}

/// Returns the position of a number on a logarithmic axis, which is symmetric about 0 and linear from -1 to 1.
///
/// The function is not inlined, because the compiler would then evaluate it for a linear axis too.
#[inline(never)]
pub fn log_place(value: f64) -> f64 {
    if value.abs() < 1.0 { value * PLACE_OF_ONE } else { (value.abs().log10() + PLACE_OF_ONE).copysign(value) }
}

pub fn whole_label(value: i64) -> String {
    format!("{}{}", if value < 0 { "−" } else { "" }, grouped(value.unsigned_abs()))
}

fn label(digit: f64, power: f64) -> String {
    if (LAST_DECIMAL..0.0).contains(&power) {
        format!("{:.*}", -power as usize, digit * 10f64.powf(power))
    } else if (0.0..FIRST_EXPONENT).contains(&power) {
        whole_label((digit * 10f64.powf(power)).round() as i64)
    } else {
        format!("{digit}e{power}")
    }
}

/// Returns the smallest number that is at least `least` and is 1, 2 or 5 times a power of ten.
fn round_gap(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&gap| gap >= least).unwrap_or(10.0 * power)
}

fn multiples(gap: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    ((low / gap).ceil() as i64..=(high / gap).floor() as i64).map(move |count| count as f64 * gap)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: PlotAxis) -> Vec<String> {
        axis.ticks(5.0).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn an_axis_of_fractions_has_ticks_between_whole_numbers() {
        let fractions = |low, high| PlotAxis { has_fractions: true, ..PlotAxis::linear(low, high) };
        assert_eq!(labels(fractions(-0.21, 0.41)), ["−0.2", "0", "0.2", "0.4"]);
        assert_eq!(
            labels(PlotAxis { is_log: true, unit_power: -2.0, ..fractions(0.4, 3.6) }),
            ["0.01", "0.1", "1", "10"]
        );
        assert_eq!(labels(PlotAxis { is_log: true, ..fractions(0.55, 0.68) }), ["1.2", "1.3", "1.4", "1.5"]);
    }

    #[test]
    fn ticks_are_round_at_any_size() {
        assert_eq!(labels(PlotAxis::linear(-1200.0, 3100.0)), ["−1,000", "0", "1,000", "2,000", "3,000"]);
        assert_eq!(labels(PlotAxis { unit_power: 990.0, ..PlotAxis::linear(0.0, 2500.0) })[3], "1.5e993");
        assert_eq!(labels(PlotAxis { is_log: true, ..PlotAxis::linear(0.4, 1000.0) })[..2], ["1", "1e200"]);
        assert_eq!(
            labels(PlotAxis { is_log: true, ..PlotAxis::linear(-4.5, 4.5) }),
            ["−10,000", "−100", "0", "100", "10,000"]
        );
    }
}
