//! The disguises of a square, from the thinnest to the thickest.

use std::collections::{HashMap, HashSet};
use std::fmt;

use bimagic_classify::Equivalence;
use bimagic_grid::{Entry, Grid, Symmetry};
use bimagic_verify::Property;
use itertools::{Itertools, iproduct};

use super::recent::class_of;
use crate::transform::complement;

/// How freely a square is rearranged. Each allows all that those before it allow, once transposing is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Level {
    Essential,
    Net,
    Pair,
}

impl Level {
    const ALL: [Self; 3] = [Self::Essential, Self::Net, Self::Pair];

    fn equivalence(self) -> Equivalence {
        match self {
            Self::Essential => Equivalence::Essential,
            Self::Net => Equivalence::Net,
            Self::Pair => Equivalence::PairIsotopy,
        }
    }
}

/// How one square is a disguise of another: it may be complemented, have A and B exchanged or be
/// transposed, and is then equivalent to the other. A closer relation compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Relation {
    level: Level,
    exchanges: bool,
    complements: bool,
    transposes: bool,
}

impl Relation {
    /// Its parts, joined by `+`: any of `complement`, `exchange` and `transpose`, and then `essential`,
    /// `net` or `pair-isotopy`.
    pub fn name(self) -> String {
        let changes = [
            (self.complements, "complement"),
            (self.exchanges, "exchange"),
            (self.transposes, "transpose"),
        ];
        let changes = changes.into_iter().filter(|it| it.0).map(|it| it.1.to_string());
        changes.chain([self.level.equivalence().to_string()]).join("+")
    }

    /// The equivalence that is left after the changes.
    pub(super) fn equivalence(self) -> Equivalence {
        self.level.equivalence()
    }

    /// The changes, as steps in words.
    pub(super) fn changes(self) -> impl Iterator<Item = String> {
        let changes = [
            (self.complements, "take each entry from the sum of the least and the greatest"),
            (self.exchanges, "exchange A and B"),
            (self.transposes, "transpose"),
        ];
        changes.into_iter().filter(|it| it.0).map(|it| it.1.to_string())
    }

    /// The grid after the changes. Each undoes itself, and their order does not matter.
    pub(super) fn changed(self, grid: &Grid) -> Option<Grid> {
        let mut grid = if self.complements { complement(grid) } else { grid.clone() };
        if self.exchanges {
            let (order, origin) = (grid.order() as Entry, bimagic_combine::origin(&grid));
            Property::Normal.check(&grid).ok()?;
            grid = grid.map(|it| (it - origin) % order * order + (it - origin) / order + origin);
        }
        Some(if self.transposes { Symmetry::Transpose.apply(&grid) } else { grid })
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.level == Level::Net, "the same rows and columns in another order"),
            (self.level == Level::Pair, "the same pair with other names"),
            (self.transposes, "transposed"),
            (
                self.complements,
                if self.level == Level::Essential { "its complement" } else { "complemented" },
            ),
            (self.exchanges, "with A and B exchanged"),
        ];
        match parts.into_iter().filter(|it| it.0).map(|it| it.1).join(", ").as_str() {
            "" => f.write_str("the same essential class"),
            words => f.write_str(words),
        }
    }
}

/// A few grids in all their disguises, so that any other is compared with them all at once.
#[derive(Debug, Default)]
pub(super) struct Disguises {
    /// For a level and the digest of a class there: the index of each grid that is related to it, and how.
    related: HashMap<(Level, u128), Vec<(usize, Relation)>>,
    /// Each order and level at which any of them has a class.
    sorts: HashSet<(usize, Level)>,
}

impl Disguises {
    pub fn of<'a>(grids: impl IntoIterator<Item = (usize, &'a Grid)>) -> Self {
        let mut all = Self::default();
        for (index, grid) in grids {
            let both = [false, true];
            for (level, exchanges, complements, transposes) in
                iproduct!(Level::ALL, both, both, both)
            {
                // An essential class holds its transposes, and a renaming makes the complement.
                if level == Level::Essential && transposes || level == Level::Pair && complements {
                    continue;
                }
                let relation = Relation { level, exchanges, complements, transposes };
                let class =
                    relation.changed(grid).map(|it| class_of(&it, level.equivalence(), None));
                if let Some(Ok(class)) = class {
                    all.sorts.insert((grid.order(), level));
                    all.related.entry((level, class.digest)).or_default().push((index, relation));
                }
            }
        }
        all
    }

    /// Each way in which this grid is related to one of them, with the index of that one.
    pub fn relations(&self, grid: &Grid) -> Vec<(usize, Relation)> {
        let mut relations = Vec::new();
        for level in
            Level::ALL.into_iter().rev().filter(|&it| self.sorts.contains(&(grid.order(), it)))
        {
            let Ok(class) = class_of(grid, level.equivalence(), None) else { continue };
            // Without a distant relation there is no close one.
            let Some(related) = self.related.get(&(level, class.digest)) else { break };
            relations.extend(related);
        }
        relations
    }
}
