//! What the loader calls. `docs/web.md` describes it as a page sees it.

use escena_lang::diagnostic::Worded;
use escena_lang::holds;
use escena_player::script::{Console, Failure, Pause, Run, Script};
use escena_player::{Audience, Event, Host, IfUnsaved, Lead, Venue};
use js_sys::{Array, Function, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::{HtmlElement, MessageEvent, console};

use super::files::Source;
use super::running::{self, Clock, Running};
use super::start::Options;
use super::{callbacks, dom, messages};
use crate::words::WebLabel;

/// The scene of this instance, once it has been drawn.
#[wasm_bindgen]
pub struct Handle;

/// Plays the scene of `source` in `element`. `guard` wraps each function that the browser is given to call, and
/// `on_change` is called, with a count of replies, whenever the scene may have changed. `page` is given for a scene that is written in its page.
#[wasm_bindgen(js_name = start)]
pub async fn start_scene(
    source: HtmlElement,
    element: HtmlElement,
    options: JsValue,
    guard: Function,
    on_change: Function,
    page: JsValue,
) -> Result<Handle, JsValue> {
    std::panic::set_hook(Box::new(callbacks::report_panic));
    callbacks::set_up(guard, on_change);
    let any_seed = || js_sys::Math::random() * js_sys::Number::MAX_SAFE_INTEGER;
    let options = Options {
        seed: dom::property(&options, "seed").as_f64().unwrap_or_else(any_seed) as u64,
        has_script_clock: dom::property(&options, "clock") == "script",
        audience: if dom::property(&options, "author").is_truthy() { Audience::Author } else { Audience::Pupil },
        attempt: dom::property(&options, "attempt").as_string().filter(|line| !line.is_empty()),
        bar_height: dom::property(&options, "barHeight").as_f64().unwrap_or(0.0) as f32,
        own_page: super::own_page::adopt(&page).map(|scripts| std::rc::Rc::new(scripts) as _),
    };
    super::start::start(source, element, options).await?;
    Ok(Handle)
}

#[wasm_bindgen]
impl Handle {
    /// Plays an input script, and promises what it printed once the result is on the canvas.
    pub fn run(&self, script: &str) -> Promise {
        let played = running::look(|scene| {
            scene.host.is_scripted.set(true);
            let played = play(scene, script);
            scene.host.is_scripted.set(false);
            scene.follow_scene_time();
            scene.changed();
            played
        });
        future_to_promise(async move {
            running::draw_whole().await;
            played
                .unwrap_or(Err(String::new()))
                .map(JsValue::from)
                .map_err(|message| js_sys::Error::new(&message).into())
        })
    }

    /// Reloads the scene from a new text, as a save does on the desktop. The caller counts as the author, and sees
    /// every warning.
    pub fn reload(&self, text: &str) -> Promise {
        running::change(|scene| {
            scene.player.audience = Audience::Author;
            scene.player.reload(text, IfUnsaved::Ask);
        });
        drawn()
    }

    /// Reloads a packed scene from the files that its page holds now.
    pub fn refresh(&self) -> Promise {
        running::change(|scene| {
            let files = &scene.host.files;
            if let Source::Packed(packed) = &files.source {
                packed.follow_page();
            }
            if let Ok(text) = files.scene_text(scene.player.name()) {
                scene.player.reload(&text, IfUnsaved::Ask);
            }
        });
        drawn()
    }

    /// The pupil's progress as JSON, if a scene is playing. `room` is how long a platform lets the attempt be.
    pub fn progress(&self, room: Option<usize>) -> Option<String> {
        running::look(|scene| serde_json::to_string(&scene.player.progress(room)?).ok())?
    }

    /// Adds the tries of an attempt that another tab has stored.
    pub fn merge(&self, line: &str) {
        running::look(|scene| scene.player.handle(Event::Merge(line)));
    }

    /// Follows the teacher of a class. `lead` is JSON.
    pub fn lead(&self, lead: &str) {
        let Some(Ok(lead)) = holds::SCENE_FILES.then(|| serde_json::from_str::<Lead>(lead)) else { return };
        running::change(|scene| {
            scene.host.sounds.hold(lead.is_paused);
            scene.player.handle(Event::Lead(lead));
        });
    }

    /// Whether the scene is changing by itself, so that a pause of the page would be seen.
    #[wasm_bindgen(js_name = isMoving)]
    pub fn is_moving(&self) -> bool {
        running::look(|scene| matches!(scene.clock, Clock::Real { .. }) && scene.player.is_animating()).unwrap_or(false)
    }

    /// For the page's own scripts: the value of a variable or, with `arguments`, of a call.
    pub fn value(&self, name: &str, arguments: Option<Array>) -> JsValue {
        let arguments = arguments.map(|array| messages::arguments_of(&array));
        let value = running::change(|scene| scene.player.value_for_page(name, arguments.as_deref()));
        value.flatten().map_or(JsValue::UNDEFINED, |value| messages::to_script(&value))
    }

    /// Carries out a message of theirs at once.
    pub fn obey(&self, message: &JsValue) {
        if let Some(call) = messages::to_call(message, true) {
            running::change(|scene| scene.player.handle(Event::Call(call)));
        }
    }

    /// Gives each space and each button an element with its id, from now on.
    #[wasm_bindgen(js_name = nameElements)]
    pub fn name_elements(&self) {
        running::look(|scene| {
            if !std::mem::replace(&mut scene.embeds.names_all, true) {
                scene.embeds.follow(&mut scene.player, &scene.view, &scene.host);
            }
        });
    }

    /// Carries out a message, if it is a call from the page round this one or from one of this scene's frames.
    pub fn hear(&self, event: &MessageEvent) {
        let sender = event.source().map(JsValue::from).unwrap_or_default();
        let call = running::look(|scene| {
            // A page's own script may call its scene, too.
            let is_from_page = scene.host.venue() == Venue::OwnPage && sender == JsValue::from(dom::window());
            let is_from_parent = messages::parent().is_some_and(|parent| sender == JsValue::from(parent));
            let is_known = is_from_page || is_from_parent || scene.embeds.holds(&sender);
            let is_trusted = scene.player.scene()?.habits.trusts_typed_text;
            messages::to_call(&event.data(), is_trusted).filter(|_| is_known)
        });
        if let Some(Some(call)) = call {
            running::change(|scene| scene.player.handle(Event::Call(call)));
        }
    }
}

/// A promise that resolves once the scene is on the canvas.
fn drawn() -> Promise {
    future_to_promise(async {
        running::draw_whole().await;
        Ok(JsValue::UNDEFINED)
    })
}

/// What a script has printed, and the errors that it has met.
#[derive(Default)]
struct Output {
    printed: Array,
    errors: Vec<String>,
}

fn describe(fault: &Worded) -> String {
    format!("{}:{}:{}: {}", fault.file, fault.line, fault.column, fault.sentences())
}

impl Console for Output {
    fn print(&mut self, value: &str) {
        self.printed.push(&JSON::parse(value).unwrap_or_default());
    }

    fn report(&mut self, diagnostics: &[Worded]) {
        running::log(diagnostics);
        self.errors.extend(diagnostics.iter().filter(|fault| fault.is_error()).map(describe));
    }

    fn log(&mut self, line: &str) {
        console::log_1(&line.into());
    }
}

fn play(scene: &mut Running, text: &str) -> Result<Array, String> {
    let language = scene.player.language();
    let script = Script::parse("script", text, language).map_err(|fault| describe(&fault))?;
    let mut output = Output::default();
    match Run::new(&script).resume(&mut scene.player, &mut output) {
        Ok(Pause::Finished | Pause::Quit) => Ok(output.printed),
        Ok(Pause::Shot(_) | Pause::Reload(_)) => Err(WebLabel::StepNeedsDesktop.words(language)),
        Err(Failure::Fault(fault)) => Err(describe(&fault)),
        Err(Failure::Reported) if output.errors.is_empty() => Err(scene.player.errors().iter().map(describe).collect()),
        Err(Failure::Reported) => Err(output.errors.join("\n")),
    }
}
