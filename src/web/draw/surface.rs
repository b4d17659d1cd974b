//! A canvas with a record of its context's settings, which saves the calls that would set a value again.

use escena_lang::assets::{Face, Family};
use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::Ends;
use glam::Vec2;
use js_sys::{Object, Reflect};
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasGradient, CanvasPattern, CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// The longest side of an offscreen canvas. Some phones allow no more.
pub const MOST_SIDE: f32 = 4096.0;
/// A wider blur takes long, and looks much the same.
const MOST_DEVIATION: f32 = 100.0;

/// A brush, as a canvas takes it.
pub enum Ink {
    Color(Rgba),
    Gradient(CanvasGradient),
    Pattern(CanvasPattern),
}

/// The current settings of a context. `None` means unknown.
#[derive(Clone, Copy, Default)]
struct ContextSettings {
    fill: Option<Rgba>,
    stroke: Option<Rgba>,
    line_width: Option<f32>,
    ends: Option<Ends>,
    font: Option<(Face, f32)>,
}

pub struct Surface {
    pub canvas: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
    pub size: Vec2,
    /// The only part that is being drawn again, unless all of it is.
    pub changed: Option<Rect>,
    settings: ContextSettings,
    saved: Vec<ContextSettings>,
}

impl Surface {
    pub fn of(canvas: HtmlCanvasElement) -> Result<Self, JsValue> {
        Self::with_options(canvas, &Object::new())
    }

    /// A transparent canvas that is not on the page.
    pub fn offscreen(size: Vec2) -> Result<Self, JsValue> {
        Self::of(new_canvas(size)?)
    }

    /// An offscreen canvas that is kept off the graphics card, so that reading its pixels is quick.
    pub fn readable(size: Vec2) -> Result<Self, JsValue> {
        let options = Object::new();
        Reflect::set(&options, &"willReadFrequently".into(), &true.into())?;
        Self::with_options(new_canvas(size)?, &options)
    }

    fn with_options(canvas: HtmlCanvasElement, options: &Object) -> Result<Self, JsValue> {
        let context = canvas.get_context_with_context_options("2d", options)?.ok_or("no 2D context")?.unchecked_into();
        let mut surface = Self {
            canvas,
            context,
            size: Vec2::ZERO,
            changed: None,
            settings: ContextSettings::default(),
            saved: Vec::new(),
        };
        surface.start_afresh();
        Ok(surface)
    }

