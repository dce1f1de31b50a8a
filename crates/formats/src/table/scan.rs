//! Text to cells. The one doubt is a comma between digits, which is part of a number only where
//! something else separates the numbers.

use super::cell::{Cell, Kind, letter_row};
use super::row::{Row, number_fields, number_fields_by, words};
use crate::error::{Hint, Note, Notes};
use crate::number::{self, Flaw};
use crate::options::{Decimal, ReadOptions};

/// The row of a line in which any usual separator parts the cells.
pub(crate) fn line(line: usize, text: &str, options: &ReadOptions) -> Row {
    let mut cells = cells_in(text, 0..text.len(), options);
    join_commas(text, &mut cells, false);
    doubt_spaces(&mut cells);
    doubt_thousands(&mut cells);
    let fields = number_fields(text, &mut cells);
    Row::new(line, text, &cells, fields)
}

/// The row of a table whose markup has told the fields apart. `text` has a tab between them.
///
/// A field is one cell, unless it is several entries, as a box of a sudoku is.
pub(crate) fn fields(line: usize, text: &str, options: &ReadOptions) -> Row {
    let (mut cells, mut start) = (Vec::new(), 0);
    for field in text.split('\t') {
        let mut parts = cells_in(text, start..start + field.len(), options);
        join_commas(text, &mut parts, true);
        doubt_spaces(&mut parts);
        if let [first, .., last] = parts[..]
            && parts.iter().any(Cell::is_text)
        {
            let text = &text[first.start..last.end()];
            parts = vec![Cell { kind: Kind::Word, value: 0, text, ..first }];
        }
        cells.extend(parts);
        start += field.len() + 1;
    }
    doubt_thousands(&mut cells);
    let fields = number_fields_by('\t', false, text, &mut cells);
    Row::new(line, text, &cells, fields)
}

fn cells_in<'a>(
    text: &'a str,
    range: std::ops::Range<usize>,
    options: &ReadOptions,
) -> Vec<Cell<'a>> {
    let (mut cells, mut before) = (Vec::new(), range.start);
    for word in words(&text[range.clone()]) {
        let (start, word) = (range.start + word.start, &text[range.clone()][word]);
        let bare = without_emphasis(word, options);
        if bare != "/" {
            let lead = word.find(bare).unwrap_or(0);
            let cell = Cell { gap: &text[before..start], ..Cell::new(bare, start + lead, options) };
            cells.push(cell);
            before = start + word.len();
        }
    }
    cells
}

/// Emphasis and quotes round a number do not change it. In a run they may be empty cells.
fn without_emphasis<'a>(word: &'a str, options: &ReadOptions) -> &'a str {
    let marks = ['*', '`', '$', '\''];
    if !word.starts_with(marks) && !word.ends_with(marks) {
        return word;
    }
    let is_bold = word.starts_with("**") && word.ends_with("**") && word.len() > 4;
    let has_stars = options.allows_empty && word.contains('*') && !is_bold;
    let is_code = word.starts_with('`') && word.ends_with('`') && !options.allows_empty;
    let has_backticks = word.len() > 2 && letter_row(word).is_some() && !is_code;
    match word.trim_matches(marks) {
        _ if has_stars || has_backticks => word.trim_matches(['$', '\'']),
        "" => word,
        bare => bare,
    }
}

