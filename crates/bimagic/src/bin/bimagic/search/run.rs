//! Running searches, and sending their results where the flags say.

use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use bimagic::construct;
use bimagic::search::{Ending, Error, Found, Outcome, Search, Totals};
use bimagic::tally::Tally;
use bimagic::{BoxShape, Place, Request};

use super::batch::{self, Batches, Finished, Wanted};
use super::flags::RunArgs;
use super::results::Results;
use super::slurm::{self, Array};
use crate::command::exit::Exit;
use crate::command::progress::Progress;
use crate::command::stop::{GRACE, Stdout, Stops};

/// The search for a square of a stream, or the reason why it has none; and the place of that square.
type Queued = (Result<Search>, Option<Place>);

/// Takes the search for a square of a stream, or the reason why it has none.
pub type Take<'a> = &'a dyn Fn(Result<Search>, Option<Place>) -> Result<()>;

/// Runs one search, or one for each square of a stream. Input is read on a thread of its own, which a
/// stop leaves behind.
pub struct Session {
    args: RunArgs,
    /// What all its searches ask, but for their grids and numbers.
    request: Request,
    stops: Stops,
    start: Instant,
    results: Results,
    array: Option<Array>,
    /// The outcome of a single search.
    outcome: Option<Outcome>,
    /// Those of a stream's squares.
    totals: Totals,
    stopped: bool,
    /// Whether the plan for a construction is a proof that there is none.
    is_impossible: bool,
}

impl Session {
    /// Squares that go out as LaTeX have these `boxes` ruled.
    pub fn new(args: RunArgs, request: &mut Request, boxes: Option<BoxShape>) -> Result<Self> {
        request.threads = request.threads.or_else(slurm::allocation);
        let (stops, request) = (Stops::watch(request.time_limit)?, request.clone());
        args.check(&request)?;
        let array = args.slurm.map(|size| Array::new(size, &args.sbatch)).transpose()?;
        let results = Results::new(args.to.unwrap_or_default(), boxes);
        // A report is worth finishing even if nobody reads the output.
        if args.report.is_none() {
            results.watch(stops.signal.clone())?;
        }
        let (start, totals) = (Instant::now(), Totals::default());
        Ok(Self {
            args,
            request,
            stops,
            start,
            results,
            array,
            outcome: None,
            totals,
            stopped: false,
            is_impossible: false,
        })
    }

    pub fn run_one(
        &mut self,
        read: impl FnOnce() -> Result<Search> + Send + 'static,
    ) -> Result<()> {
        match self.stops.any.abandoning(GRACE, read)? {
            Some(search) => self.run(search?, None),
            None => self.stop_waiting(),
        }
    }

    pub fn run_each(
        &mut self,
        read: impl FnOnce(Take) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        // Each message is a search; or the end of the input, which may be an error.
        let (sender, messages) = sync_channel::<Result<Option<Queued>>>(batch::LARGEST);
        std::thread::Builder::new().spawn(move || {
            let send = |item| sender.send(item).map_err(|_| anyhow!("the search has ended"));
            let end = read(&|search, place| send(Ok(Some((search, place)))));
            let _ = send(end.map(|()| None));
        })?;
        let stop = self.stops.any.clone();
        let wait = || stop.wait_for(&messages, GRACE);
        let Some(first) = wait() else { return self.stop_waiting() };
        let Some((search, place)) = first? else { return Ok(()) };
        // What is printed for the first square depends on whether a second follows.
        let mut next = wait();
        let is_stream = matches!(next, Some(Ok(Some(_))));
        let has_batches = is_stream && self.args.prints_each();
        let mut batches = has_batches.then(|| Batches::new(self.request.threads)).flatten();
        let mut queue = vec![(search, place.filter(|_| is_stream))];
        loop {
            let ran = self.run_queued(std::mem::take(&mut queue), batches.as_mut());
            self.results.say_notes();
            ran?;
            if self.stopped {
                return Ok(());
            }
            let Some(message) = next.take().or_else(wait) else { return self.stop_waiting() };
            let Some(queued) = message? else { return Ok(()) };
            queue.push(queued);
            // A batch takes only the searches that are ready, so that it does not wait for a slow pipe.
            while next.is_none() && queue.len() < batches.as_ref().map_or(1, Batches::size) {
                match messages.try_recv() {
                    Ok(Ok(Some(queued))) => queue.push(queued),
                    Ok(end) => next = Some(end),
                    Err(_) => break,
                }
            }
        }
    }

