//! Evaluates 3D graphics into faces, lines, dots and texts, in the space's own coordinates.

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec2};

use super::meshes::{self, Mesh};
use crate::diagnostic::Span;
use crate::paint::ink::{MOST_WEIGHT, too_much};
use crate::paint::plane::Canvas;
use crate::paint::space::Owner;
use crate::paint::text::Caption;
use crate::primitives::Rgba;
use crate::scene::Unit;
use crate::scene::camera::rotation_of;
use crate::scene::graphic::Dash;
use crate::scene::solid::{self, Body, Form, Motion, Parametric, Solid};
use crate::vm::{Outcome, Points, cost};

pub struct Surface {
    /// Of the front, and of the back.
    pub colors: [Rgba; 2],
    pub model: solid::Model,
    pub edges: Option<Rgba>,
    /// Its back is never seen.
    pub is_closed: bool,
    pub face_colors: Vec<Option<Rgba>>,
    pub inset: f64,
}

pub enum Look {
    Face(Surface),
    Line { color: Rgba, width: f32, dash: Dash },
    Dot { colors: [Rgba; 2], radius: f32, label: Option<Box<(Caption, Vec2)>> },
}

/// What the pieces of one copy of a graphic share.
pub struct Style {
    pub look: Look,
    pub owner: Option<Owner>,
    /// Tells its graphic from the others, if it is one that splits.
    pub splits: Option<Span>,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub first: u32,
    pub count: u32,
    pub style: u32,
    /// Its number among its copy's pieces.
    pub face: u32,
}

#[derive(Default)]
pub struct Model {
    pub vertices: Vec<DVec3>,
    pub corners: Vec<u32>,
    pub pieces: Vec<Piece>,
    pub styles: Vec<Style>,
    /// Drawn over everything else.
    pub texts: Vec<(Caption, Vec2)>,
}

impl Model {
    pub fn corners(&self, piece: &Piece) -> &[u32] {
        &self.corners[piece.first as usize..][..piece.count as usize]
    }

    fn add(&mut self, mesh: &Mesh, placement: DAffine3, style: Style) {
        let (offset, mut first) = (self.vertices.len() as u32, self.corners.len() as u32);
        self.vertices.extend(mesh.vertices.iter().map(|vertex| placement.transform_point3(defined(*vertex))));
        self.corners.extend(mesh.corners.iter().map(|corner| corner + offset));
        let least = if matches!(style.look, Look::Face(_)) { 3 } else { 1 };
        for (face, &count) in mesh.counts.iter().enumerate() {
            self.pieces.extend((count >= least).then_some(Piece {
                first,
                count,
                style: self.styles.len() as u32,
                face: face as u32,
            }));
            first += count;
        }
        self.styles.push(style);
    }
}

/// As in Descartes, a coordinate that is not a number is 0.
#[inline]
fn defined(vertex: DVec3) -> DVec3 {
    DVec3::select(vertex.is_nan_mask(), DVec3::ZERO, vertex)
}

fn chain(vertices: Vec<DVec3>) -> Mesh {
    let mut mesh = Mesh::default();
    (1..vertices.len() as u32).for_each(|index| mesh.add_face([index - 1, index]));
    Mesh { vertices, ..mesh }
}

fn single(vertices: Vec<DVec3>) -> Mesh {
    Mesh { corners: (0..vertices.len() as u32).collect(), counts: vec![vertices.len() as u32], vertices }
}

