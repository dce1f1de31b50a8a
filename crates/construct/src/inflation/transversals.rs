//! Diagonals that are Latin in both digits, and bimagic.
//!
//! The master and the corner are diagonal pairs. The diagonals of the whole are then Latin if each block
//! that they cross has a transversal along them. Each diagonal has one sum to meet, that of its
//! products, and one step chooses a filling and a transversal for each of its blocks to meet it. This is
//! done before the bands are dealt, and those blocks are then *pinned*: a deal cannot permute their
//! rows, and can only choose among the fillings that keep the diagonal's sum.

use bimagic_balance::{Effort, Step};
use bimagic_grid::Random;
use itertools::{Itertools, iproduct};

use super::blocks::Blocks;
use super::blueprint::Blueprint;
use super::design::{Quadruple, Shape};

/// The fillings of each block whose transversals are offered to the step.
const FILLINGS: usize = 12;

/// A block's cells, with its lines in their final order.
type Cells = Vec<Quadruple>;

/// Tries to pin the blocks that the diagonals cross.
pub fn pin(blueprint: &Blueprint, blocks: &mut Blocks, effort: &mut Effort) -> Option<()> {
    let shape @ Shape { m, q, .. } = blueprint.design.shape;
    let mut fixed = [0; 2];
    if q % 2 == 1 && blueprint.design.merged.is_none() {
        let block = q * q / 2;
        let ways = along_main(blueprint, blocks, block, &mut effort.random);
        let mut ways = in_all_orders(blueprint, &ways);
        ways.retain(|cells| is_transversal(cells, &(0..m).rev().collect_vec()));
        let sums = |cells: &Cells| [cells, &mirrored(cells, m)].map(|it| sum(blocks, block, it));
        fixed = sums(ways.get(effort.random.below(ways.len()))?);
        ways.retain(|cells| sums(cells) == fixed);
        blocks.pinned[block] = Some(ways);
    }
    let layout = shape.layout(m);
    for (is_anti, fixed) in [false, true].into_iter().zip(fixed) {
        let across = |line: usize, order: usize| if is_anti { order - 1 - line } else { line };
        let is_on = |cell: &&Quadruple| {
            (0..layout.len()).any(|k| [layout[k], layout[across(k, layout.len())]] == cell[..2])
        };
        let in_corner = blocks.corner.iter().filter(is_on).map(|&cell| blocks.digits(cell));
        let fixed = fixed + in_corner.map(|[a, b]| a * b).sum::<i64>();

        let mut step = Step::new([(blocks.target() - fixed).into()]);
        let mut lists = Vec::new();
        for band in (0..q).filter(|&band| 2 * band + 1 != q) {
            let block = shape.block(0, band, across(band, q));
            let ways = along_main(blueprint, blocks, block, &mut effort.random);
            let sums = ways
                .iter()
                .map(|it| sum(blocks, block, it))
                .sorted_unstable()
                .dedup()
                .collect_vec();
            step.push(sums.iter().map(|&it| [it.into()]));
            lists.push((block, ways, sums));
        }
        for ((block, mut ways, sums), k) in lists.into_iter().zip(step.solve(effort)?) {
            ways.retain(|cells| sum(blocks, block, cells) == sums[k]);
            let ways = in_all_orders(blueprint, &ways).into_iter();
            let ways = ways.map(|cells| if is_anti { mirrored(&cells, m) } else { cells });
            blocks.pinned[block] = Some(ways.collect());
        }
    }
    Some(())
}

/// Some fillings of a block, each with its columns in every order that puts a transversal on its main diagonal.
fn along_main(
    blueprint: &Blueprint,
    blocks: &Blocks,
    block: usize,
    random: &mut Random,
) -> Vec<Cells> {
    let mut fillings = blocks.fillings(block);
    random.shuffle(&mut fillings);
    fillings.truncate(FILLINGS);
    let ways =
        iproduct!(fillings, &blueprint.orders).filter(|(cells, it)| is_transversal(cells, it));
    let moved = |(cells, columns): (&[Quadruple], &Vec<usize>)| {
        let place = |column| columns.iter().position(|&it| it == column).unwrap_or(column);
        cells.iter().map(|&[i, j, a, b]| [i, place(j), a, b]).collect()
    };
    ways.map(moved).collect()
}

/// Each of these with its rows and its columns put alike in every order, which keeps the cells of its main diagonal.
/// An extra line stays.
fn in_all_orders(blueprint: &Blueprint, ways: &[Cells]) -> Vec<Cells> {
    let moved = |(cells, order): (&Cells, &Vec<usize>)| {
        let place = |line: usize| order.get(line).copied().unwrap_or(line);
        cells.iter().map(|&[i, j, a, b]| [place(i), place(j), a, b]).collect()
    };
    iproduct!(ways, &blueprint.orders).map(moved).collect()
}

/// The cells with the first m columns reversed.
fn mirrored(cells: &[Quadruple], m: usize) -> Cells {
    cells.iter().map(|&[i, j, a, b]| [i, if j < m { m - 1 - j } else { j }, a, b]).collect()
}

/// The sum of the products along a block's main diagonal.
fn sum(blocks: &Blocks, block: usize, cells: &[Quadruple]) -> i64 {
    cells.iter().filter(|cell| cell[0] == cell[1]).map(|&cell| blocks.product(block, cell)).sum()
}

/// Whether these columns of the rows hold every a and every b but the extra ones.
fn is_transversal(cells: &[Quadruple], columns: &[usize]) -> bool {
    let along = cells.iter().filter(|cell| columns.get(cell[0]) == Some(&cell[1]));
    let seen = along.fold([0_u32; 2], |[a, b], cell| [a | 1 << cell[2], b | 1 << cell[3]]);
    seen == [(1 << columns.len()) - 1; 2]
}
