//! Magic squares from a formula: plain, pandiagonal, associative and most-perfect ones.

use bimagic_construct::{Classic, magic};
use bimagic_verify::Property::*;

use crate::planner::offer::{Builder, Method, Offer, Offers, formula_cost};
use crate::problem::Problem;
use crate::request::Kind;

pub fn offer(problem: &Problem) -> Offers {
    let order = problem.order;
    if (problem.wanted.degree() > 1 || problem.wants(Latin)) && problem.kind != Kind::Magic {
        return Ok(Vec::new());
    }
    let cost = formula_cost(order);
    let kinds = Classic {
        pandiagonal: problem.wants(Pandiagonal),
        associative: problem.wants(Associative),
        most_perfect: problem.wants(Compact)
            && !problem.wants(Associative)
            && order.is_multiple_of(4),
    };
    if kinds == Classic::default() {
        let is_named = problem.kind == Kind::Magic;
        let is_random = problem.seed.is_some_and(|it| it > 0) || problem.limit > Some(1);
        // Whoever gives a seed, or draws at random, does not want the one square that this has.
        let wants_chance = problem.seed.is_some() || problem.kind.draws_independently();
        if !is_named && (wants_chance || !problem.require.is_empty()) {
            return Ok(Vec::new());
        }
        let builder =
            Builder { is_fixed: true, ..Builder::new([Normal, Magic], move |_| magic(order)) };
        let warning = (is_named && is_random).then_some(
            "with no kind required, this method has one square of each order; \
             with no method named, the squares are random",
        );
        let offer = Offer::build(Method::Other("the classical rule"), cost, builder);
        return Ok(vec![Offer { warning, ..offer }]);
    }
    // The formulas give more than they are asked for.
    let is_odd = order % 2 == 1;
    let is_knights = is_odd && !order.is_multiple_of(3);
    let has = [
        (order > 4 || order == 1 || kinds.pandiagonal || kinds.most_perfect, Pandiagonal),
        (is_odd || kinds.associative, Associative),
        (!is_odd && !kinds.associative, MostPerfect),
        (!is_odd && order > 4, Compact),
        (is_knights, DiagonalPair),
    ];
    let guarantees = has.into_iter().filter(|it| it.0).map(|it| it.1).chain([Normal, Magic]);
    let builder = Builder::new(guarantees, move |draw| kinds.square(order, &mut draw.random()));
    Ok(vec![Offer::build(Method::Other("a formula for the two digits"), cost, builder)])
}
