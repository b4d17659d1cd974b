//! Has `ratex` lay out a formula as KaTeX would, and turns its glyphs and rules into marks.

use std::collections::HashMap;
use std::sync::Arc;

use escena_lang::assets::{Family, Font, Fonts, Outline, PathStep};
use escena_lang::holds;
use escena_lang::primitives::Rgba;
use escena_lang::syntax::latex;
use glam::{Vec2, dvec2, vec2};
use ratex_font::{FontId, Group};
use ratex_layout::hbox::make_hbox;
use ratex_layout::layout_box::BoxContent;
use ratex_layout::{FallbackGlyphMetrics, LayoutBox, LayoutOptions};
use ratex_types::color::Color;
use ratex_types::display_item::DisplayItem;
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;

use super::MOST_SIZE;
use super::block::{Boxed, Mark};
use super::runs::TextStyle;

/// An impossible colour, which marks the parts that take the colour of the surrounding text.
const TEXT_COLOR: Color = Color::new(0.0, 0.0, 0.0, -1.0);
/// The padding above and below a tall formula, in ems.
const MARGIN: f32 = 0.1;
/// The width of a line such as that of `\cancel`, in ems.
const LINE_WIDTH: f32 = 0.046;
/// No part of a formula lies farther than this from its start, in ems.
const MOST_REACH: f64 = 1000.0;

/// The font for what the maths fonts lack.
const FALLBACK: Font = Font::plain(Family::Serif);

/// Lays out a formula. One that is wider than `room` is cut into parts, between which a line may break.
pub fn set(fonts: &Fonts, source: &str, style: TextStyle, room: f32) -> Vec<Boxed> {
    if !holds::LATEX {
        return vec![style.strut()];
    }
    // The maths font has small lower-case letters, so it is enlarged until they match those of the text.
    let enlargement = if style.font.family == Family::Serif { 1.08 } else { 1.21 };
    let setter = FormulaSetter { fonts, style, em: (style.size * enlargement).min(MOST_SIZE) };
    let options = LayoutOptions { style: MathStyle::Text, color: TEXT_COLOR, ..LayoutOptions::default() };
    let nodes = latex::parse(source).nodes;
    let whole = ratex_layout::layout_with_fallback_metrics(&nodes, &options, fallback_metrics(fonts, source));
    if ratex_layout::validate_layout(&whole).is_err() {
        return vec![style.strut()];
    }
    match &whole.content {
        BoxContent::HBox(children) if room > 0.0 && whole.width as f32 * setter.em > room => {
            breakable_parts(children).into_iter().map(|part| setter.boxed(&make_hbox(part.to_vec()))).collect()
        }
        _ => vec![setter.boxed(&whole)],
    }
}

fn fallback_metrics(fonts: &Fonts, source: &str) -> Arc<HashMap<char, FallbackGlyphMetrics>> {
    let measured = |character: char| {
        let width = fonts.width(character.encode_utf8(&mut [0; 4]), FALLBACK, 1.0).into();
        (character, FallbackGlyphMetrics { width, height: 0.7, depth: 0.2 })
    };
    // `\euro` brings a character that the source does not show.
    let euro = source.contains("\\euro").then_some('€');
    Arc::new(source.chars().filter(|character| !character.is_ascii()).chain(euro).map(measured).collect())
}

/// Cuts a row after each relation and each operation that has space after it, as TeX does.
fn breakable_parts(row: &[LayoutBox]) -> Vec<&[LayoutBox]> {
    let is_operator = |part: &LayoutBox| {
        let BoxContent::Glyph { char_code, .. } = part.content else { return false };
        let symbol = char::from_u32(char_code).and_then(|sign| ratex_font::get_math_symbol(&sign.to_string()));
        symbol.is_some_and(|symbol| matches!(symbol.group, Group::Bin | Group::Rel | Group::Punct))
    };
    let mut parts = Vec::new();
    let mut start = 0;
    for end in 2..row.len() {
        if is_operator(&row[end - 2]) && matches!(row[end - 1].content, BoxContent::Kern) {
            parts.push(&row[start..end]);
            start = end;
        }
    }
    parts.push(&row[start..]);
    parts
}

fn point(x: f64, y: f64) -> Vec2 {
    dvec2(x, y).max(dvec2(-MOST_REACH, -MOST_REACH)).min(dvec2(MOST_REACH, MOST_REACH)).as_vec2()
}

