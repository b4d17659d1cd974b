//! Steps, the unit in which a scene's work is counted. A step is about the time of one instruction.

/// An amount of work. Amounts come only from the table in `cost`, so that no cost is a bare number elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps(pub(crate) u32);

impl std::iter::Sum for Steps {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.fold(0, |total, steps| total.saturating_add(steps.0)))
    }
}

/// The cost of work that grows with a count: of bytes, cells, points or faces.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    first: u32,
    steps: u32,
    items: u32,
}

impl Rate {
    /// This many steps for each item.
    pub(crate) const fn each(steps: u32) -> Self {
        Self { first: 0, steps, items: 1 }
    }

    /// One step for this many items.
    pub(crate) const fn one_per(items: u32) -> Self {
        Self { first: 0, steps: 1, items }
    }

    /// The same rate with a fixed cost of `first` steps added.
    pub(crate) const fn plus(self, first: u32) -> Self {
        Self { first, ..self }
    }

    /// The cost of `count` items. It saturates at ten times a pass's limit, also where `usize` has 32 bits.
    #[inline]
    pub fn times(self, count: usize) -> Steps {
        let steps = (count as u64).saturating_mul(self.steps.into()) / u64::from(self.items);
        Steps(u32::try_from(steps).unwrap_or(u32::MAX).saturating_add(self.first))
    }
}
