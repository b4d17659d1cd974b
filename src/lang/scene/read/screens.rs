//! Reads `Screen` entries, and checks the ids that a scene's code gives to `scene.screen`.

use super::draft::Draft;
use super::reader::Reader;
use crate::diagnostic::{Message, Span};
use crate::scene::code::Body;
use crate::scene::entries::screens::{Screens, VARIABLE};
use crate::syntax::{Binary, Dialect, Expr, Kind, Name};

/// Reads a `Screen` entry, and returns the index of its id in `ids`. A new id is added there.
pub fn read(reader: &mut Reader, ids: &mut Vec<Name>) -> Option<usize> {
    let Some(written) = reader.text("id") else {
        reader.lacks("id", "Screen id=intro");
        return None;
    };
    let id = written.trim().trim_matches('\'');
    if let Some(number) = ids.iter().position(|earlier| **earlier == *id) {
        reader.warn(written.span(), Message::RepeatedScreen { name: id.into() }, None);
        return Some(number);
    }
    ids.push(id.into());
    Some(ids.len() - 1)
}

/// Declares `scene.screen` for the screens with these ids. `span` is the first `Screen` entry.
pub fn declare(draft: &mut Draft, ids: Vec<Name>, span: Span) -> Screens {
    let current = draft.code.add(Body::Formula(Expr::name(VARIABLE, span)), Dialect::Scene, span);
    Screens { ids, span, var: draft.code.var(VARIABLE), current, misspelt: Vec::new() }
}

/// Warns of each text that is assigned to `scene.screen`, or compared with it, and that no screen has as its id.
pub fn check_ids(draft: &mut Draft, screens: &mut Screens) {
    let mut texts = Vec::new();
    draft.code.each_expr(&mut |tree, _| {
        tree.walk(&mut |node| {
            if let Kind::Assign(sides) | Kind::Binary(Binary::Equal | Binary::Differ, sides) = &node.kind
                && matches!(&sides[0].kind, Kind::Name(name) if &**name == VARIABLE)
            {
                texts.extend(sides[1].possible_texts());
            }
        });
    });
    for (id, span) in texts {
        if screens.find(id).is_none() {
            draft.report.push(screens.unknown(id, span));
            screens.misspelt.push(id.into());
        }
    }
}
