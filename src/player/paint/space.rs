//! The layers of a space: when each is painted again, and how they stack.

use std::cell::RefCell;
use std::rc::Rc;

use escena_lang::holds;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::command::Handlers;
use escena_lang::scene::graphic::{Graphic, Shape};
use escena_lang::scene::screens::graphics_in;
use escena_lang::scene::space::{Space, SpaceKind};
use escena_lang::scene::text::FileName;
use escena_vm::{Outcome, RandomNumbers};
use glam::Vec2;

use super::areas::{Hit, Link, PlacedText, Sheet};
use super::canvas::{Canvas, Side};
use super::contents::{self, PlacedGraphic};
use super::list::{Image, Layer, List, Source};
use super::plane::{self, HandleArea, KeptGraphics};
use super::space3d::{self, KeptSolids, Projection, Sight};
use super::text::Typesetter;
use super::ui::{GraphicId, Held};
use super::{changes, colors, dragging};
use crate::stage::layout::Anchor;
use crate::stage::{Stage, View, layout};

/// What a space's background and traces were painted for. When it changes, both are wiped.
#[derive(Clone, Copy, PartialEq)]
struct Backdrop {
    view: View,
    rect: Rect,
    color: Rgba,
    /// The screen that is shown, if a graphic of any one screen may be in the background or the traces.
    screen: Option<usize>,
    /// How many graphics the space holds. Those above all screens may leave it for a screen's own space.
    graphics: usize,
}

/// A space as it was last painted. The fields list its layers from the bottom.
#[derive(Default)]
pub struct SpacePicture {
    backdrop: Option<Backdrop>,
    back: Option<Sheet>,
    traces: Option<Rc<Layer>>,
    /// New traces that are held back, while `traces` still belongs to the scene's previous version too.
    held_traces: Option<Vec<List>>,
    /// What flows, if the space is the page of a fluid scene.
    pub flow: Sheet,
    /// Earlier fronts, while the scene keeps them from being cleared.
    old_fronts: Option<Rc<Layer>>,
    front: Sheet,
    /// Graphic controls and the read-out.
    top: Rc<List>,
    border: Rgba,
    pub handles: Vec<HandleArea>,
    kept: Kept,
    /// A cache of all the layers as one, from when the space was last composed inside a border.
    framed: RefCell<Option<(Rc<List>, Rc<Layer>)>>,
    /// The random numbers with which each `Side` was painted, so that the inspector can draw the same ones.
    random_numbers: [Option<RandomNumbers>; 2],
}

/// What a space's front was made from, so that the next pass need only redo what has changed.
#[derive(Default)]
struct Kept {
    graphics: KeptGraphics,
    solids: KeptSolids,
    sight: Option<Sight>,
}

/// What a pass paints over a space's background.
struct Foreground {
    traces: Option<List>,
    /// `None` if the front is unchanged.
    front: Option<Sheet>,
    top: Rc<List>,
    handles: Vec<HandleArea>,
    kept: Kept,
}

impl SpacePicture {
    /// What the scene's next version starts from: the traces alone.
    pub fn inherited(&self) -> Self {
        let held_traces = self.traces.is_some().then(Vec::new);
        Self { backdrop: self.backdrop, traces: self.traces.clone(), held_traces, ..Self::default() }
    }

    /// Adds the traces that were held back, and stops holding new ones back.
    pub fn release_traces(&mut self) {
        if let (Some(held), Some(layer)) = (self.held_traces.take(), &self.traces) {
            for traces in held {
                layer.add(traces.into());
            }
        }
    }

    /// Makes the next pass wipe the traces and paint the background again.
    pub fn clear(&mut self) {
        self.backdrop = None;
    }

    /// Takes what a pass has painted. The old front stays beneath the new one unless the scene `clears_front`.
    fn replace_foreground(&mut self, foreground: Foreground, size: Vec2, clears_front: bool) {
        if let Some(traces) = foreground.traces.filter(|traces| !traces.draws.is_empty()) {
            match &mut self.held_traces {
                Some(held) => held.push(traces),
                None => self.traces.get_or_insert_with(|| Layer::new(size)).add(traces.into()),
            }
        }
        if clears_front || self.old_fronts.as_ref().is_some_and(|layer| layer.size != size) {
            self.old_fronts = None;
        } else {
            self.old_fronts.get_or_insert_with(|| Layer::new(size)).add(self.front.list.clone());
        }
        if let Some(front) = foreground.front {
            self.front = front;
        }
        self.top = foreground.top;
        self.handles = foreground.handles;
        self.kept = foreground.kept;
    }

    fn projection(&self) -> Option<&Projection> {
        self.kept.sight.as_ref().map(|sight| &sight.projection)
    }

