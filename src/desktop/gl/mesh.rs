//! Triangles for boxes, fills and strokes, in device pixels. Each vertex carries its distances to the shape's edges,
//! from which the shader works out coverage, so nothing needs multisampling.

use escena_lang::primitives::Rgba;
use escena_player::paint::{Ends, Nearness, Rule};
use escena_player::raster::outline::{TOLERANCE, convex_turn, simplify};
use glam::{Affine2, Vec2, vec2};
use lyon_tessellation::math::point;
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use rustc_hash::FxHashSet;

/// The distance given for an edge that a shape does not have, which is too far to fade any pixel.
const FAR: f32 = 1e4;
/// How far triangles extend past an edge, to leave room for anti-aliasing.
const FRINGE: f32 = 0.6;
/// How far any shape may show past its outline, with its corners mitred and its box snapped.
pub const FADING: f32 = 5.0;
/// A disc up to this radius is drawn as one triangle. A software driver spends more on a second triangle than on the
/// wasted pixels.
const MOST_DOT_RADIUS: f32 = 6.0;
/// The triangle round a disc of radius 1.
const ROUND_A_DISC: [Vec2; 3] = [vec2(0.0, -2.0), vec2(1.7321, 1.0), vec2(-1.7321, 1.0)];

#[derive(Clone, Copy)]
pub struct Vertex {
    /// x, y, nearness, and the corner radius.
    place: [f32; 4],
    edges: [f32; 4],
    uv: [f32; 2],
    color: [u8; 4],
}

glium::implement_vertex!(Vertex, place normalize(false), edges normalize(false), uv normalize(false), color normalize(true));

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The colour that the next vertices get.
    pub color: Rgba,
    /// From device pixels to texture coordinates, if there is a texture.
    pub to_uv: Option<Affine2>,
    /// The nearness of the next vertices, over device pixels, if the depth buffer is in use.
    pub nearness: Option<Nearness>,
}

/// The offset of a corner that moves both of its edges by one pixel along these normals. A sharp corner moves less.
#[inline]
fn mitre(a: Vec2, b: Vec2) -> Vec2 {
    (a + b) / (1.0 + a.dot(b)).max(0.25)
}

impl Mesh {
    /// An empty mesh that reuses this one's buffers.
    pub fn emptied(mut self) -> Self {
        self.vertices.clear();
        self.indices.clear();
        Self { vertices: self.vertices, indices: self.indices, ..Self::default() }
    }

    #[inline]
    fn vertex(&mut self, at: Vec2, edges: [f32; 4], radius: f32) {
        let nearness = self
            .nearness
            .map_or(0.5, |Nearness { plane, limits }| plane.dot(at.extend(1.0)).max(limits[0]).min(limits[1]));
        let uv = self.to_uv.map_or([0.0; 2], |to_uv| to_uv.transform_point2(at).into());
        self.vertices.push(Vertex { place: [at.x, at.y, nearness, radius], edges, uv, color: self.color.0 });
    }

    /// Joins the next `count` vertices in a fan.
    #[inline]
    fn fan(&mut self, count: u32) {
        let first = self.vertices.len() as u32;
        for third in first + 2..first + count {
            self.indices.extend([first, third - 1, third]);
        }
    }

    /// A convex shape with hard edges.
    #[inline]
    pub fn hard(&mut self, corners: &[Vec2]) {
        self.fan(corners.len() as u32);
        for corner in corners {
            self.vertex(*corner, [FAR; 4], 0.0);
        }
    }

    /// A box whose first sides run `along` a unit vector. Its edge fades over `blur` pixels, at least one.
    #[inline]
    pub fn rounded(&mut self, center: Vec2, along: Vec2, half: Vec2, radius: f32, blur: f32) {
        let reach = half + FRINGE * blur;
        let sharpness = 1.0 / blur;
        let is_dot = half == Vec2::splat(radius) && reach.x < MOST_DOT_RADIUS;
        let corners: &[Vec2] = if is_dot {
            &ROUND_A_DISC.map(|corner| corner * reach)
        } else {
            &[-reach, vec2(reach.x, -reach.y), reach, vec2(-reach.x, reach.y)]
        };
        self.fan(corners.len() as u32);
        for &corner in corners {
            let edges = [half.x + corner.x, half.x - corner.x, half.y + corner.y, half.y - corner.y];
            self.vertex(center + along.rotate(corner), edges.map(|distance| distance * sharpness), radius * sharpness);
        }
    }

