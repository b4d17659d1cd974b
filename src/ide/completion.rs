//! What could be typed at an offset: labels, attributes, values, names, activities, a list's headings, and nearby files.

use std::collections::HashSet;
use std::ops::Range;

use escena_lang::assets::catalogue::Catalogue;
use escena_lang::assets::{Assets, has_ending, is_litter, is_picture_name};
use escena_lang::diagnostic::Language;
use escena_lang::scene::builtins::DESCRIPTIONS;
use escena_lang::scene::theme::ROLES;
use escena_lang::scene::{Class, ValueKind, attributes};
use escena_lang::syntax::keywords::{english_name, spanish_spelling, usual_spelling};
use escena_lang::syntax::{Dialect, Entry, ShortForm};

use crate::caret::Typing;
use crate::document::{Document, attribute_of, kind_of, row_of, value_of};
use crate::manual;
use crate::words::{Binding, Role, is_in_name};

const COLORS: [&str; 11] =
    ["black", "white", "gray", "red", "green", "blue", "yellow", "cyan", "magenta", "orange", "pink"];
const ANCHORS: [&str; 9] =
    ["top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"];
/// The attributes that nearly every entry has, which are offered first.
const USUAL: [&str; 6] = ["type", "id", "expresion", "text", "file", "color"];

/// The numbers are those of the Language Server Protocol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Function = 3,
    Variable = 6,
    Label = 7,
    Attribute = 10,
    Value = 12,
    File = 17,
    Folder = 19,
}

pub struct Offer {
    pub label: String,
    /// What is typed for it.
    pub text: String,
    pub kind: Kind,
    pub meaning: String,
}

pub struct Offers {
    /// What has been typed of the word.
    pub range: Range<usize>,
    pub all: Vec<Offer>,
}

struct Completer<'a> {
    document: &'a Document,
    assets: &'a Assets,
    offset: usize,
    language: Language,
    /// Keywords are spelt as the scene spells its others, and in an empty scene in the user's language.
    is_spanish: bool,
    /// The length of what has been typed of the word.
    typed: usize,
    all: Vec<Offer>,
}

impl Document {
    pub(crate) fn complete(&self, offset: usize, assets: &Assets, language: Language) -> Offers {
        let is_spanish = self.is_in_spanish().unwrap_or(language == Language::Spanish);
        let typed = offset - self.text[..offset].trim_end_matches(is_in_name).len();
        let mut completer = Completer { document: self, assets, offset, language, is_spanish, typed, all: Vec::new() };
        match self.typing_at(offset) {
            Typing::Label => completer.labels(),
            Typing::Attribute(entry) => completer.attributes(entry),
            Typing::Value { entry, name, start, is_quoted } => completer.values(entry, &name, start, is_quoted),
            Typing::Code(start) => completer.code(start),
            Typing::Nothing => {}
        }
        Offers { range: offset - completer.typed..offset, all: completer.all }
    }
}

