//! A table whose every row ends in a horizontal bar.

use super::area::Area;
use super::axis::Axis;
use super::colour::{BLUE, GREY, INK, PALE_GREY, RULE};
use super::sheet::Figure;
use super::text::{Align, LEADING, Text, measurement, numeral, widest};

const ROW_HEIGHT: i32 = 52;
const TEXT: i32 = 32;
const GAP: i32 = 30;
const BARS_WIDTH: i32 = 700;

/// The table grows this wide to hold its headings side by side. Beyond that they stand in steps.
const WIDEST_TABLE: i32 = 1250;

/// Groups in rows, each with its values under level headings and its count as a horizontal bar.
/// With ticks for values, it shows which combinations of properties occur.
#[derive(Clone, Debug)]
pub struct BarTable {
    title: String,
    headings: Vec<String>,
    unit: String,
    /// The values of each row, the length of its bar, and that as a numeral.
    rows: Vec<(Vec<String>, f64, String)>,
    note: String,
    is_logarithmic: bool,
}

impl BarTable {
    /// Each row has a text for each heading, and a count. `unit` says what is counted.
    pub fn new(
        title: &str,
        headings: Vec<String>,
        unit: &str,
        rows: Vec<(Vec<String>, u64)>,
    ) -> Self {
        let rows = rows.into_iter().map(|(values, count)| (values, count as f64, numeral(count)));
        Self::of(title, headings, unit, rows.collect())
    }

    /// The same with measurements in place of counts. One that is negative, infinite or undefined is left out.
    pub fn of_measurements(
        title: &str,
        headings: Vec<String>,
        unit: &str,
        rows: Vec<(Vec<String>, f64)>,
    ) -> Self {
        let rows = rows.into_iter().filter(|row| row.1.is_finite() && row.1 >= 0.0);
        let rows = rows.map(|(values, amount)| (values, amount, measurement(amount)));
        Self::of(title, headings, unit, rows.collect())
    }

    fn of(
        title: &str,
        headings: Vec<String>,
        unit: &str,
        rows: Vec<(Vec<String>, f64, String)>,
    ) -> Self {
        let (title, unit) = (title.into(), unit.into());
        Self { title, headings, unit, rows, note: String::new(), is_logarithmic: false }
    }

    /// Writes a note under the table.
    #[must_use]
    pub fn note(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Puts the bars on a logarithmic scale.
    #[must_use]
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    /// Draws the table.
    pub fn figure(&self) -> Figure {
        let (mut figure, mut widths) = (Figure::default(), self.widths(true));
        let is_level =
            widths.iter().sum::<i32>() <= WIDEST_TABLE.max(self.widths(false).iter().sum());
        if !is_level {
            widths = self.widths(false);
        }
        let amounts: Vec<f64> = self.rows.iter().map(|row| row.1).collect();
        let scale = Axis::of_amounts(&self.unit, &amounts, self.is_logarithmic);
        let (start, height) = (widths.iter().sum::<i32>(), self.rows.len() as i32 * ROW_HEIGHT);
        let middle = |column: usize| widths[..column].iter().sum::<i32>() + widths[column] / 2;

        for (line, (values, amount, numeral)) in (0..).zip(&self.rows) {
            let (top, y) = (line * ROW_HEIGHT, line * ROW_HEIGHT + ROW_HEIGHT / 2);
            if line % 2 == 0 {
                figure.fill(Area::new((0, top), (start, ROW_HEIGHT)), PALE_GREY);
            }
            for (column, value) in values.iter().enumerate().take(widths.len()) {
                figure.text((middle(column), y), text(value));
            }
            let length = (scale.fraction(*amount) * f64::from(BARS_WIDTH)) as i32;
            let length = length.max(if *amount > 0.0 { 4 } else { 0 });
            figure.fill(Area::new((start, top + 8), (length, ROW_HEIGHT - 16)), BLUE);
            figure.text((start + length + 12, y), text(numeral).align(Align::Start));
        }
        for (column, heading) in self.headings.iter().enumerate() {
            let x = middle(column);
            if is_level {
                let lines = text(heading).wrap(widths[column] - GAP + 1);
                for (above, line) in (0..).zip(lines.into_iter().rev()) {
                    figure.text((x, -30 - above * LEADING), line);
                }
            } else {
                let y = -30 - (self.headings.len() - column) as i32 * LEADING;
                figure.line((x, y + 22), (x, 0), 2, RULE);
                figure.text((x - 10, y), text(heading).align(Align::Start));
            }
        }
        figure.text((start + 12, -30), text(&scale.label).align(Align::Start));
        figure.line((0, 0), (start + BARS_WIDTH, 0), 2, INK);
        figure.line((start, 0), (start, height), 2, INK);
        let width = start + BARS_WIDTH;
        let note = if self.rows.is_empty() { "no data" } else { &self.note };
        figure.note(text(note).colour(GREY), width / 2, width);
        figure.titled(&self.title)
    }

    /// The width of each column: that of its values, and perhaps of the words of its heading.
    fn widths(&self, holds_headings: bool) -> Vec<i32> {
        let mut widths = Vec::new();
        for (column, heading) in self.headings.iter().enumerate() {
            let mut texts = vec![text("✓")];
            texts.extend(self.rows.iter().filter_map(|row| Some(text(row.0.get(column)?))));
            if holds_headings {
                texts.extend(heading.split(' ').map(text));
            }
            widths.push(widest(&texts) + GAP);
        }
        widths
    }
}

fn text(content: &str) -> Text {
    Text::new(content).size(TEXT)
}
