//! The numbers of a row.

use std::cell::OnceCell;
use std::ops::Deref;

use bimagic_grid::Entry;

/// They are used as a slice. The rows of a large square wait long and are hardly looked at, so those are
/// *packed* into a quarter of the room, and unpacked only if a reading asks for them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    entries: Vec<Entry>,
    packed: Option<Box<Packed>>,
}

#[derive(Clone, Debug)]
struct Packed {
    numbers: Vec<i32>,
    unpacked: OnceCell<Vec<Entry>>,
}

impl Values {
    #[inline]
    pub fn len(&self) -> usize {
        self.packed.as_ref().map_or(self.entries.len(), |packed| packed.numbers.len())
    }

    /// Their room, to be filled anew.
    #[inline]
    pub fn room(&mut self) -> &mut Vec<Entry> {
        self.packed = None;
        &mut self.entries
    }

    /// Packs them if they are small enough, and gives the room that they had.
    pub fn pack(&mut self) -> Option<Vec<Entry>> {
        if self.packed.is_some() || self.entries.iter().any(|&it| i32::try_from(it).is_err()) {
            return None;
        }
        let numbers = self.entries.iter().map(|&entry| entry as i32).collect();
        self.packed = Some(Box::new(Packed { numbers, unpacked: OnceCell::new() }));
        Some(std::mem::take(&mut self.entries))
    }

    pub fn copy_to(&self, room: &mut [Entry]) {
        match &self.packed {
            Some(packed) => {
                room.iter_mut().zip(&packed.numbers).for_each(|(to, &it)| *to = it.into())
            }
            None => room.copy_from_slice(&self.entries),
        }
    }
}

impl From<Vec<Entry>> for Values {
    fn from(entries: Vec<Entry>) -> Self {
        Self { entries, packed: None }
    }
}

impl Deref for Values {
    type Target = [Entry];

    #[inline]
    fn deref(&self) -> &[Entry] {
        match &self.packed {
            Some(it) => {
                it.unpacked.get_or_init(|| it.numbers.iter().map(|&it| it.into()).collect())
            }
            None => &self.entries,
        }
    }
}
