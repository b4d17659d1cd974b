//! Display lists on Canvas 2D.

use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use crate::paint::List;

pub struct Renderer;

pub struct Drawn {
    pub could_not_read_pixels: bool,
}

impl Renderer {
    pub fn new(_: HtmlCanvasElement) -> Result<Self, JsValue> {
        Ok(Self)
    }

    pub fn draw(&mut self, _: &List, _: f32) -> Drawn {
        Drawn { could_not_read_pixels: false }
    }
}
