//! The core's `Host` in a browser.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use escena_player::{Host, Link, Picked, Progress, SoundCommand, Venue};
use escena_vm::Data;

use super::files::{DOWNLOADS, Files};
use super::sounds::Sounds;
use super::{callbacks, device, dom, user_files};

/// `_Open_` reads no more of a file than a text can hold.
const MOST_OPENED_BYTES: u32 = 16_000_001;

pub struct BrowserHost {
    pub files: Rc<Files>,
    pub sounds: Sounds,
    venue: Venue,
    /// Takes the name and the bytes of the file that the user has chosen for `_Open_`.
    on_file_opened: fn(&str, &[u8]),
    /// What was last copied here or pasted by the user. A browser tells what its clipboard holds only on a paste.
    pub clipboard: RefCell<Option<String>>,
    /// An input script is playing. It cannot answer the browser's dialogs, so it gets the scene's own, as on the desktop.
    pub is_scripted: Cell<bool>,
}

impl BrowserHost {
    pub fn new(files: Rc<Files>, venue: Venue, on_file_opened: fn(&str, &[u8])) -> Self {
        Self {
            files,
            sounds: Sounds::default(),
            venue,
            on_file_opened,
            clipboard: RefCell::default(),
            is_scripted: Cell::new(false),
        }
    }
}

impl Host for BrowserHost {
    fn sound(&self, id: u64, command: SoundCommand) {
        if !self.files.is_start_awaiting_files() {
            self.sounds.command(id, command, &self.files);
        }
    }

    fn progress(&self, id: u64) -> Progress {
        self.sounds.progress(id)
    }

    fn stop_sounds(&self) {
        self.sounds.stop_all();
    }

    fn copy(&self, text: &str) {
        self.clipboard.replace(Some(text.into()));
        // Only a secure page has a clipboard.
        let clipboard = dom::window().navigator().clipboard();
        if !clipboard.is_undefined() {
            callbacks::when(clipboard.write_text(text), drop);
        }
    }

    fn paste(&self) -> Option<String> {
        self.clipboard.borrow().clone()
    }

    fn venue(&self) -> Venue {
        self.venue
    }

    fn wants_less_motion(&self) -> bool {
        device::matches("(prefers-reduced-motion: reduce)")
    }

    fn page_id(&self) -> u32 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    }

    fn surroundings(&self) -> Vec<(String, Data)> {
        device::variables()
    }

    fn open_link(&self, link: Link) {
        if self.files.is_start_awaiting_files() {
            return;
        }
        let window = dom::window();
        // Only a page that holds its own scene gets this far with a script, which runs in that page.
        if link.address.to_ascii_lowercase().starts_with("javascript:") {
            _ = window.location().assign(&link.address);
            return;
        }
        let address = if link.address.contains(':') { Some(link.address) } else { self.files.address(&link.address) };
        let features = match link.size {
            Some(size) => format!("width={},height={}", size.x, size.y),
            None if self.venue == Venue::OwnPage || link.target != "_blank" => String::new(),
            None => "noopener".into(),
        };
        if let Some(address) = address {
            _ = window.open_with_url_and_target_and_features(&address, &link.target, &features);
        }
    }

    fn pick_file(&self, save_as: Option<&str>) -> Picked {
        if self.is_scripted.get() {
            return Picked::NoDialog;
        }
        if let Some(name) = save_as {
            return Picked::File(Path::new(DOWNLOADS).join(name));
        }
        user_files::ask_for_file(MOST_OPENED_BYTES, self.on_file_opened);
        Picked::Later
    }
}
