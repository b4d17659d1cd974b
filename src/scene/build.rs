//! Goes through a file's entries in the order that start-up needs, and puts the scene together.

use std::collections::HashMap;

use super::auxiliary::Auxiliary;
use super::graphic::StripField;
use super::reader::{Given, Reader};
use super::settings::{Animation, Bars, Settings};
use super::space::Space;
use super::{Code, Habits, Key, Scene, auxiliary, command, control, graphic, lint, solid, space};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Hint, Language, Message, Report, Sources, Span, suggest};
use crate::syntax::keywords::keyword;
use crate::syntax::{self, Applet, Dialect, Entry, Name, Snippet};

/// How deep macros and libraries may include others, and how many entries they may bring in all.
const MOST_INCLUDES: usize = 16;
const MOST_INCLUDED_ENTRIES: usize = 50_000;

pub struct Builder<'b> {
    pub report: &'b mut Report,
    pub code: Code,
    pub habits: Habits,
    pub version: u32,
    pub is_native: bool,
    /// What the macro being read puts before its names.
    pub prefix: String,
    pub spaces: Vec<Space>,
    pub auxiliaries: Vec<Auxiliary>,
    pub strip: Vec<StripField>,
    pub files: Vec<(Name, Span)>,
    /// The names of a page's attributes that have no effect.
    pub unused: Vec<Span>,
    /// The attributes of the entries read so far, by kind and id.
    pub models: HashMap<(String, String), Vec<Given>>,
    assets: &'b Assets,
    sources: &'b mut Sources,
    embedded: HashMap<String, Snippet>,
    including: Vec<String>,
    included_entries: usize,
    occurrences: HashMap<(&'static str, Name), usize>,
}

/// Compiles scene number `index` of a file's text. With errors, there is no scene, and the sources come back to word them.
pub fn load(
    name: &str,
    text: &str,
    index: usize,
    assets: &Assets,
    language: Language,
    report: &mut Report,
) -> Result<Scene, Sources> {
    let mut sources = Sources::default();
    let source = Snippet::whole(sources.add(name, text), text);
    let document = syntax::document(&source, report);
    let Some(applet) = document.applets.get(index) else {
        let (message, example) = match (document.applets.len(), document.dialect) {
            (0, Dialect::Scene) => (Message::NoScene, "G_01 type=text expression=(20,20) text=\"Hola\""),
            (0, Dialect::Page) => (Message::NoScene, "<ajs code=\"Descartes\" width=970 height=550> … </ajs>"),
            (count, _) => (Message::NoSuchScene { index, count }, "--index 0"),
        };
        if !report.has_errors() {
            report.push(Diagnostic::error(Span::default(), message).hint(Hint::Write { example }));
        }
        return Err(sources);
    };
    document.embedded.iter().for_each(|(name, text)| assets.embed(name, text));
    let builder = Builder::new(report, assets, &mut sources, document.embedded);
    let scene = syntax::with_deep_stack(|| builder.scene(applet, document.dialect, language));
    if report.has_errors() { Err(sources) } else { Ok(Scene { sources, siblings: document.applets.len(), ..scene }) }
}

/// An entry's column in the table of attributes.
pub fn class_of(entry: &Entry) -> Option<&'static str> {
    let classes = ["A", "C", "E", "G", "S", "K", "D"];
    match (entry.label.split_once('_'), entry.dialect) {
        (Some((letter, _)), Dialect::Page) if letter.len() == 1 => {
            classes[..5].iter().copied().find(|class| *class == letter)
        }
        (Some((letter, _)), Dialect::Scene) => classes.into_iter().find(|class| class.eq_ignore_ascii_case(letter)),
        _ => {
            let mut letters = entry.label.chars();
            let capitalised: String =
                letters.next()?.to_uppercase().chain(letters.flat_map(char::to_lowercase)).collect();
            let label = if entry.dialect == Dialect::Scene { &capitalised } else { &*entry.label };
            keyword(label, entry.dialect).filter(|name| matches!(*name, "Scene" | "Animation" | "Buttons"))
        }
    }
}

impl<'b> Builder<'b> {
    pub fn new(
        report: &'b mut Report,
        assets: &'b Assets,
        sources: &'b mut Sources,
        embedded: HashMap<String, Snippet>,
    ) -> Self {
        let (code, prefix, spaces, auxiliaries, strip, files, unused, models, including, occurrences) =
            Default::default();
        Self {
            report,
            code,
            habits: Habits::default(),
            version: 5,
            is_native: false,
            prefix,
            spaces,
            auxiliaries,
            strip,
            files,
            unused,
            models,
            assets,
            sources,
            embedded,
            including,
            included_entries: 0,
            occurrences,
        }
    }

