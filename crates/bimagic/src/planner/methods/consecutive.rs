//! A square on a run of n² consecutive numbers in a pool. Any method for 1 to n² then serves.

use bimagic_construct::Error;
use bimagic_grid::Entry;

use crate::planner::offer::{Builder, Method, Offer, Offers};
use crate::planner::plan::Plan;
use crate::problem::Problem;

/// Choosing freely from the pool gives more varied squares, so this waits until that has been tried.
const DELAY_SECONDS: f64 = 60.0;

pub fn offer(problem: &Problem, plan: fn(Problem) -> Option<Plan>) -> Offers {
    let on_run = run(problem).and_then(|numbers| {
        problem.varied(|it| (it.pool, it.sum, it.numbers) = (None, None, Some(numbers))).ok()
    });
    let Some(plan) = on_run.and_then(plan).filter(|it| it.offers[0].cost.is_finite()) else {
        return Ok(Vec::new());
    };
    let (cost, is_sure) = (DELAY_SECONDS + plan.offers[0].cost, plan.sure_offer().is_some());
    let builder = Builder::new(problem.properties(), move |draw| match plan.draw(draw) {
        // A proof about the run says nothing of the rest of the pool.
        Err(Error::Impossible(_)) => {
            Err(Error::Unknown("the pool's first run of numbers has no such square".into()))
        }
        drawn => Ok(drawn?.0),
    });
    let builder = Builder { takes_own: true, ..builder };
    let offer =
        Offer::build(Method::Other("taking consecutive numbers of the pool"), cost, builder);
    Ok(vec![Offer { is_sure, notice: problem.pool_notice(), ..offer }])
}

/// The first run that has the sum.
fn run(problem: &Problem) -> Option<Vec<Entry>> {
    let (order, cells) = (problem.order as Entry, problem.order * problem.order);
    let is_run = |run: &&[Entry]| run[cells - 1].abs_diff(run[0]) + 1 == cells as u128;
    let sum_of = |run: &[Entry]| run[0].checked_mul(order)?.checked_add(problem.sum_from(0));
    let sum = problem.fixed_sum();
    let mut runs = problem.listed.as_ref()?.numbers.windows(cells).filter(is_run);
    runs.find(|run| sum.is_none() || sum_of(run) == sum).map(Vec::from)
}
