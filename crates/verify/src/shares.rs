//! Whether shapes other than lines hold their share of the total.

use bimagic_grid::Entry;

use crate::family::Parts;
use crate::place::Place;
use crate::sum::{Number, Share, in_bits};
use crate::witness::{Verdict, Witness};
use crate::{Analysis, Pattern};

impl Analysis<'_> {
    pub(crate) fn associative(&self) -> Verdict {
        self.balanced(&[Pattern::Opposite])?;
        self.reaches(&Parts::MAGIC, 1)
    }

    /// A magic square stays magic without its border exactly when the two ends of each inner line
    /// hold their share. That takes one look at each cell, not one for each border.
    pub(crate) fn bordered(&self) -> Verdict {
        Pattern::Borders.fits(self.order()).map_err(Witness::Order)?;
        self.reaches(&Parts::MAGIC, 1)?;
        self.balanced(&[Pattern::Borders])
    }

    /// Checks that each place of each of these patterns holds its share.
    pub(crate) fn balanced(&self, patterns: &[Pattern]) -> Verdict {
        in_bits!(self.bits_for(1), self.balanced_in(patterns))
    }

    fn balanced_in<T: Number>(&self, patterns: &[Pattern]) -> Verdict {
        let (order, total) = (self.order(), self.total::<T>());
        for pattern in patterns {
            pattern.fits(order).map_err(Witness::Order)?;
            pattern.each_place(order, None, |place| self.has_share(place, &total))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn sum_of<T: Number>(&self, place: Place) -> T {
        let (order, mut sum) = (self.order(), T::of(0));
        for step in 0..place.size(order) {
            sum += &T::of(self.grid[place.cell(step, order)]);
        }
        sum
    }

    #[inline]
    fn has_share<T: Number>(&self, place: Place, total: &T) -> Verdict {
        let order = self.order();
        // Each arm is compiled for its own shape, so that the shape is not looked at for each cell.
        let sum: T = match place {
            Place::Pair(..) => self.sum_of(place),
            Place::Block(_) => self.sum_of(place),
            Place::Bent(..) => self.sum_of(place),
            _ => self.sum_of(place),
        };
        let (size, cells) = (place.size(order), order * order);
        if sum.clone() * T::of(cells as Entry) == total.clone() * T::of(size as Entry) {
            return Ok(());
        }
        Err(self.why(|| {
            let share = Share::new(total.clone(), size, order).to_fraction();
            Witness::Sum { place, power: 1, sum: sum.into_sum(), share }
        }))
    }
}
