//! The window: it turns winit's events into inputs, and draws when something has changed. The rules that any window
//! would follow are in `player::shell`.

mod browser_offer;
mod buttons;
#[cfg(any(windows, test))]
mod coded_characters;
mod content;
mod dialogs;
mod gallery;
mod icon;
mod keys;
mod look;
mod open_scene;
mod recovery;
mod screen;
mod share;
mod starter;
mod work_area;

use std::path::{Path, PathBuf};

use escena_author::{App, Done, Stop, bundled};
use escena_lang::diagnostic::Language;
use escena_player::shell::{InputQueue, KeysDown, Placing, WindowCommand, may_repeat, window_command};
use escena_player::{Button, Cursor, Input, Touch, TouchPhase};
use glam::{Vec2, vec2};
use glium::winit::application::ApplicationHandler;
use glium::winit::error::EventLoopError;
use glium::winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase as WinitPhase, WindowEvent};
use glium::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use glium::winit::keyboard::{ModifiersState, PhysicalKey};
use glium::winit::window::{CursorIcon, WindowAttributes, WindowId};

use self::content::{Content, Signal};
use self::recovery::{Recovery, Remedy};
use self::screen::Screen;
use crate::cli::Playing;
use crate::gl::GlError;
use crate::headless::without_opengl;
use crate::serve;
use crate::words::{DesktopHint, DesktopMessage};

/// A touchpad scrolls by pixels, and this many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// What a window takes from its content.
struct Appearance {
    size: Vec2,
    /// The size that a fluid scene asks for. Once the window has that, the user decides.
    first_size: Option<Vec2>,
    /// The scene's own size, while the inspector is open beside it.
    inspected_size: Option<Vec2>,
    title: String,
    cursor: Cursor,
}

impl Appearance {
    fn of(content: &Content) -> Self {
        let first_size = content.player().and_then(|player| player.first_size());
        let inspected_size =
            content.player().filter(|player| player.whole_size() != player.size()).map(|player| player.size());
        Self { size: content.size(), first_size, inspected_size, title: content.title(), cursor: content.cursor() }
    }
}

struct Shell {
    content: Content,
    proxy: EventLoopProxy<Signal>,
    language: Language,
    screen: Option<Screen>,
    /// The attributes of a window that was closed because it could not draw, for its replacement.
    lost_attributes: Option<WindowAttributes>,
    recovery: Recovery,
    /// The failure that made the window give up drawing.
    failure: Option<GlError>,
    /// The size, title and cursor that the window was last given.
    appearance: Appearance,
    modifiers: ModifiersState,
    inputs: InputQueue,
    keys_down: KeysDown<PhysicalKey>,
    /// Whether the key that went down last acts again while it is held.
    key_repeats: bool,
}

fn button_of(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        _ => None,
    }
}

fn phase_of(phase: WinitPhase) -> TouchPhase {
    match phase {
        WinitPhase::Started => TouchPhase::Start,
        WinitPhase::Moved => TouchPhase::Move,
        WinitPhase::Ended => TouchPhase::End,
        WinitPhase::Cancelled => TouchPhase::Cancel,
    }
}

fn icon_of(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Arrow => CursorIcon::Default,
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
    }
}

impl Shell {
    /// Opens the window, replacing any that is open.
    fn open(&mut self, events: &ActiveEventLoop) {
        self.close();
        let attributes =
            self.lost_attributes.clone().unwrap_or_else(|| Screen::attributes(events, self.appearance.size));
        let proxy = self.proxy.clone();
        let on_picture = move || _ = proxy.send_event(Signal::PictureDecoded);
        match Screen::open(events, attributes.with_title(&self.appearance.title), on_picture) {
            Ok(screen) => self.screen = Some(screen),
            Err(failure) => self.recovery.failed(failure),
        }
    }

    fn close(&mut self) {
        if let Some(screen) = self.screen.take() {
            self.lost_attributes = Some(screen.attributes_of_successor());
            self.release_everything();
        }
    }

    /// Lets go of the keys and buttons whose releases will not come.
    fn release_everything(&mut self) {
        self.inputs.focus_lost();
        self.inputs.extend(self.keys_down.release_all());
    }

