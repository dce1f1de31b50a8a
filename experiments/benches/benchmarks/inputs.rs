//! The files that the verifiers and the solvers read.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use bimagic::construct::Multimagic;
use bimagic::formats::{Format, Writer};
use bimagic::{Grid, Symmetry, construct};
use bimagic_experiments::square;

use crate::completions::Puzzles;

/// The name of every input.
pub const FILE: &str = "input.txt";

/// How many squares of a stream are not bimagic.
pub const NEAR_MISSES: usize = 2;

#[derive(Clone, Copy)]
pub enum Input {
    /// This many squares of order 9, one a line.
    Stream(usize),
    /// One normal trimagic square of this order.
    Large(usize),
    Puzzles(Puzzles),
}

impl Input {
    pub fn write(self, folder: &Path) -> Result<()> {
        let file = BufWriter::new(File::create(folder.join(FILE))?);
        let format = if let Self::Stream(_) = self { Format::Line } else { Format::Text };
        let mut writer = Writer::new(file, format);
        match self {
            Self::Stream(squares) => {
                let boyer = square("boyer-square")?;
                let images = Symmetry::ALL.map(|symmetry| symmetry.apply(&boyer));
                // One fails on its diagonals alone, and the other is magic but no more.
                let shifted = Grid::from_fn(9, |row, column| boyer[((row + 1) % 9, column)])?;
                let misses: [Grid; NEAR_MISSES] = [shifted, construct::magic(9)?];
                let mut all = images.iter().cycle().take(squares - NEAR_MISSES).chain(&misses);
                all.try_for_each(|grid| writer.write(grid))?;
            }
            Self::Large(order) => writer.write(&Multimagic::new(order, 3).build(0, 0)?)?,
            Self::Puzzles(puzzles) => {
                return Ok(std::fs::write(folder.join(FILE), puzzles.text()?)?);
            }
        }
        Ok(writer.finish()?.flush()?)
    }
}
