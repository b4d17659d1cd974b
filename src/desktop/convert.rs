//! `escena convert`: turns a Descartes page into a scene file, or a scene file into a page.

use std::path::Path;

use escena_author::paths::folder_of;
use escena_author::terminal::report;
use escena_author::words::AuthorMessage;
use escena_author::{App, Done, Stop};
use escena_lang::diagnostic::{Hint, Report, Sources};
use escena_lang::scene;
use escena_lang::syntax::Dialect;

use crate::words::{DesktopLabel, DesktopMessage};

/// Whether two paths lead to the same file or folder. It is false if either does not exist.
fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// Backs up an existing output file, which may be an earlier conversion that its author has since edited.
fn back_up(app: &App, output: &Path, text: &str) -> Done {
    let earlier = app.disk.read(output, u64::MAX).unwrap_or_default();
    if earlier.is_empty() || earlier == text.as_bytes() {
        return Ok(());
    }
    let mut names = (1..).map(|number| output.with_added_extension(format!("{number}.bak")));
    let copy = names.find(|name| !name.exists()).unwrap_or_default();
    app.disk.write(&copy, &earlier).map_err(|error| app.unwritable(&copy, error))?;
    app.inform(DesktopLabel::EarlierKept { file: copy.display().to_string() });
    Ok(())
}

/// Refuses an output whose ending suits the input's dialect, as when converting a page to `.html`.
fn check_ending(app: &App, input: &Path, output: &Path, to: Dialect) -> Done {
    let ending = output.extension().unwrap_or_default().to_ascii_lowercase();
    let choices = match to {
        Dialect::Page if ending == "scene" => ".html, .htm",
        Dialect::Scene if ending == "htm" || ending == "html" => ".scene, .txt",
        _ => return Ok(()),
    };
    let message = DesktopMessage::SameSpelling { file: input.display().to_string() };
    Err(Stop::Usage(app.error(output, message, Hint::OneOf { choices: choices.into() })))
}

/// Prints the faults, and returns whether any is an error.
fn report_faults(app: &App, mut faults: Report, sources: &Sources) -> bool {
    let has_errors = faults.has_errors();
    report(&faults.take().iter().map(|fault| fault.word(sources, app.language)).collect::<Vec<_>>());
    has_errors
}

pub fn convert(app: &App, input: &Path, output: &Path, index: usize) -> Done {
    let input = app.locate(input);
    let text = app.read(&input).map_err(Stop::Fault)?;
    if is_same_file(&input, output) {
        let message = AuthorMessage::AlreadyExists { file: output.display().to_string() };
        return Err(Stop::Usage(app.error(output, message, Hint::AnotherName)));
    }
    let assets = app.assets(&input);
    let (scene, mut faults) = scene::load(&input.to_string_lossy(), &text, index, &assets, app.language);
    if faults.has_errors() {
        report_faults(app, faults, &scene.sources);
        return Err(Stop::Reported);
    }
    let to = if scene.dialect == Dialect::Page { Dialect::Scene } else { Dialect::Page };
    let converted = scene::convert::convert(&scene, index, to, &assets, &mut faults);
    if report_faults(app, faults, &scene.sources) {
        return Err(Stop::Reported);
    }
    check_ending(app, &input, output, to)?;
    back_up(app, output, &converted)?;
    app.write_output(output, converted.as_bytes())?;
    if !scene.files.is_empty() && !is_same_file(folder_of(&input), folder_of(output)) {
        app.inform(DesktopLabel::FilesStayBehind);
    }
    Ok(())
}
