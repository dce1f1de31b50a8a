//! The labellings of the magnitudes 1 to K, as a tree with one level for each bit.
//!
//! A labelling sends the magnitudes to themselves, in any order and with any signs. Sums that are 0 are
//! also 0 modulo 2, 4, 8 and so on, and modulo 2^j they depend only on the last j bits of the labels. So
//! the labels are settled one bit at a time, and at each bit every equation rules out half of them.
//!
//! A node of the tree is a whole labelling, which stands for all that share its last j bits. A *lift*
//! renames its labels so that those bits stay, and the next bit of some labels changes.

use std::array::from_fn;

/// The labels from -15 to 15 differ in this many last bits.
pub const BITS: usize = 5;

/// The label of each magnitude from 1 to K.
#[derive(Clone, Copy)]
pub struct Labelling<const K: usize>(pub [i8; K]);

impl<const K: usize> Labelling<K> {
    pub fn identity() -> Self {
        Self(from_fn(|k| k as i8 + 1))
    }

    /// The new value of a coordinate.
    pub fn of(&self, coordinate: i8) -> i8 {
        let magnitude = usize::from(coordinate.unsigned_abs());
        magnitude.checked_sub(1).map_or(0, |k| coordinate.signum() * self.0[k])
    }

    /// This labelling, followed by another.
    pub fn then(&self, other: &Self) -> Self {
        Self(self.0.map(|label| other.of(label)))
    }
}

/// The lifts that keep the last `known` bits: one for each way to change the next.
pub fn lifts<const K: usize>(known: usize) -> Vec<Labelling<K>> {
    let lift = |changed: usize| {
        let (mut labels, mut is_used) = (Labelling::identity(), [false; K]);
        for (k, label) in labels.0.iter_mut().enumerate() {
            let residue = i32::from(*label) + ((changed as i32 >> k & 1) << known);
            let mut unused =
                (1..=K as i8).filter(|&it| !is_used[it as usize - 1]).flat_map(|it| [it, -it]);
            *label = unused.find(|&it| (i32::from(it) - residue) % (2 << known) == 0)?;
            is_used[usize::from(label.unsigned_abs()) - 1] = true;
        }
        Some(labels)
    };
    // Negating all the labels changes no sum's size, so of two such labellings only one is reached.
    (0..1 << K).filter(|changed| known != 1 || changed & 1 == 0).filter_map(lift).collect()
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn the_leaves_are_all_the_labellings_up_to_sign() {
        let mut nodes = vec![Labelling::<6>::identity()];
        for known in 0..BITS {
            nodes = iproduct!(&nodes, lifts(known)).map(|(node, lift)| node.then(&lift)).collect();
        }
        assert!(nodes.iter().all(|it| it.0.iter().map(|x| x.abs()).sorted().eq(1..=6)));
        let signed = nodes.iter().flat_map(|it| [it.0, it.0.map(|x| -x)]);
        assert_eq!((2 * nodes.len(), signed.unique().count()), (720 << 6, 720 << 6));
        let leaves = |sizes: [usize; BITS]| sizes.iter().product::<usize>();
        assert_eq!(leaves(from_fn(|known| lifts::<9>(known).len())), 362_880 << 8);
    }
}
