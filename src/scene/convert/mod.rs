//! Pages to scene files, and back. An entry is rewritten only in a way that compiles to the same code.

mod to_page;
mod to_scene;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::build::{Builder, class_of};
use super::reader::english;
use super::settings::Settings;
use super::{Body, Scene, builtins};
use crate::assets::Assets;
use crate::diagnostic::{FileId, Report, Sources, Span};
use crate::syntax::{self, Applet, Attribute, Dialect, Document, Entry, Expr, Kind, Snippet, Stmt};

struct Converter<'a> {
    scene: &'a Scene,
    document: &'a Document,
    applet: &'a Applet,
    assets: &'a Assets,
}

/// What an entry compiles to.
struct Meaning {
    digest: u64,
    /// It calls a function, or reads a variable, that only scene files have.
    has_extension: bool,
    has_errors: bool,
    /// The attributes that have no effect.
    unused: HashSet<Span>,
}

/// Braces that only group statements make no difference.
fn hash_statements(block: &Stmt, hasher: &mut DefaultHasher) {
    match block {
        Stmt::Block(statements) => statements.iter().for_each(|statement| hash_statements(statement, hasher)),
        other => other.hash(hasher),
    }
}

fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace("&amp;squot;", "&squot;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\n', "&#10;")
}

fn param(name: &str, value: &str) -> String {
    format!("<param name=\"{}\" value=\"{}\">", escaped(name), escaped(value))
}

/// The English name of an attribute, less the variable of `s.steps`.
fn key_of(attribute: &Attribute, dialect: Dialect) -> String {
    let is_whole = syntax::keywords::keyword(&attribute.name, dialect).is_some();
    english(attribute.name.rsplit_once('.').filter(|_| !is_whole).map_or(&attribute.name, |(_, word)| word), dialect)
}

/// The one entry that a text holds, if it holds that and no fault.
fn entry_of(text: &str) -> Option<Entry> {
    let mut report = Report::default();
    let mut entries = syntax::document(&Snippet::whole(FileId::default(), text), &mut report).applets.pop()?.entries;
    entries.pop().filter(|_| entries.is_empty() && !report.has_errors())
}

impl Converter<'_> {
    fn meaning(&self, entry: &Entry) -> Option<Meaning> {
        let (mut report, mut sources) = (Report::default(), Sources::default());
        let mut build = Builder::new(&mut report, self.assets, &mut sources, self.document.embedded.clone());
        (build.version, build.is_native) = (self.scene.settings.version, self.scene.settings.is_native);
        build.read_alone(class_of(entry)?, entry);
        let mut hasher = DefaultHasher::new();
        for unit in &build.code.units {
            match &unit.body {
                Body::Formula(tree) => tree.hash(&mut hasher),
                Body::Statements(block) => hash_statements(block, &mut hasher),
            }
        }
        for function in &build.code.functions {
            (&function.name, &function.parameters, &function.locals, &function.result, &function.domain)
                .hash(&mut hasher);
            hash_statements(&function.body, &mut hasher);
        }
        build.auxiliaries.iter().for_each(|auxiliary| (auxiliary.key.kind, auxiliary.always).hash(&mut hasher));
        let own = &self.scene.code;
        let is_extension = |node: &Expr| match &node.kind {
            Kind::Call(name, _) => {
                builtins::function(name, Dialect::Page) != builtins::function(name, Dialect::Scene)
                    && own.functions.iter().all(|function| function.name != *name)
            }
            Kind::Name(name) => Settings::is_published(name) && !own.declared.contains(name),
            _ => false,
        };
        let mut has_extension = false;
        build.code.each_expr(&mut |tree, _| has_extension |= tree.any(is_extension));
        let unused = build.unused.iter().copied().collect();
        Some(Meaning { digest: hasher.finish(), has_extension, has_errors: report.has_errors(), unused })
    }

    /// Whether a text is an entry that means the same.
    fn keeps(&self, meaning: &Meaning, text: &str) -> bool {
        let other = entry_of(text).and_then(|entry| self.meaning(&entry));
        other.is_some_and(|other| other.digest == meaning.digest && !other.has_errors && !meaning.has_extension)
    }

    /// The embedded files as a page has them, in order of their names.
    fn embedded(&self) -> String {
        let source = self.scene.sources.first().1;
        let element = |content: &Snippet| {
            let Span { start, end, .. } = content.span();
            let opening = source[..start as usize].to_ascii_lowercase().rfind("<script").unwrap_or(0);
            format!("\n{}</script>\n", &source[opening..end as usize])
        };
        let mut files: Vec<_> = self.document.embedded.iter().collect();
        files.sort_by_key(|(name, _)| *name);
        files.into_iter().map(|(_, content)| element(content)).collect()
    }
}

/// Scene number `index` of its file, in the spelling `to`. What stands in the way of a page is reported.
pub fn convert(scene: &Scene, index: usize, to: Dialect, assets: &Assets, report: &mut Report) -> String {
    let document =
        syntax::document(&Snippet::whole(FileId::default(), scene.sources.first().1), &mut Report::default());
    let converter = Converter { scene, document: &document, applet: &document.applets[index], assets };
    syntax::with_deep_stack(|| match to {
        Dialect::Scene => converter.scene_file(),
        Dialect::Page => converter.page(report),
    })
}
