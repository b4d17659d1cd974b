//! Spaces: their boxes, views and variables, and what each kind holds.

use super::color::Color;
use super::command::Handlers;
use super::graphic::Graphic;
use super::reader::Reader;
use super::solid::Solid;
use super::text::FileName;
use super::{Body, Function, FunctionId, Key, Method, Unit, Var};
use crate::diagnostic::{Hint, Span};
use crate::syntax::{Expr, Kind, Name, Stmt};

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Pixels(Unit),
    Percent(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    TopLeft,
    Stretch,
    Tile,
    Center,
}

pub struct Space {
    pub key: Key,
    pub span: Span,
    pub position: [Length; 2],
    pub size: [Option<Length>; 2],
    /// It is not cut down to the scene's edges.
    pub resizable: bool,
    pub draw_if: Option<Unit>,
    pub fixed: bool,
    pub scale: Unit,
    pub origin: [Length; 2],
    /// Its scale or origin is more than a number.
    pub has_computed_view: bool,
    pub background: Color,
    pub image: Option<(FileName, Placing)>,
    pub border: Border,
    pub sensitive: bool,
    pub handlers: Handlers,
    pub component: Option<Name>,
    pub vars: SpaceVars,
    pub kind: SpaceKind,
}

pub struct Border {
    pub width: f64,
    pub radius: f64,
    pub color: Color,
}

pub struct SpaceVars {
    pub size: [Var; 2],
    pub scale: Var,
    pub origin: [Var; 2],
    pub mouse: [Var; 2],
    pub pressed: Var,
    /// `mouse_clicked` and `clic_izquierdo`.
    pub clicked: [Var; 2],
    /// The names of the front and back layers.
    pub layers: [Var; 2],
    pub clears_front: Var,
}

pub enum SpaceKind {
    Plane(Box<Plane>),
    Space3d(Box<Space3d>),
    /// Another page.
    Frame(Option<FileName>),
}

pub struct Plane {
    pub fine: Option<Color>,
    pub coarse: Option<Color>,
    pub axes: Option<Color>,
    pub numbers: bool,
    /// `None` removes that axis.
    pub captions: [Option<Name>; 2],
    pub readout: Option<Color>,
    pub graphics: Vec<Graphic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Sort,
    Painter,
    Depth,
}

/// A 3D space.
pub struct Space3d {
    pub order: Order,
    pub split: bool,
    pub orientation: Option<Unit>,
    /// `rot.z` and `rot.y`.
    pub turn: [Var; 2],
    pub eye: [Var; 3],
    pub observer: Var,
    /// `userIlum.dim`, `.I`, `.x`, `.y` and `.z`.
    pub light: [Var; 5],
    /// `_X3D2D_` and `_Y3D2D_`.
    pub projections: [FunctionId; 2],
    pub solids: Vec<Solid>,
}

impl Reader<'_, '_> {
    /// Without `computed`, anything but a number or a percentage counts as absent.
    fn length(&mut self, key: &str, computed: bool) -> Option<Length> {
        let text = self.text(key)?;
        if let Some(Ok(percent)) = text.trim().strip_suffix('%').map(|number| number.trim().parse::<f64>()) {
            return Some(Length::Percent(if percent.is_finite() { percent } else { 0.0 }));
        }
        match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Some(Length::Pixels(self.constant(number))),
            _ if computed => Some(Length::Pixels(self.compile(&text))),
            _ => {
                self.bad_value(key, &text, Hint::Write { example: "300  50%" });
                None
            }
        }
    }
}

