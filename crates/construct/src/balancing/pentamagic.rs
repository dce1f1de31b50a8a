//! Pentamagic squares whose right half is the complement of their left half, mirrored.
//!
//! As at degree 4, the mirror sees to the odd powers along the rows. But signing a column one cell at
//! a time would now have a rarity of over 130 bits, so the columns are made of *clusters*. The cluster u
//! is the eight `centred` magnitudes from 8u - 7 to 8u + 7, for an odd u, with the Thue-Morse signs
//!
//! ```text
//! 8u-7  8u-5  8u-3  8u-1  8u+1  8u+3  8u+5  8u+7
//!   +     -     -     +     -     +     +     -
//! ```
//!
//! or their opposites. Those signs take a third difference. So a cluster's numbers sum to 0, their
//! cubes to a constant, and their fifth powers to a multiple of u² plus a constant. A column is right if
//! its clusters have the right sums of u² and u⁴, and if those of either sign have the same count and
//! the same sum of u².
//!
//! 1. **The diagonal** meets each left column in one cluster, so it is made of third differences of
//!    another shape: see [`Cube`].
//! 2. **Columns.** Share the clusters out among the left columns, and sign them.
//! 3. **Bands** of eight rows. Each takes one cluster from every left column, with the right sums of u²
//!    and u⁴.
//! 4. **Rows.** Each takes one number from every cluster of its band. Those numbers are close together,
//!    which keeps even the last two rows within reach.

use bimagic_balance::{Effort, Step, Vector};
use itertools::{Itertools, iproduct};

use super::centred::{even_powers, halving, line_sums, mirrored, negated, square};
use super::item::{Item, OpenLine, total};
use super::share::Sharing;
use super::supply::Supply;
use super::{Progress, Stage};

/// A column has few clusters for sums so rare, so it needs five bits of freedom for each.
const COLUMN_OPTIONS: usize = 32;

const SIGNS: [Item; 8] = [1, -1, -1, 1, -1, 1, 1, -1];

/// Eight numbers of the diagonal: those at the same two places of four consecutive clusters.
///
/// The diagonal takes a and -b from a column that holds a and b. So two places of equal sign give it a
/// first difference, and the signs + - - + along the clusters make that a third difference.
#[derive(Clone, Copy)]
struct Cube {
    first: Item,
    places: [usize; 2],
}

/// A left column's cluster on the diagonal, and the two numbers of it that the diagonal needs.
type OnDiagonal = (Item, [Item; 2]);

pub struct Pentamagic<'a> {
    /// A multiple of 32.
    pub order: usize,
    pub progress: Progress<'a>,
}

