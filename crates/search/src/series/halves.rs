//! Counting the series of 1 to n² by meeting in the middle.
//!
//! A series is cut into its greater numbers and its lesser ones. The complement of a series is a
//! series, so a lesser half is the complement of a greater one, and one routine lists both. The halves
//! are matched by their keys, for one sum at a time, which keeps the memory small.

use std::ops::ControlFlow::Break;

use itertools::Itertools;

use super::PowerSums;
use super::bounds::{Bounds, Moments, minus};
use crate::meter::{Flow, GO, Meter};
use crate::points::{MAX_ENGINE_ORDER, Points};

/// The most halves kept at once: about 1 GB with their table.
const MOST_HALVES: usize = 30_000_000;

/// The numbers of a half, from the outermost in. Any places after them are unused.
type Half = [u8; MAX_ENGINE_ORDER / 2];

/// The number of series; `None` if the halves of one sum are too many, or `meter` says stop.
pub fn count(sums: &PowerSums, meter: &Meter) -> Option<u128> {
    let (order, top) = (sums.order, sums.values.len() - 1);
    let bounds = &Bounds::new(sums, &Points::first(top + 1).iter().collect_vec());
    let (lesser, greater) = (order / 2, order - order / 2);
    let halves = |size: usize| Halves { bounds, meter, size, others: order - size };
    let goal = bounds.goal(sums);
    let (mut stored, mut count) = (Vec::new(), 0);
    for low_sum in 0..=goal[0] / 2 {
        stored.clear();
        let mut store = |half: &Half| {
            stored.push(*half);
            if stored.len() > MOST_HALVES { Break(()) } else { GO }
        };
        let mirrored_sum = (lesser * top) as i64 - low_sum;
        halves(lesser).list(mirrored_sum, top + 1, goal, &mut store).continue_value()?;

        let low = |index: usize| {
            let half: &Half = &stored[index];
            half[..lesser].iter().map(|&point| top as u8 - point)
        };
        let table = KeyTable::new((0..stored.len()).map(|index| sums.key(low(index))).collect());
        let mut complete = |half: &Half| {
            let high = half[..greater].iter().copied();
            for index in table.places(sums.target.wrapping_sub(sums.key(high.clone()))) {
                let is_below = low(index).all(|point| point < half[greater - 1]);
                count += u128::from(is_below && sums.confirms(low(index).chain(high.clone())));
            }
            GO
        };
        // At an even order the greater halves are those that were just listed.
        let flow = if lesser == greater {
            stored.iter().try_for_each(complete)
        } else {
            halves(greater).list(goal[0] - low_sum, top + 1, goal, &mut complete)
        };
        flow.continue_value()?;
    }
    Some(count)
}

/// Lists the sets that might be the greatest `size` numbers of a series.
struct Halves<'a> {
    bounds: &'a Bounds,
    meter: &'a Meter<'a>,
    size: usize,
    /// How many numbers lie below them.
    others: usize,
}

impl Halves<'_> {
    /// Those with this `sum`, among so many points, for a series with these `moments`.
    fn list(
        &self,
        sum: i64,
        among: usize,
        moments: Moments,
        found: &mut impl FnMut(&Half) -> Flow,
    ) -> Flow {
        self.extend(&mut Half::default(), self.size, sum, among, moments, found)
    }

    /// The same, where the last `lacking` numbers of the half are still to be chosen.
    fn extend(
        &self,
        half: &mut Half,
        lacking: usize,
        sum: i64,
        among: usize,
        moments: Moments,
        found: &mut impl FnMut(&Half) -> Flow,
    ) -> Flow {
        if lacking == 0 {
            return if sum == 0 { found(half) } else { GO };
        }
        self.meter.visit(1)?;
        // The next number is above the mean of those that lack, and those are above that of the others.
        let (count, floor) = (lacking as i64, (moments[0] - sum) / self.others.max(1) as i64);
        let least = (sum + count * (count - 1) / 2 + count - 1) / count;
        let most = (sum - (count - 1) * floor).min(among as i64 - 1);
        for point in least.max(floor).max(0)..=most {
            let index = point as usize;
            let rest = minus(moments, self.bounds.at(index));
            if self.bounds.allow(self.others + lacking - 1, index, rest) {
                half[self.size - lacking] = point as u8;
                self.extend(half, lacking - 1, sum - point, index, rest, found)?;
            }
        }
        GO
    }
}

/// Finds the places of a key in a list. Keys with the same hash form a chain.
struct KeyTable {
    keys: Vec<u64>,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl KeyTable {
    const END: u32 = u32::MAX;

    fn new(keys: Vec<u64>) -> Self {
        let first = vec![Self::END; (2 * keys.len()).next_power_of_two()];
        let mut table = Self { keys, first, next: Vec::new() };
        for place in 0..table.keys.len() {
            let hash = table.hash(table.keys[place]);
            table.next.push(std::mem::replace(&mut table.first[hash], place as u32));
        }
        table
    }

    fn hash(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & (self.first.len() - 1)
    }

    fn places(&self, key: u64) -> impl Iterator<Item = usize> {
        let link = |place: u32| (place != Self::END).then_some(place as usize);
        let chain =
            std::iter::successors(link(self.first[self.hash(key)]), move |&it| link(self.next[it]));
        chain.filter(move |&place| self.keys[place] == key)
    }
}
