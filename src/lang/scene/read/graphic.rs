//! Reads 2D graphics. A new kind needs a line in `TYPES` and an arm in `shape`, which makes its [`Shape`].

use super::drawing::{self, geometry, plane_points, several_points};
use super::reader::{Choices, Reader};
use super::text::{TextRole, graphic_text, template};
use super::{action, color, file_name, flow, labels, macros, points, space};
use crate::diagnostic::Message;
use crate::scene::class::Class;
use crate::scene::entries::graphic::{Arc, Dash, Edited, Fit, Graphic, Image, Pen, Plate, Radius, Shape, StripField};
use crate::scene::entries::space::SpaceKind;
use crate::scene::entries::text::Text;
use crate::scene::entries::theme::Role;

#[derive(Clone, Copy, PartialEq, Eq)]
enum GraphicType {
    Point,
    Segment,
    Line,
    Ray,
    Angle,
    Arrow,
    Polygon,
    Rectangle,
    Circle,
    Arc,
    Curve,
    Equation,
    Sequence,
    Text,
    Image,
    Fill,
    Macro,
}

const TYPES: &Choices<GraphicType> = &[
    ("point", GraphicType::Point),
    ("segment", GraphicType::Segment),
    ("line", GraphicType::Line),
    ("ray", GraphicType::Ray),
    ("angle", GraphicType::Angle),
    ("arrow", GraphicType::Arrow),
    ("polygon", GraphicType::Polygon),
    ("rectangle", GraphicType::Rectangle),
    ("circle", GraphicType::Circle),
    ("arc", GraphicType::Arc),
    ("curve", GraphicType::Curve),
    ("equation", GraphicType::Equation),
    ("sequence", GraphicType::Sequence),
    ("text", GraphicType::Text),
    ("image", GraphicType::Image),
    ("fill", GraphicType::Fill),
    ("macro", GraphicType::Macro),
];

pub const FITS: &Choices<Fit> = &[("cover", Fit::Cover), ("contain", Fit::Contain), ("stretch", Fit::Stretch)];

/// Reads a `G_` entry, and adds its graphic to its space.
pub fn add(reader: &mut Reader) {
    if flow::flows(reader, &["expresion", "space"]) {
        if reader.says("type", "text") {
            return flow::add_text(reader);
        } else if reader.says("type", "image") {
            return flow::add_picture(reader);
        }
    }
    let index = space::find_named(reader, |kind| matches!(kind, SpaceKind::Plane(_)));
    let Some(graphic) = read(reader) else { return };
    match &mut reader.draft.spaces[index].kind {
        SpaceKind::Plane(plane) => plane.graphics.push(graphic),
        _ => reader.warn(reader.span, Message::WrongSpace, None),
    }
}

fn read(reader: &mut Reader) -> Option<Graphic> {
    let mut types = TYPES.to_vec();
    let is_geometry = |own| matches!(own, GraphicType::Line | GraphicType::Ray | GraphicType::Angle);
    types.retain(|(_, own)| !(reader.habits.no_circles && (*own == GraphicType::Circle || is_geometry(*own))));
    let graphic_type = drawing::required_type(reader, &types, "type=point expression=(1,2)")?;
    // The members of a macro go wherever the macro does.
    reader.skip("space");
    reader.draft.code.has_geometry |= is_geometry(graphic_type) || reader.has("measure") || reader.has("marks");
    let is_plot = matches!(graphic_type, GraphicType::Equation | GraphicType::Curve | GraphicType::Angle);
    let usual_color =
        reader.draft.usual_color(if is_plot { Role::Accent } else { Role::Ink }, reader.habits.era.graphic_color);
    let shape = shape(reader, graphic_type)?;
    if graphic_type == GraphicType::Text && !reader.has("abs_coord") {
        reader.draft.texts_in_pixels.push(reader.span);
    }
    Some(Graphic {
        span: reader.span,
        screen: reader.draft.place.screen,
        color: color::read_or(reader, "color", usual_color),
        draw_if: reader.formula("draw-if"),
        absolute: reader.optional_flag("abs_coord").unwrap_or(graphic_type == GraphicType::Text),
        background: reader.flag("background"),
        trace: color::read(reader, "trace"),
        family: drawing::family(reader),
        text: text(reader, graphic_type, &shape),
        shape,
        handlers: action::handlers(reader),
        spoken_name: template(reader, "spoken"),
    })
}

