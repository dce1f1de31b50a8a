//! Grids as text. Most forms are the same loop over rows and entries with different punctuation.

mod latex;
mod latin;
mod refusal;

use std::io::{self, Write};

use bimagic_grid::{BoxShape, Entry, Grid, Latin};
pub use refusal::Unwritable;
use refusal::invalid;

use crate::format::Format;

/// Writes grids one after another in one [`Format`].
///
/// It takes constant memory, except for [`Format::Wanless`], whose header counts the squares.
/// It makes several writes a grid, so give it a buffered stream.
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    format: Format,
    started: bool,
    room: Vec<u8>,
    boxes: Option<BoxShape>,
    group: latin::Pending,
}

/// Text is passed on once there is this much of it, so that a large grid is never held twice.
const CHUNK: usize = 1 << 12;

/// The most characters in an entry.
const WIDEST: usize = 40;

impl<W: Write> Writer<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            started: false,
            room: Vec::new(),
            boxes: None,
            group: Default::default(),
        }
    }

    /// Makes the LaTeX formats rule boxes of this shape in place of every cell.
    #[must_use]
    pub fn with_boxes(self, boxes: impl Into<Option<BoxShape>>) -> Self {
        Self { boxes: boxes.into(), ..self }
    }

    /// Writes one grid. [`Format::Mckay`] refuses a grid with an entry outside 0 to 35, and
    /// the LaTeX formats one above order 128.
    ///
    /// The formats for orthogonal arrays, catalogues and Graeco-Latin squares take a Latin square,
    /// or a square n(A-1)+B for its two. They hold squares back until their group is whole.
    pub fn write(&mut self, grid: &Grid) -> io::Result<()> {
        let order = grid.order();
        let gap = if self.started { "\n" } else { "" };
        match self.format {
            Format::Text => self.aligned(grid, [gap, " ", "\n", "\n"]),
            Format::Line => self.tight(grid, ["", " ", " ", "\n"]),
            Format::Csv => self.tight(grid, [gap, ",", "\n", "\n"]),
            Format::Json => {
                let head = if self.started { ",\n[[" } else { "[\n[[" };
                self.tight(grid, [head, ",", "],[", "]]"])
            }
            Format::Python => self.tight(grid, ["[[", ", ", "], [", "]]\n"]),
            Format::Mathematica => self.tight(grid, ["{{", ", ", "}, {", "}}\n"]),
            Format::Markdown => {
                let head = format!("{gap}|{}\n|{}\n| ", "  |".repeat(order), "-:|".repeat(order));
                self.aligned(grid, [&head, " | ", " |\n| ", " |\n"])
            }
            Format::Html => {
                let head = format!("{gap}<table>\n<tr><td>");
                let marks = [&head, "</td><td>", "</td></tr>\n<tr><td>", "</td></tr>\n</table>\n"];
                self.tight(grid, marks)
            }
            Format::Latex => {
                latex::write(grid, self.boxes, gap, &mut self.out)?;
                self.started = true;
                Ok(())
            }
            Format::Triples => latin::write_cells(std::slice::from_ref(grid), &mut self.out),
            Format::Oa | Format::Wanless | Format::Graeco | Format::GraecoLatex => {
                self.group.push(grid, self.format, self.boxes, &mut self.out)
            }
            Format::Mckay => self.rows(&as_in_mckay(grid)?, ["", "", " ", "\n"], |room, entry| {
                room[0] = b"0123456789abcdefghijklmnopqrstuvwxyz"[entry as usize];
                1
            }),
        }
    }

    /// Ends the text, flushes the stream and hands it back. The text may be incomplete without this.
    pub fn finish(mut self) -> io::Result<W> {
        self.group.write(self.format, self.boxes, &mut self.out)?;
        if self.format == Format::Json {
            self.out.write_all(if self.started { b"\n]\n" } else { b"[]\n" })?;
        }
        self.flush()?;
        Ok(self.out)
    }

    /// Flushes the stream, so that its reader has every grid written so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    #[inline(always)]
    fn tight(&mut self, grid: &Grid, marks: [&str; 4]) -> io::Result<()> {
        self.rows(grid, marks, |room, entry| put_decimal(room, entry, 0))
    }

    #[inline(always)]
    fn aligned(&mut self, grid: &Grid, marks: [&str; 4]) -> io::Result<()> {
        let (least, most) = grid.entries().iter().fold((0, 0), |(a, b), &x| (x.min(a), x.max(b)));
        let width = |entry| put_decimal(&mut [0; WIDEST], entry, 0);
        let width = width(least).max(width(most));
        self.rows(grid, marks, |room, entry| put_decimal(room, entry, width))
    }

    /// The marks go before the grid, between entries, between rows and after the grid. `put`
    /// writes an entry at the start of a slice and gives its length.
    #[inline(always)]
    fn rows(
        &mut self,
        grid: &Grid,
        [head, between, new_row, tail]: [&str; 4],
        put: impl Fn(&mut [u8], Entry) -> usize,
    ) -> io::Result<()> {
        self.started = true;
        self.out.write_all(head.as_bytes())?;
        let longest_row = grid.order() * (WIDEST + between.len()) + new_row.len();
        self.room.resize(self.room.len().max(CHUNK + longest_row), 0);
        let (room, mut at) = (&mut self.room[..], 0);
        for row in grid.rows() {
            if at > CHUNK {
                self.out.write_all(&room[..std::mem::take(&mut at)])?;
            }
            for &entry in row {
                at += put(&mut room[at..], entry);
                at += put_bytes(&mut room[at..], between.as_bytes());
            }
            at -= between.len();
            at += put_bytes(&mut room[at..], new_row.as_bytes());
        }
        self.out.write_all(&room[..at - new_row.len()])?;
        self.out.write_all(tail.as_bytes())
    }
}

