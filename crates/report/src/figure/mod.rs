//! Figures: charts, pictures of grids, and the images that they become.
//!
//! - `sheet` holds a figure's marks, made of `area`, `colour` and `text`;
//! - `plot` has plotters draw axes and ticks along each `axis`, and `recorder` keeps what it draws;
//! - `bars`, `bar_table`, `histogram`, `heat_map`, `categories` and `picture` put data on those;
//! - `render`, `png` and `pdf` turn the marks into files.

mod area;
mod axis;
mod bar_table;
mod bars;
mod categories;
mod colour;
mod heat_map;
mod histogram;
mod pdf;
mod picture;
mod plot;
mod png;
mod recorder;
mod render;
mod sheet;
mod text;

pub use bar_table::BarTable;
pub use bars::BarChart;
pub use categories::CategoryMap;
pub use heat_map::HeatMap;
pub use histogram::Histogram;
pub use picture::Picture;
pub use plot::Axes;
pub use render::ImageFormat;
pub use sheet::Figure;
