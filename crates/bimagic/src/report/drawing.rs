//! One figure from some grids, as `bimagic draw` makes it.

use itertools::Itertools;

use super::{Figure, Picture};
use crate::combine::{CombineError, combine};
use crate::{BoxShape, Cell, Grid, Partial};
use bimagic_verify::{PatternError, Property};

/// What to show of some grids. One grid is drawn alone, two as a pair, and more as panels.
///
/// ```
/// use bimagic::classify::famous;
/// use bimagic::report::{Drawing, ImageFormat};
///
/// let grids = ["boyer-a", "boyer-b"].map(|name| (&famous::named(name).unwrap().grid).into());
/// let mut drawing = Drawing::default();
/// drawing.with_square = true;
/// assert!(drawing.figure(&grids)?.render(ImageFormat::Pdf)?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Drawing {
    /// The title, if it is not empty.
    pub title: String,
    /// A label for each grid, which is then a panel of its own. By default panels have letters, or numbers if they are many.
    pub labels: Vec<String>,
    /// The boxes to rule. By default they are a sudoku's own.
    pub boxes: Option<BoxShape>,
    /// The highest power whose sums are shown and checked. By default that goes as far as most lines agree.
    pub degree: Option<u8>,
    /// Whether to leave out the sums, the marks on failing lines and any boxes not asked for.
    pub plain: bool,
    /// The cells to tint and frame.
    pub highlight: Vec<Cell>,
    /// A property whose cells are shown in one grid, with a panel for each of its patterns.
    pub show: Option<Property>,
    /// Whether to show the entries as shades at any order.
    pub heat_map: bool,
    /// Whether to draw A and B beside their square, from either the two grids or the square.
    pub with_square: bool,
    /// Whether to draw even two grids as panels.
    pub panels: bool,
}

/// Why some grids cannot be drawn as asked. It displays with the command's flags, and converts to a
/// [`Refusal`](crate::search::Refusal) for any other spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawingError {
    /// There are this many grids, which is none or too many.
    Count(usize),
    /// There are this many labels, for this many panels.
    Labels(usize, usize),
    /// These boxes do not tile a grid of this order.
    Boxes(BoxShape, usize),
    /// This cell is outside the largest grid, which has this order.
    Outside(Cell, usize),
    /// The degree is 0, or too high.
    Degree,
    /// Sums were asked of a pair.
    SumsOfPair,
    /// A grid of a pair has an empty cell.
    Unfinished,
    /// The grids of a pair have these two orders.
    Orders(usize, usize),
    /// The two grids make no square.
    Combine(CombineError),
    /// The grids are neither a pair nor its square.
    NoDigits,
    /// A property's cells were asked of several grids, or of one whose entries are not written.
    Show,
    /// This property speaks of no particular cells.
    NoPattern(Property),
    /// The property has no cells at this order.
    Pattern(PatternError),
}

impl Drawing {
    /// The most grids in one figure. More could not be read on a page.
    pub const MOST_GRIDS: usize = 200;

    /// Draws these grids, which may have empty cells.
    pub fn figure(&self, grids: &[Partial]) -> Result<Figure, DrawingError> {
        self.check(grids)?;
        if let Some(property) = self.show {
            return self.cells_of(property, grids);
        }
        let finished = || grids.iter().map(Partial::to_grid).collect::<Option<Vec<_>>>();
        Ok(match grids {
            _ if !self.labels.is_empty() => self.as_panels(grids, &self.labels),
            _ if self.with_square => {
                self.beside_square(&finished().ok_or(DrawingError::NoDigits)?)?
            }
            [grid] => self.dress(Picture::partial(grid)).title(&self.title).figure(),
            [_, _] if !self.panels => self.pair(&finished().ok_or(DrawingError::Unfinished)?)?,
            _ => self.as_panels(grids, &usual_labels(grids.len())),
        })
    }

