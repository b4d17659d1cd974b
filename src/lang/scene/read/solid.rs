//! Reads 3D graphics. A new kind needs a line in `TYPES` and an arm in `form`, which makes its [`Form`].

use super::color::{self, IfAbsent};
use super::drawing::{self, geometry};
use super::reader::{Choices, Reader};
use super::text::{TextRole, graphic_text, template};
use super::{action, file_name, macros, space};
use crate::diagnostic::Message;
use crate::scene::class::Class;
use crate::scene::code::Unit;
use crate::scene::entries::graphic::Dash;
use crate::scene::entries::solid::{Body, Form, Model, Motion, Parametric, Solid};
use crate::scene::entries::space::SpaceKind;
use crate::scene::entries::text::Text;
use crate::syntax::{Snippet, is_name};

#[derive(Clone, Copy)]
enum SolidType {
    Point,
    Segment,
    Polygon,
    Curve,
    Face,
    Surface,
    Text,
    Mesh,
    Macro,
    Body(Body),
}

const TYPES: &Choices<SolidType> = &[
    ("point", SolidType::Point),
    ("segment", SolidType::Segment),
    ("polygon", SolidType::Polygon),
    ("curve", SolidType::Curve),
    ("triangle", SolidType::Face),
    ("face", SolidType::Face),
    ("surface", SolidType::Surface),
    ("text", SolidType::Text),
    ("mesh", SolidType::Mesh),
    ("macro", SolidType::Macro),
    ("regpoly", SolidType::Body(Body::RegularPolygon)),
    ("box", SolidType::Body(Body::Box)),
    ("cube", SolidType::Body(Body::Cube)),
    ("tetrahedron", SolidType::Body(Body::Tetrahedron)),
    ("octahedron", SolidType::Body(Body::Octahedron)),
    ("dodecahedron", SolidType::Body(Body::Dodecahedron)),
    ("icosahedron", SolidType::Body(Body::Icosahedron)),
    ("sphere", SolidType::Body(Body::Sphere)),
    ("ellipsoid", SolidType::Body(Body::Ellipsoid)),
    ("cylinder", SolidType::Body(Body::Cylinder)),
    ("cone", SolidType::Body(Body::Cone)),
    ("torus", SolidType::Body(Body::Torus)),
];

const MODELS: &Choices<Model> =
    &[("color", Model::Flat), ("wire", Model::Wire), ("light", Model::Light), ("metal", Model::Metal)];

/// Reads an `S_` entry, and adds its graphic to its space.
pub fn add(reader: &mut Reader) {
    let index = space::find_named(reader, |kind| matches!(kind, SpaceKind::Space3d(_)));
    let Some(solid) = read(reader) else { return };
    match &mut reader.draft.spaces[index].kind {
        SpaceKind::Space3d(space) => space.solids.push(solid),
        _ => reader.warn(reader.span, Message::WrongSpace, None),
    }
}

fn read(reader: &mut Reader) -> Option<Solid> {
    let solid_type = drawing::required_type(reader, TYPES, "type=box width=2 length=2 height=2")?;
    // The members of a macro go wherever the macro does.
    reader.skip("space");
    let placement = placement(reader);
    Some(Solid {
        span: reader.span,
        screen: reader.draft.place.screen,
        form: form(reader, solid_type)?,
        color: color::read_or(reader, "color", 0xeeffaa),
        back_color: color::read_or(reader, "backcolor", 0x6090a0),
        model: reader.choice("model", MODELS).unwrap_or(Model::Flat),
        edges: color::read_switch(reader, "edges", 0x808080, IfAbsent::Off),
        split: reader.flag("split"),
        draw_if: reader.formula("draw-if"),
        family: drawing::family(reader),
        placement,
        face_colors: reader.formula("face-colors"),
        face_inset: reader.formula("face-inset"),
        handlers: action::handlers(reader),
    })
}

