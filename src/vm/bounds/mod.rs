//! What work costs, the limits on it, and the faults of passing them.

pub mod cost;
pub mod fault;
pub mod limits;
pub mod steps;
