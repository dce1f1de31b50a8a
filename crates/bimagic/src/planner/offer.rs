//! What a method offers for a problem, or why it declines.

use std::fmt;
use std::sync::Arc;

use bimagic_classify::Equivalence;
use bimagic_construct::Error as BuildError;
use bimagic_grid::{Entry, Grid, Random};
use bimagic_runs::Origin;
use bimagic_search::cells::Board;
use bimagic_search::{Enumeration, Meter, NUMBERING};
use bimagic_verify::Property;

use super::options::{Event, RunOptions};
use crate::error::Error;
use crate::problem::{Found, Problem, Subject};
use crate::properties::Properties;

/// A method's answer. It has no offer, and gives no reason, if the problem is not of its sort.
pub type Offers = Result<Vec<Offer>, Declined>;

/// Why a method has no offer, or could not be set up.
pub enum Declined {
    /// This argument shows that there is nothing to find, by any method.
    Impossible(String),
    /// The problem is of its sort, but beyond it. The text names the method, and says how far it reaches.
    OutOfReach(String),
    /// The settings are outside the method's range.
    Invalid(String),
    Stopped,
}

/// How a square was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The digits of an entry are an affine function of those of its position.
    Affine,
    /// It is the product of two squares of these orders.
    Product(usize, usize),
    /// An orthogonal pair was inflated.
    Inflation,
    /// It was found by the search for the nets of pairs.
    NetSearch,
    /// Its lines were filled one at a time.
    Balancing,
    /// The digits of a symmetric orthogonal pair were given new values.
    Relabelling,
    /// Any other method, in words.
    Other(&'static str),
}

/// One way to answer one problem.
#[derive(Clone)]
pub struct Offer {
    /// The method's name in the planner's list.
    pub name: &'static str,
    pub method: Method,
    /// Raise it when a seed gives other squares, or a search is cut into other units.
    pub revision: u32,
    /// What the method chose for this problem, such as a symmetry.
    pub choice: Option<String>,
    /// About how many CPU-seconds one square takes or, for a search, all that are wanted. It is the
    /// same for any threads, clock or shard, and infinite if the method is not expected to end.
    pub cost: f64,
    /// Whether it cannot fail. A product takes only such factors, and a refusal offers only such remedies.
    pub is_sure: bool,
    /// Something that its user should know before it starts.
    pub notice: Option<String>,
    /// The same, if it changes what the results mean.
    pub warning: Option<&'static str>,
    pub work: Work,
}

#[derive(Clone)]
pub enum Work {
    /// A search of the engine. It sees to every property itself.
    Search {
        /// Whether it leaves some cases out, so that it can give no count.
        is_sample: bool,
        /// This can take a minute, so it waits until the offer is chosen.
        set_up: Arc<SetUp>,
    },
    Build(Builder),
}

type SetUp = dyn Fn(&Problem, &Meter) -> Result<Engine, Declined> + Send + Sync;

type Build = dyn Fn(&Draw) -> Result<Grid, BuildError> + Send + Sync;

/// Builds one square from each random stream.
#[derive(Clone)]
pub struct Builder {
    /// What each square has. One that lacks any of these is a bug.
    pub guarantees: Properties,
    /// What is worth filtering for. So is the denial of anything that is not guaranteed.
    pub often_has: Properties,
    /// Whether it keeps given cells and takes any numbers. Any other builder gives 1 to n², or 1 to n.
    pub takes_own: bool,
    /// Whether it has just one square.
    pub is_fixed: bool,
    /// Whether one square is shared among threads.
    pub uses_threads: bool,
    pub build: Arc<Build>,
}

/// Which square to build.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub seed: u64,
    pub index: u64,
    pub options: &'a RunOptions,
}

impl Draw<'_> {
    pub fn random(&self) -> Random {
        Random::new(self.seed, self.index)
    }
}

impl Builder {
    pub fn new(
        guarantees: impl IntoIterator<Item = Property>,
        build: impl Fn(&Draw) -> Result<Grid, BuildError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            guarantees: guarantees.into_iter().collect(),
            often_has: Properties::default(),
            takes_own: false,
            is_fixed: false,
            uses_threads: false,
            build: Arc::new(build),
        }
    }

    /// Whether squares that lack this property can be passed over until one has it.
    pub fn may_have(&self, property: Property) -> bool {
        match property {
            Property::Not(_) => !self.guarantees.has(!property),
            _ => self.guarantees.has(property) || self.often_has.has(property),
        }
    }
}

/// About how many CPU-seconds a square takes that comes from a formula.
pub fn formula_cost(order: usize) -> f64 {
    1e-5 + 1e-8 * (order * order) as f64
}

