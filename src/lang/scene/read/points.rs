//! Reads named points where a graphic wants several, and settles the names of points once all the entries are read.

use std::collections::HashSet;

use super::draft::Draft;
use super::reader::Reader;
use crate::holds;
use crate::scene::code::Var;
use crate::scene::entries::auxiliary::AuxiliaryKind;
use crate::scene::entries::control::{Control, Widget};
use crate::scene::entries::graphic::Shape;
use crate::scene::entries::settings::Settings;
use crate::scene::entries::space::SpaceKind;
use crate::scene::named_points::PointNames;
use crate::syntax::{Expr, Kind, Notation, split_outside_brackets};

/// The tree of an attribute that lists points with commas between them, as `A,B,C` does.
pub fn listed(reader: &mut Reader, key: &str) -> Option<Expr> {
    let text = reader.text(key).filter(|_| reader.notation() == Notation::School)?;
    let pieces = split_outside_brackets(&text, ',');
    // `1,2` is one point that lacks its brackets.
    if pieces.len() < 2 || pieces.iter().any(|piece| piece.trim().is_empty() || piece.trim().parse::<f64>().is_ok()) {
        return None;
    }
    let points = pieces.iter().map(|piece| reader.parse_formula(piece)).collect();
    Some(Expr { kind: Kind::Points(vec![points]), span: text.span() })
}

/// Whether a tree is one pair of brackets round three things or more, none of which is a number, as `(A, B, C)` is.
pub fn names_its_corners(tree: &Expr) -> bool {
    let Kind::Points(points) = &tree.kind else { return false };
    matches!(&points[..], [only] if only.len() > 2 && !only.iter().any(|item| matches!(item.kind, Kind::Number(_))))
}

pub fn settle(draft: &mut Draft, controls: &[Control], settings: &mut Settings) -> PointNames {
    if !holds::SCENE_FILES || draft.habits().descartes_notation {
        return PointNames::default();
    }
    let code = &draft.code;
    let handles = controls.iter().filter_map(|control| match &control.widget {
        Widget::Handle(handle) => Some((control.var, handle.position)),
        _ => None,
    });
    let handles: Vec<_> = handles.collect();
    let constants = draft.auxiliaries.iter().filter_map(|auxiliary| match auxiliary.kind {
        AuxiliaryKind::Constant { var, value } => Some((code.name(var), code.formula(value)?)),
        _ => None,
    });
    let ids: HashSet<_> = handles.iter().map(|(var, _)| code.name(*var).clone()).collect();
    let names = PointNames::of(code, ids, constants);

    // To save a graphic control is to save its two coordinates.
    let spread = |var: &Var| match handles.iter().find(|(own, _)| own == var && names.handles.contains(code.name(*var)))
    {
        Some((_, position)) => position.to_vec(),
        None => vec![*var],
    };
    let of_parts = draft.parts.iter_mut().flat_map(|part| [&mut part.saves, &mut part.must_match]);
    for list in of_parts.chain([&mut settings.saving.names, &mut settings.kept]) {
        *list = list.iter().flat_map(spread).collect();
    }
    put_texts_at_their_points(draft, &names);
    names.settle(&mut draft.code, &draft.scopes, &draft.sources, draft.report);
    names
}

/// A text usually counts in pixels. One that is put at a point of a construction is centred on that point.
fn put_texts_at_their_points(draft: &mut Draft, names: &PointNames) {
    for space in &mut draft.spaces {
        let SpaceKind::Plane(plane) = &mut space.kind else { continue };
        for graphic in &mut plane.graphics {
            if let Shape::Text { at, .. } = graphic.shape
                && draft.code.formula(at).is_some_and(|tree| names.is_constructed(tree))
                && draft.texts_in_pixels.contains(&graphic.span)
            {
                graphic.absolute = false;
                graphic.text.iter_mut().for_each(|text| _ = text.anchor.get_or_insert([0.5, 0.5]));
            }
        }
    }
}
