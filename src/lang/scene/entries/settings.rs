//! What belongs to the scene as a whole: its size and title, the border regions, the animations and its saved games.

use super::part::RECORDED;
use super::text::Template;
use crate::diagnostic::{Language, Span};
use crate::scene::code::{Unit, Var};
use crate::scene::generation::Origin;
use crate::syntax::Name;

/// The size of a scene that gives none, in pixels.
pub(crate) const USUAL_WIDTH: f64 = 970.0;
pub(crate) const USUAL_HEIGHT: f64 = 550.0;

/// The `Scene` entry, or the params and attributes with which a page says the same.
pub struct Settings {
    pub span: Span,
    pub title: Option<Template>,
    pub width: Unit,
    pub height: Unit,
    pub decimal_symbol: Name,
    /// For the converter to write again. Its effects are all in `Habits`.
    pub(crate) origin: Origin,
    /// The language of the standard buttons.
    pub language: Language,
    /// The user may open the panel of `external` controls.
    pub has_panel: bool,
    /// The scene takes the window's size, instead of being scaled to fit.
    pub covers: bool,
    /// In a browser the scene is scaled to the window, as it always is on the desktop.
    pub fits: bool,
    /// The scene's code calls `key.down`.
    pub reads_held_keys: bool,
    /// The variables of `keeps`.
    pub kept: Vec<Var>,
    pub saving: Saving,
    /// `DJS.container_w` and `DJS.container_h`.
    pub container: [Var; 2],
    /// For each of `PUBLISHED`, its variable, unless the scene has taken that name for itself.
    pub(crate) published: Vec<Option<Var>>,
}

/// What a saved game holds, and when one may be saved or loaded.
#[derive(Default)]
pub struct Saving {
    pub id: Option<Name>,
    /// Those of all the parts.
    pub names: Vec<Var>,
    pub valid: Option<Unit>,
    pub on_save: Option<Unit>,
    pub on_load: Option<Unit>,
    pub unsaved: Option<Unit>,
}

macro_rules! published {
    ($($variant:ident $name:literal),* $(,)?) => {
        /// The variables through which the player tells a scene file what is happening.
        #[derive(Clone, Copy)]
        pub enum Published { $($variant),* }

        /// The names of the `Published` variables, in the same order.
        pub const PUBLISHED: &[&str] = &[$($name),*];
    };
}

published! {
    Time "scene.time", Delta "scene.dt", Width "scene.w", Height "scene.h", Language "scene.language",
    X "pointer.x", Y "pointer.y", Z "pointer.z", PixelX "pointer.px", PixelY "pointer.py",
    MovedX "pointer.dx", MovedY "pointer.dy", Button "pointer.button", Face "pointer.face", Wheel "pointer.wheel", Carried "pointer.carried",
    Key "key.name", DialogText "dialog.text", DialogNumber "dialog.number", SaveName "save.name",
    Step "scene.step",
    Steps "scene.steps",
    Held "scene.held",
    Copy "scene.copy",
    Answers "scene.answers",
    Score "scene.score",
    Max "scene.max",
}

/// Whether the player sets this variable, for the scene or for one of its activities.
pub fn is_published(name: &str) -> bool {
    let is_recorded = |own: &&str| name.strip_suffix(own).is_some_and(|start| start.is_empty() || start.ends_with('.'));
    PUBLISHED.contains(&name) || RECORDED.iter().any(is_recorded)
}

impl Settings {
    /// The variable in which to publish something, if the scene has left it to the player.
    pub fn var(&self, published: Published) -> Option<Var> {
        self.published[published as usize]
    }
}

/// The `Buttons` entry: the strips of controls along the edges.
pub struct Bars {
    /// Which standard buttons there are: `about`, `config`, `init` and `clear`.
    pub stock: [bool; 4],
    pub rows_north: usize,
    pub rows_south: usize,
    pub width_east: f64,
    pub width_west: f64,
    pub row_height: f64,
}

impl Default for Bars {
    fn default() -> Self {
        Self { stock: [false; 4], rows_north: 0, rows_south: 0, width_east: 125.0, width_west: 125.0, row_height: 23.0 }
    }
}

/// An `Animation` entry.
pub struct Animation {
    /// Its `id`, which may be empty, after the prefix of its part.
    pub id: Name,
    pub part: usize,
    pub delay: Unit,
    pub auto: bool,
    pub repeats: bool,
    pub init: Option<Unit>,
    pub step: Option<Unit>,
    pub condition: Unit,
    /// The animation starts again by itself whenever `condition` holds.
    pub wakes: bool,
}
