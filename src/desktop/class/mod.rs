//! The marks of a class, and how they are stored on the disk. Nothing here knows of the network.
//!
//! | Module | Job |
//! |---|---|
//! | `keeper` | The thread that takes reports, and answers each once it is on the disk |
//! | `records` | The files of a lesson: its sheet, and the journal from which a restart carries on |
//! | `sheet` | The text of the sheet |
//! | `lesson` | The pupils and their marks |

mod keeper;
mod lesson;
mod records;
mod sheet;

pub use keeper::{Keeper, Summary};
pub use lesson::{MarkReport, Refusal, local_time, random_token};
pub use sheet::sheet_text;
