//! What the player shows over a scene: the panel of errors, and the notice along an edge.

use std::collections::HashSet;

use escena_lang::diagnostic::{Language, Worded};
use escena_lang::primitives::Rect;
use glam::Vec2;

use super::outline::{Item, Role, Thing};
use super::world::World;
use crate::paint::{List, notices};
use crate::words::Label;

/// How long a notice with no warnings stays, in milliseconds.
const NOTICE_TIME: f64 = 1700.0;
/// How long a notice stays if it takes a while to read, as one with a path in it does.
const LONG_NOTICE_TIME: f64 = 5.0 * NOTICE_TIME;
/// How many faults a screen reader is given.
const MOST_READ: usize = 3;

#[derive(Default)]
struct Notice {
    text: Option<Label>,
    /// While the notice has warnings, it stays until it is clicked.
    warnings: Vec<Worded>,
    until: f64,
}

#[derive(Default)]
pub struct Overlay {
    notice: Option<Notice>,
    /// The messages of the warnings that have been shown, wherever in the file they were.
    shown: HashSet<String>,
    /// Where the panel and the notice were last drawn, and where the pointer is, all in the scene's pixels.
    panel_box: Rect,
    notice_box: Rect,
    pointer: Vec2,
}

impl Overlay {
    pub fn announce(&mut self, text: Label, now: f64) {
        self.announce_until(text, now + NOTICE_TIME);
    }

    pub fn announce_at_length(&mut self, text: Label, now: f64) {
        self.announce_until(text, now + LONG_NOTICE_TIME);
    }

    /// Shows a text until it is withdrawn or clicked.
    pub fn announce_for_good(&mut self, text: Label) {
        self.announce_until(text, f64::INFINITY);
    }

    pub fn text(&self) -> Option<&Label> {
        self.notice.as_ref()?.text.as_ref()
    }

    fn announce_until(&mut self, text: Label, until: f64) {
        let notice = self.notice.get_or_insert_default();
        notice.text = Some(text);
        notice.until = until;
    }

    pub fn warn(&mut self, warning: Worded) {
        self.notice.get_or_insert_default().warnings.push(warning);
    }

    /// Shows a warning, unless one with the same message has been shown before.
    pub fn warn_once(&mut self, warning: &Worded) {
        if self.shown.insert(warning.message.clone()) {
            self.warn(warning.clone());
        }
    }

    /// Forgets the warnings that a new version no longer has, so that they are shown again if they come back.
    pub fn forget_warnings_except(&mut self, current: &[Worded]) {
        let current: HashSet<_> = current.iter().map(|warning| &warning.message).collect();
        self.shown.retain(|message| current.contains(message));
    }

    /// Takes the text off the notice, which stays only if it has warnings.
    pub fn withdraw_text(&mut self) {
        self.notice.take_if(|notice| notice.warnings.is_empty());
        if let Some(notice) = &mut self.notice {
            notice.text = None;
        }
    }

    pub fn close_notice(&mut self) {
        self.notice = None;
    }

    /// When the notice goes by itself.
    pub fn due(&self) -> Option<f64> {
        let notice = self.notice.as_ref().filter(|notice| notice.warnings.is_empty())?;
        notice.until.is_finite().then_some(notice.until)
    }

    pub fn advance(&mut self, now: f64) {
        if self.due().is_some_and(|due| due <= now) {
            self.close_notice();
        }
    }

    pub fn follow_pointer(&mut self, point: Vec2) {
        self.pointer = point;
    }

    /// Whether the overlay would keep a press at a point from the scene.
    pub fn blocks(&self, point: Vec2) -> bool {
        let has_warnings = self.notice.as_ref().is_some_and(|notice| !notice.warnings.is_empty());
        self.panel_box.contains(point) || (has_warnings && self.notice_box.contains(point))
    }

    /// The items of the panel and the notice. The notice's item is always present, since screen readers announce only
    /// changes.
    pub fn outline(&self, errors: &[Worded], language: Language) -> Vec<Item> {
        let mut notice = Vec::new();
        if let Some(Notice { text, warnings, .. }) = &self.notice {
            notice.extend(text.iter().map(|text| text.words(language)));
            notice.extend(warnings.iter().take(MOST_READ).map(Worded::sentences));
        }
        let errors: Vec<_> = errors.iter().take(MOST_READ).map(Worded::sentences).collect();
        let mut items = vec![Item::new(Thing::Notice, Role::Status, notice.join(" "), self.notice_box)];
        if !errors.is_empty() {
            items.push(Item::new(Thing::Errors, Role::Alert, errors.join(" "), self.panel_box));
        }
        items
    }

    /// Handles a press, which closes the notice. Returns whether the press is kept from the scene: a notice with no
    /// warnings lets it through.
    pub fn takes_press(&mut self) -> bool {
        let closed = self.notice.take_if(|_| self.notice_box.contains(self.pointer));
        closed.is_some_and(|notice| !notice.warnings.is_empty()) || self.panel_box.contains(self.pointer)
    }

    /// Draws over a window's list, in which the scene's corner is at `corner`.
    pub fn draw(
        &mut self,
        list: &mut List,
        corner: Vec2,
        errors: &[Worded],
        advice: &Label,
        controls: impl FnOnce() -> Vec<Rect>,
        world: &World,
    ) {
        self.panel_box = Rect::default();
        self.notice_box = Rect::default();
        if !errors.is_empty() {
            self.panel_box = notices::panel(list, &world.typesetter, errors, advice, world.language).moved(-corner);
        }
        if let Some(Notice { text, warnings, .. }) = &self.notice {
            self.notice_box =
                notices::notice(list, &world.typesetter, text.as_ref(), warnings, &controls(), world.language)
                    .moved(-corner);
        }
    }
}
