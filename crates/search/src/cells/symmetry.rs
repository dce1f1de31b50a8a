//! Maps of the holes that keep the demands.
//!
//! The numbers are distinct, so every orbit of such a group has as many squares as the group has maps.
//! Just one of them meets this rule: the first hole that the group moves has the least number of its
//! orbit; so has the first that the maps which fix that hole move; and so on.

use std::collections::HashSet;

use bimagic_classify::{Equivalence, essential_maps};
use bimagic_grid::Cell;
use itertools::{Itertools, iproduct};

use super::Board;
use super::system::System;
use crate::points::Points;
use crate::{Error, MAX_ENGINE_ORDER};

/// For each hole of an image, the hole that its number comes from.
pub type HoleMap = Vec<u8>;

/// The group is kept this small, as its maps are listed.
const MOST_MAPS: usize = 1 << 13;

/// Above this order there are too many essential maps to try.
const MOST_ESSENTIAL_ORDER: usize = 12;

/// What the rule asks of one hole.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// An earlier hole whose number must be less.
    pub above: Option<usize>,
    /// How many later holes must have greater numbers.
    pub below: usize,
}

/// The map that orders the rows and the columns so, if it leaves the given cells in place.
fn map_of(board: &Board, rows: &[usize], columns: &[usize], transposes: bool) -> Option<HoleMap> {
    let source = |Cell { row, column }| match transposes {
        true => Cell::new(columns[column], rows[row]),
        false => Cell::new(rows[row], columns[column]),
    };
    let mut cells = iproduct!(0..board.order, 0..board.order).map(|it| Cell::new(it.0, it.1));
    if cells.any(|cell| source(cell) != cell && board.hole(cell).is_none()) {
        return None;
    }
    board.holes.iter().map(|&cell| Some(board.hole(source(cell))? as u8)).collect()
}

/// The maps that make up a class, apart from those that move a given cell. The identity is first.
pub fn class_maps(board: &Board, up_to: Equivalence) -> Result<Vec<HoleMap>, Error> {
    let count = match up_to {
        Equivalence::Rotation => 8,
        Equivalence::Essential if board.order <= MOST_ESSENTIAL_ORDER => usize::MAX,
        Equivalence::Essential => {
            return Err(Error::OutOfReach(format!(
                "the search by cells finds essential classes up to order {MOST_ESSENTIAL_ORDER}"
            )));
        }
        _ => 1,
    };
    let (mut maps, mut seen) = (Vec::new(), HashSet::new());
    for map in essential_maps(board.order).take(count) {
        let (rows, columns) = (map.rows().collect_vec(), map.columns().collect_vec());
        if let Some(map) = map_of(board, &rows, &columns, map.transposes())
            && seen.insert(map.clone())
        {
            maps.push(map);
        }
    }
    Ok(maps)
}

/// A group of maps that keep the demands. The identity is first.
pub fn group(board: &Board, system: &System) -> Vec<HoleMap> {
    let mut group = vec![(0..board.holes.len()).map(|hole| hole as u8).collect_vec()];
    let (mut members, mut generators) = (HashSet::<HoleMap>::from_iter(group.clone()), Vec::new());
    for candidate in candidates(board) {
        if members.contains(&candidate) || !system.is_kept_by(&candidate) {
            continue;
        }
        generators.push(candidate);
        // The larger group is made of cosets of the one before.
        let (before, mut coset) = (group.len(), 0);
        while coset < group.len() {
            for generator in &generators {
                let next = product(&group[coset], generator);
                if members.contains(&next) {
                    continue;
                } else if group.len() + before > MOST_MAPS {
                    group.truncate(before);
                    return group;
                }
                let maps = group[..before].iter().map(|map| product(map, &next)).collect_vec();
                members.extend(maps.iter().cloned());
                group.extend(maps);
            }
            coset += before;
        }
    }
    group
}

fn product(first: &[u8], second: &[u8]) -> HoleMap {
    first.iter().map(|&hole| second[usize::from(hole)]).collect()
}

/// The maps that are worth trying: reflections, shifts round the torus, and exchanges of a few lines.
fn candidates(board: &Board) -> impl Iterator<Item = HoleMap> {
    let order = board.order;
    let (same, half) = ((0..order).collect_vec(), order / 2);
    let mut moves = vec![(0..order).rev().collect_vec()];
    if order <= MAX_ENGINE_ORDER {
        moves.extend((1..order).map(|shift| (0..order).map(|it| (it + shift) % order).collect()));
        for (a, b) in (0..order).tuple_combinations() {
            let (across, mirror) = (|it| (it + half) % order, |it| order - 1 - it);
            for (c, d) in [(a, a), (across(a), across(b)), (mirror(a), mirror(b))] {
                let mut lines = same.clone();
                lines.swap(a, b);
                lines.swap(c, d);
                moves.push(lines);
            }
        }
    }
    let transposition = map_of(board, &same, &same, true);
    let others = moves.into_iter().flat_map(move |it| {
        [(&it, &same), (&same, &it), (&it, &it)].map(|(a, b)| map_of(board, a, b, false))
    });
    transposition.into_iter().chain(others.flatten())
}

/// The rule for each hole, if they are filled in this order.
pub fn standings(group: &[HoleMap], holes: &[usize]) -> Vec<Standing> {
    let (mut standings, mut maps) =
        (vec![Standing::default(); holes.len()], group.iter().collect_vec());
    for &hole in holes {
        let orbit: Points = maps.iter().map(|map| map[hole]).collect();
        for other in orbit.iter().map(usize::from).filter(|&other| other != hole) {
            standings[other].above = Some(hole);
            standings[hole].below += 1;
        }
        maps.retain(|map| usize::from(map[hole]) == hole);
    }
    standings
}
