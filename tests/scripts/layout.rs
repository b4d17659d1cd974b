//! Fluid scenes: what flows, boxes, themes, scrolling, and the warnings of `check`.

use serde_json::Value;

use crate::support::Desk;

const SIZES: [&str; 5] = ["360 640", "844 390", "768 1024", "1366 768", "1920 1080"];

const LESSON: &str = r#"Scene fluid=yes
G_01 id=intro type=text text="Move the sliders, and watch what each number does to the graph. Which of them moves it sideways?"
G_02 id=photo type=image file=a.png
E_01 id=graph
G_03 type=equation expression="y = a*(x - h)^2 + k"
C_01 id=a type=slider value=1 min=-3 max=3
C_02 id=h like=a
C_03 id=k like=a
"#;

const CARDS: &str = r#"Scene fluid=yes width=400 height=400
A_01 where := -1
G_01 id=sentence type=text text="A whale is a \place{gap}, and it has \place{legs} legs."
B_01 id=gap border=theme.line on-drop="where = pointer.carried"
C_01 id=legs type=textfield
B_02 id=tray type=wrap
G_02 id=card type=text family=n n.count=3 in="where = n ? gap : tray" fill=theme.surface carries=n
       text="[vector('fish', 'mammal', 'bird')[n]]"
"#;

const LONG: &str = r#"Scene fluid=yes width=360 height=300
A_01 pressed := -1
G_01 id=line type=text family=n n.count=30 text="Line [n]" on-click="pressed = n"
C_01 id=last type=textfield
"#;

fn desk_with(scene: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.scene", scene).swatch("a.png", "png", [200, 0, 0]);
    desk
}

fn play(scene: &str, script: &str) -> Vec<Value> {
    desk_with(scene).play("a.scene", script)
}

/// Every item of an outline, with those that it holds.
fn items(outline: &Value) -> Vec<&Value> {
    let own = outline.as_array().into_iter().flatten();
    own.flat_map(|item| [item].into_iter().chain(items(&item["children"]))).collect()
}

fn box_of(item: &Value) -> [f64; 4] {
    [0, 1, 2, 3].map(|part| item["box"][part].as_f64().unwrap())
}

#[test]
fn a_lesson_with_no_positions_fills_any_window() {
    let fits = "expect graph.y >= intro.y + intro.h and k.y + k.h <= scene.h and k.x + k.w <= scene.w and a.h >= 44
                expect graph.w*graph.h > 0.2*scene.w*scene.h and abs(min(graph.w, graph.h)/graph.escala - 10) < 0.001
                expect scene.w > scene.h ? a.x > graph.x + graph.w : a.y > graph.y + graph.h";
    for size in SIZES {
        play(LESSON, &format!("resize {size}\nexpect scene.w + ' ' + scene.h = '{size}'\n{fits}"));
    }
    assert_eq!(desk_with(LESSON).check("a.scene").err, "");
}

#[test]
fn a_fixed_scene_keeps_its_size() {
    play("Scene width=300 height=200\nE_01 id=E", "resize 900 900\nexpect scene.w = 300 and E._h = 200");
}

#[test]
fn a_zoomed_view_survives_a_resize_and_an_edit() {
    let desk = desk_with(LESSON);
    desk.edit("a.scene", "b.scene", "Scene fluid=yes", "Scene fluid=yes theme=night");
    let span = "abs(min(graph.w, graph.h)/graph.escala - 5) < 0.001";
    let script = format!(
        "do graph.escala *= 2; a = 2\nresize 360 640\nexpect {span}\nreload b.scene\nexpect {span} and a = 2 and theme.ink = 'ffffff'"
    );
    desk.play("a.scene", &script);
}

#[test]
fn a_paragraph_holds_fields_and_drop_places_among_its_words() {
    let inside = |id| format!("expect {id}.y >= sentence.y and {id}.y + {id}.h <= sentence.y + sentence.h + 1\n");
    let drag = "drag (card.x[1]+9,card.y[1]+9) (gap.x+9,gap.y+9)\nexpect where = 1 and abs(card.y[1] - gap.y) < 12\n";
    let typing = "click (legs.x+9,legs.y+9)\ntype 4\nkey Enter\nexpect legs = 4";
    play(CARDS, &format!("{}{}{drag}{}{typing}", inside("gap"), inside("legs"), inside("gap")));
}

