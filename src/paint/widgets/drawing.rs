//! Draws a control from its face.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::button::{Mood, shade};
use super::{Face, Part, Track};
use crate::assets::Font;
use crate::paint::Painter;
use crate::paint::compose::{Focus, Target, Ui};
use crate::paint::editing::ACCENT;
use crate::paint::list::{Effect, Image, List, Source};
use crate::primitives::{Rect, Rgba};
use crate::scene::control::{Arrows, Media, Widget};
use crate::stage::{ControlState, Stage};

impl Painter {
    /// Adds it at its place in a list.
    pub(in crate::paint) fn draw_control(&self, to: &mut List, stage: &Stage, index: usize, ui: &Ui) {
        let (widget, state) = (&stage.scene.controls[index].widget, &stage.controls[index]);
        let Some(face) = self.faces[index].as_ref().filter(|face| state.shown && face.size.min_element() > 0.0) else {
            return;
        };
        let mood = |part| match Target::Control(index, part) {
            _ if !state.active => Mood::Inactive,
            target if target != ui.hover => Mood::Plain,
            target if target == ui.pressed => Mood::Pressed,
            _ => Mood::Hovered,
        };
        let (list, parts, has_focus) =
            (&mut List::new(face.size), &face.parts, ui.focus == Some(Focus::Control(index)));
        face.draw_label(list);
        let field = self.field_box(stage, index);
        field.iter().for_each(|field| {
            field.draw(list, &stage.field_text(index), ui.editor.as_ref().filter(|_| has_focus), state.active)
        });
        match widget {
            Widget::Button(button) => {
                face.draw_button_shadow(to, button, state.rect);
                face.draw_button(list, button, mood(Part::Main));
            }
            Widget::Spinner { arrows, .. } => {
                [Part::Plus, Part::Minus].into_iter().for_each(|part| face.draw_arrow(list, part, *arrows, mood(part)))
            }
            Widget::Menu { .. } => self.draw_menu(list, face, state.active),
            Widget::Bar { is_slider: true, .. } => face.draw_slider(list, state),
            Widget::Bar { .. } => face.draw_scrollbar(list, state),
            Widget::Checkbox { group, .. } => draw_checkbox(list, parts.main, group.is_some(), state),
            Widget::Area { answer: Some(_), .. } => {
                list.rounded(parts.main, 3.0, if state.shows_answer { ACCENT } else { Rgba::rgb(0x7a8a99) });
                list.sign(parts.main, &[(0.28, 0.5), (0.45, 0.72), (0.73, 0.28)], Some(2.0), Rgba::WHITE);
            }
            Widget::Media(media) => self.draw_media(list, stage, face, media),
            _ => {}
        }
        if has_focus && ui.editor.is_none() {
            let ringed = Some(parts.main).filter(|main| !main.is_empty()).unwrap_or(list.bounds);
            list.frame(ringed, if let Widget::Button(button) = widget { button.radius } else { 0.0 }, 2.0, ACCENT);
        }
        to.group(std::mem::take(list), state.rect);
    }

    fn write_centered(&self, list: &mut List, text: &str, rect: Rect, size: f32, ink: Rgba) {
        let mut inner = List::new(rect.size());
        self.typesetter.write(
            &mut inner,
            text,
            vec2(0.0, (rect.h / 2.0 + 0.35 * size).round()),
            Font::default(),
            size,
            ink,
        );
        list.group(inner, rect);
    }

    fn draw_menu(&self, list: &mut List, face: &Face, is_active: bool) {
        let (main, ink) = (face.parts.main, if is_active { Rgba::BLACK } else { Rgba::rgb(0x707070) });
        list.rect(main, if is_active { Rgba::WHITE } else { Rgba::rgb(0xe3e3e3) });
        self.write_centered(
            list,
            &face.text,
            Rect { x: main.x + 6.0, w: (main.w - 24.0).max(0.0), ..main },
            face.font_size,
            ink,
        );
        list.sign(
            Rect::around(vec2(main.right() - 11.0, main.center().y), vec2(4.0, 2.0)),
            &[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)],
            Some(2.0),
            ink,
        );
        list.frame(main, 0.0, 1.0, Rgba::rgb(0x7a8a99));
    }

    fn draw_media(&self, list: &mut List, stage: &Stage, face: &Face, media: &Media) {
        let (bounds, ink) = (list.bounds, Rgba::rgb(0x20303a));
        if media.is_video {
            return self.placeholder(list, &face.text);
        }
        list.rounded(bounds, bounds.h / 2.0, Rgba::rgb(0xe8ecef));
        let sign = Rect::around(vec2(20.0, bounds.h / 2.0), Vec2::splat(6.0));
        if stage.vm.get(media.playing) > 0.0 {
            [0.0, 8.0].into_iter().for_each(|x| list.rect(Rect { x: sign.x + x, w: 4.0, ..sign }, ink));
        } else {
            list.sign(sign, &[(0.05, 0.0), (1.0, 0.5), (0.05, 1.0)], None, ink);
        }
        let name = face.text.rsplit(['/', '\\']).next().unwrap_or_default();
        self.write_centered(list, name, Rect::new(36.0, 0.0, (bounds.w - 48.0).max(0.0), bounds.h), 13.0, ink);
    }
}

