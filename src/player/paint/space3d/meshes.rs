//! The vertices and faces of solids, with their fronts outward.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use escena_lang::arrange::Arrange;
use escena_lang::scene::solid::Body;
use glam::{DMat3, DVec3, dvec3};

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    /// The vertices of each face, one face after another.
    pub corners: Vec<u32>,
    /// How many corners each face has.
    pub counts: Vec<u32>,
}

impl Mesh {
    /// A line from each vertex to the next.
    pub fn chain(vertices: Vec<DVec3>) -> Self {
        let mut mesh = Self::default();
        for index in 1..vertices.len() as u32 {
            mesh.add_face([index - 1, index]);
        }
        Self { vertices, ..mesh }
    }

    /// One face, or one dot, with all these vertices.
    pub fn single(vertices: Vec<DVec3>) -> Self {
        Self { corners: (0..vertices.len() as u32).collect(), counts: vec![vertices.len() as u32], vertices }
    }

    pub fn add_face(&mut self, corners: impl IntoIterator<Item = u32>) {
        let before = self.corners.len();
        self.corners.extend(corners);
        self.counts.push((self.corners.len() - before) as u32);
    }

    /// Quadrilaterals over `(nu+1) × (nv+1)` vertices, in which v varies fastest. At a pole they are triangles.
    pub fn grid(vertices: Vec<DVec3>, nu: usize, nv: usize, has_poles: bool) -> Self {
        let mut mesh = Self { vertices, corners: Vec::with_capacity(4 * nu * nv), counts: Vec::with_capacity(nu * nv) };
        for (u, v) in (0..nu).flat_map(|u| (0..nv).map(move |v| (u, v))) {
            let corners = [(u + 1, v), (u + 1, v + 1), (u, v + 1), (u, v)].map(|(u, v)| (u * (nv + 1) + v) as u32);
            let is_kept = [0, 1, 2, 3].map(|at| {
                !has_poles
                    || !mesh.vertices[corners[at] as usize]
                        .abs_diff_eq(mesh.vertices[corners[(at + 1) % 4] as usize], 1e-12)
            });
            mesh.add_face((0..4).filter(|at| is_kept[*at]).map(|at| corners[at]));
        }
        mesh
    }

    fn sampled(nu: usize, nv: usize, point: impl Fn(f64, f64) -> DVec3) -> Self {
        let vertices = (0..=nu).flat_map(|u| (0..=nv).map(move |v| (u as f64 / nu as f64, v as f64 / nv as f64)));
        Self::grid(vertices.map(|(u, v)| point(u, v)).collect(), nu, nv, true)
    }

    fn scaled(&self, by: DVec3) -> Self {
        Self { vertices: self.vertices.iter().map(|vertex| *vertex * by).collect(), ..self.clone() }
    }

    /// The convex solid round the origin that has these vertices. A box's faces come as +x, −x, +y, −y, +z, −z.
    fn hull(vertices: Vec<DVec3>) -> Self {
        let count = vertices.len();
        let mut normals: Vec<DVec3> = Vec::new();
        for (a, b, c) in (0..count).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| (a, b, c)))) {
            let normal = (vertices[b] - vertices[a]).cross(vertices[c] - vertices[a]).normalize();
            let normal = normal * normal.dot(vertices[a]).signum();
            let is_face = vertices.iter().all(|vertex| normal.dot(*vertex - vertices[a]) < 1e-9);
            if is_face && !normals.iter().any(|known| known.abs_diff_eq(normal, 1e-9)) {
                normals.push(normal);
            }
        }
        normals.arrange_by_key(|normal| (normal.abs().max_position(), normal[normal.abs().max_position()] < 0.0));
        let mut mesh = Self { vertices: vertices.clone(), ..Self::default() };
        for normal in normals {
            let height = vertices.iter().map(|vertex| normal.dot(*vertex)).fold(0.0, f64::max);
            let mut face: Vec<_> = (0..count).filter(|index| normal.dot(vertices[*index]) > height - 1e-9).collect();
            let across = vertices[face[0]].reject_from(normal);
            let angle = |index: &usize| normal.cross(across).dot(vertices[*index]).atan2(across.dot(vertices[*index]));
            face.arrange_by(|a, b| angle(a).total_cmp(&angle(b)));
            mesh.add_face(face.into_iter().map(|index| index as u32));
        }
        mesh
    }

    /// Reads lines `V(x,y,z)` and `F(i,j,k,…)`. A face that names a missing vertex is left out.
    pub fn parse(text: &str) -> Self {
        let lists = |letter| {
            text.lines()
                .filter_map(move |line| line.trim().strip_prefix(letter)?.trim().strip_prefix('(')?.split(')').next())
        };
        let numbers = |list: &str| list.split(',').map(escena_vm::number::parse).collect::<Vec<_>>();
        let vertex = |numbers: Vec<f64>| DVec3::from([0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or(0.0)));
        let mut mesh = Self { vertices: lists('V').map(numbers).map(vertex).collect(), ..Self::default() };
        let count = mesh.vertices.len() as f64;
        for face in lists('F').map(numbers).filter(|face| face.iter().all(|index| (0.0..count).contains(index))) {
            mesh.add_face(face.into_iter().map(|index| index as u32));
        }
        mesh
    }
}