    /// Adds a triangle or a convex quadrilateral. `turn` is 1 if its corners run clockwise, and otherwise -1.
    #[inline]
    fn small<const N: usize>(&mut self, corners: [Vec2; N], turn: f32, grow: f32) {
        let inward: [Vec2; N] =
            std::array::from_fn(|edge| (corners[(edge + 1) % N] - corners[edge]).perp().normalize_or_zero() * turn);
        self.fan(N as u32);
        for index in 0..N {
            let at = corners[index] - mitre(inward[(index + N - 1) % N], inward[index]) * (grow + FRINGE);
            let distance = |edge: usize| if edge < N { inward[edge].dot(at - corners[edge]) + grow } else { FAR };
            self.vertex(at, [distance(0), distance(2), distance(1), distance(3)], 0.0);
        }
    }

    #[inline]
    fn triangle(&mut self, [a, b, c]: [Vec2; 3], grow: f32) {
        let area = (b - a).perp_dot(c - a);
        if area != 0.0 {
            self.small([a, b, c], area.signum(), grow);
        }
    }

    /// Fills an outline, with its edge moved outward by `grow`. The points are simplified in place.
    #[inline]
    pub fn fill(&mut self, points: &mut Vec<Vec2>, rule: Rule, grow: f32) {
        if points.len() > 4 {
            simplify(points);
        }
        if points.len() > 3 && points[0].abs_diff_eq(points[points.len() - 1], TOLERANCE) {
            points.pop();
        }
        let count = points.len();
        let first = points[0];
        // A face that has collapsed into a line still shows as one.
        if grow > 0.0 && points.windows(2).skip(1).all(|pair| (pair[0] - first).perp_dot(pair[1] - first).abs() < 0.01)
        {
            return self.stroke(points, (2.0 * grow).max(0.4), Ends::Flat);
        }
        let turn = |index: usize| {
            (points[index] - points[(index + count - 1) % count]).perp_dot(points[(index + 1) % count] - points[index])
        };
        match points[..] {
            [a, b, c] => self.triangle([a, b, c], grow),
            [a, b, c, d] if (0..4).all(|index| turn(index) * turn(0) > 0.0) => {
                self.small([a, b, c, d], turn(0).signum(), grow)
            }
            // Where a surface folds over, its small faces are concave or twisted. There are too many to tessellate, so
            // each becomes two triangles.
            [a, b, c, d] if grow > 0.0 && a.distance_squared(c).max(b.distance_squared(d)) < 400.0 => {
                self.triangle([a, b, c], grow);
                self.triangle([a, c, d], grow);
            }
            [_, _, _, ..] => self.polygon(points, rule, grow),
            _ => {}
        }
    }

    fn polygon(&mut self, points: &[Vec2], rule: Rule, grow: f32) {
        let turn = convex_turn(points);
        let mut inside = VertexBuffers::<Vec2, u32>::new();
        if let Some(side) = turn {
            inside.vertices.extend(points);
            inside.indices.extend(
                (2..points.len() as u32)
                    .flat_map(|third| if side > 0.0 { [0, third - 1, third] } else { [0, third, third - 1] }),
            );
        } else {
            let outline: Vec<_> = points.iter().map(|at| point(at.x, at.y)).collect();
            let options = if rule == Rule::EvenOdd { FillOptions::even_odd() } else { FillOptions::non_zero() };
            let mut builder =
                BuffersBuilder::new(&mut inside, |vertex: FillVertex| Vec2::from(vertex.position().to_array()))
                    .with_inverted_winding();
            // An outline that cannot be tessellated is left unfilled.
            _ = FillTessellator::new().tessellate_polygon(
                Polygon { points: &outline, closed: true },
                &options,
                &mut builder,
            );
        }
        // Moving vertices inward can fold a sliver over, which would show through a translucent colour.
        self.feather(&inside, if turn.is_some() || self.color.is_opaque() { 0.5 - grow } else { 0.0 }, grow);
    }

