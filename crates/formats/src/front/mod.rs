//! The front ends. Each knows one syntax, and hands on the rows and the ends of tables that it finds.

mod brackets;
mod calls;
mod catalogue;
mod code;
mod html;
pub(crate) mod input;
pub(crate) mod latex;
pub(crate) mod page;
mod panels;
mod plain;
mod records;
mod rings;
mod wiki;
mod workbook;
