//! Draws a control from its face. `ControlView::draw_widget` lists every kind.

use std::sync::Arc;

use escena_lang::assets::{Font, Picture};
use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::control::{Arrows, Widget};
use escena_lang::syntax::rich::Align;
use glam::{Vec2, Vec2Swizzles, vec2};

use super::button::{self, ButtonState};
use super::face::{BarColors, Details, Face};
use super::math_field::MathView;
use super::shape::is_themed;
use super::themed::Themed;
use super::track::Track;
use crate::paint::editing::ACCENT;
use crate::paint::list::{GlyphEffect, Image, List, Source};
use crate::paint::text::{Setting, Typesetter};
use crate::paint::ui::{Focus, Part, Target, Ui};
use crate::stage::fields::field_text;
use crate::stage::{ControlState, Stage};
use crate::words::Label;

/// One control, with all that decides how it looks just now.
pub struct ControlView<'a> {
    pub stage: &'a Stage,
    pub typesetter: &'a Typesetter,
    pub language: Language,
    pub ui: &'a Ui,
    pub index: usize,
    pub face: &'a Face,
    /// In a fluid scene, the colour that the control stands on.
    pub background: Rgba,
}

impl ControlView<'_> {
    pub(super) fn widget(&self) -> &Widget {
        &self.stage.scene.controls[self.index].widget
    }

    pub(super) fn state(&self) -> &ControlState {
        &self.stage.controls[self.index]
    }

    pub(super) fn button_state(&self, part: Part) -> ButtonState {
        let target = Target::Control(self.index, part);
        if !self.state().active {
            ButtonState::Inactive
        } else if target != self.ui.hover {
            ButtonState::Plain
        } else if target == self.ui.pressed {
            ButtonState::Pressed
        } else {
            ButtonState::Hovered
        }
    }

    /// Adds the control at its place in the list of its space or region.
    pub fn draw(&self, outer: &mut List) {
        let Self { stage, face, ui, index, .. } = *self;
        let state = self.state();
        if !(state.shown && face.size.min_element() > 0.0) {
            return;
        }
        let has_focus = ui.focus == Some(Focus::Control(index));
        let mut list = List::new(face.size);
        if let Some(theme) = stage.theme().filter(|_| is_themed(stage, index)) {
            Themed { view: self, theme, background: self.background }.draw(&mut list, outer);
            return outer.group(list, state.rect);
        }
        draw_label(&mut list, face);
        self.draw_field(&mut list);
        self.draw_widget(&mut list, outer);
        if has_focus && ui.editor.is_none() {
            let ringed = if face.parts.main.is_empty() { list.bounds } else { face.parts.main };
            let radius = if let Widget::Button(button) = self.widget() { button.radius } else { 0.0 };
            list.frame(ringed, radius, 2.0, ACCENT);
        }
        outer.group(list, state.rect);
    }

    pub(super) fn draw_field(&self, list: &mut List) {
        let Self { stage, face, ui, index, .. } = *self;
        let Some(field) = face.field(stage, self.typesetter, index) else { return };
        let (text, has_focus) = (&field_text(stage, index), ui.focus == Some(Focus::Control(index)));
        if self.widget().math().is_some() && !has_focus {
            MathView::new(stage, index, field, text).draw_at_rest(list, self.state().active);
        } else {
            field.draw(list, text, ui.editor.as_ref().filter(|_| has_focus), self.state().active);
        }
    }

    /// Draws what the control has besides a label and a field.
    pub(super) fn draw_widget(&self, list: &mut List, outer: &mut List) {
        let face = self.face;
        let state = self.state();
        let main = face.parts.main;
        match (self.widget(), &face.details) {
            (Widget::Button(button), Details::Button(details)) => {
                button::draw_shadow(outer, button, details, state.rect);
                button::draw(list, button, face, details, self.button_state(Part::Main));
            }
            (Widget::Spinner { arrows, .. }, Details::Spinner { plus, minus }) => {
                let has_background = plus.is_none() || minus.is_none();
                self.draw_arrow(list, Part::Plus, *arrows, plus.as_ref(), has_background);
                self.draw_arrow(list, Part::Minus, *arrows, minus.as_ref(), has_background);
            }
            (Widget::Menu { .. }, Details::Menu { chosen }) => self.draw_menu(list, chosen),
            (Widget::Bar { is_slider: true, .. }, Details::Bar(colors)) => draw_slider(list, face, colors, state),
            (Widget::Bar { .. }, _) if face.parts.has_narrow_ends => draw_old_scrollbar(list, face, state),
            (Widget::Bar { .. }, Details::Bar(colors)) => draw_scrollbar(list, face, colors, state),
            (Widget::Checkbox { group, .. }, _) => draw_checkbox(list, main, group.is_some(), state),
            (Widget::Area { answer: Some(_), .. }, _) => {
                list.rounded(main, 3.0, if state.shows_answer { ACCENT } else { Rgba::rgb(0x7a8a99) });
                list.stroke_icon(main, &[(0.28, 0.5), (0.45, 0.72), (0.73, 0.28)], 2.0, Rgba::WHITE);
            }
            (Widget::Media(media), Details::Media { file }) if media.is_video => {
                placeholder(list, self.typesetter, self.language, file);
            }
            (Widget::Media(media), Details::Media { file }) => super::sound::draw(self, list, media, file),
            _ => {}
        }
    }

    /// Writes a line from the left of a box, halfway up it and clipped to it.
    pub(super) fn write_in(&self, list: &mut List, text: &str, rect: Rect, size: f32, ink: Rgba) {
        let mut inner = List::new(rect.size());
        let at = vec2(0.0, (rect.h / 2.0 + 0.35 * size).round());
        self.typesetter.write_label(&mut inner, text, at, Font::default(), size, ink);
        list.group(inner, rect);
    }

    fn draw_menu(&self, list: &mut List, chosen: &str) {
        let main = self.face.parts.main;
        let is_active = self.state().active;
        let ink = if is_active { Rgba::BLACK } else { Rgba::rgb(0x707070) };
        list.rect(main, if is_active { Rgba::WHITE } else { Rgba::rgb(0xe3e3e3) });
        let text_box = Rect { x: main.x + 6.0, w: (main.w - 24.0).max(0.0), ..main };
        self.write_in(list, chosen, text_box, self.face.font_size, ink);
        let chevron = Rect::around(vec2(main.right() - 11.0, main.center().y), vec2(4.0, 2.0));
        list.stroke_icon(chevron, &[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)], 2.0, ink);
        list.frame(main, 0.0, 1.0, Rgba::rgb(0x7a8a99));
    }

    /// Draws one of a spinner's two arrows.
    fn draw_arrow(
        &self,
        list: &mut List,
        part: Part,
        arrows: Arrows,
        picture: Option<&Arc<Picture>>,
        has_background: bool,
    ) {
        let state = self.button_state(part);
        let is_plus = part == Part::Plus;
        let rect = if is_plus { self.face.parts.plus } else { self.face.parts.minus };
        let mut inner = List::new(rect.size());
        let bounds = inner.bounds;
        if has_background {
            inner.rect(bounds, Rgba::rgb(if state == ButtonState::Pressed { 0xbfbfbf } else { 0xf0f8ff }));
            button::shade(&mut inner, bounds, 0.0, state == ButtonState::Pressed);
        }
        if let Some(source) = picture.cloned().map(Source::File) {
            let reach = source.size() * (bounds.size() / source.size()).max_element() / 2.0;
            inner.image(Image::filling(source, Rect::around(bounds.center(), reach)));
        } else {
            let (corners, color) = if is_plus {
                ([(4.5, 17.5), (12.0, 5.5), (19.5, 17.5)], 0x2244cc)
            } else {
                ([(4.5, 5.0), (12.0, 17.0), (19.5, 5.0)], 0xd00018)
            };
            let is_stacked = matches!(arrows, Arrows::StackedLeft | Arrows::StackedRight);
            let shares =
                corners.map(|(x, y)| if is_stacked { (x / 24.0, y / 24.0) } else { (1.0 - y / 24.0, x / 24.0) });
            let square = Rect::around(bounds.center(), Vec2::splat(bounds.size().max_element() / 2.0));
            inner.fill_icon(square, &shares, Rgba::rgb(color));
        }
        if state == ButtonState::Inactive {
            inner.rect(bounds, Rgba::WHITE.faded(0.3));
        }
        list.group(inner, rect);
    }
}

