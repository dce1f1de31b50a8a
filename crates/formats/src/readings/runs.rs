//! Digit runs and letters: tables in which each character is a cell.
//!
//! `258 147 369` may be three numbers or nine. The test is whether splitting gives Latin squares,
//! which no accident would.

use std::collections::HashSet;

use bimagic_grid::Entry;

use super::cut::{Cut, Layout, Reading};
use super::symbols::is_paired;
use crate::error::ReadError;
use crate::format::Format;
use crate::table::cell::{Cell, Kind};
use crate::table::row::Row;
use crate::table::{Table, is_balanced, side};

/// The largest order that digits and letters of both cases can spell.
const MAX_RUN_ORDER: usize = 52;

/// How many rows are evidence enough. Two grids of any order fit in them.
const SAMPLE: usize = 2 * MAX_RUN_ORDER + 1;

/// Several words a line, of which each spells a whole Latin square.
pub(super) fn squares_as_words(table: &Table) -> Option<Reading> {
    let first = &table.rows[0];
    let order =
        side(first.spellings().next()?.len()).filter(|&order| order > 2 && first.len() > 1)?;
    if table.options.format.is_some() || !table.options.admits(order) || !has_equal_words(table) {
        return None;
    }
    let cut = Cut { splits: true, ..Cut::of(Layout::Run(order)) };
    let grids = cut.collect(table).0;
    let is_latin = !grids.is_empty() && grids.iter().all(|it| it.is_latin(&table.options));
    // The rows of a sparse puzzle of order 9 would pass for puzzles of order 3.
    (is_latin && !(table.options.allows_empty && first.len() == order * order))
        .then(|| Reading::by(cut))
}

/// Characters as cells, if that gives Latin squares, if nothing else could be meant, or if the options say so.
pub(super) fn characters(table: &Table) -> Option<Reading> {
    let (options, first) = (table.options, &table.rows[0]);
    if options.says(Format::Line) && !options.allows_empty || table.is_wordy() {
        return None;
    }
    let table = &table.with_rows(&table.rows[..table.height().min(SAMPLE)]);
    let rows = split(table)?;
    let split = table.with_rows(&rows);
    let reading = |layout| Reading::by(Cut { splits: true, ..Cut::of(layout) });
    let is_mckay = options.says(Format::Mckay);
    if is_mckay && rows[0].len() == first.len().pow(2) {
        return Some(reading(Layout::Lines));
    }
    let has_letters = split.has(|cell| cell.kind == Kind::Letter);
    let is_longer = split.size() > table.size();
    let is_lettered = has_letters && !options.allows_empty && !is_paired(first);
    if !(is_mckay || is_lettered || is_longer && !is_list(table, &split)) {
        return None;
    }
    // Zeros and points also come in numbers, so they mark empty cells only in runs of one length.
    let is_gapped = |cell: &Cell| cell.kind == Kind::Run && cell.text.contains(['.', '_', '`']);
    let is_puzzle = has_equal_words(table) && (options.allows_empty || table.has(is_gapped));
    if split.has(Cell::is_empty) && !is_puzzle {
        return None;
    }
    let are_beside = |layout| matches!(layout, Layout::Tiles(order) if order < rows[0].len());
    let mut layouts = layouts(&split);
    layouts.retain(|&(layout, order)| {
        options.admits(order) && !(is_puzzle && are_beside(layout) && !has_letters)
    });
    let mut evidence = split;
    evidence.options.allows_empty &= is_puzzle;
    if let Some(&(layout, _)) = layouts.iter().find(|it| is_mostly_latin(&evidence, it.0)) {
        return Some(reading(layout));
    }
    if table.height() > 1 && table.is_square() && !is_mckay && too_long(table).is_some() {
        return None;
    }
    let fits = |&(layout, order): &(Layout, usize)| {
        // With both shapes possible, large digits speak for numbers.
        let are_numbers =
            first.len() % order == 0 && split.values().iter().any(|&it| it > order as Entry);
        let is_told = options.order.is_some() && !are_numbers && is_even(table, &split);
        let is_plainly_shaped = match layout {
            Layout::Lines => table.height() == 1 || order > 6 || options.says(Format::Line),
            _ => layout == Layout::Tiles(rows[0].len()) || table.height() == 1,
        };
        is_mckay
            || is_told
            || (has_letters || table.has(|cell| cell.kind == Kind::Run))
                && alphabet(&split) == order
            || is_puzzle && is_plainly_shaped && (order > 2 || !split.is_numbers())
    };
    layouts.iter().find(|it| fits(it)).map(|&(layout, _)| reading(layout))
}

/// The fault of the first integer that is too long for an entry, unless the options say that it is a run.
pub(super) fn too_long(table: &Table) -> Option<ReadError> {
    let are_told = table.options.says(Format::Mckay) || table.options.order > Some(table.height());
    table.first_fault(&|cell| cell.is_too_long() && !are_told)
}

pub(super) fn split(table: &Table) -> Option<Vec<Row>> {
    table.rows.iter().map(|row| row.split(&table.options)).collect()
}

/// Whether each line holds a grid of separate numbers, of which the small ones have single digits.
///
/// Splitting leaves those as they are, so they are no evidence for splitting the others.
/// Equal sums alone would not do: the nine rows of a sudoku, read as nine numbers, may be semi-magic.
fn is_list(table: &Table, split: &Table) -> bool {
    let mut lines = table.rows.iter().zip(split.rows);
    table.rows.iter().all(|row| side(row.len()) > Some(2))
        && lines.any(|(row, digits)| row.len() == digits.len() && is_balanced(&row.values))
}

