//! Labels that suit the bordered blocks, which have order 4.
//!
//! A bordered block adds (the sum of its a)·(its extra b) to its band, less what it gives to its extra row. The first
//! part is fixed by the labels. The second is the sum of a random matching of its groups, and must be able to make up
//! for the first. With a large master nothing else matters, and any change that helps is kept until it can.
//!
//! With a small one, deals are scarce too. Each row of a bordered block holds the extra a beside some b. Its products
//! therefore sum to (the extra a, less the mean of the group of a) · b, plus a smaller part that depends on the filling.
//! A band can be dealt only if those *large parts* nearly cancel, in some order of its blocks' rows. If the smaller
//! parts are taken to be normal, the chance of that can be estimated from the labels alone, and simulated annealing
//! raises it. A border of 1 needs annealing too, as each of its blocks must total 0 on its own.

use std::array::from_fn;

use bimagic_balance::{Effort, log2};
use bimagic_grid::Random;
use itertools::{Itertools, iproduct};

use super::blueprint::Blueprint;
use super::design::{Design, Shape};
use super::labels::Labels;

/// The order of a plain block, and the number of orders of its rows.
const M: usize = 4;
const ROW_ORDERS: usize = 24;

/// Deals are scarce in a band that can permute no more blocks than this.
const FEW_BLOCKS: usize = 5;

/// The first moves only exchange whole groups, which keeps those of a close to runs. There are so many for each group.
const GROUP_MOVES: usize = 40;

/// The most further moves for each group, and their number where deals are scarce and no labels are good enough.
const DIGIT_MOVES: usize = 1600;
const SCARCE_MOVES: usize = 600;

/// The temperature of the annealing at its first move and at its last, in bits.
const TEMPERATURES: [f64; 2] = [1.2, 0.2];

/// The chance of the right totals counts for this much beside that of the deals, since a step finds totals more
/// surely than a walk finds deals.
const WEIGHT_OF_TOTALS: f64 = 0.8;

/// The cost, in bits, of a block that cannot stand alone.
const LONE_COST: f64 = 3.0;

/// The cost of a band in which no plain block can mend the parities of the rows.
const PARITY_COST: f64 = 2.0;

/// The work of judging one band or stack, where deals are plentiful and where they are scarce.
const JUDGING_WORK: [f64; 2] = [50.0, 500.0];

/// The centred digits of a group.
struct Group {
    sum: f64,
    /// Their distances from their mean, and the sum of the squares of those.
    distances: [f64; M],
    spread: f64,
    /// How many of its digits, counted from 0, differ from the first in parity.
    odd: usize,
}

struct Judge<'a> {
    design: &'a Design,
    is_scarce: bool,
    /// Whether changes for the worse are sometimes kept, and b is changed too.
    anneals: bool,
    /// The bordered blocks and the plain ones of each band and stack.
    strips: Vec<(Vec<usize>, Vec<usize>)>,
    orders: [[usize; M]; ROW_ORDERS],
}

/// Tries to improve the labels until the totals can cancel.
pub fn tune(blueprint: &Blueprint, mut labels: Labels, effort: &mut Effort) -> Option<Labels> {
    let (judge, design, q) = (Judge::new(blueprint), &blueprint.design, blueprint.design.shape.q);
    let moves = q * (GROUP_MOVES + if judge.is_scarce { SCARCE_MOVES } else { DIGIT_MOVES });
    let mut cost = judge.cost(&labels);
    // A merged block has the extra points in every line, so its run must stay next to theirs.
    let merged = design.merged.map_or(0..0, |block| points(M * design.master[block][2]));
    for step in 0..moves {
        if !judge.is_scarce && cost == 0.0 {
            return Some(labels);
        }
        let mut changed = labels.clone();
        match step.checked_sub(GROUP_MOVES * q) {
            None => exchange_groups(&mut changed[0], q, &mut effort.random),
            Some(_) if judge.anneals => change(design, &mut changed, &mut effort.random),
            Some(late) => {
                exchange_near(&mut changed[0][..M * q], 1 + late / (M * q), &mut effort.random)
            }
        }
        if changed == labels || changed[0][merged.clone()] != labels[0][merged.clone()] {
            continue;
        }
        let [first, last] = TEMPERATURES;
        let temperature = first + (last - first) * step as f64 / moves as f64;
        let uniform = (effort.random.bits() as f64 + 1.0) / u64::MAX as f64;
        let tolerance = if judge.anneals { -temperature * log2(uniform) } else { 0.0 };
        let new = judge.cost(&changed);
        if new < cost + tolerance {
            (labels, cost) = (changed, new);
        }
        effort.spend(JUDGING_WORK[usize::from(judge.is_scarce)] * (2 * q) as f64);
        if effort.is_over() {
            return None;
        }
    }
    judge.is_scarce.then_some(labels)
}

