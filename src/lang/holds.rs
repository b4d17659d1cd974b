//! What this build of the engine holds. The program and `escena.js` hold everything. Two smaller players for browsers leave out
//! what their scenes cannot need, since every pupil has to download and compile it:
//!
//! | Feature | Player | Plays |
//! |---|---|---|
//! | `only-pages` | `descartes-min.js` | Descartes pages |
//! | `small` | `escena-small.js` | Scene files with no LaTeX and no 3D |
//!
//! Each constant is tested at the few ways into its code, and the optimiser drops all that only those lead to.

const ONLY_PAGES: bool = cfg!(feature = "only-pages");
const SMALL: bool = cfg!(feature = "small");

/// Scene files, and all that only they can ask for: layout, activities, lists, marks, saved games and keeping a game on reloading.
pub const SCENE_FILES: bool = !ONLY_PAGES;
/// Parsing and setting LaTeX, with its fonts.
pub const LATEX: bool = !ONLY_PAGES && !SMALL;
pub const SPACES_IN_3D: bool = !SMALL;
/// The inspector, and the search for likely slips.
pub const AUTHORS_TOOLS: bool = !ONLY_PAGES && !SMALL;
