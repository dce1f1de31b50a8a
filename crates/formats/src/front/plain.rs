//! The front end for plain rows, and for the lists of numbers in sentences. The others hand it each
//! row that they have found.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use crate::blocks::Blocks;
use crate::error::{Note, ReadError, Result};
use crate::number::{self, all_digits};
use crate::options::ReadOptions;
use crate::source;
use crate::standing::MANY;
use crate::table::cell::{Cell, Kind};
use crate::table::row::{Origin, Row, words};
use crate::table::{scan, side};

/// A line with more words than this is too long for a row, so only its plain numbers are looked at.
const MAX_WORDS: usize = 1 << 16;

/// Takes a line in which any usual separator parts the cells.
pub(super) fn line(line: usize, text: &str, origin: Origin, blocks: &mut Blocks) -> Result<()> {
    let options = *blocks.options();
    let mut text = Cow::Borrowed(text);
    if let Some(decimal) = options.decimal {
        text = decimal.settle(&text).into();
    }
    if is_long(&text) {
        return long_line(line, &text, origin, blocks);
    }
    if !text.contains(char::is_alphanumeric) && !are_marks(&text, &options) {
        return no_cells(&text, blocks);
    }
    if !options.allows_empty && is_padded(text.trim()) {
        text = text.replace('.', " ").into();
    }
    if let Some(puzzle) = puzzle_field(&text).filter(|_| options.allows_empty) {
        blocks.harvest.notes.add("fields", Note::new(line, "skipped the fields beside the puzzle"));
        text = puzzle.to_owned().into();
    }
    let mut row = blocks.spare_row();
    if !row.read_plain(line, text.as_bytes()) {
        blocks.give_back(row);
        row = scan::line(line, &text, &options);
    }
    row.origin = origin;
    take(row, blocks)
}

/// Takes a row whose fields a tab parts, and nothing else.
pub(super) fn fields(line: usize, text: &str, origin: Origin, blocks: &mut Blocks) -> Result<()> {
    let mut text = source::plain_text(text);
    if let Some(decimal) = blocks.options().decimal {
        text = decimal.settle(&text).into();
    }
    if is_long(&text) {
        return long_line(line, &text, origin, blocks);
    }
    let mut row = scan::fields(line, &text, blocks.options());
    row.origin = origin;
    if row.len() == 0 { blocks.void(row.fields()) } else { take(row, blocks) }
}

fn is_long(text: &str) -> bool {
    text.len() > MAX_WORDS && words(text).nth(MAX_WORDS).is_some()
}

/// Whether a line without letters or digits still has cells: dots, or symbols such as `♠ ♥ ♦`.
fn are_marks(text: &str, options: &ReadOptions) -> bool {
    let marks: Vec<&str> = words(text).map(|word| text[word].trim_matches('\'')).collect();
    let is_blank = |c: char| "._`".contains(c) || options.allows_empty && "*?-·".contains(c);
    let is_stroke = |mark: &&str| mark.contains("--") || mark.len() > 36 && !mark.contains('.');
    let mut distinct = HashSet::new();
    for mark in &marks {
        distinct.insert(mark.as_bytes());
    }
    let are_single = marks.iter().all(|mark| mark.chars().count() == 1);
    let is_fence = text.trim() == "```";
    !marks.is_empty()
        && !is_fence
        && marks.iter().all(|mark| mark.chars().all(is_blank))
        && !marks.iter().any(is_stroke)
        || are_single && distinct.len() >= 3 && 3 * distinct.len() >= 2 * marks.len()
        || marks.len() >= 3 && text.contains(char::REPLACEMENT_CHARACTER)
        || marks.len() >= 3 && are_single && options.allows_empty && marks.contains(&".")
}

/// Takes a blank line, a rule, or a row of empty fields.
fn no_cells(text: &str, blocks: &mut Blocks) -> Result<()> {
    // Box-drawing characters have all become bars by now.
    if words(text).next().is_some() || text.contains("|||") {
        blocks.rule()
    } else if let Some(mark) = [';', '\t', '&', ','].into_iter().find(|&mark| text.contains(mark)) {
        blocks.void(text.matches(mark).count() + 1)
    } else if text.contains('|') {
        blocks.void(0)
    } else {
        blocks.gap()
    }
}

