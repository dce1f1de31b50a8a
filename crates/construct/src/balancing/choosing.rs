//! Squares on n² numbers that are chosen from more.
//!
//! Take neighbours in the pool, as low in it as the sum allows, and exchange a few until the total is
//! right. If no obstacle rules that set out, balance it.
//!
//! A given number may lie far from the rest, as a year does in a date. Every other row then needs one
//! like it, so one kind of set has a cluster of n numbers round each given one.

use std::sync::atomic::{AtomicBool, Ordering};

use bimagic_grid::{Entry, Grid, Partial, Random, cold};
use itertools::Itertools;

use super::numbers::Numbers;
use super::{Balancing, MOST_OWN_ORDER, OWN_BUDGET, Progress};
use crate::Error;

/// How many sets are drawn, and how many of them are balanced, before giving up.
const DRAWS: usize = 1 << 13;
const BALANCED: usize = 8;

/// The two kinds of set take turns of this many draws.
const TURN: usize = 256;

/// The most exchanges for one set. All but the last bring in one of so many next greater numbers.
const EXCHANGES: usize = 8;

/// Sums of n² such numbers cannot overflow.
const MOST_NUMBER: u128 = 1 << 100;

/// Makes a square of these numbers.
type Arrange<'a> = &'a dyn Fn(&[Entry], Random) -> Result<Grid, Error>;

/// A request for a square on some numbers of a pool.
pub struct Choosing {
    order: usize,
    degree: usize,
    /// The numbers that can be used and are not given, in increasing order.
    pool: Vec<Entry>,
    /// What the chosen numbers must sum to, if that is fixed.
    total: Option<Entry>,
    given: Option<Partial>,
    given_numbers: Vec<Entry>,
}

impl Choosing {
    /// The `pool` is in increasing order, and holds the given numbers. `sum` is that of a row.
    pub fn new(
        order: usize,
        degree: usize,
        pool: &[Entry],
        sum: Option<Entry>,
        given: Option<&Partial>,
    ) -> Result<Self, Error> {
        let is_small = pool.iter().chain(&sum).all(|it| it.unsigned_abs() <= MOST_NUMBER);
        if degree > 2
            || order > MOST_OWN_ORDER
            || !is_small
            || Balancing::normal(order, degree).is_err()
        {
            return Err(Error::Unknown(format!(
                "balancing chooses among numbers up to 2^100, at degree 1 from order 5 and at degree 2 \
                 from order 10, up to order {MOST_OWN_ORDER}"
            )));
        }
        let given_numbers =
            given.map_or(Vec::new(), |it| cold::sorted(it.given().map(|cell| cell.1)));
        let total = sum.map(|sum| sum * order as Entry - given_numbers.iter().sum::<Entry>());
        let mut pool = without_misfits(pool, degree);
        pool.retain(|number| given_numbers.binary_search(number).is_err());
        Ok(Self { order, degree, pool, total, given: given.cloned(), given_numbers })
    }

    /// The square by balancing, unless `stop` is true first or the search gives up.
    pub fn square(
        &self,
        random: Random,
        stop: &AtomicBool,
        progress: Progress,
    ) -> Result<Grid, Error> {
        self.square_by(BALANCED, random, stop, &|set, random| {
            let balancing =
                Balancing::own(self.order, self.degree, Some(set), self.given.as_ref())?;
            balancing.within(OWN_BUDGET / BALANCED as f64, random, stop, progress)
        })
    }

    /// The same by any method that arranges a set of numbers. It is given `most` sets at most.
    pub fn square_by(
        &self,
        most: usize,
        mut random: Random,
        stop: &AtomicBool,
        arrange: Arrange,
    ) -> Result<Grid, Error> {
        let (mut sets, samples) = (0, [true, false].map(|has_clusters| self.sample(has_clusters)));
        for draw in 0..DRAWS {
            if stop.load(Ordering::Relaxed) {
                return Err(Error::Stopped);
            }
            // After a set that failed, the other kind is likelier to work.
            let Some(ranks) = samples[(sets + draw / TURN) % 2].clone() else { break };
            let Some(set) = self.draw(ranks, draw, &mut random) else { continue };
            match arrange(&set, Random::new(random.bits(), 0)) {
                Err(Error::Unknown(_) | Error::Impossible(_)) => sets += 1,
                result => return result,
            }
            if sets == most {
                break;
            }
        }
        Err(Error::Unknown(format!(
            "no {} numbers were found in the pool that make such a square, which proves nothing",
            self.order * self.order
        )))
    }

