//! Balancing, which fills one line at a time. It takes given cells and any numbers too, and can
//! give a square a second property.

use bimagic_construct::{Balancing, Complement, Error, Extras};
use bimagic_verify::Family::{Boxes, Diagonals};
use bimagic_verify::Property::{self, *};

use crate::planner::offer::{Builder, Declined, Method, Offer, Offers};
use crate::planner::options::Event;
use crate::problem::Problem;

/// From this order a magic square with given cells and a second property is built as a bimagic one.
const LEAST_RAISED: usize = 12;

/// From this order a bimagic square with a few given cells, or on other numbers, is soon found.
const LEAST_ROOMY: usize = 12;

/// At these orders a trimagic square takes too long to be a factor or a remedy.
const SLOW_TRIMAGIC: [usize; 2] = [16, 19];

pub fn offer(problem: &Problem) -> Offers {
    if problem.wants(Latin) || problem.wants(LatinPair) || problem.pool.is_some() {
        return Ok(Vec::new());
    }
    let (order, mut degree) = (problem.order, problem.wanted.degree().max(1));
    let extras = extras(problem);
    if degree == 1 && order >= LEAST_RAISED && extras != Extras::default() {
        degree = 2;
    }
    let extras = match degree {
        2 => extras,
        3 => Extras { complement: extras.complement, ..Extras::default() },
        _ => Extras::default(),
    };
    let takes_own = problem.given.is_some() || !problem.is_like_normal();
    let balancing = if takes_own {
        match Balancing::own(
            order,
            degree as usize,
            problem.numbers.as_deref(),
            problem.given.as_ref(),
        ) {
            // Its proofs are about squares of its own degree.
            Err(Error::Impossible(why)) if problem.wanted.degree() < degree => {
                let word = Property::of_degree(degree);
                return Err(Declined::OutOfReach(format!("no such square is {word}, as {why}")));
            }
            balancing => balancing?,
        }
    } else {
        Balancing::normal(order, degree as usize).map_err(|it| Declined::OutOfReach(it.into()))?
    };
    let balancing = balancing.with(extras)?;
    let cells = (order * order) as f64;
    let is_slow = degree == 3 && (SLOW_TRIMAGIC.contains(&order) || extras.complement.is_some());
    let cost = match degree {
        // With a user's own numbers it may work for a minute and then give up.
        _ if takes_own => 3.0 + 5e-6 * cells,
        1 => 2e-3 + 1e-6 * cells,
        2 if extras.boxes.is_some() || extras.trimagic_diagonals => 0.1 + 1e-5 * cells,
        2 if order < 14 && extras.complement.is_none() => 2.0,
        2 => 1e-2 + 5e-6 * cells,
        3 if is_slow => 200.0,
        3 => 1.0 + 2e-5 * cells,
        _ => 60.0,
    };
    let numbers = if problem.numbers.is_some() { Distinct } else { Normal };
    let has = [
        (extras.complement == Some(Complement::Opposite), Associative),
        (extras.complement == Some(Complement::Halfway), Pandiagonal),
        (extras.complement.is_some() || extras.trimagic_diagonals, TrimagicDiagonals),
        (extras.boxes.is_some(), BimagicBoxes),
    ];
    let has = has.into_iter().filter(|it| it.0).map(|it| it.1);
    let builder = Builder::new(has.chain([numbers, Property::of_degree(degree)]), move |draw| {
        let progress = |stage, done, total| draw.options.tell(Event::Lines { stage, done, total });
        balancing.square(draw.random(), draw.options.stop.flag(), &progress)
    });
    let builder = Builder { takes_own, uses_threads: true, ..builder };
    let is_sure = !takes_own && !is_slow;
    let notice = (takes_own && degree == 2 && order < LEAST_ROOMY).then(|| {
        format!("below order {LEAST_ROOMY} there is little room, so this may work for minutes and then give up")
    });
    Ok(vec![Offer { is_sure, notice, ..Offer::build(Method::Balancing, cost, builder) }])
}

/// The second properties that are wanted.
fn extras(problem: &Problem) -> Extras {
    let trimagic_diagonals = problem.wants(Degree(Diagonals, 3));
    // Below order 12, only an associative square has the room for trimagic diagonals.
    let is_cramped = trimagic_diagonals && problem.order < 12 && problem.given.is_none();
    let complement = if problem.wants(Associative) || is_cramped {
        Some(Complement::Opposite)
    } else {
        problem.wants(Pandiagonal).then_some(Complement::Halfway)
    };
    let mut boxes = None;
    if problem.wants(Degree(Boxes, 1)) {
        let shapes = problem.shapes();
        boxes = shapes.iter().find(|&&it| Extras::takes_boxes(it)).or(shapes.first()).copied();
    }
    Extras { complement, boxes, trimagic_diagonals }
}
