//! One grid as the vocabulary sees it, and the findings that `verify` does not give.

use std::cell::OnceCell;
use std::sync::Arc;

use itertools::Itertools;

use super::latin;
use crate::classify::recent::{Class, class_of, famous_in};
use crate::classify::{ClassifyError, Equivalence, Identity};
use crate::quadrant::QuadrantPair;
use crate::report::Field;
use crate::{BoxShape, Entry, Grid, Latin, Place};
use bimagic_verify::{Analysis, Property, Sum};

/// What a cell holds if its value exists, but is past a limit.
pub const OUT_OF_REACH: &str = "out of reach";

/// The name of a finding, and how it is found.
type Asking = (&'static str, fn(&Specimen) -> Field);

pub const FINDINGS: [Asking; 17] = [
    ("square", |it| Field::from(it.grid().clone())),
    ("a", |it| Field::of(it.digit(0).cloned(), Field::from)),
    ("b", |it| Field::of(it.digit(1).cloned(), Field::from)),
    ("key", |it| of_class(it.own_class(), |class| Field::text(&class.key))),
    ("automorphisms", |it| of_class(it.own_class(), |class| Field::integer(class.automorphisms))),
    ("form", |it| of_class(it.own_class(), |class| Field::from(class.form.clone()))),
    ("class", |it| it.key(it.natural_equivalence())),
    ("famous", |it| it.famous()),
    ("group", |it| Field::of(it.quadrant(), |pair| Field::text(pair.group))),
    ("row-word", |it| Field::of(it.quadrant(), |pair| Field::text(pair.row_word))),
    ("column-word", |it| Field::of(it.quadrant(), |pair| Field::text(pair.column_word))),
    ("distinct-entries", |it| Field::integer(it.distinct_entries())),
    ("bimagic-lines", |it| Field::integer(it.bimagic_lines())),
    ("intercalates", |it| counted(it.grid(), latin::intercalates)),
    ("transversals", |it| counted(it.grid(), |square| latin::transversals(square, false))),
    ("diagonal-transversals", |it| counted(it.grid(), |square| latin::transversals(square, true))),
    ("mates", |it| counted(it.grid(), latin::mates)),
];

type Classified = Result<Arc<Class>, ClassifyError>;

pub struct Specimen<'a> {
    pub analysis: &'a Analysis<'a>,
    pub place: Option<&'a Place>,
    /// The equivalence of `key`, if one was chosen.
    up_to: Option<Equivalence>,
    boxes: Option<BoxShape>,
    class: OnceCell<Classified>,
    digits: [OnceCell<Option<Grid>>; 2],
    quadrant: OnceCell<Option<QuadrantPair>>,
}

impl<'a> Specimen<'a> {
    pub fn new(
        analysis: &'a Analysis<'a>,
        place: Option<&'a Place>,
        (up_to, boxes): (Option<Equivalence>, Option<BoxShape>),
    ) -> Self {
        let (class, digits, quadrant) = Default::default();
        Self { analysis, place, up_to, boxes, class, digits, quadrant }
    }

    /// The same grid as the square of two grids, whose digits it shows even if its entries repeat.
    pub fn of_pair(self) -> Self {
        let (grid, order) = (self.grid(), self.grid().order() as Entry);
        let digits = [order, 1].map(|unit| Some(grid.map(|it| (it - 1) / unit % order + 1)).into());
        Self { digits, ..self }
    }

    /// The same grid, with this equivalence for its `key`.
    pub fn under(&self, up_to: Equivalence) -> Self {
        Self::new(self.analysis, self.place, (Some(up_to), self.boxes))
    }

    fn grid(&self) -> &Grid {
        self.analysis.grid()
    }

    /// The grid A, which is side 0, or B of a normal square n(A-1)+B.
    pub fn digit(&self, side: usize) -> Option<&Grid> {
        self.digits[side].get_or_init(|| self.analysis.digit_grid(side)).as_ref()
    }

    /// The key of the grid's class under this equivalence.
    pub fn key(&self, up_to: Equivalence) -> Field {
        of_class(&class_of(self.grid(), up_to, self.boxes), |class| Field::Text(class.key.clone()))
    }

    /// Its class under the chosen equivalence, or else under the one that `identify` would choose.
    pub fn own_class(&self) -> &Classified {
        let up_to = || self.up_to.unwrap_or_else(|| Identity::usual_equivalence(self.grid()));
        self.class.get_or_init(|| class_of(self.grid(), up_to(), self.boxes))
    }

    /// `sudoku` for a sudoku, `main-class` for another Latin square, and otherwise `essential`.
    pub fn natural_equivalence(&self) -> Equivalence {
        let Some(kind) = self.analysis.latin_kind() else { return Equivalence::Essential };
        let boxes = self.boxes.or_else(|| BoxShape::usual(self.grid().order()));
        let is_sudoku = boxes.is_some_and(|shape| kind.boxes.contains(&shape));
        if is_sudoku { Equivalence::Sudoku } else { Equivalence::MainClass }
    }

    fn famous(&self) -> Field {
        let squares = self.own_class().iter().flat_map(|class| famous_in(class.sort, class.digest));
        Field::of(squares.min_by_key(|it| it.grid != *self.grid()), |it| Field::text(it.name))
    }

    fn quadrant(&self) -> Option<QuadrantPair> {
        *self.quadrant.get_or_init(|| QuadrantPair::of(self.grid()))
    }

    fn distinct_entries(&self) -> usize {
        if self.analysis.holds(Property::Normal) {
            return self.grid().entries().len();
        }
        self.grid().entries().iter().copied().sorted_unstable().dedup().count()
    }

    /// How many rows, columns and diagonals have the two sums of a normal bimagic square. That starts
    /// at 0 if the grid holds a 0, and otherwise at 1.
    fn bimagic_lines(&self) -> usize {
        let (order, has_zero) = (self.grid().order() as Entry, self.grid().entries().contains(&0));
        let last = order * order - Entry::from(has_zero);
        let totals = [last * (last + 1) / 2, last * (last + 1) * (2 * last + 1) / 6];
        let has_share =
            |sum: &Sum, total| sum.to_entry().and_then(|sum| sum.checked_mul(order)) == Some(total);
        let lines = self.analysis.line_sums(1).into_iter().zip(self.analysis.line_sums(2));
        lines.filter(|(s1, s2)| has_share(&s1.1, totals[0]) && has_share(&s2.1, totals[1])).count()
    }
}

/// A grid to which the equivalence does not apply has no class. One past a limit has a class that is
/// not known, which is not the same.
fn of_class(class: &Classified, field: impl FnOnce(&Class) -> Field) -> Field {
    match class {
        Ok(class) => field(class),
        Err(error) if error.is_limit() => Field::text(OUT_OF_REACH),
        Err(_) => Field::Absent,
    }
}

/// What `count` gives for a Latin square, where `None` is out of reach. Another grid has no such count.
fn counted(grid: &Grid, count: impl FnOnce(&Latin) -> Option<u128>) -> Field {
    match Latin::new(grid) {
        Ok(square) => count(&square).map_or(Field::text(OUT_OF_REACH), Field::integer),
        Err(_) => Field::Absent,
    }
}
