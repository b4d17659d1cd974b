//! Pictures: placed, scaled, turned, clipped, and fitted to a box.

use glam::{DVec2, Vec2, vec2};

use super::{Canvas, rounded};
use crate::paint::list::{Image, Source};
use crate::primitives::Rect;
use crate::scene::graphic::{self, Fit, Graphic};
use crate::scene::text::FileName;
use crate::vm::Outcome;

/// A space that shows itself would otherwise hold on to every frame that it ever drew.
const MOST_NESTED_LAYERS: usize = 6;

impl Canvas<'_> {
    /// A file, or a layer of a space.
    pub(super) fn source(&mut self, file: &FileName) -> Outcome<Option<Source>> {
        let Some(name) = self.stage.file_name(file)? else { return Ok(None) };
        if let Some((_, source)) = self.pictures.get(&name.as_ptr()) {
            return Ok(source.clone());
        }
        let scene = self.stage.scene.clone();
        let layer_of = |(index, space): (usize, &crate::scene::space::Space)| {
            let side = space.vars.layers.iter().position(|var| *scene.code.name(*var) == name)?;
            Some(self.painter.spaces[index].layer(self.stage.spaces[index].rect.size(), side == 0))
        };
        let source = match scene.spaces.iter().enumerate().find_map(layer_of) {
            Some(Source::Layer(layer)) if layer.nesting() > MOST_NESTED_LAYERS => None,
            Some(layer) => Some(layer),
            None => self.stage.picture_named(&name, file.span())?.map(Source::File),
        };
        self.pictures.insert(name.as_ptr(), (name, source.clone()));
        Ok(source)
    }

    pub(super) fn image(&mut self, graphic: &Graphic, image: &graphic::Image) -> Outcome<()> {
        let ([x, y, wide, tall], count) = self.stage.vm.point::<4>(image.at)?;
        let Some(source) = self.source(&image.file)? else { return Ok(()) };
        let vm = &mut self.stage.vm;
        let natural = source.size();
        let mut part = Rect::sized(natural);
        if let Some(clip) = image.clip {
            let [x, y, w, h] = vm.point::<4>(clip)?.0.map(|number| number as f32);
            part = Rect::new(x, y, w, h);
        }
        let (mut size, mut room) = (part.size(), part.size());
        if let Some((unit, fit)) = image.fit {
            room = DVec2::from(vm.point::<2>(unit)?.0).as_vec2();
            let ratios = room / part.size();
            size = if fit == Fit::Contain { part.size() * ratios.min_element() } else { room };
            if fit == Fit::Cover {
                part = Rect::around(part.center(), room / ratios.max_element() / 2.0);
            }
        }
        if let Some(unit) = image.piece {
            let [x, y, w, h] = vm.point::<4>(unit)?.0.map(|number| number as f32);
            let (shares, whole) = (Rect::new(x / size.x, y / size.y, w / size.x, h / size.y), part.size());
            (part, size, room) =
                (Rect::at(part.corner() + shares.corner() * whole, shares.size() * whole), vec2(w, h), vec2(w, h));
        }
        let mut number =
            |unit: Option<_>, absent| unit.map_or(Ok(absent), |unit| vm.number(unit).map(|number| number as f32));
        let (turn, opacity, radius) =
            (number(image.turn, 0.0)?, number(image.opacity, 1.0)?, number(image.radius, 0.0)?);
        let at = self.pixel(graphic, DVec2::new(x, y));
        // A fitted picture may move by less than a pixel, and pictures side by side leave no seams.
        let at = if image.fit.is_some() { at } else { rounded(at) }.as_vec2();
        let (center, scale) = match count {
            0..=2 => (at + room / 2.0, Vec2::ONE),
            _ => (at, vec2(wide as f32, if count == 3 { wide } else { tall } as f32)),
        };
        let (half, along) =
            (size * scale / 2.0, if turn == 0.0 { Vec2::X } else { Vec2::from_angle(-turn.to_radians()) });
        let part = Rect::at(part.corner() / natural, part.size() / natural);
        if half.is_finite() && !part.is_empty() {
            self.list.image(Image {
                source,
                part,
                center,
                axes: [along * half.x, along.perp() * half.y],
                radius,
                opacity,
            });
        }
        Ok(())
    }
}
