//! The vocabulary. To add a property, add one entry to the table below.

use std::fmt;
use std::str::FromStr;

use bimagic_grid::Grid;

use crate::family::Parts;
use crate::witness::{Verdict, Witness};
use crate::{Analysis, Family, Pattern};

/// An entry is a definition, a name, the patterns of cells and a test. Without a test, it asks that each
/// set of its patterns hold its share.
macro_rules! vocabulary {
    (@test $it:ident, $variant:ident) => { $it.balanced(Self::$variant.patterns()) };
    (@test $it:ident, $variant:ident, $test:expr) => { $test };
    ($it:ident; $(
        $(#[doc = $definition:literal])+ $variant:ident $name:literal $([$($pattern:ident),*])? $(=> $test:expr)?,
    )*) => {
        /// Something that a grid may be. It is read from and written as its name, such as
        /// `sudoku-pair` or `multimagic:4`.
        ///
        /// The *share* of m cells is m/n² of the grid's total. Properties of sums say nothing
        /// about repeated entries: ask for [`Normal`](Self::Normal) or
        /// [`Distinct`](Self::Distinct) as well.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Property {
            $($(#[doc = $definition])+ $variant,)*
            /// `multimagic:D`: rows, columns and diagonals have equal sums of powers 1 to D.
            Multimagic(u32),
            /// `row-degree:D` and the like: each member has its share of the powers 1 to D.
            Degree(Family, u32),
            /// `not-affine` and the like: the grid lacks a property. Make it with `!`.
            Not(Negation),
        }

        impl Property {
            /// Every property that takes no number.
            pub const NAMED: &[Self] = &[$(Self::$variant),*];

            /// The names of the negations, in the order of [`Self::all`].
            const NEGATED: &[&str] = &[
                $(concat!("not-", $name),)*
                "not-multimagic",
                "not-row-degree",
                "not-column-degree",
                "not-diagonal-degree",
                "not-broken-diagonal-degree",
                "not-box-degree",
            ];

            /// The name, without any `:D`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Multimagic(_) => "multimagic",
                    Self::Degree(family, _) => family.degree_name(),
                    Self::Not(negation) => Self::NEGATED[usize::from(negation.index)],
                }
            }

            /// The kinds of sets of cells that it asks something of, the most characteristic first.
            /// Some, such as `normal`, have none.
            pub fn patterns(self) -> &'static [Pattern] {
                match self {
                    $(Self::$variant => &[$($(Pattern::$pattern),*)?],)*
                    Self::Multimagic(_) => Self::Magic.patterns(),
                    Self::Degree(family, _) => family.patterns(),
                    Self::Not(_) => (!self).patterns(),
                }
            }

            /// What one of the [named](Self::NAMED) properties means, in a sentence.
            pub fn definition(self) -> Option<&'static str> {
                match self {
                    $(Self::$variant => Some(concat!($($definition),+).trim()),)*
                    _ => None,
                }
            }

            pub(crate) fn decide(self, $it: &Analysis) -> Verdict {
                match self {
                    $(Self::$variant => vocabulary!(@test $it, $variant $(, $test)?),)*
                    Self::Multimagic(degree) => $it.reaches(&Parts::MAGIC, degree),
                    Self::Degree(family, degree) => $it.family_reaches(family, degree),
                    Self::Not(_) if $it.holds(!self) => Err($it.why(|| Witness::Holds((!self).to_string()))),
                    Self::Not(_) => Ok(()),
                }
            }
        }
    };
}

