//! Which `=` of an expression assigns, which depends on where it stands.

/// Which `=` assigns. Any other compares, and `:=` assigns anywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Equals {
    /// No `=` assigns, as in a formula.
    Compares,
    /// The first `=` at any depth, unless a `:=` comes before it, as in a statement of Descartes.
    First,
    /// The `=` after the name or element that starts the text, as in a statement of a block.
    Leading,
    /// Each `=` whose result as a comparison would go unused, as in a plain statement of a scene file. It follows the name
    /// or element that starts the statement, or that starts a part of it which is a statement too: all of it in
    /// brackets, a branch of its `?:`, or the last operand of its `and` and `or`.
    Unused,
}
