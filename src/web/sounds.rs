//! Sounds and videos, each played by one of the browser's media elements.

use std::cell::RefCell;
use std::collections::HashMap;

use escena_lang::assets::{Sound, sound_format};
use escena_player::{Progress, SoundCommand};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAudioElement, HtmlMediaElement, Url};

use super::dom;
use super::files::Files;

/// No more than this many sounds are kept at once.
const MOST_SOUNDS: usize = 64;
/// This many elements are kept ready for sounds that start with no touch.
const SPARE_ELEMENTS: usize = 8;

#[derive(Default)]
pub struct Sounds {
    /// WebKit lets an element play only if it was first used during a touch, so elements are made then and used again.
    spare: RefCell<Vec<HtmlMediaElement>>,
    elements: RefCell<HashMap<u64, HtmlMediaElement>>,
    /// The sounds that should be playing. A browser refuses to start them until the user has touched the page.
    wanted: RefCell<Vec<u64>>,
    /// The sounds that a teacher's pause has interrupted.
    held: RefCell<Vec<HtmlMediaElement>>,
}

/// Whether an element is one with controls of its own, which lasts as long as its scene shows it.
fn is_shown(element: &HtmlMediaElement) -> bool {
    element.controls()
}

fn is_playing(element: &HtmlMediaElement) -> bool {
    !element.paused() && !element.ended() && element.error().is_none()
}

fn play(element: &HtmlMediaElement) {
    if let Ok(playing) = element.play() {
        // The browser's refusal is expected, and must not reach the page as an error.
        wasm_bindgen_futures::spawn_local(async move { _ = JsFuture::from(playing).await });
    }
}

impl Sounds {
    fn discard(&self, element: &HtmlMediaElement) {
        _ = element.pause();
        if element.src().starts_with("blob:") {
            _ = Url::revoke_object_url(&element.src());
        }
        self.spare.borrow_mut().push(element.clone());
    }

    pub fn command(&self, id: u64, command: SoundCommand, files: &Files) {
        if let SoundCommand::Play { sound, repeats } = &command {
            self.prepare(id, sound, *repeats, files);
        }
        let element = self.elements.borrow().get(&id).cloned();
        if !matches!(command, SoundCommand::Seek(_)) {
            self.wanted.borrow_mut().retain(|other| *other != id);
        }
        if matches!(command, SoundCommand::Play { .. }) {
            self.wanted.borrow_mut().push(id);
        }
        let Some(element) = element else { return };
        match command {
            SoundCommand::Play { .. } => play(&element),
            SoundCommand::Pause => _ = element.pause(),
            SoundCommand::Stop => self.stop(id, &element),
            SoundCommand::Seek(seconds) if seconds.is_finite() => element.set_current_time(seconds.max(0.0)),
            SoundCommand::Seek(_) => {}
        }
    }

    /// Makes the element for a sound, unless the sound has an element that is only paused.
    fn prepare(&self, id: u64, sound: &Sound, repeats: bool, files: &Files) {
        let mut elements = self.elements.borrow_mut();
        elements.retain(|_, element| {
            let is_over = !is_shown(element) && (element.ended() || element.error().is_some());
            if is_over {
                self.discard(element);
            }
            !is_over
        });
        if elements.contains_key(&id) || elements.len() >= MOST_SOUNDS {
            return;
        }
        let address = match sound {
            // Empty bytes stand for a video, whose element is made with the next picture.
            Sound::Bytes(bytes) if bytes.is_empty() => None,
            Sound::Bytes(bytes) => dom::address_of_bytes(bytes, sound_format::media_type(bytes)).ok(),
            Sound::Remote(path) => files.address(&path.to_string_lossy()),
        };
        let Some(address) = address else { return };
        if let Some(element) = self.spare.borrow_mut().pop().or_else(|| HtmlAudioElement::new().ok().map(Into::into)) {
            element.set_src(&address);
            element.set_loop(repeats);
            elements.insert(id, element);
        }
    }

    fn stop(&self, id: u64, element: &HtmlMediaElement) {
        if is_shown(element) {
            _ = element.pause();
            element.set_current_time(0.0);
        } else {
            self.discard(element);
            self.elements.borrow_mut().remove(&id);
        }
    }

    pub fn stop_all(&self) {
        self.wanted.borrow_mut().clear();
        let elements = self.elements.borrow().clone();
        for (id, element) in &elements {
            self.stop(*id, element);
        }
    }

    /// Pauses all that is playing, or resumes what that has paused.
    pub fn hold(&self, is_held: bool) {
        let mut held = self.held.borrow_mut();
        if is_held {
            held.extend(self.elements.borrow().values().filter(|element| !element.paused()).cloned());
            held.iter().for_each(|element| _ = element.pause());
        } else {
            held.drain(..).for_each(|element| play(&element));
        }
    }

    /// Registers the element of a video or an audio control under the id of its sound commands.
    pub fn adopt(&self, id: u64, element: &HtmlMediaElement) {
        if let Some(earlier) = self.elements.borrow_mut().insert(id, element.clone()) {
            _ = earlier.pause();
        }
        if self.wanted.borrow().contains(&id) {
            play(element);
        }
    }

    /// Starts what the browser refused to start before the user had touched the page, and unlocks elements for later.
    pub fn retry(&self) {
        // In other browsers they would only make the first click slow.
        let is_webkit =
            dom::property(&dom::window().navigator(), "vendor").as_string().is_some_and(|own| own.starts_with("Apple"));
        let wanted = if is_webkit { SPARE_ELEMENTS } else { 0 };
        let lacking = wanted.saturating_sub(self.spare.borrow().len() + self.elements.borrow().len());
        for element in (0..lacking).filter_map(|_| HtmlAudioElement::new().ok()) {
            element.load();
            self.spare.borrow_mut().push(element.into());
        }
        for id in self.wanted.borrow().iter() {
            let elements = self.elements.borrow();
            if let Some(element) = elements.get(id).filter(|element| element.paused() && element.played().length() == 0)
            {
                play(element);
            }
        }
    }

    pub fn progress(&self, id: u64) -> Progress {
        let elements = self.elements.borrow();
        let Some(element) = elements.get(&id) else { return Progress::default() };
        let duration = Some(element.duration()).filter(|duration| duration.is_finite()).unwrap_or(0.0);
        Progress { is_playing: is_playing(element), time: element.current_time(), duration }
    }
}
