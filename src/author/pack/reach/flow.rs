//! Where each value of a scene comes from. Arithmetic and conditions are gone, and each name is a known variable.

use std::collections::HashMap;

use escena_lang::assets::lists::Request;
use escena_lang::diagnostic::Span;
use escena_lang::syntax::{Expr, Kind, Name};

use super::pattern::Pattern;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TermId(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(usize);

/// An index into a vector, or `None` if it could be any.
pub type Position = Option<usize>;

/// The position that an index gives. Only a literal number counts, since a variable may change in ways that the search does not follow.
pub fn position(index: &Expr) -> Position {
    match index.kind {
        Kind::Number(number) if number.0 >= 0.0 => Some(number.0 as usize),
        _ => None,
    }
}

/// An expression, as far as it bears on the names of files.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Term {
    Number,
    Text(Pattern),
    Variable(VariableId),
    AnyOf(Vec<TermId>),
    /// A cell of a vector.
    Cell(TermId, Position),
    /// A vector that has the value in one of its cells.
    Holding(TermId, Position),
    /// Two values, made into one.
    Combined([TermId; 2], Combination),
    /// What a built-in function makes of a text.
    Step(TermId, Step),
    /// A call of the scene's own function, by its index among the scene's functions.
    Call(usize, Vec<TermId>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Combination {
    Plus,
    /// The first value, with the second in place of this text.
    Replacing(Name),
}

/// A built-in function of one text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Lower,
    Upper,
    Trim,
    Stem,
    WithoutAccents,
    /// Any one character.
    Character,
    Substring {
        from: Position,
        to: Position,
        may_be_one_character: bool,
    },
    /// Splits at this separator or, with none, at spaces.
    Split(Option<Name>),
    /// The text of any option of a list that `setOptions` is given.
    MenuOption,
    /// The text of the file that is named.
    Contents,
    Images,
    Folders,
    Lines,
    Table,
    /// The items that `list` and its like give for a file's name.
    List(Request),
    /// The text, if it has the ending of a picture or, with `false`, of a sound.
    Media {
        is_picture: bool,
    },
    /// The cells that a text gives to a vector with a `file`.
    VectorFile,
    MatrixFile {
        separator: char,
    },
    /// What `_ExecStr_` and its like would assign to this variable.
    ValueInBlock(Name),
}

#[derive(Default)]
pub struct Variable {
    /// The index of the function to which the variable is local.
    pub function: Option<usize>,
    /// The variable's index among that function's parameters.
    pub parameter: Option<usize>,
    pub assigned: Vec<TermId>,
    /// What every call passes for the parameter.
    pub passed: Vec<TermId>,
}

/// What a name is wanted for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Picture,
    /// A picture that may have others beside it, for when the button is under the pointer or pressed.
    Button,
    Sound,
    /// A video, which may be there in other formats too, and with a picture to show before it plays.
    Video,
    /// A file that is read as text.
    Data,
    Frame,
    /// An address to open.
    Link,
    /// A folder, for its pictures.
    Images,
    /// A folder, for the names of its folders.
    Folders,
    /// A list, by the index of what is asked of it among the flow's `requests`.
    List(usize),
    /// A file or a folder that `exists` asks about.
    Existence,
    /// A file that the author asks for with `needs`.
    Requested,
}

/// A place where a scene uses a file or a folder.
pub struct Use {
    pub span: Span,
    pub purpose: Purpose,
    pub name: TermId,
}

#[derive(Default)]
pub struct Flow {
    terms: Vec<Term>,
    /// Equal terms share an id, so that a thousand uses of one expression are worked out once.
    ids: HashMap<Term, TermId>,
    variables: Vec<Variable>,
    /// For each of the scene's functions, all that it may return.
    pub results: Vec<TermId>,
    pub uses: Vec<Use>,
    pub requests: Vec<Request>,
}

impl Flow {
    pub fn add(&mut self, term: Term) -> TermId {
        *self.ids.entry(term).or_insert_with_key(|term| {
            self.terms.push(term.clone());
            TermId(self.terms.len() - 1)
        })
    }

    pub fn term(&self, id: TermId) -> &Term {
        &self.terms[id.0]
    }

    /// Whether the scene has this whole text in its code.
    pub fn has_text(&self, text: &Pattern) -> bool {
        self.ids.contains_key(&Term::Text(text.clone()))
    }

    pub fn number(&mut self) -> TermId {
        self.add(Term::Number)
    }

    pub fn text(&mut self, text: &str) -> TermId {
        self.add(Term::Text(Pattern::exact(text)))
    }

    pub fn unknown(&mut self) -> TermId {
        self.add(Term::Text(Pattern::unknown()))
    }

    /// The parts, joined in order into one text.
    pub fn joined(&mut self, parts: Vec<TermId>) -> TermId {
        let empty = self.text("");
        parts.into_iter().fold(empty, |start, part| self.add(Term::Combined([start, part], Combination::Plus)))
    }

    pub fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.variables.push(variable);
        VariableId(self.variables.len() - 1)
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }

    pub fn variable_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id.0]
    }

    pub fn assign(&mut self, variable: VariableId, value: TermId) {
        self.variable_mut(variable).assigned.push(value);
    }
}
