//! Writes display lists as a PDF, with krilla. Shapes and texts stay sharp at any size, and texts can be selected.

use escena_lang::assets::PathStep;
use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::{Brush, Draw, Ends, GlyphEffect, Image, List, Rule, Source};
use escena_player::paper::{Page, Piece};
use glam::{Vec2, vec2};
use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Size, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, LinearGradient, Paint, SpreadMethod, Stop, Stroke};
use krilla::surface::Surface;

use super::pictures::{self, Pictures};
use super::text::Fonts;

/// The bytes of the file, or why there are none.
pub fn write(pages: &[Page], title: &str, language: Language) -> Result<Vec<u8>, String> {
    let mut document = Document::new();
    document
        .set_metadata(Metadata::new().title(title.into()).language(language.code().into()).creator("escena".into()));
    let (mut fonts, mut pictures) = (Fonts::default(), Pictures::default());
    for Page { size, pieces } in pages {
        let mut page = document.start_page_with(PageSettings::from_wh(size.x, size.y).unwrap_or_default());
        let mut writer = Writer { surface: page.surface(), fonts: &mut fonts, pictures: &mut pictures, scale: 1.0 };
        for Piece { list, part, corner, scale } in pieces {
            let origin = *corner - part.corner() * *scale;
            writer.scale = *scale;
            writer.surface.push_transform(&Transform::from_row(*scale, 0.0, 0.0, *scale, origin.x, origin.y));
            writer.clipped(*part, 0.0, |writer| writer.list(list, *part));
            writer.surface.pop();
        }
    }
    document.finish().map_err(|error| error.to_string())
}

struct Writer<'a> {
    surface: Surface<'a>,
    fonts: &'a mut Fonts,
    pictures: &'a mut Pictures,
    /// How many points make a pixel of the lists.
    scale: f32,
}

fn opacity_of(Rgba([.., alpha]): Rgba) -> NormalizedF32 {
    NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE)
}

fn paint_of(brush: &Brush) -> (Paint, NormalizedF32) {
    let color_of = |Rgba([red, green, blue, _])| rgb::Color::new(red, green, blue);
    let Brush::Gradient(gradient) = brush else { return (color_of(brush.color()).into(), opacity_of(brush.color())) };
    let [from, to] = gradient.ends;
    let stops = gradient.stops.iter().map(|stop| Stop {
        offset: NormalizedF32::new(stop.share).unwrap_or(NormalizedF32::ONE),
        color: color_of(stop.color).into(),
        opacity: opacity_of(stop.color),
    });
    let (transform, spread_method, stops) = (Transform::identity(), SpreadMethod::Pad, stops.collect());
    let gradient = LinearGradient {
        x1: from.x,
        y1: from.y,
        x2: to.x,
        y2: to.y,
        transform,
        spread_method,
        stops,
        anti_alias: true,
    };
    (gradient.into(), NormalizedF32::ONE)
}

fn path_of(steps: impl IntoIterator<Item = PathStep>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for step in steps {
        match step {
            PathStep::Move(to) => path.move_to(to.x, to.y),
            PathStep::Line(to) => path.line_to(to.x, to.y),
            PathStep::Quadratic([control, to]) => path.quad_to(control.x, control.y, to.x, to.y),
            PathStep::Cubic([first, second, to]) => path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
            PathStep::Close => path.close(),
        }
    }
    path.finish()
}

fn polyline(points: &[Vec2], is_closed: bool) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let lines = rest.iter().copied().map(PathStep::Line);
    path_of([PathStep::Move(*first)].into_iter().chain(lines).chain(is_closed.then_some(PathStep::Close)))
}

fn rounded_box(rect: Rect, radius: f32) -> Option<Path> {
    // This share of the radius puts a cubic's control points on a quarter of a circle.
    const BULGE: f32 = 0.5523;
    let radius = radius.min(rect.size().min_element() / 2.0);
    if radius <= 0.0 {
        return polyline(&rect.corners(), true);
    }
    let turns = [(Vec2::Y, Vec2::X), (-Vec2::X, Vec2::Y), (-Vec2::Y, -Vec2::X), (Vec2::X, -Vec2::Y)];
    let mut steps = vec![PathStep::Move(rect.corner() + radius * Vec2::Y)];
    for (corner, (back, onward)) in rect.corners().into_iter().zip(turns) {
        let near = radius * (1.0 - BULGE);
        steps.push(PathStep::Line(corner + back * radius));
        steps.push(PathStep::Cubic([corner + back * near, corner + onward * near, corner + onward * radius]));
    }
    path_of(steps.into_iter().chain([PathStep::Close]))
}

