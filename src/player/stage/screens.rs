//! Which screen is shown, which follows `scene.screen`.

use escena_lang::scene::screens::{Screens, VARIABLE, host_space};
use escena_lang::scene::settings::Published;
use escena_vm::{Outcome, number};

use super::Stage;

impl Stage {
    /// Whether the entries of a screen exist now. Entries above all screens, with `None`, always do.
    pub fn is_on_screen(&self, screen: Option<usize>) -> bool {
        screen.is_none_or(|screen| screen == self.screen)
    }

    /// Whether the scene itself or an activity, by its number among the parts, is on the screen that is shown.
    pub fn shows_part(&self, part: usize) -> bool {
        self.is_on_screen(self.scene.parts[part].screen)
    }

    /// Carries out `scene.go(k)`. A number past either end goes to that end.
    pub fn go_to_step(&mut self, step: f64) {
        let scene = self.scene.clone();
        if let Some(screens) = scene.screens.as_ref().filter(|_| !self.is_held) {
            self.screen = (step as usize).min(screens.ids.len().saturating_sub(1));
            name_the_screen(self, screens);
        }
    }

    /// Keeps the pupil on the screen with this id. With `None`, or an id that no screen has, they move freely.
    pub fn hold_at(&mut self, held: Option<usize>) {
        let scene = self.scene.clone();
        let Some(screens) = &scene.screens else { return };
        self.is_held = held.is_some();
        self.publish(Published::Held, f64::from(self.is_held));
        if let Some(screen) = held {
            self.screen = screen;
            name_the_screen(self, screens);
        }
    }

    /// The number of the screen that is shown, or `None` in a scene without screens.
    pub fn shown_screen(&self) -> Option<usize> {
        self.scene.screens.as_ref().map(|_| self.screen)
    }

    /// The number of the space that holds a control on the screen that is shown.
    pub fn space_of(&self, control: usize) -> usize {
        let control = &self.scene.controls[control];
        match self.shown_screen().filter(|_| control.screen.is_none()) {
            Some(screen) => host_space(&self.scene.spaces, control.space, screen, |_| true),
            None => control.space,
        }
    }
}

/// Stays on the screen that a reload has carried over, if a screen still has that id, and otherwise takes the first.
pub(super) fn start(stage: &mut Stage) {
    let scene = stage.scene.clone();
    let Some(screens) = &scene.screens else { return };
    let handed_on = stage.vm.get_data(screens.var).text();
    // An activity's step has another id once its `type` has been changed.
    let step =
        scene.settings.var(Published::Step).filter(|_| screens.has_bar).map_or(0, |var| stage.vm.get(var) as usize);
    let same_step = step.min(screens.ids.len().saturating_sub(1));
    stage.screen = screens.find(&handed_on.plain).filter(|_| stage.vm.has_value(VARIABLE)).unwrap_or(same_step);
    name_the_screen(stage, screens);
}

/// Goes to the screen that `scene.screen` names. If it names none there is a warning, and the screen stays.
pub(super) fn follow(stage: &mut Stage) -> Outcome<()> {
    let scene = stage.scene.clone();
    let Some(screens) = &scene.screens else { return Ok(()) };
    if stage.is_held {
        name_the_screen(stage, screens);
        return Ok(());
    }
    let id = stage.vm.data(screens.current)?.text().plain;
    match screens.find(&id) {
        Some(screen) => {
            stage.screen = screen;
            publish_step(stage, screens);
        }
        None => {
            // A misspelt id that is written as a literal was reported when the scene was read.
            if !screens.misspelt.iter().any(|known| **known == id) {
                stage.vm.report(screens.unknown(&id, screens.span));
            }
            name_the_screen(stage, screens);
        }
    }
    Ok(())
}

/// Sets `scene.screen`. A numeric id is stored as a number, so that `scene.screen += 1` goes to the next screen.
fn name_the_screen(stage: &mut Stage, screens: &Screens) {
    publish_step(stage, screens);
    if stage.scene.code.is_formula(screens.var) {
        return;
    }
    let id = &*screens.ids[stage.screen];
    match number::parse(id) {
        whole if whole.is_finite() && number::to_text::<String>(whole) == id => stage.vm.set(screens.var, whole),
        _ => stage.vm.set_text(screens.var, id),
    }
}

fn publish_step(stage: &mut Stage, screens: &Screens) {
    if screens.has_bar || stage.mentions("scene.step") {
        stage.publish(Published::Step, stage.screen as f64);
    }
}
