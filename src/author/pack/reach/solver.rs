//! Carries values along the flow until nothing new reaches any use.
//!
//! Only the terms that lead to a use become nodes. Each value crosses each link once, so the work grows with the values
//! that matter, and not with the rest of the scene.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;

use super::flow::{Combination, Flow, Term, TermId, VariableId};
use super::folders::Folders;
use super::pattern::Pattern;
use super::steps::Candidate;

/// Past either of the next two limits, a call gives whatever any call of its function can give.
const MOST_CALL_DEPTH: usize = 5;
const MOST_CALLS: usize = 20_000;
/// Past any of the next three limits, a value counts as unknown.
const MOST_NESTED_VECTORS: usize = 5;
const MOST_JOINED_BYTES: usize = 4000;
const MOST_PAIRS: usize = 200_000;
/// Past this many values, the search stops, and any use may miss a file.
const MOST_VALUES: usize = 4_000_000;

type NodeId = usize;
/// The index of the call within which a term is worked out. `None` stands for all calls together.
type InCall = Option<usize>;

/// One call of the scene's function. Keeping calls apart stops `say(en, es)` from mixing captions with files' names.
struct Call {
    function: usize,
    arguments: Vec<NodeId>,
    depth: usize,
}

/// A value, and the nodes that joined its parts.
#[derive(Clone)]
struct Carried {
    value: Candidate,
    joined_at: Rc<[NodeId]>,
}

impl From<Candidate> for Carried {
    fn from(value: Candidate) -> Self {
        Self { value, joined_at: Rc::new([]) }
    }
}

/// A term in one context.
struct Node<'a> {
    term: &'a Term,
    inputs: Vec<NodeId>,
    /// The nodes that take this node's values, each with this node's index among their inputs.
    readers: Vec<(NodeId, usize)>,
    /// The readers that take one cell, by its position.
    cell_readers: HashMap<usize, Vec<NodeId>>,
    known: HashSet<Candidate>,
    /// The values that have been handed to the readers.
    sent: Vec<Carried>,
}

struct Solver<'a> {
    flow: &'a Flow,
    folders: &'a Folders<'a>,
    nodes: Vec<Node<'a>>,
    ids: HashMap<(TermId, InCall), NodeId>,
    unlinked: VecDeque<(NodeId, InCall)>,
    calls: Vec<Call>,
    waiting: VecDeque<(NodeId, Carried)>,
    pairs: usize,
    values: usize,
}

/// The names that can reach each of the flow's uses.
pub fn names_at_uses(flow: &Flow, folders: &Folders) -> Vec<BTreeSet<Pattern>> {
    let mut solver = Solver {
        flow,
        folders,
        nodes: Vec::new(),
        ids: HashMap::new(),
        unlinked: VecDeque::new(),
        calls: Vec::new(),
        waiting: VecDeque::new(),
        pairs: 0,
        values: 0,
    };
    let ends: Vec<_> = flow.uses.iter().map(|used| solver.node(used.name, None)).collect();
    while let Some((node, context)) = solver.unlinked.pop_front() {
        solver.link(node, context);
    }
    while solver.values < MOST_VALUES
        && let Some((node, found)) = solver.waiting.pop_front()
    {
        solver.send(node, found);
    }
    let is_cut_short = solver.values >= MOST_VALUES;
    let names_at = |end: NodeId| {
        let node = &solver.nodes[end];
        let names = node.known.iter().filter(|value| value.cells.is_empty()).filter_map(|value| value.text.clone());
        names.chain((is_cut_short && !node.inputs.is_empty()).then(Pattern::unknown)).collect()
    };
    ends.into_iter().map(names_at).collect()
}

// Making the nodes.
impl Solver<'_> {
    fn node(&mut self, id: TermId, context: InCall) -> NodeId {
        let term = self.flow.term(id);
        let context = context.filter(|call| match term {
            Term::Number | Term::Text(_) => false,
            Term::Variable(variable) => self.flow.variable(*variable).function == Some(self.calls[*call].function),
            _ => true,
        });
        *self.ids.entry((id, context)).or_insert_with(|| {
            self.unlinked.push_back((self.nodes.len(), context));
            let (inputs, readers, cell_readers, known, sent) = Default::default();
            self.nodes.push(Node { term, inputs, readers, cell_readers, known, sent });
            self.nodes.len() - 1
        })
    }

    fn nodes(&mut self, terms: &[TermId], context: InCall) -> Vec<NodeId> {
        terms.iter().map(|term| self.node(*term, context)).collect()
    }

    fn link(&mut self, node: NodeId, context: InCall) {
        let term = self.nodes[node].term;
        let inputs = match term {
            Term::Number => return self.add(node, Candidate::NUMBER.into()),
            Term::Text(text) => return self.add(node, Candidate::of(text.clone()).into()),
            Term::Variable(variable) => self.sources(node, *variable, context),
            Term::AnyOf(terms) => self.nodes(terms, context),
            Term::Combined(sides, _) => self.nodes(sides, context),
            Term::Cell(term, _) | Term::Holding(term, _) | Term::Step(term, _) => vec![self.node(*term, context)],
            Term::Call(function, arguments) => {
                let depth = context.map_or(0, |call| self.calls[call].depth) + 1;
                let mut inside = None;
                if depth <= MOST_CALL_DEPTH && self.calls.len() < MOST_CALLS {
                    let arguments = self.nodes(arguments, context);
                    inside = Some(self.calls.len());
                    self.calls.push(Call { function: *function, arguments, depth });
                }
                vec![self.node(self.flow.results[*function], inside)]
            }
        };
        for (place, &input) in inputs.iter().enumerate() {
            match term {
                Term::Cell(_, Some(position)) => {
                    self.nodes[input].cell_readers.entry(*position).or_default().push(node)
                }
                _ => self.nodes[input].readers.push((node, place)),
            }
        }
        self.nodes[node].inputs = inputs;
    }

    /// The nodes whose values a variable takes.
    fn sources(&mut self, node: NodeId, variable: VariableId, context: InCall) -> Vec<NodeId> {
        let variable = self.flow.variable(variable);
        let mut sources = self.nodes(&variable.assigned, context);
        match (variable.parameter, context) {
            (Some(place), Some(call)) => sources.extend(self.calls[call].arguments.get(place)),
            // Only another page or `_Eval_` can call this function.
            (Some(_), None) if variable.passed.is_empty() => self.add(node, Candidate::unknown().into()),
            (Some(_), None) => sources.extend(self.nodes(&variable.passed, None)),
            (None, _) => {}
        }
        sources
    }
}

