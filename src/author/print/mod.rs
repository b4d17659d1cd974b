//! A worksheet as a PDF. The player makes its pages, and `pdf` writes them.

mod pdf;
mod pictures;
mod text;

use std::path::Path;

use escena_lang::diagnostic::Worded;
use escena_player::paper::Order;

use super::context::{App, Done, Stop};
use super::{playing, terminal};

/// Writes the PDF, and gives the scene's warnings.
pub fn write_worksheet(app: &App, scene: &Path, index: usize, order: Order, path: &Path) -> Done<Vec<Worded>> {
    let text = app.read(scene).map_err(Stop::Fault)?;
    let mut player = playing::read_only(app, scene, &text, index);
    let mut faults = player.take_diagnostics();
    let mut sheet = if faults.iter().any(Worded::is_error) { Default::default() } else { player.worksheet(order) };
    sheet.faults.retain(|fault| !faults.contains(fault));
    faults.append(&mut sheet.faults);
    if let Some(first) = faults.iter().position(Worded::is_error) {
        let error = faults.remove(first);
        terminal::report(&faults);
        return Err(Stop::Fault(error.into()));
    }
    let bytes = pdf::write(&sheet.pages, &player.title(), app.language).map_err(|error| app.unwritable(path, error))?;
    app.write_output(path, &bytes)?;
    Ok(faults)
}
