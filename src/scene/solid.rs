//! 3D graphics.

use super::color::Color;
use super::command::Handlers;
use super::graphic::{Dash, Sweep};
use super::reader::Reader;
use super::space::SpaceKind;
use super::text::{FileName, Text};
use super::{Unit, Var};
use crate::diagnostic::{Message, Span};
use crate::syntax::{Snippet, is_name};

pub struct Solid {
    pub span: Span,
    pub form: Form,
    pub color: Color,
    pub back_color: Color,
    pub model: Model,
    pub edges: Option<Color>,
    pub split: bool,
    pub draw_if: Option<Unit>,
    pub family: Option<Sweep>,
    /// In the order that they apply.
    pub placement: Vec<Motion>,
    pub face_colors: Option<Unit>,
    pub face_inset: Option<Unit>,
    pub handlers: Handlers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Flat,
    Wire,
    Light,
    Metal,
}

#[derive(Clone, Copy)]
pub enum Motion {
    Turn(Unit),
    Euler(Unit),
    Orient(Unit),
    Shift(Unit),
}

/// Assignments to x, y and z in terms of u and v.
pub struct Parametric {
    pub run: Unit,
    pub point: [Var; 3],
    pub parameters: [Var; 2],
    pub divisions: [Unit; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    RegularPolygon,
    Box,
    Cube,
    Tetrahedron,
    Octahedron,
    Dodecahedron,
    Icosahedron,
    Sphere,
    Ellipsoid,
    Cylinder,
    Cone,
    Torus,
}

pub enum Form {
    Point { at: Unit, radius: Unit, text: Option<Text>, offset: [Unit; 2] },
    Line { points: Unit, width: Unit, dash: Dash, is_segment: bool },
    Curve { path: Parametric, width: Unit, fill: Option<Color> },
    Face(Unit),
    Surface(Parametric),
    Text { at: Unit, text: Text },
    Body { body: Body, size: [Unit; 3], divisions: [Unit; 2] },
    Mesh(FileName),
    Macro(Vec<Solid>),
}

#[rustfmt::skip]
const BODIES: [(&str, Body); 12] = [
    ("regpoly", Body::RegularPolygon), ("box", Body::Box), ("cube", Body::Cube), ("tetrahedron", Body::Tetrahedron),
    ("octahedron", Body::Octahedron), ("dodecahedron", Body::Dodecahedron), ("icosahedron", Body::Icosahedron),
    ("sphere", Body::Sphere), ("ellipsoid", Body::Ellipsoid), ("cylinder", Body::Cylinder), ("cone", Body::Cone), ("torus", Body::Torus),
];

fn kinds() -> Vec<&'static str> {
    let others = ["point", "segment", "polygon", "curve", "triangle", "face", "surface", "text", "mesh", "macro"];
    others.into_iter().chain(BODIES.map(|(name, _)| name)).collect()
}

pub(super) fn add(reader: &mut Reader) {
    let space = reader.space(|space| matches!(space.kind, SpaceKind::Space3d(_)));
    let Some(solid) = read(reader) else { return };
    match &mut reader.build.spaces[space].kind {
        SpaceKind::Space3d(room) => room.solids.push(solid),
        _ => reader.warn(reader.span, Message::WrongSpace, None),
    }
}

fn read(reader: &mut Reader) -> Option<Solid> {
    let kind = reader.graphic_kind(&kinds(), "type=box width=2 length=2 height=2")?;
    reader.raw("space");
    let models = [("color", Model::Flat), ("wire", Model::Wire), ("light", Model::Light), ("metal", Model::Metal)];
    let placement = [
        turn(reader, "inirot"),
        reader.formula("inipos").map(Motion::Shift),
        reader.formula("orientation").map(Motion::Orient),
        turn(reader, "endrot"),
        reader.formula("endpos").map(Motion::Shift),
    ];
    Some(Solid {
        span: reader.span,
        form: form(reader, kind)?,
        color: reader.color_or("color", 0xeeffaa),
        back_color: reader.color_or("backcolor", 0x6090a0),
        model: reader.choice("model", &models).unwrap_or(Model::Flat),
        edges: reader.switchable_color("edges", 0x808080, false),
        split: reader.flag("split", false),
        draw_if: reader.formula("draw-if"),
        family: reader.family(),
        placement: placement.into_iter().flatten().collect(),
        face_colors: reader.formula("face-colors"),
        face_inset: reader.formula("face-inset"),
        handlers: reader.handlers(),
    })
}

