//! `escena pack` and `escena print`.

use escena_author::pack::{Players, pack_folder, pack_scorm, pack_web};
use escena_author::print::write_worksheet;
use escena_author::terminal::report;
use escena_author::words::AuthorMessage;
use escena_author::{App, Done, Stop};
use escena_lang::diagnostic::Hint;
use escena_player::paper::{Order, PaperSize};

use super::cli::{Pack, Paper, Print};
use super::region;
use crate::words::DesktopLabel;

pub fn pack(app: &App, options: Pack) -> Done {
    let scene = app.locate(&options.scene);
    let output = options.output.display().to_string();
    let (made, label) = if options.web {
        let players = Players::find(app, options.player)?;
        (pack_web(app, &scene, options.index, &players, &options.output)?, DesktopLabel::PackedForWeb { file: output })
    } else if options.scorm {
        let players = Players::find(app, options.player)?;
        let max_grade = options.max_grade;
        let made = pack_scorm(app, &scene, options.index, &players, max_grade, &options.output)?;
        (made, DesktopLabel::PackedForPlatform { file: output, max_grade })
    } else {
        (pack_folder(app, &scene, &options.output, options.program)?, DesktopLabel::Packed { folder: output })
    };
    // A long list would push the warnings out of sight if it came after them.
    made.inventory.print(app);
    report(&made.warnings);
    app.inform(label);
    Ok(())
}

pub fn print(app: &App, options: &Print) -> Done {
    let path = &options.output;
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")) {
        let message = AuthorMessage::UnknownFormat { file: path.display().to_string() };
        return Err(Stop::Usage(app.error(path, message, Hint::OneOf { choices: ".pdf".into() })));
    }
    let size = match options.paper {
        Some(Paper::A4) => PaperSize::A4,
        Some(Paper::Letter) => PaperSize::Letter,
        None => region::paper_size(&app.locale),
    };
    let order = Order { size, copies: options.copies.into(), has_key: options.key, seed: options.seed };
    report(&write_worksheet(app, &app.locate(&options.scene), options.index, order, path)?);
    Ok(())
}