/// Whether dots pad the numbers of a line, as in the OEIS: `.16..3..2.13`.
fn is_padded(text: &str) -> bool {
    let bytes = text.as_bytes();
    if !text.contains('.')
        || text.ends_with('.')
        || !bytes.iter().all(|byte| b"0123456789.-".contains(byte))
    {
        return false;
    }
    // Padded numbers end at even steps. The digits of a sudoku puzzle, with its dots, do not.
    let is_end =
        |&at: &usize| bytes[at] != b'.' && bytes.get(at + 1).is_none_or(|&next| next == b'.');
    let ends: Vec<_> = (0..bytes.len()).filter(is_end).collect();
    let step = ends.get(2).map_or(0, |third| third - ends[1]);
    step >= 3 && ends.windows(2).all(|two| two[1] - two[0] == step)
        || text.starts_with("..") && ![16, 36, 81].contains(&text.len())
}

/// The puzzle of a line that also has other fields, such as a name, a rating or the answer. It is the
/// first field of n² cells.
fn puzzle_field(text: &str) -> Option<&str> {
    let is_grid = |field: &str| {
        let is_cell = |c: char, order: usize| {
            "._*?-x".contains(c) || c.to_digit(36).is_some_and(|it| it as usize <= order)
        };
        side(field.len()).is_some_and(|order| order > 3 && field.chars().all(|c| is_cell(c, order)))
    };
    let (mut puzzle, mut fields) = (None, 0);
    for field in text.split([' ', '\t', ',', ';', ':', '|', '"', '=']) {
        fields += usize::from(!field.is_empty());
        if !is_grid(field) {
            continue;
        }
        let has_blanks =
            field.matches(['.', '_', '*', '?', '-', 'x', '0']).count() > field.len().isqrt();
        // The first grid must have blanks, and no other may.
        if has_blanks == puzzle.is_some() {
            return None;
        }
        puzzle.get_or_insert(field);
    }
    puzzle.filter(|_| fields > 1)
}

/// Takes the runs of numbers in a very long line, without ever holding its other words.
fn long_line(line: usize, text: &str, origin: Origin, blocks: &mut Blocks) -> Result<()> {
    let value = |word: Range<usize>| number::parse(&text[word])?.ok();
    let is_whole = words(text).all(|word| value(word).is_some());
    if !is_whole && words(text).all(|word| number::parse(&text[word]).is_some()) {
        let mut cells = words(text).map(|word| Cell::new(&text[word], 0, blocks.options()));
        if let Some(cell) = cells.find(Cell::is_too_long) {
            return Err(cell.fault(line));
        }
    }
    let mut rest = words(text).peekable();
    while let Some(first) = rest.peek().map(|word| word.start) {
        let length = rest.by_ref().map_while(value).count();
        let is_grid =
            length >= MANY && (side(length).is_some() || blocks.options().order.is_some());
        if length > MAX_WORDS && !is_whole && !is_grid {
            let cause = "a line of this length may hold only plain numbers, and this one has something else among them";
            return Err(ReadError::at(line, cause));
        } else if is_whole || is_grid {
            blocks.check_length(line, length)?;
            let run = words(&text[first..])
                .take(length)
                .filter_map(|word| value(first + word.start..first + word.end));
            let mut values = Vec::with_capacity(length);
            values.extend(run);
            let mut row = Row::of_numbers(line, values);
            row.origin = if is_whole { origin.clone() } else { Origin::Aside(String::new()) };
            blocks.row(row)?;
            if !is_whole {
                blocks.end()?;
            }
        }
    }
    if is_whole { Ok(()) } else { blocks.prose(line, text) }
}

/// Takes a row: as entries, as words, or as a sentence with lists in it.
fn take(mut row: Row, blocks: &mut Blocks) -> Result<()> {
    scan::note_marks(&row, &mut blocks.harvest.notes);
    if !row.has(Cell::is_text) {
        return if row.len() == 0 { blocks.rule() } else { blocks.row(row) };
    }
    if let Some(cells) = without_names(&row) {
        row = row.with_cells(row.text(), &cells, 0);
    }
    let cells: Vec<Cell> = row.cells().collect();
    let count = |test: fn(&Cell) -> bool| cells.iter().filter(|cell| test(cell)).count();
    let (texts, entries) =
        (count(|cell| cell.is_text()), count(|cell| !cell.is_text() && !cell.is_empty()));
    let has_introduction = count(|cell| cell.kind == Kind::Word && cell.introduces()) > 0;
    let is_word = |cell: &Cell| {
        cell.kind == Kind::Word
            && cell.text.contains(char::is_alphabetic)
            && !cell.text.contains(|c: char| c.is_ascii_digit())
    };
    // A remark in a field of its own, after an empty one.
    let has_remark =
        cells[1..].iter().any(|cell| cell.text.contains(' ') && cell.gap.contains("\t\t"));
    let is_sentence = has_introduction || count(is_word) > 0 && texts > 1 || has_remark;
    let parts: Vec<&[Cell]> = cells.chunk_by(|a, b| a.is_text() == b.is_text()).collect();
    // One word in the midst of many numbers is a fault among them.
    let spoils = |around: &[&[Cell]]| {
        matches!(around[1], [word] if word.is_text() && !word.introduces())
            && around[0].len() + around[2].len() >= if texts == 1 { 3 } else { MANY }
    };
    let is_spoilt = parts.windows(3).any(spoils) && 4 * texts <= cells.len() && !has_introduction;
    if count(|cell| cell.kind == Kind::Word) == 0 {
        row.is_wordy = cells.len() <= 2 && count(|cell| cell.is_empty()) == 0;
    } else if !is_spoilt && has_marked_entries(&cells) {
        // Alone it may be a remark, such as a citation. With others like it, it spoils a grid.
        row.origin = Origin::Aside(String::new());
    } else if is_sentence && !is_spoilt && sentence(&row, &parts, blocks)? {
        return Ok(());
    } else {
        let has_run = cells.iter().any(|cell| !cell.is_text() && cell.text.len() >= 9);
        row.is_wordy = !(is_spoilt || texts == 1 && (entries >= 3 || has_run));
    }
    blocks.row(row)
}

