//! The arguments that rule a problem out, whatever its size and whichever method is asked.

use bimagic_grid::{Entry, Grid, Line};
use bimagic_verify::Family::{Boxes, Diagonals, Rows};
use bimagic_verify::Property::{self, *};
use bimagic_verify::power_sum;

use crate::problem::{Problem, Subject};
use crate::request::Pool;

/// Why there is nothing to find, if an argument here shows it.
pub fn proof(problem: &Problem) -> Option<String> {
    let (order, wants) = (problem.order, |property| problem.wants(property));
    if wants(Degree(Boxes, 1)) && problem.shapes().is_empty() {
        return Some(format!("no box with both sides above 1 has {order} cells"));
    }
    match problem.subject {
        Subject::Transversals => None,
        Subject::Series | Subject::LatinSeries | Subject::Nets => by_parity(problem),
        Subject::Mates | Subject::MatesOfEach => by_definition(problem),
        _ => by_definition(problem)
            .or_else(|| by_numbers(problem))
            .or_else(|| by_given_lines(problem))
            .or_else(|| by_sum(problem))
            .or_else(|| by_parity(problem))
            .or_else(|| by_shape(problem).map(String::from)),
    }
}

/// What others have settled by a search. A search without a limit does not rest on these, as its
/// user wants the count computed.
pub fn published(problem: &Problem) -> Option<&'static str> {
    let (order, degree) = (problem.order, problem.wanted.degree());
    if !matches!(problem.subject, Subject::Squares | Subject::Pairs) || !problem.is_like_normal() {
        None
    } else if degree >= 2 && (3..8).contains(&order) {
        Some("no normal square of order 3 to 7 is bimagic (Boyer and Trump)")
    } else if degree >= 3 && (8..12).contains(&order) {
        Some("no normal square of order 3 to 11 is trimagic (multimagie.com)")
    } else if order == 6 && problem.wants(LatinPair) {
        Some("no two Latin squares of order 6 are orthogonal (Tarry)")
    } else if order == 12 && problem.wants(Franklin) {
        Some("no normal square of order 12 is a Franklin square (Hurkens)")
    } else {
        None
    }
}

/// The words contradict each other, or one is not defined at this order.
fn by_definition(problem: &Problem) -> Option<String> {
    let (order, wants) = (problem.order, |property| problem.wants(property));
    if let Some(denial) = problem.properties().find(|&it| matches!(it, Not(_)) && wants(!it)) {
        return Some(format!("every such square is {}", !denial));
    }
    if wants(Latin) && wants(Distinct) && order > 1 {
        return Some("a Latin square repeats its entries".into());
    }
    let least_factor = (2..=order).find(|&it| order.is_multiple_of(it));
    let is_prime_power = least_factor.is_some_and(|prime| prime.pow(order.ilog(prime)) == order);
    let orders = [
        (MostPerfect, order.is_multiple_of(4), "a multiple of 4"),
        (Franklin, order.is_multiple_of(2) && order >= 4, "even and at least 4"),
        (PropertyX, order.is_multiple_of(2) && order >= 6, "even and at least 6"),
        (Bordered, order >= 5, "at least 5"),
        (BentDiagonals, order >= 3, "at least 3"),
        (Compact, order >= 2, "at least 2"),
        (AffineRearrangement, is_prime_power, "a power of a prime"),
    ];
    let (word, _, orders) = orders.into_iter().find(|&(word, fits, _)| wants(word) && !fits)?;
    let word = if word == AffineRearrangement { "an affine".into() } else { format!("a {word}") };
    Some(format!("the order of {word} square is {orders}"))
}

/// Whether the entries are normal, or prime, depends on the numbers alone.
pub fn is_decided_by_numbers(property: Property) -> bool {
    [Normal, Distinct, Prime].into_iter().any(|it| property == it || property == !it)
}

fn by_numbers(problem: &Problem) -> Option<String> {
    let wants = |property| problem.wants(property);
    if problem.pool.is_some()
        || ![Normal, !Normal, Prime, !Prime, Multiplicative].into_iter().any(wants)
    {
        return None;
    }
    let own = problem.numbers.as_ref().and_then(|it| Grid::new(problem.order, it.clone()).ok());
    let is_distinct = wants(Distinct) || problem.order == 1;
    let is_normal = own.as_ref().map_or(is_distinct, |it| Normal.holds(it));
    let are_prime = own.as_ref().is_some_and(|it| Prime.holds(it));
    let numbers = problem.numbers_in_words();
    Some(if wants(Normal) && !is_normal {
        format!("a normal square holds 1 to n² or 0 to n² - 1, and not {numbers}")
    } else if wants(!Normal) && is_normal {
        format!("a square on {numbers} is normal")
    } else if wants(Prime) && !are_prime {
        format!("the numbers {numbers} are not all prime")
    } else if wants(!Prime) && are_prime {
        format!("the numbers {numbers} are all prime")
    } else if wants(Multiplicative) && is_normal && problem.order > 1 {
        // With 0 among the numbers, that is the one.
        format!(
            "by Bertrand's postulate, one of the numbers {numbers} gives its row a factor that the others lack"
        )
    } else {
        return None;
    })
}