fn path_step(command: &PathCommand) -> PathStep {
    match *command {
        PathCommand::MoveTo { x, y } => PathStep::Move(point(x, y)),
        PathCommand::LineTo { x, y } => PathStep::Line(point(x, y)),
        PathCommand::QuadTo { x1, y1, x, y } => PathStep::Quadratic([point(x1, y1), point(x, y)]),
        PathCommand::CubicTo { x1, y1, x2, y2, x, y } => PathStep::Cubic([point(x1, y1), point(x2, y2), point(x, y)]),
        PathCommand::Close => PathStep::Close,
    }
}

struct FormulaSetter<'a> {
    fonts: &'a Fonts,
    style: TextStyle,
    /// The size of the maths font, in pixels.
    em: f32,
}

impl FormulaSetter<'_> {
    fn boxed(&self, layout: &LayoutBox) -> Boxed {
        let list = ratex_layout::to_display_list(layout);
        let reach = (point(list.height, list.depth) + MARGIN) * self.em;
        let strut = self.style.strut();
        let mut boxed = Boxed {
            width: point(list.width, 0.0).x.max(0.0) * self.em,
            ascent: strut.ascent.max(reach.x.round()),
            descent: strut.descent.max(reach.y.round()),
            marks: Vec::new(),
        };
        let mut follows_root_sign = false;
        for item in &list.items {
            self.add(&mut boxed.marks, item, list.height, follows_root_sign);
            follows_root_sign =
                matches!(item, DisplayItem::GlyphPath { char_code, .. } if *char_code == u32::from('√'));
        }
        boxed
    }

    fn color(&self, color: Color) -> Option<Rgba> {
        let channels = [color.r, color.g, color.b, color.a].map(|channel| (255.0 * channel).round() as u8);
        if color == TEXT_COLOR { self.style.color } else { Some(Rgba(channels)) }
    }

    /// Adds the marks of one item, whose y is measured from `height` above the baseline.
    fn add(&self, marks: &mut Vec<(Vec2, Mark)>, item: &DisplayItem, height: f64, follows_root_sign: bool) {
        let em = self.em;
        let place = |x, y| point(x, y - height) * em;
        // Only the baseline is moved to a whole pixel, so that the parts of a sign still meet.
        let from_baseline = |at: Vec2, outline, size, color| {
            (vec2(at.x, 0.0), Mark::Outline { outline, drop: at.y, size, color: self.color(color) })
        };
        // A rule that meets nothing starts on a whole pixel, which keeps it sharp.
        let rule = |at: Vec2, size, color| {
            (at, Mark::Outline { outline: Outline::rectangle(size), drop: 0.0, size: em, color: self.color(color) })
        };
        match *item {
            DisplayItem::GlyphPath { x, y, scale, ref font, char_code, color } => {
                let font = FontId::parse(font).unwrap_or(FontId::MainRegular);
                let character = ratex_font::katex_ttf_glyph_char(font, char_code);
                let size = (em * scale as f32).min(MOST_SIZE);
                marks.push(match self.fonts.math.outline(font, character) {
                    Some(outline) => from_baseline(place(x, y), outline, size, color),
                    None => {
                        let shaped = self.fonts.shape(&character.to_string(), stand_in_for(font));
                        (place(x, y), Mark::Run { shaped, size: size * stand_in_scale(font), color: self.color(color) })
                    }
                });
            }
            DisplayItem::Line { x, y, width, thickness, color, dashed } => {
                let (at, size) = (place(x, y - thickness / 2.0), point(width, thickness));
                if follows_root_sign {
                    marks.push(from_baseline(at, Outline::rectangle(size), em, color));
                } else if dashed {
                    const DASH: f32 = 0.2;
                    let starts = (0..(size.x / (2.0 * DASH)).ceil() as usize).map(|index| 2.0 * DASH * index as f32);
                    marks.extend(starts.map(|start| rule(at + Vec2::X * start * em, vec2(DASH, size.y), color)));
                } else {
                    marks.push(rule(at, size, color));
                }
            }
            DisplayItem::Rect { x, y, width, height, color } => {
                marks.push(from_baseline(place(x, y), Outline::rectangle(point(width, height)), em, color));
            }
            DisplayItem::Path { x, y, ref commands, fill, color } => {
                let steps: Vec<_> = commands.iter().map(path_step).collect();
                for part in steps.chunk_by(|_, next| !matches!(next, PathStep::Move(_))) {
                    if fill {
                        marks.push(from_baseline(place(x, y), Outline::new(part.to_vec()), em, color));
                    } else {
                        let points = part.iter().flat_map(PathStep::points).map(|point| *point * em).collect();
                        marks.push((
                            place(x, y),
                            Mark::Line { points, width: LINE_WIDTH * em, color: self.color(color) },
                        ));
                    }
                }
            }
        }
    }
}

