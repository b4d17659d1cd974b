//! Code that a user typed. It may use the scene's functions and formulas, but what they change is undone.

use std::collections::HashSet;
use std::ops::Range;

use escena_lang::diagnostic::Span;
use escena_lang::scene::builtins::{self, Builtin};
use escena_lang::syntax::Dialect;

use crate::code::op::Op;
use crate::code::program::{Defined, Program};
use crate::values::text::Text;

/// How much of a text a user typed.
#[derive(Clone, Copy)]
pub enum Typed<'a> {
    None,
    All,
    /// These ranges of bytes. The spans in the text's tree must be offsets in the text.
    Parts(&'a [Range<usize>]),
}

impl Typed<'_> {
    /// For a tree whose spans are not offsets in `text`. If any part was typed, the whole text counts as typed.
    pub fn of(text: &Text) -> Self {
        if text.has_typed_part() { Self::All } else { Self::None }
    }

    /// Whether any of the first `length` bytes of `span` was typed.
    pub fn touches(self, span: Span, length: usize) -> bool {
        let start = span.start as usize;
        match self {
            Self::None => false,
            Self::All => true,
            Self::Parts(parts) => parts.iter().any(|part| part.start < start + length && start < part.end),
        }
    }
}

/// Whether a function or a formula, with all that it calls, is free of side effects. Most are, and so need no checkpoint.
pub fn is_harmless(program: &Program, defined: Defined) -> bool {
    let mut seen = HashSet::from([defined]);
    let mut pending = vec![defined];
    while let Some(next) = pending.pop() {
        // A built-in function stands in for the scene's own until its definition is reached.
        if let Defined::Function(number) = next
            && builtins::function(&program.function_names[number as usize], Dialect::Page)
                .is_some_and(Builtin::has_effects)
        {
            return false;
        }
        for definition in program.definitions.iter().filter(|definition| definition.defines == next) {
            if definition.has_effects {
                return false;
            }
            for op in &program.code[definition.callee.entry as usize..definition.end as usize] {
                let called = match *op {
                    Op::Call { function, .. } => Defined::Function(function),
                    Op::Formula { a, .. } | Op::Inlined { a, .. } => Defined::Formula(a),
                    _ => continue,
                };
                if seen.insert(called) {
                    pending.push(called);
                }
            }
        }
    }
    true
}