impl Face {
    fn draw_label(&self, list: &mut List) {
        let rect = self.parts.label;
        let mut inner = List::new(rect.size());
        inner.rect(inner.bounds, self.label_colors[0].clone());
        if let Some(label) = self.label.as_ref().filter(|_| !rect.is_empty()) {
            let corner = label.corner(inner.bounds.center(), [0.5; 2]);
            label.draw(
                &mut inner,
                vec2(if corner.x < 0.0 { 5.0 } else { corner.x }, corner.y),
                Effect::Plain,
                &self.label_colors[1],
            );
        }
        list.group(inner, rect);
    }

    fn draw_arrow(&self, list: &mut List, part: Part, arrows: Arrows, mood: Mood) {
        let (is_plus, is_stacked) = (part == Part::Plus, matches!(arrows, Arrows::StackedLeft | Arrows::StackedRight));
        let rect = if is_plus { self.parts.plus } else { self.parts.minus };
        let mut inner = List::new(rect.size());
        let bounds = inner.bounds;
        if self.pictures[..2].iter().any(Option::is_none) {
            inner.rect(bounds, Rgba::rgb(if mood == Mood::Pressed { 0xbfbfbf } else { 0xf0f8ff }));
            shade(&mut inner, bounds, 0.0, mood == Mood::Pressed);
        }
        if let Some(source) = self.pictures[usize::from(!is_plus)].clone().map(Source::File) {
            let reach = source.size() * (bounds.size() / source.size()).max_element() / 2.0;
            inner.image(Image::filling(source, Rect::around(bounds.center(), reach)));
        } else {
            let (corners, color) = if is_plus {
                ([(4.5, 17.5), (12.0, 5.5), (19.5, 17.5)], 0x2244cc)
            } else {
                ([(4.5, 5.0), (12.0, 17.0), (19.5, 5.0)], 0xd00018)
            };
            let shares =
                corners.map(|(x, y)| if is_stacked { (x / 24.0, y / 24.0) } else { (1.0 - y / 24.0, x / 24.0) });
            inner.sign(
                Rect::around(bounds.center(), Vec2::splat(bounds.size().max_element() / 2.0)),
                &shares,
                None,
                Rgba::rgb(color),
            );
        }
        if mood == Mood::Inactive {
            inner.rect(bounds, Rgba::WHITE.faded(0.3));
        }
        list.group(inner, rect);
    }

    fn draw_slider(&self, list: &mut List, state: &ControlState) {
        let track = Track::new(&self.parts, self.size, true);
        let (thumb, third) = (track.thumb_at(state.number, state.limits), (track.thumb / 3.0).trunc());
        list.rounded(
            Rect::around(
                track.bar.center(),
                Vec2::select(glam::BVec2::new(track.axis == 0, track.axis == 1), track.bar.size(), Vec2::splat(third))
                    / 2.0,
            ),
            third,
            self.colors[0].clone(),
        );
        list.disc(thumb.center(), track.thumb / 2.0 - 0.5, self.colors[1].clone());
        list.ring(thumb.center(), track.thumb / 2.0 - 1.0, 1.0, Rgba::BLACK.faded(0.45));
    }

    fn draw_scrollbar(&self, list: &mut List, state: &ControlState) {
        let track = Track::new(&self.parts, self.size, false);
        let turned = |pair: Vec2| if track.axis == 0 { pair } else { pair.yx() };
        list.rect(track.bar, self.colors[0].clone());
        list.frame(track.bar, 0.0, 1.0, Rgba::BLACK.faded(0.3));
        for (from, tip) in [(0.0, 0.35), (track.bar.size()[track.axis] - track.end, 0.65)] {
            let chevron = [(1.0 - tip, 0.2), (tip, 0.5), (1.0 - tip, 0.8)].map(|share| turned(share.into()).into());
            list.sign(
                track.stretch(from, track.end),
                &chevron,
                Some((0.12 * track.end).ceil()),
                self.colors[1].clone(),
            );
        }
        let thumb = track.thumb_at(state.number, state.limits);
        list.rect(
            Rect::around(thumb.center(), thumb.size() / 2.0 - turned(vec2(0.0, (track.end / 10.0).ceil()))),
            self.colors[1].clone(),
        );
        if !state.active {
            list.rect(track.bar, Rgba::WHITE.faded(0.5));
        }
    }
}

fn draw_checkbox(list: &mut List, rect: Rect, is_round: bool, state: &ControlState) {
    let (radius, ink) = (if is_round { rect.h } else { 0.0 }, Rgba::rgb(0x1e272e));
    list.rounded(rect, radius, if state.active { Rgba::WHITE } else { Rgba::rgb(0xe3e3e3) });
    list.frame(rect, radius, 1.0, Rgba::rgb(0x808080));
    match state.number != 0.0 {
        true if is_round => list.disc(rect.center(), rect.h / 3.0, ink),
        true => list.sign(rect, &[(0.17, 0.54), (0.39, 0.76), (0.84, 0.25)], Some(rect.h / 7.0), ink),
        false => {}
    }
}
