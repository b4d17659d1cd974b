//! Random histories of a class. Real players and registers are wired as the pages and the server wire them, and after
//! every step each mark must be the one that `quiz_model` counts.

use std::collections::BTreeMap;
use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Language, Sources, Worded};
use proptest::prelude::*;

use super::quiz_model::{self, CHOICE_COUNT, QUESTION_COUNT, Replies, Row};
use crate::marks::{Mark, MarkReport, Register};
use crate::paint::Typesetter;
use crate::script::{Console, Run, Script};
use crate::{Audience, Event, IfUnsaved, Player, QuietHost, Setup};

const DEVICE_COUNT: usize = 2;
const NAMES: [&str; 2] = ["Ana", "Pablo"];
const MOST_TABS: usize = 4;

/// A `tab` or a `row` is counted round those that there are.
#[derive(Clone, Debug)]
enum Step {
    Reply { tab: usize, row: usize, choice: usize },
    TryAgain { tab: usize },
    Reload { tab: usize },
    Open { device: usize, name: usize },
    Close { tab: usize },
    ToggleNetwork { device: usize },
    Save(Vec<Edit>),
    SaveBrokenText,
    Undo { saves: usize },
    Restart,
    NewClass,
}

#[derive(Clone, Debug)]
enum Edit {
    Insert { question: usize, row: usize },
    Delete { row: usize },
    Move { row: usize },
    Respell { row: usize },
    CorrectKey { row: usize },
    DeleteAll,
}

fn edits() -> impl Strategy<Value = Edit> {
    let row = || 0..QUESTION_COUNT;
    prop_oneof![
        4 => (row(), row()).prop_map(|(question, row)| Edit::Insert { question, row }),
        4 => row().prop_map(|row| Edit::Delete { row }),
        2 => row().prop_map(|row| Edit::Move { row }),
        4 => row().prop_map(|row| Edit::Respell { row }),
        4 => row().prop_map(|row| Edit::CorrectKey { row }),
        1 => Just(Edit::DeleteAll),
    ]
}

fn steps() -> impl Strategy<Value = Step> {
    let (tab, device) = (|| 0..MOST_TABS, || 0..DEVICE_COUNT);
    prop_oneof![
        16 => (tab(), 0..QUESTION_COUNT, 0..CHOICE_COUNT).prop_map(|(tab, row, choice)| Step::Reply { tab, row, choice }),
        2 => tab().prop_map(|tab| Step::TryAgain { tab }),
        2 => tab().prop_map(|tab| Step::Reload { tab }),
        3 => (device(), 0..NAMES.len()).prop_map(|(device, name)| Step::Open { device, name }),
        1 => tab().prop_map(|tab| Step::Close { tab }),
        3 => device().prop_map(|device| Step::ToggleNetwork { device }),
        6 => prop::collection::vec(edits(), 1..4).prop_map(Step::Save),
        1 => Just(Step::SaveBrokenText),
        3 => (1..4_usize).prop_map(|saves| Step::Undo { saves }),
        1 => Just(Step::Restart),
        1 => Just(Step::NewClass),
    ]
}

fn apply(edit: &Edit, rows: &mut Vec<Row>) {
    let count = rows.len();
    match *edit {
        Edit::Insert { question, .. } if rows.iter().any(|row| row.question == question) => {}
        Edit::Insert { question, row } => rows.insert(row % (count + 1), Row { question, is_mended: false, right: 0 }),
        _ if count == 0 => {}
        Edit::Delete { row } => _ = rows.remove(row % count),
        Edit::Move { row } => rows.swap(0, row % count),
        Edit::Respell { row } => rows[row % count].is_mended ^= true,
        Edit::CorrectKey { row } => rows[row % count].right = (rows[row % count].right + 1) % CHOICE_COUNT,
        Edit::DeleteAll => rows.clear(),
    }
}

struct NoFaults;

impl Console for NoFaults {
    fn print(&mut self, _value: &str) {}
    fn log(&mut self, _line: &str) {}
    fn report(&mut self, diagnostics: &[Worded]) {
        assert!(diagnostics.is_empty(), "{}", diagnostics[0].for_terminal());
    }
}

fn start(rows: &[Row], audience: Audience, seed: u64) -> Player {
    let assets = Assets::without_files();
    let setup = Setup {
        host: Rc::new(QuietHost::default()),
        typesetter: Typesetter::new(assets.fonts.clone()).into(),
        assets,
        language: Language::English,
        script: Sources::default(),
        name: "quiz.scene".into(),
        index: 0,
        audience,
        seed,
    };
    Player::new(setup, &quiz_model::scene_text(rows))
}

