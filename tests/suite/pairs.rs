//! The pairs game: the classic page, and the bundled scene.

use serde_json::json;

use crate::support::{Desk, assert_color};

const SCENE: &str = "memory.scene";

fn click(cell: &str) -> String {
    format!("click (cell_x({cell}),cell_y({cell}))\n")
}

fn pair(number: usize) -> String {
    click(&format!("find(card,{number})"))
        + &click(&format!("find(card,{number})+1+find(slice(card,find(card,{number})+1),{number})"))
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
