//! Partial grids in whose empty cells nothing is written, so that only places tell the columns.

use bimagic_grid::Entry;

use super::cut::Reading;
use super::draft::Draft;
use super::runs;
use crate::options::Puzzle;
use crate::table::cell::Cell;
use crate::table::row::{Origin, Row};
use crate::table::{Table, counts, is_balanced, side};

/// The largest order of such a grid. A few bytes can describe any number of unwritten cells.
const MAX_UNWRITTEN_ORDER: usize = 1024;

/// The order of the quadrant method's grids.
const QUADRANT_ORDER: usize = 8;

/// The rows, with `None` for each that has nothing in it.
fn all_rows<'a>(table: &Table<'a>) -> Vec<Option<&'a Row>> {
    let mut rows = Vec::new();
    for row in table.rows {
        rows.resize(rows.len() + row.voids_above, None);
        rows.push(Some(row));
    }
    rows.resize(rows.len() + table.voids_below, None);
    rows
}

/// The grid of this order whose first row is `rows[0]` and whose first column is the field `left`.
fn draft(table: &Table, rows: &[Option<&Row>], left: usize, order: usize) -> Option<Draft> {
    let mut cells = vec![None; Some(order).filter(|&it| it <= MAX_UNWRITTEN_ORDER)?.pow(2)];
    for (index, row) in rows.iter().enumerate() {
        let Some(row) = row else { continue };
        for cell in row.cells() {
            let Some(column) = cell.field.checked_sub(left) else { continue };
            if column >= order || !cell.is_entry(&table.options) {
                return None;
            }
            *cells.get_mut(index * order + column)? = Some(cell);
        }
    }
    let line = rows.iter().flatten().next().map_or(table.line(), |row| row.line);
    Draft::of_cells(line, &cells, &table.options).ok()
}

/// Delimited rows with empty fields, where partial grids are wanted. For a whole grid an empty field
/// is only spacing, unless full rows and empty ones make a square.
pub(super) fn empty_fields(table: &Table) -> Option<Reading> {
    let has_voids = table.voids_below > 0 || table.rows.iter().any(|row| row.voids_above > 0);
    if !table.options.allows_empty {
        let is_square = has_voids && table.width() == Some(all_rows(table).len());
        return is_square.then(|| in_fields(table))?;
    }
    // Round a grid that is finished, or that marks its empty cells, empty fields are a margin.
    let is_marked = table.has(Cell::is_empty) && table.is_square();
    let is_finished = table.height() > 2 && table.is_square() && is_balanced(&table.values());
    let has_empty = has_voids || table.rows.iter().any(|row| row.fields() > row.len());
    let is_told = table.options.order.is_some_and(|order| order > table.height());
    (has_empty && !is_marked && !is_finished || is_told).then(|| in_fields(table))?
}

pub(super) fn in_fields(table: &Table) -> Option<Reading> {
    let (rows, first) = (all_rows(table), &table.rows[0]);
    let (height, width, options) = (rows.len(), first.fields(), table.options);
    let is_sheet = first.origin == Origin::Sheet;
    if table.rows.iter().any(|row| row.fields() == 0 || row.fields() != width && !is_sheet) {
        return None;
    }
    let (mut left, mut right) = (usize::MAX, 0);
    for row in table.rows {
        left = left.min(row.cell(0).field);
        right = right.max(row.cell(row.len() - 1).field + 1);
    }
    let (top, bottom) = (first.voids_above, height - table.voids_below);
    let one = |top: usize, left: usize, order: usize| {
        let grid = draft(table, &rows[top..bottom.max(top)], left, order)
            .filter(|_| options.admits(order) && order > 1)?;
        Some(Reading::made(vec![grid], table.height()))
    };
    if has_counting_labels(table) {
        let order = options.order.or((first.values[0] == 0 && height > 3).then_some(height - 1));
        return order.and_then(|order| {
            one(1, 1, order).filter(|_| order + 1 == height).or_else(|| one(0, 0, order))
        });
    }
    let has_label =
        |row: &Row| row.cell(0).field == 0 && (row.cell(0).is_text() || table.has_index());
    if width == table.height() + 1
        && width > 3
        && table.rows.iter().all(has_label)
        && (right == width || !first.is_numbers())
    {
        return one(top, 1, width - 1);
    }
    if is_sheet {
        // What is filled is the grid if it is square. Otherwise the grid starts in the sheet's corner.
        let order = options.order.unwrap_or((bottom - top).max(right - left));
        let largest = table.values().into_iter().max()?;
        let is_roomy = options.puzzle != Puzzle::Latin || largest <= order as Entry;
        if bottom - top == order && right - left == order && is_roomy {
            return one(top, left, order);
        }
        let order = options.order.unwrap_or(bottom.max(right));
        let is_anchored =
            top.min(left) == 0 && 2 * bottom.min(right) > order || options.order.is_some();
        let note = format!("read as a grid of order {order} that starts in the first cell");
        return one(0, 0, order)
            .filter(|_| is_anchored && options.allows_empty)
            .map(|it| it.noted("layout", table, note));
    }
    // Markdown's empty header is no row.
    let header = usize::from(top > 0 && height == width + 1 && first.text().contains('|'));
    if (right..=width).contains(&(height - header)) {
        return one(header, 0, height - header);
    }
    if !options.allows_empty {
        return None;
    }
    let mut grids = Vec::new();
    if let Some(order) = side(width)
        && (height == 1 || options.order == Some(order) || order > 6 && height != width)
    {
        if !table.is_entries() || order > MAX_UNWRITTEN_ORDER {
            return None;
        }
        for row in table.rows {
            let mut cells = vec![None; width];
            for cell in row.cells() {
                cells[cell.field] = Some(cell);
            }
            grids.push(Draft::of_cells(row.line, &cells, &options).ok()?);
        }
    } else if width > 2 && height.is_multiple_of(width) {
        for rows in rows.chunks(width) {
            grids.push(draft(table, rows, 0, width)?);
        }
    } else if bottom - top == right - left && bottom - top > 2 {
        return one(top, left, right - left);
    } else {
        return None;
    }
    Some(Reading::made(grids, table.height()))
}

