//! Drawing in a 3D space: projects a model's pieces, orders them, and finds the one under the pointer.

mod light;
mod meshes;
mod model;
mod order;
mod split;

use glam::{DAffine3, DVec3, Vec2, Vec3};

use self::light::{Lights, lit};
use self::model::{Look, Model, Piece, Surface};
use super::ink::{MOST_WEIGHT, too_much};
use super::list::{Depth, Draw, Ends, List, Nearness, Rule};
use super::plane::Canvas;
use super::shapes::{cut, is_near, winding};
use super::space::Hit;
use crate::scene::camera::Camera;
use crate::scene::solid;
use crate::scene::space::{Order, Space3d};
use crate::vm::Outcome;

/// Whatever would look larger than this, by being so near the eye, is clipped.
const MOST_NEARNESS: f64 = 50.0;
/// A face that turns less than this toward the eye is only a line.
const EDGE_ON: f64 = 1e-12;

pub struct RoomPicture {
    model: Model,
    camera: Camera,
    /// The model's vertices in view coordinates, and in pixels.
    turned: Vec<DVec3>,
    pixels: Vec<Vec2>,
}

/// By its last three points, as in Descartes, or by all of them if those are in line.
#[inline]
fn normal_of(points: &[DVec3]) -> DVec3 {
    let last = points.len() - 1;
    let wedge = |pair: &[DVec3]| (pair[0] - points[last]).cross(pair[1] - points[last]);
    let own = wedge(&points[last - 2..last]);
    if own.length_squared() > 1e-24 { own } else { points[..last].windows(2).map(wedge).sum() }
}

/// A piece as it is about to be drawn.
#[derive(Default)]
struct Outline {
    points: Vec<DVec3>,
    pixels: Vec<Vec2>,
}

impl Canvas<'_> {
    /// While a page's space is held, what was evaluated `before` is only projected again.
    pub fn room(&mut self, room: &Space3d, before: Option<RoomPicture>) -> Outcome<RoomPicture> {
        let span = self.stage.scene.spaces[self.space].span;
        let model = match before.filter(|_| self.stage.scene.habits.freezes_3d_while_dragged) {
            Some(before) => before.model,
            None => {
                let mut model = Model::default();
                self.solids(&mut model, &room.solids, DAffine3::IDENTITY, room.split, None)?;
                split::split(&mut model, &mut self.stage.vm)?;
                model
            }
        };
        let camera = self.stage.camera(self.space, room)?;
        let turned: Vec<_> = model.vertices.iter().map(|vertex| camera.rotation * *vertex).collect();
        let pixels = turned.iter().map(|point| camera.project(*point).as_vec2()).collect();
        let picture = RoomPicture { model, camera, turned, pixels };
        let (lights, sorted) =
            (Lights::new(room.light.map(|var| self.stage.vm.get(var)), camera.eye), picture.sorted());
        match room.order {
            Order::Sort => picture.draw(&mut self.list, &sorted, &lights, None),
            Order::Painter => {
                let is_translucent = |look: &Look| matches!(look, Look::Face(surface) if surface.colors.iter().any(|color| !color.is_opaque()));
                if picture.model.styles.iter().any(|style| is_translucent(&style.look)) {
                    picture.draw(&mut self.list, &sorted, &lights, None);
                }
                picture.draw(&mut self.list, &picture.untangled(&sorted, &mut self.stage.vm, span)?, &lights, None);
            }
            // Hard-edged faces fill the depth buffer. Drawn again over themselves, they get smooth edges.
            Order::Depth => {
                self.list.draws.push(Draw::Depth(Depth::Clear));
                picture.draw(&mut self.list, &sorted, &lights, Some(true));
                picture.draw(&mut self.list, &sorted, &lights, Some(false));
                self.list.draws.push(Draw::Depth(Depth::Off));
            }
        }
        for (caption, at) in &picture.model.texts {
            caption.draw(&mut self.list, *at);
            self.areas.note(self.stage, self.space, &caption.block, *at + caption.offset);
        }
        if self.list.weight > MOST_WEIGHT { Err(too_much(span)) } else { Ok(picture) }
    }
}

impl RoomPicture {
    fn points(&self, piece: &Piece) -> Vec<DVec3> {
        self.model.corners(piece).iter().map(|corner| self.turned[*corner as usize]).collect()
    }

