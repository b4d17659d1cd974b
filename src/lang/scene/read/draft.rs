//! The scene so far, while its entries are being read.

use std::collections::HashMap;

use super::given::Given;
use crate::assets::{Assets, Family};
use crate::diagnostic::{Report, Sources, Span};
use crate::scene::class::Class;
use crate::scene::code::Code;
use crate::scene::entries::auxiliary::Auxiliary;
use crate::scene::entries::file_name::FileName;
use crate::scene::entries::flow::Flow;
use crate::scene::entries::graphic::StripField;
use crate::scene::entries::space::Space;
use crate::scene::entries::theme::{Role, Theme};
use crate::scene::habits::Habits;
use crate::scene::key::{Key, KeyKind};
use crate::syntax::{Dialect, Document, Entry, Name, Snippet};

/// A control that a macro holds. It is read only after the scene's own controls.
pub struct MacroControl {
    pub entry: Entry,
    pub prefix: String,
    pub screen: Option<usize>,
}

/// What the entries read so far have added, and what reading the others needs.
pub struct Draft<'a> {
    pub report: &'a mut Report,
    pub assets: &'a Assets,
    /// The files that the scene's own file holds, by name.
    pub embedded: &'a HashMap<String, Snippet>,
    pub sources: Sources,
    /// The spelling of the scene's own file.
    dialect: Dialect,
    /// The `Version` of Descartes that the file names.
    version: Option<u32>,

    pub code: Code,
    pub spaces: Vec<Space>,
    pub auxiliaries: Vec<Auxiliary>,
    /// What flows, if the scene is fluid.
    pub flow: Option<Flow>,
    /// The `theme` of `Scene`, until the scene's own themes have been read.
    pub theme_name: Option<Snippet>,
    pub strip: Vec<StripField>,
    /// The pictures and sounds that are named outright.
    pub files: Vec<(Name, Span)>,
    /// Every attribute that names a file.
    pub file_names: Vec<FileName>,
    /// The names of a page's attributes that have no effect.
    pub unused: Vec<Span>,
    /// The values that syntax errors kept from being read. The names in them are not reported as missing.
    pub unread: Vec<Span>,

    /// The number of the screen that the entry being read belongs to, if any.
    pub screen: Option<usize>,
    /// The number of the entry being read, unless it is made up or comes from a macro.
    pub order: Option<usize>,
    /// What the macro being read puts before its names.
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
            dialect: document.dialect,
            version: None,
            code: Code::default(),
            spaces: Vec::new(),
            auxiliaries: Vec::new(),
            flow: None,
            theme_name: None,
            order: None,
            strip: Vec::new(),
            files: Vec::new(),
            file_names: Vec::new(),
            unused: Vec::new(),
            unread: Vec::new(),
            screen: None,
            prefix: String::new(),
            macro_controls: Vec::new(),
            including: Vec::new(),
            included_entries: 0,
            models: HashMap::new(),
            occurrences: HashMap::new(),
        };
        draft.set_version(None);
        draft
    }

    /// Settles the scene's habits. It must come before any code is added.
    pub fn set_version(&mut self, version: Option<u32>) {
        self.version = version;
        self.code.habits = self.habits();
    }

    /// The habits of the scene as a whole.
    pub fn habits(&self) -> Habits {
        Habits::of(self.dialect, self.version)
    }

    /// The habits by which an entry in this spelling is read.
    pub fn habits_of_entry(&self, entry: Dialect) -> Habits {
        Habits::of_entry(self.dialect, self.version, entry)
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
