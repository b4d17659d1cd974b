//! What is playing: the scene, its files and its values.

use std::collections::BTreeMap;
use std::rc::Rc;

use escena_lang::assets::{Assets, hash_of};
use escena_lang::diagnostic::{Language, Span};
use escena_lang::scene::{Body, Scene};
use escena_lang::syntax::Name;
use escena_vm::Data;

use super::Player;
use crate::live::{Live, LoadedScene};

impl Player {
    /// The name of the scene's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a scene is running, and not paused by an error.
    pub fn is_playing(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.fault().is_none())
    }

    pub fn language(&self) -> Language {
        self.world.language
    }

    /// The last version that could be played.
    pub fn scene(&self) -> Option<&Scene> {
        self.live.as_ref().map(|live| &*live.stage.scene)
    }

    /// The version that plays, and then the pages in its frames.
    pub fn scenes(&self) -> Vec<LoadedScene> {
        self.live.as_ref().map(Live::scenes).unwrap_or_default()
    }

    /// What has been read by the latest text, by the version that plays, and by its frames.
    pub fn all_assets(&self) -> Vec<Rc<Assets>> {
        let mut all = vec![self.assets.clone()];
        all.extend(self.scenes().into_iter().map(|loaded| loaded.assets));
        all.dedup_by(|a, b| Rc::ptr_eq(a, b));
        all
    }

    /// A digest of what has changed on disk among the things that the scene uses, other than its own file.
    pub fn changes(&self) -> Option<u64> {
        let changes: Vec<_> = self.all_assets().iter().filter_map(|assets| assets.changes()).collect();
        (!changes.is_empty()).then(|| hash_of(changes))
    }

    /// The scene's index in its page, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The index of the next scene, wrapping round, if the page has several.
    pub(crate) fn next_index(&self) -> Option<usize> {
        self.several_scenes().map(|count| (self.index + 1) % count)
    }

    /// How many scenes the page has, if more than one.
    pub(super) fn several_scenes(&self) -> Option<usize> {
        self.scene().map(|scene| scene.siblings).filter(|count| *count > 1)
    }

    /// Every variable that has a value.
    pub fn dump(&self) -> BTreeMap<Name, Data> {
        self.live.as_ref().map(|live| live.stage.vm.dump()).unwrap_or_default()
    }

    /// The instructions of the version that plays.
    pub fn listing(&self) -> Option<String> {
        self.live.as_ref().map(|live| live.stage.vm.listing(&live.stage.scene.sources))
    }

    /// Evaluates something from a script. `None` if the evaluation was abandoned, or the scene is not playing.
    pub(crate) fn evaluate(&mut self, body: &Body, span: Span) -> Option<Data> {
        self.act(|live| live.evaluate(body, span)).flatten()
    }
}
