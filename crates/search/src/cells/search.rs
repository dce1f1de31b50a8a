//! The units of a search by cells, and the results that each square of the walk stands for.

use std::collections::HashSet;

use bimagic_grid::{Entry, Random};
use itertools::Itertools;

use super::stock::{Narrow, Stock, Wide};
use super::symmetry::{HoleMap, class_maps, group};
use super::system::System;
use super::walk::{Levels, Node};
use super::{Board, Pattern};
use crate::meter::{Flow, GO, Meter};
use crate::{Enumeration, Error, Selection, Sink};

/// A sample of a level has this many nodes, or fewer if they would have more than `MOST_CHILDREN`. The
/// units are the nodes of the first level that is as large.
const SAMPLED_NODES: usize = 512;
const MOST_CHILDREN: usize = 1 << 16;

/// How many such samples are drawn before a probe gives up. It does so at once if the whole walk is no more
/// than this much work, which takes about a second.
const PROBES: u64 = 256;
const LITTLE_WORK: f64 = 3e9;

/// With more free cells than this there is no hope.
const MOST_FREE: usize = 64;

/// The work of a node, and that of trying one value, as in [`Enumeration::work`].
const NODE_WORK: (f64, f64) = (100.0, 50.0);

/// Which squares to find.
#[derive(Clone, Debug)]
pub struct CellQuestion {
    /// The given cells and the numbers.
    pub board: Board,
    /// The sets that must have their share, each up to some power. The rows are among them. Only the first
    /// power is sure to be right, so the selection must test the others.
    pub demands: Vec<(Pattern, u32)>,
    /// The sum of a row, if it is fixed.
    pub sum: Option<Entry>,
    /// Changes the order of the results.
    pub seed: Option<u64>,
    /// Whether to give only the squares that a random sample of each level leads to. In a large pool that is
    /// far quicker than the walk, which begins with the least numbers and may be long stuck among them.
    pub is_probe: bool,
}

impl CellQuestion {
    /// How many cells are free. The size of the search grows steeply with that.
    pub fn free_cells(&self) -> Result<usize, Error> {
        Ok(System::new(&self.board, &self.demands, self.sum)?.freedom())
    }
}

/// The squares, in the records of [`Board::square`].
pub fn by_cells(
    question: CellQuestion,
    selection: Selection,
) -> Result<Box<dyn Enumeration>, Error> {
    let CellQuestion { board, demands, sum, seed, is_probe } = question;
    let system = System::new(&board, &demands, sum)?;
    if system.freedom() > MOST_FREE {
        let reach = format!("the search by cells takes up to {MOST_FREE} free cells");
        return Err(Error::OutOfReach(reach));
    }
    let (group, class) = (group(&board, &system), class_maps(&board, selection.up_to)?);
    let levels = Levels::new(&board, &system, &group)?;
    let members = HashSet::<HoleMap>::from_iter(group.clone());
    let is_class_kept = class.iter().all(|map| members.contains(map));
    let survey = |random| match Narrow::can_hold(&board.values) {
        true => survey::<Narrow>(&board, &levels, random),
        false => survey::<Wide>(&board, &levels, random),
    };
    let (mut units, work) = if is_probe {
        let mut probes = (0..PROBES).map(|probe| survey(Random::new(seed.unwrap_or(0), probe)));
        let last = probes.find(|it| !it.squares.is_empty() || it.work <= LITTLE_WORK);
        (last.map_or(Vec::new(), |it| it.squares), 0.0)
    } else {
        let Survey { units, work, .. } = survey(Random::new(0, 0));
        (units, work)
    };
    if let Some(seed) = seed {
        Random::new(seed, 0).shuffle(&mut units);
    }
    Ok(Box::new(CellSearch {
        board,
        system,
        levels,
        group,
        class,
        is_class_kept,
        selection,
        units,
        work,
    }))
}

/// What a random sample of each level shows. A node is given by the free values that lead to it.
struct Survey {
    units: Vec<Vec<i64>>,
    /// An estimate of the work below them.
    work: f64,
    /// The nodes that were met at the last level.
    squares: Vec<Vec<i64>>,
}

