//! What the results of a problem are, whichever kind of request asked for them.

use super::found::Found;
use crate::quadrant::QuadrantPair;

/// One sort of result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Squares,
    Pairs,
    Nets,
    Series,
    LatinSeries,
    Quadrants,
    Latin,
    Transversals,
    Mates,
    MatesOfEach,
}

impl Subject {
    /// Each comes before any other whose noun ends its own, as the names in old journals are matched in turn.
    pub const ALL: [Self; 10] = [
        Self::Pairs,
        Self::Nets,
        Self::LatinSeries,
        Self::Series,
        Self::Latin,
        Self::Quadrants,
        Self::Squares,
        Self::Transversals,
        Self::Mates,
        Self::MatesOfEach,
    ];

    /// The one that has this name in a key.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|subject| subject.name() == name)
    }

    /// Its name in a key. Stored runs are tied to it, so it must never change.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// What its results are called.
    pub fn noun(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Squares => ("squares", "squares"),
            Self::Pairs => ("pairs", "Latin pairs"),
            Self::Nets => ("nets", "nets of Latin series"),
            Self::Series => ("series", "series"),
            Self::LatinSeries => ("latin-series", "Latin series"),
            Self::Quadrants => ("quadrants", "quadrant squares"),
            Self::Latin => ("latin", "Latin squares"),
            Self::Transversals => ("transversals", "transversals"),
            Self::Mates => ("mates", "mates"),
            Self::MatesOfEach => ("mates-of-each", "mates"),
        }
    }

    /// The columns that a table of results always has, as in a report's `results.csv` after `number`.
    /// The last holds the entries.
    pub fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Series | Self::LatinSeries => &["series"],
            Self::Transversals => &["transversal"],
            Self::Quadrants => &["group", "row-word", "column-word", "property-x", "square"],
            Self::MatesOfEach => &["given", "square"],
            _ => &["square"],
        }
    }

    /// Whether its results are squares, and not lists of numbers.
    pub fn has_squares(self) -> bool {
        self.columns().contains(&"square")
    }

    /// A result as a line of CSV under those columns.
    pub fn row(self, found: &Found) -> String {
        match (self, found) {
            (Self::Quadrants, _) => match found.square().and_then(QuadrantPair::of) {
                Some(QuadrantPair { group, row_word, column_word, property_x }) => {
                    format!("{group},{row_word},{column_word},{property_x},{found}")
                }
                None => format!(",,,,{found}"),
            },
            (_, Found::Mate { given, .. }) => format!("{},{found}", given + 1),
            _ => found.to_line(),
        }
    }
}
