//! Bordered squares and Franklin squares, each from a formula.

use bimagic_construct::{bordered, franklin};
use bimagic_verify::Property::{BentDiagonals, Bordered, Franklin, Normal, Pandiagonal};

use crate::planner::offer::{Builder, Declined, Method, Offer, Offers, formula_cost};
use crate::problem::Problem;

pub fn offer_bordered(problem: &Problem) -> Offers {
    let order = problem.order;
    if !problem.wants(Bordered) {
        return Ok(Vec::new());
    }
    let builder = Builder::new([Normal, Bordered], move |draw| bordered(order, &mut draw.random()));
    let method = Method::Other(if order % 2 == 1 { "L-leap borders" } else { "even borders" });
    Ok(vec![Offer::build(method, formula_cost(order), builder)])
}

pub fn offer_franklin(problem: &Problem) -> Offers {
    let order = problem.order;
    if !problem.wants(BentDiagonals) {
        return Ok(Vec::new());
    } else if !order.is_multiple_of(8) {
        return Err(Declined::OutOfReach(
            "the formula for Franklin squares needs a multiple of 8".into(),
        ));
    }
    let guarantees = [Normal, Franklin, Pandiagonal];
    let builder = Builder::new(guarantees, move |draw| franklin(order, &mut draw.random()));
    Ok(vec![Offer::build(
        Method::Other("a formula for Franklin squares"),
        formula_cost(order),
        builder,
    )])
}
