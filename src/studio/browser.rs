//! The module's exports. One instance is the engine, in a worker. Another plays the scene in its frame, with the exports of
//! `escena_web` and the few that an author's frame adds to them.

use escena_ide::{Document, Lines};
use escena_web::Running;
use glam::{Vec2, vec2};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::Studio;

#[wasm_bindgen]
pub struct Engine(Studio);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(locale: &str) -> Self {
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Self(Studio::in_memory(locale))
    }

    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        self.0.answer(request)
    }
}

/// Where the scene's corner is in its frame.
fn corner(scene: &Running) -> Vec2 {
    let rect = scene.view.element.get_bounding_client_rect();
    vec2(rect.left() as f32, rect.top() as f32)
}

/// What is at a point of the frame, as JSON that makes a `Gesture`. `zoom` is the frame's pixels to one of the scene's.
#[wasm_bindgen(js_name = pointedAt)]
pub fn pointed_at(x: f32, y: f32) -> Option<String> {
    escena_web::look(|scene| {
        let pointed = scene.player.pointed_at((vec2(x, y) - corner(scene)) / scene.view.scale)?;
        let (_, text) = scene.player.scene()?.sources.first();
        let found = json!({
            "position": Lines::of(text).position(pointed.offset),
            "point": pointed.point.to_array(),
            "scale": pointed.scale,
            "picturePixel": pointed.picture_pixel.map(|pixel| pixel.to_array()),
            "pictureShares": pointed.picture_shares.map(|shares| shares.to_array()),
            "zoom": scene.view.scale,
        });
        Some(found.to_string())
    })?
}

/// The lines round the entry at a position of the text, as a path of SVG in the frame's pixels.
#[wasm_bindgen(js_name = outlineAt)]
pub fn outline_at(line: u32, character: u32) -> Option<String> {
    thread_local! {
        static PARSED: std::cell::RefCell<Option<Document>> = const { std::cell::RefCell::new(None) };
    }
    escena_web::look(|scene| {
        let (_, text) = scene.player.scene()?.sources.first();
        let position: Value = json!({ "line": line, "character": character });
        let entry = PARSED.with_borrow_mut(|parsed| {
            parsed.take_if(|document| document.text != text);
            parsed.get_or_insert_with(|| Document::new(text.into())).extent_of_entry(Lines::of(text).offset(&position))
        })?;
        let corner = corner(scene);
        let written = |point: &Vec2| {
            format!("{:.1} {:.1} ", corner.x + scene.view.scale * point.x, corner.y + scene.view.scale * point.y)
        };
        Some(
            scene
                .player
                .outline_of(entry)
                .iter()
                .map(|line| format!("M{}", line.iter().map(written).collect::<String>()))
                .collect(),
        )
    })?
}

#[wasm_bindgen(js_name = closeNotice)]
pub fn close_notice() {
    escena_web::change(|scene| scene.player.close_notice());
}
