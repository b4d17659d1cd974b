//! The keys that belong to the window, and leaving a scene only once it has agreed.

use escena_lang::scene::keystroke::{Key, Keystroke, Shortcut};

use crate::input::Input;
use crate::session::Player;

/// Something that the user asks of the window, and not of the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowCommand {
    Close,
    ShowGallery,
    /// Opens the scene's text in an editor.
    Edit,
    /// Offers the ways of giving the scene to others.
    Share,
    /// Plays the scene of the same page that has this index.
    ShowScene(usize),
    ToggleFullScreen,
}

/// What an input asks of the window. `None` if the input is for the window's content, which is `player` if that is a
/// scene.
pub fn window_command(input: Input, player: Option<&Player>) -> Option<WindowCommand> {
    let shortcut = match input {
        Input::Close => return Some(WindowCommand::Close),
        Input::Key(stroke) => stroke.shortcut()?,
        _ => return None,
    };
    match (shortcut, player) {
        (Shortcut::FullScreen, _) => Some(WindowCommand::ToggleFullScreen),
        (Shortcut::Gallery, Some(_)) => Some(WindowCommand::ShowGallery),
        (Shortcut::Edit, Some(_)) => Some(WindowCommand::Edit),
        (Shortcut::Share, Some(_)) => Some(WindowCommand::Share),
        (Shortcut::NextScene, Some(player)) => player.next_index().map(WindowCommand::ShowScene),
        (Shortcut::Restart, _) | (_, None) => None,
    }
}

/// Whether a held key repeats. A key that opens, closes or starts something acts only once.
pub fn may_repeat(stroke: Keystroke, player: Option<&Player>) -> bool {
    match player {
        Some(_) => !stroke.is_reserved() && window_command(Input::Key(stroke), player).is_none(),
        None => matches!(stroke.key, Key::Tab | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown),
    }
}

/// Where a window goes when its scene ends. `Next` is whatever else the platform can show.
pub enum Departure<Next> {
    Quit,
    To(Next),
}

/// A request to leave a scene, which waits while the scene asks about unsaved work.
pub struct Leaving<Next> {
    request: Option<Departure<Next>>,
}

impl<Next> Default for Leaving<Next> {
    fn default() -> Self {
        Self { request: None }
    }
}

impl<Next> Leaving<Next> {
    /// Asks the scene to close. `agreed` reports the answer.
    pub fn ask(&mut self, player: &mut Player, departure: Departure<Next>) {
        player.input(Input::Close);
        self.request = Some(departure);
    }

    /// Where to go, if the scene has agreed to close or has quit by itself. A request that the user cancelled is
    /// forgotten.
    pub fn agreed(&mut self, player: &mut Player) -> Option<Departure<Next>> {
        if player.take_wants_quit() {
            return Some(self.request.take().unwrap_or(Departure::Quit));
        }
        if !player.is_asking_to_quit() {
            self.request = None;
        }
        None
    }
}
