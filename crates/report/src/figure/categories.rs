//! Tables of categories, such as what exists at each order.

use super::area::Area;
use super::colour::{self, GREY, PAPER, RULE};
use super::plot::Axes;
use super::sheet::Figure;
use super::text::{Align, Text, widest};

/// The cells of one band are about this wide together.
const BAND_WIDTH: i32 = 1560;

/// A band has a multiple of this many columns, so that orders which agree modulo 4 stand under each other.
const PERIOD: usize = 4;

const ROW_HEIGHT: i32 = 42;
const LEAST_CELL_WIDTH: i32 = 50;
const CELL_TEXT: i32 = 28;
const NAME_TEXT: i32 = 32;

/// It is smaller than the text that fixes the cells' width, so that names of three digits stand apart.
const COLUMN_TEXT: i32 = 25;

/// A category for each labelled row and column, shown by a symbol and a colour, with a legend.
///
/// It is the figure of existence: a row for each kind of square, and a column for each order. Many
/// columns are cut into bands, each with the names of its own columns and of the rows.
#[derive(Clone, Debug)]
pub struct CategoryMap {
    axes: Axes,
    legend: Vec<(String, String)>,
    rows: Vec<String>,
    columns: Vec<String>,
    /// For each row and column, its index in the legend and what is written there.
    cells: Vec<Vec<(usize, String)>>,
}

impl CategoryMap {
    /// `legend` gives each category's symbol, such as `✓`, and its meaning; the first four are blue,
    /// orange, grey and white. `category(row, column)` is an index into it; any other is left blank.
    /// The label of the horizontal axis, such as `Order`, begins each band.
    pub fn new(
        axes: Axes,
        legend: &[(&str, &str)],
        rows: impl IntoIterator<Item = impl ToString>,
        columns: impl IntoIterator<Item = impl ToString>,
        mut category: impl FnMut(usize, usize) -> usize,
    ) -> Self {
        let rows: Vec<String> = rows.into_iter().map(|row| row.to_string()).collect();
        let columns: Vec<String> = columns.into_iter().map(|column| column.to_string()).collect();
        let mut cell = |row: usize, column: usize| {
            let index = category(row, column);
            (index, legend.get(index).map_or("", |entry| entry.0).to_owned())
        };
        let cells = (0..rows.len())
            .map(|row| (0..columns.len()).map(|column| cell(row, column)).collect())
            .collect();
        let legend = legend.iter().map(|&(symbol, name)| (symbol.into(), name.into())).collect();
        Self { axes, legend, rows, columns, cells }
    }

    /// Writes `text(row, column)` in each cell, in place of the symbol of its category.
    #[must_use]
    pub fn texts(mut self, mut text: impl FnMut(usize, usize) -> String) -> Self {
        for (row, cells) in self.cells.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                cell.1 = text(row, column);
            }
        }
        self
    }

    /// Draws the table.
    pub fn figure(&self) -> Figure {
        let text = |text: &String| Text::new(text).size(CELL_TEXT);
        let mut texts: Vec<Text> = self.columns.iter().map(text).collect();
        for cells in &self.cells {
            texts.extend(cells.iter().map(|cell| text(&cell.1)));
        }
        let cell_width = (widest(&texts) + 10).max(LEAST_CELL_WIDTH);
        let mut across = ((BAND_WIDTH / cell_width) as usize / PERIOD).max(1) * PERIOD;
        if self.columns.len() % across == 1 {
            // No column has a band to itself.
            across += PERIOD;
        }
        let width = cell_width * across.min(self.columns.len()) as i32;

        let (mut figure, mut top) = (Figure::default(), 0);
        for first in (0..self.columns.len()).step_by(across) {
            let band = self.band(first..self.columns.len().min(first + across), cell_width);
            figure.place((0, top), band);
            top += (self.rows.len() as i32 + 1) * ROW_HEIGHT + 24;
        }
        if self.rows.is_empty() || self.columns.is_empty() {
            figure.text((width / 2, top), Text::new("no data").colour(GREY));
        }
        let area = figure.bounds();
        figure.text((area.left - 40, area.centre().1), Text::new(&self.axes.y).upright());
        let names: Vec<&str> = self.legend.iter().map(|entry| &*entry.1).collect();
        figure.legend(&names, width, &|figure, area, index| {
            self.fill(figure, area, index, &self.legend[index].0);
        });
        self.axes.crown(figure, width)
    }

    /// Some of the columns under their names.
    fn band(&self, columns: std::ops::Range<usize>, cell_width: i32) -> Figure {
        let mut band = Figure::default();
        let name = |name: &str| Text::new(name).size(NAME_TEXT).align(Align::End);
        band.text((-16, ROW_HEIGHT / 2), name(&self.axes.x).bold());
        for (line, row) in (1..).zip(&self.rows) {
            band.text((-16, line * ROW_HEIGHT + ROW_HEIGHT / 2), name(row));
        }
        for (slot, column) in (0..).zip(columns) {
            let area =
                |line| Area::new((slot * cell_width, line * ROW_HEIGHT), (cell_width, ROW_HEIGHT));
            band.text(area(0).centre(), Text::new(&self.columns[column]).size(COLUMN_TEXT));
            for (line, cells) in (1..).zip(&self.cells) {
                let (index, text) = &cells[column];
                self.fill(&mut band, area(line), *index, text);
            }
        }
        band
    }

    fn fill(&self, figure: &mut Figure, area: Area, category: usize, text: &str) {
        let ground = if category < self.legend.len() { colour::category(category) } else { PAPER };
        // The rule is a block under the cell, which takes fewer marks than a frame.
        figure.fill(area.grown(1), RULE);
        figure.fill(area.grown(-1), ground);
        figure.text(area.centre(), Text::new(text).size(CELL_TEXT).colour(colour::ink_on(ground)));
    }
}
