//! What a platform tells a player, other than input and the time, and the calls that it passes on to other pages.

use std::path::PathBuf;

use escena_lang::assets::decode_text;
use escena_lang::holds;
use escena_lang::scene::Body;
use escena_lang::syntax::{Dialect, Expr};
use escena_vm::{Data, Outcome};

use super::Player;
use crate::attempt::Attempt;
use crate::interaction::assist;
use crate::lead::Lead;
use crate::live::Live;
use crate::outline::ItemId;
use crate::paint::editing::Editor;
use crate::parts::dialogs::Prompt;
use crate::parts::frames::{Call, Recipient};
use crate::parts::saves::{FileCall, ReadFile};
use crate::requests::Request;
use crate::words::Label;

pub enum Event<'a> {
    /// A screen reader or the browser has moved the focus to an item, or with `None` out of the scene.
    Focus(Option<&'a ItemId>),
    /// A screen reader has clicked an item.
    Operate(&'a ItemId),
    /// The platform has changed the text or the selection of the field that is being edited.
    Edit(&'a Editor),

    /// One of the scene's pixels now measures this many points of the screen (CSS pixels), which sets a finger's size.
    ScreenScale(f32),
    /// The variables that describe the device have changed. With `redraws` the scene shows the change at once.
    Surroundings { redraws: bool },
    /// Pictures that were missing when the scene asked for them have been fetched.
    PicturesArrived,
    /// Another web page has called the scene.
    Call(Call),

    /// The system's file dialog has closed, with this file or with none.
    FilePicked(Option<PathBuf>),
    /// The browser has read the file that the user chose for `_Open_`.
    FileOpened { name: &'a str, bytes: &'a [u8] },
    /// The user has asked for a saved game, which loads as with the scene's own `load(name)`.
    LoadGame(&'a str),
    /// A saved game of this name was rescued from a panic. The user is asked whether to load it.
    GameRescued(String),
    /// The pupil carries on with a line from `Player::attempt`, and is told if the scene no longer accepts it.
    Resume(&'a str),
    /// Another tab has stored this line for the same pupil. Its tries count here too, and this game goes on as it is.
    Merge(&'a str),
    /// The teacher of the pupil's class has asked for something else.
    Lead(Lead),
}

impl Player {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::LoadGame(_) | Event::GameRescued(_) | Event::Resume(_) | Event::Merge(_) | Event::Lead(_)
                if !holds::SCENE_FILES => {}
            Event::Focus(id) => {
                if !self.inspector.as_mut().is_some_and(|inspector| inspector.focus_item(id)) {
                    self.with_live(|live| match id {
                        Some(id) => assist::focus(live, id),
                        None => assist::blur(live),
                    });
                }
            }
            Event::Operate(id) => match self.open_inspector().and_then(|inspector| inspector.part_of(id)) {
                Some(part) => self.press_in_inspector(part),
                None => _ = self.act(|live| assist::operate(live, id)),
            },
            Event::Edit(editor) => {
                if !self.inspector.as_mut().is_some_and(|inspector| inspector.replace_text(editor)) {
                    self.with_live(|live| assist::edit(live, editor));
                }
            }
            Event::ScreenScale(scale) if scale.is_normal() => {
                self.point_size = (1.0 / scale).clamp(0.1, 10.0);
                // A keypad must be drawn at once as the next touch will find it.
                self.world.finger_scale.update(|known| known.and(Some(self.point_size)));
            }
            Event::ScreenScale(_) => {}
            Event::Surroundings { redraws } => self.run(|live| {
                live.publish_surroundings()?;
                // Only a second pass sees the sizes that the first has given to spaces.
                if redraws { live.pass().and_then(|()| live.pass()) } else { Ok(()) }
            }),
            Event::PicturesArrived => {
                for loaded in self.scenes() {
                    loaded.assets.forget_missing_pictures();
                }
                self.run(
                    |live| if live.stage.scene.habits.late_pictures_only_redraw { live.redraw() } else { live.pass() },
                );
            }
            Event::Call(call) => self.run(|live| live.obey(call)),
            Event::FilePicked(path) => {
                let finish = |live: &mut Live, call| path.clone().map_or(Ok(()), |path| live.finish_call(call, path));
                self.act(|live| live.with_waiting_call(&finish));
            }
            Event::FileOpened { name, bytes } => {
                let file = ReadFile { path: name.into(), text: decode_text(bytes) };
                let finish = |live: &mut Live, call| match call {
                    FileCall::Open { function, .. } => live.hand_over_file(&file, &function),
                    FileCall::Save { .. } => Ok(()),
                };
                self.with_live(|live| live.with_waiting_call(&finish));
            }
            Event::LoadGame(name) => self.run(|live| {
                live.perform(Request::Load { name: name.into() }, live.stage.scene.settings.span)?;
                live.pass()
            }),
            Event::GameRescued(name) => {
                self.with_live(|live| live.user.popups.push_front(Prompt::recover(name, live.world.language)));
            }
            Event::Resume(line) => {
                let attempt = Attempt::from_line(line);
                if self.with_live(|live| attempt.is_some_and(|attempt| live.resume(attempt))) == Some(false) {
                    self.announce_at_length(Label::CannotCarryOn);
                }
            }
            Event::Lead(lead) => {
                self.world.is_paused.set(lead.is_paused);
                if self.world.lead.replace(lead.clone()) != lead {
                    self.run(|live| live.follow_lead().and_then(|()| live.pass()));
                }
            }
            Event::Merge(line) => {
                if let (Some(live), Some(Attempt { record: Some(record), .. })) =
                    (&mut self.live, Attempt::from_line(line))
                {
                    live.scoring.record.merge(&live.scoring.key, record);
                }
            }
        }
    }

    /// Runs `work` on the playing scene with its faults caught.
    fn run(&mut self, work: impl FnOnce(&mut Live) -> Outcome<()>) {
        self.with_live(|live| live.guarded(work));
    }

    /// For a script of the scene's own page: the value of a variable or, with `arguments`, of a call. No pass follows.
    pub fn value_for_page(&mut self, name: &str, arguments: Option<&[Data]>) -> Option<Data> {
        let mut value = None;
        self.run(|live| {
            let (vm, span) = (&mut live.stage.vm, live.stage.scene.settings.span);
            value = Some(match arguments {
                Some(arguments) => vm.call(name, arguments, span)?,
                None => vm.evaluate(&Body::Formula(Expr::name(name, span)), Dialect::Page, span)?,
            });
            live.perform_requests()
        });
        value
    }

    /// Takes the calls that the scene has made to other web pages.
    pub fn take_calls_outside(&mut self) -> Vec<(Recipient, Call)> {
        self.live.as_mut().map(|live| std::mem::take(&mut live.frames.calls_outside)).unwrap_or_default()
    }
}
