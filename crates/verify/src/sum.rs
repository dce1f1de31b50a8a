//! Exact arithmetic, in the narrowest type that cannot overflow.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{AddAssign, Div, Mul, Rem};

use bimagic_grid::Entry;
use ethnum::I256;
use num_bigint::BigInt;
use num_integer::gcd;

/// An exact integer of any size. It prints in full, and converts to and from [`Entry`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum(Size);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Size {
    Small(i64),
    /// Only for numbers that do not fit the other, so that equal numbers look alike.
    Large(Box<BigInt>),
}

impl Sum {
    /// A count, which may be too large for an [`Entry`].
    #[doc(hidden)]
    pub fn of_count(count: u128) -> Self {
        Entry::try_from(count).map_or_else(|_| BigInt::from(count).into_sum(), Self::from)
    }

    /// The number, if it fits 128 bits.
    pub fn to_entry(&self) -> Option<Entry> {
        match &self.0 {
            Size::Small(number) => Some(Entry::from(*number)),
            Size::Large(number) => Entry::try_from(&**number).ok(),
        }
    }
}

impl Ord for Sum {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Size::Small(a), Size::Small(b)) => a.cmp(b),
            (Size::Small(a), Size::Large(b)) => BigInt::from(*a).cmp(b),
            (Size::Large(a), Size::Small(b)) => (**a).cmp(&BigInt::from(*b)),
            (Size::Large(a), Size::Large(b)) => a.cmp(b),
        }
    }
}

impl PartialOrd for Sum {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Entry> for Sum {
    fn from(number: Entry) -> Self {
        Self(
            i64::try_from(number)
                .map_or_else(|_| Size::Large(Box::new(number.into())), Size::Small),
        )
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Size::Small(number) => number.fmt(f),
            Size::Large(number) => number.fmt(f),
        }
    }
}

/// The sum of the `power`-th powers of `entries`, such as those of `grid.line(line)`.
pub fn power_sum(entries: impl IntoIterator<Item = Entry>, power: u8) -> Sum {
    // Terms go to `large` only when they would overflow `small`, so most sums allocate nothing.
    let (mut small, mut large): (Entry, Option<BigInt>) = (0, None);
    for entry in entries {
        // Checking a product of 64 bits is much quicker than checking one of 128.
        let narrow = i64::try_from(entry).ok().and_then(|it| it.checked_pow(power.into()));
        let term = narrow.map(Entry::from).or_else(|| entry.checked_pow(power.into()));
        match term.and_then(|term| small.checked_add(term)) {
            Some(sum) => small = sum,
            None => *large.get_or_insert_default() += BigInt::power(entry, power.into()),
        }
    }
    large.map_or_else(|| small.into(), |large| (large + small).into_sum())
}

/// A type to add powers in. [`in_bits`] picks one that is wide enough, so none of this overflows.
pub(crate) trait Number:
    Clone
    + PartialEq
    + for<'a> AddAssign<&'a Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
{
    fn of(entry: Entry) -> Self;

    fn into_sum(self) -> Sum;

    fn power(entry: Entry, power: u32) -> Self;
}

macro_rules! numbers {
    ($($type:ty: $of:expr, $into_sum:expr;)*) => {$(
        impl Number for $type {
            fn of(entry: Entry) -> Self {
                $of(entry)
            }

            fn into_sum(self) -> Sum {
                $into_sum(self)
            }

            #[inline]
            fn power(entry: Entry, power: u32) -> Self {
                Self::of(entry).pow(power)
            }
        }
    )*};
}

numbers! {
    i64: |entry| entry as i64, |number| Sum(Size::Small(number));
    i128: |entry| entry, Sum::from;
    I256: I256::new, |number: I256| BigInt::from_signed_bytes_le(&number.to_le_bytes()).into_sum();
    BigInt: BigInt::from, |number: BigInt| {
        Sum(i64::try_from(&number).map_or_else(|_| Size::Large(Box::new(number)), Size::Small))
    };
}

/// Calls a generic method with the narrowest [`Number`] that holds magnitudes below 2^`bits`.
macro_rules! in_bits {
    ($bits:expr, $receiver:ident.$method:ident($($argument:expr),*)) => {
        match $bits {
            0..64 => $receiver.$method::<i64>($($argument),*),
            64..128 => $receiver.$method::<i128>($($argument),*),
            128..256 => $receiver.$method::<ethnum::I256>($($argument),*),
            _ => $receiver.$method::<num_bigint::BigInt>($($argument),*),
        }
    };
}
pub(crate) use in_bits;

/// The fraction `total / parts`, which some cells should sum to.
pub(crate) struct Share<T> {
    numerator: T,
    denominator: usize,
}

impl<T: Number> Share<T> {
    /// What `cells` cells should hold of the `total` of a grid of this order, in lowest terms.
    pub fn new(total: T, cells: usize, order: usize) -> Self {
        let (total, parts) = (total * T::of(cells as Entry), order * order);
        let rest = (total.clone() % T::of(parts as Entry)).into_sum().to_entry();
        let common = gcd(parts, rest.map_or(1, |rest| rest.unsigned_abs() as usize));
        Self { numerator: total / T::of(common as Entry), denominator: parts / common }
    }

    pub fn whole(numerator: T) -> Self {
        Self { numerator, denominator: 1 }
    }

    pub fn is_whole(&self) -> bool {
        self.denominator == 1
    }

    pub fn is(&self, sum: &T) -> bool {
        self.is_whole() && self.numerator == *sum
    }

    pub fn to_fraction(&self) -> (Sum, usize) {
        (self.numerator.clone().into_sum(), self.denominator)
    }
}
