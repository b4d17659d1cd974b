//! Lays out a page's title banner, with the measures that a browser gives it in Descartes.

use std::sync::Arc;

use escena_lang::assets::{Family, Font, Fonts, Picture};
use escena_lang::scene::banner::Banner;
use glam::{Vec2, vec2};

use super::Stage;

/// The space round the text, in pixels. Over a picture, `TOP_OVER_PICTURE` replaces the space above.
pub const PADDING: Vec2 = vec2(15.0, 12.0);
const TOP_OVER_PICTURE: f32 = 8.0;
/// A subtitle that must fit on one line shrinks no further than this.
const SMALLEST: f32 = 8.0;

#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub font: Font,
    pub size: f32,
    /// The start of the line's baseline.
    pub at: Vec2,
}

/// A banner as it stands at the top of the scene. The default is none.
#[derive(Clone, Default)]
pub struct BannerLayout {
    pub height: f32,
    pub picture: Option<Arc<Picture>>,
    pub lines: Vec<Line>,
}

/// The ascent, the descent and the gap between lines of a font, each in whole pixels.
fn metrics(font: Font, size: f32) -> [f32; 3] {
    let ems = if font.family == Family::Serif { [0.891, 0.216, 0.042] } else { [0.905, 0.212, 0.033] };
    ems.map(|em| (em * size).round())
}

fn wrapped(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            let longer = if line.is_empty() { word.into() } else { format!("{line} {word}") };
            if line.is_empty() || fits(&longer) {
                line = longer;
            } else {
                lines.push(std::mem::replace(&mut line, word.into()));
            }
        }
        lines.push(line);
    }
    lines
}

/// The lines of a banner from `top` down, in a column this wide, and where they end.
fn set_lines(banner: &Banner, fonts: &Fonts, room: f32, top: f32) -> (Vec<Line>, f32) {
    let Banner { title, subtitle, .. } = banner;
    let mut lines = Vec::new();
    let mut bottom = top;
    let mut add = |text: &str, font: Font, size: f32, height: f32| {
        let [ascent, descent, _] = metrics(font, size);
        let indent = (room - fonts.width(text, font, size)).max(0.0) * banner.align;
        let baseline = bottom + ((height - ascent - descent) / 2.0).floor() + ascent;
        lines.push(Line { text: text.into(), font, size, at: vec2(PADDING.x + indent, baseline) });
        bottom += height;
    };
    for line in title.text.lines() {
        add(line.trim(), title.font, title.size, metrics(title.font, title.size).iter().sum());
    }
    let fits = |text: &str, size| fonts.width(text, subtitle.font, size) <= room;
    let mut size = subtitle.size;
    while banner.has_one_line && size > SMALLEST && !subtitle.text.lines().all(|line| fits(line, size)) {
        size -= 1.0;
    }
    for line in wrapped(&subtitle.text, |text| banner.has_one_line || fits(text, size)) {
        add(&line, subtitle.font, size, size);
    }
    (lines, bottom)
}

pub(super) fn lay_out(stage: &mut Stage) -> BannerLayout {
    let (scene, assets) = (stage.scene.clone(), stage.vm.assets().clone());
    let Some(banner) = &scene.banner else { return BannerLayout::default() };
    let picture = match banner.image.as_ref().map(|name| assets.picture(name)) {
        Some(Ok(picture)) => Some(picture),
        Some(Err(missing)) => {
            stage.vm.report(missing.at(banner.span));
            None
        }
        None => None,
    };
    let top = if picture.is_some() { TOP_OVER_PICTURE } else { PADDING.y };
    let (lines, bottom) = set_lines(banner, &assets.fonts, stage.size.x - 2.0 * PADDING.x, top);
    let height = picture.as_ref().map_or(bottom + PADDING.y, |picture| picture.natural_size().y);
    BannerLayout { height: height.min(stage.size.y), picture, lines }
}
