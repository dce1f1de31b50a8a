//! The formats that hold only Latin squares, and hold several together.

use std::io::{self, Write};

use bimagic_grid::{BoxShape, Entry, Grid, Latin};

use super::latex::Frame;
use super::refusal::{Unwritable, invalid};
use crate::format::Format;
use crate::table::cell::LETTERS;

const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψω";

/// The squares that wait to be written together.
#[derive(Debug, Default)]
pub(super) struct Pending {
    waiting: Vec<Latin>,
}

impl Pending {
    /// Takes a grid, and writes the group before it if it cannot join that.
    pub fn push(
        &mut self,
        grid: &Grid,
        format: Format,
        boxes: Option<BoxShape>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let squares = latin_squares(grid).ok_or_else(|| {
            let why = "holds Latin squares, or squares n(A-1)+B of two; this grid is neither";
            Unwritable {
                why: format!("{format} {why}, so"),
                instead: &[Format::Triples, Format::Line],
            }
        })?;
        if format == Format::Wanless && grid.order() > LETTERS.len() {
            let why = format!("wanless has {} letters;", LETTERS.len());
            return Err(Unwritable { why, instead: &[Format::Line] }.into());
        }
        let joins = |member: &Latin| {
            member.order() == grid.order()
                && (format != Format::Oa || squares.iter().all(|it| it.is_orthogonal_to(member)))
        };
        // Two squares are written as soon as both have come, and a pair is never parted.
        let is_pair = format.holds_pairs() && squares.len() == 2;
        if is_pair || !self.waiting.iter().all(joins) || format == Format::Oa && grid.order() == 1 {
            self.write(format, boxes, out)?;
        }
        self.waiting.extend(squares);
        if format.holds_pairs() && self.waiting.len() == 2 {
            self.write(format, boxes, out)
        } else {
            Ok(())
        }
    }

    /// Writes the squares that wait, if there are any.
    pub fn write(
        &mut self,
        format: Format,
        boxes: Option<BoxShape>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (format, &std::mem::take(&mut self.waiting)[..]) {
            (_, []) => Ok(()),
            (Format::Oa, squares) => {
                write_cells(&squares.iter().map(Latin::to_grid).collect::<Vec<_>>(), out)
            }
            (Format::Wanless, squares) => write_catalogue(squares, out),
            (Format::GraecoLatex, [a, b]) => write_latex_pair(a, b, boxes, out),
            (_, [a, b]) => {
                pair_rows(a, b, false).try_for_each(|row| writeln!(out, "{}", row.join(" ")))?;
                writeln!(out)
            }
            _ => Err(invalid(format!(
                "{format} takes squares of one order two by two; one is left over"
            ))),
        }
    }
}

/// The grid itself if it is Latin, or else the Latin squares A and B of which it is n(A-1)+B.
fn latin_squares(grid: &Grid) -> Option<Vec<Latin>> {
    if let Ok(square) = Latin::new(grid) {
        return Some(vec![square]);
    }
    let (order, entries) = (grid.order() as Entry, grid.entries());
    let (least, most) = (*entries.iter().min()?, *entries.iter().max()?);
    if !(0..=1).contains(&least) || most - least >= order * order {
        return None;
    }
    let digit = |unit: Entry| Latin::new(&grid.map(|it| (it - least) / unit % order + 1)).ok();
    Some(vec![digit(order)?, digit(1)?])
}

fn write_catalogue(squares: &[Latin], out: &mut dyn Write) -> io::Result<()> {
    let order = squares[0].order();
    writeln!(out, "{order} {order} {}", squares.len())?;
    for square in squares {
        for row in square.digits().chunks(order) {
            let letter = |&digit: &u16| LETTERS.as_bytes()[usize::from(digit)];
            out.write_all(&row.iter().map(letter).chain([b'\n']).collect::<Vec<_>>())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A in Latin capitals and B in Greek letters or, when those run out, both in numbers.
fn pair_rows(a: &Latin, b: &Latin, in_latex: bool) -> impl Iterator<Item = Vec<String>> {
    let (order, greek): (usize, Vec<char>) = (a.order(), GREEK.chars().collect());
    let cell = move |(&a, &b): (&u16, &u16)| {
        if order > greek.len() {
            return format!("{}-{}", a + 1, b + 1);
        }
        let (capital, small) = (char::from(b'A' + a as u8), greek[usize::from(b)]);
        match crate::front::latex::name(small) {
            Some(name) if in_latex => format!("${capital}\\{name}$"),
            _ => format!("{capital}{small}"),
        }
    };
    let rows = a.digits().chunks(order).zip(b.digits().chunks(order));
    rows.map(move |(a, b)| a.iter().zip(b).map(&cell).collect())
}

fn write_latex_pair(
    a: &Latin,
    b: &Latin,
    boxes: Option<BoxShape>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (order, letters) = (a.order(), GREEK.chars().count());
    // The ems of the widest cell: two letters, or two numbers and a hyphen.
    let cell = if order <= letters { 1.8 } else { f64::from(order.ilog10() + 1) + 0.34 };
    let frame = Frame::new(order, 'c', order as f64 * cell, boxes)?;
    // LaTeX has no name for the fifteenth letter.
    if (15..=letters).contains(&order) {
        writeln!(out, "\\providecommand{{\\omicron}}{{o}}")?;
    }
    write!(out, "{}", frame.head)?;
    for (index, row) in pair_rows(a, b, true).enumerate() {
        write!(out, "{}{}", row.join(" & "), frame.row_end(index))?;
    }
    writeln!(out, "{}", frame.tail)
}

/// One line a cell: its row, its column and its entry in each grid. Rows and columns count from 0 if
/// the first grid holds a 0, and otherwise from 1.
pub(super) fn write_cells(grids: &[Grid], out: &mut dyn Write) -> io::Result<()> {
    let (order, origin) = (grids[0].order(), usize::from(!grids[0].entries().contains(&0)));
    for cell in 0..order * order {
        write!(out, "{} {}", origin + cell / order, origin + cell % order)?;
        grids.iter().try_for_each(|grid| write!(out, " {}", grid.entries()[cell]))?;
        writeln!(out)?;
    }
    writeln!(out)
}
