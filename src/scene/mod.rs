//! Entries to a typed scene. Spellings, defaults, macros and libraries end here: nothing later sees an attribute.

pub mod answer;
mod attributes;
pub mod auxiliary;
mod build;
pub mod builtins;
pub mod camera;
mod code;
pub mod color;
pub mod command;
pub mod control;
pub mod convert;
pub mod graphic;
mod habits;
pub mod keystroke;
mod lint;
mod reader;
pub mod settings;
pub mod solid;
pub mod space;
#[cfg(test)]
mod tests;
pub mod text;

pub use build::load;
pub use code::{Body, Code, Function, FunctionId, Method, Unit, Var};
pub use habits::Habits;
pub use lint::NameUse;

use crate::diagnostic::{Sources, Span};
use crate::syntax::{Dialect, Name};

pub struct Scene {
    pub sources: Sources,
    pub dialect: Dialect,
    pub habits: Habits,
    /// How many scenes its file holds.
    pub siblings: usize,
    pub code: Code,
    pub settings: settings::Settings,
    pub bars: settings::Bars,
    pub animation: Option<settings::Animation>,
    pub spaces: Vec<space::Space>,
    pub controls: Vec<control::Control>,
    /// Those of macros come first.
    pub auxiliaries: Vec<auxiliary::Auxiliary>,
    pub commands: Vec<command::Command>,
    pub dialogs: Vec<command::Dialog>,
    pub strip: Vec<graphic::StripField>,
    /// The pictures and sounds that are named outright, for `check`.
    pub files: Vec<(Name, Span)>,
    pub name_use: NameUse,
}

/// How an entry is known from one version of its scene to the next: by kind and id, and by order among equals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub kind: &'static str,
    pub id: Name,
    pub occurrence: usize,
}
