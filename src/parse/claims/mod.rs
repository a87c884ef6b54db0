//! Reads each sentence once, and says what it claims. The tables in `rules` draw all conclusions from the claims.
//!
//! Take "Removed the `--spool` flag from `tern join`":
//!
//! 1. `tokens` makes a row of it: a verb, an article, a name, a noun, a preposition and a name. `lexicon` knows the
//!    words, and `candidates` finds the names.
//! 2. `clauses` walks along the row. `verbs` reads each verb with its auxiliaries, and `groups` its subject and object.
//! 3. `predicates` joins them into a [`Claim`]: `Act::Remove` is done now, to `--spool`.
//! 4. `lead_ins` gives the items of a list and the rows of a table the verb that stands above them.
//! 5. `targets`, `holders` and `successors` tell which names a claim is about, whose they are, and what replaces them.

mod adjectives;
mod bytes;
mod candidates;
mod claim;
mod clauses;
mod denial;
mod description;
mod groups;
mod holders;
mod lead_ins;
pub mod lexicon;
mod phrases;
mod predicates;
mod pronouns;
mod remarks;
mod spelling;
mod successors;
mod targets;
mod tokens;
mod verbs;

use std::ops::Range;
use std::sync::Arc;

pub use candidates::Candidate;
pub use claim::{Claim, Origin, Time, Voice};
pub use denial::is_denial;
pub use phrases::Phrase;
pub use spelling::{Shape, last_part};
pub use targets::Role;
pub use tokens::Tokens;

use self::lexicon::Word;
use self::lexicon::senses::Senses;
use super::markdown::{Edge, PlainText};
use crate::model::Version;

/// A parent is read again for each of its items, so only this many bytes at its end are read.
const LONGEST_PARENT: usize = 400;
/// In bytes.
const LONGEST_SENTENCE: usize = 400;

/// A text, and what stands above it.
#[derive(Clone, Copy, Default)]
pub struct Source<'a> {
    pub text: &'a str,
    pub code: &'a [Range<usize>],
    pub code_blocks: &'a [Range<usize>],
    pub edges: &'a [(usize, Edge)],
    /// The tag that opens a note and is shown as a badge, such as `[CHANGE]`. It is no part of `text`.
    pub tag: &'a str,
    /// Outermost first.
    pub headings: &'a [Arc<str>],
    /// The parent item or the sentence that leads into its list.
    pub parent: Option<&'a str>,
    /// Its authors mark it as breaking.
    pub is_marked: bool,
    /// That of its release, by which "in 2.0" is past or future.
    pub version: Option<&'a Version>,
}

impl<'a> Source<'a> {
    pub fn of(plain: &'a PlainText) -> Self {
        let PlainText { text, inline_code, code_blocks, edges } = plain;
        Self { text, code: inline_code, code_blocks, edges, ..Self::default() }
    }

    /// For a text whose fonts are not known, such as a heading.
    pub fn of_words(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }
}

pub struct Reading<'a> {
    pub source: Source<'a>,
    pub tokens: Tokens<'a>,
    /// In the order of the text. Each clause makes at least one, even if it is no news or has no verb.
    pub claims: Vec<Claim<'a>>,
    pub parent: Option<Box<Reading<'a>>>,
}

