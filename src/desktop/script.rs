//! `escena run` and `escena eval`: reads input scripts, and performs their steps that need files or OpenGL.

use std::io::Read;
use std::path::Path;

use escena_author::terminal::Terminal;
use escena_author::{App, Done, Stop};
use escena_lang::assets::decode_text;
use escena_lang::diagnostic::{FileId, Message, Sources};
use escena_lang::syntax::Snippet;
use escena_player::script::{Pause, Run, Script, print_value};
use escena_player::{IfUnsaved, Input, QuietHost};
use glam::Vec2;

use super::cli::Playing;
use super::headless::Headless;
use crate::words::DesktopLabel;

const EMPTY_PAGE: &str = "<ajs code=descartes></ajs>";

fn read_standard_input(app: &App) -> Done<String> {
    let mut bytes = Vec::new();
    if let Err(error) = std::io::stdin().read_to_end(&mut bytes) {
        let message = Message::Unreadable { file: "-".into(), cause: error.to_string() };
        return Err(Stop::Usage(app.error(Path::new(""), message, None)));
    }
    Ok(decode_text(&bytes))
}

fn read_script(app: &App, path: &Path) -> Done<Script> {
    if path == Path::new("-") {
        return Script::parse("stdin", &read_standard_input(app)?, app.language).map_err(Stop::Usage);
    }
    // Unlike a scene, a script may be a pipe.
    let text = match std::fs::read(path) {
        Ok(bytes) => decode_text(&bytes),
        Err(_) => app.read(path).map_err(Stop::Usage)?,
    };
    Script::parse(&path.to_string_lossy(), &text, app.language).map_err(Stop::Usage)
}

/// Starts a scene, and plays a script on it if there is one.
pub fn start<'a>(
    app: &'a App,
    scene: &Path,
    script: Option<&Path>,
    size: Option<Vec2>,
    playing: &Playing,
) -> Done<Headless<'a>> {
    start_on(QuietHost::default(), app, scene, script, size, playing)
}

fn start_on<'a>(
    host: QuietHost,
    app: &'a App,
    scene: &Path,
    script: Option<&Path>,
    size: Option<Vec2>,
    playing: &Playing,
) -> Done<Headless<'a>> {
    let script = match script {
        Some(path) => read_script(app, path)?,
        None => Script::default(),
    };
    let path = app.locate(scene);
    let text = app.read(&path).map_err(Stop::Fault)?;
    let mut headless = Headless::start(app, &path, &text, playing, script.sources(), host)?;
    if let Some(size) = size {
        headless.player.input(Input::Resize(size));
    }
    let mut run = Run::new(&script);
    loop {
        match run.resume(&mut headless.player, &mut Terminal)? {
            Pause::Shot(file) => headless.write_png(Path::new(file), 1.0)?,
            Pause::Reload(file) => {
                let text = app.read(Path::new(file)).map_err(Stop::Usage)?;
                headless.player.reload(&text, IfUnsaved::Discard);
            }
            Pause::Quit => {
                app.inform(DesktopLabel::Quit);
                return Ok(headless);
            }
            Pause::Finished => return Ok(headless),
        }
    }
}

pub fn run(app: &App, scene: &Path, script: &Path, size: Option<Vec2>, playing: &Playing) -> Done {
    start_on(QuietHost::keeping_values(), app, scene, Some(script), size, playing)?;
    Ok(())
}

/// Prints the value of each expression. Each is evaluated in a new, empty page.
pub fn eval(app: &App, expressions: Vec<String>, seed: Option<u64>) -> Done {
    let text = if expressions.is_empty() {
        read_standard_input(app)?
    } else {
        expressions.iter().map(|line| line.replace('\n', " ") + "\n").collect()
    };
    let sources = Sources::of_script("eval", &text);
    let whole = Snippet::whole(FileId::SCRIPT, &text);
    for (line, number) in whole.lines().zip(0..) {
        let playing = Playing { seed: seed.map(|seed| seed.wrapping_add(number)), index: 0 };
        let mut headless =
            Headless::start(app, Path::new("eval"), EMPTY_PAGE, &playing, &sources, QuietHost::default())?;
        print_value(&whole.part(line), &sources, &mut headless.player, &mut Terminal)?;
    }
    Ok(())
}