/// The points of the group that this one is in.
fn points(point: usize) -> std::ops::Range<usize> {
    point / M * M..point / M * M + M
}

fn exchange_groups(digits: &mut [i64], q: usize, random: &mut Random) {
    let [here, there] = [(); 2].map(|()| points(random.below(M * q)));
    here.zip(there).for_each(|(i, j)| digits.swap(i, j));
}

/// Exchanges two digits that differ by `reach` at most.
fn exchange_near(digits: &mut [i64], reach: usize, random: &mut Random) {
    let here = random.below(digits.len());
    let wanted = digits[here] + 2 * (1 + random.below(reach)) as i64;
    let there = digits.iter().position(|&digit| digit == wanted);
    digits.swap(here, there.unwrap_or(here));
}

/// Makes any small change that the design allows.
fn change(design: &Design, labels: &mut Labels, random: &mut Random) {
    let Shape { q, u, .. } = design.shape;
    // A corner that has merged needs the middle digits. So does a lone block, which also needs b to sum to 0.
    let movable = if u == 1 || design.merged.is_some() { M * q } else { M * q + u };
    let kind = random.below(2);
    match random.below(4) {
        0 => exchange_groups(&mut labels[kind], q, random),
        1 if u == 1 => exchange_near(&mut labels[0][..movable], 2, random),
        1 => exchange_near(&mut labels[kind][..movable], 2, random),
        _ => {
            // A second exchange between the same groups of b restores their sums.
            let (b, [here, there]) = (&mut labels[1], [(); 2].map(|()| random.below(M * q)));
            let mut others = iproduct!(points(here), points(there));
            let restores = |i: usize, j: usize| b[i] - b[j] == b[there] - b[here];
            if let Some((i, j)) = others.find(|&(i, j)| i != here && j != there && restores(i, j)) {
                b.swap(i, j);
                b.swap(here, there);
            }
        }
    }
}

impl<'a> Judge<'a> {
    fn new(blueprint: &'a Blueprint) -> Self {
        let (design, shape @ Shape { q, u, .. }) = (&blueprint.design, blueprint.design.shape);
        let strip =
            |(side, index)| shape.blocks(side, index).partition(|&it| design.borders[it].is_some());
        let strips = iproduct!(0..2, 0..q).map(strip).collect();
        let orders = (0..M).permutations(M).collect_vec();
        let orders = from_fn(|order| from_fn(|k| orders[order][k]));
        let is_scarce = q - 2 * usize::from(blueprint.has_latin_diagonals) <= FEW_BLOCKS;
        Self { design, is_scarce, anneals: is_scarce || u == 1, strips, orders }
    }

