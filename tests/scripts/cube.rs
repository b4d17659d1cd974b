//! The cube's scene, against a model that permutes rows and columns of faces and knows no geometry.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::support::Desk;

const SCENE: &str = "cube.scene";
const FACES: &str = "URFDLB";

struct Model {
    n: usize,
    stickers: Vec<char>,
}

impl Model {
    fn new(n: usize) -> Self {
        Self { n, stickers: FACES.chars().flat_map(|face| std::iter::repeat_n(face, n * n)).collect() }
    }

    fn turn(&mut self, face: char, quarters: i32) {
        let (n, last) = (self.n, self.n - 1);
        let at = |face: char, row: usize, column: usize| (FACES.find(face).unwrap() * n + row) * n + column;
        for _ in 0..quarters.rem_euclid(4) {
            let before = self.stickers.clone();
            for i in 0..n {
                (0..n).for_each(|j| self.stickers[at(face, j, last - i)] = before[at(face, i, j)]);
                let ring = match face {
                    'U' => [at('F', 0, i), at('L', 0, i), at('B', 0, i), at('R', 0, i)],
                    'D' => [at('F', last, i), at('R', last, i), at('B', last, i), at('L', last, i)],
                    'R' => [at('F', i, last), at('U', i, last), at('B', last - i, 0), at('D', i, last)],
                    'L' => [at('F', i, 0), at('D', i, 0), at('B', last - i, last), at('U', i, 0)],
                    'F' => [at('U', last, i), at('R', i, 0), at('D', 0, last - i), at('L', last - i, last)],
                    _ => [at('U', 0, i), at('L', last - i, 0), at('D', last, last - i), at('R', i, last)],
                };
                (0..4).for_each(|step| self.stickers[ring[(step + 1) % 4]] = before[ring[step]]);
            }
        }
    }

    fn after(n: usize, turns: &[(char, i32)]) -> String {
        let mut model = Self::new(n);
        turns.iter().for_each(|(face, quarters)| model.turn(*face, *quarters));
        model.stickers.into_iter().collect()
    }
}

fn sized(n: usize) -> Desk {
    let desk = Desk::with("scenes/cube");
    desk.edit(SCENE, SCENE, "n := 3", &format!("n := {n}"));
    desk
}

fn queue(turns: &[(char, i32)]) -> String {
    turns.iter().map(|(face, quarters)| format!("do turn('{face}', {quarters})\n")).collect::<String>()
        + &format!("expect busy\nwait {}\nexpect not busy\n", 270 * turns.len())
}

