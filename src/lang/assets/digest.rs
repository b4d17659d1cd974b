//! Digests, which detect a change without storing the old value.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A digest that is valid for one run of the program, and must not be stored.
pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A digest that is the same in every version of the program and on every platform, and so may be stored. It is FNV-1a.
pub fn stable_digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |digest, byte| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
