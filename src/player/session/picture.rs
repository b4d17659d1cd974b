//! What a platform shows: the picture with its size and title, the outline for screen readers, and embedded content.

use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, vec2};

use super::{Audience, Player};
use crate::embeds::{self, Embed};
use crate::live::Live;
use crate::outline::{self, Item};
use crate::paint::List;
use crate::paper;
use crate::stage::layout::control_box;
use crate::words::Label;
use crate::world::SceneText;

/// The size of a window that has only errors to show.
const EMPTY_SIZE: Vec2 = vec2(640.0, 420.0);
/// What shows round a scene that does not fill its window.
const MARGIN_COLOR: Rgba = Rgba::rgb(0x10161d);
const MOST_TITLE_CHARACTERS: usize = 200;

impl Player {
    pub fn size(&self) -> Vec2 {
        self.live.as_ref().map_or(EMPTY_SIZE, |live| live.stage.size)
    }

    /// The size of the scene, with the inspector if that is open beside it.
    pub fn whole_size(&self) -> Vec2 {
        match self.open_inspector() {
            Some(_) => crate::inspector::place_beside(self.size()).corners()[2],
            None => self.size(),
        }
    }

    /// Whether the scene takes the window's size, instead of being scaled to fit. Beside the inspector it keeps its
    /// last size.
    pub fn covers(&self) -> bool {
        self.scene().is_some_and(|scene| scene.settings.covers)
            && self.open_inspector().is_none()
            && self.preview.screen.is_none()
    }

    /// The scene's title or its file's name, fit for a title bar.
    pub fn title(&self) -> String {
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let title = self.live.as_ref().and_then(Live::title).unwrap_or(file);
        let characters = title.chars().take(MOST_TITLE_CHARACTERS);
        characters.map(|character| if character.is_control() { ' ' } else { character }).collect()
    }

    /// The picture of the last pass, with its pop-up but with no panel or notice.
    pub fn picture(&self) -> Option<List> {
        self.live.as_ref().map(Live::compose)
    }

    /// All that a window of this size shows: the scene with its corner at `corner`, under the panel and the notice.
    /// `paper` is what shows through a scene that is not opaque.
    pub fn frame(&mut self, window: Vec2, corner: Vec2, paper: Rgba) -> List {
        let mut list = List::new(window);
        let place = Rect::at(corner, self.size());
        if place != list.bounds || self.live.is_none() {
            list.rect(Rect::sized(window.ceil()), MARGIN_COLOR);
        }
        if let Some(picture) = self.picture() {
            let mut sheet = List::new(place.size());
            sheet.rect(sheet.bounds, paper);
            sheet.group(picture, sheet.bounds);
            list.group(sheet, place);
        }
        if self.open_inspector().is_some() {
            self.draw_with_inspector(&mut list, corner);
        } else {
            self.draw_overlay(&mut list, corner);
        }
        list
    }

    /// Adds the panel of errors and the notice.
    pub fn draw_overlay(&mut self, list: &mut List, corner: Vec2) {
        let (errors, advice) = match self.live.as_ref().map(Live::fault) {
            None => (&self.errors[..], Label::WaitingForSave),
            Some(Some(fault)) if self.errors.is_empty() => (std::slice::from_ref(fault), Label::Paused),
            Some(_) => (&self.errors[..], Label::StillPlaying),
        };
        let advice = if self.audience == Audience::Pupil { Label::TellTheAuthor } else { advice };
        let controls = || match self.live.as_ref().filter(|_| errors.is_empty()) {
            Some(Live { stage, .. }) => {
                let offered = (0..stage.controls.len()).filter(|index| stage.offers_control(*index));
                offered.map(|index| control_box(stage, index).moved(corner)).collect()
            }
            None => Vec::new(),
        };
        self.overlay.draw(list, corner, errors, &advice, controls, &self.world);
    }

    /// The top of the highest square of this side, in the upper half of the right edge, that hides no text or control.
    /// It is 0 if there is none.
    pub fn clear_place_on_right(&self, side: f32) -> f32 {
        fn hides(items: &[Item], square: Rect) -> bool {
            items.iter().any(|item| {
                (item.role != outline::Role::Group && item.rect.meets(square)) || hides(&item.children, square)
            })
        }
        let (items, size) = (self.outline(), self.size());
        let mut tops = (0..size.y as usize / 2).step_by(4).map(|top| top as f32);
        tops.find(|top| !hides(&items, Rect::new(size.x - side, *top, side, side))).unwrap_or(0.0)
    }

    /// All that is shown, in the order in which a screen reader should read it.
    pub fn outline(&self) -> Vec<Item> {
        let mut items = self.live.as_ref().map(outline::outline).unwrap_or_default();
        let fault = self.live.as_ref().and_then(Live::fault).filter(|_| self.errors.is_empty());
        items.extend(self.overlay.outline(fault.map_or(&self.errors[..], std::slice::from_ref), self.world.language));
        if let Some(inspector) = self.open_inspector() {
            inspector.add_to_outline(&mut items);
        }
        items
    }

    /// The pages of a worksheet.
    pub fn worksheet(&self, order: paper::Order) -> paper::Worksheet {
        let Some(scene) = self.scene() else { return paper::Worksheet::default() };
        let source = SceneText { name: &self.name, text: scene.sources.first().1, index: self.index };
        paper::print(&self.world, source, self.assets.clone(), order)
    }

    /// The frames and videos that the browser is to show, lowest first.
    pub fn embeds(&self, names_all: bool) -> Vec<Embed> {
        self.live.as_ref().map(|live| embeds::of(live, names_all)).unwrap_or_default()
    }
}