vocabulary! { it;
    /// Holds 1 to n², or 0 to n²-1, once each.
    Normal "normal" => it.normal().map(drop),
    /// No entry repeats.
    Distinct "distinct" => it.distinct(),
    /// The rows and columns have one sum.
    SemiMagic "semi-magic" [Rows, Columns] => it.reaches(&Parts::SEMI_MAGIC, 1),
    /// The rows, the columns and both diagonals have one sum.
    Magic "magic" [Rows, Columns, Diagonals] => it.reaches(&Parts::MAGIC, 1),
    /// Magic, and still so with every entry squared.
    Bimagic "bimagic" [Rows, Columns, Diagonals] => it.reaches(&Parts::MAGIC, 2),
    /// Bimagic, and still magic with every entry cubed.
    Trimagic "trimagic" [Rows, Columns, Diagonals] => it.reaches(&Parts::MAGIC, 3),
    /// Magic along every broken diagonal too.
    Pandiagonal "pandiagonal" [Falling, Rising, Rows, Columns]
        => it.reaches(&[Parts::Rows, Parts::Columns, Parts::Broken], 1),
    /// Magic, and cells opposite each other through the centre have one sum.
    Associative "associative" [Opposite, Rows, Columns, Diagonals] => it.associative(),
    /// Every 2x2 block has one sum, also across the edges.
    Compact "compact" [Blocks],
    /// Compact, of order 4k, and cells n/2 apart on a diagonal have one sum. That makes it pandiagonal.
    MostPerfect "most-perfect" [HalfWay, Blocks],
    /// All 4n bent diagonals have their share.
    BentDiagonals "bent-diagonals" [BentDown, BentUp, BentRight, BentLeft],
    /// Compact, and the bent diagonals, half rows and half columns have their share.
    Franklin "franklin" [HalfLines, BentDown, BentUp, BentRight, BentLeft, Blocks],
    /// The middle four cells of every row and column have their share.
    PropertyX "property-x" [MiddleFours],
    /// Magic, and still so as each border is taken off, down to order 3 or 4.
    Bordered "bordered" [Borders, Rows, Columns, Diagonals] => it.bordered(),
    /// The rows, the columns and both diagonals have one product.
    Multiplicative "multiplicative" [Rows, Columns, Diagonals] => it.multiplicative(),
    /// The boxes have one sum and one sum of squares.
    BimagicBoxes "bimagic-boxes" [Boxes] => it.family_reaches(Family::Boxes, 2),
    /// Both diagonals have their share of the entries, their squares and their cubes.
    TrimagicDiagonals "trimagic-diagonals" [Diagonals] => it.family_reaches(Family::Diagonals, 3),
    /// Every row and column holds the same n symbols.
    Latin "latin" [Rows, Columns] => it.latin().map(drop),
    /// Latin, and both diagonals hold every symbol.
    DiagonalLatin "diagonal-latin" [Rows, Columns, Diagonals] => it.latin_in(Parts::Diagonals),
    /// Latin, and every box holds every symbol.
    Sudoku "sudoku" [Boxes, Rows, Columns]
        => it.any_shape(|shape| it.latin_in(Parts::Boxes(shape))),
    /// Latin, and orthogonal to its transpose.
    SelfOrthogonal "self-orthogonal" => it.self_orthogonal(),
    /// Latin, and the first row and the first column are in increasing order.
    Reduced "reduced" => it.reduced(),
    /// Latin, and equal to its transpose.
    Symmetric "symmetric" => it.symmetric(),
    /// Latin, and the main diagonal holds the symbols in increasing order.
    Idempotent "idempotent" => it.idempotent(),
    /// Latin, and each symbol comes just before each other one in some row.
    RowComplete "row-complete" => it.row_complete(),
    /// Normal, and both base-n digit grids are Latin.
    LatinPair "latin-pair" [Rows, Columns] => it.pair_in(None),
    /// Normal, and both base-n digit grids are diagonal Latin squares.
    DiagonalPair "diagonal-pair" [Rows, Columns, Diagonals] => it.pair_in(Some(Parts::Diagonals)),
    /// Normal, and both base-n digit grids are sudokus with one shape of box.
    SudokuPair "sudoku-pair" [Boxes, Rows, Columns]
        => it.any_shape(|shape| it.pair_in(Some(Parts::Boxes(shape)))),
    /// Normal, of order p^k, and the entry is an affine function of the position over GF(p).
    Affine "affine" => it.affine(),
    /// Affine once its rows and its columns are put in some order, each freely.
    AffineRearrangement "affine-rearrangement" => it.affine_rearrangement(),
    /// Normal and bimagic as n(A-1)+B, and bimagic as n(B-1)+A too.
    BimagicExchanged "bimagic-exchanged" [Rows, Columns, Diagonals] => it.bimagic_exchanged(),
    /// Every entry is a prime. Above 2^64 it is a probable prime, by the Baillie-PSW test.
    Prime "prime" => it.prime(),
}

