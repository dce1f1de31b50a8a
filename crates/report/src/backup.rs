//! The one rule for replacing a file. One that we did not write, or that has changed since we wrote
//! it, is kept as `NAME-old-N.EXT`; and an input is never an output.
//!
//! A report folder has the checksums of its files in `run.json`. A lone file carries its own in an
//! extended attribute; where the file system has none, it counts as another's.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// The length and the CRC-32 of all that has been written to it. It displays as `run.json` holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum {
    /// The length.
    pub bytes: u64,
    /// The CRC-32.
    pub crc: u32,
}

impl Checksum {
    /// That of a file.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut checksum = Self::default();
        io::copy(&mut File::open(path)?, &mut checksum)?;
        Ok(checksum)
    }

    /// Takes in some more bytes.
    pub fn add(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc);
        hasher.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc: hasher.finalize() };
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (bytes, crc) = text.split_once(':')?;
        Some(Self { bytes: bytes.parse().ok()?, crc: u32::from_str_radix(crc, 16).ok()? })
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:08x}", self.bytes, self.crc)
    }
}

impl serde::Serialize for Checksum {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

/// A file that was moved out of the way. It displays as a sentence for its owner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backup {
    /// Where it was.
    pub from: PathBuf,
    /// Where it is now.
    pub to: PathBuf,
}

impl fmt::Display for Backup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the earlier {} is kept as {}", self.from.display(), self.to.display())
    }
}

/// Gives the file at `path` a free name, unless it has one of the checksums that may be `lost`.
pub(crate) fn keep(path: &Path, lost: &[Option<Checksum>]) -> Result<Option<Backup>, Error> {
    if !path.symlink_metadata().is_ok_and(|found| found.is_file())
        || Checksum::of_file(path).is_ok_and(|found| lost.contains(&Some(found)))
    {
        return Ok(None);
    }
    let numbered = |copy: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-old-{copy}"));
        if let Some(extension) = path.extension() {
            name.extend([".".as_ref(), extension]);
        }
        path.with_file_name(name)
    };
    let mut copy = 1;
    while numbered(copy).symlink_metadata().is_ok() {
        copy += 1;
    }
    let to = numbered(copy);
    fs::rename(path, &to).map_err(Error::at(&to))?;
    Ok(Some(Backup { from: path.into(), to }))
}

/// Refuses to write `output` if it is one of the `inputs`, under whatever name.
pub fn check_apart(inputs: &[impl AsRef<Path>], output: impl AsRef<Path>) -> Result<(), Error> {
    let Ok(real) = output.as_ref().canonicalize() else { return Ok(()) };
    if inputs.iter().any(|input| input.as_ref().canonicalize().is_ok_and(|it| it == real)) {
        return Err(Error::Input(output.as_ref().into()));
    }
    Ok(())
}