fn turn(reader: &mut Reader, key: &str) -> Option<Motion> {
    let text = reader.text(key)?;
    Some(match text.trim().strip_prefix("Euler") {
        Some(angles) => Motion::Euler(reader.compile(&text.part(angles))),
        None => Motion::Turn(reader.compile(&text)),
    })
}

fn form(reader: &mut Reader, kind: &str) -> Option<Form> {
    Some(match kind {
        "point" => Form::Point {
            at: reader.geometry("(0,0,0)"),
            radius: reader.number("width", 0.0),
            text: reader.graphic_text(false, 18.0),
            offset: [reader.number("offset_dist", 10.0), reader.number("offset_angle", 270.0)],
        },
        "segment" | "polygon" => Form::Line {
            points: reader.geometry("(0,0,0)(1,1,1)"),
            width: reader.number("width", 1.0),
            dash: if kind == "segment" { reader.dash() } else { Dash::Solid },
            is_segment: kind == "segment",
        },
        "curve" => {
            Form::Curve { path: parametric(reader)?, width: reader.number("width", 1.0), fill: reader.color("fill") }
        }
        "triangle" | "face" => Form::Face(reader.geometry("(0,0,0)(0,1,0)(0,0,1)")),
        "surface" => Form::Surface(parametric(reader)?),
        "text" => Form::Text { at: reader.geometry("(0,0)"), text: reader.graphic_text(true, 18.0)? },
        "mesh" => Form::Mesh(reader.file_name("file")?),
        "macro" => Form::Macro(reader.macro_members("S", &kinds(), read)?),
        _ => {
            let (_, body) = BODIES.into_iter().find(|(name, _)| *name == kind)?;
            let sides = if body == Body::Torus {
                [("R", 2.0), ("r", 1.0), ("height", 2.0)]
            } else {
                [("width", 2.0), ("length", 2.0), ("height", 2.0)]
            };
            Form::Body {
                body,
                size: sides.map(|(key, default)| reader.number(key, default)),
                divisions: divisions(reader),
            }
        }
    })
}

fn divisions(reader: &mut Reader) -> [Unit; 2] {
    ["Nu", "Nv"].map(|key| reader.number(key, 7.0))
}

fn parametric(reader: &mut Reader) -> Option<Parametric> {
    let Some(text) = reader.text("expresion") else {
        reader.lacks("expresion", "expression=\"x=u y=v z=u*v\"");
        return None;
    };
    let block = reader.parse_statements(&separated(&text));
    Some(Parametric {
        run: reader.add_block(block),
        point: ["x", "y", "z"].map(|name| reader.var(name)),
        parameters: ["u", "v"].map(|name| reader.var(name)),
        divisions: divisions(reader),
    })
}

/// These assignments may be separated by mere spaces: a `;` goes before each `name=` that is outside brackets.
fn separated(text: &Snippet) -> Snippet {
    let mut depth = 0;
    text.rewrite(|rest| {
        let character = rest.chars().next()?;
        depth += i32::from(matches!(character, '(' | '[' | '{')) - i32::from(matches!(character, ')' | ']' | '}'));
        let (name, after) = rest.strip_prefix(' ').filter(|_| depth == 0)?.split_once('=')?;
        (is_name(name.trim_end_matches(':').trim_end()) && !after.starts_with('=')).then_some((1, ";"))
    })
}
