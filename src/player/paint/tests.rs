//! A pixel leads back to the line of the graphic that drew it, and to its copy.

use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::Language;
use escena_lang::scene;
use glam::vec2;

use super::{Held, Painter, Typesetter};
use crate::stage::Stage;
use crate::stage::controls::refresh_controls;

struct Painted {
    stage: Stage,
    painter: Painter,
}

impl Painted {
    fn new(text: &str) -> Self {
        let assets = Rc::new(Assets::without_files());
        let (scene, report) = scene::load("a", text, 0, &assets, Language::English);
        assert!(!report.has_errors());
        let typesetter = Rc::new(Typesetter::new(assets.fonts.clone()));
        let mut stage = Stage::new(scene.into(), assets, 0).unwrap();
        crate::stage::startup::start(&mut stage, true, &[]).unwrap();
        let painter = Painter::new(&stage, typesetter, Language::English);
        let mut painted = Self { stage, painter };
        painted.pass();
        painted
    }

    fn pass(&mut self) {
        self.stage.run_auxiliaries().unwrap();
        refresh_controls(&mut self.stage).unwrap();
        crate::live::lay_out_and_paint(&mut self.stage, &mut self.painter, Held::default()).unwrap();
    }

    fn line_and_value_at(&mut self, x: f32, y: f32) -> Option<(usize, f64)> {
        let survey = self.painter.survey(&mut self.stage, || 0.0);
        let (finding, copy) = survey.at(vec2(x, y))?;
        Some((self.stage.scene.sources.place(finding.span).line, finding.value_of(copy)))
    }
}

#[test]
fn a_pixel_of_a_plane_leads_to_its_topmost_entry() {
    let mut painted = Painted::new(
        "Scene width=400 height=300
E_01 id=plane x=100 y=0 width=300 height=300 border_width=2 border_radius=10
G_01 type=rectangle abs_coord=yes expression=(20,20,200,60) fill=red
G_02 type=point abs_coord=yes family=k k.count=3 expression=(50+50*k,50) size=10
G_03 type=point abs_coord=yes expression=(100,50) size=20 draw-if=0
G_04 type=text expression=(20,120) text=Hello
G_05 type=rectangle abs_coord=yes expression=(0,0,300,300) fill=ff000000 width=0
",
    );
    let expected = [
        ((380.0, 280.0), None),
        ((175.0, 50.0), Some((3, 0.0))),
        ((150.0, 50.0), Some((4, 0.0))),
        ((200.0, 50.0), Some((4, 1.0))),
        ((135.0, 130.0), Some((6, 0.0))),
        ((50.0, 150.0), None),
    ];
    for ((x, y), line) in expected {
        assert_eq!(painted.line_and_value_at(x, y), line, "at {x},{y}");
    }
}

#[test]
fn a_pixel_of_a_3d_space_leads_to_the_nearest_graphic_in_every_order() {
    for order in ["sort", "painter", "depth"] {
        let mut painted = Painted::new(&format!(
            "Scene width=400 height=400
E_01 id=room type=R3 render={order} scale=50
S_01 type=box width=1 length=1 height=1 family=k k.count=3 inipos=(k%2*3,0,0)
S_02 type=box width=1 length=4 height=4
S_03 type=text expression=(10,10) text=Hello
"
        ));
        let places = [(200.0, 200.0), (280.0, 200.0), (25.0, 20.0), (390.0, 390.0)];
        let found = places.map(|(x, y)| painted.line_and_value_at(x, y));
        assert_eq!(found, [Some((3, 1.0)), Some((4, 0.0)), Some((5, 0.0)), None], "{order}");
    }
}

#[test]
fn random_graphics_are_found_where_the_last_pass_drew_them() {
    let mut painted = Painted::new(
        "Scene width=400 height=300
A_01 last := 0
G_01 type=point abs_coord=yes family=k k.count=5 expression=(last := 400*rnd, 20+50*k) size=3
",
    );
    painted.pass();
    let x = painted.stage.vm.stored_number("last").unwrap() as f32;
    assert_eq!(painted.line_and_value_at(x, 220.0), Some((3, 4.0)));
}
