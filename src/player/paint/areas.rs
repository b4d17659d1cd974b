//! The parts of a painted space that answer the pointer: graphics with handlers, and links.

use std::ops::Range;
use std::rc::Rc;

use escena_lang::assets::hash_of;
use escena_lang::diagnostic::Span;
use escena_lang::primitives::Rect;
use escena_lang::scene::command::Handlers;
use escena_lang::scene::{Unit, Var};
use escena_vm::{Data, Outcome, cost};
use glam::{DVec3, Vec2};

use super::list::List;
use super::picking;
use super::text::{Block, Caption};
use crate::stage::{Stage, Words};

/// No more than this many things of each kind are listed for a sheet, since a family may have thousands of copies.
pub const MOST_LISTED: usize = 400;

/// One copy of a graphic that has handlers.
#[derive(Clone, Copy, Debug)]
pub struct Owner {
    pub handlers: Handlers,
    pub span: Span,
    /// The family's variable and this copy's value.
    pub copy: Option<(Var, f64)>,
}

impl Owner {
    /// Whether both are the same copy of the same graphic.
    pub fn is(&self, other: &Self) -> bool {
        self.span == other.span && self.copy == other.copy
    }

    /// A digest that differs for every copy of every graphic in a space.
    pub fn key(&self) -> u64 {
        hash_of((self.span, self.copy.map(|(_, value)| value.to_bits())))
    }
}

/// The graphic under the pointer.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub owner: Owner,
    /// For a 3D graphic, the point and the number of the face.
    pub surface: Option<(DVec3, usize)>,
}

/// The draw commands of one copy of a graphic that has handlers.
#[derive(Clone)]
pub struct OwnedDraws {
    pub owner: Owner,
    /// The value of the graphic's `carries`.
    pub cargo: Option<Rc<Data>>,
    pub draws: Range<usize>,
}

/// Evaluates a graphic's `carries`. The empty text gives `None`, and the graphic then cannot be dragged.
pub fn cargo_of(stage: &mut Stage, carries: Unit) -> Outcome<Option<Rc<Data>>> {
    let vm = &mut stage.vm;
    let value = vm.value(carries)?;
    vm.spend(cost::REQUEST_CELLS.times(vm.weight(value)), stage.scene.code.span(carries))?;
    Ok((vm.as_str(value) != Some("")).then(|| vm.to_data(value).into()))
}

/// The draw commands of one copy of a graphic that has a `spoken` name.
#[derive(Clone)]
pub struct Description {
    pub words: Words,
    pub draws: Range<usize>,
}

#[derive(Clone)]
pub struct PlacedText {
    /// The label of the text's entry.
    pub span: Option<Span>,
    pub block: Rc<Block>,
    pub rect: Rect,
}

/// A text that has yet to be given its place.
#[derive(Clone)]
pub struct Label {
    pub caption: Caption,
    /// The label of its entry.
    pub span: Span,
    /// Where it may go, best first.
    pub spots: Vec<Spot>,
}

/// A place for a label: just beyond a point, in a direction.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec2,
    pub towards: Vec2,
}

#[derive(Clone)]
pub struct Link {
    pub area: Rect,
    pub url: String,
}

/// What in a list answers the pointer, or can be read out.
#[derive(Default)]
pub struct Areas {
    pub graphics: Vec<OwnedDraws>,
    pub links: Vec<Link>,
    pub texts: Vec<PlacedText>,
    /// The entry of the first text that lies wholly outside the list.
    pub text_outside: Option<Span>,
    pub descriptions: Vec<Description>,
    pub labels: Vec<Label>,
}

/// What one graphic has drawn.
#[derive(Default)]
pub struct Leaf {
    pub list: List,
    pub areas: Areas,
}

/// A finished list, with its areas.
#[derive(Default)]
pub struct Sheet {
    pub list: Rc<List>,
    pub areas: Areas,
}

impl Sheet {
    /// Joins leaves into one sheet, in order.
    pub fn of_leaves<'a>(size: Vec2, leaves: impl Iterator<Item = &'a Leaf>) -> Self {
        let (mut list, mut areas) = (List::new(size), Areas::default());
        for Leaf { list: own_list, areas: own } in leaves {
            let moved = |draws: &Range<usize>| list.draws.len() + draws.start..list.draws.len() + draws.end;
            let graphics =
                own.graphics.iter().map(|graphic| OwnedDraws { draws: moved(&graphic.draws), ..graphic.clone() });
            areas.graphics.extend(graphics);
            let descriptions = own.descriptions.iter().take(MOST_LISTED - areas.descriptions.len());
            areas.descriptions.extend(descriptions.map(|own| Description { draws: moved(&own.draws), ..own.clone() }));
            areas.texts.extend(own.texts.iter().take(MOST_LISTED - areas.texts.len()).cloned());
            areas.text_outside = areas.text_outside.or(own.text_outside);
            areas.links.extend(own.links.iter().cloned());
            list.append(own_list);
        }
        Self { list: list.into(), areas }
    }

    /// The topmost graphic at a point that is `wanted`.
    pub fn hit(&self, point: Vec2, wanted: impl Fn(&Owner) -> bool) -> Option<Hit> {
        let is_hit = |graphic: &&OwnedDraws| {
            wanted(&graphic.owner) && picking::touches(&self.list, graphic.draws.clone(), point)
        };
        self.areas.graphics.iter().rev().find(is_hit).map(|graphic| Hit { owner: graphic.owner, surface: None })
    }

    /// The address of the link at a point.
    pub fn link(&self, point: Vec2) -> Option<&str> {
        self.areas.links.iter().find(|link| link.area.contains(point)).map(|link| link.url.as_str())
    }
}
