//! Making a player for a scene's file.

use std::io::Write;
use std::path::Path;
use std::rc::Rc;

use super::App;
use super::cli::Playing;
use crate::diagnostic::Sources;
use crate::paint::Typesetter;
use crate::player::{Host, Player, World};

/// What `_Print_` has written.
pub fn print_log(player: &mut Player) {
    let lines = player.live.as_mut().map(|live| std::mem::take(&mut live.stage.vm.log)).unwrap_or_default();
    lines.iter().for_each(|line| _ = writeln!(std::io::stderr(), "{}", line.replace(char::is_control, " ")));
}

impl App {
    pub(super) fn world(&self, host: Rc<dyn Host>, script: Sources) -> Rc<World> {
        World { host, language: self.language, typesetter: Typesetter::new(self.fonts.clone()).into(), script }.into()
    }

    pub(super) fn player(&self, world: Rc<World>, path: &Path, text: &str, playing: &Playing) -> Player {
        Player::new(
            world,
            self.assets(path),
            &path.to_string_lossy(),
            text,
            playing.index,
            playing.seed.unwrap_or_else(rand::random),
        )
    }
}
