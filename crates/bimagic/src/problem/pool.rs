//! A pool of numbers and a magic sum: their rules, and the numbers that the methods choose from.

use bimagic_grid::{Entry, Grid, Line, Partial};
use bimagic_verify::Property::{Magic, Normal, Prime};
use bimagic_verify::power_sum;
use itertools::Itertools;

use super::definition::{Listed, Problem, numbers_in_words};
use super::given::sort_distinct;
use super::subject::Subject;
use crate::error::Error;
use crate::properties::Properties;
use crate::request::{Kind, Pool, Setting};

/// An endless pool is never listed beyond this number.
const MOST_LISTED: Entry = 1 << 22;

/// It is listed up to the sum if that is no more than this. No square can hold a greater number.
const MOST_SEARCHED: Entry = 1 << 16;

/// Otherwise so many numbers are listed for each cell, and so many more.
const SPARE: (usize, usize) = (2, 128);

impl Problem {
    /// Lists the pool, if there is one or the given cells or the sum call for one.
    pub(super) fn settle_pool(&mut self) -> Result<(), Error> {
        let cells = self.entry_count();
        require!(
            self.pool.is_none() || self.numbers.is_none(),
            [Setting::Pool, " cannot be used with ", Setting::Numbers]
        );
        if self.is_open() && self.has_sum_from_zero() {
            self.request.numbers = Some((0..cells as Entry).collect());
        }
        let default = self.default_pool();
        let is_default = default.is_some();
        self.request.pool = default.or(self.request.pool.take());
        let (numbers, is_whole) = match &mut self.request.pool {
            None => return Ok(()),
            Some(Pool::Numbers(numbers)) => {
                sort_distinct(numbers)?;
                (numbers.clone(), true)
            }
            Some(_) => self.list_endless_pool()?,
        };
        require!(
            is_whole
                || self.fixed_sum().is_some()
                || self.limit.is_some()
                || !self.kind.is_search(),
            [
                "an endless pool has endlessly many squares; give ",
                Setting::Sum,
                " or ",
                Setting::Limit
            ]
        );
        let count = numbers.len();
        if matches!(self.pool, Some(Pool::Numbers(_))) && count <= cells {
            require!(count == cells, "a pool for {cells} cells cannot have only {count} numbers");
            (self.request.pool, self.request.numbers) = (None, Some(numbers));
        } else {
            self.listed = Some(Listed { numbers, is_whole, is_default }.into());
        }
        Ok(())
    }

    /// Moves a required value of `s1` into the sum, which the methods can aim at.
    pub(super) fn settle_sum(&mut self) -> Result<(), Error> {
        if self.subject != Subject::Squares {
            return Ok(());
        }
        let request = &mut self.request;
        for sum in request.conditions.iter().filter_map(|condition| condition.sum()) {
            let other = *request.sum.get_or_insert(sum);
            require!(other == sum, "the sum cannot be both {other} and {sum}");
            request.require.push(Magic);
        }
        request.conditions.retain(|condition| condition.sum().is_none());
        Ok(())
    }

    /// Whether the results are squares, and nothing names their numbers.
    fn is_open(&self) -> bool {
        self.subject == Subject::Squares && self.numbers.is_none() && self.pool.is_none()
    }

    /// The sum that may choose the numbers. A search takes no such hint from a given row.
    fn telling_sum(&self) -> Option<Entry> {
        if self.kind == Kind::Construct { self.fixed_sum() } else { self.sum }
    }

    /// The sum of a row of consecutive numbers from `first`.
    pub fn sum_from(&self, first: Entry) -> Entry {
        let order = self.order as Entry;
        order * (order * order - 1) / 2 + order * first
    }

    /// Whether the sum says that 0 to n² - 1 are meant, though no given 0 does.
    fn has_sum_from_zero(&self) -> bool {
        self.origin != 0
            && self.telling_sum() == Some(self.sum_from(0))
            && self.given_entries().all(|entry| (0..self.entry_count() as Entry).contains(&entry))
    }

