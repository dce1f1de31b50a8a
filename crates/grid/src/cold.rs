//! Stable sorting, for code whose speed does not matter.
//!
//! The standard library compiles some two thousand lines anew for each type and each comparison. These
//! functions all share one sort of indices, which keeps the build short.

use std::cmp::Ordering;

/// The items in increasing order.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    sorted_by(items, T::cmp)
}

/// The items in increasing order of their keys.
pub fn sorted_by_key<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<T> {
    sorted_by(items, |a, b| key(a).cmp(&key(b)))
}

/// The items in the order of a comparison.
pub fn sorted_by<T>(
    items: impl IntoIterator<Item = T>,
    compare: impl Fn(&T, &T) -> Ordering,
) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    let exchanges = exchanges(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, &other) in exchanges.iter().enumerate() {
        items.swap(place, other);
    }
    items
}

/// For each place in turn, the place to exchange it with, so that the items end up sorted.
fn exchanges(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that stood at an earlier place has been exchanged away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[test]
fn the_order_is_that_of_the_standard_stable_sort() {
    let mut random = crate::Random::new(0, 0);
    for count in 0..200 {
        let mut items: Vec<_> = (0..count).map(|index| (random.below(20), index)).collect();
        let ours = sorted_by_key(items.clone(), |item| item.0);
        items.sort_by_key(|item| item.0);
        assert_eq!(ours, items);
    }
}