impl Completer<'_> {
    fn offer(&mut self, label: &str, ending: &str, kind: Kind, meaning: &str) {
        self.all.push(Offer {
            label: label.into(),
            text: format!("{label}{ending}"),
            kind,
            meaning: manual::without_links(meaning),
        });
    }

    fn spelt(&self, keyword: &'static str) -> String {
        let spelling = spanish_spelling(&english_name(keyword, Dialect::Scene)).filter(|_| self.is_spanish);
        spelling.unwrap_or(usual_spelling(keyword)).trim().replace(' ', "_")
    }

    fn labels(&mut self) {
        let start = format!(" {}=", self.spelt("type"));
        let mut classes: Vec<_> = Class::all().collect();
        classes.sort_by_key(|class| *class != Class::Activity);
        for class in classes {
            let ending = if matches!(class, Class::Activity | Class::Graphic | Class::Solid | Class::Control) {
                &start
            } else {
                " "
            };
            let prefix = format!("{}_", class.label());
            let numbers =
                self.document.entries.iter().filter_map(|entry| entry.label.strip_prefix(&prefix)?.parse::<u16>().ok());
            let label = match class.label() {
                word if word.len() > 1 => self.spelt(word),
                _ => format!("{prefix}{:02}", u32::from(numbers.max().unwrap_or(0)) + 1),
            };
            self.offer(&label, ending, Kind::Label, manual::of_label(class, self.language));
        }
    }

    fn attributes(&mut self, entry: &Entry) {
        let Some(class) = Class::of(entry).filter(|class| *class != Class::Auxiliary || !entry.attributes.is_empty())
        else {
            return;
        };
        // An attribute's name may have a hyphen. That of `k.count` is completed after its point.
        let before = &self.document.text[..self.offset];
        self.typed =
            self.offset - before.trim_end_matches(|own: char| own.is_alphanumeric() || "_-".contains(own)).len();
        let has_owner = before[..self.offset - self.typed].ends_with('.');
        let is_wanted = |row: &&attributes::Row| {
            let needs_owner = matches!(row.name, "interval" | "steps" | "count");
            row.kind.is_some() && needs_owner == has_owner && attribute_of(entry, row.name).is_none()
        };
        let mut rows: Vec<_> = attributes::all(class, Dialect::Scene).filter(is_wanted).collect();
        rows.sort_by_key(|row| USUAL.iter().position(|name| *name == row.name).unwrap_or(USUAL.len()));
        if class == Class::Activity {
            self.constants_of_activity(entry);
        }
        for row in rows {
            self.offer(&self.spelt(row.name), "=", Kind::Attribute, manual::of_attribute(row, self.language));
        }
    }

    /// Offers the constants with which an activity's scene starts.
    fn constants_of_activity(&mut self, entry: &Entry) {
        let catalogue = Catalogue::of(self.assets);
        let Some(kind) = value_of(entry, "type").map(|kind| kind.trim()) else { return };
        let bundled = catalogue.activity(kind);
        let files = bundled.map(|own| own.file()).into_iter().chain([kind.into(), format!("{kind}.scene")]);
        let Some(text) = files.into_iter().find_map(|file| self.assets.text(&file).ok()) else { return };
        let given: Vec<_> =
            entry.attributes.iter().map(|own| catalogue.constant(&own.name).unwrap_or(&own.name)).collect();
        for form in Document::new(text.to_string()).entries.iter().filter_map(|own| own.short_form.as_ref()) {
            let name = match form {
                ShortForm::Constant { id, .. } => &**id,
                ShortForm::Function { id, .. } if &**id == "with()" => "with",
                _ => continue,
            };
            let usual = catalogue.constants().find(|own| own.english == name);
            if !given.contains(&name) && (usual.is_some() || bundled.is_none()) {
                let label = usual.filter(|_| self.is_spanish).map_or(name, |own| own.spanish);
                self.offer(label, "=", Kind::Attribute, manual::of_word("constant", name, self.language));
            }
        }
    }

    fn choices(&mut self, choices: impl IntoIterator<Item = impl AsRef<str>>) {
        choices.into_iter().for_each(|choice| self.offer(choice.as_ref(), "", Kind::Value, ""));
    }

    fn keywords(&mut self, keywords: impl IntoIterator<Item = &'static str>) {
        self.choices(keywords.into_iter().map(|keyword| self.spelt(keyword)).collect::<Vec<_>>());
    }

    fn values(&mut self, entry: &Entry, name: &str, start: &str, is_quoted: bool) {
        let Some(class) = Class::of(entry) else { return };
        let (row, document) = (row_of(class, name, Dialect::Scene), self.document);
        let Some(kind) = kind_of(class, name, Dialect::Scene) else { return };
        if start.rfind('[') > start.rfind(']') {
            return self.code(&start[start.rfind('[').unwrap_or(0)..]);
        }
        match (row.map_or("", |row| row.name), kind) {
            ("id" | "family", _) => {}
            _ if class == Class::Activity => self.values_of_activity(entry, name, start, is_quoted),
            ("like", _) => self.choices(document.ids_of(class)),
            ("space", _) => self.choices(document.ids_of(Class::Space)),
            ("in", _) => self.choices(document.ids_of(Class::Box)),
            ("theme" | "from", _) => self.choices(
                ["light", "night", "chalk", "candy", "contrast"].into_iter().chain(document.ids_of(Class::Theme)),
            ),
            ("type", _) if class == Class::Control => self.keywords([
                "button",
                "slider",
                "textfield",
                "math",
                "checkbox",
                "menu",
                "graphic",
                "spinner",
                "text",
                "audio",
                "video",
            ]),
            ("font" | "font_family", _) => self.choices(["SansSerif", "Serif", "Monospaced"]),
            (_, ValueKind::YesNo) => self.keywords(["yes", "no"]),
            (_, ValueKind::Anchor) => self.choices(ANCHORS),
            // The manual's sentence lists the choices, each between backticks.
            (_, ValueKind::Keyword | ValueKind::Word | ValueKind::Keys) => {
                let quoted = row.into_iter().flat_map(|row| row.meaning.split('`').skip(1).step_by(2));
                self.keywords(quoted.filter(|word| {
                    !word.contains(['[', ' '])
                        && row_of(class, word, Dialect::Scene).is_none_or(|_| name_is_a_type(name))
                }))
            }
            (_, ValueKind::Color | ValueKind::ColorOrNo | ValueKind::ColorOrYes) => {
                self.keywords(COLORS);
                self.code(start);
            }
            (_, ValueKind::File) => self.files(start, !is_quoted),
            (_, ValueKind::Text | ValueKind::List | ValueKind::Pattern) => {}
            _ => self.code(start),
        }
    }

    fn values_of_activity(&mut self, entry: &Entry, name: &str, start: &str, is_quoted: bool) {
        let catalogue = Catalogue::of(self.assets);
        let given = |wanted: &str| {
            let attribute = entry.attributes.iter().rfind(|own| catalogue.constant(&own.name) == Some(wanted));
            attribute.map_or("", |own| own.value.trim())
        };
        let file = self.assets.list_file(given("file"));
        let texts = match catalogue.constant(name) {
            Some("file" | "folder") => {
                self.files(start, !is_quoted);
                self.all.retain(|offer| !has_ending(&offer.label, &["scene"]));
                return self.all.sort_by_key(|offer| is_picture_name(&offer.label));
            }
            Some("typed" | "words") => return self.keywords(["yes", "no"]),
            Some("with") => return self.code(start),
            Some("form") => return self.choices(["expanded", "factored", "fraction", "lowest"]),
            Some("sheet") => self.assets.sheet_names(&file),
            Some("ask" | "answer") => {
                let rows = self.assets.grid_of(&file, given("sheet")).unwrap_or_default().rows;
                // A title may stand above the headings.
                let headings = rows.iter().take(5).find(|row| row.filled().count() > 1).or(rows.first());
                headings.map(|row| row.filled().cloned().collect()).unwrap_or_default()
            }
            None if english_name(name, Dialect::Scene) == "type" => {
                for activity in catalogue.activities() {
                    let meaning = manual::of_word("activity", activity.english, self.language);
                    self.offer(
                        if self.is_spanish { activity.spanish } else { activity.english },
                        " ",
                        Kind::Value,
                        meaning,
                    );
                }
                return;
            }
            _ => return,
        };
        self.typed = start.len();
        for text in texts {
            self.all.push(Offer {
                text: as_value(&text, !is_quoted),
                label: text,
                kind: Kind::Value,
                meaning: String::new(),
            });
        }
    }

    /// Offers the items of the folder that `start` has reached.
    fn files(&mut self, start: &str, may_quote: bool) {
        let folder = &start[..start.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let Some(path) = self.assets.locate_folder(if folder.is_empty() { "." } else { folder }) else { return };
        self.typed = start.len();
        let mut items = self.assets.disk.list(&path).unwrap_or_default();
        items.sort();
        for (name, is_folder) in
            items.into_iter().filter(|(name, _)| !is_litter(name) && !name.starts_with('.') && name != "saves")
        {
            let (label, kind) = (format!("{folder}{name}"), if is_folder { Kind::Folder } else { Kind::File });
            self.all.push(Offer { text: as_value(&label, may_quote), label, kind, meaning: String::new() });
        }
    }

    /// Offers what may come next in an expression or a statement.
    fn code(&mut self, start: &str) {
        let line = start.rsplit('\n').next().unwrap_or(start);
        if let Some((before, quoted)) = line.rsplit_once('\'').filter(|_| line.matches('\'').count() % 2 == 1) {
            if before.trim_end_matches([' ', '=', '!']).ends_with("scene.screen") {
                return self.choices(self.document.ids_of(Class::Screen));
            }
            if !quoted.contains(' ') {
                self.files(quoted, false);
            }
            return;
        }
        // A name may follow a number, as in `2pi`.
        let word = &self.document.text[self.offset - self.typed..self.offset];
        self.typed = word.trim_start_matches(|own: char| own.is_ascii_digit() || own == '.').len();
        if self.typed == 0 && !word.is_empty() {
            return;
        }
        self.own_names();
        for name in manual::words_of("variable") {
            self.offer(name, "", Kind::Variable, manual::of_word("variable", name, self.language));
        }
        ROLES.iter().for_each(|role| self.offer(&format!("theme.{role}"), "", Kind::Variable, ""));
        for (index, function) in DESCRIPTIONS.iter().enumerate() {
            let meaning = manual::of_function(index, self.language);
            for name in manual::names_of(function).take(if self.is_spanish { 2 } else { 1 }) {
                self.offer(name, "(", Kind::Function, &format!("`{name}({})` {meaning}", function.parameters));
            }
        }
    }

    fn own_names(&mut self) {
        let libraries = self.document.libraries(self.assets);
        let entry = self.document.extent_of_entry(self.offset).unwrap_or_default();
        let mut seen = HashSet::new();
        for (number, document) in
            std::iter::once(self.document).chain(libraries.iter().map(|own| &own.document)).enumerate()
        {
            for word in document.bindings() {
                let is_in_reach = word.binding != Binding::Local || (number == 0 && entry.contains(&word.range.start));
                let is_being_typed = number == 0 && word.range.end == self.offset;
                let (name, is_function) = (document.spelling(&word), word.role == Role::Function);
                if is_in_reach && !is_being_typed && seen.insert((name, is_function)) {
                    let (ending, kind) = if is_function { ("(", Kind::Function) } else { ("", Kind::Variable) };
                    self.offer(name, ending, kind, "");
                }
            }
        }
    }
}

/// The sentence of any other attribute may mention attributes, which are no choices. A type may well be called as one is.
fn name_is_a_type(name: &str) -> bool {
    matches!(&*english_name(name, Dialect::Scene), "type" | "action" | "model")
}

/// A text as an attribute's value, in quotes if it needs them and has none yet.
fn as_value(text: &str, may_quote: bool) -> String {
    if may_quote && text.contains([' ', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }
}