/// Each line that is wholly given must have the sum that is set, or else that of the first such line.
fn by_given_lines(problem: &Problem) -> Option<String> {
    let (given, order) = (problem.given.as_ref()?, problem.order);
    let count = match (problem.wants(Magic), problem.wants(SemiMagic)) {
        (true, _) => 2 * order + 2,
        (_, true) => 2 * order,
        _ => return None,
    };
    let mut whole = Line::all(order).take(count).filter_map(|line| {
        let entries: Option<Vec<_>> = line.cells(order).map(|cell| given.get(cell)).collect();
        Some((line, power_sum(entries?, 1)))
    });
    if let Some(wanted) = problem.sum {
        let (line, sum) = whole.find(|it| it.1 != wanted.into())?;
        return Some(format!("the given cells of {line} sum to {sum}, and not to {wanted}"));
    }
    let (first, wanted) = whole.next()?;
    let (line, sum) = whole.find(|it| it.1 != wanted)?;
    Some(format!("the given cells of {first} sum to {wanted}, and those of {line} to {sum}"))
}

/// The n rows together have the total of the numbers, which is at least that of the least in a pool.
fn by_sum(problem: &Problem) -> Option<String> {
    let (sum, order, mut numbers) = (problem.sum?, problem.order, problem.entries());
    let has_centre =
        order == 3 && problem.wants(Magic) || order % 2 == 1 && problem.wants(Associative);
    if has_centre && sum % order as Entry != 0 {
        return Some(format!(
            "the sum of such a square is {order} times its centre, which {sum} is not"
        ));
    }
    // With fewer even numbers than rows, as among the primes, some row holds only odd ones.
    let evens = numbers.iter().filter(|&&number| number % 2 == 0).count();
    if evens < order && (sum % 2 == 0) != order.is_multiple_of(2) {
        return Some(format!(
            "{order} odd numbers cannot sum to {sum}, and there are too few even ones for each row to have one"
        ));
    }
    if evens == 1 && order > 1 && numbers.len() > order * order {
        // So the row of the only even number would have another parity.
        numbers.retain(|number| number % 2 != 0);
    }
    let least = power_sum(numbers[..order * order].iter().copied(), 1);
    let wanted = power_sum(std::iter::repeat_n(sum, order), 1);
    if problem.pool.is_none() && wanted != least {
        Some(format!("the numbers sum to {least}, and {order} rows of {sum} make {wanted}"))
    } else if wanted < least {
        let is_positive = matches!(problem.pool, Some(Pool::Positive));
        let numbers = if is_positive { "positive integers" } else { "usable numbers of the pool" };
        Some(format!(
            "the least {numbers} sum to {least}, and {order} rows of {sum} make only {wanted}"
        ))
    } else {
        None
    }
}

/// These hold at the orders 4k+2, for evenly spaced numbers.
fn by_parity(problem: &Problem) -> Option<String> {
    let (order, wants) = (problem.order, |property| problem.wants(property));
    if order % 4 != 2 || wants(Latin) || !problem.is_like_normal() {
        None
    } else if wants(LatinPair) && wants(Degree(Rows, 2)) {
        let twice = order * (order - 1) * (order - 1) / 2;
        Some(format!(
            "along a bimagic row of a Latin pair of order {order}, the products of the digits \
             from 0 would sum to n(n-1)²/4 = {twice}/2, which is not a whole number"
        ))
    } else if wants(Degree(Rows, 3)) || wants(Degree(Diagonals, 3)) {
        Some("at order 4k+2, a trimagic line would have an odd sum and an even sum of cubes".into())
    } else if wants(Franklin) {
        Some("at order 4k+2, half a row of a normal Franklin square would sum to a fraction".into())
    } else if wants(Pandiagonal) {
        Some(
            "at order 4k+2, the cells in the even rows and even columns of a normal pandiagonal \
             square would sum to a fraction"
                .into(),
        )
    } else if wants(Associative) {
        Some(
            "at order 4k+2, two opposite quarters of a normal associative square would have equal \
             sums and an odd total"
                .into(),
        )
    } else {
        None
    }
}

/// These hold for any distinct numbers, or for any Latin square.
fn by_shape(problem: &Problem) -> Option<&'static str> {
    let (order, wants) = (problem.order, |property| problem.wants(property));
    if (wants(DiagonalLatin) || wants(DiagonalPair)) && (2..=3).contains(&order) {
        Some(
            "at orders 2 and 3, once a Latin square's diagonal is Latin, its antidiagonal is constant",
        )
    } else if wants(Compact) && order % 2 == 1 {
        Some("in a compact square of odd order, cells that are two apart in a column are equal")
    } else if !wants(Distinct) {
        None
    } else if wants(SemiMagic) && order == 2 {
        Some("in a magic square of order 2, equal row and column sums force equal entries")
    } else if wants(Pandiagonal) && order == 3 {
        Some("in a pandiagonal square of order 3, every entry equals the mean")
    } else if wants(Associative) && (wants(MostPerfect) || wants(Pandiagonal) && order == 4) {
        Some(
            "a corner's complement cannot be both in the opposite corner and halfway along the diagonal",
        )
    } else {
        None
    }
}
