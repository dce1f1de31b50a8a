//! Images of a stored diagonal pair.

use bimagic_construct::{Digits, STORED_ORDER, stored_pair};

use super::digits;
use crate::planner::offer::{Builder, Method, Offer, Offers};
use crate::problem::Problem;

const DIGITS: Digits = Digits { latin: true, diagonal: true, sudoku: None };

pub fn offer(problem: &Problem) -> Offers {
    if problem.order != STORED_ORDER || !digits::of_bimagic_pair(problem).contains(&DIGITS) {
        return Ok(Vec::new());
    }
    let builder =
        Builder::new(digits::guarantees(2, DIGITS), |draw| stored_pair(&mut draw.random()));
    Ok(vec![Offer::build(Method::Other("rearranging a stored pair"), 1e-3, builder)])
}