/// The text font that replaces a maths font which the program does not carry, or which lacks a character.
fn stand_in_for(font: FontId) -> Font {
    use FontId::*;
    let family = match font {
        SansSerifRegular | SansSerifBold | SansSerifItalic => Family::Sans,
        TypewriterRegular => Family::Monospace,
        _ => FALLBACK.family,
    };
    let bold = matches!(font, SansSerifBold | MainBold | MainBoldItalic | MathBoldItalic);
    let italic = matches!(font, SansSerifItalic | MainItalic | MainBoldItalic | MathItalic | MathBoldItalic);
    Font { bold, italic, ..Font::plain(family) }
}

/// How much to shrink a stand-in font. Sans-serif and monospaced text letters are wider than the layout allows for.
fn stand_in_scale(font: FontId) -> f32 {
    if stand_in_for(font).family == Family::Serif { 1.0 } else { 0.88 }
}

#[cfg(test)]
mod tests {
    use escena_lang::assets::Assets;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use ratex_parser::functions::FUNCTIONS;

    use super::*;

    /// Lays out a formula, checks that its size and positions are finite, and counts its marks.
    fn set_safely(fonts: &Fonts, source: &str) -> usize {
        let style =
            TextStyle { font: FALLBACK, size: 20.0, color: None, underline: false, overline: false, upright: false };
        latex::linear(source);
        let parts = set(fonts, source, style, 50.0);
        let is_sound =
            |part: &Boxed| (part.width + part.height()).is_finite() && part.marks.iter().all(|(at, _)| at.is_finite());
        assert!(parts.iter().all(is_sound), "{source}");
        parts.iter().map(|part| part.marks.len()).sum()
    }

    /// A panic would stop the browser's player. `FORMULAS=100000 cargo test nonsense` tries that many.
    #[test]
    fn nonsense_is_set_without_a_panic() {
        let count = std::env::var("FORMULAS").map_or(300, |count| count.parse().unwrap());
        let fonts = Assets::without_files().fonts.clone();
        let mut commands: Vec<_> = FUNCTIONS.keys().copied().collect();
        commands.sort_unstable();
        let pieces = r"{ } {} {x} {é} {1em} {-9999999em} {red} {#é1} [2] [] ^ _ & \\ x 1 + = ( ) | . ' ~ # $ % ñ 😀 ́ \left( \right)
            \middle| \begin{cases} \end{cases} \begin{array}{c|} \end{array} \begin{pmatrix} \end{pmatrix} \begin{aligned}
            \end{aligned} \begin{CD} \end{CD} @>>> \hline \verb \char \a \def\a \limits \not \dots";
        let pieces: Vec<_> = pieces.split_whitespace().collect();
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..count {
            let length = random.random_range(1..8);
            let mut piece = || *if random.random_bool(0.3) { &commands } else { &pieces }.choose(&mut random).unwrap();
            set_safely(&fonts, &(0..length).map(|_| piece()).collect::<Vec<_>>().join(" "));
        }
    }

    #[test]
    fn what_is_too_deep_or_endless_is_shown_as_its_source() {
        let fonts = Assets::without_files().fonts.clone();
        let nested = ["{", "\\sqrt{", "x^{", "\\left(", "\\frac1", "\\hat ", "\\begin{matrix}", "\\color{red}"];
        let endless = [r"\def\a{\a\a}\a".into(), "x+".repeat(20_000)];
        for source in nested.map(|start| start.repeat(600)).into_iter().chain(endless) {
            assert_eq!(latex::parse(&source).faults.len(), 1, "{}", &source[..12]);
            assert!(set_safely(&fonts, &source) > 10);
        }
    }
}
