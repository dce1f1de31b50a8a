//! From a request to its problem. Every default and every rule about settings is here or in `given`.

use bimagic_classify::Equivalence;
use bimagic_grid::{BoxShape, Entry, MAX_ORDER};
use bimagic_verify::{Family, Property};
use itertools::Itertools;

use super::definition::Problem;
use super::subject::Subject;
use crate::error::{Cause, Error};
use crate::properties::{Properties, magic_degree};
use crate::quadrant::PROMISES;
use crate::request::{Kind, Request, Setting};
use crate::tally::Condition;

/// No square of an order that a grid can have is known to come near this degree.
const MOST_DEGREE: u32 = 16;

const MOST_THREADS: usize = 4096;

impl Problem {
    /// Checks a request, and settles what it leaves open.
    pub fn new(request: &Request) -> Result<Self, Error> {
        let subject = subject(request);
        if let Some(setting) = request.stray_setting() {
            return Err(inapplicable(setting, subject));
        }
        Self::of(request.clone(), subject)
    }

    /// The same problem with some `change` to its settings.
    pub fn varied(&self, change: impl FnOnce(&mut Request)) -> Result<Self, Error> {
        let mut request = self.request.clone();
        change(&mut request);
        Self::of(request, self.subject)
    }

    fn of(request: Request, subject: Subject) -> Result<Self, Error> {
        let Some(order) = request.order() else {
            require!(request.of_squares.is_none(), "there is no square to search");
            refuse!(["nothing shows the order; give ", Setting::Order]);
        };
        let has_zero = request.given.iter().any(|it| it.given().any(|(_, entry)| entry == 0));
        let mut problem = Self {
            request,
            subject,
            order,
            implied: Vec::new(),
            wanted: Properties::default(),
            tests: Default::default(),
            undecided: Default::default(),
            pair: [None, None],
            digits: [None, None],
            original: None,
            origin: Entry::from(!has_zero),
            is_estimate: false,
            listed: None,
        };
        problem.check_ranges()?;
        problem.check_for_subject()?;
        problem.settle_sum()?;
        problem.settle_pool()?;
        problem.settle_given()?;
        problem.settle_defaults();
        problem.settle_properties()?;
        problem.settle_original()?;
        problem.wanted = problem.properties().collect();
        problem.tests = problem.tests_of(|_| true);
        Ok(problem)
    }

    /// The refusal of a setting that needs squares, if the results are lists of numbers.
    pub fn check_squares(&self, setting: Setting) -> Result<(), Error> {
        if self.subject.has_squares() { Ok(()) } else { Err(inapplicable(setting, self.subject)) }
    }

    fn check_ranges(&self) -> Result<(), Error> {
        let order = self.order;
        if let Some(count) = self.numbers.as_ref().map(Vec::len) {
            let is_square = count > 0 && order.checked_pow(2) == Some(count);
            require!(
                is_square || self.request.order.is_some(),
                "a square needs n² numbers, not {count}"
            );
            require!(is_square, "a square of order {order} needs {order}² numbers, not {count}");
        }
        require!(
            (1..=MAX_ORDER).contains(&order),
            "the order must be from 1 to {MAX_ORDER}, not {order}"
        );
        require!(
            self.degree.is_none_or(|degree| (1..=MOST_DEGREE).contains(&degree)),
            "the degree must be from 1 to {MOST_DEGREE}"
        );
        if let Some(shape) = self.boxes.filter(|shape| shape.order() != order) {
            let needs = format!(" {}, not {order}", shape.order());
            refuse!([Setting::Box, format!(" {shape} needs "), Setting::Order, needs]);
        }
        require!(
            self.threads.is_none_or(|threads| (1..=MOST_THREADS).contains(&threads)),
            "the number of threads must be from 1 to {MOST_THREADS}"
        );
        require!(self.limit != Some(0), "the limit must be at least 1");
        require!(self.squares != Some(0), "a set must have at least 1 square");
        Ok(())
    }

