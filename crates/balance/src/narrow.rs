//! Getting near the target, and keeping only the smallest changes from there.

use bimagic_grid::Random;
use itertools::Itertools;

use crate::bits::log2;
use crate::scheme::{self, Scheme};
use crate::spread::{Moments, Spread, shifted, squared_length};
use crate::vector::{difference, floats};
use crate::{Choice, Effort, Step};

/// The most passes over the lists on the way towards the target. Nearly all the gain is in the first.
const SWEEPS: usize = 4;

/// The schemes that are compared differ in freedom by this factor.
const GROWTH: f64 = 1.12;

/// No scheme can use more freedom than this.
const MOST_FREEDOM: f64 = 1500.0;

/// The smallest changes may all point one way, and the error another. If they leave the target this
/// many bits rarer than it was, a random sample of the changes is tried too.
const LOPSIDED: f64 = 3.0;

/// A part of a step's choices, and the scheme for searching it.
pub struct Narrowed {
    /// For each list, the options that may be taken. None is empty.
    pub allowed: Vec<Vec<usize>>,
    pub rarity: f64,
    pub scheme: Scheme,
}

/// An option that may replace the current one of its list.
struct Change {
    size: f64,
    list: usize,
    option: usize,
}

impl Narrowed {
    /// All the choices. No solution is expected of them, so none is missed, and they are searched to the end.
    pub fn whole<const D: usize>(step: &Step<D>) -> Self {
        let allowed = step.lists().map(|list| (0..list.len()).collect()).collect();
        Self { allowed, rarity: f64::INFINITY, scheme: Scheme::EXHAUSTIVE }
    }

    /// The choices round a random one near the target.
    pub fn random<const D: usize>(
        step: &Step<D>,
        whole: &Spread<D>,
        effort: &mut Effort,
    ) -> Option<Self> {
        let (start, mut changes) = get_near(step, whole, &mut effort.random);
        let smallest = Self::best_prefix(step, &start, &changes, effort);
        if smallest.as_ref().is_some_and(|it| it.rarity <= whole.rarity() + LOPSIDED) {
            return smallest;
        }
        effort.random.shuffle(&mut changes);
        let any = Self::best_prefix(step, &start, &changes, effort);
        match (smallest, any) {
            (Some(smallest), Some(any)) if any.scheme.work < smallest.scheme.work => Some(any),
            (smallest, any) => smallest.or(any),
        }
    }

    /// Allows as many of the first changes as give the cheapest scheme.
    fn best_prefix<const D: usize>(
        step: &Step<D>,
        start: &[usize],
        changes: &[Change],
        effort: &Effort,
    ) -> Option<Self> {
        let mut only_current = Moments::EMPTY;
        only_current.add([0.0; D]);
        let mut moments = vec![only_current; start.len()];
        let mut spread = Spread::at(floats(step.error(start)));
        let (mut freedom, mut lists_in_play, mut next_look) = (0.0, 0, 0.0);
        let mut best: Option<(usize, f64, Scheme)> = None;
        for (taken, &Change { list, option, .. }) in (1..).zip(changes) {
            let (options, moments) = (step.list(list), &mut moments[list]);
            lists_in_play += usize::from(moments.count == 1.0);
            freedom += log2(1.0 + 1.0 / moments.count);
            spread.add(moments, -1.0);
            moments.add(floats(difference(&options[option], &options[start[list]])));
            spread.add(moments, 1.0);
            if freedom < next_look && taken < changes.len() {
                continue;
            }
            next_look = freedom * GROWTH + 2.0;
            let rarity = spread.rarity();
            let scheme = scheme::best(freedom, rarity, lists_in_play, effort.list_bits());
            if let Some(scheme) =
                scheme.filter(|scheme| best.is_none_or(|best| scheme.work < best.2.work))
            {
                best = Some((taken, rarity, scheme));
            }
            if freedom > MOST_FREEDOM {
                break;
            }
        }
        let (taken, rarity, scheme) = best?;
        let mut allowed = start.iter().map(|&option| vec![option]).collect_vec();
        changes[..taken].iter().for_each(|change| allowed[change.list].push(change.option));
        Some(Self { allowed, rarity, scheme })
    }
}

/// Improves a random choice one list at a time, and gives it with all its changes, smallest first.
fn get_near<const D: usize>(
    step: &Step<D>,
    whole: &Spread<D>,
    random: &mut Random,
) -> (Choice, Vec<Change>) {
    let scale = whole.scale();
    let scaled = |list: &[[i128; D]]| {
        list.iter().map(|option| scale.apply(floats(difference(option, &list[0])))).collect_vec()
    };
    let lists = step.lists().map(scaled).collect_vec();
    let mut choice = lists.iter().map(|list| random.below(list.len())).collect_vec();
    let mut error = scale.apply(floats(step.error(&choice)));
    // In a fixed order, the first lists would always make the large moves, and so lose their
    // extreme options first when steps follow one another.
    let mut order = (0..lists.len()).collect_vec();
    random.shuffle(&mut order);
    for _ in 0..SWEEPS {
        let before = squared_length(error);
        for &list in &order {
            let (options, current) = (&lists[list], &mut choice[list]);
            let (rest, mut least) =
                (shifted(error, -1.0, options[*current]), squared_length(error));
            for (index, &option) in options.iter().enumerate() {
                let moved = shifted(rest, 1.0, option);
                if squared_length(moved) < least {
                    (*current, error, least) = (index, moved, squared_length(moved));
                }
            }
        }
        if squared_length(error) == before {
            break;
        }
    }
    let mut changes = Vec::with_capacity(step.size());
    for (list, (options, &current)) in lists.iter().zip(&choice).enumerate() {
        changes.extend((0..options.len()).filter(|&option| option != current).map(|option| {
            let size = squared_length(shifted(options[option], -1.0, options[current]));
            Change { size, list, option }
        }));
    }
    sort_by_size(&mut changes);
    (choice, changes)
}

/// No two keys are equal, so the order does not depend on the algorithm that sorts.
fn sort_by_size(changes: &mut [Change]) {
    changes.sort_unstable_by_key(|change| (change.size.to_bits(), change.list, change.option));
}