impl Canvas<'_> {
    pub(super) fn solids(
        &mut self,
        model: &mut Model,
        solids: &[Solid],
        outer: DAffine3,
        split: bool,
        owner: Option<Owner>,
    ) -> Outcome<()> {
        solids.iter().try_for_each(|solid| {
            self.each_copy(solid.family.as_ref(), solid.span, |canvas, value| {
                let vm = &mut canvas.stage.vm;
                if !solid.draw_if.map_or(Ok(true), |unit| vm.value(unit).map(|value| vm.is_truthy(value)))? {
                    return Ok(());
                }
                let own = solid.handlers.any().then(|| Owner {
                    handlers: solid.handlers,
                    span: solid.span,
                    copy: solid.family.map(|family| (family.var, value)),
                });
                let placement = outer * canvas.placement_of(solid)?;
                canvas.solid(model, solid, placement, split || solid.split, own.or(owner))?;
                if model.pieces.len() + model.vertices.len() / 4 + 4 * model.styles.len() > MOST_WEIGHT {
                    Err(too_much(solid.span))
                } else {
                    Ok(())
                }
            })
        })
    }

    fn placement_of(&mut self, solid: &Solid) -> Outcome<DAffine3> {
        let (vm, mut placement) = (&mut self.stage.vm, DAffine3::IDENTITY);
        for motion in &solid.placement {
            let (Motion::Turn(unit) | Motion::Euler(unit) | Motion::Orient(unit) | Motion::Shift(unit)) = *motion;
            let (numbers, count) = vm.point::<9>(unit)?;
            let [a, b, c] = [0, 1, 2].map(|index| numbers[index].to_radians());
            placement = match motion {
                Motion::Turn(_) => DAffine3::from_mat3(
                    DMat3::from_rotation_z(c) * DMat3::from_rotation_y(b) * DMat3::from_rotation_x(a),
                ),
                Motion::Euler(_) => DAffine3::from_mat3(
                    DMat3::from_rotation_z(a) * DMat3::from_rotation_x(b) * DMat3::from_rotation_z(c),
                ),
                Motion::Orient(_) => DAffine3::from_mat3(rotation_of(&numbers[..count.min(9)])),
                Motion::Shift(_) => DAffine3::from_translation(DVec3::from_slice(&numbers)),
            } * placement;
        }
        Ok(placement)
    }

    fn vertices(&mut self, unit: Unit) -> Outcome<Vec<DVec3>> {
        let mut points = Points::default();
        self.stage.vm.points(unit, &mut points)?;
        Ok(points
            .iter()
            .map(|numbers| DVec3::from([0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or(0.0))))
            .collect())
    }

    fn divisions(&mut self, [nu, nv]: [Unit; 2], span: Span) -> Outcome<[usize; 2]> {
        let (nu, nv) = (self.stage.vm.number(nu)?.max(1.0).trunc(), self.stage.vm.number(nv)?.max(1.0).trunc());
        if nu * nv > MOST_WEIGHT as f64 {
            return Err(too_much(span));
        }
        Ok([nu as usize, nv as usize])
    }

    /// A curve is a surface with no divisions of v.
    fn sample(&mut self, path: &Parametric, nu: usize, nv: usize) -> Outcome<Vec<DVec3>> {
        let (vm, vars) = (&mut self.stage.vm, [&path.point[..], &path.parameters].concat());
        let mut vertices = Vec::with_capacity((nu + 1) * (nv + 1));
        vm.borrow(&vars);
        let outcome = (0..=nu).flat_map(|u| (0..=nv).map(move |v| (u, v))).try_for_each(|(u, v)| {
            vm.lend(path.parameters[0], u as f64 / nu as f64);
            if nv > 0 {
                vm.lend(path.parameters[1], v as f64 / nv as f64);
            }
            vm.run(path.run).map(|()| vertices.push(path.point.map(|var| vm.get(var)).into()))
        });
        vm.take_back(&vars);
        outcome.and(Ok(vertices))
    }

    fn surface(&mut self, solid: &Solid) -> Outcome<Surface> {
        let mut face_colors = Vec::new();
        if let Some(unit) = solid.face_colors {
            let value = self.stage.vm.value(unit)?;
            let (cells, span) =
                (self.stage.vm.cells(value).unwrap_or_default().to_vec(), self.stage.scene.code.span(unit));
            face_colors.extend(cells.into_iter().map(|cell| self.stage.color_of(cell, span)));
        }
        let is_open = |body| matches!(body, Body::RegularPolygon | Body::Cylinder | Body::Cone);
        Ok(Surface {
            colors: [self.stage.rgba(&solid.color)?, self.stage.rgba(&solid.back_color)?],
            model: solid.model,
            edges: self.stage.optional_brush(solid.edges.as_ref())?.map(|brush| brush.color()),
            is_closed: matches!(solid.form, Form::Body { body, .. } if !is_open(body)),
            face_colors,
            inset: solid.face_inset.map_or(Ok(0.0), |unit| self.stage.vm.number(unit))?,
        })
    }

    fn solid(
        &mut self,
        model: &mut Model,
        solid: &Solid,
        placement: DAffine3,
        split: bool,
        owner: Option<Owner>,
    ) -> Outcome<()> {
        let style = |look| Style { look, owner, splits: split.then_some(solid.span) };
        let line = |canvas: &mut Self, width, dash| {
            Outcome::Ok(Look::Line {
                color: canvas.stage.rgba(&solid.color)?,
                width: canvas.stage.vm.number(width)? as f32,
                dash,
            })
        };
        let caption = |canvas: &mut Self, text, anchor| {
            let ink = canvas.stage.brush(&solid.color)?;
            Caption::new(canvas.stage, &canvas.painter.typesetter, text, ink, anchor)
        };
        let (mesh, look) = match &solid.form {
            Form::Macro(members) => return self.solids(model, members, placement, split, owner),
            Form::Text { at, text } => {
                let at = DVec2::from(self.stage.vm.point::<2>(*at)?.0).trunc().as_vec2();
                return caption(self, text, [0.0; 2]).map(|caption| model.texts.push((caption, at)));
            }
            Form::Point { at, radius, text, offset: [distance, angle] } => {
                let vm = &mut self.stage.vm;
                let (at, radius) = (DVec3::from(vm.point::<3>(*at)?.0), vm.number(*radius)? as f32);
                let offset = (vm.number(*distance)? * DVec2::from_angle(-vm.number(*angle)?.to_radians())).as_vec2();
                let label = text
                    .as_ref()
                    .map(|text| caption(self, text, [0.5; 2]))
                    .transpose()?
                    .map(|caption| Box::new((caption, offset)));
                (
                    single(vec![at]),
                    Some(Look::Dot {
                        colors: [self.stage.rgba(&solid.color)?, self.stage.rgba(&solid.back_color)?],
                        radius,
                        label,
                    }),
                )
            }
            Form::Line { points, width, dash, is_segment } => {
                let mut vertices = self.vertices(*points)?;
                vertices.truncate(if *is_segment { 2 } else { usize::MAX });
                (chain(vertices), Some(line(self, *width, *dash)?))
            }
            Form::Curve { path, width, fill } => {
                let [nu, _] = self.divisions(path.divisions, solid.span)?;
                let vertices = self.sample(path, nu, 0)?;
                if let Some(fill) = self.stage.optional_brush(fill.as_ref())? {
                    let surface = Surface { colors: [fill.color(); 2], ..self.surface(solid)? };
                    // A closed curve's first point counts once toward the middle of its face.
                    let is_closed = vertices.len() > 3 && vertices[0].abs_diff_eq(vertices[vertices.len() - 1], 1e-9);
                    model.add(
                        &single(vertices[usize::from(is_closed)..].into()),
                        placement,
                        style(Look::Face(surface)),
                    );
                }
                (chain(vertices), Some(line(self, *width, Dash::Solid)?))
            }
            Form::Face(points) => (single(self.vertices(*points)?), None),
            Form::Surface(path) => {
                let [nu, nv] = self.divisions(path.divisions, solid.span)?;
                (Mesh::grid(self.sample(path, nu, nv)?, nu, nv, false), None)
            }
            Form::Body { body, size, divisions } => {
                let vm = &mut self.stage.vm;
                let size = DVec3::new(vm.number(size[0])?, vm.number(size[1])?, vm.number(size[2])?);
                let [nu, nv] = self.divisions(*divisions, solid.span)?;
                (meshes::of_body(*body, size, nu, nv), None)
            }
            Form::Mesh(file) => {
                let Some(name) = self.stage.file_name(file)? else { return Ok(()) };
                (Mesh::parse(&self.stage.vm.read_file(&name, file.span())), None)
            }
        };
        self.stage.vm.spend(cost::MESH_CORNERS.times(mesh.corners.len()), solid.span)?;
        let look = look.map_or_else(|| self.surface(solid).map(Look::Face), Ok)?;
        model.add(&mesh, placement, style(look));
        Ok(())
    }
}
