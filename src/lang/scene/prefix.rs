//! The names inside a macro, which get its prefix so that each use of the macro has variables of its own.

use super::builtins;
use super::entries::screens;
use super::entries::settings::is_published;
use crate::syntax::{Dialect, Expr, Kind};

/// Puts `prefix` before each name that is neither built in nor the player's.
pub fn add_prefix(tree: &mut Expr, prefix: &str, dialect: Dialect) {
    if prefix.is_empty() {
        return;
    }
    let is_the_players = |name: &str| is_published(name) || name == screens::VARIABLE;
    let own_name = match &mut tree.kind {
        Kind::Name(name) | Kind::Element(name, _) if dialect == Dialect::Scene && is_the_players(name) => None,
        Kind::Name(name) if !builtins::is_predefined(name) => Some(name),
        Kind::Call(name, _) if builtins::function(name, dialect).is_none() => Some(name),
        Kind::Element(name, _) => Some(name),
        _ => None,
    };
    if let Some(name) = own_name {
        *name = format!("{prefix}{name}").into();
    }
    tree.each_part_mut(|part| add_prefix(part, prefix, dialect));
}