/// Joins `1,234` and `4,0` where they fill a field or something else separates the numbers.
fn join_commas<'a>(text: &'a str, cells: &mut Vec<Cell<'a>>, is_field: bool) {
    if !cells.iter().any(|cell| cell.gap == ",") {
        return;
    }
    let numeric = |cell: &Cell| matches!(cell.kind, Kind::Number | Kind::Bad(_));
    let is_parted = |pair: &[Cell]| pair.iter().all(numeric) && !pair[1].gap.contains(',');
    let has_semicolons = text.contains(';');
    let otherwise_parted =
        is_field || cells.windows(2).any(is_parted) || has_semicolons && text.contains(";;");
    let mut joined = Vec::with_capacity(cells.len());
    for chain in cells.chunk_by(|a, b| numeric(a) && numeric(b) && b.gap == ",") {
        let (first, end) = (chain[0], chain[chain.len() - 1].end());
        let spelling = &text[first.start..end];
        let is_quoted = first.gap.ends_with('"') && text[end..].starts_with('"');
        let plain = if chain.len() == 1 || !(otherwise_parted || is_quoted) {
            None
        } else if has_thousands(spelling) && (chain.len() > 2 || !has_semicolons) {
            Some(spelling.replace(',', ""))
        } else {
            (chain.len() == 2).then(|| spelling.replace(',', "."))
        };
        match plain.map(|plain| number::parse(&plain).unwrap_or(Err(Flaw::Fraction))) {
            Some(Ok(value)) => {
                joined.push(Cell { kind: Kind::Number, value, text: spelling, ..first })
            }
            Some(Err(flaw)) => {
                joined.push(Cell { kind: Kind::Bad(flaw), value: 0, text: spelling, ..first })
            }
            None => joined.extend(chain),
        }
    }
    *cells = joined;
}

fn has_thousands(text: &str) -> bool {
    let whole = text.trim_start_matches('-').split('.').next().unwrap_or_default();
    whole.split_once(',').is_some_and(|(first, rest)| {
        first.len() <= 3 && !first.starts_with('0') && rest.split(',').all(|part| part.len() == 3)
    })
}

fn has_three_zeros(cell: &Cell) -> bool {
    cell.text.ends_with(".000") || cell.text.ends_with(",000")
}

/// Whether this was read as a number with three decimals, but could be a thousand times that.
fn may_be_thousands(cell: &Cell) -> bool {
    has_three_zeros(cell) && (1..1000).contains(&cell.value.abs())
}

/// Faults `1.000`, which is a thousand in much of Europe, unless it stands among floats like it.
/// Between semicolons it is always in doubt, since that is how those countries write CSV.
fn doubt_thousands(cells: &mut [Cell]) {
    let among_floats = cells.iter().filter(|cell| cell.is_number()).all(has_three_zeros)
        && !cells.iter().skip(1).any(|cell| cell.gap.contains(';'));
    for cell in cells.iter_mut().filter(|cell| !among_floats && may_be_thousands(cell)) {
        cell.kind = Kind::Bad(Flaw::DecimalsOrThousands);
    }
}

/// Faults the spaces that may lie inside a number: `- 4`, and `1 004` between semicolons.
fn doubt_spaces(cells: &mut [Cell]) {
    let is_dash = |cell: &Cell| cell.kind == Kind::Word && cell.text == "-";
    let only_signs = cells.iter().all(|cell| cell.is_number() || is_dash(cell))
        && cells.last().is_some_and(Cell::is_number);
    let has_fields = cells.iter().skip(1).any(|cell| cell.gap.trim_matches('"') == ";");
    for index in 1..cells.len() {
        let (before, cell) = (cells[index - 1], cells[index]);
        if !cell.is_number() || cell.gap.contains(|c| c != ' ') {
            continue;
        }
        if only_signs && is_dash(&before) {
            cells[index - 1].kind = Kind::Bad(Flaw::SignOrBullet);
        } else if has_fields && before.is_number() && cell.text.len() == 3 && cell.gap == " " {
            cells[index].kind = Kind::Bad(Flaw::SharedField);
        }
    }
}

/// Tells how a comma or a point in a number of this row was taken, where it might mean another thing.
pub(crate) fn note_marks(row: &Row, notes: &mut Notes) {
    if row.is_plain() || !row.text().contains([',', '.']) {
        return;
    }
    let mut numbers = row.cells().filter(Cell::is_number);
    if let Some(cell) = numbers.clone().find(|it| it.value.abs() >= 1000 && has_thousands(it.text))
    {
        notes.add("thousands", Note::new(row.line, format!("read `{}` as one number", cell.text)));
    }
    if let Some(cell) = numbers.find(may_be_thousands) {
        let other = if cell.text.contains(',') { Decimal::Point } else { Decimal::Comma };
        let note = Note::new(row.line, format!("read `{}` as having decimals", cell.text));
        notes.add("decimals", note.or("for thousands", &[Hint::Decimal(other)]));
    }
}
