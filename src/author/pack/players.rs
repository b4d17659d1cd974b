//! The browser players, and which of them a scene needs. `escena_lang::holds` says what each holds.

use std::path::{Path, PathBuf};

use escena_lang::scene::Scene;
use escena_lang::scene::builtins::Builtin;
use escena_lang::scene::space::SpaceKind;
use escena_lang::syntax::latex;

use super::bundle::Bundle;
use crate::context::{App, Done, Stop};
use crate::words::{AuthorHint, AuthorMessage};

const WHOLE: &str = "escena.js";
const SMALL: &str = "escena-small.js";

/// The players, as their texts unless a server holds them in another form.
pub struct Players<Script = String> {
    pub whole: Script,
    pub small: Option<Script>,
}

impl<Script> Players<Script> {
    /// The smallest that can play a bundle.
    pub fn for_bundle(&self, bundle: &Bundle) -> &Script {
        self.small.as_ref().filter(|_| !bundle.needs_whole_player).unwrap_or(&self.whole)
    }
}

impl Players {
    /// The `escena.js` that the user has named, or else the one beside this program, with the small player if that is beside it.
    pub fn find(app: &App, named: Option<PathBuf>) -> Done<Self> {
        let path = named.unwrap_or_else(|| beside_the_program(WHOLE));
        let read = |path: &Path| {
            String::from_utf8(app.disk.read(path, 64 << 20).ok()?).ok().filter(|text| !text.trim().is_empty())
        };
        let whole = read(&path).ok_or_else(|| {
            let message = AuthorMessage::NoPlayer { file: path.display().to_string() };
            Stop::Fault(app.error(Path::new(""), message, AuthorHint::GetThePlayer))
        })?;
        // A player's first line names its build. A small one that is left from another is not used.
        let is_of_this_build = |small: &String| small.lines().next() == whole.lines().next();
        Ok(Self { small: read(&path.with_file_name(SMALL)).filter(is_of_this_build), whole })
    }
}

/// The path of a file that comes with this program.
pub fn beside_the_program(name: &str) -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    // The program may have been started through a link.
    let beside_the_target = program.canonicalize().map(|program| program.with_file_name(name));
    beside_the_target.ok().filter(|path| path.is_file()).unwrap_or(program.with_file_name(name))
}

/// Whether a formula could be made of a text. It may be put together from pieces during play, but one of those must end it.
pub(super) fn may_have_formula(text: &str) -> bool {
    text.contains(latex::CLOSE)
}

/// Whether a scene may use what the small player lacks, leaving aside the files that it reads.
pub(super) fn needs_whole_player(scene: &Scene) -> bool {
    // A teacher's own call of `latex` may be given what a pupil types.
    let latex_arguments = scene.code.calls_of(Builtin::Latex).into_iter().flatten();
    latex_arguments.map(|argument| argument.span).any(|span| !scene.sources.is_bundled(span))
        || scene.spaces.iter().any(|space| matches!(space.kind, SpaceKind::Space3d(_)))
        || scene.controls.iter().any(|control| control.widget.math().is_some())
        || scene.sources.texts().any(may_have_formula)
}