/// A pupil in one lesson, on one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Seat {
    lesson: usize,
    device: usize,
    name: usize,
}

impl Seat {
    fn id(self) -> String {
        format!("{:016}{:016}", self.device, self.name)
    }
}

/// What the model knows of a pupil: the present try, and every try as it stood after each reply.
#[derive(Clone, Default)]
struct Work {
    present: Replies,
    tries: Vec<Replies>,
}

struct Tab {
    seat: Seat,
    player: Player,
    /// The version that it plays.
    rows: Vec<Row>,
    work: Work,
}

impl Tab {
    fn run(&mut self, statement: &str) {
        let script = Script::parse("steps", &format!("do {statement}"), Language::English).unwrap();
        assert!(Run::new(&script).resume(&mut self.player, &mut NoFaults).is_ok());
    }
}

/// What a browser keeps of a pupil.
struct Stored {
    attempt: String,
    /// The report as JSON, until it has been sent.
    unsent: Option<String>,
    work: Work,
}

#[derive(Default)]
struct Lesson {
    register: Register,
    rows: Vec<Row>,
    /// The tries that have reached the server.
    tries: BTreeMap<Seat, Vec<Replies>>,
}

struct Classroom {
    /// Every version that the teacher has saved, the latest last.
    saves: Vec<Vec<Row>>,
    teacher: Player,
    /// The open one is last.
    lessons: Vec<Lesson>,
    tabs: Vec<Tab>,
    stored: BTreeMap<Seat, Stored>,
    is_offline: [bool; DEVICE_COUNT],
    next_seed: u64,
}

impl Classroom {
    fn new() -> Self {
        let rows: Vec<_> = (0..4).map(|question| Row { question, is_mended: false, right: 0 }).collect();
        let mut room = Self {
            saves: Vec::new(),
            teacher: start(&rows, Audience::Author, 0),
            lessons: vec![Lesson::default()],
            tabs: Vec::new(),
            stored: BTreeMap::new(),
            is_offline: [false; DEVICE_COUNT],
            next_seed: 1,
        };
        room.save(rows);
        room.open(Seat { lesson: 0, device: 0, name: 0 });
        room
    }

    fn rows(&self) -> &Vec<Row> {
        self.saves.last().unwrap()
    }

    fn save(&mut self, rows: Vec<Row>) {
        self.teacher.reload(&quiz_model::scene_text(&rows), IfUnsaved::Discard);
        assert!(self.teacher.is_current());
        self.saves.push(rows);
        self.give_key_to_server();
    }

    fn give_key_to_server(&mut self) {
        let rows = self.rows().clone();
        let lesson = self.lessons.last_mut().unwrap();
        lesson.register.set_key(self.teacher.key().unwrap().clone());
        lesson.rows = rows;
    }

    fn open(&mut self, seat: Seat) {
        if self.is_offline[seat.device] || self.tabs.len() == MOST_TABS {
            return;
        }
        self.next_seed += 1;
        let mut player = start(self.rows(), Audience::Pupil, self.next_seed);
        let stored = self.stored.get(&seat);
        if let Some(stored) = stored {
            player.handle(Event::Resume(&stored.attempt));
        }
        let work = stored.map(|stored| stored.work.clone()).unwrap_or_default();
        self.tabs.push(Tab { seat, player, rows: self.rows().clone(), work });
        self.store(self.tabs.len() - 1);
    }

    /// Merges what another tab has stored, and then stores this tab's work.
    fn store(&mut self, index: usize) {
        let Tab { seat, player, work, .. } = &mut self.tabs[index];
        if let Some(stored) = self.stored.get(seat) {
            player.handle(Event::Merge(&stored.attempt));
            work.tries.extend(stored.work.tries.iter().cloned());
            work.tries.sort();
            work.tries.dedup();
        }
        let progress = player.progress(None).unwrap();
        let (id, name) = (seat.id(), NAMES[seat.name]);
        let report = serde_json::json!({ "pupil": id, "name": name, "mark": progress.mark, "record": progress.record });
        let stored =
            Stored { attempt: progress.attempt.unwrap(), unsent: Some(report.to_string()), work: work.clone() };
        self.stored.insert(*seat, stored);
    }

