//! A control's face: all that drawing it needs evaluated.

use std::rc::Rc;
use std::sync::Arc;

use escena_lang::assets::{Family, Font, Picture};
use escena_lang::scene::control::{Arrows, Widget};
use glam::Vec2;

use super::parts::Parts;
use super::shape::is_themed;
use super::track::Track;
use crate::paint::brush::Brush;
use crate::paint::editing::TextBox;
use crate::paint::text::{Block, Typesetter, spoken};
use crate::stage::layout::Metrics;
use crate::stage::{Stage, Words};

pub struct Face {
    pub size: Vec2,
    pub parts: Parts,
    pub font_size: f32,
    pub label: Option<Rc<Block>>,
    /// What a screen reader calls the control, in place of its label.
    pub spoken_name: Option<Words>,
    /// What is behind the label, which for a button is its whole face.
    pub label_background: Brush,
    pub label_ink: Brush,
    pub details: Details,
}

/// What only one kind of control needs.
pub enum Details {
    None,
    Button(ButtonDetails),
    /// The pictures of the two arrows.
    Spinner {
        plus: Option<Arc<Picture>>,
        minus: Option<Arc<Picture>>,
    },
    Bar(BarColors),
    Menu {
        chosen: String,
    },
    Media {
        file: String,
    },
}

#[derive(Default)]
pub struct ButtonDetails {
    /// The colour of the text's outline.
    pub outline: Option<Brush>,
    pub picture: Option<Arc<Picture>>,
    pub hovered_picture: Option<Arc<Picture>>,
    pub pressed_picture: Option<Arc<Picture>>,
    /// Whether the button names the blank picture, or its page draws it, and so has no face.
    pub is_bare: bool,
    /// Whether the button has no face because its picture is missing.
    pub lacks_picture: bool,
}

pub struct BarColors {
    pub track: Brush,
    pub thumb: Brush,
}

impl Face {
    pub fn media_file(&self) -> Option<&str> {
        if let Details::Media { file } = &self.details { Some(file) } else { None }
    }

    /// The control's `spoken` name, or else its label.
    pub fn name(&self) -> Option<String> {
        self.spoken_name.as_ref().map(spoken).or_else(|| self.label.as_ref().map(|label| label.spoken().into()))
    }

    /// The track of a scrollbar or a slider, in the control's own pixels.
    pub fn track(&self, widget: &Widget) -> Option<Track> {
        let Widget::Bar { is_slider, .. } = widget else { return None };
        Some(Track::new(&self.parts, self.size, *is_slider))
    }

    /// The field of control number `index`, in its own pixels, if it has one.
    pub fn field<'t>(&self, stage: &Stage, typesetter: &'t Typesetter, index: usize) -> Option<TextBox<'t>> {
        if self.parts.field.is_empty() {
            return None;
        }
        let control = &stage.scene.controls[index];
        let font = match control.widget {
            Widget::Area { .. } => Font { as_in_pages: false, ..control.font },
            Widget::Field { .. } => Font::plain(control.font.family),
            _ if stage.scene.habits.numbers_always_sans => Font::plain(Family::Sans),
            _ => Font::plain(control.font.family),
        };
        let is_centered =
            matches!(control.widget, Widget::Spinner { arrows: Arrows::Left | Arrows::Right | Arrows::Around, .. });
        let scroll = matches!(control.widget, Widget::Area { .. }).then_some(stage.controls[index].scroll);
        let theme = stage.theme().filter(|_| is_themed(stage, index));
        let radius = theme.map(|theme| (theme.corners * Metrics::of(stage.size).zoom).min(0.8 * self.font_size));
        let is_centered = is_centered || (theme.is_some() && matches!(control.widget, Widget::Spinner { .. }));
        let is_roomy = theme.is_some() || control.widget.math().is_some();
        let margin = if is_roomy { (0.45 * self.font_size).round() } else { TextBox::FIELD_MARGIN };
        Some(TextBox {
            typesetter,
            rect: self.parts.field,
            font,
            size: self.font_size,
            is_centered,
            margin,
            scroll,
            radius,
        })
    }
}
