//! Tetramagic squares whose right half is the complement of their left half, mirrored.
//!
//! In `centred` numbers, column n+1-j is minus column j. Then the odd powers cancel along every row,
//! only the left columns need solving, and the antidiagonal is minus the diagonal. Even powers see
//! only the magnitudes, so four sums are met as two and then two more.
//!
//! 1. **Rows.** Share the magnitudes out among the left halves of the rows, with the right sums of
//!    squares and fourth powers. Half a row has too few cells to be fitted in last.
//! 2. **The diagonal** takes one magnitude from each row, with the right even sums, and then signs
//!    that make its odd sums 0.
//! 3. **Columns.** Each does the same, with its two cells on the diagonals as pins.

use bimagic_balance::Effort;
use itertools::Itertools;

use super::centred::{even_powers, line_sums, magnitudes, mirrored, signed};
use super::item::{Item, OpenLine};
use super::share::Sharing;
use super::supply::Supply;
use super::{Progress, Stage};

/// Up to this order the last two lines take hundreds of attempts, and the line before them costs as
/// much as an attempt does.
const BY_PAIRS: usize = 56;
const _: () = assert!(4 * BY_PAIRS <= super::last_four::MOST_IN_LAST_FOUR);

pub struct Tetramagic<'a> {
    /// A multiple of 4.
    pub order: usize,
    pub progress: Progress<'a>,
}

impl Tetramagic<'_> {
    /// The square, row by row, unless the effort ends first.
    pub fn square(&self, effort: &mut Effort) -> Option<Vec<Item>> {
        let rows = effort.retry(|effort| self.rows(effort))?;
        let left = effort.retry(|effort| self.columns(Supply::crossing(rows.clone()), effort))?;
        Some(mirrored(self.order, |row, column| left[column][row]))
    }

    /// The magnitudes of each row.
    fn rows(&self, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let order = self.order;
        let target = line_sums(order, &even_powers).map(|sum| sum / 2);
        let lines = vec![OpenLine::new(target, Vec::new(), &even_powers); order];
        let progress = |done| (self.progress)(Stage::Rows, done, order);
        let sharing = Sharing::new(&lines, &even_powers, &progress);
        let mut rows = self.fill(&sharing, Supply::free(magnitudes(order), order / 2), effort)?;
        rows.iter_mut().for_each(|row| effort.random.shuffle(row));
        Some(rows)
    }

    /// The left columns, with their signs.
    fn columns(&self, mut supply: Supply, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let (order, target) = (self.order, line_sums(self.order, &even_powers));
        let line = OpenLine::new(target, Vec::new(), &even_powers);
        let taken = supply.menu(&line, &even_powers, effort).solve(effort)?;
        let diagonal = signed(&taken.iter().map(|&(_, item)| item).collect_vec(), &[], effort)?;
        supply.remove(&taken);

        // The lower half of the diagonal is in the right columns, so the left ones have its mirror.
        let pins = |column: usize| {
            let lower = order - 1 - column;
            [(column, diagonal[column]), (lower, -diagonal[lower])]
        };
        let sign = |column: usize, mut items: Vec<Item>, effort: &mut Effort| {
            let [(upper, a), (lower, b)] = pins(column);
            items.remove(lower);
            items.remove(upper);
            let mut items = signed(&items, &[a, b], effort)?;
            items.insert(upper, a);
            items.insert(lower, b);
            Some(items)
        };
        let line = |column| OpenLine::new(target, pins(column).into(), &even_powers);
        let lines = (0..order / 2).map(line).collect_vec();
        let progress = |done| (self.progress)(Stage::Columns, done, order / 2);
        let sharing =
            Sharing { accept: Some(&sign), ..Sharing::new(&lines, &even_powers, &progress) };
        self.fill(&sharing, supply, effort)
    }

    fn fill(
        &self,
        sharing: &Sharing<2>,
        supply: Supply,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        if self.order <= BY_PAIRS {
            sharing.fill_with_pairs(supply, effort)
        } else {
            sharing.fill(supply, effort)
        }
    }
}
