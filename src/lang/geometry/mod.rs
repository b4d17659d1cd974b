//! Plane geometry: figures, and the constructions that make one from others. It knows nothing of scenes.
//!
//! A construction's result moves continuously with its inputs, and so does the direction of a line that it gives. That is what
//! lets each of two intersections keep its identity during a drag.

mod constructions;
mod crossings;
mod figure;
mod notation;
#[cfg(test)]
mod tests;

pub use constructions::{angle, angle_bisector, area, bisector, circle_through, perimeter, tangents};
pub use crossings::crossings;
pub use figure::{Absence, Circle, Figure, Line};
pub use notation::Notation;
