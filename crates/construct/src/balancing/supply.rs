//! The items that are not yet in a line.

use bimagic_grid::Random;

use super::item::Item;

/// Groups of items. A line takes the same number from each group, counting its pins.
#[derive(Clone)]
pub struct Supply {
    pub groups: Vec<Vec<Item>>,
    pub quota: usize,
    pub kind: Kind,
}

/// What a line may make of an item.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It takes the item as it is.
    Plain,
    /// See [`Supply::magnitudes`].
    Magnitudes,
    /// See [`Supply::upper_rows`]. This is the order of the square.
    UpperRows(usize),
}

impl Supply {
    /// A supply from which a line takes any `length` items.
    pub fn free(mut items: Vec<Item>, length: usize) -> Self {
        items.sort_unstable();
        Self { groups: vec![items], quota: length, kind: Kind::Plain }
    }

    /// The same, but a line may give each of its items either sign.
    pub fn magnitudes(items: Vec<Item>, length: usize) -> Self {
        Self { kind: Kind::Magnitudes, ..Self::free(items, length) }
    }

    /// A supply from which a line takes one item of each group, as a column does of the rows.
    pub fn crossing(groups: Vec<Vec<Item>>) -> Self {
        Self { groups, quota: 1, kind: Kind::Plain }
    }

    /// A supply from which a line takes `quota` items of each group, as a row does of the boxes.
    pub fn sharing(mut groups: Vec<Vec<Item>>, quota: usize) -> Self {
        groups.iter_mut().for_each(|items| items.sort_unstable());
        Self { groups, quota, kind: Kind::Plain }
    }

    /// The upper rows of a square that a half turn negates, and the magnitudes of its middle row if
    /// it has one. A line is a left column, with one item for each of the `order` rows. It uses up
    /// the items of its image too, and so takes two of each upper row.
    pub fn upper_rows(groups: Vec<Vec<Item>>, order: usize) -> Self {
        Self { groups, quota: 1, kind: Kind::UpperRows(order) }
    }

    /// The item of the supply that a line uses up by having this one.
    pub fn source(&self, (group, item): (usize, Item)) -> (usize, Item) {
        match self.kind {
            Kind::UpperRows(order) if 2 * group >= order => (order - 1 - group, -item),
            Kind::UpperRows(order) if 2 * group + 1 == order => (group, item.abs()),
            Kind::Magnitudes => (group, item.abs()),
            _ => (group, item),
        }
    }

    pub fn size(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }

    /// Every item with its group, in increasing order.
    pub fn items(&self) -> Vec<(usize, Item)> {
        let mut all = Vec::new();
        for (group, mut items) in self.groups.iter().cloned().enumerate() {
            items.sort_unstable();
            all.extend(items.iter().map(|&item| (group, item)));
        }
        all
    }

    /// Takes out these items, each from its group. The others keep their order.
    pub fn remove(&mut self, taken: &[(usize, Item)]) {
        let mut gone = vec![Vec::new(); self.groups.len()];
        for (group, item) in taken.iter().map(|&it| self.source(it)) {
            gone[group].push(item);
        }
        for (items, mut gone) in self.groups.iter_mut().zip(gone) {
            gone.sort_unstable();
            items.retain(|item| gone.binary_search(item).is_err());
        }
    }

    /// Splits the supply into this many like it, each with an even sample of every group.
    pub fn split(&self, count: usize, random: &mut Random) -> Vec<Self> {
        let empty = Self { groups: vec![Vec::new(); self.groups.len()], ..*self };
        let mut parts = vec![empty; count];
        for (group, items) in self.groups.iter().enumerate() {
            for neighbours in items.chunks(count) {
                let owners = (0..count).cycle().skip(random.below(count));
                owners.zip(neighbours).for_each(|(part, &it)| parts[part].groups[group].push(it));
            }
        }
        parts
    }
}