fn draw_label(list: &mut List, face: &Face) {
    let rect = face.parts.label;
    let mut inner = List::new(rect.size());
    inner.rect(inner.bounds, face.label_background.clone());
    if let Some(label) = face.label.as_ref().filter(|_| !rect.is_empty()) {
        let mut corner = label.corner(inner.bounds.center(), [0.5; 2]);
        if corner.x < 0.0 {
            corner.x = 5.0;
        }
        label.draw(&mut inner, corner, GlyphEffect::Plain, &face.label_ink);
    }
    list.group(inner, rect);
}

fn draw_slider(list: &mut List, face: &Face, colors: &BarColors, state: &ControlState) {
    let track = Track::new(&face.parts, face.size, true);
    let thickness = (track.thumb / 3.0).trunc();
    let mut groove = track.bar.size();
    groove[1 - track.axis] = thickness;
    list.rounded(Rect::around(track.bar.center(), groove / 2.0), thickness, colors.track.clone());
    let thumb = track.thumb_at(state.number, state.limits).center();
    list.disc(thumb, track.thumb / 2.0 - 0.5, colors.thumb.clone());
    list.ring(thumb, track.thumb / 2.0 - 1.0, 1.0, Rgba::BLACK.faded(0.45));
}

fn draw_scrollbar(list: &mut List, face: &Face, colors: &BarColors, state: &ControlState) {
    let track = Track::new(&face.parts, face.size, false);
    let turned = |pair: Vec2| if track.axis == 0 { pair } else { pair.yx() };
    list.rect(track.bar, colors.track.clone());
    list.frame(track.bar, 0.0, 1.0, Rgba::BLACK.faded(0.3));
    for (from, tip) in [(0.0, 0.35), (track.bar.size()[track.axis] - track.end, 0.65)] {
        let chevron = [(1.0 - tip, 0.2), (tip, 0.5), (1.0 - tip, 0.8)].map(|share| turned(share.into()).into());
        list.stroke_icon(track.stretch(from, track.end), &chevron, (0.12 * track.end).ceil(), colors.thumb.clone());
    }
    let thumb = track.thumb_at(state.number, state.limits);
    let margin = turned(vec2(0.0, (track.end / 10.0).ceil()));
    list.rect(Rect::around(thumb.center(), thumb.size() / 2.0 - margin), colors.thumb.clone());
    if !state.active {
        list.rect(track.bar, Rgba::WHITE.faded(0.5));
    }
}

