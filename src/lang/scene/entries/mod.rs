//! The typed entries of a scene, as plain data.

pub mod answer;
pub mod auxiliary;
pub mod banner;
pub mod camera;
pub mod color;
pub mod command;
pub mod control;
pub mod file_name;
pub mod flow;
pub mod graphic;
pub mod keystroke;
pub mod part;
pub mod screens;
pub mod settings;
pub mod solid;
pub mod space;
pub mod text;
pub mod theme;
