//! The look of a button, which pages spell in three ways.

use std::collections::HashMap;

use crate::primitives::Rgba;
use crate::scene::color::{Color, parse_rgba};
use crate::scene::reader::Reader;
use crate::scene::text::{Anchor, FileName};

#[derive(Clone, Copy)]
pub struct BoxShadow {
    pub color: Rgba,
    pub offset: [f32; 2],
    pub blur: f32,
}

pub struct Button {
    pub face: Color,
    pub ink: Color,
    /// A font size that the old `_COLORES_` form gives.
    pub size: Option<f32>,
    pub flat: bool,
    pub underlined: bool,
    pub outline: Option<(Color, f32)>,
    pub text_anchor: Anchor,
    pub image: Option<FileName>,
    pub image_anchor: Anchor,
    pub image_size: [Option<f32>; 2],
    pub border: (Rgba, f32),
    pub radius: f32,
    pub over: Option<Rgba>,
    pub down: Option<Rgba>,
    pub inactive: Option<Rgba>,
    pub shadow: Option<BoxShadow>,
    pub inner_shadow: Option<BoxShadow>,
    pub text_shadow: Option<BoxShadow>,
}

fn css_color(text: &str) -> Option<Rgba> {
    let Some((_, list)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) else {
        return parse_rgba(text);
    };
    let parts: Vec<f32> = list.split(',').filter_map(|part| part.trim().parse().ok()).collect();
    let [red, green, blue] = *parts.first_chunk()?;
    Some(Rgba([red as u8, green as u8, blue as u8, 255]).faded(parts.get(3).copied().unwrap_or(1.0)))
}

impl Button {
    pub(super) fn read(reader: &mut Reader) -> Self {
        let written = reader.word("image").unwrap_or_default();
        let old_colors: Option<Vec<_>> = written.strip_prefix("_COLORES_").map(|list| list.split('_').collect());
        let old_color = |index: usize| parse_rgba(old_colors.as_ref()?.get(index)?).map(Color::Fixed);
        let list = format!(
            "{}|{}",
            reader.word("extra_style").unwrap_or_default(),
            written.strip_prefix("_STYLE_").unwrap_or_default()
        );
        let style: HashMap<_, _> = list.split('|').filter_map(|item| item.trim().split_once('=')).collect();
        let number = |key: &str| style.get(key)?.trim().parse::<f32>().ok().filter(|number| number.is_finite());
        let color = |key: &str| css_color(style.get(key)?.trim());
        let shadow = |name: &str, drop: f32, blur: f32| {
            let tuned = |part: &str, default: f32| number(&format!("{name}{part}")).unwrap_or(default);
            let offset = [tuned("OffsetX", 0.0), tuned("OffsetY", drop)];
            Some(BoxShadow {
                color: color(&format!("{name}Color"))?,
                offset,
                blur: tuned("Blur", blur).clamp(0.0, 50.0),
            })
        };
        let has_image = old_colors.is_none() && !written.starts_with("_STYLE_");
        Self {
            face: old_color(0).unwrap_or(reader.color_or("int-colour", 0xf0f8ff)),
            ink: old_color(1).unwrap_or(reader.color_or("color", 0x222222)),
            size: old_colors.as_ref().and_then(|parts| parts.get(3)?.parse().ok()),
            flat: reader.flag("flat", false) || number("flat") == Some(1.0) || written.starts_with("_STYLE_"),
            underlined: reader.flag("underlined", false),
            outline: reader.color("borderColor").map(|color| (color, number("textBorder").unwrap_or(3.0))),
            text_anchor: reader.anchor("text_align").unwrap_or([0.5; 2]),
            image: has_image.then(|| reader.media("image")).flatten(),
            image_anchor: reader.anchor("image_align").unwrap_or([0.5; 2]),
            image_size: ["imgSizeW", "imgSizeH"].map(number),
            border: (color("borderColor").unwrap_or(Rgba::BLACK), number("border").unwrap_or(0.0).max(0.0)),
            radius: reader
                .literal("border_radius")
                .map(|radius| radius as f32)
                .or(number("borderRadius"))
                .unwrap_or(0.0),
            over: color("overColor"),
            down: color("downColor"),
            inactive: color("inactiveColor"),
            shadow: shadow("shadowBox", 2.0, 2.0),
            inner_shadow: shadow("shadowInsetBox", -2.0, 1.0),
            text_shadow: shadow("shadowText", 2.0, 1.0),
        }
    }
}
