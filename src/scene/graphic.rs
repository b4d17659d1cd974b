//! 2D graphics.

use super::color::Color;
use super::command::Handlers;
use super::reader::Reader;
use super::space::SpaceKind;
use super::text::{FileName, Text};
use super::{Unit, Var};
use crate::diagnostic::{Message, Span};
use crate::syntax::{Binary, Expr, Kind, Name};

pub struct Graphic {
    pub span: Span,
    pub shape: Shape,
    pub color: Color,
    pub draw_if: Option<Unit>,
    /// Its coordinates are pixels.
    pub absolute: bool,
    pub background: bool,
    pub trace: Option<Color>,
    pub family: Option<Sweep>,
    pub text: Option<Text>,
    pub handlers: Handlers,
}

/// The values that a family's or a curve's variable takes.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub var: Var,
    pub values: Values,
}

#[derive(Clone, Copy)]
pub enum Values {
    Steps { interval: Unit, steps: Unit },
    Count(Unit),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dash {
    #[default]
    Solid,
    Dot,
    Long,
    LongAndDot,
}

pub struct Pen {
    pub width: Unit,
    pub dash: Dash,
    pub fill: Option<Color>,
}

pub enum Shape {
    Point { at: Unit, size: Unit },
    Segment { ends: Unit, size: Unit, pen: Pen },
    Arrow { ends: Unit, width: Unit, spear: Unit, inside: Color },
    Polygon { corners: Unit, pen: Pen },
    Rectangle { bounds: Unit, radius: Unit, pen: Pen },
    Arc(Arc),
    Curve { point: Unit, sweep: Sweep, pen: Pen },
    Equation { equation: Equation, width: Unit, fills: [Option<Color>; 2] },
    Sequence { point: Unit, var: Var, range: Unit, size: Unit },
    Text { at: Unit },
    Image(Image),
    Flood { at: Unit },
    Macro { members: Vec<Graphic>, turn: Unit, shift: Unit },
}

pub struct Arc {
    pub center: Unit,
    pub radius: Unit,
    pub ends: [Unit; 2],
    /// Ends that are pairs are directions, not points.
    pub directions: bool,
    /// It runs counter-clockwise from its first end, however long that is.
    pub directed: bool,
    pub pen: Pen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Cover,
    Contain,
    Stretch,
}

pub struct Image {
    pub at: Unit,
    pub file: FileName,
    pub turn: Option<Unit>,
    pub opacity: Option<Unit>,
    pub clip: Option<Unit>,
    pub fit: Option<(Unit, Fit)>,
    /// The part that is drawn, in pixels of the picture once it is fitted.
    pub piece: Option<Unit>,
    pub radius: Option<Unit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `y=f(x)`: the unit gives y.
    Graph,
    /// `x=g(y)`: the unit gives x.
    Sideways,
    /// The unit gives left − right.
    Implicit,
}

#[derive(Clone, Copy)]
pub struct Equation {
    pub form: Form,
    pub unit: Unit,
    pub vars: [Var; 2],
}

/// A field of the editable strip.
pub struct StripField {
    pub source: Name,
    pub editable: bool,
    pub edits: Edited,
    pub span: Span,
}

pub enum Edited {
    Equation(Unit),
    Points(Unit),
    Formula(Name),
}

/// Tells how an equation in the variables `x` and `y` is to be drawn, and what to evaluate for it.
pub fn classify(tree: Expr, [x, y]: [&str; 2]) -> (Form, Expr) {
    let [left, right] = match tree.kind {
        Kind::Binary(operator, sides) if operator.is_comparison() => *sides,
        kind => return (Form::Implicit, Expr { kind, span: tree.span }),
    };
    let is = |side: &Expr, variable: &str| matches!(&side.kind, Kind::Name(name) if &**name == variable);
    for (form, variable) in [(Form::Graph, y), (Form::Sideways, x)] {
        if is(&left, variable) && !right.any(|node| is(node, variable)) {
            return (form, right);
        }
        if is(&right, variable) && !left.any(|node| is(node, variable)) {
            return (form, left);
        }
    }
    (Form::Implicit, Expr::binary(Binary::Subtract, left, right))
}

const KINDS: [&str; 13] = [
    "point",
    "segment",
    "arrow",
    "polygon",
    "rectangle",
    "arc",
    "curve",
    "equation",
    "sequence",
    "text",
    "image",
    "fill",
    "macro",
];

pub(super) fn add(reader: &mut Reader) {
    let space = reader.space(|space| matches!(space.kind, SpaceKind::Plane(_)));
    let Some(graphic) = read(reader) else { return };
    match &mut reader.build.spaces[space].kind {
        SpaceKind::Plane(plane) => plane.graphics.push(graphic),
        _ => reader.warn(reader.span, Message::WrongSpace, None),
    }
}

fn read(reader: &mut Reader) -> Option<Graphic> {
    let kind = reader.graphic_kind(&KINDS, "type=point expression=(1,2)")?;
    reader.raw("space");
    Some(Graphic {
        span: reader.span,
        shape: shape(reader, kind)?,
        color: reader.color_or("color", 0x20303a),
        draw_if: reader.formula("draw-if"),
        absolute: reader.flag("abs_coord", kind == "text"),
        background: reader.flag("background", false),
        trace: reader.color("trace"),
        family: reader.family(),
        text: matches!(kind, "point" | "segment" | "arrow" | "arc" | "text")
            .then(|| {
                reader.graphic_text(kind == "text", if (1..5).contains(&reader.build.version) { 12.0 } else { 18.0 })
            })
            .flatten(),
        handlers: reader.handlers(),
    })
}

fn shape(reader: &mut Reader, kind: &str) -> Option<Shape> {
    Some(match kind {
        "point" => Shape::Point { at: reader.geometry("(0,0)"), size: reader.number("size", 2.0) },
        "segment" => {
            Shape::Segment { ends: reader.geometry("(0,0)(1,1)"), size: reader.number("size", 2.0), pen: reader.pen() }
        }
        "arrow" => Shape::Arrow {
            ends: reader.geometry("(0,0)(1,1)"),
            width: reader.number("width", 5.0),
            spear: reader.number("spear", 8.0),
            inside: reader.color_or("arrow", 0xee0022),
        },
        "polygon" => Shape::Polygon { corners: reader.geometry("(0,0)"), pen: reader.pen() },
        "rectangle" => Shape::Rectangle {
            bounds: reader.geometry("(0,0)"),
            radius: reader.number("border_radius", 0.0),
            pen: reader.pen(),
        },
        "arc" => Shape::Arc(arc(reader)),
        "curve" => {
            let point = reader.geometry("(0,0)");
            reader.offer_in_strip(Edited::Points(point));
            let parameter = reader.identifier("parameter").unwrap_or("t".into());
            Shape::Curve { point, sweep: reader.sweep(&parameter), pen: reader.pen() }
        }
        "equation" => {
            let Some(tree) = reader.tree("expresion") else {
                reader.lacks("expresion", "expression=y=sin(x)");
                return None;
            };
            let equation = reader.equation(tree);
            reader.offer_in_strip(Edited::Equation(equation.unit));
            Shape::Equation {
                equation,
                width: reader.number("width", 1.0),
                fills: ["fill+", "fill-"].map(|key| reader.color(key)),
            }
        }
        "sequence" => {
            let point = reader.geometry("(0,0)");
            reader.offer_in_strip(Edited::Points(point));
            Shape::Sequence {
                point,
                var: reader.var("n"),
                range: reader.formula_or("range", "[1,100]"),
                size: reader.number("size", 2.0),
            }
        }
        "text" => Shape::Text { at: reader.geometry("(0,0)") },
        "image" => Shape::Image(image(reader)?),
        "fill" => Shape::Flood { at: reader.geometry("(0,0)") },
        _ => {
            let members = reader.macro_members("G", &KINDS, read)?;
            let mut shape = Shape::Macro {
                members,
                turn: reader.number("inirot", 0.0),
                shift: reader.formula_or("inipos", "(0,0)"),
            };
            pass_down(&mut shape, reader.flag("abs_coord", false), reader.flag("background", false));
            shape
        }
    })
}

/// A macro's `abs_coord` and `background` go to all its members.
fn pass_down(shape: &mut Shape, absolute: bool, background: bool) {
    if let Shape::Macro { members, .. } = shape {
        for member in members {
            member.absolute |= absolute;
            member.background |= background;
            pass_down(&mut member.shape, absolute, background);
        }
    }
}

fn arc(reader: &mut Reader) -> Arc {
    let directed = reader
        .text("init")
        .and_then(|text| text.trim().strip_prefix("_(").map(|rest| text.trimmed().slice(1..rest.len() + 2)));
    let start = directed.as_ref().map(|text| reader.compile(text)).unwrap_or_else(|| reader.number("init", 0.0));
    Arc {
        center: reader.formula_or("center", "(0,0)"),
        radius: reader.number("radius", 1.0),
        ends: [start, reader.number("end", 90.0)],
        directions: reader.flag("vectors", false),
        directed: directed.is_some(),
        pen: reader.pen(),
    }
}

fn image(reader: &mut Reader) -> Option<Image> {
    let Some(file) = reader.media("file") else {
        reader.lacks("file", "file=photo.jpg");
        return None;
    };
    let fits = [("cover", Fit::Cover), ("contain", Fit::Contain), ("stretch", Fit::Stretch)];
    Some(Image {
        at: reader.geometry("(0,0)"),
        file,
        turn: reader.formula("inirot"),
        opacity: reader.formula("opacity"),
        clip: reader.formula("clip"),
        piece: reader.formula("piece"),
        fit: reader.formula("fit").map(|size| (size, reader.choice("fit-mode", &fits).unwrap_or(Fit::Cover))),
        radius: reader.is_scene_file().then(|| reader.formula("border_radius")).flatten(),
    })
}

impl Reader<'_, '_> {
    pub fn graphic_kind(&mut self, kinds: &[&'static str], example: &'static str) -> Option<&'static str> {
        if !self.has("type") {
            self.lacks("type", example);
        }
        let kind = self.choice("type", &kinds.iter().map(|kind| (*kind, *kind)).collect::<Vec<_>>());
        if kind.is_none() {
            self.skip_rest();
        }
        kind
    }

