//! What the author's tools say, in English and Spanish.

mod importing;
mod making;
mod new;

pub use importing::{ImportFault, ImportHint};
pub use making::{AuthorHint, AuthorLabel, AuthorMessage};
pub use new::NewLabel;
