//! The button in the corner of a scene that saves games, from which they can be loaded, downloaded, and opened from a file.
//! On the desktop the folder of saves does that job.

use escena_lang::assets::decode_text;
use escena_lang::diagnostic::Language;
use escena_player::Player;
use escena_player::saved_game::SavedGame;
use escena_player::words::PlayerHint;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlElement, KeyboardEvent};

use super::callbacks::listen;
use super::files::storage::BrowserStorage;
use super::running::{Running, change, look};
use super::{dom, user_files};
use crate::words::WebLabel;

/// No browser's storage holds more.
const MOST_BYTES: u32 = 16 << 20;

/// The side of the button with its margins.
const OPENER_ROOM: f32 = 40.0;

const MENU: &str = "position:absolute;top:4px;right:4px;z-index:9999;max-width:calc(100% - 8px);cursor:default;\
                    font:16px/1.3 system-ui,sans-serif;color:#1c2733;text-align:left";
const OPENER: &str = "display:block;width:32px;height:32px;margin-left:auto;border-radius:16px;background:#fff;\
                      box-shadow:0 1px 3px #0006;cursor:pointer";
const PANEL: &str = "margin-top:4px;padding:6px;max-height:260px;overflow:auto;border-radius:8px;background:#fff;\
                     box-shadow:0 2px 10px #0006";
const LINE: &str = "display:block;box-sizing:border-box;width:100%;min-height:44px;margin:0;padding:11px 12px;border:0;\
                    background:none;color:inherit;font:inherit;text-align:left;overflow-wrap:anywhere";
/// An arrow into a tray.
const ICON: &str = "<svg viewBox='0 0 32 32' aria-hidden='true' fill='none' stroke='#1c2733' stroke-width='2' \
                    stroke-linecap='round' stroke-linejoin='round'><path d='M16 8v10m-4-4 4 4 4-4M9 20v3h14v-3'/></svg>";

/// Where the scene `fills_window`, the button goes in the window's corner, which is mostly clear of the scene.
pub fn add(element: &HtmlElement, fills_window: bool, language: Language) -> Result<(), JsValue> {
    let (menu, opener, panel): (HtmlElement, HtmlElement, HtmlElement) =
        (dom::create("details", MENU), dom::create("summary", OPENER), dom::create("div", PANEL));
    menu.set_attribute("data-embed", "")?;
    if fills_window {
        dom::set_style(&menu, "position", "fixed");
    }
    opener.set_inner_html(ICON);
    opener.set_title(&WebLabel::SavedGames.words(language));
    opener.set_attribute("aria-label", &WebLabel::SavedGames.words(language))?;
    menu.append_with_node_2(&opener, &panel)?;
    dom::add_to_box(element, &menu)?;

    let opened = menu.clone();
    listen(&opener, "click", move |_: Event| _ = fill(&panel, &opened, language));
    let open = menu.clone();
    listen(element, "pointerdown", move |event: Event| {
        if !open.contains(event.target().as_ref().and_then(JsCast::dyn_ref)) {
            close(&open);
        }
    });
    let open = menu.clone();
    listen(&menu, "keydown", move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close(&open);
            _ = opener.focus();
        }
    });
    Ok(())
}

/// Moves the button of a fluid scene, which has no spare corner, down the edge to where it covers nothing.
pub fn keep_clear(element: &HtmlElement, player: &Player) {
    let Ok(Some(menu)) = element.query_selector("details[data-embed]") else { return };
    if let (Some(menu), true) = (menu.dyn_ref::<HtmlElement>(), player.is_fluid()) {
        dom::set_style(menu, "position", "absolute");
        dom::set_style(menu, "top", &format!("{}px", player.clear_place_on_right(OPENER_ROOM) + 4.0));
    }
}

fn close(menu: &HtmlElement) {
    _ = menu.remove_attribute("open");
}

fn fill(panel: &HtmlElement, menu: &HtmlElement, language: Language) -> Result<(), JsValue> {
    let add_line = |tag: &str, label: WebLabel| {
        let line: HtmlElement = dom::create(tag, LINE);
        line.set_text_content(Some(&label.words(language)));
        panel.append_child(&line).map(|_| line)
    };
    let add_button = |label: WebLabel, action: Box<dyn Fn()>| {
        let (button, menu) = (add_line("button", label)?, menu.clone());
        button.set_attribute("type", "button")?;
        dom::set_style(&button, "cursor", "pointer");
        listen(&button, "click", move |_: Event| {
            close(&menu);
            action();
        });
        Ok::<_, JsValue>(())
    };
    panel.set_text_content(None);
    let mut names = look(|scene| scene.host.files.storage.names()).unwrap_or_default();
    names.retain(|name| !escena_lang::assets::is_litter(name));
    if names.is_empty() {
        add_line("p", WebLabel::NoSavedGames)?;
    }
    for name in names {
        let own = name.clone();
        let load = move || _ = change(|scene| scene.player.handle(escena_player::Event::LoadGame(&own)));
        add_button(WebLabel::LoadGame { name: name.clone() }, Box::new(load))?;
        add_button(WebLabel::DownloadGame { name: name.clone() }, Box::new(move || download(&name)))?;
    }
    let ask = || {
        user_files::ask_for_file(MOST_BYTES, |name, bytes| _ = change(|scene| open(scene, name, &decode_text(bytes))))
    };
    add_button(WebLabel::OpenGameFile, Box::new(ask))
}

fn download(name: &str) {
    if let Some(Some(text)) = look(|scene| scene.host.files.storage.read(name)) {
        _ = user_files::download(name, text.as_bytes());
    }
}

/// Loads a game from a file, and keeps it among the saved ones.
fn open(scene: &mut Running, name: &str, text: &str) {
    if let Err(message) = SavedGame::parse(text, name) {
        return scene.warn(message.into(), PlayerHint::GameUntouched.into());
    }
    let files = &scene.host.files;
    let name = free_name(&files.storage, name, text);
    // Where nothing can be stored, the game can still be played.
    if files.storage.write(&name, text).is_err() {
        files.keep_until_closed(&name, text.as_bytes());
    }
    scene.player.handle(escena_player::Event::LoadGame(&name));
}

/// `name`, with a number added if another game already has that name.
fn free_name(storage: &BrowserStorage, name: &str, text: &str) -> String {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{stem} ({number}){ending}")));
    names.into_iter().find(|name| storage.read(name).is_none_or(|other| other == text)).unwrap_or_default()
}
