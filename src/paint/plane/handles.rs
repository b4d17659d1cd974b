//! Graphic controls, which lie above a space's graphics.

use glam::{DVec2, Vec2, vec2};

use super::Canvas;
use crate::paint::list::Image;
use crate::primitives::{Rect, Rgba};
use crate::scene::control::{Control, Handle, Widget};
use crate::vm::Outcome;

impl Canvas<'_> {
    /// Draws them, and gives each one's number, the box in which it is grabbed, and whether that is round.
    pub fn handles(&mut self, held: Option<usize>) -> Outcome<Vec<(usize, Rect, bool)>> {
        let (scene, space) = (self.stage.scene.clone(), self.space);
        let mut areas = Vec::new();
        for (index, control) in scene.controls.iter().enumerate().filter(|(_, control)| control.space == space) {
            if let Widget::Handle(handle) = &control.widget {
                let (area, is_round) =
                    self.handle(control, handle, self.stage.controls[index].shown, held == Some(index))?;
                areas.push((index, area, is_round));
            }
        }
        Ok(areas)
    }

    fn handle(&mut self, control: &Control, handle: &Handle, is_shown: bool, is_held: bool) -> Outcome<(Rect, bool)> {
        let center =
            (self.view.pixel(DVec2::from(handle.position.map(|var| self.stage.vm.get(var)))).trunc() + 0.5).as_vec2();
        let radius = self.stage.vm.number(handle.size)? as f32;
        let source = handle.image.as_ref().map(|file| self.source(file)).transpose()?.flatten();
        let reach = source.as_ref().map_or(Vec2::splat(radius), |source| (source.size() / 2.0).max(Vec2::splat(16.0)));
        let area = (Rect::around(center, reach), source.is_none());
        if !is_shown {
            return Ok(area);
        }
        let edge = source.as_ref().map_or(Vec2::splat(radius), |source| source.size() / 2.0) + 1.0;
        let (ring, disc) = (self.stage.brush(&handle.colors[0])?, self.stage.brush(&handle.colors[1])?);
        if let Some(source) = source {
            let size = source.size();
            self.list.image(Image::filling(source, Rect::at((center - size / 2.0).floor(), size)));
        } else {
            let is_dark = disc.color().0[..3].iter().map(|channel| u32::from(*channel)).sum::<u32>() < 380;
            self.list.disc(center, radius, disc);
            self.list.ring(center, radius, 1.0, ring.clone());
            if is_held {
                self.list.ring(center, radius - 2.0, 1.0, if is_dark { Rgba::WHITE } else { Rgba::BLACK });
            }
        }
        if let (Some(color), Some(traces)) = (&handle.trace, &mut self.traces) {
            traces.ring(center, radius, 1.0, self.stage.brush(color)?);
        }
        if let Some(text) = &handle.text {
            let format = self.stage.format(control.format)?;
            let text = self.stage.words(text, format)?.plain();
            let size = control.font_size.map_or(Ok(12.0), |unit| self.stage.vm.number(unit))? as f32;
            self.painter.typesetter.write(
                &mut self.list,
                &text,
                center + vec2(edge.x, -edge.y),
                control.font,
                size,
                ring,
            );
        }
        Ok(area)
    }
}
