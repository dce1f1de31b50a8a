//! The search by cells, for properties that are linear equations, for pools, and for nearly full squares.

use bimagic_search::cells::{Board, CellQuestion, Pattern, by_cells};
use bimagic_search::{Filter, Selection};
use bimagic_verify::Family;
use bimagic_verify::Property::{self, *};
use itertools::Itertools;

use super::engine;
use super::square_search::LARGEST_QUICK;
use crate::planner::offer::{Declined, Engine, Method, Offer, Offers};
use crate::planner::theorems::is_decided_by_numbers;
use crate::problem::{Problem, Subject};
use crate::properties::Properties;

/// The equations that each word adds to those of the words that it implies.
const EQUATIONS: [(Property, Pattern); 7] = [
    (Associative, Pattern::OppositePairs),
    (Compact, Pattern::Blocks),
    (MostPerfect, Pattern::HalfwayPairs),
    (BentDiagonals, Pattern::BentDiagonals),
    (Franklin, Pattern::HalfLines),
    (PropertyX, Pattern::MiddleFours),
    (Bordered, Pattern::BorderPairs),
];

/// With so few free cells the search takes a moment, and with so few it soon finds some squares.
const FEW_FREE: usize = 10;
const SOME_FREE: usize = 16;

/// Above this order, only given cells can leave so few.
const LARGEST_EMPTY: usize = 10;

/// With more numbers than this to choose from, a few squares are looked for at random first.
const LARGEST_UNPROBED: usize = 64;

pub fn offer(problem: &Problem) -> Offers {
    if problem.subject != Subject::Squares || !problem.wants(SemiMagic) {
        return Ok(Vec::new());
    }
    let (demands, stated) = equations(problem);
    let is_tested = |&word: &Property| {
        !stated.has(word) && (problem.pool.is_some() || !is_decided_by_numbers(word))
    };
    let tested = problem.properties().filter(is_tested).collect_vec();
    let is_rare = |word: &Property| !matches!(word, Not(_)) && !is_decided_by_numbers(*word);
    let has_rare_test = tested.iter().any(is_rare);

    // Series and nets are better for plain magic squares, and for those of a higher degree.
    let is_plain = problem.wants(Magic) && demands.len() == 3;
    let is_theirs = match &problem.given {
        _ if problem.pool.is_some() => false,
        Some(_) => is_plain && problem.order <= LARGEST_QUICK,
        None => is_plain || has_rare_test && problem.wants(Magic),
    };
    if is_theirs || problem.given.is_none() && problem.order > bimagic_search::MAX_ENGINE_ORDER {
        return Ok(Vec::new());
    }
    let is_whole = problem.listed.as_ref().is_none_or(|it| it.is_whole);
    if !is_whole && problem.limit.is_none() {
        let reach = "with so large a sum, an endless pool has too many numbers to search";
        return Err(Declined::OutOfReach(reach.into()));
    }
    let board = Board::new(problem.order, &problem.entries(), problem.given.as_ref())?;
    let question = CellQuestion { board, demands, sum: problem.sum, seed: None, is_probe: false };
    let is_large = problem.given.is_none() && problem.order > LARGEST_EMPTY;
    let free = if is_large { usize::MAX } else { question.free_cells()? };
    let cost = if free <= FEW_FREE && problem.order > LARGEST_QUICK {
        0.0
    } else if free <= FEW_FREE {
        0.05
    } else if free <= SOME_FREE && is_whole && (!has_rare_test || problem.given.is_some()) {
        10.0
    } else {
        f64::INFINITY
    };
    let whole = search(question.clone(), tested.clone(), cost);
    let mut offers = vec![if is_whole { whole } else { whole.into_sample() }];
    let is_roomy = problem.listed.as_ref().is_some_and(|it| it.numbers.len() > LARGEST_UNPROBED);
    if problem.limit.is_some() && is_roomy && cost.is_finite() {
        let probe = search(CellQuestion { is_probe: true, ..question }, tested, cost);
        offers.insert(0, Offer { choice: Some("a random probe".into()), ..probe.into_sample() });
    }
    // Otherwise numbers are chosen from the pool first, and that method gives the notice.
    if free <= FEW_FREE || !is_plain {
        offers[0].notice = problem.pool_notice();
    }
    Ok(offers)
}

/// The search for the squares of this question that also have the `tested` properties.
fn search(question: CellQuestion, tested: Vec<Property>, cost: f64) -> Offer {
    Offer::search(Method::Other("the search by cells"), cost, move |problem, _| {
        let (board, mut filters) = (question.board.clone(), Vec::<Filter>::new());
        if let Some(test) = engine::test(problem, tested.clone(), problem.tests.clone()) {
            filters.push(Box::new(move |record| test(&board.square(record))));
        }
        let seeded = CellQuestion { seed: problem.seed, ..question.clone() };
        let search = by_cells(seeded, Selection { up_to: problem.up_to, filters })?;
        Ok(Engine { board: Some(question.board.clone()), ..Engine::new(search, Vec::new()) })
    })
}

/// The sets of cells that must have their share, and what that alone makes a square.
fn equations(problem: &Problem) -> (Vec<(Pattern, u32)>, Properties) {
    let boxes = problem.shapes().into_iter().exactly_one().ok().map(Pattern::Boxes);
    let families = [
        (Family::Rows, Some(Pattern::Rows)),
        (Family::Columns, Some(Pattern::Columns)),
        (Family::Diagonals, Some(Pattern::Diagonals)),
        (Family::BrokenDiagonals, Some(Pattern::BrokenDiagonals)),
        (Family::Boxes, boxes),
    ];
    let (mut demands, mut stated) = (Vec::new(), Properties::from_iter([Distinct]));
    for (family, pattern) in families {
        let degree = problem.wanted.degree_of(family);
        if let Some(pattern) = pattern.filter(|_| degree > 0) {
            demands.push((pattern, degree));
            stated.insert(Degree(family, 1));
        }
    }
    for (word, pattern) in EQUATIONS.into_iter().filter(|it| problem.wants(it.0)) {
        demands.push((pattern, 1));
        stated.insert(word);
    }
    (demands, stated)
}
