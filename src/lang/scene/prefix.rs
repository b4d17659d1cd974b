//! The names inside a macro or an activity, which get its prefix so that each use of it has variables of its own.

use super::builtins::{self, Builtin};
use super::entries::settings::is_published;
use super::entries::theme::ROLES;
use crate::syntax::{Dialect, Expr, Kind};

/// Puts `prefix` before each name that is neither built in nor the player's.
pub fn add_prefix(tree: &mut Expr, prefix: &str, dialect: Dialect) {
    if prefix.is_empty() {
        return;
    }
    let own_name = match &mut tree.kind {
        Kind::Name(name) | Kind::Element(name, _) if dialect == Dialect::Scene && is_shared(name) => None,
        Kind::Name(name) if !builtins::is_predefined(name) => Some(name),
        // A macro may well have a `distance` of its own. If it has none, `named_points` takes the prefix off again.
        Kind::Call(name, _) if builtins::function(name, dialect).is_none_or(Builtin::is_geometry) => Some(name),
        Kind::Element(name, _) => Some(name),
        _ => None,
    };
    if let Some(name) = own_name {
        *name = format!("{prefix}{name}").into();
    }
    tree.each_part_mut(|part| add_prefix(part, prefix, dialect));
}

/// Whether a name is the player's, or that of a cell. Those of a record get their activity's prefix later, in `scopes`.
fn is_shared(name: &str) -> bool {
    match name.split_once('.') {
        Some(("" | "scene" | "pointer" | "record", _)) => true,
        Some(("theme", role)) => ROLES.contains(&role),
        _ => is_published(name),
    }
}
