//! A value outside the machine, which owns all its parts.

use escena_lang::geometry::Figure;
use std::hash::{Hash, Hasher};

use serde::ser::{Serialize, Serializer};

use super::number;
use super::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Number(f64),
    Text(Text),
    /// A vector, a matrix's columns, or a list of points.
    List(Vec<Data>),
}

impl Data {
    pub fn number(&self) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Text(text) => number::parse(&text.plain),
            Self::List(_) => 0.0,
        }
    }

    pub fn has_typed_part(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Text(text) => text.has_typed_part(),
            Self::List(items) => items.iter().any(Self::has_typed_part),
        }
    }

    pub fn has_nan(&self) -> bool {
        match self {
            Self::Number(number) => number.is_nan(),
            Self::Text(_) => false,
            Self::List(items) => items.iter().any(Self::has_nan),
        }
    }

    /// The figure that the value stands for, if it is a list of points.
    pub fn figure(&self) -> Option<Figure> {
        let Self::List(items) = self else { return None };
        let number = |item: &Self| if let Self::Number(number) = item { Some(*number) } else { None };
        let row = |item: &Self| if let Self::List(cells) = item { cells.iter().map(number).collect() } else { None };
        let rows: Vec<Vec<f64>> = items.iter().map(row).collect::<Option<_>>()?;
        Figure::of_rows(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    /// The value as an author would write it, on one line, and cut short after about `room` characters.
    pub fn brief(&self, room: usize) -> String {
        match self {
            Self::Number(value) if (1e-4..1e15).contains(&value.abs()) => number::shown(*value, 6.0, false, "."),
            Self::Number(value) => number::to_text(*value),
            Self::Text(text) => {
                let shown: String = text.plain.chars().take(room).collect();
                let end = if shown.len() < text.plain.len() { "…" } else { "'" };
                format!("'{}{end}", shown.replace(char::is_control, " "))
            }
            Self::List(items) => {
                let mut shown = String::from("(");
                for (index, item) in items.iter().enumerate() {
                    shown += if index > 0 { ", " } else { "" };
                    if shown.len() >= room {
                        return shown + "…)";
                    }
                    shown += &item.brief(room - shown.len());
                }
                shown + ")"
            }
        }
    }

    pub fn text(&self) -> Text {
        match self {
            Self::Text(text) => text.clone(),
            other => number::to_text::<String>(other.number()).into(),
        }
    }
}

impl From<f64> for Data {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Hash for Data {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => number.to_bits().hash(state),
            Self::Text(text) => text.hash(state),
            Self::List(items) => items.hash(state),
        }
    }
}

/// The form in which `print` and `dump` write a value.
impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) if !number.is_finite() => {
                serializer.serialize_str(&number::to_text::<String>(*number))
            }
            Self::Number(number) => {
                let digits = serde_json::value::RawValue::from_string(number::to_text(*number));
                digits.map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
            Self::Text(text) => serializer.serialize_str(&text.plain),
            Self::List(items) => items.serialize(serializer),
        }
    }
}
