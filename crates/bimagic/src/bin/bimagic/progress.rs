//! A long job's notes and progress, on standard error.

use std::io::IsTerminal;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bimagic::report::thousands;
use bimagic::search::Event;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A job that ends sooner than this shows no bar.
const FIRST_BAR: Duration = Duration::from_millis(500);

/// How often a log gets a line.
const LOG_EVERY: Duration = Duration::from_secs(30);

/// A note or a warning, as it is printed.
pub fn message(event: Event) -> Option<String> {
    match event {
        Event::Note(text) => Some(format!("note: {text}")),
        Event::Warning(text) => Some(format!("warning: {text}")),
        _ => None,
    }
}

/// A bar on a terminal, and plain lines in a log. Clones share it, and dropping the last clears the bar.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    /// When to show something next.
    due: Arc<Mutex<Instant>>,
    draws_bar: bool,
    start: Instant,
}

impl Progress {
    /// `streams` says that results go to standard output meanwhile.
    pub fn new(streams: bool) -> Self {
        let draws_bar =
            std::io::stderr().is_terminal() && !(streams && std::io::stdout().is_terminal());
        let start = Instant::now();
        let due = start + if draws_bar { FIRST_BAR } else { LOG_EVERY };
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        Self { bar, due: Arc::new(Mutex::new(due)), draws_bar, start }
    }

    /// Shows the news of a search.
    pub fn show(&self, event: Event) {
        match event {
            Event::Progress { done, total, count, .. }
            | Event::Partway { done, total, count, .. } => {
                self.update(done, total, "work units", Some(count));
            }
            Event::Lines { stage, done, total, .. } => {
                self.update(done as u64, total as u64, &stage.to_string(), None);
            }
            _ => message(event).iter().for_each(|text| self.bar.suspend(|| note!("{text}"))),
        }
    }

    /// Shows how far the job has come, if it is time to.
    fn update(&self, done: u64, total: u64, unit: &str, found: Option<u128>) {
        let (mut due, now) =
            (self.due.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        if now < *due {
            return;
        }
        let count = format!("{} of {} {unit}", thousands(done), thousands(total));
        let found = found.map(|found| format!("{} found", thousands(found)));
        if self.draws_bar {
            if self.bar.is_hidden() {
                let style =
                    ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed} {msg}");
                self.bar.set_style(style.expect("the template is valid"));
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_length(total);
            self.bar.set_position(done);
            self.bar.set_message(found.unwrap_or(count));
        } else {
            let found = found.map(|found| format!("{found}, ")).unwrap_or_default();
            note!("progress: {count}, {found}{} s", (now - self.start).as_secs());
        }
        *due = now + if self.draws_bar { FIRST_BAR / 10 } else { LOG_EVERY };
    }
}
