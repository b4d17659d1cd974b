//! The values that are too big for a slot, and the collector that frees them.
//!
//! Each object is behind an `Rc`, so clones of the heap share an object until one of them changes it.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::text::{Text, TextView};
use super::value::{Kind, Prefix, Slot, Value};
use crate::bounds::fault::Limit;
use crate::bounds::limits;

/// About what an object takes besides its contents.
const OVERHEAD: usize = 64;
/// A collection waits for at least this many new bytes.
const LEAST_FRESH: usize = 1 << 18;

/// Stands for no name as a list's `writer` or `holder`. It is a temporary's slot, so no variable has it.
pub const NOBODY: Slot = 0;

/// The columns of a matrix, or the points of a list.
pub type Columns = Vec<Vec<Value>>;

#[derive(Clone, Default)]
pub struct TextBuffer {
    pub text: Rc<Text>,
    /// The whole buffer is ASCII, so a position in characters is also a position in bytes.
    pub is_ascii: bool,
}

/// The cells of one or more vectors, and what is known of who holds them.
#[derive(Clone, Default)]
pub struct ListBuffer {
    pub cells: Rc<Vec<Value>>,
    /// The name that may change a cell with no further check. Passing the vector on resets this to `NOBODY`.
    pub writer: Slot,
    /// The last name to which the list was assigned, other than a parameter or a local.
    pub holder: Slot,
    /// The list is inside another value, or two names have held it at once. A writer must first copy it.
    pub is_shared: bool,
    /// An upper bound on the nesting of vectors in the list: 1 if no cell is a vector.
    pub depth: usize,
}

#[derive(Clone, Default)]
pub struct Grid {
    pub columns: Rc<Columns>,
    /// The grid is a list of points, and not a matrix.
    pub is_points: bool,
}

pub fn bytes_of_columns(columns: &Columns) -> usize {
    columns.iter().map(|column| bytes_of_cells(column)).sum()
}

pub fn bytes_of_cells(cells: &[Value]) -> usize {
    size_of::<Vec<Value>>() + size_of_val(cells)
}

/// Objects of one kind, each known by its position.
#[derive(Clone, Default)]
pub struct Arena<T> {
    objects: Vec<T>,
    free: Vec<usize>,
}

impl<T: Clone + Default> Arena<T> {
    pub fn add(&mut self, object: T) -> Result<usize, Limit> {
        if let Some(index) = self.free.pop() {
            self.objects[index] = object;
            return Ok(index);
        }
        if self.objects.len() >= Prefix::LIMIT {
            return Err(Limit::Memory);
        }
        self.objects.push(object);
        Ok(self.objects.len() - 1)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.objects.get(index)
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.objects.get_mut(index)
    }

    fn keep_only(&mut self, is_kept: impl Fn(usize) -> bool) {
        let count = (0..self.objects.len()).rfind(|index| is_kept(*index)).map_or(0, |last| last + 1);
        self.objects.truncate(count);
        self.free = (0..count).rev().filter(|index| !is_kept(*index)).collect();
        let empty = T::default();
        for &index in &self.free {
            self.objects[index] = empty.clone();
        }
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.objects[index]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.objects[index]
    }
}

/// Short texts that the last collection freed, kept for reuse. Allocating takes longer than joining two texts.
#[derive(Default)]
struct SpareTexts(Vec<Rc<Text>>);

impl SpareTexts {
    const MOST: usize = LEAST_FRESH / OVERHEAD;
    const LONGEST: usize = 64;
}

impl Clone for SpareTexts {
    /// A clone of the heap starts with no spare texts.
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Default)]
pub struct Heap {
    pub texts: Arena<TextBuffer>,
    pub lists: Arena<ListBuffer>,
    pub grids: Arena<Grid>,
    /// Bytes taken since the last collection, by named vectors and matrices too.
    pub fresh: usize,
    /// Bytes that the last collection kept.
    live: usize,
    spare_texts: SpareTexts,
}

impl Heap {
    /// About how much memory the values take, with those not yet collected.
    pub fn bytes(&self) -> usize {
        self.live + self.fresh
    }

    #[inline]
    pub fn is_collection_due(&self) -> bool {
        self.fresh > self.live.clamp(LEAST_FRESH, limits::MEGABYTES << 18)
    }