    /// The rules that depend on what the results are.
    fn check_for_subject(&self) -> Result<(), Error> {
        let (up_to, subject) = (self.up_to, self.subject);
        let strays: &[_] = match subject {
            Subject::Latin => &[
                (Setting::Numbers, self.numbers.is_some()),
                (Setting::Pool, self.pool.is_some()),
                (Setting::Sum, self.sum.is_some()),
            ],
            Subject::Nets => &[
                (Setting::Sudoku, self.sudoku || self.boxes.is_some()),
                (Setting::Diagonal, self.diagonal),
                (Setting::GivenA, self.given_a.is_some()),
                (Setting::GivenB, self.given_b.is_some()),
                (Setting::UpTo, up_to != Equivalence::None),
                (Setting::Rearrange, self.rearrange),
                (Setting::Require, !self.require.is_empty() || !self.conditions.is_empty()),
            ],
            _ => &[],
        };
        if let Some(&(setting, _)) = strays.iter().find(|(_, is_set)| *is_set) {
            return Err(inapplicable(setting, subject));
        }
        require!(
            self.symmetry.is_none() || !self.has_given_pair(),
            [Setting::Symmetry, " cannot be used with a given square"]
        );
        match (subject, up_to) {
            (_, Equivalence::None) => {}
            (Subject::Quadrants, _) => require!(
                self.all && up_to == Equivalence::Rotation,
                [
                    "quadrant squares have 1 at the top left and no transposes; to count them in another way use ",
                    Setting::All,
                    ", alone or with ",
                    Setting::UpTo,
                    " rotation"
                ]
            ),
            (_, Equivalence::Rotation | Equivalence::Essential) => {}
            (Subject::Latin, _) if self.remembers_classes() => {}
            _ => refuse!(
                "{} cannot be counted up to {up_to}; use none, rotation or essential",
                subject.noun()
            ),
        }
        Ok(())
    }

    /// Whether its classes are too large to walk, so that a run must remember them.
    pub fn remembers_classes(&self) -> bool {
        use Equivalence::{Diagonal, Isotopy, MainClass, Sudoku};
        matches!(self.up_to, Isotopy | MainClass | Sudoku | Diagonal)
    }

    fn settle_defaults(&mut self) {
        let request = &mut self.request;
        request.require = request.require.iter().copied().unique().collect();
        // The planner can aim at a degree, though not at having no more.
        request.require.extend(
            request.conditions.iter().filter_map(Condition::degree).map(Property::of_degree),
        );
        request.sudoku |= request.kind == Kind::RandomSudoku;
        if !request.kind.is_search() {
            request.limit.get_or_insert(1);
        }
        let degree = match (request.kind, self.subject) {
            (Kind::Construct, Subject::Squares) => {
                (!names_other_sums(&request.require)).then_some(1)
            }
            (Kind::Squares, _) if request.require.contains(&Property::SemiMagic) => {
                (!names_other_sums(&request.require)).then_some(1)
            }
            (Kind::Multimagic, _) | (_, Subject::Pairs | Subject::Nets) => Some(2),
            (_, Subject::Squares | Subject::Series | Subject::LatinSeries) => Some(1),
            _ => None,
        };
        request.degree = request.degree.or(degree);
    }

