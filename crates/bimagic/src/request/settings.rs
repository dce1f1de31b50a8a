//! Every setting, declared once. An entry of the table below is a field of [`Request`], a flag of the
//! command with its help, and a keyword of Python.

use std::sync::Arc;
use std::time::Duration;

use bimagic_classify::Equivalence;
use bimagic_construct::{Rule, Start};
use bimagic_grid::{BoxShape, Entry, Latin, Partial};
use bimagic_runs::Shard;
use bimagic_search::problems::{NetSymmetry, QuadrantGroup};
use bimagic_verify::Property;
use itertools::Itertools;

use super::kind::Kind;
use super::pool::Pool;
use super::value::{Form, Value};
use crate::formats::Puzzle;
use crate::properties::Properties;
use crate::tally::{Column, Condition};

macro_rules! settings {
    (
        figures: $($drawn:ident $drawn_name:literal),*;
        $($(#[doc = $help:literal])+ $variant:ident $name:literal $value:literal, $field:ident: $type:ty;)*
    ) => {
        /// Anything that can be asked of the searches and the constructions. Nothing is checked until it
        /// is run, and a setting that its kind does not [take](Kind::takes) is then an error.
        ///
        /// Later versions add fields, so end a request with `..Request::default()`.
        ///
        /// ```
        /// use bimagic::verify::Property::{Bimagic, LatinPair};
        /// use bimagic::{Request, construct};
        ///
        /// let request = Request { order: Some(20), require: vec![Bimagic, LatinPair], ..Request::default() };
        /// assert!(LatinPair.holds(&construct::build(request)?[0]));
        /// # Ok::<(), construct::Error>(())
        /// ```
        #[derive(Clone, Debug, Default, PartialEq)]
        #[allow(rustdoc::broken_intra_doc_links, reason = "the help puts a default in brackets")]
        pub struct Request {
            /// What is asked for
            pub kind: Kind,
            $($(#[doc = $help])+ pub $field: $type,)*
            /// The words of [`Setting::Require`] that are more than properties
            pub conditions: Vec<Condition>,
        }

        /// A field of a [`Request`], a way to run it or an option of a figure, as a message names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = concat!("The field `", stringify!($field), "`.")] $variant,)*
            /// Counting the results.
            Count,
            /// Estimating the size of a search.
            Estimate,
            /// Counting the results by some columns.
            Tally,
            $(#[doc = concat!("A figure's option `", $drawn_name, "`.")] $drawn,)*
        }

        impl Setting {
            /// Those that are fields of a request.
            pub const FIELDS: &[Self] = &[$(Self::$variant),*];

            /// The command's flag, without its dashes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Count => "count",
                    Self::Estimate => "estimate",
                    Self::Tally => "tally",
                    $(Self::$drawn => $drawn_name,)*
                }
            }

            /// The form of its value, what stands for that value in the help, and the help itself.
            pub fn description(self) -> (Form, &'static str, &'static str) {
                match self {
                    $(Self::$variant => (<$type>::FORM, $value, concat!($($help),+).trim()),)*
                    _ => (Form::Flag, "", ""),
                }
            }
        }

        impl Request {
            /// Reads one setting from text, as the command would. A flag takes `true` or `false`.
            pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), String> {
                if setting == Setting::Require {
                    (self.require, self.conditions) = Default::default();
                    self.add_conditions(Condition::list(text).map_err(|why| why.to_string())?);
                    return Ok(());
                }
                match setting {
                    $(Setting::$variant => self.$field.read(text),)*
                    _ => Err("it is no part of a request".into()),
                }
            }

            /// The text of a setting that is given, as [`set`](Self::set) reads it. A grid is written as its
            /// [first cells](crate::formats::read_first_cells), and Latin squares have no text.
            pub fn text(&self, setting: Setting) -> Option<String> {
                match setting {
                    Setting::Require if !self.conditions.is_empty() => {
                        let properties = self.require.iter().map(Property::to_string);
                        Some(properties.chain(self.conditions.iter().map(Condition::to_string)).join(","))
                    }
                    $(Setting::$variant if self.$field.is_set() => self.$field.write(),)*
                    _ => None,
                }
            }

            /// The field of a setting whose value is a grid.
            pub fn grid_mut(&mut self, setting: Setting) -> Option<&mut Option<Partial>> {
                match setting {
                    $(Setting::$variant => self.$field.as_grid(),)*
                    _ => None,
                }
            }

            /// The first setting that is given, but that its kind does not take.
            pub(crate) fn stray_setting(&self) -> Option<Setting> {
                $(if self.$field.is_set() && !self.kind.takes(Setting::$variant) {
                    return Some(Setting::$variant);
                })*
                Some(Setting::Require).filter(|&it| !self.conditions.is_empty() && !self.kind.takes(it))
            }
        }
    };
}

settings! {
    figures: HeatMap "heat-map", Highlight "highlight", Label "label", Panels "panels", Show "show",
        WithSquare "with-square";

    /// The length of a side [default: that of the given grid or the numbers]
    Order "order" "N", order: Option<usize>;
    /// The highest power with equal sums [default: 1, but 2 for pairs and multimagic squares]
    Degree "degree" "D", degree: Option<u32>;
    /// What each square must have: properties, or values such as degree=3; `bimagic verify --help` lists them
    Require "require" "PROPERTY,...", require: Vec<Property>;
    /// The n² numbers: a range such as 3..11, a list such as -4..-1,1,5..8, or a file [default: 1 to n²]
    Numbers "numbers" "NUMBERS", numbers: Option<Vec<Entry>>;
    /// More numbers than cells, to choose from: primes, positive, or a range, a list or a file
    Pool "pool" "POOL", pool: Option<Pool>;
    /// The sum of a row
    Sum "sum" "S", sum: Option<Entry>;
    /// Cells to keep: a file of grids with ., 0, x or nothing in their empty cells; or just the first
    /// cells, such as '14 3 . 79', with / to begin the next row
    Given "given" "PARTIAL", given: Option<Partial>;
    /// Make both base-n digits Latin
    Latin "latin" "", latin: bool;
    /// Latin in every box too
    Sudoku "sudoku" "", sudoku: bool;
    /// The rows and columns of a box. Where there can be sudokus, it asks for them [default: the squarest]
    Box "box" "RxC", boxes: Option<BoxShape>;
    /// Latin on both diagonals too
    Diagonal "diagonal" "", diagonal: bool;
    /// Only the pairs with this A, the high digit. It may have empty cells
    GivenA "given-a" "FILE", given_a: Option<Partial>;
    /// Only the pairs with this B, the low digit
    GivenB "given-b" "FILE", given_b: Option<Partial>;
    /// Permute the rows, the columns and the symbols of the given squares; with sudokus, keep the boxes
    Rearrange "rearrange" "", rearrange: bool;
    /// Find the nets instead: rows and columns that fit, with or without diagonals
    Nets "nets" "", nets: bool;
    /// Only the nets that this group of maps of the digits (a, b) leaves unchanged. Join generators
    /// with +. Each of flip-a, flip-b, half-turn, swap, antiswap, quarter-turn and three-quarter-turn
    /// takes rows to rows or, with -t added, rows to columns; identity prescribes nothing. The useful
    /// groups of four maps are half-turn+flip-a-t, half-turn+swap-t, quarter-turn and quarter-turn-t
    Symmetry "symmetry" "NAME", symmetry: Option<NetSymmetry>;
    /// Only this group: 11 to 19, or G, ABC or HK for the pairs outside those
    Group "group" "G", group: Option<QuadrantGroup>;
    /// Only the partners of this row grid R, the low digit: whole, partly filled, or its first 4x4 quadrant
    RowGrid "row-grid" "FILE", row_grid: Option<Partial>;
    /// Only the partners of this column grid C, the high digit, in the same forms
    ColumnGrid "column-grid" "FILE", column_grid: Option<Partial>;
    /// Allow any number at the top left, and transposes
    All "all" "", all: bool;
    /// The Latin squares whose transversals or mates are wanted
    Square "square" "FILE", of_squares: Option<Arc<[Latin]>>;
    /// List the squares that are orthogonal to all that are given
    Common "common" "", common: bool;
    /// Search the mates of each square as a unit of work, and say which square each is a mate of
    Each "each" "", each: bool;
    /// The path that the low numbers take round a border: plain, cross or reversed [default: cross]
    Rule "rule" "RULE", rule: Option<Rule>;
    /// The variant, by the cell next to a corner that holds a border's least number: its side, then the
    /// end of that side [default: top-right, or left-bottom for the reversed rule]
    Start "start" "CELL", start: Option<Start>;
    /// The order of the core [default: N-2]
    Core "core" "M", core: Option<usize>;
    /// Give the core, then the square after each border
    Steps "steps" "", steps: bool;
    /// How many squares [default: all that can be built, and at least 2]
    Squares "squares" "K", squares: Option<usize>;
    /// Make them a square and its transpose
    SelfOrthogonal "self-orthogonal" "", self_orthogonal: bool;
    /// One result a class: none, rotation or essential; for Latin squares also isotopy, main-class,
    /// sudoku or diagonal [default: none]
    UpTo "up-to" "EQUIVALENCE", up_to: Equivalence;
    /// Which results come first. The same seed gives the same ones
    Seed "seed" "S", seed: Option<u64>;
    /// End after this many results [default: all of a search, and one of a construction]
    Limit "limit" "K", limit: Option<u64>;
    /// Stop after this long: seconds, or a number with s, m, h or d
    TimeLimit "time-limit" "TIME", time_limit: Option<Duration>;
    /// The number of threads, which does not change the results [default: every core that may be used]
    Threads "threads" "T", threads: Option<usize>;
    /// Do only share R of M of the work, with R from 0
    Shard "shard" "R/M", shard: Shard;
    /// In a table of results, add these columns to each row; `bimagic tally --help` lists them
    Columns "columns" "COLUMN,...", columns: Vec<Column>;
}

impl Kind {
    /// Whether a request of this kind may have this setting.
    pub fn takes(self, setting: Setting) -> bool {
        use Setting::*;
        let own: &[Setting] = match self {
            Self::Construct => {
                &[Order, Require, Numbers, Pool, Sum, Given, Box, UpTo, Seed, Columns]
            }
            Self::Pairs => &[
                Order, Degree, Require, Sudoku, Box, Diagonal, GivenA, GivenB, Rearrange, Nets,
                Symmetry, UpTo, Seed, Columns,
            ],
            Self::Squares => {
                &[Order, Degree, Require, Numbers, Pool, Sum, Given, Box, UpTo, Seed, Columns]
            }
            Self::Series => &[Order, Degree, Latin],
            Self::Quadrants => &[Require, Group, RowGrid, ColumnGrid, All, UpTo, Columns],
            Self::Latin => &[Order, Require, Given, Sudoku, Box, Diagonal, UpTo, Seed, Columns],
            Self::Transversals => &[Square, Sudoku, Box, Diagonal],
            Self::Mates => &[Square, Require, Sudoku, Box, Diagonal, Common, Each, Seed, Columns],
            Self::Magic => &[Order, Require, Seed, Limit],
            Self::Coxeter | Self::Loubere => &[Order],
            Self::LLeap => &[Order, Rule, Start, Core, Steps],
            Self::Mols => &[Order, Squares, Sudoku, Box, Diagonal, SelfOrthogonal],
            Self::RandomLatin => &[Order, Diagonal, Seed, Limit],
            Self::RandomSudoku => &[Order, Box, Seed, Limit],
            Self::Multimagic => {
                &[Order, Degree, Numbers, Given, Latin, Sudoku, Box, Diagonal, Seed, Limit]
            }
            Self::Inflation => &[Order, Sudoku, Box, Diagonal, Seed, Limit],
        };
        match setting {
            TimeLimit | Threads => true,
            Limit | Shard if !self.draws_independently() => true,
            _ => own.contains(&setting),
        }
    }
}

impl Request {
    /// A request of this kind, with no setting yet.
    pub fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Requires these too. Each that is just a property goes to `require`, where the planner sees it.
    pub fn add_conditions(&mut self, conditions: impl IntoIterator<Item = Condition>) {
        for condition in conditions {
            match condition.property() {
                Some(property) => self.require.push(property),
                None => self.conditions.push(condition),
            }
        }
    }

    /// Its order, as far as its settings show it.
    pub fn order(&self) -> Option<usize> {
        if self.kind == Kind::Quadrants {
            return Some(8);
        }
        let grid = [&self.given, &self.given_a, &self.given_b].into_iter().flatten().next();
        let square = self.of_squares.as_deref().and_then(<[_]>::first);
        self.order
            .or(self.numbers.as_ref().map(|numbers| numbers.len().isqrt()))
            .or(grid.map(Partial::order))
            .or(square.map(Latin::order))
    }

    /// What a grid with empty cells is for, which tells a reader what a 0 in it means.
    pub fn puzzle(&self) -> Puzzle {
        match self.kind {
            Kind::Quadrants => Puzzle::Quadrant,
            Kind::Latin | Kind::Pairs => Puzzle::Latin,
            Kind::Construct if self.requires_latin() => Puzzle::Latin,
            _ => match &self.pool {
                Some(Pool::Numbers(numbers)) => Puzzle::of_square_on(Some(numbers)),
                _ => Puzzle::of_square_on(self.numbers.as_deref()),
            },
        }
    }

    pub(crate) fn requires_latin(&self) -> bool {
        let required: Properties = self.require.iter().copied().collect();
        required.has(Property::Latin)
    }
}
