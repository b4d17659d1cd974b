//! Finding a scene's text and its files, and starting it.

use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;

use escena_lang::assets::own_page::OwnPage;
use escena_lang::assets::{Assets, Disk, FileAccess, Fonts, MOST_SCENE_MB, SheetStyle, is_picture_name};
use escena_lang::diagnostic::{Diagnostic, Hint, Message, Sources, Span, Worded};
use escena_lang::holds;
use escena_lang::scene::Scene;
use escena_player::paint::Typesetter;
use escena_player::{Audience, Event, Player, Setup, Venue, files_in_attempt};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::access::Mirror;
use super::files::storage::BrowserStorage;
use super::files::{Files, Packed, Remote, Source};
use super::host::BrowserHost;
use super::own_page;
use super::running::{self, Clock};
use super::typefaces::BrowserTypefaces;
use super::view::{Fitting, View};
use super::{callbacks, device, dom, events, messages, saves_menu};

/// A file can name another, as a library names a picture. After this many starts, any other file is fetched when it is
/// asked for.
const MOST_STARTS: usize = 6;
/// The milliseconds before the pictures that are not shown yet are asked for. On a phone, asking for sixty would put off the first
/// picture by a quarter of a second.
const PREFETCH_DELAY: f64 = 1000.0;

/// What the page asks in `escenaOptions`.
pub struct Options {
    pub seed: u64,
    pub has_script_clock: bool,
    pub audience: Audience,
    /// The line of an earlier attempt to carry on with.
    pub attempt: Option<String>,
    /// The height of the page's own bar, above a scene that fills the window.
    pub bar_height: f32,
    /// The page, for a scene that is written in it.
    pub own_page: Option<Rc<dyn OwnPage>>,
}

/// All that each try at starting a scene shares.
struct Starter {
    host: Rc<BrowserHost>,
    fonts: Rc<Fonts>,
    name: String,
    index: usize,
    seed: u64,
    audience: Audience,
    own_page: Option<Rc<dyn OwnPage>>,
}

impl Starter {
    fn start(&self, text: &str) -> Player {
        let files = &self.host.files;
        let setup = Setup {
            host: self.host.clone(),
            assets: Assets::new(files.clone(), self.fonts.clone(), files.clone(), Path::new(""))
                .with_sheet_style(SheetStyle::of_locale(&device::locale()))
                .with_bundle(if holds::SCENE_FILES { escena_activities::FILES } else { &[] })
                .with_own_page(self.own_page.clone()),
            typesetter: Typesetter::new(self.fonts.clone()).into(),
            language: device::language(),
            script: Sources::default(),
            name: self.name.clone(),
            index: self.index,
            seed: self.seed,
            audience: self.audience,
        };
        Player::new(setup, text)
    }

    fn remote(&self) -> Option<&Remote> {
        if let Source::Remote(remote) = &self.host.files.source { Some(remote) } else { None }
    }

    /// The text of the scene's own file.
    async fn read_scene(&self) -> Result<String, Box<Worded>> {
        let (files, path, file) = (&self.host.files, Path::new(&self.name), self.name.clone());
        let fault = |message, hint: Option<Hint>| {
            let mut sources = Sources::default();
            let place = Span::new(sources.add(&self.name, ""), 0..0);
            Box::new(Diagnostic::error(place, message).hint(hint).word(&sources, device::language()))
        };
        if files.reach() == FileAccess::NamedMedia {
            return Err(fault(Message::BrowserCannotRead { file }, Some(Hint::PackForWeb)));
        }
        if let Some(remote) = self.remote().filter(|_| files.stamp(path).is_none()) {
            remote.fetch_wanted().await;
        }
        files.scene_text(&self.name).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => {
                fault(Message::FileTooBig { file, megabytes: MOST_SCENE_MB }, Some(Hint::SplitItUp))
            }
            _ => fault(Message::MissingFile { file }, None),
        })
    }

    /// Starts the scene, again and again if need be, until it has had every file that it asked for.
    async fn start_with_files(self: Rc<Self>, text: Rc<str>) -> Option<Player> {
        let mut earlier: Option<Player> = None;
        for count in 1.. {
            if let Some(remote) = self.remote().filter(|_| count == MOST_STARTS) {
                remote.end_start();
            }
            let (starter, text) = (self.clone(), text.clone());
            let player = callbacks::now(move || match earlier {
                Some(mut player) => {
                    player.start_again_with_pictures();
                    player
                }
                None => starter.start(&text),
            })?;
            let Some(remote) = self.remote() else { return Some(player) };
            if !remote.is_waiting() {
                self.clone().prefetch_named_pictures(remote, &player).await;
                remote.end_start();
                return Some(player);
            }
            earlier = Some(player).filter(|player| player.scene().is_some() && remote.wants_only_pictures());
            remote.fetch_wanted().await;
        }
        None
    }

    /// Fetches the pictures that the scene names as literals and does not show yet, so that they are ready when it
    /// does.
    async fn prefetch_named_pictures(self: Rc<Self>, remote: &Remote, player: &Player) {
        for loaded in player.scenes() {
            for (name, _) in loaded.scene.files.iter().filter(|(name, _)| is_picture_name(name)) {
                _ = loaded.assets.locate_file(name);
            }
        }
        if remote.reach() == FileAccess::NamedMedia {
            remote.fetch_wanted().await;
            return;
        }
        // From a site they can arrive while the scene plays, since one that is needed sooner can be fetched at once.
        let paths = remote.take_wanted();
        callbacks::after(PREFETCH_DELAY, move || _ = self.remote().map(|remote| remote.fetch_ahead(paths)));
    }
}

