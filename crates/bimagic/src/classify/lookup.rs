//! Looking grids up in collections, which pass by once and are never held in memory.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::recent::Sort;
use super::relation::{Disguises, Relation};
use super::{ClassifyError, Equivalence, Identity};
use crate::{Grid, Place};

/// Some grids that are being looked for. Show it each grid of the collections in turn.
#[derive(Debug)]
pub struct Lookup<'a> {
    sought: Vec<&'a Identity>,
    standings: Vec<Standing>,
    /// How many grids were compared under each sort.
    compared: HashMap<Sort, u64>,
    by_form: HashMap<&'a Grid, Vec<usize>>,
    disguises: Disguises,
}

/// Where a grid stands in some collections.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// How many of their grids have its order.
    pub compared: u64,
    /// How many are in its class.
    pub matches: u64,
    /// The first of those.
    pub first: Option<Match>,
    /// The first of those that are most closely related to it. None is looked for if the grid is Latin, or an
    /// equivalence was chosen.
    pub relative: Option<(Relation, Match)>,
}

/// A grid of a collection that is in the class of one that was looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Where it is.
    pub place: Place,
    /// Which grid of its file it is, from 1.
    pub position: u64,
    /// How to get it from the one that was looked for.
    pub steps: String,
}

impl<'a> Lookup<'a> {
    /// Starts to look for these.
    pub fn new(sought: impl IntoIterator<Item = &'a Identity>) -> Self {
        let sought = sought.into_iter().collect_vec();
        let with_relatives = sought.iter().enumerate().filter(|(_, it)| it.has_relatives);
        Self {
            disguises: Disguises::of(with_relatives.map(|(index, it)| (index, &it.grid))),
            standings: vec![Standing::default(); sought.len()],
            compared: sought.iter().map(|it| (it.sort(), 0)).collect(),
            by_form: sought.iter().map(|it| it.class().form()).zip(0..).into_group_map(),
            sought,
        }
    }

    /// Compares them with one grid, which is number `position` of its file. It fails only if that
    /// grid's class is out of reach; a grid that has no class matches nothing.
    pub fn compare(
        &mut self,
        grid: &Grid,
        place: &Place,
        position: u64,
    ) -> Result<(), ClassifyError> {
        self.compare_class(grid, &[], Equivalence::None, (place, position))
    }

    /// The same for a grid that stands for its class under `up_to`, of which these other `members` may match.
    pub(crate) fn compare_class(
        &mut self,
        grid: &Grid,
        members: &[Grid],
        up_to: Equivalence,
        (place, position): (&Place, u64),
    ) -> Result<(), ClassifyError> {
        for (_, count) in self.compared.iter_mut().filter(|(sort, _)| sort.0 == grid.order()) {
            *count += 1;
        }
        for (index, relation) in self.disguises.relations(grid) {
            let relative = &mut self.standings[index].relative;
            if relative.as_ref().is_none_or(|(closest, _)| relation < *closest)
                && let Some(steps) = self.sought[index].steps_to_relative(grid, relation)
            {
                *relative = Some((relation, Match { place: place.clone(), position, steps }));
            }
        }
        let mut matched = HashSet::new();
        for member in [grid].into_iter().chain(members) {
            for (index, found) in self.matches(member)? {
                if !matched.insert(index) {
                    continue;
                }
                let standing = &mut self.standings[index];
                standing.matches += 1;
                if standing.first.is_none() {
                    let mut steps = Vec::from_iter(self.sought[index].steps_to(&found));
                    if member != grid {
                        let [from, to] = [member, grid].map(|it| Identity::new(it.clone(), up_to));
                        steps.retain(|step| step != "no change");
                        steps.extend(from?.steps_to(&to?));
                    }
                    let steps = steps.join("; ");
                    standing.first = Some(Match { place: place.clone(), position, steps });
                }
            }
        }
        Ok(())
    }

    pub(crate) fn sought(&self) -> &[&'a Identity] {
        &self.sought
    }

    /// The index of each sought grid whose class holds `grid`, with `grid` as a member of that class.
    pub(crate) fn matches(&self, grid: &Grid) -> Result<Vec<(usize, Identity)>, ClassifyError> {
        let mut matches = Vec::new();
        for &sort in self.compared.keys().filter(|sort| sort.0 == grid.order()) {
            let member = match Identity::with_boxes(grid.clone(), sort.1, sort.2) {
                Ok(member) => member,
                Err(error) if error.is_limit() => return Err(error),
                Err(_) => continue,
            };
            let indices = self.by_form.get(member.class().form()).into_iter().flatten();
            for &index in indices.filter(|&&index| self.sought[index].sort() == sort) {
                matches.push((index, member.clone()));
            }
        }
        Ok(matches)
    }

    /// The standing of each grid that was looked for, in their order.
    pub fn finish(self) -> Vec<Standing> {
        let standings = self.standings.into_iter().zip(self.sought);
        standings
            .map(|(standing, it)| Standing { compared: self.compared[&it.sort()], ..standing })
            .collect()
    }
}
