//! Frame spaces that hold another local page, and the calls between such a page and its parent.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use escena_lang::assets::{Assets, FileAccess, Picture, is_picture_name};
use escena_lang::diagnostic::{Diagnostic, Hint, Message, Span, Worded};
use escena_lang::primitives::Rect;
use escena_lang::scene::Scene;
use escena_vm::{Data, Outcome, cost};
use glam::Vec2;

use super::nearby::{self, SceneFile};
use crate::host::{Host, Venue};
use crate::paint::{Image, Layer, List, Source};
use crate::stage::Stage;
use crate::words::PlayerMessage;
use crate::world::{SceneText, World};

const MOST_DEPTH: usize = 4;
/// The most calls that may be queued for a parent.
const MOST_CALLS: usize = 10_000;

/// What a parent asks of a frame's page, or the page of its parent.
pub enum Call {
    Set { name: Rc<str>, value: Data },
    Exec { function: Rc<str>, arguments: Vec<Data> },
    Update,
}

impl Call {
    /// `set(name, value)`.
    pub fn set(arguments: &[Data]) -> Self {
        Self::Set { name: text_at(arguments, 0), value: arguments.get(1).cloned().unwrap_or(Data::Number(0.0)) }
    }

    /// `exec(function, 'a,b')`, whose arguments come in one text.
    pub fn exec(arguments: &[Data]) -> Self {
        let list = arguments.get(1).map(Data::text).unwrap_or_default();
        let number_or_text =
            |item: &str| item.trim().parse().map_or_else(|_| Data::Text(list.derived(item)), Data::Number);
        let items = list.plain.split(',').filter(|_| !list.plain.is_empty());
        Self::Exec { function: text_at(arguments, 0), arguments: items.map(number_or_text).collect() }
    }
}

fn text_at(arguments: &[Data], index: usize) -> Rc<str> {
    arguments.get(index).map(|argument| argument.text().plain.into()).unwrap_or_default()
}

/// Sets a variable to what another page has sent.
pub fn set_variable(stage: &mut Stage, name: &str, value: &Data) -> Outcome<()> {
    let is_grid = matches!(value, Data::List(columns) if matches!(columns.first(), Some(Data::List(_))));
    if is_grid && stage.scene.habits.frames_send_matrices {
        stage.vm.declare_matrix(name);
    }
    stage.vm.set_by_name(name, value)
}

/// Calls one of the scene's functions by name.
pub fn call_function(stage: &mut Stage, name: &str, arguments: Vec<Data>) -> Outcome<()> {
    stage.vm.call(name, &arguments, stage.scene.settings.span).map(drop)
}

/// The page of a frame, compiled but not started.
pub struct CompiledPage {
    pub stage: Stage,
    pub warnings: Vec<Worded>,
}

/// Who a call to something outside the player is for.
#[derive(Clone, Copy)]
pub enum Recipient {
    /// The web page round this one.
    Parent,
    /// The web page in a frame space, by that space's number.
    Frame(usize),
}

struct Frame<Page> {
    /// The file that the space names.
    name: Rc<str>,
    /// `None` if the file is not a page that can be played.
    page: Option<Box<Page>>,
}

/// The frames of one scene. `Page` is a running scene, which has frames of its own.
pub struct Frames<Page> {
    /// One for each space, filled once a frame space has named its file.
    slots: Vec<Option<Frame<Page>>>,
    /// How many frames enclose this scene.
    depth: usize,
    /// This scene's calls to `parent.…` that the parent has not taken yet.
    calls_to_parent: Vec<Call>,
    /// This scene's calls to web pages, which the browser has yet to pass on.
    pub calls_outside: Vec<(Recipient, Call)>,
}

