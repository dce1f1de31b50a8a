//! Mutually orthogonal Latin squares, checked as they arrive.
//!
//! At most n-1 squares of order n are mutually orthogonal, and the first failure settles the
//! matter. So a stream of any length needs room for fewer than n squares.

use bimagic_grid::{Cell, Grid, Latin, NotLatin};

use crate::witness::Witness;
use crate::{Failure, Property};

/// Decides whether a stream of grids is a set of mutually orthogonal Latin squares.
#[derive(Clone, Debug, Default)]
pub struct OrthogonalSet {
    squares: Vec<Latin>,
    seen: usize,
    failure: Option<NotOrthogonal>,
}

/// The witness that some grids are not mutually orthogonal Latin squares. They are counted from 0,
/// and shown from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotOrthogonal {
    /// This grid is not Latin.
    #[error("grid {number} is not Latin: {1}", number = .0 + 1)]
    NotLatin(usize, NotLatin),
    /// This grid is not Latin, since its first row holds a symbol that most rows do not.
    #[error("grid {number} is not Latin: {witness}", number = .0 + 1, witness = .1.witness())]
    Stray(usize, Failure),
    /// This grid's order is not that of the first.
    #[error("grids 1 and {number} have different orders", number = .0 + 1)]
    Orders(usize),
    /// Two grids show one pair of symbols twice.
    #[error(
        "grids {} and {} show the same pair in {} and {}",
        grids[0] + 1, grids[1] + 1, cells[0], cells[1]
    )]
    Clash {
        /// The two grids.
        grids: [usize; 2],
        /// The two cells.
        cells: [Cell; 2],
    },
}

impl OrthogonalSet {
    /// The set of these grids.
    pub fn of(grids: &[Grid]) -> Self {
        let mut set = Self::default();
        grids.iter().for_each(|grid| set.push(grid));
        set
    }

    /// Adds the next grid. After a failure this does nothing.
    pub fn push(&mut self, grid: &Grid) {
        if self.failure.is_none() {
            self.failure = self.admit(grid).err();
            self.seen += 1;
        }
    }

    /// The verdict on the grids so far.
    pub fn check(&self) -> Result<(), &NotOrthogonal> {
        self.failure.as_ref().map_or(Ok(()), Err)
    }

    fn admit(&mut self, grid: &Grid) -> Result<(), NotOrthogonal> {
        let latin = Latin::new(grid).map_err(|why| match Property::Latin.check(grid) {
            Err(failure) if matches!(*failure.witness, Witness::Stray { .. }) => {
                NotOrthogonal::Stray(self.seen, failure)
            }
            _ => NotOrthogonal::NotLatin(self.seen, why),
        })?;
        for (index, earlier) in self.squares.iter().enumerate() {
            if earlier.order() != latin.order() {
                return Err(NotOrthogonal::Orders(self.seen));
            }
            let pairs = earlier.digits().iter().zip(latin.digits());
            if let Some(cells) = first_clash(latin.order(), pairs) {
                return Err(NotOrthogonal::Clash { grids: [index, self.seen], cells });
            }
        }
        // The square of order 1 is orthogonal to itself, so one copy stands for all.
        if latin.order() > 1 || self.squares.is_empty() {
            self.squares.push(latin);
        }
        Ok(())
    }
}

/// The first cell whose pair of digits an earlier cell has, after that earlier cell.
pub(crate) fn first_clash<'a>(
    order: usize,
    pairs: impl Iterator<Item = (&'a u16, &'a u16)> + Clone,
) -> Option<[Cell; 2]> {
    let mut codes = pairs.map(|(&a, &b)| usize::from(a) * order + usize::from(b));
    let mut seen = vec![false; order * order];
    let (second, code) =
        codes.clone().enumerate().find(|&(_, code)| std::mem::replace(&mut seen[code], true))?;
    let first = codes.position(|earlier| earlier == code)?;
    Some([first, second].map(|index| Cell::new(index / order, index % order)))
}
