//! Reads `Screen` entries, and checks the ids that a scene's code gives to `scene.screen`.

use super::draft::Draft;
use super::reader::Reader;
use crate::diagnostic::{Message, Sources, Span};
use crate::scene::code::{Body, Code};
use crate::scene::entries::screens::{Screens, VARIABLE};
use crate::syntax::{Binary, Dialect, Expr, Kind, Name, Snippet};

/// Reads the `id` of a `Screen` entry.
pub fn read_id(reader: &mut Reader) -> Option<Snippet> {
    let written = reader.text("id");
    if written.is_none() {
        reader.lacks("id", "Screen id=intro");
    }
    written.map(|written| written.part(written.trim().trim_matches('\'')))
}

/// Reads a `Screen` entry, and returns the index of its id in `ids`. A new id is added there.
pub fn read(reader: &mut Reader, ids: &mut Vec<Name>) -> Option<usize> {
    let written = read_id(reader)?;
    let id = &*reader.scoped(&written);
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
    Screens { ids, span, var: draft.code.var(VARIABLE), current, misspelt: Vec::new(), has_bar: false }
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

/// Whether the scene has a way of its own to go from one screen to another.
///
/// The bundled activities go on to the next step only if there is a bar, so they do not count.
pub fn has_own_way(code: &Code, sources: &Sources) -> bool {
    let mut goes = code.declared.contains(VARIABLE);
    code.each_node(&mut |node, _| {
        goes |= match &node.kind {
            Kind::Assign(sides) => matches!(&sides[0].kind, Kind::Name(name) if &**name == VARIABLE),
            Kind::Call(name, _) => &**name == "scene.go" && !sources.is_bundled(node.span),
            _ => false,
        };
    });
    goes
}
