//! Evaluates the face of a control.

use std::rc::Rc;

use escena_lang::assets::Font;
use escena_lang::primitives::Rect;
use escena_lang::scene::control::{AREA_FONT_SIZE, Arrows, Button, Control, Widget, font_size_for_height};
use escena_lang::scene::generation::Era;
use escena_lang::scene::text::FileName;
use escena_lang::syntax::rich::Align;
use escena_vm::Outcome;
use glam::Vec2;

use super::face::{BarColors, ButtonDetails, Details, Face};
use super::parts::{Parts, TextWidths};
use super::shape::{ControlShape, is_themed};
use crate::paint::text::{Block, Setting, Typesetter, warn_of_lacking};
use crate::paint::{colors, pictures};
use crate::stage::fields::{field_text, number_text};
use crate::stage::options::{option_text, option_values};
use crate::stage::{Format, Stage, Words, words};

/// Brings the face of control number `index` up to date. The boxes of its parts are worked out from its first label and
/// value, and again only if its size changes. A maths field's parts follow its label.
pub fn update_face(slot: &mut Option<Face>, stage: &mut Stage, typesetter: &Typesetter, index: usize) -> Outcome<()> {
    let scene = stage.scene.clone();
    let control = &scene.controls[index];
    let size = stage.controls[index].rect.size();
    let known_parts = slot.as_ref().filter(|face| face.size == size).map(|face| face.parts);
    if matches!(control.widget, Widget::Handle(_)) || (known_parts.is_some() && !stage.controls[index].shown) {
        return Ok(());
    }
    if is_themed(stage, index) {
        *slot = Some(themed_face(stage, typesetter, index)?);
        return Ok(());
    }
    let own_font_size = control.font_size.map_or(Ok(0.0), |unit| stage.vm.number(unit))? as f32;
    let font_size = if own_font_size > 0.0 {
        own_font_size.min(500.0)
    } else {
        automatic_font_size(control, size, &scene.habits.era)
    };
    let format = Format { fixed: false, ..words::format(stage, control.format)? };
    let words = control.label.as_ref().map(|label| words::evaluate(stage, label, format)).transpose()?;
    let mut label_background = colors::brush(stage, &control.label_colors[0])?;
    let mut label_ink = colors::brush(stage, &control.label_colors[1])?;
    let mut setting = Setting { align: Align::Center, ..Setting::new(control.font, font_size) };
    let mut most_width = None;
    if let Widget::Button(button) = &control.widget {
        label_background = colors::brush(stage, &button.face)?;
        label_ink = colors::brush(stage, &button.ink)?;
        setting.underline = button.underlined;
        setting.align = [Align::Left, Align::Center, Align::Right][(2.0 * button.text_anchor[0]) as usize];
        most_width = (own_font_size <= 0.0 && !scene.habits.era.old_texts).then_some(size.x - 4.0);
    }
    let details = details_of(stage, &control.widget, index)?;
    let hides_label =
        scene.habits.picture_buttons_hide_label && matches!(&details, Details::Button(button) if button.is_bare);
    let hidden_label = words.as_ref().filter(|_| hides_label).cloned();
    let label = words
        .filter(|words| !hides_label && *words != Words::Markup(String::new()))
        .map(|words| set_label(typesetter, words, setting, most_width));
    let option_lacking = match &details {
        Details::Menu { chosen } if !chosen.is_ascii() => typesetter.label(chosen, setting).lacking,
        _ => None,
    };
    warn_of_lacking(stage, label.as_ref().and_then(|label| label.lacking).or(option_lacking), control.span);
    let spoken_name =
        control.spoken_name.as_ref().map(|spoken_name| words::evaluate(stage, spoken_name, format)).transpose()?;
    let spoken_name = spoken_name.or(hidden_label);
    let mut face =
        Face { size, parts: Parts::default(), font_size, label, spoken_name, label_background, label_ink, details };
    face.parts = match known_parts {
        Some(parts) if control.widget.math().is_none() => parts,
        _ => share_box(stage, typesetter, index, &face)?,
    };
    *slot = Some(face);
    Ok(())
}

