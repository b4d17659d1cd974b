//! Tests of the program as its users meet it. `BLESS=1` rewrites the expected outputs and pictures.

mod activities;
mod answers;
mod bundle;
mod cases;
mod commands;
#[cfg(debug_assertions)]
mod crashes;
mod docs;
#[cfg(target_os = "linux")]
mod editors;
mod files;
#[cfg(target_os = "linux")]
mod fonts;
mod fuzzing;
mod hints;
mod limits;
mod lists;
mod maths;
mod pages;
mod pairs;
mod printing;
mod private_files;
mod reload;
mod screens;
mod sharing;
mod shortcuts;
mod stored;
mod support;
mod tiles;
mod trust;
mod typed;
mod values;
mod web_packs;
#[cfg(target_os = "linux")]
mod window;
