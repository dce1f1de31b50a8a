//! Fillings of the bordered blocks for which every band, stack and extra line has the right total.
//!
//! A block's total is fixed by the labels. A bordered block gives a *share* of it to its extra row, which
//! depends on the filling, and the rest to its band. So the shares form a table with a row for each band
//! and a column for each extra row, and each row and each column of that table has a sum to meet. The
//! same holds for the stacks and the extra columns.
//!
//! Each band lists solutions of its own sum. One step then chooses among them so that a few of the
//! extra rows come right, and their shares are fixed. This repeats until one extra row is left, which is
//! right because the others are.

use bimagic_balance::{Effort, Step};
use bimagic_grid::cold;
use itertools::Itertools;

use super::blocks::Blocks;
use super::design::{Quadruple, Shape};

/// The extra lines that one step puts right. Each makes it about 10 bits harder.
const AT_ONCE: usize = 4;

/// The most solutions that a band lists for one step.
const SOLUTIONS: usize = 128;

/// The searches that they come from.
const SEARCHES_PER_BAND: usize = 8;

/// The shares of one band or stack.
struct Shares {
    /// Its bordered blocks, in the order of their extra lines.
    blocks: Vec<usize>,
    /// The shares that each may give.
    options: Vec<Vec<i64>>,
    /// What they must sum to.
    sum: i64,
    /// The solution that was chosen last.
    chosen: Option<Vec<i64>>,
}

/// Tries to narrow the fillings at random so that all totals are right, whichever are then chosen.
pub fn balance(blocks: &mut Blocks, effort: &mut Effort) -> Option<()> {
    let design = blocks.design;
    for (block, allowed) in blocks.allowed.iter_mut().enumerate() {
        let all = || design.fillings(block).iter().map(Vec::as_slice).collect();
        *allowed = design.borders[block].map(|_| all());
    }
    (0..2).try_for_each(|side| balance_side(blocks, side, effort))
}

fn balance_side(blocks: &mut Blocks, side: usize, effort: &mut Effort) -> Option<()> {
    let Shape { m, q, u } = blocks.design.shape;
    let bands = (0..q).map(|band| Shares::new(blocks, side, band, effort));
    let mut bands = bands.filter(|band| !band.blocks.is_empty()).collect_vec();
    // The last step has the least choice, so the first takes the odd number of lines.
    let lines = (0..(u - 1).max(1)).collect_vec();
    for lines in lines.rchunks(AT_ONCE).rev() {
        let solutions =
            effort.each(bands.len(), &|band, effort| bands[band].solutions(lines, effort));
        let some = |of: &dyn Fn(usize) -> i64| -> [i128; AT_ONCE] {
            std::array::from_fn(|k| lines.get(k).map_or(0, |&line| of(line).into()))
        };
        let mut step = Step::new(some(&|line| blocks.need(side, m * q + line)));
        for solutions in &solutions {
            step.push(solutions.iter().map(|shares| some(&|line| shares[line])));
        }
        if step.is_ruled_out() {
            return None;
        }
        for ((band, mut solutions), k) in bands.iter_mut().zip(solutions).zip(step.solve(effort)?) {
            let shares = solutions.swap_remove(k);
            lines.iter().for_each(|&line| band.options[line] = vec![shares[line]]);
            band.chosen = Some(shares);
        }
    }
    for band in bands {
        for (block, wanted) in band.blocks.into_iter().zip(band.chosen?) {
            let mut allowed = blocks.allowed[block].take()?;
            allowed.retain(|cells| share(blocks, block, side, cells) == wanted);
            blocks.allowed[block] = Some(allowed);
        }
    }
    Some(())
}

fn share(blocks: &Blocks, block: usize, side: usize, cells: &[Quadruple]) -> i64 {
    let extra = cells.iter().filter(|cell| cell[side] == blocks.design.shape.m);
    extra.map(|&cell| blocks.product(block, cell)).sum()
}

impl Shares {
    fn new(all: &Blocks, side: usize, band: usize, effort: &mut Effort) -> Self {
        let (design, shape) = (all.design, all.design.shape);
        let bordered = shape.blocks(side, band).filter(|&block| design.borders[block].is_some());
        let blocks = cold::sorted_by_key(bordered, |&block| design.borders[block]);
        let options = blocks.iter().map(|&block| {
            let fillings = all.allowed[block].iter().flatten();
            fillings.map(|cells| share(all, block, side, cells)).sorted_unstable().dedup().collect()
        });
        let total = |block| {
            let cells = all.any_filling(block, &mut effort.random);
            cells.iter().map(|&cell| all.product(block, cell)).sum::<i64>()
        };
        let need = (0..shape.m).map(|k| all.need(side, shape.m * band + k)).sum::<i64>();
        let sum = shape.blocks(side, band).map(total).sum::<i64>() - need;
        Self { options: options.collect(), blocks, sum, chosen: None }
    }

    /// Some solutions that differ in these `lines`. The last one chosen is offered too, so that a band
    /// which had one always has.
    fn solutions(&self, lines: &[usize], effort: &mut Effort) -> Vec<Vec<i64>> {
        let mut step = Step::new([self.sum.into()]);
        self.options.iter().for_each(|shares| step.push(shares.iter().map(|&it| [it.into()])));
        // The solutions of one search are much alike, so the next few come from a new one.
        let some = |_| {
            let mut solutions = step.solutions();
            std::iter::from_fn(|| solutions.next(effort))
                .take(SOLUTIONS / SEARCHES_PER_BAND)
                .collect_vec()
        };
        let shares =
            |choice: Vec<usize>| self.options.iter().zip(choice).map(|(it, k)| it[k]).collect();
        let found =
            (0..SEARCHES_PER_BAND).map(some).take_while(|it| !it.is_empty()).flatten().map(shares);
        let in_lines = |shares: &Vec<i64>| lines.iter().map(|&line| shares[line]).collect_vec();
        found.chain(self.chosen.clone()).unique_by(in_lines).collect()
    }
}