#[test]
fn random_turns_agree_with_the_model_and_their_inverse_solves() {
    assert_eq!(Model::after(3, &[('R', 1)]), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
    for (n, count) in [(2, 20), (3, 30), (4, 14), (7, 8)] {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(n as u64);
        let turns: Vec<_> = (0..count)
            .map(|_| {
                (FACES.as_bytes()[random.random_range(0..6)].into(), [-3, -2, -1, 1, 2, 5][random.random_range(0..6)])
            })
            .collect();
        let inverse: Vec<_> = turns.iter().rev().map(|(face, quarters)| (*face, -quarters)).collect();
        let script = format!(
            "expect solved and not cheer\n{}print facelets()\nexpect not solved\n{}expect solved and cheer",
            queue(&turns),
            queue(&inverse)
        );
        assert_eq!(sized(n).play(SCENE, &script), [json!(Model::after(n, &turns))], "n = {n}");
    }
}

#[test]
fn r_u_comes_back_after_105_times_and_no_sooner() {
    let script = "do seconds = 0\ndo for (k = 1 .. 35) { play('R U') }\nwait 1200\nexpect not solved and not busy\ndo for (k = 1 .. 70) { play('R U') }\nwait 2400\nexpect solved and moves=210";
    sized(3).play(SCENE, script);
}

#[test]
fn a_scramble_never_repeats_an_axis_and_the_clock_waits_for_the_first_turn() {
    let script = "key d\ntype 200\nkey Enter\nkey Enter\nprint append(vector(move), queue)\ndo finish()\nwait 1000\nexpect clock=0 and moves=0 and not solved\ndo turn('U',1)\nwait 2300\nexpect clock>1.9 and moves=1";
    let moves = &sized(3).play(SCENE, script)[0];
    let axes: Vec<_> = [&moves[0]].into_iter().chain(moves[1].as_array().unwrap()).map(|turn| &turn[0]).collect();
    assert!(axes.len() == 200 && axes.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn notation_takes_every_key_and_slices_leave_it_solved() {
    let script = "click (200,572)\ntype R M’ L'\nkey Enter\nwait 900\nexpect solved and notation='' and room.escala=first_scale\nprint facelets()\n\
                  type R Q\nkey Enter\nexpect not busy\nkey Enter\nkey Escape\nkey w\nexpect room.escala>first_scale\nkey Ctrl+z\nwait 300\nexpect not solved and moves=2\nkey Ctrl+y\nwait 300\nexpect solved";
    assert_eq!(sized(3).play(SCENE, script), [json!("FRDBLU".chars().flat_map(|face| [face; 9]).collect::<String>())]);
}

#[test]
fn dragging_follows_the_pointer_on_three_faces_from_four_viewpoints() {
    // From a sticker to another in its row or column, and the turn that this makes.
    let drags = [
        (18, 20, ('U', -1)),
        (26, 20, ('R', 1)),
        (6, 8, ('F', 1)),
        (0, 6, ('L', 1)),
        (15, 17, ('D', 1)),
        (11, 17, ('B', -1)),
    ];
    let views = [
        "",
        "key ArrowLeft\nkey ArrowDown\n",
        "do view = compose(view, rotation(1,0,0,180))\n",
        "do view = compose(view, rotation(1,0,0,75))\nkey s\n",
    ];
    let (mut script, mut expected) = (String::new(), Vec::new());
    for (view, (a, b, (face, quarters))) in views.into_iter().flat_map(|view| drags.map(|drag| (view, drag))) {
        for (from, to, sign) in [(a, b, 1), (b, a, -1)] {
            script += &format!(
                "do new_cube()\nkey v\n{view}drag (sticker_x({from}),sticker_y({from})) (sticker_x({to}),sticker_y({to}))\nwait 300\nprint facelets()\n"
            );
            expected.push(json!(Model::after(3, &[(face, sign * quarters)])));
        }
    }
    assert_eq!(sized(3).play(SCENE, &script), expected);
}

#[test]
fn a_layer_settles_at_the_nearest_quarter_turn() {
    // The right button turns the front face by one radian for each n/2 units that it goes down.
    for (degrees, quarters) in [(83, 1), (163, 2), (30, 0), (-83, -1)] {
        let script = format!(
            "press (sticker_x(23),sticker_y(23)) right\nmove (sticker_x(23),sticker_y(23)+{degrees}*pi/180*1.5*room.escala)\nexpect abs(angle+{degrees})<0.5 and busy\nrelease right\nwait 300\nprint facelets()"
        );
        assert_eq!(sized(3).play(SCENE, &script), [json!(Model::after(3, &[('F', quarters)]))]);
    }
}

#[test]
fn an_edit_in_the_middle_of_a_turn_keeps_the_position_unless_it_is_of_the_size() {
    let desk = sized(3);
    desk.edit(SCENE, "a.scene", "'d81e1e'", "'ff00ff'")
        .edit("a.scene", "a.scene", "seconds := 0.25", "seconds := 1")
        .edit(SCENE, "b.scene", "n := 3", "n := 4");
    let script = "do play('R U')\nwait 350\nreload a.scene\nwait 1000\npress (sticker_x(6),sticker_y(6))\nmove (sticker_x(7),sticker_y(7))\nreload cube.scene\n\
                  move (sticker_x(8),sticker_y(8))\nrelease\nwait 300\nprint facelets()\nreload b.scene\nexpect solved and sticker.long=96";
    assert_eq!(desk.play(SCENE, script), [json!(Model::after(3, &[('R', 1), ('U', 1), ('F', 1)]))]);
}

#[test]
fn a_saved_game_comes_back_and_another_runs_file_is_not_replaced_unasked() {
    let desk = sized(3);
    let saved = desk.play(SCENE, "key c\ntype mine\nkey Enter\nkey Enter\nwait 3000\nkey Space\ndo turn('R',1)\nkey Space\nprint facelets()\nkey Escape");
    let text = desk.read("saves/mine.cub");
    desk.play(SCENE, "key c\ntype mine\nkey Enter\nkey Space\nkey Escape");
    assert_eq!(desk.read("saves/mine.cub"), text);
    assert_eq!(desk.play(SCENE, "key a\nkey ArrowDown\nkey Enter\nexpect file='mine.cub' and moves=1\nprint facelets()\ndo turn('R',1)\nkey Space"), saved);
    assert_ne!(desk.read("saves/mine.cub"), text);
}

#[test]
fn the_first_version_of_the_format_opens_and_a_bad_file_changes_nothing() {
    let (desk, fixture) = (sized(3), include_str!("../fixtures/saved-game-1.cub"));
    let load = |text: &str| {
        desk.write("saves/noname.cub", text).run(SCENE, "do turn('F',1)\nwait 300\nkey a\nkey Enter\nprint facelets()")
    };
    assert_eq!(load(fixture).values(), [json!(Model::after(3, &[('R', 1), ('U', -1)]))]);
    let bad = [
        (fixture[..200].to_owned(), "is damaged"),
        (fixture.replace("\"cube\"", "\"tiles\""), "another scene, 'tiles'"),
        (fixture.replace("\"version\": 1", "\"version\": 3"), "newer version"),
        (fixture.replace("\"n\": 3", "\"n\": 4"), "n = 4, and this game has n = 3"),
        (fixture.replace("\"sticker\": [2", "\"sticker\": [9"), "is damaged"),
    ];
    for (text, message) in bad {
        let ran = load(&text);
        ran.says(0, &[message, "has not changed"]);
        assert_eq!(ran.values(), [json!(Model::after(3, &[('F', 1)]))]);
    }
}

#[test]
fn a_key_in_the_middle_of_a_drag_ends_it() {
    let drag = "press (sticker_x(24),sticker_y(24))\nmove (sticker_x(24)+150,sticker_y(24))";
    for (keys, then) in [
        ("key z\nrelease\nwait 1000\nkey z", "solved and moves = 0"),
        ("key d\nrelease\nkey Escape", "moves = 2"),
        ("key Enter\nrelease", "moves = 0 and clock = 0"),
    ] {
        sized(3).play(
            "cube.scene",
            &format!("do turn('R',1)\nwait 400\n{drag}\n{keys}\nwait 4000\nexpect not busy and {then}"),
        );
    }
}

#[test]
fn a_group_of_moves_is_repeated_or_taken_back() {
    let after =
        |moves: &str| sized(3).play(SCENE, &format!("do play('{moves}')\ndo finish()\nprint facelets()\nprint moves"));
    for (grouped, plain) in [
        ("(R U)2", "R U R U"),
        ("F(R U2)′D", "F U2 R′ D"),
        ("((R U)2 F)2′ (L)", "F′ U′ R′ U′ R′ F′ U′ R′ U′ R′ L"),
        ("(R)12 (U)0", "RRRRRRRRRRRR"),
        ("(R U)99999", ""),
    ] {
        assert_eq!(after(grouped), after(plain), "{grouped}");
    }
}
