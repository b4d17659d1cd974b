//! A space while it is being painted: the list so far, and all that evaluating a graphic needs.

use std::rc::Rc;

use escena_lang::diagnostic::Span;
use escena_lang::scene::Unit;
use escena_lang::scene::graphic::Graphic;
use escena_lang::scene::text::FileName;
use escena_vm::{HasMachine, Machine, Outcome, Points, number};
use glam::{DAffine2, DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::areas::{Areas, Leaf, Link, MOST_LISTED, PlacedText, Sheet};
use super::brush::Brush;
use super::list::{Layer, List, Source};
use super::text::{Caption, Mark, Typesetter};
use super::{colors, pictures};
use crate::stage::layout::Anchor;
use crate::stage::{Stage, View, layout};

/// How many layers deep a picture may go. A space that shows itself would otherwise hold on to every frame it drew.
const MOST_NESTED_LAYERS: usize = 6;

/// One of the two layers of a space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The background, which is painted again only when the view changes.
    Back,
    Front,
}

/// Gives a layer of the space with this number, at this size, as it was last painted.
pub type LayerOf<'a> = &'a dyn Fn(usize, Side, Vec2) -> Rc<Layer>;

/// How the coordinates of a graphic become pixels.
#[derive(Clone, Copy)]
pub struct Coordinates {
    pub view: View,
    /// The rotation and translation of the enclosing macros.
    pub placement: DAffine2,
    /// Positions are not rounded to whole pixels, so that a circle passes exactly through its points.
    pub is_exact: bool,
}

impl Coordinates {
    #[inline]
    pub fn pixel(&self, graphic: &Graphic, point: DVec2) -> DVec2 {
        let point = self.placement.transform_point2(point);
        if graphic.absolute { point } else { self.view.pixel(point) }
    }

    /// The pixel at which a figure's point is drawn.
    #[inline]
    pub fn settled(&self, pixel: DVec2) -> DVec2 {
        if self.is_exact { pixel } else { rounded(pixel) }
    }

    /// What moves a settled line to the middles of pixels, where it is sharp.
    pub fn nudge(&self) -> f64 {
        if self.is_exact { 0.0 } else { 0.5 }
    }

    /// How many pixels one of a graphic's units measures.
    pub fn scale(&self, graphic: &Graphic) -> f64 {
        if graphic.absolute { 1.0 } else { self.view.scale }
    }
}

/// The whole pixel nearest to a point.
#[inline]
pub fn rounded(point: DVec2) -> DVec2 {
    DVec2::new(number::floor(point.x + 0.5), number::floor(point.y + 0.5))
}

pub struct Canvas<'a> {
    pub stage: &'a mut Stage,
    pub typesetter: &'a Typesetter,
    /// The number of the space.
    pub space: usize,
    pub coordinates: Coordinates,
    pub list: List,
    pub areas: Areas,
    /// Where traces go, if this pass leaves any.
    pub traces: Option<List>,
    /// The colour of the trace being drawn, which replaces the graphic's own.
    pub trace_color: Option<Brush>,
    /// Labels are noted in `areas`, to be placed when all else has been drawn.
    pub defers_labels: bool,
    /// Where texts have left room for components, which the layout then moves there.
    anchors: &'a mut Vec<Anchor>,
    layer_of: LayerOf<'a>,
    /// A buffer for lists of points, reused to avoid allocating.
    points: Points,
    /// A cache of the pictures by name. A family may name the same picture thousands of times.
    found: FxHashMap<Rc<str>, Option<Source>>,
}

impl HasMachine for Canvas<'_> {
    #[inline]
    fn machine(&mut self) -> &mut Machine {
        &mut self.stage.vm
    }
}

impl<'a> Canvas<'a> {
    pub fn new(
        stage: &'a mut Stage,
        typesetter: &'a Typesetter,
        layer_of: LayerOf<'a>,
        space: usize,
        anchors: &'a mut Vec<Anchor>,
    ) -> Self {
        let (view, is_exact) = (layout::view(stage, space), stage.scene.code.has_geometry);
        Self {
            stage,
            typesetter,
            space,
            coordinates: Coordinates { view, placement: DAffine2::IDENTITY, is_exact },
            list: List::new(view.size.as_vec2()),
            areas: Areas::default(),
            traces: None,
            trace_color: None,
            defers_labels: false,
            anchors,
            layer_of,
            points: Points::default(),
            found: FxHashMap::default(),
        }
    }

