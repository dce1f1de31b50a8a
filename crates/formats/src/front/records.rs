//! The front end for a report's table, in which each cell of the column `square` is a whole grid.

use super::input::{Input, Piece};
use crate::blocks::Blocks;
use crate::error::{Note, ReadError, Result};
use crate::number;
use crate::readings::draft::Draft;
use crate::source::MAX_LINE;
use crate::table::scan;

/// The most bytes of a header, and of a cell that is not plain integers.
const MAX_SPELLED: usize = 1 << 20;

pub(crate) struct Records {
    header: String,
    /// The record that was read last.
    last: String,
    delimiter: u8,
    column: usize,
    width: usize,
    after_gap: bool,
}

/// The fields of a record, without their quotes.
fn fields(text: &str, delimiter: u8) -> impl Iterator<Item = &str> {
    let (mut rest, mut is_quoted) = (Some(text), false);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = memchr::memchr2_iter(delimiter, b'"', text.as_bytes()).find(|&at| {
            is_quoted ^= text.as_bytes()[at] == b'"';
            !is_quoted && text.as_bytes()[at] == delimiter
        });
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim_matches([' ', '"']))
    })
}

impl Records {
    /// The table that this line heads, if it heads one.
    pub fn open(
        line: usize,
        text: &str,
        input: &mut Input,
        blocks: &mut Blocks,
    ) -> Result<Option<Self>> {
        let delimiter =
            [b'\t', b';', b',', b'|'].into_iter().find(|it| text.as_bytes().contains(it));
        let Some(delimiter) = delimiter.filter(|_| text.len() < MAX_SPELLED) else {
            return Ok(None);
        };
        let names: Vec<_> = fields(text, delimiter).collect();
        if let ["number", kind @ ("series" | "transversal")]
        | ["", "number", kind @ ("series" | "transversal")] = names[..]
        {
            return Err(ReadError::whole(format!("each row holds a {kind}, not a square")));
        }
        let Some(column) = names.iter().position(|name| name.eq_ignore_ascii_case("square")) else {
            return Ok(None);
        };
        // The word may also be the title or the corner of one grid, with one number a cell.
        let mut first = None;
        for index in 0..3 {
            input.peek_raw(index)?;
            if let Some((_, text)) = input.ahead.get(index).and_then(Piece::text) {
                first = first.or(text
                    .contains(char::is_alphanumeric)
                    .then(|| fields(text, delimiter).nth(column).map(String::from)));
            }
        }
        let is_table = match &first {
            Some(cell) => cell.as_ref().is_some_and(|it| {
                it.contains(' ') && !it.contains(char::is_alphabetic)
                    || names[0].eq_ignore_ascii_case("number") && line == 1
            }),
            None => line == 1,
        };
        if !is_table {
            return Ok(None);
        } else if first.is_none() {
            blocks.harvest.notes.add("layout", Note::new(line, "this table has no squares"));
        }
        blocks.end()?;
        Ok(Some(Self {
            header: text.into(),
            last: String::new(),
            delimiter,
            column,
            width: names.len(),
            after_gap: false,
        }))
    }

    /// The fields of the header, or of the record that was read last.
    pub fn fields(&self, of_header: bool) -> Vec<String> {
        let text = if of_header { &self.header } else { &self.last };
        fields(text, self.delimiter).map(|field| field.replace("\"\"", "\"")).collect()
    }

    /// Takes the line, unless the table has ended before it.
    pub fn feed(
        &mut self,
        line: usize,
        text: &str,
        input: &mut Input,
        blocks: &mut Blocks,
    ) -> Result<bool> {
        if !text.contains(char::is_alphanumeric) || text == self.header {
            self.after_gap = true;
            return Ok(true);
        }
        // A field in quotes may hold line breaks.
        text.clone_into(&mut self.last);
        let mut is_open = text.contains('"') && text.matches('"').count() % 2 == 1;
        while is_open && let Some((_, next)) = input.peek_raw(0)? {
            self.last.extend([" ", next]);
            is_open = next.matches('"').count() % 2 == 0 && self.last.len() < MAX_LINE;
            input.skip(1);
        }
        let (mut cell, mut width) = ("", 0);
        for field in fields(&self.last, self.delimiter) {
            cell = if width == self.column { field } else { cell };
            width += 1;
        }
        if std::mem::take(&mut self.after_gap)
            && (width != self.width || cell.contains(char::is_alphabetic))
        {
            return Ok(false);
        } else if width != self.width {
            return Err(ReadError::at(
                line,
                format!("this row has {width} fields, but the header has {}", self.width),
            ));
        }
        let mut entries = Vec::with_capacity(cell.len() / 2 + 1);
        let draft = if number::plain_row(cell.as_bytes(), &mut entries) {
            Draft::new(line, entries, Vec::new())
        } else if cell.len() > MAX_SPELLED {
            Err(ReadError::at(line, "so long a cell may hold only plain integers"))
        } else {
            let row = scan::line(line, &cell.replace(['[', ']', '{', '}'], " "), blocks.options());
            Draft::of_row(&row, false, blocks.options())
        };
        let fault = |why: ReadError| {
            ReadError::at(
                line,
                format!("`square` must hold a grid, row by row, as spaced numbers: {}", why.cause),
            )
        };
        blocks.grid(draft.map_err(fault)?).map(|()| true)
    }
}
