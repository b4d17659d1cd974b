//! Which names a scene's code mentions.

use std::collections::HashSet;

use super::code::Code;
use crate::syntax::{Kind, Name};

/// The names that are read or assigned anywhere in the code.
pub fn mentioned_names(code: &Code) -> HashSet<Name> {
    let mut names = HashSet::new();
    code.each_node(&mut |node, _| {
        if let Kind::Name(name) = &node.kind {
            names.insert(name.clone());
        }
    });
    names
}
