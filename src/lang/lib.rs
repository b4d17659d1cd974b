//! The scene language: from the bytes of a file to a typed scene, and the faults that are found on the way.
//!
//! Each module imports only from those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `holds` | What the smaller players for browsers leave out |
//! | `arrange` | Sorting that takes little code |
//! | `accents` | Letters with their accents joined, or apart |
//! | `html` | The tags of a text |
//! | `primitives` | Colours and rectangles |
//! | `algebra` | Mathematics as pupils type it. It knows nothing of scenes |
//! | `diagnostic` | A span, a typed message and a hint |
//! | `assets` | Files, pictures and fonts, behind the traits that a platform implements |
//! | `syntax` | Text to entries and trees |
//! | `scene` | Entries to a typed scene |

pub mod accents;
pub mod algebra;
pub mod arrange;
pub mod assets;
pub mod diagnostic;
pub mod geometry;
pub mod holds;
mod html;
pub mod primitives;
pub mod scene;
pub mod syntax;
