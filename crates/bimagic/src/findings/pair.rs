//! Everything that `verify --as-pair` finds, as a record and as text.

use std::fmt;

use bimagic_grid::{Cell, Entry};
use bimagic_verify::{Fraction, Pair, Region};
use itertools::Itertools;

use super::LABEL_WIDTH;
use crate::Place;
use crate::report::{Field, Record, Summary};

/// The text for a person names no more pairs or lines than this in one list.
const MOST_SHOWN: usize = 24;

/// The same where each takes a line of its own.
const MOST_LINES: usize = 8;

/// The same for the cells of one doubled pair.
const MOST_CELLS: usize = 4;

/// The names of the yes-or-no findings about A and about B, in the order of [`Pair::regions`].
const KINDS: [[&str; 3]; 2] =
    [["a-latin", "a-diagonal-latin", "a-sudoku"], ["b-latin", "b-diagonal-latin", "b-sudoku"]];

/// Everything about a [`Pair`]. It displays as a few lines for a person, with the verdict first.
///
/// ```
/// use bimagic::classify::famous;
/// use bimagic::verify::Pair;
///
/// let [a, b] = ["boyer-a", "boyer-b"].map(|name| famous::named(name).unwrap().grid.clone());
/// let pair = Pair::new(a.clone(), b)?;
/// assert!(pair.is_bimagic());
/// assert!(pair.lines().all(|line| line.products == 144));
/// assert_eq!(Pair::new(a.clone(), a)?.missing().count(), 72);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PairFindings<'a> {
    pair: &'a Pair,
    places: Option<[&'a Place; 2]>,
}

impl<'a> PairFindings<'a> {
    /// The findings about a pair on its own.
    pub fn new(pair: &'a Pair) -> Self {
        Self { pair, places: None }
    }

