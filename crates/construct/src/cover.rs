//! Exact covers by Knuth's Algorithm X, in short random searches.
//!
//! An option is a set of bits, one for each item. The search takes the item that the fewest options cover, tries
//! each of those in turn, strikes out the options that meet it, and goes on.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use bimagic_grid::Random;
use itertools::Itertools;

/// A search of [`Cover::find_map`] ends after this many nodes, so that a bad start wastes little.
const NODES: usize = 20_000;

/// The options of each item are counted for 64 items at once, but only up to this many.
const FEW: usize = 4;

/// Takes a solution. If it gives `None`, the search goes on.
type Take<'a, T, R> = &'a mut dyn FnMut(&[&T]) -> Option<R>;

/// Options, each of which covers some items. A solution covers every item once.
pub struct Cover<T> {
    items: usize,
    values: Vec<T>,
    /// For each option, the words of its set and then its own number.
    entries: Vec<u64>,
}

impl<T> Cover<T> {
    /// The cover of all the items that these options name.
    pub fn new<I: Eq + Hash>(options: impl IntoIterator<Item = (T, Vec<I>)>) -> Self {
        let mut numbers = HashMap::new();
        let mut numbered = Vec::new();
        for (value, items) in options {
            let number = |item| {
                let next = numbers.len();
                *numbers.entry(item).or_insert(next)
            };
            numbered.push((value, items.into_iter().map(number).collect_vec()));
        }
        let mut cover = Self::of_items(numbers.len());
        for (value, items) in numbered {
            cover.push(value, items);
        }
        cover
    }

    /// The cover of so many items, which are numbered from 0. It has no options yet.
    pub fn of_items(items: usize) -> Self {
        Self { items, values: Vec::new(), entries: Vec::new() }
    }

    pub fn push(&mut self, value: T, items: impl IntoIterator<Item = usize>) {
        let start = self.entries.len();
        self.entries.resize(start + self.words(), 0);
        items.into_iter().for_each(|item| self.entries[start + item / 64] |= 1 << (item % 64));
        self.entries.push(self.values.len() as u64);
        self.values.push(value);
    }

    fn words(&self) -> usize {
        self.items.div_ceil(64)
    }

    /// Offers `take` the solutions of one short search, until it gives a result.
    pub fn find_map<R>(&self, random: &mut Random, take: Take<T, R>) -> Option<R> {
        let mut nodes = 0..NODES;
        self.search(random, &mut |_| nodes.next().is_some(), take)
    }

    /// The same, for as long as `go_on` says so. At each node it is told how many options were compared to get there.
    pub fn search<R>(
        &self,
        random: &mut Random,
        go_on: &mut dyn FnMut(usize) -> bool,
        take: Take<T, R>,
    ) -> Option<R> {
        let mut result = None;
        search(self.items, &self.entries, random, go_on, &mut |options| {
            result = take(&options.iter().map(|&option| &self.values[option]).collect_vec());
            result.is_some()
        });
        result
    }
}

/// Gives `take` the numbers of the options in each solution, until it says that it has taken one.
fn search(
    items: usize,
    entries: &[u64],
    random: &mut Random,
    go_on: &mut dyn FnMut(usize) -> bool,
    take: &mut dyn FnMut(&[usize]) -> bool,
) {
    let words = items.div_ceil(64);
    let mut options = entries.chunks(words + 1).collect_vec();
    random.shuffle(&mut options);
    let mut open = vec![0; words];
    (0..items).for_each(|item| open[item / 64] |= 1 << (item % 64));
    let (free, all) = (options.concat(), 0..entries.len());
    let mut search = Covering { free, open, chosen: Vec::new(), go_on, is_over: false, take };
    match words {
        1 => search.extend::<1>(all, 0),
        2 => search.extend::<2>(all, 0),
        3 => search.extend::<3>(all, 0),
        4 => search.extend::<4>(all, 0),
        _ => search.extend::<ANY>(all, 0),
    }
}

/// The search is compiled for each small number of words in a set, and with this in its place for any number.
const ANY: usize = 0;

