//! Whether a table on a page is meant as a grid at all.
//!
//! It is one by its shape or its markup, and is then read or refused. A list that could be anything
//! is in doubt: beside real grids it is skipped with a note, and with none it is all that can be meant.

use std::collections::HashSet;

use bimagic_grid::Entry;

use crate::error::ReadError;
use crate::number::Flaw;
use crate::readings::cut::{Layout, Reading};
use crate::readings::{likeness, refusal, runs};
use crate::table::cell::{Cell, Kind};
use crate::table::row::{Origin, Row};
use crate::table::{Table, counts, side, sum};

pub(crate) enum Standing {
    /// So many rows from the top are prose.
    Prose(usize),
    /// So many rows from the top are in doubt.
    Doubtful(usize),
    Grid,
    /// It is a grid with this fault, whatever it could be read as.
    Spoilt(ReadError),
}

/// What stands round a table, besides its heading.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    pub below: Option<&'a Row>,
    /// The last row of a grid just above, and the order of the last grid.
    pub grid_row: Option<&'a Row>,
    pub last_order: usize,
    /// There has been prose.
    pub is_page: bool,
}

/// A sentence with this many numbers together may hold a grid.
pub(crate) const MANY: usize = 8;

/// No accident gives a reading to more rows than this.
const MAX_STRAY_ROWS: usize = 64;

#[inline]
pub(crate) fn of(table: &Table, around: Around, reading: Option<&Reading>) -> Standing {
    let first = &table.rows[0];
    let cut = reading.and_then(Reading::cut);
    let is_shaped = table.height() > 1
        && reading.is_some()
        && cut.is_none_or(|it| matches!(it.layout, Layout::Tiles(_)));
    if is_shaped && !first.is_aside() {
        return Standing::Grid;
    }
    if let Some(error) = garbled(table).filter(|_| reading.is_none()) {
        return Standing::Spoilt(error);
    }
    if reading.is_none() && (table.is_wordy() || refusal::is_symbolic(table)) {
        return of_symbols(table, around);
    }
    let is_convincing = reading.is_some_and(|reading| {
        table.height() > MAX_STRAY_ROWS
            || reading
                .whole(table)
                .unwrap_or_default()
                .iter()
                .any(|grid| grid.is_convincing(&table.options))
    });
    if !is_convincing && is_remark(table, around) {
        return Standing::Prose(table.height());
    }
    // Unless the table is whole without it, the prose next to it may be its missing row.
    let neighbours =
        || [table.heading, around.below].into_iter().flatten().filter(|row| row.is_wordy);
    let is_self_evident =
        is_shaped || cut.is_some_and(|it| it.splits || matches!(it.layout, Layout::List(_)));
    if let Some(error) =
        neighbours().find_map(|row| as_bad_row(row, first.len())).filter(|_| !is_self_evident)
    {
        return Standing::Spoilt(error);
    }
    if table.height() == 1
        && !is_convincing
        && !is_self_evident
        && around.grid_row.is_some()
        && first.len() == around.last_order.max(2)
        && !first.is_aside()
    {
        return Standing::Spoilt(ReadError::at(
            first.line,
            "this row is one too many for the grid above",
        ));
    }
    let are_runs = || {
        !is_shaped
            && (runs::likely_order(table).is_some()
                || runs::are_permutations(table)
                || first.len() > 2
                    && first.spellings().all(|word| word.len() == first.len())
                    && !first.text().contains(','))
    };
    if is_convincing || are_runs() {
        return Standing::Grid;
    }
    let is_doubtful = if table.rows.iter().all(Row::is_aside) {
        is_stray_aside(table, reading.is_some())
    } else if is_one_list(table) {
        let has_sibling_row = neighbours()
            .any(|row| row.len() == first.len() && row.len() > 2 && row.fields() == first.fields());
        let is_page = around.is_page
            || around.below.is_some_and(|row| row.is_wordy)
            || first.origin != Origin::Line;
        let is_listed = reading.is_none()
            || first.origin == Origin::Line
                && first.text().contains(", ")
                && !is_normal(&first.values);
        let is_told =
            reading.is_some() && (table.options.order.is_some() || table.options.format.is_some());
        // A word and a few numbers, such as a telephone number.
        let is_labelled = first.len() < MANY && first.has(Cell::is_text) && reading.is_some();
        (is_page && is_listed || is_labelled) && !has_sibling_row && !is_told
    } else {
        is_other_data(table, reading.is_some())
    };
    if is_doubtful { Standing::Doubtful(table.height()) } else { Standing::Grid }
}

/// Whether a list holds the numbers from 0 or 1 up to about its length, and no others.
fn is_normal(list: &[Entry]) -> bool {
    let mut distinct = HashSet::new();
    for &number in list {
        distinct.insert(number);
    }
    let first = Entry::from(!distinct.contains(&0));
    let range = first..first + distinct.len() as Entry;
    list.iter().all(|it| range.contains(it)) && range.contains(&(list.len() as Entry - 1))
}

