//! The axes of charts, which plotters draws, and their legends and colour bars.

use itertools::Itertools;
use plotters::prelude::*;

use super::area::{Area, Point};
use super::axis::{Axis, TICK_TEXT};
use super::colour::{self, INK, RULE};
use super::recorder::{HANGING, Recorder};
use super::sheet::Figure;
use super::text::{Align, LEADING, Text};

/// The length of a tick. Plotters puts its label twice as far from the axis.
const TICK: i32 = 10;

/// The size of an axis's own label, and of the names in a legend.
const LABEL_TEXT: i32 = 36;

const CANNOT_FAIL: &str = "a recorder takes whatever it is given";

/// The title of a chart and the labels of its axes.
#[derive(Clone, Debug)]
pub struct Axes {
    pub(super) title: String,
    pub(super) x: String,
    pub(super) y: String,
}

impl Axes {
    /// `x` labels the horizontal axis and `y` the vertical one.
    pub fn new(title: &str, x: &str, y: &str) -> Self {
        Self { title: title.into(), x: x.into(), y: y.into() }
    }

    /// Writes the title above all that is drawn, centred on a plot of this width.
    pub(super) fn crown(&self, mut figure: Figure, width: i32) -> Figure {
        figure.heading(&self.title, (width / 2, figure.bounds().top - 60), width);
        figure
    }
}

/// A rectangle from the origin to `size`, with its two axes.
pub(super) struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub size: Point,
    pub style: PlotStyle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlotStyle {
    /// A level line at each tick of `y`.
    Bars,
    /// A line between each two slots of an axis that is [ruled](Axis::ruled).
    Cells,
    /// `y` alone, on the right.
    ColourBar,
}

impl Plot {
    /// The place of a point that is given in the axes' values.
    pub fn at(&self, x: f64, y: f64) -> Point {
        (self.x.map(&x, (0, self.size.0)), self.y.map(&y, (self.size.1, 0)))
    }

    /// The axes, with their ticks, labels and lines.
    pub fn axes(&self) -> Figure {
        let (Self { x, y, style, .. }, (width, height)) = (self, self.size);
        let lines = |label: &str, room| {
            Text::new(label).wrap(room).into_iter().map(|it| it.content).collect_vec()
        };
        let (x_label, y_label) =
            (lines(&x.label, width.max(1000)), lines(&y.label, height.max(700)));
        let longest = |axis: &Axis| {
            axis.ticks
                .iter()
                .map(|tick| Text::new(&tick.1).size(TICK_TEXT).width())
                .max()
                .unwrap_or(0)
        };
        let most_lines =
            x.ticks.iter().map(|tick| tick.1.lines().count() as i32).max().unwrap_or(0);
        let x_ticks =
            if x.has_upright_ticks { longest(x) } else { most_lines * TICK_TEXT * 5 / 4 - 10 };
        let room = |ticks: i32, label: &[String]| {
            2 * TICK + ticks.max(0) + 14 + label.len() as i32 * LEADING
        };
        let (below, beside) = (room(x_ticks, &x_label), room(longest(y), &y_label));
        let (left, right, below) = match style {
            PlotStyle::ColourBar => (0, beside, 0),
            PlotStyle::Bars | PlotStyle::Cells => (beside, 0, below),
        };

        let mut figure = Figure::default();
        // Plotters puts the far end of an axis on the last pixel of its area, so that needs one more.
        let size = (left + width + 1 + right, height + 1 + below);
        let page = Recorder { figure: &mut figure, size }.into_drawing_area();
        let mut chart = ChartBuilder::on(&page)
            .x_label_area_size(below)
            .y_label_area_size(left)
            .right_y_label_area_size(right)
            .build_cartesian_2d(x.clone(), y.clone())
            .expect(CANNOT_FAIL);
        let font = |size: i32| ("sans-serif", size).into_font();
        let turn = if x.has_upright_ticks { HANGING } else { FontTransform::None };
        let mut mesh = chart.configure_mesh();
        mesh.set_all_tick_mark_size(TICK)
            .axis_style(INK.stroke_width(2))
            .light_line_style(RULE.stroke_width(2))
            .x_label_style(font(TICK_TEXT).transform(turn))
            .y_label_style(font(TICK_TEXT))
            .axis_desc_style(font(LABEL_TEXT))
            .x_desc(x_label.join("\n"))
            .y_desc(y_label.join("\n"));
        match style {
            PlotStyle::Bars => mesh.disable_x_mesh().bold_line_style(RULE.stroke_width(2)),
            PlotStyle::Cells | PlotStyle::ColourBar => mesh.bold_line_style(TRANSPARENT),
        };
        mesh.draw().expect(CANNOT_FAIL);
        drop(chart);
        drop(page);
        figure.moved((-left, 0))
    }
}

impl Figure {
    /// Writes a legend under all that is drawn, centred on a plot of this width. `swatch` draws the
    /// sample for each name.
    pub(super) fn legend(
        &mut self,
        names: &[&str],
        width: i32,
        swatch: &dyn Fn(&mut Figure, Area, usize),
    ) {
        const SWATCH: Point = (68, 38);
        let (mut legend, middle) =
            (Figure::default(), |index: usize| index as i32 * LABEL_TEXT * 5 / 4);
        for (index, name) in names.iter().enumerate() {
            legend.text(
                (SWATCH.0 + 20, middle(index)),
                Text::new(name).size(LABEL_TEXT).align(Align::Start),
            );
        }
        for index in 0..names.len() {
            swatch(&mut legend, Area::new((0, middle(index) - SWATCH.1 / 2), SWATCH), index);
        }
        let area = legend.bounds();
        self.place((width / 2 - area.centre().0, self.bounds().bottom + 36 - area.top), legend);
    }

    /// Draws the scale of shades down the right of all that is drawn, dark at the top.
    pub(super) fn colour_bar(&mut self, height: i32, scale: Axis) {
        const STEPS: i32 = 64;
        let (x, size) = (Axis::new("", 0.0..1.0, Vec::new()), (44, height));
        let (mut bar, area) = (Figure::default(), Area::new((0, 0), size));
        for step in 0..STEPS {
            // Each band reaches under the next, so that no viewer shows a gap between them.
            let (top, bottom) = (height * step / STEPS, height.min(height * (step + 2) / STEPS));
            let shade = colour::shade(1.0 - f64::from(step) / f64::from(STEPS - 1));
            bar.fill(Area { top, bottom, ..area }, shade);
        }
        bar.frame(area, 2, INK);
        bar.place((0, 0), Plot { x, y: scale, size, style: PlotStyle::ColourBar }.axes());
        self.place((self.bounds().right + 50, 0), bar);
    }
}
