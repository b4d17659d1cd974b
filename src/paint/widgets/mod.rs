//! Controls as they look. A pass evaluates each one's face, which is then drawn as often as the pointer calls for.

mod button;
mod drawing;
mod parts;

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;

pub use parts::{Part, Track};

use self::parts::{Parts, Wants};
use super::Painter;
use super::editing::TextBox;
use super::list::Brush;
use super::text::{Block, Setting};
use crate::assets::{Family, Font, Picture};
use crate::primitives::{Rect, Rgba};
use crate::scene::control::{Arrows, Control, Widget};
use crate::stage::{Format, Stage, Words};
use crate::syntax::rich::Align;
use crate::vm::Outcome;

/// All that drawing a control needs evaluated.
pub struct Face {
    size: Vec2,
    pub parts: Parts,
    font_size: f32,
    label: Option<Rc<Block>>,
    /// Behind the label and of its text; for a button, its face and its text.
    label_colors: [Brush; 2],
    /// A bar's track and thumb; first, the outline of a button's text.
    colors: [Brush; 2],
    /// A spinner's two arrows; a button's plain, hovered and pressed pictures.
    pictures: [Option<Arc<Picture>>; 3],
    /// A menu's chosen option, or a sound's or a video's name.
    text: String,
    /// A button with no face.
    is_bare: bool,
}

fn automatic_font_size(control: &Control, size: Vec2) -> f32 {
    match &control.widget {
        Widget::Button(button) if button.size.is_some() => button.size.unwrap_or_default(),
        Widget::Bar { .. } if size.x < size.y => 13.0,
        Widget::Area { .. } | Widget::Media(_) => 14.0,
        _ => [(15.0, 9.0), (17.0, 10.0), (20.0, 11.0), (24.0, 12.0)]
            .into_iter()
            .find(|(below, _)| size.y < *below)
            .map_or((2.0 + 7.0 * size.y.min(50.0) / 16.0).floor(), |(_, font_size)| font_size),
    }
}

impl Painter {
    /// A control's parts are worked out from its first label and value, and again only if its box changes.
    pub(super) fn update_face(&mut self, stage: &mut Stage, index: usize) -> Outcome<()> {
        let scene = stage.scene.clone();
        let (control, state) = (&scene.controls[index], &stage.controls[index]);
        let size = state.rect.size();
        let known = self.faces[index].as_ref().filter(|face| face.size == size).map(|face| face.parts);
        if matches!(control.widget, Widget::Handle(_)) || (known.is_some() && !state.shown) {
            return Ok(());
        }
        let font_size = control.font_size.map_or(Ok(0.0), |unit| stage.vm.number(unit))? as f32;
        let shrinks = font_size <= 0.0 && matches!(control.widget, Widget::Button(_));
        let font_size = if font_size > 0.0 { font_size.min(500.0) } else { automatic_font_size(control, size) };
        let format = Format { fixed: false, ..stage.format(control.format)? };
        let words = control
            .label
            .as_ref()
            .map(|label| stage.words(label, format))
            .transpose()?
            .filter(|words| *words != Words::Markup(String::new()));
        let mut setting = Setting { align: Align::Center, ..Setting::new(control.font, font_size) };
        let mut face = Face {
            size,
            parts: Parts::default(),
            font_size,
            label: None,
            label_colors: [stage.brush(&control.label_colors[0])?, stage.brush(&control.label_colors[1])?],
            colors: [Rgba::CLEAR.into(), Rgba::CLEAR.into()],
            pictures: Default::default(),
            text: String::new(),
            is_bare: false,
        };
        match &control.widget {
            Widget::Button(button) => {
                setting.underline = button.underlined;
                setting.align = [Align::Left, Align::Center, Align::Right][(2.0 * button.text_anchor[0]) as usize];
                face.evaluate_button(stage, button)?;
            }
            Widget::Spinner { images, .. } => {
                for (picture, file) in face.pictures.iter_mut().zip(images) {
                    *picture = file.as_ref().map(|file| stage.picture(file)).transpose()?.flatten();
                }
            }
            Widget::Bar { colors, .. } => face.colors = [stage.brush(&colors[0])?, stage.brush(&colors[1])?],
            Widget::Menu { .. } => face.text = stage.option_text(index, stage.controls[index].chosen)?,
            Widget::Media(media) => {
                face.text = media
                    .file
                    .as_ref()
                    .map(|file| stage.file_name(file))
                    .transpose()?
                    .flatten()
                    .as_deref()
                    .unwrap_or_default()
                    .into()
            }
            _ => {}
        }
        face.label = words.filter(|_| !face.is_bare || !scene.habits.picture_buttons_hide_label).map(|words| {
            let label = self.typesetter.block(words.clone(), setting);
            if !shrinks || label.size.x <= size.x - 4.0 {
                return label;
            }
            self.typesetter.block(
                words,
                Setting {
                    size: (font_size * (size.x - 4.0) / label.size.x).floor().max(font_size.min(9.0)),
                    ..setting
                },
            )
        });
        face.parts = known.map_or_else(|| self.parts(stage, index, &face), Ok)?;
        self.faces[index] = Some(face);
        Ok(())
    }

