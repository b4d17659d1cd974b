//! Evaluates 3D graphics, with their families and macros, into a model. `Builder::add_copy` lists every kind.

use escena_lang::diagnostic::Span;
use escena_lang::scene::Unit;
use escena_lang::scene::camera::rotation_of;
use escena_lang::scene::graphic::Dash;
use escena_lang::scene::solid::{Body, Form, Motion, Solid};
use escena_lang::scene::space::Space3d;
use escena_lang::scene::text::{Anchor, Text};
use escena_vm::{HasMachine, Machine, Outcome, Points, cost};
use glam::{DAffine3, DMat3, DVec2, DVec3};

use super::meshes::{self, Mesh};
use super::model::{Appearance, FaceLook, FlatText, Label, Model, Style};
use crate::paint::areas::Owner;
use crate::paint::text::{Caption, Stand, Typesetter};
use crate::paint::{colors, weight};
use crate::stage::{Stage, sample, words};

/// The model of one graphic of a space, with all its copies.
pub fn evaluate(stage: &mut Stage, typesetter: &Typesetter, space: &Space3d, solid: &Solid) -> Outcome<Model> {
    let mut builder = Builder { stage, typesetter, model: Model::default() };
    let from_space = Inherited { placement: DAffine3::IDENTITY, splits: space.split, owner: None };
    builder.add_all(std::slice::from_ref(solid), &from_space)?;
    Ok(builder.model)
}

/// The model of one copy of a graphic, whose `draw-if` has been found to hold.
pub fn evaluate_copy(stage: &mut Stage, typesetter: &Typesetter, solid: &Solid) -> Outcome<Model> {
    let own = Inherited { placement: placement_of(&mut stage.vm, solid)?, splits: false, owner: None };
    let mut builder = Builder { stage, typesetter, model: Model::default() };
    builder.add_copy(solid, &own)?;
    Ok(builder.model)
}

/// Whether the `draw-if` of a 3D graphic holds. Unlike in 2D, a negative value counts as true.
#[inline]
pub fn is_wanted(vm: &mut Machine, solid: &Solid) -> Outcome<bool> {
    let Some(condition) = solid.draw_if else { return Ok(true) };
    let value = vm.value(condition)?;
    Ok(vm.is_truthy(value))
}

/// What a space or a macro passes down to its graphics. Each graphic adds its own settings to this.
struct Inherited {
    placement: DAffine3,
    splits: bool,
    owner: Option<Owner>,
}

struct Builder<'a> {
    stage: &'a mut Stage,
    typesetter: &'a Typesetter,
    model: Model,
}

impl HasMachine for Builder<'_> {
    #[inline]
    fn machine(&mut self) -> &mut Machine {
        &mut self.stage.vm
    }
}

