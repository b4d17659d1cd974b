//! The window: its events, its size, and drawing when something has changed. When nothing moves, it sleeps.

mod content;
mod gallery;
mod keys;
mod watcher;

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2, vec2};
use glium::backend::Facade;
use glium::glutin::surface::WindowSurface;
use glium::winit::application::ApplicationHandler;
use glium::winit::dpi::{LogicalSize, PhysicalSize};
use glium::winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use glium::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use glium::winit::keyboard::ModifiersState;
use glium::winit::window::{CursorIcon, Fullscreen, Window, WindowId};

use self::content::Content;
use super::cli::Playing;
use super::{App, Done, Stop};
use crate::diagnostic::{Hint, Message};
use crate::gl::{self, Failure, Renderer};
use crate::player::{Button, Cursor, Input};

/// From other threads.
pub enum Wake {
    Disk,
    Picture,
}

/// In the order in which they must be dropped.
struct Screen {
    renderer: Renderer,
    display: glium::Display<WindowSurface>,
    window: Window,
}

struct Shell {
    content: Content,
    proxy: EventLoopProxy<Wake>,
    screen: Option<Screen>,
    failure: Option<Failure>,
    /// What the window was last given.
    size: Vec2,
    title: String,
    cursor: Cursor,
    modifiers: ModifiersState,
    held: Vec<Button>,
    /// Of the moves that come together, only the last is played.
    moved_to: Option<Vec2>,
}

/// How much of a size in pixels fits on a monitor.
fn fitted(size: Vec2, monitor: Option<PhysicalSize<u32>>) -> PhysicalSize<u32> {
    let monitor = monitor
        .map(|monitor| vec2(monitor.width as f32, monitor.height as f32))
        .filter(|monitor| monitor.min_element() > 0.0);
    let room = monitor.filter(|monitor| size.cmpgt(*monitor).any()).map_or(size, |monitor| monitor * vec2(0.98, 0.88));
    let [width, height] = (size * (room / size).min_element().min(1.0)).round().max(Vec2::ONE).as_uvec2().into();
    PhysicalSize { width, height }
}

impl Shell {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<Screen, Failure> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let density = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let size: LogicalSize<f64> =
            fitted(self.size * density as f32, monitor.map(|monitor| monitor.size())).to_logical(density);
        let attributes = Window::default_attributes().with_title(&self.title).with_inner_size(size);
        let (window, display) =
            gl::context::open(attributes, |builder, template, pick| builder.build(events, template, pick))?;
        let (mut renderer, proxy) = (Renderer::new(display.get_context().clone())?, self.proxy.clone());
        renderer.decode_in_background(move || _ = proxy.send_event(Wake::Picture));
        Ok(Screen { renderer, display, window })
    }

    /// The window's pixels, how many of them make one of the scene's, and the scene's corner in its own pixels.
    fn placing(&self, window: &Window) -> (UVec2, f32, Vec2) {
        let pixels = UVec2::from(<[u32; 2]>::from(window.inner_size())).max(UVec2::ONE);
        if self.content.covers() {
            return (pixels, window.scale_factor() as f32, Vec2::ZERO);
        }
        let scale = (pixels.as_vec2() / self.size).min_element();
        (pixels, scale, ((pixels.as_vec2() - self.size * scale) / 2.0).round() / scale)
    }

    fn input(&mut self, input: Option<Input>) {
        for input in self.moved_to.take().map(Input::Move).into_iter().chain(input) {
            self.content.input(input);
            self.screen.iter().for_each(|screen| screen.window.request_redraw());
        }
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let Some((pixels, scale, corner)) = self.screen.as_ref().map(|screen| self.placing(&screen.window)) else {
            return Ok(());
        };
        if self.content.covers() {
            self.content.input(Input::Resize(pixels.as_vec2() / scale));
        }
        let list = self.content.frame(pixels.as_vec2() / scale, corner);
        let Some(Screen { renderer, display, window }) = &mut self.screen else { return Ok(()) };
        let batches = renderer.prepare(&list, pixels, scale)?;
        let mut frame = glium::Frame::new(display.get_context().clone(), pixels.into());
        let drawn = renderer.submit(&batches, &mut frame, None);
        renderer.spent = batches;
        window.pre_present_notify();
        frame.finish()?;
        drawn
    }

    /// The window follows the scene's size, title and cursor.
    fn follow_content(&mut self) {
        let Some(Screen { window, display, .. }) = &self.screen else { return };
        let (size, title, cursor) = (self.content.size(), self.content.title(), self.content.cursor());
        if size != self.size && !self.content.covers() && !window.is_maximized() && window.fullscreen().is_none() {
            let scale = self.placing(window).1.max(window.scale_factor() as f32);
            window
                .request_inner_size(fitted(size * scale, window.current_monitor().map(|monitor| monitor.size())))
                .into_iter()
                .for_each(|size| display.resize(size.into()));
        }
        if title != self.title {
            window.set_title(&title);
        }
        if cursor != self.cursor {
            window.set_cursor([CursorIcon::Default, CursorIcon::Pointer, CursorIcon::Text][cursor as usize]);
        }
        (self.size, self.title, self.cursor) = (size, title, cursor);
    }

    fn button(&mut self, button: Button, is_pressed: bool) {
        self.held.retain(|held| *held != button);
        self.held.extend(is_pressed.then_some(button));
        self.input(Some(if is_pressed { Input::Press(button) } else { Input::Release(button) }));
    }
}

