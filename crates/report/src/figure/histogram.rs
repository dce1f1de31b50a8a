//! Histograms: bar charts whose categories are a run of integers.

use super::axis::{Axis, round_integers};
use super::bars::{BarChart, WIDTH};
use super::plot::Axes;
use super::sheet::Figure;
use super::text::{Text, numeral};

/// More values than this are gathered in bins.
const MAX_BARS: usize = 260;

/// Counts along an axis of integers. A range too wide for a bar each is gathered in bins of a
/// round width, which the axis then states. For a few scattered values a [`BarChart`] is clearer.
#[derive(Clone, Debug)]
pub struct Histogram {
    axes: Axes,
    series: Vec<(String, Vec<(i64, u64)>)>,
    marked: Option<(i64, String)>,
    is_logarithmic: bool,
}

impl Histogram {
    /// A histogram with no counts yet.
    pub fn new(axes: Axes) -> Self {
        Self { axes, series: Vec::new(), marked: None, is_logarithmic: false }
    }

    /// Adds values with their counts; the counts of equal values add up. Several series stand side
    /// by side, named in a legend.
    #[must_use]
    pub fn series(mut self, name: &str, counts: impl IntoIterator<Item = (i64, u64)>) -> Self {
        self.series.push((name.into(), counts.into_iter().collect()));
        self
    }

    /// Points out one value, with a label. The axis reaches it even if its count is zero.
    #[must_use]
    pub fn mark(self, value: i64, label: &str) -> Self {
        Self { marked: Some((value, label.into())), ..self }
    }

    /// Puts the counts on a logarithmic scale.
    #[must_use]
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    /// Draws the histogram.
    pub fn figure(&self) -> Figure {
        let mut chart = BarChart::new(self.axes.clone());
        let mut values: Vec<i128> = self.marked.iter().map(|marked| marked.0.into()).collect();
        for (_, counts) in &self.series {
            values.extend(counts.iter().map(|count| i128::from(count.0)));
        }
        let (Some(&least), Some(&most)) = (values.iter().min(), values.iter().max()) else {
            return chart.figure();
        };
        let edges = round_integers(least, most, MAX_BARS / self.series.len().max(1));
        let bin = if let [first, second, ..] = edges[..] {
            second - first
        } else {
            (most - least).max(1)
        };
        let (first, last) = (least.div_euclid(bin), most.div_euclid(bin));
        let slot = |value: i64| (i128::from(value).div_euclid(bin) - first) as usize;

        let room = Text::new(&numeral(least)).width().max(Text::new(&numeral(most)).width()) + 50;
        let ticks = round_integers(first, last, (WIDTH / room) as usize).into_iter();
        let ticks =
            ticks.map(|index| ((index - first) as f64 + 0.5, numeral(index * bin))).collect();
        let slots = (last - first + 1) as i32;
        for (name, counts) in &self.series {
            let mut heights = vec![None; slots as usize];
            for &(value, count) in counts {
                *heights[slot(value)].get_or_insert(0.0) += count as f64;
            }
            let bars = (0..heights.len()).filter_map(|slot| Some((slot, heights[slot]?)));
            chart.series.push((name.clone(), bars.collect()));
        }
        chart.marked = self.marked.clone().map(|(value, label)| (slot(value), label));
        chart.is_logarithmic = self.is_logarithmic;
        if bin > 1 {
            chart.axes.x += &format!(" (start of a bin of {})", numeral(bin));
        }
        chart.draw(Axis::new(&chart.axes.x, 0.0..f64::from(slots), ticks), slots)
    }
}
