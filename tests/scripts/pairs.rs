//! The pairs game: the classic page, and the bundled scene.

use serde_json::json;

use crate::support::{Desk, numbers};

const SCENE: &str = "memory.scene";

fn click(cell: &str) -> String {
    format!("click (cell_x({cell}),cell_y({cell}))\n")
}

fn pair(number: usize) -> String {
    click(&format!("find(card,{number})"))
        + &click(&format!("find(card,{number})+1+find(slice(card,find(card,{number})+1),{number})"))
}

/// Tries a card of the last pair with one of the pair before.
fn wrong() -> String {
    click("find(card,9)") + &click("find(card,8)")
}

#[test]
fn the_classic_page_is_won_with_any_seed() {
    let desk = Desk::with("tests/fixtures/classic");
    (0..6).for_each(|seed| desk.run_seeded("memoria.htm", seed, &desk.read("memoria.steps")).says(0, &[]));
}

#[test]
fn every_deal_has_each_pair_twice_and_differs() {
    let deals = Desk::with("scenes/memory").play(SCENE, &"print card\nkey n\n".repeat(5));
    for deal in &deals {
        let mut cards = numbers(deal);
        cards.sort_unstable();
        assert_eq!(cards, (0..20).map(|card| card / 2).collect::<Vec<_>>());
    }
    assert!(deals.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_wrong_pair_closes_after_a_second_or_at_the_next_click() {
    let (wrong, again, other) = (wrong(), click("find(card,9)"), click("find(card,0)"));
    let script = format!(
        "{wrong}wait 950\n{again}expect clicks=2 and open[find(card,8)]\nwait 100\nexpect find(open,1)=-1\n\
         {wrong}wait 300\n{other}expect clicks=5 and found=0 and open[find(card,0)] and not open[find(card,8)]\nwait 2000\nexpect open[find(card,0)]"
    );
    Desk::with("scenes/memory").play(SCENE, &script);
}

#[test]
fn the_grade_follows_the_clicks() {
    let desk = Desk::with("scenes/memory");
    for (misses, grade) in [(9, 1), (10, 2), (19, 2), (20, 3), (30, 4)] {
        let script = (wrong() + "wait 1100\n").repeat(misses)
            + &(0..9).map(pair).collect::<String>()
            + "expect grade=0\n"
            + &pair(9)
            + "print (grade,found,clicks)";
        assert_eq!(desk.play(SCENE, &script), [json!([[grade, 10, 20 + 2 * misses]])]);
    }
}

#[test]
fn the_keyboard_and_the_button_play() {
    Desk::with("scenes/memory").play(SCENE, "key ArrowRight\nkey ArrowDown\nkey ArrowRight\nkey Enter\nexpect open[6] and clicks=1\nclick (again.x+20,again.y+20)\nexpect clicks=0");
}

#[test]
fn cards_are_100_pixels_at_first_on_any_board_and_under_a_long_title() {
    let desk = Desk::with("scenes/memory");
    (0..40).for_each(|number| _ = desk.swatch(&format!("mammals/{number}.png"), "png", [0; 3]));
    desk.edit(SCENE, SCENE, "title := ''", "title := 'The animals that we saw on our visit to the zoo last week'");
    for (columns, rows) in [(2, 1), (2, 2), (2, 3), (3, 4), (5, 4), (8, 4), (8, 8), (10, 10)] {
        desk.edit(SCENE, "a.scene", "columns := 5", &format!("columns := {columns}"));
        desk.edit("a.scene", "a.scene", "rows := 4", &format!("rows := {rows}"));
        desk.play("a.scene", "expect cell_x(cards-1) = 100*columns - 50 and cell_y(cards-1) = 100*rows - 50");
    }
}

#[test]
fn a_misspelt_name_never_deals_again() {
    let desk = Desk::with("scenes/memory");
    for (old, new) in [("rows := 4", "rows := 4q"), ("rows := 4", "rows := four"), ("= shuffle(", "= shufle(")] {
        desk.edit(SCENE, "typo.scene", old, new);
        let script = format!("{}print card\nreload typo.scene\nreload {SCENE}\nprint card\nexpect found=1", pair(3));
        let ran = desk.run(SCENE, &script);
        ran.says(0, &[": error: "]);
        assert_eq!(ran.values()[0], ran.values()[1], "{new}");
    }
}

#[test]
fn the_sliding_puzzle_slides_saves_and_knows_when_it_is_solved() {
    let desk = Desk::with("scenes/slide");
    let solve = "do for (k = 0 .. 15) { piece[k] = k }\nexpect solved\nclick (70,430)\nexpect hole=12 and moves=3 and not solved\nkey Space";
    desk.play("slide.scene", &format!("expect not solved\n{solve}"));
    desk.play(
        "slide.scene",
        "key a\nkey Enter\nexpect hole=12\nkey ArrowLeft\nkey ArrowLeft\nkey ArrowLeft\nexpect solved and moves=6",
    );
}