impl ApplicationHandler<Wake> for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.screen = self.open(events).map_err(|failure| self.failure = Some(failure)).ok();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::Disk => self.content.disk_changed(),
            Wake::Picture => self.screen.iter().for_each(|screen| screen.window.request_redraw()),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Screen { window, display, .. }) = &self.screen else { return };
        match event {
            WindowEvent::RedrawRequested => self.failure = self.draw().err(),
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                display.resize(size.into());
                window.request_redraw();
            }
            WindowEvent::CloseRequested => self.input(Some(Input::Close)),
            WindowEvent::Destroyed => self.content.is_finished = true,
            WindowEvent::DroppedFile(path) => {
                window.request_redraw();
                self.content.open_dropped(path);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let (_, scale, corner) = self.placing(window);
                self.moved_to = Some(vec2(position.x as f32, position.y as f32) / scale - corner);
            }
            WindowEvent::CursorLeft { .. } if self.held.is_empty() => self.moved_to = Some(Vec2::NEG_ONE),
            WindowEvent::Focused(false) => self.held.clone().into_iter().for_each(|button| self.button(button, false)),
            WindowEvent::MouseInput { state, button, .. } => {
                let buttons = [
                    (MouseButton::Left, Button::Left),
                    (MouseButton::Right, Button::Right),
                    (MouseButton::Middle, Button::Middle),
                ];
                buttons
                    .into_iter()
                    .filter(|(own, _)| *own == button)
                    .for_each(|(_, button)| self.button(button, state.is_pressed()));
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
                self.input(Some(Input::Wheel(lines.into())))
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                self.input(Some(Input::Wheel(pixels.y / 50.0)))
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let keys = keys::keystrokes(&event, self.modifiers);
                if keys.iter().any(|key| key.name == "F11") {
                    return window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
                }
                keys.into_iter().for_each(|key| self.input(Some(Input::Key(key))));
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.input(None);
        let (has_changed, next) = self.content.update();
        self.follow_content();
        self.screen.iter().filter(|_| has_changed).for_each(|screen| screen.window.request_redraw());
        events.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if self.content.is_finished || self.failure.is_some() {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}

impl App {
    pub(super) fn play(&self, scene: Option<PathBuf>, playing: Playing) -> Done {
        // A mistyped name is told as such, even where there is no desktop.
        scene.iter().try_for_each(|path| self.read(&self.locate(path)).map(drop)).map_err(Stop::Fault)?;
        let no_display = |cause: &dyn ToString| {
            Stop::Fault(self.error(
                Path::new(""),
                Message::NoDisplay { cause: cause.to_string().rsplit(": ").next().unwrap_or_default().into() },
                Hint::NeedsDesktop,
            ))
        };
        let events = EventLoop::with_user_event().build().map_err(|error| no_display(&error))?;
        let content = Content::new(self, events.create_proxy(), scene.as_deref(), &playing)?;
        let (size, title, proxy) = (content.size(), content.title(), events.create_proxy());
        let mut shell = Shell {
            content,
            proxy,
            screen: None,
            failure: None,
            size,
            title,
            cursor: Cursor::Arrow,
            modifiers: ModifiersState::empty(),
            held: Vec::new(),
            moved_to: None,
        };
        events.run_app(&mut shell).map_err(|error| no_display(&error))?;
        shell.failure.map_or(Ok(()), |cause| Err(self.without_opengl(cause)))
    }
}