    fn take(&mut self, step: &Step) {
        let lesson = self.lessons.len() - 1;
        let count = self.tabs.len();
        match *step {
            Step::Reply { .. } | Step::TryAgain { .. } | Step::Reload { .. } | Step::Close { .. } if count == 0 => {}
            Step::Reply { tab, .. } if self.tabs[tab % count].rows.is_empty() => {}
            Step::Reply { tab, row, choice } => {
                let own = &mut self.tabs[tab % count];
                let row = row % own.rows.len();
                let question = own.rows[row].question;
                own.run(&format!("record.reply({row}, '{}')", quiz_model::choice_text(question, choice)));
                own.work.present.push((question, choice));
                own.work.tries.push(own.work.present.clone());
                self.store(tab % count);
            }
            Step::TryAgain { tab } => {
                self.tabs[tab % count].run("record.new_try()");
                self.tabs[tab % count].work.present.clear();
                self.store(tab % count);
            }
            Step::Reload { tab } => {
                let seat = self.tabs.remove(tab % count).seat;
                self.open(seat);
            }
            Step::Open { device, name } => self.open(Seat { lesson, device, name }),
            Step::Close { tab } => _ = self.tabs.remove(tab % count),
            Step::ToggleNetwork { device } => self.is_offline[device] ^= true,
            Step::Save(ref edits) => {
                let mut rows = self.rows().clone();
                edits.iter().for_each(|edit| apply(edit, &mut rows));
                self.save(rows);
            }
            Step::SaveBrokenText => {
                self.teacher.reload("A_01 rows := vector(vector('", IfUnsaved::Discard);
                self.give_key_to_server();
            }
            Step::Undo { saves } => self.save(self.saves[self.saves.len().saturating_sub(saves + 1)].clone()),
            Step::Restart => {
                for Lesson { register, .. } in &mut self.lessons {
                    *register = serde_json::from_str(&serde_json::to_string(register).unwrap()).unwrap();
                    register.set_key(register.key().clone());
                }
            }
            Step::NewClass => {
                self.lessons.push(Lesson::default());
                self.give_key_to_server();
                self.open(Seat { lesson: lesson + 1, device: 0, name: 0 });
            }
        }
    }

    /// Sends each unsent report that has a network.
    fn send_reports(&mut self) {
        for (seat, stored) in self.stored.iter_mut().filter(|(seat, _)| !self.is_offline[seat.device]) {
            let Some(report) = stored.unsent.take() else { continue };
            let lesson = &mut self.lessons[seat.lesson];
            lesson.register.take(serde_json::from_str::<MarkReport>(&report).unwrap(), 0).unwrap();
            lesson.tries.insert(*seat, stored.work.tries.clone());
        }
    }

    /// Gives the latest version to each tab that has a network.
    fn update_tabs(&mut self) {
        let (rows, text) = (self.rows().clone(), quiz_model::scene_text(self.rows()));
        for index in 0..self.tabs.len() {
            let tab = &mut self.tabs[index];
            if !self.is_offline[tab.seat.device] && quiz_model::scene_text(&tab.rows) != text {
                tab.player.reload(&text, IfUnsaved::Discard);
                tab.rows.clone_from(&rows);
                self.store(index);
            }
        }
    }

    fn check(&self) -> Result<(), TestCaseError> {
        for Tab { seat, player, rows, work } in &self.tabs {
            prop_assert_eq!(player.mark(), Some(quiz_model::mark(rows, &work.tries)), "a tab of {:?}", seat);
        }
        for Lesson { register, rows, tries } in &self.lessons {
            prop_assert_eq!(register.pupils().len(), tries.len());
            for (seat, tries) in tries {
                let mark = register.pupil(&seat.id()).unwrap().mark;
                // To a register, a scene with no questions is one that keeps its own maximum.
                let mark = if rows.is_empty() { Mark { max_score: Some(0.0), ..mark } } else { mark };
                prop_assert_eq!(mark, quiz_model::mark(rows, tries), "the register's {:?}", seat);
            }
        }
        Ok(())
    }
}

proptest! {
    #![proptest_config(super::forms::config(400))]

    #[test]
    fn every_mark_follows_from_the_replies_and_the_key(history in prop::collection::vec(steps(), 1..60)) {
        let mut room = Classroom::new();
        for step in &history {
            room.take(step);
            room.send_reports();
            room.check()?;
            room.update_tabs();
            room.send_reports();
            room.check()?;
        }
    }
}
