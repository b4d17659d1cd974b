//! Graphic controls, which lie above a space's graphics.

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::control::{Control, Handle, Widget};
use escena_lang::syntax::markup;
use escena_vm::Outcome;
use glam::{DVec2, Vec2, vec2};

use super::labels;
use crate::paint::areas::Label;
use crate::paint::canvas::Canvas;
use crate::paint::list::Image;
use crate::paint::text::Caption;
use crate::paint::{colors, pictures};
use crate::stage::{layout, words};

/// Where a graphic control can be grabbed, in its space's pixels.
pub struct HandleArea {
    /// The number of the control.
    pub control: usize,
    pub rect: Rect,
    is_round: bool,
    /// The control's `spoken` name, or else the text beside it.
    pub name: Option<String>,
}

impl HandleArea {
    pub fn contains(&self, point: Vec2) -> bool {
        if self.is_round {
            self.rect.center().distance(point) <= self.rect.w / 2.0 + 0.75
        } else {
            self.rect.contains(point)
        }
    }
}

/// Draws the graphic controls of a space, and gives their areas. `held` is the one being dragged.
pub fn handles(canvas: &mut Canvas, held: Option<usize>) -> Outcome<Vec<HandleArea>> {
    let scene = canvas.stage.scene.clone();
    let mut areas = Vec::new();
    for (index, control) in scene.controls.iter().enumerate() {
        if let Widget::Handle(handle) = &control.widget
            && canvas.stage.space_of(index) == canvas.space
        {
            canvas.list.attribute_to(Some(control.span));
            areas.push(draw_handle(canvas, index, control, handle, held == Some(index))?);
            canvas.list.attribute_to(None);
        }
    }
    Ok(areas)
}

fn draw_handle(
    canvas: &mut Canvas,
    index: usize,
    control: &Control,
    handle: &Handle,
    is_held: bool,
) -> Outcome<HandleArea> {
    let position = DVec2::from(handle.position.map(|var| canvas.stage.vm.get(var)));
    let waiting_place = layout::waiting_place(canvas.stage, canvas.space, position);
    let pixel = waiting_place.unwrap_or(canvas.coordinates.view.pixel(position));
    let center = if canvas.coordinates.is_exact { pixel } else { pixel.trunc() + 0.5 }.as_vec2();
    let radius = canvas.stage.vm.number(handle.size)? as f32;
    let source = handle.image.as_ref().map_or(Ok(None), |file| canvas.source(file))?;
    let is_unseen = match &handle.image {
        Some(file) if source.is_none() => pictures::leaves_no_face(canvas.stage, file)?,
        _ => false,
    };
    let half = source.as_ref().map_or(Vec2::splat(radius), |source| source.size() / 2.0);
    let reach = if source.is_some() { half.max(Vec2::splat(16.0)) } else { half };
    let half = if is_unseen { Vec2::ZERO } else { half };
    let rect = Rect::around(center, reach);
    let mut area = HandleArea { control: index, rect, is_round: source.is_none(), name: None };
    if !canvas.stage.controls[index].shown {
        return Ok(area);
    }
    let ring = colors::brush(canvas.stage, &handle.colors[0])?;
    let disc = colors::brush(canvas.stage, &handle.colors[1])?;
    if let Some(source) = source {
        let rect = Rect::at((center - half).floor(), source.size());
        canvas.list.image(Image::filling(source, rect));
    } else if waiting_place.is_some() {
        canvas.list.ring(center, radius - 1.0, 2.0, disc);
    } else if !is_unseen {
        let is_dark = disc.color().0[..3].iter().map(|channel| u32::from(*channel)).sum::<u32>() < 380;
        canvas.list.disc(center, radius, disc);
        canvas.list.ring(center, radius, 1.0, ring.clone());
        if is_held {
            canvas.list.ring(center, radius - 2.0, 1.0, if is_dark { Rgba::WHITE } else { Rgba::BLACK });
        }
    }
    if let (Some(color), Some(traces)) = (&handle.trace, &mut canvas.traces) {
        traces.ring(center, radius, 1.0, colors::brush(canvas.stage, color)?);
    }
    if let Some(text) = handle.label.as_ref().filter(|_| canvas.defers_labels) {
        let caption = Caption::new(canvas.stage, canvas.typesetter, text, ring, [0.0; 2])?;
        let spots = labels::round_point(center, half.max_element(), labels::usual_direction());
        canvas.areas.labels.push(Label { caption, span: control.span, spots });
        area.name = Some(words::plain(canvas.stage, &text.template)?);
    } else if let Some(text) = &handle.text {
        let format = words::format(canvas.stage, control.format)?;
        let text = words::evaluate(canvas.stage, text, format)?.label();
        let size = control.font_size.map_or(Ok(12.0), |unit| canvas.stage.vm.number(unit))? as f32;
        let at = center + (half + 1.0) * vec2(1.0, -1.0);
        canvas.typesetter.write_label(&mut canvas.list, &text, at, control.font, size, ring);
        area.name = Some(markup::plain_label(&text));
    }
    if let Some(spoken_name) = &control.spoken_name {
        area.name = Some(words::plain(canvas.stage, spoken_name)?);
    }
    Ok(area)
}
