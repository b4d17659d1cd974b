//! Every sentence that an author or a player reads, in English and Spanish.

/// Each row is a typed value, its stable code, and its two wordings.
macro_rules! catalogue {
    ($(#[$doc:meta])* $set:ident: $($name:ident $({ $($field:ident: $type:ty),* })? $en:literal $es:literal;)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum $set { $($name $({ $($field: $type),* })?),* }

        impl $set {
            pub fn words(&self, language: Language) -> String {
                match (self, language) {
                    $((Self::$name $({ $($field),* })?, Language::English) => format!($en),
                      (Self::$name $({ $($field),* })?, Language::Spanish) => format!($es),)*
                }
            }
        }
    };
    (coded $(#[$doc:meta])* $set:ident: $($name:ident $({ $($field:ident: $type:ty),* })? $en:literal $es:literal;)*) => {
        catalogue!($(#[$doc])* $set: $($name $({ $($field: $type),* })? $en $es;)*);

        impl $set {
            /// The stable name that `check --json` prints.
            pub fn code(&self) -> &'static str {
                match self { $(Self::$name { .. } => stringify!($name)),* }
            }
        }
    };
}

#[cfg(not(target_arch = "wasm32"))]
mod crash;
#[cfg(not(target_arch = "wasm32"))]
mod help;
mod hints;
mod inspecting;
mod labels;
mod messages;
#[cfg(not(target_arch = "wasm32"))]
mod sharing;

pub use hints::Hint;
pub use inspecting::Remark;
pub use labels::Label;
pub use messages::Message;
#[cfg(not(target_arch = "wasm32"))]
pub use {crash::CrashNews, help::spanish_help, sharing::Phrase};
