//! What a table means. [`precedence`] has the readings in their order, and [`refusal`] speaks
//! when none fits.

pub(crate) mod cut;
pub(crate) mod draft;
pub(crate) mod labels;
pub(crate) mod likeness;
pub(crate) mod lists;
pub(crate) mod numbers;
pub(crate) mod precedence;
pub(crate) mod refusal;
pub(crate) mod runs;
pub(crate) mod symbols;
mod unwritten;
