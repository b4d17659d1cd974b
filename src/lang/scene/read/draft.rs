//! The scene so far, while its entries are being read.

use std::collections::HashMap;

use super::given::Given;
use super::repeats::Repeats;
use crate::assets::{Assets, Family};
use crate::diagnostic::{Report, Sources, Span};
use crate::scene::class::Class;
use crate::scene::code::Code;
use crate::scene::entries::auxiliary::Auxiliary;
use crate::scene::entries::file_name::FileName;
use crate::scene::entries::flow::Flow;
use crate::scene::entries::graphic::StripField;
use crate::scene::entries::part::Part;
use crate::scene::entries::space::Space;
use crate::scene::entries::theme::{Role, Theme};
use crate::scene::generation::Origin;
use crate::scene::habits::Habits;
use crate::scene::key::{Key, KeyKind};
use crate::scene::scopes::Scope;
use crate::scene::whole::Medium;
use crate::syntax::{Dialect, Document, Entry, Expr, Name, Snippet, Stmt};

/// A control that a macro holds. It is read only after the scene's own controls.
pub struct MacroControl {
    pub entry: Entry,
    pub prefix: String,
    pub place: Place,
}

/// Where an entry stands in its scene.
#[derive(Clone, Default)]
pub struct Place {
    pub part: usize,
    /// The number of the screen that the entry belongs to, if any.
    pub screen: Option<usize>,
    /// The id of the entry's screen, in an activity that moves among screens of its own.
    pub inner_screen: Option<Name>,
    /// The entry's number, unless it is made up or comes from a macro.
    pub order: Option<usize>,
}

/// What an attribute of `Activity` puts in the place of what its scene has written.
pub enum Setting {
    Value(Expr),
    Body(Stmt),
}

/// What the entries read so far have added, and what reading the others needs.
pub struct Draft<'a> {
    pub report: &'a mut Report,
    pub assets: &'a Assets,
    /// The files that the scene's own file holds, by name.
    pub embedded: &'a HashMap<String, Snippet>,
    pub sources: Sources,
    pub repeats: Repeats,
    /// The spelling of the scene's own file.
    dialect: Dialect,
    origin: Origin,
    pub medium: Medium,
    /// The entries that stand below a `Paper`.
    pub below_paper: Vec<Span>,

    pub code: Code,
    pub spaces: Vec<Space>,
    pub auxiliaries: Vec<Auxiliary>,
    /// What flows, if the scene is fluid.
    pub flow: Option<Flow>,
    /// The `theme` of `Scene`, until the scene's own themes have been read.
    pub theme_name: Option<Snippet>,
    pub strip: Vec<StripField>,
    /// The labels of the text graphics that count in pixels only because they have no `abs_coord`.
    pub texts_in_pixels: Vec<Span>,
    /// The pictures and sounds that are named outright.
    pub files: Vec<(Name, Span)>,
    /// Every attribute that names a file.
    pub file_names: Vec<FileName>,
    /// The names of a page's attributes that have no effect.
    pub unused: Vec<Span>,
    /// The values that syntax errors kept from being read. The names in them are not reported as missing.
    pub unread: Vec<Span>,

    /// Where the entry being read stands.
    pub place: Place,
    /// Where each of the spaces does.
    pub places_of_spaces: Vec<Place>,
    pub parts: Vec<Part>,
    /// One for each of the parts.
    pub scopes: Vec<Scope>,
    /// What `Activity` entries give to constants and functions, by the scoped names of those.
    pub settings: HashMap<Name, Setting>,
    /// What the activity and the macro being read put before their names.
    pub prefix: String,
    pub macro_controls: Vec<MacroControl>,
    /// The macros and libraries being read, outermost first.
    pub including: Vec<String>,
    /// How many entries macros and libraries have brought in.
    pub included_entries: usize,
    /// The attributes that `like` can borrow, by class and id.
    pub models: HashMap<(Class, String), Given>,
    occurrences: HashMap<(KeyKind, Name), usize>,
}

impl<'a> Draft<'a> {
    /// An empty scene of `document`.
    pub fn new(document: &'a Document, sources: Sources, assets: &'a Assets, report: &'a mut Report) -> Self {
        let mut draft = Self {
            report,
            assets,
            embedded: &document.embedded,
            sources,
            repeats: Repeats::default(),
            dialect: document.dialect,
            origin: Origin::default(),
            medium: Medium::Screen,
            below_paper: Vec::new(),
            code: Code::default(),
            spaces: Vec::new(),
            auxiliaries: Vec::new(),
            flow: None,
            theme_name: None,
            strip: Vec::new(),
            texts_in_pixels: Vec::new(),
            files: Vec::new(),
            file_names: Vec::new(),
            unused: Vec::new(),
            unread: Vec::new(),
            place: Place::default(),
            places_of_spaces: Vec::new(),
            parts: vec![Part::default()],
            scopes: vec![Scope::default()],
            settings: HashMap::new(),
            prefix: String::new(),
            macro_controls: Vec::new(),
            including: Vec::new(),
            included_entries: 0,
            models: HashMap::new(),
            occurrences: HashMap::new(),
        };
        draft.set_origin(Origin::default());
        draft
    }

    /// Settles the scene's habits. It must come before any code is added.
    pub fn set_origin(&mut self, origin: Origin) {
        self.origin = origin;
        self.code.habits = self.habits();
    }

    /// The habits of the scene as a whole.
    pub fn habits(&self) -> Habits {
        Habits::of(self.dialect, self.origin)
    }

    /// The habits by which an entry in this spelling is read.
    pub fn habits_of_entry(&self, entry: Dialect) -> Habits {
        Habits::of_entry(self.dialect, self.origin, entry)
    }

    /// Goes to where the next entry stands.
    pub fn move_to(&mut self, place: Place) {
        self.prefix.clone_from(&self.scopes[place.part].prefix);
        self.place = place;
    }

    /// The scope of the part being read.
    pub fn scope(&self) -> &Scope {
        &self.scopes[self.place.part]
    }

    pub fn is_in_macro(&self) -> bool {
        self.prefix != self.scope().prefix
    }

    /// The theme, if the scene is fluid.
    pub fn theme(&self) -> Option<Theme> {
        self.flow.as_ref().map(|flow| flow.theme)
    }

    pub fn usual_family(&self) -> Family {
        self.theme().map_or(Family::Sans, |theme| theme.family)
    }

    /// The `rrggbb` of what has no colour of its own: the theme's for this role, or `fixed` in a scene that is not fluid.
    pub fn usual_color(&self, role: Role, fixed: u32) -> u32 {
        self.theme().map_or(fixed, |theme| u32::from_be_bytes(theme.color(role).0) >> 8)
    }

    /// The key of the next entry with this kind and id.
    pub fn next_key(&mut self, kind: KeyKind, id: &Name) -> Key {
        let count = self.occurrences.entry((kind, id.clone())).or_default();
        let key = Key { kind, id: id.clone(), occurrence: *count };
        *count += 1;
        key
    }
}