impl Builder<'_> {
    fn add_all(&mut self, solids: &[Solid], outer: &Inherited) -> Outcome<()> {
        for solid in solids {
            if !self.stage.is_on_screen(solid.screen) {
                continue;
            }
            sample::copies(self, solid.family.as_ref(), solid.span, |builder, value| {
                let vm = &mut builder.stage.vm;
                if !is_wanted(vm, solid)? {
                    return Ok(());
                }
                let copy = solid.family.map(|family| (family.var, value));
                let owner = solid.handlers.any().then_some(Owner { handlers: solid.handlers, span: solid.span, copy });
                let own = Inherited {
                    placement: outer.placement * placement_of(vm, solid)?,
                    splits: outer.splits || solid.split,
                    owner: owner.or(outer.owner),
                };
                builder.add_copy(solid, &own)?;
                weight::check(builder.model.weight(), solid.span)
            })?;
        }
        Ok(())
    }

    /// Adds one copy of a graphic.
    fn add_copy(&mut self, solid: &Solid, own: &Inherited) -> Outcome<()> {
        let vm = &mut self.stage.vm;
        match &solid.form {
            Form::Macro(members) => self.add_all(members, own),
            Form::Text { at, text } => {
                let at = DVec2::from(vm.point::<2>(*at)?.0).trunc().as_vec2();
                let caption = self.caption(solid, text, [0.0; 2], Stand::Above)?;
                self.model.texts.push(FlatText { caption, at, span: solid.span });
                Ok(())
            }
            Form::Point { at, radius, text, offset: [distance, angle] } => {
                let at = DVec3::from(vm.point::<3>(*at)?.0);
                let radius = vm.number(*radius)? as f32;
                let offset = (vm.number(*distance)? * DVec2::from_angle(-vm.number(*angle)?.to_radians())).as_vec2();
                let offset = if self.stage.scene.habits.era.old_texts { glam::Vec2::ZERO } else { offset };
                let caption =
                    text.as_ref().map(|text| self.caption(solid, text, [0.5; 2], Stand::Under)).transpose()?;
                let dot = Appearance::Dot {
                    ring: colors::rgba(self.stage, &solid.color)?,
                    inside: colors::rgba(self.stage, &solid.back_color)?,
                    radius,
                    label: caption.map(|caption| Box::new(Label { caption, offset })),
                };
                let mesh = Mesh::single(vec![at]);
                self.pay_for(&mesh, solid)?;
                self.add_mesh(&mesh, dot, solid, own);
                Ok(())
            }
            Form::Line { points, width, dash, is_segment } => {
                let mut vertices = vertices_of(vm, *points)?;
                if *is_segment {
                    vertices.truncate(2);
                }
                self.add_line(vertices, *width, *dash, solid, own)
            }
            Form::Curve { path, width, fill } => {
                let [nu, _] = divisions_of(vm, path.divisions, solid.span)?;
                let vertices = sample::surface(vm, path, nu, 0)?;
                if let Some(fill) = colors::optional_brush(self.stage, fill.as_ref())? {
                    let surface =
                        FaceLook { front: fill.color(), back: fill.color(), ..surface_of(self.stage, solid)? };
                    // A closed curve's first point counts once toward the middle of its face.
                    let is_closed = vertices.len() > 3 && vertices[0].abs_diff_eq(vertices[vertices.len() - 1], 1e-9);
                    let face = Mesh::single(vertices[usize::from(is_closed)..].into());
                    self.add_mesh(&face, Appearance::Face(surface), solid, own);
                }
                self.add_line(vertices, *width, Dash::Solid, solid, own)
            }
            Form::Face(points) => {
                let face = Mesh::single(vertices_of(vm, *points)?);
                self.add_faces(&face, solid, own)
            }
            Form::Surface(path) => {
                let [nu, nv] = divisions_of(vm, path.divisions, solid.span)?;
                let mesh = Mesh::grid(sample::surface(vm, path, nu, nv)?, nu, nv, false);
                self.add_faces(&mesh, solid, own)
            }
            Form::Body { body, size, divisions } => {
                let size = DVec3::new(vm.number(size[0])?, vm.number(size[1])?, vm.number(size[2])?);
                let [nu, nv] = divisions_of(vm, *divisions, solid.span)?;
                self.add_faces(&meshes::of_body(*body, size, nu, nv), solid, own)
            }
            Form::Mesh(file) => {
                let Some(name) = words::file_name(self.stage, file)? else { return Ok(()) };
                let mesh = Mesh::parse(&self.stage.vm.read_file(&name, file.span()));
                self.add_faces(&mesh, solid, own)
            }
        }
    }

    fn caption(&mut self, solid: &Solid, text: &Text, anchor: Anchor, stand: Stand) -> Outcome<Caption> {
        let ink = colors::brush(self.stage, &solid.color)?;
        let mut caption = Caption::new(self.stage, self.typesetter, text, ink, anchor)?;
        caption.stand(self.stage, text, stand);
        Ok(caption)
    }

    fn add_line(
        &mut self,
        vertices: Vec<DVec3>,
        width: Unit,
        dash: Dash,
        solid: &Solid,
        own: &Inherited,
    ) -> Outcome<()> {
        let color = colors::rgba(self.stage, &solid.color)?;
        let width = self.stage.vm.number(width)? as f32;
        let mesh = Mesh::chain(vertices);
        self.pay_for(&mesh, solid)?;
        self.add_mesh(&mesh, Appearance::Line { color, width, dash }, solid, own);
        Ok(())
    }

    fn add_faces(&mut self, mesh: &Mesh, solid: &Solid, own: &Inherited) -> Outcome<()> {
        self.pay_for(mesh, solid)?;
        let surface = surface_of(self.stage, solid)?;
        self.add_mesh(mesh, Appearance::Face(surface), solid, own);
        Ok(())
    }

    fn pay_for(&mut self, mesh: &Mesh, solid: &Solid) -> Outcome<()> {
        self.stage.vm.spend(cost::MESH_CORNERS.times(mesh.corners.len()), solid.span)
    }

    fn add_mesh(&mut self, mesh: &Mesh, appearance: Appearance, solid: &Solid, own: &Inherited) {
        let style = Style { appearance, owner: own.owner, span: solid.span, splits: own.splits };
        self.model.add(mesh, own.placement, style);
    }
}

