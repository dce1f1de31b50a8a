//! A row of cells. A row of plain integers keeps only its values and its text, and finds its cells
//! again in the rare case that a reading asks for them.

use std::cell::OnceCell;
use std::ops::Range;

use bimagic_grid::Entry;

use super::cell::{Cell, Kind, STAND_INS};
use super::values::Values;
use crate::format::Format;
use crate::number;
use crate::options::ReadOptions;

/// Longer rows of numbers hold neither runs nor grids side by side, so their text is not kept.
const MAX_SPELLING: usize = 1 << 13;

/// Where a row was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// On a line of its own.
    #[default]
    Line,
    /// In a sentence or under a key, after these words. It may be just some numbers.
    Aside(String),
    /// In a table that markup or brackets enclose.
    Markup,
    /// In a workbook, which does not record the empty cells at the edges.
    Sheet,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub line: usize,
    pub origin: Origin,
    /// A blank line or a rule comes before it.
    pub after_gap: bool,
    /// How many rows of nothing but empty fields come before it.
    pub voids_above: usize,
    /// It has so many words that it is prose, unless it proves to be a row of symbols.
    pub is_wordy: bool,
    /// The number in each cell, or 0.
    pub values: Values,
    text: Vec<u8>,
    has_other_cells: bool,
    spans: OnceCell<Box<Spans>>,
}

#[derive(Clone, Debug)]
struct Spans {
    text: String,
    cells: Vec<Span>,
    fields: usize,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    kind: Kind,
    start: u32,
    end: u32,
    field: u32,
}

impl Row {
    /// A row with these cells of `text`. Delimiters part it into `fields`, or that is 0.
    pub fn new(line: usize, text: &str, cells: &[Cell], fields: usize) -> Self {
        let span = |cell: &Cell| Span {
            kind: cell.kind,
            start: cell.start as u32,
            end: cell.end() as u32,
            field: cell.field as u32,
        };
        let spans = Spans { text: text.into(), cells: cells.iter().map(span).collect(), fields };
        Self {
            line,
            values: Vec::from_iter(cells.iter().map(|cell| cell.value)).into(),
            has_other_cells: !cells.iter().all(Cell::is_number),
            spans: Box::new(spans).into(),
            ..Self::default()
        }
    }

    /// A row of numbers whose spelling does not matter.
    pub fn of_numbers(line: usize, values: Vec<Entry>) -> Self {
        Self { line, values: values.into(), ..Self::default() }
    }

    /// Makes this the row of a line of plain integers, if it is one. The row's room is used again.
    #[inline]
    pub fn read_plain(&mut self, line: usize, text: &[u8]) -> bool {
        (self.line, self.origin, self.voids_above) = (line, Origin::Line, 0);
        (self.after_gap, self.is_wordy, self.has_other_cells) = (false, false, false);
        self.spans.take();
        self.text.clear();
        if text.len() <= MAX_SPELLING {
            self.text.extend_from_slice(text);
        }
        number::plain_row(text, self.values.room()) && self.len() > 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether every cell is a number.
    #[inline]
    pub fn is_numbers(&self) -> bool {
        !self.has_other_cells
    }

    /// Whether it is known to be plain integers, without a look at its cells.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.text.is_empty() || self.spans.get().is_none()
    }

    pub fn is_aside(&self) -> bool {
        matches!(self.origin, Origin::Aside(_))
    }

    /// Whether it has only marks of empty cells.
    #[inline]
    pub fn is_blank(&self) -> bool {
        let is_mark =
            |cell: &Cell| cell.is_empty() || !cell.text.contains(|c| !"._`*?-".contains(c));
        self.has_other_cells && !self.is_wordy && !self.has(|it| it.is_text() || !is_mark(it))
    }

    /// Whether every cell is a single letter.
    pub fn is_letters(&self) -> bool {
        self.has_other_cells && self.spans().cells.iter().all(|span| span.kind == Kind::Letter)
    }

    /// Whether it is not all numbers, and some cell passes the test.
    pub fn has<'a>(&'a self, test: impl Fn(&Cell<'a>) -> bool) -> bool {
        if self.has_other_cells {
            for index in 0..self.len() {
                if test(&self.cell(index)) {
                    return true;
                }
            }
        }
        false
    }

    pub fn text(&self) -> &str {
        &self.spans().text
    }