    /// The pieces that have a place, farthest first.
    fn sorted(&self) -> Vec<u32> {
        let key = |(index, piece): (usize, &Piece)| {
            let sum: DVec3 = self.model.corners(piece).iter().map(|corner| self.turned[*corner as usize]).sum();
            let distance = self.camera.eye.distance_squared(sum / f64::from(piece.count)) as f32;
            distance.is_finite().then(|| u64::from(!distance.to_bits()) << 32 | index as u64)
        };
        let mut keys: Vec<_> = self.model.pieces.iter().enumerate().filter_map(key).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32).collect()
    }

    /// Tells whether enough of the piece is in front of the eye.
    #[inline]
    fn trace(&self, piece: &Piece, outline: &mut Outline) -> bool {
        let corners = self.model.corners(piece);
        outline.points.clear();
        outline.pixels.clear();
        outline.points.extend(corners.iter().map(|corner| self.turned[*corner as usize]));
        let room = |point: DVec3| 1.0 - 1.0 / MOST_NEARNESS - point.x / self.camera.eye.x;
        if outline.points.iter().all(|point| room(*point) >= 0.0) {
            outline.pixels.extend(corners.iter().map(|corner| self.pixels[*corner as usize]));
        } else {
            outline.points = cut(&outline.points, corners.len() > 2, room, DVec3::lerp);
            outline.pixels.extend(outline.points.iter().map(|point| self.camera.project(*point).as_vec2()));
        }
        outline.points.len() >= corners.len().min(3)
    }

    /// `lift` brings it that many pixels toward the viewer.
    fn nearness(&self, Outline { points, pixels }: &Outline, lift: f64) -> Nearness {
        let of = |point: &DVec3| {
            (self.camera.nearness(*point + DVec3::X * lift / self.camera.scale) / (MOST_NEARNESS + 10.0)) as f32
        };
        let limits = points.iter().map(of).fold([f32::MAX, f32::MIN], |[low, high], own| [low.min(own), high.max(own)]);
        let at = |index: usize| pixels[index].extend(of(&points[index]));
        let (a, b) = (at(0), at(points.len() / 2));
        let c = if points.len() > 2 {
            at(points.len() - points.len().div_ceil(4))
        } else {
            a + (b - a).truncate().perp().extend(0.0)
        };
        let normal = (b - a).cross(c - a);
        let slope = Some(-normal.truncate() / normal.z).filter(|slope| slope.is_finite()).unwrap_or(Vec2::ZERO);
        Nearness { plane: Vec3::new(slope.x, slope.y, a.z - slope.dot(a.truncate())), limits }
    }

    /// With a depth buffer, `writes` tells which of its two rounds this is.
    fn draw(&self, list: &mut List, order: &[u32], lights: &Lights, writes: Option<bool>) {
        let mut outline = Outline::default();
        list.draws.reserve(order.len());
        for piece in order.iter().map(|index| &self.model.pieces[*index as usize]) {
            let look = &self.model.styles[piece.style as usize].look;
            if !self.trace(piece, &mut outline) || list.weight > MOST_WEIGHT {
                continue;
            }
            let pixels = &outline.pixels;
            if writes == Some(false) && !matches!(look, Look::Face(_)) {
                list.draws.push(Draw::Depth(Depth::Test(self.nearness(&outline, 3.0))));
            }
            match look {
                Look::Face(surface) => self.face(list, surface, piece.face as usize, &outline, lights, writes),
                _ if writes == Some(true) => {}
                Look::Line { color, width, dash } => list.line(pixels, *width, *dash, Ends::Round, &(*color).into()),
                Look::Dot { colors: [ring, inside], radius, label } => {
                    if *radius >= 1.0 {
                        list.disc(pixels[0], *radius, *inside);
                        list.ring(pixels[0], *radius, 1.0, *ring);
                    }
                    label.iter().for_each(|label| label.0.draw(list, pixels[0] + label.1));
                }
            }
        }
    }

    #[inline]
    fn face(
        &self,
        list: &mut List,
        surface: &Surface,
        face: usize,
        outline: &Outline,
        lights: &Lights,
        writes: Option<bool>,
    ) {
        let Outline { points, pixels } = outline;
        let (normal, center) = (normal_of(points), points.iter().sum::<DVec3>() / points.len() as f64);
        let facing = normal.dot(self.camera.eye - points[points.len() - 1]) * self.camera.eye.x.signum();
        let is_front = facing > -EDGE_ON;
        let own = surface.face_colors.get(face).copied().flatten().filter(|_| is_front);
        let color = own.filter(|_| surface.inset <= 0.0).unwrap_or(surface.colors[usize::from(!is_front)]);
        let is_solid = color.is_opaque() && surface.model != solid::Model::Wire;
        match writes {
            Some(_) if !is_front && surface.is_closed && is_solid && surface.colors[0].is_opaque() => return,
            Some(true) if !is_solid => return,
            Some(true) => list.draws.push(Draw::Depth(Depth::Write(self.nearness(outline, 0.0)))),
            Some(false) => list.draws.push(Draw::Depth(Depth::Test(self.nearness(outline, 1.5)))),
            None => {}
        }
        if surface.model == solid::Model::Wire {
            return list.stroke(pixels, 1.25, Ends::Closed, surface.colors[0]);
        }
        let intensity = lights.intensity(surface.model, center, if is_front { normal } else { -normal });
        // A face is grown a little, so that what is behind does not show along its seams.
        let grow = match (is_solid, writes) {
            (true, Some(_)) => 0.5,
            (true, None) => 0.35,
            (false, Some(_)) => 0.05,
            (false, None) => 0.25,
        };
        if facing.abs() < EDGE_ON && writes.is_none() {
            list.stroke(pixels, 0.4, Ends::Round, lit(color, intensity));
        } else {
            list.fill_grown(pixels, Rule::NonZero, grow, lit(color, intensity));
        }
        if writes == Some(true) {
            return;
        }
        if let Some(color) = own.filter(|_| surface.inset > 0.0) {
            list.fill(&self.sticker(points, center, surface.inset.min(1.0)), Rule::NonZero, lit(color, intensity));
        }
        surface.edges.into_iter().for_each(|edges| list.stroke(pixels, 1.0, Ends::Closed, edges));
    }

    /// A face shrunk toward its centre, with rounded corners.
    fn sticker(&self, points: &[DVec3], center: DVec3, inset: f64) -> Vec<Vec2> {
        let corner = |index: usize| points[index % points.len()].lerp(center, inset);
        let curve = |index: usize| {
            let [before, own, after] = [index + points.len() - 1, index, index + 1].map(corner);
            let (from, to) = (own.lerp(before, inset.min(0.4) * 1.2), own.lerp(after, inset.min(0.4) * 1.2));
            [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
                .map(|share| self.camera.project(from.lerp(own, share).lerp(own.lerp(to, share), share)).as_vec2())
        };
        (0..points.len()).flat_map(curve).collect()
    }

    /// The nearest piece at a pixel, if it has handlers. Opaque faces hide what is behind them.
    pub fn pick(&self, pixel: Vec2) -> Option<Hit> {
        const REACH: f32 = 4.0;
        self.model.styles.iter().find(|style| style.owner.is_some())?;
        let (eye, ray, mut outline) = (self.camera.eye, self.camera.ray(pixel.as_dvec2()), Outline::default());
        let touched = self.model.pieces.iter().filter_map(|piece| {
            let style = &self.model.styles[piece.style as usize];
            let hides = matches!(&style.look, Look::Face(surface) if surface.colors[0].is_opaque() && surface.model != solid::Model::Wire);
            if !(hides || style.owner.is_some()) || !self.trace(piece, &mut outline) {
                return None;
            }
            let Outline { points, pixels } = &outline;
            let point = match &style.look {
                Look::Face(_) => (winding(pixels, pixel) != 0).then(|| eye + ray * normal_of(points).dot(points[0] - eye) / normal_of(points).dot(ray)),
                Look::Line { width, .. } => is_near(pixels, pixel, REACH.max(width / 2.0)).then(|| {
                    let across = ray.cross((points[1] - points[0]).cross(ray));
                    points[0].lerp(points[1], (across.dot(eye - points[0]) / across.dot(points[1] - points[0])).clamp(0.0, 1.0))
                }),
                Look::Dot { radius, .. } => (pixels[0].distance(pixel) <= radius.max(REACH)).then_some(points[0]),
            };
            Some((point.filter(|point| point.is_finite())?, style.owner, piece.face as usize))
        });
        let (point, owner, face) =
            touched.min_by(|a, b| eye.distance_squared(a.0).total_cmp(&eye.distance_squared(b.0)))?;
        Some(Hit { owner: owner?, surface: Some((self.camera.rotation.inverse() * point, face)) })
    }
}
