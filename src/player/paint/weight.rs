//! The limit on how much one space may draw in a pass.

use escena_lang::diagnostic::Span;
use escena_vm::Outcome;

use crate::stage::sample;

/// How many primitives one list or 3D model may hold. A large shape counts as several.
pub const MOST_WEIGHT: usize = sample::MOST_SAMPLES;

/// Fails at the entry's `span` if a weight is over the limit.
#[inline]
pub fn check(weight: usize, span: Span) -> Outcome<()> {
    if weight > MOST_WEIGHT { Err(sample::too_much(span)) } else { Ok(()) }
}
