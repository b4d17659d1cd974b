//! Reads the `pleca` param. Its attributes are its own, and hold no expressions.

use super::draft::Draft;
use crate::assets::{Family, Font};
use crate::primitives::Rgba;
use crate::scene::entries::banner::{Banner, Heading};
use crate::scene::entries::color::parse_rgba;
use crate::syntax::keywords::english_name;
use crate::syntax::{Applet, Dialect, Name};

pub const PARAM: &str = "pleca";
const USUAL_BACKGROUND: Rgba = Rgba::rgb(0x536891);
/// The size of a browser's own text, in pixels.
const USUAL_SIZE: f32 = 16.0;
const MOST_CHARACTERS: usize = 2000;

/// `None` if there is no such param, or its texts are empty, as the editor of Descartes often leaves them.
pub fn read(draft: &mut Draft, applet: &Applet) -> Option<Banner> {
    let entry = applet.param(PARAM)?;
    let attribute = |name: &str| entry.attributes.iter().rfind(|attribute| attribute.name.trim() == name);
    let value = |name: &str| attribute(name).map_or("", |attribute| attribute.value.trim());
    let title = heading(value("title"), value("titlefont"));
    let subtitle = heading(value("subtitle"), value("subtitlefont"));
    if title.text.is_empty() && subtitle.text.is_empty() {
        return None;
    }
    let image = Some(Name::from(value("titleimage"))).filter(|name| !name.is_empty());
    draft.files.extend(image.clone().map(|name| (name, entry.label.span())));
    Some(Banner {
        span: entry.label.span(),
        title,
        subtitle,
        has_one_line: value("subtitlines") == "1",
        align: match &*english_name(value("align"), Dialect::Page) {
            "center" => 0.5,
            "right" => 1.0,
            _ => 0.0,
        },
        background: parse_rgba(value("bgcolor")).unwrap_or(USUAL_BACKGROUND),
        ink: parse_rgba(value("fgcolor")).unwrap_or(Rgba::WHITE),
        image,
    })
}

/// `font` is like `SansSerif,BOLD,20`.
fn heading(html: &str, font: &str) -> Heading {
    let text = plain_text(html).chars().take(MOST_CHARACTERS).collect();
    let [family, style, size] = font.split(',').collect::<Vec<_>>()[..] else {
        return Heading { text, font: Font::plain(Family::Serif), size: USUAL_SIZE };
    };
    let style = style.to_uppercase();
    let font = Font {
        family: Family::named(family),
        bold: style.contains("BOLD"),
        italic: style.contains("ITALIC"),
        as_in_pages: true,
        is_unadjusted: false,
    };
    Heading { text, font, size: size.trim().parse::<u8>().map_or(USUAL_SIZE, f32::from) }
}

/// The words of a heading, which Descartes takes for HTML. Of its tags only `<br>` has an effect here.
fn plain_text(html: &str) -> String {
    let html = html.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let starts_a_tag = part.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/');
        match part.split_once('>').filter(|_| starts_a_tag) {
            Some((tag, after)) if tag.trim_end_matches(['/', ' ']).eq_ignore_ascii_case("br") => {
                text.extend(["\n", after])
            }
            Some((_, after)) => text += after,
            None => text.extend(["<", part]),
        }
    }
    text
}
