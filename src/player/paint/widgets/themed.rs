//! Draws a control with the look of its scene's theme.

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::Medium;
use escena_lang::scene::control::{Button, Widget};
use escena_lang::scene::theme::{Role, Theme};
use glam::{Vec2, vec2};

use super::button::{self, ButtonState};
use super::drawing::ControlView;
use super::face::{BarColors, Details};
use super::track::Track;
use crate::paint::editing::{FIELD_EDGE, FIELD_INK};
use crate::paint::list::{GlyphEffect, List};
use crate::paint::ui::{Focus, Part};
use crate::stage::fields::field_text;
use crate::stage::layout::Metrics;

/// How much of a control that cannot be used is still seen.
const INACTIVE_OPACITY: f32 = 0.4;

pub struct Themed<'a> {
    pub view: &'a ControlView<'a>,
    pub theme: &'a Theme,
    /// The colour that the control stands on.
    pub background: Rgba,
}

impl Themed<'_> {
    fn zoom(&self) -> f32 {
        Metrics::of(self.view.stage.size).zoom
    }

    fn radius(&self) -> f32 {
        self.theme.corners * self.zoom()
    }

    /// Draws the control in a list of its own size.
    pub fn draw(&self, list: &mut List, outer: &mut List) {
        let Self { view, theme, background } = *self;
        let (face, state, ink) = (view.face, view.state(), theme.ink_on(background));
        let has_focus = view.ui.focus == Some(Focus::Control(view.index));
        if let Some(label) = face.label.as_ref().filter(|_| !face.parts.label.is_empty()) {
            let place = face.parts.label;
            let corner = vec2(place.x, place.center().y - label.full_height / 2.0);
            label.draw(list, corner.round(), GlyphEffect::Plain, &ink.into());
        }
        let is_slider = matches!(view.widget(), Widget::Bar { .. });
        if is_slider && !(has_focus && view.ui.editor.as_ref().is_some_and(|editor| editor.selection().is_empty())) {
            self.draw_number(list, ink);
        } else {
            view.draw_field(list);
        }
        match (view.widget(), &face.details) {
            (Widget::Button(own), Details::Button(details)) if details.picture.is_some() => {
                button::draw(list, own, face, details, view.button_state(Part::Main));
            }
            (Widget::Button(own), _) => self.draw_button(list, own),
            (Widget::Spinner { .. }, _) => {
                [Part::Minus, Part::Plus].into_iter().for_each(|part| self.draw_step(list, part))
            }
            (Widget::Bar { .. }, Details::Bar(colors)) => self.draw_slider(list, colors),
            (Widget::Menu { .. }, Details::Menu { chosen }) => self.draw_menu(list, chosen),
            (Widget::Checkbox { group, .. }, _) => self.draw_checkbox(list, group.is_some()),
            (Widget::Media(_), _) => view.draw_widget(list, outer),
            _ => {}
        }
        if !state.active && !matches!(view.widget(), Widget::Field { .. } | Widget::Area { .. }) {
            list.rect(list.bounds, background.faded(1.0 - INACTIVE_OPACITY));
        }
        if has_focus && (view.ui.editor.is_none() || is_slider) {
            outer.frame(state.rect.inset(-3.0), self.radius() + 3.0, 2.0, ink);
        }
    }

    /// Draws a rounded face, which is lighter under the pointer and darker while it is pressed.
    fn draw_face(&self, list: &mut List, rect: Rect, radius: f32, part: Part) {
        match self.view.button_state(part) {
            ButtonState::Hovered => list.rounded(rect, radius, Rgba::WHITE.faded(0.14)),
            ButtonState::Pressed => list.rounded(rect, radius, Rgba::BLACK.faded(0.18)),
            ButtonState::Plain | ButtonState::Inactive => {}
        }
    }

    fn draw_button(&self, list: &mut List, button: &Button) {
        let (face, bounds, radius) = (self.view.face, list.bounds, button.radius * self.zoom());
        let is_on_paper = self.view.stage.scene.medium == Medium::Paper;
        let brush = if is_on_paper { self.background.into() } else { face.label_background.clone() };
        let color = brush.color();
        list.rounded(bounds, radius, brush);
        // A face of nearly the page's colour needs an edge.
        if color.contrast_with(self.background) < 1.45 {
            list.frame(bounds, radius, 1.5, self.theme.color(Role::Line));
        }
        self.draw_face(list, bounds, radius, Part::Main);
        if let Some(label) = &face.label {
            let ink = if button.has_usual_ink || is_on_paper {
                self.theme.ink_on(color).into()
            } else {
                face.label_ink.clone()
            };
            let corner = bounds.center() - vec2(label.size.x, label.full_height) / 2.0;
            label.draw(list, corner.round(), GlyphEffect::Plain, &ink);
        }
    }

    /// Draws a spinner's minus or plus.
    fn draw_step(&self, list: &mut List, part: Part) {
        let (parts, color) = (self.view.face.parts, self.theme.color(Role::Accent));
        let rect = if part == Part::Plus { parts.plus } else { parts.minus };
        list.rounded(rect, self.radius(), color);
        self.draw_face(list, rect, self.radius(), part);
        let icon = Rect::around(rect.center(), Vec2::splat(0.16 * rect.size().min_element()));
        let (width, ink) = (2.2 * self.zoom(), self.theme.ink_on(color));
        list.stroke_icon(icon, &[(0.0, 0.5), (1.0, 0.5)], width, ink);
        if part == Part::Plus {
            list.stroke_icon(icon, &[(0.5, 0.0), (0.5, 1.0)], width, ink);
        }
    }

    /// Writes a slider's number, which looks like a field only while it is being typed.
    fn draw_number(&self, list: &mut List, ink: Rgba) {
        let ControlView { stage, typesetter, index, face, .. } = *self.view;
        let Some(field) = face.field(stage, typesetter, index) else { return };
        let text = field_text(stage, index).replace('-', "−");
        let width = typesetter.fonts.width(&text, field.font, field.size);
        let size = field.size * (field.rect.w / width).min(1.0);
        let at = vec2(field.rect.right() - width.min(field.rect.w), field.rect.center().y + 0.35 * size);
        typesetter.write(list, &text, at.round(), field.font, size, ink);
    }

    fn draw_slider(&self, list: &mut List, colors: &BarColors) {
        let (face, state, zoom) = (self.view.face, self.view.state(), self.zoom());
        let track = Track::new(&face.parts, face.size, true);
        let [start, thumb, end] =
            [state.limits[0], state.number, state.limits[1]].map(|value| track.thumb_at(value, state.limits).center());
        for (to, brush) in [(end, &colors.track), (thumb, &colors.thumb)] {
            list.rounded(Rect::bounding(&[start, to]).inset(-3.0 * zoom), 3.0 * zoom, brush.clone());
        }
        let radius = (12.0 * zoom).min(track.thumb / 2.0);
        list.disc(thumb, radius, colors.thumb.clone());
        list.disc(thumb, 0.4 * radius, self.background);
    }

    fn draw_menu(&self, list: &mut List, chosen: &str) {
        let (main, em) = (self.view.face.parts.main, self.view.face.font_size);
        list.rounded(main, self.radius(), Rgba::WHITE);
        list.frame(main, self.radius(), 1.0, FIELD_EDGE);
        self.view.write_in(
            list,
            chosen,
            Rect { x: main.x + 0.6 * em, w: (main.w - 2.4 * em).max(0.0), ..main },
            em,
            FIELD_INK,
        );
        let chevron = Rect::around(vec2(main.right() - em, main.center().y), vec2(0.3, 0.15) * em);
        list.stroke_icon(chevron, &[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)], 0.12 * em, FIELD_INK);
    }

    fn draw_checkbox(&self, list: &mut List, is_round: bool) {
        let (em, accent) = (self.view.face.font_size, self.theme.color(Role::Accent));
        let rect = Rect::around(vec2(0.75 * em, list.bounds.h / 2.0).round(), Vec2::splat((0.7 * em).round()));
        let radius = if is_round { rect.h } else { self.radius().min(0.25 * rect.h) };
        if self.view.state().number == 0.0 {
            list.rounded(rect, radius, self.theme.color(Role::Surface));
            return list.frame(rect, radius, 0.1 * em, self.theme.color(Role::Quiet));
        }
        list.rounded(rect, radius, accent);
        if is_round {
            list.disc(rect.center(), rect.h / 5.0, self.theme.ink_on(accent));
        } else {
            list.stroke_icon(rect, &[(0.25, 0.52), (0.43, 0.7), (0.76, 0.32)], rect.h / 9.0, self.theme.ink_on(accent));
        }
    }
}
