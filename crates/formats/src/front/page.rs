//! A page may mix any syntaxes, so each line goes to the first front end that knows it.

use super::brackets::Brackets;
use super::calls::Calls;
use super::catalogue::Catalogue;
use super::input::{
    Input, Piece, decoded, split_comment, starts_with_number, without_margin, without_row_number,
};
use super::latex::Latex;
use super::records::Records;
use super::{html, panels, plain, wiki, workbook};
use crate::blocks::Blocks;
use crate::error::Result;
use crate::source::{self, Content, Stream, TextLines};

/// Longer lines are counted before room is made for their entries.
const MAX_QUICK_LINE: usize = 1 << 20;

pub(crate) struct Page<'a> {
    input: Input<'a>,
    brackets: Brackets,
    calls: Calls,
    latex: Latex,
    catalogue: Option<Catalogue>,
    pub records: Option<Records>,
    /// There has been a report's table, which may have no rows.
    pub has_records: bool,
}

impl<'a> Page<'a> {
    pub fn open(stream: Stream<'a>, blocks: &mut Blocks) -> Result<Self> {
        let (lines, ahead) = match source::open(stream)? {
            Content::Text(lines) => (lines, Vec::new()),
            Content::Workbook(bytes) => (
                TextLines::new(Box::new(std::io::empty())),
                workbook::pieces(&bytes, &mut blocks.harvest.notes)?,
            ),
        };
        let input = Input { lines, ahead: ahead.into(), is_fenced: false };
        let (brackets, calls, latex) = Default::default();
        Ok(Self {
            input,
            brackets,
            calls,
            latex,
            catalogue: None,
            records: None,
            has_records: false,
        })
    }

    /// The next line as it stands, for a reader that wants no structure.
    pub fn next_line(&mut self, blocks: &mut Blocks) -> Result<Option<(usize, String)>> {
        loop {
            self.input.peek_raw(0)?;
            let Some(piece) = self.input.ahead.pop_front() else { return Ok(None) };
            if let Some((line, text)) = piece.text() {
                self.has_records |= Records::open(line, text, &mut self.input, blocks)?.is_some();
                return Ok(Some((line, text.into())));
            }
        }
    }

    /// Takes in one line or row; `false` at the end of the input.
    #[inline]
    pub fn step(&mut self, blocks: &mut Blocks) -> Result<bool> {
        let piece = if let Some(piece) = self.input.ahead.pop_front() {
            piece
        } else {
            let is_idle = self.brackets.is_idle()
                && self.latex.is_idle()
                && self.catalogue.is_none()
                && self.records.is_none();
            let Some(line) = self.input.lines.next()? else {
                return self.finish(blocks).map(|()| false);
            };
            // The fast path, for rows of plain integers and the blank lines between them.
            if is_idle && line.bytes.len() < MAX_QUICK_LINE && blocks.options().decimal.is_none() {
                if line.bytes.is_empty() && self.brackets.is_at_rest() {
                    return blocks.gap().map(|()| true);
                }
                let mut row = blocks.spare_row();
                // Two or three numbers may be the header of a catalogue.
                if row.read_plain(line.number, line.bytes)
                    && (row.len() > 3 || starts_with_number(line.rest))
                {
                    return blocks.row(row).map(|()| true);
                }
                blocks.give_back(row);
            }
            Piece::Raw(line.number, decoded(line.bytes))
        };
        match self.take(piece, blocks) {
            Err(error) if blocks.harvest.is_over && self.catalogue.is_none() => {
                (self.brackets, self.records) = Default::default();
                blocks.prose(error.line.unwrap_or(1), &error.cause)?;
            }
            result => result?,
        }
        Ok(true)
    }

    fn take(&mut self, piece: Piece, blocks: &mut Blocks) -> Result<()> {
        if let Some((line, text)) = piece.text()
            && self.take_record(line, text, blocks)?
        {
            return Ok(());
        }
        match piece {
            Piece::End => {
                self.records = None;
                blocks.end()
            }
            Piece::Fields(line, text, origin) => plain::fields(line, &text, origin, blocks),
            Piece::Raw(_, text) | Piece::Text(_, text) if wiki::starts_table(&text) => {
                wiki::feed(&mut self.input)
            }
            Piece::Raw(line, text) if self.brackets.is_idle() && html::is_html(&text) => {
                html::feed(line, text, &mut self.input)
            }
            Piece::Raw(line, text) | Piece::Text(line, text) => self.take_line(line, &text, blocks),
        }
    }

    fn take_record(&mut self, line: usize, text: &str, blocks: &mut Blocks) -> Result<bool> {
        if let Some(records) = &mut self.records
            && records.feed(line, text, &mut self.input, blocks)?
        {
            return Ok(true);
        }
        let may_be_header =
            self.brackets.is_idle() && text.contains(['e', 'E']) && !text.starts_with('#');
        self.records =
            if may_be_header { Records::open(line, text, &mut self.input, blocks)? } else { None };
        self.has_records |= self.records.is_some();
        Ok(self.records.is_some())
    }

    fn take_line(&mut self, line: usize, whole: &str, blocks: &mut Blocks) -> Result<()> {
        let input = &mut self.input;
        let (text, comment) = split_comment(without_margin(whole, input.is_fenced));
        if let Some(catalogue) = &mut self.catalogue {
            if catalogue.feed(line, text, blocks)? {
                return Ok(());
            }
            self.catalogue.take().map_or(Ok(()), |catalogue| catalogue.close(blocks))?;
        }
        if !comment.is_empty() {
            blocks.harvest.notes.skipped(line, comment);
        }
        if text.trim_start().starts_with("```")
            && !text.trim().trim_start_matches('`').contains('`')
        {
            input.is_fenced = !input.is_fenced;
        }
        if self.brackets.is_idle() {
            self.catalogue = Catalogue::open(line, text, input, blocks)?;
            let is_taken = self.catalogue.is_some()
                || panels::feed(line, text, input)?
                || self.latex.feed(line, text, blocks)?
                || self.calls.feed(line, text, input, &mut blocks.harvest.notes)?;
            if is_taken {
                return Ok(());
            }
        }
        self.brackets.feed(line, without_row_number(text), input, blocks)
    }

    fn finish(&mut self, blocks: &mut Blocks) -> Result<()> {
        self.catalogue.take().map_or(Ok(()), |catalogue| catalogue.close(blocks))?;
        self.latex.end_row(blocks)?;
        if !blocks.harvest.is_over {
            self.brackets.finish()?;
        }
        blocks.finish()
    }
}
