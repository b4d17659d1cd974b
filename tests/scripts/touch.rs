//! Fingers: taps, long presses, pinches and scrolling, in small scenes and in the bundled ones.

use serde_json::Value;

use crate::support::Desk;

fn play(scene: &str, script: &str) -> Vec<Value> {
    Desk::new().write("a.scene", scene).play("a.scene", script)
}

const LOGGER: &str = r#"Scene width=300 height=200
A_01 start { log = '' }
E_01 id=E fixed=yes
G_01 type=rectangle abs_coord=yes expression=(0,0,100,100) on-press="log = log + pointer.button + ' '" on-drag="x = pointer.px"
       on-release="log = log + 'up '" on-click="log = log + 'click '" on-move="over = 1" on-leave="over = 0"
C_01 type=button expression=(150,0,100,40) name=Add repeat=yes parameter="added = added + 1"
"#;

#[test]
fn one_finger_is_the_left_button_and_leaves_no_hover() {
    play(
        LOGGER,
        "touch (50,50)\ntouch (55,54)\nexpect over\nlift\nexpect log = 'left up click ' and not over and x = 0
         touch (50,50)\ntouch (140,50)\nlift\nexpect log = 'left up click left up ' and x = 140
         tap (200,20)\ntap (200,46)\ntap (200,90)\nexpect added = 2
         touch (200,20)\nwait 1450\nlift\nexpect added = 5",
    );
}

#[test]
fn a_cancelled_touch_clicks_nothing() {
    play(
        LOGGER,
        "touch (200,20)\ncancel\ntouch (200,20)\ntouch (200,150)\nlift\ntouch (50,50)\ncancel\nexpect added = 0 and log = ''
         touch (20,50)\ntouch (60,50)\ncancel\nexpect log = 'left up ' and not E.mouse_pressed and not E.mouse_clicked",
    );
}

#[test]
fn a_long_press_is_the_menu_or_else_the_right_button() {
    play(
        LOGGER,
        "touch (50,50)\nwait 499\nexpect log = ''\nwait 1\ntouch (80,50)\nlift\nexpect log = 'right up ' and x = 80",
    );
    let with_menu = format!("{LOGGER}K_01 name=First do=\"chosen = 1\"\nK_02 name=Second do=\"chosen = 2\"\n");
    play(&with_menu, "touch (50,50)\nwait 500\nlift\nexpect chosen = 0\ntap (80,140)\nexpect chosen = 2 and log = ''");
}

#[test]
fn two_fingers_zoom_about_their_middle_and_pan_in_a_page_too() {
    let desk = Desk::new();
    let page = r#"<ajs code="Descartes" width="400" height="200"><param name="E_01" value="id='E' escala='40' fijo='no'"></ajs>"#;
    desk.write("a.htm", page).play(
        "a.htm",
        "touch (240,100)\ntouch (280,100) 2\ntouch (220,130)\ntouch (300,130) 2\nlift\ntouch (10,10) 2\nlift 2
         expect (abs(E.escala-80)<0.01)&(abs(E.Ox+60)<0.01)&(abs(E.Oy-30)<0.01)&(E.mouse_pressed=0)&(E.mouse_clicked=0)",
    );
}

#[test]
fn a_small_handle_is_taken_from_nearby_and_does_not_jump() {
    play(
        "Scene width=400 height=200\nE_01 id=E scale=50\nC_01 id=p type=graphic expression=(0,0) size=3",
        "touch (215,110)\ntouch (265,110)\nlift\nexpect p.x = 1 and p.y = 0 and E.Ox = 0
         touch (200,100)\ntouch (230,100)\nlift\nexpect p.x = 1 and E.Ox = 30",
    );
}

#[test]
fn a_finger_scrolls_a_list_and_a_text_area() {
    let scene = r#"Scene width=300 height=240
C_01 id=m type=menu expression=(0,0,100,30) options="a,b,c,d,e,f,g,h,i,j"
C_02 id=t type=text expression=(150,0,100,60) font_size=20 text="a\nb\nc\nd\ne\nf""#;
    play(scene, "tap (50,15)\ntouch (50,200)\ntouch (50,68)\nlift\nexpect m = 0\ntap (50,30)\nexpect m = 3");
    play(scene, "touch (200,50)\ntouch (200,10)\nlift\ntap (230,15)\ntype !\nexpect indexOf(t, 'c!') > 0");
}

#[test]
fn the_map_and_the_cube_follow_two_fingers_and_are_not_changed_by_them() {
    Desk::with("scenes/tiles").play(
        "tiles.scene",
        "do x = cell_x(12); y = cell_y(12); before = map.escala
         touch (x-20,y)\nwait 100\ntouch (x+20,y) 2\ntouch (x-10,y+25)\ntouch (x+70,y+25) 2\nlift\nlift 2
         expect abs(map.escala - 2*before) < 0.01 and abs(cell_x(12) - x - 30) < 0.01 and abs(cell_y(12) - y - 25) < 0.01
         expect past.long = 0\ntap (cell_x(12),cell_y(12))\nexpect tile[12] = 1
         touch (cell_x(12),cell_y(12))\nwait 500\nlift\nexpect tile[12] = 0 and hover = -1",
    );
    Desk::with("scenes/cube").play(
        "cube.scene",
        "touch (360,270)\ntouch (400,270) 2\ntouch (420,270) 2\nlift\nlift 2\nwait 1000\nexpect room.escala > 110 and moves = 0",
    );
}
