//! The panel, driven as a window would drive it, and read through its outline.

use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Language, Sources};
use escena_lang::primitives::Rgba;
use escena_lang::scene::keystroke::Keystroke;
use glam::{Vec2, vec2};

use crate::outline::{Item, Thing};
use crate::paint::Typesetter;
use crate::{Audience, Button, IfUnsaved, Input, Player, QuietHost, Setup};

struct Window(Player);

impl Window {
    fn for_pupil(text: &str) -> Self {
        let assets = Assets::without_files();
        let setup = Setup {
            host: Rc::new(QuietHost::default()),
            typesetter: Typesetter::new(assets.fonts.clone()).into(),
            assets,
            language: Language::English,
            script: Sources::default(),
            name: "a.scene".into(),
            index: 0,
            seed: 1,
            audience: Audience::Author,
        };
        let window = Self(Player::new(setup, text));
        assert_eq!(window.0.errors(), []);
        window
    }

    fn new(text: &str) -> Self {
        let mut window = Self::for_pupil(text);
        window.0.allow_inspector(|| 0.0);
        window
    }

    fn key(&mut self, name: &str) -> &mut Self {
        let stroke = Keystroke::parse(name).unwrap();
        self.0.input(Input::Key(stroke));
        self.0.input(Input::KeyUp(stroke));
        self
    }

    fn enter(&mut self, line: &str) -> &mut Self {
        self.click("Try ");
        for character in line.chars() {
            self.0.input(Input::Key(Keystroke::of_character(character)));
        }
        self.key("Enter")
    }

    fn items(&mut self) -> Vec<Item> {
        self.0.wait(100.0);
        self.0.take_diagnostics();
        self.0.take_log();
        self.0.frame(self.0.whole_size(), Vec2::ZERO, Rgba::WHITE);
        let is_wanted = |item: &Item| matches!(item.id.thing, Thing::Inspector(_) | Thing::Notice);
        let items = self.0.outline().into_iter().filter(is_wanted);
        items.flat_map(|item| [item.children.clone(), vec![item]].concat()).collect()
    }

    fn has(&mut self, start: &str) -> bool {
        self.items().iter().any(|item| item.name.starts_with(start))
    }

    #[track_caller]
    fn shows(&mut self, start: &str) -> &mut Self {
        assert!(
            self.has(start),
            "no {start:?} in {:#?}",
            self.items().iter().map(|item| &item.name).collect::<Vec<_>>()
        );
        self
    }

    #[track_caller]
    fn click(&mut self, start: &str) -> &mut Self {
        let item = self.shows(start).items().into_iter().find(|item| item.name.starts_with(start)).unwrap();
        for input in [Input::Move(item.rect.center()), Input::Press(Button::Left), Input::Release(Button::Left)] {
            self.0.input(input);
        }
        self
    }

    fn number(&self, name: &str) -> f64 {
        self.0.dump()[name].number()
    }
}

const SCENE: &str = "Scene width=400 height=300
E_01 scale=50
A_01 score := 3
A_02 id=double expression=2*score
A_03 bump() { score += 1; _Print_('now', score); return score }
G_01 type=point family=k k.count=3 expression=(k,1) size=8
";

#[test]
fn f12_opens_it_for_an_author_alone_and_once_however_long_it_is_held() {
    assert_eq!(Window::for_pupil(SCENE).key("F12").0.whole_size(), vec2(400.0, 300.0));
    let mut window = Window::new(SCENE);
    for _ in 0..4 {
        window.0.input(Input::Key(Keystroke::parse("F12").unwrap()));
    }
    assert_eq!(window.0.whole_size(), vec2(770.0, 460.0));
    assert_eq!(window.click("Close").0.whole_size(), vec2(400.0, 300.0));
}

#[test]
fn a_scene_that_names_f12_gets_it_and_ctrl_still_opens_the_panel() {
    for taker in ["K_01 key=F12 do=\"score = 9\"", "Scene on-key=\"if (key.name == 'F12') { score = 9 }\""] {
        let mut window = Window::new(&format!("{SCENE}{taker}\n"));
        assert!(!window.key("F12").has("Values"));
        window.key("Ctrl+F12").shows("score = 9");
    }
}

#[test]
fn values_are_live_and_filtered_and_follow_a_reload() {
    let mut window = Window::new(SCENE);
    window.key("F12").shows("score = 3").shows("double = 6");
    window.enter("score = 10").shows("Done").shows("double = 20");
    window.enter("bump()").shows("11").shows("now 11");
    window.0.reload(&SCENE.replace("2*score", "3*score+lost"), IfUnsaved::Ask);
    window.shows("double = 33").shows("Line 4: `lost` is read but never set");
    window.0.reload(SCENE, IfUnsaved::Ask);
    assert!(!window.has("Line 4"));
    assert!(!window.click("Filter").key("D").shows("double = 22").has("score = 11"));
}

#[test]
fn a_line_that_only_asks_changes_nothing_and_one_that_fails_is_undone() {
    let (mut looked_at, mut left_alone) = (Window::new(SCENE), Window::new(SCENE));
    looked_at
        .key("F12")
        .enter("rnd + score == 2")
        .enter("scoer + 1")
        .shows("The scene has no `scoer`. Did you mean `score`");
    looked_at.enter("2 +* 3").enter("score = 50; v = zeros(10^9)").shows("score = 3");
    left_alone.key("F12");
    for window in [&mut looked_at, &mut left_alone] {
        window.enter("score = rnd");
    }
    assert!(looked_at.number("score") < 1.0 && looked_at.number("score") == left_alone.number("score"));
}

#[test]
fn pointing_gives_the_line_the_copy_and_the_place() {
    let mut window = Window::new(SCENE);
    window.key("F12").0.input(Input::Move(vec2(300.0, 100.0)));
    window.shows("G_01, line 6, k = 2").shows("(2, 1) in units, (300, 100) in pixels");
}

#[test]
fn a_pause_stops_the_scenes_clock_and_a_step_is_one_step() {
    let animation = "Animation auto=yes delay=40 while=1 do=\"score += 1; at = scene.time\"\n";
    let mut window = Window::new(&format!("{SCENE}{animation}"));
    window.key("F12").click("Time").click("Pause").shows("Animation, line 7");
    let (score, at) = (window.number("score"), window.number("at"));
    window.0.wait(5000.0);
    window.click("One step").0.wait(5000.0);
    assert_eq!(window.number("score"), score + 1.0);
    assert!((window.number("at") - at - 0.04).abs() < 1e-9);
    window.key("F12").0.wait(400.0);
    assert_eq!(window.number("score"), score + 11.0);
}

#[test]
fn a_blank_scene_says_so_until_it_draws_and_opens_on_its_graphics() {
    let blank = SCENE.replace("size=8", "size=8 draw-if=score>5") + "K_01 key=a do=\"score = 9\"\n";
    assert!(!Window::new(SCENE).has("None of") && !Window::for_pupil(&blank).has("None of"));
    let mut window = Window::new(&blank);
    window.0.wait(60_000.0);
    assert!(!window.shows("None of this scene's graphics can be seen. Press F12").key("a").has("None of"));
    Window::new(&blank).key("F12").shows("G_01, line 6: draw-if is false: score>5, where score = 3");
}
