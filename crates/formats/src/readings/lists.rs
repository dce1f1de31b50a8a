//! Tables that list cells, one a row: triples, orthogonal arrays and the b-files of the OEIS.

use std::collections::HashSet;

use super::cut::{Cut, Layout, Reading, bounds_of_places, listed};
use super::runs;
use crate::format::Format;
use crate::table::row::Row;
use crate::table::{Table, side};

/// The largest order of a list. Its rows are held until the last has come.
pub(super) const MAX_LIST_ORDER: usize = 2048;

/// Rows that each name a cell, if the format says so or no accident would give them.
pub(super) fn cells(table: &Table) -> Option<Reading> {
    let (options, height, width) = (table.options, table.height(), table.rows[0].len());
    // Most tables are no taller than they are wide, which a list above order 2 always is.
    let is_told = options.says_cells();
    if !(is_told || height > width && !table.options.says_lines()) || !table.is_numbers() {
        return None;
    }
    if options.says(Format::Oa) && height > 2 && table.width()? > height.max(3) {
        let column = |at: usize| table.rows.iter().map(|row| row.values[at]).collect();
        let rows: Vec<_> = (0..width).map(|at| Row::of_numbers(table.line(), column(at))).collect();
        let turned = table.with_rows(&rows);
        return Some(Reading::made(as_they_stand(&turned)?.whole(&turned)?, height));
    }
    if is_told && width == 1 {
        let rows = runs::split(table)?;
        let cut = as_they_stand(&table.with_rows(&rows))?.cut()?;
        return Some(Reading::by(Cut { splits: true, ..cut }));
    }
    // R and pandas write an index first.
    if width > 3 && height > width && table.has_index() && table.width().is_some() {
        let reading = as_they_stand(&table.with_rows(&without_index(table)));
        if let Some(cut) = reading.as_ref().and_then(Reading::cut) {
            return Some(Reading {
                notes: reading?.notes,
                ..Reading::by(Cut { labels: [1, 0], ..cut })
            });
        }
    }
    as_they_stand(table)
}

fn as_they_stand(table: &Table) -> Option<Reading> {
    let (options, height, width) = (table.options, table.height(), table.width()?);
    let is_told = options.says_cells();
    let order = match width {
        2 if !is_told => side(height)?,
        3.. => span(table)?,
        _ => return None,
    };
    let given = options.order.unwrap_or(order);
    if is_told && options.allows_empty && height < given * given && given <= MAX_LIST_ORDER {
        return Some(Reading::made(listed(table.rows, given)?, height));
    }
    let first = listed(table.rows.get(..order * order).filter(|_| given == order)?, order)?;
    let is_sure = order > 2 && (first.len() == 1 || first.iter().all(|it| it.is_latin(&options)));
    let note = match width {
        2 => "read each pair as a cell of two squares".into(),
        3 => "read each triple as a row, a column and an entry".into(),
        _ => format!("read an orthogonal array as rows, columns and {} squares", width - 2),
    };
    (is_told || is_sure).then(|| Reading::of(Layout::List(order)).noted("layout", table, note))
}

/// One entry a row, after its index.
pub(super) fn b_file(table: &Table) -> Option<Reading> {
    if table.height() < 9 || table.width()? != 2 || !table.has_index() || !table.is_entries() {
        return None;
    }
    let order = table.options.order.or(side(table.height())).filter(|&order| order > 2)?;
    let reading = Reading::by(Cut { labels: [1, 0], ..Cut::of(Layout::Run(order)) });
    Some(reading.noted(
        "layout",
        table,
        format!("read the second column as a grid of order {order}"),
    ))
}

/// Whether the rows are very nearly an orthogonal array, and so not small grids, one a line.
pub(super) fn is_nearly_an_array(table: &Table) -> bool {
    let names_cells = |table: &Table| {
        let is_near = |order: usize| order > 2 && 3 * table.height() > 2 * order * order;
        span(table).is_some_and(is_near) && 5 * named_cells(table) >= 4 * table.height()
    };
    table.width().is_some_and(|width| width > 3 && table.height() > width)
        && (names_cells(table)
            || table.has_index() && names_cells(&table.with_rows(&without_index(table))))
}

/// Whether the table is an orthogonal array in a form that only the format can vouch for.
pub(super) fn needs_format(table: &Table) -> bool {
    let told = Table { options: table.options.format(Format::Oa), ..*table };
    let grids = cells(&told).and_then(|reading| reading.whole(&told));
    grids.is_some_and(|grids| {
        grids
            .iter()
            .all(|it| it.grid.order() > 2 && it.holes.is_empty() && it.is_latin(&told.options))
    })
}

/// Whether the table may be the top of a single list, and so cannot be judged yet.
pub(crate) fn is_unfinished(table: &Table) -> bool {
    let is_b_file = table.options.order.is_none()
        && table.has_index()
        && table.height() <= MAX_LIST_ORDER * MAX_LIST_ORDER;
    match table.width().filter(|_| !table.options.says_lines()) {
        Some(2) => is_b_file,
        Some(3..) => {
            span(table).is_some_and(|order| table.height() <= order * order)
                && named_cells(table) == table.height()
        }
        _ => false,
    }
}

/// Whether the table has rows enough for the cells that it names.
pub(crate) fn is_whole(table: &Table) -> bool {
    table.options.allows_empty || span(table).is_none_or(|order| table.height() >= order * order)
}

/// How many different cells the first two columns name.
fn named_cells(table: &Table) -> usize {
    let mut cells = HashSet::new();
    for row in table.rows {
        cells.insert(&row.values[..2]);
    }
    cells.len()
}

fn without_index(table: &Table) -> Vec<Row> {
    table.rows.iter().map(|row| Row::of_numbers(row.line, row.values[1..].to_vec())).collect()
}

/// The order that the first two columns call for. They count from 0 or from 1.
fn span(table: &Table) -> Option<usize> {
    let (least, most) = bounds_of_places(table.rows);
    let order = usize::try_from(most.checked_sub(least)?).ok()?.checked_add(1)?;
    ((0..=1).contains(&least) && order <= MAX_LIST_ORDER).then_some(order)
}