// Carrying the values.
impl Solver<'_> {
    fn add(&mut self, node: NodeId, found: Carried) {
        self.values += 1;
        if self.values < MOST_VALUES && self.nodes[node].known.insert(found.value.clone()) {
            self.waiting.push_back((node, found));
        }
    }

    fn send(&mut self, from: NodeId, found: Carried) {
        let node = &mut self.nodes[from];
        node.sent.push(found.clone());
        let mut readers = node.readers.clone();
        match found.value.cells.last() {
            Some(Some(position)) => {
                readers.extend(node.cell_readers.get(position).into_iter().flatten().map(|reader| (*reader, 0)));
            }
            _ => readers.extend(node.cell_readers.values().flatten().map(|reader| (*reader, 0))),
        }
        for (reader, place) in readers {
            self.receive(reader, place, found.clone());
        }
    }

    /// Gives a node a new value of its input number `place`.
    fn receive(&mut self, node: NodeId, place: usize, mut found: Carried) {
        let is_in_vector = !found.value.cells.is_empty();
        match self.nodes[node].term {
            // A number may stand for a vector of numbers, and an unknown value for any vector. A text has no cells.
            Term::Cell(..) => {
                if found.value.cells.pop().is_some()
                    || found.value == Candidate::NUMBER
                    || found.value == Candidate::unknown()
                {
                    self.add(node, found);
                }
            }
            Term::Holding(_, position) => {
                let value =
                    if found.value.cells.len() < MOST_NESTED_VECTORS { found.value } else { Candidate::unknown() };
                self.add(node, Carried { value: value.at(*position), ..found });
            }
            Term::Step(..) | Term::Combined(..) if is_in_vector => {}
            Term::Step(_, step) => {
                // A file's text is no longer made of the parts of its name, so one file may name the next.
                if step.reads_the_disk() {
                    found.joined_at = Rc::new([]);
                }
                for value in step.apply(found.value.text.as_ref(), self.folders) {
                    self.add(node, Carried { value, joined_at: found.joined_at.clone() });
                }
            }
            Term::Combined(_, combination) => {
                let other_side = self.nodes[node].inputs[1 - place];
                for index in 0..self.nodes[other_side].sent.len() {
                    self.pairs += 1;
                    if self.pairs > MOST_PAIRS {
                        return self.add(node, Candidate::unknown().into());
                    }
                    let other = &self.nodes[other_side].sent[index];
                    if other.value.cells.is_empty() {
                        let sides = if place == 0 { [&found, other] } else { [other, &found] };
                        self.add(node, combine(node, combination, sides));
                    }
                }
            }
            _ => self.add(node, found),
        }
    }
}

/// The value that a `Term::Combined` at `node` makes of two values.
fn combine(node: NodeId, combination: &Combination, sides: [&Carried; 2]) -> Carried {
    if *combination == Combination::Plus && sides.iter().all(|side| side.value.text.is_none()) {
        return Candidate::NUMBER.into();
    }
    let [mut left, mut right] = sides.map(|side| side.value.text.clone().unwrap_or_else(Pattern::number));
    // A text that comes round again, as in `s = s + 'a'`, would grow for ever. What it gains from now on is unknown.
    let [left_repeats, right_repeats] = sides.map(|side| side.joined_at.contains(&node));
    if left_repeats {
        right = Pattern::unknown();
    }
    if right_repeats {
        left = Pattern::unknown();
    }
    let (left, right) = (left.as_str(), right.as_str());
    let copies = match combination {
        Combination::Plus => 1,
        Combination::Replacing(old) => left.matches(&**old).count(),
    };
    if copies > 0
        && !right.is_empty()
        && left.len().saturating_add(copies.saturating_mul(right.len())) > MOST_JOINED_BYTES
    {
        return Candidate::unknown().into();
    }
    let text = match combination {
        Combination::Plus => format!("{left}{right}"),
        Combination::Replacing(old) if old.is_empty() => left.into(),
        Combination::Replacing(old) => left.replace(&**old, right),
    };
    let joined_at: BTreeSet<_> = sides.iter().flat_map(|side| side.joined_at.iter().copied()).chain([node]).collect();
    Carried { value: Candidate::of(Pattern::with_marks(&text)), joined_at: joined_at.into_iter().collect() }
}