    /// Reads the canvas's size again and forgets the recorded settings, because resizing a canvas resets its context.
    pub fn start_afresh(&mut self) {
        self.size = Vec2::new(self.canvas.width() as f32, self.canvas.height() as f32);
        self.settings = ContextSettings::default();
        self.context.set_miter_limit(2.0);
        // Text must not follow the page's direction, and must be as wide at any size as it was measured.
        for (name, value) in [("direction", "ltr"), ("textRendering", "geometricPrecision")] {
            _ = Reflect::set(&self.context, &name.into(), &value.into());
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::sized(self.size)
    }

    pub fn pixel_count(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// Grows the canvas to at least this size. Growing clears it.
    pub fn make_room_for(&mut self, size: Vec2) {
        if size.cmpgt(self.size).any() {
            set_size(&self.canvas, size.max(self.size));
            self.start_afresh();
        }
    }

    pub fn clear(&self, Rect { x, y, w, h }: Rect) {
        self.context.clear_rect(x.into(), y.into(), w.into(), h.into());
    }

    /// Frees the canvas's memory now. A browser would wait for its garbage collector, and a phone can run out
    /// meanwhile.
    pub fn discard(self) {
        set_size(&self.canvas, Vec2::ZERO);
    }

    pub fn save(&mut self) {
        self.context.save();
        self.saved.push(self.settings);
    }

    pub fn restore(&mut self) {
        self.context.restore();
        self.settings = self.saved.pop().unwrap_or_default();
    }

    /// Keeps what is drawn inside a box, until `restore`.
    pub fn clip(&self, Rect { x, y, w, h }: Rect) {
        self.context.begin_path();
        self.context.rect(x.into(), y.into(), w.into(), h.into());
        self.context.clip();
    }

    pub fn set_fill(&mut self, ink: &Ink) {
        match ink {
            Ink::Color(color) if self.settings.fill == Some(*color) => {}
            Ink::Color(color) => self.context.set_fill_style_str(&css_color(*color)),
            Ink::Gradient(gradient) => self.context.set_fill_style_canvas_gradient(gradient),
            Ink::Pattern(pattern) => self.context.set_fill_style_canvas_pattern(pattern),
        }
        self.settings.fill = ink.color();
    }

    pub fn set_stroke(&mut self, ink: &Ink, width: f32, ends: Ends) {
        match ink {
            Ink::Color(color) if self.settings.stroke == Some(*color) => {}
            Ink::Color(color) => self.context.set_stroke_style_str(&css_color(*color)),
            Ink::Gradient(gradient) => self.context.set_stroke_style_canvas_gradient(gradient),
            Ink::Pattern(pattern) => self.context.set_stroke_style_canvas_pattern(pattern),
        }
        self.settings.stroke = ink.color();
        if self.settings.line_width.replace(width) != Some(width) {
            self.context.set_line_width(width.into());
        }
        if self.settings.ends.replace(ends) != Some(ends) {
            self.context.set_line_cap(if ends == Ends::Round { "round" } else { "butt" });
            self.context.set_line_join(if ends == Ends::Closed { "miter" } else { "round" });
        }
    }

    pub fn set_font(&mut self, face: Face, size: f32) {
        if self.settings.font.replace((face, size)) != Some((face, size)) {
            self.context.set_font(&css_font(face, size));
        }
    }

    /// Draws a blur of what `fill` fills, which reaches no lower than `bottom`. Not every browser has filters, so the
    /// shape is drawn above the canvas, and only its shadow falls on it.
    pub fn blurred(&mut self, color: Rgba, deviation: f32, bottom: f32, fill: impl FnOnce(&mut Self)) {
        let lift = f64::from(bottom.max(0.0).ceil() + 2.0);
        self.save();
        self.set_fill(&Ink::Color(Rgba::BLACK));
        self.context.set_shadow_color(&css_color(color));
        self.context.set_shadow_blur((2.0 * deviation.min(MOST_DEVIATION)).into());
        self.context.set_shadow_offset_y(lift);
        _ = self.context.translate(0.0, -lift);
        fill(self);
        self.restore();
    }

    /// Draws part of another surface over a box of this one.
    pub fn draw_surface(&self, other: &Self, from: Rect, to: Rect) {
        let [from, to] = [from, to].map(|Rect { x, y, w, h }| [x, y, w, h].map(f64::from));
        _ = self.context.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &other.canvas,
            from[0],
            from[1],
            from[2],
            from[3],
            to[0],
            to[1],
            to[2],
            to[3],
        );
    }

    /// The RGBA of a box at the top left corner, not premultiplied. `None` if a picture from another origin has tainted
    /// the canvas.
    pub fn read(&self, size: Vec2) -> Option<Vec<u8>> {
        Some(self.context.get_image_data(0.0, 0.0, size.x.into(), size.y.into()).ok()?.data().0)
    }

    /// Replaces the pixels at the top left corner with rows of RGBA of this width.
    pub fn write(&self, channels: &[u8], width: f32) {
        if let Ok(pixels) = ImageData::new_with_u8_clamped_array(Clamped(channels), width as u32) {
            _ = self.context.put_image_data(&pixels, 0.0, 0.0);
        }
    }
}

impl Ink {
    fn color(&self) -> Option<Rgba> {
        if let Self::Color(color) = self { Some(*color) } else { None }
    }
}

pub fn css_color(color: Rgba) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.0))
}

/// A face at a size in pixels, as CSS names it. Each list holds the fonts that the desktop uses, which share their
/// metrics.
fn css_font(face: Face, size: f32) -> String {
    let families = match face.family {
        Family::Sans => "Arial,'Liberation Sans',Arimo,Helvetica,sans-serif",
        Family::Serif | Family::Formula => "'Times New Roman','Liberation Serif',Tinos,Times,serif",
        Family::Monospace => "'Courier New','Liberation Mono',Cousine,Courier,monospace",
    };
    let style = if face.italic { "italic " } else { "" };
    let weight = if face.bold { "bold " } else { "" };
    let own = crate::own_page::font_for(face.family).map(|name| format!("{name},")).unwrap_or_default();
    format!("{style}{weight}{size}px {own}{families}")
}

fn new_canvas(size: Vec2) -> Result<HtmlCanvasElement, JsValue> {
    let document = web_sys::window().and_then(|window| window.document()).ok_or("no document")?;
    let canvas = document.create_element("canvas")?.unchecked_into();
    set_size(&canvas, size);
    Ok(canvas)
}

fn set_size(canvas: &HtmlCanvasElement, size: Vec2) {
    canvas.set_width(size.x as u32);
    canvas.set_height(size.y as u32);
}
