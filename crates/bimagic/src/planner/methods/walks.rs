//! The two classic walks. They are used only when they are named.

use bimagic_construct::{Error, coxeter, loubere};
use bimagic_grid::Grid;
use bimagic_verify::Property::{Magic, Normal};

use crate::planner::offer::{Builder, Method, Offer, Offers, formula_cost};
use crate::problem::Problem;

pub fn offer_coxeter(problem: &Problem) -> Offers {
    offer(problem, "Coxeter's rule", coxeter)
}

pub fn offer_loubere(problem: &Problem) -> Offers {
    offer(problem, "de la Loubère's rule", loubere)
}

fn offer(problem: &Problem, words: &'static str, walk: fn(usize) -> Result<Grid, Error>) -> Offers {
    let order = problem.order;
    let builder = Builder { is_fixed: true, ..Builder::new([Normal, Magic], move |_| walk(order)) };
    let offer = Offer::build(Method::Other(words), formula_cost(order), builder);
    Ok(problem.kind.method().map(|_| offer).into_iter().collect())
}
