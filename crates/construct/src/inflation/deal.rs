//! From bands and stacks with the right totals to rows and columns with the right sums.
//!
//! Call the sum of the products in one row of a block a *part*. Permuting a block's rows only moves its parts
//! between the rows of one band. So each band *deals* out the rows of its blocks on its own, and so does each stack
//! its columns. A deal is one step: each block offers the orders of its rows, and m - 1 sums must be met, as the
//! last follows from the total.
//!
//! A band that has no deal may take other fillings, as long as their columns have the same parts, since no stack
//! notices that. Failing this, one of its blocks may take any filling, and that block's stack is dealt again. So the
//! failures wander from line to line, until each comes to one that can mend it.

use std::array::from_fn;
use std::sync::OnceLock;

use bimagic_balance::{Choice, Effort, Step};
use bimagic_grid::Random;
use itertools::Itertools;

use super::blocks::{Blocks, Parts};
use super::blueprint::Blueprint;
use super::design::{LARGEST_BLOCK, Quadruple, Shape};
use crate::square::Square;

/// The most moves of a walk, for each block.
const MOVES_PER_BLOCK: usize = 20;

/// A walk also ends when one band or stack has had no deal through this many moves.
const MOST_FAILURES: usize = 50;

/// A move that mends nothing and spoils a band or a stack is made once in this many times.
const ODDS: usize = 4;

/// A block offers a deal no more fillings than make this many options.
const MOST_OPTIONS: usize = 1024;

/// A band, or with `side` 1 a stack.
#[derive(Clone, Copy)]
struct Strip {
    side: usize,
    index: usize,
}

/// A block as it stands.
#[derive(Clone, Copy)]
struct Filled<'a> {
    cells: &'a [Quadruple],
    parts: Parts,
    /// Which of the blueprint's orders its rows are put in, and its columns.
    orders: [usize; 2],
}

/// Which fillings the blocks may take in a deal.
#[derive(Clone, Copy, PartialEq)]
enum Leeway {
    /// Those that they have.
    None,
    /// Those that spoil no other deal.
    Harmless,
    /// The same, but this block may take any.
    OneBlock(usize),
    Any,
}

pub struct Deals<'a> {
    blueprint: &'a Blueprint,
    blocks: &'a Blocks<'a>,
    filled: Vec<Filled<'a>>,
    /// All the ways to fill each block. A large square needs few of these lists.
    fillings: Vec<OnceLock<Vec<Filled<'a>>>>,
    /// What the blocks must add to each row, and to each column.
    needs: [Vec<i64>; 2],
    is_dealt: [Vec<bool>; 2],
}

impl<'a> Deals<'a> {
    /// Tries to fill and deal all the blocks.
    pub fn find(blueprint: &'a Blueprint, blocks: &'a Blocks, effort: &mut Effort) -> Option<Self> {
        let Shape { m, q, .. } = blueprint.design.shape;
        let filled =
            |block| Filled::new(blocks, block, blocks.any_filling(block, &mut effort.random));
        let mut deals = Self {
            blueprint,
            blocks,
            filled: (0..q * q).map(filled).collect(),
            fillings: vec![OnceLock::new(); q * q],
            needs: [0, 1].map(|side| (0..m * q).map(|line| blocks.need(side, line)).collect()),
            is_dealt: [vec![false; q], vec![false; q]],
        };
        for side in 0..2 {
            let deal = |index, effort: &mut Effort| {
                deals.deal(Strip { side, index }, Leeway::None, 1, effort).pop()
            };
            for (index, deal) in effort.each(q, &deal).into_iter().enumerate() {
                let strip = Strip { side, index };
                match deal {
                    Some(deal) => deals.take(strip, deal),
                    // Often the labels forbid any deal, and that is best seen at once.
                    None => _ = deals.deal(strip, Leeway::Any, 1, effort).pop()?,
                }
            }
        }
        deals.walk(effort).then_some(deals)
    }

    fn walk(&mut self, effort: &mut Effort) -> bool {
        let shape @ Shape { q, .. } = self.blueprint.design.shape;
        let mut failures = [vec![0; q], vec![0; q]];
        for _ in 0..MOVES_PER_BLOCK * q * q {
            let strips = (0..2).cartesian_product(0..q).map(|(side, index)| Strip { side, index });
            let failed = strips.filter(|it| !self.is_dealt[it.side][it.index]).collect_vec();
            let Some(&strip) = failed.get(effort.random.below(failed.len())) else { return true };
            let crossing = Strip { side: 1 - strip.side, index: effort.random.below(q) };
            let block = shape.block(strip.side, strip.index, crossing.index);
            let failures = &mut failures[strip.side][strip.index];
            if self.mend(strip, Leeway::OneBlock(block), effort) {
                *failures = 0;
                self.mend(crossing, Leeway::Harmless, effort);
            } else if *failures < MOST_FAILURES && !effort.is_over() {
                *failures += 1;
                self.refill(block, crossing, effort);
            } else {
                break;
            }
        }
        false
    }

