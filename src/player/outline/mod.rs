//! What a scene shows, as a tree of named items that a platform can give to a screen reader.

mod controls;
mod item;
mod popups;
mod scene;

pub use item::{Item, ItemId, Role, Thing, for_all};
pub use scene::outline;
