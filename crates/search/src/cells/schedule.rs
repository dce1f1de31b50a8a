//! The order of the free cells.
//!
//! Choosing a free cell forces every hole whose form, in the unknowns that are still open, is a
//! multiple of its own. A forced hole seldom holds an unused number, so the sooner they come, the
//! smaller is the tree. A beam search looks for the order with the fewest nodes, by a rough count.

use std::collections::HashSet;

use bimagic_grid::cold;
use itertools::Itertools;
use num_integer::Integer;

use super::Board;
use super::form::Form;
use super::system::{Sum, System};
use crate::Error;
use crate::points::Points;

/// The beam holds as many orders as this many operations on coefficients allow, up to the most.
const BEAM_WORK: usize = 1 << 20;
const MOST_ORDERS: usize = 256;

/// About how often a forced value lies between the least and the greatest.
const IN_RANGE: f64 = 0.75;

/// An order of some of the free cells.
#[derive(Clone)]
pub struct Schedule {
    /// The holes of each level. Those of the first are forced from the start. Each other level begins
    /// with its free cell.
    pub levels: Vec<Vec<usize>>,
    /// The value of each hole, and the unknown that each free cell has become.
    pub forms: Vec<Form>,
    pub unknowns: Vec<usize>,
    known: Points,
    /// The nodes of the last level, and those of all levels.
    nodes: f64,
    all_nodes: f64,
}

/// One more level for a schedule of the beam.
struct Extension {
    parent: usize,
    holes: Vec<usize>,
    known: Points,
    nodes: f64,
    all_nodes: f64,
    /// The fewest holes that an equation of three or more still has open.
    nearest: usize,
}

impl Schedule {
    pub fn new(board: &Board, system: &System) -> Result<Self, Error> {
        let (forms, freedom) = (system.solution.clone(), system.freedom());
        let forced = forms.iter().positions(|it| it.pivot(|_| true).is_none()).collect_vec();
        let known = forced.iter().map(|&hole| hole as u8).collect();
        let width = (BEAM_WORK / (forms.len() * freedom * freedom).max(1)).clamp(1, MOST_ORDERS);
        let (levels, unknowns) = (vec![forced], Vec::new());
        let mut beam = vec![Self { levels, forms, unknowns, known, nodes: 1.0, all_nodes: 0.0 }];

        let lines = system.linear.iter().map(Sum::holes).filter(|it| it.len() > 2).collect_vec();
        let checks = system.higher.iter().map(Sum::holes).collect_vec();
        for _ in 0..freedom {
            let (mut extensions, mut seen) = (Vec::new(), HashSet::new());
            for (parent, schedule) in beam.iter().enumerate() {
                for holes in schedule.next_levels() {
                    let known = schedule.known | holes.iter().map(|&hole| hole as u8).collect();
                    if seen.insert(known) {
                        let nodes = schedule.nodes_with(known, board, &checks);
                        let open = lines.iter().map(|&line| (line - known).len());
                        let nearest = open.filter(|&open| open > 0).min().unwrap_or(0);
                        let all_nodes = schedule.all_nodes + nodes;
                        extensions.push(Extension {
                            parent,
                            holes,
                            known,
                            nodes,
                            all_nodes,
                            nearest,
                        });
                    }
                }
            }
            extensions = cold::sorted_by(extensions, |a, b| {
                a.all_nodes.total_cmp(&b.all_nodes).then(a.nearest.cmp(&b.nearest))
            });
            extensions.truncate(width);
            beam = extensions.into_iter().map(|it| beam[it.parent].extended(it)).try_collect()?;
        }
        Ok(beam.swap_remove(0))
    }

    /// The sets of holes that force each other.
    fn next_levels(&self) -> Vec<Vec<usize>> {
        let mut directions = Vec::new();
        for (hole, form) in self.forms.iter().enumerate() {
            let mut direction = form.coefficients.clone();
            self.unknowns.iter().for_each(|&unknown| direction[unknown] = 0);
            let Some(first) = direction.iter().find(|&&it| it != 0) else { continue };
            let common =
                first.signum() * direction.iter().fold(0, |common: i64, it| common.gcd(it));
            direction.iter_mut().for_each(|it| *it /= common);
            directions.push((direction, hole));
        }
        let directions = cold::sorted_by(directions, |a, b| a.0.cmp(&b.0));
        let levels = directions.chunk_by(|a, b| a.0 == b.0);
        cold::sorted(levels.map(|level| level.iter().map(|it| it.1).collect()))
    }

    /// About how many nodes the next level has, if these holes are known after it.
    fn nodes_with(&self, known: Points, board: &Board, checks: &[Points]) -> f64 {
        let (count, range) =
            (board.values.len(), board.values[board.values.len() - 1] as f64 + 1.0);
        let mut nodes = self.nodes * (count - self.known.len()) as f64;
        for used in self.known.len() + 1..known.len() {
            nodes *= IN_RANGE * (count - used) as f64 / range;
        }
        for &check in checks {
            if (check - known).is_empty() && !(check - self.known).is_empty() {
                nodes /= range;
            }
        }
        nodes
    }

    fn extended(&self, extension: Extension) -> Result<Self, Error> {
        let Extension { holes, known, nodes, all_nodes, .. } = extension;
        let (free, mut next) =
            (&self.forms[holes[0]], Self { known, nodes, all_nodes, ..self.clone() });
        let unknown = free.pivot(|it| !self.unknowns.contains(&it)).expect("the hole is open");
        next.forms.iter_mut().try_for_each(|form| form.substitute(unknown, free))?;
        next.unknowns.push(unknown);
        next.levels.push(holes);
        Ok(next)
    }
}
