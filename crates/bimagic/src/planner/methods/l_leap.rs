//! L-leap borders round a de la Loubère core. They are used only when they are named.

use bimagic_construct::Borders;
use bimagic_verify::Property::{Magic, Normal};

use crate::planner::offer::{Builder, Method, Offer, Offers, formula_cost};
use crate::problem::Problem;
use crate::request::Kind;

pub fn offer(problem: &Problem) -> Offers {
    if problem.kind != Kind::LLeap {
        return Ok(Vec::new());
    }
    let (order, core, rule, start) =
        (problem.order, problem.core, problem.rule.unwrap_or_default(), problem.start);
    let builder =
        Builder::new([Normal, Magic], move |_| Borders::new(order, core, rule, start)?.finish());
    let builder = Builder { is_fixed: true, ..builder };
    Ok(vec![Offer::build(Method::Other("L-leap borders"), formula_cost(order), builder)])
}