pub(super) fn read(reader: &mut Reader) -> Space {
    let id = reader.word("id").unwrap_or_default();
    let prefix = if id.is_empty() || reader.build.version == 2 { String::new() } else { format!("{id}.") };
    let mut var = |name: &str| reader.var(&format!("{prefix}{name}"));
    let vars = SpaceVars {
        size: ["_w", "_h"].map(&mut var),
        scale: var("escala"),
        origin: ["Ox", "Oy"].map(&mut var),
        mouse: ["mouse_x", "mouse_y"].map(&mut var),
        pressed: var("mouse_pressed"),
        clicked: ["mouse_clicked", "clic_izquierdo"].map(&mut var),
        layers: ["image", "back"].map(|name| reader.var(&format!("{id}.{name}"))),
        clears_front: reader.var(&format!("{id}._refresh_back_")),
    };
    reader.build.code.methods.insert(format!("{id}.download_image").into(), Method::NeedsBrowser);
    let kinds = [("R2", 2), ("2D", 2), ("R3", 3), ("3D", 3), ("HTMLIFrame", 0), ("AP", 0)];
    let kind = match (reader.choice("type", &kinds), reader.flag("R3", false)) {
        (Some(0), _) => frame(reader, &id),
        (Some(3), _) | (_, true) => SpaceKind::Space3d(Box::new(room(reader, &id, &vars))),
        _ => SpaceKind::Plane(Box::new(plane(reader))),
    };
    let is_scene_file = reader.is_scene_file();
    let resizable = reader.flag("resizable", false);
    let mut or_zero = |key, computed| reader.length(key, computed).unwrap_or(Length::Percent(0.0));
    let (position, origin) =
        (["x", "y"].map(|key| or_zero(key, true)), ["O.x", "O.y"].map(|key| or_zero(key, is_scene_file)));
    let placings = [
        ("topleft", Placing::TopLeft),
        ("stretch", Placing::Stretch),
        ("patch", Placing::Tile),
        ("imgcenter", Placing::Center),
    ];
    let placing = reader.choice("bg_display", &placings).unwrap_or(Placing::TopLeft);
    let scale = match reader.length("scale", is_scene_file) {
        Some(Length::Pixels(scale)) => scale,
        _ => reader.constant(48.0),
    };
    Space {
        key: reader.build.key("space", &id),
        span: reader.span,
        position,
        size: ["width", "height"].map(|key| reader.length(key, resizable || is_scene_file)),
        resizable,
        draw_if: reader.formula("draw-if"),
        fixed: reader.flag("fixed", false),
        scale,
        origin,
        has_computed_view: ["scale", "O.x", "O.y"]
            .into_iter()
            .filter_map(|key| reader.word(key))
            .any(|text| text.trim_end_matches('%').trim().parse::<f64>().is_err()),
        background: reader.color_or("background", 0xffffff),
        image: reader.media("image").map(|image| (image, placing)),
        border: Border {
            width: reader.literal("border_width").unwrap_or(0.0).max(0.0),
            radius: reader.literal("border_radius").unwrap_or(0.0).max(0.0),
            color: reader.color_or("border_color", 0x000000),
        },
        sensitive: reader.flag("sensitive_to_mouse_movements", false),
        handlers: reader.handlers(),
        component: reader.word("cID"),
        vars,
        kind,
    }
}

fn plane(reader: &mut Reader) -> Plane {
    let is_old = reader.build.version == 2;
    let fine = reader.switchable_color("net", 0xb8c4c8, true);
    let coarse = reader.switchable_color("net10", 0x889498, fine.is_some() || !reader.is_native());
    let captions = ["x-axis", "y-axis"].map(|key| match reader.word(key) {
        Some(caption) => Some(caption).filter(|caption| !reader.is(caption, "no")),
        None => (!is_old).then(Name::default),
    });
    Plane {
        coarse: coarse.filter(|_| !is_old || fine.is_some()),
        fine,
        axes: reader.switchable_color("axes", 0x405860, true),
        numbers: reader.flag("numbers", false),
        captions,
        readout: reader.switchable_color("text", 0x405860, false),
        graphics: Vec::new(),
    }
}

fn frame(reader: &mut Reader, id: &str) -> SpaceKind {
    let index = reader.build.spaces.len();
    let methods = [
        ("set", Method::FrameSet(index)),
        ("update", Method::FrameUpdate(index)),
        ("exec", Method::FrameExec(index)),
        ("changeConf", Method::NeedsBrowser),
        ("changeContent", Method::NeedsBrowser),
    ];
    reader.build.code.methods.extend(methods.map(|(name, method)| (format!("{id}.{name}").into(), method)));
    SpaceKind::Frame(reader.file_name("file"))
}

fn room(reader: &mut Reader, id: &str, vars: &SpaceVars) -> Space3d {
    let mut var = |name: &str| reader.var(&format!("{id}.{name}"));
    let (turn, eye) = (["rot.z", "rot.y"].map(&mut var), ["Ojo.x", "Ojo.y", "Ojo.z"].map(&mut var));
    let light = ["userIlum.dim", "userIlum.I", "userIlum.x", "userIlum.y", "userIlum.z"].map(&mut var);
    let observer = var("observador");
    let orientation = reader.formula("orientation");
    let camera = [&vars.size[..], &vars.origin, &[vars.scale], &turn, &eye].concat();
    let projections = [("_X3D2D_", "#x"), ("_Y3D2D_", "#y")].map(|(name, builtin)| {
        let (code, span) = (&mut reader.build.code, reader.span);
        let parameters: Vec<Name> = vec!["#1".into(), "#2".into(), "#3".into()];
        let names = parameters.iter().chain(camera.iter().map(|var| code.name(*var)));
        let mut arguments: Vec<_> = names.map(|name| Expr::name(name, span)).collect();
        if let Some(Body::Formula(tree)) = orientation.map(|unit| &code.units[unit.0 as usize].body) {
            arguments.push(tree.clone());
        }
        let result = Expr { kind: Kind::Call(builtin.into(), arguments), span };
        let function = Function::formula(format!("{id}.{name}").into(), result, reader.dialect);
        code.define(Function { is_formula: false, parameters, body: Stmt::Block(Vec::new()), ..function })
    });
    let orders = [
        ("sort", Order::Sort),
        ("order", Order::Sort),
        ("ray trace", Order::Sort),
        ("painter", Order::Painter),
        ("depth", Order::Depth),
    ];
    Space3d {
        order: reader.choice("render", &orders[..if reader.is_scene_file() { 5 } else { 4 }]).unwrap_or(Order::Sort),
        split: reader.flag("split", false),
        orientation,
        turn,
        eye,
        observer,
        light,
        projections,
        solids: Vec::new(),
    }
}
