//! The numbers of a square, reduced to the smallest that behave alike.
//!
//! Shifting and scaling keeps a square multimagic. So each number x becomes the item
//! y = (x - least)/spacing, where the spacing is the greatest common divisor of the differences.
//!
//! The points (y, y²) generate a lattice, which has a basis (1, c), (0, m). In that basis a point is
//! (y, y(y - c)/m), and these are the sums that a step works with. For the numbers 1 to n², c is 1 and
//! m is 2.

use bimagic_balance::Vector;
use bimagic_grid::Entry;
use itertools::Itertools;
use num_integer::Integer;

use super::item::Item;
use crate::Error;

/// The greatest item.
const MOST: Item = 1 << 30;

pub struct Numbers {
    pub least: Entry,
    pub spacing: u128,
    /// In increasing order, from 0.
    pub items: Vec<Item>,
    /// The c and the m above: every item has y² ≡ cy modulo m.
    pub slope: i128,
    pub modulus: i128,
}

impl Numbers {
    pub fn consecutive(least: Entry, count: usize) -> Self {
        Self { least, spacing: 1, items: (0..count as Item).collect(), slope: 1, modulus: 2 }
    }

    /// Reduces three or more numbers, which are distinct and in increasing order.
    pub fn new(numbers: &[Entry]) -> Result<Self, Error> {
        let least = numbers[0];
        let gaps = numbers.iter().map(|number| number.abs_diff(least));
        let spacing = gaps.clone().fold(0, |divisor: u128, gap| divisor.gcd(&gap));
        let items = gaps.map(|gap| Item::try_from(gap / spacing).ok().filter(|&it| it <= MOST));
        let items: Vec<_> = items.collect::<Option<_>>().ok_or_else(|| {
            Error::Unknown(format!(
                "the numbers are too far apart: from the least to the greatest may be {MOST} times \
                 the greatest common divisor of their differences, and no more"
            ))
        })?;
        // Euclid's algorithm on the first coordinates leaves multiples of (0, m) behind.
        let (mut basis, mut modulus) = ([0_i128; 2], 0_i128);
        for y in items.iter().map(|&item| i128::from(item)) {
            let mut point = [y, y * y];
            while point[0] != 0 {
                let times = basis[0] / point[0];
                (basis, point) = (point, [0, 1].map(|k| basis[k] - times * point[k]));
            }
            modulus = modulus.gcd(&point[1]);
            basis[1] = basis[1].checked_rem_euclid(modulus).unwrap_or(basis[1]);
        }
        Ok(Self { least, spacing, items, slope: basis[1], modulus })
    }

    /// The sums of the first D powers, for D of 1 or 2.
    pub fn weigh<const D: usize>(&self, item: Item) -> Vector<D> {
        let y = i128::from(item);
        std::array::from_fn(
            |power| if power == 0 { y } else { y * (y - self.slope) / self.modulus },
        )
    }

    pub fn number(&self, item: Item) -> Entry {
        self.least.wrapping_add_unsigned(self.spacing * item as u128)
    }

    pub fn item(&self, number: Entry) -> Option<Item> {
        let place = self.items.binary_search_by_key(&number, |&item| self.number(item));
        place.ok().map(|place| self.items[place])
    }

    pub fn are_evenly_spaced(&self) -> bool {
        self.ends()[1] as usize + 1 == self.items.len()
    }

    /// The least and the greatest number.
    pub fn ends(&self) -> [Item; 2] {
        self.items.iter().copied().minmax().into_option().map_or([0; 2], Into::into)
    }
}

#[test]
fn squares_of_odd_numbers_that_three_does_not_divide_have_a_larger_modulus() {
    // With x = 2y + 5, x² ≡ 1 modulo 24 says that y² + 5y ≡ 0 modulo 6.
    let numbers = Numbers::new(&[5, 7, 11, 13, 17, 19, 23, 29, 31]).unwrap();
    assert_eq!((numbers.spacing, numbers.slope, numbers.modulus), (2, 1, 6));
    assert_eq!((numbers.item(23), numbers.item(25), numbers.number(13)), (Some(9), None, 31));
}