    fn as_panels(&self, grids: &[Partial], labels: &[String]) -> Figure {
        let panel = |(grid, label): (_, &String)| self.dress(Picture::partial(grid)).title(label);
        Picture::panels(&grids.iter().zip(labels).map(panel).collect_vec()).titled(&self.title)
    }

    fn cells_of(&self, property: Property, grids: &[Partial]) -> Result<Figure, DrawingError> {
        let is_alone =
            !self.with_square && !self.heat_map && self.degree.is_none() && self.labels.is_empty();
        if !is_alone || grids.len() > 1 || grids[0].order() > Picture::MAX_WRITTEN_ORDER {
            return Err(DrawingError::Show);
        }
        if property.patterns().is_empty() {
            return Err(DrawingError::NoPattern(property));
        }
        let picture = self.ruled(Picture::partial(&grids[0])).title(&self.title);
        picture.with_cells_of(property).map_err(DrawingError::Pattern)
    }

    fn check(&self, grids: &[Partial]) -> Result<(), DrawingError> {
        let mut orders = grids.iter().map(Partial::order);
        let largest = orders.clone().max().filter(|_| grids.len() <= Self::MOST_GRIDS);
        let largest = largest.ok_or(DrawingError::Count(grids.len()))?;
        let panels = if self.with_square { 0 } else { grids.len() };
        if ![0, panels].contains(&self.labels.len()) {
            return Err(DrawingError::Labels(self.labels.len(), panels));
        }
        if let Some(shape) = self.boxes
            && let Some(order) = orders.find(|&order| !shape.tiles(order))
        {
            return Err(DrawingError::Boxes(shape, order));
        }
        if let Some(&cell) = self.highlight.iter().find(|it| it.row.max(it.column) >= largest) {
            return Err(DrawingError::Outside(cell, largest));
        }
        if self.degree.is_some_and(|degree| !(1..=Picture::MAX_DEGREE).contains(&degree)) {
            return Err(DrawingError::Degree);
        }
        Ok(())
    }

    /// A picture with its boxes and its highlighted cells.
    fn ruled<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        let picture = picture.highlight(self.highlight.iter().copied());
        if self.finds_boxes() { picture.own_boxes() } else { picture.boxes(self.boxes) }
    }

    /// The same with the sums and marks that are asked for.
    fn dress<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        let picture = self.ruled(picture);
        let picture = match self.degree {
            Some(degree) => picture.sums(degree),
            None if self.plain => picture,
            None => picture.checked(),
        };
        if self.heat_map { picture.heat_map() } else { picture }
    }

    fn finds_boxes(&self) -> bool {
        self.boxes.is_none() && !self.plain
    }

    fn pair(&self, grids: &[Grid]) -> Result<Figure, DrawingError> {
        if self.degree.is_some() {
            return Err(DrawingError::SumsOfPair);
        }
        let orders = |_| DrawingError::Orders(grids[0].order(), grids[1].order());
        Ok(self
            .dress(Picture::pair(&grids[0], &grids[1]).map_err(orders)?)
            .title(&self.title)
            .figure())
    }

    fn beside_square(&self, grids: &[Grid]) -> Result<Figure, DrawingError> {
        let square = match grids {
            [square] => square.clone(),
            [_, _] => combine(grids).map_err(DrawingError::Combine)?.square,
            _ => return Err(DrawingError::NoDigits),
        };
        let picture = self.dress(Picture::square(&square)).title(&self.title);
        let picture = if self.finds_boxes() { picture.digit_boxes() } else { picture };
        picture.with_digits().ok_or(DrawingError::NoDigits)
    }
}

/// Letters for so many panels, or numbers if the letters are too few.
fn usual_labels(count: usize) -> Vec<String> {
    let letters = ('a'..='z').map(|letter| format!("({letter})")).collect_vec();
    if count <= letters.len() {
        return letters;
    }
    (1..=count).map(|number| format!("({number})")).collect()
}
