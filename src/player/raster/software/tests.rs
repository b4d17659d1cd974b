use escena_lang::primitives::Rgba;
use glam::{Vec3, vec2, vec3};

use super::*;
use crate::paint::Nearness;

const SIDE: usize = 100;
const SIZE: Vec2 = Vec2::splat(SIDE as f32);
const RED: Rgba = Rgba::rgb(0xff0000);
const BLUE: Rgba = Rgba::rgb(0x0000ff);

/// A rasteriser that has drawn what `add` puts in a list.
fn drawn(add: impl FnOnce(&mut List)) -> Rasterizer {
    let mut list = List::new(SIZE);
    add(&mut list);
    let mut rasterizer = Rasterizer::default();
    rasterizer.start(SIZE);
    for draw in &list.draws {
        assert!(rasterizer.draw(&list, draw, Placing::filling(SIZE, 1.0)));
    }
    rasterizer
}

fn pixels(mut rasterizer: Rasterizer) -> Vec<Rgba> {
    rasterizer.finish().as_chunks().0.iter().copied().map(Rgba).collect()
}

#[track_caller]
fn assert_area(expected: f32, add: impl FnOnce(&mut List)) {
    let area: f32 = pixels(drawn(add)).iter().map(|pixel| f32::from(pixel.0[3]) / 255.0).sum();
    assert!((area / expected - 1.0).abs() < 0.02, "{area} is not {expected}");
}

fn points(pairs: &[(f32, f32)]) -> Vec<Vec2> {
    pairs.iter().copied().map(Vec2::from).collect()
}

#[test]
fn each_shape_covers_its_area() {
    assert_area(314.2, |list| list.disc(vec2(30.3, 40.6), 10.0, RED));
    assert_area(78.5, |list| list.disc(Vec2::ZERO, 10.0, RED));
    assert_area(800.0, |list| list.fill(&points(&[(10.2, 10.0), (50.2, 10.0), (20.0, 50.0)]), Rule::NonZero, RED));
    let arrowhead = points(&[(10.0, 10.0), (90.0, 50.0), (10.0, 90.0), (50.0, 50.0)]);
    assert_area(1600.0, |list| list.fill(&arrowhead, Rule::NonZero, RED));
    assert_area(150.0, |list| list.stroke(&points(&[(10.0, 10.0), (40.0, 50.0)]), 3.0, Ends::Flat, RED));
    assert_area(200.0, |list| list.stroke(&points(&[(-9e3, 20.3), (9e3, 20.3)]), 2.0, Ends::Round, RED));
    assert_area(28.3, |list| list.stroke(&points(&[(20.0, 20.0), (20.0, 20.0)]), 6.0, Ends::Round, RED));
}

#[test]
fn a_translucent_line_is_no_darker_where_it_crosses_itself() {
    let line = points(&[(10.0, 10.0), (90.0, 90.0), (90.0, 10.0), (10.0, 90.0)]);
    let pixels = pixels(drawn(|list| list.stroke(&line, 6.0, Ends::Round, RED.faded(0.5))));
    assert_eq!(pixels[50 * SIDE + 50], RED.faded(0.5));
}

fn sloping(plane: Vec3) -> Nearness {
    Nearness { plane, limits: [0.0, 1.0] }
}

#[test]
fn faces_that_cross_hide_each_other_and_what_is_laid_behind_them() {
    let mut rasterizer = drawn(|list| {
        list.depth(Depth::Clear);
        for (plane, color) in [(vec3(0.01, 0.0, 0.0), RED), (vec3(-0.01, 0.0, 1.0), BLUE)] {
            list.depth(Depth::Write(sloping(plane)));
            list.fill(&list.bounds.corners(), Rule::NonZero, color);
        }
        list.depth(Depth::Test(sloping(vec3(0.0, 0.0, 0.6))));
    });
    rasterizer.overlay(Rect::new(0.0, 1.0, SIZE.x, 1.0), &[255; 4 * SIDE]);
    let pixels = pixels(rasterizer);
    assert_eq!([49, 50].map(|x| pixels[x]), [BLUE, RED]);
    assert_eq!([10, 50, 90].map(|x| pixels[SIDE + x]), [BLUE, Rgba::WHITE, RED]);
}

#[test]
fn a_crowd_of_small_shapes_is_rasterized_and_a_few_are_not() {
    let area_for = |count: usize| {
        let mut list = List::new(SIZE);
        for _ in 0..count {
            list.disc(vec2(50.0, 50.0), 2.0, RED);
        }
        let placing = Placing::filling(2.0 * SIZE, 2.0);
        let stretch = stretch_from(&list, 0, placing);
        assert_eq!(stretch.draws, 0..count);
        assert_eq!(pixel_bounds(&list, &list.draws[0], placing), Rect::new(95.0, 95.0, 10.0, 10.0));
        stretch.rasterized
    };
    assert_eq!(area_for(10), None);
    assert_eq!(area_for(1000), Some(Rect::new(95.0, 95.0, 10.0, 10.0)));
}

proptest::proptest! {
    #[test]
    fn no_outline_makes_it_panic(pairs: Vec<(f32, f32)>, width: f32, shrink in 0..40) {
        let outline: Vec<_> = points(&pairs).into_iter().map(|point| point / 10f32.powi(shrink)).take(7).collect();
        drawn(|list| {
            list.fill_grown(&outline, Rule::EvenOdd, 0.35, RED);
            list.stroke(&outline, width, Ends::Closed, RED);
        });
    }
}
