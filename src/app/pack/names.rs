//! Finds each place where a scene uses a file, and works out what can be known of the name without playing.
//!
//! A variable is taken to hold anything that is assigned to it anywhere, in any order.

use std::collections::{BTreeSet, HashMap};

use crate::diagnostic::Span;
use crate::scene::auxiliary::AuxiliaryKind;
use crate::scene::builtins::{self, Builtin, Filing, Listing};
use crate::scene::command::Action;
use crate::scene::control::Widget;
use crate::scene::space::SpaceKind;
use crate::scene::text::{FileName, Part, Template};
use crate::scene::{Body, Function, Method, Scene, Unit};
use crate::syntax::{Binary, Expr, Kind, Stmt, markup};

/// Past any of these, a name counts as unknown.
const MOST_NODES: usize = 5000;
const MOST_DEPTH: usize = 100;
const MOST_SHAPES: usize = 500;

/// What is known of a value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Exact(String),
    /// A text with anything between this start and this end.
    Between {
        start: String,
        end: String,
    },
    /// One of the names that `images` has given.
    Listed,
    Number,
}

type Shapes = BTreeSet<Shape>;

impl Shape {
    const UNKNOWN: Self = Self::Between { start: String::new(), end: String::new() };

    pub fn start(&self) -> &str {
        match self {
            Self::Exact(start) | Self::Between { start, .. } => start,
            Self::Listed | Self::Number => "",
        }
    }

    fn end(&self) -> &str {
        match self {
            Self::Exact(end) | Self::Between { end, .. } => end,
            Self::Listed | Self::Number => "",
        }
    }

    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Number, Self::Number) => Self::Number,
            (Self::Exact(left), Self::Exact(right)) => Self::Exact(format!("{left}{right}")),
            (Self::Exact(left), _) => {
                Self::Between { start: format!("{left}{}", other.start()), end: other.end().into() }
            }
            (_, Self::Exact(right)) => {
                Self::Between { start: self.start().into(), end: format!("{}{right}", self.end()) }
            }
            _ => Self::Between { start: self.start().into(), end: other.end().into() },
        }
    }
}

/// What a name is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    File,
    /// A file or a folder that `exists` asks about, and that need not be there.
    Optional,
    /// A picture that may have others beside it, for when the button is under the pointer or pressed.
    Button,
    /// A video, which may be there in other formats too, and with a picture to show before it plays.
    Video,
    Frame,
    /// An address to open.
    Link,
    /// A folder, for its pictures.
    Images,
    /// A folder, for the names of its folders.
    Folders,
}

/// A place where a scene uses a file or a folder, and the names that it may give there.
pub struct Use {
    pub span: Span,
    pub purpose: Purpose,
    pub shapes: Shapes,
}

pub fn uses(scene: &Scene) -> Vec<Use> {
    let origins = Origins::of(scene);
    let shapes_of = |tree: Option<&Expr>| match tree {
        Some(tree) => Search { origins: &origins, open: Vec::new(), nodes: 0, depth: 0 }.shapes(tree, &HashMap::new()),
        None => Shapes::new(),
    };
    let mut uses = Vec::new();
    for file in &scene.file_names {
        let shapes = match file {
            FileName::Literal(name, _) => [Shape::Exact(name.to_string())].into(),
            FileName::Computed(unit, _) => shapes_of(formula(scene, *unit)),
        };
        uses.push(Use { span: file.span(), purpose: purpose_at(scene, file.span()), shapes });
    }
    for action in actions(scene) {
        let Action::Open { address: Template::Plain(parts), span, .. } = action else { continue };
        let shapes = match &parts[..] {
            [Part::Markup(text)] => [Shape::Exact(markup::plain(text))].into(),
            [Part::Value(unit)] => shapes_of(formula(scene, *unit)),
            _ => continue,
        };
        uses.push(Use { span: *span, purpose: Purpose::Link, shapes });
    }
    scene.code.each_expr(&mut |tree, _| {
        tree.walk(&mut |node| {
            let Kind::Call(name, arguments) = &node.kind else { return };
            let purpose = match origins.builtin(name) {
                Some(Builtin::File(Filing::Images)) => Purpose::Images,
                Some(Builtin::File(Filing::Folders)) => Purpose::Folders,
                Some(Builtin::File(Filing::Exists)) => Purpose::Optional,
                Some(Builtin::Method(Method::PlayFile)) => Purpose::File,
                Some(Builtin::File(function)) if function.reads_a_file() => Purpose::File,
                _ => return,
            };
            uses.push(Use { span: node.span, purpose, shapes: shapes_of(arguments.first()) });
        })
    });
    uses
}

