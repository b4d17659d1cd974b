//! The leave that a click or a key gives a scene to open one link, or one of the system's dialogs.

use crate::diagnostic::Message;
use crate::player::host::{Host, Picked};
use crate::player::input::Input;

/// The default gives no leave.
#[derive(Default)]
pub struct Gesture {
    is_unspent: bool,
}

impl Gesture {
    /// The leave that lasts while this input is handled.
    pub fn of(input: Input) -> Self {
        Self { is_unspent: matches!(input, Input::Press(_) | Input::Release(_) | Input::Key(_)) }
    }

    fn spend(&mut self) -> bool {
        std::mem::take(&mut self.is_unspent)
    }

    /// Opens a link, but only one to the web.
    pub fn open_link(&mut self, link: &str, host: &dyn Host) -> Result<(), Message> {
        let link = link.trim();
        let lower = link.to_ascii_lowercase();
        if lower.starts_with("javascript:") {
            return Err(Message::NeedsBrowser { feature: "javascript:".into() });
        }
        let is_web = lower.starts_with("http://") || lower.starts_with("https://");
        let is_clean = !link.contains(|character: char| character.is_control() || character == '"');
        if !(is_web && is_clean && self.spend()) {
            return Err(Message::ForbiddenLink { link: link.chars().take(80).collect() });
        }
        host.open_link(&link.replace(' ', "%20"));
        Ok(())
    }

    /// Opens the system's dialog for files. That stops everything until it is closed, so it too needs leave.
    pub fn pick_file(&mut self, save_as: Option<&str>, host: &dyn Host) -> Picked {
        if self.spend() { host.pick_file(save_as) } else { Picked::NoDialog }
    }
}
