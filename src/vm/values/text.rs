//! Texts, which remember the parts that the scene's author did not write.
//!
//! Those parts are shown as they are, and never read as markup. What a user typed cannot assign a variable either.

use std::borrow::Cow;
use std::ops::Range;

use escena_lang::syntax::{latex, markup};

/// Where a part of a text came from, from the most trusted to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// A file, or a file's name.
    File,
    Typed,
}

/// How a part of a text is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shown {
    AsItIs,
    /// `latex` has asked for its `\( … \)` to be typeset.
    WithFormulas,
    /// The part is the author's own, or was the author's when a game was saved.
    AsMarkup,
}

/// A run of bytes that the author did not write.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quote {
    pub range: Range<usize>,
    pub origin: Origin,
    pub shown: Shown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub plain: String,
    /// The parts that the author did not write, in order. None is empty.
    quotes: Vec<Quote>,
}

/// A text, or the start of one, that is kept elsewhere.
#[derive(Clone, Default)]
pub struct TextView<'a> {
    pub plain: Cow<'a, str>,
    /// The quotes of the whole buffer, which may run past the end of `plain`.
    quotes: &'a [Quote],
}

impl Text {
    pub(crate) fn with_origin(plain: String, origin: Option<Origin>) -> Self {
        let origin = origin.filter(|_| !plain.is_empty());
        let quote = origin.map(|origin| Quote { range: 0..plain.len(), origin, shown: Shown::AsItIs });
        Self { plain, quotes: quote.into_iter().collect() }
    }

    /// What a file holds, or a file's name.
    pub fn from_file(text: &str) -> Self {
        Self::with_origin(text.into(), Some(Origin::File))
    }

    /// What a user has typed.
    pub fn typed(text: &str) -> Self {
        Self::with_origin(text.into(), Some(Origin::Typed))
    }

    /// A text from a saved game. Anyone can write such a file, so the text counts as typed and can assign nothing, however it
    /// is shown.
    pub fn saved(text: &str, shown: Shown) -> Self {
        Self::typed(text).all_shown(shown)
    }

    fn all_shown(mut self, shown: Shown) -> Self {
        for quote in &mut self.quotes {
            quote.shown = shown;
        }
        self
    }

    /// Wraps `plain`, which was computed from this text, with this text's least trusted origin.
    pub fn derived(&self, plain: &str) -> Self {
        self.view().derived(plain)
    }

    /// The text's parts from start to end, each with how it is shown. None is empty.
    pub fn runs(&self) -> Vec<(&str, Shown)> {
        let mut runs = Vec::new();
        let mut done = 0;
        for quote in &self.quotes {
            runs.push((&self.plain[done..quote.range.start], Shown::AsMarkup));
            runs.push((&self.plain[quote.range.clone()], quote.shown));
            done = quote.range.end;
        }
        runs.push((&self.plain[done..], Shown::AsMarkup));
        runs.retain(|(run, _)| !run.is_empty());
        runs
    }

    /// The markup that displays the text.
    pub fn markup(&self) -> Cow<'_, str> {
        if self.is_all_markup() {
            return Cow::Borrowed(&self.plain);
        }
        let of_run = |(run, shown): (&str, Shown)| match shown {
            Shown::AsItIs => markup::literal(run),
            Shown::WithFormulas => markup::literal_with_latex(run),
            Shown::AsMarkup => run.into(),
        };
        Cow::Owned(self.runs().into_iter().map(of_run).collect())
    }

    /// The text as a file should hold it: with a line end for each `\n` of its markup.
    pub fn with_line_ends(&self) -> String {
        let of_run =
            |(run, shown): (&str, Shown)| if shown == Shown::AsMarkup { with_line_ends(run) } else { run.into() };
        self.runs().into_iter().map(of_run).collect()
    }

    pub fn is_all_markup(&self) -> bool {
        self.view().is_all_markup()
    }

    pub fn is_the_authors(&self) -> bool {
        self.quotes.is_empty()
    }

    pub fn has_typed_part(&self) -> bool {
        self.view().origin() == Some(Origin::Typed)
    }

    pub fn push(&mut self, other: &Self) {
        self.push_view(&other.view());
    }

    /// Empties the text, and keeps its allocation.
    pub(crate) fn clear(&mut self) {
        self.plain.clear();
        self.quotes.clear();
    }

    pub(crate) fn view(&self) -> TextView<'_> {
        self.start(self.plain.len())
    }

    /// A view of the first `length` bytes.
    pub(crate) fn start(&self, length: usize) -> TextView<'_> {
        TextView { plain: Cow::Borrowed(&self.plain[..length]), quotes: &self.quotes }
    }

    #[inline]
    pub(crate) fn push_view(&mut self, other: &TextView) {
        if other.quotes.is_empty() {
            self.plain += &other.plain;
        } else {
            self.push_part(other, 0..other.plain.len());
        }
    }

    /// Adds some bytes of another text, each with its origin.
    pub(crate) fn push_part(&mut self, other: &TextView, part: Range<usize>) {
        let offset = self.plain.len();
        self.plain += &other.plain[part.clone()];
        for Quote { range, origin, shown } in other.quotes_within(part.clone()) {
            let range = offset + (range.start - part.start)..offset + (range.end - part.start);
            match self.quotes.last_mut() {
                Some(last) if last.range.end == range.start && last.origin == origin && last.shown == shown => {
                    last.range.end = range.end;
                }
                _ => self.quotes.push(Quote { range, origin, shown }),
            }
        }
    }

    /// About how much memory the text takes.
    pub(crate) fn bytes(&self) -> usize {
        self.plain.len() + size_of::<Quote>() * self.quotes.len()
    }
}

