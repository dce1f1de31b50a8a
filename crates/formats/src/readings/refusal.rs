//! Why a table has no reading. A remedy is offered only after it has been tried on the table.

use super::cut::{Cut, Layout, Reading};
use super::labels::Margins;
use super::precedence::first_that_fits;
use super::{likeness, lists, runs, symbols, unwritten};
use crate::error::{Hint, ReadError, Remedy, count};
use crate::format::Format;
use crate::table::cell::{Cell, Kind};
use crate::table::row::Row;
use crate::table::{Table, side};

pub(crate) fn of(table: &Table) -> ReadError {
    let rows = Margins::of(table).trim(table);
    let inner = table.with_rows(&rows);
    let mut error = if is_symbolic(&inner) {
        of_symbols(table)
    } else if let Some(fault) = first_fault(&inner, true) {
        return fault;
    } else if let Some(mut fault) = runs::too_long(&inner) {
        // It may as well be a whole grid, or one on a line of its own that has lost a digit.
        let may_be_grid = |cell: &Cell| cell.is_too_long() && side(cell.text.len()).is_some();
        if inner.width() == Some(1) || !inner.is_square() && inner.has(may_be_grid) {
            let as_runs = of_shape(table, &inner);
            let line = as_runs.line.unwrap_or(table.line());
            fault.cause +=
                &format!("; if each digit is a cell, see line {line}: {}", as_runs.cause);
        }
        fault
    } else {
        of_shape(table, &inner)
    };
    error.remedies = remedies(table);
    error
}

/// Whether the rows hold symbols throughout, rather than numbers with a stray word.
pub(crate) fn is_symbolic(table: &Table) -> bool {
    let is_symbol =
        |cell: &Cell| cell.is_text() && !cell.is_marked_number() && !cell.is_entry(&table.options);
    let symbolic = table.rows.iter().filter(|row| row.has(is_symbol) || symbols::are_powers(row));
    let is_flawed = table.has(|cell| matches!(cell.kind, Kind::Bad(_)));
    !is_flawed && (table.is_wordy() || table.height() > 1 && 2 * symbolic.count() > table.height())
}

/// The first cell that is no entry, nor a run if the table `may_hold_runs`.
pub(crate) fn first_fault(table: &Table, may_hold_runs: bool) -> Option<ReadError> {
    let options = &table.options;
    let are_runs = may_hold_runs
        && runs::split(table).is_some()
        && table.has(|cell| cell.kind == Kind::Run)
        && table.size() > 1
        && 2 * table.count_spellings(&|word| word.len() > 2) > table.size();
    table
        .first_fault(&|cell| matches!(cell.kind, Kind::Bad(_)) && !are_runs)
        .or_else(|| {
            table.first_fault(&|cell| {
                !(cell.is_entry(options) || are_runs && cell.kind != Kind::Word)
            })
        })
        .or_else(|| table.first_fault(&|cell| cell.is_empty() && !options.allows_empty))
}

fn of_symbols(table: &Table) -> ReadError {
    let (first, height) = (&table.rows[0], table.height());
    let order =
        if symbols::is_paired(first) && 2 * height == first.len() { height } else { first.len() };
    let why = if let Some(error) = ragged(table) {
        return error;
    } else if order > symbols::MAX_SYMBOL_ORDER {
        format!(", and such a square may have order {} at most", symbols::MAX_SYMBOL_ORDER)
    } else if height != order {
        format!(": it has {} of {}", count(height, "row"), count(order, "cell"))
    } else if !likeness::rearranges(&table.rows[height - 1], first) {
        format!(": it has too many different symbols for order {order}")
    } else {
        String::new()
    };
    ReadError::at(
        first.line,
        format!(
            "this block of symbols is no Latin square{why}; if it is no grid, put # before its lines"
        ),
    )
}

fn of_shape(table: &Table, inner: &Table) -> ReadError {
    let (options, first, band) = (table.options, &inner.rows[0], inner.band());
    let at_top = |cause: &str| ReadError::at(table.line(), cause);
    let split = runs::split(inner).filter(|_| !inner.is_entries() || runs::are_permutations(inner));
    if options.allows_empty && unwritten::has_counting_labels(table) {
        return at_top("the first row and column may be labels or entries");
    }
    if let Some(mut error) = ragged(inner).or_else(|| ragged(&inner.with_rows(split.as_ref()?))) {
        if options.allows_empty {
            error.cause += "; write `.` for an empty cell";
        }
        return error;
    }
    if options.says_cells() {
        return not_a_list(first.line);
    } else if options.says(Format::Mckay) || inner.size() == 1 {
        return at_top("these characters do not make a square grid");
    } else if options.order.is_none() && lists::is_nearly_an_array(inner) {
        return at_top(
            "these lines look like an orthogonal array, but they do not give Latin squares with every cell once",
        );
    }
    // Past a square's worth of rows, what follows a blank line is another grid.
    let height = if band > 1 && band < first.len() && first.len() < inner.height() {
        band
    } else {
        inner.height()
    };
    let why = match options.order {
        Some(order) => format!("cannot be cut into grids of order {order}"),
        None => "cannot be a square grid as it stands".into(),
    };
    at_top(&format!(
        "this block, {} of {}, {why}",
        count(height, "row"),
        count(first.len(), "entry")
    ))
}