fn draw_old_scrollbar(list: &mut List, face: &Face, state: &ControlState) {
    let track = Track::new(&face.parts, face.size, false);
    let turned = |pair: Vec2| if track.axis == 0 { pair } else { pair.yx() };
    let (edge, grip) = (Rgba::rgb(0x7a8a99), Rgba::rgb(0x6382bf));
    list.rect(track.bar, Rgba::rgb(0xe0e4e8));
    list.frame(track.bar, 0.0, 1.0, edge);
    let reach = turned(track.bar.size()).y / 2.0 - 4.0;
    for (from, tip) in [(0.0, 0.0), (track.bar.size()[track.axis] - track.end, 1.0)] {
        let button = track.stretch(from, track.end);
        let arrow = [(1.0 - tip, 0.0), (tip, 0.5), (1.0 - tip, 1.0)].map(|share| turned(share.into()).into());
        list.frame(button, 0.0, 1.0, edge);
        list.fill_icon(Rect::around(button.center(), turned(vec2(3.5, reach))), &arrow, Rgba::BLACK);
    }
    let thumb = track.thumb_at(state.number, state.limits);
    list.rect(thumb, Rgba::rgb(0xccdcec));
    list.frame(thumb, 0.0, 1.0, grip);
    for offset in [-2.0, 0.0, 2.0] {
        list.rect(Rect::around(thumb.center() + turned(vec2(offset, 0.0)), turned(vec2(0.5, reach + 1.0))), grip);
    }
    if !state.active {
        list.rect(track.bar, Rgba::WHITE.faded(0.5));
    }
}

fn draw_checkbox(list: &mut List, rect: Rect, is_round: bool, state: &ControlState) {
    let radius = if is_round { rect.h } else { 0.0 };
    let ink = Rgba::rgb(0x1e272e);
    list.rounded(rect, radius, if state.active { Rgba::WHITE } else { Rgba::rgb(0xe3e3e3) });
    list.frame(rect, radius, 1.0, Rgba::rgb(0x808080));
    match state.number != 0.0 {
        true if is_round => list.disc(rect.center(), rect.h / 3.0, ink),
        true => list.stroke_icon(rect, &[(0.17, 0.54), (0.39, 0.76), (0.84, 0.25)], rect.h / 7.0, ink),
        false => {}
    }
}

/// Fills a list with a sign that names what only a browser could show there.
pub fn placeholder(list: &mut List, typesetter: &Typesetter, language: Language, name: &str) {
    let bounds = list.bounds;
    list.rect(bounds, Rgba::rgb(0xeef1f4));
    list.frame(bounds, 0.0, 1.0, Rgba::rgb(0xb8c4c8));
    let text = Label::BrowserOnly { name: name.chars().take(80).collect() }.words(language);
    let setting = Setting { wrap: bounds.w - 16.0, align: Align::Center, ..Setting::new(Font::default(), 14.0) };
    let label = typesetter.plain(&text, setting);
    let corner = label.corner(bounds.center(), [0.5; 2]).max(vec2(4.0, 2.0));
    label.draw(list, corner, GlyphEffect::Plain, &Rgba::rgb(0x566470).into());
}
