//! Witnesses: small values that become sentences only when they are shown.

use std::fmt;

use bimagic_grid::{BoxShape, Cell, Entry, Line, NotLatin};

use crate::Sum;
use crate::place::Place;

pub(crate) type Verdict = Result<(), Witness>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    /// The share is a numerator and a denominator.
    Sum {
        place: Place,
        power: u32,
        sum: Sum,
        share: (Sum, usize),
    },
    Product {
        line: Line,
        product: Sum,
        first: Sum,
    },
    Equal {
        cells: [Cell; 2],
        entry: Entry,
    },
    Outside {
        cell: Cell,
        entry: Entry,
        origin: u8,
    },
    NotLatin(NotLatin),
    /// A cell of the first row holds a symbol that this row, and most others, do not.
    Stray {
        cell: Cell,
        symbol: Entry,
        row: usize,
    },
    /// A symbol repeats in the grid itself, or in the digit grid of this name.
    Twice {
        place: Place,
        symbol: Entry,
        grid: Option<char>,
    },
    Transpose([Cell; 2]),
    Unequal([Cell; 2]),
    OutOfOrder {
        cell: Cell,
        entry: Entry,
        expected: Entry,
    },
    /// Each of the cells holds the first symbol, with the second to its right.
    Neighbours {
        cells: [Cell; 2],
        symbols: [Entry; 2],
    },
    Affine {
        cell: Cell,
        entry: Entry,
        expected: u32,
        prime: u32,
    },
    /// Over this prime, the rectangle from the top left to this cell has diagonals of two sums.
    Rectangle(Cell, usize),
    /// Over this prime, the entries of this line are no coset of a subspace.
    NoCoset(Line, usize),
    NotPrime(Cell, Entry),
    /// What fails once the two digits of each entry are exchanged.
    Exchanged(Box<Witness>),
    /// The grid has the property of this name, which it should lack.
    Holds(String),
    /// What the order would have to be.
    Order(&'static str),
    NoBoxes(Option<BoxShape>),
    /// Nobody asked why, so no witness was looked for. A [`Failure`](crate::Failure) never holds this.
    Unasked,
}

impl Witness {
    pub fn place(&self) -> Option<Place> {
        match *self {
            Witness::Exchanged(ref witness) => witness.place(),
            Witness::NoCoset(line, _) => Some(Place::Line(line)),
            Witness::Rectangle(cell, _) | Witness::NotPrime(cell, _) => {
                Some(Place::Pair(cell, cell))
            }
            Witness::Sum { place, .. } | Witness::Twice { place, .. } => Some(place),
            Witness::Product { line, .. } | Witness::NotLatin(NotLatin::Repeat { line, .. }) => {
                Some(Place::Line(line))
            }
            Witness::Equal { cells: [a, b], .. } | Witness::Transpose([a, b]) => {
                Some(Place::Pair(a, b))
            }
            Witness::Unequal([a, b]) | Witness::Neighbours { cells: [a, b], .. } => {
                Some(Place::Pair(a, b))
            }
            Witness::OutOfOrder { cell, .. }
            | Witness::Outside { cell, .. }
            | Witness::Affine { cell, .. }
            | Witness::Stray { cell, .. }
            | Witness::NotLatin(NotLatin::Stranger { cell, .. }) => Some(Place::Pair(cell, cell)),
            _ => None,
        }
    }
}

/// A witness in a grid of this order, in words.
pub(crate) struct Sentence<'a>(pub &'a Witness, pub usize);

impl fmt::Display for Sentence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(witness, order) = *self;
        match witness {
            Witness::Sum { place, power, sum, share: (numerator, denominator) } => {
                match power {
                    1 => f.write_str("the entries")?,
                    2 => f.write_str("the squares")?,
                    3 => f.write_str("the cubes")?,
                    _ => write!(f, "the powers x^{power}")?,
                }
                write!(f, " in {place} sum to {sum}, not {numerator}")?;
                if *denominator == 1 { Ok(()) } else { write!(f, "/{denominator}") }
            }
            Witness::Product { line, product, first } => {
                write!(f, "the product of {line} is {product}, but that of row 1 is {first}")
            }
            Witness::Equal { cells: [a, b], entry } => write!(f, "{entry} is in both {a} and {b}"),
            Witness::Outside { cell, entry, origin } => {
                let last = order * order - 1 + usize::from(*origin);
                write!(f, "{cell} holds {entry}, which is outside {origin}..{last}")
            }
            Witness::NotLatin(why) => write!(f, "{why}"),
            Witness::Stray { cell, symbol, row } => {
                write!(f, "{cell} holds {symbol}, which is not in {}", Line::Row(*row))
            }
            Witness::Twice { place, symbol, grid } => {
                write!(f, "{place} holds {symbol} twice")?;
                grid.map_or(Ok(()), |grid| write!(f, " in the digit grid {grid}"))
            }
            Witness::Transpose([a, b]) => {
                write!(f, "the grid and its transpose show the same pair in {a} and {b}")
            }
            Witness::Unequal([a, b]) => write!(f, "{a} and {b} hold different symbols"),
            Witness::OutOfOrder { cell, entry, expected } => {
                write!(f, "{cell} holds {entry}, not {expected}")
            }
            Witness::Neighbours { cells: [a, b], symbols: [left, right] } => {
                write!(f, "{right} comes just after {left} both at {a} and at {b}")
            }
            Witness::Affine { cell, entry, expected, prime } => write!(
                f,
                "{cell} holds {entry}, but over GF({prime}) the cells before it give {expected}"
            ),
            Witness::Rectangle(cell, prime) => write!(
                f,
                "over GF({prime}), the rectangle from the top left to {cell} has one sum in those \
                 two corners and another in the other two"
            ),
            Witness::NoCoset(line, prime) => {
                write!(f, "over GF({prime}), the entries of {line} are no coset of a subspace")
            }
            Witness::NotPrime(cell, entry) => write!(f, "{cell} holds {entry}, which is not prime"),
            Witness::Exchanged(witness) => {
                write!(f, "with the digits exchanged, {}", Sentence(witness, order))
            }
            Witness::Holds(property) => write!(f, "the grid is {property}"),
            Witness::Order(needed) => write!(f, "the order must be {needed}, and is {order}"),
            Witness::Unasked => Ok(()),
            Witness::NoBoxes(None) => write!(f, "a grid of order {order} has no boxes"),
            Witness::NoBoxes(Some(shape)) => {
                write!(f, "{shape} boxes are for order {}, not {order}", shape.order())
            }
        }
    }
}
