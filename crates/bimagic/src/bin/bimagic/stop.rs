//! The two ways to stop a long job: a signal and `--time-limit`.

use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use bimagic::search::Stop;

use crate::command::exit::Exit;
use crate::command::output::BUFFER_BYTES;

/// After a stop, input that is on its way and output that is being read have this long to move.
pub const GRACE: Duration = Duration::from_millis(500);

/// How often the watch looks at the clock and at the output.
const GLANCE: Duration = Duration::from_millis(50);

/// The switches of a long job.
pub struct Stops {
    /// Ctrl-C, SIGTERM or SIGHUP throws this one. A second signal ends the process at once.
    pub signal: Stop,
    /// This one is thrown by the other, or by the time limit.
    pub any: Stop,
}

impl Stops {
    /// Takes the signals over, and starts the clock. Once the job is stopped, the process ends if it is
    /// stuck on [`Stdout`].
    pub fn watch(time_limit: Option<Duration>) -> Result<Self> {
        let (signal, start) = (Stop::default(), Instant::now());
        let (first, any) = (signal.clone(), signal.child());
        let on_signal = move || if first.is_stopped() { exit_stopped() } else { first.stop() };
        keeping_nohup(|| ctrlc::set_handler(on_signal))?;

        let stop = any.clone();
        std::thread::Builder::new().spawn(move || {
            while !stop.is_stopped() && time_limit.is_none_or(|limit| start.elapsed() < limit) {
                std::thread::sleep(GLANCE);
            }
            stop.stop();
            while !Stdout::is_stuck() {}
            note!(
                "stopped early; nothing was reading the output, so its last line may be cut short"
            );
            exit_stopped()
        })?;
        Ok(Self { signal, any })
    }
}

fn exit_stopped() {
    std::process::exit(Exit::Stopped as i32)
}

/// Standard output, watched for a write that does not return.
pub struct Stdout;

/// Counts the start and the end of each write, so it is odd during one.
static WRITES: AtomicU64 = AtomicU64::new(0);

impl Stdout {
    pub fn buffered() -> BufWriter<Self> {
        BufWriter::with_capacity(BUFFER_BYTES, Self)
    }

    fn is_stuck() -> bool {
        let before = WRITES.load(Ordering::Relaxed);
        std::thread::sleep(GRACE);
        before % 2 == 1 && before == WRITES.load(Ordering::Relaxed)
    }

    fn watched<T>(write: impl FnOnce(&mut io::StdoutLock) -> T) -> T {
        let mut out = io::stdout().lock();
        WRITES.fetch_add(1, Ordering::Relaxed);
        let result = write(&mut out);
        WRITES.fetch_add(1, Ordering::Relaxed);
        result
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // In parts, so that a large square on its way to a reader is not taken for a stuck one.
        Self::watched(|out| out.write(&bytes[..bytes.len().min(BUFFER_BYTES)]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::watched(|out| out.flush())
    }
}

/// Runs `install`, which takes SIGHUP over, and then ignores that signal again if `nohup` had done so.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal installs no code of ours, and SIGHUP may be ignored.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    let installed = install();
    if was_ignored {
        ignore();
    }
    installed
}

#[cfg(not(unix))]
fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    install()
}
