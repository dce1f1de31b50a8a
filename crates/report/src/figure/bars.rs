//! Bar charts: a slot for each category, and in it a bar for each series.

use super::area::Area;
use super::axis::Axis;
use super::colour::{GREY, INK, PAPER, VERMILION};
use super::plot::{Axes, Plot, PlotStyle};
use super::sheet::Figure;
use super::text::{LEADING, Text, measurement};

pub(super) const WIDTH: i32 = 1560;
const HEIGHT: i32 = 800;

/// Bars over named categories, each with its value on top where there is room.
#[derive(Clone, Debug)]
pub struct BarChart {
    pub(super) axes: Axes,
    pub(super) categories: Vec<String>,
    /// Each series' name, and its bars as a slot and a height.
    pub(super) series: Vec<(String, Vec<(usize, f64)>)>,
    pub(super) marked: Option<(usize, String)>,
    pub(super) is_logarithmic: bool,
}

impl BarChart {
    /// A chart with no bars yet.
    pub fn new(axes: Axes) -> Self {
        let (categories, series) = (Vec::new(), Vec::new());
        Self { axes, categories, series, marked: None, is_logarithmic: false }
    }

    /// Adds a bar for each category and value. Several series stand side by side, named in a
    /// legend. A negative, infinite or undefined value has no bar.
    #[must_use]
    pub fn series(
        mut self,
        name: &str,
        bars: impl IntoIterator<Item = (impl ToString, f64)>,
    ) -> Self {
        let bars =
            bars.into_iter().map(|(category, value)| (self.slot(category.to_string()), value));
        let bars = bars.filter(|&(_, value)| value.is_finite() && value >= 0.0).collect();
        self.series.push((name.into(), bars));
        self
    }

    /// Points out one category, with a label.
    #[must_use]
    pub fn mark(mut self, category: impl ToString, label: &str) -> Self {
        self.marked = Some((self.slot(category.to_string()), label.into()));
        self
    }

    /// Puts the values on a logarithmic scale.
    #[must_use]
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    /// Draws the chart.
    pub fn figure(&self) -> Figure {
        let slots = self.categories.len().max(1) as i32;
        self.draw(Axis::across(&self.axes.x, &self.categories, WIDTH / slots), slots)
    }

    fn slot(&mut self, category: String) -> usize {
        self.categories.iter().position(|known| *known == category).unwrap_or_else(|| {
            self.categories.push(category);
            self.categories.len() - 1
        })
    }

    /// Draws the chart over an axis of so many slots.
    pub(super) fn draw(&self, x: Axis, slots: i32) -> Figure {
        let mut values = Vec::new();
        for (_, bars) in &self.series {
            values.extend(bars.iter().map(|bar| bar.1));
        }
        let y = Axis::of_amounts(&self.axes.y, &values, self.is_logarithmic);
        let plot = Plot { x, y, size: (WIDTH, HEIGHT), style: PlotStyle::Bars };
        let (mut figure, group) = (plot.axes(), self.series.len().max(1) as i32);
        let width = (WIDTH * 4 / 5 / slots / group).clamp(2, 220);
        let middle = |slot: usize| plot.at(slot as f64 + 0.5, 0.0).0;
        let numeral = |value| Text::new(&measurement(value)).size(28);
        let room_on_top = if group == 1 { WIDTH / slots - 12 } else { width - 4 };
        let shows_values = values.iter().all(|&value| numeral(value).width() <= room_on_top);
        let mut marked_top = HEIGHT;
        for (index, (_, bars)) in self.series.iter().enumerate() {
            for &(slot, value) in bars {
                let left = middle(slot) - width * group / 2 + width * index as i32;
                // However small, a value above zero shows above the axis.
                let top = plot.at(0.0, value).1.min(HEIGHT - if value > 0.0 { 4 } else { 0 });
                let bar = Area { left, top, right: left + width, bottom: HEIGHT };
                figure.pattern(bar, index);
                if self.marked.as_ref().is_some_and(|marked| marked.0 == slot) {
                    marked_top = marked_top.min(top - if shows_values { 44 } else { 0 });
                    if group == 1 {
                        figure.fill(bar, VERMILION);
                    }
                }
                if shows_values {
                    // Its ground hides any level line behind it.
                    let (x, width) = (bar.centre().0, numeral(value).width() + 8);
                    figure.fill(Area::new((x - width / 2, top - 40), (width, 32)), PAPER);
                    figure.text((x, top - 24), numeral(value));
                }
            }
        }
        if values.is_empty() {
            figure.text((WIDTH / 2, HEIGHT / 2), Text::new("no data").colour(GREY));
        }
        if let Some((slot, label)) = &self.marked {
            // Above everything else, where it can hide no bar.
            let (x, label) = (middle(*slot), Text::new(label).size(32).bold());
            let (top, half) = (figure.bounds().top - 30, label.width().min(WIDTH) / 2);
            figure.line((x, top), (x, marked_top - 24), 3, INK);
            figure.text((x, marked_top - 22), Text::new("▼").size(30));
            for (index, line) in (1..).zip(label.wrap(WIDTH).into_iter().rev()) {
                figure.text((x.clamp(half, WIDTH - half), top + 18 - index * LEADING), line);
            }
        }
        if group > 1 {
            let names: Vec<&str> = self.series.iter().map(|series| &*series.0).collect();
            figure.legend(&names, WIDTH, &Figure::pattern);
        }
        self.axes.crown(figure, WIDTH)
    }
}
