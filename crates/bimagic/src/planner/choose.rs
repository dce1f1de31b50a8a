//! The planner itself: theorems first, then the offers of every method, the cheapest first.

use std::sync::Arc;

use bimagic_grid::cold::sorted_by;
use bimagic_verify::Property;
use itertools::Itertools;

use super::methods::*;
use super::offer::{Declined, Offer, Offers, Work};
use super::plan::Plan;
use super::theorems;
use crate::problem::Problem;

/// What a method is: it alone knows its reach.
type Offering = fn(&Problem) -> Offers;

/// The searches, by the names that journals record.
const SEARCHES: &[(&str, Offering)] = &[
    ("symmetric-nets", pair_search::offer_symmetric),
    ("search-pairs", pair_search::offer),
    ("rearranging", rearranging::offer),
    ("search-squares", square_search::offer),
    ("search-cells", cells::offer),
    ("search-series", series::offer),
    ("search-quadrants", quadrants::offer),
    ("search-latin", latin_search::offer),
    ("search-transversals", mates::offer_transversals),
    ("search-mates", mates::offer),
];

/// The constructions. They are asked only when some squares will do, and not all are wanted.
const CONSTRUCTIONS: &[(&str, Offering)] = &[
    ("magic", classic::offer),
    ("coxeter", walks::offer_coxeter),
    ("loubere", walks::offer_loubere),
    ("l-leap", l_leap::offer),
    ("bordered", patterned::offer_bordered),
    ("franklin", patterned::offer_franklin),
    ("affine", affine::offer),
    ("balancing", balancing::offer),
    ("choosing", |problem| choosing::offer(problem, |set| choose(set).ok())),
    ("consecutive", |problem| consecutive::offer(problem, |run| choose(run).ok())),
    ("inflation", inflation::offer),
    ("relabelling", relabelling::offer),
    ("stored-pair", stored_pair::offer),
    ("product", |problem| product::offer(problem, |factor| choose(factor).ok())),
    ("random-latin", random_latin::offer),
    ("mols", orthogonal::offer),
    ("williams", williams::offer),
];

/// Each try for a square that must pass a filter is counted as this many.
const FILTER_COST: f64 = 30.0;

/// Why there is no plan.
pub enum NoPlan {
    /// This argument shows that there is nothing to find.
    Impossible(String),
    /// The method that was named does not take these settings.
    Invalid(String),
    /// No method reaches it, for these reasons.
    OutOfReach(Vec<String>),
}

pub fn choose(problem: Problem) -> Result<Plan, NoPlan> {
    let published = || theorems::published(&problem).filter(|_| problem.limit.is_some());
    if let Some(proof) = theorems::proof(&problem).or_else(|| published().map(String::from)) {
        return Err(NoPlan::Impossible(proof));
    }
    let named = problem.kind.method();
    let constructions = if problem.may_be_built() { CONSTRUCTIONS } else { &[] };
    let (mut offers, mut reasons) = (Vec::new(), Vec::new());
    for &(name, offering) in SEARCHES.iter().chain(constructions) {
        if named.is_some_and(|named| named != name) {
            continue;
        }
        match offering(&problem) {
            Ok(own) => {
                for offer in own {
                    match shortfall(&problem, &offer) {
                        None => offers.push(Offer { name, ..offer }),
                        Some(why) => reasons.push(why),
                    }
                }
            }
            Err(Declined::Impossible(proof)) => return Err(NoPlan::Impossible(proof)),
            Err(Declined::Invalid(why)) if named.is_some() => return Err(NoPlan::Invalid(why)),
            Err(Declined::Invalid(why) | Declined::OutOfReach(why)) => reasons.push(why),
            Err(Declined::Stopped) => {}
        }
    }
    offers.retain(|offer| offer.is_exhaustive() || problem.limit.is_some());
    let mut offers =
        sorted_by(offers, |a, b| total_cost(&problem, a).total_cmp(&total_cost(&problem, b)));
    // A search that is not expected to end is a last resort, and never the sequel to another method.
    let hopeful = offers.iter().take_while(|offer| offer.cost.is_finite()).count();
    offers.truncate(hopeful.max(1));
    let reasons = reasons.into_iter().unique().collect();
    if offers.is_empty() {
        return Err(NoPlan::OutOfReach(reasons));
    }
    let is_filtered = |offer: &Offer| has_filter(&problem, offer);
    offers.iter_mut().for_each(|offer| offer.is_sure &= !is_filtered(offer));
    Ok(Plan { problem: Arc::new(problem), offers, reasons })
}

/// Why a builder's squares will not do, if they will not.
fn shortfall(problem: &Problem, offer: &Offer) -> Option<String> {
    let (Work::Build(builder), method) = (&offer.work, offer.method) else { return None };
    let lacking = arranged(problem).filter(|&it| !builder.may_have(it)).join(" or ");
    if !lacking.is_empty() {
        Some(format!("at this order there is {method}, but not for squares that are {lacking}"))
    } else if !builder.takes_own && problem.given.is_some() {
        Some(format!("{method} takes no given cells"))
    } else if !builder.takes_own && !problem.is_like_normal() {
        Some(format!("{method} takes only evenly spaced numbers"))
    } else {
        None
    }
}

/// Whether a builder must pass over most of its squares. A denial seldom makes it.
fn has_filter(problem: &Problem, offer: &Offer) -> bool {
    let Work::Build(builder) = &offer.work else { return false };
    let is_rare = |it| !builder.guarantees.has(it) && !matches!(it, Property::Not(_));
    arranged(problem).any(is_rare) || problem.conditions.iter().any(|it| it.degree().is_none())
}

/// The properties that depend on how the numbers are arranged.
fn arranged(problem: &Problem) -> impl Iterator<Item = Property> {
    problem.properties().filter(|&it| !theorems::is_decided_by_numbers(it))
}

fn total_cost(problem: &Problem, offer: &Offer) -> f64 {
    match offer.work {
        Work::Search { .. } => offer.cost,
        Work::Build(_) if has_filter(problem, offer) => {
            offer.cost * problem.results_wanted() * FILTER_COST
        }
        Work::Build(_) => offer.cost * problem.results_wanted(),
    }
}
