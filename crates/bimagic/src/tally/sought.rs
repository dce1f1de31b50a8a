//! A referee's check that a square is a result of a search. It is the twin of the planner's own check, and
//! shares no code with that, so that a fault in one shows in the other.

use std::fmt::Debug;
use std::sync::Arc;

use bimagic_verify::{Analysis, Property};

use crate::classify::Original;
use crate::quadrant::QuadrantPair;
use crate::{BoxShape, Entry, Grid, Latin, Partial};

/// Something more than a property that is required of a square.
pub trait Test: Debug + Send + Sync {
    /// Says why a grid fails, if it does.
    fn check(&self, grid: &Grid) -> Result<(), String>;

    /// The verdict alone, which is quicker.
    fn passes(&self, grid: &Grid) -> bool;
}

#[derive(Clone, Debug, Default)]
pub struct Sought {
    pub order: usize,
    pub boxes: Option<BoxShape>,
    pub properties: Vec<Property>,
    pub tests: Vec<Arc<dyn Test>>,
    /// What a result is a rearrangement of.
    pub(super) original: Option<Arc<Original>>,
    /// The different entries of a result, in increasing order.
    pub(super) numbers: Option<Vec<Entry>>,
    pub(super) given: Option<Partial>,
    /// Given base-n digits of the entries less 1, each with its place value.
    pub(super) digits: Vec<(Entry, Partial)>,
    pub(super) orthogonal_to: Vec<Latin>,
    pub(super) group: Option<String>,
    pub(super) starts_with_1: bool,
    /// The least that an entry may be.
    pub(super) least: Option<Entry>,
    /// The sum of each row.
    pub(super) sum: Option<Entry>,
}

impl Sought {
    /// Whether no entry of a result repeats.
    pub fn is_distinct(&self) -> bool {
        let implies = [Property::Distinct, Property::Normal, Property::LatinPair];
        self.properties.iter().any(|it| implies.contains(it))
    }

    /// Says why a grid is no result, if it is not.
    pub fn check(&self, grid: &Grid) -> Result<(), String> {
        if grid.order() != self.order {
            return Err(format!("its order is {}, not {}", grid.order(), self.order));
        }
        let order = self.order as Entry;
        let has_digits = |(unit, digits): &(Entry, Partial)| {
            digits.is_completed_by(&grid.map(|entry| entry.saturating_sub(1) / unit % order))
        };
        if !self.given.iter().all(|given| given.is_completed_by(grid))
            || !self.digits.iter().all(has_digits)
        {
            return Err("it does not fit what was given".into());
        }
        let analysis = Analysis::new(grid).with_boxes(self.boxes);
        for &property in &self.properties {
            analysis.check(property).map_err(|failure| failure.to_string())?;
        }
        self.tests.iter().try_for_each(|test| test.check(grid))?;
        if self.original.as_ref().is_some_and(|original| !original.leads_to(grid)) {
            return Err("it is no rearrangement of what was given".into());
        }
        if let Some(numbers) = &self.numbers
            && let Some(entry) = grid.entries().iter().find(|it| numbers.binary_search(it).is_err())
        {
            return Err(format!("{entry} is not one of the search's numbers"));
        }
        if let Some(least) = self.least.filter(|least| grid.entries().iter().any(|it| it < least)) {
            return Err(format!("it has an entry below {least}"));
        }
        let sum_of = |row: &[Entry]| row.iter().try_fold(0, |sum: Entry, &it| sum.checked_add(it));
        if let Some(sum) = self.sum.filter(|&sum| grid.rows().any(|row| sum_of(row) != Some(sum))) {
            return Err(format!("its rows do not sum to {sum}"));
        }
        let is_mate = |other| Latin::new(grid).is_ok_and(|mate| mate.is_orthogonal_to(other));
        if !self.orthogonal_to.iter().all(is_mate) {
            return Err("it is not orthogonal to the given square".into());
        }
        if self.starts_with_1 && grid[(0, 0)] != 1 {
            return Err("it has no 1 at the top left".into());
        }
        if let Some(group) = &self.group
            && QuadrantPair::of(grid).is_none_or(|pair| pair.group.to_string() != *group)
        {
            return Err(format!("it is not in group {group}"));
        }
        Ok(())
    }
}
