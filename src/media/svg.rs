//! Reads and renders SVG, with resvg.

use std::sync::{Arc, LazyLock};

use escena_lang::assets::{Face, Family, decode_text};
use glam::{UVec2, vec2};
use resvg::{tiny_skia, usvg};

use super::faces::file_of;
use super::raster::Pixels;

pub struct Svg {
    tree: usvg::Tree,
    pub natural_size: UVec2,
}

impl Svg {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| Arc::new(font_database()));
        let text = decode_text(bytes);
        let (_, after_name) = text.split_once("<svg")?;
        let fonts = if text.contains("<text") { FONTS.clone() } else { Arc::default() };
        // An SVG may hold pictures, but may not name other files.
        let image_href = usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
        let resolvers = usvg::Resolvers { image_href, font: &usvg::FontdbResolver::new(move || fonts) };
        let tree = usvg::Tree::from_str(&text, &usvg::Options::default(), &resolvers).ok()?;
        let attributes = after_name.split('>').next().unwrap_or_default();
        Some(Self { natural_size: natural_size(&tree, attributes), tree })
    }

    pub fn render(&self, size: UVec2) -> Option<Pixels> {
        let mut pixmap = tiny_skia::Pixmap::new(size.x, size.y)?;
        let scale = size.as_vec2() / vec2(self.tree.size().width(), self.tree.size().height());
        resvg::render(&self.tree, tiny_skia::Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
        Pixels::from_raw(size.x, size.y, pixmap.take())
    }
}

/// As in a browser, a drawing whose `attributes` state no size is fitted to 300 × 150.
fn natural_size(tree: &usvg::Tree, attributes: &str) -> UVec2 {
    let is_a_side = |word: &str| (word.starts_with("width=") || word.starts_with("height=")) && !word.contains('%');
    let size = vec2(tree.size().width(), tree.size().height());
    let scale =
        if attributes.split_whitespace().any(is_a_side) { 1.0 } else { (vec2(300.0, 150.0) / size).min_element() };
    (size * scale).round().as_uvec2()
}

/// The faces of a scene's own texts, for the texts inside drawings.
fn font_database() -> fontdb::Database {
    let mut database = fontdb::Database::new();
    for family in [Family::Sans, Family::Serif, Family::Monospace] {
        let regular = Face { family, bold: false, italic: false, is_fallback: false };
        for face in [regular, Face { bold: true, ..regular }, Face { italic: true, ..regular }] {
            database.load_font_source(fontdb::Source::Binary(Arc::new(file_of(face).data)));
        }
        let names = database.faces().last().and_then(|face| face.families.first());
        let name = names.map(|(name, _)| name.clone()).unwrap_or_default();
        match family {
            Family::Sans => database.set_sans_serif_family(name),
            Family::Serif | Family::Formula => database.set_serif_family(name),
            Family::Monospace => database.set_monospace_family(name),
        }
    }
    database
}
