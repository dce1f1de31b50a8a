//! The readings of a table whose cells are entries as they stand.

use std::collections::HashSet;

use bimagic_grid::Entry;

use super::cut::{Cut, Layout, Reading};
use super::{labels, lists, runs};
use crate::error::{Hint, Note};
use crate::format::Format;
use crate::table::cell::Cell;
use crate::table::row::Row;
use crate::table::{Table, counts, is_balanced, side, sum};

/// A numbered list of grids, one a line.
pub(super) fn numbered_lines(table: &Table) -> Option<Reading> {
    let fits =
        labels::has_numbered_lines(table) && table.options.admits(table.rows[0].len().isqrt());
    let reading = || Reading::by(Cut { labels: [1, 0], ..Cut::of(Layout::Lines) });
    fits.then(|| reading().noted("labels", table, "skipped the number of each line"))
}

/// Puzzles one a line, where a line cannot be the first row of a larger one: it repeats an entry.
pub(super) fn puzzle_lines(table: &Table) -> Option<Reading> {
    let first =
        Some(&table.rows[0]).filter(|_| table.options.allows_empty && table.is_entries())?;
    let order = side(first.len()).filter(|&order| order > 3 && table.options.admits(order))?;
    let (mut seen, mut repeats) = (vec![false; order + 1], false);
    for &entry in first.values.iter() {
        if entry > order as Entry {
            return None;
        } else if entry > 0 {
            repeats |= std::mem::replace(&mut seen[entry as usize], true);
        }
    }
    repeats.then(|| Reading::of(Layout::Lines))
}

/// n rows of n entries, with a note if another reading makes sense too.
pub(super) fn square(table: &Table) -> Option<Reading> {
    let (options, order) = (table.options, table.height());
    if order < 2
        || options.says_lines()
        || !options.admits(order)
        || !table.is_square()
        || !table.is_entries()
    {
        return None;
    }
    let mut reading = Reading::of(Layout::Tiles(order));
    if options.format.is_none() && options.order.is_none() && table.is_numbers() {
        reading.notes.extend(rival(table).map(|note| ("other readings", note)));
    }
    Some(reading)
}

fn rival(table: &Table) -> Option<Note> {
    let (order, band, first) = (table.height(), table.band(), &table.rows[0].values);
    let note = || Note::new(table.line(), format!("read as one grid of order {order}"));
    let is_whole_balanced = || is_balanced(&table.values());
    let ends_with_total = |row: &Row| row.values[order - 1] == sum(&row.values[..order - 1]);
    // A list of small squares would not be balanced as a whole, as a sudoku or a digit grid is.
    if order > 2 && table.rows.iter().all(|row| is_balanced(&row.values)) && !is_whole_balanced() {
        Some(note().or("for one grid a line", &[Hint::Format(Format::Line)]))
    } else if first[0] > (order * order) as Entry && runs::spells_latin_squares(table) {
        Some(note().or("to split the digits into Latin squares", &[Hint::Format(Format::Mckay)]))
    } else if (3..order).contains(&band)
        && order.is_multiple_of(band)
        && balanced(table, Layout::Tiles(band)) == (order / band).pow(2)
        && is_divided_every(table, band)
    {
        Some(note().or("if each box is a grid", &[Hint::Format(Format::Text), Hint::Order(band)]))
    } else if order > 3
        && counts(first[1..].iter().copied())
        && table.with_rows(&table.rows[1..]).has_index()
        && !is_whole_balanced()
    {
        Some(note().or("if the first row and column are labels", &[Hint::Order(order - 1)]))
    } else if order > 3 && table.rows[..order - 1].iter().all(ends_with_total) {
        Some(Note::new(
            table.line(),
            note().text + "; if the last row and column are sums, remove them",
        ))
    } else {
        None
    }
}

/// Whatever layout the format or the order leaves.
pub(super) fn as_told(table: &Table) -> Option<Reading> {
    let options = Some(table.options)
        .filter(|it| !it.says(Format::Mckay) && !it.says_cells() && table.is_entries())?;
    if options.says(Format::Line) {
        return Some(Reading::of(Layout::Lines));
    }
    let (height, width, size) = (table.height(), table.width(), table.size());
    let order = options.order.or((size == 1 && options.format.is_some()).then_some(1))?;
    let (tiles, cells) = (Layout::Tiles(order), order * order);
    let layout = if width == Some(cells) {
        let are_lines =
            table.rows.iter().all(|row| is_balanced(&row.values)) || balanced(table, tiles) == 0;
        if height % order == 0 && (options.says(Format::Text) || !are_lines) {
            tiles
        } else {
            Layout::Lines
        }
    } else if width.is_some_and(|width| width % order == 0) && height >= order {
        tiles
    } else if size == cells && height != order
        || height == 1 && size % cells == 0
        || width == Some(1) && size > cells
    {
        Layout::Run(order)
    } else {
        return None;
    };
    Some(Reading::of(layout))
}

/// Whether the shape alone must decide. A format of tables says that a line is a row.
fn is_untold(table: &Table, needs_free_lines: bool) -> bool {
    use Format::*;
    table.options.order.is_none()
        && table.is_entries()
        && match table.options.format {
            Some(Mckay | Oa | Triples) => false,
            Some(Text | Csv | Latex | Markdown | Html) => !needs_free_lines,
            _ => true,
        }
}