    /// How many fields its delimiters make, the empty ones too; 0 if it has no field for each cell.
    pub fn fields(&self) -> usize {
        self.spans().fields
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell<'_> {
        let Spans { text, cells, .. } = self.spans();
        let Span { kind, start, end, field } = cells[index];
        let (start, before) = (start as usize, index.checked_sub(1).map_or(0, |it| cells[it].end));
        let (gap, text) = (&text[before as usize..start], &text[start..end as usize]);
        Cell { kind, value: self.values[index], text, gap, start, field: field as usize }
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// The spelling of each cell. It is quick for a plain row, and gives nothing for a very long one.
    #[inline]
    pub fn spellings(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let plain = self.text.split(|&byte| is_separator(byte)).filter(|word| !word.is_empty());
        let others = 0..if self.is_plain() { 0 } else { self.len() };
        plain.chain(others.map(|index| self.cell(index).text.as_bytes()))
    }

    /// How many characters its cells have.
    pub fn length(&self) -> usize {
        self.spellings().map(<[u8]>::len).sum()
    }

    /// The row with these cells of `text` in place of its own.
    pub fn with_cells(&self, text: &str, cells: &[Cell], fields: usize) -> Self {
        let Self { origin, after_gap, voids_above, .. } = self;
        let row = Self::new(self.line, text, cells, fields);
        Self { origin: origin.clone(), after_gap: *after_gap, voids_above: *voids_above, ..row }
    }

    /// Some of its cells, as a row.
    pub fn part(&self, range: Range<usize>) -> Self {
        let mut cells: Vec<_> = range.map(|index| self.cell(index)).collect();
        let (start, end) =
            (cells.first().map_or(0, |it| it.start), cells.last().map_or(0, Cell::end));
        cells.iter_mut().for_each(|cell| cell.start -= start);
        self.with_cells(&self.text()[start..end], &cells, 0)
    }

    /// The row with each character as a cell, if each can be one.
    pub fn split(&self, options: &ReadOptions) -> Option<Self> {
        if !self.text.is_empty() && !self.text.contains(&b'-') {
            let mut digits = Vec::with_capacity(self.text.len());
            digits.extend(
                self.text.iter().filter(|it| it.is_ascii_digit()).map(|it| Entry::from(it - b'0')),
            );
            return Some(Self { after_gap: self.after_gap, ..Self::of_numbers(self.line, digits) });
        }
        let has_sign = self.is_plain() && !options.allows_empty;
        if has_sign || !(1..=MAX_SPELLING).contains(&self.length()) {
            return None;
        }
        let is_other_letter = |c: char| c.is_alphabetic() && !STAND_INS.contains(&c);
        let is_lettered = !options.allows_empty
            || options.says(Format::Mckay)
            || self.text().contains(is_other_letter);
        let mut cells = Vec::with_capacity(self.length());
        for cell in self.cells() {
            for (at, c) in cell.text.char_indices() {
                let kind = match c {
                    '0'..='9' => Kind::Number,
                    '.' | '_' | '`' => Kind::Empty,
                    'x' | 'X' if is_lettered => Kind::Letter,
                    _ if options.allows_empty && STAND_INS.contains(&c) => Kind::StandIn,
                    'a'..='z' | 'A'..='Z' => Kind::Letter,
                    _ => return None,
                };
                let (value, text) =
                    (c.to_digit(10).unwrap_or(0).into(), &cell.text[at..][..c.len_utf8()]);
                cells.push(Cell { kind, value, text, start: cell.start + at, ..cell });
            }
        }
        Some(self.with_cells(self.text(), &cells, 0))
    }

    fn spans(&self) -> &Spans {
        self.spans.get_or_init(|| {
            let text = String::from_utf8_lossy(&self.text).into_owned();
            let mut words = words(&text);
            let mut cells = Vec::with_capacity(self.len());
            for _ in 0..self.len() {
                let Range { start, end } = words.next().unwrap_or(0..0);
                cells.push(Cell {
                    kind: Kind::Number,
                    value: 0,
                    text: &text[start..end],
                    gap: "",
                    start,
                    field: 0,
                });
            }
            let fields = number_fields(&text, &mut cells);
            Self::new(0, &text, &cells, fields).spans.into_inner().expect("a new row has spans")
        })
    }
}

#[inline]
fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b'|' | b'&' | b'"')
}

/// Where the words of a line are. Every usual separator separates, so that none has to be guessed,
/// and a word also ends after `:` or `=`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|&byte| !is_separator(byte))?;
        end = start + 1;
        while end < bytes.len() && !is_separator(bytes[end]) && !b":=".contains(&bytes[end - 1]) {
            end += 1;
        }
        Some(start..end)
    })
}

/// Gives each cell its field, and tells how many fields there are: 0 unless each cell has its own.
pub(crate) fn number_fields(text: &str, cells: &mut [Cell]) -> usize {
    let is_bordered = text.trim_start().starts_with('|') && text.trim_end().ends_with('|');
    let delimiter = [';', '\t', '&', ','].into_iter().find(|&mark| text.contains(mark));
    let Some(delimiter) = is_bordered.then_some('|').or(delimiter) else { return 0 };
    number_fields_by(delimiter, is_bordered, text, cells)
}

/// The same for a known delimiter, which also stands at both ends if the text `is_bordered`.
pub(crate) fn number_fields_by(
    delimiter: char,
    is_bordered: bool,
    text: &str,
    cells: &mut [Cell],
) -> usize {
    let (mut marks, mut end, mut is_shared) = (0, 0, false);
    for (index, cell) in cells.iter_mut().enumerate() {
        let between = text[end.min(cell.start)..cell.start].matches(delimiter).count();
        is_shared |= index > 0 && between == 0;
        marks += between;
        (cell.field, end) = (marks - usize::from(is_bordered), cell.end());
    }
    marks += text[end..].matches(delimiter).count();
    if is_shared { 0 } else { marks + 1 - 2 * usize::from(is_bordered) }
}
