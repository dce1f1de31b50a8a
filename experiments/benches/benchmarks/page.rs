//! The report: the machine, the tables, the figures and the page that shows them.

use std::fs::read_to_string;
use std::process::Command;

use anyhow::Result;
use bimagic::report::{Axes, BarChart, BarTable, Report, Table, Value, row, thousands};
use bimagic::search::Simd;
use bimagic_experiments::{processor, repository, system_field};
use itertools::Itertools;

use crate::Measured;
use crate::measure::Run;

/// Three significant digits, or a whole number.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

pub fn number(value: f64) -> Value {
    Value::number(rounded(value))
}

fn megabytes(run: &Run) -> Value {
    Value::number(format_args!("{:.0}", run.peak_megabytes))
}

/// The peer's name, its run, and its time over ours.
fn contest(it: &Measured) -> Option<(&'static str, &Run, f64)> {
    let ((name, _), peer) = it.row.peer.as_ref().zip(it.peer.as_ref())?;
    Some((name, peer, peer.seconds / it.ours.seconds))
}

/// One row, for the terminal.
pub fn line(it: &Measured) -> String {
    let Run { seconds, cpu_seconds, peak_megabytes, .. } = it.ours;
    let peer = contest(it).map(|(name, peer, ratio)| {
        let bound = if peer.finished { "" } else { "over " };
        let [seconds, ratio] = [peer.seconds, ratio].map(|it| thousands(rounded(it)));
        format!("  {name}: {bound}{seconds} s, {bound}{ratio} times ours")
    });
    let (name, seconds, peer) = (&it.row.name, rounded(seconds), peer.unwrap_or_default());
    format!("{name:24} {seconds:>9} s {cpu_seconds:7.2} CPU s {peak_megabytes:5.0} MB{peer}")
}

