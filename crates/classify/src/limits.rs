//! How far classification reaches.

/// The most steps that one search may take. A step is one look at one cell.
pub const STEP_LIMIT: usize = 1 << 30;

/// The largest order of a Latin square that is classified.
pub const ORDER_LIMIT: usize = 256;

/// The most lines of a set. The table of where they meet then takes 128 MB.
pub const LINE_LIMIT: usize = 8192;
