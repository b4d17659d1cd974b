//! The pairs game: the classic page, and the bundled scene.

use serde_json::json;

use crate::support::{Desk, assert_color, numbers};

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
fn the_classic_page_keeps_its_game_through_a_new_folder() {
    let desk = Desk::with("tests/fixtures/classic");
    let bytes = std::fs::read(desk.path("memoria.htm")).unwrap();
    let text: String = bytes.iter().map(|byte| char::from(*byte)).collect();
    let folder = text.split("/1.jpg").next().unwrap().rsplit('\'').next().unwrap();
    desk.write("next.htm", text.replace(&format!("'{folder}/"), "'red/"));
    (1..=10).for_each(|number| _ = desk.swatch(&format!("red/{number}.jpg"), "jpg", [255, 0, 0]));
    let opening =
        "click (100*(a1%5)+50,100*ent(a1/5)+50)\nwait 200\nclick (100*(a11%5)+50,100*ent(a11/5)+50)\nwait 200\n";
    let ran = desk.run("memoria.htm", &format!("{opening}dump\nreload next.htm\ndump\nexpect f1=1\nshot a.png"));
    let values = ran.values();
    assert!(
        (1..=20)
            .map(|card| format!("a{card}"))
            .chain(["n".into(), "f1".into()])
            .all(|name| values[0][&name] == values[1][&name])
    );
    assert!(desk.picture("a.png").pixels().filter(|pixel| pixel.0[0] > 240 && pixel.0[1] < 20).count() >= 2 * 16 * 16);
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
    Desk::with("scenes/memory").play(SCENE, "key ArrowRight\nkey ArrowDown\nkey ArrowRight\nkey Enter\nexpect open[6] and clicks=1\nclick (430,470)\nexpect clicks=0");
}

#[test]
fn a_new_folder_or_a_typo_keeps_the_game_and_a_new_size_deals_again() {
    let desk = Desk::with("scenes/memory");
    desk.edit(SCENE, "fruit.scene", "'mammals'", "'fruit'").edit(SCENE, "typo.scene", "'mammals'", "'fruit").edit(
        SCENE,
        "lost.scene",
        "'mammals'",
        "'friut'",
    );
    desk.edit(SCENE, "wide.scene", "columns := 5", "columns := 6").edit(
        "wide.scene",
        "odd.scene",
        "columns := 6\nA_03 rows := 4",
        "columns := 3\nA_03 rows := 3",
    );
    let state = "print vector(card, found, clicks)\n";
    let script = format!(
        "{}{state}reload typo.scene\n{state}reload lost.scene\nprint trouble\nreload fruit.scene\n{state}print heading\nprint chosen[0]\n\
         reload wide.scene\nexpect card.long=24 and clicks=0 and found=0\nshot wide.png\nreload odd.scene\nprint trouble",
        pair(3)
    );
    let ran = desk.run(SCENE, &script);
    ran.says(0, &["memory.scene:2:16: error", "did you mean `fruit`?"]);
    let values = ran.values();
    assert_eq!((&values[0], &values[0][1], &values[0]), (&values[1], &json!(1), &values[3]));
    let texts = [2, 4, 5, 6].map(|index| values[index].as_str().unwrap());
    assert!(texts[0].contains("friut") && texts[0].contains("fruit, mammals"), "{texts:?}");
    assert!(texts[1].contains("fruit") && texts[2].starts_with("fruit/") && texts[3].contains("3 × 3"), "{texts:?}");
    assert_eq!(desk.picture("wide.png").dimensions(), (600, 500));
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
fn phone_photos_stand_upright_and_fill_their_cards() {
    let desk = Desk::with("scenes/memory");
    // Red on the left and blue on the right, marked as needing a quarter turn clockwise.
    let mut photo = Vec::new();
    let pixels = image::RgbImage::from_fn(1600, 1200, |x, _| if x < 800 { [255, 0, 0] } else { [0, 0, 255] }.into());
    image::codecs::jpeg::JpegEncoder::new(&mut photo).encode_image(&pixels).unwrap();
    photo.splice(2..2, *b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0");
    // Phones put more after the picture, such as a short film.
    photo.resize(photo.len() + 400_000, 7);
    (0..10).for_each(|number| _ = desk.write(&format!("Mis fotos/IMG_{number}.JPG"), &photo));
    desk.edit(SCENE, SCENE, "'mammals'", "'mis fotos'").play(SCENE, "click (50,50)\nwait 500\nshot a.png");
    for (place, color) in
        [((8, 20), [255, 0, 0]), ((91, 45), [255, 0, 0]), ((50, 55), [0, 0, 255]), ((50, 93), [0, 0, 255])]
    {
        assert_color(&desk.picture("a.png"), place, color);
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
