//! The error for what a format cannot hold.

use std::io;

use crate::format::Format;

/// Why a format cannot hold a grid, and which can. A [`Writer`](super::Writer) gives it inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("{}", self.words(|format| format!("--to {format}")))]
pub struct Unwritable {
    pub(super) why: String,
    pub(super) instead: &'static [Format],
}

impl Unwritable {
    /// The message, with the choice of each other format as `spell` gives it.
    pub fn words(&self, spell: impl Fn(Format) -> String) -> String {
        let choices: Vec<_> = self.instead.iter().copied().map(spell).collect();
        format!("{} use {}", self.why, choices.join(" or "))
    }
}

impl From<Unwritable> for io::Error {
    fn from(error: Unwritable) -> Self {
        Self::new(io::ErrorKind::InvalidInput, error)
    }
}

/// The error where no other format would do.
pub(super) fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}