    /// Adds where A and B came from.
    pub fn at(self, places: [&'a Place; 2]) -> Self {
        Self { places: Some(places), ..self }
    }

    /// Whether it is a bimagic pair or else, in a few words, the first condition that fails.
    pub fn verdict(&self) -> String {
        let pair = self.pair;
        let not_latin = (0..2).find(|&side| !pair.repeats(side, Region::Lines).is_empty());
        let failing = pair.lines().filter(|line| !line.is_bimagic()).count();
        let reason = match not_latin {
            Some(side) => format!("{} is not Latin", ["A", "B"][side]),
            None if pair.missing().next().is_some() => "the grids are not orthogonal".into(),
            None if failing == 1 => "one line has a wrong sum".into(),
            None if failing > 1 => format!("{failing} lines have wrong sums"),
            None => return "a bimagic pair".into(),
        };
        format!("not a bimagic pair, as {reason}")
    }

    /// The findings that fit a row of a table. They go beside those of [the square](Pair::square).
    pub fn record(&self) -> Record {
        let (pair, regions) = (self.pair, self.pair.regions());
        let mut fields = vec![("bimagic-pair", Field::Truth(pair.is_bimagic()))];
        for (side, names) in KINDS.into_iter().enumerate() {
            let is_full = |region: &Region| pair.repeats(side, *region).is_empty();
            let is_latin = is_full(&Region::Lines);
            for (index, name) in names.into_iter().enumerate() {
                fields.push((
                    name,
                    Field::Truth(is_latin && regions.get(index).is_some_and(is_full)),
                ));
            }
        }
        let missing = pair.missing().count();
        let failing = pair.lines().filter(|line| !line.is_bimagic()).collect_vec();
        fields.extend([
            ("digit-pairs", Field::integer(pair.square().entries().len() - missing)),
            ("doubled-pairs", Field::integer(pair.doubled().len())),
            ("missing-pairs", Field::integer(missing)),
            ("needed-products", fraction(pair.needed_products())),
            ("failing-lines", Field::integer(failing.len())),
            ("first-failing-line", Field::of(failing.first(), Field::text)),
        ]);
        Record::of(fields)
    }

    /// The same, with the lists `repeats`, `doubled`, `missing` and `products`. Cells are counted from 1.
    pub fn full_record(&self) -> Record {
        let pair = self.pair;
        let symbols = |symbols: [Entry; 2]| Field::List(symbols.map(number).into());
        let cell = |it: Cell| Field::List([it.row + 1, it.column + 1].map(Field::integer).into());
        let repeats = |side| {
            let all = pair.regions().into_iter().flat_map(|region| pair.repeats(side, region));
            Field::List(all.map(Field::text).collect())
        };
        let doubled = pair.doubled().into_iter().map(|(both, cells)| {
            let cells = Field::List(cells.into_iter().map(cell).collect());
            Field::Record(Record::of([("pair", symbols(both)), ("cells", cells)]))
        });
        let products = pair.lines().map(|line| {
            Field::Record(Record::of([
                ("line", Field::text(line.line)),
                ("products", number(line.products)),
                ("needed", fraction(line.needed)),
                ("sum", number(line.sum)),
                ("bimagic", Field::Truth(line.is_bimagic())),
            ]))
        });
        self.record().and(Record::of([
            ("repeats", Field::Record(Record::of([("a", repeats(0)), ("b", repeats(1))]))),
            ("doubled", Field::List(doubled.collect())),
            ("missing", Field::List(pair.missing().map(symbols).collect())),
            ("products", Field::List(products.collect())),
        ]))
    }

    /// The findings as they are displayed.
    pub fn summary(&self) -> Summary {
        let (pair, order) = (self.pair, self.pair.square().order());
        let mut headline = format!("{}: order {order}", self.verdict());
        headline.extend(self.places.map(|[a, b]| format!(", {a} and {b}")));
        let mut summary = Summary::new(headline, LABEL_WIDTH);
        summary.push("A", self.kind(0).join("\n"));
        summary.push("B", self.kind(1).join("\n"));

        let (all, missing) = (order * order, pair.missing().count());
        summary.push("pairs", format!("{} of the {all} pairs of digits occur", all - missing));
        let doubled = pair.doubled().into_iter().map(|([a, b], cells)| {
            let cells = first_of(cells.iter().map(Cell::to_string), MOST_CELLS);
            format!("({a}, {b}) in {}", cells.join("; "))
        });
        summary.push("doubled", first_of(doubled, MOST_LINES).join("\n"));
        let missing = first_of(pair.missing().map(|[a, b]| format!("({a}, {b})")), MOST_SHOWN);
        summary.push("missing", missing.chunks(MOST_LINES).map(|some| some.join(" ")).join("\n"));

        let failing = pair.lines().filter(|line| !line.is_bimagic()).collect_vec();
        let (lines, needed) = (2 * order + 2, pair.needed_products());
        let right = format!(
            "{} of the {lines} lines are right; with the digits from 0, a Latin line needs the sum {needed}",
            lines - failing.len()
        );
        summary.push("products", right);
        let failing = first_of(failing.iter().map(ToString::to_string), MOST_SHOWN);
        summary.push("failing", failing.join("\n"));
        summary
    }

    /// What kind of square A or B is, and how far it is from each kind that it is not.
    fn kind(&self, side: usize) -> Vec<String> {
        let order = self.pair.square().order();
        let is_latin = self.pair.repeats(side, Region::Lines).is_empty();
        let (mut kinds, mut shortfalls) = (Vec::new(), Vec::new());
        for region in self.pair.regions() {
            let (kind, count, noun) = match region {
                Region::Lines => ("Latin".into(), 2 * order, "rows and columns"),
                Region::Diagonals => ("diagonal".into(), 2, "diagonals"),
                Region::Boxes(shape) => (format!("a sudoku ({shape})"), order, "boxes"),
            };
            let repeats = self.pair.repeats(side, region);
            match repeats.first() {
                None if is_latin => kinds.push(kind),
                None => {}
                Some(first) => shortfalls.push(format!(
                    "not {kind} in {} of the {count} {noun}: {first}",
                    repeats.len()
                )),
            }
        }
        is_latin.then(|| kinds.join(", ")).into_iter().chain(shortfalls).collect()
    }
}

fn number(number: Entry) -> Field {
    Field::Integer(number.into())
}

fn fraction(fraction: Fraction) -> Field {
    fraction.to_entry().map_or_else(|| Field::text(fraction), number)
}

/// The first items, and how many more there are.
fn first_of(mut items: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut shown = items.by_ref().take(most).collect_vec();
    let more = items.count();
    shown.extend((more > 0).then(|| format!("and {more} more")));
    shown
}

impl fmt::Display for PairFindings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}
