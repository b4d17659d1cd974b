//! Likely slips, and where and how to report them.

pub mod bare_words;
pub mod blame;
pub mod calls;
pub mod colors;
pub mod echoes;
pub mod hints;
pub mod names;
pub mod played_faults;
pub mod unused;
pub mod values;
