//! The named ways to rearrange a grid.

use std::fmt;
use std::str::FromStr;

use bimagic_grid::cold::sorted_by_key;
use bimagic_grid::{Entry, Grid, Latin, NotLatin, Symmetry};
use itertools::{Itertools, iproduct};

/// A way to make one grid from another. It is read from and written as its name:
///
/// - `transpose`, `antitranspose`, `quarter-turn` (clockwise), `half-turn`, `three-quarter-turn`,
///   `mirror-left-right` or `mirror-top-bottom`;
/// - `complement`, which takes each entry from the sum of the least and the greatest;
/// - `reduce`, which sorts the columns of a Latin square by its first row, and then the rows by its first column;
/// - `conjugate:` and an order of the letters r, c and s. They say what the row, the column and the symbol of each
///   cell of a Latin square were before.
///
/// ```
/// use bimagic::{Transform, classify::famous};
///
/// let square = &famous::named("lo-shu").unwrap().grid;
/// let [complement, half_turn] = ["complement", "half-turn"].map(str::parse::<Transform>);
/// assert_eq!(complement?.apply(square)?, half_turn?.apply(square)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    name: &'static str,
    action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Move(Symmetry),
    Complement,
    Reduce,
    /// Where in (row, column, symbol) each of the three comes from.
    Conjugate([usize; 3]),
}

const ALL: [(&str, Action); 15] = [
    ("transpose", Action::Move(Symmetry::Transpose)),
    ("antitranspose", Action::Move(Symmetry::Antitranspose)),
    ("quarter-turn", Action::Move(Symmetry::QuarterTurn)),
    ("half-turn", Action::Move(Symmetry::HalfTurn)),
    ("three-quarter-turn", Action::Move(Symmetry::ThreeQuarterTurn)),
    ("mirror-left-right", Action::Move(Symmetry::MirrorLeftRight)),
    ("mirror-top-bottom", Action::Move(Symmetry::MirrorTopBottom)),
    ("complement", Action::Complement),
    ("reduce", Action::Reduce),
    ("conjugate:rcs", Action::Conjugate([0, 1, 2])),
    ("conjugate:rsc", Action::Conjugate([0, 2, 1])),
    ("conjugate:crs", Action::Conjugate([1, 0, 2])),
    ("conjugate:csr", Action::Conjugate([1, 2, 0])),
    ("conjugate:src", Action::Conjugate([2, 0, 1])),
    ("conjugate:scr", Action::Conjugate([2, 1, 0])),
];

/// A word that names no [`Transform`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a transform; choose from {names}", names = ALL.iter().map(|it| it.0).join(", "))]
pub struct UnknownTransform(String);

impl Transform {
    /// The image of `grid`. Only `reduce` and the conjugates can fail, as they need a Latin square.
    pub fn apply(self, grid: &Grid) -> Result<Grid, NotLatin> {
        let order = grid.order();
        Ok(match self.action {
            Action::Move(symmetry) => symmetry.apply(grid),
            Action::Complement => complement(grid),
            Action::Reduce => {
                Latin::new(grid)?;
                let columns = sorted_by_key(0..order, |&column| grid[(0, column)]);
                let rows = sorted_by_key(0..order, |&row| grid[(row, columns[0])]);
                grid.rebuilt(|row, column| grid[(rows[row], columns[column])])
            }
            Action::Conjugate(sources) => {
                let (latin, mut digits) = (Latin::new(grid)?, vec![0; order * order]);
                for ((row, column), &digit) in iproduct!(0..order, 0..order).zip(latin.digits()) {
                    let [row, column, digit] = sources.map(|it| [row, column, digit.into()][it]);
                    digits[row * order + column] = digit;
                }
                grid.rebuilt(|row, column| latin.symbols()[digits[row * order + column]])
            }
        })
    }
}

/// What may change places in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exchange {
    /// Two rows, counted from 1.
    Rows,
    /// Two columns, counted from 1.
    Columns,
    /// Two symbols, wherever they stand.
    Symbols,
}

impl Exchange {
    /// The grid with these two exchanged; or else the one of them that it lacks.
    pub fn apply(self, grid: &Grid, [first, second]: [Entry; 2]) -> Result<Grid, Entry> {
        for one in [first, second] {
            let is_there = match self {
                Self::Symbols => grid.entries().contains(&one),
                Self::Rows | Self::Columns => (1..=grid.order() as Entry).contains(&one),
            };
            if !is_there {
                return Err(one);
            }
        }
        let other = |it| {
            if it == first {
                second
            } else if it == second {
                first
            } else {
                it
            }
        };
        let line = |index: usize| other(index as Entry + 1) as usize - 1;
        Ok(match self {
            Self::Rows => grid.rebuilt(|row, column| grid[(line(row), column)]),
            Self::Columns => grid.rebuilt(|row, column| grid[(row, line(column))]),
            Self::Symbols => grid.map(other),
        })
    }
}

/// Each entry taken from the sum of the least and the greatest.
pub(crate) fn complement(grid: &Grid) -> Grid {
    let (least, greatest) = grid.entries().iter().minmax().into_option().unwrap_or((&0, &0));
    // The result lies between the two, even where their sum overflows.
    grid.map(|entry| least.wrapping_add(*greatest).wrapping_sub(entry))
}

impl FromStr for Transform {
    type Err = UnknownTransform;

    fn from_str(text: &str) -> Result<Self, UnknownTransform> {
        let word = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = ALL.into_iter().find(|it| it.0 == word);
        found
            .map(|(name, action)| Self { name, action })
            .ok_or_else(|| UnknownTransform(text.into()))
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
