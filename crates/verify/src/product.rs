//! Multiplicative magic squares.

use bimagic_grid::{Entry, Line};
use num_bigint::BigInt;

use crate::place::Place;
use crate::sum::Number;
use crate::witness::{Verdict, Witness};
use crate::{Analysis, Sum};

impl Analysis<'_> {
    pub(crate) fn multiplicative(&self) -> Verdict {
        // Products that differ nearly always differ in their last 64 bits.
        let last_bits =
            |row: &[Entry]| row.iter().fold(1u64, |all, &it| all.wrapping_mul(it as u64));
        let mut rows = self.grid.rows().map(last_bits);
        if !self.is_asked_why() && rows.next().zip(rows.next()).is_some_and(|(a, b)| a != b) {
            return Err(Witness::Unasked);
        }
        let model = self.sorted(Place::Line(Line::Row(0)));
        let first = product(&model);
        for line in Line::all(self.order()).skip(1) {
            // Lines with the same numbers need no multiplying, which spares large Latin squares.
            let entries = self.sorted(Place::Line(line));
            if entries != model
                && let product = product(&entries)
                && product != first
            {
                return Err(Witness::Product { line, product, first });
            }
        }
        Ok(())
    }

    pub(crate) fn sorted(&self, place: Place) -> Vec<Entry> {
        let mut entries: Vec<_> = place.cells(self.order()).map(|cell| self.grid[cell]).collect();
        entries.sort_unstable();
        entries
    }
}

fn product(entries: &[Entry]) -> Sum {
    if entries.contains(&0) {
        return Sum::from(0);
    }
    let small = entries.iter().try_fold(1, |product: Entry, &entry| product.checked_mul(entry));
    small.map_or_else(|| entries.iter().product::<BigInt>().into_sum(), Sum::from)
}
