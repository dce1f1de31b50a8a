//! The flags and the stream that grids and findings go out through.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write, stdout};
use std::sync::Once;

use bimagic::BoxShape;
use bimagic::formats::{Format, Writer};
use bimagic::report::{Record, spreadsheet_caveat};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// So much output is gathered for one write.
pub const BUFFER_BYTES: usize = 1 << 16;

/// Grids on their way to standard output. End with `finish`.
type Output = Writer<BufWriter<Stdout>>;

/// `--to`.
#[derive(clap::Args, Clone, Copy)]
pub struct OutputArgs {
    /// The form of the grids going out
    #[arg(long, value_name = "FORMAT", default_value_t, value_parser = format_parser())]
    pub to: Format,
}

impl OutputArgs {
    /// A writer of that form to standard output. In LaTeX it rules these boxes.
    pub fn writer(self, boxes: Option<BoxShape>) -> Output {
        Writer::new(BufWriter::with_capacity(BUFFER_BYTES, stdout()), self.to).with_boxes(boxes)
    }

    pub fn rules_boxes(self) -> bool {
        matches!(self.to, Format::Latex | Format::GraecoLatex)
    }
}

/// `--to` and `--box`, for a command that has no other use for boxes.
#[derive(clap::Args, Clone, Copy)]
pub struct RuledOutputArgs {
    #[command(flatten)]
    output: OutputArgs,
    /// With --to latex, rule boxes of R rows by C columns
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<BoxShape>,
}

impl RuledOutputArgs {
    pub fn boxes(self) -> anyhow::Result<Option<BoxShape>> {
        anyhow::ensure!(
            self.boxes.is_none() || self.output.rules_boxes(),
            "--box needs --to latex"
        );
        Ok(self.boxes)
    }

    pub fn writer(self) -> anyhow::Result<Output> {
        Ok(self.output.writer(self.boxes()?))
    }
}

/// Warns, once in a run, if these lines of CSV have a cell that a spreadsheet cannot hold.
pub fn warn_of_long_cells(csv: &str) {
    static WARNING: Once = Once::new();
    spreadsheet_caveat(csv).iter().for_each(|text| WARNING.call_once(|| note!("warning: {text}")));
}

/// `--json` and `--csv`.
#[derive(clap::Args, Clone, Copy)]
pub struct FindingsArgs {
    /// Write all the findings, as one JSON object a line
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Write the findings as a table, one row a grid
    #[arg(long)]
    pub csv: bool,
}

impl FindingsArgs {
    /// Writes the findings about one grid, as their `text` or as their record. That is asked whether
    /// it is for JSON.
    pub fn write(
        self,
        out: &mut impl Write,
        is_first: bool,
        text: impl Display,
        record: impl FnOnce(bool) -> Record,
    ) -> io::Result<()> {
        if self.json {
            return writeln!(out, "{}", record(true).to_json());
        }
        if self.csv {
            let record = record(false);
            let header = if is_first { record.csv_header() } else { String::new() };
            let row = record.csv_row();
            warn_of_long_cells(&row);
            return [header, row].iter().try_for_each(|line| out.write_all(line.as_bytes()));
        }
        writeln!(out, "{}{text}", if is_first { "" } else { "\n" })
    }
}

/// Parses a format's name, and lists the names in `--help`.
pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}
