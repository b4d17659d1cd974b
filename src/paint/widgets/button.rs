//! Buttons: plain, styled, and with pictures.

use std::rc::Rc;

use glam::{Vec2, vec2};

use super::Face;
use crate::paint::list::{Brush, Effect, Gradient, Image, List, Source, Stop};
use crate::primitives::{Rect, Rgba};
use crate::scene::control::Button;
use crate::stage::Stage;
use crate::vm::Outcome;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Plain,
    Hovered,
    Pressed,
    Inactive,
}

/// The shade and bevel that every button and arrow has.
pub fn shade(list: &mut List, rect: Rect, radius: f32, is_pressed: bool) {
    let stops = [0.0, 0.175, 0.35, 0.5, 0.65, 0.8, 1.0]
        .map(|share: f32| Stop { share, color: Rgba::BLACK.faded(0.753 * (share - 0.35).powi(2)) });
    list.rounded(
        rect,
        radius,
        Brush::Gradient(Rc::new(Gradient { ends: [rect.corner(), vec2(rect.x, rect.bottom())], stops: stops.into() })),
    );
    let columns = [(rect.w - 1.0, 0.5), (0.0, 0.09), (1.0, 0.03)]
        .into_iter()
        .take(if is_pressed { 1 } else { 3 })
        .filter(|_| radius <= 0.0);
    columns.for_each(|(x, darkness)| list.rect(Rect { x: rect.x + x, w: 1.0, ..rect }, Rgba::BLACK.faded(darkness)));
}

impl Face {
    pub(super) fn evaluate_button(&mut self, stage: &mut Stage, button: &Button) -> Outcome<()> {
        self.label_colors = [stage.brush(&button.face)?, stage.brush(&button.ink)?];
        if let Some((color, _)) = &button.outline {
            self.colors[0] = stage.brush(color)?;
        }
        let Some(file) = &button.image else { return Ok(()) };
        let Some(name) = stage.file_name(file)? else { return Ok(()) };
        self.pictures[0] = stage.picture_named(&name, file.span())?;
        if let Some((stem, ending)) = name.rsplit_once('.').filter(|_| self.pictures[0].is_some()) {
            [self.pictures[1], self.pictures[2]] =
                ["over", "down"].map(|mood| stage.vm.assets.picture(&format!("{stem}_{mood}.{ending}")).ok());
        }
        self.is_bare = name.ends_with("vacio.gif");
        Ok(())
    }

    /// What lies outside its box.
    pub(super) fn draw_button_shadow(&self, list: &mut List, button: &Button, rect: Rect) {
        let Some(shadow) = button.shadow else { return };
        let (cast, blur) = (rect.inset(-1.0).moved(shadow.offset.into()), 1.5 * shadow.blur);
        if self.pictures[0].is_none() && !self.is_bare {
            return list.blurred(cast, button.radius + 1.0, blur, shadow.color);
        }
        // It must not show through a picture's clear parts, so it is drawn in a strip along each side.
        let all = rect.inset(-2.0 - blur - Vec2::from(shadow.offset).abs().max_element());
        let reach = rect.x - all.x;
        let strips = [
            Rect { h: reach, ..all },
            Rect { y: rect.bottom(), h: reach, ..all },
            Rect { x: all.x, w: reach, ..rect },
            Rect { x: rect.right(), w: reach, ..rect },
        ];
        for strip in strips {
            let mut inner = List::new(strip.size());
            inner.blurred(cast.moved(-strip.corner()), button.radius + 1.0, blur, shadow.color);
            list.group(inner, strip);
        }
    }

    pub(super) fn draw_button(&self, list: &mut List, button: &Button, mood: Mood) {
        let (whole, (border_color, border)) = (list.bounds, button.border);
        let (inside, radius, shift) =
            (whole.inset(border), (button.radius - border).max(0.0), Vec2::splat(f32::from(mood == Mood::Pressed)));
        let own = match mood {
            Mood::Plain => None,
            Mood::Hovered => button.over,
            Mood::Pressed => button.down.or(button.over),
            Mood::Inactive => button.inactive,
        };
        if !self.is_bare && (self.pictures[0].is_none() || button.image_anchor != [0.5; 2]) {
            list.rounded(
                whole.inset(border / 2.0),
                button.radius - border / 2.0,
                own.map_or_else(|| self.label_colors[0].clone(), Brush::Solid),
            );
            if !button.flat && self.pictures[0].is_none() {
                shade(list, inside, radius, mood == Mood::Pressed);
            }
        }
        let shown = [true, mood == Mood::Hovered, mood == Mood::Pressed];
        for source in self
            .pictures
            .iter()
            .zip(shown)
            .filter_map(|(picture, is_shown)| picture.clone().filter(|_| is_shown))
            .map(Source::File)
        {
            let size = Vec2::from([0, 1].map(|axis| button.image_size[axis].unwrap_or(source.size()[axis])));
            let corner = inside.corner() + ((inside.size() - size) * Vec2::from(button.image_anchor)).trunc() + shift;
            list.image(Image {
                radius: if size == inside.size() { radius } else { 0.0 },
                ..Image::filling(source, Rect::at(corner, size))
            });
        }
        if let Some(shadow) = button.inner_shadow {
            let reach = 1.0 + Vec2::from(shadow.offset).abs().max_element() / 2.0;
            list.frame(inside, radius, reach, shadow.color.faded(0.6));
        }
        if let Some(label) = &self.label {
            let places = [vec2(5.0, 4.0), (inside.size() / 2.0).floor() - 0.5, inside.size() - vec2(5.0, 3.0)];
            let at = Vec2::from([0, 1].map(|axis| places[(2.0 * button.text_anchor[axis]) as usize][axis]));
            let corner = label.corner(inside.corner() + at + shift, button.text_anchor);
            button.text_shadow.iter().for_each(|shadow| {
                label.draw(
                    list,
                    corner + Vec2::from(shadow.offset) / 2.0,
                    Effect::Blur(shadow.blur / 4.0),
                    &shadow.color.into(),
                )
            });
            button
                .outline
                .iter()
                .for_each(|(_, width)| label.draw(list, corner, Effect::Outline(*width), &self.colors[0]));
            label.draw(list, corner, Effect::Plain, &self.label_colors[1]);
        }
        if mood == Mood::Inactive && own.is_none() && !self.is_bare {
            list.rounded(inside, radius, Rgba::rgb(0xf0f0f0).faded(0.6));
        }
        list.frame(whole, button.radius, border, border_color);
    }
}