    /// Reads one entry as if it were alone in its scene, for the sake of the code that it adds.
    pub fn read_alone(&mut self, class: &str, entry: &Entry) {
        self.add_default_space(entry.label.span(), class == "S");
        self.read(class, entry, |reader| match class {
            "A" => auxiliary::add(reader),
            "C" => drop(control::read(reader, 0)),
            "E" => drop(space::read(reader)),
            "G" => graphic::add(reader),
            "S" => solid::add(reader),
            "Animation" => drop(Animation::read(reader)),
            _ => drop(Bars::read(reader)),
        });
    }

    fn scene(mut self, applet: &Applet, dialect: Dialect, language: Language) -> Scene {
        let classes: Vec<_> = applet.entries.iter().map(class_of).collect();
        let of_class =
            |class| applet.entries.iter().zip(&classes).filter(move |(_, own)| **own == Some(class)).map(|pair| pair.0);
        for (entry, _) in applet.entries.iter().zip(&classes).filter(|(_, class)| class.is_none()) {
            self.unknown_label(entry);
        }
        let mut settings = Settings::read(&mut self, applet, of_class("Scene"), dialect, language);
        for entry in of_class("E") {
            let space = self.read("E", entry, space::read);
            self.spaces.push(space);
        }
        if self.spaces.is_empty() {
            self.add_default_space(applet.span, of_class("S").next().is_some() && of_class("G").next().is_none());
        }
        of_class("G").for_each(|entry| self.read("G", entry, graphic::add));
        of_class("S").for_each(|entry| self.read("S", entry, solid::add));
        let mut controls = Vec::new();
        for entry in of_class("C") {
            let control = self.read("C", entry, |reader| control::read(reader, controls.len()));
            controls.extend(control);
        }
        let bars = of_class("Buttons").fold(Bars::default(), |_, entry| self.read("Buttons", entry, Bars::read));
        controls.extend(control::stock_buttons(&mut self, &bars, settings.language, applet.span));
        of_class("A").for_each(|entry| self.read("A", entry, auxiliary::add));
        let animation =
            of_class("Animation").fold(None, |_, entry| Some(self.read("Animation", entry, Animation::read)));
        let commands = of_class("K").filter_map(|entry| self.read("K", entry, command::read_command)).collect();
        let mut dialogs = Vec::new();
        for entry in of_class("D") {
            let dialog = self.read("D", entry, |reader| command::read_dialog(reader, dialogs.len()));
            dialogs.extend(dialog);
        }
        settings.choose_published(&mut self.code, dialect);
        let name_use = lint::check(&self.code, self.report);
        let Self { habits, code, spaces, auxiliaries, strip, files, .. } = self;
        let sources = Sources::default();
        Scene {
            sources,
            dialect,
            habits,
            siblings: 1,
            code,
            settings,
            bars,
            animation,
            spaces,
            controls,
            auxiliaries,
            commands,
            dialogs,
            strip,
            files,
            name_use,
        }
    }

    /// A page has many params that mean nothing, so only one that is nearly a label is worth a warning.
    fn unknown_label(&mut self, entry: &Entry) {
        let nearest = suggest(&entry.label, ["Scene", "Escena", "Animation", "Animación", "Buttons", "Botones"]);
        let has_attributes = entry.attributes.len() > 1;
        if entry.dialect == Dialect::Scene || has_attributes {
            let fault =
                entry.dialect.fault(entry.label.span(), Message::UnknownLabel { label: entry.label.to_string() });
            self.report.push(fault.hint(nearest.unwrap_or(Hint::StartAnEntry)));
        }
    }

    fn add_default_space(&mut self, span: Span, is_3d: bool) {
        let value = Snippet::made_up(
            if is_3d { "type='R3' fixed='no'" } else { "fixed='yes' net='no' net10='no' axes='no'" },
            span,
        );
        let entry = Entry {
            label: value.clone(),
            dialect: Dialect::Page,
            attributes: syntax::param_attributes(&value),
            value: None,
        };
        let space = self.read("E", &entry, space::read);
        self.spaces.push(space);
    }

    pub fn read<T>(&mut self, class: &str, entry: &Entry, read: impl FnOnce(&mut Reader) -> T) -> T {
        let mut reader = Reader::new(self, class, entry);
        let result = read(&mut reader);
        reader.finish();
        result
    }