#[test]
fn a_tap_on_a_card_and_then_on_its_place_is_a_drag() {
    let (card, gap) = ("tap (card.x[2]+9,card.y[2]+9)\nwait 600", "tap (gap.x+9,gap.y+9)\nwait 600");
    play(CARDS, &format!("{card}\ntap (390,390)\nwait 600\n{gap}\nexpect where = -1\n{card}\n{gap}\nexpect where = 2"));
}

#[test]
fn a_card_is_dragged_while_another_finger_rests() {
    let drag = "touch (card.x[0]+9,card.y[0]+9) 2\ntouch (gap.x+9,gap.y+40) 2\ntouch (gap.x+9,gap.y+9) 2\nlift 2";
    play(CARDS, &format!("touch (380,380)\nwait 1000\n{drag}\nexpect where = 0"));
}

#[test]
fn a_grid_gives_the_largest_equal_cells() {
    let scene = "Scene fluid=yes margin=0\nB_01 id=g type=grid aspect=1 gap=0\nB_02 id=cell in=g family=n n.count=12";
    play(
        scene,
        "resize 400 300\nexpect cell.w[11] = 100 and cell.x[11] = 300\nresize 300 400\nexpect cell.y[11] = 300",
    );
}

#[test]
fn an_empty_family_shows_nothing() {
    play("Scene fluid=yes\nB_01 id=g type=grid\nB_02 id=cell in=g family=n n.count=0", "expect cell.x.long = 0");
}

#[test]
fn a_box_in_itself_and_a_place_that_is_used_twice_get_a_warning() {
    let check = |entries: &str| desk_with(&format!("Scene fluid=yes\n{entries}")).check("a.scene");
    check("B_01 id=one in=two\nB_02 id=two in=one").says(0, &["a.scene:2", "inside itself"]);
    check("G_01 type=text text=\"\\place{a} \\place{a}\"\nC_01 id=a type=textfield")
        .says(0, &["`a` has a place already"]);
}

#[test]
fn a_long_page_scrolls_by_wheel_finger_and_focus() {
    play(LONG, "click (30,30)\nexpect pressed = 0\nwheel (30,30) -3\nclick (30,30)\nexpect pressed > 0");
    play(
        LONG,
        "touch (30,280)\nwait 300\ntouch (30,10)\nwait 300\nlift\nexpect pressed = -1\ntap (30,30)\nexpect pressed = 5",
    );
    let outline = play(LONG, "do last.focus()\noutline").remove(0);
    let [_, y, _, h] = box_of(items(&outline).into_iter().find(|item| item["focused"] == true).unwrap());
    assert!(y >= 0.0 && y + h <= 300.0, "{outline}");
}

#[test]
fn a_swipe_up_scrolls_from_a_slider_or_a_graph_and_a_swipe_sideways_uses_them() {
    let scene = format!("{LESSON}G_04 type=text family=n n.count=30 text=\"Line [n]\"");
    let swipe = |id, dx, dy| {
        let middle = format!("{id}.x + {id}.w/2, {id}.y + {id}.h/2");
        let moved = format!("{id}.x + {id}.w/2 + {dx}, {id}.y + {id}.h/2 - scene.scroll + {dy}");
        format!("do scene.scroll = 0\ntouch ({middle})\ntouch ({moved})\nwait 600\nlift\n")
    };
    let untouched = "expect scene.scroll = 60 and a = 1 and graph.Oy = 0\n";
    let script = [swipe("a", 2, -60), swipe("graph", 2, -60)].map(|steps| steps + untouched).concat()
        + &swipe("a", -60, 2)
        + &swipe("graph", 60, 0);
    play(&scene, &format!("resize 360 640\n{script}expect a < 0 and graph.Ox = 60 and scene.scroll = 0"));
}

#[test]
fn the_field_in_use_stays_in_sight_when_the_window_changes() {
    play(LONG, "do last.focus()\nresize 400 200\nexpect last.y + last.h <= scene.scroll + 200");
}

#[test]
fn a_long_word_does_not_push_a_row_off_the_page() {
    let scene = "Scene fluid=yes\nB_01 id=all type=row\nB_02 id=bin type=wrap in=all grow=1 family=n n.count=3
G_01 type=text in=bin[n] family=n n.count=3 fill=white text=sternocleidomastoid";
    play(scene, "resize 360 640\nexpect bin.x[2] + bin.w[2] <= 360");
}