impl TextView<'_> {
    fn quotes_within(&self, part: Range<usize>) -> impl Iterator<Item = Quote> {
        let first = self.quotes.partition_point(|quote| quote.range.end <= part.start);
        let cut = move |quote: &Quote| Quote {
            range: quote.range.start.max(part.start)..quote.range.end.min(part.end),
            ..*quote
        };
        self.quotes[first..].iter().map(cut).take_while(|quote| !quote.range.is_empty())
    }

    /// The least trusted origin of any part. `None` if the author wrote the whole text.
    pub fn origin(&self) -> Option<Origin> {
        self.quotes_within(0..self.plain.len()).map(|quote| quote.origin).max()
    }

    /// Serialises the bytes and their origins into `words`. Two texts of one length give the same words only if they are equal.
    pub(crate) fn serialize_into(&self, words: &mut Vec<u64>) {
        let word = |bytes: &[u8]| bytes.iter().fold(0, |word, byte| word << 8 | u64::from(*byte));
        words.extend(self.plain.as_bytes().chunks(8).map(word));
        for Quote { range, origin, shown } in self.quotes_within(0..self.plain.len()) {
            words.extend([range.end as u64, range.start as u64, origin as u64, shown as u64]);
        }
        words.push(0);
    }

    pub fn typed_parts(&self) -> Vec<Range<usize>> {
        let quotes = self.quotes_within(0..self.plain.len());
        quotes.filter(|quote| quote.origin == Origin::Typed).map(|quote| quote.range).collect()
    }

    /// Wraps `plain`, which was computed from this text, with this text's least trusted origin.
    pub fn derived(&self, plain: &str) -> Text {
        let shown = if self.is_all_markup() { Shown::AsMarkup } else { Shown::AsItIs };
        Text::with_origin(plain.into(), self.origin()).all_shown(shown)
    }

    fn is_all_markup(&self) -> bool {
        self.quotes_within(0..self.plain.len()).all(|quote| quote.shown == Shown::AsMarkup)
    }

    /// A copy that is shown literally, except that its formulas are typeset.
    pub fn with_formulas(&self) -> Text {
        Text::with_origin(self.plain.to_string(), self.origin().or(Some(Origin::File))).all_shown(Shown::WithFormulas)
    }

    /// A copy of a range of bytes, with their origins.
    pub fn part(&self, part: Range<usize>) -> Text {
        let mut text = Text::default();
        text.push_part(self, part);
        text
    }

    /// A copy of `inner`, which must be a slice of `plain`, with its origins.
    pub fn slice(&self, inner: &str) -> Text {
        let start = inner.as_ptr().addr() - self.plain.as_ptr().addr();
        self.part(start..start + inner.len())
    }

    pub fn to_text(&self) -> Text {
        self.part(0..self.plain.len())
    }
}

/// Markup with a line end for each `\n`, other than those that start a command of LaTeX, such as `\neq`.
fn with_line_ends(markup: &str) -> String {
    const COMMANDS: &str = "nabla natural ncong ne nearrow neg neq nexists ngeq ngtr ni nleq nless nmid not notin nparallel \
                            nsim nsubseteq nsupseteq nu nwarrow";
    let formulas = latex::formulas(markup);
    let is_in_formula =
        |at: usize| formulas.get(formulas.partition_point(|own| own.end <= at)).is_some_and(|own| own.start <= at);
    let mut text = String::new();
    let mut done = 0;
    for (at, _) in markup.match_indices("\\n") {
        let word = markup[at + 1..].split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
        // The `e` of `padre\ne hijo` is a word, which a line end has put straight after another.
        let follows_word = markup[..at].chars().rev().take_while(|own| own.is_alphabetic()).count() > 1;
        let is_command = COMMANDS.split(' ').any(|command| command == word) && !(word.len() == 2 && follows_word);
        if !is_in_formula(at) && !is_command {
            text += &markup[done..at];
            text.push('\n');
            done = at + 2;
        }
    }
    text + &markup[done..]
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        String::from(text).into()
    }
}

impl From<String> for Text {
    fn from(plain: String) -> Self {
        Self { plain, quotes: Vec::new() }
    }
}

impl<'a> From<&'a str> for TextView<'a> {
    fn from(plain: &'a str) -> Self {
        Self { plain: Cow::Borrowed(plain), quotes: &[] }
    }
}

impl From<String> for TextView<'_> {
    fn from(plain: String) -> Self {
        Self { plain: Cow::Owned(plain), quotes: &[] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_a_text_keeps_its_origin() {
        let mut text = Text::from("[a]");
        text.push(&Text::typed("[b]"));
        text.push(&Text::from_file("[c]"));
        assert_eq!(text.markup(), format!("[a]{}", markup::literal("[b][c]")));
        assert_eq!(text.view().typed_parts().first(), Some(&(3..6)));
        assert_eq!(text.start(3).origin(), None);
        assert_eq!(text.view().part(4..5), Text::typed("b"));
        assert_eq!(text.view().part(6..9), Text::from_file("[c]"));
    }
}