/// Grids with a bar, an empty column or a wider gap between them.
pub(super) fn side_by_side(table: &Table) -> Option<Reading> {
    let (band, width) = (table.band(), table.width()?);
    let fits = band > 1
        && width > band
        && width.is_multiple_of(band)
        && table.height().is_multiple_of(band);
    (fits && is_untold(table, false) && is_divided_every(table, band)).then(|| {
        Reading::of(Layout::Tiles(band)).noted(
            "layout",
            table,
            format!("read as grids of order {band} side by side"),
        )
    })
}

/// Whether the gap after every `order` columns is wider than any other. The rows are longer than that.
fn is_divided_every(table: &Table, order: usize) -> bool {
    let weight = |c: char| if c == '|' { 3 } else { usize::from(c != '"') };
    let (mut least_dividing, mut widest_other) = (usize::MAX, None);
    for at in 1..table.rows[0].len() {
        let mut gap = usize::MAX;
        for row in table.rows {
            gap = gap.min(row.cell(at).gap.chars().map(weight).sum());
        }
        if at % order == 0 {
            least_dividing = least_dividing.min(gap);
        } else {
            widest_other = widest_other.max(Some(gap));
        }
    }
    Some(least_dividing) > widest_other
}

/// One balanced grid a row.
pub(super) fn balanced_lines(table: &Table) -> Option<Reading> {
    (is_untold(table, true) && are_balanced_lines(table)).then(|| Reading::of(Layout::Lines))
}

/// Whether each row is a balanced grid, and the rows are not those of one larger square.
///
/// Every row of Boyer's sudoku B is a semi-magic square of order 3. What tells it from a list of
/// such squares is that no column of its top half repeats an entry.
pub(crate) fn are_balanced_lines(table: &Table) -> bool {
    let is_larger_square = |width: usize| {
        let has_no_repeat = |column: usize| {
            let mut seen = HashSet::new();
            table.rows.iter().take(width / 2).all(|row| seen.insert(row.values[column]))
        };
        width >= 9 && 3 * table.height() >= width && (0..width).all(has_no_repeat)
    };
    table.rows.iter().all(|row| row.len() > 1 && row.is_numbers() && is_balanced(&row.values))
        && !table.width().is_some_and(is_larger_square)
}

/// Puzzles one under another. Without an empty cell they would more likely be rows of a larger grid.
pub(super) fn stacked_puzzles(table: &Table) -> Option<Reading> {
    let order = table.width().filter(|&order| order > 2 && table.height().is_multiple_of(order))?;
    let is_open = |row: &Row| row.has(Cell::is_empty) || row.values.iter().any(|&entry| entry <= 0);
    let may_be_triples = order == 3 && side(table.height()).is_some() && table.is_numbers();
    let fits = table.options.allows_empty && is_untold(table, false) && !may_be_triples;
    (fits && table.rows.chunks(order).all(|rows| rows.iter().any(is_open)))
        .then(|| Reading::of(Layout::Tiles(order)))
}

/// One balanced grid, wrapped anyhow.
pub(super) fn wrapped(table: &Table) -> Option<Reading> {
    let (height, order) = (table.height(), side(table.size())?);
    let fits = order != height && is_untold(table, true) && table.is_numbers();
    (fits && is_balanced(&table.values()) && !has_balanced_tiles(table)).then(|| {
        Reading::of(Layout::Run(order)).noted(
            "layout",
            table,
            format!("read {height} lines as one grid of order {order}"),
        )
    })
}

/// Lines or a column with a square number of entries, unless they may be something else with a fault.
pub(super) fn unbalanced(table: &Table) -> Option<Reading> {
    let (height, width) = (table.height(), table.width().filter(|_| is_untold(table, true))?);
    let (layout, note) = match (side(width)?, side(height)) {
        (1, Some(order @ 3..)) => {
            (Layout::Run(order), format!("read a column as a grid of order {order}"))
        }
        (order @ 2.., _) if height == 1 || !is_nearly_square(table, width) => {
            (Layout::Lines, format!("read {width} numbers on a line as a grid of order {order}"))
        }
        _ => return None,
    };
    let has_rival = runs::likely_order(table).is_some()
        || runs::are_permutations(table)
        || has_balanced_tiles(table)
        || table.options.format.is_none()
            && (lists::is_nearly_an_array(table) || lists::needs_format(table));
    (!has_rival).then(|| Reading::of(layout).noted("layout", table, note))
}

/// Whether the rows may be those of a square of this order, with some missing or extra.
fn is_nearly_square(table: &Table, order: usize) -> bool {
    let (height, first_sum) = (table.height(), sum(&*table.rows[0].values));
    let gaps = table.rows[1..].iter().filter(|row| row.after_gap).count();
    // A grid cut in two by a bad row leaves at least (n - 1)/2 rows together.
    ((order - 1) / 2..=order + (order / 2).min(8)).contains(&height)
        || height < order && order <= 16 && table.rows.iter().all(|row| sum(&*row.values) == first_sum)
        || [2 * order, 3 * order].contains(&height)
        // Gaps between only some rows are gaps between grids.
        || (1..height - 1).contains(&gaps)
}

fn has_balanced_tiles(table: &Table) -> bool {
    let orders = [table.width().unwrap_or(0), table.band()];
    orders.into_iter().any(|order| order > 2 && balanced(table, Layout::Tiles(order)) > 0)
}

/// How many of the grids in this layout are balanced.
fn balanced(table: &Table, layout: Layout) -> usize {
    Cut::of(layout).collect(table).0.iter().filter(|it| is_balanced(it.grid.entries())).count()
}
