//! The inspector: a panel beside the scene with its values, its graphics and where its time goes.
//!
//! While the panel is closed, only the scene's printed lines and warnings are recorded. While it is open, it refreshes
//! after passes, by evaluating on a stage that is then restored.
//!
//! | Module | Job |
//! |---|---|
//! | `facts`, `inspection` | The values and findings, for the panel and for a script |
//! | `line`, `journal` | The line that the author types, and the record above it |
//! | `input` | What the pointer and the keys do |
//! | `views`, `sheet` | What each tab shows, and how that is drawn |

mod facts;
mod input;
mod inspection;
mod journal;
mod line;
mod sheet;
#[cfg(test)]
mod tests;
mod views;

use std::collections::HashSet;
use std::rc::Rc;

use escena_lang::assets::hash_of;
use escena_lang::diagnostic::Span;
use escena_lang::primitives::Rect;
use glam::{Vec2, vec2};

use self::facts::Facts;
pub use self::input::Response;
pub use self::inspection::Inspection;
use self::journal::Journal;
pub use self::line::evaluate_line;
use self::sheet::Cell;
use super::outline::{self, Item, ItemId, Role, Thing};
use super::world::World;
use crate::paint::Painter;
use crate::paint::editing::Editor;
use crate::stage::Stage;
use crate::stage::looking::Stopwatch;
use crate::words::Remark;

/// The panel's width and least height, before it is enlarged to match a large scene.
const SIZE: Vec2 = vec2(370.0, 460.0);
/// A scene that is larger than this is likely to be shown reduced, so the panel grows with it.
const LARGE_SCENE: Vec2 = vec2(1000.0, 640.0);
/// The shortest time between refreshes, in milliseconds, so that values can be read.
const LEAST_REFRESH_GAP: f64 = 100.0;
/// The pause after a refresh is at least this many times as long as the refresh took.
const GAP_PER_REFRESH_TIME: f64 = 4.0;

/// The panel's box, in the pixels of a scene of this size.
pub fn place_beside(scene: Vec2) -> Rect {
    let zoom = (scene / LARGE_SCENE).max_element().max(1.0);
    Rect::new(scene.x, 0.0, (SIZE.x * zoom).round(), (SIZE.y * zoom).round().max(scene.y))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Values,
    Graphics,
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Filter,
    Line,
}

/// A part of the panel that answers the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PanelPart {
    Tab(Tab),
    Close,
    Field(Field),
    Pause,
    Step,
    /// The row of a value, by a digest of its name.
    Value(u64),
    /// The row of an entry.
    Entry(Span),
    /// What can be scrolled.
    Rows,
    Journal,
    /// Words that are only read out, numbered in the order in which they are drawn.
    Words(usize),
}

pub struct Inspector {
    world: Rc<World>,
    stopwatch: Stopwatch,
    pub journal: Journal,
    is_open: bool,
    tab: Tab,

    facts: Facts,
    /// The count of passes at the last refresh, and the earliest time of the next refresh.
    passes_seen: Option<u64>,
    next_refresh: f64,

    /// The text of each `Field`.
    editors: [Editor; 2],
    focus: Option<Field>,
    history: input::History,
    /// The values that have been expanded to show more.
    opened: HashSet<u64>,
    /// How far the rows are scrolled down, and the journal up.
    rows_scroll: f32,
    journal_scroll: f32,
    pointer: input::PanelPointer,
    is_key_down: bool,

    /// The panel's box and its parts as they were last drawn, in the scene's pixels.
    place: Rect,
    cells: Vec<Cell>,
}

impl Inspector {
    pub fn new(world: Rc<World>, stopwatch: Stopwatch) -> Self {
        Self {
            world,
            stopwatch,
            journal: Journal::default(),
            is_open: false,
            tab: Tab::default(),
            facts: Facts::default(),
            passes_seen: None,
            next_refresh: 0.0,
            editors: Default::default(),
            focus: None,
            history: input::History::default(),
            opened: HashSet::new(),
            rows_scroll: 0.0,
            journal_scroll: 0.0,
            pointer: input::PanelPointer::default(),
            is_key_down: false,
            place: Rect::default(),
            cells: Vec::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn has_focus(&self) -> bool {
        self.focus.is_some()
    }

    /// Opens or closes the panel. Closing drops the gathered facts, and resumes a paused animation.
    fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.facts = Facts::default();
        self.passes_seen = None;
        self.next_refresh = 0.0;
        self.focus = None;
        self.cells.clear();
        self.world.is_paused.set(false);
    }

    /// When the panel next needs a refresh.
    pub fn due(&self, now: f64) -> Option<f64> {
        (self.is_open && self.passes_seen != Some(self.world.passes.get())).then(|| self.next_refresh.max(now))
    }

    pub fn refresh_if_due(&mut self, scene: Option<(&mut Stage, &Painter)>, now: f64) {
        if self.due(now).is_none_or(|due| due > now) {
            return;
        }
        let is_first_refresh = self.passes_seen.replace(self.world.passes.get()).is_none();
        let Some((stage, painter)) = scene else { return };
        let started = (self.stopwatch)();
        self.facts.refresh(stage, painter, self.stopwatch, now);
        self.next_refresh = now + LEAST_REFRESH_GAP.max(GAP_PER_REFRESH_TIME * ((self.stopwatch)() - started));
        if is_first_refresh && painter.is_blank(stage) {
            self.tab = Tab::Graphics;
        }
    }
}

// For a screen reader, and for a browser that edits the fields itself.
impl Inspector {
    pub fn add_to_outline(&self, items: &mut Vec<Item>) {
        if self.has_focus() {
            outline::for_all(items, &|item| {
                item.is_focused = false;
                item.editor = None;
            });
        }
        let item = |cell: &Cell| {
            let item = Item::new(Thing::Inspector(hash_of(cell.part)), cell.role, cell.name.clone(), cell.rect);
            match cell.part {
                PanelPart::Field(field) => {
                    let (editor, is_focused) = (&self.editors[field as usize], self.focus == Some(field));
                    Item { is_focused, ..item.with_text(editor.text.clone(), is_focused.then_some(editor)) }
                }
                PanelPart::Tab(tab) => Item { is_on: Some(tab == self.tab), ..item },
                _ => item,
            }
        };
        let name = Remark::Inspector.words(self.world.language);
        let children = self.cells.iter().filter(|cell| !cell.name.is_empty()).map(item).collect();
        items.push(Item { children, ..Item::new(Thing::Inspector(0), Role::Group, name, self.place) });
    }

    pub fn part_of(&self, id: &ItemId) -> Option<PanelPart> {
        self.cells.iter().map(|cell| cell.part).find(|part| id.thing == Thing::Inspector(hash_of(part)))
    }

    /// Follows the page's focus, and tells whether that is now in the panel.
    pub fn focus_item(&mut self, id: Option<&ItemId>) -> bool {
        let part = id.and_then(|id| self.part_of(id));
        self.focus = if let Some(PanelPart::Field(field)) = part { Some(field) } else { None };
        part.is_some()
    }

    /// Replaces the text of the field that has the focus, and tells whether there is one.
    pub fn replace_text(&mut self, editor: &Editor) -> bool {
        if let Some(field) = self.focus {
            self.editors[field as usize] = editor.on_one_line();
        }
        self.has_focus()
    }
}
