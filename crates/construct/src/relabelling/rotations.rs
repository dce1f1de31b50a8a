//! Pairs of order 17 with all eight symmetries of the square of points.
//!
//! A rotation takes rows to rows, and a reflection takes rows to columns. Four base rows and the centre row
//! thus give every line. A rotation by a right angle negates a·b, so the centre row, which it fixes, sums
//! to 0 by itself. The order must be 4k + 1 for this.
//!
//! Every column is the image g(S) of a row S under a reflection g. So row R meets it in one point when
//! just one point p of R has g(p) in S. That point and its image are a *placement*, which covers:
//!
//! - the crossing (R, S, g). If S is R, then p is on the mirror of g;
//! - the orbit of p under the eight symmetries, as no point may be used twice;
//! - the two digits of each point, in its row. The centre row holds all rotations of its points, so
//!   there a digit is its magnitude.
//!
//! If Latin diagonals are wanted, the rotations fix them too, which needs k to be even. The main
//! diagonal is then the origin and all rotations of four points, one from each base row. They are
//! taken from the crossings of rows 0 and 1, and of rows 2 and 3, for a reflection and its negative.
//! Their mirror images then lie in the same rows and columns, and are the antidiagonal. Both are Latin
//! when the four points have every magnitude once, which is eight more things to cover. Such pairs take
//! about eight times as long to find.

use std::array::from_fn;

use bimagic_balance::Effort;
use bimagic_grid::cold;
use itertools::{Itertools, iproduct};

use super::lifts::{BITS, Labelling, lifts};
use super::{Point, number};
use crate::cover::Cover;
use crate::diagonals;
use crate::square::{Square, from_entries};

const ORDER: usize = 17;

/// The base rows.
const BASE_ROWS: usize = ORDER / 4;

/// The largest coordinate.
const MAGNITUDES: usize = ORDER / 2;

/// The first two are negatives of each other, and place the diagonals.
const REFLECTIONS: [fn(Point) -> Point; 4] =
    [|[a, b]| [b, a], |[a, b]| [-b, -a], |[a, b]| [-a, b], |[a, b]| [a, -b]];

/// Something to be covered once. Row number `BASE_ROWS` is the centre row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Demand {
    Crossing { rows: [usize; 2], reflection: usize },
    Orbit([u8; 2]),
    Digit { row: usize, kind: usize, value: i8 },
    OnDiagonal(u8),
}

struct Placement {
    /// Each point with its row. A point on a mirror stands here twice.
    points: [(usize, Point); 2],
    on_diagonal: Option<Point>,
}

/// A symmetric pair.
struct Net {
    base_rows: [Vec<Point>; BASE_ROWS],
    /// One of each four rotations on the main diagonal.
    diagonal: Vec<Point>,
}

/// A bimagic square on the numbers from 0, unless the effort ends first.
pub fn square(is_diagonal: bool, effort: &mut Effort) -> Option<Square> {
    let (cover, levels) = (Cover::new(placements(is_diagonal)), from_fn(lifts));
    let square = effort.first(&|effort| {
        cover.find_map(&mut effort.random, &mut |chosen| {
            let net = Net::of(chosen);
            let labels = net.labels(&levels, Labelling::identity(), 0)?;
            let numbers = net.cells().into_iter().map(|it| number(it.map(|x| labels.of(x)), ORDER));
            Some(from_entries(numbers.collect()))
        })
    })?;
    if is_diagonal {
        Some(square)
    } else {
        effort.retry(|effort| diagonals::arrange(&square, effort))
    }
}

