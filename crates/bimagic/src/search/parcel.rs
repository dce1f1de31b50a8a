//! A result on its way from a search's thread to its reader.
//!
//! Memory that one thread takes and another gives back makes both wait for the allocator. That costs more
//! than finding a small square, so such a square travels as bytes, and is built again by its reader.

use crate::problem::Found;
use crate::{Entry, Grid};

/// The most cells of a square that travels so. That is order 10.
const MOST_CELLS: usize = 100;

pub enum Parcel {
    Bytes { order: u8, entries: [u8; MOST_CELLS] },
    Whole(Found),
}

impl Parcel {
    pub fn of(found: Found) -> Self {
        let Found::Square(square) = &found else { return Self::Whole(found) };
        let numbers = square.entries();
        if numbers.len() > MOST_CELLS || numbers.iter().fold(0, |all, it| all | it) >> u8::BITS != 0
        {
            return Self::Whole(found);
        }
        let mut entries = [0; MOST_CELLS];
        for (byte, &number) in entries.iter_mut().zip(numbers) {
            *byte = number as u8;
        }
        Self::Bytes { order: square.order() as u8, entries }
    }

    pub fn open(self) -> Found {
        match self {
            Self::Whole(found) => found,
            Self::Bytes { order, entries } => {
                let order = usize::from(order);
                let entries = entries[..order * order].iter().map(|&byte| Entry::from(byte));
                Found::Square(Grid::new(order, entries.collect()).expect("it was a grid"))
            }
        }
    }
}
