//! The work on units that are ahead of the journal.
//!
//! The journal follows the units in order, but while one thread is in a long unit the others may do
//! hours of work on later ones. That work is no more than fits the window, so it is written whole, to
//! a file that is replaced each time. Whatever it says of a unit stays true, so an old copy does no
//! harm, and a damaged one only costs that work.

use std::fs;
use std::io::ErrorKind;

use super::lines::Chain;
use super::record::json;
use super::{Files, Header};
use crate::piece::Piece;
use crate::window::Slots;
use crate::{End, JournalError, Progress};

/// Whether the journal has nothing of the unit at this position.
fn is_ahead(position: u64, progress: &Progress) -> bool {
    position > progress.position || position == progress.position && progress.bookmark.is_start()
}

/// The checksums begin with that of the header, so the file fits no other run.
fn chain(header: &Header) -> Chain {
    let mut chain = Chain::default();
    chain.seal(&json(header), &mut String::new());
    chain
}

/// The file's text: a line for each unit with its position, whether it is finished, and its work.
pub fn text(slots: &Slots<String>, header: &Header, progress: &Progress) -> String {
    let (mut text, mut chain) = (String::new(), chain(header));
    for (&position, piece) in slots.iter().filter(|_| !progress.finished) {
        let is_finished = piece.end == Some(End::Finished);
        if is_ahead(position, progress) && (is_finished || !piece.bookmark.is_start()) {
            chain.seal(&json(&(position, is_finished, piece)), &mut text);
        }
    }
    text
}

/// Replaces the file, or removes it if there is nothing to keep.
pub fn save(files: &Files, text: &str) -> Result<(), JournalError> {
    let path = files.path(Files::AHEAD);
    if text.is_empty() {
        return match fs::remove_file(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(JournalError::writing(&path)),
        };
    }
    fs::write(files.draft(Files::AHEAD), text).map_err(JournalError::writing(&path))?;
    files.publish(Files::AHEAD)
}

/// The work in the file, up to its first damaged line.
pub fn load(files: &Files, header: &Header, progress: &Progress) -> Slots<String> {
    let (bytes, mut chain) =
        (fs::read(files.path(Files::AHEAD)).unwrap_or_default(), chain(header));
    let read = |line| {
        let (position, is_finished, piece): (u64, bool, Piece<String>) =
            serde_json::from_str(chain.open(line)?).ok()?;
        Some((position, Piece { end: is_finished.then_some(End::Finished), ..piece }))
    };
    let mut slots = Slots::new();
    for (position, piece) in bytes.split(|&byte| byte == b'\n').map_while(read) {
        if is_ahead(position, progress) {
            slots.insert(position, piece);
        }
    }
    slots
}
