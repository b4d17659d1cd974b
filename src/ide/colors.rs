//! The colours that are written outright, for an editor to show and to let the author pick.

use std::ops::Range;

use escena_lang::primitives::Rgba;
use escena_lang::scene::color::parse_rgba_or_css;
use escena_lang::scene::{Class, ValueKind};

use crate::document::{Document, kind_of, range_of};

pub fn is_literal(value: &str) -> bool {
    parse_rgba_or_css(value).is_some() || matches!(value.trim(), "no" | "yes" | "sí")
}

/// A colour as a scene writes it, with its transparency first if it has any.
pub fn written(Rgba([red, green, blue, alpha]): Rgba) -> String {
    let transparency = if alpha == 255 { String::new() } else { format!("{:02x}", 255 - alpha) };
    format!("{transparency}{red:02x}{green:02x}{blue:02x}")
}

impl Document {
    pub(crate) fn colors(&self) -> Vec<(Range<usize>, Rgba)> {
        let mut colors = Vec::new();
        for (entry, class) in self.entries.iter().filter_map(|entry| Some((entry, Class::of(entry)?))) {
            for attribute in &entry.attributes {
                if let Some(color) = parse_rgba_or_css(&attribute.value)
                    && let Some(ValueKind::Color | ValueKind::ColorOrNo | ValueKind::ColorOrYes) =
                        kind_of(class, &attribute.name, entry.dialect)
                {
                    colors.push((range_of(attribute.value.trimmed().span()), color));
                }
            }
        }
        colors
    }
}
