//! L-leap borders round a de la Loubère core. With the smallest core, the square is bordered.

use bimagic_construct::{Borders, Error, Rule};
use bimagic_grid::Grid;
use bimagic_verify::Property::{Bordered, Magic, Normal};

use crate::planner::offer::{Builder, Method, Offer, Offers, formula_cost};
use crate::problem::Problem;
use crate::request::Kind;

const METHOD: Method = Method::Other("L-leap borders");

pub fn offer(problem: &Problem) -> Offers {
    let order = problem.order;
    let cost = formula_cost(order);
    if problem.kind == Kind::LLeap {
        let (core, rule, start) = (problem.core, problem.rule.unwrap_or_default(), problem.start);
        let builder =
            Builder::new([Normal, Magic], move |_| grown(Borders::new(order, core, rule, start)?));
        return Ok(vec![Offer::build(METHOD, cost, Builder { is_fixed: true, ..builder })]);
    }
    if !problem.wants(Bordered) || order.is_multiple_of(2) {
        return Ok(Vec::new());
    }
    let builder = Builder::new([Normal, Bordered], move |draw| {
        let mut random = draw.random();
        let rule = [Rule::Plain, Rule::Cross][random.below(2)];
        let start = rule.starts()[random.below(rule.starts().len())];
        let square = grown(Borders::new(order, Some(3), rule, Some(start))?)?;
        // The cells along a side of a border may come in any order, if the opposite side follows.
        let shuffled = |side: usize| {
            let mut inner: Vec<_> = (side + 1..order - 1 - side).collect();
            random.shuffle(&mut inner);
            inner
        };
        let sides: Vec<_> = (0..order / 2).flat_map(|it| [it, it]).map(shuffled).collect();
        let depth = |index: usize| index.min(order - 1 - index);
        Ok(square.rebuilt(|row, column| match (depth(row), depth(column)) {
            (a, b) if a == b || a.min(b) + 2 > order / 2 => square[(row, column)],
            (a, b) if a < b => square[(row, sides[2 * a][column - a - 1])],
            (_, b) => square[(sides[2 * b + 1][row - b - 1], column)],
        }))
    });
    Ok(vec![Offer::build(METHOD, cost, builder)])
}

fn grown(mut borders: Borders) -> Result<Grid, Error> {
    while borders.grow() {}
    borders.square()
}