fn themed_face(stage: &mut Stage, typesetter: &Typesetter, index: usize) -> Outcome<Face> {
    let scene = stage.scene.clone();
    let (control, size) = (&scene.controls[index], stage.controls[index].rect.size());
    let mut shape = ControlShape::of(stage, index)?;
    let mut label = shape.label(typesetter, size.x);
    while label.as_ref().is_some_and(|label| label.size.x > size.x || label.full_height > size.y)
        && shape.setting.size > 9.0
    {
        shape.setting.size -= 1.0;
        label = shape.label(typesetter, size.x);
    }
    warn_of_lacking(stage, label.as_ref().and_then(|label| label.lacking), control.span);
    let [background, ink] = match &control.widget {
        Widget::Button(button) => [&button.face, &button.ink],
        _ => control.label_colors.each_ref(),
    };
    Ok(Face {
        size,
        parts: shape.parts(typesetter, size),
        font_size: shape.setting.size,
        label,
        spoken_name: control
            .spoken_name
            .as_ref()
            .map(|name| words::evaluate(stage, name, Format::BRIEF))
            .transpose()?,
        label_background: colors::brush(stage, background)?,
        label_ink: colors::brush(stage, ink)?,
        details: details_of(stage, &control.widget, index)?,
    })
}

/// The size of the font of a control that gives none.
fn automatic_font_size(control: &Control, size: Vec2, era: &Era) -> f32 {
    match &control.widget {
        Widget::Button(button) if button.size.is_some() => button.size.unwrap_or_default(),
        Widget::Button(_) if let Some(size) = era.button_font_size => size,
        Widget::Spinner { .. } | Widget::Menu { .. } | Widget::Bar { .. } if let Some(size) = era.number_font_size => {
            size
        }
        Widget::Bar { .. } if size.x < size.y => 13.0,
        Widget::Area { .. } | Widget::Media(_) => AREA_FONT_SIZE,
        Widget::Field { math: Some(_), .. } => (0.5 * size.y).clamp(13.0, 22.0).floor(),
        _ => font_size_for_height(size.y),
    }
}

/// Lays out a label. If it is wider than `most_width`, its font shrinks, as far as it stays legible.
fn set_label(typesetter: &Typesetter, words: Words, setting: Setting, most_width: Option<f32>) -> Rc<Block> {
    let label = typesetter.block(words.clone(), setting);
    match most_width {
        Some(width) if label.size.x > width => {
            let size = (setting.size * width / label.size.x).floor().max(setting.size.min(9.0));
            typesetter.block(words, Setting { size, ..setting })
        }
        _ => label,
    }
}

fn details_of(stage: &mut Stage, widget: &Widget, index: usize) -> Outcome<Details> {
    Ok(match widget {
        Widget::Button(button) => Details::Button(button_details(stage, button)?),
        Widget::Spinner { images: [plus, minus], .. } => {
            let mut picture =
                |file: &Option<FileName>| file.as_ref().map_or(Ok(None), |file| pictures::picture(stage, file));
            Details::Spinner { plus: picture(plus)?, minus: picture(minus)? }
        }
        Widget::Bar { colors: [track, thumb], .. } => {
            Details::Bar(BarColors { track: colors::brush(stage, track)?, thumb: colors::brush(stage, thumb)? })
        }
        Widget::Menu { .. } => Details::Menu { chosen: option_text(stage, index, stage.controls[index].chosen)? },
        Widget::Media(media) => {
            let name = media.file.as_ref().map_or(Ok(None), |file| words::file_name(stage, file))?;
            Details::Media { file: name.as_deref().unwrap_or_default().into() }
        }
        Widget::Field { .. } | Widget::Checkbox { .. } | Widget::Area { .. } | Widget::Handle(_) => Details::None,
    })
}