/// What a [`Property::Not`] denies. Apply `!` to that property to get it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Negation {
    /// Its place in [`Property::all`] of this degree.
    index: u8,
    degree: u32,
}

impl std::ops::Not for Property {
    type Output = Self;

    fn not(self) -> Self {
        let degree = match self {
            Self::Not(Negation { index, degree }) => {
                return Self::all(degree).nth(index.into()).expect("only `!` makes a negation");
            }
            Self::Multimagic(degree) | Self::Degree(_, degree) => degree,
            _ => 0,
        };
        let index = Self::all(degree).position(|it| it == self).expect("all are listed") as u8;
        Self::Not(Negation { index, degree })
    }
}

impl Analysis<'_> {
    /// Whether the grid has a property.
    pub fn holds(&self, property: Property) -> bool {
        self.asking_why(false, || property.decide(self)).is_ok()
    }
}

impl Property {
    /// `magic`, `bimagic`, `trimagic` or `multimagic:D`, whichever names this degree.
    pub fn of_degree(degree: u32) -> Self {
        match degree {
            1 => Self::Magic,
            2 => Self::Bimagic,
            3 => Self::Trimagic,
            _ => Self::Multimagic(degree),
        }
    }

    /// Whether `grid` has this property.
    pub fn holds(self, grid: &Grid) -> bool {
        Analysis::new(grid).holds(self)
    }

    /// Every property but the negations, with this degree in those that take one.
    fn all(degree: u32) -> impl Iterator<Item = Self> {
        Self::NAMED.iter().copied().chain(Self::numbered(degree))
    }

    /// The properties that take a number, with this one.
    fn numbered(degree: u32) -> impl Iterator<Item = Self> {
        let families = Family::ALL.iter().map(move |&family| Self::Degree(family, degree));
        [Self::Multimagic(degree)].into_iter().chain(families)
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Multimagic(degree) | Self::Degree(_, degree) => {
                f.pad(&format!("{}:{degree}", self.name()))
            }
            Self::Not(_) => f.pad(&format!("not-{}", !*self)),
            _ => f.pad(self.name()),
        }
    }
}

impl FromStr for Property {
    type Err = UnknownProperty;

    fn from_str(text: &str) -> Result<Self, UnknownProperty> {
        let (name, degree) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let name = name.trim().to_ascii_lowercase();
        let denied = name.strip_prefix("not-");
        let named = |property: &Self| property.name() == denied.unwrap_or(&name);
        let found = match degree.map(|degree| degree.trim().parse()) {
            None => Self::NAMED.iter().copied().find(named),
            Some(Ok(degree @ 1..)) => Self::numbered(degree).find(named),
            Some(_) => None,
        };
        found
            .map(|it| if denied.is_some() { !it } else { it })
            .ok_or_else(|| UnknownProperty(text.into()))
    }
}

/// A word that is not in the vocabulary. The message lists those that are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a property; choose from {named}, or, with D from 1 to {most}, {numbered}:D; \
     not- before any of them denies it",
    named = Property::NAMED.iter().map(|it| it.name()).collect::<Vec<_>>().join(", "),
    most = u32::MAX,
    numbered = Property::numbered(1).map(Property::name).collect::<Vec<_>>().join(":D, ")
)]
pub struct UnknownProperty(String);
