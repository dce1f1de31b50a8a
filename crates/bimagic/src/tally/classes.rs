//! The table of classes that a classification prints.

use std::cmp::Reverse;

use bimagic_grid::cold::sorted_by_key;
use itertools::Itertools;

use super::Tally;
use crate::classify::recent::{class_of, famous_in};
use crate::report::{Field, Record};

/// The columns of that table.
pub(super) const NAMES: [&str; 6] = ["class", "count", "automorphisms", "famous", "key", "square"];

impl Tally {
    /// For a [table of classes](Self::of_classes), a record for each class:
    ///
    /// - `class`, its number. The largest class is first, and of equal ones that with the most automorphisms;
    /// - `count`, how many of the grids it holds;
    /// - `automorphisms` and `key`, as `identify` gives them;
    /// - `famous`, the names of any built-in squares in it;
    /// - `square`, the least of the grids in it.
    ///
    /// ```
    /// use bimagic::classify::Equivalence;
    /// use bimagic::search::Search;
    ///
    /// let (tally, _) = Search::squares(3).classes(Equivalence::Rotation)?;
    /// let class = &tally.classes().unwrap()[0];
    /// assert!(class.to_json().starts_with(r#"{"class":1,"count":8,"automorphisms":1,"famous":"lo-shu""#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn classes(&self) -> Option<Vec<Record>> {
        let (up_to, boxes) = (self.grouping()?, self.asked().boxes());
        let classes = self
            .least_grids()
            .filter_map(|(grid, count)| Some((class_of(grid, up_to, boxes).ok()?, grid, count)));
        let classes = sorted_by_key(classes, |(class, _, count)| {
            (Reverse((*count, class.automorphisms)), class.digest)
        });
        let records = classes.into_iter().zip(1_usize..).map(|((class, grid, count), number)| {
            let famous = famous_in(class.sort, class.digest).iter().map(|it| it.name).join(" ");
            let values = [
                Field::integer(number),
                Field::integer(count),
                Field::integer(class.automorphisms),
                Field::of(Some(famous).filter(|it| !it.is_empty()), Field::Text),
                Field::Text(class.key.clone()),
                Field::from(grid.clone()),
            ];
            Record::of(NAMES.into_iter().zip(values))
        });
        Some(records.collect())
    }
}