impl Writer<'_> {
    fn clipped(&mut self, rect: Rect, radius: f32, draw: impl FnOnce(&mut Self)) {
        let Some(path) = rounded_box(rect, radius) else { return };
        self.surface.push_clip_path(&path, &FillRule::NonZero);
        draw(self);
        self.surface.pop();
    }

    fn set_fill(&mut self, brush: &Brush, rule: FillRule) {
        let (paint, opacity) = paint_of(brush);
        self.surface.set_stroke(None);
        self.surface.set_fill(Some(Fill { paint, opacity, rule }));
    }

    fn set_stroke(&mut self, brush: &Brush, width: f32, ends: Ends) {
        let (paint, opacity) = paint_of(brush);
        let line_cap = if ends == Ends::Round { LineCap::Round } else { LineCap::Butt };
        let line_join = if ends == Ends::Closed { LineJoin::Miter } else { LineJoin::Round };
        self.surface.set_fill(None);
        self.surface.set_stroke(Some(Stroke { paint, opacity, width, line_cap, line_join, ..Stroke::default() }));
    }

    fn draw_path(&mut self, path: Option<Path>) {
        path.iter().for_each(|path| self.surface.draw_path(path));
    }

    /// Draws what a list has in `seen`. A text that is mostly outside is left out, or it could be selected on two pages.
    fn list(&mut self, list: &List, seen: Rect) {
        let mut next = 0;
        while let Some(draw) = list.draws.get(next) {
            // A PDF has no depth buffer and no flood fill, so those commands become a picture.
            if let Some((count, picture)) = pictures::rasterized(list, next) {
                self.picture(picture, list.bounds);
                next += count;
                continue;
            }
            let is_seen = match (draw, list.extent(draw)) {
                (Draw::Text(_), Some(extent)) => (seen.y..seen.bottom()).contains(&extent.center().y),
                _ => list.ink_bounds(draw).meets(seen),
            };
            if is_seen {
                self.draw(list, draw, seen);
            }
            next += 1;
        }
    }

    /// Shadows are left out.
    fn draw(&mut self, list: &List, draw: &Draw, seen: Rect) {
        match draw {
            Draw::Box { rect, radius, blur: 0.0, brush } => {
                self.set_fill(brush, FillRule::NonZero);
                self.draw_path(rounded_box(*rect, *radius));
            }
            Draw::Stroke { points, width, ends, brush } => {
                self.set_stroke(brush, *width, *ends);
                self.draw_path(polyline(list.points(points), *ends == Ends::Closed));
            }
            Draw::Fill { points, rule, grow, brush } => {
                self.set_fill(brush, if *rule == Rule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero });
                self.draw_path(polyline(list.points(points), true));
                if *grow > 0.0 {
                    self.set_stroke(brush, *grow, Ends::Round);
                    self.draw_path(polyline(list.points(points), true));
                }
            }
            Draw::Text(text) if text.effect == GlyphEffect::Plain => {
                self.set_fill(&text.brush, FillRule::NonZero);
                self.fonts.draw(&mut self.surface, text, false);
            }
            Draw::Text(text) => {
                let GlyphEffect::Outline(width) = text.effect else { return };
                self.set_stroke(&text.brush, width, Ends::Round);
                self.fonts.draw(&mut self.surface, text, true);
            }
            Draw::Outline(traced) if traced.effect == GlyphEffect::Plain => {
                let (size, origin) = (traced.size, traced.at + Vec2::Y * traced.drop);
                let transform = Transform::from_row(size, 0.0, 0.0, size, origin.x, origin.y);
                self.set_fill(&traced.brush, FillRule::NonZero);
                self.draw_path(
                    path_of(traced.outline.steps.iter().copied()).and_then(|path| path.transform(transform)),
                );
            }
            Draw::Image(image) => self.image(image),
            Draw::Group { list, rect } => self.clipped(*rect, 0.0, |writer| {
                writer.surface.push_transform(&Transform::from_translate(rect.x, rect.y));
                writer.list(list, seen.moved(-rect.corner()));
                writer.surface.pop();
            }),
            Draw::Box { .. } | Draw::Outline(_) | Draw::Flood { .. } | Draw::Depth(_) => {}
        }
    }

    fn image(&mut self, Image { source, part, center, axes, radius, opacity }: &Image) {
        let half = vec2(axes[0].length(), axes[1].length());
        let whole_size = 2.0 * half / part.size();
        if half.min_element() < 0.01 || !whole_size.is_finite() {
            return;
        }
        let whole = Rect::at(-half - part.corner() * whole_size, whole_size);
        let (across, down) = (axes[0] / half.x, axes[1] / half.y);
        self.surface.push_transform(&Transform::from_row(across.x, across.y, down.x, down.y, center.x, center.y));
        self.surface.push_opacity(NormalizedF32::new(*opacity).unwrap_or(NormalizedF32::ONE));
        self.clipped(Rect::around(Vec2::ZERO, half), *radius, |writer| match source {
            Source::File(picture) => {
                let picture = writer.pictures.of(picture, whole_size * writer.scale);
                writer.picture(picture, whole);
            }
            Source::Layer(layer) => {
                let zoom = whole_size / layer.size;
                writer.surface.push_transform(&Transform::from_row(zoom.x, 0.0, 0.0, zoom.y, whole.x, whole.y));
                layer.pile().lists.iter().for_each(|list| writer.list(list, Rect::sized(layer.size)));
                writer.surface.pop();
            }
        });
        self.surface.pop();
        self.surface.pop();
    }

    fn picture(&mut self, picture: Option<krilla::image::Image>, rect: Rect) {
        let (Some(picture), Some(size)) = (picture, Size::from_wh(rect.w, rect.h)) else { return };
        self.surface.push_transform(&Transform::from_translate(rect.x, rect.y));
        self.surface.draw_image(picture, size);
        self.surface.pop();
    }
}
