//! What stops an evaluation.

use escena_lang::diagnostic::{Diagnostic, Hint, Message, Span};

use super::limits;
use crate::words::{VmHint, VmMessage};

/// A warning abandons what was being done. An error pauses the scene.
pub type Fault = Box<Diagnostic>;
pub type Outcome<T> = Result<T, Fault>;

/// A limit that has been passed. The heap does not know which line is running, so `at` adds the place later.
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
        let error = |message: Message, hint: Hint| Box::new(Diagnostic::error(place, message).hint(hint));
        match self {
            Self::Calls => error(VmMessage::RecursionTooDeep { limit: limits::CALLS }.into(), Hint::CheckRecursion),
            Self::Cells => error(VmMessage::VectorTooBig { limit: limits::CELLS }.into(), Hint::CheckTheSize),
            Self::Text => error(VmMessage::TextTooLong { limit: limits::TEXT }.into(), Hint::CheckTheSize),
            Self::NestedVectors => error(Message::TooDeep { limit: limits::NESTED_VECTORS }, Hint::CheckRecursion),
            Self::Memory => error(VmMessage::OutOfMemory { megabytes: limits::MEGABYTES }.into(), Hint::CheckTheSize),
            Self::Effects => {
                error(VmMessage::TooManyRequests { limit: limits::EFFECTS }.into(), VmHint::CheckTheEnd.into())
            }
        }
    }
}