impl Pentamagic<'_> {
    /// The square, row by row, unless the effort ends first.
    pub fn square(&self, effort: &mut Effort) -> Option<Vec<Item>> {
        let order = self.order;
        let clusters = (1..(order * order / 8) as Item).step_by(2).collect_vec();
        let sums = total(clusters.iter().copied(), &even_powers);
        let share = |lines: usize| sums.map(|sum| sum / lines as i128);

        let diagonal = effort.retry(|effort| self.diagonal(&clusters, effort))?;
        let columns =
            effort.retry(|it| self.columns(&clusters, &diagonal, share(order / 2), it))?;
        let bands = effort.retry(|it| self.bands(&columns, share(order / 8), it))?;
        let mut left = vec![Vec::new(); order];
        for (index, band) in bands.iter().enumerate() {
            (self.progress)(Stage::Rows, 8 * index, order);
            let columns = 4 * index..4 * index + 4;
            let pins = columns.clone().flat_map(|column| {
                // The column may hold a and -b, or else b and -a.
                let [a, b] = diagonal[column].1;
                let pair = if numbers(band[column]).contains(&a) { [a, -b] } else { [b, -a] };
                pair.map(|item| (column, item))
            });
            let pins = pins.collect_vec();
            let rows = effort.retry(|effort| self.rows(band, &pins, effort))?;
            let places = columns.flat_map(|column| [column, order - 1 - column]);
            places.zip(rows).for_each(|(place, row)| left[place] = row);
        }
        Some(mirrored(order, |row, column| left[row][column]))
    }

    /// One cube from each of n/8 runs of the clusters, and signs for the cubes.
    fn diagonal(&self, clusters: &[Item], effort: &mut Effort) -> Option<Vec<OnDiagonal>> {
        let places =
            (0..8).tuple_combinations().filter(|&(p, q)| SIGNS[p] == SIGNS[q]).collect_vec();
        let cubes_in = |run: &[Item]| {
            let cubes = iproduct!(&run[..run.len() - 3], &places);
            cubes.map(|(&first, &(p, q))| Cube { first, places: [p, q] }).collect_vec()
        };
        let lists = clusters.chunks(self.order / 2).map(cubes_in).collect_vec();
        let mut step = Step::new(line_sums(self.order, &even_powers));
        for cubes in &lists {
            let sums = |cube: &Cube| total(cube.crossings(1).flat_map(|it| it.1), &even_powers);
            step.push(cubes.iter().map(sums));
        }
        let mut solutions = step.solutions();
        loop {
            let chosen = lists.iter().zip(solutions.next(effort)?).map(|(cubes, it)| cubes[it]);
            let cubes = chosen.collect_vec();
            let signs = halving(cubes.iter().map(|cube| cube.odd_sums()), [0; 2]);
            if let Some(signs) = signs.and_then(|step| step.solve(effort)) {
                let signed =
                    cubes.iter().zip(signs).flat_map(|(cube, it)| cube.crossings([1, -1][it]));
                // Neighbouring columns would otherwise have alike pins, and so would the last two.
                let mut crossings = signed.collect_vec();
                effort.random.shuffle(&mut crossings);
                return Some(crossings);
            }
        }
    }

    /// The signed clusters of each left column, beginning with that on the diagonal.
    fn columns(
        &self,
        clusters: &[Item],
        diagonal: &[OnDiagonal],
        target: Vector<2>,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let mut supply = Supply::free(clusters.to_vec(), self.order / 8);
        supply.remove(&diagonal.iter().map(|it| (0, it.0)).collect_vec());
        let sign = |_, clusters: Vec<Item>, effort: &mut Effort| {
            let step = halving(clusters.iter().map(|&u| [1, square(u)[0]]), [0; 2])?;
            Some(negated(&clusters, &step.solve(effort)?))
        };
        let line = |&(u, _): &OnDiagonal| OpenLine::new(target, vec![(0, u)], &even_powers);
        let lines = diagonal.iter().map(line).collect_vec();
        let progress = |done| (self.progress)(Stage::Columns, done, self.order / 2);
        let sharing = Sharing {
            accept: Some(&sign),
            options_each: COLUMN_OPTIONS,
            ..Sharing::new(&lines, &even_powers, &progress)
        };
        sharing.fill(supply, effort)
    }

    /// Each band's cluster of each column. Band k has those on the diagonal in the columns from 4k.
    fn bands(
        &self,
        columns: &[Vec<Item>],
        target: Vector<2>,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let mut rest = columns.iter().map(|column| column[1..].to_vec()).collect_vec();
        rest.iter_mut().for_each(|clusters| effort.random.shuffle(clusters));
        let pins = columns.iter().map(|column| column[0]).enumerate().collect_vec();
        let lines = pins.chunks(4).map(|pins| OpenLine::new(target, pins.to_vec(), &even_powers));
        let progress = |_| (self.progress)(Stage::Rows, 0, self.order);
        let lines = lines.collect_vec();
        let sharing = Sharing::new(&lines, &even_powers, &progress);
        sharing.fill(Supply::crossing(rest), effort)
    }

    /// The left halves of a band's rows, which have one pin each.
    fn rows(
        &self,
        band: &[Item],
        pins: &[(usize, Item)],
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let mut supply = Supply::crossing(band.iter().map(|&u| numbers(u).into()).collect());
        supply.remove(pins);
        let target = line_sums(self.order, &even_powers).map(|sum| sum / 2);
        let lines =
            pins.iter().map(|&pin| OpenLine::new(target, vec![pin], &even_powers)).collect_vec();
        Sharing::new(&lines, &even_powers, &|_| ()).fill(supply, effort)
    }
}

/// The signed numbers of a cluster. Those of -u are their negatives.
fn numbers(u: Item) -> [Item; 8] {
    std::array::from_fn(|place| u.signum() * SIGNS[place] * magnitude(u.abs(), place))
}

fn magnitude(u: Item, place: usize) -> Item {
    8 * u - 7 + 2 * place as Item
}

impl Cube {
    fn crossings(self, sign: Item) -> impl Iterator<Item = OnDiagonal> {
        (self.first..).step_by(2).zip(&SIGNS[..4]).map(move |(u, along)| {
            let [a, b] = self.places.map(|place| sign * along * magnitude(u, place));
            (u, [a, -b])
        })
    }

    /// Its sums of cubes and of fifth powers, reduced to the least integers that are equivalent. With
    /// sides 2d, 16 and 32 and the centre c, they are multiples of d and of d(3c² + d² + 320).
    fn odd_sums(self) -> Vector<2> {
        let [p, q] = self.places.map(|place| i128::from(magnitude(self.first, place)));
        let (d, centre) = ((q - p) / 2, (p + q) / 2 + 24);
        [d, (3 * d * centre * centre + d * d * d - d) / 6]
    }
}