    /// Runs some searches together if that can be done, and any others in turn.
    fn run_queued(&mut self, queue: Vec<Queued>, batches: Option<&mut Batches>) -> Result<()> {
        let (start, size) = (Instant::now(), queue.len());
        let wanted = match (self.args.count, self.args.csv) {
            (true, _) => Wanted::Count,
            (_, true) => Wanted::Rows,
            _ => Wanted::Results,
        };
        let search = |queued: &Queued| queued.0.as_ref().ok().cloned();
        let finished = (batches.as_deref().filter(|it| it.size() > 1))
            .map(|it| it.run(queue.iter().map(search).collect(), wanted, &self.stops.any));
        let mut finished = finished.into_iter().flatten();
        for (search, place) in queue {
            let ran = search.and_then(|search| match finished.next().flatten() {
                Some(finished) => self.print(search, finished, place.as_ref()),
                None => {
                    self.results.say_notes();
                    self.run(search, place.as_ref())
                }
            });
            // A flag that is refused fails at the first square, and is no fault of that square.
            match place.filter(|_| !self.totals.is_empty()) {
                Some(place) if ran.as_ref().is_err_and(|it| it.is::<Error>()) => {
                    ran.context(place)?
                }
                _ => ran?,
            }
            if self.stopped {
                break;
            }
        }
        batches.into_iter().for_each(|batches| batches.took(size, start));
        Ok(())
    }

    /// Prints what a search found in its batch, just as if it ran now.
    fn print(&mut self, search: Search, finished: Finished, place: Option<&Place>) -> Result<()> {
        finished.messages.into_iter().try_for_each(|message| self.results.note(message))?;
        finished.results.iter().try_for_each(|found| self.results.write(found))?;
        if self.args.csv {
            let (header, given) = self.row_starts(&search, place);
            self.results.header(&header)?;
            finished
                .rows
                .iter()
                .try_for_each(|row| self.results.line(format_args!("{given}{row}")))?;
        }
        self.conclude(finished.outcome, place)
    }

    fn stop_waiting(&mut self) -> Result<()> {
        ensure!(
            self.stops.any.is_stopped(),
            "the reader of the input failed, which is a bug in bimagic"
        );
        self.stopped = true;
        self.results.flush()?;
        note!("stopped early, while waiting for input");
        Ok(())
    }

    /// `place` is that of the square searched, if it is one of several.
    fn run(&mut self, search: Search, place: Option<&Place>) -> Result<()> {
        let (args, search) = (&self.args, self.configure(search));
        ensure!(
            place.is_none() || args.report.is_none(),
            "--report takes one square, but there are several; --pick chooses it"
        );
        ensure!(
            place.is_none() || !args.tallies(),
            "a tally takes one square, but there are several; --pick chooses it, or pipe the results to `bimagic tally -`"
        );
        let outcome = match (&args.report, &self.array) {
            _ if args.explain => {
                let plan = search.explain()?;
                self.is_impossible = plan.impossible.is_some() && !self.request.kind.is_search();
                return self.results.line(plan);
            }
            _ if args.tallies() => return self.tally(search),
            (Some(folder), Some(array)) => {
                array.submit(&search, args.count, (folder, args.style), &self.stops.signal)?;
                self.stopped = self.stops.signal.is_stopped();
                return Ok(());
            }
            (Some(folder), _) if args.count => search.report_count(args.style.open(folder)?)?,
            (Some(folder), _) => search.report(args.style.open(folder)?)?,
            _ if args.estimate => {
                let estimate = search.estimate();
                drop(search);
                self.results.flush()?;
                self.stopped = self.stops.signal.is_stopped();
                return self.results.line(estimate?);
            }
            _ if args.count => search.count()?,
            _ if args.csv => self.stream_rows(&search, place)?,
            _ => self.stream_results(&search)?,
        };
        drop(search); // That clears the bar.
        self.conclude(outcome, place)
    }