fn actions(scene: &Scene) -> impl Iterator<Item = &Action> {
    let of_events = scene.auxiliaries.iter().filter_map(|auxiliary| match &auxiliary.kind {
        AuxiliaryKind::Event { action, .. } => action.as_ref(),
        _ => None,
    });
    scene.controls.iter().filter_map(|control| control.action.as_ref()).chain(of_events)
}

/// The purpose of the attribute whose value is at `span`.
fn purpose_at(scene: &Scene, span: Span) -> Purpose {
    let is_here = |file: &Option<FileName>| file.as_ref().is_some_and(|file| file.span() == span);
    if scene.spaces.iter().any(|space| matches!(&space.kind, SpaceKind::Frame(file) if is_here(file))) {
        return Purpose::Frame;
    }
    let of_control = scene.controls.iter().find_map(|control| match &control.widget {
        Widget::Button(button) if is_here(&button.image) => Some(Purpose::Button),
        Widget::Media(media) if media.is_video && is_here(&media.file) => Some(Purpose::Video),
        _ => None,
    });
    of_control.unwrap_or(Purpose::File)
}

fn formula(scene: &Scene, unit: Unit) -> Option<&Expr> {
    match &scene.code.units[unit.0 as usize].body {
        Body::Formula(tree) => Some(tree),
        Body::Statements(_) => None,
    }
}

/// Where the values of a scene's variables come from.
struct Origins<'a> {
    scene: &'a Scene,
    /// What is assigned to each variable or to its cells, or passed for a parameter of that name.
    assigned: HashMap<&'a str, Vec<&'a Expr>>,
    /// What else a variable may hold, such as the contents of a file.
    given: HashMap<&'a str, Shapes>,
    functions: HashMap<&'a str, &'a Function>,
}

impl<'a> Origins<'a> {
    fn of(scene: &'a Scene) -> Self {
        let mut origins = Self { scene, assigned: HashMap::new(), given: HashMap::new(), functions: HashMap::new() };
        for function in &scene.code.functions {
            if function.is_formula {
                origins.assign(&function.name, &function.result);
            } else {
                origins.functions.insert(&function.name, function);
            }
        }
        origins.add_entries();
        scene.code.each_expr(&mut |tree, _| tree.walk(&mut |node| origins.add_node(node)));
        for block in scene.code.blocks() {
            block.walk(&mut |statement| match statement {
                Stmt::Local(target, value)
                | Stmt::For { counter: target, from: value, .. }
                | Stmt::ForEach { item: target, items: value, .. } => {
                    origins.assign_to(target, value);
                }
                _ => {}
            });
        }
        origins
    }

    fn add_entries(&mut self) {
        let scene = self.scene;
        for auxiliary in &scene.auxiliaries {
            match auxiliary.kind {
                AuxiliaryKind::Constant { var, value } => {
                    self.assigned.entry(scene.code.name(var)).or_default().extend(formula(scene, value));
                }
                AuxiliaryKind::Vector { var, file: Some(_), .. } | AuxiliaryKind::Matrix { var, file: Some(_), .. } => {
                    self.given.insert(scene.code.name(var), [Shape::UNKNOWN].into());
                }
                _ => {}
            }
        }
        for control in &scene.controls {
            let is_typed = matches!(control.widget, Widget::Field { .. } | Widget::Area { .. });
            self.given
                .insert(scene.code.name(control.var), [if is_typed { Shape::UNKNOWN } else { Shape::Number }].into());
        }
        // The layer of a space is a picture that is in no file.
        for layer in scene.spaces.iter().flat_map(|space| space.vars.layers) {
            self.given.insert(scene.code.name(layer), Shapes::new());
        }
    }

    fn add_node(&mut self, node: &'a Expr) {
        match &node.kind {
            Kind::Assign(sides) => self.assign_to(&sides[0], &sides[1]),
            Kind::Call(name, arguments) => {
                let Some(function) = self.functions.get(&**name).copied() else { return };
                for (parameter, argument) in function.parameters.iter().zip(arguments) {
                    self.assign(parameter, argument);
                }
            }
            _ => {}
        }
    }

    fn assign(&mut self, name: &'a str, value: &'a Expr) {
        self.assigned.entry(name).or_default().push(value);
    }

    fn assign_to(&mut self, target: &'a Expr, value: &'a Expr) {
        if let Some(name) = target.assigned_name() {
            self.assign(name, value);
        }
    }

    /// The built-in function of this name, unless the scene has its own.
    fn builtin(&self, name: &str) -> Option<Builtin> {
        builtins::function(name, self.scene.dialect).filter(|_| !self.functions.contains_key(name))
    }
}

/// The values of the parameters of the call that is being followed.
type Arguments<'a> = HashMap<&'a str, Shapes>;

