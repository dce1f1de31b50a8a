//! The board of digit pairs (a, b), with point n·a + b, and the sixteen maps of its nets.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::engine::{Group, Map};
use crate::points::{Points, bits};

/// The board's rotations and reflections. In an index, bit 2 exchanges a and b, and then bits 0
/// and 1 reverse a and b. Adding 8 gives the map that also exchanges rows with columns.
const NAMES: [&str; 8] = [
    "identity",
    "flip-a",
    "flip-b",
    "half-turn",
    "swap",
    "quarter-turn",
    "three-quarter-turn",
    "antiswap",
];

/// The points with one value of a, and those with one value of b.
pub fn pencils(order: usize) -> Vec<Points> {
    let line = |start: usize, step: usize| (0..order).map(|k| (start + k * step) as u8).collect();
    (0..order).flat_map(|k| [line(k * order, 1), line(k, order)]).collect()
}

/// A group of the sixteen maps that take nets of Latin series to nets.
///
/// It is written as generators joined by `+`. With digits a and b from 0 to n-1, these are `flip-a`
/// (a → n-1-a), `flip-b`, `half-turn` (both), `swap` (a ↔ b), `antiswap`, `quarter-turn` and
/// `three-quarter-turn`, each of which takes rows to rows; or, with `-t` added, rows to columns.
/// The default is the group that prescribes nothing, `identity`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NetSymmetry {
    generators: u16,
}

/// A word that is not a generator of a [`NetSymmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a symmetry; join any of {names} with +, adding -t to one that takes rows to columns", names = NAMES.join(", "))]
pub struct UnknownSymmetry(String);

impl NetSymmetry {
    pub(crate) const HALF_TURN: Self = Self { generators: 1 << 3 };
    pub(crate) const BOARD: Self = Self { generators: 1 << 1 | 1 << 4 };

    /// Every subgroup of the sixteen maps, once each and with as few generators as possible.
    pub fn all() -> Vec<Self> {
        let (mut groups, mut seen) = (Vec::new(), Vec::new());
        for count in 0..=3 {
            for set in (1..16_usize).combinations(count) {
                let group = Self { generators: set.iter().map(|index| 1 << index).sum() };
                let elements = group.elements();
                if !seen.contains(&elements) {
                    seen.push(elements);
                    groups.push(group);
                }
            }
        }
        groups
    }

    /// The number of maps in the group.
    pub fn size(self) -> usize {
        self.group(3).len()
    }

    fn elements(self) -> Vec<bool> {
        let group = self.group(3);
        (0..16).map(|index| group.others().contains(&map(index, 3))).collect()
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self { generators: self.generators | other.generators }
    }

    /// The same maps of the board, with rows going to rows.
    pub(crate) fn on_points(self) -> Self {
        Self { generators: (self.generators | self.generators >> 8) & 0xff }
    }

    pub(crate) fn group(self, order: usize) -> Group {
        Group::generated_by(
            &bits(self.generators.into()).map(|index| map(index, order)).collect_vec(),
        )
    }
}

fn map(index: usize, order: usize) -> Map {
    let flip = |digit: usize, bit: usize| if index & bit == 0 { digit } else { order - 1 - digit };
    let images = (0..order).cartesian_product(0..order).map(|(a, b)| {
        let (a, b) = if index & 4 == 0 { (a, b) } else { (b, a) };
        (flip(a, 1) * order + flip(b, 2)) as u8
    });
    Map::new(images, index & 8 != 0)
}

impl FromStr for NetSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        text.split('+').try_fold(Self::default(), |group, word| {
            let (name, shift) = word.strip_suffix("-t").map_or((word, 0), |name| (name, 8));
            let index = NAMES.iter().position(|known| *known == name);
            let index = index.ok_or_else(|| UnknownSymmetry(word.into()))?;
            Ok(group.with(Self { generators: 1 << (index + shift) & !1 }))
        })
    }
}

impl fmt::Display for NetSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name =
            |index: usize| format!("{}{}", NAMES[index % 8], if index < 8 { "" } else { "-t" });
        f.pad(&bits(self.generators.max(1).into()).map(name).join("+"))
    }
}
