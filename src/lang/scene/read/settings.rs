//! Reads the entries that belong to the scene as a whole: `Scene`, `Buttons` and `Animation`.

use super::draft::Draft;
use super::reader::{Reader, read_entry};
use super::{flow, text};
use crate::diagnostic::{Diagnostic, Hint, Language, Message};
use crate::scene::assigned::assigned_names;
use crate::scene::class::Class;
use crate::scene::code::Var;
use crate::scene::entries::settings::{
    Animation, Bars, Marking, PUBLISHED, QUESTIONS_EXAMPLE, Saving, Settings, USUAL_HEIGHT, USUAL_WIDTH,
};
use crate::syntax::keywords::keyword;
use crate::syntax::{Applet, Attribute, Dialect, Entry, Snippet, is_name};

/// Reads all the `Scene` entries of a file in `dialect` as one. It settles the scene's habits, so it must come first.
pub fn read<'e>(
    draft: &mut Draft,
    applet: &Applet,
    entries: impl Iterator<Item = &'e Entry>,
    dialect: Dialect,
    users_language: Language,
) -> Settings {
    let label = Snippet::made_up("Scene", applet.span);
    let mut merged = Entry::new(applet.span, label, dialect, params_as_attributes(applet));
    for entry in entries {
        (merged.label, merged.span) = (entry.label.clone(), entry.span);
        merged.has_errors |= entry.has_errors;
        merged.attributes.extend(entry.attributes.iter().cloned());
    }
    read_entry(draft, Class::Scene, &merged, |reader| {
        let version = reader.word("Version").and_then(|text| leading_number(&text));
        reader.draft.set_version(version);
        reader.habits = reader.draft.habits();
        flow::begin(reader);
        Settings {
            span: reader.span,
            language: language(reader, users_language),
            title: text::template(reader, "title"),
            width: reader.number("width", applet.width.unwrap_or(USUAL_WIDTH)),
            height: reader.number("height", applet.height.unwrap_or(USUAL_HEIGHT)),
            decimal_symbol: reader.word("decimal_symbol").unwrap_or(".".into()),
            version,
            has_panel: !reader.says("editable", "no"),
            fits: reader.says("expand", "fit"),
            covers: reader.says("expand", "cover") || reader.draft.flow.is_some(),
            on_key: reader.statements("on-key"),
            on_key_up: reader.statements("on-key-up"),
            reads_held_keys: false,
            kept: listed_vars(reader, "keeps"),
            saving: saving(reader),
            marking: marking(reader),
            container: ["DJS.container_w", "DJS.container_h"].map(|name| reader.var(name)),
            published: Vec::new(),
        }
    })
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
    let items = list.split([',', ';']).map(str::trim).filter(|item| is_name(item));
    reader.draft.code.uses.listed.extend(items.map(|item| (item.into(), list.part(item).span())));
    reader.parse_names(&list).iter().map(|name| reader.var(name)).collect()
}

fn saving(reader: &mut Reader) -> Saving {
    Saving {
        names: listed_vars(reader, "saves"),
        must_match: listed_vars(reader, "save-match"),
        id: reader.word("id"),
        valid: reader.formula("save-valid"),
        on_save: reader.statements("on-save"),
        on_load: reader.statements("on-load"),
        unsaved: reader.formula("unsaved"),
    }
}

fn marking(reader: &mut Reader) -> Marking {
    let marking = Marking {
        questions: reader.formula("questions"),
        question_count: reader.formula("question-count"),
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

/// The variables that the player will keep up to date, once all the code has been read.
///
/// A scene's own names win, so these are only the ones that the scene neither declares nor assigns.
pub fn published_vars(draft: &mut Draft, marking: &Marking) -> Vec<Option<Var>> {
    if draft.habits().publishes_no_variables {
        return vec![None; PUBLISHED.len()];
    }
    let code = &mut draft.code;
    let assigned = assigned_names(code);
    let publish = |name: &&str| {
        let is_the_scenes = assigned.contains(*name) || code.declared.contains(*name);
        let has_meaning = marking.questions.is_some() || !name.starts_with("record.");
        (has_meaning && !is_the_scenes).then(|| code.var(name))
    };
    PUBLISHED.iter().map(publish).collect()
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
    Animation {
        delay: reader.number("delay", 60.0),
        auto: reader.optional_flag("auto").unwrap_or(true) && when.is_none(),
        repeats: reader.flag("loop"),
        init: reader.statements("init"),
        step: reader.statements("do"),
        condition: when.unwrap_or_else(|| reader.number("while", 0.0)),
        wakes: when.is_some(),
    }
}
