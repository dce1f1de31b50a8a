//! Latin squares whose cells are any symbols, or pairs of them.

use std::collections::HashMap;

use bimagic_grid::{Entry, Latin};

use super::cut::Reading;
use super::draft::Draft;
use crate::error::quote;
use crate::number;
use crate::table::Table;
use crate::table::cell::{Cell, Kind};
use crate::table::row::Row;

/// The largest order of a square of symbols. It bounds how much prose is held back.
pub(crate) const MAX_SYMBOL_ORDER: usize = 1024;

/// What a cell of the square is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Makeup {
    Symbol,
    /// One cell that is a pair: `Aα`.
    JoinedPair,
    /// Two cells: `"A c"`.
    SpacedPair,
}

/// The squares at the top of a table, with or without a header and labels, if they are all Latin.
/// Failing that, the options may vouch for squares that are not.
pub(super) fn squares(table: &Table) -> Option<Reading> {
    let is_told = table.options.says_pairs();
    let may_be_symbols =
        |row: &Row| !row.is_plain() && (!row.is_numbers() || is_paired(row) || are_powers(row));
    if !is_told && (table.height() < 2 || !table.rows.iter().take(3).any(may_be_symbols)) {
        return None;
    }
    let makeups = &[Makeup::Symbol, Makeup::JoinedPair, Makeup::SpacedPair][usize::from(is_told)..];
    let with = |header: usize, labels: usize, makeup: Makeup, must_be_latin: bool| {
        let body = table.with_rows(Some(&table.rows[header..]).filter(|rows| !rows.is_empty())?);
        let grids = band(&body, labels, makeup, must_be_latin)?;
        let order = grids[0].grid.order();
        // What is left of a misprinted square of order 3 may be one of order 2.
        let mut reading =
            (order > 2 || header + labels == 0).then(|| Reading::made(grids, order))?;
        reading.header = header;
        if header > 0 {
            reading = reading.noted("labels", table, "skipped a header row");
        }
        Some(if labels > 0 {
            reading.noted("labels", &body, "skipped the label of each row")
        } else {
            reading
        })
    };
    for (header, labels) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if let Some(reading) = makeups.iter().find_map(|&makeup| with(header, labels, makeup, true))
        {
            return Some(reading);
        }
    }
    let vouched =
        if is_told { makeups } else { &makeups[..usize::from(table.options.order.is_some())] };
    vouched.iter().find_map(|&makeup| with(0, 0, makeup, false))
}

/// The squares in the first band of `body`, from left to right.
fn band(body: &Table, labels: usize, makeup: Makeup, must_be_latin: bool) -> Option<Vec<Draft>> {
    let cells = body.rows[0].len() - labels;
    let width = if makeup == Makeup::SpacedPair { cells / 2 } else { cells };
    let least = match makeup {
        _ if body.options.says_pairs() => 1,
        Makeup::Symbol => 2,
        _ => 3,
    };
    // Squares side by side have fewer rows than columns, so only a gap shows that they are not the
    // top of one larger square.
    let ends_at = |order: usize| {
        order == width || order > 2 && body.rows.get(order).is_none_or(|row| row.after_gap)
    };
    for order in (least..=width.min(body.height()).min(MAX_SYMBOL_ORDER)).rev() {
        if width.is_multiple_of(order)
            && body.options.admits(order)
            && ends_at(order)
            && let Some(grids) = side_by_side(
                &body.with_rows(&body.rows[..order]),
                labels,
                width,
                makeup,
                must_be_latin,
            )
        {
            return Some(grids);
        }
    }
    None
}

/// The squares of a band whose rows each have `width` symbols, or pairs of them, after their labels.
fn side_by_side(
    band: &Table,
    labels: usize,
    width: usize,
    makeup: Makeup,
    must_be_latin: bool,
) -> Option<Vec<Draft>> {
    let (order, mut rows, mut grids) = (band.height(), Vec::new(), Vec::new());
    for row in band.rows {
        rows.push(layers(row, labels, makeup).filter(|[first, _]| first.len() == width)?);
    }
    for left in (0..width).step_by(order) {
        for layer in 0..if makeup == Makeup::Symbol { 1 } else { 2 } {
            let mut symbols = Vec::with_capacity(order * order);
            for row in &rows {
                symbols.extend_from_slice(&row[layer][left..left + order]);
            }
            grids.push(square(band, &symbols, makeup, must_be_latin)?);
        }
    }
    // Plain numbers are left to their own readings, which know more about labels.
    (makeup != Makeup::Symbol || grids.iter().any(|it| it.numbering.is_some())).then_some(grids)
}

/// The symbols of a row, and their partners if its cells are pairs. An empty cell is the empty text.
fn layers(row: &Row, labels: usize, makeup: Makeup) -> Option<[Vec<&str>; 2]> {
    let cells = labels..row.len();
    if makeup == Makeup::SpacedPair
        && ((labels > 0) == is_paired(row) || !cells.len().is_multiple_of(2))
    {
        return None;
    }
    let mut layers = [Vec::new(), Vec::new()];
    for index in cells {
        let Cell { kind, text, .. } = row.cell(index);
        match makeup {
            Makeup::Symbol if matches!(kind, Kind::Bad(_) | Kind::Run) => return None,
            Makeup::Symbol => layers[0].push(if kind == Kind::Empty { "" } else { text }),
            Makeup::JoinedPair => {
                let [first, second] = if kind == Kind::Empty { [""; 2] } else { halves(text)? };
                layers[0].push(first);
                layers[1].push(second);
            }
            Makeup::SpacedPair => {
                layers[(index - labels) % 2].push(text.trim_matches(['(', ')', ':']))
            }
        }
    }
    Some(layers)
}

