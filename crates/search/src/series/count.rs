//! Counting series without listing them.
//!
//! The numbers are decided from the greatest down. Choices that leave the same sums to be made up
//! are merged into one state with a count, and [`Bounds`] drops the states that cannot finish.
//! Taking a number subtracts its key, which keeps a sorted list sorted, so each step is a merge.
//!
//! From degree 3 hardly any choices merge, and the series are counted by their [`halves`] instead.

use itertools::Itertools;

use super::bounds::{Bounds, Moments};
use super::{PowerSums, halves};
use crate::meter::Meter;
use crate::points::Points;

/// The most states kept at once: about 1 GB.
const MOST_STATES: usize = 30_000_000;

/// The number of series of 1 to n²; `None` if the states are too many, or `meter` says stop.
pub fn count(sums: &PowerSums, meter: &Meter) -> Option<u128> {
    if sums.degree >= 3 {
        return halves::count(sums, meter);
    }
    let ends = sums.fields.as_ref()?;
    let field = |key: u64, j: usize| {
        let start = j.checked_sub(1).map_or(0, |before| ends[before]);
        (key & ((1 << ends[j]) - 1)) >> start
    };
    let moments = |key: u64| -> Moments {
        std::array::from_fn(|j| if j < ends.len() { field(key, j) as i64 } else { 0 })
    };
    let pool = Points::first(sums.values.len()).iter().collect_vec();
    let bounds = Bounds::new(sums, &pool);

    // `states[k]` holds the keys that k more numbers must make up, and in how many ways each arose.
    let mut states: Vec<Vec<(u64, u128)>> = vec![Vec::new(); sums.order + 2];
    states[sums.order].push((sums.target, 1));
    let mut merged = Vec::new();
    for (index, &taken) in sums.keys.iter().enumerate().rev() {
        let fits = |key: u64| (0..ends.len()).all(|j| field(key, j) >= field(taken, j));
        for lacking in 0..=sums.order {
            let alive = |state: &(u64, u128)| bounds.allow(lacking, index, moments(state.0));
            let without = states[lacking].iter().copied().filter(alive);
            let with = states[lacking + 1].iter().filter(|state| fits(state.0));
            let with = with.map(|&(key, ways)| (key - taken, ways)).filter(alive);
            let join = |a: (u64, u128), b: (u64, u128)| {
                if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
            };
            merged.clear();
            merged.extend(without.merge_by(with, |a, b| a.0 <= b.0).coalesce(join));
            states[lacking].clone_from(&merged);
            meter.visit(merged.len()).continue_value()?;
        }
        if states.iter().map(Vec::len).sum::<usize>() > MOST_STATES {
            return None;
        }
    }
    Some(states[0].iter().filter(|state| state.0 == 0).map(|state| state.1).sum())
}
