//! The grammars and the tables of words of the scene language. They are a crate so that they are compiled only once.

/// Declares the module of one grammar, with its parser `Grammar` and its `Rule`.
macro_rules! grammar {
    ($(#[$doc:meta])* $module:ident $file:literal) => {
        $(#[$doc])*
        pub mod $module {
            #[derive(pest_derive::Parser)]
            #[grammar = $file]
            pub struct Grammar;
        }
    };
}

grammar!(
    /// The statements of a block.
    block "block.pest"
);
grammar!(
    /// The tokens of an expression.
    expression "expression.pest"
);
grammar!(
    /// The value of a `<param>`.
    param "param.pest"
);
grammar!(
    /// The entries of a scene file.
    scene "scene.pest"
);

/// Each row has the English name of a keyword, or a colour's `#rrggbb`, and then its other spellings.
pub const KEYWORDS: &str = include_str!("keywords.tsv");
/// Each row has a name and its `rrggbb`.
pub const CSS_COLORS: &str = include_str!("css-colors.tsv");