    /// A layer that holds a list. The previous layer is reused if the list is unchanged, so that a renderer can keep
    /// its picture.
    fn framed_layer(&self, list: List, size: Vec2) -> Rc<Layer> {
        let mut framed = self.framed.borrow_mut();
        let unchanged = framed.take().filter(|(last, _)| changes::between(last, &list).is_none());
        let (_, layer) = framed.insert(unchanged.unwrap_or_else(|| {
            let list = Rc::new(list);
            (list.clone(), Layer::of(list, size))
        }));
        layer.clone()
    }

    fn add_side(&self, list: &mut List, side: Side, lifted: &[GraphicId], gliding: Option<List>) {
        let bounds = list.bounds;
        let image = |layer: &Rc<Layer>| Image::filling(Source::Layer(layer.clone()), bounds);
        match side {
            Side::Back => {
                if let Some(back) = &self.back {
                    list.group(dragging::without(back, lifted), bounds);
                }
                if let Some(traces) = &self.traces {
                    list.image(image(traces));
                }
            }
            Side::Front => {
                list.group(gliding.map_or_else(|| dragging::without(&self.flow, lifted), Rc::new), bounds);
                if let Some(old_fronts) = &self.old_fronts {
                    list.image(image(old_fronts));
                }
                list.group(dragging::without(&self.front, lifted), bounds);
                list.group(self.top.clone(), bounds);
            }
        }
    }

    /// One of the space's two sides, to be used as a picture.
    pub fn layer(&self, side: Side, size: Vec2) -> Rc<Layer> {
        let mut list = List::new(size);
        self.add_side(&mut list, side, &[], None);
        Layer::of(list, size)
    }

    /// Stacks the layers inside the border. `page` is what a frame holds, and the `lifted` graphics are left out.
    /// `gliding` takes the place of the flow's own list.
    pub fn compose(
        &self,
        space: &Space,
        size: Vec2,
        page: Option<List>,
        lifted: &[GraphicId],
        gliding: Option<List>,
    ) -> List {
        let mut list = List::new(size);
        self.add_side(&mut list, Side::Back, lifted, None);
        self.add_side(&mut list, Side::Front, lifted, gliding);
        if let Some(page) = page {
            list.group(page, Rect::sized(size));
        }
        let width = space.border.width as f32;
        let radius = space.border.radius as f32;
        if width == 0.0 && radius == 0.0 {
            return list;
        }
        let mut framed = List::new(size);
        let picture = Image::filling(Source::Layer(self.framed_layer(list, size)), framed.bounds.inset(width));
        framed.image(Image { radius: (radius - width).max(0.0), ..picture });
        framed.frame(framed.bounds, radius, width, self.border);
        framed
    }

    /// The sheets, from the top.
    pub fn sheets(&self) -> impl DoubleEndedIterator<Item = &Sheet> {
        [&self.front, &self.flow].into_iter().chain(&self.back)
    }

    /// The topmost graphic at a point whose handlers are `wanted`.
    pub fn hit(&self, point: Vec2, wanted: impl Fn(&Handlers) -> bool) -> Option<Hit> {
        match self.projection() {
            Some(projection) => space3d::pick(projection, point).filter(|hit| wanted(&hit.owner.handlers)),
            None => self.sheets().find_map(|sheet| sheet.hit(point, |owner| wanted(&owner.handlers))),
        }
    }

    /// The address of the link at a point.
    pub fn link(&self, point: Vec2) -> Option<&str> {
        self.sheets().find_map(|sheet| sheet.link(point))
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.sheets().flat_map(|sheet| &sheet.areas.links)
    }

    /// The space's texts, in the order in which they were drawn.
    pub fn texts(&self) -> Vec<PlacedText> {
        let mut texts: Vec<_> = self.sheets().rev().flat_map(|sheet| &sheet.areas.texts).cloned().collect();
        texts.extend(self.projection().into_iter().flat_map(space3d::labels));
        texts
    }

    /// The space's graphics that have handlers or a `spoken` name.
    pub fn graphics(&self) -> Vec<PlacedGraphic> {
        match self.projection() {
            Some(projection) => space3d::graphics(projection),
            None => self.sheets().rev().flat_map(contents::graphics).collect(),
        }
    }

    pub fn random_numbers(&self, side: Side) -> Option<RandomNumbers> {
        self.random_numbers[side as usize].clone()
    }

    pub fn background_color(&self) -> Option<Rgba> {
        self.backdrop.map(|backdrop| backdrop.color)
    }

    /// Whether the background hides what is beneath the space.
    pub fn is_opaque(&self) -> bool {
        self.backdrop.is_some_and(|backdrop| backdrop.color.is_opaque())
    }
}