    fn conclude(&mut self, outcome: Outcome, place: Option<&Place>) -> Result<()> {
        let args = &self.args;
        self.stopped = outcome.ending == Ending::Stopped;
        // A partial count is in the summary, where it is called partial.
        if args.count && !self.stopped {
            let bound = if outcome.ending == Ending::Sampled { "at least " } else { "" };
            self.results.line(format_args!("{bound}{}", outcome.count))?;
        }
        let Some(place) = place else {
            self.outcome = Some(outcome);
            return Ok(());
        };
        if !args.count || !outcome.ending.is_exact() {
            self.results.note(format!("{place}: {outcome}"))?;
        }
        self.totals.add(&outcome);
        Ok(())
    }

    fn configure(&self, search: Search) -> Search {
        let progress = Progress::new(self.args.streams());
        search
            .time_limit(
                self.request.time_limit.map(|limit| limit.saturating_sub(self.start.elapsed())),
            )
            .stop_on(&self.stops.signal)
            .on_event(move |event| progress.show(event))
    }

    fn stream_results(&self, search: &Search) -> Result<Outcome> {
        let (mut written, mut first) = (Ok(()), None);
        let mut write = |found: Found| {
            if self.request.rearrange && first.is_none() {
                first = found.square().cloned();
            }
            written = self.results.write(&found);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = match self.request.kind.is_search() {
            true => search.for_each(write)?,
            false => construct::for_each(search, |square| write(Found::Square(square)))?,
        };
        written?;
        if let Some(steps) = first.map(|first| search.steps_to(&first)).transpose()?.flatten() {
            let (which, others) = match outcome.count {
                1 => ("it", ""),
                _ => ("the first", "\nnote: --csv gives the steps to each"),
            };
            self.results.flush()?;
            note!("note: to get {which}: {steps}{others}");
        }
        Ok(outcome)
    }

    /// The header of a table, and what each row begins with. For one of several squares, that is its
    /// number, from 1.
    fn row_starts(&self, search: &Search, place: Option<&Place>) -> (String, String) {
        let (name, given) = match place {
            Some(_) => ("given,", format!("{},", self.totals.squares() + 1)),
            None => ("", String::new()),
        };
        (format!("{name}{}", search.column_names().join(",")), given)
    }

    fn stream_rows(&self, search: &Search, place: Option<&Place>) -> Result<Outcome> {
        let ((header, given), mut written) = (self.row_starts(search, place), Ok(()));
        let outcome = search.for_each_row(|row| {
            let results = &self.results;
            written =
                results.header(&header).and_then(|()| results.line(format_args!("{given}{row}")));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written.and_then(|()| self.results.header(&header)).map(|()| outcome)
    }

    fn tally(&mut self, search: Search) -> Result<()> {
        let args = &self.args;
        let report = args.report.as_deref().map(|folder| args.style.open(folder)).transpose()?;
        report.iter().try_for_each(Tally::reserve)?;
        let (tally, outcome) = match args.classes {
            Some(up_to) => search.classes(up_to)?,
            None => search.tally(args.tally.clone())?,
        };
        drop(search); // That clears the bar.
        crate::command::tally::finish(&tally, report, args.csv, &mut Stdout::buffered())?;
        self.stopped = outcome.ending == Ending::Stopped;
        self.outcome = Some(outcome);
        Ok(())
    }

    /// Ends the output, and sums up.
    pub fn finish(mut self) -> Result<Exit> {
        let is_search = self.request.kind.is_search();
        if let Some(outcome) = self.outcome.as_ref().filter(|_| !is_search && !self.stopped) {
            construct::verdict(&self.request, outcome)?;
        }
        self.results.finish()?;
        if self.stopped {
            self.totals.stop();
        }
        match (&self.outcome, self.request.limit) {
            (None, _) => {}
            (Some(outcome), _) if is_search => note!("{outcome}"),
            (Some(Outcome { count, .. }), limit) if self.stopped => {
                let of = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
                note!("stopped early, with {count}{of} built");
            }
            // A construction that has printed all that was asked for says no more.
            (Some(outcome), _) if outcome.ending == Ending::Limit && self.args.prints_each() => {}
            (Some(outcome), _) => note!("{outcome}"),
        }
        if !self.totals.is_empty() {
            note!("{}", self.totals);
        }
        Ok(match self.stopped {
            true => Exit::Stopped,
            false if self.is_impossible => Exit::No,
            false => Exit::Done,
        })
    }
}