/// The convex hull of some points, each taken with every choice of signs and every cyclic order of its coordinates.
fn symmetric(points: &[DVec3], turn: f64) -> Mesh {
    let mut vertices: Vec<DVec3> = Vec::new();
    for (point, signs, shift) in
        points.iter().flat_map(|point| (0..24).map(move |choice| (point, choice % 8, choice / 8)))
    {
        let vertex = DVec3::from(
            [0, 1, 2].map(|axis| point[(axis + shift) % 3] * if signs >> axis & 1 == 1 { -1.0 } else { 1.0 }),
        );
        if !vertices.contains(&vertex) {
            vertices.push(vertex);
        }
    }
    Mesh::hull(vertices.into_iter().map(|vertex| DMat3::from_rotation_y(turn) * vertex).collect())
}

const GOLDEN: f64 = 1.618_033_988_749_895;

static BOX: LazyLock<Mesh> = LazyLock::new(|| symmetric(&[DVec3::splat(0.5)], 0.0));
static OCTAHEDRON: LazyLock<Mesh> = LazyLock::new(|| symmetric(&[DVec3::X / 2.0], 0.0));
static DODECAHEDRON: LazyLock<Mesh> =
    LazyLock::new(|| symmetric(&[DVec3::ONE / PI, dvec3(0.0, 1.0 / GOLDEN, GOLDEN) / PI], -PI / 6.0));
static ICOSAHEDRON: LazyLock<Mesh> = LazyLock::new(|| symmetric(&[dvec3(0.0, 1.0, GOLDEN) / 3.8], -1.0285));
static TETRAHEDRON: LazyLock<Mesh> = LazyLock::new(|| {
    let base = [0.0, 1.0, 2.0].map(|third| (ring(third / 3.0) * 8f64.sqrt() - DVec3::Z) / 6.0);
    Mesh::hull(base.into_iter().chain([DVec3::Z / 2.0]).collect())
});

/// The point at a fraction of a turn round the z axis.
fn ring(share: f64) -> DVec3 {
    glam::DVec2::from_angle(TAU * share).extend(0.0)
}

/// The mesh of a body. `nu` and `nv` are the divisions of a curved body.
pub fn of_body(body: Body, size: DVec3, nu: usize, nv: usize) -> Mesh {
    let even = DVec3::splat(size.x);
    let ball = || Mesh::sampled(nu, nv, |u, v| (ring(v) * (PI * u).sin() + DVec3::Z * (PI * u).cos()) / 2.0);
    match body {
        Body::Box => BOX.scaled(size),
        Body::Cube => BOX.scaled(even / 3f64.sqrt()),
        Body::Tetrahedron => TETRAHEDRON.scaled(even),
        Body::Octahedron => OCTAHEDRON.scaled(even),
        Body::Dodecahedron => DODECAHEDRON.scaled(even),
        Body::Icosahedron => ICOSAHEDRON.scaled(even),
        Body::Sphere => ball().scaled(even),
        Body::Ellipsoid => ball().scaled(size),
        Body::Cylinder => Mesh::sampled(nv, nu, |down, u| ring(u) / 2.0 + DVec3::Z * (0.5 - down)).scaled(size),
        Body::Cone => {
            Mesh::sampled(nv, nu, |down, u| ring(u) * (1.0 - down) / 2.0 + DVec3::Z * (0.5 - down)).scaled(size)
        }
        Body::RegularPolygon => Mesh::sampled(1, nu, |out, u| ring(u) * out / 2.0).scaled(size),
        Body::Torus => Mesh::sampled(nu, nv, |u, v| {
            ring(v + 0.25) * (size.x + size.y * (TAU * u).sin()) + DVec3::Z * size.y * (TAU * u).cos()
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_have_their_faces_and_show_their_fronts_outward() {
        let bodies = [
            (Body::Tetrahedron, 4),
            (Body::Box, 6),
            (Body::Octahedron, 8),
            (Body::Dodecahedron, 12),
            (Body::Icosahedron, 20),
            (Body::Sphere, 30),
            (Body::Cylinder, 30),
            (Body::Cone, 30),
        ];
        for (body, faces) in bodies {
            let mesh = of_body(body, DVec3::splat(2.0), 5, 6);
            assert_eq!(mesh.counts.len(), faces, "{body:?}");
            let mut first = 0;
            for count in &mesh.counts {
                let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[mesh.corners[first + corner] as usize]);
                assert!((b - a).cross(c - a).dot(a) > 0.0, "{body:?}");
                first += *count as usize;
            }
        }
    }
}
