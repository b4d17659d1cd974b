//! Scenes that are played by input scripts, in this process and with no window. `BLESS=1` rewrites the expected outputs.

mod activities;
mod answers;
mod cases;
mod cube;
mod dialogs;
mod examples;
mod functions;
mod inspect;
mod keeps;
mod layout;
mod lessons;
mod libraries;
mod marks;
mod maths;
mod notation;
mod outline;
mod pairs;
mod reload;
mod saves;
mod screens;
mod support;
mod tiles;
mod touch;
mod typed;
mod undo;
mod values;
