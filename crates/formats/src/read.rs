//! The reader, which drives the front ends and hands out what they come to.

use std::io::Read;

use bimagic_grid::{Entry, Grid, MAX_ORDER, Partial, ShapeError};

use crate::blocks::Blocks;
use crate::error::{Note, ReadError, Result};
use crate::front::input::split_comment;
use crate::front::page::Page;
use crate::options::ReadOptions;
use crate::readings::draft::Draft;
use crate::source::Stream;
use crate::table::row::words;
use crate::table::scan;

/// How many numbers of a list are looked at together.
const WORDS_AT_ONCE: usize = 1 << 14;

/// A grid and where it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Located {
    /// The grid.
    pub grid: Grid,
    /// The line that it starts on, counted from 1.
    pub line: usize,
}

/// The grids in a stream of text or a workbook, either of them perhaps gzipped, one at a time.
///
/// Text of any length takes constant memory. The first error is the last item, and input without
/// a grid is an error. The stream needs no buffering.
pub struct Reader<'a> {
    /// The stream, until it is opened as a page.
    stream: Option<Stream<'a>>,
    page: Option<Page<'a>>,
    blocks: Blocks,
    /// How the input ended, once it has.
    end: Option<Result<()>>,
}

impl<'a> Reader<'a> {
    /// A reader of `source`.
    pub fn new(source: impl Read + 'a, options: ReadOptions) -> Self {
        Self::of_stream(Box::new(source), options)
    }

    fn of_stream(stream: Stream<'a>, options: ReadOptions) -> Self {
        let mut blocks = Blocks::default();
        blocks.harvest.options = options;
        let bad_order = options.order.filter(|order| !(1..=MAX_ORDER).contains(order));
        let end = bad_order.map(|order| Err(ReadError::whole(ShapeError::Order(order))));
        Self { stream: Some(stream), page: None, blocks, end }
    }

    /// Takes the notes made since the last call. The last ones come when the input has ended.
    #[inline]
    pub fn notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.blocks.harvest.notes.fresh)
    }

    /// The names of the columns, while a report's table is being read.
    pub fn header(&self) -> Option<Vec<String>> {
        Some(self.page.as_ref()?.records.as_ref()?.fields(true))
    }

    /// The fields of the row of that table which gave the last grid.
    pub fn record(&self) -> Option<Vec<String>> {
        Some(self.page.as_ref()?.records.as_ref()?.fields(false))
    }

    /// Reads the input as one grid in which `.`, `_` or an empty field is an empty cell.
    pub fn partial(&mut self) -> Result<Partial> {
        let first = self.next_partial()?.ok_or_else(no_grid)?;
        match self.next_partial()? {
            Some((line, _)) => Err(ReadError::at(line, "a second grid starts here")),
            None => Ok(first.1),
        }
    }

    /// The next of any number of grids with empty cells, after the line that it starts on.
    /// [`ReadOptions::puzzle`] tells what else may mark an empty cell.
    pub fn next_partial(&mut self) -> Result<Option<(usize, Partial)>> {
        self.blocks.harvest.options.allows_empty = true;
        let Some(draft) = self.next_draft().transpose()? else { return Ok(None) };
        let harvest = &mut self.blocks.harvest;
        let found = (draft.line, draft.into_partial(harvest.options.puzzle, &mut harvest.notes)?);
        Ok(Some(found))
    }

    /// Reads the input as a list of integers in any layout, perhaps under a title.
    pub fn integers(&mut self) -> Result<Vec<Entry>> {
        let mut integers = Vec::new();
        self.open()?;
        while let Some(page) = &mut self.page
            && let Some((line, text)) = page.next_line(&mut self.blocks)?
        {
            if page.has_records {
                return Err(ReadError::whole("this is a table of squares, not a list of numbers"));
            }
            let text = split_comment(&text).0.replace(['[', ']', '{', '}', '(', ')'], " ");
            let (harvest, mut rest) = (&mut self.blocks.harvest, text.as_str());
            while !rest.is_empty() {
                let part;
                (part, rest) = rest
                    .split_at(words(rest).nth(WORDS_AT_ONCE).map_or(rest.len(), |word| word.start));
                let row = scan::line(line, part, &harvest.options);
                scan::note_marks(&row, &mut harvest.notes);
                match row.cells().find(|cell| !cell.is_number()) {
                    None => integers.extend_from_slice(&row.values),
                    Some(_) if integers.is_empty() && row.cells().all(|cell| cell.is_text()) => {
                        harvest.notes.skipped(line, part)
                    }
                    Some(cell) => return Err(cell.fault(line)),
                }
                if integers.len() > MAX_ORDER * MAX_ORDER {
                    let cause = format!(
                        "there are more entries than in a grid of the largest order, {MAX_ORDER}"
                    );
                    return Err(ReadError::at(line, cause));
                }
            }
        }
        if integers.is_empty() {
            Err(ReadError::whole("there are no numbers"))
        } else {
            Ok(integers)
        }
    }

    fn open(&mut self) -> Result<()> {
        if let Some(stream) = self.stream.take() {
            self.page = Some(Page::open(stream, &mut self.blocks)?);
        }
        Ok(())
    }

    /// Reads until there is a grid; `false` at the end of the input.
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        self.open()?;
        let Some(page) = &mut self.page else { return Ok(false) };
        while self.blocks.harvest.ready.is_empty() {
            match page.step(&mut self.blocks) {
                Ok(true) => {}
                Ok(false) if self.blocks.harvest.count == 0 && !page.has_records => {
                    return Err(no_grid());
                }
                Ok(false) => return Ok(false),
                Err(error) => {
                    self.blocks.salvage(error.line);
                    return Err(error);
                }
            }
        }
        Ok(true)
    }

    fn next_draft(&mut self) -> Option<Result<Draft>> {
        if self.end.is_none() && self.blocks.harvest.ready.is_empty() {
            let result = self.advance();
            if result != Ok(true) {
                self.end = Some(result.map(drop));
                self.blocks.harvest.notes.finish();
            }
        }
        let next = self.blocks.harvest.ready.pop_front();
        next.map(Ok).or_else(|| self.end.replace(Ok(()))?.err().map(Err))
    }
}

fn no_grid() -> ReadError {
    ReadError::whole("there is no grid in it")
}

impl Iterator for Reader<'_> {
    type Item = Result<Located>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_draft()?.map(|draft| Located { grid: draft.grid, line: draft.line }))
    }
}

/// Every grid in `text`. A [`Reader`] also takes options, and tells what it skipped.
pub fn read_grids(text: &str) -> Result<Vec<Grid>> {
    Reader::new(text.as_bytes(), ReadOptions::default()).map(|found| Ok(found?.grid)).collect()
}

/// The one grid in `text`, in which `.`, `_` or an empty field is an empty cell.
pub fn read_partial(text: &str) -> Result<Partial> {
    Reader::new(text.as_bytes(), ReadOptions::default()).partial()
}

/// The integers in `text`, in any layout.
pub fn read_integers(text: &str) -> Result<Vec<Entry>> {
    Reader::new(text.as_bytes(), ReadOptions::default()).integers()
}
