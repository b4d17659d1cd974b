//! A whole scene, as its file was read.

use super::code::{Body, Code};
use super::entries::auxiliary::Auxiliary;
use super::entries::banner::Banner;
use super::entries::command::{Command, Dialog};
use super::entries::control::Control;
use super::entries::file_name::FileName;
use super::entries::flow::Flow;
use super::entries::graphic::StripField;
use super::entries::keystroke::{Keystroke, listed_names};
use super::entries::part::Part;
use super::entries::screens::Screens;
use super::entries::settings::{Animation, Bars, Settings};
use super::entries::space::Space;
use super::habits::Habits;
use super::name_use::NameUse;
use super::named_points::PointNames;
use super::scopes::{self, Scope};
use crate::diagnostic::{Diagnostic, Report, Sources, Span};
use crate::syntax::{Dialect, Expr, Kind, Name, Notation};

/// What a scene is read for. A part with a `Paper` line has other entries on paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Screen,
    Paper,
}

/// One version of a scene. It is immutable while it plays. If its file has errors, it holds what could be read.
pub struct Scene {
    pub medium: Medium,
    pub sources: Sources,
    /// The spelling of the scene's file.
    pub dialect: Dialect,
    pub habits: Habits,
    /// How many scenes the file holds.
    pub siblings: usize,
    pub code: Code,
    pub settings: Settings,
    /// The scene itself, and then its activities.
    pub parts: Vec<Part>,
    /// That of the scene itself.
    pub(super) scope: Scope,
    pub(super) point_names: PointNames,
    pub screens: Option<Screens>,
    pub banner: Option<Banner>,
    pub bars: Bars,
    pub animations: Vec<Animation>,
    /// What flows, if the scene is fluid.
    pub flow: Option<Flow>,
    pub spaces: Vec<Space>,
    pub controls: Vec<Control>,
    /// The auxiliaries in the order that they are created. Those of macros come first.
    pub auxiliaries: Vec<Auxiliary>,
    pub commands: Vec<Command>,
    pub dialogs: Vec<Dialog>,
    /// The fields along the bottom that show expressions.
    pub strip: Vec<StripField>,
    /// The pictures and sounds that are named outright, for `check`.
    pub files: Vec<(Name, Span)>,
    /// Every attribute that names a file, for `pack`.
    pub file_names: Vec<FileName>,
    pub name_use: NameUse,
    /// The faults that reading reported, so that playing does not repeat them.
    pub warnings: Vec<Diagnostic>,
}

impl Scene {
    /// How the scene's own expressions were parsed, for those from outside its file, such as a script's.
    pub fn notation(&self) -> Notation {
        self.habits.notation(self.dialect)
    }

    /// Code from outside the scene's file, with the points and cells that it names settled.
    pub fn with_cells_named(&self, body: &Body, report: &mut Report) -> Body {
        let mut body = body.clone();
        if !self.habits.descartes_notation {
            self.point_names.settle_body(&mut body, &self.scope);
        }
        scopes::name_cells(&mut body, &self.code, &self.scope, report);
        body
    }

    /// Whether a saved game would hold anything.
    pub fn has_a_game_to_save(&self) -> bool {
        !self.settings.saving.names.is_empty() || self.has_questions()
    }

    /// Whether the scene or any of its activities has `questions`.
    pub fn has_questions(&self) -> bool {
        self.parts.iter().any(|part| part.marking.questions.is_some())
    }

    /// Whether the scene or any of its activities has a result to report.
    pub fn has_marking(&self) -> bool {
        self.parts.iter().any(|part| part.marking.is_declared())
    }

    /// Whether the scene saves or loads games by name. A scene that only lists its game for a class does not.
    pub fn saves_or_loads(&self) -> bool {
        let mut calls = false;
        self.code.each_expr(&mut |tree, _| {
            tree.walk(&mut |node| {
                calls |= matches!(&node.kind, Kind::Call(name, _) if matches!(&**name, "save" | "load"))
            });
        });
        calls && self.has_a_game_to_save()
    }

    /// Whether the scene may react to keys while no control has the focus.
    pub fn takes_keys(&self) -> bool {
        !self.commands.is_empty() || self.takes_any_key()
    }

    /// Whether a `K_` entry or the scene's code names a key.
    pub fn names_key(&self, stroke: Keystroke) -> bool {
        let is_its_name = |node: &Expr| matches!(&node.kind, Kind::Text(text) if listed_names(text).into_iter().any(|name| Keystroke::parse(name) == Some(stroke)));
        let mut is_named = self.commands.iter().flat_map(|command| &command.keys).any(|own| own.matches(&stroke));
        if self.takes_any_key() {
            self.code.each_expr(&mut |tree, _| is_named |= tree.any(is_its_name));
        }
        is_named
    }

    /// Whether the scene receives keys that no `K_` entry names.
    pub fn takes_any_key(&self) -> bool {
        self.settings.reads_held_keys || self.parts.iter().any(|part| part.on_key.or(part.on_key_up).is_some())
    }

    /// Whether any command has a line in the pop-up menu.
    pub fn has_menu(&self) -> bool {
        self.commands.iter().any(|command| command.name.is_some())
    }
}
