//! Reads the look of a button, which pages spell in three ways: as attributes, as a list in `extra_style`, and in an
//! `image` that starts with `_STYLE_` or `_COLORES_`.

use std::collections::HashMap;

use crate::assets::Family;
use crate::primitives::Rgba;
use crate::scene::entries::color::{Color, parse_rgba};
use crate::scene::entries::control::{BoxShadow, Button};
use crate::scene::entries::text::Anchor;
use crate::scene::entries::theme::Role;
use crate::scene::habits::Habits;
use crate::scene::read::reader::Reader;
use crate::scene::read::{color, file_name, text};

const CENTER: Anchor = [0.5, 0.5];

pub fn read(reader: &mut Reader) -> Button {
    let image = reader.word("image").unwrap_or_default();
    let extra_style = reader.word("extra_style").unwrap_or_default();
    let image_style = image.strip_prefix("_STYLE_");
    let style = Style::parse([&extra_style, image_style.unwrap_or_default()], reader.habits);
    let old_form = image.strip_prefix("_COLORES_").map(OldForm::parse);
    let has_picture = image_style.is_none() && old_form.is_none();
    let old_form = old_form.unwrap_or_default();
    let face = color::read_or(reader, "int-colour", reader.draft.usual_color(Role::Accent, 0xf0f8ff));
    let ink = color::read_or(reader, "color", 0x222222);
    let text_shadow = style.shadow("shadowText", UsualShadow { drop: 2.0, blur: 1.0 });
    let shadow_outlines = reader.habits.era.text_shadows_are_outlines;
    let old_outline = text_shadow.filter(|_| shadow_outlines).map(|shadow| Color::Fixed(shadow.color));
    let outline = color::read(reader, "borderColor").or(old_outline);
    // With a style, the blank picture stands for no picture, and not for no face.
    let has_picture = has_picture && (extra_style.is_empty() || !image.ends_with("vacio.gif"));
    Button {
        class: style.settings.get("class").map(|class| class.trim().into()),
        has_face_outline: reader.habits.era.outlined_buttons && image_style.is_none(),
        face: old_form.face.map_or(face, Color::Fixed),
        ink: old_form.ink.map_or(ink, Color::Fixed),
        has_usual_ink: !reader.has("color"),
        size: old_form.font_size,
        flat: reader.flag("flat")
            || style.number("flat") == Some(1.0)
            || image_style.is_some()
            || (!has_picture && image.ends_with("vacio.gif")),
        underlined: reader.flag("underlined"),
        repeats: reader.optional_flag("repeat").unwrap_or(reader.habits.buttons_repeat),
        outline: outline
            .map(|color| (color, style.number("textBorder").unwrap_or(3.0)))
            .filter(|(_, width)| *width > 0.0),
        text_anchor: text::anchor(reader, "text_align").unwrap_or(CENTER),
        image: if has_picture { file_name::read_media(reader, "image") } else { None },
        image_anchor: text::anchor(reader, "image_align").unwrap_or(CENTER),
        image_size: [style.number("imgSizeW"), style.number("imgSizeH")],
        border: (style.color("borderColor").unwrap_or(Rgba::BLACK), style.number("border").unwrap_or(0.0).max(0.0)),
        radius: match reader.literal("border_radius") {
            Some(radius) => radius as f32,
            None => style.number("borderRadius").or(reader.draft.theme().map(|theme| theme.corners)).unwrap_or(0.0),
        },
        over: style.color("overColor"),
        down: style.color("downColor"),
        inactive: style.color("inactiveColor"),
        shadow: style.shadow("shadowBox", UsualShadow { drop: 2.0, blur: 2.0 }),
        inner_shadow: style.shadow("shadowInsetBox", UsualShadow { drop: -2.0, blur: 1.0 }),
        text_shadow: text_shadow.filter(|_| !shadow_outlines),
    }
}

/// The family that an old button's style names.
pub fn family(reader: &mut Reader) -> Option<Family> {
    let image = reader.word("image").filter(|_| reader.habits.era.styles_name_fonts)?;
    let style = Style::parse([image.strip_prefix("_STYLE_")?, ""], reader.habits);
    match &*style.settings.get("font")?.trim().to_lowercase() {
        "monospace" => Some(Family::Monospace),
        "serif" => Some(Family::Serif),
        _ => None,
    }
}

/// What follows `_COLORES_`: values joined by underscores.
#[derive(Default)]
struct OldForm {
    face: Option<Rgba>,
    ink: Option<Rgba>,
    font_size: Option<f32>,
}

impl OldForm {
    fn parse(list: &str) -> Self {
        let part = |index| list.split('_').nth(index);
        Self {
            face: part(0).and_then(parse_rgba),
            ink: part(1).and_then(parse_rgba),
            font_size: part(3).and_then(|size| size.parse().ok()),
        }
    }
}

/// The settings of a list such as `border=2|overColor=ffffff`.
struct Style<'a> {
    settings: HashMap<&'a str, &'a str>,
    habits: Habits,
}

/// What a shadow is like where a style gives only its colour.
struct UsualShadow {
    drop: f32,
    blur: f32,
}

impl<'a> Style<'a> {
    /// Reads two lists, and lets the second's settings override the first's.
    fn parse(lists: [&'a str; 2], habits: Habits) -> Self {
        let items = lists.into_iter().flat_map(|list| list.split('|'));
        Self { settings: items.filter_map(|item| item.trim().split_once('=')).collect(), habits }
    }

    fn number(&self, name: &str) -> Option<f32> {
        self.settings.get(name)?.trim().parse::<f32>().ok().filter(|number| number.is_finite())
    }

    fn color(&self, name: &str) -> Option<Rgba> {
        css_color(self.settings.get(name)?.trim(), &self.habits)
    }

    fn shadow(&self, name: &str, usual: UsualShadow) -> Option<BoxShadow> {
        let number = |part: &str| self.number(&format!("{name}{part}"));
        Some(BoxShadow {
            color: self.color(&format!("{name}Color"))?,
            offset: [number("OffsetX").unwrap_or(0.0), number("OffsetY").unwrap_or(usual.drop)],
            blur: number("Blur").unwrap_or(usual.blur).clamp(0.0, 50.0),
        })
    }
}

/// A colour as scenes write it, or `rgb(…)` or `rgba(…)`.
fn css_color(text: &str, habits: &Habits) -> Option<Rgba> {
    let Some((_, list)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) else {
        return habits.parse_color(text);
    };
    let parts: Vec<f32> = list.split(',').filter_map(|part| part.trim().parse().ok()).collect();
    let [red, green, blue] = *parts.first_chunk()?;
    Some(Rgba([red as u8, green as u8, blue as u8, 255]).faded(parts.get(3).copied().unwrap_or(1.0)))
}
