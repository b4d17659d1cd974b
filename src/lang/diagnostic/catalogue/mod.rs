//! The sentences of reading a scene, in English and Spanish, and the macro with which each member lists its own.

mod hints;
mod messages;
mod wordings;

pub use hints::Hint;
pub use messages::Message;
pub use wordings::Wording;

/// Declares a set of sentences. Each row is a typed value and its two wordings.
///
/// A set that `extends Message` or `extends Hint` can be given wherever one of those can.
#[macro_export]
macro_rules! catalogue {
    ($(#[$doc:meta])* $set:ident: $($name:ident $({ $($field:ident: $type:ty),* })? $en:literal $es:literal;)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[allow(clippy::enum_variant_names, reason = "a name is also a code, and its start may tell its kind")]
        pub enum $set { $($name $({ $($field: $type),* })?),* }

        impl $crate::diagnostic::Sentence for $set {
            #[allow(unused_variables, reason = "a wording need not show every field")]
            fn words(&self, language: $crate::diagnostic::Language) -> String {
                use $crate::diagnostic::Language::{English, Spanish};
                match (self, language) {
                    $((Self::$name $({ $($field),* })?, English) => format!($en),
                      (Self::$name $({ $($field),* })?, Spanish) => format!($es),)*
                }
            }

            fn name(&self) -> &'static str {
                match self { $(Self::$name { .. } => stringify!($name)),* }
            }
        }

        impl $set {
            #[allow(dead_code, reason = "a set of faults may be worded only as a `Message`")]
            pub fn words(&self, language: $crate::diagnostic::Language) -> String {
                $crate::diagnostic::Sentence::words(self, language)
            }
        }
    };
    ($(#[$doc:meta])* $set:ident extends $base:ident: $($rows:tt)*) => {
        $crate::catalogue!($(#[$doc])* $set: $($rows)*);

        impl From<$set> for $crate::diagnostic::$base {
            fn from(own: $set) -> Self {
                use $crate::diagnostic::Language::{English, Spanish};
                let code = $crate::diagnostic::Sentence::name(&own);
                Self::Elsewhere { code, english: own.words(English), spanish: own.words(Spanish) }
            }
        }

        impl From<$set> for Option<$crate::diagnostic::$base> {
            fn from(own: $set) -> Self {
                Some(own.into())
            }
        }
    };
}

/// A row of any set of sentences.
pub trait Sentence {
    fn words(&self, language: super::Language) -> String;

    /// The name of the sentence's variant.
    fn name(&self) -> &'static str;
}

impl Message {
    /// Whether the fault is in what an activity was given to work on, and not in its code.
    pub fn is_about_content(&self) -> bool {
        matches!(self, Self::Said { .. }) || self.code().starts_with("List")
    }

    /// The stable name that `check --json` prints.
    pub fn code(&self) -> &'static str {
        if let Self::Elsewhere { code, .. } = self { code } else { self.name() }
    }
}
