//! Rotations, which are vectors of nine numbers, and the projection of a 3D space.

use escena_lang::scene::camera::{Camera, cells_of, rotation_of};
use glam::{DMat3, DVec2, DVec3};

use super::call::Call;
use crate::bounds::fault::Outcome;
use crate::values::value::Value;

fn rotation_at(call: &Call, index: usize) -> DMat3 {
    // One more than nine, so that a longer vector is not taken for a rotation.
    let numbers: Vec<_> = call.cells(index).iter().take(10).map(|cell| call.context.state.to_number(*cell)).collect();
    rotation_of(&numbers)
}

fn point_from(call: &Call, first: usize) -> DVec3 {
    DVec3::from_array([first, first + 1, first + 2].map(|index| call.number(index)))
}

pub fn rotation(call: &mut Call) -> Outcome<Value> {
    let matrix = match point_from(call, 0).try_normalize() {
        Some(axis) => DMat3::from_axis_angle(axis, call.number(3).to_radians()),
        None => DMat3::IDENTITY,
    };
    call.give_vector(cells_of(matrix).map(Value::from).into())
}

pub fn compose(call: &mut Call) -> Outcome<Value> {
    let whole = (0..call.values.len()).fold(DMat3::IDENTITY, |before, index| rotation_at(call, index) * before);
    call.give_vector(cells_of(whole).map(Value::from).into())
}

pub fn rotate(call: &mut Call) -> Outcome<Value> {
    // Whoever gives it a point or a figure means `turn`.
    if call.context.state.as_points(call.value(0)).is_some() {
        return super::geometry::turn(call);
    }
    call.give_vector((rotation_at(call, 0) * point_from(call, 1)).to_array().map(Value::from).into())
}

pub fn project_x(call: &mut Call) -> Outcome<Value> {
    Ok(project(call).x.into())
}

pub fn project_y(call: &mut Call) -> Outcome<Value> {
    Ok(project(call).y.into())
}

/// The pixel of a point. After its three numbers come the ten that make the camera, and then the space's orientation.
fn project(call: &Call) -> DVec2 {
    let camera = Camera::new(std::array::from_fn(|index| call.number(3 + index)), rotation_at(call, 13));
    camera.project(camera.rotation * point_from(call, 0))
}