/// Whether the table's digits make Latin squares in some layout.
pub(super) fn spells_latin_squares(table: &Table) -> bool {
    let Some(rows) = split(table) else { return false };
    let split = table.with_rows(&rows);
    split.size() > table.size()
        && layouts(&split).iter().any(|&(layout, _)| is_mostly_latin(&split, layout))
}

/// The order of the grids that the table's digits would make, were they not spoiled by a misprint.
pub(crate) fn likely_order(table: &Table) -> Option<usize> {
    let rows = split(table)?;
    let split = Some(table.with_rows(&rows)).filter(|split| split.size() > table.size())?;
    layouts(&split).iter().map(|&(_, order)| order).find(|&order| {
        let strangers = split.values().iter().filter(|&&symbol| symbol > order as Entry).count();
        order > 2 && is_even(table, &split) && strangers * 8 <= split.size()
    })
}

/// Whether most of the table's cells are spelled like rows of a Latin square.
pub(crate) fn are_permutations(table: &Table) -> bool {
    2 * table.count_spellings(&|word| permutation_length(word.iter()) > Some(2)) > table.size()
}

/// The order of the grid whose top these rows would be if they were runs, as `258 147 369` is a row
/// of a sudoku and not of a grid of order 3.
#[inline]
pub(crate) fn order_of_band(table: &Table) -> Option<usize> {
    let (first, last) = (&table.rows[0], &table.rows[table.height() - 1]);
    let length = |row: &Row| permutation_length(row.spellings().flatten());
    let is_row = |&length: &usize| length > last.len().max(2) && length.is_multiple_of(last.len());
    if let Some(order) = length(first).filter(is_row).filter(|&it| length(last) == Some(it)) {
        return Some(order);
    }
    let word = first.spellings().next()?;
    let is_box = word.len() == first.len() && word.len() > 2 || first.len() == 1;
    if (table.options.allows_empty && is_box
        || table.has(|cell| cell.kind == Kind::Run && cell.text.contains(['.', '_'])))
        && has_equal_words(table)
    {
        return Some(first.length()).filter(is_row);
    }
    // Runs side by side are as tall as each is long, unless they are the rows of one grid.
    let has_runs = last.has(|cell| cell.kind == Kind::Run);
    permutation_length(word.iter().filter(|_| has_runs)).filter(|&it| it > 2 && it != last.len())
}

fn has_equal_words(table: &Table) -> bool {
    let mut lengths = table.rows.iter().flat_map(Row::spellings).map(<[u8]>::len);
    lengths.next().is_some_and(|first| first > 1 && lengths.all(|length| length == first))
}

/// Whether the runs could all have one length.
fn is_even(table: &Table, split: &Table) -> bool {
    table.rows.iter().zip(split.rows).all(|(runs, cells)| cells.len() % runs.len() == 0)
}

/// The layouts in which the characters make at least one grid, each with its order.
fn layouts(split: &Table) -> Vec<(Layout, usize)> {
    let (height, width) = (split.height(), split.rows[0].len());
    let has_band = |order: usize| {
        width.is_multiple_of(order)
            && split.rows.get(..order).is_some_and(|band| band.iter().all(|row| row.len() == width))
    };
    let mut layouts = Vec::new();
    if has_band(width) {
        layouts.push((Layout::Tiles(width), width));
    }
    if let Some(order) = side(width) {
        layouts.push((Layout::Lines, order));
    }
    if height > 2 && has_band(height) {
        layouts.push((Layout::Tiles(height), height));
    }
    if let Some(order) = side(split.size()).filter(|&order| order != height) {
        layouts.push((Layout::Run(order), order));
    }
    layouts.retain(|(_, order)| (2..=MAX_RUN_ORDER).contains(order));
    layouts
}

fn is_mostly_latin(split: &Table, layout: Layout) -> bool {
    let grids = Cut { splits: !split.is_numbers(), ..Cut::of(layout) }.collect(split).0;
    let latin =
        grids.iter().filter(|it| it.grid.order() > 2 && it.is_latin(&split.options)).count();
    latin > 0 && 2 * latin >= grids.len()
}

/// How many different characters there are. Case counts only where the letters would run out.
fn alphabet(split: &Table) -> usize {
    let is_cased = split.rows[0].len() > 26 && split.height() > 26;
    let symbol = |cell: Cell| match cell.text.bytes().next() {
        Some(letter) if cell.kind == Kind::Letter && is_cased => Entry::from(letter),
        Some(letter) if cell.kind == Kind::Letter => Entry::from(letter.to_ascii_lowercase()),
        _ => cell.value,
    };
    let mut symbols = HashSet::new();
    for row in split.rows {
        for cell in row.cells() {
            symbols.insert(symbol(cell));
        }
    }
    symbols.len()
}

/// The length of a row that holds each symbol from 0, 1 or `a` up just once.
#[inline]
fn permutation_length<'a>(mut characters: impl Iterator<Item = &'a u8>) -> Option<usize> {
    let add =
        |set: u64, &c: &u8| Some(set | 1 << char::from(c).to_digit(36)?).filter(|&it| it != set);
    let set = characters.try_fold(0, add)?;
    let start = set.trailing_zeros();
    ([0, 1, 10].contains(&start) && ((set >> start) + 1).is_power_of_two())
        .then(|| set.count_ones() as usize)
}
