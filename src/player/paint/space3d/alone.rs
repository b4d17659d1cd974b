//! Draws one copy of a 3D graphic by itself, for the inspector.

use std::ops::Range;

use escena_lang::scene::camera::Camera;
use escena_lang::scene::solid::Solid;
use escena_vm::Outcome;
use glam::DVec3;

use super::draw::{Drawing, Round};
use super::light::Lights;
use super::projection::Projection;
use super::solids;
use crate::paint::canvas::Canvas;

pub struct DrawnAlone {
    /// The commands of each face, line, dot or text, with its distance from the eye.
    pub pieces: Vec<(Range<usize>, f64)>,
    pub first_vertex: Option<DVec3>,
}

pub fn draw_alone(canvas: &mut Canvas, solid: &Solid, camera: Camera) -> Outcome<DrawnAlone> {
    let projection = Projection::new(solids::evaluate_copy(canvas.stage, canvas.typesetter, solid)?.into(), camera);
    let drawing = Drawing { projection: &projection, lights: Lights::new([1.0, 0.0, 0.0, 0.0, 0.0], camera.eye) };
    let list = &mut canvas.list;
    let mut pieces = Vec::new();
    for (index, piece) in (0..).zip(&projection.model.pieces) {
        let first = list.draws.len();
        drawing.draw(list, &[index], Round::Only);
        let center = projection.points(piece).sum::<DVec3>() / f64::from(piece.count);
        pieces.push((first..list.draws.len(), camera.eye.distance(center)));
    }
    for text in &projection.model.texts {
        let first = list.draws.len();
        text.caption.draw(list, text.at);
        pieces.push((first..list.draws.len(), 0.0));
    }
    Ok(DrawnAlone { pieces, first_vertex: projection.model.vertices.first().copied() })
}