#[test]
fn a_teachers_theme_starts_from_another() {
    let scene = "Scene fluid=yes theme=school\nTheme id=school from=night accent=purple\nG_01 type=text text=Hello";
    play(scene, "expect theme.accent = '800080' and theme.paper = '16263a'");
}

#[test]
fn check_warns_of_what_is_cut_off_or_overlaps() {
    let text = |x| format!("G_01 type=text expression=({x},10) font_size=20 text=\"Some words\"\n");
    let check = |entries: String| desk_with(&format!("Scene fluid=yes\n{entries}")).check("a.scene");
    check(text(320)).says(0, &["a.scene:2", "cut off", "360 × 640"]);
    check(text(500)).says(0, &["a.scene:2", "cut off"]);
    check(text(10) + &text(40)).says(0, &["a.scene:3", "overlaps"]);
    assert_eq!(check(text(10) + &text(200)).err, "");
}

#[test]
fn the_preview_key_goes_through_the_screens_and_back() {
    let sizes = play(LESSON, &format!("resize 500 400\n{}", "key F7\nprint scene.w + ' ' + scene.h\n".repeat(5)));
    assert_eq!(sizes, ["360 640", "844 390", "768 1024", "1920 1080", "500 400"]);
}

#[test]
fn a_double_tap_does_not_act_on_what_its_first_half_brought() {
    let scene = r#"Scene fluid=yes width=360 height=640
A_01 step := 0
C_01 type=button name=Next parameter="step = 1" draw-if="step = 0"
C_02 type=button name=Quit parameter="step = 2" draw-if="step = 1""#;
    play(scene, "tap (40,40)\nwait 150\ntap (40,40)\nexpect step = 1\nwait 600\ntap (40,40)\nexpect step = 2");
}

#[test]
fn a_field_undoes_and_steps_over_a_whole_emoji() {
    let scene = "Scene fluid=yes\nC_01 id=t type=textfield only_text=yes";
    let undo = "type one two\nkey Ctrl+z\nkey Enter\nexpect trim(t) = 'one'";
    let emoji = "key Ctrl+a\ntype 👩‍🔬\nkey Left\ntype a\nkey Enter\nexpect t = 'a👩‍🔬'";
    play(scene, &format!("click (t.x+9,t.y+9)\n{undo}\n{emoji}"));
}

#[test]
fn the_keypad_leaves_the_question_in_sight_and_follows_a_rotation() {
    let start = "do scene.screen = 'practise'\nresize 360 640\ntap (reply.x+20,reply.y+20)\nwait 600\nresize 844 390";
    let desk = Desk::with("scenes/algebra");
    let outline = desk.play("algebra.scene", &format!("{start}\noutline")).remove(0);
    let named = |name: &str| box_of(items(&outline).into_iter().find(|item| item["name"] == name).unwrap());
    let ([x, y, w, _], seven, sign) = (named("1. Expand and simplify."), named("7"), named("±"));
    assert!(y >= 0.0 && x + w < seven[0], "{outline}");
    let tap = |[x, y, w, h]: [f64; 4]| format!("tap ({},{})", x + w / 2.0, y + h / 2.0);
    desk.play("algebra.scene", &format!("{start}\n{}\n{}\nkey Enter\nexpect reply = '±7'", tap(sign), tap(seven)));
}

#[test]
fn every_bundled_scene_fills_each_window_with_room_for_a_finger() {
    for name in crate::support::bundled() {
        let script = SIZES.map(|size| format!("resize {size}\nprint vector(scene.w, scene.h)\noutline\n")).concat();
        let printed = Desk::with(&format!("scenes/{name}")).play(&format!("{name}.scene"), &script);
        for (size, [window, outline]) in SIZES.iter().zip(printed.as_chunks().0) {
            assert_eq!(format!("{} {}", window[0], window[1]), *size);
            for item in items(outline).into_iter().filter(|item| item["role"] == "button") {
                let [x, y, w, h] = box_of(item);
                let is_in_sight = x + w <= window[0].as_f64().unwrap() && y + h <= window[1].as_f64().unwrap();
                // A grid of letters cannot have cells that large, and a pin stands in for a point.
                let least = if matches!(&*name, "wordsearch" | "label") { 22.0 } else { 44.0 };
                assert!(is_in_sight && h >= least, "{name} at {size}: {item}");
            }
        }
    }
}
