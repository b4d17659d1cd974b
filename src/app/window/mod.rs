//! The window: it turns winit's events into inputs, and draws when something has changed. The rules that any window
//! would follow are in `player::shell`.

mod buttons;
mod content;
mod gallery;
mod keys;
mod look;
mod open_scene;
mod share;

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2, uvec2, vec2};
use glium::backend::Facade;
use glium::glutin::surface::WindowSurface;
use glium::winit::application::ApplicationHandler;
use glium::winit::dpi::{LogicalSize, PhysicalSize};
use glium::winit::event::{MouseButton, MouseScrollDelta, TouchPhase as WinitPhase, WindowEvent};
use glium::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use glium::winit::keyboard::{ModifiersState, PhysicalKey};
use glium::winit::monitor::MonitorHandle;
use glium::winit::window::{CursorIcon, Fullscreen, Window, WindowId};

use self::content::{Content, Signal};
use crate::app::cli::Playing;
use crate::app::context::{App, Done, Stop};
use crate::app::headless::without_opengl;
use crate::app::{bundled, serve};
use crate::diagnostic::{Hint, Message};
use crate::gl::{self, Failure, Renderer};
use crate::player::shell::{InputQueue, KeysDown, Placing, WindowCommand, fit_on_monitor, window_command};
use crate::player::{Button, Cursor, Input, Touch, TouchPhase};

/// A touchpad scrolls by pixels, and this many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// The window with its OpenGL, in the order in which they must be dropped.
struct Screen {
    renderer: Renderer,
    display: glium::Display<WindowSurface>,
    window: Window,
}

/// What a window takes from its content.
struct Appearance {
    size: Vec2,
    title: String,
    cursor: Cursor,
}

impl Appearance {
    fn of(content: &Content) -> Self {
        Self { size: content.size(), title: content.title(), cursor: content.cursor() }
    }
}

struct Shell {
    content: Content,
    proxy: EventLoopProxy<Signal>,
    screen: Option<Screen>,
    failure: Option<Failure>,
    /// What the window was last given.
    appearance: Appearance,
    modifiers: ModifiersState,
    inputs: InputQueue,
    keys_down: KeysDown<PhysicalKey>,
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    uvec2(size.width, size.height)
}

