//! The cache through which the inner loop runs `_Eval_` without reading the text again.

use rustc_hash::FxHashMap;

use crate::bounds::steps::Steps;
use crate::code::op::Address;
use crate::values::value::Value;

/// What a text comes to.
#[derive(Clone, Copy)]
pub enum Meaning {
    Number(f64),
    Code { entry: Address, cost: Steps },
}

/// The meanings of the texts that were evaluated lately, by their values, so that the inner loop need not read them. It is
/// cleared whenever a value may come to stand for another text.
#[derive(Default)]
pub struct RecentTexts(FxHashMap<u64, Recent>);

struct Recent {
    meaning: Meaning,
    /// The last recording that has noted its code.
    recorded_in: Option<u64>,
}

impl RecentTexts {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn insert(&mut self, source: Value, meaning: Meaning, recorded_in: Option<u64>) {
        self.0.insert(source.bits(), Recent { meaning, recorded_in });
    }

    /// The meaning of a value, unless `recording` has yet to note it.
    #[inline]
    pub fn meaning(&self, source: Value, recording: Option<u64>) -> Option<Meaning> {
        let recent = self.0.get(&source.bits())?;
        (recording.is_none() || recent.recorded_in == recording).then_some(recent.meaning)
    }
}