/// The last step of an address, as a file's name.
fn file_name(address: &str) -> String {
    let last = address.split(['?', '#']).next().unwrap_or_default().rsplit('/').next().unwrap_or_default();
    js_sys::decode_uri_component(last).map_or_else(|_| last.into(), String::from)
}

/// The text of a scene that is written in its page, with the files that the page holds for it.
fn text_in_page(source: &HtmlElement) -> String {
    let embedded = dom::all("script[type^='descartes/']").into_iter().map(|script| script.outer_html());
    std::iter::once(source.outer_html()).chain(embedded).collect::<Vec<_>>().join("\n")
}

/// Plays the scene of `source`, an `<escena-scene>` or a scene of Descartes, in `element`. Ends once it has been drawn.
pub async fn start(source: HtmlElement, element: HtmlElement, options: Options) -> Result<(), JsValue> {
    let is_in_page = source.local_name() != "escena-scene";
    let src = source.get_attribute("src").filter(|_| !is_in_page).unwrap_or_default();
    let address = dom::resolve(&src, None).unwrap_or_default();
    let place = source.get_attribute("data-saves").or_else(|| dom::resolve(".", Some(&address))).unwrap_or_default();
    let (name, files) = match Packed::of_page() {
        Some(packed) => (src, Source::Packed(packed)),
        None => {
            let base = own_page::base_of(&source).and_then(|base| dom::resolve(&base, None));
            (file_name(&address), Source::Remote(Remote::new(base.unwrap_or(address), is_in_page)))
        }
    };
    let files = Rc::new(Files::new(files, BrowserStorage::new(&place, device::language())));
    if holds::SCENE_FILES
        && let Some(line) = &options.attempt
    {
        files.storage.put_back(files_in_attempt(line));
    }
    let venue = if is_in_page { Venue::OwnPage } else { Venue::Browser };
    let host = Rc::new(BrowserHost::new(files, venue, |name, bytes| {
        running::change(|scene| scene.player.handle(Event::FileOpened { name, bytes }));
    }));
    let starter = Rc::new(Starter {
        host: host.clone(),
        fonts: Rc::new(Fonts::new(BrowserTypefaces::new())),
        index: source.get_attribute("index").and_then(|index| index.parse().ok()).unwrap_or(0),
        name,
        seed: options.seed,
        audience: options.audience,
        own_page: options.own_page.clone(),
    });

    let text = if is_in_page { Ok(text_in_page(&source)) } else { starter.read_scene().await };
    let started = starter.start_with_files(text.as_deref().unwrap_or_default().into()).await;
    let mut player = started.ok_or(JsValue::UNDEFINED)?;
    if let Err(error) = text {
        player.take_diagnostics();
        player.fail(*error);
    }
    if options.audience == Audience::Author {
        player.allow_inspector(dom::now);
    }
    if let Some(line) = options.attempt {
        player = callbacks::now(move || {
            player.handle(Event::Resume(&line));
            player
        })
        .ok_or(JsValue::UNDEFINED)?;
    }

    let fitting = match source.get_attribute("expand").as_deref() {
        _ if is_in_page => Fitting::InPlace,
        Some("fit") => Fitting::Window,
        _ => Fitting::Shrinking,
    };
    let view = View::new(element.clone(), fitting, options.bar_height)?;
    let mirror = Mirror::new(&view)?;
    if holds::SCENE_FILES && player.scene().is_some_and(Scene::saves_or_loads) {
        saves_menu::add(&element, fitting == Fitting::Window, player.language())?;
    }
    let clock = if options.has_script_clock { Clock::Script } else { Clock::Real { offset: -dom::now() } };
    let size = player.size();
    callbacks::now(move || running::install(player, view, mirror, host, clock));
    events::listen_to_all(&element)?;
    running::decode_pictures().await;
    running::draw_whole().await;
    running::look(running::Running::changed);
    messages::announce(size);
    Ok(())
}
