//! The words that can head a column.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::relabelling::depends_on_labels;
use super::specimen::{self, Specimen};
use crate::classify::Equivalence;
use crate::findings::{self, Findings};
use crate::report::Field;
use bimagic_verify::{Family, Property};

/// Something that can be asked of a grid. It is read from and written as its name:
///
/// - any [`Property`], such as `affine`, `multimagic:4` or `not-pandiagonal`;
/// - any finding of `verify`, such as `degree`, `s2` or `digits-a`;
/// - `square`, and its digit grids `a` and `b`;
/// - `key`, `automorphisms`, `form` and `famous`, as `identify` gives them. Beside the key of another
///   class, `automorphisms` and `form` are those of that class;
/// - the key of a class under any [`Equivalence`], such as `net-class` or `main-class`; or `class`,
///   which is that of a sudoku as a sudoku, the main class of another Latin square, and otherwise
///   the essential class;
/// - `group`, `row-word` and `column-word`, from the quadrant method;
/// - `intercalates`, `transversals`, `diagonal-transversals` and `mates`, which count those of a Latin square;
/// - `distinct-entries` and `bimagic-lines`, which say how near a grid is to a normal bimagic square.
///
/// With `a-` or `b-` before it, as in `a-class`, it is asked of that digit grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    /// The digit grid that is asked about: 0 for A, and 1 for B.
    pub(super) side: Option<usize>,
    word: Word,
    /// For `automorphisms` and `form`: the column that names their class, if that is not `key`.
    beside: Option<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Word {
    Property(Property),
    /// An index into [`verified`].
    Verified(usize),
    /// An index into [`specimen::FINDINGS`].
    Finding(usize),
    Class(Equivalence),
}

/// A word that names no [`Column`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a column; choose from {list}", list = Column::vocabulary())]
pub struct UnknownColumn(String);

impl UnknownColumn {
    pub(super) fn word(&self) -> &str {
        &self.0
    }
}

const SIDES: [&str; 2] = ["a-", "b-"];

fn verified() -> impl Iterator<Item = &'static findings::Finding> {
    findings::LEADING.iter().chain(&findings::TRAILING)
}

impl Column {
    /// The names of all columns, as a sentence.
    pub fn vocabulary() -> String {
        let findings = specimen::FINDINGS.iter().map(|it| it.0).chain(verified().map(|it| it.0));
        format!(
            "{} and multimagic:D, each with or without not- before it; {}; and an equivalence with \
             -class after it, such as net-class or main-class. With a- or b- before it, as in a-class, \
             a column is about that digit grid",
            Property::NAMED.iter().format(", "),
            findings.format(", ")
        )
    }

    /// The columns that `verify` gives for a grid on its own.
    pub fn findings() -> impl Iterator<Item = Self> {
        let [leading, all] = [findings::LEADING.len(), verified().count()];
        let words =
            (0..leading).map(Word::Verified).chain(findings::recorded().map(Word::Property));
        let words = words.chain((leading..all).map(Word::Verified));
        words.filter(|word| !["file", "line"].contains(&word.name())).map(|word| Self {
            side: None,
            word,
            beside: None,
        })
    }

    /// Its name in words, as a table for a paper heads it.
    pub fn heading(self) -> String {
        let words = bimagic_report::heading(&Self { side: None, ..self }.to_string());
        self.side.map_or(words.clone(), |side| format!("{words} ({})", ["A", "B"][side]))
    }

    /// Whether all the members of a class are sure to have one value in this column.
    pub fn is_kept_by(self, up_to: Equivalence) -> bool {
        use Equivalence::{Essential, Isotopy, Net, PairIsotopy, Rotation};
        if let Some(word) = self.beside {
            return Self { word, beside: None, ..self }.is_kept_by(up_to);
        }
        // What the maps of a class do to the grid that is asked about.
        let maps = match up_to {
            Net | PairIsotopy if self.side.is_some() => Isotopy,
            _ => up_to,
        };
        match self.word {
            _ if up_to == Equivalence::None => true,
            // The main class of a pair holds its net.
            Word::Class(Equivalence::MainClass) if [Net, PairIsotopy].contains(&maps) => true,
            Word::Class(class) => lies_within(maps, class),
            Word::Property(denial @ Property::Not(_)) => {
                Self { word: Word::Property(!denial), ..self }.is_kept_by(up_to)
            }
            Word::Property(property) => keeps(maps, property),
            Word::Verified(_) | Word::Finding(_) => match self.word.name() {
                "order" | "distinct-entries" => true,
                "key" | "automorphisms" | "form" => {
                    self.side.is_none() || [Rotation, Essential, Net].contains(&up_to)
                }
                "class" => maps == Equivalence::Sudoku,
                "intercalates" | "transversals" | "mates" => {
                    lies_within(maps, Equivalence::MainClass)
                }
                "diagonal-transversals" => lies_within(maps, Equivalence::Diagonal),
                "normal-from" => keeps(maps, Property::Normal),
                "row-degree" | "column-degree" => maps == Net,
                "degree" | "s1" | "s2" | "s3" | "diagonal-degree" | "bimagic-lines" => {
                    keeps(maps, Property::Magic)
                }
                "broken-diagonal-degree" => keeps(maps, Property::Pandiagonal),
                _ => false,
            },
        }
    }

