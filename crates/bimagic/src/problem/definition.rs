//! A problem, with its key and its words.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use bimagic_classify::{ClassifyError, Equivalence, canonical};
use bimagic_grid::cold::{sorted, sorted_by_key};
use bimagic_grid::{BoxShape, Cell, Entry, Latin, Partial};
use bimagic_runs::Key;
use bimagic_verify::Property;
use itertools::Itertools;

use super::subject::Subject;
use crate::classify::Original;
use crate::properties::Properties;
use crate::request::Request;
use crate::tally::{Condition, Conditions};

/// A request in which every value is in range and every default is filled in. It shows that request's
/// fields: the numbers are sorted, and `require` holds only what no other setting expresses.
#[derive(Clone)]
pub struct Problem {
    pub request: Request,
    pub subject: Subject,
    pub order: usize,
    /// What a square has by the subject and the other settings.
    pub implied: Vec<Property>,
    /// All that follows from those and from `require`.
    pub wanted: Properties,
    /// The request's conditions, with its boxes and its equivalence.
    pub tests: Conditions,
    /// Why a search could not test one of its squares for them. It then has no answer.
    pub undecided: Arc<OnceLock<ClassifyError>>,
    /// The given A and B of a pair, where they are whole.
    pub pair: [Option<Latin>; 2],
    /// Given cells of a result's high digit and of its low digit, counted from 0.
    pub digits: [Option<Partial>; 2],
    /// What its results are rearrangements of.
    pub original: Option<Arc<Original>>,
    /// The least entry, unless there are numbers: 0 if a given cell holds that, and otherwise 1.
    pub origin: Entry,
    /// Whether only the size of the search is wanted.
    pub is_estimate: bool,
    /// The numbers of the pool, if there is one.
    pub listed: Option<Arc<Listed>>,
}

/// The numbers of a pool, as far as they are needed.
pub struct Listed {
    /// In increasing order.
    pub numbers: Vec<Entry>,
    /// Whether every square of the problem is on these.
    pub is_whole: bool,
    /// Whether the positive integers were taken because no numbers were named.
    pub is_default: bool,
}

impl Deref for Problem {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.request
    }
}

/// What the methods ask.
impl Problem {
    pub fn wants(&self, property: Property) -> bool {
        self.wanted.has(property)
    }

    /// Each property that a result is checked for.
    pub fn properties(&self) -> impl Iterator<Item = Property> + Clone {
        self.implied.iter().chain(&self.require).copied()
    }

    /// Whether any squares with the right properties will do, so that they can be built.
    pub fn may_be_built(&self) -> bool {
        matches!(self.subject, Subject::Squares | Subject::Pairs | Subject::Latin)
            && self.limit.is_some()
            && self.symmetry.is_none()
            && !self.has_given_pair()
    }

    /// Whether anything of A or B is given.
    pub fn has_given_pair(&self) -> bool {
        self.given_a.is_some() || self.given_b.is_some()
    }

    /// Some of its conditions, ready to be asked of a square.
    pub fn tests_of(&self, is_kept: impl Fn(&Condition) -> bool) -> Conditions {
        let some = self.conditions.iter().filter(|it| is_kept(it)).cloned();
        Conditions::new(some).up_to(self.up_to).with_boxes(self.boxes)
    }

    /// How many results one use of a method should give, which its cost depends on.
    pub fn results_wanted(&self) -> f64 {
        match self.limit {
            _ if self.kind.draws_independently() => 1.0,
            Some(limit) => limit as f64,
            None => 0.0,
        }
    }

    /// The shapes of box that will do, the squarest first.
    pub fn shapes(&self) -> Vec<BoxShape> {
        let shapes =
            BoxShape::all(self.order).filter(|&it| self.boxes.is_none_or(|ours| ours == it));
        sorted_by_key(shapes, |it| it.rows().abs_diff(it.columns()))
    }

    /// Whether the numbers are 1 to n², but for a shift and a scale.
    pub fn is_like_normal(&self) -> bool {
        let gaps =
            |numbers: &Vec<Entry>| numbers.windows(2).map(|it| it[1].abs_diff(it[0])).all_equal();
        self.pool.is_none() && self.numbers.as_ref().is_none_or(gaps)
    }

    /// The different entries that a square may have, in increasing order.
    pub fn entries(&self) -> Vec<Entry> {
        let own = self.listed.as_ref().map(|it| &it.numbers).or(self.numbers.as_ref());
        own.cloned().unwrap_or_else(|| (self.origin..).take(self.entry_count()).collect())
    }

    pub(super) fn entry_count(&self) -> usize {
        if self.subject == Subject::Latin { self.order } else { self.order * self.order }
    }

    /// The squares whose transversals or mates are wanted.
    pub fn given_squares(&self) -> &[Latin] {
        self.of_squares.as_deref().unwrap_or_default()
    }

    /// Whether only one of a quadrant square and its transpose is a result.
    pub fn drops_transposes(&self) -> bool {
        !self.all && self.row_grid.is_none() && self.column_grid.is_none()
    }
}

