//! Reads the entries that belong to a scene or an activity as a whole: `Scene`, `Buttons` and `Animation`.

use std::collections::HashSet;

use super::draft::Draft;
use super::reader::{Choices, Reader, read_entry};
use super::{flow, text};
use crate::diagnostic::{Diagnostic, Hint, Language, Message};
use crate::scene::assigned::assigned_names;
use crate::scene::class::Class;
use crate::scene::code::{Body, Unit, Var};
use crate::scene::entries::part::{Marking, QUESTIONS_EXAMPLE, RECORDED, Rule};
use crate::scene::entries::screens;
use crate::scene::entries::settings::{Animation, Bars, PUBLISHED, Saving, Settings, USUAL_HEIGHT, USUAL_WIDTH};
use crate::scene::generation::{Generation, Origin, RELEASES, has_params_of_2017};
use crate::syntax::keywords::keyword;
use crate::syntax::{Applet, Attribute, Binary, Dialect, Entry, Kind, Snippet, Stmt, is_name};

/// Reads all the `Scene` entries of a file in `dialect` as one. It settles the scene's habits, so it must come first.
pub fn read<'e>(
    draft: &mut Draft,
    applet: &Applet,
    entries: impl Iterator<Item = &'e Entry>,
    dialect: Dialect,
    users_language: Language,
) -> Settings {
    let has_activities = applet.entries.iter().any(|entry| Class::of(entry) == Some(Class::Activity));
    let label = Snippet::made_up("Scene", applet.span);
    let mut merged = Entry::new(applet.span, label, dialect, params_as_attributes(applet));
    for entry in entries {
        (merged.label, merged.span) = (entry.label.clone(), entry.span);
        merged.has_errors |= entry.has_errors;
        merged.attributes.extend(entry.attributes.iter().cloned());
    }
    read_entry(draft, Class::Scene, &merged, |reader| {
        let origin = origin(reader, applet);
        reader.draft.set_origin(origin);
        reader.habits = reader.draft.habits();
        flow::begin(reader, has_activities);
        let is_fluid = reader.flag("fluid") || (has_activities && !reader.has("width") && !reader.has("height"));
        reader.skip("content");
        let mut settings = Settings {
            span: reader.span,
            language: language(reader, users_language),
            title: text::template(reader, "title"),
            width: reader.number("width", applet.width.unwrap_or(USUAL_WIDTH)),
            height: reader.number("height", applet.height.unwrap_or(USUAL_HEIGHT)),
            decimal_symbol: reader.word("decimal_symbol").unwrap_or(".".into()),
            origin,
            has_panel: !reader.says("editable", "no"),
            fits: reader.says("expand", "fit"),
            covers: reader.says("expand", "cover") || is_fluid,
            reads_held_keys: false,
            kept: Vec::new(),
            saving: Saving { id: reader.word("id"), ..Saving::default() },
            container: ["DJS.container_w", "DJS.container_h"].map(|name| reader.var(name)),
            published: Vec::new(),
        };
        read_share(reader, &mut settings);
        settings
    })
}

/// Reads a `Scene` entry of an activity or a library. The size and the theme are left to the scene that uses it.
pub fn read_of_part(reader: &mut Reader, settings: &mut Settings) {
    if let Some(title) = text::template(reader, "title") {
        if reader.draft.parts.len() == 2 {
            settings.title.get_or_insert(title.clone());
        }
        reader.draft.parts[reader.draft.place.part].title.get_or_insert(title);
    }
    read_share(reader, settings);
    reader.skip_rest();
}

/// Reads what a `Scene` entry says of its part's keys, mark and saved game, and adds that to the scene's.
fn read_share(reader: &mut Reader, settings: &mut Settings) {
    let (on_key, on_key_up) = (reader.statements("on-key"), reader.statements("on-key-up"));
    settings.kept.extend(listed_vars(reader, "keeps"));
    let (saves, must_match) = (listed_vars(reader, "saves"), listed_vars(reader, "save-match"));
    let saving = &mut settings.saving;
    saving.names.extend(&saves);
    add_condition(reader, "save-valid", Binary::AndWord, &mut saving.valid);
    add_statements(reader, "on-save", &mut saving.on_save);
    add_statements(reader, "on-load", &mut saving.on_load);
    add_condition(reader, "unsaved", Binary::OrWord, &mut saving.unsaved);
    let marking = marking(reader);
    let part = &mut reader.draft.parts[reader.draft.place.part];
    (part.on_key, part.on_key_up) = (on_key.or(part.on_key), on_key_up.or(part.on_key_up));
    part.saves.extend(saves);
    part.must_match.extend(must_match);
    if marking.is_declared() || marking.max_score.is_some() {
        part.marking = marking;
    }
}

/// Joins a condition to the one that the other parts have given, if any.
fn add_condition(reader: &mut Reader, key: &str, operator: Binary, joined: &mut Option<Unit>) {
    let Some(earlier) = *joined else {
        *joined = reader.formula(key);
        return;
    };
    if let Some(own) = reader.tree(key)
        && let Body::Formula(tree) = &mut reader.draft.code.units[earlier.0 as usize].body
    {
        tree.kind = Kind::Binary(operator, Box::new([tree.clone(), own]));
    }
}

/// Puts statements after those that the other parts have given, if any.
fn add_statements(reader: &mut Reader, key: &str, joined: &mut Option<Unit>) {
    let Some(earlier) = *joined else {
        *joined = reader.statements(key);
        return;
    };
    if let Some(own) = reader.block(key)
        && let Body::Statements(block) = &mut reader.draft.code.units[earlier.0 as usize].body
    {
        *block = Stmt::Block(vec![block.clone(), own]);
    }
}

