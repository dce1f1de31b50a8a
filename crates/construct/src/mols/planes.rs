//! Designs from pairwise balanced designs, by the construction of Bose, Shrikhande and Parker.
//!
//! In a pairwise balanced design any two points lie on one *line*. Put an idempotent design on each line, and
//! add the block (x, x, ..., x) for each point x: that is a design on all the points. Ours are a finite plane less
//! an *arc*, which is a set of points with no three on a line. So the lines have three consecutive sizes.
//!
//! Making a design idempotent costs a square, and the shortest lines can least afford that. But a line needs no
//! hole at a point that it *keeps* for itself, in place of the added block, and one hole costs nothing. So a square
//! is saved if each shortest line can keep all its points but one, with no point kept twice.

use std::collections::HashMap;

use bimagic_grid::cold;
use itertools::{Itertools, iproduct};

use super::design::TransversalDesign;
use crate::field::Field;

/// The largest arc that is removed, and the largest whose shortest lines can keep their points.
const LARGEST_ARC: usize = 7;
const LARGEST_KEEPING: usize = 5;

/// Every plane from this order on has such arcs, and smaller ones give nothing new.
const LEAST_PLANE: usize = 7;

#[derive(Clone)]
pub struct Plane {
    description: String,
    /// The points of each line, with those that it does not keep last; and their number.
    lines: Vec<(Vec<usize>, usize)>,
    order: usize,
}

/// The best plane for order `n` that gives more than `floor` squares, with their number. `counts` holds the
/// number of squares at each smaller order.
pub fn best(n: usize, floor: usize, counts: &[usize]) -> Option<(usize, Plane)> {
    let fields = (n.isqrt().max(LEAST_PLANE)..=n.isqrt() + 1).filter_map(Field::new);
    let planes = iproduct!(fields, [false, true], [false, true]).filter_map(
        |(field, is_projective, keeps)| {
            let (q, size) = (field.order, field.order + usize::from(is_projective));
            let points = if is_projective { q * q + q + 1 } else { q * q };
            let arcs = if keeps { 2..=LARGEST_KEEPING } else { 0..=LARGEST_ARC };
            let arc = points.checked_sub(n).filter(|it| arcs.contains(it))?;
            let of_line = |lost: usize| counts[size - lost] - usize::from(!keeps || lost < 2);
            let count = (0..=arc.min(2)).map(of_line).min().filter(|&count| count > floor)?;
            if keeps && counts[size - 2] > of_line(0).min(of_line(1)) {
                return None;
            }
            let all = lines(field, is_projective);
            let take = |arc: &[usize]| without(&all, arc, points, keeps);
            let lines = find_arc(&mut [0, 1, q][..arc.min(3)].to_vec(), arc, points, &all, &take)?;
            let name = if is_projective { "projective" } else { "affine" };
            let less = if arc > 0 { format!(" less an arc of size {arc}") } else { String::new() };
            let description =
                format!("a pairwise balanced design, the {name} plane of order {q}{less}");
            Some((count, Plane { description, lines, order: n }))
        },
    );
    planes.max_by_key(|plane| plane.0)
}

/// The lines of a plane. Its finite points are the blocks of the field's widest design, and each group of that is
/// a class of parallel lines.
fn lines(field: Field, is_projective: bool) -> Vec<Vec<usize>> {
    let (q, design) = (field.order, TransversalDesign::of_field(field, field.order + 1));
    let finite = iproduct!(0..=q, 0..q as u16).map(|(group, value)| {
        let points = design.blocks().positions(|block| block[group] == value);
        points.chain(is_projective.then_some(q * q + group)).collect()
    });
    finite.chain(is_projective.then(|| (q * q..=q * q + q).collect())).collect()
}

/// Offers `take` each way to extend an `arc` to this size, until it gives a result.
fn find_arc<T>(
    arc: &mut Vec<usize>,
    size: usize,
    points: usize,
    lines: &[Vec<usize>],
    take: &dyn Fn(&[usize]) -> Option<T>,
) -> Option<T> {
    if arc.len() == size {
        return take(arc);
    }
    let secants = lines
        .iter()
        .filter(|line| arc.iter().filter(|it| line.contains(it)).count() == 2)
        .collect_vec();
    (0..points).filter(|point| !secants.iter().any(|line| line.contains(point))).find_map(|point| {
        arc.push(point);
        let found = find_arc(arc, size, points, lines, take);
        arc.pop();
        found
    })
}

/// The lines without an arc, as in a [`Plane`]. If `keeps` is set, the shortest must be able to keep their points.
fn without(
    lines: &[Vec<usize>],
    arc: &[usize],
    points: usize,
    keeps: bool,
) -> Option<Vec<(Vec<usize>, usize)>> {
    let is_short =
        |line: &Vec<usize>| keeps && arc.iter().filter(|it| line.contains(it)).count() == 2;
    let (short, long): (Vec<_>, Vec<_>) = lines.iter().cloned().partition(is_short);
    let crossings = (0..points).filter(|point| !arc.contains(point)).filter_map(|point| {
        let through = short.iter().positions(|line| line.contains(&point));
        let (first, second) = through.collect_tuple()?;
        Some([(first, point), (second, point)])
    });
    // An arc this small has at most two of its shortest lines through any other point. One must yield it.
    let crossings = Some(crossings.collect_vec()).filter(|all| all.len() <= short.len())?;
    let yielded = crossings
        .into_iter()
        .multi_cartesian_product()
        .find(|it| it.iter().map(|it| it.0).all_unique())?;
    let short = short.into_iter().enumerate().map(|(index, line)| {
        let lost = yielded.iter().find(|it| it.0 == index).map(|it| it.1);
        let line = cold::sorted_by_key(line, |&point| Some(point) == lost);
        (line, Some(usize::from(lost.is_some())))
    });
    let renumbered = short.chain(long.into_iter().map(|line| (line, None))).map(|(line, holes)| {
        let left = line.into_iter().filter(|point| !arc.contains(point));
        let line =
            left.map(|point| point - arc.iter().filter(|&&it| it < point).count()).collect_vec();
        let holes = holes.unwrap_or(line.len());
        (line, holes)
    });
    Some(renumbered.collect())
}

impl Plane {
    /// The method in words, and the orders that it uses.
    pub fn describe(&self) -> (String, Vec<usize>) {
        (self.description.clone(), self.lines.iter().map(|line| line.0.len()).collect())
    }

    /// The design, given one of any smaller order and width.
    pub fn design(
        &self,
        width: usize,
        smaller: &dyn Fn(usize, usize) -> TransversalDesign,
    ) -> TransversalDesign {
        let (mut design, mut pieces) =
            (TransversalDesign::empty(self.order, width), HashMap::new());
        let mut is_kept = vec![false; self.order];
        for &(ref line, holes) in &self.lines {
            let piece = pieces.entry((line.len(), holes)).or_insert_with(|| match holes {
                0 | 1 => smaller(line.len(), width).with_holes(holes),
                _ => smaller(line.len(), width + 1).idempotent(),
            });
            design.paste(piece, |_, own| line[own]);
            line[..line.len() - holes].iter().for_each(|&point| is_kept[point] = true);
        }
        is_kept.iter().positions(|it| !it).for_each(|point| design.push(vec![point; width]));
        design
    }
}
