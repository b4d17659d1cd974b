//! A pack for the browser: one page that holds the player, a scene and its files.

use std::io::Read;
use std::path::{Path, PathBuf};

use html5gum::{Token, Tokenizer};

use super::contents::{Contents, tidied};
use super::media;
use super::page::{self, File, Page};
use crate::app::context::{App, Done, Stop};
use crate::app::disk::folder_of;
use crate::assets::has_ending;
use crate::diagnostic::{Hint, Label, Message, Worded};

const PLAYER: &str = "escena.js";

/// The text of the browser player: the file that the user has named, or else the one beside this program.
pub fn find_player(app: &App, named: Option<PathBuf>) -> Done<String> {
    let path = named.unwrap_or_else(|| {
        let program = std::env::current_exe().unwrap_or_default();
        // The program may have been started through a link.
        let beside_the_target = program.canonicalize().map(|program| program.with_file_name(PLAYER));
        beside_the_target.ok().filter(|path| path.is_file()).unwrap_or(program.with_file_name(PLAYER))
    });
    let text = app.disk.read(&path, 64 << 20).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    text.filter(|text| !text.trim().is_empty()).ok_or_else(|| {
        let message = Message::NoPlayer { file: path.display().to_string() };
        Stop::Fault(app.error(Path::new(""), message, Hint::GetThePlayer))
    })
}

/// Refuses a name that a double click would not open, and a file that is not an earlier pack.
fn check_output(app: &App, output: &Path) -> Done {
    let file = output.display().to_string();
    let is_special = output.exists() && !output.is_file() && !output.is_dir();
    if is_special {
        return Ok(());
    }
    if !has_ending(&file, &["html", "htm"]) {
        let hint = Hint::OneOf { choices: ".html, .htm".into() };
        return Err(Stop::Usage(app.error(output, Message::UnknownFormat { file }, hint)));
    }
    let mut start = Vec::new();
    let read = std::fs::File::open(output).and_then(|earlier| earlier.take(1000).read_to_end(&mut start));
    if output.exists() && !read.is_ok_and(|length| length == 0 || page::is_pack(&start)) {
        return Err(Stop::Fault(app.error(output, Message::AlreadyExists { file }, Hint::AnotherName)));
    }
    Ok(())
}

/// The way from a folder to a path, as a scene would write it. Both are tidied.
fn relative(folder: &Path, path: &Path) -> String {
    let shared = folder.iter().zip(path).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let steps: Vec<_> = up.chain(path.iter().skip(shared).map(|step| step.to_string_lossy())).collect();
    steps.join("/")
}

/// The first file that a page of HTML loads, such as a picture or a style sheet.
fn first_loaded(html: &str) -> Option<String> {
    Tokenizer::new(html).flatten().find_map(|token| {
        let Token::StartTag(tag) = token else { return None };
        let attribute: &[u8] = if tag.name == b"link" { b"href" } else { b"src" };
        let address = String::from_utf8_lossy(tag.attributes.get(attribute)?);
        (!address.starts_with("data:")).then(|| address.chars().take(80).collect())
    })
}

/// Writes the page `output` for scene `index` of a file, with the text of a `player`, and gives the warnings.
pub fn pack_web(app: &App, scene: &Path, index: Option<usize>, player: &str, output: &Path) -> Done<Vec<Worded>> {
    check_output(app, output)?;
    let started = super::start(app, scene, index.unwrap_or_default())?;
    let own = started.scenes().swap_remove(0).scene;
    if index.is_none() && own.siblings > 1 {
        app.inform(Label::FirstOfSeveral { count: own.siblings });
    }
    let title = started.title();
    let mut contents = Contents::new(app);
    contents.add_scene(scene, started);
    // A text of the scene may name its own pack, which would then grow each time.
    contents.files.remove(&tidied(output));

    let mut warnings = contents.warnings();
    // The scene has started on the desktop, which cannot do all that a browser does.
    warnings.retain(|warning| warning.code != Message::NeedsBrowser { feature: String::new() }.code());
    warnings.extend(contents.web_warnings.iter().cloned());
    for path in &contents.plain_pages {
        if let Some(file) = first_loaded(&app.read(path).unwrap_or_default()) {
            warnings.push(app.warning(path, Message::PageLoadsFiles { file }, Hint::PutItInThePage));
        }
    }

    let scene = tidied(scene);
    let name_of = |path: &Path| relative(folder_of(&scene), path);
    let files: Vec<_> = media::prepare(app, &contents, &mut warnings)
        .into_iter()
        .map(|file| File { name: name_of(&file.path), bytes: file.bytes, natural_size: file.natural_size })
        .collect();
    let folders: Vec<_> = contents.folders.iter().map(|path| name_of(path)).filter(|name| !name.is_empty()).collect();
    let name = name_of(&scene);
    let page = Page {
        title: &title,
        language: own.settings.language,
        scene: &name,
        index: index.unwrap_or_default(),
        saves: own.settings.saving.id.as_deref().unwrap_or(&name),
        files: &files,
        folders: &folders,
        player,
    };
    app.write_output(output, page.html().as_bytes())?;
    Ok(warnings)
}
