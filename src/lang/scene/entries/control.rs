//! Controls: what each kind stores, and where it stands.

use super::answer::Answer;
use super::color::Color;
use super::command::Action;
use super::file_name::FileName;
use super::graphic::Equation;
use super::text::{Anchor, NumberFormat, Part, Template, Text};
use crate::assets::Font;
use crate::diagnostic::Span;
use crate::holds;
use crate::primitives::Rgba;
use crate::scene::code::{Unit, Var};
use crate::scene::key::Key;
use crate::syntax::Name;

/// A `C_` entry, or a standard button.
pub struct Control {
    pub key: Key,
    pub span: Span,
    /// The number of the control's screen, or `None` if it is above all screens.
    pub screen: Option<usize>,
    pub var: Var,
    pub widget: Widget,
    pub region: Region,
    /// The index of the control's space. Above all screens, `screens::host_space` may show the control in another.
    pub space: usize,
    /// The flow gives the control its box, on the page.
    pub flows: bool,
    /// An interior control's box, or a graphic control's first position.
    pub place: Option<Unit>,
    /// The first value, or what a button stores when it is pressed.
    pub value: Option<Unit>,
    /// The control has no `value`, and so keeps what the auxiliaries give its variable at the start.
    pub takes_value_from_scene: bool,
    pub label: Option<Template>,
    /// What a screen reader calls the control, in place of its label.
    pub spoken_name: Option<Template>,
    pub format: NumberFormat,
    pub draw_if: Option<Unit>,
    pub active_if: Option<Unit>,
    pub action: Option<Action>,
    /// What Enter runs in the control's field, after the action.
    pub on_enter: Option<Unit>,
    pub font: Font,
    pub font_size: Option<Unit>,
    /// The label's background colour and its text colour.
    pub label_colors: [Color; 2],
    /// The `cID` by which an RTF text places the control in a line.
    pub component: Option<Name>,
}

/// The size of the font of a text area that gives none, in pixels.
pub const AREA_FONT_SIZE: f32 = 14.0;

/// The size of the font of most controls that give none, by the height of their box.
pub fn font_size_for_height(height: f32) -> f32 {
    [(15.0, 9.0), (17.0, 10.0), (20.0, 11.0), (24.0, 12.0)]
        .into_iter()
        .find(|(below, _)| height < *below)
        .map_or((2.0 + 7.0 * height.min(50.0) / 16.0).floor(), |(_, font_size)| font_size)
}

/// Where a control stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    North,
    South,
    East,
    West,
    Interior,
    External,
    /// A standard button, in the order of `Bars::stock`.
    Stock(usize),
}

/// The numbers that a control may hold, and how it shows them.
pub struct Range {
    pub min: Unit,
    pub max: Unit,
    pub step: Unit,
    /// The value keeps to a step.
    pub discrete: bool,
    /// The control has no `decimals`, and shows as many as its first value, its step and its limits need.
    pub widens_decimals: bool,
    /// Neither stepping nor rounding may take the value past a limit.
    pub has_firm_limits: bool,
    pub exponential: bool,
    pub shows_field: bool,
}

/// Where a spinner's arrows are, beside its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrows {
    StackedLeft,
    StackedRight,
    Left,
    Right,
    Around,
}

pub struct MenuOption {
    pub text: Template,
    pub value: f64,
}

/// What each kind of control has of its own.
pub enum Widget {
    Spinner { range: Range, arrows: Arrows, images: [Option<FileName>; 2] },
    Field { range: Range, only_text: bool, answer: Option<FieldAnswer>, active: [Var; 2], math: Option<MathField> },
    Menu { range: Range, options: Vec<MenuOption>, chosen_text: Var, answer: Option<(f64, Var)> },
    Bar { range: Range, is_slider: bool, colors: [Color; 2] },
    Button(Box<Button>),
    Checkbox { on_right: bool, group: Option<Var> },
    Area { text: Name, answer: Option<Name> },
    Handle(Box<Handle>),
    Media(Media),
}