/// Writes the tables and figures, and gives the page.
pub fn write(
    report: &mut Report,
    all: &[Measured],
    versions: &[String],
    command: &str,
    failed: &[String],
) -> Result<String> {
    let (peers, census) = (peers(report, all)?, census(report, all)?);
    let (times, machine) = (times(report, all)?, machine(report, versions)?);
    let failed: String =
        failed.iter().map(|row| format!("\n**The row {row} FAILED.**\n")).collect();
    Ok(format!(
        "# Benchmarks
{failed}
Every run here gave a checked answer. A time is wall-clock seconds, the least of up to ten runs; a task of over four
seconds is run once. CPU-seconds and peak memory are those of the whole process, with its input and any interpreter.
{peers}{census}
## Every row

{times}
The rows whose task prints or reads time the real command, from its start to its exit. The others time the library.

## Machine

{machine}
`{command}` writes this folder, with each table as CSV and LaTeX.
It needs GNU time, MiniSat and MiniZinc with Gecode (Debian's `time`, `minisat` and `minizinc`), and a Python with our package and those that are
listed [beside the peers]({MODELS}/peers).
After `--`, the names of rows run only those, `--long` adds those that take many minutes, `--peer-limit` sets the peers'
time and `--python` their Python.
"
    ))
}

fn peers(report: &mut Report, all: &[Measured]) -> Result<String> {
    let mut table = Table::new(&[
        "row",
        "peer",
        "seconds",
        "peer-seconds",
        "ratio",
        "peer-finished",
        "peer-answer",
        "peak-mb",
        "peer-peak-mb",
    ]);
    let (mut bars, mut lost) = (Vec::new(), Vec::new());
    for (it, (name, peer, ratio)) in all.iter().filter_map(|it| Some((it, contest(it)?))) {
        table.push(row![
            &it.row.name,
            name,
            number(it.ours.seconds),
            number(peer.seconds),
            number(ratio),
            peer.finished,
            it.row.expect.summary(peer),
            megabytes(&it.ours),
            megabytes(peer),
        ])?;
        let bound = if peer.finished { "" } else { ", cut off" };
        bars.push((vec![it.row.name.clone(), format!("{name}{bound}")], ratio));
        lost.extend((peer.finished && ratio < 1.0).then_some(format!("`{}`", it.row.name)));
    }
    if bars.is_empty() {
        return Ok(String::new());
    }
    report.summary("peers", &table)?;
    let (headings, unit) = (vec!["Task".into(), "Peer".into()], "The peer's time over ours");
    let chart = BarTable::of_measurements("bimagic beside its peers", headings, unit, bars);
    let chart = chart.note("Where the peer was cut off, the ratio is a lower bound.");
    report.figure("peers", &chart.logarithmic().figure())?;
    let lost = if lost.is_empty() { "none of these rows".into() } else { lost.join(", ") };
    Ok(format!(
        "
## Beside the peers

The ratio is the peer's time over ours. Where the peer did not finish, its time is the limit and the ratio is a lower
bound. A peer finished sooner than bimagic in {lost}. [Every row](#every-row) gives the tasks.

{}
![The ratios](peers.png)

Both sides get the same input, and may use the same number of threads. NumPy uses only one. Lists must agree item for item, and every square is
verified. A peer's time leaves out the start of Python and the making of its model.

| Peer | Model |
|---|---|
| CP-SAT | [A Boolean for each cell and pair of digits]({MODELS}/peers/pairs.py), with our own reduction of a line to its sum of a·b. For a bimagic square, [an integer for each entry and one for its square]({MODELS}/peers/squares.py) |
| Sage | [`mutually_orthogonal_latin_squares`]({MODELS}/peers/designs.py), with its own check. Its time leaves out the printing |
| Gecode | [`alldifferent` and the sums]({MODELS}/peers/magic.mzn), diagonals first, with Frénicle's form as a constraint where rotations count once. Gecode visits every square that it counts, while our search visits one of each orbit under the rearrangements of lines |
| MiniSat | [A Boolean for each candidate]({MODELS}/peers/completion.py), with just one in each cell, and one of each symbol in each line |
| dlx | [Exact covers]({MODELS}/dlx_peer.rs), branching on the item with the fewest options |
| NumPy | [Whole arrays of 64-bit integers]({MODELS}/peers/sums.py), with a second pass in floats to stay exact where those overflow |
",
        table.to_markdown()
    ))
}

pub const MODELS: &str = "../../experiments/benches/benchmarks";

fn census(report: &mut Report, all: &[Measured]) -> Result<String> {
    let runs = all.iter().filter_map(|it| Some((it.row.name.strip_prefix("census-")?, it)));
    let (mut table, mut bars) =
        (Table::new(&["kernel", "threads", "seconds", "speed-up-on-row-above"]), Vec::new());
    let mut above = None;
    for (kernel, Measured { row, ours, .. }) in runs {
        let kernel = if row.threads > 1 { Simd::default().to_string() } else { kernel.into() };
        let gain = above.replace(ours.seconds).map(|above| number(above / ours.seconds));
        table.push(row![&kernel, row.threads, number(ours.seconds), gain])?;
        let plural = if row.threads > 1 { "s" } else { "" };
        bars.push((format!("{kernel}, {} thread{plural}", row.threads), ours.seconds));
    }
    if bars.is_empty() {
        return Ok(String::new());
    }
    report.summary("kernels", &table)?;
    let axes = Axes::new("Counting every pair of order 9", "Kernel and threads", "Seconds");
    report.figure("kernels", &BarChart::new(axes).series("Seconds", bars).figure())?;
    let table = table.to_markdown();
    Ok(format!("\n## Kernels and threads\n\n{table}\n![The census on each kernel](kernels.png)\n"))
}

fn times(report: &mut Report, all: &[Measured]) -> Result<String> {
    let mut table =
        Table::new(&["row", "task", "threads", "answer", "seconds", "cpu-seconds", "peak-mb"]);
    for Measured { row, ours, .. } in all {
        let cpu = Value::number(format_args!("{:.2}", ours.cpu_seconds));
        let (answer, seconds) = (row.expect.summary(ours), number(ours.seconds));
        table.push(row![
            &row.name,
            &row.task,
            row.threads,
            answer,
            seconds,
            cpu,
            megabytes(ours)
        ])?;
    }
    report.summary("times", &table)?;
    Ok(table.to_markdown())
}

pub fn machine(report: &mut Report, versions: &[String]) -> Result<String> {
    let memory = system_field("/proc/meminfo", "MemTotal")
        .and_then(|it| it.strip_suffix(" kB")?.parse::<u64>().ok())
        .map(|kibibytes| format!("{} GiB", kibibytes >> 20));
    let rustc = String::from_utf8(Command::new("rustc").arg("--version").output()?.stdout)?;
    let lock = read_to_string(repository().join("Cargo.lock"))?;
    let dlx = lock.split("name = \"dlx\"").nth(1).and_then(|rest| rest.split('"').nth(1));
    let profile = if cfg!(debug_assertions) { "dev build" } else { "release build" };

    let mut table = Table::new(&["item", "value"]);
    table.push(row!["Processor", processor()])?;
    table.push(row!["Cores", std::thread::available_parallelism()?.to_string()])?;
    table.push(row!["Kernels", Simd::available().iter().join(", ")])?;
    table.push(row!["Memory", memory])?;
    table.push(row!["System", [std::env::consts::OS, std::env::consts::ARCH].join(" ")])?;
    table.push(row!["bimagic", format!("{}, {profile}", env!("CARGO_PKG_VERSION"))])?;
    table.push(row!["Rust", rustc.split(' ').nth(1)])?;
    table.push(row!["dlx", dlx])?;
    for (name, version) in versions.iter().filter_map(|line| line.split_once(' ')) {
        table.push(row![name, version])?;
    }
    report.summary("machine", &table)?;
    Ok(table.to_markdown())
}
