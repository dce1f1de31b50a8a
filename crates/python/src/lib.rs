//! `bimagic._core`, the compiled part of the Python package: convert, call the library, convert back.
//!
//! The package's own modules, in `python/bimagic`, give it keywords, types and docstrings. They hand
//! over grids as `input::Input`, and every name as the text that the command would take.
//! `python/bimagic/_core.pyi` lists what is here.

#![cfg(feature = "extension")]
#![expect(unnameable_types, reason = "no Rust program links to this crate")]

mod failure;
mod figure;
mod files;
mod findings;
mod grids;
mod input;
mod memory;
mod output;
mod search;
mod tally;
mod task;

use std::ffi::OsString;

use bimagic::command::{self, Invocation};
use pyo3::prelude::*;

/// Runs the `bimagic` command, and gives its exit code.
#[pyfunction]
fn run_command(py: Python, program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| command::run(Invocation { program, arguments }))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        figure::{Figure, draw},
        files::{audit, check_apart, save},
        findings::{
            check, findings, identify, identify_set, select, unique, unique_sets, verify,
            verify_pair, vocabulary, why_not,
        },
        grids::{combine, famous, famous_index, numbers, read, split, transform, write},
        memory::Watch,
        run_command,
        search::{Results, Search, merge, settings},
        tally::{Tally, tally},
    };
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::task::remember_process();
        module.add("MAX_ORDER", bimagic::MAX_ORDER)?;
        module.add("POOLS", bimagic::Pool::NAMED.iter().map(|it| it.0).collect::<Vec<_>>())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
