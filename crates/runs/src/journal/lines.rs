//! Files of lines: reading them a block at a time, and the checksums of a journal's lines.
//!
//! Such a line is a CRC-32 in hex, a space and a record. The checksum runs on from line to line, so
//! a line that is changed, lost or moved shows.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crate::JournalError;

/// About how many bytes are read at a time.
const BYTES_READ: u64 = 1 << 15;

/// The checksum of the lines so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain(u32);

impl Chain {
    /// Adds the line of `record` to `out`.
    pub fn seal(&mut self, record: &str, out: &mut String) {
        *out += &self.advance(record);
        out.extend([" ", record, "\n"]);
    }

    /// The record of the next line, which has no line break, unless that line is damaged.
    pub fn open<'a>(&mut self, line: &'a [u8]) -> Option<&'a str> {
        let (sum, record) = str::from_utf8(line).ok()?.split_once(' ')?;
        (self.advance(record) == sum).then_some(record)
    }

    fn advance(&mut self, record: &str) -> String {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(record.as_bytes());
        self.0 = hasher.finalize();
        format!("{:08x}", self.0)
    }
}

/// The lines in the first `length` bytes of a file, after the first line. The file is open only while
/// a block of them is read, so that any number of shards can be merged.
pub fn after_first(path: &Path, length: u64) -> impl Iterator<Item = Result<String, JournalError>> {
    let mut offset = 0;
    let blocks = std::iter::from_fn(move || {
        (offset < length).then(|| match block(path, &mut offset, length) {
            Ok(block) => block.into_iter().map(Ok).collect(),
            Err(error) => {
                offset = length;
                vec![Err(JournalError::Read(path.into(), error))]
            }
        })
    });
    blocks.flatten()
}

fn block(path: &Path, offset: &mut u64, length: u64) -> io::Result<Vec<String>> {
    let (mut file, start, mut block) = (File::open(path)?, *offset, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    let mut rest = BufReader::new(file).take(length - start);
    while *offset < length.min(start + BYTES_READ) {
        let (mut line, is_first) = (String::new(), *offset == 0);
        *offset += rest.read_line(&mut line)? as u64;
        if line.pop() != Some('\n') {
            return Err(changed());
        }
        block.extend((!is_first).then_some(line));
    }
    Ok(block)
}

/// The error for a file that was checked, and is no longer as it was.
pub fn changed() -> io::Error {
    io::Error::other("it changed while it was being read")
}

/// Opens a file to add to its first `length` bytes, and drops what follows them. It is not opened for
/// appending, since Windows cannot then shorten it.
pub fn continue_file(path: &Path, length: u64) -> Result<File, JournalError> {
    let open = || {
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.set_len(length)?;
        file.seek(SeekFrom::Start(length)).map(|_| file)
    };
    open().map_err(JournalError::writing(path))
}