fn shape(reader: &mut Reader, graphic_type: GraphicType) -> Option<Shape> {
    Some(match graphic_type {
        GraphicType::Point => Shape::Point { at: plane_points(reader, "(0,0)"), size: reader.size("size", 2.0, 4.0) },
        GraphicType::Segment => Shape::Segment {
            ends: several_points(reader, "(0,0)(1,1)"),
            size: reader.number("size", 2.0),
            pen: pen(reader),
            marks: reader.formula("marks"),
        },
        GraphicType::Line | GraphicType::Ray => Shape::Line {
            through: several_points(reader, "(0,0)(1,1)"),
            is_ray: graphic_type == GraphicType::Ray,
            pen: Pen { width: reader.size("width", 1.0, 1.5), dash: drawing::dash(reader), fill: None },
        },
        GraphicType::Angle => Shape::Angle {
            points: several_points(reader, "(1,0)(0,0)(1,1)"),
            radius: reader.size("size", 26.0, 24.0),
            is_directed: reader.flag("directed"),
            pen: pen(reader),
            marks: reader.formula("marks"),
        },
        GraphicType::Arrow => Shape::Arrow {
            ends: several_points(reader, "(0,0)(1,1)"),
            width: reader.number("width", 5.0),
            spear: reader.number("spear", 8.0),
            inside: color::read_or(reader, "arrow", 0xee0022),
        },
        GraphicType::Polygon => {
            let corners = several_points(reader, "(0,0)");
            let is_closed = reader.draft.code.formula(corners).is_some_and(points::names_its_corners);
            Shape::Polygon { corners, is_closed, pen: pen(reader) }
        }
        GraphicType::Rectangle => Shape::Rectangle {
            bounds: geometry(reader, "(0,0)"),
            radius: reader.number("border_radius", 0.0),
            pen: pen(reader),
        },
        GraphicType::Circle => Shape::Arc(circle(reader)),
        GraphicType::Arc => Shape::Arc(arc(reader)),
        GraphicType::Curve => curve(reader),
        GraphicType::Equation => equation(reader)?,
        GraphicType::Sequence => sequence(reader),
        GraphicType::Text => Shape::Text { at: plane_points(reader, "(0,0)"), plate: plate(reader) },
        GraphicType::Image => Shape::Image(image(reader)?),
        GraphicType::Fill => Shape::Flood { at: plane_points(reader, "(0,0)") },
        GraphicType::Macro => expanded_macro(reader)?,
    })
}

fn text(reader: &mut Reader, graphic_type: GraphicType, shape: &Shape) -> Option<Text> {
    let written = match shape {
        Shape::Text { .. }
        | Shape::Point { .. }
        | Shape::Segment { .. }
        | Shape::Line { .. }
        | Shape::Angle { .. }
        | Shape::Arrow { .. }
        | Shape::Arc(_) => template(reader, "text"),
        _ => return None,
    };
    let role = if graphic_type == GraphicType::Text { TextRole::Whole } else { TextRole::Caption };
    let mut text = match (shape, written) {
        (Shape::Segment { ends, .. }, written) if reader.flag("measure") => {
            labels::measure(reader, written, *ends, "#measure", "")
        }
        (Shape::Angle { points, is_directed, .. }, written) if reader.flag("measure") => {
            labels::measure(reader, written, *points, if *is_directed { "directed_angle" } else { "#measure" }, "°")
        }
        (Shape::Point { .. }, None) => reader.word("expresion").and_then(|name| labels::name(reader, &name))?,
        (_, written) => graphic_text(reader, written?, role, reader.habits.era.text_font),
    };
    if graphic_type == GraphicType::Circle {
        text.anchor.get_or_insert([0.5, 0.5]);
    }
    Some(text)
}

/// The box that `fill` gives a text.
fn plate(reader: &mut Reader) -> Option<Plate> {
    if reader.habits.no_text_boxes {
        return None;
    }
    Some(Plate {
        fill: color::read(reader, "fill")?,
        padding: reader.number("padding", f64::NAN),
        radius: reader.number("border_radius", f64::NAN),
    })
}

/// The centre may also be given as `expression`, as the position of any other graphic is.
fn circle(reader: &mut Reader) -> Arc {
    Arc {
        center: reader.formula("center").unwrap_or_else(|| reader.formula_or("expresion", "(0,0)")),
        radius: radius(reader),
        ends: [reader.constant(0.0), reader.constant(360.0)],
        directions: false,
        directed: false,
        pen: pen(reader),
    }
}