    /// Adds clockwise triangles, moved `inset` from their outline, and a fading strip all round.
    fn feather(&mut self, VertexBuffers { vertices, indices }: &VertexBuffers<Vec2, u32>, inset: f32, grow: f32) {
        let edges =
            || indices.chunks_exact(3).flat_map(|corners| [0, 1, 2].map(|at| (corners[at], corners[(at + 1) % 3])));
        let all: FxHashSet<_> = edges().collect();
        let outline: Vec<_> = edges().filter(|(from, to)| !all.contains(&(*to, *from))).collect();
        let mut normals = vec![[Vec2::ZERO; 2]; vertices.len()];
        for &(from, to) in &outline {
            let inward = (vertices[to as usize] - vertices[from as usize]).perp().normalize_or_zero();
            normals[from as usize][0] = inward;
            normals[to as usize][1] = inward;
        }
        let first = self.vertices.len() as u32;
        for (at, [a, b]) in vertices.iter().zip(normals) {
            self.vertex(*at + mitre(a, b) * inset, [FAR; 4], 0.0);
            self.vertex(*at + mitre(a, b) * inset, [inset + grow, FAR, FAR, FAR], 0.0);
            self.vertex(*at - mitre(a, b) * (0.5 + grow), [-0.5, FAR, FAR, FAR], 0.0);
        }
        self.indices.extend(indices.iter().map(|index| first + 3 * index));
        self.indices.extend(
            outline
                .iter()
                .map(|(from, to)| (first + 3 * from, first + 3 * to))
                .flat_map(|(a, b)| [a + 1, b + 1, b + 2, a + 1, b + 2, a + 2]),
        );
    }

    /// Strokes a line. Gentle corners are mitred within one strip. At a sharp one, two strips meet with round ends.
    pub fn stroke(&mut self, points: &mut Vec<Vec2>, width: f32, ends: Ends) {
        let half = width / 2.0;
        if ends == Ends::Closed {
            points.push(points[0]);
        }
        simplify(points);
        let count = points.len();
        if count < 2 {
            return self.rounded(
                points[0],
                Vec2::X,
                Vec2::splat(if ends == Ends::Flat { 0.0 } else { half }),
                half,
                1.0,
            );
        }
        let directions: Vec<_> = points.windows(2).map(|pair| (pair[1] - pair[0]).normalize_or(Vec2::X)).collect();
        let is_sharp = |a: Vec2, b: Vec2| a.dot(b) < if ends == Ends::Closed || half <= 0.8 { -0.1 } else { 0.8 };
        let seam = (ends == Ends::Closed && !is_sharp(directions[count - 2], directions[0]))
            .then(|| mitre(directions[count - 2].perp(), directions[0].perp()));
        let mut start = 0;
        for end in (1..count).filter(|end| *end == count - 1 || is_sharp(directions[end - 1], directions[*end])) {
            let seams = [seam.filter(|_| start == 0), seam.filter(|_| end == count - 1)];
            self.strip(
                &points[start..=end],
                &directions[start..end],
                half,
                if ends == Ends::Flat { 0.0 } else { half },
                seams,
            );
            start = end;
        }
    }

    /// Adds a part of a stroke that has no sharp corner. Where `seams` gives a mitre for an end, that end has no cap,
    /// and joins the other end of the closed stroke.
    fn strip(&mut self, points: &[Vec2], directions: &[Vec2], half: f32, cap: f32, seams: [Option<Vec2>; 2]) {
        let last = points.len() - 1;
        let reach = half + FRINGE;
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let [before, after] = seams.map(|seam| if seam.is_some() { FAR } else { cap });
        let first = self.vertices.len() as u32;
        let mut along = 0.0;
        for (index, &point) in points.iter().enumerate() {
            along += if index > 0 { point.distance(points[index - 1]) } else { 0.0 };
            let direction = directions[index.min(last - 1)];
            let (past, across) = match seams[usize::from(index > 0)] {
                _ if index > 0 && index < last => (0.0, mitre(directions[index - 1].perp(), direction.perp())),
                Some(seam) => (0.0, seam),
                None => ((cap + FRINGE) * if index == 0 { -1.0 } else { 1.0 }, direction.perp()),
            };
            for side in [-reach, reach] {
                self.vertex(
                    point + direction * past + across * side,
                    [half + side, half - side, before + along + past, after + length - along - past],
                    cap,
                );
            }
        }
        self.indices.extend(
            (0..last as u32)
                .map(|segment| first + 2 * segment)
                .flat_map(|at| [at, at + 1, at + 2, at + 1, at + 3, at + 2]),
        );
    }
}
