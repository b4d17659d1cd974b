//! The layers of a space: when each is repainted, and how they stack.

use std::ops::Range;
use std::rc::Rc;

use glam::{DVec3, Vec2};

use super::list::{Image, List, Source};
use super::plane::Canvas;
use super::room::RoomPicture;
use super::text::{Block, Mark};
use super::{Held, Layer, Painter};
use crate::diagnostic::Span;
use crate::primitives::{Rect, Rgba};
use crate::scene::Var;
use crate::scene::command::Handlers;
use crate::scene::space::{Placing, Space, SpaceKind};
use crate::stage::{Stage, View};
use crate::vm::Outcome;

/// One copy of a graphic that has handlers.
#[derive(Clone, Copy, Debug)]
pub struct Owner {
    pub handlers: Handlers,
    pub span: Span,
    /// Its family's variable and value.
    pub copy: Option<(Var, f64)>,
}

impl Owner {
    pub fn is(&self, other: &Self) -> bool {
        (self.span, self.copy) == (other.span, other.copy)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub owner: Owner,
    /// For a 3D graphic, the point and the number of the face.
    pub surface: Option<(DVec3, usize)>,
}

/// What in a list answers the pointer.
#[derive(Clone, Default)]
pub struct Areas {
    pub owners: Vec<(Owner, Range<usize>)>,
    pub links: Vec<(Rect, String)>,
}

impl Areas {
    /// Notes a text's links, and moves its components to it.
    pub fn note(&mut self, stage: &mut Stage, space: usize, block: &Block, corner: Vec2) {
        let (scene, origin) = (stage.scene.clone(), stage.spaces[space].rect.corner());
        for (at, mark) in block.marks.iter().filter(|_| block.is_live) {
            let at = (corner + *at).round();
            match mark {
                Mark::Link { area, url } => self.links.push((area.moved(at), url.clone())),
                Mark::Component(id) => {
                    for (control, state) in scene
                        .controls
                        .iter()
                        .zip(&mut stage.controls)
                        .filter(|(own, _)| own.component.as_deref() == Some(id))
                    {
                        let corner = at + origin - stage.spaces[control.space].rect.corner();
                        (state.placed, state.rect) = (Some(corner), Rect::at(corner, state.rect.size()));
                    }
                    for (_, state) in scene
                        .spaces
                        .iter()
                        .zip(&mut stage.spaces)
                        .filter(|(own, _)| own.component.as_deref() == Some(id))
                    {
                        (state.placed, state.rect) = (Some(at + origin), Rect::at(at + origin, state.rect.size()));
                    }
                }
                _ => {}
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Sheet {
    pub list: Rc<List>,
    pub areas: Areas,
}

#[derive(Default)]
pub struct SpacePicture {
    /// What the back layer and the traces were drawn for.
    drawn_for: Option<(View, Rect, Rgba)>,
    back: Option<Sheet>,
    traces: Option<Rc<Layer>>,
    front: Sheet,
    /// Earlier fronts, while the scene keeps them from being cleared.
    piled: Option<Rc<Layer>>,
    /// Graphic controls and the read-out.
    top: Rc<List>,
    /// Each graphic control, the box in which it is grabbed, and whether that is round.
    pub handles: Vec<(usize, Rect, bool)>,
    room: Option<RoomPicture>,
    border: Rgba,
}

impl SpacePicture {
    pub fn inherited(&self) -> Self {
        Self { drawn_for: self.drawn_for, traces: self.traces.clone(), ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.drawn_for = None;
    }

    fn add_layer(&self, list: &mut List, is_front: bool) {
        let (bounds, layer) = (list.bounds, |layer: &Rc<Layer>| Source::Layer(layer.clone()));
        if is_front {
            self.piled.iter().for_each(|piled| list.image(Image::filling(layer(piled), bounds)));
            list.group(self.front.list.clone(), bounds);
            list.group(self.top.clone(), bounds);
        } else {
            self.back.iter().for_each(|back| list.group(back.list.clone(), bounds));
            self.traces.iter().for_each(|traces| list.image(Image::filling(layer(traces), bounds)));
        }
    }

    /// One of its two layers, as a picture.
    pub fn layer(&self, size: Vec2, is_front: bool) -> Source {
        let mut list = List::new(size);
        self.add_layer(&mut list, is_front);
        Source::Layer(Layer::of(list, size))
    }

    /// `content` is a frame's page.
    pub fn compose(&self, space: &Space, size: Vec2, content: Option<List>) -> List {
        let mut list = List::new(size);
        self.add_layer(&mut list, false);
        self.add_layer(&mut list, true);
        content.into_iter().for_each(|content| list.group(content, Rect::sized(size)));
        let (width, radius) = (space.border.width as f32, space.border.radius as f32);
        if width == 0.0 && radius == 0.0 {
            return list;
        }
        let mut framed = List::new(size);
        let picture = Image::filling(Source::Layer(Layer::of(list, size)), framed.bounds.inset(width));
        framed.image(Image { radius: (radius - width).max(0.0), ..picture });
        framed.frame(framed.bounds, radius, width, self.border);
        framed
    }

    /// The topmost graphic at a point whose handlers are `wanted`.
    pub fn hit(&self, point: Vec2, wanted: impl Fn(&Handlers) -> bool) -> Option<Hit> {
        if let Some(room) = &self.room {
            return room.pick(point).filter(|hit| wanted(&hit.owner.handlers));
        }
        [Some(&self.front), self.back.as_ref()].into_iter().flatten().find_map(|sheet| {
            let mut owners = sheet.areas.owners.iter().rev();
            let (owner, _) =
                owners.find(|(owner, draws)| wanted(&owner.handlers) && sheet.list.touches(draws.clone(), point))?;
            Some(Hit { owner: *owner, surface: None })
        })
    }

    pub fn link(&self, point: Vec2) -> Option<&str> {
        let links = [Some(&self.front), self.back.as_ref()].into_iter().flatten().flat_map(|sheet| &sheet.areas.links);
        links.into_iter().find(|(area, _)| area.contains(point)).map(|(_, url)| url.as_str())
    }
}

impl Painter {
    pub(super) fn paint_space(&mut self, stage: &mut Stage, index: usize, held: Held) -> Outcome<()> {
        let scene = stage.scene.clone();
        let (space, view, is_held) = (&scene.spaces[index], stage.view(index), held.space == Some(index));
        stage.vm.set(space.vars.scale, view.scale);
        let background = stage.brush(&space.background)?;
        let drawn_for = Some((view, stage.spaces[index].rect, background.color()));
        let picture = &mut self.spaces[index];
        picture.border = stage.rgba(&space.border.color)?;
        let is_repainted = picture.drawn_for != drawn_for;
        if is_repainted {
            (picture.drawn_for, picture.back, picture.traces) = (drawn_for, None, None);
        }
        // A scene file's picture may be an expression, and nothing else would repaint it.
        let has_live_picture = !scene.habits.background_picture_is_still
            && matches!(space.image, Some((crate::scene::text::FileName::Computed(..), _)));
        if picture.back.is_none() || has_live_picture {
            let mut canvas = Canvas::new(stage, self, index);
            canvas.list.rect(canvas.list.bounds, background);
            canvas.background_picture(space)?;
            if let SpaceKind::Plane(plane) = &space.kind {
                canvas.grid(plane)?;
                canvas.graphics(&plane.graphics, true)?;
            }
            self.spaces[index].back = Some(canvas.finish());
        }

        let mut room = self.spaces[index].room.take();
        let mut canvas = Canvas::new(stage, self, index);
        let leaves_traces = !is_repainted && (space.fixed || !is_held);
        canvas.traces = leaves_traces.then(|| List::new(canvas.list.bounds.size()));
        match &space.kind {
            SpaceKind::Plane(plane) => canvas.graphics(&plane.graphics, false)?,
            SpaceKind::Space3d(own) => room = Some(canvas.room(own, room.filter(|_| is_held))?),
            SpaceKind::Frame(_) => {}
        }
        let front = canvas.finish();
        let handles = canvas.handles(held.handle)?;
        if let (SpaceKind::Plane(plane), Some(pointer)) = (&space.kind, held.pointer.filter(|_| is_held)) {
            canvas.readout(plane, pointer)?;
        }
        let (top, traces) = (canvas.finish().list, canvas.traces.filter(|traces| !traces.draws.is_empty()));

        let (picture, size) = (&mut self.spaces[index], view.size.as_vec2());
        traces.into_iter().for_each(|traces| picture.traces.get_or_insert_with(|| Layer::new(size)).add(traces.into()));
        if stage.vm.get(space.vars.clears_front) != 0.0
            || picture.piled.as_ref().is_some_and(|piled| piled.size != size)
        {
            picture.piled = None;
        } else {
            picture.piled.get_or_insert_with(|| Layer::new(size)).add(picture.front.list.clone());
        }
        (picture.front, picture.top, picture.handles, picture.room) = (front, top, handles, room);
        Ok(())
    }
}

impl Canvas<'_> {
    fn background_picture(&mut self, space: &Space) -> Outcome<()> {
        let Some((file, placing)) = &space.image else { return Ok(()) };
        let Some(picture) = self.stage.picture(file)? else { return Ok(()) };
        let (bounds, source) = (self.list.bounds, Source::File(picture.clone()));
        let size = source.size();
        match placing {
            Placing::TopLeft => self.list.image(Image::filling(source, Rect::sized(size))),
            Placing::Stretch => self.list.image(Image::filling(source, bounds)),
            Placing::Center => {
                self.list.image(Image::filling(source, Rect::at(((bounds.size() - size) / 2.0).round(), size)))
            }
            Placing::Tile => self.list.rect(bounds, super::Brush::Pattern(picture)),
        }
        Ok(())
    }
}
