//! The one table of what work costs, in steps. Each figure is roughly in proportion to the time that it takes.

use super::steps::{Rate, Steps};

// Painting
/// Each copy of a family, and each point of a curve, a sequence, an arc or a graph.
pub const SAMPLES: Rate = Rate::each(20);
/// Each corner of the coarse grid over which an implicit equation is searched.
pub const CONTOUR_GRID: Rate = Rate::each(10);
pub const CONTOUR_SAMPLE: Steps = Steps(60);
/// Each run of letters or rule in a text.
pub const TEXT_MARKS: Rate = Rate::each(100).plus(300);
pub const KNOWN_PICTURE: Steps = Steps(50);
pub const NEW_PICTURE: Steps = Steps(200_000);
pub const MESH_CORNERS: Rate = Rate::each(30).plus(200);
/// Finding which of two faces hides the other.
pub const OVERLAPPING_FACES: Steps = Steps(100);
pub const DISTANT_FACES: Steps = Steps(1);
/// Each face that might cut another.
pub const SPLIT_CANDIDATES: Rate = Rate::each(4);
/// Each piece of a face that another may cut again.
pub const SPLIT_PIECES: Rate = Rate::each(10).plus(40);

// Texts with values in them
pub const SHOWN_CELLS: Rate = Rate::each(300);
pub const SHOWN_BYTES: Rate = Rate::each(10).plus(50);

// Requests to the player
pub const REQUEST: Steps = Steps(20_000);
pub const START_FRAME: Steps = Steps(2_000_000);
pub const CALL_FRAME: Steps = Steps(200_000);
pub const SAVED_CELLS: Rate = Rate::each(30);
pub const WRITTEN_BYTES: Rate = Rate::each(1).plus(10_000_000);
pub const LOADED_BYTES: Rate = Rate::each(10);
pub const COMPILED_BYTES: Rate = Rate::each(500).plus(2000);
pub const COMPARED_CELLS: Rate = Rate::each(3);
pub const REQUEST_CELLS: Rate = Rate::each(20);
pub const COPIED_BYTES: Rate = Rate::one_per(8);