impl<Page> Frames<Page> {
    pub fn new(scene: &Scene, depth: usize) -> Self {
        Self {
            slots: scene.spaces.iter().map(|_| None).collect(),
            depth,
            calls_to_parent: Vec::new(),
            calls_outside: Vec::new(),
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The file that a space was last opened with, if it is a frame and has been opened.
    pub fn name(&self, space: usize) -> Option<&str> {
        self.slots[space].as_ref().map(|frame| &*frame.name)
    }

    pub fn page(&self, space: usize) -> Option<&Page> {
        self.slots[space].as_ref()?.page.as_deref()
    }

    pub fn page_mut(&mut self, space: usize) -> Option<&mut Page> {
        self.slots[space].as_mut()?.page.as_deref_mut()
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.slots.iter().flatten().filter_map(|frame| frame.page.as_deref())
    }

    pub fn pages_mut(&mut self) -> impl Iterator<Item = &mut Page> {
        self.slots.iter_mut().flatten().filter_map(|frame| frame.page.as_deref_mut())
    }

    pub fn put(&mut self, space: usize, name: Rc<str>, page: Option<Page>) {
        self.slots[space] = Some(Frame { name, page: page.map(Box::new) });
    }

    /// After a reload, replaces each page with the old version's running page, if `goes_on(old, new)` says so.
    pub fn keep_pages(&mut self, old: &mut Self, goes_on: impl Fn(&Page, &Page) -> bool) {
        for space in 0..self.slots.len().min(old.slots.len()) {
            if let (Some(before), Some(own)) = (old.page(space), self.page(space))
                && goes_on(before, own)
            {
                self.slots[space] = old.slots[space].take();
            }
        }
    }

    /// Whether the browser shows this scene's frames that hold no scene, and passes calls to and from other pages.
    pub fn has_browser(&self, world: &World) -> bool {
        self.depth == 0 && world.outside.venue() != Venue::Desktop
    }

    pub fn call_outside(&mut self, recipient: Recipient, call: Call, world: &World) {
        if self.has_browser(world) && self.calls_outside.len() < MOST_CALLS {
            self.calls_outside.push((recipient, call));
        }
    }

    /// Queues a call to the parent. On the desktop, a call from a scene that is in no frame is dropped.
    pub fn call_parent(&mut self, call: Call, world: &World) {
        if self.depth == 0 {
            self.call_outside(Recipient::Parent, call, world);
        } else if self.calls_to_parent.len() < MOST_CALLS {
            self.calls_to_parent.push(call);
        }
    }

    pub fn has_calls_to_parent(&self) -> bool {
        !self.calls_to_parent.is_empty()
    }

    pub fn take_calls_to_parent(&mut self) -> Vec<Call> {
        std::mem::take(&mut self.calls_to_parent)
    }

    /// Reads and compiles the page that a frame of `parent` names. What cannot be played gets a warning.
    pub fn compile(&self, parent: &mut Stage, name: &str, span: Span, world: &World) -> Outcome<Option<CompiledPage>> {
        parent.vm.spend(cost::START_FRAME, span)?;
        if self.depth >= MOST_DEPTH {
            let error = Diagnostic::error(span, PlayerMessage::FramesTooDeep { limit: MOST_DEPTH });
            return Err(error.hint(Hint::CheckRecursion).into());
        }
        let needs_browser =
            || Diagnostic::warning(span, Message::NeedsBrowser { feature: name.chars().take(80).collect() });
        let assets = parent.vm.assets().clone();
        let file = name.split(['?', '#']).next().unwrap_or_default();
        if self.has_browser(world) && !needs_our_player(&assets, file) {
            return Ok(None);
        }
        if is_picture_name(file) && !name.contains(':') {
            if let Err(missing) = assets.picture(&nearby::file_of(name)) {
                parent.vm.report(missing.at(span));
            }
            return Ok(None);
        }
        let text = match assets.text(file) {
            Ok(text) => text,
            Err(_) if name.is_empty() => return Ok(None),
            Err(missing) => {
                parent.vm.report(if name.contains(':') { needs_browser() } else { missing.at(span) });
                return Ok(None);
            }
        };
        let path = assets.find_file(file).unwrap_or_else(|_| assets.folder().join(file));
        let beside = |path: &Path| assets.for_folder(path.parent().unwrap_or(Path::new("")));
        let SceneFile { path, text } = nearby::framed_scene(&beside(&path), &text).unwrap_or(SceneFile { path, text });
        let own_assets: Rc<Assets> = beside(&path).into();
        let compiled = world.compile(SceneText { name: &path.to_string_lossy(), text: &text, index: 0 }, &own_assets);
        let Some(stage) = compiled.scene.and_then(|scene| Stage::new(scene, own_assets, parent.vm.peek_seed()).ok())
        else {
            parent.vm.report(needs_browser());
            return Ok(None);
        };
        Ok(Some(CompiledPage { stage, warnings: compiled.diagnostics }))
    }
}

/// Whether a browser would show no scene for this file by itself. A web page plays its scenes by loading a script,
/// which in a pack is not there.
fn needs_our_player(assets: &Assets, file: &str) -> bool {
    let ending = file.rsplit('.').next().unwrap_or_default().to_lowercase();
    if !matches!(&*ending, "htm" | "html" | "xhtml") {
        return ending == "scene";
    }
    let Ok(text) = assets.text(file).map(|text| text.to_lowercase()) else { return false };
    let tags = |name: &'static str| text.split(name).skip(1).map(|rest| rest.split('>').next().unwrap_or_default());
    let has_scene = tags("<ajs").chain(tags("<applet")).any(|tag| tag.contains("descartes"));
    let loads_script = tags("<script").any(|tag| !tag.contains("descartes/") || tag.contains("src"));
    has_scene && (!loads_script || assets.disk.reach() == FileAccess::Everything)
}

/// The scale at which a page fits its frame. A page is never enlarged.
pub fn scale(frame: Vec2, page: Vec2) -> f32 {
    (frame / page).min_element().min(1.0)
}

/// The picture that a frame names in place of a page, if there is one and it can be read.
pub fn picture(assets: &Assets, name: &str) -> Option<Arc<Picture>> {
    Some(nearby::file_of(name)).filter(|file| is_picture_name(file)).and_then(|file| assets.picture(&file).ok())
}

/// The picture of a page, fitted to a frame of this size.
pub fn fitted(picture: List, page: Vec2, frame: Vec2) -> List {
    let scale = scale(frame, page);
    if scale == 1.0 {
        return picture;
    }
    let mut list = List::new(frame);
    list.image(Image::filling(Source::Layer(Layer::of(picture, page)), Rect::sized(page * scale)));
    list
}