fn placement(reader: &mut Reader) -> Vec<Motion> {
    let motions = [
        turn(reader, "inirot"),
        reader.formula("inipos").map(Motion::Shift),
        reader.formula("orientation").map(Motion::Orient),
        turn(reader, "endrot"),
        reader.formula("endpos").map(Motion::Shift),
    ];
    motions.into_iter().flatten().collect()
}

fn turn(reader: &mut Reader, key: &str) -> Option<Motion> {
    let text = reader.text(key)?;
    Some(match text.trim().strip_prefix("Euler") {
        Some(angles) => Motion::Euler(reader.compile(&text.part(angles))),
        None => Motion::Turn(reader.compile(&text)),
    })
}

fn form(reader: &mut Reader, solid_type: SolidType) -> Option<Form> {
    Some(match solid_type {
        SolidType::Point => Form::Point {
            at: geometry(reader, "(0,0,0)"),
            radius: reader.number("width", 0.0),
            text: text(reader, TextRole::Caption),
            offset: [reader.number("offset_dist", 10.0), reader.number("offset_angle", 270.0)],
        },
        SolidType::Segment => Form::Line {
            points: geometry(reader, "(0,0,0)(1,1,1)"),
            width: reader.number("width", 1.0),
            dash: drawing::dash(reader),
            is_segment: true,
        },
        SolidType::Polygon => Form::Line {
            points: geometry(reader, "(0,0,0)(1,1,1)"),
            width: reader.number("width", 1.0),
            dash: Dash::Solid,
            is_segment: false,
        },
        SolidType::Curve => Form::Curve {
            path: parametric(reader)?,
            width: reader.number("width", 1.0),
            fill: color::read(reader, "fill"),
        },
        SolidType::Face => Form::Face(geometry(reader, "(0,0,0)(0,1,0)(0,0,1)")),
        SolidType::Surface => Form::Surface(parametric(reader)?),
        SolidType::Text => Form::Text { at: geometry(reader, "(0,0)"), text: text(reader, TextRole::Whole)? },
        SolidType::Mesh => Form::Mesh(file_name::read(reader, "file")?),
        SolidType::Macro => Form::Macro(macros::expand(reader, Class::Solid, TYPES, read)?),
        SolidType::Body(body) => Form::Body { body, size: body_size(reader, body), divisions: divisions(reader) },
    })
}

fn body_size(reader: &mut Reader, body: Body) -> [Unit; 3] {
    match body {
        Body::Torus => [reader.number("R", 2.0), reader.number("r", 1.0), reader.number("height", 2.0)],
        _ => ["width", "length", "height"].map(|key| reader.number(key, 2.0)),
    }
}

fn divisions(reader: &mut Reader) -> [Unit; 2] {
    ["Nu", "Nv"].map(|key| reader.number(key, 7.0))
}

fn parametric(reader: &mut Reader) -> Option<Parametric> {
    let Some(text) = reader.text("expresion") else {
        reader.lacks("expresion", "expression=\"x=u y=v z=u*v\"");
        return None;
    };
    let block = reader.parse_statements(&with_semicolons(&text));
    Some(Parametric {
        run: reader.add_block(block),
        point: ["x", "y", "z"].map(|name| reader.scalar(name)),
        parameters: ["u", "v"].map(|name| reader.scalar(name)),
        divisions: divisions(reader),
    })
}

/// Puts a `;` before each `name=` that is outside brackets, because mere spaces may separate these assignments.
fn with_semicolons(text: &Snippet) -> Snippet {
    let mut depth = 0;
    text.rewrite(|rest| {
        match rest.chars().next()? {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ' ' if depth == 0 && starts_assignment(&rest[1..]) => return Some((1, ";")),
            _ => {}
        }
        None
    })
}

fn starts_assignment(text: &str) -> bool {
    text.split_once('=')
        .is_some_and(|(name, after)| is_name(name.trim_end_matches(':').trim_end()) && !after.starts_with('='))
}

fn text(reader: &mut Reader, role: TextRole) -> Option<Text> {
    let written = template(reader, "text")?;
    Some(graphic_text(reader, written, role, reader.habits.era.solid_text_font))
}