    /// Changes a block at random, so that a strip with no deal gets new chances.
    fn refill(&mut self, block: usize, crossing: Strip, effort: &mut Effort) {
        let (old, was_dealt) = (self.filled[block], self.is_dealt[crossing.side][crossing.index]);
        let cells = self.blocks.any_filling(block, &mut effort.random);
        self.filled[block] = Filled::new(self.blocks, block, cells);
        self.is_dealt[crossing.side][crossing.index] = false;
        let is_spoilt = was_dealt && !self.mend(crossing, Leeway::Harmless, effort);
        if is_spoilt && effort.random.below(ODDS) > 0 {
            (self.filled[block], self.is_dealt[crossing.side][crossing.index]) = (old, true);
        }
    }

    /// Whether a strip has a deal, or can be given one.
    fn mend(&mut self, strip: Strip, leeway: Leeway, effort: &mut Effort) -> bool {
        if !self.is_dealt[strip.side][strip.index]
            && let Some(deal) = self.deal(strip, leeway, 1, effort).pop()
        {
            self.take(strip, deal);
        }
        self.is_dealt[strip.side][strip.index]
    }

    fn take(&mut self, strip: Strip, deal: Vec<Filled<'a>>) {
        let across = 1 - strip.side;
        for (index, new) in deal.into_iter().enumerate() {
            let block = self.blueprint.design.shape.block(strip.side, strip.index, index);
            let old = std::mem::replace(&mut self.filled[block], new);
            self.is_dealt[across][index] &= self.dealt(&old, across) == self.dealt(&new, across);
        }
        self.is_dealt[strip.side][strip.index] = true;
    }

    /// The parts that a block gives to the lines of its band, or of its stack.
    fn dealt(&self, filled: &Filled, side: usize) -> [i64; LARGEST_BLOCK] {
        let order = &self.blueprint.orders[filled.orders[side]];
        from_fn(|k| order.get(k).map_or(0, |&own| filled.parts[side][own]))
    }

