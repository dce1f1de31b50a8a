//! From what a search finds to what its user asked for.
//!
//! A property need not be constant on a class. So a class counts if any member qualifies, and is
//! represented by its least qualifying member.

use bimagic_classify::{Equivalence, EssentialMap, essential_maps, essential_maps_up_to_rotation};

use crate::enumeration::Sink;
use crate::meter::{Flow, GO, Meter};

/// A test of one record.
pub type Filter = Box<dyn Fn(&[u8]) -> bool + Send + Sync>;

/// Which squares are results.
#[derive(Default)]
pub struct Selection {
    /// The engine sees only to `Rotation` and `Essential`.
    pub up_to: Equivalence,
    /// What a square must pass to qualify, the cheapest first.
    pub filters: Vec<Filter>,
}

impl Selection {
    pub(crate) fn first_require(&mut self, filter: impl Fn(&[u8]) -> bool + Send + Sync + 'static) {
        self.filters.insert(0, Box::new(filter));
    }

    /// Whether every square is a result.
    pub(crate) fn takes_all(&self) -> bool {
        self.filters.is_empty() && self.up_to == Equivalence::None
    }

    pub(crate) fn qualifies(&self, square: &[u8]) -> bool {
        self.filters.iter().all(|filter| filter(square))
    }

    /// How many of the essential maps, from the first, make up one class.
    fn class_size(&self, order: usize) -> usize {
        match self.up_to {
            Equivalence::Essential => essential_size(order),
            Equivalence::Rotation => essential_size(order.min(2)),
            _ => 1,
        }
    }

    /// The results in any essential class of squares with distinct entries, if all qualify.
    pub(crate) fn results_per_class(&self, order: usize) -> Option<u128> {
        self.filters.is_empty().then(|| (essential_size(order) / self.class_size(order)) as u128)
    }

    /// Delivers the results among the essential images of a square with distinct entries.
    pub(crate) fn class(&self, square: &[u8], meter: &Meter, sink: &mut Sink) -> Flow {
        let order = square.len().isqrt();
        let (size, mut least, mut member) = (self.class_size(order), Vec::new(), Vec::new());
        for (index, map) in essential_maps(order).enumerate() {
            meter.visit(0)?;
            // A count needs no least member, only one.
            if least.is_empty() || !sink.only_counts() && has_lesser_image(square, &map, &least) {
                rearrange(square, &map, &mut member);
                if self.qualifies(&member) {
                    std::mem::swap(&mut least, &mut member);
                }
            }
            if (index + 1) % size == 0 && !least.is_empty() {
                sink.push(&least)?;
                least.clear();
            }
        }
        GO
    }

    /// Delivers the results among those essential images that have the square's own rows, and whose maps
    /// are `allowed`. That must not depend on reflections.
    pub(crate) fn untransposed(
        &self,
        square: &[u8],
        allowed: impl Fn(&EssentialMap) -> bool,
        meter: &Meter,
        sink: &mut Sink,
    ) -> Flow {
        let (order, mut member, mut least) = (square.len().isqrt(), Vec::new(), Vec::new());
        for map in essential_maps_up_to_rotation(order) {
            meter.visit(0)?;
            if !allowed(&map) {
                continue;
            }
            for image in map.mirrored().take(essential_size(order)) {
                rearrange(square, &image, &mut member);
                if self.up_to != Equivalence::Essential {
                    self.single(&member, meter, sink)?;
                } else if (least.is_empty() || member < least) && self.qualifies(&member) {
                    std::mem::swap(&mut least, &mut member);
                }
            }
        }
        // Only the least of them can stand for their essential class.
        if least.is_empty() { GO } else { self.single(&least, meter, sink) }
    }

    /// Delivers a square if it represents its class. The filters must hold the whole question,
    /// apart from what is constant on a class.
    pub(crate) fn single(&self, square: &[u8], meter: &Meter, sink: &mut Sink) -> Flow {
        if !self.qualifies(square) {
            return GO;
        }
        let (order, mut member) = (square.len().isqrt(), Vec::new());
        for map in essential_maps(order).take(self.class_size(order)).skip(1) {
            meter.visit(0)?;
            if has_lesser_image(square, &map, square) {
                rearrange(square, &map, &mut member);
                if self.qualifies(&member) {
                    return GO;
                }
            }
        }
        sink.push(square)
    }
}

/// The number of essential maps.
fn essential_size(order: usize) -> usize {
    if order == 1 { 1 } else { (1..=order / 2).fold(4, |size, pair| size * 2 * pair) }
}

/// Whether the image of `square` is less than `other`. The first cell nearly always settles it.
fn has_lesser_image(square: &[u8], map: &EssentialMap, other: &[u8]) -> bool {
    map.cells().map(|cell| &square[cell]).lt(other)
}

/// Makes `image` the image of `square`.
fn rearrange(square: &[u8], map: &EssentialMap, image: &mut Vec<u8>) {
    let order = map.rows().len();
    let (down, across) = if map.transposes() { (1, order) } else { (order, 1) };
    let mut offsets = [0; crate::MAX_LATIN_ORDER];
    offsets.iter_mut().zip(map.columns()).for_each(|(offset, column)| *offset = column * across);
    image.resize(square.len(), 0);
    for (row, out) in map.rows().zip(image.chunks_exact_mut(order)) {
        let row = &square[row * down..];
        out.iter_mut().zip(&offsets).for_each(|(cell, &offset)| *cell = row[offset]);
    }
}
