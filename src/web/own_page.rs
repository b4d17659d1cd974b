//! What a page gives to the scene of Descartes that is written in it: functions, fonts, and the place of its files.

use std::cell::Cell;

use escena_lang::assets::Family;
use escena_lang::assets::own_page::{OwnPage, Scalar};
use js_sys::{Array, Function};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

use crate::dom;

/// The names by which a page's `@font-face` replaces the sans-serif, the serif and the monospace family.
const FONT_NAMES: [&str; 3] = ["descartesJS_sansserif", "descartesJS_serif", "descartesJS_monospace"];

thread_local! {
    /// Which of those the page has.
    static HAS_FONT: Cell<[bool; 3]> = const { Cell::new([false; 3]) };
}

/// The loader's function that calls one of the page's, by its name.
pub struct Scripts(Function);

/// Takes what the loader has found in the page.
pub fn adopt(page: &JsValue) -> Option<Scripts> {
    let fonts: Array = dom::property(page, "fonts").dyn_into().ok()?;
    HAS_FONT.set(FONT_NAMES.map(|name| fonts.includes(&name.into(), 0)));
    dom::property(page, "call").dyn_into().ok().map(Scripts)
}

/// The name of the page's own font for a family, if it has one.
pub fn font_for(family: Family) -> Option<&'static str> {
    let index = match family {
        Family::Sans => 0,
        Family::Serif | Family::Formula => 1,
        Family::Monospace => 2,
    };
    HAS_FONT.get()[index].then_some(FONT_NAMES[index])
}

/// The address from which the files of the scene `source` are found, if its `docBase` gives one.
pub fn base_of(source: &HtmlElement) -> Option<String> {
    let base = source.query_selector("param[name='docBase']").ok()??.get_attribute("value")?;
    Some(base.trim().to_owned()).filter(|base| !base.is_empty())
}

impl OwnPage for Scripts {
    fn call(&self, function: &str, arguments: &[Scalar]) -> Option<Scalar> {
        let to_script = |scalar: &Scalar| match scalar {
            Scalar::Number(number) => JsValue::from(*number),
            Scalar::Text(text) => JsValue::from(text),
        };
        let arguments: Array = arguments.iter().map(to_script).collect();
        let result = self.0.call2(&JsValue::NULL, &function.into(), &arguments).ok()?;
        let number = result.as_f64().or(result.as_bool().map(f64::from));
        number.map(Scalar::Number).or_else(|| result.as_string().map(Scalar::Text))
    }
}
