//! Auxiliaries: variables, constants, vectors, matrices, functions, algorithms and events.

use super::command::Action;
use super::file_name::FileName;
use crate::diagnostic::Span;
use crate::scene::code::{FunctionId, Unit, Var};
use crate::scene::key::Key;

/// An `A_` entry.
pub struct Auxiliary {
    pub key: Key,
    pub span: Span,
    pub part: usize,
    /// The auxiliary is evaluated again on every pass.
    pub always: bool,
    /// A digest of everything that decides the auxiliary's result.
    pub fingerprint: u64,
    pub kind: AuxiliaryKind,
}

/// What an auxiliary declares.
pub enum AuxiliaryKind {
    /// A function or a formula variable.
    Definition(FunctionId),
    Constant {
        var: Var,
        value: Unit,
    },
    Vector {
        var: Var,
        size: Unit,
        contents: Unit,
        file: Option<FileName>,
    },
    Matrix {
        var: Var,
        columns: Unit,
        rows: Unit,
        contents: Unit,
        file: Option<FileName>,
    },
    Algorithm(Unit),
    Event {
        condition: Unit,
        execution: Execution,
        action: Option<Action>,
    },
}

/// How often an event acts while its condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Execution {
    Once,
    /// Each time that the condition turns true.
    Alternate,
    Always,
}
