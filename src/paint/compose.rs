//! Stacks spaces, regions and controls into one list, and tells what lies under the pointer.

use glam::{Vec2, vec2};

use super::Painter;
use super::editing::{ACCENT, Editor, TextBox};
use super::list::{Effect, List};
use super::space::Hit;
use super::text::Setting;
use super::widgets::Part;
use crate::assets::{Family, Font};
use crate::diagnostic::Label;
use crate::primitives::{Rect, Rgba};
use crate::scene::command::Handlers;
use crate::scene::control::Region;
use crate::stage::Stage;
use crate::syntax::rich::Align;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Nothing,
    Control(usize, Part),
    Handle(usize),
    Strip(usize),
    Space(usize),
    /// The background of the panel of external controls.
    Panel,
}

/// What takes the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Control(usize),
    Strip(usize),
    Frame(usize),
}

/// What the user is doing, as far as it shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ui {
    pub hover: Target,
    pub pressed: Target,
    pub focus: Option<Focus>,
    /// The text of the field that has the focus.
    pub editor: Option<Editor>,
    pub shows_panel: bool,
}

impl Stage {
    /// In the scene's pixels.
    pub fn control_box(&self, index: usize) -> Rect {
        let (control, rect) = (&self.scene.controls[index], self.controls[index].rect);
        if control.region == Region::Interior { rect.moved(self.spaces[control.space].rect.corner()) } else { rect }
    }

    fn strip_box(&self, index: usize) -> Rect {
        let strip = self.regions.strip;
        let edge = |index: usize| (strip.w * index as f32 / self.strip.len() as f32).round();
        Rect { x: edge(index), w: edge(index + 1) - edge(index), ..strip }
    }

    /// The controls of a region, in order. For the interior, those of one space.
    fn controls_in(&self, is_wanted: impl Fn(Region, usize) -> bool) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.controls.len())
            .filter(move |index| is_wanted(self.scene.controls[*index].region, self.scene.controls[*index].space))
    }
}

fn is_on_edge(region: Region, _: usize) -> bool {
    !matches!(region, Region::Interior | Region::External)
}

impl Painter {
    /// `frame` gives the picture of the page that a frame space holds.
    pub fn compose(&self, stage: &Stage, ui: &Ui, frame: &dyn Fn(usize) -> Option<List>) -> List {
        let mut list = List::new(stage.size);
        for (index, state) in stage.spaces.iter().enumerate().filter(|(_, state)| state.shown && !state.rect.is_empty())
        {
            let mut own = self.spaces[index].compose(&stage.scene.spaces[index], state.rect.size(), frame(index));
            stage
                .controls_in(|region, space| region == Region::Interior && space == index)
                .for_each(|control| self.draw_control(&mut own, stage, control, ui));
            let focused =
                self.spaces[index].handles.iter().filter(|(control, ..)| ui.focus == Some(Focus::Control(*control)));
            focused.for_each(|(_, area, _)| own.frame(area.inset(-4.0), area.w + 8.0, 2.0, ACCENT));
            list.group(own, state.rect);
        }
        stage.regions.edges.iter().for_each(|edge| list.rect(*edge, Rgba::rgb(0xc0c0c0)));
        stage.controls_in(is_on_edge).for_each(|control| self.draw_control(&mut list, stage, control, ui));
        for (index, text) in stage.strip.iter().enumerate() {
            let editor = ui.editor.as_ref().filter(|_| ui.focus == Some(Focus::Strip(index)));
            self.text_box(stage, Focus::Strip(index))
                .iter()
                .for_each(|field| field.draw(&mut list, text, editor, true));
        }
        if ui.shows_panel {
            super::popups::card(&mut list, stage.regions.panel, Rgba::rgb(0xf4f6f8));
            stage
                .controls_in(|region, _| region == Region::External)
                .for_each(|control| self.draw_control(&mut list, stage, control, ui));
        }
        list
    }

    /// The field of what has the focus, in the scene's pixels.
    pub fn text_box(&self, stage: &Stage, focus: Focus) -> Option<TextBox<'_>> {
        match focus {
            Focus::Control(index) => self
                .field_box(stage, index)
                .map(|field| TextBox { rect: field.rect.moved(stage.control_box(index).corner()), ..field }),
            Focus::Strip(index) => {
                let font = Font::plain(Family::Monospace);
                Some(TextBox {
                    typesetter: &self.typesetter,
                    rect: stage.strip_box(index),
                    font,
                    size: 12.0,
                    is_centered: false,
                    scroll: None,
                })
            }
            Focus::Frame(_) => None,
        }
    }

    /// Fills a list with a sign that names what only a browser could show there.
    pub fn placeholder(&self, list: &mut List, name: &str) {
        let (bounds, text) =
            (list.bounds, Label::BrowserOnly { name: name.chars().take(80).collect() }.words(self.language));
        list.rect(bounds, Rgba::rgb(0xeef1f4));
        list.frame(bounds, 0.0, 1.0, Rgba::rgb(0xb8c4c8));
        let label = self.typesetter.plain(
            &text,
            Setting { wrap: bounds.w - 16.0, align: Align::Center, ..Setting::new(Font::default(), 14.0) },
        );
        label.draw(
            list,
            label.corner(bounds.center(), [0.5; 2]).max(vec2(4.0, 2.0)),
            Effect::Plain,
            &Rgba::rgb(0x566470).into(),
        );
    }

    pub fn target(&self, stage: &Stage, ui: &Ui, point: Vec2) -> Target {
        let control_at = |index: usize| {
            let (rect, face) = (stage.control_box(index), self.faces[index].as_ref()?);
            (stage.controls[index].shown && rect.contains(point))
                .then(|| Target::Control(index, face.parts.at(point - rect.corner())))
        };
        if ui.shows_panel && stage.regions.panel.contains(point) {
            return stage
                .controls_in(|region, _| region == Region::External)
                .find_map(control_at)
                .unwrap_or(Target::Panel);
        }
        if !Rect::sized(stage.size).contains(point) || stage.regions.edges.iter().any(|edge| edge.contains(point)) {
            return stage.controls_in(is_on_edge).rev().find_map(control_at).unwrap_or_default();
        }
        if let Some(index) = (0..stage.strip.len()).find(|index| stage.strip_box(*index).contains(point)) {
            return Target::Strip(index);
        }
        let Some(space) = stage.spaces.iter().rposition(|state| state.shown && state.rect.contains(point)) else {
            return Target::Nothing;
        };
        let local = point - stage.spaces[space].rect.corner();
        let grabs = |(index, area, is_round): &&(usize, Rect, bool)| {
            stage.controls[*index].active
                && if *is_round { area.center().distance(local) <= area.w / 2.0 + 0.75 } else { area.contains(local) }
        };
        let handle = || self.spaces[space].handles.iter().rev().find(grabs).map(|(index, ..)| Target::Handle(*index));
        stage
            .controls_in(|region, own| region == Region::Interior && own == space)
            .rev()
            .find_map(control_at)
            .or_else(handle)
            .unwrap_or(Target::Space(space))
    }

    /// The point is in the space's pixels, here and in `link`.
    pub fn hit(&self, space: usize, point: Vec2, wanted: impl Fn(&Handlers) -> bool) -> Option<Hit> {
        self.spaces[space].hit(point, wanted)
    }

    pub fn link(&self, space: usize, point: Vec2) -> Option<&str> {
        self.spaces[space].link(point)
    }
}
