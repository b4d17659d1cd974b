//! The parts of a running scene. Each owns its state, and none knows of `Live`, which makes them work together.

pub mod activation;
pub mod carry;
pub mod dialogs;
pub mod focus;
pub mod frames;
pub mod glide;
pub mod keeps;
pub mod keyboard;
pub mod menus;
pub mod nearby;
pub mod news;
pub mod playback;
pub mod pointer;
pub mod popups;
mod record_vars;
pub mod saves;
pub mod scoring;
pub mod sounds;
pub mod user;
