//! `escena print`: a worksheet as a PDF. The player makes its pages, and `pdf` writes them.

mod pdf;
mod pictures;
mod text;

use std::path::Path;

use escena_lang::diagnostic::{Hint, Worded};
use escena_player::paper::{Order, PaperSize};

use super::cli::{Paper, Print};
use super::context::{App, Done, Stop};
use super::{playing, region, terminal};
use crate::words::DesktopMessage;

pub fn print(app: &App, options: &Print) -> Done {
    let path = &options.output;
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")) {
        let message = DesktopMessage::UnknownFormat { file: path.display().to_string() };
        return Err(Stop::Usage(app.error(path, message, Hint::OneOf { choices: ".pdf".into() })));
    }
    let size = match options.paper {
        Some(Paper::A4) => PaperSize::A4,
        Some(Paper::Letter) => PaperSize::Letter,
        None => region::paper_size(&app.locale),
    };
    let order = Order { size, copies: options.copies.into(), has_key: options.key, seed: options.seed };
    terminal::report(&write_worksheet(app, &app.locate(&options.scene), options.index, order, path)?);
    Ok(())
}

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
