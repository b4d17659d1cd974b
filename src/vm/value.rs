//! A value in a slot: one float, in which everything that is not a number hides as a NaN.
//!
//! Arithmetic can therefore run on raw floats and look closer only when the result is NaN.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use serde::ser::{Serialize, Serializer};

use super::number;
use crate::syntax::markup;

/// An index into the machine's one array of temporaries, variables and constants.
pub type Slot = u32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Value(pub f64);

// The processor's own NaNs have 0x7ff8 or 0xfff8 in their top sixteen bits.
const TEXT: u64 = 0xfff9;
const OBJECT: u64 = 0xfffa;
const MATRIX: u64 = 0xfffb;
const FORMULA: u64 = 0xfffc;
const LIST: u64 = 0xfffd;
const VECTOR: u64 = 0xfffe;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    /// On the heap.
    Text(u32),
    /// A list of points or an unnamed matrix, on the heap.
    Object(u32),
    /// An unnamed vector, on the heap. It never changes.
    List(u32),
    /// Stands for the vector that has this slot's name.
    Vector(Slot),
    /// Stands for the matrix that has this slot's name.
    Matrix(Slot),
    /// Marks a formula variable's slot, and tells which definition to run.
    Formula(u32),
}

impl Value {
    pub const ZERO: Self = Self(0.0);

    pub fn of(kind: Kind) -> Self {
        let (tag, index) = match kind {
            Kind::Number(number) => return number.into(),
            Kind::Text(index) => (TEXT, index),
            Kind::Object(index) => (OBJECT, index),
            Kind::List(index) => (LIST, index),
            Kind::Vector(index) => (VECTOR, index),
            Kind::Matrix(index) => (MATRIX, index),
            Kind::Formula(index) => (FORMULA, index),
        };
        Self(f64::from_bits(tag << 48 | u64::from(index)))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        let index = self.0.to_bits() as u32;
        match self.0.to_bits() >> 48 {
            TEXT => Kind::Text(index),
            OBJECT => Kind::Object(index),
            LIST => Kind::List(index),
            VECTOR => Kind::Vector(index),
            MATRIX => Kind::Matrix(index),
            FORMULA => Kind::Formula(index),
            _ => Kind::Number(self.0),
        }
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        self.0.to_bits() >= LIST << 48
    }

    #[inline]
    pub fn formula(self) -> Option<u32> {
        (self.0.to_bits() >> 48 == FORMULA).then_some(self.0.to_bits() as u32)
    }

    pub fn bits(self) -> u64 {
        self.0.to_bits()
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        Self(if number.is_nan() { f64::NAN } else { number })
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self(f64::from(u8::from(truth)))
    }
}

/// A string. One that came from a file or a file's name also carries the markup that shows it literally.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub plain: Rc<str>,
    markup: Option<Rc<str>>,
}

impl Text {
    pub fn literal(text: &str) -> Self {
        Self { plain: text.into(), markup: Some(markup::literal(text).into()) }
    }

    /// What a user has typed, or a saved game holds.
    pub fn typed(text: &str) -> Self {
        Self::literal(text)
    }

    pub fn markup(&self) -> &str {
        self.markup.as_deref().unwrap_or(&self.plain)
    }

    pub fn joined(&self, other: &Self) -> Self {
        let markup =
            (self.markup.is_some() || other.markup.is_some()).then(|| [self.markup(), other.markup()].concat().into());
        Self { plain: [&*self.plain, &*other.plain].concat().into(), markup }
    }

    /// `text`, which was made from `sources` and is literal if any of them is.
    pub fn made_from<'a>(text: &str, sources: impl IntoIterator<Item = &'a Text>) -> Self {
        if sources.into_iter().any(|source| source.markup.is_some()) { Self::literal(text) } else { text.into() }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { plain: text.into(), markup: None }
    }
}

/// A value outside the machine.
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

    pub fn text(&self) -> Text {
        match self {
            Self::Text(text) => text.clone(),
            other => number::to_text::<String>(other.number()).as_str().into(),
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