fn square(body: &Table, symbols: &[&str], makeup: Makeup, must_be_latin: bool) -> Option<Draft> {
    let order = symbols.len().isqrt();
    // The symbols that are not numbers are names. They have no value yet.
    let (mut values, mut names) = (HashMap::new(), Vec::new());
    let (mut holes, mut named_cells, mut greatest) = (Vec::new(), 0, None);
    for (at, &symbol) in symbols.iter().enumerate() {
        if symbol.is_empty() {
            holes.push(at);
            continue;
        }
        let value = number::of_symbol(symbol);
        if values.insert(symbol, value.unwrap_or(0)).is_none() && value.is_none() {
            names.push(symbol);
        }
        if values.len() > order + usize::from(!must_be_latin) {
            return None;
        }
        named_cells += usize::from(value.is_none());
        greatest = greatest.max(value);
    }
    // A misprinted Latin square still repeats its names. A grid of numbers with a stray word does not.
    let repeats = order < 3 || named_cells >= 2 * names.len();
    let is_whole = holes.is_empty();
    // In a partial grid, letters keep their places in the alphabet however few there are.
    let has_own_names = names.iter().any(|name| name.len() > 1 || makeup != Makeup::Symbol);
    let is_plausible = match is_whole {
        true => must_be_latin || repeats,
        false => order > 2 && has_own_names && (repeats || names.len() == values.len()),
    };
    if !is_plausible {
        return None;
    }
    let mut readings = Vec::new();
    for (name, value) in numbering(names, greatest, makeup != Makeup::Symbol) {
        values.insert(name, value);
        readings.push(format!("{} as {value}", quote(name)));
    }
    let entries = symbols.iter().map(|symbol| values.get(symbol).copied().unwrap_or(0)).collect();
    let mut draft = Draft::new(body.line(), entries, holes).ok()?;
    draft.numbering = (!readings.is_empty()).then(|| format!("read {}", readings.join(", ")));
    let is_latin =
        || if is_whole { Latin::new(&draft.grid).is_ok() } else { draft.is_latin(&body.options) };
    (!must_be_latin || is_latin()).then_some(draft)
}

/// Each name with its number, from the least up.
///
/// The names follow the `greatest` number among the symbols, or count from 1, in their natural
/// order. The exception is a square of single digits and letters in which case does not matter: there
/// a letter has the value that it has in a run such as `0123456789ab`. In one half of a pair, letters
/// alone always count from 1, as the two halves often use two ends of the alphabet.
fn numbering(mut names: Vec<&str>, greatest: Option<Entry>, is_half: bool) -> Vec<(&str, Entry)> {
    let as_digit = |name: &str| name.chars().next().filter(|_| name.len() == 1)?.to_digit(36);
    let mut letters = 0u64;
    for name in &names {
        letters |= as_digit(name).map_or(0, |digit| 1 << digit);
    }
    let by_alphabet = letters.count_ones() as usize == names.len()
        && greatest.map_or(!is_half, |value| value < 10);
    let place = |name: &str| as_digit(name).filter(|_| by_alphabet);
    // Otherwise small letters come before capitals, and `a2` before `a10`.
    names.sort_unstable_by_key(|&name| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (place(name), name.starts_with(char::is_uppercase), stem, name.len(), name)
    });
    let mut numbered = Vec::new();
    for name in names {
        let value = match place(name) {
            Some(digit) => Entry::from(digit) - if greatest.is_none() { 9 } else { 0 },
            None => greatest.unwrap_or(0) + 1 + numbered.len() as Entry,
        };
        numbered.push((name, value));
    }
    numbered
}

/// The two symbols in a cell such as `Aα`, `D-3`, `(1,2)`, `b12` or `AB`.
pub(super) fn halves(cell: &str) -> Option<[&str; 2]> {
    // A pair without a separator is parted where this changes.
    let script = |c: char| [c.is_ascii(), c.is_uppercase(), c.is_lowercase()];
    let cell = cell.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(cell);
    let (first, second) = cell.split_once(['-', '/', ',', '_', '^', ' ']).or_else(|| {
        let mut characters = cell.char_indices();
        let start = script(characters.next()?.1);
        let change = characters.clone().find(|&(_, c)| script(c) != start);
        let only_other = characters.next().filter(|_| characters.next().is_none());
        Some(cell.split_at(change.or(only_other)?.0))
    })?;
    Some([first, second.trim_start()]).filter(|halves| !halves.contains(&""))
}

/// Whether every second gap is the same small one and the others differ from it, as in `"A c" "B a" "C b"`.
pub(super) fn is_paired(row: &Row) -> bool {
    if row.len() < 6 || !row.len().is_multiple_of(2) {
        return false;
    }
    let inner = row.cell(1).gap;
    ["", " ", ",", ", "].contains(&inner)
        && (1..row.len()).all(|index| (row.cell(index).gap == inner) == (index % 2 == 1))
        && (!row.is_numbers()
            || row.cell(0).gap.ends_with('"')
            || row.fields() == 0 && inner != " ")
}

/// Whether every cell is written as a power, as Euler wrote the pairs of a Graeco-Latin square.
pub(super) fn are_powers(row: &Row) -> bool {
    !row.is_plain() && row.cells().all(|cell| number::is_power(cell.text))
}
