//! The condition on a line, as one 64-bit sum.
//!
//! Each number gets a *key* that holds all its powers, so that a line has the right power sums when
//! its keys add up to the target. For ordinary numbers the powers sit in separate bit fields, and
//! that is the whole test. Larger ones are hashed, and a match is confirmed exactly.

use bimagic_grid::{Entry, Random};
use num_bigint::{BigInt, BigUint};
use num_integer::gcd;

use crate::Error;
use crate::points::Points;

/// The power sums that every line of a square on given numbers must have.
#[derive(Clone, Debug)]
pub struct PowerSums {
    pub order: usize,
    pub degree: u32,
    /// The numbers in increasing order, moved to start at 0 and divided by their common step.
    /// That keeps equal power sums equal. Point `p` stands for `values[p]`.
    pub values: Vec<u128>,
    pub keys: Vec<u64>,
    pub target: u64,
    /// The sum of each power along a line.
    pub sums: Vec<BigUint>,
    /// Where each power's bit field ends, if they fit in a key.
    pub fields: Option<Vec<u32>>,
}

impl PowerSums {
    /// The condition for 0..n², or for any other arithmetic progression.
    pub fn normal(order: usize, degree: u32) -> Result<Self, Error> {
        Self::new(order, degree, &(1..=(order * order) as Entry).collect::<Vec<_>>())
    }

    /// The condition for n² distinct numbers in increasing order, unless a total rules it out.
    pub fn new(order: usize, degree: u32, numbers: &[Entry]) -> Result<Self, Error> {
        let gaps = numbers.iter().map(|number| number.abs_diff(numbers[0]));
        let step = gaps.clone().fold(0, gcd).max(1);
        let values: Vec<u128> = gaps.map(|gap| gap / step).collect();
        let mut sums = Vec::new();
        for power in 1..=degree {
            let total: BigUint = values.iter().map(|&value| BigUint::from(value).pow(power)).sum();
            if &total % order != BigUint::ZERO {
                return Err(Error::Impossible(indivisible(order, power, numbers, step)));
            }
            sums.push(total / order);
        }

        let largest = BigUint::from(values[values.len() - 1]);
        let ends = (1..=degree).scan(0, |end, power| {
            *end += (largest.pow(power) * order).bits() as u32;
            Some(*end)
        });
        let fields = Some(ends.collect::<Vec<_>>()).filter(|ends| ends.last() < Some(&64));
        let mut random = Random::new(0, 0);
        let factors: Vec<u64> = match &fields {
            Some(ends) => [0].iter().chain(ends).map(|start| 1 << start).collect(),
            None => (0..degree).map(|_| random.bits() | 1).collect(),
        };
        let key = |low_bits: &dyn Fn(u32) -> u64| {
            let terms =
                (1..=degree).zip(&factors).map(|(power, f)| low_bits(power).wrapping_mul(*f));
            terms.fold(0, u64::wrapping_add)
        };
        let keys = values.iter().map(|&value| key(&|power| (value as u64).wrapping_pow(power)));
        let target = key(&|power| sums[power as usize - 1].iter_u64_digits().next().unwrap_or(0));
        Ok(Self { order, degree, keys: keys.collect(), values, target, sums, fields })
    }

    pub fn key(&self, points: impl IntoIterator<Item = u8>) -> u64 {
        points.into_iter().fold(0, |sum, point| sum.wrapping_add(self.keys[usize::from(point)]))
    }

    /// Whether n points whose keys add up to the target are a series.
    #[inline]
    pub fn confirms(&self, points: impl Iterator<Item = u8> + Clone) -> bool {
        let value = |point: u8| BigUint::from(self.values[usize::from(point)]);
        let sum = |power| points.clone().map(|point| value(point).pow(power)).sum::<BigUint>();
        self.fields.is_some() || (1..=self.degree).map(sum).eq(self.sums.iter().cloned())
    }

    /// Whether n points are a series.
    pub fn hold_for(&self, points: Points) -> bool {
        self.key(points.iter()) == self.target && self.confirms(points.iter())
    }

    /// Whether the numbers pair off with a constant sum.
    pub fn are_symmetric(&self) -> bool {
        let largest = self.values[self.values.len() - 1];
        self.values.iter().zip(self.values.iter().rev()).all(|(low, high)| *low == largest - high)
    }
}

/// Why the total of one power cannot be shared among the rows.
fn indivisible(order: usize, power: u32, numbers: &[Entry], step: u128) -> String {
    let what = if power == 1 { "numbers".into() } else { format!("numbers to the power {power}") };
    let total: BigInt = numbers.iter().map(|&number| BigInt::from(number).pow(power)).sum();
    if &total % order != BigInt::ZERO {
        return format!("the {what} total {total}, which {order} rows cannot share equally");
    }
    let least = numbers[0];
    format!(
        "after subtracting {least} and dividing by {step}, the {what} have a total \
         that {order} rows cannot share equally"
    )
}
