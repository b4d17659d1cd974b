//! One copy of a scene on paper, with a strip for each of its screens. A strip is as long as it needs to be.

use std::ops::Range;
use std::rc::Rc;

use escena_lang::assets::{Assets, Family, Font};
use escena_lang::diagnostic::Worded;
use escena_lang::primitives::Rgba;
use escena_lang::scene::Scene;
use escena_lang::scene::part::ITSELF;
use escena_lang::scene::settings::Published;
use escena_lang::syntax::markup;
use glam::{Vec2, vec2};

use crate::live::Live;
use crate::marks::{Answer, Given};
use crate::paint::{Focus, GlyphEffect, List, Setting};
use crate::stage::{Stage, Words, right_answer};
use crate::world::World;

/// The window in which a fluid scene is laid out. Its height settles only how tall graphs and pictures are.
pub const WINDOW: Vec2 = vec2(760.0, 540.0);
/// What is taller than this fits on no size of paper. It is the same for all, so that a copy is too.
const TALLEST_BLOCK: f32 = 900.0;
const KEY_FONT: Font = Font { bold: true, ..Font::plain(Family::Sans) };

pub struct Strip {
    pub list: Rc<List>,
    /// The heights that a page's end must not cut, from the top.
    pub blocks: Vec<Range<f32>>,
}

pub struct Copy {
    live: Live,
}

impl Copy {
    pub fn start(
        world: &Rc<World>,
        scene: &Rc<Scene>,
        assets: &Rc<Assets>,
        seed: u64,
        number: Option<usize>,
    ) -> Result<Self, Box<Worded>> {
        let stage = Stage::new(scene.clone(), assets.clone(), seed);
        let mut stage = stage.map_err(|fault| Box::new(fault.word(&scene.sources, world.language)))?;
        stage.container = scene.flow.is_some().then_some(WINDOW);
        stage.publish(Published::Copy, number.unwrap_or(0) as f64);
        let mut live = Live::new(world.clone(), stage, 0.0, 0);
        live.guarded(|live| live.start(None));
        Ok(Self { live })
    }

    /// The scene's title, unless its own paper form shows it.
    pub fn title(&self) -> String {
        self.live.title().filter(|_| !self.live.stage.scene.parts[ITSELF].has_paper_form).unwrap_or_default().into()
    }

    pub fn take_faults(&mut self) -> Vec<Worded> {
        std::mem::take(&mut self.live.news.diagnostics)
    }

    fn screen_count(&self) -> usize {
        self.live.stage.scene.screens.as_ref().map_or(1, |screens| screens.ids.len())
    }

    fn show(&mut self, screen: usize) {
        self.live.guarded(|live| {
            // A scene with a way of its own among its screens may not take another.
            live.stage.hold_at(Some(screen));
            live.pass()?;
            live.pass()
        });
        self.live.user.glide = None;
    }

    fn strip_of(&self, list: List) -> Strip {
        let mut blocks = self.live.painter.blocks_of_page(TALLEST_BLOCK);
        // What was designed as a screen stays whole if it can, and one that does not flow is one picture.
        let whole = 0.0..blocks.last().map_or(list.bounds.h, |last| last.end);
        if !self.has_paper_form_in_sight() && (blocks.is_empty() || whole.end <= WINDOW.y) {
            blocks = vec![whole];
        }
        Strip { list: list.into(), blocks }
    }

    fn has_paper_form_in_sight(&self) -> bool {
        let stage = &self.live.stage;
        stage.scene.parts.iter().enumerate().any(|(number, part)| part.has_paper_form && stage.shows_part(number))
    }

    /// What the pupil gets.
    pub fn questions(&mut self) -> Vec<Strip> {
        let screens = 0..self.screen_count();
        let strip = |screen| {
            self.show(screen);
            self.strip_of(self.live.compose())
        };
        screens.map(strip).collect()
    }

    /// The screens that have answers, with those filled in, and then the answers of any other questions.
    pub fn answers(&mut self) -> Vec<Strip> {
        self.live.stage.publish(Published::Answers, 1.0);
        let mut strips = Vec::new();
        for screen in 0..self.screen_count() {
            self.show(screen);
            let mut list = self.live.compose();
            if self.fill_fields(&mut list) || self.has_paper_form_in_sight() {
                strips.push(self.strip_of(list));
            }
        }
        strips.push(self.list_of_answers());
        strips
    }

    /// Writes its answer in each field that has one. Returns whether any has.
    fn fill_fields(&mut self, list: &mut List) -> bool {
        let Live { stage, painter, world, .. } = &mut self.live;
        let mut has_any = false;
        for index in 0..stage.controls.len() {
            let field = painter.text_box(stage, Focus::Control(index)).filter(|_| stage.offers_control(index));
            let (Some(field), Ok(Some(answer))) = (field, right_answer(stage, index)) else { continue };
            let room = field.rect.inset(3.0);
            let size = field.size * (room.w / world.typesetter.fonts.width(&answer, KEY_FONT, field.size)).min(1.0);
            list.rect(room, Rgba::WHITE);
            world.typesetter.write(
                list,
                &answer,
                vec2(room.x + 2.0, room.center().y + 0.35 * size),
                KEY_FONT,
                size,
                Rgba::BLACK,
            );
            has_any = true;
        }
        has_any
    }

    /// A line for each question of the parts that have no paper form.
    fn list_of_answers(&self) -> Strip {
        let Live { stage, scoring, world, .. } = &self.live;
        let parts = stage.scene.parts.iter().zip(scoring.key.parts()).filter(|(part, _)| !part.has_paper_form);
        let questions = parts.flat_map(|(_, key)| &key.questions).filter(|own| own.answer != Answer::ByScene);
        let mut list = List::new(vec2(WINDOW.x, f32::MAX));
        let mut blocks: Vec<Range<f32>> = Vec::new();
        for question in questions {
            let [name, answer] =
                [question.name(), &question.answer_text(&Given::default())].map(markup::literal_with_latex);
            let setting = Setting { wrap: WINDOW.x, ..Setting::new(Font::plain(Family::Sans), 17.0) };
            let block = world.typesetter.block(Words::Markup(format!("{name}  →  \\b{{{answer}}}")), setting);
            let top = blocks.last().map_or(0.0, |last| last.end + 6.0);
            block.draw(&mut list, vec2(0.0, top), GlyphEffect::Plain, &Rgba::BLACK.into());
            blocks.push(top..top + block.full_height);
        }
        Strip { list: list.into(), blocks }
    }
}
