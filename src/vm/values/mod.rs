//! The values of a scene, as plain data that can be copied and read with no program.

pub mod data;
pub mod heap;
pub mod number;
pub mod points;
pub mod state;
pub mod text;
pub mod value;
