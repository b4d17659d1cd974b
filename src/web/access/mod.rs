//! The scene's outline as unseen elements over the canvas, for screen readers, for Tab, and for a phone's keyboard.
//!
//! | Module | Job |
//! |---|---|
//! | `mirror` | Keeps the elements, and the page's focus, in step with the scene |
//! | `tree` | Changes only the elements whose items have changed |
//! | `element`, `field` | The attributes of one item, and the text and selection of one that can be typed in |

mod element;
mod field;
mod mirror;
mod tree;

pub use mirror::{Cause, Mirror};
