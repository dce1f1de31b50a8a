//! Wilson's construction, for order n = mt + u.
//!
//! Take a *master* design of order t with some spare groups. Keep u points of the spare groups, and drop their
//! other points. Each point of an ordinary group becomes m points, and each kept point becomes one new point in
//! every group. A master block with s kept points is replaced by a design of order m + s, which has a hole at
//! each new point. The new points that come of one spare group are then joined by a design of their own.
//!
//! So the orders m + s are needed for every s that occurs, and the art is to choose the kept points so that few do.
//!
//! | Spare groups | Kept points | Values of s |
//! |---|---|---|
//! | None, which is MacNeish's product | | 0 |
//! | One or two | Any | 0, 1, and with two groups 2 |
//! | Three, which *thwart* each other | No block has three, or none has none | 0, 1, 2 or else 1, 2, 3 |
//! | u, which make a *spike* | Those of one block | 0, 1, and u in that block, which needs no holes |

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::design::TransversalDesign;
use crate::field::Field;

#[derive(Clone)]
pub struct Truncation {
    m: usize,
    t: usize,
    /// The points that each spare group keeps.
    kept: Vec<Range<usize>>,
    is_spike: bool,
}

/// The best way to build order `n` that gives more than `floor` squares, with their number; or the first that gives
/// `enough`. `counts` holds the number of squares at each smaller order.
pub fn best(
    n: usize,
    mut floor: usize,
    enough: usize,
    counts: &[usize],
) -> Option<(usize, Truncation)> {
    // A tie goes to the earlier way, so the products, which are the simplest, come first.
    let products = (3..=n / 2).filter(|&t| n.is_multiple_of(t)).map(|t| (t, n / t..=n / t));
    let others = (3..=n / 2).map(|t| (t, (n / t).saturating_sub(3).max(2)..=n / t));
    let mut best = None;
    for (t, values_of_m) in products.chain(others) {
        if floor >= enough {
            break;
        }
        if counts[t] <= floor {
            continue;
        }
        for m in values_of_m.rev() {
            let ways = Ways { m, t, u: n - m * t, floor, counts };
            let all = [ways.in_groups(0), ways.in_groups(1), ways.in_groups(2), ways.spike()];
            for (count, way) in
                all.into_iter().chain([false, true].map(|it| ways.thwart(it))).flatten()
            {
                if count > floor {
                    (floor, best) = (count, Some((count, way)));
                }
            }
        }
    }
    best
}

/// The ways to add u points to the product of m and t.
struct Ways<'a> {
    m: usize,
    t: usize,
    u: usize,
    floor: usize,
    counts: &'a [usize],
}

impl Ways<'_> {
    fn in_groups(&self, groups: usize) -> Option<(usize, Truncation)> {
        let (count, sizes) = self.split(self.u, groups, self.bound(groups, 0..=groups)?)?;
        Some((count, self.keeping(sizes.into_iter().map(|size| 0..size).collect())))
    }

    fn spike(&self) -> Option<(usize, Truncation)> {
        let count = self.bound(self.u, [0, 1, self.u]).filter(|_| self.u > 1)?;
        Field::new(self.t)?;
        Some((count, Truncation { is_spike: true, ..self.keeping(vec![0..1; self.u]) }))
    }

    /// The spare groups hold x + y, y and x modulo a prime. If the least values of x and of y are marked, and
    /// the greatest of x + y, then no block has three marks while they number t + 1 at most. Either the marked
    /// points are kept, or with `keeps_most` the others are.
    fn thwart(&self, keeps_most: bool) -> Option<(usize, Truncation)> {
        let (t, least) = (self.t, usize::from(keeps_most));
        let marks = if keeps_most { (3 * t).checked_sub(self.u)? } else { self.u };
        let bound = self.bound(3, least..least + 3).filter(|_| marks <= t + 1)?;
        Field::new(t).filter(|field| field.degree == 1)?;
        let (count, sizes) = self.split(self.u, 3, bound)?;
        let run = |(group, size)| if (group == 0) == keeps_most { 0..size } else { t - size..t };
        Some((count, self.keeping(sizes.into_iter().enumerate().map(run).collect())))
    }

    /// The squares that the master and its blocks allow, if they pass the floor.
    fn bound(&self, groups: usize, values_of_s: impl IntoIterator<Item = usize>) -> Option<usize> {
        let of_master = self.counts[self.t].checked_sub(groups)?;
        let count =
            values_of_s.into_iter().map(|s| self.counts[self.m + s]).fold(of_master, usize::min);
        (count > self.floor).then_some(count)
    }

    /// The best sizes for so many groups that keep `points` in all, with the squares that they allow.
    fn split(&self, points: usize, groups: usize, bound: usize) -> Option<(usize, Vec<usize>)> {
        if groups == 0 {
            return (points == 0).then(|| (bound, Vec::new()));
        }
        // The sizes increase, so the last takes what is left.
        let sizes =
            points.saturating_sub((groups - 1) * self.t).max(1)..=(points / groups).min(self.t);
        let splits = sizes.filter(|&size| self.counts[size] > self.floor).filter_map(|size| {
            let (count, rest) =
                self.split(points - size, groups - 1, bound.min(self.counts[size]))?;
            Some((count, [vec![size], rest].concat()))
        });
        splits.max_by_key(|split| split.0)
    }

    fn keeping(&self, kept: Vec<Range<usize>>) -> Truncation {
        Truncation { m: self.m, t: self.t, kept, is_spike: false }
    }
}

