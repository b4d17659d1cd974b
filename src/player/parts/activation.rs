//! User activation, as browsers call it: a click or a key permits a scene to open one link, or one of the system's
//! dialogs.

use escena_lang::assets::Assets;
use escena_lang::diagnostic::Message;

use super::nearby;
use crate::host::{Host, Link, Picked, Venue};
use crate::input::Input;
use crate::words::PlayerMessage;

/// The default permits nothing.
#[derive(Default)]
pub struct Activation {
    is_unspent: bool,
}

impl Activation {
    /// The permission that lasts while this input is handled.
    pub fn of(input: Input) -> Self {
        Self { is_unspent: matches!(input, Input::Press(_) | Input::Release(_) | Input::Key(_)) }
    }

    fn spend(&mut self) -> bool {
        std::mem::take(&mut self.is_unspent)
    }

    /// Opens a link, if the venue allows it. The desktop allows a link to the web or to a nearby scene, after a click
    /// or a key.
    pub fn open_link(&mut self, link: Link, host: &dyn Host, assets: &Assets) -> Result<(), Message> {
        let address = link.address.trim().to_owned();
        if host.venue() == Venue::OwnPage {
            host.open_link(Link { address, ..link });
            return Ok(());
        }
        let lower = address.to_ascii_lowercase();
        if lower.starts_with("javascript:") && host.venue() == Venue::Desktop {
            return Err(Message::NeedsBrowser { feature: "javascript:".into() });
        }
        if host.venue() == Venue::Desktop && self.is_unspent && assets.find_data(&nearby::file_of(&address)).is_ok() {
            self.spend();
            let scene = nearby::scene_at(assets, &address);
            let scene = scene.ok_or_else(|| Message::NeedsBrowser { feature: address.chars().take(80).collect() })?;
            host.open_scene(&scene.path);
            return Ok(());
        }
        let is_web = lower.starts_with("http://") || lower.starts_with("https://");
        let is_nearby = host.venue() == Venue::Browser && !address.contains(':') && !address.starts_with(['/', '\\']);
        let is_clean = !address.contains(|character: char| character.is_control() || character == '"');
        if !((is_web || is_nearby) && is_clean && self.spend()) {
            return Err(PlayerMessage::ForbiddenLink { link: address.chars().take(80).collect() }.into());
        }
        host.open_link(Link { address: address.replace(' ', "%20"), ..link });
        Ok(())
    }

    /// Opens the system's file dialog. The dialog takes all input until it is closed, so it needs permission too.
    pub fn pick_file(&mut self, save_as: Option<&str>, host: &dyn Host) -> Picked {
        if self.spend() { host.pick_file(save_as) } else { Picked::NoDialog }
    }
}