/// The `answer` of a plain field, and the variables that receive the verdict.
pub struct FieldAnswer {
    pub answer: Answer,
    /// The answer read as texts. It is used if reading the scene shows that its words are not names of variables.
    pub as_words: Option<Answer>,
    pub ok: Var,
    /// The variables `valid` and `equivalent`, which a page does not have.
    pub valid_and_equivalent: Option<[Var; 2]>,
}

/// What a field of `type=math` has besides its text.
pub struct MathField {
    /// The answer's text and values. Empty if the field has no answer.
    pub answer: Vec<Part>,
    pub answer_span: Span,
    /// An expression that gives the name of the required form.
    pub form: Option<Unit>,
    pub valid: Var,
    pub equivalent: Var,
    pub ok: Var,
}

/// A shadow of a button or of its text.
#[derive(Clone, Copy)]
pub struct BoxShadow {
    pub color: Rgba,
    pub offset: [f32; 2],
    pub blur: f32,
}

/// The look of a button.
pub struct Button {
    /// The classes by which its own page's stylesheet draws it.
    pub class: Option<Name>,
    /// The text has a line round it in the colour of the face.
    pub has_face_outline: bool,
    pub face: Color,
    /// The colour of the button's text.
    pub ink: Color,
    /// The button gives no colour for its text, so in a theme it gets one that can be read on its face.
    pub has_usual_ink: bool,
    /// A font size that the old `_COLORES_` form gives.
    pub size: Option<f32>,
    pub flat: bool,
    pub underlined: bool,
    /// The button's action repeats while it is held.
    pub repeats: bool,
    /// The colour and width of a line round the text.
    pub outline: Option<(Color, f32)>,
    pub text_anchor: Anchor,
    pub image: Option<FileName>,
    pub image_anchor: Anchor,
    pub image_size: [Option<f32>; 2],
    /// The colour and width of the border.
    pub border: (Rgba, f32),
    pub radius: f32,
    /// The colour of the face while the pointer is over it.
    pub over: Option<Rgba>,
    pub down: Option<Rgba>,
    pub inactive: Option<Rgba>,
    pub shadow: Option<BoxShadow>,
    pub inner_shadow: Option<BoxShadow>,
    pub text_shadow: Option<BoxShadow>,
}

/// A graphic control: a point that the user drags.
pub struct Handle {
    pub position: [Var; 2],
    pub active: [Var; 2],
    pub size: Unit,
    /// The ring's colour and the disc's colour.
    pub colors: [Color; 2],
    pub image: Option<FileName>,
    pub text: Option<Template>,
    pub trace: Option<Color>,
    /// Its text or its name, as a scene with geometry shows it.
    pub label: Option<Text>,
    /// The step of the grid to which a drag rounds it.
    pub snap: Option<Unit>,
    pub constraint: Option<Constraint>,
}

/// The curve or the region that a graphic control keeps to.
pub struct Constraint {
    pub equation: Equation,
    /// For an inequality, the sign that left − right must have.
    pub sign: Option<f64>,
    /// It compares nothing, so its value may be a line, a circle or a polygon.
    pub may_be_a_figure: bool,
}

/// A sound or a video.
pub struct Media {
    pub file: Option<FileName>,
    pub is_video: bool,
    pub autoplay: bool,
    pub repeats: bool,
    pub playing: Var,
    pub time: Var,
    pub duration: Var,
}

impl Widget {
    pub fn math(&self) -> Option<&MathField> {
        if let Self::Field { math, .. } = self { math.as_ref().filter(|_| holds::LATEX) } else { None }
    }

    pub fn range(&self) -> Option<&Range> {
        match self {
            Self::Spinner { range, .. }
            | Self::Field { range, .. }
            | Self::Menu { range, .. }
            | Self::Bar { range, .. } => Some(range),
            _ => None,
        }
    }
}

/// Splits a menu's option, written `text[value]`. The value is the option's index if it has none.
pub fn option_parts(option: &str, index: usize) -> (&str, f64) {
    let valued = option
        .trim_end()
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once('['))
        .filter(|(text, _)| !text.trim().is_empty());
    valued.and_then(|(text, value)| Some((text, value.trim().parse().ok()?))).unwrap_or((option, index as f64))
}