/// Every placement, with what it covers.
fn placements(is_diagonal: bool) -> impl Iterator<Item = (Placement, Vec<Demand>)> {
    let most = MAGNITUDES as i8;
    let crossings = iproduct!(0..BASE_ROWS, 0..=BASE_ROWS, 0..4)
        .filter(|&(r, s, g)| r <= s && (s < BASE_ROWS || g == 0));
    iproduct!(crossings, -most..=most, -most..=most).filter_map(move |((r, s, g), a, b)| {
        let (point, image) = ([a, b], REFLECTIONS[g]([a, b]));
        let is_on_a_mirror = REFLECTIONS.iter().any(|it| it(point) == point);
        if point == [0, 0] || if r == s { image != point } else { is_on_a_mirror } {
            return None;
        }
        let [x, y] = point.map(i8::unsigned_abs);
        let mut items = vec![
            Demand::Crossing { rows: [r, s], reflection: g },
            Demand::Orbit([x.min(y), x.max(y)]),
        ];
        let points = [(r, point), (s, image)];
        for ((row, point), kind) in iproduct!(points, 0..2) {
            let (kind, value) =
                if row == BASE_ROWS { (0, point[kind].abs()) } else { (kind, point[kind]) };
            items.push(Demand::Digit { row, kind, value });
        }
        let on_diagonal = (is_diagonal && r % 2 == 0 && s == r + 1 && g < 2).then(|| points[g].1);
        items.extend(on_diagonal.iter().flat_map(|_| [x, y].map(Demand::OnDiagonal)));
        Some((Placement { points, on_diagonal }, items))
    })
}

impl Net {
    fn of(chosen: &[&Placement]) -> Self {
        let points = || chosen.iter().flat_map(|it| it.points).dedup();
        let row = |row: usize| points().filter(|it| it.0 == row).map(|it| it.1).collect();
        let diagonal = chosen.iter().filter_map(|it| it.on_diagonal).collect();
        Self { base_rows: from_fn(row), diagonal }
    }

    /// Extends labels, the same for both digits, whose last `known` bits give every base row the sum 0.
    fn labels(
        &self,
        levels: &[Vec<Labelling<MAGNITUDES>>; BITS],
        labels: Labelling<MAGNITUDES>,
        known: usize,
    ) -> Option<Labelling<MAGNITUDES>> {
        let product = |&[a, b]: &Point| i32::from(labels.of(a)) * i32::from(labels.of(b));
        let settled = if known == BITS { -1 } else { (1 << known) - 1 };
        if self.base_rows.iter().any(|row| row.iter().map(product).sum::<i32>() & settled != 0) {
            return None;
        }
        let Some(lifts) = levels.get(known) else { return Some(labels) };
        lifts.iter().find_map(|lift| self.labels(levels, labels.then(lift), known + 1))
    }

    /// The points of the whole pair, row by row.
    fn cells(&self) -> Vec<Point> {
        let turned = |point: Point, turns: usize| (0..turns).fold(point, |[a, b], _| [-b, a]);
        // The centre row has every point that no image of a base row has.
        let mut row_of = [4 * BASE_ROWS; ORDER * ORDER];
        for (row, points) in self.base_rows.iter().enumerate() {
            for (&point, turns) in iproduct!(points, 0..4) {
                row_of[number(turned(point, turns), ORDER)] = 4 * row + turns;
            }
        }
        // Opposite cells of the main diagonal hold opposite points. If there is one, it puts all lines in order.
        let upper =
            iproduct!(&self.diagonal, 0..2).map(|(&it, turns)| turned(it, turns)).collect_vec();
        let lower = upper.iter().rev().map(|&it| turned(it, 2));
        let diagonal = upper.iter().copied().chain([[0, 0]]).chain(lower).collect_vec();
        let lines =
            |point: Point| [point, REFLECTIONS[0](point)].map(|it| row_of[number(it, ORDER)]);
        let place = |point: Point, side: usize| {
            let line = lines(point)[side];
            (diagonal.iter().position(|&it| lines(it)[side] == line), line)
        };
        let most = MAGNITUDES as i8;
        let points = iproduct!(-most..=most, -most..=most).map(|(a, b)| [a, b]);
        let placed = cold::sorted(points.map(|it| (place(it, 0), place(it, 1), it)));
        placed.iter().map(|it| it.2).collect()
    }
}
