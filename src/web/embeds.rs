//! Frames, videos and the like, as elements over the canvas.
//!
//! What the scene draws later must cover them. So each has a small canvas above it for that drawing, and over each
//! thing drawn there a transparent shield, which sends the pointer to the scene.

use std::cell::RefCell;
use std::rc::Rc;

use escena_lang::primitives::Rect;
use escena_player::paint::{Draw, List};
use escena_player::{Content, Embed, Host, Look, Player, Venue};
use glam::Vec2;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlCanvasElement, HtmlElement, HtmlIFrameElement, HtmlMediaElement, HtmlVideoElement, Window};

use super::draw::css_color;
use super::files::Source;
use super::host::BrowserHost;
use super::view::{SharpCanvas, View};
use super::{callbacks, dom, messages};

/// As in Descartes, a video may be there in any of these forms.
const VIDEO_ENDINGS: [&str; 4] = ["mp4", "webm", "ogv", "ogg"];
/// No more than this many messages wait for a frame's page to load.
const MOST_WAITING: usize = 10_000;
const SHADOW_REACH: f32 = 12.0;

#[derive(Default)]
pub struct Embeds {
    shown: Vec<Shown>,
    /// A script of the page may look for the element of a space or a button.
    pub names_all: bool,
}

struct Shown {
    content: Content,
    /// An element that has the box of the embed's space, and clips the other elements.
    holder: HtmlElement,
    element: HtmlElement,
    cover: Option<SharpCanvas>,
    shields: Vec<HtmlElement>,
    /// The messages for a frame, until its page has loaded.
    waiting: Rc<RefCell<Option<Vec<JsValue>>>>,
}

impl Embeds {
    /// Updates the elements to match the scene's last pass.
    pub fn follow(&mut self, player: &mut Player, view: &View, host: &BrowserHost) {
        let embeds = player.embeds(self.names_all);
        let count = embeds.len();
        for (level, mut embed) in embeds.into_iter().enumerate() {
            // Two buttons may have one id, so each takes an element that no earlier one has.
            let spare = self.shown[level..].iter().position(|shown| shown.content == embed.content);
            let index = spare.map(|index| level + index).unwrap_or_else(|| {
                self.shown.push(Shown::new(&embed.content, view, host));
                self.shown.len() - 1
            });
            self.shown.swap(level, index);
            embed.above.bounds = Rect::sized(view.size);
            player.draw_overlay(&mut embed.above, Vec2::ZERO);
            self.shown[level].follow(embed, level, view.scale);
        }
        for gone in self.shown.drain(count..) {
            gone.holder.remove();
        }
    }

    /// Sends a message to the page in a frame space.
    pub fn tell(&self, space: usize, message: JsValue) {
        let is_it = |shown: &&Shown| matches!(shown.content, Content::Frame { space: own, .. } if own == space);
        let Some(shown) = self.shown.iter().find(is_it) else { return };
        match (&mut *shown.waiting.borrow_mut(), window_of(&shown.element)) {
            (Some(waiting), _) if waiting.len() < MOST_WAITING => waiting.push(message),
            (None, Some(window)) => messages::tell(&window, &message),
            _ => {}
        }
    }

    /// Whether a window belongs to one of this scene's frames.
    pub fn holds(&self, window: &JsValue) -> bool {
        self.shown.iter().filter_map(|shown| window_of(&shown.element)).any(|own| JsValue::from(own) == *window)
    }
}

fn window_of(element: &HtmlElement) -> Option<Window> {
    element.dyn_ref::<HtmlIFrameElement>()?.content_window()
}

fn new_frame(name: &str, host: &BrowserHost) -> HtmlElement {
    let frame: HtmlIFrameElement = dom::create("iframe", "position:absolute;border:0;transform-origin:0 0");
    frame.set_title(name.split(['?', '#']).next().unwrap_or_default());
    frame.set_allow_fullscreen(true);
    frame.set_margin_width("0");
    frame.set_margin_height("0");
    let is_own_page = host.venue() == Venue::OwnPage;
    let is_web = ["http://", "https://"].iter().any(|start| name.to_ascii_lowercase().starts_with(start));
    // Only a page's own author may run scripts as that page. Any other frame is sandboxed.
    if !is_own_page {
        _ = frame.set_attribute("sandbox", "allow-scripts allow-popups allow-forms");
    }
    let may_load = is_own_page || is_web || !name.contains(':');
    if let Some(address) = host.files.address(name).filter(|_| may_load) {
        frame.set_src(&address);
    }
    frame.into()
}

fn new_video(id: u64, file: &str, repeats: bool, host: &BrowserHost) -> HtmlElement {
    let video: HtmlVideoElement = dom::create("video", "position:absolute;background:#000;transform-origin:0 0");
    video.set_controls(true);
    video.set_loop(repeats);
    video.set_preload("metadata");
    _ = video.set_attribute("playsinline", "");
    let stem = file.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')).map_or(file, |(stem, _)| stem);
    let others = VIDEO_ENDINGS.iter().map(|ending| format!("{stem}.{ending}")).filter(|name| name != file);
    let is_allowed = host.venue() == Venue::OwnPage || !(file.contains(':') || file.starts_with(['/', '\\']));
    for name in std::iter::once(file.to_owned()).chain(others).filter(|_| is_allowed) {
        let source: HtmlElement = dom::create("source", "");
        if let Some(address) = host.files.address(&name) {
            _ = source.set_attribute("src", &address);
            _ = video.append_child(&source);
        }
    }
    let has_poster = is_allowed && (host.venue() == Venue::OwnPage || matches!(host.files.source, Source::Packed(_)));
    if let Some(poster) = host.files.address(&format!("{stem}.png")).filter(|_| has_poster) {
        video.set_poster(&poster);
    }
    host.sounds.adopt(id, &video);
    video.into()
}