struct Covering<'a> {
    /// The entries of the options that are free at each depth, one list after another.
    free: Vec<u64>,
    /// The items that are not yet covered.
    open: Vec<u64>,
    chosen: Vec<usize>,
    go_on: &'a mut dyn FnMut(usize) -> bool,
    is_over: bool,
    take: &'a mut dyn FnMut(&[usize]) -> bool,
}

impl Covering<'_> {
    /// Covers the open item that has the fewest options in this `list`, in each way, and goes on.
    fn extend<const WORDS: usize>(&mut self, list: Range<usize>, compared: usize) {
        self.is_over = !(self.go_on)(compared);
        if self.is_over {
            return;
        }
        if self.open.iter().all(|&word| word == 0) {
            self.is_over = (self.take)(&self.chosen);
            return;
        }
        let words = if WORDS == ANY { self.open.len() } else { WORDS };
        let Some(item) = scarcest(&self.free[list.clone()], &self.open[..words]) else { return };
        self.free.resize(self.free.len().max(list.end + list.len()), 0);
        for at in list.clone().step_by(words + 1) {
            if self.free[at + item / 64] >> (item % 64) & 1 == 0 {
                continue;
            }
            let (before, rest) = self.free.split_at_mut(list.end);
            let (set, mut length) = (&before[at..][..words], 0);
            for other in before[list.start..].chunks_exact(words + 1) {
                // Writing each one, and moving on only past a survivor, needs no branch.
                rest[length..][..words + 1].copy_from_slice(other);
                let common = (0..words).fold(0, |common, k| common | other[k] & set[k]);
                length += usize::from(common == 0) * (words + 1);
            }
            self.chosen.push(self.free[at + words] as usize);
            (0..words).for_each(|k| self.open[k] ^= self.free[at + k]);
            self.extend::<WORDS>(list.end..list.end + length, list.len() / (words + 1));
            (0..words).for_each(|k| self.open[k] ^= self.free[at + k]);
            self.chosen.pop();
            if self.is_over {
                return;
            }
        }
    }
}

/// The `open` item that the fewest of the options cover, unless there is one that none does.
#[inline(always)]
fn scarcest(entries: &[u64], open: &[u64]) -> Option<usize> {
    let (sets, mut fewest) = (entries.chunks_exact(open.len() + 1), (FEW, 0));
    for (word, &open) in open.iter().enumerate() {
        let mut more_than = [0; FEW];
        for set in sets.clone() {
            (1..FEW).rev().for_each(|count| more_than[count] |= more_than[count - 1] & set[word]);
            more_than[0] |= set[word];
        }
        match more_than.iter().map(|items| open & !items).find_position(|&scarce| scarce != 0) {
            Some((0, _)) => return None,
            Some((count, scarce)) => {
                fewest = fewest.min((count, 64 * word + scarce.trailing_zeros() as usize))
            }
            None => {}
        }
    }
    if fewest.0 < FEW {
        return Some(fewest.1);
    }
    let mut counts = vec![0_u32; 64 * open.len()];
    for set in sets {
        for (word, mut bits) in set[..open.len()].iter().copied().enumerate() {
            while bits != 0 {
                counts[64 * word + bits.trailing_zeros() as usize] += 1;
                bits &= bits - 1;
            }
        }
    }
    // Every open item has an option by now, and no other item has one.
    counts.into_iter().enumerate().filter(|it| it.1 > 0).min_by_key(|it| it.1).map(|it| it.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A ring of 2k items is covered by neighbours in two ways, and a ring of 2k + 1 in none.
    #[test]
    fn any_number_of_items_is_told_apart() {
        for items in [4, 63, 64, 65, 128, 190, 256, 257, 258, 1000, 1001] {
            let cover = Cover::new((0..items).map(|k| (k, vec![k, (k + 1) % items])));
            let mut found = Vec::new();
            cover.find_map(&mut Random::new(1, 0), &mut |chosen| {
                found.push(chosen.iter().map(|&&it| it).sorted().collect_vec());
                None::<()>
            });
            let ways = (0..2)
                .filter(|_| items % 2 == 0)
                .map(|first| (first..items).step_by(2).collect_vec());
            assert!(found.into_iter().sorted().eq(ways), "{items}");
        }
    }
}
