//! The marks of a class, and how they are stored on the disk. Nothing here knows of the network.
//!
//! | Module | Job |
//! |---|---|
//! | `keeper` | The thread that takes reports, and answers each once it is on the disk |
//! | `grid` | The pupils by the questions, for the teacher's page |
//! | `orders` | What the teacher can do to a lesson, and the state of the room |
//! | `journal` | The file from which a restart carries on with a lesson |
//! | `sheet_files` | The files that hold a lesson's sheet, also while Excel has it open |
//! | `sheet` | The text of the sheet |
//! | `lesson` | One group's time with the scene |

mod grid;
mod journal;
mod keeper;
mod lesson;
mod orders;
pub mod plain;
mod sheet;
mod sheet_files;

pub use grid::{GridMaker, Shown};
pub use keeper::{Keeper, Summary};
pub use lesson::{Lesson, local_time, random_token};
pub use orders::Order;
pub use sheet::SheetWriter;
