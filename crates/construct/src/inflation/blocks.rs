//! The state of one attempt: the labels, the corner, and what each block may still be.

use bimagic_grid::Random;
use itertools::Itertools;

use super::design::{Design, LARGEST_BLOCK, Quadruple, Shape};
use super::labels::Labels;

/// The most orders tried for the a of a corner that has merged with a block, and for its b with each.
const RELABELLINGS: usize = 400;

/// What a block adds to each of its rows, and to each of its columns.
pub type Parts = [[i64; LARGEST_BLOCK]; 2];

pub struct Blocks<'a> {
    pub design: &'a Design,
    /// The digit, from 0, of each point of a and of b.
    digits: [Vec<i64>; 2],
    pub corner: Vec<Quadruple>,
    /// For each block, the fillings that the totals allow, or `None` if all will do.
    pub allowed: Vec<Option<Vec<&'a [Quadruple]>>>,
    /// For each block that a Latin diagonal crosses, the fillings that give it the right sum. Their lines are in
    /// their final order.
    pub pinned: Vec<Option<Vec<Vec<Quadruple>>>>,
}

impl<'a> Blocks<'a> {
    /// Begins an attempt, with a corner whose labels are in a random order.
    pub fn new(design: &'a Design, labels: &Labels, random: &mut Random) -> Option<Self> {
        let digits =
            labels.each_ref().map(|it| it.iter().map(|&x| design.shape.digit(x) as i64).collect());
        let (allowed, pinned) = (vec![None; design.master.len()], vec![None; design.master.len()]);
        let mut corner = design.corner.clone();
        relabel(&mut corner, 2, random);
        relabel(&mut corner, 3, random);
        if let Some(merged) = design.merged {
            (0..RELABELLINGS)
                .find(|_| balance_corner(design, merged, labels, &mut corner, random))?;
        }
        Some(Self { design, digits, corner, allowed, pinned })
    }

    /// What the products of the digits sum to along a bimagic line.
    pub fn target(&self) -> i64 {
        let order = self.design.shape.order() as i64;
        order * (order - 1) * (order - 1) / 4
    }

    /// The digits of a cell of the whole square.
    pub fn digits(&self, [_, _, a, b]: Quadruple) -> [i64; 2] {
        [self.digits[0][a], self.digits[1][b]]
    }

    /// The number, from 0, in a cell of the whole square.
    pub fn number(&self, cell: Quadruple) -> usize {
        let [a, b] = self.digits(cell);
        self.design.shape.order() * a as usize + b as usize
    }

    /// The product of the digits in one of a block's own cells.
    #[inline]
    pub fn product(&self, block: usize, cell: Quadruple) -> i64 {
        let digit = |kind: usize| self.digits[kind - 2][self.design.point(block, kind, cell[kind])];
        digit(2) * digit(3)
    }

    pub fn parts(&self, block: usize, cells: &[Quadruple]) -> Parts {
        let mut parts = Parts::default();
        for &cell in cells {
            let product = self.product(block, cell);
            parts[0][cell[0]] += product;
            parts[1][cell[1]] += product;
        }
        parts
    }

    /// What the blocks must add to a row, or with `side` 1 to a column: the target less its part of the
    /// corner.
    pub fn need(&self, side: usize, line: usize) -> i64 {
        let cells = self.corner.iter().filter(|cell| cell[side] == line);
        self.target() - cells.map(|&cell| self.digits(cell).iter().product::<i64>()).sum::<i64>()
    }

    /// Whether a block's lines must stay in their order. A merged block has none.
    pub fn is_pinned(&self, block: usize) -> bool {
        self.pinned[block].is_some() || self.design.merged == Some(block)
    }

    /// The fillings that a block may have.
    pub fn fillings(&self, block: usize) -> Vec<&[Quadruple]> {
        match (&self.pinned[block], &self.allowed[block]) {
            _ if self.design.merged == Some(block) => vec![&[]],
            (Some(pinned), _) => pinned.iter().map(Vec::as_slice).collect(),
            (None, Some(allowed)) => allowed.clone(),
            (None, None) => self.design.fillings(block).iter().map(Vec::as_slice).collect(),
        }
    }

    /// A random one of those.
    pub fn any_filling(&self, block: usize, random: &mut Random) -> &[Quadruple] {
        let all = self.design.fillings(block);
        if self.is_pinned(block) || self.allowed[block].is_some() {
            let some = self.fillings(block);
            return some[random.below(some.len())];
        }
        &all[random.below(all.len())]
    }
}

/// Permutes the points of one kind at random.
fn relabel(cells: &mut [Quadruple], kind: usize, random: &mut Random) {
    let points = cells.iter().map(|cell| cell[kind]).sorted_unstable().dedup().collect_vec();
    let mut names = points.clone();
    random.shuffle(&mut names);
    cells
        .iter_mut()
        .for_each(|cell| cell[kind] = names[points.partition_point(|&it| it < cell[kind])]);
}

/// Tries to relabel a corner so that the band and the stack of its `merged` block total 0, in centred digits. They
/// have no bordered block to see to that.
fn balance_corner(
    design: &Design,
    merged: usize,
    [a, b]: &Labels,
    corner: &mut [Quadruple],
    random: &mut Random,
) -> bool {
    let shape @ Shape { m, q, .. } = design.shape;
    relabel(corner, 2, random);
    let points = corner.iter().map(|cell| cell[3]).sorted_unstable().dedup().collect_vec();
    let sum = |digits: &[i64], group: usize| digits[m * group..][..m].iter().sum::<i64>();
    let in_plain = [0, 1].map(|side| {
        let blocks = shape.blocks(side, design.master[merged][side]).filter(|&it| it != merged);
        blocks.map(|it| sum(a, design.master[it][2]) * sum(b, design.master[it][3])).sum::<i64>()
    });
    // For each point of b, the sum of the a that stand beside it in the band, or in the stack.
    let weights = [0, 1].map(|side| {
        let beside = |&point: &usize| {
            let cells = corner.iter().filter(|cell| cell[3] == point && cell[side] < m * q);
            cells.map(|cell| a[cell[2]]).sum::<i64>()
        };
        points.iter().map(beside).collect_vec()
    });
    let mut names = points.clone();
    for _ in 0..RELABELLINGS {
        names.swap(random.below(points.len()), random.below(points.len()));
        let total =
            |side: usize| weights[side].iter().zip(&names).map(|(a, &it)| a * b[it]).sum::<i64>();
        if (0..2).all(|side| in_plain[side] + total(side) == 0) {
            corner
                .iter_mut()
                .for_each(|cell| cell[3] = names[points.partition_point(|&it| it < cell[3])]);
            return true;
        }
    }
    false
}
