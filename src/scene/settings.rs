//! What belongs to the scene as a whole: its size and title, the border regions, the animation, and its saved games.

use std::collections::HashSet;

use super::build::Builder;
use super::reader::Reader;
use super::text::Template;
use super::{Code, Unit, Var};
use crate::diagnostic::{Language, Span};
use crate::syntax::keywords::keyword;
use crate::syntax::{Applet, Attribute, Dialect, Entry, Kind, Name, Snippet};

pub struct Settings {
    pub span: Span,
    pub title: Option<Template>,
    pub width: Unit,
    pub height: Unit,
    pub decimal_symbol: Name,
    pub version: u32,
    /// It is a scene file that names no version of Descartes, so it has our defaults and habits.
    pub is_native: bool,
    /// Of the standard buttons.
    pub language: Language,
    pub has_panel: bool,
    /// Takes the window's size, instead of being scaled to it.
    pub covers: bool,
    pub on_key: Option<Unit>,
    pub saving: Saving,
    /// `DJS.container_w` and `DJS.container_h`.
    pub container: [Var; 2],
    published: Vec<Option<Var>>,
}

pub struct Saving {
    pub id: Option<Name>,
    pub names: Vec<Var>,
    pub must_match: Vec<Var>,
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

        const PUBLISHED: &[&str] = &[$($name),*];
    };
}

published! {
    Time "scene.time", Delta "scene.dt", Width "scene.w", Height "scene.h", Language "scene.language",
    X "pointer.x", Y "pointer.y", Z "pointer.z", PixelX "pointer.px", PixelY "pointer.py",
    MovedX "pointer.dx", MovedY "pointer.dy", Button "pointer.button", Face "pointer.face", Wheel "pointer.wheel",
    Key "key.name", DialogText "dialog.text", DialogNumber "dialog.number", SaveName "save.name",
}

impl Settings {
    pub(super) fn read<'e>(
        build: &mut Builder,
        applet: &Applet,
        entries: impl Iterator<Item = &'e Entry>,
        dialect: Dialect,
        language: Language,
    ) -> Self {
        let label = Snippet::made_up("Scene", applet.span);
        let mut entry = Entry { label, dialect, attributes: params_as_attributes(applet), value: None };
        for own in entries {
            entry.label = own.label.clone();
            entry.attributes.extend(own.attributes.iter().cloned());
        }
        build.read("Scene", &entry, |reader| {
            let version = reader
                .text("Version")
                .and_then(|text| text.trim().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
            reader.build.version = version.unwrap_or(if dialect == Dialect::Scene { 5 } else { 0 });
            reader.build.habits = super::Habits::of(dialect, version);
            reader.build.code.habits = reader.build.habits;
            reader.build.is_native = dialect == Dialect::Scene && version.is_none();
            let language = match reader.word("Language") {
                Some(name) if name.eq_ignore_ascii_case("english") => Language::English,
                None if reader.build.is_native => language,
                _ => Language::Spanish,
            };
            Self {
                span: reader.span,
                title: reader.template("title"),
                width: reader.number("width", applet.width.unwrap_or(970.0)),
                height: reader.number("height", applet.height.unwrap_or(550.0)),
                decimal_symbol: reader.word("decimal_symbol").unwrap_or(".".into()),
                version: reader.build.version,
                is_native: reader.build.is_native,
                language,
                has_panel: reader.text("editable").is_none_or(|value| !reader.is(&value, "no")),
                covers: reader.text("expand").is_some_and(|value| reader.is(&value, "cover")),
                on_key: reader.statements("on-key"),
                saving: Saving::read(reader),
                container: ["DJS.container_w", "DJS.container_h"].map(|name| reader.var(name)),
                published: Vec::new(),
            }
        })
    }

    /// A scene's own names win, so the player publishes only those that the scene neither declares nor assigns.
    pub(super) fn choose_published(&mut self, code: &mut Code, dialect: Dialect) {
        let mut own: HashSet<Name> = code.declared.clone();
        code.each_expr(&mut |tree, _| {
            tree.walk(&mut |node| {
                if let Kind::Assign(parts) = &node.kind
                    && let Kind::Name(name) = &parts[0].kind
                {
                    own.insert(name.clone());
                }
            });
        });
        let publish = |name: &&str| (dialect == Dialect::Scene && !own.contains(*name)).then(|| code.var(name));
        self.published = PUBLISHED.iter().map(publish).collect();
    }

    pub(super) fn is_published(name: &str) -> bool {
        PUBLISHED.contains(&name)
    }

    pub fn var(&self, published: Published) -> Option<Var> {
        self.published[published as usize]
    }
}

/// A page gives these settings as params of their own.
fn params_as_attributes(applet: &Applet) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    let mut before_spaces = true;
    for entry in &applet.entries {
        before_spaces &= !entry.label.starts_with("E_");
        let wanted = match keyword(&entry.label, Dialect::Page) {
            Some("decimal_symbol" | "Version" | "Language" | "editable") => true,
            Some("expand") => before_spaces,
            _ => false,
        };
        attributes
            .extend(entry.value.clone().filter(|_| wanted).map(|value| Attribute { name: entry.label.clone(), value }));
    }
    attributes
}

impl Saving {
    fn read(reader: &mut Reader) -> Self {
        let mut vars = |key| {
            let names = reader.text(key).map(|list| reader.names(&list)).unwrap_or_default();
            names.iter().map(|name| reader.var(name)).collect()
        };
        Self {
            names: vars("saves"),
            must_match: vars("save-match"),
            id: reader.word("id"),
            valid: reader.formula("save-valid"),
            on_save: reader.statements("on-save"),
            on_load: reader.statements("on-load"),
            unsaved: reader.formula("unsaved"),
        }
    }
}

/// The `Buttons` entry.
pub struct Bars {
    /// `about`, `config`, `init` and `clear`.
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

impl Bars {
    pub(super) fn read(reader: &mut Reader) -> Self {
        let usual = Self::default();
        let stock = ["about", "config", "init", "clear"].map(|key| reader.flag(key, false));
        let mut number = |key, default: f64| reader.literal(key).unwrap_or(default).clamp(0.0, 10_000.0).trunc();
        Self {
            stock,
            rows_north: number("rows_north", 0.0) as usize,
            rows_south: number("rows_south", 0.0) as usize,
            width_east: number("width_east", usual.width_east),
            width_west: number("width_west", usual.width_west),
            row_height: number("height", usual.row_height),
        }
    }
}

pub struct Animation {
    pub delay: Unit,
    pub auto: bool,
    pub repeats: bool,
    pub init: Option<Unit>,
    pub step: Option<Unit>,
    pub condition: Unit,
    /// It starts again by itself whenever `condition` holds.
    pub wakes: bool,
}

impl Animation {
    pub(super) fn read(reader: &mut Reader) -> Self {
        let when = reader.formula("when");
        Self {
            delay: reader.number("delay", 60.0),
            auto: reader.flag("auto", true) && when.is_none(),
            repeats: reader.flag("loop", false),
            init: reader.statements("init"),
            step: reader.statements("do"),
            condition: when.unwrap_or_else(|| reader.number("while", 0.0)),
            wakes: when.is_some(),
        }
    }
}
