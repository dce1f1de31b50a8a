//! The group of a pair, from the words of its grids.
//!
//! Groups 11 to 13 are published on magischvierkant.com; 14 to 19 are inferred. In each, one grid has
//! eight digits in every quadrant (types H and K), and the word of the other decides the group.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::word::QuadrantWord;

/// Each numbered group, with the words of the partner of its grid of types H and K.
const NUMBERED: [(&str, &[[&str; 4]]); 9] = [
    ("11", &[["A"; 4]]),
    ("12", &[["Co*"; 4]]),
    ("13", &[["A", "A", "Co*", "Co*"], ["Co*", "Co*", "A", "A"]]),
    ("14", &[["B"; 4]]),
    ("15", &[["Ce"; 4]]),
    ("16", &[["B", "B", "Ce", "Ce"], ["Ce", "Ce", "B", "B"]]),
    ("17", &[["A", "Ce", "A", "Ce"], ["Ce", "A", "Ce", "A"]]),
    ("18", &[["Co*", "B", "Co*", "B"], ["B", "Co*", "B", "Co*"]]),
    (
        "19",
        &[
            ["A", "Ce", "Co*", "B"],
            ["Co*", "B", "A", "Ce"],
            ["Ce", "A", "B", "Co*"],
            ["B", "Co*", "Ce", "A"],
        ],
    ),
];

/// The other pairs, each named after the letters that both of its grids use.
const LETTERED: [&str; 3] = ["G", "ABC", "HK"];

/// A group of quadrant squares, read from and written as its name. `11` to `19` follow the source's
/// numbers. The rest are in `G`, `ABC` or `HK`, after the types that both grids have. A square and
/// its transpose are in the same group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QuadrantGroup(&'static str);

impl QuadrantGroup {
    /// All twelve groups.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NUMBERED.into_iter().map(|group| group.0).chain(LETTERED).map(Self)
    }

    /// The group of a pair of matching grids.
    pub(super) fn of(words: [QuadrantWord; 2]) -> Option<Self> {
        let uses_only = |letters: &&str| {
            words
                .iter()
                .flat_map(|word| word.types())
                .all(|kind| letters.as_bytes().contains(&kind.as_bytes()[0]))
        };
        (LETTERED.into_iter().find(uses_only).map(Self))
            .or_else(|| Self::listing(words))
            .or_else(|| Self::listing(words.map(QuadrantWord::transposed)))
    }

    /// The numbered group that lists these words as they stand, without transposing them.
    pub(super) fn listing([a, b]: [QuadrantWord; 2]) -> Option<Self> {
        let is_full =
            |word: QuadrantWord| word.types().iter().all(|kind| matches!(*kind, "H" | "K"));
        let partner = if is_full(a) { b } else { is_full(b).then_some(a)? }.types();
        NUMBERED.iter().find(|group| group.1.contains(&partner)).map(|group| Self(group.0))
    }
}

impl fmt::Display for QuadrantGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl FromStr for QuadrantGroup {
    type Err = UnknownQuadrantGroup;

    fn from_str(text: &str) -> Result<Self, UnknownQuadrantGroup> {
        let group = Self::all().find(|group| group.0.eq_ignore_ascii_case(text));
        group.ok_or_else(|| UnknownQuadrantGroup(text.into()))
    }
}

/// A name that no [`QuadrantGroup`] has. The message lists those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a group; choose from {names}", names = QuadrantGroup::all().join(", "))]
pub struct UnknownQuadrantGroup(String);
