//! The numbers to be placed, and the lines that wait for them.

use bimagic_balance::{Vector, sum};

/// A number to be placed.
pub type Item = i32;

/// What an item adds to the sums of a line.
pub type Weigh<'a, const D: usize> = &'a (dyn Fn(Item) -> Vector<D> + Sync);

/// A line that is to be filled.
#[derive(Clone)]
pub struct OpenLine<const D: usize> {
    /// The items that it already has, each with the group that it counts for.
    pub pins: Vec<(usize, Item)>,
    /// What its other items must sum to.
    pub need: Vector<D>,
}

impl<const D: usize> OpenLine<D> {
    /// A line whose items, the pinned ones included, must sum to `target`.
    pub fn new(target: Vector<D>, pins: Vec<(usize, Item)>, weigh: Weigh<D>) -> Self {
        let pinned = total(pins.iter().map(|pin| pin.1), weigh);
        Self { pins, need: std::array::from_fn(|k| target[k] - pinned[k]) }
    }
}

pub fn total<const D: usize>(items: impl IntoIterator<Item = Item>, weigh: Weigh<D>) -> Vector<D> {
    sum(items.into_iter().map(weigh))
}