    fn recover(&mut self, events: &ActiveEventLoop) {
        match self.recovery.remedy(|| self.content.has_work_to_lose()) {
            Some(Remedy::Reopen) => self.open(events),
            Some(Remedy::Ask) => {
                self.close();
                dialogs::ask_to_keep_trying(self.language, self.proxy.clone());
            }
            Some(Remedy::GiveUp(failure)) => self.failure = Some(failure),
            None => {}
        }
    }

    fn placing(&self, screen: &Screen) -> Placing {
        if self.content.covers() {
            Placing::covering(screen.pixels(), screen.density())
        } else {
            Placing::centered(screen.pixels(), self.appearance.size)
        }
    }

    fn request_redraw(&self) {
        if let Some(screen) = &self.screen {
            screen.window.request_redraw();
        }
    }

    fn play(&mut self, inputs: Vec<Input>) {
        for input in inputs {
            match window_command(input, self.content.player()) {
                Some(WindowCommand::ToggleFullScreen) => self.toggle_full_screen(),
                Some(command) => self.content.obey(command),
                None => self.content.input(input),
            }
            self.request_redraw();
        }
    }

    fn toggle_full_screen(&self) {
        if let Some(screen) = &self.screen {
            screen.toggle_full_screen();
        }
    }

    fn key_event(&mut self, event: &KeyEvent) {
        if !event.repeat {
            self.inputs.extend(self.keys_down.release(&event.physical_key));
        }
        if !event.state.is_pressed() {
            return;
        }
        for stroke in keys::keystrokes(event, self.modifiers) {
            // A held key stops repeating once its first press has changed what is shown.
            self.key_repeats = (self.key_repeats || !event.repeat) && may_repeat(stroke, self.content.player());
            if self.key_repeats || !event.repeat {
                self.keys_down.press(event.physical_key, stroke);
                self.inputs.push(Input::Key(stroke));
            }
        }
    }

    fn draw(&mut self) {
        let Some(placing) = self.screen.as_ref().map(|screen| self.placing(screen)) else { return };
        if self.content.covers() {
            self.content.input(Input::Resize(placing.window_size()));
        }
        let list = self.content.frame(placing.window_size(), placing.corner);
        let Some(screen) = self.screen.as_mut().filter(|_| !self.recovery.has_failed()) else { return };
        match screen.draw(&list, placing) {
            Ok(()) => self.recovery.drew(),
            Err(failure) => self.recovery.failed(failure),
        }
    }

    /// Gives the window its content's size, title and cursor, and opens any dialog that the content has asked for.
    fn follow_content(&mut self) {
        let wanted = Appearance::of(&self.content);
        let new_size =
            self.screen.as_ref().filter(|screen| screen.is_free()).and_then(|screen| match wanted.first_size {
                Some(size) if wanted.first_size != self.appearance.first_size => Some(size * screen.density()),
                Some(_) => match (self.appearance.inspected_size, wanted.inspected_size) {
                    (None, Some(_)) => Some(wanted.size * screen.density()),
                    (Some(size), None) => Some(size * screen.density()),
                    _ => None,
                },
                None if wanted.size == self.appearance.size || self.content.covers() => None,
                None if self.appearance.first_size.is_some() => Some(wanted.size * screen.density()),
                None => Some(wanted.size * self.placing(screen).scale.max(screen.density())),
            });
        let Some(screen) = &mut self.screen else { return };
        if let Some(size) = new_size {
            screen.resize(size);
        }
        let window = &screen.window;
        if let Some(question) = self.content.take_file_question() {
            dialogs::pick_file(question, window, self.proxy.clone());
        }
        if let Some(picking) = self.content.take_picking() {
            dialogs::pick_content(picking, window, self.proxy.clone());
        }
        if wanted.title != self.appearance.title {
            window.set_title(&wanted.title);
        }
        if wanted.cursor != self.appearance.cursor {
            window.set_cursor(icon_of(wanted.cursor));
        }
        self.appearance = wanted;
    }
}

