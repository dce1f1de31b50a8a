//! One axis of a chart. Plotters maps its values to lengths, and chooses the round numbers on it.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::combinators::{IntoLogRange, LogCoord};
use plotters::coord::ranged1d::{
    BoldPoints, KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter,
};
use plotters::coord::types::{RangedCoordf64, RangedCoordi128};

use super::text::{Text, numeral, widest};

/// The size of a tick's label.
pub(super) const TICK_TEXT: i32 = 32;

/// The least gap between two level labels, and the width of one of three digits with that gap.
const GAP: i32 = 14;
const SHORT_NAME: i32 = 76;

/// About the most ticks on an axis of amounts.
const TICKS: usize = 9;

/// Amounts are kept within these bounds, so that no arithmetic on an axis overflows.
const AMOUNTS: Range<f64> = 1e-100..1e100;

#[derive(Clone)]
pub(super) struct Axis {
    pub label: String,
    ends: Range<f64>,
    is_logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
    /// Where the lines between its slots go, if it has any.
    rules: Vec<f64>,
    /// Whether the labels of its ticks stand upright, to fit side by side.
    pub has_upright_ticks: bool,
}

impl Axis {
    pub fn new(label: &str, ends: Range<f64>, ticks: Vec<(f64, String)>) -> Self {
        let (label, rules) = (label.into(), Vec::new());
        Self { label, ends, is_logarithmic: false, ticks, rules, has_upright_ticks: false }
    }

    /// An axis that holds all these values, which are not negative.
    pub fn of_amounts(label: &str, values: &[f64], is_logarithmic: bool) -> Self {
        let positive =
            values.iter().filter(|&&it| it > 0.0).map(|it| it.clamp(AMOUNTS.start, AMOUNTS.end));
        let (least, most) = positive.minmax().into_option().unwrap_or((1.0, 1.0));
        let named = |ticks: Vec<f64>| ticks.into_iter().map(|it| (it, round_number(it))).collect();
        if is_logarithmic {
            // It starts below a power of ten, so that the least value has a bar.
            let first = 10f64.powf(least.log10().floor());
            let ends = first / 2.0..(most * 1.5).max(first * 12.0);
            let ticks = LogCoord::from(ends.clone().log_scale()).key_points(BoldPoints(TICKS));
            let axis = Self::new(&format!("{label} (log scale)"), ends, named(ticks));
            return Self { is_logarithmic, ..axis };
        }
        let ticks = match most {
            // Counts get whole numbers.
            1.0..1e20 => {
                round_integers(0, most as i128, TICKS).into_iter().map(|it| it as f64).collect()
            }
            _ => RangedCoordf64::from(0.0..most).key_points(BoldPoints(TICKS)),
        };
        Self::new(label, 0.0..most * 1.06, named(ticks))
    }

    /// An axis of slots from left to right, on which slot i spans from i to i + 1. Each is `room` wide.
    ///
    /// The names are level if every word fits in its slot. Otherwise they stand upright, and where
    /// even so they would collide, some are left out at even steps.
    pub fn across(label: &str, names: &[String], room: i32) -> Self {
        let text = |name: &str| Text::new(name).size(TICK_TEXT);
        let fits = GAP <= room
            && names
                .iter()
                .all(|name| name.split(' ').all(|word| text(word).width() + GAP <= room));
        // Short numbers stay level, even if only some of them can be shown.
        let whole = widest(&names.iter().map(|name| text(name)).collect_vec()) + GAP;
        let is_level = fits || whole <= SHORT_NAME;
        let step = if fits {
            1
        } else if is_level {
            whole
        } else {
            TICK_TEXT + 2
        };
        let lines = |name: &String| match fits {
            true => text(name).wrap(room - GAP).into_iter().map(|it| it.content).join("\n"),
            false => text(name).content,
        };
        let axis =
            Self::slots(label, names.iter().map(lines).collect(), (step - 1) / room.max(1) + 1);
        Self { has_upright_ticks: !is_level, ..axis }
    }

    /// The same from top to bottom, for slots that are `room` high.
    pub fn down(label: &str, names: &[String], room: i32) -> Self {
        let names = names.iter().map(|name| Text::new(name).content).collect();
        Self::slots(label, names, TICK_TEXT / room.max(1) + 1).reversed()
    }

    fn slots(label: &str, names: Vec<String>, step: i32) -> Self {
        let ends = 0.0..names.len().max(1) as f64;
        let ticks = names.into_iter().enumerate().map(|(slot, name)| (slot as f64 + 0.5, name));
        Self::new(label, ends, ticks.step_by(step as usize).collect())
    }

    pub fn reversed(self) -> Self {
        Self { ends: self.ends.end..self.ends.start, ..self }
    }

    /// Rules a line between each two slots.
    pub fn ruled(self) -> Self {
        let slots = self.ends.start.max(self.ends.end) as u32;
        Self { rules: (1..slots).map(f64::from).collect(), ..self }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        const FINE: i32 = 1 << 20;
        f64::from(self.map(&value, (0, FINE))) / f64::from(FINE)
    }
}

/// At most `count` round numbers from `least` to `most`.
pub(super) fn round_integers(least: i128, most: i128, count: usize) -> Vec<i128> {
    if least == most {
        return vec![least];
    }
    RangedCoordi128::from(least..most).key_points(BoldPoints(count.max(2)))
}

/// A round number, without the error that its arithmetic has left in the last places.
fn round_number(value: f64) -> String {
    let rounded: f64 = format!("{value:.6e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-9..1e13).contains(&rounded) {
        numeral(rounded)
    } else {
        format!("{rounded:e}")
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        let Range { start, end } = self.ends;
        let value = value.clamp(start.min(end), start.max(end));
        match self.is_logarithmic {
            true => LogCoord::from((start..end).log_scale()).map(&value, pixels),
            false => RangedCoordf64::from(start..end).map(&value, pixels),
        }
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        match hint.weight().allow_light_points() {
            true => self.rules.clone(),
            false => self.ticks.iter().map(|tick| tick.0).collect(),
        }
    }

    fn range(&self) -> Range<f64> {
        self.ends.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks
            .iter()
            .find(|tick| tick.0 == *value)
            .map(|tick| tick.1.clone())
            .unwrap_or_default()
    }
}
