//! Which design serves an order and a kind of pair.
//!
//! A design with no border is the quickest, so those come first. A border needs orthogonal pairs of orders
//! m and m + 1, and Latin diagonals need blocks that have transversals along both diagonals. The only small m
//! that has all this is 4, so borders go with blocks of order 4. A block of order 7 has 5,040 orders of its
//! rows, which makes its band slow to solve. Those serve only for boxes that no other block gives.

use bimagic_grid::cold;
use itertools::{Itertools, iproduct};

use super::design::{Design, LARGEST_BLOCK, Quadruple, Shape, cells_of};
use crate::Digits;
use crate::field_squares::{Demands, FieldSquares, Sides};
use crate::mols::{Set, SetKind};
use crate::square::from_grid;

/// The orders of a block, each with the least order of the master. Below that, a band has too few ways
/// to deal the rows of its blocks.
const BLOCKS: [(usize, usize); 4] = [(4, 3), (3, 5), (5, 5), (7, 8)];

/// The least order of a master whose blocks are bordered, for the same reason.
const LEAST_BORDERED: usize = 5;

/// And of one whose blocks have 2x2 boxes, which leave their rows a third of the orders.
const LEAST_BOXED: usize = 8;

/// Below a master of this order the bands have few deals, and the diagonals of a sudoku are found by pairing them.
pub const LEAST_REDEALT: usize = 7;

/// A diagonal master that no field gives has this order at most. That of order 66 takes seconds to find, and
/// by then a wide border does as well.
const LARGEST_SOUGHT: usize = 64;

/// The widths of a border, the best first. A narrow one leaves the totals little choice, and a wide one
/// takes longer.
const BORDERS: [usize; 17] = [7, 8, 9, 5, 4, 11, 12, 13, 15, 16, 17, 19, 20, 21, 23, 3, 1];

/// A design, and how its lines are to stand.
pub struct Blueprint {
    pub design: Design,
    /// The boxes of the whole square.
    pub boxes: Option<Sides>,
    /// The boxes of a block. Unless they are 2x2, they are lines and ask nothing of it.
    pub block_boxes: Sides,
    /// The orders in which a block's rows, or its columns, may be put without breaking its boxes.
    pub orders: Vec<Vec<usize>>,
    pub has_latin_diagonals: bool,
}

impl Blueprint {
    pub fn new(order: usize, digits: Digits) -> Option<Self> {
        let Some(boxes) = digits.sudoku.map(|it| [it.rows(), it.columns()]) else {
            let demands = Demands { boxes: None, diagonal: digits.diagonal };
            let mut shapes = shapes(order).filter(|it| it.m < LARGEST_BLOCK);
            let design = shapes
                .find_map(|shape| plain(shape, demands))
                .or_else(|| bordered(order, demands))?;
            let sides = [design.shape.m; 2];
            return Some(Self::of(design, None, sides, digits.diagonal));
        };
        // Where the boxes allow Latin diagonals, those are quicker to find than others.
        let of_four = shapes(order).find(|it| it.m == 4);
        let latin = of_four.and_then(|shape| Self::with_boxes(shape, boxes, [2, 2], true));
        if latin.is_some() || digits.diagonal {
            return latin;
        }
        shapes(order).find_map(|shape @ Shape { m, .. }| {
            let mut sides = [[m, 1], [1, m]].into_iter().chain((m == 4).then_some([2, 2]));
            sides.find_map(|sides| Self::with_boxes(shape, boxes, sides, false))
        })
    }

    fn with_boxes(shape: Shape, boxes: Sides, block_boxes: Sides, diagonal: bool) -> Option<Self> {
        let master_boxes = [0, 1].map(|side| boxes[side] / block_boxes[side]);
        if master_boxes[0] * master_boxes[1] != shape.q
            || block_boxes == [2, 2] && shape.q < LEAST_BOXED
            || shape.q < LEAST_REDEALT && !boxes.contains(&shape.m)
        {
            return None;
        }
        let design = plain(shape, Demands { boxes: Some(master_boxes), diagonal })?;
        Some(Self::of(design, Some(boxes), block_boxes, diagonal))
    }

