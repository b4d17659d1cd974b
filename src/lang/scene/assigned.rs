//! Which names a scene's code assigns.

use std::collections::HashSet;

use super::code::Code;
use crate::syntax::{Kind, Name};

/// The names that are assigned as a whole, and not cell by cell, anywhere in the code.
pub fn assigned_names(code: &Code) -> HashSet<Name> {
    let mut names = HashSet::new();
    code.each_node(&mut |node, _| {
        if let Kind::Assign(parts) = &node.kind
            && let Kind::Name(name) = &parts[0].kind
        {
            names.insert(name.clone());
        }
    });
    names
}