fn radius(reader: &mut Reader) -> Radius {
    match reader.formula("radius") {
        Some(length) => Radius::Length(length),
        None if reader.habits.descartes_notation => Radius::Length(reader.constant(1.0)),
        None => reader.formula("through").map_or(Radius::OfCenter, Radius::Through),
    }
}

fn pen(reader: &mut Reader) -> Pen {
    Pen { width: reader.size("width", 1.0, 2.0), dash: drawing::dash(reader), fill: color::read(reader, "fill") }
}

fn arc(reader: &mut Reader) -> Arc {
    // An underscore before the first end, as in `_(1,0)`, directs the arc.
    let directed_start = reader.text("init").map(|text| text.trimmed()).filter(|text| text.starts_with("_("));
    let start = match &directed_start {
        Some(text) => reader.compile(&text.slice(1..text.len())),
        None => reader.number("init", 0.0),
    };
    Arc {
        center: reader.formula_or("center", "(0,0)"),
        radius: radius(reader),
        ends: [start, reader.number("end", 90.0)],
        directions: reader.flag("vectors"),
        directed: directed_start.is_some(),
        pen: pen(reader),
    }
}

fn curve(reader: &mut Reader) -> Shape {
    let point = plane_points(reader, "(0,0)");
    offer_in_strip(reader, Edited::Points(point));
    let parameter = reader.identifier("parameter").unwrap_or("t".into());
    Shape::Curve { point, sweep: drawing::sweep(reader, &parameter), pen: pen(reader) }
}

fn equation(reader: &mut Reader) -> Option<Shape> {
    let Some(tree) = reader.tree("expresion") else {
        reader.lacks("expresion", "expression=y=sin(x)");
        return None;
    };
    drawing::check_equation(reader, &tree);
    let equation = drawing::equation(reader, tree);
    offer_in_strip(reader, Edited::Equation(equation.unit));
    Some(Shape::Equation {
        equation,
        width: reader.size("width", 1.0, 3.0),
        dash: if reader.habits.equations_are_solid { Dash::Solid } else { drawing::dash(reader) },
        fills: ["fill+", "fill-"].map(|key| color::read(reader, key)),
    })
}

fn sequence(reader: &mut Reader) -> Shape {
    let point = plane_points(reader, "(0,0)");
    offer_in_strip(reader, Edited::Points(point));
    Shape::Sequence {
        point,
        var: reader.scalar("n"),
        range: reader.formula_or("range", "[1,100]"),
        size: reader.number("size", 2.0),
    }
}

/// Shows the graphic's expression in a field along the bottom, if it is `visible` and in no macro.
fn offer_in_strip(reader: &mut Reader, edits: Edited) {
    let editable = reader.flag("editable");
    if reader.optional_flag("visible").unwrap_or(reader.habits.era.plots_are_visible)
        && !reader.draft.is_in_macro()
        && let Some(text) = reader.text("expresion")
    {
        reader.draft.strip.push(StripField { source: text.trim().into(), editable, edits, span: text.span() });
    }
}

fn image(reader: &mut Reader) -> Option<Image> {
    let Some(file) = file_name::read_media(reader, "file") else {
        reader.lacks("file", "file=photo.jpg");
        return None;
    };
    Some(Image {
        at: geometry(reader, "(0,0)"),
        file,
        turn: reader.formula("inirot"),
        opacity: reader.formula("opacity"),
        clip: reader.formula("clip"),
        piece: reader.formula("piece"),
        fit: reader.formula("fit").map(|size| (size, reader.choice("fit-mode", FITS).unwrap_or(Fit::Cover))),
        radius: if reader.habits.no_rounded_pictures { None } else { reader.formula("border_radius") },
    })
}

fn expanded_macro(reader: &mut Reader) -> Option<Shape> {
    let mut members = macros::expand(reader, Class::Graphic, TYPES, read)?;
    let turn = reader.number("inirot", 0.0);
    let shift = reader.formula_or("inipos", "(0,0)");
    if reader.flag("abs_coord") {
        for_all_members(&mut members, |member| member.absolute = true);
    }
    if reader.flag("background") {
        for_all_members(&mut members, |member| member.background = true);
    }
    Some(Shape::Macro { members, turn, shift })
}

/// Changes the members of a macro, and those of the macros among them.
fn for_all_members(members: &mut [Graphic], change: fn(&mut Graphic)) {
    for member in members {
        change(member);
        if let Shape::Macro { members, .. } = &mut member.shape {
            for_all_members(members, change);
        }
    }
}
