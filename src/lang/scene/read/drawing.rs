//! Reads what 2D graphics have in common with 3D graphics, or with the constraints of controls.

use super::points;
use super::reader::{Choices, Reader};
use crate::diagnostic::{Hint, Message};
use crate::scene::code::Unit;
use crate::scene::entries::graphic::{Dash, Equation, Sweep, Values, classify};
use crate::syntax::{Binary, Expr, Kind};

const DASHES: &Choices<Dash> =
    &[("solid", Dash::Solid), ("dot", Dash::Dot), ("dash", Dash::Long), ("dash_dot", Dash::LongAndDot)];

/// Reads `type`, without which a graphic is not built. `example` shows how to write one.
pub fn required_type<T: Copy>(reader: &mut Reader, types: &Choices<T>, example: &'static str) -> Option<T> {
    if !reader.has("type") {
        reader.lacks("type", example);
        return None;
    }
    let found = reader.choice("type", types);
    if found.is_none() {
        reader.skip_rest();
    }
    found
}

/// The points of `expresion`, or those of `default` if it is absent, which is likely a slip.
pub fn geometry(reader: &mut Reader, default: &'static str) -> Unit {
    if !reader.has("expresion") && reader.damaged_entry().is_none() {
        let message = Message::MissingAttribute { name: "expression" };
        reader.warn_of_slip(reader.span, message, Hint::Write { example: default });
    }
    let unit = reader.formula_or("expresion", default);
    if let Some(Expr { kind: Kind::Binary(Binary::Equal, _), span }) = reader.draft.code.formula(unit) {
        reader.warn_of_slip(*span, Message::EquationAsPoints, Hint::DidYouMean { name: "type=equation".into() });
    }
    unit
}

/// Like [`geometry`], for a graphic whose points have two numbers each. A third is usually a decimal comma, as in `(1,5,2)`.
pub fn plane_points(reader: &mut Reader, default: &'static str) -> Unit {
    let unit = geometry(reader, default);
    warn_of_third_coordinate(reader, unit);
    unit
}

/// Like [`plane_points`], for a graphic of several points, which may be named: `A,B,C` or `(A,B,C)`.
pub fn several_points(reader: &mut Reader, default: &'static str) -> Unit {
    if let Some(tree) = points::listed(reader, "expresion") {
        return reader.add(tree);
    }
    let unit = geometry(reader, default);
    if !reader.draft.code.formula(unit).is_some_and(points::names_its_corners) {
        warn_of_third_coordinate(reader, unit);
    }
    unit
}

fn warn_of_third_coordinate(reader: &mut Reader, unit: Unit) {
    if let Some(Expr { kind: Kind::Points(points), .. }) = reader.draft.code.formula(unit)
        && let Some([first, _, third]) = points.iter().find_map(|point| point.as_array())
    {
        reader.warn_of_slip(first.span.to(third.span), Message::ThirdCoordinate, Hint::DecimalPoint);
    }
}

/// Warns of an `expression` that was meant as the graph of a function, and lacks its `y=`.
///
/// An expression that has `y` in it and no `=` is drawn where it is 0, which may be meant.
pub fn check_equation(reader: &mut Reader, tree: &Expr) {
    let y = reader.scoped("y");
    let text = reader.word("expresion").unwrap_or_default();
    let function = match &tree.kind {
        Kind::Binary(operator, sides) if operator.is_comparison() => {
            reader.draft.code.uses.graph_names.push(sides[0].span);
            return;
        }
        Kind::Points(_) => {
            return reader.warn_of_slip(
                tree.span,
                Message::NotAnEquation,
                Hint::DidYouMean { name: "type=curve".into() },
            );
        }
        Kind::Assign(_) => text.split_once(":=").map_or("", |(_, right)| right),
        // A formula may be the whole equation.
        Kind::Name(name) if *name != reader.scoped("x") => return,
        _ if tree.any(|node| matches!(&node.kind, Kind::Name(name) if *name == y)) => return,
        _ => &text,
    };
    let name = format!("y={}", if function.len() > 60 { "…" } else { function.trim() });
    reader.warn_of_slip(tree.span, Message::NotAnEquation, Hint::DidYouMean { name });
}

/// Adds an equation in `x` and `y` to the scene's code.
pub fn equation(reader: &mut Reader, tree: Expr) -> Equation {
    let (form, tree) = classify(tree, [&reader.scoped("x"), &reader.scoped("y")]);
    Equation { form, unit: reader.add(tree), vars: ["x", "y"].map(|name| reader.scalar(name)) }
}

pub fn dash(reader: &mut Reader) -> Dash {
    reader.choice("lineDash", DASHES).unwrap_or_default()
}

/// Reads the values that the variable `name` takes: `name.count`, or else `name.interval` and `name.steps`.
pub fn sweep(reader: &mut Reader, name: &str) -> Sweep {
    let values = match reader.formula(&format!("{name}.count")) {
        Some(count) => Values::Count(count),
        None => Values::Steps {
            interval: reader.formula_or(&format!("{name}.interval"), "[0,1]"),
            steps: reader.number(&format!("{name}.steps"), 8.0),
        },
    };
    Sweep { var: reader.scalar(name), values }
}

pub fn family(reader: &mut Reader) -> Option<Sweep> {
    if let Some(names) = reader.text("family").filter(|names| names.contains(',') && !reader.habits.accepts_any_name) {
        reader.syntax_fault(
            names.span(),
            names.span(),
            Message::BadName { name: names.to_string() },
            Hint::OneFamilyVariable,
        );
        // The counts of all those names are part of the same slip.
        return names.split(',').map(|name| sweep(reader, name.trim())).last();
    }
    reader.identifier("family").map(|name| sweep(reader, &name))
}
