//! The limit on how much one space may draw in a pass.

use escena_lang::diagnostic::Span;
use escena_vm::Outcome;

use crate::stage::sample;

/// How many small things one list or 3D model may hold. A large shape counts as several.
pub const MOST_WEIGHT: usize = sample::MOST_SAMPLES;

/// Blames the entry at `span` if a weight is over the limit.
#[inline]
pub fn check(weight: usize, span: Span) -> Outcome<()> {
    if weight > MOST_WEIGHT { Err(sample::too_much(span)) } else { Ok(()) }
}
