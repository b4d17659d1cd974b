//! What stops an evaluation.

use super::limits;
use crate::diagnostic::{Diagnostic, Hint, Message, Span};

/// A warning abandons what was being done. An error pauses the scene.
pub type Fault = Box<Diagnostic>;
pub type Outcome<T> = Result<T, Fault>;

/// A limit that has been passed. The values do not know which line is running, so the place is added later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Calls,
    Cells,
    Text,
    NestedVectors,
    Memory,
    Effects,
}

impl Limit {
    pub fn at(self, place: Span) -> Fault {
        let (message, hint) = match self {
            Self::Calls => (Message::RecursionTooDeep { limit: limits::CALLS }, Hint::CheckRecursion),
            Self::Cells => (Message::VectorTooBig { limit: limits::CELLS }, Hint::CheckTheSize),
            Self::Text => (Message::TextTooLong { limit: limits::TEXT }, Hint::CheckTheSize),
            Self::NestedVectors => (Message::TooDeep { limit: limits::NESTED_VECTORS }, Hint::CheckRecursion),
            Self::Memory => (Message::OutOfMemory { megabytes: limits::MEGABYTES }, Hint::CheckTheSize),
            Self::Effects => (Message::TooManyRequests { limit: limits::EFFECTS }, Hint::CheckTheEnd),
        };
        Box::new(Diagnostic::error(place, message).hint(hint))
    }
}
