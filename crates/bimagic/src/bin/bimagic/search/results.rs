//! A search's standard output. A flood of results is buffered; a second thread passes rare ones on
//! promptly, and stops the search when the reader has gone.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bimagic::BoxShape;
use bimagic::formats::{Format, Writer};
use bimagic::search::{Found, Stop};

use crate::command::stop::Stdout;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Dropping it, as after an error, closes whatever was begun.
pub struct Results {
    format: Format,
    boxes: Option<BoxShape>,
    /// Whether the header of a table is out. It waits, so that a refused question prints nothing.
    has_header: Cell<bool>,
    buffers: Arc<Mutex<Buffers>>,
    /// The notes that wait to be said together; or `None` if each must keep its place among the results.
    notes: Option<RefCell<Vec<String>>>,
}

struct Buffers {
    squares: Option<Writer<BufWriter<Stdout>>>,
    lines: BufWriter<Stdout>,
    /// What the second thread ran into.
    failure: Option<io::Error>,
}

impl Results {
    pub fn new(format: Format, boxes: Option<BoxShape>) -> Self {
        let lines = Stdout::buffered();
        let buffers = Mutex::new(Buffers { squares: None, lines, failure: None });
        Self {
            format,
            boxes,
            has_header: Cell::new(false),
            buffers: Arc::new(buffers),
            notes: (are_apart() == Some(true)).then(RefCell::default),
        }
    }

    /// Starts the second thread.
    pub fn watch(&self, stop: Stop) -> io::Result<()> {
        let weak = Arc::downgrade(&self.buffers);
        let watch = move || {
            std::thread::sleep(FLUSH_EVERY);
            let buffers = weak.upgrade()?;
            let mut buffers = buffers.lock().ok()?;
            let Err(failure) = buffers.flush().and_then(|()| check_reader()) else {
                return Some(());
            };
            buffers.failure = Some(failure);
            stop.stop();
            None
        };
        std::thread::Builder::new().spawn(move || while watch().is_some() {}).map(drop)
    }

    pub fn write(&self, found: &Found) -> Result<()> {
        if let Found::Square(square) = found {
            return self.with(|it| it.squares.get_or_insert_with(|| self.writer()).write(square));
        }
        ensure!(
            matches!(self.format, Format::Text | Format::Line),
            "--to {} is for squares; --csv and --report write these results as CSV",
            self.format
        );
        self.line(found)
    }

    /// Writes the header of a table, unless that is out already.
    pub fn header(&self, header: &str) -> Result<()> {
        if self.has_header.replace(true) { Ok(()) } else { self.line(header) }
    }

    pub fn line(&self, line: impl Display) -> Result<()> {
        self.with(|buffers| writeln!(buffers.lines, "{line}"))
    }

    /// Takes a note on the results so far. It may wait for [`say_notes`](Self::say_notes).
    pub fn note(&self, note: String) -> Result<()> {
        if let Some(notes) = &self.notes {
            notes.borrow_mut().push(note);
        } else {
            self.flush()?;
            note!("{note}");
        }
        Ok(())
    }

    pub fn say_notes(&self) {
        if let Some(notes) = self.notes.as_ref().map(RefCell::take).filter(|it| !it.is_empty()) {
            note!("{}", notes.join("\n"));
        }
    }

    pub fn flush(&self) -> Result<()> {
        self.with(Buffers::flush)
    }

    /// Ends the output. JSON needs that even if there was no result.
    pub fn finish(&self) -> Result<()> {
        self.with(|buffers| {
            buffers.squares.take().unwrap_or_else(|| self.writer()).finish()?;
            buffers.lines.flush()
        })
    }

    fn writer(&self) -> Writer<BufWriter<Stdout>> {
        Writer::new(Stdout::buffered(), self.format).with_boxes(self.boxes)
    }

    fn with(&self, write: impl FnOnce(&mut Buffers) -> io::Result<()>) -> Result<()> {
        let mut buffers = self.buffers.lock().unwrap_or_else(PoisonError::into_inner);
        buffers
            .failure
            .take()
            .map_or_else(|| write(&mut buffers), Err)
            .context("cannot write the results")
    }
}

impl Drop for Results {
    fn drop(&mut self) {
        let _ = self.with(|buffers| {
            buffers.squares.take().map(Writer::finish).transpose()?;
            buffers.lines.flush()
        });
    }
}

impl Buffers {
    fn flush(&mut self) -> io::Result<()> {
        self.squares.iter_mut().try_for_each(Writer::flush)?;
        self.lines.flush()
    }
}

/// Whether standard output and standard error go to different places, if that can be told.
fn are_apart() -> Option<bool> {
    #[cfg(unix)]
    {
        use std::os::fd::{AsFd, BorrowedFd};
        use std::os::unix::fs::MetadataExt;
        let place = |stream: BorrowedFd| {
            let file = std::fs::File::from(stream.try_clone_to_owned().ok()?).metadata().ok()?;
            Some((file.dev(), file.ino()))
        };
        Some(place(io::stdout().as_fd())? != place(io::stderr().as_fd())?)
    }
    #[cfg(not(unix))]
    None
}

/// Fails as a write would if standard output is a closed pipe.
fn check_reader() -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let out = io::stdout();
        let mut polled = [PollFd::new(&out, PollFlags::OUT)];
        let _ = poll(&mut polled, Some(&Timespec::default()));
        if polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
    }
    Ok(())
}
