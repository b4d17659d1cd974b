//! Screens: groups of entries, of which one exists at a time.

use super::graphic::Graphic;
use super::space::{Space, SpaceKind};
use crate::arrange::Arrange;
use crate::diagnostic::{Diagnostic, Hint, Message, Span, suggest};
use crate::scene::code::{Unit, Var};
use crate::syntax::Name;

/// The variable that names the screen that is shown.
pub const VARIABLE: &str = "scene.screen";

/// The id of the space that a scene is given when all its own spaces belong to screens.
pub const DEFAULT_SPACE: &str = "#default";

/// The `Screen` entries of a scene. Other entries name their screen by its index in `ids`.
pub struct Screens {
    pub ids: Vec<Name>,
    /// The first `Screen` entry.
    pub span: Span,
    pub var: Var,
    /// Reads the variable, which the scene may have made a formula.
    pub current: Unit,
    /// The texts that the code uses as ids, and that no screen has.
    pub misspelt: Vec<Name>,
    /// The scene has been given a bar with Back and Next.
    pub has_bar: bool,
}

impl Screens {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.ids.iter().position(|own| **own == *id)
    }

    /// The warning for an id that no screen has.
    pub fn unknown(&self, id: &str, place: Span) -> Diagnostic {
        let ids = || self.ids.iter().map(|id| &**id);
        let hint = suggest(id, ids()).unwrap_or(Hint::OneOf { choices: ids().take(12).collect::<Vec<_>>().join(", ") });
        Diagnostic::warning(place, Message::UnknownScreen { name: id.chars().take(40).collect() }).hint(hint)
    }
}

/// The space that shows, on `screen`, an entry that is written above all screens and belongs to space `home`.
///
/// A screen's first space stands in for the default space if it fills the scene, because it would hide the entry. A
/// screen's space also stands in for another screen's space of the same id. `fits` tells which kinds can hold the entry.
pub fn host_space(spaces: &[Space], home: usize, screen: usize, fits: impl Fn(&SpaceKind) -> bool) -> usize {
    let mut candidates =
        spaces.iter().enumerate().filter(|(_, space)| space.screen == Some(screen) && fits(&space.kind));
    let host = match &spaces[home] {
        Space { screen: Some(_), key, .. } => candidates.find(|(_, space)| space.key.id == key.id),
        Space { key, .. } if &*key.id == DEFAULT_SPACE => {
            candidates.next().filter(|(_, space)| space.fills_the_scene())
        }
        _ => None,
    };
    host.map_or(home, |(index, _)| index)
}

/// The 2D graphics that space `index` holds while `screen` is shown, in drawing order. Each is in exactly one space.
pub fn graphics_in(spaces: &[Space], index: usize, screen: Option<usize>) -> Vec<&Graphic> {
    let own = spaces[index].graphics();
    let Some(screen) = screen else { return own.iter().collect() };
    let host_of = |home| host_space(spaces, home, screen, |kind| matches!(kind, SpaceKind::Plane(_)));
    let keeps_common = host_of(index) == index;
    let mut graphics: Vec<_> = own.iter().filter(|graphic| keeps_common || graphic.screen.is_some()).collect();
    for home in (0..spaces.len()).filter(|home| *home != index && host_of(*home) == index) {
        graphics.extend(spaces[home].graphics().iter().filter(|graphic| graphic.screen.is_none()));
        graphics.arrange_by_key(|graphic| (graphic.screen, graphic.span));
    }
    graphics
}
