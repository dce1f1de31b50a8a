//! Self-orthogonal squares with a cyclic symmetry, by two exact covers.
//!
//! The rows, the columns and the symbols are the residues modulo an odd g, and u fixed points. Write a cell as a block
//! (row, column, symbol, the symbol of the transposed cell). A few base blocks, shifted g ways and transposed, then
//! give the square, provided that each two places of them differ by every residue but 0 once. The blocks
//! (x, x, x, x) supply the difference 0, and a square of order u joins the fixed points.
//!
//! Moving rows and columns alike keeps a square self-orthogonal. So it can be made diagonal if its lines can be
//! paired off such that the cells where partners cross hold every symbol. That is the second cover.

use bimagic_grid::{Random, cold};
use itertools::{Itertools, iproduct};

use super::exists;
use crate::cover::Cover;
use crate::square::{Square, rearranged, set_corner};

/// A base block. `None` is a fixed point.
type Block = [Option<usize>; 4];

/// The number of fixed points. A block with one has fewer differences to meet, so there are as many as can be.
/// But unless 3 divides g, the antidiagonal needs a block with none.
pub fn fixed_points(order: usize) -> usize {
    let fits =
        |u: usize, g: usize| exists(u) && g % 2 == 1 && (g > 2 * u + 1 || g.is_multiple_of(3));
    (1..=(order - 1) / 3).rev().find(|&u| fits(u, order - u)).unwrap_or(1)
}

/// A square of this order, with the `corner` on its fixed points.
pub fn square(order: usize, corner: &Square) -> Square {
    let (cover, random) =
        (Cover::new(base_blocks(order - corner.nrows(), corner.nrows())), &mut Random::new(0, 0));
    loop {
        let square = cover.find_map(random, &mut |blocks| Some(developed(order, blocks, corner)));
        if let Some(square) =
            square.and_then(|square| with_antidiagonal(&square, corner.nrows(), random))
        {
            return square;
        }
    }
}

/// Every base block, with the differences that it covers. Of the two places that a difference is between, only
/// the kinds matter: transposing turns a row and a symbol into a column and a transposed symbol.
fn base_blocks(g: usize, u: usize) -> impl Iterator<Item = (Block, Vec<(usize, usize)>)> {
    const LINES: usize = 0;
    const SYMBOLS: usize = 1;
    const ALIKE: usize = 2;
    const UNLIKE: usize = 3;
    /// Each of the blocks with no fixed point takes one of these, which sets their number.
    const SLOT: usize = 4;
    let kinds = [
        (0, 1, LINES),
        (2, 3, SYMBOLS),
        (0, 2, ALIKE),
        (1, 3, ALIKE),
        (1, 2, UNLIKE),
        (0, 3, UNLIKE),
    ];
    let with_fixed = iproduct!(1..g, 1..g).flat_map(|(x, y)| {
        [[None, Some(0), Some(x), Some(y)], [Some(0), Some(x), None, Some(y)]]
            .map(|block| (block, None))
    });
    let without = iproduct!(0..g / 2 - u, 1..=g / 2, 1..g, 1..g)
        .map(|(slot, x, y, z)| ([0, x, y, z].map(Some), Some(slot)));
    with_fixed.chain(without).filter_map(move |(block, slot)| {
        let differences = kinds.iter().filter_map(|&(from, to, kind)| {
            let difference = (g + block[to]? - block[from]?) % g;
            Some((kind, if kind < ALIKE { difference.min(g - difference) } else { difference }))
        });
        let mut items = differences.collect_vec();
        let is_sound = items.iter().all(|item| item.1 != 0)
            && items.iter().tuple_combinations().all(|(a, b)| a != b);
        items.extend(slot.map(|slot| (SLOT, slot)));
        is_sound.then_some((block, items))
    })
}

fn developed(order: usize, blocks: &[&Block], corner: &Square) -> Square {
    let g = order - corner.nrows();
    let mut square = Square::from_shape_fn((order, order), |(row, _)| row);
    set_corner(&mut square, g, corner);
    let mut next_fixed = [g; 4];
    for block in blocks {
        for shift in 0..g {
            let [row, column, symbol, transposed] = std::array::from_fn(|place| {
                block[place].map_or(next_fixed[place], |it| (it + shift) % g)
            });
            (square[(row, column)], square[(column, row)]) = (symbol, transposed);
        }
        block.iter().positions(Option::is_none).for_each(|place| next_fixed[place] += 1);
    }
    square
}

/// The square with partners opposite each other, if a short search finds them. At an odd order, the line in the
/// centre is its own partner.
///
/// Suppose that r lines of the corner, which has order u, have partners outside it. Then r other pairs must supply
/// the corner's missing symbols, and the remaining g - 3r lines must make pairs that have none of its symbols. Such
/// pairs are scarce, so r is as large as can be. The search would be slow to learn these numbers, and is told them.
fn with_antidiagonal(square: &Square, u: usize, random: &mut Random) -> Option<Square> {
    let (order, g) = (square.nrows(), square.nrows() - u);
    let r = (0..=u).rev().step_by(2).find(|r| 3 * r <= g)?;
    // The corner's other lines keep their partners on its own antidiagonal.
    let is_settled = |line: usize| line >= g && 2 * (line - g).min(order - 1 - line) < u - r;
    let pairs = iproduct!(0..order, 0..order).filter(|&(i, j)| i < j || i == j && order % 2 == 1);
    let pairs =
        pairs.filter(
            |&(i, j)| if is_settled(i) || is_settled(j) { i + j == g + order - 1 } else { i < g },
        );
    let mut options = Vec::new();
    for (i, j) in pairs {
        let symbols = [square[(i, j)], square[(j, i)]];
        let items = [i, j, order + symbols[0], order + symbols[1]];
        // The centre takes one more item, and so does each scarce pair.
        let with_slot = |slot: usize| ([i, j], [&items[..], &[2 * order + slot]].concat());
        if i == j {
            options.push(with_slot(0));
        } else if j < g && symbols.iter().all(|&it| it < g) {
            options.extend((1..=(g - 3 * r) / 2).map(with_slot));
        } else {
            options.push(([i, j], items.to_vec()));
        }
    }
    let cover = Cover::new(options);
    let pairs =
        cover.find_map(random, &mut |pairs| Some(pairs.iter().map(|&&it| it).collect_vec()))?;
    let pairs = cold::sorted_by_key(pairs, |&[i, j]| i == j);
    let lines = pairs
        .iter()
        .map(|it| it[0])
        .chain(pairs.iter().rev().map(|it| it[1]))
        .dedup()
        .collect_vec();
    Some(rearranged(square, &lines, &lines))
}
