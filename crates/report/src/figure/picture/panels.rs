//! Several pictures in one figure. They have cells of one size, and their titles are level.

use bimagic_grid::Grid;
use bimagic_verify::Analysis;

use super::content::Picture;
use super::numbers;
use crate::figure::area::{Area, Point};
use crate::figure::sheet::Figure;
use crate::figure::text::Text;

/// A row of panels is about this wide at most, so that its entries can be read across a page. It is
/// wider only if the rows would not fit on the page.
const WIDTH: i32 = 3300;

/// The height of a page's text, less a caption, in hundredths of its width.
const PAGE_HEIGHT: i64 = 140;

/// The space between two panels.
const GAP: i32 = 80;

/// A panel's title is broken into lines of its grid's width, or of this one.
const LEAST_TITLE_WIDTH: i32 = 420;

impl Picture<'_> {
    /// Draws pictures from left to right, in as many columns as fill a page.
    pub fn panels(pictures: &[Picture<'_>]) -> Figure {
        let side = pictures.iter().map(numbers::cell_side).max().unwrap_or(0);
        let panels: Vec<Figure> = pictures.iter().map(|picture| picture.panel(side)).collect();
        let slot = panels.iter().map(Figure::bounds).reduce(Area::union).unwrap_or_default();
        let (width, height) = (slot.size().0 + GAP, slot.size().1 + GAP);
        let across = columns(panels.len(), (width, height));
        let (mut figure, mut panels) = (Figure::default(), panels.into_iter().peekable());
        while panels.peek().is_some() {
            let mut row = Figure::default();
            for (column, panel) in (0..).zip(panels.by_ref().take(across)) {
                row.place((column * width, 0), panel);
            }
            figure.place((0, figure.bounds().bottom + GAP - row.bounds().top), row);
        }
        figure
    }

    /// The picture under its title, with the middle of its grid's top edge at the origin.
    fn panel(&self, side: i32) -> Figure {
        let (mut figure, (width, _)) = self.clone().title("").draw(side);
        let size = (width / 24).clamp(40, 64);
        let lines = Text::new(&self.title).size(size).wrap(width.max(LEAST_TITLE_WIDTH));
        let bottom = figure.bounds().top - size;
        for (above, line) in (0..).zip(lines.into_iter().rev()) {
            figure.text((width / 2, bottom - above * size * 5 / 4), line);
        }
        figure.moved((-width / 2, 0))
    }

    /// Rules the squarest boxes for which the digit grids of a normal square are both sudokus.
    #[must_use]
    pub fn digit_boxes(self) -> Self {
        let pair = |[a, b]: [Grid; 2]| Picture::pair(&a, &b).ok()?.own_boxes().boxes;
        let boxes = self.digits().and_then(pair);
        self.boxes(boxes)
    }

    /// Draws this picture of a normal square n(A-1)+B after its digit grids: beside them, or under them if
    /// it has sums, which need the room. They get its boxes and its highlighted cells. Any other grid gives `None`.
    pub fn with_digits(&self) -> Option<Figure> {
        let [a, b] = &self.digits()?;
        let digit = |grid, name| {
            let picture = Picture::square(grid).title(name).boxes(self.boxes);
            let picture = picture.with_highlighted(self.highlighted.clone());
            Picture { is_heat_map: self.is_heat_map, ..picture }
        };
        let less = if self.grid.entries().contains(&0) { "-1" } else { "" };
        let square = self.clone().title(&format!("{}(A-1)+B{less}", self.grid.order()));
        let pictures = [digit(a, "A"), digit(b, "B"), square];
        let widest = pictures.iter().map(numbers::cell_side).max().unwrap_or(0);
        let [a, b, square] = pictures.map(|picture| {
            let side = if self.sums.is_empty() { widest } else { numbers::cell_side(&picture) };
            picture.centred(side)
        });
        let figure = match self.sums.is_empty() {
            true => Figure::row([a, b, Figure::sign("→"), square]),
            false => Figure::column([Figure::row([a, b]), square]),
        };
        Some(figure.titled(&self.title))
    }

    fn digits(&self) -> Option<[Grid; 2]> {
        let analysis = Analysis::new(&self.grid);
        Some([analysis.digit_grid(0)?, analysis.digit_grid(1)?])
    }
}

/// How many panels of this size stand in a row.
fn columns(count: usize, (width, height): Point) -> usize {
    let is_too_tall = |across: usize| {
        let rows = count.div_ceil(across) as i64;
        100 * rows * i64::from(height) > PAGE_HEIGHT * across as i64 * i64::from(width)
    };
    let mut across = (WIDTH / width).max(1) as usize;
    while across < count && is_too_tall(across) {
        across += 1;
    }
    // The last row is made as full as it can be.
    count.div_ceil(count.div_ceil(across).max(1)).max(1)
}
