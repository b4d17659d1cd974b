//! The pop-up menus, of the scene's commands and of a control's options, and what input does to them.

use escena_lang::diagnostic::Language;
use escena_lang::primitives::Rect;
use escena_lang::scene::Unit;
use escena_lang::scene::keystroke::Key;
use escena_vm::Outcome;
use glam::Vec2;

use super::dialogs::Response;
use crate::input::{Button, Input};
use crate::paint::popups::{Choices, Direction, Line, Menu, Sizing};
use crate::paint::{List, Painter, Typesetter};
use crate::stage::options::{option_text, option_values};
use crate::stage::{Stage, layout, words};

/// What choosing a line leads to.
#[derive(Clone, Copy)]
pub enum MenuItem {
    Command(Unit),
    Option { control: usize, option: usize },
}

pub struct OpenMenu {
    menu: Menu,
    /// One item for each line.
    items: Vec<MenuItem>,
}

impl OpenMenu {
    /// The menu of the scene's commands that have a name, if any has, opening from a point.
    pub fn of_commands(stage: &mut Stage, at: Vec2, sizing: Sizing, language: Language) -> Outcome<Option<Self>> {
        let scene = stage.scene.clone();
        let mut lines = Vec::new();
        let mut items = Vec::new();
        for command in &scene.commands {
            let Some(name) = command.name.as_ref().filter(|_| stage.is_on_screen(command.screen)) else { continue };
            let key = command.keys.first().map(|key| key.shown(language)).unwrap_or_default();
            lines.push(Line { text: words::label(stage, name)?, key, is_active: stage.vm.holds(command.active_if)? });
            items.push(MenuItem::Command(command.run));
        }
        let menu = Menu { choices: Choices { sizing, ..Choices::of(lines) }, from: Rect::at(at, Vec2::ZERO) };
        Ok((!items.is_empty()).then_some(Self { menu, items }))
    }

    /// The menu of a control's options, if it has any.
    pub fn of_options(
        stage: &mut Stage,
        painter: &Painter,
        control: usize,
        sizing: Sizing,
        typesetter: &Typesetter,
    ) -> Outcome<Option<Self>> {
        let mut lines = Vec::new();
        let mut items = Vec::new();
        for option in 0..option_values(stage, control).len() {
            lines.push(Line::plain(option_text(stage, control, option)?));
            items.push(MenuItem::Option { control, option });
        }
        let from = painter.main_part(control).moved(layout::control_box(stage, control).corner());
        let mut menu = Menu { choices: Choices { sizing, ..Choices::of(lines) }, from };
        // Stepping on to the current option scrolls it into sight.
        menu.choices.chosen = stage.controls[control].chosen.checked_sub(1);
        menu.choices.step(Direction::Down, menu.rect(typesetter, Rect::sized(stage.size)));
        Ok((!items.is_empty()).then_some(Self { menu, items }))
    }

    pub fn shown(&self) -> &Menu {
        &self.menu
    }

    /// The control whose options are listed, or `None` for the menu of commands.
    pub fn control(&self) -> Option<usize> {
        match self.items.first()? {
            MenuItem::Option { control, .. } => Some(*control),
            MenuItem::Command(_) => None,
        }
    }

    /// Marks a line as the one that Enter takes, and tells whether it is active.
    pub fn choose(&mut self, line: usize) -> bool {
        self.menu.choices.choose(line)
    }

    pub fn chosen(&self) -> Option<MenuItem> {
        self.menu.choices.chosen.map(|line| self.items[line])
    }

    /// Takes an input, with the pointer at `at` in a scene that fills `bounds`.
    pub fn input(&mut self, input: Input, at: Vec2, bounds: Rect, typesetter: &Typesetter) -> Response {
        let rect = self.menu.rect(typesetter, bounds);
        let choices = &mut self.menu.choices;
        match input {
            Input::Move(_) if rect.contains(at) => choices.chosen = choices.line_at(rect, at),
            Input::Press(_) if !rect.contains(at) => return Response::Dismissed,
            Input::Press(Button::Left) if choices.line_at(rect, at).is_some() => {
                choices.chosen = choices.line_at(rect, at);
                return Response::Accepted;
            }
            Input::Wheel(notches) => choices.scroll(notches, rect),
            Input::Key(stroke) => match stroke.key {
                Key::Escape | Key::Tab | Key::F10 | Key::ContextMenu => return Response::Dismissed,
                Key::Enter | Key::Space if choices.chosen.is_some() => return Response::Accepted,
                Key::ArrowDown => choices.step(Direction::Down, rect),
                Key::ArrowUp => choices.step(Direction::Up, rect),
                Key::Home | Key::End => {
                    choices.chosen = None;
                    choices.step(if stroke.key == Key::Home { Direction::Down } else { Direction::Up }, rect);
                }
                _ => {}
            },
            _ => {}
        }
        Response::StillOpen
    }

    pub fn draw(&self, list: &mut List, typesetter: &Typesetter) {
        self.menu.draw(list, typesetter);
    }
}
