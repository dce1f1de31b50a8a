//! Why a grid gets no canonical form.

use bimagic_grid::{Entry, NotLatin};

use crate::limits::{LINE_LIMIT, ORDER_LIMIT, STEP_LIMIT};

/// Why a grid gets no canonical form: the equivalence does not apply to it, or it is past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClassifyError {
    /// Isotopy and main classes are for Latin squares.
    #[error("isotopy and main-class are for Latin squares, but {0}; essential takes any grid")]
    NotLatin(NotLatin),
    /// A net has distinct entries.
    #[error("a net has distinct entries, but this grid holds {0} twice; essential takes any grid")]
    Repeat(Entry),
    /// The grid is not made of two Latin squares.
    #[error("pair-isotopy is for n(A-1)+B with Latin squares A and B on 1..n, but {0}")]
    NotPair(String),
    /// The grid is no sudoku with the boxes in question.
    #[error("the equivalence sudoku is for sudokus, but {0}")]
    NotSudoku(String),
    /// The equivalence `diagonal` is for Latin squares too.
    #[error("the equivalence diagonal is for Latin squares, but {0}; essential takes any grid")]
    NotLatinForDiagonal(NotLatin),
    /// The grids are no set of orthogonal Latin squares, or the equivalence is not one of sets.
    #[error("{0}")]
    NotSet(String),
    /// So many squares of this order are too large a set.
    #[error(
        "a set of {0} squares of order {1} is too large: the order may be {ORDER_LIMIT}, and k squares of \
         order n may have (k+2)n = {LINE_LIMIT}"
    )]
    SetSize(usize, usize),
    /// A grid was to be chosen by this column, but its value there is past a limit.
    #[error("{0} is out of reach for a grid in question, so a requirement on it cannot be decided")]
    Undecided(String),
    /// The Latin square is too large.
    #[error("Latin squares are classified up to order {ORDER_LIMIT}, not {0}; try essential")]
    Order(usize),
    /// The search for the form is too long, or the number of automorphisms is too large.
    #[error(
        "too many arrangements of this grid look alike: the limits are 2^{} steps and 2^128 \
         automorphisms; rotation has no limit",
        STEP_LIMIT.ilog2()
    )]
    Limit,
}

impl ClassifyError {
    /// Whether the grid has a canonical form that is out of reach, rather than none.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::Order(_) | Self::SetSize(..) | Self::Undecided(_) | Self::Limit)
    }
}
