//! Joins segments that share their ends into lines, which are quicker to draw and have no seams.

use glam::{DVec2, I64Vec2};
use rustc_hash::FxHashMap;

/// Ends that round to the same fraction of a pixel are joined.
fn key(point: DVec2) -> I64Vec2 {
    (point * 64.0).round().as_i64vec2()
}

pub fn lines(segments: &[[DVec2; 2]]) -> Vec<Vec<DVec2>> {
    let mut meeting: FxHashMap<I64Vec2, Vec<usize>> = FxHashMap::default();
    for (index, ends) in segments.iter().enumerate() {
        for end in ends {
            meeting.entry(key(*end)).or_default().push(index);
        }
    }
    let mut is_used = vec![false; segments.len()];
    let mut lines = Vec::new();
    for (first, ends) in segments.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut line = ends.to_vec();
        for _ in 0..2 {
            while let Some(end) = line.last().copied().map(key)
                && let Some(&next) = meeting[&end].iter().find(|index| !is_used[**index])
            {
                is_used[next] = true;
                let [a, b] = segments[next];
                line.push(if key(a) == end { b } else { a });
            }
            line.reverse();
        }
        lines.push(line);
    }
    lines
}