    /// The same for a Latin square under any names for its symbols.
    pub(crate) fn is_kept_by_relabelling(self) -> bool {
        use Equivalence::{Essential, None, Rotation};
        match self.beside.unwrap_or(self.word) {
            // It has no digit grids.
            _ if self.side.is_some() => true,
            Word::Property(property) => !depends_on_labels(property),
            Word::Class(class) => ![None, Rotation, Essential].contains(&class),
            finding => ![
                "square",
                "degree",
                "s1",
                "s2",
                "s3",
                "diagonal-degree",
                "broken-diagonal-degree",
                "box-degree",
                "limit",
                "bimagic-lines",
            ]
            .contains(&finding.name()),
        }
    }

    /// Whether the essential maps keep it wherever they take boxes to boxes.
    pub(super) fn is_kept_but_for_boxes(self) -> bool {
        use Property::{BimagicBoxes, Degree, Not, Sudoku, SudokuPair};
        match self.beside.unwrap_or(self.word) {
            Word::Property(denial @ Not(_)) => Self::from(!denial).is_kept_but_for_boxes(),
            Word::Property(property) => {
                matches!(property, Sudoku | SudokuPair | BimagicBoxes | Degree(Family::Boxes, _))
            }
            Word::Class(class) => class == Equivalence::Sudoku,
            finding => ["class", "box-degree", "latin-kind", "digits-a", "digits-b"]
                .contains(&finding.name()),
        }
    }

    /// The column that decides it. `famous` may name any famous square that has the grid's `key`.
    pub(super) fn decided_by(self) -> Self {
        let key = Word::parse("key").filter(|_| self.word.name() == "famous");
        Self { word: key.unwrap_or(self.word), ..self }
    }

    /// Whether it speaks of the grid's own `class`.
    pub(super) fn is_natural_class(self) -> bool {
        self.side.is_none() && self.beside.unwrap_or(self.word).name() == "class"
    }

    /// Whether it says where a grid was read.
    pub(super) fn is_place(self) -> bool {
        ["file", "line"].contains(&self.word.name())
    }

    /// Whether it shows a grid's own entries or lines, and so claims nothing of a class.
    pub(super) fn shows_the_grid(self) -> bool {
        ["square", "a", "b", "limit"].contains(&self.word.name())
    }

    /// The property, if this is a yes-or-no column.
    pub(super) fn property(self) -> Option<Property> {
        if let Word::Property(property) = self.word { Some(property) } else { None }
    }

    /// Whether its values are the keys of classes.
    pub(super) fn is_key(self) -> bool {
        matches!(self.word, Word::Class(_)) || ["class", "key"].contains(&self.word.name())
    }

    /// Whether its values are numbers.
    pub(super) fn is_number(self) -> bool {
        let of_words = [
            "file",
            "square",
            "a",
            "b",
            "form",
            "famous",
            "group",
            "row-word",
            "column-word",
            "latin-kind",
            "digits-a",
            "digits-b",
            "limit",
        ];
        !self.is_key() && self.property().is_none() && !of_words.contains(&self.word.name())
    }

    /// The column for the keys of the same grid under this equivalence.
    pub(super) fn with_equivalence(self, up_to: Equivalence) -> Self {
        Self { word: Word::Class(up_to), ..self }
    }

    /// Whether it takes its equivalence from another column.
    pub(super) fn follows_a_class(self) -> bool {
        self.beside.is_some()
    }

    /// Ties `automorphisms` or `form` to the first of `others` that is a key of the same grid.
    pub(super) fn beside<'a>(self, mut others: impl Iterator<Item = &'a Self>) -> Self {
        if !["automorphisms", "form"].contains(&self.word.name()) {
            return self;
        }
        let key = others.find(|other| other.side == self.side && other.is_key());
        Self { beside: key.map(|it| it.word).filter(|it| it.name() != "key"), ..self }
    }

    /// Its value for the grid that it is about.
    pub(super) fn of(self, specimen: &Specimen) -> Field {
        if let Some(key) = self.beside {
            let up_to =
                if let Word::Class(up_to) = key { up_to } else { specimen.natural_equivalence() };
            return Self { beside: None, ..self }.of(&specimen.under(up_to));
        }
        match self.word {
            Word::Property(property) => Field::Truth(specimen.analysis.holds(property)),
            Word::Verified(index) => {
                let findings = Findings::new(specimen.analysis);
                let findings = specimen.place.map_or(findings, |place| findings.at(place));
                Field::of(verified().nth(index), |(_, find)| find(&findings))
            }
            Word::Finding(index) => specimen::FINDINGS[index].1(specimen),
            Word::Class(equivalence) => specimen.key(equivalence),
        }
    }
}

