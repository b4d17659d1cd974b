//! A screen lasts through reloads and saved games, and a page gains none of what scene files have.

use crate::support::Desk;

const SCENE: &str = "Screen id=one\nG_01 type=text expression=(0,0) text=first\n\
                     Screen id=two\nC_01 id=tune type=audio file=tune.wav autoplay=yes\nScreen id=three\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.scene", SCENE).write("tune.wav", "RIFF");
    desk
}

#[test]
fn a_reload_stays_on_its_screen_while_there_is_one() {
    let desk = desk();
    desk.write("more.scene", format!("Screen id=zero\n{SCENE}")).edit("a.scene", "slip.scene", "id=two", "id=tow");
    let stays = "expect scene.screen = 'two'";
    let slip = "reload slip.scene\nexpect scene.screen = 'one'\nreload a.scene";
    desk.play(
        "a.scene",
        &format!("do scene.screen = 'two'\nreload more.scene\n{stays}\nreload a.scene\n{slip}\n{stays}"),
    );
}

#[test]
fn a_saved_game_holds_the_screen_though_the_scene_lists_nothing() {
    let desk = desk();
    desk.play("a.scene", "do scene.screen = 'three'; save('x')");
    desk.play("a.scene", "expect scene.screen = 'one'\ndo load('x')\nexpect scene.screen = 'three'");
}

#[test]
fn a_game_from_before_there_were_screens_still_opens() {
    let desk = desk();
    desk.write("a.scene", "Scene saves=n\nA_01 n := 0\n").play("a.scene", "do n = 4; save('x')");
    desk.write("a.scene", format!("Scene saves=n\nA_01 n := 0\n{SCENE}"));
    desk.play("a.scene", "do load('x')\nexpect n = 4 and scene.screen = 'one'");
}

#[test]
fn a_sound_plays_only_on_its_screen() {
    let script = "expect not tune.playing\ndo scene.screen = 'two'\nexpect tune.playing\n\
                  do scene.screen = 'three'\nexpect not tune.playing";
    desk().play("a.scene", script);
}

#[test]
fn the_screen_may_be_a_number_or_a_formula() {
    let desk = desk();
    let screens = "Screen id=1\nK_01 key=a do=\"seen = 1\"\nScreen id=2\nK_02 key=a do=\"seen = 2\"\n";
    desk.write("a.scene", screens).play("a.scene", "do scene.screen += 1\nkey a\nexpect seen = 2");
    desk.write("a.scene", format!("A_01 scene.screen = seen ? 2 : 1\n{screens}"));
    desk.play("a.scene", "key a\nexpect scene.screen = 2\nkey a\nexpect seen = 2");
}

#[test]
fn what_is_above_all_screens_is_not_hidden_by_their_spaces() {
    let desk = desk();
    let common = "G_01 type=text expression=(10,10) fill=red text=logo on-click=\"n += 1\" widht=3\n\
              C_01 type=button expression=(100,0,50,50) parameter=\"n += 10\"\n";
    let screens = "Screen id=1\nE_01 background=blue\nScreen id=2\nE_02 x=300\nScreen id=3\n";
    let clicks = "click (20,20)\nclick (120,20)\n";
    let script = format!("{clicks}do scene.screen = 2\n{clicks}do scene.screen = 3\n{clicks}expect n = 33");
    let ran = desk.write("a.scene", format!("{common}{screens}")).run("a.scene", &script);
    assert_eq!((ran.status, ran.err.matches("warning").count()), (0, 1), "{}", ran.err);
}

/// Three screens: the first has a space that fills the scene, the second a smaller one, and the third none.
const THREE_SCREENS: &str = "Screen id=1\nE_01 id=full scale=100\nScreen id=2\nE_02 x=300\nScreen id=3\n";

/// Repeats some steps of a script on each of `THREE_SCREENS`.
fn on_each_screen(steps: &str) -> String {
    (1..=3).map(|screen| format!("do scene.screen = {screen}\n{steps}\n")).collect()
}

#[test]
fn methods_reach_a_control_above_all_screens_on_each() {
    let common = "C_01 id=m type=menu expression=(0,0,150,30) options=\"a,b\"\n\
                  C_02 id=f type=textfield expression=(0,50,150,30)\n\
                  A_01 start { m.setOptions('x[7],y[8],z[9]') }\n";
    let steps = "do m = 7; m.focus()\nkey ArrowDown\nexpect m = 8\n\
                 do f = 0; f.focus()\ntype 5\nkey Enter\nexpect f = 5";
    desk().write("a.scene", format!("{common}{THREE_SCREENS}")).play("a.scene", &on_each_screen(steps));
}

#[test]
fn a_radio_button_above_all_screens_is_not_hidden_by_their_spaces() {
    let common = "C_01 id=r type=checkbox radio_group=g expression=(0,0,30,30)\n";
    let steps = "do r = 0\nclick (15,15)\nexpect r = 1";
    desk().write("a.scene", format!("{common}{THREE_SCREENS}")).play("a.scene", &on_each_screen(steps));
}

#[test]
fn a_graphic_above_all_screens_is_drawn_once_in_the_units_of_the_space_that_shows_it() {
    let desk = desk();
    let common = "Scene width=400 height=400\nG_01 type=point size=8 expression=(1,0) on-click=\"n += 1\"\n";
    let script = "click (300,200)\nexpect n = 1\nclick (248,200)\nexpect n = 1\n\
                  do scene.screen = 3\nclick (248,200)\nexpect n = 2\n";
    let script = format!("{script}{}", on_each_screen("inspect"));
    let ran = desk.write("a.scene", format!("{common}{THREE_SCREENS}")).run("a.scene", &script);
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert_eq!((ran.out.matches("G_01").count(), ran.out.matches("\"drawn\"").count()), (3, 3), "{}", ran.out);
}

#[test]
fn an_entry_above_all_screens_follows_the_id_of_its_space() {
    let common = "G_01 space=s type=text expression=(10,10) fill=red text=logo on-click=\"n += 1\"\n";
    let screens = "Screen id=1\nE_01 id=s x=100\nScreen id=2\nE_02 id=s x=200\n";
    let script = "click (120,20)\ndo scene.screen = 2\nclick (220,20)\nexpect n = 2";
    desk().write("a.scene", format!("{common}{screens}")).play("a.scene", script);
}

#[test]
fn a_space_is_laid_out_after_the_graphics_of_earlier_spaces_have_assigned() {
    let scene = "A_01 wanted := 50\nA_02 wide := 50\nA_03 note() { wide = wanted; return 1 }\nE_01 id=a\n\
                 E_02 id=b width=wide\nG_01 space=a type=point expression=(0,0) draw-if=note()\n";
    desk().write("a.scene", scene).play("a.scene", "do wanted = 80\nexpect b._w = 80");
}

#[test]
fn screens_may_each_have_a_field_of_one_id() {
    let field = |next| format!("C_01 id=a type=textfield on-enter=\"total += a; scene.screen = {next}; a.focus()\"\n");
    let scene = format!("A_01 start {{ a.focus() }}\nScreen id=1\n{}Screen id=2\n{}", field(2), field(1));
    desk().write("a.scene", scene).play("a.scene", "type 4\nkey Enter\ntype 5\nkey Enter\nexpect total = 9");
}