fn new_audio(id: u64, file: &str, repeats: bool, host: &BrowserHost) -> HtmlElement {
    let audio: HtmlMediaElement = dom::create("audio", "position:absolute;transform-origin:0 0");
    audio.set_controls(true);
    audio.set_loop(repeats);
    audio.set_preload("metadata");
    audio.set_src(&host.files.address(file).unwrap_or_default());
    host.sounds.adopt(id, &audio);
    audio.into()
}

fn new_named(id: &str, look: Option<&Look>) -> HtmlElement {
    let element: HtmlElement = dom::create("div", "position:absolute;box-sizing:border-box;transform-origin:0 0");
    element.set_id(id);
    _ = element.set_attribute("aria-hidden", "true");
    if let Some(Look { class, color, is_active }) = look {
        element.set_class_name(&format!("DescartesButtonContainer {class}"));
        dom::set_style(&element, "background-color", &css_color(*color));
        for name in ["data-active", "active"] {
            _ = element.set_attribute(name, &is_active.to_string());
        }
    }
    // Scripts listen on the canvas that Descartes has there.
    let canvas: HtmlCanvasElement = dom::create("canvas", "position:absolute;left:0;top:0;width:100%;height:100%");
    canvas.set_width(0);
    _ = element.append_child(&canvas);
    element
}

/// The boxes of the things in a list that take the pointer: spaces, controls and pop-ups.
fn solid_boxes(list: &List) -> impl Iterator<Item = Rect> {
    list.draws.iter().filter_map(|draw| match draw {
        Draw::Group { rect, .. } | Draw::Box { rect, blur: 0.0, .. } => Some(*rect),
        Draw::Image(image) => Some(Rect::around(image.center, image.axes[0].abs() + image.axes[1].abs())),
        _ => None,
    })
}

impl Shown {
    fn new(content: &Content, view: &View, host: &BrowserHost) -> Self {
        let element = match content {
            Content::Frame { address, .. } => new_frame(address, host),
            Content::Video { id, file, repeats } => new_video(*id, file, *repeats, host),
            Content::Audio { id, file, repeats } => new_audio(*id, file, *repeats, host),
            Content::Named { id, look } => new_named(id, look.as_ref()),
        };
        let waiting = Rc::new(RefCell::new(Some(Vec::new())));
        let (queue, frame) = (waiting.clone(), element.clone());
        callbacks::listen(&element, "load", move |_: web_sys::Event| {
            let Some(window) = window_of(&frame) else { return };
            for message in queue.take().unwrap_or_default() {
                messages::tell(&window, &message);
            }
        });
        let holder: HtmlElement = dom::create("div", "position:absolute;overflow:hidden;pointer-events:none");
        dom::set_style(&element, "pointer-events", "auto");
        if !matches!(content, Content::Named { .. }) {
            _ = element.set_attribute("data-embed", "");
        }
        _ = holder.append_child(&element);
        _ = dom::add_to_box(&view.element, &holder);
        Self { content: content.clone(), holder, element, cover: None, shields: Vec::new(), waiting }
    }

    fn follow(&mut self, embed: Embed, level: usize, scale: f32) {
        dom::set_style(&self.holder, "visibility", if embed.rect.is_some() { "visible" } else { "hidden" });
        dom::set_style(&self.holder, "z-index", &level.to_string());
        if let (Some(video), None) = (self.element.dyn_ref::<HtmlVideoElement>(), embed.rect) {
            _ = video.pause();
        }
        let (clip, rect) = (embed.clip, embed.rect.unwrap_or(embed.clip));
        dom::place(&self.holder, clip, scale);
        // The page inside keeps the size that it has in the scene, and is scaled whole.
        dom::place(&self.element, Rect::at((rect.corner() - clip.corner()) * scale, rect.size()), 1.0);
        dom::set_style(&self.element, "transform", &format!("scale({scale})"));

        // A stylesheet may give a button a shadow, which must be covered too.
        let reach = if matches!(self.content, Content::Named { .. }) { SHADOW_REACH } else { 0.0 };
        let seen = rect.inset(-reach).within(clip);
        let covers: Vec<_> =
            solid_boxes(&embed.above).map(|solid| solid.within(seen)).filter(|part| !part.is_empty()).collect();
        if !matches!(self.content, Content::Named { .. }) {
            self.shield(&covers, clip.corner(), scale);
        }
        if covers.is_empty() {
            if let Some(cover) = self.cover.take() {
                cover.canvas.remove();
            }
            return;
        }
        if self.cover.is_none() {
            self.cover =
                SharpCanvas::new("position:absolute").ok().inspect(|cover| _ = self.holder.append_child(&cover.canvas));
        }
        if let Some(cover) = &mut self.cover {
            let mut list = List::new(seen.size());
            let whole = embed.above.bounds.moved(-seen.corner());
            list.group(embed.above, whole);
            dom::place(&cover.canvas, seen.moved(-clip.corner()), scale);
            cover.draw(list, scale);
        }
    }

    fn shield(&mut self, covers: &[Rect], corner: Vec2, scale: f32) {
        for spare in self.shields.drain(covers.len().min(self.shields.len())..) {
            spare.remove();
        }
        for (index, cover) in covers.iter().enumerate() {
            if index == self.shields.len() {
                let shield: HtmlElement = dom::create("div", "position:absolute;pointer-events:auto");
                _ = self.holder.append_child(&shield);
                self.shields.push(shield);
            }
            dom::place(&self.shields[index], cover.moved(-corner), scale);
        }
    }
}