/// Whether a square of fields has an empty corner, and a first row and column that count up from it.
pub(super) fn has_counting_labels(table: &Table) -> bool {
    let [first, body @ ..] = table.rows else { return false };
    body.len() > 1
        && first.len() == body.len()
        && first.cell(0).field == 1
        && counts(first.values.iter().copied())
        && table.with_rows(body).has_index()
        && body.iter().all(|row| row.cell(0).field == 0)
}

/// Rows in which only its place on the line tells a number's column.
///
/// Bars part a line into boxes of equal width. Without bars, every column must hold a number.
pub(super) fn aligned(table: &Table) -> Option<Reading> {
    let is_spaced = |row: &Row| row.is_numbers() && !row.text().contains([';', '\t', '&', ',']);
    if !table.options.allows_empty
        || table.options.format.is_some()
        || !table.rows.iter().all(is_spaced)
    {
        return None;
    }
    let rows = all_rows(table);
    let order = Some(rows.len())
        .filter(|&it| (2..=MAX_UNWRITTEN_ORDER).contains(&it) && table.options.admits(it))?;
    let has_border = table.rows.iter().all(|row| row.text().trim_start().starts_with('|'));
    let lines: Vec<_> =
        rows.iter().map(|row| row.map(|row| boxes(row.text(), has_border))).collect();
    let across = lines.iter().flatten().next()?.len();
    let is_full = table.height() == order && table.is_square();
    if is_full
        || has_counting_labels(table)
        || lines.iter().flatten().any(|line| line.len() != across)
        || !order.is_multiple_of(across)
    {
        return None;
    }
    let (mut cells, in_box, mut before) = (vec![None; order * order], order / across, 0);
    for index in 0..across {
        let texts: Vec<&str> =
            lines.iter().map(|line| line.as_ref().map_or("", |it| it[index])).collect();
        let width = texts.iter().map(|text| text.len()).max()?;
        let (mut words, mut is_end) = (Vec::new(), vec![false; width]);
        for text in texts {
            // In a box with no room for spaces between its cells, each character is one.
            let of_row = aligned_words(text, width <= in_box && across > 1);
            for &(end, _) in &of_row {
                is_end[end] = true;
            }
            words.push(of_row);
        }
        let ends: Vec<usize> = (0..width).filter(|&at| is_end[at]).collect();
        for (row, words) in words.iter().enumerate() {
            for &(end, text) in words {
                let column = if ends.len() == in_box {
                    ends.partition_point(|&other| other < end)
                } else if in_box == 1 {
                    0
                } else if ends.len() > in_box || across == 1 && !has_border {
                    return None;
                } else if has_border || index + 1 < across {
                    end * in_box / width
                } else {
                    // The last box is as wide as the one before it, with its final spaces lost.
                    end * in_box / width.max(before)
                };
                let cell = Some(Cell::new(text, 0, &table.options)).filter(Cell::is_number)?;
                if cells[row * order + index * in_box + column].replace(cell).is_some() {
                    return None;
                }
            }
        }
        before = width;
    }
    one_grid(table, &cells)
}

fn boxes(text: &str, has_border: bool) -> Vec<&str> {
    let inner = text
        .trim()
        .strip_prefix('|')
        .filter(|_| has_border)
        .map(|it| it.strip_suffix('|').unwrap_or(it));
    inner.unwrap_or(text.trim_end()).split('|').collect()
}

/// The words of a text, or its characters, each after the place of its last character.
fn aligned_words(text: &str, in_characters: bool) -> Vec<(usize, &str)> {
    let (mut words, mut start) = (Vec::new(), 0);
    for part in text.split_inclusive(|c| in_characters || c == ' ') {
        let word = part.trim_end();
        if !word.is_empty() {
            words.push((start + word.len() - 1, word));
        }
        start += part.len();
    }
    words
}

/// A step of the quadrant method: its rows start at the left, and stop where it has got to.
pub(super) fn quadrant_step(table: &Table) -> Option<Reading> {
    if !table.options.allows_empty
        || table.options.puzzle != Puzzle::Quadrant
        || table.height() > QUADRANT_ORDER
    {
        return None;
    }
    let has_runs = table.count_spellings(&|word| word.len() > 1 && word != b"-1") > 0;
    let split = runs::split(table).filter(|_| has_runs);
    let steps = split.as_ref().map_or(*table, |rows| table.with_rows(rows));
    let indent = |row: &Row| row.text().len() - row.text().trim_start_matches(' ').len();
    let is_flush = table.rows.iter().all(|row| indent(row).abs_diff(indent(&table.rows[0])) < 2);
    if !is_flush || steps.is_square() || !steps.is_entries() {
        return None;
    }
    let mut cells = vec![None; QUADRANT_ORDER.pow(2)];
    for (row, room) in steps.rows.iter().zip(cells.chunks_mut(QUADRANT_ORDER)) {
        for (index, cell) in row.cells().enumerate() {
            *room.get_mut(if row.fields() > 0 { cell.field } else { index })? = Some(cell);
        }
    }
    one_grid(table, &cells)
}

fn one_grid(table: &Table, cells: &[Option<Cell>]) -> Option<Reading> {
    let grid = Draft::of_cells(table.line(), cells, &table.options).ok()?;
    Some(Reading::made(vec![grid], table.height()))
}
