//! A scene's box in its page, and the canvas that fills it.

use escena_lang::primitives::Rgba;
use escena_player::Player;
use escena_player::paint::List;
use glam::{Vec2, vec2};
use wasm_bindgen::JsValue;
use web_sys::{HtmlCanvasElement, HtmlElement, PointerEvent};

use super::draw::{Drawn, Renderer};
use super::{device, dom};

/// A canvas has no more pixels than this, which is all that an iPhone allows.
const MOST_PIXELS: f32 = 16_000_000.0;

/// How a scene takes its room in the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fitting {
    /// As in Descartes: at its own size, unless it asks otherwise.
    InPlace,
    /// At its own size, or smaller if the page is narrower.
    Shrinking,
    /// As large as fits in the window, in the middle.
    Window,
}

/// A canvas that is as sharp as the screen.
pub struct SharpCanvas {
    pub canvas: HtmlCanvasElement,
    pub renderer: Renderer,
}

impl SharpCanvas {
    pub fn new(style: &str) -> Result<Self, JsValue> {
        let canvas: HtmlCanvasElement = dom::create("canvas", style);
        Ok(Self { renderer: Renderer::new(canvas.clone())?, canvas })
    }

    /// Draws a list, each of whose pixels is `scale` of the page's.
    pub fn draw(&mut self, list: List, scale: f32) -> Drawn {
        let size = list.bounds.size().max(Vec2::ONE);
        let scale = (scale * device::density()).min((MOST_PIXELS / size.element_product()).sqrt());
        let width = (size.x * scale).round();
        // A last row that the picture only half covers would show as a pale line.
        let pixels = vec2(width, (size.y * width / size.x + 0.01).floor()).max(Vec2::ONE).as_uvec2();
        // Setting a side clears the canvas and allocates it again, even if the size is the same.
        if (self.canvas.width(), self.canvas.height()) != pixels.into() {
            self.canvas.set_width(pixels.x);
            self.canvas.set_height(pixels.y);
        }
        self.renderer.draw(list, pixels.x as f32 / size.x)
    }
}

pub struct View {
    pub element: HtmlElement,
    pub surface: SharpCanvas,
    fitting: Fitting,
    /// How much of the window the page keeps for a bar of its own.
    bar_height: f32,
    /// The size that the loader gave the box, which a scene that cannot be read keeps for its message.
    first_size: Vec2,
    /// The width that the page leaves, and the window's size. Asking for them costs a layout, so they are kept.
    room: f32,
    window: Vec2,
    /// The box has been fitted since `room` and `window` were measured.
    is_fitted: bool,
    /// The size of the picture, in the scene's pixels.
    pub size: Vec2,
    /// How many of the page's pixels make one of the scene's.
    pub scale: f32,
}

impl View {
    pub fn new(element: HtmlElement, fitting: Fitting, bar_height: f32) -> Result<Self, JsValue> {
        let surface =
            SharpCanvas::new("position:absolute;left:0;top:0;width:100%;height:100%;margin:0;border:0;padding:0")?;
        dom::add_to_box(&element, &surface.canvas)?;
        let first_size = vec2(element.offset_width() as f32, element.offset_height() as f32).max(vec2(320.0, 200.0));
        for (property, value) in
            [("max-width", "none"), ("outline", "none"), ("user-select", "none"), ("-webkit-user-select", "none")]
        {
            dom::set_style(&element, property, value);
        }
        let mut view = Self {
            element,
            surface,
            fitting,
            bar_height,
            first_size,
            room: 0.0,
            window: Vec2::ONE,
            is_fitted: false,
            size: Vec2::ZERO,
            scale: 1.0,
        };
        view.measure_page();
        Ok(view)
    }

    /// Measures how much room the page has for the scene now.
    pub fn measure_page(&mut self) {
        self.window = (device::window_size() - vec2(0.0, self.bar_height)).max(Vec2::ONE);
        let width = self.element.parent_element().map_or(0, |parent| parent.client_width());
        self.room = if width > 0 { width as f32 } else { self.window.x };
        self.is_fitted = false;
    }

    /// The size for a scene that takes what it is given. Inside a page, a fluid one has the page's width and its own height.
    pub fn room_for(&self, player: &Player) -> Vec2 {
        match player.first_size().filter(|_| self.fitting != Fitting::Window) {
            Some(first) => vec2(self.room, first.y.min(self.window.y)),
            None => self.window,
        }
    }

    pub fn window(&self) -> Vec2 {
        self.window
    }

    /// Gives the box the size that the scene needs, if that has changed.
    pub fn fit(&mut self, player: &Player) {
        let is_empty = player.scene().is_none() && player.whole_size() == player.size();
        let size = if is_empty { self.first_size } else { player.whole_size() };
        if self.is_fitted && size == self.size {
            return;
        }
        self.is_fitted = true;
        let fits = self.fitting == Fitting::Window || player.scene().is_some_and(|scene| scene.settings.fits);
        self.size = size;
        self.scale = match self.fitting {
            _ if player.covers() => 1.0,
            _ if fits => (self.window / size).min_element(),
            Fitting::Shrinking => (self.room / size.x).min(1.0),
            _ => 1.0,
        };
        let shown = size * self.scale;
        dom::set_style(&self.element, "width", &format!("{}px", shown.x));
        dom::set_style(&self.element, "height", &format!("{}px", shown.y));
        let above = if self.fitting == Fitting::Window { ((self.window.y - shown.y) / 2.0).floor() } else { 0.0 };
        dom::set_style(&self.element, "margin", &if fits { format!("{above}px auto 0") } else { String::new() });
    }

    /// What shows through a scene that is not opaque. In Descartes that is the page.
    pub fn paper(&self) -> Rgba {
        if self.fitting == Fitting::InPlace { Rgba([0; 4]) } else { Rgba::WHITE }
    }

    /// How many points of the screen make one of the scene's pixels, with all that the page and the user have scaled.
    pub fn scale_on_screen(&self) -> f32 {
        let pinch = dom::window().visual_viewport().map_or(1.0, |viewport| viewport.scale());
        (self.element.get_bounding_client_rect().width() * pinch) as f32 / self.size.x
    }

    /// Where an event of the pointer is, in the scene's pixels. The page may have moved or scaled the box.
    pub fn point_of(&self, event: &PointerEvent) -> Vec2 {
        let [x, y] = ["clientX", "clientY"].map(|name| dom::property(event, name).as_f64().unwrap_or(0.0));
        let rect = self.element.get_bounding_client_rect();
        let across = (x - rect.left()) * f64::from(self.size.x) / rect.width().max(1.0);
        let down = (y - rect.top()) * f64::from(self.size.y) / rect.height().max(1.0);
        vec2(across as f32, down as f32)
    }
}
