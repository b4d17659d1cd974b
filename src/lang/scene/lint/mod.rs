//! Likely slips, and where and how to report them.

pub mod bare_words;
pub mod calls;
pub mod colors;
pub mod consequences;
pub mod hints;
pub mod names;
pub mod played_faults;
pub mod slips;
pub mod unused;
pub mod values;