    /// The pool to take if no numbers are named, and 1 to n² cannot be meant.
    fn default_pool(&self) -> Option<Pool> {
        let takes_any =
            self.kind == Kind::Construct || self.kind == Kind::Squares && self.limit.is_some();
        let has_stranger = self.given_entries().any(|entry| self.rank(entry).is_none());
        let has_other_sum = self.telling_sum().is_some_and(|sum| sum != self.sum_from(self.origin));
        let is_normal = Properties::from_iter(self.require.iter().copied()).has(Normal);
        if !self.is_open() || is_normal || !(takes_any && has_stranger || has_other_sum) {
            return None;
        }
        let Some(least) = self.given_entries().min().filter(|&least| least <= 0) else {
            return Some(Pool::Positive);
        };
        // A date may hold a 0, and then the pool reaches down to it.
        let greatest = self.given_entries().chain(self.fixed_sum()).max()?;
        let last = greatest.checked_add((SPARE.0 * self.entry_count() + SPARE.1) as Entry)?;
        (takes_any && last.checked_sub(least)? <= MOST_SEARCHED)
            .then(|| Pool::Numbers((least..=last).collect()))
    }

    /// The start of an endless pool, and whether no square has a number beyond it.
    fn list_endless_pool(&self) -> Result<(Vec<Entry>, bool), Error> {
        let (sum, enough) = (self.fixed_sum(), SPARE.0 * self.entry_count() + SPARE.1);
        let is_whole = sum.is_some_and(|sum| sum <= MOST_SEARCHED);
        let reach = sum.map(|sum| if is_whole { sum } else { sum / self.order as Entry * 2 });
        let given = self.given_entries().map(|entry| entry.saturating_add(enough as Entry));
        let most = given.chain(reach).max().unwrap_or(0).max(0);
        require!(
            most.max(enough as Entry) <= MOST_LISTED,
            [
                format!("an endless pool is listed only up to {MOST_LISTED}; give "),
                Setting::Pool,
                " a range or a file of the numbers that are needed"
            ]
        );
        let mut end = most as usize + enough;
        loop {
            let mut numbers = match self.pool {
                Some(Pool::Primes) => primes_below(end),
                _ => (1..end as Entry).collect(),
            };
            let wanted = numbers.partition_point(|&number| number <= most).max(enough);
            if numbers.len() >= wanted {
                numbers.truncate(wanted);
                return Ok((numbers, is_whole));
            }
            end *= 2;
        }
    }

    fn given_entries(&self) -> impl Iterator<Item = Entry> {
        self.given.iter().flat_map(Partial::given).map(|(_, entry)| entry)
    }

    /// The sum of a row, if it is set or a whole row or column is given.
    pub fn fixed_sum(&self) -> Option<Entry> {
        let sum_of = |line: Line| {
            let given = self.given.as_ref()?;
            line.cells(self.order).try_fold(0, |sum: Entry, cell| sum.checked_add(given.get(cell)?))
        };
        self.sum.or_else(|| Line::all(self.order).take(2 * self.order).find_map(sum_of))
    }

    /// Whether a square's numbers are from the pool, and its rows have the sum.
    pub(super) fn fits_pool_and_sum(&self, square: &Grid) -> bool {
        let mut entries = square.entries().iter();
        let is_from_pool = match &self.pool {
            None => true,
            Some(Pool::Primes) => Prime.holds(square),
            Some(Pool::Positive) => entries.all(|&entry| entry > 0),
            Some(Pool::Numbers(numbers)) => entries.all(|it| numbers.binary_search(it).is_ok()),
        };
        let has_sum = |sum: Entry, row: &[Entry]| power_sum(row.iter().copied(), 1) == sum.into();
        let mut rows = square.entries().chunks(self.order);
        is_from_pool && self.sum.is_none_or(|sum| rows.all(|row| has_sum(sum, row)))
    }

    /// The pool in a key and in words.
    pub(super) fn pool_in_words(&self) -> Option<String> {
        Some(match self.pool.as_ref()? {
            Pool::Primes => "the primes".into(),
            Pool::Positive => "the positive integers".into(),
            Pool::Numbers(numbers) => numbers_in_words(numbers),
        })
    }

    /// What to tell a user who named no numbers.
    pub fn pool_notice(&self) -> Option<String> {
        let listed = self.listed.as_ref().filter(|it| it.is_default)?;
        let used = match self.pool {
            Some(Pool::Positive) => "any positive integers".into(),
            _ => format!("any of {}", numbers_in_words(&listed.numbers)),
        };
        Some(format!(
            "1 to {} will not do, and no pool is named, so {used} are used",
            self.entry_count()
        ))
    }
}

/// By the sieve of Eratosthenes.
fn primes_below(end: usize) -> Vec<Entry> {
    let mut is_prime = vec![true; end];
    for factor in 2..=end.isqrt() {
        if is_prime[factor] {
            (factor * factor..end).step_by(factor).for_each(|multiple| is_prime[multiple] = false);
        }
    }
    (2..end).filter(|&number| is_prime[number]).map(|number| number as Entry).collect_vec()
}
