//! An attribute on its way from one spelling to the other.

/// An attribute as it will be written.
pub struct Item {
    /// Its English name, less the variable of `s.steps`.
    pub key: String,
    /// The name to write, which is the author's own wherever that is allowed.
    pub name: String,
    pub value: String,
}
