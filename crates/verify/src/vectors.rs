//! The entries of a normal square of order p^k, as vectors of 2k digits over GF(p).
//!
//! A vector is one word with a lane for each digit, so that two are added without a division. A lane
//! has one bit more than a digit needs, to hold the sum of two.

use crate::Analysis;
use crate::witness::Witness;

pub(crate) type Vector = u64;

pub(crate) struct Vectors<'a> {
    pub prime: usize,
    /// The bits in a lane, and in the lanes of one base-n digit.
    width: u32,
    half: u32,
    /// A 1 in each lane.
    ones: Vector,
    /// The vector of each number below the order.
    of_digit: Vec<Vector>,
    digits: &'a [Vec<u16>; 2],
}

impl Analysis<'_> {
    pub(crate) fn vectors(&self) -> Result<Vectors<'_>, Witness> {
        let order = self.order();
        let prime = (2..order).find(|&factor| order.is_multiple_of(factor)).unwrap_or(order);
        if order < 2 || prime.pow(order.ilog(prime)) != order {
            return Err(Witness::Order("a power of a prime"));
        }
        let (digits, width, places) = (self.digits()?, (prime - 1).ilog2() + 2, order.ilog(prime));
        let mut of_digit: Vec<Vector> = Vec::with_capacity(order);
        of_digit.extend(0..prime as Vector);
        for higher in 1..order / prime {
            let lanes = of_digit[higher] << width;
            of_digit.extend(lanes..lanes + prime as Vector);
        }
        let ones = (0..2 * places).map(|lane| 1 << (lane * width)).sum();
        Ok(Vectors { prime, width, half: places * width, ones, of_digit, digits })
    }
}

impl Vectors<'_> {
    /// The entry with this index, counted from 0.
    pub fn at(&self, cell: usize) -> Vector {
        let half = |side: usize| self.of_digit[usize::from(self.digits[side][cell])];
        half(0) << self.half | half(1)
    }

    pub fn add(&self, a: Vector, b: Vector) -> Vector {
        // Adding this to a lane sets its top bit exactly when it holds p or more.
        let (top, prime) = (self.width - 1, self.prime as Vector);
        let (sum, offset) = (a + b, self.ones * ((1 << top) - prime));
        sum - ((sum + offset) >> top & self.ones) * prime
    }

    pub fn subtract(&self, a: Vector, b: Vector) -> Vector {
        self.add(a, self.ones * self.prime as Vector - b)
    }

    /// The number that has these digits.
    pub fn number(&self, vector: Vector) -> u32 {
        let lanes = (0..2 * self.half).step_by(self.width as usize).rev();
        let digits = lanes.map(|shift| (vector >> shift) as u32 & ((1 << self.width) - 1));
        digits.fold(0, |number, digit| number * self.prime as u32 + digit)
    }
}