impl Truncation {
    /// The method in words, and the orders that it uses.
    pub fn describe(&self) -> (String, Vec<usize>) {
        let Self { m, t, ref kept, is_spike } = *self;
        let sizes = if is_spike { vec![kept.len()] } else { kept.iter().map(Range::len).collect() };
        let keeps_most = kept.len() == 3 && sizes.iter().sum::<usize>() > t + 1;
        let (name, values_of_s) = match kept.len() {
            u if is_spike => ("Wilson's construction with a spike", vec![0, 1, u]),
            0 => ("MacNeish's product", vec![0]),
            1 => ("Wilson's construction", vec![0, 1]),
            2 => ("Wilson's construction with two truncated groups", vec![0, 1, 2]),
            _ => {
                ("Wilson's construction with a thwart", vec![if keeps_most { 3 } else { 0 }, 1, 2])
            }
        };
        let sum =
            [format!("{m}·{t}")].into_iter().chain(sizes.iter().map(usize::to_string)).join(" + ");
        let orders = values_of_s.into_iter().map(|s| m + s).chain(kept.iter().map(Range::len));
        (format!("{name}, as {sum}"), orders.chain([t]).collect())
    }

    /// The design, given one of any smaller order and width.
    pub fn design(
        &self,
        width: usize,
        smaller: &dyn Fn(usize, usize) -> TransversalDesign,
    ) -> TransversalDesign {
        let Self { m, t, ref kept, is_spike } = *self;
        // The new points of each spare group begin at one of these, and the last is the order.
        let starts =
            (0..=kept.len()).map(|k| m * t + kept[..k].iter().map(Range::len).sum::<usize>());
        let starts = starts.collect_vec();
        let (mut design, mut pieces) =
            (TransversalDesign::empty(starts[kept.len()], width), HashMap::new());
        for block in smaller(t, width + kept.len()).blocks() {
            let spare =
                itertools::izip!(block[width..].iter().map(|&it| usize::from(it)), kept, &starts);
            let new = spare
                .filter(|it| it.1.contains(&it.0))
                .map(|(it, kept, start)| start + it - kept.start);
            let new = new.collect_vec();
            let holes = if is_spike && new.len() > 1 { 0 } else { new.len() };
            let piece = pieces
                .entry(new.len())
                .or_insert_with(|| smaller(m + new.len(), width).with_holes(holes));
            design.paste(piece, |group, own| {
                own.checked_sub(m).map_or(m * usize::from(block[group]) + own, |k| new[k])
            });
        }
        for (points, start) in kept.iter().zip(starts).filter(|_| !is_spike) {
            design.paste(&smaller(points.len(), width), |_, own| start + own);
        }
        design
    }
}