fn survey<'a, S: Stock<'a>>(board: &'a Board, levels: &'a Levels, mut random: Random) -> Survey {
    let (mut paths, mut units) = (vec![Vec::new()], None);
    let (mut weight, mut work) = (1.0, 0.0);
    let sample = (MOST_CHILDREN / board.values.len().max(1)).clamp(2, SAMPLED_NODES);
    for depth in 0..levels.count() {
        if units.is_none() && paths.len() >= sample {
            units = Some(paths.clone());
        }
        if units.is_some() && paths.len() > sample {
            weight *= paths.len() as f64 / sample as f64;
            random.shuffle(&mut paths);
            paths.truncate(sample);
        }
        let mut next = Vec::new();
        for path in &paths {
            let (children, tried) = Node::<S>::at(board, levels, path).children(depth);
            work += weight * (NODE_WORK.0 + NODE_WORK.1 * tried as f64);
            next.extend(children.into_iter().map(|value| [path, &[value][..]].concat()));
        }
        paths = next;
    }
    Survey { units: units.unwrap_or_else(|| paths.clone()), work, squares: paths }
}

struct CellSearch {
    board: Board,
    system: System,
    levels: Levels,
    /// The walk finds one square of each orbit of these maps.
    group: Vec<HoleMap>,
    /// The maps that make up a class of results, and whether they are all in the group.
    class: Vec<HoleMap>,
    is_class_kept: bool,
    selection: Selection,
    units: Vec<Vec<i64>>,
    work: f64,
}

impl Enumeration for CellSearch {
    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn work(&self) -> f64 {
        self.work
    }

    fn run(&self, unit: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        let (board, levels, path) = (&self.board, &self.levels, &self.units[unit as usize]);
        let found = &mut |values: &[i64]| self.deliver(values, meter, sink);
        if Narrow::can_hold(&board.values) {
            Node::<Narrow>::at(board, levels, path).run(path.len(), meter, found)
        } else {
            Node::<Wide>::at(board, levels, path).run(path.len(), meter, found)
        }
    }
}

/// The rank of a hole's number, as a record holds it. The bytes compare as the ranks do.
type Rank = [u8; 2];

impl CellSearch {
    /// Delivers the results in the orbit of a square.
    fn deliver(&self, values: &[i64], meter: &Meter, sink: &mut Sink) -> Flow {
        if sink.only_counts() && self.selection.filters.is_empty() && self.is_class_kept {
            return sink.add((self.group.len() / self.class.len()) as u128);
        }
        let rank = |value: &i64| self.board.values.partition_point(|it| it < value) as u16;
        let square = values.iter().map(|value| rank(value).to_be_bytes()).collect_vec();
        let mut member = Vec::new();
        for map in &self.group {
            meter.visit(0)?;
            member.clear();
            member.extend(image(&square, map));
            if self.is_least(&member) && self.selection.qualifies(member.as_flattened()) {
                sink.push(member.as_flattened())?;
            }
        }
        GO
    }

    /// Whether no lesser member of its class is an answer.
    fn is_least(&self, square: &[Rank]) -> bool {
        let is_answer = |map: &HoleMap| {
            if self.is_class_kept && self.selection.filters.is_empty() {
                return true;
            }
            let other = image(square, map).collect_vec();
            let value =
                |hole: usize| self.board.values[usize::from(u16::from_be_bytes(other[hole]))];
            let mut sums = self.system.linear.iter();
            sums.all(|sum| sum.holds(|hole| self.board.excess_of(value(hole))))
                && self.selection.qualifies(other.as_flattened())
        };
        !self.class[1..]
            .iter()
            .any(|map| image(square, map).lt(square.iter().copied()) && is_answer(map))
    }
}

fn image(square: &[Rank], map: &HoleMap) -> impl Iterator<Item = Rank> {
    map.iter().map(|&hole| square[usize::from(hole)])
}
