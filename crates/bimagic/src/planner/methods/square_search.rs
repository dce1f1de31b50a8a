//! The search for magic and multimagic squares on any distinct numbers, by their series and nets.

use std::f64::consts::PI;

use bimagic_grid::{Line, Partial};
use bimagic_search::problems::{self, Magic};
use bimagic_verify::Property::{Associative, Pandiagonal};
use itertools::Itertools;

use super::engine::{self, LINE_SECONDS, RESULT_SECONDS, binomial};
use crate::planner::offer::{Declined, Engine, Method, Offer, Offers};
use crate::problem::{Problem, Subject};

/// With fewer candidate lines than this, the whole search takes a moment. Order 4 has 86.
const FEW_LINES: f64 = 200.0;

/// Above this order the diagonals are slow to find, however few the lines are.
pub const LARGEST_QUICK: usize = 9;

/// With more than this, a rare property is not met by chance. Order 5 has 1,394, and order 6 has 32,134.
const MANY_LINES: f64 = 1e4;

/// With more than this, listing them is sure to overflow, which would take a minute to see.
const TOO_MANY_LINES: f64 = 4e8;

/// About how long the search takes for each bimagic square of order 8.
const BIMAGIC_SECONDS: f64 = 30.0;

/// The same for all the associative ones, among which any further property is then looked for.
const ASSOCIATIVE_SECONDS: f64 = 10.0;

pub fn offer(problem: &Problem) -> Offers {
    if problem.subject != Subject::Squares || problem.pool.is_some() {
        return Ok(Vec::new());
    }
    let (order, degree) = (problem.order, problem.wanted.degree().max(1));
    engine::check_reach(order)?;
    let lines = rough_lines(problem, degree);
    let is_plain = problem.given.is_none() && problem.is_like_normal();
    if is_plain && (degree == 1 && lines > TOO_MANY_LINES || degree == 2 && order >= 10) {
        return Err(Declined::OutOfReach(format!(
            "there are too many series of order {order} to hold"
        )));
    }
    let is_rare = engine::has_rare_filter(problem, &[Associative]);
    let is_open = problem.given.iter().flat_map(Partial::given).count() <= order;
    let cost = match problem.results_wanted() {
        _ if lines < FEW_LINES && order <= LARGEST_QUICK => 0.0,
        _ if lines < FEW_LINES => 1.0,
        _ if order == 8 && degree > 1 && is_plain && problem.wants(Associative) => {
            ASSOCIATIVE_SECONDS
        }
        _ if lines > MANY_LINES && is_rare => f64::INFINITY,
        _ if lines > MANY_LINES && degree > 1 && order > 8 && is_open => f64::INFINITY,
        results if lines > MANY_LINES && degree > 1 => {
            lines * LINE_SECONDS + results * BIMAGIC_SECONDS
        }
        _ if is_rare && problem.limit.is_none() => lines * lines * lines.sqrt() * RESULT_SECONDS,
        results if is_rare => lines * (LINE_SECONDS + results * RESULT_SECONDS * lines.sqrt()),
        results => lines * LINE_SECONDS + results * RESULT_SECONDS,
    };
    let offer = Offer::search(
        Method::Other("the search for magic squares"),
        cost,
        move |problem, meter| {
            let magic = Magic {
                given: engine::given_ranks(problem),
                numbers: problem.entries(),
                degree,
                associative: problem.wants(Associative),
                pandiagonal: problem.wants(Pandiagonal),
                seed: problem.seed,
            };
            let selection = engine::selection(problem, &magic.numbers, &[Associative]);
            Ok(Engine::new(problems::magic_squares(&magic, selection, meter)?, magic.numbers))
        },
    );
    // It finds only magic squares.
    Ok(vec![if problem.wanted.degree() == 0 { offer.into_sample() } else { offer }])
}

/// About how many ways there are to complete the emptiest row or column.
fn rough_lines(problem: &Problem, degree: u32) -> f64 {
    let order = problem.order;
    let given = problem.given.iter().flat_map(Partial::given).map(|it| it.0).collect_vec();
    let held = |line: Line| line.cells(order).filter(|cell| given.contains(cell)).count();
    let empty = order - Line::all(order).take(2 * order).map(held).min().unwrap_or(0);
    let sets = binomial(order * order - given.len(), empty);
    // By the central limit theorem, a line is magic once in n²√(πn/6) tries, and bimagic once in
    // πn⁷/√2160.
    let n = order as f64;
    let (magic, bimagic) =
        (n * n * (PI * n / 6.0).sqrt(), PI * (order.pow(7) as f64) / 2160_f64.sqrt());
    sets / if degree == 1 { magic } else { bimagic }
}
