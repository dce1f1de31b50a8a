//! Proofs that a user's numbers, or given cells, allow no square. Each names the sum that fails.

use bimagic_grid::{Cell, Line};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;

use super::item::Item;
use super::numbers::Numbers;

/// Residues are examined modulo these, besides the moduli that all the numbers suggest.
const SMALL_MODULI: [u32; 8] = [2, 3, 4, 5, 7, 8, 9, 16];

const POWERS: [&str; 2] = ["numbers", "squares of the numbers"];

/// The polynomial x, or x² + cx if there is a c, modulo some number.
struct Form {
    linear_term: Option<BigInt>,
    modulus: BigInt,
}

/// Why these numbers make no square of this order and degree, if one of the tests here shows it.
pub fn of_numbers(numbers: &Numbers, order: usize, degree: usize) -> Option<String> {
    let all = numbers.items.iter().map(|&item| BigInt::from(numbers.number(item))).collect_vec();
    let mut line_sums = Vec::new();
    for (power, name) in (1..).zip(POWERS).take(degree) {
        let total: BigInt = all.iter().map(|number| number.pow(power)).sum();
        let (share, left_over) = total.div_mod_floor(&order.into());
        if left_over != BigInt::ZERO {
            return Some(format!(
                "the {name} sum to {total}, which leaves {left_over} when shared among {order} rows"
            ));
        }
        line_sums.push(share);
    }

    let (least, spacing) = (BigInt::from(numbers.least), BigInt::from(numbers.spacing));
    let linear = SMALL_MODULI.map(BigInt::from).into_iter().chain([spacing.clone()]);
    let linear = linear.map(|modulus| Form { linear_term: None, modulus });
    let small = SMALL_MODULI.into_iter().flat_map(|m| (0..m).map(move |c| (c.into(), m.into())));
    // This is y² ≡ cy modulo m, written in terms of x.
    let own = (-2 * least - &spacing * numbers.slope, &spacing * &spacing * numbers.modulus);
    let quadratic = small.chain([own]).filter(|_| degree > 1).map(|(c, modulus): (BigInt, _)| {
        Form { linear_term: Some(c.mod_floor(&modulus)), modulus }
    });
    let congruence =
        linear.chain(quadratic).find_map(|form| form.obstacle(&all, &line_sums, order));

    congruence.or_else(|| {
        let rest = Rest::new(numbers, &[], order, degree);
        let (item, why) =
            numbers.ends().into_iter().find_map(|it| Some((it, rest.obstacle(&[it])?)))?;
        Some(format!("in a row that holds {}, {why}", numbers.number(item)))
    })
}

/// Why these given cells are in no square, if one line shows it.
pub fn of_cells(
    numbers: &Numbers,
    given: &[(usize, usize, Item)],
    order: usize,
    degree: usize,
) -> Option<String> {
    let taken = given.iter().map(|cell| cell.2).sorted_unstable().collect_vec();
    let rest = Rest::new(numbers, &taken, order, degree);
    Line::all(order).find_map(|line| {
        let is_given =
            |cell: Cell| given.binary_search_by_key(&(cell.row, cell.column), |it| (it.0, it.1));
        let items = line.cells(order).filter_map(|cell| Some(given[is_given(cell).ok()?].2));
        Some(format!("in {line}, {}", rest.obstacle(&items.collect_vec())?))
    })
}

impl Form {
    fn of(&self, number: &BigInt, square: impl FnOnce() -> BigInt) -> BigInt {
        let value = self.linear_term.as_ref().map_or(number.clone(), |c| square() + c * number);
        value.mod_floor(&self.modulus)
    }

