//! Which texts of a saved game were markup, so that they look the same when it is loaded.
//!
//! A file notes this beside its values, in a form that follows the shape of each:
//!
//! | Note | Means |
//! |---|---|
//! | `"markup"`, `"formulas"` or `"data"` | All the texts in the value are shown so |
//! | `[note, note, …]` | A note for each cell of a vector |
//! | `{"runs": [[5, "markup"], [3, "data"]]}` | The parts of one text, each with its length in bytes |
//!
//! A value with no note, or with one that does not fit it, is data.

use escena_vm::{Data, Shown, Text};
use serde_json::{Value, json};

const NAMES: [(Shown, &str); 3] =
    [(Shown::AsItIs, "data"), (Shown::WithFormulas, "formulas"), (Shown::AsMarkup, "markup")];

fn name_of(shown: Shown) -> Value {
    json!(NAMES.iter().find(|(own, _)| *own == shown).map(|(_, name)| name))
}

fn named(name: &Value) -> Shown {
    NAMES.iter().find(|(_, own)| name == own).map_or(Shown::AsItIs, |(shown, _)| *shown)
}

/// The note for a value, if it needs one.
pub fn note_for(data: &Data) -> Option<Value> {
    Some(note(data)).filter(|note| !note.is_null() && *note != name_of(Shown::AsItIs))
}

/// Null for a value with no text in it.
fn note(data: &Data) -> Value {
    match data {
        Data::Number(_) => Value::Null,
        Data::Text(text) => match &text.runs()[..] {
            [] => Value::Null,
            [(_, shown), rest @ ..] if rest.iter().all(|(_, other)| other == shown) => name_of(*shown),
            runs => {
                json!({ "runs": runs.iter().map(|(run, shown)| json!([run.len(), name_of(*shown)])).collect::<Value>() })
            }
        },
        Data::List(items) => {
            let notes: Vec<_> = items.iter().map(note).collect();
            match notes.iter().find(|note| !note.is_null()) {
                None => Value::Null,
                Some(first) if first.is_string() && notes.iter().all(|note| note.is_null() || note == first) => {
                    first.clone()
                }
                Some(_) => notes.into(),
            }
        }
    }
}

/// The note for one cell of a vector that has this note.
pub fn note_of_cell(note: &Value, index: usize) -> &Value {
    if note.is_string() { note } else { &note[index] }
}

/// A saved text, to be shown as its note says.
pub fn noted_text(plain: &str, note: &Value) -> Text {
    in_runs(plain, &note["runs"]).unwrap_or_else(|| Text::saved(plain, named(note)))
}

/// `None` unless the runs make up the whole text.
fn in_runs(mut rest: &str, runs: &Value) -> Option<Text> {
    let mut text = Text::default();
    for run in runs.as_array()? {
        let (part, after) = rest.split_at_checked(usize::try_from(run[0].as_u64()?).ok()?)?;
        text.push(&Text::saved(part, named(&run[1])));
        rest = after;
    }
    rest.is_empty().then_some(text)
}
