//! Rust's closures as the browser calls them. Each goes through the loader's guard, which catches a trap, such as
//! running out of stack, and shows a message in this scene's box.

use std::cell::OnceCell;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, EventTarget};

use super::dom::window;

thread_local! {
    static GUARD: OnceCell<Function> = const { OnceCell::new() };
    static ON_CHANGE: OnceCell<Function> = const { OnceCell::new() };
}

/// Keeps the two functions that the loader gives to each scene.
pub fn set_up(guard: Function, on_change: Function) {
    GUARD.with(|cell| _ = cell.set(guard));
    ON_CHANGE.with(|cell| _ = cell.set(on_change));
}

/// Tells the loader that the scene may have changed. If anyone follows the pupil's progress, the loader then asks for
/// it.
pub fn tell_of_change(reply_count: usize) {
    ON_CHANGE.with(|cell| _ = cell.get().map(|on_change| on_change.call1(&JsValue::NULL, &reply_count.into())));
}

fn guarded(callback: JsValue) -> Function {
    let guarded = GUARD.with(|guard| guard.get()?.call1(&JsValue::NULL, &callback).ok());
    guarded.unwrap_or(callback).unchecked_into()
}

/// A function that may be called any number of times, and lives as long as the browser holds it.
pub fn lasting(callback: impl Fn(JsValue) + 'static) -> Function {
    guarded(Closure::<dyn Fn(JsValue)>::new(callback).into_js_value())
}

fn once(callback: impl FnOnce(JsValue) + 'static) -> Function {
    guarded(Closure::once_into_js(callback))
}

/// Calls `callback` with each event of this kind, whose type must be `E`. The callback may cancel the event.
pub fn listen<E: JsCast>(target: &EventTarget, kind: &str, callback: impl Fn(E) + 'static) {
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let listener = lasting(move |event| callback(event.unchecked_into()));
    _ = target.add_event_listener_with_callback_and_add_event_listener_options(kind, &listener, &options);
}

pub fn after(milliseconds: f64, callback: impl FnOnce() + 'static) {
    _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&once(|_| callback()), milliseconds as i32);
}

/// Runs `work` under the guard, which a future does not pass through. `None` if the scene has stopped.
pub fn now<T: 'static>(work: impl FnOnce() -> T + 'static) -> Option<T> {
    let result = std::rc::Rc::new(std::cell::Cell::new(None));
    let slot = result.clone();
    _ = once(move |_| slot.set(Some(work()))).call0(&JsValue::NULL);
    result.take()
}

/// Hands a panic's message to the guard, which shows it. The trap that follows says nothing of the cause.
pub fn report_panic(panic: &std::panic::PanicHookInfo) {
    let report = format!("escena {} {panic}", env!("CARGO_PKG_VERSION"));
    now::<()>(move || wasm_bindgen::throw_str(&report));
}

/// Calls `callback` with the value of a promise, if the promise resolves.
pub fn when(promise: Promise, callback: impl FnOnce(JsValue) + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        if let Ok(value) = JsFuture::from(promise).await {
            now(|| callback(value));
        }
    });
}