    /// The points of `expresion`. A scene file must give them.
    pub fn geometry(&mut self, default: &'static str) -> Unit {
        if self.is_native() && !self.has("expresion") {
            self.warn(
                self.span,
                Message::MissingAttribute { name: "expression" },
                crate::diagnostic::Hint::Write { example: default },
            );
        }
        self.formula_or("expresion", default)
    }

    pub fn equation(&mut self, tree: Expr) -> Equation {
        let (form, tree) = classify(tree, [&self.scoped("x"), &self.scoped("y")]);
        Equation { form, unit: self.add(tree), vars: ["x", "y"].map(|name| self.var(name)) }
    }

    pub fn dash(&mut self) -> Dash {
        let dashes = [("solid", Dash::Solid), ("dot", Dash::Dot), ("dash", Dash::Long), ("dash_dot", Dash::LongAndDot)];
        self.choice("lineDash", &dashes).unwrap_or_default()
    }

    fn pen(&mut self) -> Pen {
        Pen { width: self.number("width", 1.0), dash: self.dash(), fill: self.color("fill") }
    }

    fn sweep(&mut self, name: &str) -> Sweep {
        let values = self.formula(&format!("{name}.count")).map(Values::Count).unwrap_or_else(|| Values::Steps {
            interval: self.formula_or(&format!("{name}.interval"), "[0,1]"),
            steps: self.number(&format!("{name}.steps"), 8.0),
        });
        Sweep { var: self.var(name), values }
    }

    pub fn family(&mut self) -> Option<Sweep> {
        self.identifier("family").map(|name| self.sweep(&name))
    }

    fn offer_in_strip(&mut self, edits: Edited) {
        let editable = self.flag("editable", false);
        if self.flag("visible", self.build.version == 2) && self.build.prefix.is_empty() {
            let Some(text) = self.text("expresion") else { return };
            self.build.strip.push(StripField { source: text.trim().into(), editable, edits, span: text.span() });
        }
    }

    pub fn macro_members<T>(
        &mut self,
        class: &str,
        kinds: &[&str],
        read: impl Fn(&mut Reader) -> Option<T>,
    ) -> Option<Vec<T>> {
        let Some(file) = self.text("expresion") else {
            self.lacks("expresion", "type=macro expression=arrow.txt name=m");
            return None;
        };
        let name = self.word("name").unwrap_or_default();
        Some(self.build.expand_macro(&file, &name, class, |kind| kinds.contains(&kind), read))
    }
}
