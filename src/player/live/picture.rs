//! Composes the picture of the last pass with its frames, its pop-up and its animated GIFs. Nothing here evaluates.

use std::collections::HashSet;
use std::rc::Rc;

use escena_lang::assets::Film;
use escena_lang::primitives::Rect;

use super::Live;
use crate::paint::{Draw, Image, List, Source, Ui};
use crate::parts::frames;

/// Visits the film of each picture in a list. `seen` holds the lists that have been visited.
fn each_film(list: &List, seen: &mut HashSet<*const List>, visit: &mut impl FnMut(&Film)) {
    let mut inner_lists: Vec<Rc<List>> = Vec::new();
    for draw in &list.draws {
        match draw {
            Draw::Group { list, .. } => inner_lists.push(list.clone()),
            Draw::Image(image) => match &image.source {
                Source::File(picture) => {
                    if let Some(film) = picture.film() {
                        visit(film);
                    }
                }
                Source::Layer(layer) => inner_lists.extend(layer.pile().lists.iter().cloned()),
            },
            _ => {}
        }
    }
    for inner in inner_lists {
        if seen.insert(Rc::as_ptr(&inner)) {
            each_film(&inner, seen, visit);
        }
    }
}

impl Live {
    /// What the user is doing, as far as it shows in the picture.
    pub fn ui(&self) -> Ui {
        self.user.ui(self.world.finger_scale.get(), self.clock.now)
    }

    pub fn compose(&self) -> List {
        self.compose_from(0)
    }

    /// The picture without the spaces before `first_space`.
    pub fn compose_from(&self, first_space: usize) -> List {
        let mut list = self.painter.compose(&self.stage, first_space, &self.ui(), &|space| self.compose_frame(space));
        if self.has_films() {
            // A GIF moves by the clock, and needs no pass.
            each_film(&list, &mut HashSet::new(), &mut |film| film.go_to(self.clock.elapsed()));
        }
        self.user.popups.draw(&mut list, &self.world.typesetter);
        list
    }

    /// The picture of what a frame holds.
    fn compose_frame(&self, space: usize) -> Option<List> {
        let name = self.frames.name(space)?;
        let size = self.stage.spaces[space].rect.size();
        if let Some(page) = self.frames.page(space) {
            return Some(frames::fitted(page.compose(), page.stage.size, size));
        }
        let mut list = List::new(size);
        if name.is_empty() || self.frames.has_browser(&self.world) {
            return Some(list);
        }
        match frames::picture(self.stage.vm.assets(), name) {
            Some(picture) => {
                let rect = Rect::sized(picture.natural_size() * frames::scale(size, picture.natural_size()));
                list.image(Image::filling(Source::File(picture), rect));
            }
            None => self.painter.placeholder(&mut list, name),
        }
        Some(list)
    }

    /// Whether the scene, or a page in one of its frames, has opened an animated picture.
    fn has_films(&self) -> bool {
        let has_own = self.stage.vm.assets().has_film() && !self.stage.scene.habits.gifs_stand_still;
        has_own || self.frames.pages().any(Self::has_films)
    }

    /// When a GIF that is in sight next changes.
    pub fn films_due(&self) -> Option<f64> {
        if !self.has_films() {
            return None;
        }
        let mut soonest = f64::INFINITY;
        each_film(&self.compose(), &mut HashSet::new(), &mut |film| {
            soonest = soonest.min(film.time_left(self.clock.elapsed()));
        });
        soonest.is_finite().then_some(self.clock.now + soonest)
    }
}