pub fn read(source: Source<'_>) -> Reading<'_> {
    let parent = source.parent.map(|parent| {
        let parent = parent.rsplit(" › ").next().unwrap_or(parent);
        let end = &parent[parent.floor_char_boundary(parent.len().saturating_sub(LONGEST_PARENT))..];
        Box::new(read(Source { version: source.version, ..Source::of_words(end) }))
    });
    let mut tokens = Tokens::of(&source);
    let (claims, nouns) = clauses::read(&tokens, &source, parent.as_deref());
    for (name, noun) in nouns {
        tokens.candidates[name as usize].set_noun(noun);
    }
    successors::mark_remedies(&mut tokens, &claims);
    Reading { source, tokens, claims, parent }
}

/// The form that a name is known by: `--size` for `--size=4`.
pub fn normal_spelling(written: &str) -> Option<compact_str::CompactString> {
    spelling::read(written, true).filter(|_| spelling::command(written) != Some(written)).map(|spelling| spelling.name)
}

/// The senses of a heading's words, if it is short enough to be a category such as "Bug fixes", and no title.
pub fn category(heading: &str) -> Option<impl Iterator<Item = lexicon::Meaning>> {
    const MOST_WORDS: usize = 5;
    let words = || crate::model::words(heading);
    words().nth(MOST_WORDS).is_none().then(|| words().map(lexicon::look_up))
}

impl Reading<'_> {
    /// The senses of the labels that open the text: `docs:`, `fix(cli):`, `[tests]`.
    pub fn labels(&self) -> Senses {
        self.tokens.senses(0..self.tokens.end_of_labels())
    }

    /// The tokens of the sentence, item or row in which the token at `at` stands, less any remarks after it.
    pub fn sentence_at(&self, at: usize) -> Range<usize> {
        let tokens = &self.tokens;
        let reach = LONGEST_SENTENCE / 4;
        let ends = |at: &usize| matches!(tokens.word(*at), Word::Stop | Word::Edge(Edge::Item | Edge::Row | Edge::End));
        let start = (at.saturating_sub(reach)..at).rfind(ends).map_or(at.saturating_sub(reach), |end| end + 1);
        start..(at..at + reach).find(ends).unwrap_or(at + reach)
    }

    /// The words that make a claim, with code in backticks. An item has its lead-in before it.
    pub fn sentence_of(&self, claim: &Claim) -> String {
        let own = self.written(self.sentence_at(claim.span.start));
        match &claim.lead_in {
            Some(lead_in) if !own.replace('`', "").contains(&**lead_in) => {
                format!("{}: {own}", lead_in.trim_end_matches([':', '.']))
            }
            _ => own,
        }
    }

    /// The tokens of a sentence with their full stop, and with code in backticks.
    pub fn written(&self, sentence: Range<usize>) -> String {
        let all = self.tokens.list.iter().take(sentence.end + 1).skip(sentence.start);
        let places = || all.clone().filter(|token| !matches!(token.word, Word::Edge(_)));
        let start = places().map(|token| token.start).min().unwrap_or(0);
        let start = self.source.text[..start].trim_end_matches(['"', '\'', '(', '[']).len();
        let end = places().map(|token| token.end).max().unwrap_or(start);
        // A name may be only a part of its code span.
        let code = self.source.code;
        let around = |at: usize| code.get(code.partition_point(|code| code.end < at)).filter(|code| code.start <= at);
        self.with_backticks(around(start).map_or(start, |code| code.start)..around(end).map_or(end, |code| code.end))
    }

    fn with_backticks(&self, whole: Range<usize>) -> String {
        let text = self.source.text;
        let part = whole.start..text.floor_char_boundary(whole.end.min(whole.start + LONGEST_SENTENCE));
        let (code, edges) = (self.source.code, self.source.edges);
        let code =
            code[code.partition_point(|code| code.start < part.start)..].iter().take_while(|code| code.end <= part.end);
        let edges =
            edges[edges.partition_point(|(at, _)| *at <= part.start)..].iter().take_while(|(at, _)| *at < part.end);
        let cells = edges.filter(|(_, edge)| *edge == Edge::Cell).map(|(at, _)| (*at, "| "));
        let mut signs: Vec<(usize, &str)> =
            cells.chain(code.flat_map(|code| [(code.start, "`"), (code.end, "`")])).collect();
        signs.sort_by_key(|(at, _)| *at);
        let (mut written, mut at) = (String::new(), part.start);
        for (place, sign) in signs.into_iter().chain([(part.end, if part.end < whole.end { "…" } else { "" })]) {
            written.extend([&text[at..place].replace('`', "'"), sign]);
            at = place;
        }
        written.trim().replace('\n', " ")
    }
}
