//! Draws buttons: plain, styled, and with pictures.

use std::rc::Rc;

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::control::Button;
use glam::{Vec2, vec2};

use super::face::{ButtonDetails, Face};
use crate::paint::brush::{Brush, Gradient, Stop};
use crate::paint::list::{GlyphEffect, Image, List, Source};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ButtonState {
    Plain,
    Hovered,
    Pressed,
    Inactive,
}

/// Draws the shade and bevel that every button and arrow has.
pub fn shade(list: &mut List, rect: Rect, radius: f32, is_pressed: bool) {
    let stops = [0.0, 0.175, 0.35, 0.5, 0.65, 0.8, 1.0]
        .map(|share: f32| Stop { share, color: Rgba::BLACK.faded(0.753 * (share - 0.35).powi(2)) });
    list.rounded(
        rect,
        radius,
        Brush::Gradient(Rc::new(Gradient { ends: [rect.corner(), vec2(rect.x, rect.bottom())], stops: stops.into() })),
    );
    if radius <= 0.0 {
        let mut column =
            |x: f32, darkness| list.rect(Rect { x: rect.x + x, w: 1.0, ..rect }, Rgba::BLACK.faded(darkness));
        column(rect.w - 1.0, 0.5);
        if !is_pressed {
            column(0.0, 0.09);
            column(1.0, 0.03);
        }
    }
}

/// Draws a button's shadow into the enclosing list, since the shadow lies outside the button's box.
pub fn draw_shadow(list: &mut List, button: &Button, details: &ButtonDetails, rect: Rect) {
    let Some(shadow) = button.shadow else { return };
    let cast = rect.inset(-1.0).moved(shadow.offset.into());
    let blur = 1.5 * shadow.blur;
    if details.picture.is_none() && !details.is_bare && !details.lacks_picture {
        return list.blurred(cast, button.radius + 1.0, blur, shadow.color);
    }
    // The shadow must not show through a picture's clear parts, so it is drawn in a strip along each side.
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

/// Draws a button so that it fills a list.
pub fn draw(list: &mut List, button: &Button, face: &Face, details: &ButtonDetails, state: ButtonState) {
    let whole = list.bounds;
    let (border_color, border) = button.border;
    let inside = whole.inset(border);
    let radius = (button.radius - border).max(0.0);
    let shift = if state == ButtonState::Pressed { Vec2::ONE } else { Vec2::ZERO };
    let state_color = match state {
        ButtonState::Plain => None,
        ButtonState::Hovered => button.over,
        ButtonState::Pressed => button.down.or(button.over),
        ButtonState::Inactive => button.inactive,
    };
    if !details.is_bare && !details.lacks_picture && (details.picture.is_none() || button.image_anchor != [0.5; 2]) {
        list.rounded(
            whole.inset(border / 2.0),
            button.radius - border / 2.0,
            state_color.map_or_else(|| face.label_background.clone(), Brush::Solid),
        );
        if !button.flat && details.picture.is_none() {
            shade(list, inside, radius, state == ButtonState::Pressed);
        }
    }
    let overlay = match state {
        ButtonState::Hovered => details.hovered_picture.as_ref(),
        ButtonState::Pressed => details.pressed_picture.as_ref(),
        ButtonState::Plain | ButtonState::Inactive => None,
    };
    for picture in details.picture.iter().chain(overlay) {
        let source = Source::File(picture.clone());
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
    if let Some(label) = &face.label {
        let places = [vec2(5.0, 4.0), (inside.size() / 2.0).floor() - 0.5, inside.size() - vec2(5.0, 3.0)];
        let at = Vec2::from([0, 1].map(|axis| places[(2.0 * button.text_anchor[axis]) as usize][axis]));
        let corner = label.corner(inside.corner() + at + shift, button.text_anchor);
        if let Some(shadow) = button.text_shadow {
            let at = corner + Vec2::from(shadow.offset) / 2.0;
            label.draw(list, at, GlyphEffect::Blur(shadow.blur / 4.0), &shadow.color.into());
        }
        if let (Some((_, width)), Some(brush)) = (&button.outline, &details.outline) {
            label.draw(list, corner, GlyphEffect::Outline(*width), brush);
        } else if button.has_face_outline {
            label.draw(list, corner, GlyphEffect::Outline((face.font_size / 6.0).floor()), &face.label_background);
        }
        label.draw(list, corner, GlyphEffect::Plain, &face.label_ink);
    }
    if state == ButtonState::Inactive && state_color.is_none() && (!details.is_bare || button.class.is_some()) {
        list.rounded(inside, radius, Rgba::rgb(0xf0f0f0).faded(0.6));
    }
    list.frame(whole, button.radius, border, border_color);
}