    /// If fewer numbers than there are rows differ from the usual residue, some row has none of them,
    /// and that fixes the residue of a row's sum. A single such number then spoils its own row.
    fn obstacle(&self, all: &[BigInt], line_sums: &[BigInt], order: usize) -> Option<String> {
        let residue = |number: &BigInt| self.of(number, || number * number);
        let counts = all.iter().take(2 * order).map(residue).counts();
        let (usual, _) = counts.into_iter().find(|&(_, count)| count > order)?;
        let odd_ones =
            all.iter().filter(|number| residue(number) != usual).take(order).collect_vec();
        let modulus = &self.modulus;
        let plain_row = (&usual * order).mod_floor(modulus);
        let needed = self.of(&line_sums[0], || line_sums[1].clone());
        let name = match &self.linear_term {
            None => "x".into(),
            Some(c) if *c == BigInt::ZERO => "x²".into(),
            Some(c) if *c == BigInt::from(1) => "x² + x".into(),
            Some(c) => format!("x² + {c}x"),
        };
        let but = if odd_ones.is_empty() { "" } else { " but " };
        let fact = format!("{name} ≡ {usual} modulo {modulus} for every number x{but}");
        match odd_ones[..] {
            [one] => Some(format!("{fact}{one}, so its row cannot have the sums of the others")),
            _ if odd_ones.len() < order && plain_row != needed => Some(format!(
                "{fact}{}, so along some row the sum of {name} is {plain_row} modulo {modulus}; \
                 but it must be {needed}",
                odd_ones.iter().join(", ")
            )),
            _ => None,
        }
    }
}

/// The numbers that are not given, and what a line must sum to.
struct Rest<'a> {
    numbers: &'a Numbers,
    /// In increasing order.
    free: Vec<BigInt>,
    /// The sum along a line, and that of the squares.
    sums: [BigInt; 2],
    order: usize,
    degree: usize,
}

impl<'a> Rest<'a> {
    fn new(numbers: &'a Numbers, taken: &[Item], order: usize, degree: usize) -> Self {
        let free = numbers.items.iter().filter(|item| taken.binary_search(item).is_err());
        let free = free.map(|&item| numbers.number(item).into()).collect();
        let sums = power_sums(numbers, &numbers.items).map(|sum| sum / order);
        Self { numbers, free, sums, order, degree }
    }

    /// Why a line that holds these items cannot be completed.
    fn obstacle(&self, held: &[Item]) -> Option<String> {
        let ([line, line_squares], [own, own_squares]) =
            (&self.sums, power_sums(self.numbers, held));
        let (sum, squares) = (line - &own, line_squares - &own_squares);
        let (cells, free) = (self.order - held.len(), &self.free);
        let Some((low, high)) = free.first().zip(free.last()).filter(|_| cells > 0) else {
            return if own != *line {
                Some(format!("the numbers sum to {own}, not {line}"))
            } else {
                let is_wrong = self.degree > 1 && own_squares != *line_squares;
                is_wrong.then(|| format!("the squares sum to {own_squares}, not {line_squares}"))
            };
        };
        let [least, most]: [BigInt; 2] =
            [0, free.len() - cells].map(|at| free[at..at + cells].iter().sum());
        // Equal numbers have the least sum of squares, and (x - low)(high - x) is never negative.
        let least_squares = (&sum * &sum).div_ceil(&cells.into());
        let most_squares =
            if cells == 1 { &sum * &sum } else { (low + high) * &sum - low * high * cells };
        let fault = if sum < least {
            format!("but the least numbers that are left sum to {least}")
        } else if sum > most {
            format!("but the greatest numbers that are left sum to {most}")
        } else if cells == 1 && free.binary_search(&sum).is_err() {
            "which is not among the numbers that are left".into()
        } else if self.degree > 1 && squares < least_squares {
            format!(
                "so their squares sum to {least_squares} at least; but those must sum to {squares}"
            )
        } else if self.degree > 1 && squares > most_squares {
            format!(
                "so their squares sum to {most_squares} at most; but those must sum to {squares}"
            )
        } else {
            return None;
        };
        Some(format!("the other cells must sum to {sum}, {fault}"))
    }
}

fn power_sums(numbers: &Numbers, items: &[Item]) -> [BigInt; 2] {
    [1, 2]
        .map(|power| items.iter().map(|&item| BigInt::from(numbers.number(item)).pow(power)).sum())
}
