//! A pixel leads back to the line of the entry that drew it.

use std::rc::Rc;

use glam::vec2;

use super::picking::span_at;
use super::{Held, List, Painter, Typesetter, Ui};
use crate::assets::Assets;
use crate::diagnostic::{Language, Report};
use crate::primitives::{Rect, Rgba};
use crate::scene;
use crate::stage::Stage;
use crate::stage::controls::refresh_controls;

struct Painted {
    stage: Stage,
    painter: Painter,
}

impl Painted {
    fn new(text: &str) -> Self {
        let assets = Rc::new(Assets::without_files());
        let scene = scene::load("a", text, 0, &assets, Language::English, &mut Report::default()).ok().unwrap();
        let typesetter = Rc::new(Typesetter::new(assets.fonts.clone()));
        let mut stage = Stage::new(scene.into(), assets, 0).unwrap();
        crate::stage::startup::start(&mut stage, true, false).unwrap();
        let painter = Painter::new(&stage, typesetter, Language::English);
        let mut painted = Self { stage, painter };
        painted.pass();
        painted
    }

    fn pass(&mut self) {
        self.stage.run_auxiliaries().unwrap();
        refresh_controls(&mut self.stage).unwrap();
        self.painter.paint(&mut self.stage, Held::default()).unwrap();
    }

    fn list(&self) -> List {
        self.painter.compose(&self.stage, 0, &Ui::default(), &|_| None)
    }

    fn line_at(&self, x: f32, y: f32) -> Option<usize> {
        span_at(&self.list(), vec2(x, y)).map(|span| self.stage.scene.sources.place(span).line)
    }
}

#[test]
fn a_pixel_of_a_plane_leads_to_its_topmost_entry() {
    let painted = Painted::new(
        "Scene width=400 height=300
E_01 id=plane x=100 y=0 width=300 height=300 border_width=2 border_radius=10
G_01 type=rectangle abs_coord=yes expression=(20,20,200,60) fill=red
G_02 type=point abs_coord=yes family=k k.count=3 expression=(50+50*k,50) size=10
G_03 type=point abs_coord=yes expression=(100,50) size=20 draw-if=0
G_04 type=text expression=(20,120) text=Hello
C_01 id=go type=button region=interior expression=(20,200,80,30)
C_02 id=p type=graphic expression=(0,0) size=8
",
    );
    let expected = [
        ((380.0, 280.0), Some(2)),
        ((175.0, 50.0), Some(3)),
        ((150.0, 50.0), Some(4)),
        ((200.0, 50.0), Some(4)),
        ((135.0, 130.0), Some(6)),
        ((150.0, 215.0), Some(7)),
        ((250.0, 150.0), Some(8)),
        ((50.0, 150.0), None),
    ];
    for ((x, y), line) in expected {
        assert_eq!(painted.line_at(x, y), line, "at {x},{y}");
    }
}

#[test]
fn a_pixel_of_a_3d_space_leads_to_the_nearest_graphic_in_every_order() {
    for order in ["sort", "painter", "depth"] {
        let painted = Painted::new(&format!(
            "Scene width=400 height=400
E_01 id=room type=R3 render={order} scale=50
S_01 type=box width=1 length=1 height=1 inipos=(3,0,0)
S_02 type=box width=1 length=4 height=4
S_03 type=text expression=(10,10) text=Hello
"
        ));
        let lines = [(200.0, 200.0), (280.0, 200.0), (25.0, 20.0), (390.0, 390.0)].map(|(x, y)| painted.line_at(x, y));
        assert_eq!(lines, [3, 4, 5, 2].map(Some), "{order}");
    }
}

#[test]
fn a_trace_leads_to_the_graphic_that_left_it() {
    let mut painted = Painted::new(
        "Scene width=400 height=100
E_01 id=plane
A_01 n := 0
A_02 next() { n = n + 1; return n }
G_01 type=point abs_coord=yes expression=(60*next(),20) size=5 trace=red
",
    );
    // The first pass leaves no trace. The second evaluates the point for its trace, and then again.
    painted.pass();
    assert_eq!([60.0, 120.0, 180.0].map(|x| painted.line_at(x, 20.0)), [2, 5, 5].map(Some));
}

#[test]
fn what_the_player_draws_over_a_scene_has_no_entry() {
    let mut list =
        Painted::new("Scene width=200 height=100\nE_01 id=plane\nC_01 id=n type=spinner region=south\n").list();
    assert!(span_at(&list, vec2(20.0, 20.0)).is_some());
    list.rect(Rect::new(0.0, 0.0, 50.0, 50.0), Rgba::WHITE);
    assert_eq!(span_at(&list, vec2(20.0, 20.0)), None);
}
