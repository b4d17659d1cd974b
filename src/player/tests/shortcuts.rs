//! Random scenes give the same values and pictures with the shortcuts as without them.

use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Language, Span};
use escena_lang::scene;
use escena_vm::{Data, shortcuts};
use proptest::prelude::*;

use super::drawings;
use crate::paint::{Held, List, Painter, Typesetter, Ui, changes};
use crate::stage::{Stage, startup};

struct Playing {
    stage: Stage,
    painter: Painter,
}

impl Playing {
    fn new(text: &str, typesetter: &Rc<Typesetter>) -> Self {
        let assets = Rc::new(Assets::without_files());
        let (scene, report) = scene::load("", text, 0, &assets, Language::English);
        assert!(!report.has_errors());
        let mut stage = Stage::new(scene.into(), assets, 1).unwrap();
        startup::start(&mut stage, true, &[]).unwrap();
        Self { painter: Painter::new(&stage, typesetter.clone(), Language::English), stage }
    }

    /// Calls the scene's `change`, and makes a pass. Gives all that can be told of the state, and the picture.
    fn pass(&mut self, change: u32) -> (String, List) {
        let Self { stage, painter } = self;
        stage.vm.refuel();
        stage.vm.call("change", &[Data::Number(change.into())], Span::default()).unwrap();
        let fault = stage
            .run_auxiliaries()
            .and_then(|()| crate::live::lay_out_and_paint(stage, painter, Held::default()))
            .err();
        let warnings = stage.vm.diagnostics().take();
        let state = format!("{fault:?} {warnings:?} {:?} {:?}", stage.vm.dump(), stage.vm.peek_seed());
        (state, painter.compose(stage, 0, &Ui::default(), &|_| None))
    }
}

fn typesetter() -> Rc<Typesetter> {
    Typesetter::new(Assets::without_files().fonts.clone()).into()
}

/// How many steps the first pass of a scene takes, and then the fourth.
fn steps_of(entries: &str) -> [i64; 2] {
    let mut playing = Playing::new(&format!("E_1 grid=no axes=no\nA_1 change(m) := 0\n{entries}"), &typesetter());
    let steps = [(); 4].map(|()| {
        playing.pass(0);
        playing.stage.vm.steps_used()
    });
    [steps[0], steps[3]]
}

#[test]
fn heavy_work_is_sliced_and_then_reused() {
    let heavy = "A_2 start { text = 'sin(a)*cos(a)*exp(a)*x' }\nA_3 f(x) := _Eval_(text)\nA_4 once { f(1) }\n";
    let kinds = [
        "G_1 type=point family=k k.count=1000 expression=(f(k),f(k)+f(k+1))",
        "G_1 type=curve t.steps=1000 expression=(f(t),f(t)+f(t+1))",
        "G_1 type=equation expression=y=f(x)+f(x)+f(x+1)",
        "E_2 id=b type=3D\nS_1 space=b type=curve Nu=1000 expression=\"x=f(u)+f(u+1); y=f(u)+f(u+2); z=f(u)+f(u+3)\"",
    ];
    for graphic in kinds {
        let [first, later] = steps_of(&format!("{heavy}{graphic}"));
        let [plain, _] = shortcuts::without(|| steps_of(&format!("{heavy}{graphic}")));
        assert!(2 * first < plain && 100 * later < plain, "{graphic}: {first} and {later} against {plain}");
    }
}

#[test]
fn a_matrix_that_is_stored_between_samples_is_seen_by_the_next() {
    let text = "A_1 id=A matrix=yes columns=1 rows=1 expression=\"A[0,0]=1\"\nA_2 id=M matrix=yes columns=1 rows=1
A_3 grow(M) { M = M + A; return 1 }\nA_4 more() { M = M + A; return 1 }\nA_5 change(m) := 0
G_1 type=point family=k k.count=99 draw-if=CALL expression=(k/9,seen:=M[0,0]+M.filas)";
    for call in ["more()", "grow(M)"] {
        let state = || Playing::new(&text.replace("CALL", call), &typesetter()).pass(0).0;
        assert_eq!(state(), shortcuts::without(state));
    }
}

#[test]
fn a_branch_that_no_sample_takes_costs_next_to_nothing() {
    let sines: Vec<_> = (1..40).map(|k| format!("sin({k}*t)")).collect();
    let [guarded, _] =
        steps_of(&format!("G_1 type=curve t.steps=5000 expression=\"(t, t > 50 ? {} : 1)\"", sines.join("+")));
    let [bare, _] = steps_of("G_1 type=curve t.steps=5000 expression=(t,t+1)");
    assert!(2 * guarded < 3 * bare, "{guarded} against {bare}");
}

proptest! {
    #![proptest_config(super::forms::config(150))]

    /// A change past the last that the scene knows is none.
    #[test]
    fn shortcuts_change_nothing(text in drawings::drawing(), changes in prop::collection::vec(0..22_u32, 10)) {
        let typesetter = typesetter();
        let mut quick = Playing::new(&text, &typesetter);
        let mut plain = shortcuts::without(|| Playing::new(&text, &typesetter));
        for change in changes {
            let (state, picture) = quick.pass(change);
            let (plain_state, plain_picture) = shortcuts::without(|| plain.pass(change));
            prop_assert_eq!(state, plain_state);
            prop_assert_eq!(changes::between(&picture, &plain_picture), None);
        }
    }
}
