//! The built-in functions and variables. What each function is stands in `table`, and what it does in the machine.

mod table;
mod variables;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use variables::{ITERATION_LIMIT, NUMBERS, TEXTS, USUAL_ITERATIONS, is_predefined};

use super::method::Method;
use crate::syntax::Dialect;

/// All that is known of a built-in function without running it.
#[derive(Clone, Copy)]
pub struct Row {
    pub topic: Topic,
    pub gives: Gives,
    pub effect: Effect,
    pub cost: Cost,
}

/// The section of the manual that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Numbers,
    Texts,
    Colors,
    Vectors,
    Geometry,
    Rotations,
    Mathematics,
    Files,
    Blocks,
    Player,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gives {
    Number,
    Text,
    Vector,
    /// A changed copy of its vector, where other languages change the vector itself.
    ChangedCopy,
    Any,
}

/// What a call depends on besides its arguments, and what it does besides giving a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Pure,
    /// It depends on random numbers, keys, the disk, or a variable that a text names.
    Varies,
    /// It depends on the text of the file that its first argument names.
    ReadsAFile,
    /// It prints, runs code or asks the player for something.
    Acts,
    /// It lets a text or another scene set variables that the scene's own code never assigns.
    SetsAnyName,
    /// It does that with the text of the file that its first argument names.
    SetsAnyNameFromAFile,
}

/// The steps that a call pays for its arguments. The function itself pays for work that their size does not tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// This many for each byte of a text and each cell of a vector.
    Each(u32),
    /// One each, but none for the first argument, which it does not go through.
    SkipsFirst,
    /// One each, but none for a first argument that is ASCII, in which a position needs no counting.
    SkipsAscii,
}

/// A function as the manual describes it.
pub struct Description {
    pub builtin: Builtin,
    /// With spaces between them, and with the marks that the table gives them.
    pub names: &'static str,
    pub parameters: &'static str,
    /// Empty if it shares that of the function before it.
    pub meaning: &'static str,
}

macro_rules! declare {
    (
        math { $($math:ident $math_names:literal $math_meaning:literal;)* }
        functions { $($topic:ident { $(
            $variant:ident $module:ident::$function:ident, $names:literal $parameters:literal
                -> $gives:ident, $effect:ident, $cost:ident $(($steps:literal))?, $meaning:literal;
        )* })* }
        requests { $($method:ident $method_names:literal $method_parameters:literal $method_effect:ident $method_meaning:literal;)* }
    ) => {
        /// A function of one number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Math { $($math),* }

        impl Math {
            /// In order, so that `as usize` is an index.
            pub const ALL: &[Self] = &[$(Self::$math),*];
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Builtin {
            Math(Math),
            Method(Method),
            $($($variant,)*)*
        }

        impl Builtin {
            #[inline]
            pub fn row(self) -> Row {
                let request = |effect| Row { topic: Topic::Player, gives: Gives::Number, effect, cost: Cost::Each(1) };
                match self {
                    Self::Math(_) => Row { topic: Topic::Numbers, ..request(Effect::Pure) },
                    $(Self::Method(Method::$method) => request(Effect::$method_effect),)*
                    // The method of a control, a frame or a dialog.
                    Self::Method(_) => request(Effect::Acts),
                    $($(Self::$variant => Row {
                        topic: Topic::$topic,
                        gives: Gives::$gives,
                        effect: Effect::$effect,
                        cost: Cost::$cost $(($steps))?,
                    },)*)*
                }
            }
        }

        /// Apart from the descriptions, which a pupil's player then need not carry.
        const NAMES: &[(&str, Builtin)] = &[
            $(($math_names, Builtin::Math(Math::$math)),)*
            $($(($names, Builtin::$variant),)*)*
            $(($method_names, Builtin::Method(Method::$method)),)*
        ];

        pub const DESCRIPTIONS: &[Description] = &[
            $(Description { builtin: Builtin::Math(Math::$math), names: $math_names, parameters: "x", meaning: $math_meaning },)*
            $($(Description { builtin: Builtin::$variant, names: $names, parameters: $parameters, meaning: $meaning },)*)*
            $(Description {
                builtin: Builtin::Method(Method::$method),
                names: $method_names,
                parameters: $method_parameters,
                meaning: $method_meaning,
            },)*
        ];
    };
}

crate::builtin_table!(declare);

impl Builtin {
    /// Whether it depends on its arguments alone, and only gives a value.
    pub fn is_pure(self) -> bool {
        self.row().effect == Effect::Pure
    }

    pub fn is_geometry(self) -> bool {
        self.row().topic == Topic::Geometry
    }

    /// Whether it may do more than give a value.
    pub fn has_effects(self) -> bool {
        self.row().effect == Effect::Acts || self.may_set_any_name()
    }

    pub fn may_set_any_name(self) -> bool {
        matches!(self.row().effect, Effect::SetsAnyName | Effect::SetsAnyNameFromAFile)
    }

    /// Whether its first argument names a file, whose text it works on.
    pub fn reads_a_file(self) -> bool {
        matches!(self.row().effect, Effect::ReadsAFile | Effect::SetsAnyNameFromAFile)
    }
}

/// Every built-in function that code in `dialect` can call, under each of its names.
pub fn functions(dialect: Dialect) -> impl Iterator<Item = (&'static str, Builtin)> {
    let all = NAMES.iter().flat_map(|&(names, builtin)| names.split(' ').map(move |name| (name, builtin)));
    all.filter(move |(name, _)| dialect == Dialect::Scene || !name.starts_with('+'))
        .map(|(name, builtin)| (name.trim_start_matches('+'), builtin))
}

pub fn function(name: &str, dialect: Dialect) -> Option<Builtin> {
    static TABLES: LazyLock<[HashMap<&str, Builtin>; 2]> =
        LazyLock::new(|| [Dialect::Page, Dialect::Scene].map(|dialect| functions(dialect).collect()));
    TABLES[dialect as usize].get(name).copied()
}