/// The grid with the entries that McKay's form has for it. His Latin squares count from 0.
fn as_in_mckay(grid: &Grid) -> io::Result<Grid> {
    let is_latin_from_1 = grid.entries().iter().all(|&it| 0 < it && it <= grid.order() as Entry)
        && Latin::new(grid).is_ok();
    let grid = grid.map(|entry| entry - Entry::from(is_latin_from_1));
    if let Some(entry) = grid.entries().iter().find(|entry| !(0..36).contains(*entry)) {
        let why =
            format!("mckay has one character an entry, for 0 to 35, but this grid holds {entry};");
        return Err(Unwritable { why, instead: &[Format::Line] }.into());
    }
    Ok(grid)
}

#[inline(always)]
fn put_bytes(room: &mut [u8], bytes: &[u8]) -> usize {
    room[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

/// Writes `entry`, with spaces before it to fill `width`.
#[inline(always)]
fn put_decimal(room: &mut [u8], entry: Entry, width: usize) -> usize {
    if (0..100).contains(&entry) && width <= 2 {
        // Searches print these by the billion, so no branch depends on the number of digits.
        let (tens, units) = (entry as u8 / 10, entry as u8 % 10);
        let length = 1 + usize::from((tens > 0) | (width == 2));
        room[0] = if tens == 0 { b' ' } else { b'0' + tens };
        room[length - 1] = b'0' + units;
        return length;
    }
    let mut buffer = itoa::Buffer::new();
    let digits = match i64::try_from(entry) {
        Ok(entry) => buffer.format(entry),
        Err(_) => buffer.format(entry),
    };
    let spaces = width.saturating_sub(digits.len());
    room[..spaces].fill(b' ');
    spaces + put_bytes(&mut room[spaces..], digits.as_bytes())
}

/// Writes counts by order as an OEIS b-file: a line `n a(n)` for each.
///
/// A b-file has no gaps, so nothing is written unless each order is one more than the last.
pub fn write_b_file(mut out: impl Write, counts: &[(usize, u128)]) -> io::Result<()> {
    if let Some(pair) = counts.windows(2).find(|pair| pair[0].0.checked_add(1) != Some(pair[1].0)) {
        let (before, after) = (pair[0].0, pair[1].0);
        let message = format!("a b-file lists consecutive orders, but {after} follows {before}");
        return Err(invalid(message));
    }
    counts.iter().try_for_each(|(order, count)| writeln!(out, "{order} {count}"))
}