/// Evaluates the rotations and translations of a graphic.
fn placement_of(vm: &mut Machine, solid: &Solid) -> Outcome<DAffine3> {
    let mut placement = DAffine3::IDENTITY;
    for motion in &solid.placement {
        let (Motion::Turn(unit) | Motion::Euler(unit) | Motion::Orient(unit) | Motion::Shift(unit)) = *motion;
        let (numbers, count) = vm.point::<9>(unit)?;
        let [a, b, c] = [0, 1, 2].map(|index| numbers[index].to_radians());
        placement = match motion {
            Motion::Turn(_) => {
                DAffine3::from_mat3(DMat3::from_rotation_z(c) * DMat3::from_rotation_y(b) * DMat3::from_rotation_x(a))
            }
            Motion::Euler(_) => {
                DAffine3::from_mat3(DMat3::from_rotation_z(a) * DMat3::from_rotation_x(b) * DMat3::from_rotation_z(c))
            }
            Motion::Orient(_) => DAffine3::from_mat3(rotation_of(&numbers[..count.min(9)])),
            Motion::Shift(_) => DAffine3::from_translation(DVec3::from_slice(&numbers)),
        } * placement;
    }
    Ok(placement)
}

fn vertices_of(vm: &mut Machine, unit: Unit) -> Outcome<Vec<DVec3>> {
    let mut points = Points::default();
    vm.points(unit, &mut points)?;
    Ok(points
        .iter()
        .map(|numbers| DVec3::from([0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or(0.0))))
        .collect())
}

/// Evaluates `Nu` and `Nv`.
fn divisions_of(vm: &mut Machine, [nu, nv]: [Unit; 2], span: Span) -> Outcome<[usize; 2]> {
    let nu = vm.number(nu)?.max(1.0).trunc();
    let nv = vm.number(nv)?.max(1.0).trunc();
    if nu * nv > sample::MOST_SAMPLES as f64 {
        return Err(sample::too_much(span));
    }
    Ok([nu as usize, nv as usize])
}

/// Evaluates how the faces of a graphic look.
fn surface_of(stage: &mut Stage, solid: &Solid) -> Outcome<FaceLook> {
    let mut face_colors = Vec::new();
    if let Some(unit) = solid.face_colors {
        let value = stage.vm.value(unit)?;
        let cells = stage.vm.cells(value).unwrap_or_default().to_vec();
        let span = stage.scene.code.span(unit);
        face_colors.extend(cells.into_iter().map(|cell| colors::color_of(stage, cell, span)));
    }
    let is_open = |body| matches!(body, Body::RegularPolygon | Body::Cylinder | Body::Cone);
    Ok(FaceLook {
        front: colors::rgba(stage, &solid.color)?,
        back: colors::rgba(stage, &solid.back_color)?,
        model: solid.model,
        edges: colors::optional_brush(stage, solid.edges.as_ref())?.map(|brush| brush.color()),
        is_closed: matches!(solid.form, Form::Body { body, .. } if !is_open(body)),
        face_colors,
        inset: solid.face_inset.map_or(Ok(0.0), |unit| stage.vm.number(unit))?,
    })
}