    /// Says in `implied` what the settings mean, and moves into a setting each word that it expresses.
    fn settle_properties(&mut self) -> Result<(), Error> {
        use Property::*;
        match self.subject {
            Subject::Squares => {
                self.implied.push(Distinct);
                self.settle_degree();
                require!(
                    self.boxes.is_none() || self.require.iter().any(|&it| is_about_boxes(it)),
                    [
                        Setting::Box,
                        " needs a property of boxes, such as sudoku-pair or bimagic-boxes"
                    ]
                );
            }
            Subject::Pairs => {
                self.settle_degree();
                self.implied.extend([Normal, LatinPair]);
                self.settle_regions(DiagonalPair, SudokuPair);
            }
            Subject::Latin | Subject::Mates | Subject::MatesOfEach | Subject::Transversals => {
                require!(
                    self.boxes.is_none() || !self.require.contains(&!Sudoku),
                    [Setting::Box, " asks for sudokus, so it cannot be used with not-sudoku"]
                );
                self.implied.push(Latin);
                self.settle_regions(DiagonalLatin, Sudoku);
                require!(
                    self.up_to != Equivalence::Sudoku || self.boxes.is_some(),
                    ["only sudokus are counted up to sudoku, so it needs ", Setting::Sudoku]
                );
            }
            Subject::Nets | Subject::Series | Subject::LatinSeries => {
                let degree = self.degree.unwrap_or(1);
                self.implied.push(Degree(Family::Rows, degree));
                self.implied.extend((self.subject != Subject::Series).then_some(LatinPair));
                self.implied.extend(self.nets.then_some(Degree(Family::Columns, degree)));
            }
            Subject::Quadrants => self.implied.extend(PROMISES),
        }
        Ok(())
    }

    /// Sets the degree to the greatest of any that is required and the one that was set.
    fn settle_degree(&mut self) {
        let request = &mut self.request;
        let required = request.require.iter().filter_map(|&it| magic_degree(it)).max();
        request.degree = request.degree.max(required.map(|it| it.min(MOST_DEGREE)));
        request.require.retain(|&it| magic_degree(it).is_none_or(|it| it > MOST_DEGREE));
        self.implied.extend(request.degree.map(Property::of_degree));
    }

    /// Joins the two ways to ask for Latin diagonals and boxes: by a setting, and by these words.
    fn settle_regions(&mut self, diagonal: Property, sudoku: Property) {
        let request = &mut self.request;
        request.diagonal |= request.require.contains(&diagonal);
        if request.sudoku {
            request.boxes = request.boxes.or(BoxShape::usual(self.order));
        } else if request.require.contains(&sudoku) {
            request.boxes = request.boxes.or(BoxShape::all(self.order).exactly_one().ok());
        }
        self.implied.extend(request.diagonal.then_some(diagonal));
        self.implied.extend((request.sudoku || request.boxes.is_some()).then_some(sudoku));
        request.require.retain(|property| !self.implied.contains(property));
    }
}

fn subject(request: &Request) -> Subject {
    let has_digits = request.latin || request.diagonal || request.sudoku || request.boxes.is_some();
    match request.kind {
        Kind::Pairs if request.nets => Subject::Nets,
        Kind::Pairs | Kind::Inflation => Subject::Pairs,
        Kind::Multimagic if has_digits => Subject::Pairs,
        Kind::Series if request.latin => Subject::LatinSeries,
        Kind::Series => Subject::Series,
        Kind::Quadrants => Subject::Quadrants,
        Kind::Transversals => Subject::Transversals,
        Kind::Mates if request.each => Subject::MatesOfEach,
        Kind::Mates => Subject::Mates,
        Kind::Construct if request.requires_latin() => Subject::Latin,
        Kind::Latin | Kind::RandomLatin | Kind::RandomSudoku | Kind::Mols => Subject::Latin,
        Kind::Construct | Kind::Squares | Kind::Multimagic => Subject::Squares,
        Kind::Magic | Kind::Coxeter | Kind::Loubere | Kind::LLeap => Subject::Squares,
    }
}

fn inapplicable(setting: Setting, subject: Subject) -> Error {
    Cause::Inapplicable(setting).because(message![setting, " does not apply to ", subject.noun()])
}

/// Whether these words say what kind of square is wanted, so that it need not be magic too.
fn names_other_sums(words: &[Property]) -> bool {
    use Property::*;
    let wanted: Properties = words.iter().copied().collect();
    let is_other = wanted.has(SemiMagic) || wanted.has(Multiplicative);
    is_other && !wanted.has(Magic) || wanted.has(!Magic) || wanted.has(!SemiMagic)
}

fn is_about_boxes(property: Property) -> bool {
    let positive = if let Property::Not(_) = property { !property } else { property };
    Properties::from_iter([positive]).has(Property::Degree(Family::Boxes, 1))
}