fn button_details(stage: &mut Stage, button: &Button) -> Outcome<ButtonDetails> {
    let outline = colors::optional_brush(stage, button.outline.as_ref().map(|(color, _)| color))?;
    let mut details = ButtonDetails { outline, ..ButtonDetails::default() };
    details.is_bare = button.class.is_some() && stage.vm.assets().own_page.is_some();
    let Some(file) = &button.image else { return Ok(details) };
    let name = words::file_name(stage, file)?;
    if let Some(name) = &name {
        details.picture = pictures::picture_named(stage, name, file.span())?;
    }
    details.lacks_picture = details.picture.is_none() && pictures::leaves_no_face(stage, file)?;
    let Some(name) = name else { return Ok(details) };
    details.is_bare = pictures::is_blank(&name);
    if let Some((stem, ending)) = name.rsplit_once('.').filter(|_| !details.is_bare) {
        // They are asked for even if the picture is missing, so that a browser fetches all three together.
        let has_picture = details.picture.is_some();
        let variant = |suffix: &str| stage.vm.assets().picture(&format!("{stem}_{suffix}.{ending}")).ok();
        details.hovered_picture = variant("over").filter(|_| has_picture);
        details.pressed_picture = variant("down").filter(|_| has_picture);
    }
    Ok(details)
}

/// Divides a control's box among its parts, by the widths of its texts.
fn share_box(stage: &mut Stage, typesetter: &Typesetter, index: usize, face: &Face) -> Outcome<Parts> {
    let scene = stage.scene.clone();
    let widget = &scene.controls[index].widget;
    let size = face.size;
    let font = Font { as_in_pages: scene.habits.descartes_text_widths, ..Font::default() };
    let width = |text: &str| typesetter.label_width(text, font, face.font_size).round();
    let label = |extra: f32| face.label.as_ref().map_or(0.0, |label| label.size.x.round() + extra);
    let shows_field = widget.range().is_some_and(|range| range.shows_field);
    let texts = TextWidths {
        label: label(scene.habits.era.label_margin.unwrap_or(face.font_size)),
        field: if shows_field { width(&(field_text(stage, index) + "_")) } else { 0.0 },
    };
    Ok(match widget {
        Widget::Spinner { arrows: arrows @ (Arrows::StackedLeft | Arrows::StackedRight), .. } => Parts::spinner(
            size,
            TextWidths { label: label(width(if scene.habits.wide_spinner_labels { "_____" } else { "__" })), ..texts },
            *arrows,
        ),
        Widget::Spinner { arrows, .. } => Parts::spinner(size, texts, *arrows),
        Widget::Field { math: Some(_), .. } => Parts::math_field(size, texts),
        Widget::Field { .. } => Parts::field(size, texts),
        Widget::Menu { .. } => {
            let mut widest = 0.0;
            let mut value_of_widest = 0.0;
            for (option, value) in option_values(stage, index).into_iter().enumerate() {
                let own = width(&option_text(stage, index, option)?);
                if own > widest {
                    widest = own;
                    value_of_widest = value;
                }
            }
            Parts::label_main_field(
                size,
                TextWidths {
                    field: if shows_field { width(&number_text(stage, index, value_of_widest)) + 7.0 } else { 0.0 },
                    ..texts
                },
                widest + 25.0,
            )
        }
        Widget::Bar { .. } => {
            let parts = if size.x < size.y {
                Parts::upright_bar(size, texts)
            } else {
                Parts::label_main_field(size, texts, 58.0)
            };
            Parts { has_narrow_ends: scene.habits.era.old_scrollbars, ..parts }
        }
        Widget::Checkbox { on_right, .. } => Parts::checkbox(size, *on_right),
        Widget::Area { answer, .. } => {
            let main =
                if answer.is_some() { Rect::new(size.x - 22.0, size.y - 18.0, 20.0, 16.0) } else { Rect::default() };
            Parts { field: Rect::sized(size), main, ..Parts::default() }
        }
        Widget::Button(_) | Widget::Media(_) | Widget::Handle(_) => {
            Parts { main: Rect::sized(size), ..Parts::default() }
        }
    })
}