/// The fault of a table whose numbers run together, through a foreign byte or markup. Its shape tells nothing.
fn garbled(table: &Table) -> Option<ReadError> {
    let row =
        table.rows.first().filter(|row| !row.is_numbers() && !row.is_wordy && !row.is_aside())?;
    let numbers =
        row.text().split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count();
    let cell =
        row.cells().find(|it| matches!(it.kind, Kind::Bad(Flaw::Undecodable | Flaw::Marked)))?;
    (numbers >= MANY || numbers > 1 && table.height() > 1).then(|| cell.fault(row.line))
}

/// The standing of rows of words or symbols that make no Latin square.
fn of_symbols(table: &Table, around: Around) -> Standing {
    let (first, height) = (&table.rows[0], table.height());
    let follows =
        |above: Option<&Row>| above.is_some_and(|above| likeness::rearranges(first, above));
    if table.rows.get(1).is_some_and(|second| likeness::rearranges(second, first))
        || follows(around.grid_row)
    {
        return Standing::Grid;
    }
    if let Some(above) = table.heading.filter(|_| follows(table.heading)) {
        return if above.len() == first.len() {
            Standing::Grid
        } else {
            Standing::Spoilt(refusal::unlike(first, above.len(), "above"))
        };
    }
    let continues =
        !first.after_gap && table.heading.is_some_and(|above| above.len() == first.len());
    let is_shaped =
        |&end: &usize| !continues && likeness::is_grid_shaped(&table.with_rows(&table.rows[..end]));
    let end = if table.is_wordy() {
        [table.band(), height].into_iter().find(is_shaped)
    } else {
        Some(height)
    };
    let Some(rows) = end.map(|end| &table.rows[..end]) else { return Standing::Prose(1) };
    let is_meant = rows.windows(2).any(|two| likeness::rearranges(&two[1], &two[0]))
        || likeness::has_few_symbols(rows)
        || !table.is_wordy() && rows.iter().any(|row| row.cells().any(|cell| cell.is_number()));
    if is_meant { Standing::Grid } else { Standing::Doubtful(rows.len()) }
}

/// Whether the table is a few numbers in a sentence, a lone number, a line of letters or an ornament.
fn is_remark(table: &Table, around: Around) -> bool {
    let options = table.options;
    let [row] = table.rows else {
        return table.rows.iter().all(Row::is_blank)
            && !(options.allows_empty && table.height() == table.rows[0].length());
    };
    if row.is_aside() {
        let is_few = row.len() < MANY && row.length() < 64 && runs::likely_order(table).is_none();
        let is_regular =
            |step| row.values.windows(2).all(|two| two[0].checked_add(step) == Some(two[1]));
        is_few || row.is_numbers() && (is_regular(0) || is_regular(1))
    } else if row.len() == 1 {
        let is_told = options.format.is_some() || options.order == Some(1);
        row.is_blank()
            || row.length() < 9 && !is_told
            || row.has(|cell| cell.kind == Kind::Bad(Flaw::Fraction)) && row.length() < 16
    } else {
        let is_header =
            around.below.is_some_and(|below| below.is_wordy && below.len() == row.len() + 1);
        row.is_blank()
            || row.is_letters() && side(row.len()) < Some(3)
            || is_header && counts(row.values.iter().copied()) && row.len() > 2
    }
}

/// What is wrong with a line of prose, if it is mostly numbers and so may be a row of this width.
fn as_bad_row(row: &Row, width: usize) -> Option<ReadError> {
    let mut words = row.cells().filter(Cell::is_text);
    let is_like_a_row = row.len().abs_diff(width) <= 1 && 2 * words.clone().count() < row.len();
    Some(words.next().filter(|_| is_like_a_row)?.fault(row.line))
}

/// Whether lists in sentences or under keys have come together by accident.
fn is_stray_aside(table: &Table, is_read: bool) -> bool {
    let first = &table.rows[0];
    let are_alike = table.rows.iter().all(|row| row.origin == first.origin);
    table.height() == 1 || !are_alike || !is_read && !table.has(Cell::is_text)
}

/// Whether the table is one list, such as the terms of a sequence, perhaps wrapped.
fn is_one_list(table: &Table) -> bool {
    let rows = table.rows;
    let is_wrapped = |row: &Row| row.len() > 2 * rows.len() && row.text().trim_end().ends_with(',');
    rows[..rows.len() - 1].iter().all(is_wrapped)
}

/// Whether the table holds something else, as one of counts by order does: its markup or its heading
/// sets it apart, it is far from square, and its rows have different sums. Or it is a schema, with dots.
fn is_other_data(table: &Table, is_read: bool) -> bool {
    let (first, height) = (&table.rows[0], table.height());
    let width = table.rows.iter().map(Row::len).max().unwrap_or(0);
    let is_headed =
        table.heading.is_some_and(|it| it.len() == width && !first.after_gap) && height > width;
    let is_schema =
        table.has(|cell| cell.kind == Kind::Bad(Flaw::Ellipsis)) && table.has(Cell::is_text);
    let is_apart = is_headed
        || !is_read
            && (first.origin != Origin::Line
                || width == 1 && height < MANY && !height.is_multiple_of(first.length().max(3)));
    let has_equal_sums =
        width > 1 && table.rows.iter().take(3).all(|row| sum(&*row.values) == sum(&*first.values));
    let is_far = height.abs_diff(width) > 1 || width == 1;
    is_schema || is_apart && is_far && !has_equal_sums && !table.options.allows_empty
}
