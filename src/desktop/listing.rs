//! `escena listing`: prints the instructions that a scene compiles to.

use std::path::Path;

use escena_author::terminal::{report, say};
use escena_author::{App, Done, Stop, playing};

pub fn listing(app: &App, scene: &Path, index: usize) -> Done {
    let path = app.locate(scene);
    let text = app.read(&path).map_err(Stop::Fault)?;
    let mut player = playing::read_only(app, &path, &text, index);
    report(&player.take_diagnostics());
    say(player.listing().ok_or(Stop::Reported)?.trim_end());
    Ok(())
}
