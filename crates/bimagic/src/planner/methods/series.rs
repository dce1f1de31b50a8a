//! The search for magic and multimagic series: the sets of numbers that could be a row.

use std::f64::consts::TAU;

use bimagic_search::problems;

use super::engine::{self, binomial};
use crate::planner::offer::{Engine, Method, Offer, Offers};
use crate::problem::{Problem, Subject};

pub fn offer(problem: &Problem) -> Offers {
    if !matches!(problem.subject, Subject::Series | Subject::LatinSeries) {
        return Ok(Vec::new());
    }
    engine::check_reach(problem.order)?;
    Ok(vec![Offer::search(Method::Other("the search for series"), 0.0, |problem, meter| {
        let search =
            problems::series(problem.order, problem.degree.unwrap_or(1), problem.latin, meter)?;
        Ok(Engine::new(search, problem.entries()))
    })])
}

/// About how many series there are. It errs on the low side.
///
/// Random paths through the search nearly all miss the series of degree 2 and more, so this uses
/// the central limit theorem. Over n random numbers up to n², the sums of Legendre's polynomials
/// are nearly independent and normal. Scaled to lead with x^k, the k-th has the variance
/// n·(n^2k / C(2k, k))² / (2k + 1).
pub fn rough_series_count(problem: &Problem) -> Option<f64> {
    let (order, degree) = (problem.order, problem.degree? as usize);
    let n = order as f64;
    let spread = |k: usize| {
        n.powi(2 * k as i32) / binomial(2 * k, k) * (TAU * n / (2 * k + 1) as f64).sqrt()
    };
    match problem.subject {
        Subject::Series => {
            Some(binomial(order * order, order) / (1..=degree).map(spread).product::<f64>())
        }
        Subject::LatinSeries if degree == 1 => Some((1..=order).map(|k| k as f64).product()),
        _ => None,
    }
}