impl ApplicationHandler<Signal> for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.open(events);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::DiskChanged => self.content.disk_changed(),
            Signal::PictureDecoded => self.request_redraw(),
            Signal::Downloaded => {
                self.content.downloaded();
                self.request_redraw();
            }
            Signal::FilePicked(path) => {
                self.content.file_picked(path);
                self.request_redraw();
            }
            Signal::ContentPicked(path) => {
                self.content.open_dropped(path);
                self.request_redraw();
            }
            Signal::GivesUpWork(answer) => self.recovery.answered(answer),
            #[cfg(windows)]
            Signal::Typed(character) => {
                let stroke = escena_lang::scene::keystroke::Keystroke::of_character(character);
                self.play(vec![Input::Key(stroke), Input::KeyUp(stroke)]);
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_ref().filter(|screen| screen.window.id() == id) else { return };
        match event {
            WindowEvent::RedrawRequested => self.draw(),
            WindowEvent::Resized(size) => {
                if let Some(screen) = &mut self.screen {
                    screen.resized(size);
                }
            }
            WindowEvent::CloseRequested => self.inputs.push(Input::Close),
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::DroppedFile(path) => {
                self.request_redraw();
                self.content.open_dropped(path);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let point = self.placing(screen).scene_point(vec2(position.x as f32, position.y as f32));
                self.inputs.push(Input::Move(point));
            }
            // Pens and whiteboards come this way too.
            WindowEvent::Touch(touch) => {
                let placing = self.placing(screen);
                let at = placing.scene_point(vec2(touch.location.x as f32, touch.location.y as f32));
                self.content.set_screen_scale(placing.scale / screen.density());
                self.inputs.push(Input::Touch(Touch { finger: touch.id, phase: phase_of(touch.phase), at }));
            }
            WindowEvent::CursorLeft { .. } => self.inputs.pointer_left(),
            WindowEvent::Focused(false) => self.release_everything(),
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(button) = button_of(button) {
                    self.inputs.push(if state.is_pressed() { Input::Press(button) } else { Input::Release(button) });
                }
            }
            WindowEvent::MouseWheel { delta, .. } => self.inputs.push(Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            })),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key_event(&event),
            _ => {}
        }
        let urgent = self.inputs.take_urgent();
        self.play(urgent);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let waiting = self.inputs.take_all();
        self.play(waiting);
        if self.content.update() {
            self.request_redraw();
        }
        self.recover(events);
        self.follow_content();
        let due = self.content.due().into_iter().chain(self.recovery.due()).min();
        events.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if self.content.is_finished() || self.failure.is_some() {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}

fn without_display(app: &App, error: impl ToString) -> Stop {
    let cause = error.to_string().rsplit(": ").next().unwrap_or_default().into();
    Stop::Fault(app.error(Path::new(""), DesktopMessage::NoDisplay { cause }, DesktopHint::NeedsDesktop))
}

#[cfg(not(windows))]
fn event_loop() -> Result<EventLoop<Signal>, EventLoopError> {
    EventLoop::with_user_event().build()
}

#[cfg(windows)]
fn event_loop() -> Result<EventLoop<Signal>, EventLoopError> {
    let proxy = std::rc::Rc::new(std::cell::OnceCell::<EventLoopProxy<Signal>>::new());
    let mut builder = EventLoop::with_user_event();
    let listeners_proxy = proxy.clone();
    coded_characters::listen(&mut builder, move |character| {
        if let Some(proxy) = listeners_proxy.get() {
            _ = proxy.send_event(Signal::Typed(character));
        }
    });
    builder.build().inspect(|events| _ = proxy.set(events.create_proxy()))
}

/// Opens a window on a scene, or on the gallery, and returns when it is closed.
pub fn play(app: &App, scene: Option<PathBuf>, playing: Playing) -> Done {
    // A mistyped file name is reported as such, even where no window could open.
    if let Some(path) = scene.as_ref().filter(|path| !escena_author::short_scene::is_content(app, path)) {
        app.read(&app.locate(path)).map_err(Stop::Fault)?;
    }
    let events = event_loop().map_err(|error| without_display(app, error))?;
    let content = Content::new(app, events.create_proxy(), scene.as_deref(), &playing)?;
    let mut shell = Shell {
        appearance: Appearance::of(&content),
        content,
        proxy: events.create_proxy(),
        language: app.language,
        screen: None,
        lost_attributes: None,
        recovery: Recovery::default(),
        failure: None,
        modifiers: ModifiersState::empty(),
        inputs: InputQueue::default(),
        keys_down: KeysDown::default(),
        key_repeats: true,
    };
    events.run_app(&mut shell).map_err(|error| without_display(app, error))?;
    let Some(cause) = shell.failure.take() else { return Ok(()) };
    // Stop the scene's sounds and the class, which must not go on behind the question.
    drop(shell);
    let scene = scene.unwrap_or_else(|| bundled::NAMES[0].into());
    serve::offer_browser(app, &scene, playing, without_opengl(app, cause))
}