    /// Where deals are scarce, this is the estimated rarity of success in bits, less a constant. Elsewhere it is 0
    /// when every total is within a standard deviation of what it must be, or every lone block can stand alone.
    fn cost(&self, labels: &Labels) -> f64 {
        let design = self.design;
        let groups = labels.each_ref().map(|it| it.chunks_exact(M).map(Group::of).collect_vec());
        let groups =
            |block: usize| [0, 1].map(|kind| &groups[kind][design.master[block][2 + kind]]);
        let extra =
            |block: usize, kind: usize| labels[kind][design.point(block, 2 + kind, M)] as f64;
        // This is the variance of the sum of a random matching of a block's two groups.
        let variance = |&block: &usize| {
            let [a, b] = groups(block);
            a.spread * b.spread / (M - 1) as f64
        };
        let product = |&block: &usize| groups(block).iter().map(|it| it.sum).product::<f64>();
        let mut cost = 0.0;
        for (bordered, plain) in &self.strips {
            // What the band totals on average, and the variance of that.
            let (mut total, mut of_total) = (0.0, 0.0);
            for block in bordered {
                let [a, b] = groups(*block);
                total += a.sum * extra(*block, 1)
                    + extra(*block, 0) * b.sum
                    + product(block) * (1.0 - 1.0 / M as f64);
                of_total += variance(block);
            }
            if !self.anneals {
                cost += (total * total - of_total).max(0.0);
                continue;
            }
            total += plain.iter().map(product).sum::<f64>();
            if let Some(merged) = design.merged.filter(|_| bordered.is_empty()) {
                of_total = M as f64 * variance(&merged);
            }
            cost += match bordered[..] {
                [block] if self.can_stand_alone(groups(block)) => 0.0,
                [_] => LONE_COST,
                _ => {
                    WEIGHT_OF_TOTALS
                        * (total * total / of_total * std::f64::consts::LOG2_E + log2(of_total))
                        / 2.0
                }
            };
            // The rows of a plain block differ in parity only if its a have an odd sum, and its b both parities.
            let mends_parity = |&block: &usize| {
                let [a, b] = groups(block);
                a.odd % 2 == 1 && b.odd > 0
            };
            if !plain.iter().any(mends_parity) {
                cost += PARITY_COST;
            }
            if self.is_scarce && !bordered.is_empty() {
                let large_part = |&block: &usize| {
                    let [a, b] = groups(block);
                    b.distances.map(|it| it * (extra(block, 0) - a.sum / M as f64))
                };
                let of_matchings = of_total + plain.iter().map(variance).sum::<f64>();
                let of_rows = of_matchings * M as f64 / (M - 1) as f64;
                cost += self.rarity_of_deal(bordered.iter().map(large_part).collect(), of_rows);
            }
        }
        cost
    }

    /// Whether a bordered block can be the only one in its band and its stack. Its extra row and its extra column
    /// are disjoint matchings of its groups, and both must sum to 0.
    fn can_stand_alone(&self, [a, b]: [&Group; 2]) -> bool {
        let sum = |to: &[usize]| (0..M).map(|k| a.distances[k] * b.distances[to[k]]).sum::<f64>();
        let matchings = self.orders.iter().filter(|to| sum(*to) == 0.0).collect_vec();
        matchings.iter().tuple_combinations().any(|(p, q)| (0..M).all(|k| p[k] != q[k]))
    }

    /// Given the large parts of a band, and the variance of the rest.
    fn rarity_of_deal(&self, mut parts: Vec<[f64; M]>, mut variance: f64) -> f64 {
        // The three largest are tried in all their orders, and any others are taken to be normal too.
        let size = |part: &[f64; M]| part.iter().map(|it| it * it).sum::<f64>();
        parts.sort_by(|a, b| size(b).total_cmp(&size(a)));
        variance += parts.iter().skip(3).map(size).sum::<f64>() / (M - 1) as f64;
        let part = |rank: usize| parts.get(rank).map_or([0.0; M], |it| it.map(|x| x as f32));
        let (first, second, last) = (part(0), part(1), part(2));
        let mut third = [[0.0; ROW_ORDERS]; M];
        for (index, order) in self.orders.iter().enumerate() {
            (0..M).for_each(|k| third[k][index] = last[order[k]]);
        }
        let (mut closeness, scale) = ([0_f32; ROW_ORDERS], (1.0 / (16.0 * variance)) as f32);
        for order in &self.orders[..if parts.len() > 1 { ROW_ORDERS } else { 1 }] {
            let sum: [f32; M] = from_fn(|k| first[k] + second[order[k]]);
            for (order, closeness) in closeness.iter_mut().enumerate() {
                let mut x = 0.0;
                for k in 0..M {
                    x += scale * (sum[k] + third[k][order]) * (sum[k] + third[k][order]);
                }
                // The eighth power of this is near exp(-8x), and is the same on every machine.
                let root = 1.0 / (1.0 + x + x * x);
                let fourth = (root * root) * (root * root);
                *closeness += fourth * fourth;
            }
        }
        1.5 * log2(variance) - log2(f64::from(closeness.iter().sum::<f32>()).max(f64::MIN_POSITIVE))
    }
}

impl Group {
    fn of(digits: &[i64]) -> Self {
        let sum = digits.iter().sum::<i64>() as f64;
        let distances = from_fn(|k| digits[k] as f64 - sum / M as f64);
        let odd = digits.iter().filter(|&it| (it - digits[0]) % 4 != 0).count();
        Self { sum, distances, spread: distances.iter().map(|it| it * it).sum(), odd }
    }
}
