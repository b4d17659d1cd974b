//! Digests, by which a change is noticed without keeping what changed.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A digest that holds for one run of the program, and must not be stored.
pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
