//! Frame spaces that hold another local page, and the calls between it and its parent.

use std::path::Path;
use std::rc::Rc;

use glam::Vec2;

use super::{Input, Live};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Hint, Message, Span};
use crate::paint::{Image, Layer, List, Source};
use crate::primitives::Rect;
use crate::scene::space::SpaceKind;
use crate::scene::{Body, Method, Scene};
use crate::syntax::{Dialect, Expr, Kind};
use crate::vm::{Data, Effect, Outcome, cost};

const MOST_DEPTH: usize = 4;

pub struct Frame {
    name: Rc<str>,
    /// `None` if it is not a page that can be played.
    pub live: Option<Box<Live>>,
}

impl Live {
    /// Starts the page of each frame that is shown, when its file is first named.
    pub(super) fn open_frames(&mut self) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        for (index, space) in scene.spaces.iter().enumerate() {
            let SpaceKind::Frame(Some(file)) = &space.kind else { continue };
            let name = self.stage.file_name(file)?.unwrap_or_default();
            if self.frames[index].as_ref().is_none_or(|frame| frame.name != name) {
                let live = self.open_frame(&name, index, file.span())?;
                self.frames[index] = Some(Frame { name, live });
            }
            let size = self.stage.spaces[index].rect.size();
            self.with_frame(index, |frame| frame.input(&Input::Resize(size)));
        }
        Ok(())
    }

    fn open_frame(&mut self, name: &str, index: usize, span: Span) -> Outcome<Option<Box<Live>>> {
        self.stage.vm.spend(cost::START_FRAME, span)?;
        let (own, file) = (self.stage.vm.assets.clone(), name.split(['?', '#']).next().unwrap_or_default());
        if self.depth >= MOST_DEPTH {
            return Err(Diagnostic::error(span, Message::FramesTooDeep { limit: MOST_DEPTH })
                .hint(Hint::CheckRecursion)
                .into());
        }
        let (path, text) =
            match own.text(file).map(|text| (own.find_file(file).unwrap_or(own.folder().join(file)), text)) {
                Ok(found) => found,
                Err(_) if name.is_empty() => return Ok(None),
                Err(missing) => {
                    let fault = if name.contains(':') {
                        Diagnostic::warning(span, Message::NeedsBrowser { feature: name.chars().take(80).collect() })
                    } else {
                        missing.at(span)
                    };
                    self.stage.vm.report.push(fault);
                    return Ok(None);
                }
            };
        let assets = Rc::new(own.for_folder(path.parent().unwrap_or(Path::new(""))));
        let (scene, diagnostics) = Self::compile(&self.world, &assets, (&path.to_string_lossy(), &text, 0));
        let seed = self.stage.vm.peek_seed();
        let Some(mut live) = scene.and_then(|scene| Self::new(&self.world, scene, assets, seed, self.now).ok()) else {
            self.warn(span, Message::NeedsBrowser { feature: name.chars().take(80).collect() }, None);
            return Ok(None);
        };
        (live.depth, live.stage.container) =
            (self.depth + 1, Some(self.stage.spaces[index].rect.size().max(Vec2::ONE)));
        live.guarded(|live| live.start(None));
        self.diagnostics.extend(diagnostics);
        self.fault = self.fault.take().or(live.fault.clone());
        if self.fault.is_some() {
            self.diagnostics.append(&mut live.diagnostics);
            return Err(Diagnostic::warning(span, Message::Abandoned).into());
        }
        Ok(Some(live.into()))
    }

    /// After a reload, the pages that have not changed go on where they were.
    pub(super) fn keep_frames(&mut self, old: &mut Live) {
        for (own, before) in self.frames.iter_mut().zip(&mut old.frames) {
            let text = |frame: &Option<Frame>| {
                frame
                    .as_ref()
                    .and_then(|frame| frame.live.as_ref())
                    .map(|live| live.stage.scene.sources.first().1.to_owned())
            };
            let scenes: Vec<_> = before.iter().flat_map(|frame| &frame.live).flat_map(|live| live.scenes()).collect();
            if text(own) == text(before) && scenes.iter().all(|(_, assets)| assets.changes().is_none()) {
                *own = before.take();
            }
        }
    }

    /// Its own scene and those in its frames, each with what it has read.
    pub fn scenes(&self) -> Vec<(Rc<Scene>, Rc<Assets>)> {
        let framed = self.frames.iter().flatten().flat_map(|frame| &frame.live).flat_map(|live| live.scenes());
        [(self.stage.scene.clone(), self.stage.vm.assets.clone())].into_iter().chain(framed).collect()
    }

    pub(super) fn framed(&self, index: usize) -> Option<&Live> {
        self.frames[index].as_ref()?.live.as_deref()
    }

    /// Lets `work` use a frame's page. Tells whether that has calls for its parent.
    pub(super) fn with_frame(&mut self, index: usize, work: impl FnOnce(&mut Live)) -> bool {
        let Some(live) = self.frames[index].as_mut().and_then(|frame| frame.live.as_mut()) else { return false };
        work(live);
        self.diagnostics.append(&mut live.diagnostics);
        self.already_shown.append(&mut live.already_shown);
        self.fault = self.fault.take().or(live.fault.clone());
        !live.outbox.is_empty()
    }

    /// A page that is larger than its frame is shrunk to fit.
    fn frame_scale(&self, index: usize, page: &Live) -> f32 {
        (self.stage.spaces[index].rect.size() / page.stage.size).min_element().min(1.0)
    }

    /// Tells whether the frame has a page to take it.
    pub(super) fn frame_input(&mut self, index: usize, input: &Input) -> Outcome<bool> {
        let Some(page) = self.framed(index) else { return Ok(false) };
        let input = match input {
            Input::Move(point) => {
                Input::Move((*point - self.stage.spaces[index].rect.corner()) / self.frame_scale(index, page))
            }
            other => other.clone(),
        };
        self.with_frame(index, |frame| frame.input(&input));
        self.hear_frames().and(Ok(true))
    }

    pub(super) fn compose_frame(&self, index: usize) -> Option<List> {
        let (frame, mut list) = (self.frames[index].as_ref()?, List::new(self.stage.spaces[index].rect.size()));
        match &frame.live {
            Some(page) if self.frame_scale(index, page) == 1.0 => return Some(page.compose()),
            Some(page) => list.image(Image::filling(
                Source::Layer(Layer::of(page.compose(), page.stage.size)),
                Rect::sized(page.stage.size * self.frame_scale(index, page)),
            )),
            None if frame.name.is_empty() => {}
            None => self.painter.placeholder(&mut list, &frame.name),
        }
        Some(list)
    }

    pub(super) fn tell_frame(&mut self, index: usize, effect: Effect) -> Outcome<()> {
        if self.frames[index].is_none() {
            self.open_frames()?;
        }
        self.stage.vm.spend(cost::CALL_FRAME, effect.span)?;
        self.with_frame(index, |frame| frame.guarded(|frame| frame.obey(effect)));
        Ok(())
    }

    /// Carries out the calls that framed pages have made so far. Those that they make meanwhile wait for the next time.
    pub(super) fn hear_frames(&mut self) -> Outcome<()> {
        let pages = self.frames.iter_mut().flatten().filter_map(|frame| frame.live.as_mut());
        pages
            .flat_map(|page| std::mem::take(&mut page.outbox))
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|effect| self.obey(effect))
    }

    /// `set`, `update` or `exec`, from a parent or from a frame.
    fn obey(&mut self, Effect { method, arguments, .. }: Effect) -> Outcome<()> {
        let name = arguments.first().map(|name| name.text().plain).unwrap_or_default();
        match method {
            Method::FrameSet(_) | Method::ParentSet => {
                let value = arguments.get(1).unwrap_or(&Data::Number(0.0));
                // A page has no vectors of vectors.
                let is_grid = matches!(value, Data::List(columns) if matches!(columns.first(), Some(Data::List(_))));
                if is_grid && self.stage.scene.habits.frames_send_matrices {
                    self.stage.vm.declare_matrix(&name);
                }
                self.stage.vm.set_by_name(&name, value)
            }
            Method::FrameExec(_) | Method::ParentExec => {
                let list = arguments.get(1).map(|list| list.text().plain).unwrap_or_default();
                let number_or_text = |item: &str| item.trim().parse::<f64>().map_or(item.into(), Data::Number);
                self.call(&name, list.split(',').filter(|_| !list.is_empty()).map(number_or_text).collect())
            }
            _ => self.pass(),
        }
    }

    /// Calls one of the scene's functions by name.
    pub(super) fn call(&mut self, name: &str, arguments: Vec<Data>) -> Outcome<()> {
        let span = self.stage.scene.settings.span;
        let literal = |data: Data| {
            if let Data::Text(text) = data {
                Expr { kind: Kind::Text(text.plain), span }
            } else {
                Expr::number(data.number(), span)
            }
        };
        let call = Expr { kind: Kind::Call(name.into(), arguments.into_iter().map(literal).collect()), span };
        self.stage.vm.evaluate(&Body::Formula(call), Dialect::Page, span)?;
        self.perform_effects()
    }
}
