//! The cells that a property speaks of, with a panel for each of its patterns.

use bimagic_grid::Cell;
use bimagic_verify::{Analysis, Pattern, PatternError, Property};

use super::content::Picture;
use crate::figure::colour::{GREY, PALE_BLUE, PALE_VERMILION, PALE_YELLOW, VERMILION};
use crate::figure::sheet::Figure;
use crate::figure::text::Text;
use crate::heading;

impl Picture<'_> {
    /// Draws the grid once for each of a property's [patterns](Property::patterns), with two of the sets
    /// outlined. A note says whether the grid has the property, and a set that fails is among those shown.
    pub fn with_cells_of(&self, property: Property) -> Result<Figure, PatternError> {
        let order = self.grid.order();
        let sudoku_boxes = self.boxes.filter(|shape| shape.order() == order);
        let analysis = Analysis::new(&self.grid).with_boxes(sudoku_boxes);
        let verdict = self.given.is_none().then(|| analysis.check(property));
        let failure = verdict.as_ref().and_then(|verdict| verdict.as_ref().err());
        let mut faulty = failure.map(|failure| failure.cells()).filter(|it| !it.is_empty());

        let mut panels = Vec::new();
        for pattern in property.patterns() {
            let sets = pattern.sets(order, self.boxes)?;
            let mut panel = self.clone();
            let is_here = |cells: &mut Vec<Cell>| {
                let holds_all = |set: &Vec<Cell>| cells.iter().all(|it| set.contains(it));
                // Of a border, only two cells fail.
                let is_border = *pattern == Pattern::Borders && cells.len() == 2;
                sets.iter().any(|set| holds_all(set) && (is_border || set.len() == cells.len()))
            };
            if let Some(cells) = faulty.take_if(is_here) {
                panel.outlined.push((cells, PALE_VERMILION));
                panel.notes.push("One that fails".into());
            } else {
                for (set, tint) in examples(&sets).into_iter().zip([PALE_YELLOW, PALE_BLUE]) {
                    panel.outlined.push((set.clone(), tint));
                }
                panel.notes.push(format!("{} of {} shown", panel.outlined.len(), sets.len()));
            }
            panels.push(panel.title(&heading(&pattern.to_string())));
        }
        let mut figure = Self::panels(&panels);
        let note = match verdict {
            None => Text::new(""),
            Some(Ok(())) => {
                Text::new(&format!("✓ The grid has the property {property}.")).colour(GREY)
            }
            Some(Err(failure)) => Text::new(&format!("✗ The grid is {failure}.")).colour(VERMILION),
        };
        let area = figure.bounds();
        figure.note(note, area.centre().0, area.size().0);
        Ok(figure.titled(&self.title))
    }
}

/// The first set and a late one, which is likely to cross an edge. They share no cell, if that can be.
fn examples(sets: &[Vec<Cell>]) -> Vec<&Vec<Cell>> {
    let (first, late) = (&sets[0], &sets[(sets.len() * 3 / 4).saturating_sub(1).max(1)..]);
    let is_apart = |set: &&Vec<Cell>| set.iter().all(|cell| !first.contains(cell));
    [first].into_iter().chain(late.iter().find(is_apart).or(late.last())).collect()
}
