//! The file of a saved game: JSON with a format version, one variable to a line.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::diagnostic::Message;
use crate::vm::{Data, Text, number};

const FORMAT: &str = "escena saved game";
const VERSION: u64 = 1;

#[derive(Debug, PartialEq)]
pub struct SavedGame {
    pub scene: String,
    pub values: BTreeMap<String, Data>,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct FirstVersion {
    scene: String,
    values: BTreeMap<String, Value>,
}

/// JSON has no NaN and no infinities, so those are objects.
fn stored(data: &Data) -> Value {
    match data {
        Data::Number(value) if !value.is_finite() => json!({ "number": number::to_text::<String>(*value) }),
        Data::Number(value) if *value as i32 as f64 == *value => json!(*value as i32),
        Data::Number(value) => json!(value),
        Data::Text(text) => json!(*text.plain),
        Data::List(items) => items.iter().map(stored).collect(),
    }
}

fn restored(value: &Value) -> Option<Data> {
    Some(match value {
        Value::Number(value) => Data::Number(value.as_f64()?),
        Value::Object(object) => Data::Number(number::parse(object.get("number")?.as_str()?)),
        Value::String(text) => Data::Text(Text::typed(text)),
        Value::Array(items) => Data::List(items.iter().map(restored).collect::<Option<_>>()?),
        Value::Null | Value::Bool(_) => return None,
    })
}

impl SavedGame {
    pub fn to_text(&self) -> String {
        let values: Vec<_> =
            self.values.iter().map(|(name, data)| format!("    {}: {}", json!(name), stored(data))).collect();
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"scene\": {},\n  \"values\": {{\n{}\n  }}\n}}\n",
            json!(self.scene),
            values.join(",\n")
        )
    }

    /// `file` names it in messages.
    pub fn parse(text: &str, file: &str) -> Result<Self, Message> {
        let damaged = || Message::DamagedSave { file: file.into() };
        let header = serde_json::from_str::<Header>(text)
            .ok()
            .filter(|header| header.format == FORMAT && header.version > 0)
            .ok_or_else(damaged)?;
        if header.version > VERSION {
            return Err(Message::NewerSave { file: file.into() });
        }
        let FirstVersion { scene, values } = serde_json::from_str(text).map_err(|_| damaged())?;
        let values = values
            .into_iter()
            .map(|(name, value)| Some((name, restored(&value)?)))
            .collect::<Option<_>>()
            .ok_or_else(damaged)?;
        Ok(Self { scene, values })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_value_comes_back_and_no_part_of_a_file_passes_for_the_whole() {
        let items = [0.1, -3.0, 1e300, f64::NEG_INFINITY]
            .map(Data::Number)
            .into_iter()
            .chain([Data::Text(Text::typed("\"a\"\n\\b{ñ}"))]);
        let game = SavedGame {
            scene: "a\"b".into(),
            values: [("v".into(), Data::List(vec![Data::List(items.collect())]))].into(),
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
