//! Short vectors of integers.

use std::array::from_fn;

/// An option, or a sum of options.
pub type Vector<const D: usize> = [i128; D];

/// The sum of some vectors.
pub fn sum<const D: usize>(vectors: impl IntoIterator<Item = Vector<D>>) -> Vector<D> {
    let mut sum = [0; D];
    for vector in vectors {
        for k in 0..D {
            sum[k] += vector[k];
        }
    }
    sum
}

pub fn difference<const D: usize>(a: &Vector<D>, b: &Vector<D>) -> Vector<D> {
    from_fn(|k| a[k] - b[k])
}

pub fn floats<const D: usize>(vector: Vector<D>) -> [f64; D] {
    // The processor converts 64 bits by itself, but 128 only through a slow routine.
    #[cold]
    fn wide(number: i128) -> f64 {
        number as f64
    }
    vector.map(|number| i64::try_from(number).map_or_else(|_| wide(number), |it| it as f64))
}
