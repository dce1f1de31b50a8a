//! *Fives*: numbers of distinct magnitudes that sum to 0, as do their cubes, such as 1, 5, 9, -7, -8.
//!
//! Three have one sign and two the other. Given the three, the sum and the product of the other two
//! are known, so they are the roots of a quadratic. A multiple of a five is a five, so a short list
//! serves every order.

use std::collections::HashSet;

use bimagic_grid::Random;
use itertools::Itertools;

use super::item::Item;

/// The fives are listed up to this magnitude, which gives some hundreds.
const MOST_MAGNITUDE: Item = 256;

/// How many are drawn for each that is wanted, before a choice that has run into a corner is dropped.
const DRAWS_PER_FIVE: usize = 256;

pub struct Fives {
    listed: Vec<[Item; 5]>,
    /// The greatest number of the square, counted from its middle.
    most: Item,
}

impl Fives {
    /// Those for a square of this odd order.
    pub fn new(order: usize) -> Self {
        let most = (order * order / 2) as Item;
        let (limit, mut listed) = (most.min(MOST_MAGNITUDE), Vec::new());
        for (a, b, c) in (1..=limit).tuple_combinations() {
            // d³ + e³ is (d + e)³ - 3de(d + e), and a³ + b³ + c³ is (a + b + c)³ - 3(a + b)(b + c)(c + a).
            let (sum, multiple) = (a + b + c, (a + b) * (b + c) * (c + a));
            if multiple % sum != 0 {
                continue;
            }
            let discriminant = sum * sum - 4 * (multiple / sum);
            if let Some(gap) = discriminant.checked_isqrt().filter(|it| it * it == discriminant) {
                let five = [a, b, c, (gap - sum) / 2, (-gap - sum) / 2];
                if -five[4] <= limit && five.iter().map(|it| it.abs()).all_unique() {
                    listed.push(five);
                }
            }
        }
        Self { listed, most }
    }

    /// Random fives of `centred` numbers, each in a random order, no two of which share a magnitude.
    ///
    /// Each is made nearly as large as it can be, since one of its numbers must stand for an average
    /// cell.
    pub fn disjoint(&self, count: usize, random: &mut Random) -> Option<Vec<[Item; 5]>> {
        let (mut chosen, mut used) = (Vec::new(), HashSet::new());
        for _ in 0..DRAWS_PER_FIVE * count {
            let five = self.listed[random.below(self.listed.len())];
            let most = self.most / five[2].max(-five[4]);
            let times = most - random.below(most as usize / 4 + 1) as Item;
            let sign = [2, -2][random.below(2)];
            let mut five = five.map(|it| sign * times * it);
            let is_large = five.iter().any(|it| 2 * it.abs() >= 3 * self.most);
            if is_large && five.iter().all(|it| !used.contains(&it.abs())) {
                used.extend(five.map(Item::abs));
                random.shuffle(&mut five);
                chosen.push(five);
            }
            if chosen.len() == count {
                return Some(chosen);
            }
        }
        None
    }
}

#[test]
fn the_fives_are_those_that_trying_every_set_gives() {
    let is_five = |set: &Vec<Item>| {
        let splits = set.iter().copied().tuple_combinations::<(_, _)>();
        splits.into_iter().any(|(d, e)| {
            [1, 3]
                .iter()
                .all(|&k| set.iter().map(|x| x.pow(k)).sum::<Item>() == 2 * (d.pow(k) + e.pow(k)))
        })
    };
    let slow = (1..=24).combinations(5).filter(is_five).collect_vec();
    let sizes = |five: &[Item; 5]| five.iter().map(|it| it.abs()).sorted().collect_vec();
    assert!(slow.contains(&vec![1, 5, 7, 8, 9]));
    assert_eq!(Fives::new(7).listed.iter().map(sizes).sorted().collect_vec(), slow);
}
