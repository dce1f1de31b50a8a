//! Counts in labelled rows and columns.

use super::area::{Area, Point};
use super::axis::Axis;
use super::colour::{self, GREY, INK, PAPER, VERMILION};
use super::plot::{Axes, Plot, PlotStyle};
use super::sheet::Figure;
use super::text::{Text, numeral};

/// Smaller cells than this have no lines between them, which would hide their colours.
const LEAST_RULED: i32 = 16;

/// The width within which the cells stay if they can, and the most that they take to hold their counts.
const WIDTH: i32 = 1500;
const WIDEST: i32 = 2400;

/// In a map with more cells than this, zeros would hide the other counts, and are left blank.
const MOST_WITH_ZEROS: usize = 100;

/// The sizes of a count in a tight cell and in a roomy one.
const SMALL_TEXT: i32 = 26;
const LARGE_TEXT: i32 = 34;

/// Counts in labelled rows and columns, as shades on a scale and, where they fit a page, as numbers.
/// A count of zero has no shade.
#[derive(Clone, Debug)]
pub struct HeatMap {
    axes: Axes,
    unit: String,
    rows: Vec<String>,
    columns: Vec<String>,
    cells: Vec<((usize, usize), u64)>,
    marked: Option<((usize, usize), String)>,
    is_logarithmic: bool,
}

impl HeatMap {
    /// `count(row, column)` gives each cell by its place, from 0 at the top left. `unit` says what
    /// is counted.
    pub fn new(
        axes: Axes,
        unit: &str,
        rows: impl IntoIterator<Item = impl ToString>,
        columns: impl IntoIterator<Item = impl ToString>,
        mut count: impl FnMut(usize, usize) -> u64,
    ) -> Self {
        let rows: Vec<_> = rows.into_iter().map(|row| row.to_string()).collect();
        let columns: Vec<_> = columns.into_iter().map(|column| column.to_string()).collect();
        let places = (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |c| (row, c)));
        let cells = places.map(|(row, column)| ((row, column), count(row, column))).collect();
        Self { axes, unit: unit.into(), rows, columns, cells, marked: None, is_logarithmic: false }
    }

    /// Frames the cell in this place, if there is one, and explains the frame in a legend.
    #[must_use]
    pub fn mark(self, row: usize, column: usize, label: &str) -> Self {
        let exists = row < self.rows.len() && column < self.columns.len();
        Self { marked: exists.then(|| ((row, column), label.into())), ..self }
    }

    /// Puts the shades on a logarithmic scale.
    #[must_use]
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    /// Draws the heat map.
    pub fn figure(&self) -> Figure {
        let mut figure = Figure::default();
        let counts = self.cells.iter().map(|cell| cell.1);
        let amounts: Vec<f64> = counts.clone().map(|it| it as f64).collect();
        let scale = Axis::of_amounts(&self.unit, &amounts, self.is_logarithmic);
        let needed = Text::new(&numeral(counts.max().unwrap_or(0))).size(SMALL_TEXT).width() + 10;
        let size = self.cell_size(needed);
        let text_size = if size.0 >= needed * 3 / 2 { LARGE_TEXT } else { SMALL_TEXT };
        for &(place, count) in &self.cells {
            let (area, text) = (cell(place, size), Text::new(&numeral(count)).size(text_size));
            let mut ink = GREY;
            if count > 0 {
                let shade = colour::shade(scale.fraction(count as f64));
                figure.fill(area, shade);
                ink = colour::ink_on(shade);
            }
            let is_written = count > 0 || self.cells.len() <= MOST_WITH_ZEROS;
            if is_written && size.0 >= needed && size.1 > SMALL_TEXT {
                figure.text(area.centre(), text.colour(ink));
            }
        }
        let (width, height) = self.label(&mut figure, size);
        if let Some((place, label)) = &self.marked {
            let ring = |figure: &mut Figure, area: Area, _| {
                figure.frame(area, 14, PAPER);
                figure.frame(area, 8, VERMILION);
            };
            ring(&mut figure, cell(*place, size).grown(4), 0);
            figure.legend(&[label], width, &ring);
        }
        figure.colour_bar(height.max(400), scale);
        self.axes.crown(figure, width)
    }

    /// The size of a cell, in which a count needs this width.
    fn cell_size(&self, needed: i32) -> Point {
        let [across, down] = [&self.columns, &self.rows].map(|it| it.len().max(1) as i32);
        // A few cells are made large, so that the labels round them are in proportion.
        let most = (600 / across.max(down).max(2)).max(110);
        let mut width = (WIDTH / across).clamp(2, most);
        if needed * across <= WIDEST {
            width = width.max(needed);
        }
        (width, (WIDTH / down).clamp(2, most).min(width.max(44)))
    }

    /// Rules, frames and labels the cells, and gives the size of the whole.
    fn label(&self, figure: &mut Figure, (width, height): Point) -> Point {
        let size =
            (width * self.columns.len().max(1) as i32, height * self.rows.len().max(1) as i32);
        let ruled = |axis: Axis| if width.min(height) >= LEAST_RULED { axis.ruled() } else { axis };
        let x = ruled(Axis::across(&self.axes.x, &self.columns, width));
        let y = ruled(Axis::down(&self.axes.y, &self.rows, height));
        figure.place((0, 0), Plot { x, y, size, style: PlotStyle::Cells }.axes());
        figure.frame(Area::new((0, 0), size), 2, INK);
        if self.cells.is_empty() {
            figure.text((size.0 / 2, size.1 / 2), Text::new("no data").size(26).colour(GREY));
        }
        size
    }
}

fn cell((row, column): (usize, usize), size: Point) -> Area {
    Area::new((column as i32 * size.0, row as i32 * size.1), size)
}