    /// Draws a graphic on its own leaf, replacing what the leaf held.
    pub fn draw_on(&mut self, leaf: &mut Leaf, draw: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        // The graphic must look its pictures up itself, since a look-up may forbid its reuse.
        self.found.clear();
        leaf.list.start_again(self.list.bounds);
        std::mem::swap(&mut self.list, &mut leaf.list);
        let outcome = draw(self);
        std::mem::swap(&mut self.list, &mut leaf.list);
        leaf.areas = std::mem::take(&mut self.areas);
        outcome
    }

    /// Takes what has been drawn so far. Drawing can go on, on a new sheet.
    pub fn finish(&mut self) -> Sheet {
        let blank = List::new(self.list.bounds.size());
        Sheet { list: std::mem::replace(&mut self.list, blank).into(), areas: std::mem::take(&mut self.areas) }
    }

    /// Evaluates the colour of a graphic's lines.
    #[inline]
    pub fn ink(&mut self, graphic: &Graphic) -> Outcome<Brush> {
        match &self.trace_color {
            Some(color) => Ok(color.clone()),
            None => colors::brush(self.stage, &graphic.color),
        }
    }

    /// Evaluates a point of a graphic, in pixels.
    #[inline]
    pub fn position(&mut self, graphic: &Graphic, unit: Unit) -> Outcome<DVec2> {
        let (point, _) = self.stage.vm.point::<2>(unit)?;
        Ok(self.coordinates.pixel(graphic, point.into()))
    }

    /// Evaluates a list of points of a graphic, in pixels.
    pub fn corners(&mut self, graphic: &Graphic, unit: Unit) -> Outcome<Vec<DVec2>> {
        self.stage.vm.points(unit, &mut self.points)?;
        let point = |numbers: &[f64]| {
            DVec2::new(numbers.first().copied().unwrap_or(0.0), numbers.get(1).copied().unwrap_or(f64::NAN))
        };
        Ok(self
            .points
            .iter()
            .map(|numbers| self.coordinates.settled(self.coordinates.pixel(graphic, point(numbers))))
            .collect())
    }

    /// Evaluates the name of a picture, which is a file or a layer of a space.
    pub fn source(&mut self, file: &FileName) -> Outcome<Option<Source>> {
        let name = match file {
            FileName::Literal(name, _) => &**name,
            FileName::Computed(unit, _) => {
                let value = self.stage.vm.value(*unit)?;
                self.stage.vm.as_str(value).unwrap_or_default()
            }
        };
        if let Some(source) = self.found.get(name) {
            return Ok(source.clone());
        }
        let name = Rc::<str>::from(name);
        let source = if name.is_empty() { None } else { self.source_named(&name, file.span())? };
        self.found.insert(name, source.clone());
        Ok(source)
    }

    fn source_named(&mut self, name: &str, span: Span) -> Outcome<Option<Source>> {
        let scene = self.stage.scene.clone();
        for (index, space) in scene.spaces.iter().enumerate() {
            for (var, side) in space.vars.layers.into_iter().zip([Side::Front, Side::Back]) {
                if **scene.code.name(var) == *name {
                    let layer = (self.layer_of)(index, side, self.stage.spaces[index].rect.size());
                    self.stage.vm.forbid_reuse();
                    return Ok((layer.nesting() <= MOST_NESTED_LAYERS).then_some(Source::Layer(layer)));
                }
            }
        }
        Ok(pictures::picture_named(self.stage, name, span)?.map(Source::File))
    }

    /// Draws a text, and notes its box, its links and the anchors of its components.
    pub fn draw_caption(&mut self, caption: &Caption, at: Vec2) {
        let draws_before = self.list.draws.len();
        caption.draw(&mut self.list, at);
        let is_seen = self.list.draws.len() > draws_before && self.trace_color.is_none() && caption.is_visible();
        let rect = caption.extent(at);
        if self.list.draws.len() == draws_before && !rect.is_empty() && !rect.meets(self.list.bounds) {
            self.areas.text_outside = self.areas.text_outside.or(self.list.span_of(draws_before));
        }
        if is_seen && self.areas.texts.len() < MOST_LISTED {
            self.areas.texts.push(PlacedText {
                span: self.list.span_of(draws_before),
                block: caption.block.clone(),
                rect,
            });
        }
        if !caption.block.is_interactive {
            return;
        }
        for (offset, mark) in &caption.block.marks {
            let corner = (at + caption.offset + *offset).round();
            match mark {
                Mark::Link { area, url } => self.areas.links.push(Link { area: area.moved(corner), url: url.clone() }),
                Mark::Component(id) => self.anchors.push(Anchor { id: (**id).into(), corner }),
                Mark::Run { .. } | Mark::Outline { .. } | Mark::Rule { .. } | Mark::Line { .. } => {}
            }
        }
    }
}