    pub fn embeds(&self, name: &str) -> bool {
        self.embedded.contains_key(name)
    }

    pub fn key(&mut self, kind: &'static str, id: &Name) -> Key {
        let seen = self.occurrences.entry((kind, id.clone())).or_default();
        *seen += 1;
        Key { kind, id: id.clone(), occurrence: *seen - 1 }
    }

    /// Reads the entries of a macro or library, one to a line.
    pub fn include(&mut self, file: &Snippet, mut read: impl FnMut(&mut Self, &Entry)) {
        let name = file.trim();
        let too_many = self.including.len() >= MOST_INCLUDES || self.included_entries > MOST_INCLUDED_ENTRIES;
        if too_many || self.including.iter().any(|outer| outer == name) {
            let error = Diagnostic::error(file.span(), Message::IncludesItself { file: name.into() });
            return self.report.push(error.hint(Hint::CheckRecursion));
        }
        let text = match self.embedded.get(name).cloned().ok_or(()).or_else(|()| {
            self.assets.text(name).map(|text| {
                Snippet::whole(self.sources.add(&self.assets.folder().join(name).to_string_lossy(), &text), &text)
            })
        }) {
            Ok(text) => text,
            Err(missing) => return self.report.push(missing.at(file.span())),
        };
        self.including.push(name.into());
        // A library may be written as a scene file is.
        let is_scene_file = self.prefix.is_empty() && text.lines().any(|line| line.starts_with("A_"));
        let applets = if is_scene_file { syntax::document(&text, self.report).applets } else { Vec::new() };
        for entry in applets.iter().flat_map(|applet| &applet.entries).filter(|entry| class_of(entry) == Some("A")) {
            self.included_entries += 1;
            read(self, entry);
        }
        for line in text.lines().filter(|_| !is_scene_file).map(|line| text.part(line.trim()).without_entities()) {
            let attributes = syntax::param_attributes(&line);
            let names = || attributes.iter().filter_map(|attribute| keyword(&attribute.name, Dialect::Page));
            self.included_entries += 1;
            if attributes.len() > 1 && names().any(|name| matches!(name, "id" | "type")) {
                read(
                    self,
                    &Entry { label: attributes[0].name.clone(), dialect: Dialect::Page, attributes, value: None },
                );
            }
        }
        self.including.pop();
    }

    /// Reads a macro: its graphics come back, and its other lines become auxiliaries.
    pub fn expand_macro<T>(
        &mut self,
        file: &Snippet,
        name: &str,
        class: &str,
        is_graphic: impl Fn(&str) -> bool,
        read: impl Fn(&mut Reader) -> Option<T>,
    ) -> Vec<T> {
        let outer = self.prefix.clone();
        self.prefix = format!("{outer}{name}{}", if name.is_empty() { "" } else { "." });
        let mut members = Vec::new();
        self.include(file, |build, entry| {
            let word = |text: &str| keyword(text, Dialect::Page);
            let kind = entry.attributes.iter().find(|attribute| word(&attribute.name) == Some("type"));
            match kind.and_then(|attribute| word(&attribute.value)) {
                Some(kind) if is_graphic(kind) => members.extend(build.read(class, entry, &read)),
                Some("R2" | "R3" | "numeric" | "graphic" | "checkbox") => {}
                _ => build.read("A", entry, auxiliary::add),
            }
        });
        self.prefix = outer;
        members
    }
}

impl Reader<'_, '_> {
    /// The index of the space that this graphic or control names. `fits` tells which would do by default.
    pub fn space(&mut self, fits: impl Fn(&Space) -> bool) -> usize {
        let named = self.text("space");
        let spaces = &self.build.spaces;
        let Some(name) = named else {
            let preferred = spaces.iter().position(|space| &*space.key.id == "E0" && fits(space));
            return preferred.or_else(|| spaces.iter().position(&fits).filter(|_| self.is_native())).unwrap_or(0);
        };
        spaces.iter().position(|space| &*space.key.id == name.trim()).unwrap_or_else(|| {
            let spaces = &self.build.spaces;
            let ids = || spaces.iter().map(|space| &*space.key.id);
            let hint = suggest(&name, ids())
                .unwrap_or_else(|| Hint::OneOf { choices: ids().take(12).collect::<Vec<_>>().join(", ") });
            if spaces.len() > 1 || self.is_native() {
                self.warn(name.span(), Message::UnknownSpace { name: name.to_string() }, hint);
            }
            0
        })
    }
}