fn size_on(monitor: Option<MonitorHandle>, wanted: Vec2) -> PhysicalSize<u32> {
    let size = fit_on_monitor(wanted, monitor.map(|monitor| pixels(monitor.size())));
    PhysicalSize::new(size.x, size.y)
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
    fn open(&self, events: &ActiveEventLoop) -> Result<Screen, Failure> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let density = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let size: LogicalSize<f64> = size_on(monitor, self.appearance.size * density as f32).to_logical(density);
        let attributes = Window::default_attributes().with_title(&self.appearance.title).with_inner_size(size);
        let (window, display) =
            gl::context::open(attributes, |builder, template, pick| builder.build(events, template, pick))?;
        let mut renderer = Renderer::new(display.get_context().clone())?;
        let proxy = self.proxy.clone();
        renderer.decode_in_background(move || _ = proxy.send_event(Signal::PictureDecoded));
        Ok(Screen { renderer, display, window })
    }

    fn placing(&self, window: &Window) -> Placing {
        if self.content.covers() {
            Placing::covering(pixels(window.inner_size()), window.scale_factor() as f32)
        } else {
            Placing::centered(pixels(window.inner_size()), self.appearance.size)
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
        if let Some(Screen { window, .. }) = &self.screen {
            window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let Some(placing) = self.screen.as_ref().map(|screen| self.placing(&screen.window)) else { return Ok(()) };
        if self.content.covers() {
            self.content.input(Input::Resize(placing.window_size()));
        }
        let list = self.content.frame(placing.window_size(), placing.corner);
        let Some(Screen { renderer, display, window }) = &mut self.screen else { return Ok(()) };
        let batches = renderer.prepare(&list, placing.pixels, placing.scale)?;
        let mut frame = glium::Frame::new(display.get_context().clone(), placing.pixels.into());
        let drawn = renderer.submit(&batches, &mut frame, None);
        renderer.spent = batches;
        window.pre_present_notify();
        frame.finish()?;
        drawn
    }

    /// Gives the window its content's size, title and cursor.
    fn follow_content(&mut self) {
        let Some(Screen { window, display, .. }) = &self.screen else { return };
        let wanted = Appearance::of(&self.content);
        if wanted.size != self.appearance.size
            && !self.content.covers()
            && !window.is_maximized()
            && window.fullscreen().is_none()
        {
            let scale = self.placing(window).scale.max(window.scale_factor() as f32);
            if let Some(size) = window.request_inner_size(size_on(window.current_monitor(), wanted.size * scale)) {
                display.resize(size.into());
            }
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
            match self.open(events) {
                Ok(screen) => self.screen = Some(screen),
                Err(failure) => self.failure = Some(failure),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::DiskChanged => self.content.disk_changed(),
            Signal::PictureDecoded => self.request_redraw(),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Screen { window, display, .. }) = &self.screen else { return };
        match event {
            WindowEvent::RedrawRequested => self.failure = self.draw().err(),
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                display.resize(size.into());
                window.request_redraw();
            }
            WindowEvent::CloseRequested => self.inputs.push(Input::Close),
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::DroppedFile(path) => {
                window.request_redraw();
                self.content.open_dropped(path);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let point = self.placing(window).scene_point(vec2(position.x as f32, position.y as f32));
                self.inputs.push(Input::Move(point));
            }
            // Pens and whiteboards come this way too.
            WindowEvent::Touch(touch) => {
                let placing = self.placing(window);
                let at = placing.scene_point(vec2(touch.location.x as f32, touch.location.y as f32));
                self.content.set_screen_scale(placing.scale / window.scale_factor() as f32);
                self.inputs.push(Input::Touch(Touch { finger: touch.id, phase: phase_of(touch.phase), at }));
            }
            WindowEvent::CursorLeft { .. } => self.inputs.pointer_left(),
            WindowEvent::Focused(false) => {
                self.inputs.focus_lost();
                self.inputs.extend(self.keys_down.release_all());
            }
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
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if !event.repeat {
                    self.inputs.extend(self.keys_down.release(&event.physical_key));
                }
                if event.state.is_pressed() {
                    for stroke in keys::keystrokes(&event, self.modifiers) {
                        self.keys_down.press(event.physical_key, stroke);
                        self.inputs.push(Input::Key(stroke));
                    }
                }
            }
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
        self.follow_content();
        events.set_control_flow(self.content.due().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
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
    Stop::Fault(app.error(Path::new(""), Message::NoDisplay { cause }, Hint::NeedsDesktop))
}

/// Opens a window on a scene, or on the gallery, and returns when it is closed.
pub fn play(app: &App, scene: Option<PathBuf>, playing: Playing) -> Done {
    // A mistyped name is told as such, even where there is no desktop.
    if let Some(path) = &scene {
        app.read(&app.locate(path)).map_err(Stop::Fault)?;
    }
    let events = EventLoop::with_user_event().build().map_err(|error| without_display(app, error))?;
    let content = Content::new(app, events.create_proxy(), scene.as_deref(), &playing)?;
    let mut shell = Shell {
        appearance: Appearance::of(&content),
        content,
        proxy: events.create_proxy(),
        screen: None,
        failure: None,
        modifiers: ModifiersState::empty(),
        inputs: InputQueue::default(),
        keys_down: KeysDown::default(),
    };
    events.run_app(&mut shell).map_err(|error| without_display(app, error))?;
    let Some(cause) = shell.failure.take() else { return Ok(()) };
    // Its sounds and its class must not go on behind the question.
    drop(shell);
    let scene = scene.unwrap_or_else(|| bundled::NAMES[0].into());
    serve::offer_browser(app, &scene, playing, without_opengl(app, cause))
}