    pub fn add_text(&mut self, text: Text) -> Result<Value, Limit> {
        let length = text.plain.len();
        if length > limits::TEXT {
            return Err(Limit::Text);
        }
        self.fresh += OVERHEAD + text.bytes();
        let buffer = self.texts.add(TextBuffer { is_ascii: text.plain.is_ascii(), text: Rc::new(text) })?;
        Ok(Value::of(Kind::Text(Prefix { buffer, length })))
    }

    #[inline]
    pub fn text(&self, prefix: Prefix) -> TextView<'_> {
        self.texts[prefix.buffer].text.start(prefix.length)
    }

    #[inline]
    pub fn str(&self, prefix: Prefix) -> &str {
        &self.texts[prefix.buffer].text.plain[..prefix.length]
    }

    /// Whether the text ends where its buffer ends, so that it can grow in place.
    pub fn can_extend_text(&self, prefix: Prefix) -> bool {
        self.texts[prefix.buffer].text.plain.len() == prefix.length
    }

    /// An empty text that is about to be extended. It reuses a spare text's memory if it can.
    #[inline]
    pub fn start_text(&mut self) -> Result<Prefix, Limit> {
        let mut text = self.spare_texts.0.pop().unwrap_or_default();
        Rc::make_mut(&mut text).clear();
        self.fresh += OVERHEAD;
        Ok(Prefix { buffer: self.texts.add(TextBuffer { text, is_ascii: true })?, length: 0 })
    }

    /// Appends to a text in its own buffer. `can_extend_text` must hold.
    #[inline]
    pub fn extend_text(&mut self, prefix: Prefix, more: &TextView, is_ascii: bool) -> Result<Prefix, Limit> {
        let length = prefix.length + more.plain.len();
        if length > limits::TEXT {
            return Err(Limit::Text);
        }
        let buffer = &mut self.texts[prefix.buffer];
        let before = buffer.text.bytes();
        buffer.is_ascii &= is_ascii;
        Rc::make_mut(&mut buffer.text).push_view(more);
        self.fresh += buffer.text.bytes() - before;
        Ok(Prefix { length, ..prefix })
    }

    /// Adds a list. Any vectors among the cells must have been through `nest`.
    pub fn add_list(&mut self, cells: Vec<Value>) -> Result<Prefix, Limit> {
        let length = cells.len();
        if length > limits::CELLS {
            return Err(Limit::Cells);
        }
        self.fresh += OVERHEAD + size_of_val(&cells[..]);
        let depth = self.depth_around(&cells);
        let list = ListBuffer { cells: Rc::new(cells), writer: NOBODY, holder: NOBODY, is_shared: false, depth };
        Ok(Prefix { buffer: self.lists.add(list)?, length })
    }

    #[inline]
    pub fn cells(&self, prefix: Prefix) -> &[Value] {
        &self.lists[prefix.buffer].cells[..prefix.length]
    }

    /// The depth of a list that has these cells.
    pub fn depth_around(&self, cells: &[Value]) -> usize {
        let inner = cells.iter().filter_map(|cell| cell.list()).map(|list| self.lists[list.buffer].depth);
        1 + inner.max().unwrap_or(0)
    }

    /// Prepares a value for a second holder. A list loses its `writer`, so the next write checks for other holders.
    #[inline]
    pub fn pass_on(&mut self, value: Value) -> Value {
        value.list().and_then(|prefix| self.pass_list(prefix)).unwrap_or(value)
    }

    /// `pass_on` for a list. It has no path that panics, so the inner loop's handler need not spill registers.
    #[inline]
    pub fn pass_list(&mut self, prefix: Prefix) -> Option<Value> {
        self.lists.get_mut(prefix.buffer)?.writer = NOBODY;
        Some(Value::of(Kind::List(prefix)))
    }

    /// Prepares a value for a holder that is not tracked. A list is marked as shared, and never again changed in place.
    #[inline]
    pub fn share(&mut self, value: Value) -> Value {
        if let Some(prefix) = value.list() {
            self.lists[prefix.buffer].is_shared = true;
        }
        self.pass_on(value)
    }

    /// Prepares a list to be a cell of another value. The list is marked as shared, and never again changed in place.
    pub fn nest(&mut self, prefix: Prefix) -> Result<Value, Limit> {
        let list = &self.lists[prefix.buffer];
        // The list's deepest cell may have been overwritten since its depth was recorded.
        let depth = if list.is_shared || list.depth == 1 { list.depth } else { self.depth_around(&list.cells) };
        if depth >= limits::NESTED_VECTORS {
            return Err(Limit::NestedVectors);
        }
        let list = &mut self.lists[prefix.buffer];
        list.depth = depth;
        list.is_shared = true;
        list.writer = NOBODY;
        Ok(Value::of(Kind::List(prefix)))
    }

    /// Whether these cells can be appended to a list in its own buffer, without affecting any other list in that buffer.
    pub fn can_extend_list(&self, prefix: Prefix, more: &[Value]) -> bool {
        let list = &self.lists[prefix.buffer];
        list.cells.len() == prefix.length && self.depth_around(more) <= list.depth
    }

    /// Appends to a list in its own buffer. `can_extend_list` must hold.
    pub fn extend_list(&mut self, prefix: Prefix, more: &[Value]) -> Result<Prefix, Limit> {
        let length = prefix.length + more.len();
        if length > limits::CELLS {
            return Err(Limit::Cells);
        }
        Rc::make_mut(&mut self.lists[prefix.buffer].cells).extend_from_slice(more);
        self.fresh += size_of_val(more);
        Ok(Prefix { length, ..prefix })
    }

    pub fn add_grid(&mut self, columns: Columns, is_points: bool) -> Result<Value, Limit> {
        self.fresh += OVERHEAD + bytes_of_columns(&columns);
        let index = self.grids.add(Grid { columns: Rc::new(columns), is_points })?;
        Ok(Value::of(Kind::Grid(index as u32)))
    }

    /// Frees every object that is unreachable from `roots`. Gives the bytes that are still in use, the roots included.
    pub fn collect<'a>(&mut self, roots: impl Iterator<Item = &'a [Value]>) -> usize {
        let mut marks = Marks {
            texts: vec![None; self.texts.objects.len()],
            lists: vec![false; self.lists.objects.len()],
            grids: vec![false; self.grids.objects.len()],
            pending: Vec::new(),
        };
        let mut live = 0;
        for cells in roots {
            live += marks.mark(cells);
        }
        while let Some(kind) = marks.pending.pop() {
            live += OVERHEAD;
            match kind {
                Kind::List(prefix) => live += marks.mark(&self.lists[prefix.buffer].cells),
                Kind::Grid(index) => {
                    for column in self.grids[index as usize].columns.iter() {
                        live += marks.mark(column);
                    }
                }
                _ => {}
            }
        }
        for (buffer, longest) in self.texts.objects.iter_mut().zip(&marks.texts) {
            let Some(longest) = *longest else {
                let is_short = (1..=SpareTexts::LONGEST).contains(&buffer.text.plain.capacity());
                if is_short && self.spare_texts.0.len() < SpareTexts::MOST {
                    self.spare_texts.0.push(buffer.text.clone());
                }
                continue;
            };
            // Trim the buffer, so that a short constant does not keep alive all that was once appended to it.
            if buffer.text.plain.len() > longest {
                buffer.text = Rc::new(buffer.text.start(longest).to_text());
            }
            live += OVERHEAD + buffer.text.bytes();
        }
        self.texts.keep_only(|index| marks.texts[index].is_some());
        self.lists.keep_only(|index| marks.lists[index]);
        self.grids.keep_only(|index| marks.grids[index]);
        self.fresh = 0;
        self.live = live;
        live
    }
}

/// What a collection has found to be in use.
struct Marks {
    /// For each buffer, the length of the longest text in it.
    texts: Vec<Option<usize>>,
    lists: Vec<bool>,
    grids: Vec<bool>,
    /// The marked lists and grids whose cells have yet to be marked.
    pending: Vec<Kind>,
}

impl Marks {
    /// Marks the objects that these cells refer to, and gives the size of the cells themselves.
    fn mark(&mut self, cells: &[Value]) -> usize {
        for cell in cells.iter().filter(|cell| cell.0.is_nan()) {
            let mark = match cell.kind() {
                Kind::Text(Prefix { buffer, length }) => {
                    self.texts[buffer] = self.texts[buffer].max(Some(length));
                    continue;
                }
                Kind::List(prefix) => &mut self.lists[prefix.buffer],
                Kind::Grid(index) => &mut self.grids[index as usize],
                _ => continue,
            };
            if !*mark {
                *mark = true;
                self.pending.push(cell.kind());
            }
        }
        bytes_of_cells(cells)
    }
}
