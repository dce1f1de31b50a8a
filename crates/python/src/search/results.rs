//! A running search, whose results are taken one by one.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use bimagic::search::{Found, Search};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::{Ended, ended};
use crate::failure::{Result, bad_input};
use crate::memory;
use crate::output::{self, Object};
use crate::task::{Listener, Task};

/// About how many entries the search may have ready before it waits.
const ENTRIES_AHEAD: usize = 1 << 16;

enum Message {
    Found(Found),
    End(Result<Ended>),
}

/// Dropping it stops the search.
#[pyclass(frozen, module = "bimagic._core")]
pub struct Results {
    task: Task,
    messages: Mutex<Receiver<Message>>,
    progress: Listener,
}

impl Results {
    pub fn start(
        search: impl FnOnce(&Task) -> Search + Send + 'static,
        order: usize,
        progress: Listener,
    ) -> Result<Self> {
        let room = ENTRIES_AHEAD / order.saturating_pow(2).max(1);
        let (task, (sender, messages)) = (Task::default(), sync_channel(room));
        let last = sender.clone();
        let send = move |found| sender.send(Message::Found(found)).map_or(Break(()), Continue);
        let work = move |task: &Task| Ok(ended(&search(task).for_each(send)?));
        task.spawn(work, move |end| drop(last.send(Message::End(end))))?;
        Ok(Self { task, messages: messages.into(), progress })
    }
}

#[pymethods]
impl Results {
    /// The next result; or else, once, how the search ended.
    fn next<'py>(&self, py: Python<'py>) -> PyResult<(Option<Object<'py>>, Option<Ended>)> {
        let mut messages = self
            .messages
            .try_lock()
            .map_err(|_| bad_input("another thread is reading this search"))?;
        Ok(match self.task.receive(py, &mut messages, &self.progress)? {
            Some(Message::Found(found)) => match found.square() {
                Some(square) => (Some(output::grid(py, square)?), None),
                None => {
                    memory::spend(found.entries().len() * output::VALUE_BYTES)?;
                    (Some(PyTuple::new(py, found.entries())?.into_any()), None)
                }
            },
            Some(Message::End(end)) => (None, Some(end?)),
            None => (None, None),
        })
    }

    fn stop(&self) {
        self.task.stop.stop();
    }
}

impl Drop for Results {
    fn drop(&mut self) {
        self.stop();
    }
}