impl Offer {
    pub fn build(method: Method, cost: f64, builder: Builder) -> Self {
        Self::new(method, cost, Work::Build(builder))
    }

    /// A search of every case.
    pub fn search(
        method: Method,
        cost: f64,
        set_up: impl Fn(&Problem, &Meter) -> Result<Engine, Declined> + Send + Sync + 'static,
    ) -> Self {
        let work = Work::Search { is_sample: false, set_up: Arc::new(set_up) };
        Self { revision: NUMBERING, is_sure: false, ..Self::new(method, cost, work) }
    }

    fn new(method: Method, cost: f64, work: Work) -> Self {
        Self {
            name: "",
            method,
            revision: 1,
            choice: None,
            cost,
            is_sure: true,
            notice: None,
            warning: None,
            work,
        }
    }

    /// The same search, which leaves some cases out.
    pub fn into_sample(mut self) -> Self {
        if let Work::Search { is_sample, .. } = &mut self.work {
            *is_sample = true;
        }
        self
    }

    /// What it means for the whole problem that this offer could not be set up. A proof about a sample
    /// says nothing of the cases outside it.
    pub fn scoped(&self, declined: Declined) -> Declined {
        match declined {
            Declined::Impossible(why) if !self.is_exhaustive() => {
                Declined::OutOfReach(format!("{} finds none, as {why}", self.method))
            }
            declined => declined,
        }
    }

    /// Whether it would give every result.
    pub fn is_exhaustive(&self) -> bool {
        matches!(self.work, Work::Search { is_sample: false, .. })
    }

    /// Tells its user what they should know before it starts.
    pub fn announce(&self, options: &RunOptions) {
        self.notice.iter().for_each(|notice| options.note(notice));
        self.warning.iter().for_each(|warning| options.tell(Event::Warning(warning)));
    }

    /// What a journal records of it.
    pub fn origin(&self) -> Origin {
        Origin { method: self.name.into(), revision: self.revision, choice: self.choice.clone() }
    }
}

/// A search that is set up, and how to read its records.
pub struct Engine {
    pub search: Box<dyn Enumeration>,
    /// The entry that each byte of a record stands for.
    pub values: Vec<Entry>,
    /// Or else the board whose holes a record fills.
    pub board: Option<Board>,
    /// An equivalence that the search does not see to. The run keeps the first square of each class.
    pub classes: Option<Equivalence>,
}

impl Engine {
    pub fn new(search: Box<dyn Enumeration>, values: Vec<Entry>) -> Self {
        Self { search, values, board: None, classes: None }
    }

    /// The result that a record of this unit stands for.
    pub fn decode(&self, subject: Subject, unit: u64, record: &[u8]) -> Result<Found, Error> {
        if let Some(board) = &self.board {
            return Ok(Found::Square(board.square(record)));
        }
        let entries = record.iter().map(|&byte| self.values[usize::from(byte)]).collect();
        let square = |entries| {
            Grid::new(record.len().isqrt(), entries).map_err(|it| Error::Unverified(it.to_string()))
        };
        Ok(match subject {
            Subject::Series | Subject::LatinSeries | Subject::Transversals => {
                Found::Numbers(entries)
            }
            Subject::MatesOfEach => Found::Mate { given: unit as usize, square: square(entries)? },
            _ => Found::Square(square(entries)?),
        })
    }
}

impl From<bimagic_search::Error> for Declined {
    fn from(error: bimagic_search::Error) -> Self {
        match error {
            bimagic_search::Error::Impossible(reason) => Self::Impossible(reason),
            bimagic_search::Error::Stopped => Self::Stopped,
            bimagic_search::Error::TooManyLines(_) | bimagic_search::Error::OutOfReach(_) => {
                Self::OutOfReach(error.to_string())
            }
        }
    }
}

impl From<BuildError> for Declined {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Impossible(proof) => Self::Impossible(proof),
            BuildError::Unknown(reach) => Self::OutOfReach(reach),
            BuildError::Stopped => Self::Stopped,
            error => Self::Invalid(error.to_string()),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Affine => f.pad("the affine method"),
            Self::Product(a, b) => f.pad(&format!("the product of orders {a} and {b}")),
            Self::Inflation => f.pad("inflation"),
            Self::NetSearch => f.pad("the net search"),
            Self::Balancing => f.pad("balancing"),
            Self::Relabelling => f.pad("relabelling"),
            Self::Other(words) => f.pad(words),
        }
    }
}

/// The method with its choice.
impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.method)?;
        self.choice.iter().try_for_each(|choice| write!(f, " ({choice})"))
    }
}
