//! The scene that is being converted, and the test of whether a new text means what one of its entries does.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::html;
use crate::assets::Assets;
use crate::diagnostic::{FileId, Report, Sources, Span};
use crate::scene::assigned::assigned_names;
use crate::scene::builtins;
use crate::scene::class::Class;
use crate::scene::code::Body;
use crate::scene::entries::settings::PUBLISHED;
use crate::scene::read::{Draft, OWN_PARAMS, TEXT_PARAM, is_lesson, read_alone};
use crate::scene::whole::Scene;
use crate::syntax::{self, Applet, Dialect, Document, Entry, Expr, Kind, Name, Snippet, Stmt};

/// A scene, together with the entries that it was read from.
pub struct Original<'a> {
    pub scene: &'a Scene,
    pub applet: &'a Applet,
    document: &'a Document,
    assets: &'a Assets,
    /// The names that the scene assigns somewhere.
    assigned: HashSet<Name>,
}

/// What an entry compiles to.
pub struct Meaning {
    digest: u64,
    /// The entry calls a function, or reads a variable, that only scene files have.
    has_extension: bool,
    has_errors: bool,
    /// The names of the attributes that have no effect.
    pub unused: HashSet<Span>,
}

impl<'a> Original<'a> {
    /// `scene` must be number `index` of `document`.
    pub fn new(scene: &'a Scene, document: &'a Document, index: usize, assets: &'a Assets) -> Self {
        Self { scene, applet: &document.applets[index], document, assets, assigned: assigned_names(&scene.code) }
    }

    /// The entries whose labels are known, each with its class.
    pub fn entries(&self) -> impl Iterator<Item = (Class, &'a Entry)> {
        self.applet.entries.iter().filter_map(|entry| Some((Class::of(entry)?, entry)))
    }

    /// Whether the scene assigns this name anywhere.
    pub fn assigns(&self, name: &str) -> bool {
        self.assigned.contains(name)
    }

    pub fn is_lesson(&self) -> bool {
        is_lesson(self.applet, self.scene.dialect)
    }

    /// The `<param>` lines of the scene's banner and lesson text, which are the same in both spellings.
    pub fn own_params(&self) -> Vec<String> {
        let value = |name: &str| match self.applet.param(name) {
            Some(entry) => entry.value.as_deref().filter(|value| self.is_lesson() || !value.trim().is_empty()),
            // In a scene file, this param is what makes it a lesson.
            None => (name == TEXT_PARAM && self.is_lesson()).then_some(""),
        };
        OWN_PARAMS.into_iter().filter_map(|name| Some(html::param(name, value(name)?))).collect()
    }

    /// The `Version` to write, so that the result has the habits of the same Descartes.
    pub fn version(&self) -> u32 {
        let if_absent = match self.scene.dialect {
            Dialect::Page => 0,
            Dialect::Scene => 5,
        };
        self.scene.settings.origin.version.unwrap_or(if_absent)
    }

    pub fn embedded_files(&self) -> String {
        let (_, source) = self.scene.sources.first();
        html::embedded_files(self.document, source)
    }

    /// What an entry would compile to in this scene, or `None` if its label is unknown.
    pub fn meaning(&self, entry: &Entry) -> Option<Meaning> {
        let mut report = Report::default();
        let mut draft = Draft::new(self.document, Sources::default(), self.assets, &mut report);
        draft.set_origin(self.scene.settings.origin);
        read_alone(&mut draft, Class::of(entry)?, entry);
        let mut has_extension = false;
        draft.code.each_expr(&mut |tree, _| has_extension |= tree.any(|node| self.is_extension(node)));
        Some(Meaning {
            digest: self.digest(&draft),
            has_extension,
            has_errors: draft.report.has_errors(),
            unused: draft.unused.iter().copied().collect(),
        })
    }

    /// Whether `text` is an entry that has this meaning.
    pub fn keeps(&self, meaning: &Meaning, text: &str) -> bool {
        let other = only_entry(text).and_then(|entry| self.meaning(&entry));
        other.is_some_and(|other| other.digest == meaning.digest && !other.has_errors && !meaning.has_extension)
    }

    fn digest(&self, draft: &Draft) -> u64 {
        let mut hasher = DefaultHasher::new();
        draft.code.has_formulas.hash(&mut hasher);
        for unit in &draft.code.units {
            match &unit.body {
                Body::Formula(tree) => tree.hash(&mut hasher),
                Body::Statements(block) => hash_statements(block, &mut hasher),
            }
        }
        for function in &draft.code.functions {
            (&function.name, &function.parameters, &function.locals).hash(&mut hasher);
            (&function.result, &function.domain).hash(&mut hasher);
            hash_statements(&function.body, &mut hasher);
        }
        for auxiliary in &draft.auxiliaries {
            // That a constant ignores assignments matters only if the scene makes some.
            let id = &auxiliary.key.id;
            let ignores_assignments = draft.code.point_lists.contains(id) && self.assigned.contains(id);
            (auxiliary.key.kind, auxiliary.always, ignores_assignments).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Whether a node names a function or a variable that only scene files have, and not one of the scene's own.
    fn is_extension(&self, node: &Expr) -> bool {
        let code = &self.scene.code;
        let is_indexed_formula = |name: &str| {
            let is_formula = code.functions.iter().any(|function| function.is_formula && *function.name == *name);
            is_formula && !code.habits.separate_vectors && !code.vectors.contains(name) && !code.matrices.contains(name)
        };
        match &node.kind {
            Kind::Call(name, _) => {
                let is_new = builtins::function(name, Dialect::Page) != builtins::function(name, Dialect::Scene);
                (is_new || name.ends_with(".focus")) && code.functions.iter().all(|function| function.name != *name)
            }
            Kind::Name(name) if name.strip_suffix(".long").is_some_and(is_indexed_formula) => true,
            Kind::Element(name, _) => is_indexed_formula(name),
            Kind::Name(name) => PUBLISHED.contains(&&**name) && !code.declared.contains(name),
            _ => false,
        }
    }
}

/// Hashes statements without the braces that only group them, which make no difference.
fn hash_statements(block: &Stmt, hasher: &mut DefaultHasher) {
    match block {
        Stmt::Block(statements) => {
            for statement in statements {
                hash_statements(statement, hasher);
            }
        }
        other => other.hash(hasher),
    }
}

/// The one entry that a text holds, if it holds no other and has no error.
fn only_entry(text: &str) -> Option<Entry> {
    let mut report = Report::default();
    let mut document = syntax::document(&Snippet::whole(FileId::default(), text), &mut report);
    let mut entries = document.applets.pop()?.entries;
    if entries.len() == 1 && !report.has_errors() { entries.pop() } else { None }
}
