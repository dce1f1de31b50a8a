//! The squares that one result of a search stands for.
//!
//! A result may be a class, a net, or a mate under any names for its symbols. Its *members* are those
//! squares of it that meet the search's conditions.

use std::fmt;

use itertools::Itertools;

use super::Column;
use super::column::lies_within;
use super::relabelling::{can_relabel, some_labelling_has};
use super::sought::Sought;
use crate::classify::{Equivalence, essential_maps};
use crate::{BoxShape, Grid};
use bimagic_verify::Property;

/// The largest order at which an essential class is walked. It has 184,320 members there, and
/// 14 times as many at the next order.
const LARGEST_CLASS: usize = 13;

/// The same for a net, which has 14,400 members there.
const LARGEST_NET: usize = 5;

/// What one result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandsFor {
    /// A class. Under [`Equivalence::None`] that is the square alone.
    Class(Equivalence),
    Labellings,
}

#[derive(Clone, Debug)]
pub struct Members {
    pub stands_for: StandsFor,
    pub sought: Sought,
}

impl Members {
    /// The equivalence whose classes the results are, unless they are squares or mates.
    pub fn up_to(&self) -> Option<Equivalence> {
        match self.stands_for {
            StandsFor::Class(Equivalence::None) | StandsFor::Labellings => None,
            StandsFor::Class(up_to) => Some(up_to),
        }
    }

    /// Whether the members of a result are all in one class under this equivalence.
    pub fn lie_within(&self, up_to: Equivalence) -> bool {
        use Equivalence::{Diagonal, Isotopy, MainClass, Sudoku};
        match self.stands_for {
            StandsFor::Class(own) => own == Equivalence::None || lies_within(own, up_to),
            StandsFor::Labellings => [Isotopy, MainClass, Sudoku, Diagonal].contains(&up_to),
        }
    }

    /// Whether the members of a result are sure to have one value in this column.
    pub fn agree_on(&self, column: Column) -> bool {
        let StandsFor::Class(up_to) = self.stands_for else {
            return column.is_place() || column.is_kept_by_relabelling();
        };
        // Which maps take boxes to boxes depends on the order.
        let mut shapes = BoxShape::all(self.sought.order);
        let keeps_boxes = match up_to {
            Equivalence::Rotation => shapes.all(|shape| shape.rows() == shape.columns()),
            Equivalence::Essential => shapes.next().is_none(),
            _ => false,
        };
        let is_essential_class = column.is_natural_class() && self.sought.is_distinct();
        column.is_place()
            || column.decided_by().is_kept_by(up_to)
            || keeps_boxes && column.is_kept_but_for_boxes()
            || is_essential_class && lies_within(up_to, Equivalence::Essential)
    }

    /// Whether [`images`](Self::images) can list a result's squares.
    pub fn can_list(&self) -> bool {
        match self.stands_for {
            StandsFor::Class(Equivalence::None | Equivalence::Rotation) => true,
            StandsFor::Class(Equivalence::Essential) => self.sought.order <= LARGEST_CLASS,
            StandsFor::Class(Equivalence::Net) => self.sought.order <= LARGEST_NET,
            StandsFor::Class(_) | StandsFor::Labellings => false,
        }
    }

    /// Whether it can be told if some member has this property.
    pub fn can_decide(&self, property: Property) -> bool {
        self.can_list()
            || self.stands_for == StandsFor::Labellings && can_relabel(&self.sought, property)
    }

    /// The squares of a result, members or not. Unless it is a net, each 8 in turn are the rotations
    /// and reflections of one.
    pub fn images<'a>(&self, result: &'a Grid) -> Box<dyn Iterator<Item = Grid> + 'a> {
        let order = result.order();
        let count = match self.stands_for {
            StandsFor::Class(Equivalence::Net) => {
                let orders = || (0..order).permutations(order);
                return Box::new(orders().cartesian_product(orders()).map(|(rows, columns)| {
                    result.rebuilt(|row, column| result[(rows[row], columns[column])])
                }));
            }
            StandsFor::Class(Equivalence::Essential) => usize::MAX,
            StandsFor::Class(Equivalence::Rotation) => 8,
            _ => 1,
        };
        Box::new(essential_maps(order).take(count).map(|map| map.apply(result)))
    }

    /// Whether some labelling of a mate is a member, and has all these properties.
    pub fn some_labelling_has(&self, mate: &Grid, properties: &[Property]) -> bool {
        some_labelling_has(&self.sought, mate, properties)
    }
}

impl fmt::Display for StandsFor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class(Equivalence::None) => f.write_str("a square"),
            Self::Class(Equivalence::Net) => f.write_str("a net"),
            Self::Class(up_to) => write!(f, "a class up to {up_to}"),
            Self::Labellings => f.write_str("a mate up to relabelling"),
        }
    }
}
