//! The values that are too big for a slot, and the collector that frees them.
//!
//! Each is behind an `Rc`, so a copy of the heap shares them until one side changes one.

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

/// A temporary's slot, which stands for "no name" among a list's owners.
pub const NOBODY: Slot = 0;

/// The columns of a matrix, or the points of a list.
pub type Columns = Vec<Vec<Value>>;

#[derive(Clone, Default)]
pub struct TextBuffer {
    pub text: Rc<Text>,
    /// All of it is ASCII, so a position in characters needs no counting.
    pub is_ascii: bool,
}

/// The cells of one or more vectors, and what is known of who holds them.
#[derive(Clone, Default)]
pub struct ListBuffer {
    pub cells: Rc<Vec<Value>>,
    /// The name that may change a cell with no further check. Passing the vector on takes this right away.
    pub writer: Slot,
    /// The last name, other than a parameter or a local, to be assigned it.
    pub holder: Slot,
    /// It is inside another value, or two names have held it at once. Whoever writes must first copy it.
    pub is_shared: bool,
    /// How many vectors deep it is, at most: 1 if no cell is a vector.
    pub depth: usize,
}

#[derive(Clone, Default)]
pub struct Grid {
    pub columns: Rc<Columns>,
    /// It is a list of points, and not a matrix.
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

/// Short texts that the last collection found dead. Asking the system for memory takes longer than joining two texts.
#[derive(Default)]
struct SpareTexts(Vec<Rc<Text>>);

impl SpareTexts {
    const MOST: usize = LEAST_FRESH / OVERHEAD;
    const LONGEST: usize = 64;
}

impl Clone for SpareTexts {
    /// A copy of the heap has no use for them.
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

    /// Whether nothing has been added to a text's buffer after it, so that it can grow there.
    pub fn can_extend_text(&self, prefix: Prefix) -> bool {
        self.texts[prefix.buffer].text.plain.len() == prefix.length
    }

    /// An empty text that is about to be extended. It takes the memory of a dead one, if there is any.
    #[inline]
    pub fn start_text(&mut self) -> Result<Prefix, Limit> {
        let mut text = self.spare_texts.0.pop().unwrap_or_default();
        Rc::make_mut(&mut text).clear();
        self.fresh += OVERHEAD;
        Ok(Prefix { buffer: self.texts.add(TextBuffer { text, is_ascii: true })?, length: 0 })
    }

    /// A longer text in the same buffer, if `can_extend_text`.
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

    /// Any vectors among the cells must have been through `nest`.
    pub fn add_list(&mut self, cells: Vec<Value>) -> Result<Prefix, Limit> {
        let length = cells.len();
        if length > limits::CELLS {
            return Err(Limit::Cells);
        }
        self.fresh += OVERHEAD + size_of_val(&cells[..]);
        let list = ListBuffer {
            depth: self.depth_around(&cells),
            cells: Rc::new(cells),
            writer: NOBODY,
            holder: NOBODY,
            is_shared: false,
        };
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

    /// The value, for a second holder. A list's writer must now check before it writes.
    #[inline]
    pub fn pass_on(&mut self, value: Value) -> Value {
        value.list().and_then(|prefix| self.pass_list(prefix)).unwrap_or(value)
    }

    /// `pass_on` for a list. It cannot panic, so the inner loop keeps its registers.
    #[inline]
    pub fn pass_list(&mut self, prefix: Prefix) -> Option<Value> {
        self.lists.get_mut(prefix.buffer)?.writer = NOBODY;
        Some(Value::of(Kind::List(prefix)))
    }

    /// The value, for a holder that nothing keeps track of. Nobody may change a list in place any more.
    #[inline]
    pub fn share(&mut self, value: Value) -> Value {
        if let Some(prefix) = value.list() {
            self.lists[prefix.buffer].is_shared = true;
        }
        self.pass_on(value)
    }

    /// The list, for a cell of another value. Nobody may change it in place any more.
    pub fn nest(&mut self, prefix: Prefix) -> Result<Value, Limit> {
        let list = &self.lists[prefix.buffer];
        // Its deepest cell may have been overwritten since its depth was noted.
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

    /// Whether a list can grow by these cells in its own buffer, with no change for those who see its start.
    pub fn can_extend_list(&self, prefix: Prefix, more: &[Value]) -> bool {
        let list = &self.lists[prefix.buffer];
        list.cells.len() == prefix.length && self.depth_around(more) <= list.depth
    }

    /// A longer list in the same buffer, if `can_extend_list`.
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

    /// Frees all that `roots` do not lead to. Gives the bytes that are still in use, the roots included.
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
            // A short constant must not keep all that was once added to it.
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
    /// Those that are marked, and whose cells are not yet.
    pending: Vec<Kind>,
}

impl Marks {
    /// Marks what these cells lead to, and gives their own size.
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
