//! A value outside the machine, which owns all its parts.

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

/// As `print` and `dump` write it.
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
