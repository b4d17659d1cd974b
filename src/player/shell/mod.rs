//! The rules of a window that shows scenes, on any platform. Each returns a decision, which the platform carries out.

mod events;
mod keys_down;
mod navigation;
mod placing;
mod timing;

pub use events::InputQueue;
pub use keys_down::KeysDown;
pub use navigation::{Departure, Leaving, WindowCommand, may_repeat, window_command};
pub use placing::{Placing, WorkArea};
pub use timing::{Wake, next_wake};
