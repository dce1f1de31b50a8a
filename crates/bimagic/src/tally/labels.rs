//! What a tally's values are called in a paper, and the order in which they stand there.

use std::cmp::Reverse;
use std::collections::HashMap;

use bimagic_grid::cold::sorted_by_key;
use itertools::Itertools;

use super::column::parts_of_key;
use super::{Column, Tally};
use crate::classify::recent::class_of;
use crate::classify::{Equivalence, famous};
use crate::report::{Field, thousands};

/// The most characters of a label.
const LONGEST_LABEL: usize = 36;

/// The labels of a tally's values. Classes are numbered from the one with the largest count, and a class of A
/// has the same number as a class of B.
pub(super) struct Labels<'a> {
    tally: &'a Tally,
    /// For each column, the number of each class in it.
    numbers: Vec<HashMap<&'a str, usize>>,
    /// The name of a famous square, by the key of its class.
    famous: HashMap<String, &'static str>,
}

impl<'a> Labels<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        let numbers = tally.columns().iter().map(|&column| numbers(tally, column)).collect_vec();
        let keys = numbers.iter().flat_map(HashMap::keys);
        let mut famous = HashMap::new();
        for up_to in keys.filter_map(|key| equivalence_of(key)).unique() {
            for square in famous::all() {
                if let Ok(class) = class_of(&square.grid, up_to, tally.asked().boxes()) {
                    famous.entry(class.key.clone()).or_insert(square.name);
                }
            }
        }
        Self { tally, numbers, famous }
    }

    /// Whether any column holds classes.
    pub fn has_classes(&self) -> bool {
        self.numbers.iter().any(|numbers| !numbers.is_empty())
    }

    /// A class's number, and the name of any famous square in it.
    pub fn of_class(&self, column: usize, value: &Field) -> Option<String> {
        let number = self.number(column, value)?;
        Some(match self.famous.get(&value.to_string()) {
            Some(name) => format!("{number} ({name})"),
            None => number.to_string(),
        })
    }

    /// Any value of this column. A long one loses its middle, as it may differ from another at either end.
    pub fn of(&self, column: usize, value: &Field) -> String {
        let words = match value {
            Field::Absent => "none".into(),
            Field::Truth(truth) => if *truth { "yes" } else { "no" }.into(),
            Field::Integer(number) => thousands(number),
            other => self.of_class(column, other).unwrap_or_else(|| other.to_string()),
        };
        let letters = words.chars().collect_vec();
        if letters.len() <= LONGEST_LABEL {
            return words;
        }
        let (start, end) =
            (&letters[..LONGEST_LABEL / 2], &letters[letters.len() - LONGEST_LABEL / 2..]);
        format!("{}…{}", String::from_iter(start), String::from_iter(end))
    }

    /// The tally's groups, in the order of their values, but with classes in that of their numbers.
    pub fn groups(&self) -> Vec<(&'a [Field], u64)> {
        let mut groups = self.tally.groups();
        if self.has_classes() {
            groups.sort_by_cached_key(|&(values, _)| {
                values.iter().enumerate().map(|(at, it)| (self.number(at, it), it)).collect_vec()
            });
        }
        groups
    }

    /// The values of one column with their counts, in the same order.
    pub fn margin(&self, column: usize) -> Vec<(&'a Field, u64)> {
        sorted_by_key(self.tally.margin(column), |(value, _)| self.number(column, value))
    }

    fn number(&self, column: usize, value: &Field) -> Option<usize> {
        self.numbers[column].get(key(value)?).copied()
    }
}

/// The classes of this column and of its twins for A and B, numbered by their counts and then by their keys.
fn numbers(tally: &Tally, column: Column) -> HashMap<&str, usize> {
    // A table of classes has broken the ties already.
    let classes = tally.classes().unwrap_or_default();
    let ranks: HashMap<_, _> =
        classes.iter().filter_map(|it| key(it.get("key")?)).zip(0..).collect();
    let word =
        |column: Column| column.to_string().split_off(if column.side.is_some() { 2 } else { 0 });
    let mut counts = HashMap::<&str, u64>::new();
    for twin in tally.columns().iter().positions(|&other| word(other) == word(column)) {
        for (value, count) in tally.margin(twin) {
            if let Some(key) = key(value) {
                *counts.entry(key).or_default() += count;
            }
        }
    }
    let keys = sorted_by_key(counts, |&(key, count)| (Reverse(count), ranks.get(key), key));
    keys.into_iter().map(|(key, _)| key).zip(1..).collect()
}

/// The first 8 digits of a class's key, if the value is one.
pub(super) fn short_key(value: &Field) -> Option<&str> {
    key(value)?.rsplit('-').next()?.get(..8)
}

/// The value, if it is the key of a class.
fn key(value: &Field) -> Option<&str> {
    match value {
        Field::Text(text) if equivalence_of(text).is_some() => Some(text),
        _ => None,
    }
}

fn equivalence_of(key: &str) -> Option<Equivalence> {
    let (up_to, digits) = parts_of_key(key)?;
    (digits.len() == 20 && digits.bytes().all(|it| it.is_ascii_hexdigit())).then_some(up_to)
}