/// The cells of a row without what only names them: `Row 2` at its start, or `L =` among symbols.
fn without_names(row: &Row) -> Option<Vec<Cell<'_>>> {
    let cells: Vec<Cell> = row.cells().collect();
    if let [word, number, rest @ ..] = &cells[..]
        && word.text.eq_ignore_ascii_case("row")
        && all_digits(number.text.trim_end_matches([':', '.']))
        && number.gap == " "
    {
        return Some(rest.to_vec()).filter(|rest| rest.len() > 2);
    }
    let is_name = |at: usize| {
        cells[at].text.ends_with('=') || cells.get(at + 1).is_some_and(|next| next.text == "=")
    };
    let rest: Vec<_> = (0..cells.len()).filter(|&at| !is_name(at)).map(|at| cells[at]).collect();
    let are_symbols =
        rest.iter().all(|cell| cell.is_text() && cell.text.chars().all(char::is_alphanumeric));
    (rest.len() > 2 && rest.len() < cells.len() && are_symbols).then_some(rest)
}

/// Whether the row is all numbers, of which some are marked, and the mark is not just the row's label.
fn has_marked_entries(cells: &[Cell]) -> bool {
    let is_label = match cells {
        [_, rest @ ..] | [rest @ .., _] if rest.len() >= 3 && !rest.iter().any(Cell::is_text) => {
            true
        }
        _ => cells.len() == 1,
    };
    !is_label && cells.iter().all(|cell| !cell.is_text() || cell.is_marked_number())
}

/// Takes the lists in a sentence, whose parts are text and entries in turn; `false` if it has none.
fn sentence(row: &Row, parts: &[&[Cell]], blocks: &mut Blocks) -> Result<bool> {
    let (mut start, mut has_list) = (0, false);
    for (index, part) in parts.iter().enumerate() {
        let is_abridged =
            part.iter().any(|cell| ["...", "…"].contains(&cell.text) && cell.gap.contains(','));
        let is_enumeration = part.len() < MANY
            && part.len() > 1
            && part[1].gap == ", "
            && matches!(parts.get(index + 1), Some([word]) if ["and", "or"].contains(&word.text));
        let is_list = !is_abridged
            && !is_enumeration
            && (part.len() >= 3 || part.iter().any(|cell| cell.text.len() >= 9));
        if is_list && !part[0].is_text() && !part.iter().all(Cell::is_empty)
            || is_list && part[0].is_empty() && row.cell(0).introduces()
        {
            if std::mem::replace(&mut has_list, true) {
                blocks.end()?;
            }
            let mut list = row.part(start..start + part.len());
            let before = index.checked_sub(1).map_or(&[][..], |before| parts[before]);
            list.origin = aside(&before.iter().map(|cell| cell.text).collect::<Vec<_>>().join(" "));
            blocks.row(list)?;
        }
        start += part.len();
    }
    if has_list {
        blocks
            .harvest
            .notes
            .add("skipped text", Note::new(row.line, "skipped the words beside the numbers"));
    }
    Ok(has_list)
}

/// The origin of a list that follows these words. Only the last that is more than a letter or a
/// number counts, so that `Grid A` and `Grid B` are alike.
pub(super) fn aside(before: &str) -> Origin {
    let mut words = before.rsplit(|c: char| !c.is_alphabetic() && c != '_');
    Origin::Aside(words.find(|word| word.len() > 1).unwrap_or_default().to_owned())
}
