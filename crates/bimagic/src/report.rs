//! Report folders: CSV tables, LaTeX tables and figures.
//!
//! A [`Report`] owns a folder. It writes each [`Table`] and [`Figure`] whole or not at all, and
//! keeps as a [`Backup`] any file in its way that is not as an earlier report left it. Figures come from a [`Picture`] of a grid, a
//! [`Histogram`], a [`BarChart`], a [`BarTable`], a [`HeatMap`] or a [`CategoryMap`], and need no system fonts.
//! A [`SquaresTable`] reads the squares of a report back.
//!
//! ```
//! use bimagic::Grid;
//! use bimagic::report::{Picture, Report, Status, Table, row};
//!
//! let lo_shu = Grid::from_rows(&[[4, 9, 2], [3, 5, 7], [8, 1, 6]])?;
//! let mut squares = Table::new(&["name", "order", "square"]);
//! squares.push(row!["Lo Shu", lo_shu.order(), &lo_shu])?;
//! assert_eq!(squares.to_csv(), "name,order,square\nLo Shu,3,4 9 2 3 5 7 8 1 6\n");
//!
//! # let folder = tempfile::tempdir()?;
//! let mut report = Report::open(&folder, "cargo run --example lo-shu")?;
//! report.table("squares", &squares)?;
//! report.figure("lo-shu", &Picture::square(&lo_shu).title("Lo Shu").sums(1).figure())?;
//! report.finish(Status::Complete)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drawing;
mod record;
mod squares;
mod summary;

pub use bimagic_report::{
    Axes, Backup, BarChart, BarTable, CategoryMap, Error, Figure, HeatMap, Histogram, ImageFormat,
    Picture, Report, Status, Stream, Table, Value, check_apart, csv_text, row, save,
    spreadsheet_caveat, thousands,
};
pub use drawing::{Drawing, DrawingError};
pub use record::{Field, Record};
pub use squares::{SquaresTable, TableError};
pub(crate) use squares::{file_of, is_results, whole_rows};
pub use summary::Summary;
