//! Digests, which detect a change without storing the old value.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A digest that is valid for one run of the program, and must not be stored.
pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