    /// One attempt at a set that passes every obstacle.
    fn draw(&self, mut ranks: Vec<usize>, draw: usize, random: &mut Random) -> Option<Vec<Entry>> {
        let order = self.order as Entry;
        let own: Entry = ranks.iter().map(|&rank| self.pool[rank]).sum();
        // With no sum to meet, later draws may stray further from the least numbers.
        let short = (-own - self.given_numbers.iter().sum::<Entry>()).rem_euclid(order);
        let total = self.total.unwrap_or(own + short + order * random.below(2 + draw / 4) as Entry);
        self.exchange(&mut ranks, total - own, random)?;

        let chosen = ranks.into_iter().map(|rank| self.pool[rank]);
        let set = chosen.merge(self.given_numbers.iter().copied()).collect_vec();
        // Most sets fail this test, which is far quicker than the obstacles.
        let numbers = Numbers::new(&set).ok()?;
        let sums = super::item::total(numbers.items.iter().copied(), &|it| numbers.weigh::<2>(it));
        if sums[..self.degree].iter().any(|sum| sum % order != 0) {
            return None;
        }
        Balancing::own(self.order, self.degree, Some(&set), self.given.as_ref())
            .is_ok()
            .then_some(set)
    }

    /// The ranks of any clusters round the given numbers, and then of as many neighbours as are
    /// needed: the first, or the last whose numbers do not exceed the total. All are in increasing order.
    fn sample(&self, has_clusters: bool) -> Option<Vec<usize>> {
        let (order, pool) = (self.order, &self.pool);
        let count = order * order - self.given_numbers.len();
        let spare = pool.len().checked_sub(count)?;
        let (mut clusters, mut is_clustered) = (Vec::new(), vec![false; pool.len()]);
        if has_clusters && self.given_numbers.len() <= order {
            for &given in &self.given_numbers {
                let at = pool.partition_point(|&number| number < given);
                let is_nearer = |&a: &usize, &b: &usize| given - pool[a] < pool[b] - given;
                let nearest = (0..at).rev().merge_by(at..pool.len(), is_nearer);
                let open = nearest.filter(|&rank| !is_clustered[rank]);
                for rank in open.take(order - 1).collect_vec() {
                    is_clustered[rank] = true;
                    clusters.push(rank);
                }
            }
        }
        let from = |start: usize| {
            let others = (start..pool.len()).filter(|&rank| !is_clustered[rank]);
            clusters.iter().copied().chain(others).take(count)
        };
        let (mut start, mut end) = (0, spare + 1);
        while let Some(total) = self.total.filter(|_| start + 1 < end) {
            let between = start.midpoint(end);
            if from(between).map(|rank| pool[rank]).sum::<Entry>() <= total {
                start = between;
            } else {
                end = between;
            }
        }
        Some(cold::sorted(from(start)))
    }

    /// Exchanges some numbers for others, so that their sum grows by `short`.
    fn exchange(
        &self,
        ranks: &mut Vec<usize>,
        mut short: Entry,
        random: &mut Random,
    ) -> Option<()> {
        for turn in 0..EXCHANGES {
            if short == 0 {
                break;
            }
            let raised = |&old: &usize| {
                let new = self.pool.binary_search(&(self.pool[old] + short)).ok()?;
                ranks.binary_search(&new).is_err().then_some((old, new))
            };
            let mut moves = ranks.iter().filter_map(raised).collect_vec();
            // Ending at once every time would give only a few different sets.
            if moves.is_empty() || turn == 0 && random.below(2) == 0 {
                let unused = (ranks.first()? + 1..self.pool.len())
                    .filter(|it| ranks.binary_search(it).is_err());
                for new in unused.take(EXCHANGES) {
                    let near = ranks[..ranks.partition_point(|&it| it < new)]
                        .iter()
                        .rev()
                        .take_while(|&&old| self.pool[new] - self.pool[old] <= short);
                    moves.extend(near.map(|&old| (old, new)));
                }
            }
            let &(old, new) = moves.get(random.below(moves.len()))?;
            ranks.retain(|&it| it != old);
            ranks.insert(ranks.partition_point(|&it| it < new), new);
            short -= self.pool[new] - self.pool[old];
        }
        (short == 0).then_some(())
    }
}

/// The pool without each number that alone breaks a congruence of all the others, as the primes 2 and
/// 3 do. Its row could not have the sums of the other rows.
fn without_misfits(pool: &[Entry], degree: usize) -> Vec<Entry> {
    let mut pool = pool.to_vec();
    for (power, modulus) in (1..=degree as u32).cartesian_product(2..=9) {
        let residue = |number: &Entry| number.rem_euclid(modulus).pow(power) % modulus;
        let [a, b, c, ..] = pool[..] else { break };
        let usual = if residue(&a) == residue(&b) { residue(&a) } else { residue(&c) };
        let misfits = pool.iter().positions(|it| residue(it) != usual).take(2).collect_vec();
        if let [misfit] = misfits[..] {
            pool.remove(misfit);
        }
    }
    pool
}
