//! Rotations, which are vectors of nine numbers, and the projection of a 3D space.

use escena_lang::scene::camera::{Camera, cells_of, rotation_of};
use glam::{DMat3, DVec2, DVec3};

use super::arguments::Arguments;
use crate::values::value::Value;

fn rotation_at(arguments: Arguments, index: usize) -> DMat3 {
    // One more than nine, so that a longer vector is not taken for a rotation.
    let numbers: Vec<_> = arguments.cells(index).iter().take(10).map(|cell| arguments.state.to_number(*cell)).collect();
    rotation_of(&numbers)
}

fn point_from(arguments: Arguments, first: usize) -> DVec3 {
    DVec3::from_array([first, first + 1, first + 2].map(|index| arguments.number(index)))
}

/// `rotation(x, y, z, degrees)`
pub fn rotation(arguments: Arguments) -> Vec<Value> {
    let matrix = match point_from(arguments, 0).try_normalize() {
        Some(axis) => DMat3::from_axis_angle(axis, arguments.number(3).to_radians()),
        None => DMat3::IDENTITY,
    };
    cells_of(matrix).map(Value::from).into()
}

/// `compose(first, second, …)`
pub fn compose(arguments: Arguments) -> Vec<Value> {
    let whole =
        (0..arguments.values.len()).fold(DMat3::IDENTITY, |before, index| rotation_at(arguments, index) * before);
    cells_of(whole).map(Value::from).into()
}

/// `rotate(rotation, x, y, z)`
pub fn rotate(arguments: Arguments) -> Vec<Value> {
    (rotation_at(arguments, 0) * point_from(arguments, 1)).to_array().map(Value::from).into()
}

/// The pixel of a point. After its three numbers come the ten that make the camera, and then the space's orientation.
pub fn project(arguments: Arguments) -> DVec2 {
    let camera = Camera::new(std::array::from_fn(|index| arguments.number(3 + index)), rotation_at(arguments, 13));
    camera.project(camera.rotation * point_from(arguments, 0))
}
