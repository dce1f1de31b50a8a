//! Work that runs on another thread, while the caller's waits without the interpreter's lock.
//!
//! The waiting thread wakes often, to pass on the work's news, to let Python see Ctrl-C and to watch
//! the memory. No other thread ever touches Python, so the interpreter may exit while one is still at work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use bimagic::search::Stop;
use pyo3::prelude::*;

use crate::failure::{Exception, Failure, Result};
use crate::memory::Watch;

/// How often the waiting thread wakes.
const GLANCE: Duration = Duration::from_millis(25);

/// A function of Python's that is told how much is done, of how much, and how many results there are.
pub type Listener = Option<Py<PyAny>>;

/// What the work and its caller share.
#[derive(Clone, Default)]
pub struct Task {
    pub stop: Stop,
    news: Arc<Mutex<News>>,
}

#[derive(Default)]
struct News {
    /// Each message, after the function of `bimagic._messages` that takes it.
    messages: Vec<(&'static str, String)>,
    progress: Option<(u64, u64, Option<u128>)>,
}

impl Task {
    pub fn note(&self, text: &str) {
        self.news().messages.push(("note", text.into()));
    }

    pub fn warn(&self, text: &str) {
        self.news().messages.push(("warn", text.into()));
    }

    pub fn progress(&self, done: u64, total: u64, found: Option<u128>) {
        self.news().progress = Some((done, total, found));
    }

    /// Ends work that has been told to stop.
    pub fn check(&self) -> Result<()> {
        if self.stop.is_stopped() {
            Err(Failure(Exception::Incomplete, "stopped early".into()))
        } else {
            Ok(())
        }
    }

    /// The next message from the work, or `None` if it has ended. An exception stops the work.
    pub fn receive<T: Send>(
        &self,
        py: Python,
        from: &mut Receiver<T>,
        progress: &Listener,
    ) -> PyResult<Option<T>> {
        let mut watch = Watch::new();
        loop {
            let message = from.try_recv().or_else(|_| {
                let from = &mut *from;
                py.detach(move || from.recv_timeout(GLANCE))
            });
            self.deliver(py, progress).inspect_err(|_| self.stop.stop())?;
            if !matches!(message, Err(RecvTimeoutError::Timeout)) {
                return Ok(message.ok());
            }
            watch.check().inspect_err(|_| self.stop.stop())?;
        }
    }

    /// Runs `work` to its end, or until it sees that it is stopped. It may borrow from the caller.
    pub fn run<T: Send>(py: Python, work: impl FnOnce(&Self) -> Result<T> + Send) -> PyResult<T> {
        Self::run_with(py, &None, work)
    }

    /// The same for work whose time is bounded by its grids. If those are small it is done on the
    /// caller's thread, as starting another would take longer.
    pub fn run_on<T: Send>(
        py: Python,
        is_small: bool,
        work: impl FnOnce(&Self) -> Result<T> + Send,
    ) -> PyResult<T> {
        if !is_small {
            return Self::run(py, work);
        }
        let task = Self::default();
        let result = py.detach(|| guarded(|| work(&task)));
        task.deliver(py, &None)?;
        Ok(result?)
    }

    /// As [`run`](Self::run), with someone to tell of its progress.
    pub fn run_with<T: Send>(
        py: Python,
        progress: &Listener,
        work: impl FnOnce(&Self) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (task, (sender, mut result)) = (Self::default(), channel());
        thread::scope(|scope| {
            let job = || drop(sender.send(guarded(|| work(&task))));
            let worker = thread::Builder::new().spawn_scoped(scope, job).map_err(no_thread)?;
            let result = task.receive(py, &mut result, progress);
            let _ = py.detach(|| worker.join());
            Ok(result?.ok_or_else(vanished)??)
        })
    }

    /// The same for work that owns its data. An exception does not wait for it, however long it takes to stop.
    pub fn run_alone<T: Send + 'static>(
        py: Python,
        progress: &Listener,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (task, (sender, mut result)) = (Self::default(), channel());
        task.spawn(work, move |result| drop(sender.send(result)))?;
        Ok(task.receive(py, &mut result, progress)?.ok_or_else(vanished)??)
    }

    /// Starts `work` on a thread of its own, which then gives the result to `end`.
    pub fn spawn<T>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
        end: impl FnOnce(Result<T>) + Send + 'static,
    ) -> Result<()>
    where
        T: Send,
    {
        let task = self.clone();
        thread::Builder::new()
            .spawn(move || end(guarded(|| work(&task))))
            .map(drop)
            .map_err(no_thread)
    }

    fn deliver(&self, py: Python, listener: &Listener) -> PyResult<()> {
        let News { messages, progress } = std::mem::take(&mut *self.news());
        for (function, text) in messages {
            py.import("bimagic._messages")?.call_method1(function, (text,))?;
        }
        if let Some((listener, progress)) = listener.as_ref().zip(progress) {
            listener.call1(py, progress)?;
        }
        py.check_signals()
    }

    fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `work` with threads that exist, and turns a panic into an error.
fn guarded<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let with_threads = || match is_forked() {
        false => work(),
        true => rayon::ThreadPoolBuilder::new().build().map_err(no_thread)?.install(work),
    };
    catch_unwind(AssertUnwindSafe(with_threads)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(Exception::Internal, format!("this is a bug in bimagic: {text}")))
    })
}

static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();

pub fn remember_process() {
    FIRST_PROCESS.get_or_init(std::process::id);
}

/// `multiprocessing` forks, and a child has none of the threads of rayon's shared pool.
fn is_forked() -> bool {
    FIRST_PROCESS.get() != Some(&std::process::id())
}

/// The threads to ask the library for. Given a number, it makes a pool of its own, as a child needs.
pub fn threads(wanted: Option<usize>) -> Option<usize> {
    wanted.or_else(|| is_forked().then(|| thread::available_parallelism().map_or(1, usize::from)))
}

fn no_thread(why: impl std::fmt::Display) -> Failure {
    Failure(Exception::OutOfReach, format!("cannot start a thread: {why}"))
}

fn vanished() -> Failure {
    Failure(Exception::Internal, "this is a bug in bimagic: a thread ended with no result".into())
}
