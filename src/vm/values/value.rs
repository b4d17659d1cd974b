//! A value in a slot: one float, NaN-boxed. Every value that is not a number is stored in the payload of a NaN.
//!
//! Arithmetic can therefore run on raw floats, and check the operands' kinds only when the result is NaN.

/// An index into the one array of temporaries, variables and constants.
pub type Slot = u32;

/// The slots before this one are temporaries.
pub const TEMPORARIES: Slot = 4096;

/// The slots that the inner loop can name. A 16-bit index into these needs no check.
pub const NEAR_SLOTS: usize = 1 << 16;

/// The index of a variable or a constant in the tables that leave out the temporaries.
#[inline]
pub fn row(slot: Slot) -> usize {
    (slot - TEMPORARIES) as usize
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Value(pub f64);

// The top sixteen bits of each kind. The processor's own NaNs have 0x7ff8 or 0xfff8 there.
const TEXT: u64 = 0xfff9;
const GRID: u64 = 0xfffa;
const MATRIX: u64 = 0xfffb;
const FORMULA: u64 = 0xfffc;
const NAMED_VECTOR: u64 = 0xfffd;
const LIST: u64 = 0xfffe;

/// A text or a list: the first `length` items of a buffer on the heap.
///
/// A longer value can be made by appending to the same buffer, since that changes no shorter prefix. So building a text or a
/// list piece by piece takes linear time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prefix {
    pub buffer: usize,
    pub length: usize,
}

impl Prefix {
    const BITS: u32 = 24;
    /// Both fields are below this.
    pub const LIMIT: usize = 1 << Self::BITS;

    fn bits(self) -> u64 {
        (self.length as u64) << Self::BITS | self.buffer as u64
    }

    #[inline]
    fn of(bits: u64) -> Self {
        let mask = Self::LIMIT as u64 - 1;
        Self { buffer: (bits & mask) as usize, length: (bits >> Self::BITS & mask) as usize }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    Text(Prefix),
    /// A vector that is a value.
    List(Prefix),
    /// A list of points or an unnamed matrix, on the heap.
    Grid(u32),
    /// Stands for the vector that Descartes keeps under this slot's name, apart from its scalar.
    NamedVector(Slot),
    /// Stands for the matrix that has this slot's name.
    Matrix(Slot),
    /// Marks a formula variable's slot, and tells which definition to run.
    Formula(u32),
}

impl Value {
    pub const ZERO: Self = Self(0.0);

    fn tagged(tag: u64, payload: u64) -> Self {
        Self(f64::from_bits(tag << 48 | payload))
    }

    #[inline]
    fn tag(self) -> u64 {
        self.bits() >> 48
    }

    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Number(number) => number.into(),
            Kind::Text(prefix) => Self::tagged(TEXT, prefix.bits()),
            Kind::List(prefix) => Self::tagged(LIST, prefix.bits()),
            Kind::Grid(index) => Self::tagged(GRID, index.into()),
            Kind::NamedVector(slot) => Self::tagged(NAMED_VECTOR, slot.into()),
            Kind::Matrix(slot) => Self::tagged(MATRIX, slot.into()),
            Kind::Formula(definition) => Self::tagged(FORMULA, definition.into()),
        }
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        let index = self.bits() as u32;
        match self.tag() {
            TEXT => Kind::Text(Prefix::of(self.bits())),
            LIST => Kind::List(Prefix::of(self.bits())),
            GRID => Kind::Grid(index),
            NAMED_VECTOR => Kind::NamedVector(index),
            MATRIX => Kind::Matrix(index),
            FORMULA => Kind::Formula(index),
            _ => Kind::Number(self.0),
        }
    }

    #[inline]
    pub(crate) fn is_text(self) -> bool {
        self.tag() == TEXT
    }

    /// Whether the value is a list or a named vector.
    #[inline]
    pub(crate) fn is_vector(self) -> bool {
        self.tag() >= NAMED_VECTOR
    }

    #[inline]
    pub(crate) fn is_named_vector(self) -> bool {
        self.tag() == NAMED_VECTOR
    }

    #[inline]
    pub(crate) fn list(self) -> Option<Prefix> {
        (self.tag() >= LIST).then(|| Prefix::of(self.bits()))
    }

    #[inline]
    pub(crate) fn formula(self) -> Option<u32> {
        (self.tag() == FORMULA).then_some(self.bits() as u32)
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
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
