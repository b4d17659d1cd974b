//! What work costs, in steps, besides what the table of built-in functions gives for their arguments.
//! Each figure is roughly in proportion to the time that it takes.

use super::steps::{Rate, Steps};

// Instructions
pub const INSTRUCTION: Steps = Steps(1);
/// A call, a remainder or a square root.
pub const HEAVY_INSTRUCTION: Steps = Steps(4);
/// A power, or a function of the maths library.
pub const MATH_FUNCTION: Steps = Steps(12);
/// Leaving the inner loop for an instruction that needs more than numbers.
pub const DETOUR: Steps = Steps(30);
/// Each name that a call binds, or that is passed over in search of a binding.
pub const BINDINGS: Rate = Rate::each(1);
/// Each byte of a text that `_Eval_` runs.
pub const EVALUATED_BYTES: Rate = Rate::each(1);
/// Each byte of a text that is compiled while playing.
pub const COMPILED_BYTES: Rate = Rate::each(500).plus(2000);
/// Each sample of one step of a tape: first for a plain step, then for a step that calls the maths library.
pub const SLICED_NUMBERS: Rate = Rate::one_per(4);
pub const SLICED_FUNCTIONS: Rate = Rate::each(4);

// Values
pub const NEW_TEXT_BYTES: Rate = Rate::one_per(8).plus(30);
/// Each byte of a text that is compared, or read as a number.
pub const READ_BYTES: Rate = Rate::one_per(2);
/// Each byte of two texts that the inner loop compares.
pub const COMPARED_BYTES: Rate = Rate::one_per(2).plus(10);
pub const NEW_CELLS: Rate = Rate::each(1);
pub const COMPARED_CELLS: Rate = Rate::each(3);
/// Each product in a multiplication or a division of matrices.
pub const MATRIX_PRODUCTS: Rate = Rate::each(2);
/// Each name that is looked at to find a free matrix.
pub const MATRIX_NAMES: Rate = Rate::each(1);
/// Each byte of the values that a collection keeps.
pub const COLLECTED_BYTES: Rate = Rate::one_per(16);
/// Each byte of the state that is copied, to undo the effects of a pupil's expression.
pub const CHECKPOINT_BYTES: Rate = Rate::one_per(4);

// Built-in functions
/// Each byte or cell of the arguments that a function goes through.
pub const ARGUMENTS: Rate = Rate::each(1).plus(30);
pub const SHUFFLED_CELLS: Rate = Rate::each(10);
pub const SORTED_CELLS: Rate = Rate::each(200);
pub const GREATEST_DIVISORS: Rate = Rate::each(200);
pub const SPLIT_BYTES: Rate = Rate::each(40);
/// Each byte of two answers that are compared, at some hundreds of points.
pub const JUDGED_BYTES: Rate = Rate::each(5000).plus(20_000);
pub const FILE_BYTES: Rate = Rate::each(1).plus(2000);
/// The first look for a file that exists. The disk bounds the number of such files, so the cost can be low.
pub const FOUND_FILE: Steps = Steps(5000);
/// The first look for a file that does not exist.
pub const MISSING_FILE: Steps = Steps(100_000);
/// Each byte of a text that is searched for lines, tags or values.
pub const PARSED_BYTES: Rate = Rate::each(10);
pub const TABLE_FIELDS: Rate = Rate::each(400).plus(20_000);
/// Each name in a folder, or line of a file.
pub const LISTED_ITEMS: Rate = Rate::each(200).plus(20_000);
/// Each byte that `_VectorToStr_` or `_MatrixToStr_` writes.
pub const BLOCK_BYTES: Rate = Rate::each(50);

// Painting
/// Each copy of a family, and each point of a curve, a sequence, an arc or a graph.
pub const SAMPLES: Rate = Rate::each(20);
/// Each corner of the coarse grid over which an implicit equation is searched.
pub const CONTOUR_GRID: Rate = Rate::each(10);
pub const CONTOUR_SAMPLE: Steps = Steps(60);
/// Each point at which an implicit equation of a scene file is tried.
pub const IMPLICIT_SAMPLES: Rate = Rate::each(15);
/// Each run of letters or rule in a text.
pub const TEXT_MARKS: Rate = Rate::each(100).plus(300);
pub const KNOWN_PICTURE: Steps = Steps(50);
/// The first look for a picture that cannot be loaded.
pub const MISSING_PICTURE: Steps = Steps(200_000);
pub const MESH_CORNERS: Rate = Rate::each(30).plus(200);
/// Finding which of two faces hides the other.
pub const OVERLAPPING_FACES: Steps = Steps(100);
/// Each pair of pieces whose boxes are compared, to find the faces that overlap.
pub const NEARBY_FACES: Rate = Rate::each(1);
/// Each face that might cut another.
pub const SPLIT_CANDIDATES: Rate = Rate::each(4);
/// Each piece of a face that another may cut again.
pub const SPLIT_PIECES: Rate = Rate::each(10).plus(40);

// Texts with values in them
pub const SHOWN_CELLS: Rate = Rate::each(300);
pub const SHOWN_BYTES: Rate = Rate::each(10).plus(50);
/// Each byte of a formula, which may have to be laid out anew.
pub const FORMULA_BYTES: Rate = Rate::each(500).plus(30_000);

// Requests to the player
pub const REQUEST: Steps = Steps(20_000);
pub const REQUEST_CELLS: Rate = Rate::each(20);
pub const START_FRAME: Steps = Steps(2_000_000);
pub const CALL_FRAME: Steps = Steps(200_000);
pub const SAVED_CELLS: Rate = Rate::each(30);
/// Each byte written. The fixed part lets one pass write as many small files as a whole run may.
pub const WRITTEN_BYTES: Rate = Rate::each(1).plus(300_000);
/// A picture that is copied beside an export.
pub const COPIED_BYTES: Rate = Rate::each(1).plus(200_000);
pub const LOADED_BYTES: Rate = Rate::each(10);