impl Word {
    fn parse(name: &str) -> Option<Self> {
        let class = || name.parse().ok().filter(|&it| it == Equivalence::MainClass);
        let class = class().or_else(|| name.strip_suffix("-class")?.parse().ok());
        (verified().position(|it| it.0 == name).map(Self::Verified))
            .or_else(|| specimen::FINDINGS.iter().position(|it| it.0 == name).map(Self::Finding))
            .or_else(|| name.parse().ok().map(Self::Property))
            .or(class.map(Self::Class))
    }

    /// The name of a finding; nothing for another word.
    fn name(self) -> &'static str {
        match self {
            Self::Verified(index) => verified().nth(index).map_or("", |it| it.0),
            Self::Finding(index) => specimen::FINDINGS[index].0,
            Self::Property(_) | Self::Class(_) => "",
        }
    }
}

/// Whether every class under the first equivalence lies within one class under the second.
pub(super) fn lies_within(finer: Equivalence, coarser: Equivalence) -> bool {
    use Equivalence::*;
    finer == coarser
        || matches!(
            (finer, coarser),
            (Rotation, Essential)
                | (Rotation | Essential, Diagonal)
                | (Rotation | Essential | Isotopy | Sudoku | Diagonal, MainClass)
                | (Net, PairIsotopy)
        )
}

/// Whether these maps keep a property. Where that is in doubt, it says no.
fn keeps(maps: Equivalence, property: Property) -> bool {
    use Equivalence::{Diagonal, Essential, Net, PairIsotopy, Rotation};
    use Property::*;
    // The essential maps take rows and columns to rows and columns, diagonals to diagonals, and opposite
    // cells to opposite cells. Rotations and reflections also keep neighbours together, though they may
    // turn a box on its side.
    let is_essential = lies_within(maps, Essential);
    match property {
        Latin => true,
        Normal | Distinct | LatinPair => is_essential || [Net, PairIsotopy].contains(&maps),
        Prime | SemiMagic | AffineRearrangement => is_essential || maps == Net,
        Degree(Family::Rows | Family::Columns, _) => maps == Net,
        DiagonalLatin => lies_within(maps, Diagonal),
        Magic
        | Bimagic
        | Trimagic
        | Multimagic(_)
        | Associative
        | Multiplicative
        | TrimagicDiagonals
        | Degree(Family::Diagonals, _)
        | DiagonalPair
        | BimagicExchanged => is_essential,
        Pandiagonal
        | Degree(Family::BrokenDiagonals, _)
        | Compact
        | MostPerfect
        | BentDiagonals
        | Franklin
        | PropertyX
        | Bordered
        | Affine => maps == Rotation,
        _ => false,
    }
}

/// A key is an equivalence, a version and 20 digits. This gives the first, and what stands for the last.
pub(super) fn parts_of_key(key: &str) -> Option<(Equivalence, &str)> {
    let (name, digits) = key.rsplit_once("-1-")?;
    Some((name.trim_start_matches("set-").parse().ok()?, digits))
}

/// The names of these columns as "a, b and c", if there are any.
pub(super) fn listed(columns: impl IntoIterator<Item = Column>) -> Option<String> {
    let mut names = columns.into_iter().collect_vec();
    let last = names.pop()?;
    Some(if names.is_empty() {
        last.to_string()
    } else {
        format!("{} and {last}", names.iter().format(", "))
    })
}

impl From<Property> for Column {
    fn from(property: Property) -> Self {
        Self { side: None, word: Word::Property(property), beside: None }
    }
}

/// The key of a grid's class.
impl From<Equivalence> for Column {
    fn from(up_to: Equivalence) -> Self {
        Self { side: None, word: Word::Class(up_to), beside: None }
    }
}

impl FromStr for Column {
    type Err = UnknownColumn;

    fn from_str(text: &str) -> Result<Self, UnknownColumn> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let side = SIDES.iter().position(|side| name.starts_with(side));
        let word = Word::parse(&name[side.map_or(0, |side| SIDES[side].len())..]);
        word.map(|word| Self { side, word, beside: None }).ok_or_else(|| UnknownColumn(text.into()))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.side.map_or("", |side| SIDES[side]))?;
        match self.word {
            Word::Property(property) => write!(f, "{property}"),
            Word::Class(class @ Equivalence::MainClass) => write!(f, "{class}"),
            Word::Class(equivalence) => write!(f, "{equivalence}-class"),
            finding => f.write_str(finding.name()),
        }
    }
}