/// The settings that a page gives as params of their own.
fn params_as_attributes(applet: &Applet) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    let mut is_before_spaces = true;
    for entry in &applet.entries {
        is_before_spaces &= !entry.label.starts_with("E_");
        let is_setting = match keyword(&entry.label, Dialect::Page) {
            Some("decimal_symbol" | "Version" | "Language" | "editable") => true,
            Some("expand") => is_before_spaces,
            _ => false,
        };
        if is_setting && let Some(value) = &entry.value {
            attributes.push(Attribute { name: entry.label.clone(), value: value.clone() });
        }
    }
    attributes
}

/// A page's `Version` and params tell its generation, and a scene file names it.
fn origin(reader: &mut Reader, applet: &Applet) -> Origin {
    let written = reader.word("Version").unwrap_or_default();
    let generation = match reader.dialect {
        Dialect::Page => Generation::of_page(&written, has_params_of_2017(applet)),
        Dialect::Scene => reader.choice("release", &RELEASES).unwrap_or_default(),
    };
    Origin { version: leading_number(&written), generation }
}

/// The 4 of `4.204, 2011-06-10`.
fn leading_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn language(reader: &mut Reader, users_language: Language) -> Language {
    match reader.word("Language") {
        Some(name) if name.eq_ignore_ascii_case("english") => Language::English,
        None if !reader.habits.buttons_default_to_spanish => users_language,
        _ => Language::Spanish,
    }
}

/// The variables that an attribute such as `saves` lists.
fn listed_vars(reader: &mut Reader, key: &str) -> Vec<Var> {
    let Some(list) = reader.text(key) else { return Vec::new() };
    for item in list.split([',', ';']).map(str::trim).filter(|item| is_name(item)) {
        let listed = (reader.scoped(item), list.part(item).span());
        reader.draft.code.uses.listed.push(listed);
    }
    // The player's own names, such as `scene.muted`, are the same in every part.
    let prefix = reader.draft.prefix.clone();
    let names = reader.parse_names(&list);
    let is_shared = |name: &&str| name.starts_with("scene.") && *name != screens::VARIABLE;
    let bare = names.iter().map(|name| name.strip_prefix(&prefix).filter(is_shared).unwrap_or(name));
    bare.map(|name| reader.draft.code.var(name)).collect()
}

const RULES: &Choices<Rule> = &[("replies", Rule::Replies), ("order", Rule::Order), ("none", Rule::Unmarked)];

fn marking(reader: &mut Reader) -> Marking {
    let marking = Marking {
        questions: reader.formula("questions"),
        question_count: reader.formula("question-count"),
        rule: reader.choice("marking", RULES).unwrap_or_default(),
        score: reader.formula("score"),
        max_score: reader.formula("max-score"),
        finished: reader.formula("finished"),
    };
    let by_hand = marking.score.or(marking.max_score).or(marking.finished);
    let fault = match (marking.questions, by_hand, marking.question_count) {
        (Some(_), Some(unit), _) => Some((unit, Message::MarkedTwice, Hint::QuestionsAlone)),
        (None, _, Some(unit)) => Some((unit, Message::NoQuestionsDeclared, QUESTIONS_EXAMPLE)),
        _ => None,
    };
    if let Some((unit, message, hint)) = fault {
        let error = Diagnostic::error(reader.draft.code.span(unit), message).hint(hint);
        reader.draft.report.push(error);
    }
    marking
}

/// Settles which variables the player will keep up to date, once all the code has been read.
///
/// A scene's own names win, so these are only the ones that the scene neither declares nor assigns.
pub fn choose_published(draft: &mut Draft, settings: &mut Settings) {
    let is_silent = draft.habits().publishes_no_variables;
    let code = &mut draft.code;
    let assigned = if is_silent { HashSet::new() } else { assigned_names(code) };
    let mut publish = |name: &str| {
        let is_the_scenes = assigned.contains(name) || code.declared.contains(name);
        (!is_silent && !is_the_scenes).then(|| code.var(name))
    };
    settings.published = PUBLISHED.iter().map(|name| publish(name)).collect();
    for (part, scope) in draft.parts.iter_mut().zip(&draft.scopes).filter(|(part, _)| part.marking.questions.is_some())
    {
        part.recorded = RECORDED.iter().map(|name| publish(&format!("{}{name}", scope.prefix))).collect();
    }
}

pub fn read_bars(reader: &mut Reader) -> Bars {
    let usual = Bars::default();
    let stock = ["about", "config", "init", "clear"].map(|key| reader.flag(key));
    let mut number = |key, default: f64| reader.literal(key).unwrap_or(default).clamp(0.0, 10_000.0).trunc();
    Bars {
        stock,
        rows_north: number("rows_north", 0.0) as usize,
        rows_south: number("rows_south", 0.0) as usize,
        width_east: number("width_east", usual.width_east),
        width_west: number("width_west", usual.width_west),
        row_height: number("height", usual.row_height),
    }
}

pub fn read_animation(reader: &mut Reader) -> Animation {
    let when = reader.formula("when");
    let id = reader.word("id").unwrap_or_default();
    Animation {
        id: reader.scoped(&id),
        part: reader.draft.place.part,
        delay: reader.number("delay", 60.0),
        auto: reader.optional_flag("auto").unwrap_or(true) && when.is_none(),
        repeats: reader.flag("loop"),
        init: reader.statements("init"),
        step: reader.statements("do"),
        condition: when.unwrap_or_else(|| reader.number("while", 0.0)),
        wakes: when.is_some(),
    }
}
