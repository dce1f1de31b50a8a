//! What goes round the cells of a grid in LaTeX: the rules, and the scaling of a wide grid.
//!
//! None of it needs a package. Widths are in ems of Computer Modern, in which a digit is half an em.

use std::io::{self, Write};

use bimagic_grid::{BoxShape, Grid};

use super::refusal::invalid;

/// Above this order the type would be under a point high, and TeX soon runs out of memory.
const MAX_TYPESET_ORDER: usize = 128;

/// The room for a grid at its natural size: the text of a 10-point article, less an indent.
const ROOM: f64 = 33.0;

const DIGIT: f64 = 0.5;
const MINUS: f64 = 0.78;

/// The space that LaTeX leaves on both sides of an entry together, and the less that a scaled grid leaves.
const PADDING: f64 = 1.2;
const TIGHT_PADDING: f64 = 0.64;

/// A `tabular` without its rows.
pub(super) struct Frame {
    pub head: String,
    pub tail: String,
    /// After how many rows each rule comes.
    band: usize,
}

impl Frame {
    /// The frame of a grid whose entries are set flush right as numbers.
    fn of_numbers(grid: &Grid, boxes: Option<BoxShape>) -> io::Result<Self> {
        let width = |entry: i128| {
            let digits = entry.unsigned_abs().checked_ilog10().map_or(1, |log| log + 1);
            f64::from(digits) * DIGIT + if entry < 0 { MINUS } else { 0.0 }
        };
        let order = grid.order();
        let column = |at: usize| (0..order).map(|row| width(grid[(row, at)])).fold(0.0, f64::max);
        Self::new(order, 'r', (0..order).map(column).sum(), boxes)
    }

    /// The frame of a grid whose columns have this alignment, and together hold `width` ems of ink.
    /// With `boxes` only those are ruled, and otherwise every cell is.
    pub fn new(order: usize, align: char, width: f64, boxes: Option<BoxShape>) -> io::Result<Self> {
        if order > MAX_TYPESET_ORDER {
            return Err(invalid(format!(
                "a grid of order {order} is too large for TeX, for which the limit is {MAX_TYPESET_ORDER}; \
                 draw it instead, with `bimagic draw --out square.pdf`"
            )));
        }
        if let Some(shape) = boxes.filter(|shape| !shape.tiles(order)) {
            return Err(invalid(format!("{shape} boxes do not tile a grid of order {order}")));
        }
        let (band, stack) = boxes.map_or((1, 1), |shape| (shape.rows(), shape.columns()));
        let (stacks, columns) = (order / stack, align.to_string().repeat(stack));
        let head = format!("\\begin{{tabular}}{{|*{{{stacks}}}{{{columns}|}}}}\n\\hline\n");
        let tail = "\\end{tabular}".to_owned();
        if width + order as f64 * PADDING <= ROOM {
            return Ok(Self { head, tail: tail + "\n", band });
        }
        let ems = (width + order as f64 * TIGHT_PADDING).ceil() + 1.0;
        Ok(Self { head: scaling(ems) + &head, tail: tail + "\\endgroup\n", band })
    }

    /// What ends this row, counted from 0.
    pub fn row_end(&self, row: usize) -> &'static str {
        if (row + 1).is_multiple_of(self.band) { " \\\\ \\hline\n" } else { " \\\\\n" }
    }
}

/// Writes a grid of numbers after this gap.
pub(super) fn write(
    grid: &Grid,
    boxes: Option<BoxShape>,
    gap: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let frame = Frame::of_numbers(grid, boxes)?;
    write!(out, "{gap}{}", frame.head)?;
    for (index, row) in grid.rows().enumerate() {
        // Math mode makes a minus sign of the hyphen.
        let cells: Vec<_> = row.iter().map(|entry| format!("${entry}$")).collect();
        write!(out, "{}{}", cells.join(" & "), frame.row_end(index))?;
    }
    out.write_all(frame.tail.as_bytes())
}

/// Opens a group in which a line is at least this many ems long. The three fonts are those of digits,
/// of letters and of signs. It is one line, which the reader passes over.
fn scaling(ems: f64) -> String {
    format!(
        "\\noindent\\begingroup\\dimen0=\\dimexpr\\linewidth/{ems}\\relax\\ifdim\\dimen0>1em\\dimen0=1em\\fi\
         \\font\\gridrm=cmr10 at\\dimen0\\font\\gridmi=cmmi10 at\\dimen0\\font\\gridsy=cmsy10 at\\dimen0\\gridrm\
         \\everymath={{\\textfont0\\gridrm\\textfont1\\gridmi\\textfont2\\gridsy}}\
         \\tabcolsep=.3em\\arrayrulewidth=.04em\
         \\setbox\\strutbox=\\hbox{{\\vrule height1.05em depth.4em width0pt}}% Fits the type to the line.\n"
    )
}