/// Its names.
impl Problem {
    /// What tells it from any other. Stored runs are tied to it, so it must never change.
    pub fn key(&self) -> Key {
        let require = sorted(self.require.iter().map(Property::to_string)).join(" ");
        let squares = self.given_squares();
        let key = Key::default()
            .with("kind", self.subject.name())
            .with("order", self.order)
            .with_some("degree", self.degree)
            .with_some("boxes", self.boxes)
            .with_flag("diagonal", self.diagonal)
            .with_some("up-to", Some(self.up_to).filter(|&it| it != Equivalence::None))
            .with_some("require", Some(require).filter(|it| !it.is_empty()))
            .with_some("conditions", Some(self.tests.to_string()).filter(|it| !it.is_empty()))
            .with_some("numbers", self.numbers.as_deref().map(numbers_in_words))
            .with_some("pool", self.pool_in_words())
            .with_some("sum", self.sum)
            .with_some("given", self.given.as_ref().map(cells))
            .with_some("given-a", self.given_a.as_ref().or(self.row_grid.as_ref()).map(cells))
            .with_some("given-b", self.given_b.as_ref().or(self.column_grid.as_ref()).map(cells))
            .with_flag("rearrange", self.rearrange)
            .with_some("symmetry", self.symmetry.filter(|group| group.size() > 1))
            .with_some("group", self.group)
            .with_flag("all", self.all)
            .with_some("seed", self.seed)
            .with_some("limit", self.limit);
        match self.subject {
            Subject::MatesOfEach => {
                key.with("squares", format!("{} with hash {:032x}", squares.len(), digest(squares)))
            }
            Subject::Mates | Subject::Transversals => {
                key.with("square", squares.iter().map(|it| it.to_grid().to_line()).join(" and "))
            }
            _ => key,
        }
    }

    /// The problem for people, without its equivalence or the contents of its given grids.
    pub fn words(&self) -> String {
        let is_quadrants = self.subject == Subject::Quadrants;
        let given = [
            (is_quadrants && !self.all, "1 at the top left"),
            (self.given.is_some(), "the given cells"),
            (self.given_a.is_some(), "the given A"),
            (self.given_b.is_some(), "the given B"),
            (self.row_grid.is_some(), "the given row grid"),
            (self.column_grid.is_some(), "the given column grid"),
        ];
        let given = given.into_iter().filter(|it| it.0).map(|it| it.1).join(" and ");
        let is_sudoku = self.subject != Subject::Squares;
        let words = [
            self.degree.map(|degree| Property::of_degree(degree).to_string()),
            self.diagonal.then(|| "diagonal".into()),
            Some(format!("{} of order {}", self.subject.noun(), self.order)),
            self.names_its_numbers().then(|| format!("on {}", self.numbers_in_words())),
            self.pool_in_words().map(|pool| format!("from {pool}")),
            self.sum.map(|sum| format!("with the sum {sum}")),
            self.group.map(|group| format!("in group {group}")),
            self.boxes
                .map(|it| format!("with {it} {}boxes", if is_sudoku { "sudoku " } else { "" })),
            (!given.is_empty()).then(|| {
                format!("{} {given}", if self.rearrange { "that rearrange" } else { "with" })
            }),
            (!self.require.is_empty())
                .then(|| format!("that are {}", self.require.iter().join(" and "))),
            (!self.conditions.is_empty())
                .then(|| format!("that meet {}", self.conditions.iter().join(" and "))),
            self.symmetry
                .filter(|it| it.size() > 1)
                .map(|it| format!("only with the symmetry {it}")),
            match (self.subject, self.given_squares().len()) {
                (Subject::MatesOfEach, count) => Some(format!("(of each of {count} squares)")),
                (Subject::Mates, count @ 2..) => Some(format!("(common to {count} squares)")),
                _ => None,
            },
        ];
        words.into_iter().flatten().join(" ")
    }

    /// The symbols of a Latin square matter only if something is required of them.
    fn names_its_numbers(&self) -> bool {
        match self.subject {
            Subject::Squares => self.pool.is_none(),
            Subject::Latin => self.origin == 0 || !self.require.is_empty(),
            _ => false,
        }
    }

    pub fn numbers_in_words(&self) -> String {
        match &self.numbers {
            Some(numbers) => numbers_in_words(numbers),
            None => format!("{}..{}", self.origin, self.origin + self.entry_count() as Entry - 1),
        }
    }

    /// The equivalence of its count, as a table names it.
    pub fn up_to_in_words(&self) -> String {
        match self.subject {
            Subject::Mates | Subject::MatesOfEach => "relabelling".into(),
            Subject::Quadrants if self.drops_transposes() => "transposition".into(),
            _ => self.up_to.to_string(),
        }
    }
}

/// A grid as a key holds it: row by row, with a dot for an empty cell.
fn cells(grid: &Partial) -> String {
    let cells = (0..grid.order()).cartesian_product(0..grid.order());
    let entries = cells.map(|(row, column)| grid.get(Cell::new(row, column)));
    entries.map(|entry| entry.map_or(".".into(), |it| it.to_string())).join(" ")
}

pub(super) fn numbers_in_words(numbers: &[Entry]) -> String {
    match numbers {
        [first, .., last] if last.abs_diff(*first) + 1 == numbers.len() as u128 => {
            format!("{first}..{last}")
        }
        _ => numbers.iter().join(" "),
    }
}

/// A hash of all the squares in their order, as a key has no room for many.
fn digest(squares: &[Latin]) -> u128 {
    let classes = squares.iter().flat_map(|square| canonical(&square.to_grid(), Equivalence::None));
    classes.fold(0, |all: u128, class| all.wrapping_mul(u128::MAX / 3).wrapping_add(class.digest()))
}
