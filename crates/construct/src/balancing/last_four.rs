//! The last four lines, where the last two almost never work out.
//!
//! Each attempt at the last two needs a fresh remainder. Getting it from a new third-last line is
//! dear, since that line has little freedom itself. Lines from a supply of four are far cheaper, and any
//! two of them that are disjoint leave a remainder. So the attempts grow as the square of the lines that
//! have been found.

use bimagic_balance::Effort;
use itertools::Itertools;

use super::item::Item;
use super::share::Sharing;
use super::supply::Supply;

/// The most lines that are drawn from one supply. Each is compared with all before it.
const MOST_LINES: usize = 1 << 18;

/// The most items in the supply.
pub const MOST_IN_LAST_FOUR: usize = 256;

/// Some of the supply's items, one bit for each.
type Subset = [u128; MOST_IN_LAST_FOUR / 128];

impl<const D: usize> Sharing<'_, D> {
    /// One attempt to fill all the lines, of which the last four hold no more than [`MOST_IN_LAST_FOUR`].
    pub fn fill_with_pairs(&self, supply: Supply, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let before = Sharing { lines: &self.lines[..self.lines.len() - 4], ..*self };
        before.fill_and(supply, effort, &mut |filled, rest, effort| {
            Some([filled, &self.last_four(rest, effort)?].concat())
        })
    }

    fn last_four(&self, supply: &Supply, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let (first, items) = (self.lines.len() - 4, supply.items());
        let set_of = |taken: &[(usize, Item)]| {
            let mut set = Subset::default();
            for bit in taken.iter().map(|item| items.partition_point(|other| other < item)) {
                set[bit / 128] |= 1 << (bit % 128);
            }
            set
        };
        let items_of = |set: Subset| {
            let bits = (0..items.len()).filter(|bit| set[bit / 128] >> (bit % 128) & 1 == 1);
            bits.map(|bit| items[bit]).collect_vec()
        };
        // Lines with no pins are alike, so one list serves for both.
        let kinds = if self.lines[first].pins.is_empty() { 1 } else { 2 };
        let lines = &self.lines[first..first + kinds];
        let menus =
            lines.iter().map(|line| supply.widest_menu(line, self.weigh, effort)).collect_vec();
        let mut solutions = menus.iter().map(|menu| menu.step.solutions()).collect_vec();
        let mut found: Vec<Vec<Subset>> = vec![Vec::new(); kinds];
        for kind in (0..kinds).cycle().take(MOST_LINES) {
            let new = set_of(&menus[kind].items(&solutions[kind].next(effort)?));
            let others = found[kinds - 1 - kind].iter();
            for &old in others.filter(|old| old[0] & new[0] | old[1] & new[1] == 0) {
                let two = if kind == 0 { [new, old] } else { [old, new] };
                if let Some(four) = self.last_two(supply, two.map(items_of), effort) {
                    return Some(four);
                }
            }
            found[kind].push(new);
        }
        None
    }

    /// The last four lines, if the first two of them can take these items.
    fn last_two(
        &self,
        supply: &Supply,
        [a, b]: [Vec<(usize, Item)>; 2],
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let (first, mut rest) = (self.lines.len() - 4, supply.clone());
        (self.progress)(first + 2);
        rest.remove(&[&a[..], &b].concat());
        let c = rest.menu(&self.lines[first + 2], self.weigh, effort).solve(effort)?;
        rest.remove(&c);
        let four = (first..).zip([a, b, c, rest.items()]);
        four.map(|(line, taken)| self.completed(line, &taken, effort)).collect()
    }
}