    fn parts(&self, stage: &mut Stage, index: usize, face: &Face) -> Outcome<Parts> {
        let scene = stage.scene.clone();
        let (widget, size) = (&scene.controls[index].widget, face.size);
        let font = Font { as_in_pages: scene.habits.descartes_text_widths, ..Font::default() };
        let width = |text: &str| self.typesetter.fonts.width(text, font, face.font_size).round();
        let label = |extra: f32| face.label.as_ref().map_or(0.0, |label| label.size.x.round() + extra);
        let shows_field = widget.range().is_some_and(|range| range.shows_field);
        let wants = Wants {
            label: label(face.font_size),
            field: if shows_field { width(&(stage.field_text(index) + "_")) } else { 0.0 },
        };
        Ok(match widget {
            Widget::Spinner { arrows: arrows @ (Arrows::StackedLeft | Arrows::StackedRight), .. } => Parts::spinner(
                size,
                Wants { label: label(width(if scene.habits.wide_spinner_labels { "_____" } else { "__" })), ..wants },
                *arrows,
            ),
            Widget::Spinner { arrows, .. } => Parts::spinner(size, wants, *arrows),
            Widget::Field { .. } => Parts::field(size, wants),
            Widget::Menu { .. } => {
                let mut widest = (0.0, 0.0);
                for (option, value) in stage.option_values(index).into_iter().enumerate() {
                    let own = width(&stage.option_text(index, option)?);
                    widest = if own > widest.0 { (own, value) } else { widest };
                }
                Parts::three(
                    size,
                    Wants {
                        field: if shows_field { width(&stage.number_text(index, widest.1)) + 7.0 } else { 0.0 },
                        ..wants
                    },
                    widest.0 + 25.0,
                )
            }
            Widget::Bar { .. } if size.x < size.y => Parts::upright_bar(size, wants),
            Widget::Bar { .. } => Parts::three(size, wants, 58.0),
            Widget::Checkbox { on_right, .. } => Parts::checkbox(size, *on_right),
            Widget::Area { answer, .. } => {
                let main = if answer.is_some() {
                    Rect::new(size.x - 22.0, size.y - 18.0, 20.0, 16.0)
                } else {
                    Rect::default()
                };
                Parts { field: Rect::sized(size), main, ..Parts::default() }
            }
            Widget::Button(_) | Widget::Media(_) | Widget::Handle(_) => {
                Parts { main: Rect::sized(size), ..Parts::default() }
            }
        })
    }

    /// In the control's own pixels, as are the next two.
    pub fn main_part(&self, index: usize) -> Rect {
        self.faces[index].as_ref().map(|face| face.parts.main).unwrap_or_default()
    }

    pub fn track(&self, stage: &Stage, index: usize) -> Option<Track> {
        let (Widget::Bar { is_slider, .. }, Some(face)) = (&stage.scene.controls[index].widget, &self.faces[index])
        else {
            return None;
        };
        Some(Track::new(&face.parts, face.size, *is_slider))
    }

    pub(super) fn field_box(&self, stage: &Stage, index: usize) -> Option<TextBox<'_>> {
        let (control, face) =
            (&stage.scene.controls[index], self.faces[index].as_ref().filter(|face| !face.parts.field.is_empty())?);
        let is_area = matches!(control.widget, Widget::Area { .. });
        Some(TextBox {
            typesetter: &self.typesetter,
            rect: face.parts.field,
            font: match control.widget {
                Widget::Area { .. } => Font { as_in_pages: false, ..control.font },
                Widget::Field { .. } => Font::plain(control.font.family),
                _ => {
                    Font::plain(if stage.scene.habits.numbers_always_sans { Family::Sans } else { control.font.family })
                }
            },
            size: face.font_size,
            is_centered: matches!(
                control.widget,
                Widget::Spinner { arrows: Arrows::Left | Arrows::Right | Arrows::Around, .. }
            ),
            scroll: is_area.then_some(stage.controls[index].scroll),
        })
    }
}
