//! Orthogonal Latin squares from finite fields, which may be sudokus or diagonal.
//!
//! In a field the squares αx + y are orthogonal for different α other than 0. At other orders the
//! squares of the prime-power factors are multiplied, as in MacNeish's product. A product of sudokus
//! is a sudoku if its lines are put in the order that [`place`] gives.

use bimagic_grid::cold;
use itertools::{Itertools, iproduct};
use num_integer::gcd;

use crate::field::Field;
use crate::square::Square;

/// The height and the width of a box. Either may be 1, and a box is then a line.
pub type Sides = [usize; 2];

/// What the squares must be.
#[derive(Clone, Copy, Default)]
pub struct Demands {
    pub boxes: Option<Sides>,
    pub diagonal: bool,
}

/// Where a line of a product stands. It comes of line `outer` of a square of order `outer_order`, and
/// line `inner` of a square whose boxes span `inner_side` such lines.
///
/// Each box of the product is then a box of the outer square with a box of the inner one in each cell.
/// If `inner_side` is the whole inner order, this is the usual order of a product.
pub fn place(outer: usize, outer_order: usize, inner: usize, inner_side: usize) -> usize {
    (inner / inner_side * outer_order + outer) * inner_side + inner % inner_side
}

/// The orthogonal squares of one order that the fields give.
pub struct FieldSquares {
    /// One for each prime, the greatest first.
    factors: Vec<Factor>,
    /// Whether the product keeps what its factors are asked to be.
    is_sound: bool,
}

/// The squares αx + y of one field.
struct Factor {
    field: Field,
    boxes: Sides,
    /// The element that each row and each column stands for.
    elements: Vec<usize>,
    /// The logarithms of the α whose squares meet the demands.
    suitable: Vec<usize>,
}

impl FieldSquares {
    pub fn new(order: usize, demands: Demands) -> Self {
        let (mut factors, mut rest) = (Vec::new(), order);
        while let Some(prime) = (2..=rest).find(|&p| rest.is_multiple_of(p)) {
            let power = gcd(rest, prime.pow(rest.ilog(prime)));
            let boxes = demands.boxes.map(|sides| sides.map(|side| gcd(side, power)));
            if let Some(field) = Field::new(power) {
                factors.insert(0, Factor::new(field, Demands { boxes, ..demands }));
            }
            rest /= power;
        }
        // The product of diagonal squares is diagonal if its rows and its columns are placed alike.
        let is_sound =
            !demands.diagonal || factors.iter().skip(1).all(|it| it.boxes[0] == it.boxes[1]);
        Self { factors, is_sound }
    }

    /// How many of them meet the demands. At order 1 there is no end to them.
    pub fn count(&self) -> usize {
        let count = self.factors.iter().map(|factor| factor.suitable.len()).min();
        if self.is_sound { count.unwrap_or(usize::MAX) } else { 0 }
    }

    /// One of those.
    pub fn square(&self, index: usize) -> Square {
        self.product(&|factor| factor.suitable[index])
    }

    /// `count` squares of which the first two meet the demands, if there are so many.
    pub fn first(&self, count: usize) -> Option<Vec<Square>> {
        let square = |index| {
            self.product(&|Factor { suitable, field, .. }| {
                let mut others = (0..field.order - 1).filter(|it| !suitable[..2].contains(it));
                if index < 2 { suitable[index] } else { others.nth(index - 2).unwrap_or_default() }
            })
        };
        let is_enough = self.count() >= 2 && self.factors.iter().all(|it| count < it.field.order);
        is_enough.then(|| (0..count).map(square).collect())
    }

    /// The method in words.
    pub fn describe(&self) -> String {
        let orders =
            cold::sorted(self.factors.iter().map(|it| it.field.order)).iter().join(" and ");
        match self.factors.len() {
            1 => format!("the finite field of order {orders}"),
            _ => format!("the product of the finite fields of orders {orders}"),
        }
    }

    /// The product of one square of each field, given the logarithm of its α.
    fn product(&self, exponent: &dyn Fn(&Factor) -> usize) -> Square {
        self.factors.iter().fold(
            Square::zeros((1, 1)),
            |outer, factor @ Factor { field, elements, .. }| {
                let times = field.times_power(exponent(factor));
                let entry = |(x, y): (usize, usize)| field.add(times[elements[x]], 1, elements[y]);
                product(
                    &outer,
                    &Square::from_shape_fn((field.order, field.order), entry),
                    factor.boxes,
                )
            },
        )
    }
}

impl Factor {
    /// The first rows of a box stand for a subspace U, and its first columns for a subspace V. The square is a
    /// sudoku when αU meets V only in 0. That is most often so if both are spaces over one large subfield. At
    /// order q², with boxes of q by q, they are the subfield itself, and every α outside it will do.
    fn new(field: Field, demands: Demands) -> Self {
        let (Field { prime, degree, order }, powers) = (field, field.powers());
        let [height, width] = demands.boxes.unwrap_or([order, 1]);
        let subfield = gcd(height.ilog(prime), width.ilog(prime)) as usize;
        let generator = (order - 1) / (prime.pow(subfield as u32) - 1);
        let basis =
            (0..degree).map(|k| powers[(k % subfield * generator + k / subfield) % (order - 1)]);
        let element = |line| {
            field.digits(line).zip(basis.clone()).fold(0, |sum, it| field.add(sum, it.0, it.1))
        };
        let elements = (0..order).map(element).collect_vec();
        let mut logs = vec![0; order];
        powers.iter().enumerate().for_each(|(log, &power)| logs[power] = log);
        // These α take an element of U into V. On the diagonals the entries are (α + 1)x and (α - 1)x, plus constants.
        let mut is_suitable = vec![true; order - 1];
        for &u in &elements[1..height] {
            for &v in &elements[1..width] {
                is_suitable[(order - 1 + logs[v] - logs[u]) % (order - 1)] = false;
            }
        }
        if demands.diagonal {
            is_suitable[logs[1]] = false;
            is_suitable[logs[prime - 1]] = false;
        }
        let suitable = (0..order - 1).filter(|&exponent| is_suitable[exponent]).collect();
        Self { field, boxes: demands.boxes.unwrap_or([order; 2]), elements, suitable }
    }
}

/// The product of two squares, given the sides of the boxes of the `inner` one.
pub fn product(outer: &Square, inner: &Square, [height, width]: Sides) -> Square {
    let (q, m) = (outer.nrows(), inner.nrows());
    let mut product = Square::zeros((q * m, q * m));
    for (((x, y), high), ((i, j), low)) in iproduct!(outer.indexed_iter(), inner.indexed_iter()) {
        product[(place(x, q, i, height), place(y, q, j, width))] = high * m + low;
    }
    product
}
