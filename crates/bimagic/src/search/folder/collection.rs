//! Looking for grids among the results of a search, each of which may stand for many squares.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use super::Folder;
use crate::classify::{ClassifyError, Equivalence, Identity, Lookup};
use crate::request::Setting;
use crate::search::{Cause, Error, Search};
use crate::tally::Members;
use crate::{Grid, Place, Symmetry};

/// A file or a search in which a [`Lookup`] looks. A result matches if any member of it does.
#[derive(Debug, Default)]
pub struct Collection {
    /// What each grid stands for, if its members may be in several of the classes that are sought.
    members: Option<Members>,
    /// The digests of those results that may hold a sought grid, or a rotation of one.
    holders: HashSet<u128>,
}

impl Collection {
    /// Learns what the grids of a file or a folder stand for. It fails if their members would have to be
    /// looked through, and are too many.
    pub fn open(path: impl AsRef<Path>, lookup: &Lookup) -> Result<Self, Error> {
        let Some(folder) = Folder::open(path)? else { return Ok(Self::default()) };
        Self::of(folder.members(), lookup, &format!("row of {}", folder.path().display()))
    }

    /// The same for the results of a search.
    pub fn of_search(search: &Search, lookup: &Lookup) -> Result<Self, Error> {
        Self::of(Members::of(&search.pose()?.problem.key()), lookup, "result")
    }

    fn of(members: Members, lookup: &Lookup, noun: &str) -> Result<Self, Error> {
        let is_finer = |it: &&&Identity| {
            it.grid.order() == members.sought.order && !members.lie_within(it.class().equivalence())
        };
        let finer = lookup.sought().iter().filter(is_finer).collect_vec();
        let Some(first) = finer.first() else { return Ok(Self::default()) };
        let Some(own) = members.up_to().filter(|_| members.can_list()) else {
            return Err(Cause::OutOfReach.because(message![
                format!("each {noun} is {}, which is too large", members.stands_for),
                format!(" to look through for a match up to {}; use ", first.class().equivalence()),
                Setting::UpTo,
                format!(" {}", members.up_to().unwrap_or(Equivalence::Isotopy))
            ]));
        };
        let images = finer.iter().flat_map(|it| Symmetry::ALL.map(|turn| turn.apply(&it.grid)));
        let holders = images.filter_map(|image| digest(image, own).ok()).collect();
        Ok(Self { members: Some(members), holders })
    }

    /// Shows one of its grids to the lookup, as [`Lookup::compare`] does.
    pub fn compare(
        &self,
        lookup: &mut Lookup,
        grid: &Grid,
        place: &Place,
        position: u64,
    ) -> Result<(), ClassifyError> {
        let Some((members, own)) = self.members.as_ref().and_then(|it| Some((it, it.up_to()?)))
        else {
            return lookup.compare(grid, place, position);
        };
        // Nearly all results are spared the walk. An equivalence that permutes the lines freely can part
        // a square only from its transpose; but one that keeps boxes can part it from any member.
        let keeps_boxes = |it: &&Identity| it.class().equivalence() == Equivalence::Sudoku;
        let transpose = grid.rebuilt(|row, column| grid[(column, row)]);
        let may_match = self.holders.contains(&digest(grid.clone(), own)?)
            || !lookup.matches(&transpose)?.is_empty()
            || lookup.sought().iter().any(keeps_boxes);
        let mut others = Vec::new();
        if may_match {
            others.extend(members.images(grid).filter(|image| members.sought.check(image).is_ok()));
        }
        lookup.compare_class(grid, &others, own, (place, position))
    }
}

fn digest(grid: Grid, up_to: Equivalence) -> Result<u128, ClassifyError> {
    Ok(Identity::new(grid, up_to)?.class().digest())
}
