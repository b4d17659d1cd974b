//! Seeded properties of the constructions.

use glam::{DVec2, dvec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn point() -> impl Strategy<Value = DVec2> {
    (-10.0..10.0, -10.0..10.0).prop_map(|(x, y)| dvec2(x, y))
}

fn triangle() -> impl Strategy<Value = [DVec2; 3]> {
    [point(), point(), point()].prop_filter("too thin", |corners| area(corners) > 1.0)
}

fn meet(first: Line, second: Line) -> DVec2 {
    crossings(&Figure::Line(first), &Figure::Line(second)).unwrap()[0].unwrap()
}

fn whole(from: DVec2, to: DVec2) -> Figure {
    Figure::Line(Line::along(from, to - from).unwrap())
}

fn gap(figure: &Figure, point: DVec2) -> f64 {
    figure.nearest(point).distance(point)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(28), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_centroid_is_a_third_of_the_way_along_eulers_line([a, b, c] in triangle()) {
        let circumcenter = meet(bisector(Line::segment(a, b)).unwrap(), bisector(Line::segment(b, c)).unwrap());
        let orthocenter = meet(Line::along(a, (c - b).perp()).unwrap(), Line::along(b, (c - a).perp()).unwrap());
        prop_assert!(circumcenter.lerp(orthocenter, 1.0 / 3.0).distance((a + b + c) / 3.0) < 1e-6);
        prop_assert!(circle_through([a, b, c]).unwrap().center.distance(circumcenter) < 1e-6);
    }

    #[test]
    fn the_incentre_is_as_far_from_each_side_as_area_and_perimeter_say([a, b, c] in triangle()) {
        let incenter = meet(angle_bisector([b, a, c]).unwrap(), angle_bisector([a, b, c]).unwrap());
        let radius = 2.0 * area(&[a, b, c]) / perimeter(&[a, b, c]);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            prop_assert!((gap(&Figure::Line(Line::segment(from, to)), incenter) - radius).abs() < 1e-7);
        }
        prop_assert!(angle_bisector([b, a, c]).unwrap().share_of(incenter) > 0.0);
        let angles = [[b, a, c], [a, b, c], [a, c, b]].map(|points| angle(points).unwrap());
        prop_assert!((angles.iter().sum::<f64>() - 180.0).abs() < 1e-9);
    }

    #[test]
    fn a_tangent_touches_once_and_at_a_right_angle(center in point(), from in point(), share in 0.05..0.95) {
        let circle = Circle { center, radius: share * center.distance(from) };
        for (tangent, side) in tangents(circle, from).unwrap().into_iter().zip([1.0, -1.0]) {
            let touches = crossings(&Figure::Line(tangent), &Figure::Circle(circle)).unwrap();
            let touch = touches[0].unwrap();
            prop_assert!(touch.distance(touches[1].unwrap()) < 1e-9);
            prop_assert!((angle([center, touch, from]).unwrap() - 90.0).abs() < 1e-6);
            prop_assert!(side * (from - center).perp_dot(touch - center) > 0.0);
        }
    }

    #[test]
    fn each_of_two_intersections_moves_smoothly_through_a_whole_turn(center in point(), reach in 0.5..1.9, start in 0.0..7.0) {
        let fixed = Figure::Circle(Circle { center, radius: 2.0 });
        let at_step = |step: u32| {
            let moving = center + reach * DVec2::from_angle(start + f64::from(step) / 50.0);
            let others = [Figure::Circle(Circle { center: moving, radius: 2.0 }), whole(moving, center + dvec2(0.1, 0.0))];
            others.map(|other| crossings(&fixed, &other).unwrap()).concat()
        };
        for step in 0..320 {
            for (before, after) in at_step(step).into_iter().zip(at_step(step + 1)) {
                prop_assert!(before.unwrap().distance(after.unwrap()) < 0.2 && gap(&fixed, after.unwrap()) < 1e-9);
            }
        }
    }

    #[test]
    fn a_figure_is_read_back_from_its_rows([a, b, c] in triangle(), goes_on: [bool; 2]) {
        let (line, circle) = (Line { from: a, to: b, goes_on }, Circle { center: a, radius: 2.5 });
        for figure in [Figure::Point(a), Figure::Line(line), Figure::Circle(circle), Figure::Polygon(vec![a, b, c])] {
            let rows = figure.rows();
            prop_assert_eq!(Figure::of_rows(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>()), Some(figure));
        }
    }
}

#[test]
fn what_does_not_exist_says_why() {
    let (origin, unit) = (DVec2::ZERO, Circle { center: DVec2::ZERO, radius: 1.0 });
    let high = whole(dvec2(0.1, 2.0), dvec2(0.4, 2.0));
    assert_eq!(crossings(&whole(origin, DVec2::X), &high), Err(Absence::Parallel));
    assert_eq!(crossings(&Figure::Circle(unit), &high), Err(Absence::Apart));
    assert_eq!(circle_through([origin, dvec2(0.1, 0.3), dvec2(0.2, 0.6)]), Err(Absence::Aligned));
    assert_eq!(tangents(unit, dvec2(0.5, 0.0)), Err(Absence::Inside));
    assert_eq!(bisector(Line::segment(DVec2::X, DVec2::X)), Err(Absence::SamePoint));
}

#[test]
fn a_line_through_a_corner_meets_a_polygon_there_once() {
    let square = Figure::Polygon(vec![DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]);
    assert_eq!(crossings(&square, &whole(DVec2::ZERO, DVec2::ONE)), Ok(vec![Some(DVec2::ZERO), Some(DVec2::ONE)]));
}
