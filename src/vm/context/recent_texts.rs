//! The cache through which the inner loop runs `_Eval_` without reading the text again.

use rustc_hash::FxHashMap;

use crate::bounds::steps::Steps;
use crate::code::op::Address;
use crate::values::value::Value;

/// What the text of an `_Eval_` means: a plain number, or compiled code.
#[derive(Clone, Copy)]
pub enum Meaning {
    Number(f64),
    Code { entry: Address, cost: Steps },
}

/// The meanings of recently evaluated texts, keyed by the bits of each text's `Value`. It must be cleared whenever those bits
/// may come to mean another text: after a collection or a rollback. Dropping code clears it too.
#[derive(Default)]
pub struct RecentTexts(FxHashMap<u64, Recent>);

struct Recent {
    meaning: Meaning,
    /// The serial number of the latest recording that includes this text's code.
    recorded_in: Option<u64>,
}

impl RecentTexts {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn insert(&mut self, source: Value, meaning: Meaning, recorded_in: Option<u64>) {
        self.0.insert(source.bits(), Recent { meaning, recorded_in });
    }

    /// The cached meaning of a text. `None` also if `recording` does not include the text's code yet, so that `slow` records
    /// it.
    #[inline]
    pub fn meaning(&self, source: Value, recording: Option<u64>) -> Option<Meaning> {
        let recent = self.0.get(&source.bits())?;
        (recording.is_none() || recent.recorded_in == recording).then_some(recent.meaning)
    }
}