fn not_a_list(line: usize) -> ReadError {
    let cause = "each row from here should hold a row, a column and their entries, and name every cell of a square once, counting from 0 or 1";
    ReadError::at(line, format!("{cause}; the largest order is {}", lists::MAX_LIST_ORDER))
}

/// The error for the first row whose length differs from the others'.
fn ragged(table: &Table) -> Option<ReadError> {
    let rows = table.rows;
    let odd = rows.iter().position(|row| row.len() != rows[0].len())?;
    let first_is_odd = odd == 1 && rows.get(2).is_some_and(|third| third.len() == rows[1].len());
    Some(if first_is_odd {
        unlike(&rows[0], rows[1].len(), "below")
    } else {
        unlike(&rows[odd], rows[0].len(), "above")
    })
}

pub(crate) fn unlike(row: &Row, usual: usize, others: &str) -> ReadError {
    let cause =
        format!("this row has {}, the rows {others} have {usual}", count(row.len(), "entry"));
    ReadError::at(row.line, cause)
}

/// The error for rows that are left when a cut has taken its grids.
pub(crate) fn left_over(rest: &Table, cut: Cut) -> ReadError {
    let first = &rest.rows[0];
    if let Some(fault) = first_fault(rest, false).filter(|_| !cut.splits && cut.labels == [0; 2]) {
        return fault;
    }
    match cut.layout {
        Layout::List(_) => ragged(rest).unwrap_or_else(|| not_a_list(first.line)),
        Layout::Lines => {
            let cells = if cut.splits { first.length() } else { first.len() };
            ReadError::at(
                first.line,
                format!("this line has {}, which is not a square number", count(cells, "entry")),
            )
        }
        Layout::Tiles(order) | Layout::Run(order) => ragged(rest).unwrap_or_else(|| {
            let rows = count(rest.height(), "row");
            ReadError::at(
                first.line,
                format!("what is left from here, {rows}, makes no grid of order {order}"),
            )
        }),
    }
}

/// The hints with which the whole table can be read.
fn remedies(table: &Table) -> Vec<Remedy> {
    let (options, height, width, band) =
        (table.options, table.height(), table.rows[table.height() - 1].len(), table.band());
    let mut candidates = Vec::new();
    if options.format.is_none() {
        let is_array = lists::needs_format(table) || lists::is_nearly_an_array(table);
        candidates.extend(is_array.then(|| vec![Hint::Format(Format::Oa)]));
        candidates.extend(is_symbolic(table).then(|| vec![Hint::Format(Format::Graeco)]));
        candidates.extend(
            (width > 1 && table.width().is_some()).then(|| vec![Hint::Format(Format::Line)]),
        );
    }
    if options.order.is_none() {
        let orders = [
            runs::likely_order(table),
            Some(band),
            Some(width),
            side(table.size()),
            Some(height),
            Some(height - 1),
        ];
        let orders =
            orders.into_iter().flatten().filter(|&order| order > 1 || order == table.size());
        candidates.extend(orders.map(|order| vec![Hint::Order(order)]));
        if options.format.is_none() && band > 1 && width == band * band {
            candidates.push(vec![Hint::Format(Format::Text), Hint::Order(band)]);
        }
    }
    let mut remedies: Vec<Remedy> = Vec::new();
    for hints in candidates {
        let told = Table { options: Remedy::new("", &hints).applied_to(options), ..*table };
        let purpose = first_that_fits(&told).and_then(|reading| purpose(&told, &reading));
        if let Some(purpose) =
            purpose.filter(|it| remedies.iter().all(|known| known.purpose != *it))
        {
            remedies.push(Remedy { purpose, hints });
        }
    }
    remedies
}

/// When a reading would be the right one; `None` if it leaves rows over or is not likely to be meant.
fn purpose(table: &Table, reading: &Reading) -> Option<String> {
    let order = reading.whole(table)?.first()?.grid.order();
    let is_trimmed = reading.header > 0 || reading.cut().is_some_and(|cut| cut.labels != [0; 2]);
    let purpose = match reading.cut() {
        _ if table.options.says_cells() => "for an orthogonal array",
        None if table.options.says_pairs() => "for pairs that are not Latin",
        None if is_symbolic(table) => {
            return Some(format!("for a square of {order} symbols that is not Latin"));
        }
        None if order < table.height() => "if they are labels",
        None => return Some(format!("for one grid of order {order}")),
        Some(cut) if cut.splits => "for digit runs that are not a Latin square",
        Some(_) if is_trimmed && reading.header == 0 => "if the first column holds labels",
        Some(_) if is_trimmed => "if the first row is a header",
        // An index would end up among the entries.
        Some(_) if table.height() > 3 && table.has_index() && table.rows[0].len() > 1 => {
            return None;
        }
        Some(cut) => match cut.layout {
            _ if table.size() == 1 => "for one number",
            Layout::Lines => return Some(format!("for one grid of order {order} a line")),
            Layout::Tiles(_) if table.rows[0].len() == order => "for grids one under another",
            Layout::Tiles(_) => "for grids side by side",
            _ => "for one grid",
        },
    };
    Some(purpose.into())
}
