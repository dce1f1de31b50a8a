//! What tells a spoilt square of symbols from prose.

use std::collections::HashSet;

use super::symbols::{are_powers, halves, is_paired};
use crate::number;
use crate::table::Table;
use crate::table::cell::{Cell, Kind};
use crate::table::row::Row;

/// Whether the row has an assignment, a label's colon or the like, as code and sentences do.
fn has_syntax(row: &Row) -> bool {
    row.has(|cell| {
        cell.kind == Kind::Word && cell.text.ends_with(['=', ':', '.', '{', '}', '<', '>'])
    })
}

/// Whether `row` holds the symbols of the row above in other columns, as the next row of a Latin or
/// Graeco-Latin square would. One in three may be a misprint.
pub(crate) fn rearranges(row: &Row, above: &Row) -> bool {
    let width = row.len().min(above.len());
    let is_symbolic =
        |row: &Row| !row.is_numbers() || are_powers(row) || !row.is_plain() && is_paired(row);
    if row.len().max(above.len()) < 3 || !is_symbolic(row) || has_syntax(row) || has_syntax(above) {
        return false;
    }
    let in_quotes = has_quoted_pairs(row) && has_quoted_pairs(above);
    [false, true].into_iter().any(|in_halves| {
        let mut known = [HashSet::new(), HashSet::new()];
        for (symbol, half, _) in symbols(above, in_halves) {
            known[half].insert(symbol);
        }
        let (mut moved, mut has_name) = (0, false);
        for (symbol, half, column) in symbols(row, in_halves) {
            // A pair has moved even if one of its halves has not.
            let is_new = column >= above.len() || above.cell(column).text != row.cell(column).text;
            if known[half].contains(symbol) && (in_quotes || is_new) {
                moved += 1;
                has_name |= row.cell(column).is_text();
            }
        }
        (in_halves || in_quotes || has_name)
            && 3 * moved >= 2 * width * (1 + usize::from(in_halves))
    })
}

fn has_quoted_pairs(row: &Row) -> bool {
    row.len().is_multiple_of(2)
        && row
            .cells()
            .enumerate()
            .all(|(at, cell)| if at % 2 == 0 { cell.gap.ends_with('"') } else { cell.gap == " " })
}

/// Each symbol, with the half of the cell that it is, and then its column.
fn symbols(row: &Row, in_halves: bool) -> Vec<(&[u8], usize, usize)> {
    let mut symbols = Vec::new();
    for (column, cell) in row.cells().enumerate() {
        if !in_halves {
            symbols.push((cell.text.as_bytes(), 0, column));
        } else if let Some([first, second]) = halves(cell.text)
            && (cell.kind == Kind::Word || number::is_power(cell.text))
        {
            symbols.push((first.as_bytes(), 0, column));
            symbols.push((second.as_bytes(), 1, column));
        }
    }
    symbols
}

/// Whether a table has the shape of a grid of symbols, whatever its cells hold.
///
/// Three lines of three words may be a sentence. They are a grid if their cells are parted as a
/// table's are, or are too short to be words, or stand in columns.
pub(crate) fn is_grid_shaped(table: &Table) -> bool {
    let (rows, first) = (table.rows, &table.rows[0]);
    let Some(width) = table.width() else { return false };
    if 2 * rows.len() == width && rows.iter().all(is_paired) {
        return true;
    }
    if width < 3 || rows.len() != width || rows.iter().any(has_syntax) {
        return false;
    }
    let is_long =
        |cell: &Cell| cell.text.split(|c: char| !c.is_ascii_alphabetic()).any(|it| it.len() > 2);
    let in_columns = |edge: fn(Cell) -> usize| {
        rows.iter().all(|row| row.cells().map(edge).eq(first.cells().map(edge)))
    };
    // The lines of a program or a log often share a word in one column.
    let has_fixed_column =
        (0..width).any(|at| rows.iter().all(|row| row.cell(at).text == first.cell(at).text));
    rows.iter().all(|row| row.fields() > 0)
        || !table.has(is_long)
        || !has_fixed_column
            && (width >= 5 || in_columns(|cell| cell.start) || in_columns(|cell| cell.end()))
}

/// Whether the rows have hardly more different symbols than a Latin square would.
pub(crate) fn has_few_symbols(rows: &[Row]) -> bool {
    let mut symbols = HashSet::new();
    for row in rows {
        for symbol in row.spellings() {
            symbols.insert(symbol);
        }
    }
    symbols.len() <= rows[0].len() + 1
}