/// Follows one expression back to its texts.
struct Search<'a> {
    origins: &'a Origins<'a>,
    /// The variables that are being followed. One that leads back to itself adds nothing new.
    open: Vec<&'a str>,
    nodes: usize,
    depth: usize,
}

impl<'a> Search<'a> {
    /// What an expression may give. A vector counts as any of its cells.
    fn shapes(&mut self, tree: &'a Expr, arguments: &Arguments<'a>) -> Shapes {
        self.nodes += 1;
        if self.nodes > MOST_NODES || self.depth > MOST_DEPTH {
            return [Shape::UNKNOWN].into();
        }
        self.depth += 1;
        let shapes = match &tree.kind {
            Kind::Text(text) => [Shape::Exact(text.to_string())].into(),
            Kind::Name(name) | Kind::Element(name, _) => self.variable(name, arguments),
            Kind::Call(name, passed) => self.call(name, passed, arguments),
            Kind::Index(parts) => self.shapes(&parts[0], arguments),
            Kind::Current => [Shape::UNKNOWN].into(),
            Kind::Binary(Binary::Add, sides) => {
                sum(self.shapes(&sides[0], arguments), self.shapes(&sides[1], arguments))
            }
            Kind::Choice(parts) => self.any_of(&parts[1..], arguments),
            Kind::Assign(sides) => self.shapes(&sides[1], arguments),
            Kind::Number(_)
            | Kind::Unary(..)
            | Kind::Binary(..)
            | Kind::Comparisons(..)
            | Kind::Points(_)
            | Kind::Missing => [Shape::Number].into(),
        };
        self.depth -= 1;
        shapes
    }

    fn any_of(&mut self, trees: impl IntoIterator<Item = &'a Expr>, arguments: &Arguments<'a>) -> Shapes {
        trees.into_iter().flat_map(|tree| self.shapes(tree, arguments)).collect()
    }

    fn variable(&mut self, name: &'a str, arguments: &Arguments<'a>) -> Shapes {
        if let Some(shapes) = arguments.get(name) {
            return shapes.clone();
        }
        if self.open.contains(&name) {
            return Shapes::new();
        }
        let (assigned, given) = (self.origins.assigned.get(name), self.origins.given.get(name));
        if assigned.is_none() && given.is_none() {
            return [Shape::UNKNOWN].into();
        }
        self.open.push(name);
        let mut shapes = self.any_of(assigned.into_iter().flatten().copied(), &Arguments::new());
        self.open.pop();
        shapes.extend(given.into_iter().flatten().cloned());
        shapes
    }

    fn call(&mut self, name: &str, passed: &'a [Expr], arguments: &Arguments<'a>) -> Shapes {
        if let Some(function) = self.origins.functions.get(name).copied() {
            let parameters = function.parameters.iter().zip(passed);
            let own = parameters.map(|(parameter, tree)| (&**parameter, self.shapes(tree, arguments))).collect();
            let mut results = vec![&function.result];
            function.body.walk(&mut |statement| {
                if let Stmt::Return(result) = statement {
                    results.push(result);
                }
            });
            return self.any_of(results, &own);
        }
        match self.origins.builtin(name) {
            Some(Builtin::File(Filing::Images)) => [Shape::Listed].into(),
            Some(Builtin::List(Listing::Vector | Listing::Append | Listing::Slice | Listing::Shuffle)) => {
                self.any_of(passed, arguments)
            }
            Some(Builtin::List(Listing::Sort | Listing::Reverse | Listing::Remove)) => {
                self.any_of(passed.first(), arguments)
            }
            Some(Builtin::List(Listing::Insert)) => self.any_of(passed, arguments),
            Some(Builtin::RandomInt | Builtin::Gcd | Builtin::List(Listing::Sum)) => [Shape::Number].into(),
            Some(Builtin::Math(_) | Builtin::Min | Builtin::Max | Builtin::Random | Builtin::List(Listing::Zeros)) => {
                [Shape::Number].into()
            }
            _ => [Shape::UNKNOWN].into(),
        }
    }
}

/// What `+` may give. A side of which nothing is known is a variable that is being added to, as in `s = s + 'a'`.
fn sum(mut left: Shapes, mut right: Shapes) -> Shapes {
    for side in [&mut left, &mut right] {
        if side.is_empty() || side.len() > MOST_SHAPES {
            *side = [Shape::UNKNOWN].into();
        }
    }
    if left.len() * right.len() > MOST_SHAPES {
        right = [Shape::UNKNOWN].into();
    }
    let sums = left.iter().flat_map(|left| right.iter().map(|right| left.plus(right)));
    // A text that doubles at each step would soon fill memory, and names no file.
    sums.map(|shape| if shape.start().len() + shape.end().len() > 1000 { Shape::UNKNOWN } else { shape }).collect()
}
