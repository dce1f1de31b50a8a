//! Header rows, labels and index columns.
//!
//! Labels that are numbers look just like the first row and column of a reduced Latin square. So
//! they are trimmed only where they count up, leave a square, and something else speaks for them.

use std::borrow::Cow;

use bimagic_grid::Entry;

use crate::format::Format;
use crate::table::cell::{Cell, Kind};
use crate::table::row::Row;
use crate::table::{Table, counts, is_balanced, side, sum};

/// What stands round the entries of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Margins {
    pub top: usize,
    /// How many cells at the start and at the end of each row.
    pub sides: [usize; 2],
}

impl Margins {
    #[inline]
    pub fn of(table: &Table) -> Self {
        let is_bare =
            table.is_square() && table.options.admits(table.height()) && table.is_entries();
        if is_bare || table.options.says(Format::Mckay) {
            return Self::default();
        }
        let top = usize::from(has_title_row(table));
        let mut margins = Self { top, sides: named_sides(&table.with_rows(&table.rows[top..])) };
        let rows = margins.trim(table);
        let mut inner = table.with_rows(&rows);
        inner.heading = table.rows[..top].first().or(table.heading);
        if let Some([header, index]) = counting(&inner, margins.sides[0] > 0) {
            margins.top += usize::from(header);
            margins.sides[0] += usize::from(index);
        }
        margins
    }

    /// The rows without these margins.
    pub fn trim<'a>(self, table: &Table<'a>) -> Cow<'a, [Row]> {
        if self == Self::default() {
            return Cow::Borrowed(table.rows);
        }
        let [left, right] = self.sides;
        table.rows[self.top..].iter().map(|row| row.part(left..row.len() - right)).collect()
    }

    pub fn words(self) -> &'static str {
        match (self.top > 0, self.sides != [0; 2]) {
            (true, true) => "a header row and the label of each row",
            (true, false) => "a header row",
            _ => "the label of each row",
        }
    }
}

/// Whether the first row is letters over numbers, or a size or a line of dots over a square.
fn has_title_row(table: &Table) -> bool {
    let [first, body @ ..] = table.rows else { return false };
    let Some(second) = body.first() else { return false };
    let is_square = body.len() > 2 && table.with_rows(body).is_square();
    let is_size = *first.values == [body.len() as Entry; 2];
    let is_ornament = first.is_blank() && !table.options.allows_empty;
    (is_size || is_ornament) && is_square
        || first.is_letters()
            && second.cells().skip(1).all(|cell| !cell.is_text())
            && second.len() > 1
}

/// Whether every row starts, and whether it ends, with a label among its numbers. The OEIS indents with a dot.
pub(crate) fn named_sides(table: &Table) -> [usize; 2] {
    let all = |test: &dyn Fn(&Row) -> bool| {
        table.rows.iter().all(|row| !row.is_numbers() && row.len() > 2 && test(row))
    };
    let is_indent =
        |cell: Cell| cell.text == "." && !table.options.allows_empty && !table.is_square();
    let left = usize::from(all(&|row| row.cell(0).is_text()) || all(&|row| is_indent(row.cell(0))));
    let right = usize::from(all(&|row| row.cell(row.len() - 1).is_text()));
    let least = if table.rows[0].has(|cell| cell.kind == Kind::Word) { 3 } else { 2 };
    let holds_entries = |row: &Row| {
        row.len() >= left + right + least
            && (left..row.len() - right).all(|at| !row.cell(at).is_text())
    };
    if left + right > 0 && table.rows.iter().all(holds_entries) { [left, right] } else { [0; 2] }
}

/// Whether the first row is a header that counts the columns, and whether the first column counts the rows.
fn counting(table: &Table, is_named: bool) -> Option<[bool; 2]> {
    let (options, top, last) = (table.options, &table.rows[0], &table.rows[table.height() - 1]);
    if options.says(Format::Line)
        || table.is_square() && options.admits(table.height()) && table.is_entries()
    {
        return None;
    }
    let width = last.len();
    [[true, true], [true, false], [false, true]].into_iter().find(|&[header, index]| {
        let body = table.with_rows(&table.rows[usize::from(header)..]);
        let order = body.height();
        let has_word_corner = top.len() == width && !top.is_numbers() && top.cell(0).is_text();
        let fits = order >= 2
            && options.admits(order)
            && body.width() == Some(order + usize::from(index))
            && body.is_entries()
            && (!header
                || (order..=width).contains(&top.len())
                    && counts(top.values[top.len() - order..].iter().copied()))
            && (!index || body.has_index());
        fits && (options.order.is_some() || {
            let mut inner = Vec::with_capacity(order * order);
            for row in body.rows {
                inner.extend_from_slice(&row.values[width - order..]);
            }
            // A grid that lost a row or its corner still has rows of equal sum.
            let is_damaged = body.rows.iter().all(|row| sum(&*row.values) == sum(&*last.values));
            let is_headed = is_named
                || table.heading.is_some_and(|it| (order..=width).contains(&count_texts(it)));
            let is_puzzle = options.allows_empty && body.has(Cell::is_empty);
            let is_announced = match header {
                true => top.len() < width || has_word_corner,
                false => order > 2 && (is_headed || is_puzzle),
            };
            (top.len() + usize::from(header && index) <= width || has_word_corner)
                && (is_announced && !is_damaged || body.is_numbers() && is_balanced(&inner))
        })
    })
}

fn count_texts(row: &Row) -> usize {
    row.cells().filter(Cell::is_text).count()
}

/// Whether each row is an index and then a whole balanced grid.
pub(super) fn has_numbered_lines(table: &Table) -> bool {
    side(table.rows[0].len() - 1) > Some(2)
        && table.has_index()
        && table.rows.iter().all(|row| row.is_numbers() && is_balanced(&row.values[1..]))
        && !is_balanced(&table.values())
}