    fn of(mut design: Design, boxes: Option<Sides>, block_boxes: Sides, diagonal: bool) -> Self {
        let m = design.shape.m;
        let mut orders = (0..m).permutations(m).collect_vec();
        if block_boxes == [2, 2] {
            design.fillings[0] = sudoku_fillings(&design.fillings[0]);
            orders.retain(|order| order[0] / 2 == order[1] / 2);
        }
        Self { design, boxes, block_boxes, orders, has_latin_diagonals: diagonal }
    }
}

/// The shapes with no border.
fn shapes(order: usize) -> impl Iterator<Item = Shape> {
    let fitting =
        BLOCKS.into_iter().filter(move |&(m, least)| order.is_multiple_of(m) && order / m >= least);
    // An odd number of centred digits cannot sum to 0 at an even order. The signs that make up for
    // that need a field of order 8 or 16.
    let shapes = fitting.map(move |(m, _)| Shape { m, q: order / m, u: 0 });
    shapes.filter(|it| it.m == 4 || it.q % 2 == 1 || [8, 16].contains(&it.q))
}

fn plain(shape: Shape, demands: Demands) -> Option<Design> {
    // A pair of order 3 has no transversal for a diagonal to follow.
    if demands.diagonal && shape.m == 3 {
        return None;
    }
    let master = match FieldSquares::new(shape.q, demands).first(2) {
        Some(squares) => squares,
        None if demands.boxes.is_some() => return None,
        None if demands.diagonal && shape.q > LARGEST_SOUGHT => return None,
        None => {
            let kind = SetKind { diagonal: demands.diagonal, ..SetKind::default() };
            let set = Set::new(shape.q, kind, Some(2)).ok()?;
            let square = |index| Some(from_grid(&set.square(index).ok()?));
            vec![square(0)?, square(1)?]
        }
    };
    Some(Design::plain(shape, cells_of(&master)))
}

fn bordered(order: usize, demands: Demands) -> Option<Design> {
    let widths = BORDERS.into_iter().filter(|&u| u % 4 == order % 4 && u < order);
    let shapes = widths.map(|u| Shape { m: 4, q: (order - u) / 4, u });
    // A band needs a plain block, as the bordered ones have little choice left when it is dealt. It needs another
    // if Latin diagonals pin one and the master is the smallest.
    let plain_blocks = |q: usize| if demands.diagonal && q == LEAST_BORDERED { 2 } else { 1 };
    shapes.filter(|it| it.q >= LEAST_BORDERED.max(it.u + plain_blocks(it.q))).find_map(
        |shape @ Shape { m, q, u }| {
            if let Some(corner) = FieldSquares::new(u, demands).first(2) {
                let squares = FieldSquares::new(q, demands).first(3)?;
                let third = squares[2].iter().copied().collect_vec();
                let design = Design::plain(shape, cells_of(&squares));
                Some(design.with_wilson_border(&third, &cells_of(&corner)))
            } else {
                let corner =
                    FieldSquares::new(m + u, demands).first(2).filter(|_| u == 3 && q % 2 == 1)?;
                let squares = FieldSquares::new(q, demands).first(2 + u)?;
                let design = Design::plain(shape, cells_of(&squares));
                Some(design.with_wojtas_border(&squares[2..], &cells_of(&corner)))
            }
        },
    )
}

/// The ways to order the lines of these pairs of order 4 that give them 2x2 boxes.
fn sudoku_fillings(fillings: &[Vec<Quadruple>]) -> Vec<Vec<Quadruple>> {
    // Only which lines are paired matters, and there are three ways to pair four.
    let pairings = [[0, 1, 2, 3], [0, 2, 1, 3], [0, 2, 3, 1]];
    let ordered = iproduct!(fillings, pairings, pairings).map(|(cells, rows, columns)| {
        cold::sorted(cells.iter().map(|&[i, j, a, b]| [rows[i], columns[j], a, b]))
    });
    ordered.filter(|cells| has_boxes(cells)).collect()
}

/// Whether each 2x2 box of a pair of order 4 holds every a and every b.
fn has_boxes(cells: &[Quadruple]) -> bool {
    let mut seen = [0_u8; 4];
    for &[row, column, a, b] in cells {
        seen[row / 2 * 2 + column / 2] |= 1 << a | 1 << (4 + b);
    }
    seen == [u8::MAX; 4]
}
