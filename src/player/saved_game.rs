//! A saved game: the values that make it up, and its file, which is JSON with one variable to a line.

use std::collections::BTreeMap;
use std::path::Path;

use escena_lang::scene::Scene;
use escena_lang::scene::Var;
use escena_lang::scene::part::ITSELF;
use escena_vm::{Data, number};
use serde::Deserialize;
use serde_json::{Value, json};

use super::saved_markup::{note_for, note_of_cell, noted_text};
use crate::marks::Record;
use crate::stage::Stage;
use crate::stage::resuming::{self, FiredEvents, TypedTexts};
use crate::words::PlayerMessage;

/// A kind of file that holds a scene's values.
#[derive(Clone, Copy)]
pub struct FileKind {
    name: &'static str,
    version: u64,
}

/// Version 2 adds the record. A game with none is written as version 1, which an earlier escena opens too.
const SAVED_GAME: FileKind = FileKind { name: "escena saved game", version: 2 };
/// The format that `keeps` stores. Its layout is a saved game's, but neither file is accepted as the other.
pub const KEPT_VALUES: FileKind = FileKind { name: "escena kept values", version: 1 };
/// A message shows no more than this many characters of a value.
const MOST_SHOWN: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedGame {
    pub scene: String,
    pub values: BTreeMap<String, Data>,
    pub typed: TypedTexts,
    pub fired: FiredEvents,
    /// The pupil's replies, if the scene has questions.
    pub record: Option<Record>,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Contents {
    scene: String,
    values: BTreeMap<String, Value>,
    /// How the texts of each value are shown. A reader that ignores this field shows them all literally.
    #[serde(default)]
    texts: Value,
    #[serde(default)]
    typed: TypedTexts,
    #[serde(default)]
    fired: FiredEvents,
    record: Option<Record>,
}

/// A value as JSON. JSON has no NaN and no infinities, so those are stored as objects.
fn stored(data: &Data) -> Value {
    match data {
        Data::Number(value) if !value.is_finite() => json!({ "number": number::to_text::<String>(*value) }),
        Data::Number(value) if *value as i32 as f64 == *value => json!(*value as i32),
        Data::Number(value) => json!(value),
        Data::Text(text) => json!(*text.plain),
        Data::List(items) => items.iter().map(stored).collect(),
    }
}

/// The value that some JSON stores. `note` says how the value's texts are shown.
fn restored(value: &Value, note: &Value) -> Option<Data> {
    Some(match value {
        Value::Number(value) => Data::Number(value.as_f64()?),
        Value::Object(object) => Data::Number(number::parse(object.get("number")?.as_str()?)),
        Value::String(text) => Data::Text(noted_text(text, note)),
        Value::Array(items) => {
            let cells = items.iter().enumerate().map(|(index, item)| restored(item, note_of_cell(note, index)));
            Data::List(cells.collect::<Option<_>>()?)
        }
        Value::Null | Value::Bool(_) => return None,
    })
}

/// The name by which a saved game knows its scene.
pub fn scene_id(scene: &Scene) -> String {
    let (file, _) = scene.sources.first();
    match scene.settings.saving.id.as_deref() {
        Some(id) => id.into(),
        None => Path::new(file).file_name().unwrap_or_default().to_string_lossy().into(),
    }
}

/// The first place at which two values differ, and what each has there.
struct Difference {
    /// What follows the variable's name: nothing, `[29]` or `[2].long`.
    place: String,
    saved: String,
    own: String,
}

fn first_difference(saved: &Data, own: &Data) -> Option<Difference> {
    let here = |saved, own| Some(Difference { place: String::new(), saved, own });
    match (saved, own) {
        (Data::Number(saved), Data::Number(own)) if saved == own || (saved.is_nan() && own.is_nan()) => None,
        (Data::Text(saved), Data::Text(own)) if saved.plain == own.plain => None,
        (Data::Text(saved), Data::Text(own)) => {
            let alike = saved.plain.chars().zip(own.plain.chars()).take_while(|(saved, own)| saved == own).count();
            here(shown_around(&saved.plain, alike), shown_around(&own.plain, alike))
        }
        (Data::List(saved), Data::List(own)) if saved.len() != own.len() => {
            Some(Difference { place: ".long".into(), saved: saved.len().to_string(), own: own.len().to_string() })
        }
        (Data::List(saved), Data::List(own)) => saved.iter().zip(own).enumerate().find_map(|(index, (saved, own))| {
            let inner = first_difference(saved, own)?;
            Some(Difference { place: format!("[{index}]{}", inner.place), ..inner })
        }),
        _ => here(shown(saved), shown(own)),
    }
}

fn shown(data: &Data) -> String {
    serde_json::to_string(data).unwrap_or_default().chars().take(MOST_SHOWN).collect()
}

/// A text for a message, without its start if that would hide character number `place`.
fn shown_around(text: &str, place: usize) -> String {
    if place < MOST_SHOWN / 2 {
        return shown(&text.into());
    }
    let rest: String = text.chars().skip(place - MOST_SHOWN / 4).take(MOST_SHOWN).collect();
    shown(&format!("…{rest}").as_str().into())
}

impl SavedGame {
    /// The game that is being played, without the record.
    pub fn of(stage: &Stage) -> Self {
        let scene = &stage.scene;
        let saving = &scene.settings.saving;
        let vars = saving.names.iter().chain(scene.parts.iter().flat_map(|part| &part.must_match));
        let values = vars.map(|var| (scene.code.name(*var).to_string(), stage.vm.get_data(*var))).collect();
        let (typed, fired) = (resuming::typed_texts(stage), resuming::fired_events(stage));
        Self { scene: scene_id(scene), values, typed, fired, record: None }
    }

    /// Gives the stage these values, or on failure leaves every variable as it was. A variable that the game lacks
    /// keeps its value, and so do those of an activity whose `save-match` differs.
    pub fn restore(&self, stage: &mut Stage, file: &str) -> Result<(), PlayerMessage> {
        self.check_match(stage, file)?;
        let scene = stage.scene.clone();
        let saving = &scene.settings.saving;
        let mut left_out = Vec::new();
        for part in scene.parts.iter().filter(|part| self.check_values(stage, &part.must_match, file).is_err()) {
            left_out.extend(&part.saves);
        }
        let vm = &mut stage.vm;
        let saved = |var| self.values.get(&**scene.code.name(var));
        if let Some(screens) = scene.screens.as_ref().filter(|screens| screens.has_bar) {
            left_out
                .extend(saved(screens.var).filter(|id| screens.find(&id.text().plain).is_none()).map(|_| screens.var));
        }
        let wanted = saving.names.iter().filter(|var| !left_out.contains(*var));
        let changes: Vec<_> = wanted.filter_map(|var| Some((*var, saved(*var)?))).collect();
        // The activities of a lesson may all have been changed since, and its record still counts.
        let is_whole_in_record = (saving.names.is_empty() || scene.parts.len() > 1) && scene.has_a_game_to_save();
        if (changes.is_empty() && !is_whole_in_record) || !changes.iter().all(|(var, data)| vm.can_hold(*var, data)) {
            return Err(PlayerMessage::DamagedSave { file: file.into() });
        }
        let before: Vec<_> = changes.iter().map(|(var, _)| (*var, vm.get_data(*var))).collect();
        let fits = changes.iter().all(|(var, data)| vm.set_data(*var, data).is_ok());
        if fits && vm.holds(saving.valid).unwrap_or(false) {
            return Ok(());
        }
        vm.refuel();
        for (var, data) in before {
            // These values were within every limit a moment ago.
            _ = vm.set_data(var, &data);
        }
        Err(PlayerMessage::DamagedSave { file: file.into() })
    }

    /// Refuses the game of another scene, and a game that differs in a variable of `save-match`.
    fn check_match(&self, stage: &Stage, file: &str) -> Result<(), PlayerMessage> {
        let scene = &stage.scene;
        let file = file.to_owned();
        if self.scene != scene_id(scene) {
            return Err(PlayerMessage::OtherScenesSave { file, scene: self.scene.chars().take(MOST_SHOWN).collect() });
        }
        self.check_values(stage, &scene.parts[ITSELF].must_match, &file)
    }

    fn check_values(&self, stage: &Stage, must_match: &[Var], file: &str) -> Result<(), PlayerMessage> {
        let file = file.to_owned();
        for &var in must_match {
            let name = stage.scene.code.name(var);
            let Some(saved) = self.values.get(&**name) else { return Err(PlayerMessage::DamagedSave { file }) };
            if let Some(Difference { place, saved, own }) = first_difference(saved, &stage.vm.get_data(var)) {
                return Err(PlayerMessage::MismatchedSave { file, name: format!("{name}{place}"), saved, own });
            }
        }
        Ok(())
    }

    pub fn to_text(&self) -> String {
        self.to_text_as(SAVED_GAME)
    }

    pub fn to_text_as(&self, FileKind { name: format, version }: FileKind) -> String {
        let version = if self.record.is_some() { version } else { 1 };
        let values: Vec<_> =
            self.values.iter().map(|(name, data)| format!("    {}: {}", json!(name), stored(data))).collect();
        let notes = self.values.iter().filter_map(|(name, data)| Some((name.clone(), note_for(data)?)));
        let notes: serde_json::Map<_, _> = notes.collect();
        let extras = [
            ("texts", serde_json::to_string(&notes)),
            ("typed", serde_json::to_string(&self.typed)),
            ("fired", serde_json::to_string(&self.fired)),
            ("record", serde_json::to_string(&self.record)),
        ];
        let mut rest = String::new();
        for (name, json) in extras {
            if let Some(json) = json.ok().filter(|json| json != "{}" && json != "null") {
                rest += &format!(",\n  \"{name}\": {json}");
            }
        }
        format!(
            "{{\n  \"format\": \"{format}\",\n  \"version\": {version},\n  \"scene\": {},\n  \"values\": {{\n{}\n  }}{rest}\n}}\n",
            json!(self.scene),
            values.join(",\n")
        )
    }

    /// Reads a file's text. `file` names it in messages.
    pub fn parse(text: &str, file: &str) -> Result<Self, PlayerMessage> {
        Self::parse_as(SAVED_GAME, text, file)
    }

    /// Whether a text is a saved game or a file of kept values, judging by its start.
    pub(crate) fn starts(text: &str) -> bool {
        [SAVED_GAME, KEPT_VALUES].iter().any(|kind| text.starts_with(&format!("{{\n  \"format\": \"{}\"", kind.name)))
    }

    pub fn parse_as(format: FileKind, text: &str, file: &str) -> Result<Self, PlayerMessage> {
        let damaged = || PlayerMessage::DamagedSave { file: file.into() };
        let header = serde_json::from_str::<Header>(text)
            .ok()
            .filter(|header| header.format == format.name && header.version > 0)
            .ok_or_else(damaged)?;
        if header.version > format.version {
            return Err(PlayerMessage::NewerSave { file: file.into() });
        }
        let Contents { scene, values, texts, typed, fired, record } =
            serde_json::from_str(text).map_err(|_| damaged())?;
        let values = values
            .into_iter()
            .map(|(name, value)| restored(&value, &texts[&name]).map(|data| (name, data)))
            .collect::<Option<_>>()
            .ok_or_else(damaged)?;
        Ok(Self { scene, values, typed, fired, record })
    }
}

#[cfg(test)]
mod tests {
    use escena_vm::{Shown, Text};

    use super::*;

    #[test]
    fn every_kind_of_value_comes_back_and_no_part_of_a_file_passes_for_the_whole() {
        let mut mixed = Text::saved("\\b{é}", Shown::AsMarkup);
        mixed.push(&Text::typed("[a]"));
        let items = [0.1, -3.0, 1e300, f64::NEG_INFINITY]
            .map(Data::Number)
            .into_iter()
            .chain([Data::Text(Text::typed("\"a\"\n\\b{ñ}")), Data::Text(mixed)]);
        let game = SavedGame {
            scene: "a\"b".into(),
            values: [("v".into(), Data::List(vec![Data::List(items.collect())]))].into(),
            typed: [("reply".into(), "1/3".into())].into(),
            fired: [("0badf00d".into(), true)].into(),
            record: Some(Record::new(7)),
        };
        let text = game.to_text();
        assert_eq!(SavedGame::parse(&text, "f"), Ok(game));
        assert!(
            (0..text.trim_end().len())
                .filter_map(|end| text.get(..end))
                .all(|part| SavedGame::parse(part, "f").is_err())
        );
    }
}
