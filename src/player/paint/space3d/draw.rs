//! Adds the faces, lines and dots of a projection to a display list.

use escena_lang::scene::solid;
use glam::{DVec3, Vec2};

use super::light::{Lights, lit};
use super::model::{Appearance, FaceLook, normal_of};
use super::projection::{Outline, Projection};
use crate::paint::dashes;
use crate::paint::list::{Depth, Ends, List, Rule};
use crate::paint::weight::MOST_WEIGHT;

/// A face that is turned less than this toward the eye is seen edge on, as a line.
const EDGE_ON: f64 = 1e-12;

/// One drawing of all the pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// With no depth buffer.
    Only,
    /// The opaque faces fill the depth buffer, with hard edges.
    WriteDepth,
    /// Everything is drawn again where it is not hidden, which gives the faces smooth edges.
    TestDepth,
}

pub struct Drawing<'a> {
    pub projection: &'a Projection,
    pub lights: Lights,
}

impl Drawing<'_> {
    /// Draws the pieces with these numbers, in this order.
    pub fn draw(&self, list: &mut List, order: &[u32], round: Round) {
        let model = &self.projection.model;
        let mut outline = Outline::default();
        list.draws.reserve(order.len());
        for piece in order.iter().map(|index| &model.pieces[*index as usize]) {
            if !self.projection.outline(piece, &mut outline) || list.weight > MOST_WEIGHT {
                continue;
            }
            let style = model.style(piece);
            let pixels = &outline.pixels;
            list.attribute_to(Some(style.span));
            if round == Round::TestDepth && !matches!(style.appearance, Appearance::Face(_)) {
                list.depth(Depth::Test(self.projection.nearness(&outline, 3.0)));
            }
            match &style.appearance {
                Appearance::Face(surface) => self.face(list, surface, piece.face as usize, &outline, round),
                _ if round == Round::WriteDepth => {}
                Appearance::Line { color, width, dash } => {
                    dashes::line(list, pixels, *width, *dash, Ends::Round, &(*color).into());
                }
                Appearance::Dot { ring, inside, radius, label } => {
                    if *radius >= 1.0 {
                        list.disc(pixels[0], *radius, *inside);
                        list.ring(pixels[0], *radius, 1.0, *ring);
                    }
                    if let Some(label) = label {
                        label.caption.draw(list, pixels[0] + label.offset);
                    }
                }
            }
        }
    }

    /// Draws face number `face` of a graphic.
    #[inline]
    fn face(&self, list: &mut List, surface: &FaceLook, face: usize, outline: &Outline, round: Round) {
        let Outline { points, pixels } = outline;
        let eye = self.projection.camera.eye;
        let normal = normal_of(points);
        let facing = normal.dot(eye - points[points.len() - 1]) * eye.x.signum();
        let is_front = facing > -EDGE_ON;
        let own_color = surface.face_colors.get(face).copied().flatten().filter(|_| is_front);
        let side_color = if is_front { surface.front } else { surface.back };
        let color = own_color.filter(|_| surface.inset <= 0.0).unwrap_or(side_color);
        let is_solid = color.is_opaque() && surface.model != solid::Model::Wire;
        let is_inside = !is_front && surface.is_closed && is_solid && surface.front.is_opaque();
        match round {
            Round::Only => {}
            _ if is_inside => return,
            Round::WriteDepth if !is_solid => return,
            Round::WriteDepth => list.depth(Depth::Write(self.projection.nearness(outline, 0.0))),
            Round::TestDepth => list.depth(Depth::Test(self.projection.nearness(outline, 1.5))),
        }
        if surface.model == solid::Model::Wire {
            return list.stroke(pixels, 1.25, Ends::Closed, surface.front);
        }
        let center = points.iter().sum::<DVec3>() / points.len() as f64;
        let intensity = self.lights.intensity(surface.model, center, if is_front { normal } else { -normal });
        // A face is grown a little, so that what is behind does not show along its seams.
        let grow = match (is_solid, round) {
            (true, Round::Only) => 0.35,
            (true, _) => 0.5,
            (false, Round::Only) => 0.25,
            (false, _) => 0.05,
        };
        if facing.abs() < EDGE_ON && round == Round::Only {
            list.stroke(pixels, 0.4, Ends::Round, lit(color, intensity));
        } else {
            list.fill_grown(pixels, Rule::NonZero, grow, lit(color, intensity));
        }
        if round == Round::WriteDepth {
            return;
        }
        if let Some(color) = own_color.filter(|_| surface.inset > 0.0) {
            list.fill(&self.sticker(points, center, surface.inset.min(1.0)), Rule::NonZero, lit(color, intensity));
        }
        if let Some(edges) = surface.edges {
            list.stroke(pixels, 1.0, Ends::Closed, edges);
        }
    }

    /// The outline of a face shrunk toward its centre, with rounded corners.
    fn sticker(&self, points: &[DVec3], center: DVec3, inset: f64) -> Vec<Vec2> {
        let camera = &self.projection.camera;
        let corner = |index: usize| points[index % points.len()].lerp(center, inset);
        let curve = |index: usize| {
            let [before, own, after] = [index + points.len() - 1, index, index + 1].map(corner);
            let (from, to) = (own.lerp(before, inset.min(0.4) * 1.2), own.lerp(after, inset.min(0.4) * 1.2));
            [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
                .map(|share| camera.project(from.lerp(own, share).lerp(own.lerp(to, share), share)).as_vec2())
        };
        (0..points.len()).flat_map(curve).collect()
    }
}