    /// The orders that a block's lines may be put in. The first changes nothing.
    fn orders(&self, block: usize) -> &'a [Vec<usize>] {
        if self.blocks.is_pinned(block) {
            &self.blueprint.orders[..1]
        } else {
            &self.blueprint.orders
        }
    }

    /// The fillings that a block offers to a deal on this side. No two have the same parts there.
    fn offers(
        &self,
        block: usize,
        side: usize,
        leeway: Leeway,
        random: &mut Random,
    ) -> Vec<Filled<'a>> {
        let (current, across, orders) = (self.filled[block], 1 - side, self.orders(block));
        let mut offers = vec![current];
        if leeway == Leeway::None {
            return offers;
        }
        let is_free = [Leeway::Any, Leeway::OneBlock(block)].contains(&leeway)
            || !self.is_dealt[across][self.blueprint.design.master[block][across]];
        let all = self.fillings[block].get_or_init(|| {
            let all = self.blocks.fillings(block).into_iter();
            all.map(|cells| Filled::new(self.blocks, block, cells)).collect()
        });
        let kind = |it: &Filled, side: usize| {
            let mut parts = it.parts[side];
            if orders.len() > 1 {
                parts[..orders[0].len()].sort_unstable();
            }
            parts
        };
        let (wanted, kind_across) = (self.dealt(&current, across), kind(&current, across));
        let mut kinds = vec![kind(&current, side)];
        for other in all.iter().cycle().skip(random.below(all.len())).take(all.len()) {
            if (offers.len() + 1) * orders.len() > MOST_OPTIONS {
                break;
            }
            let may_fit = kind(other, across) == kind_across;
            if !(is_free || may_fit) || kinds.contains(&kind(other, side)) {
                continue;
            }
            let mut turned = (0..orders.len()).map(|order| other.with_order(across, order));
            let fitting = may_fit.then(|| turned.find(|it| self.dealt(it, across) == wanted));
            if let Some(offer) = fitting.flatten().or(is_free.then_some(*other)) {
                kinds.push(kind(other, side));
                offers.push(offer);
            }
        }
        offers
    }

    /// At most `count` deals, each as the blocks of the strip.
    fn deal(
        &self,
        Strip { side, index }: Strip,
        leeway: Leeway,
        count: usize,
        effort: &mut Effort,
    ) -> Vec<Vec<Filled<'a>>> {
        let (shape, mut lists) = (self.blueprint.design.shape, Vec::new());
        for block in shape.blocks(side, index) {
            // With no diagonal to tell them apart, the lines are alike and one block may keep its order.
            let is_first = lists.is_empty() && !self.blueprint.has_latin_diagonals;
            let orders = if is_first { &self.blueprint.orders[..1] } else { self.orders(block) };
            lists.push((self.offers(block, side, leeway, &mut effort.random), orders));
        }
        let solve = match shape.m {
            3 => choices::<2>,
            4 => choices::<3>,
            5 => choices::<4>,
            _ => choices::<6>,
        };
        let filled = |((offers, orders), k): (&Offers<'a>, usize)| {
            offers[k / orders.len()].with_order(side, k % orders.len())
        };
        let choices = solve(&lists, side, &self.needs[side][shape.m * index..], count, effort);
        choices.into_iter().map(|choice| lists.iter().zip(choice).map(filled).collect()).collect()
    }

    /// The numbers of the whole square, from 0, with its lines in the order of their points.
    pub fn square(&self) -> Square {
        let order = self.blueprint.design.shape.order();
        let mut square = Square::zeros((order, order));
        let in_blocks =
            self.filled.iter().enumerate().flat_map(|(block, it)| self.cells(block, it));
        for cell in in_blocks.chain(self.blocks.corner.iter().copied()) {
            square[(cell[0], cell[1])] = self.blocks.number(cell);
        }
        square
    }

    /// The rows of a band under its present deal and at most `count` others. There must be no border.
    pub fn variants(&self, index: usize, count: usize, effort: &mut Effort) -> Vec<Square> {
        let shape @ Shape { m, q, .. } = self.blueprint.design.shape;
        let mut deals = vec![self.filled[index * q..][..q].to_vec()];
        if count > 0 {
            deals.extend(self.deal(Strip { side: 0, index }, Leeway::Harmless, count, effort));
        }
        let rows = |deal: Vec<Filled>| {
            let mut rows = Square::zeros((m, m * q));
            for cell in
                shape.blocks(0, index).zip(&deal).flat_map(|(block, it)| self.cells(block, it))
            {
                rows[(cell[0] % m, cell[1])] = self.blocks.number(cell);
            }
            rows
        };
        deals.into_iter().map(rows).collect()
    }

    /// The cells of the whole square that a block has.
    fn cells(&self, block: usize, filled: &Filled) -> impl Iterator<Item = Quadruple> {
        let (design, orders) =
            (&self.blueprint.design, filled.orders.map(|k| &self.blueprint.orders[k]));
        filled.cells.iter().copied().map(move |mut cell| {
            for (order, own) in orders.iter().zip(&mut cell) {
                *own = order.iter().position(|it| it == own).unwrap_or(design.shape.m);
            }
            from_fn(|kind| design.point(block, kind, cell[kind]))
        })
    }
}

/// The fillings that a block offers to a deal, and the orders of their lines.
type Offers<'a> = (Vec<Filled<'a>>, &'a [Vec<usize>]);

/// At most `count` choices of a filling and an order for each block, which meet the first `SUMS` of the `needs`.
fn choices<const SUMS: usize>(
    lists: &[Offers],
    side: usize,
    needs: &[i64],
    count: usize,
    effort: &mut Effort,
) -> Vec<Choice> {
    let mut step = Step::<SUMS>::new(from_fn(|k| needs[k].into()));
    for (offers, orders) in lists {
        step.push((0..offers.len() * orders.len()).map(|option| {
            let (offer, order) = (&offers[option / orders.len()], &orders[option % orders.len()]);
            from_fn(|k| offer.parts[side][order[k]].into())
        }));
    }
    if step.is_ruled_out() {
        return Vec::new();
    }
    let (mut solutions, mut choices) = (step.solutions(), Vec::new());
    while choices.len() < count
        && let Some(choice) = solutions.next(effort)
    {
        choices.push(choice);
    }
    choices
}

impl<'a> Filled<'a> {
    fn new(blocks: &Blocks, block: usize, cells: &'a [Quadruple]) -> Self {
        Self { cells, parts: blocks.parts(block, cells), orders: [0; 2] }
    }

    fn with_order(mut self, side: usize, order: usize) -> Self {
        self.orders[side] = order;
        self
    }
}