/// Paints space number `index`. The pictures of all spaces are needed, because an image may show any of them.
pub fn paint(
    pictures: &mut [SpacePicture],
    index: usize,
    stage: &mut Stage,
    typesetter: &Typesetter,
    held: Held,
    anchors: &mut Vec<Anchor>,
) -> Outcome<()> {
    let scene = stage.scene.clone();
    let space = &scene.spaces[index];
    let view = layout::view(stage, index);
    let graphics = graphics_in(&scene.spaces, index, stage.shown_screen());
    let background = colors::brush(stage, &space.background)?;
    let screen = graphics.iter().copied().any(is_backdrop_of_a_screen).then_some(stage.screen);
    let rect = stage.spaces[index].rect;
    let backdrop = Some(Backdrop { view, rect, color: background.color(), screen, graphics: graphics.len() });
    let picture = &mut pictures[index];
    picture.border = colors::rgba(stage, &space.border.color)?;
    let is_wiped = picture.backdrop != backdrop;
    if is_wiped {
        picture.backdrop = backdrop;
        picture.back = None;
        picture.traces = None;
        picture.held_traces = None;
    }

    // A scene file's picture may be an expression, and nothing else would paint it again.
    let has_changing_picture =
        !scene.habits.background_picture_is_still && matches!(space.image, Some((FileName::Computed(..), _)));
    if picture.back.is_none() || has_changing_picture {
        pictures[index].random_numbers[Side::Back as usize] = Some(stage.vm.random_numbers());
        let layer_of = |index: usize, side, size| pictures[index].layer(side, size);
        let mut canvas = Canvas::new(stage, typesetter, &layer_of, index, anchors);
        canvas.list.rect(canvas.list.bounds, background);
        let back = paint_background(canvas, space, &graphics)?;
        pictures[index].back = Some(back);
    }

    pictures[index].random_numbers[Side::Front as usize] = Some(stage.vm.random_numbers());
    let is_held = held.space == Some(index);
    // After a fault the cache is lost, so the next pass paints everything again.
    let kept = std::mem::take(&mut pictures[index].kept);
    let layer_of = |index: usize, side, size| pictures[index].layer(side, size);
    let mut canvas = Canvas::new(stage, typesetter, &layer_of, index, anchors);
    if !is_wiped && (space.fixed || !is_held) {
        canvas.traces = Some(List::new(canvas.list.bounds.size()));
    }
    let foreground = paint_foreground(canvas, space, &graphics, held, kept)?;
    let clears_front = stage.vm.get(space.vars.clears_front) != 0.0;
    pictures[index].replace_foreground(foreground, view.size.as_vec2(), clears_front);
    Ok(())
}

/// Whether a graphic belongs to one screen, and may stay in its space's background or traces.
fn is_backdrop_of_a_screen(graphic: &Graphic) -> bool {
    let may_stay = graphic.background || graphic.trace.is_some() || matches!(graphic.shape, Shape::Macro { .. });
    graphic.screen.is_some() && may_stay
}

fn paint_background(mut canvas: Canvas, space: &Space, graphics: &[&Graphic]) -> Outcome<Sheet> {
    if let Some((file, placing)) = &space.image {
        plane::background_picture(&mut canvas, file, *placing)?;
    }
    if let SpaceKind::Plane(plane) = &space.kind {
        plane::grid(&mut canvas, plane)?;
        plane::graphics(&mut canvas, graphics.iter().copied(), Side::Back)?;
    }
    Ok(canvas.finish())
}

fn paint_foreground(
    mut canvas: Canvas,
    space: &Space,
    graphics: &[&Graphic],
    held: Held,
    mut kept: Kept,
) -> Outcome<Foreground> {
    let is_held = held.space == Some(canvas.space);
    let mut front = match &space.kind {
        SpaceKind::Plane(_) => plane::front(&mut canvas, graphics, &mut kept.graphics)?,
        SpaceKind::Space3d(_) if !holds::SPACES_IN_3D => None,
        SpaceKind::Space3d(own) => {
            let (sight, front) = space3d::paint(&mut canvas, own, &mut kept.solids, kept.sight.take(), is_held)?;
            kept.sight = Some(sight);
            front
        }
        SpaceKind::Frame(_) => None,
    };
    let handles = plane::handles(&mut canvas, held.handle)?;
    if canvas.defers_labels && (front.is_some() || !handles.is_empty()) {
        front = Some(plane::with_labels(&mut canvas, &kept.graphics)?);
    }
    if let SpaceKind::Plane(plane) = &space.kind
        && is_held
        && let Some(pointer) = held.pointer
    {
        plane::readout(&mut canvas, plane, pointer)?;
    }
    let top = canvas.finish().list;
    Ok(Foreground { traces: canvas.traces, front, top, handles, kept })
}
