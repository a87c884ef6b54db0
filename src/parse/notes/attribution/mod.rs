//! Finds a paragraph's pull requests, authors and SIGs, and which of its text is only there to name them.
//!
//! An attribution is a run of references, handles and connecting words at the paragraph's start or end.
//! In mid-sentence, only a bracket that holds nothing else counts as one.

mod citations;
mod edges;
mod names;

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use compact_str::CompactStringExt;
use edges::{bracket_start, head_end, tail_start};
use memchr::memmem::Finder;
use smallvec::SmallVec;

use super::habits::Habits;
use crate::model::{Author, Reference, ReferenceKind, Topic, TopicSource};
use crate::parse::markdown::Line;
use crate::parse::references::is_hash;
use crate::parse::rules::Answer;
use crate::parse::rules::advisories::ids_in;
use crate::parse::rules::credit::{self, Credit, Person, Place};
use crate::parse::tokens::{Mismatch, Token, TokenKind, Written, commit, tokenize};
use crate::parse::vocabulary::Words;
use crate::parse::vocabulary::connectors::{CHANGING, CLOSING, REFERENCE_WORDS, REPORTING, SILENT, is_connector};
use crate::parse::vocabulary::people::shape_of;

/// How many tokens a list of numbers or people is followed for.
const LONGEST_LIST: usize = 40;

/// Plain text with none of these has no attribution, and need not be cut into tokens.
static CUES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let signs = ["#", "@", "!", "[", "(", "- ", "– ", "— ", "GH-", "gh-", "PR", "ssue", "equest"];
    let words = ["by ", "by\n", "by:", "hank", "ourtesy", "udos", "Author", "Credit", "Props", "From"];
    AhoCorasick::new(signs.iter().chain(&words)).expect("few and short patterns")
});

static AND: LazyLock<Finder> = LazyLock::new(|| Finder::new(" and "));

/// The decorators, annotations and at-rules of common languages.
static KEYWORDS: Words = Words::new(
    "property cached_property staticmethod classmethod abstractmethod dataclass contextmanager lru_cache wraps overload \
     setter getter fixture parametrize route override deprecated nullable nonnull inject autowired component param returns \
     throws typedef ts-ignore ts-expect-error media import supports keyframes font-face layer container charset mixin objc",
);

#[derive(Default)]
pub struct Attribution {
    pub prs: SmallVec<[Reference; 1]>,
    /// Issues and commits.
    pub others: Vec<Reference>,
    pub people: SmallVec<[Credited; 1]>,
    pub sigs: Vec<Topic>,
    /// Pull requests that the sentence speaks of. They count where there are no others.
    pub cited: Vec<Reference>,
    /// Issues that the sentence speaks of, as in "This fixes #12 on Linux".
    pub cited_issues: Vec<Reference>,
    /// The part of the line that is not attribution.
    pub own_text: Range<usize>,
    /// Words in the closing attribution that name a person or call a number a pull request.
    pub credit: Option<String>,
    /// Whether the closing attribution has words or links that the theme would not show, such as "reported by".
    pub is_shown_as_written: bool,
    pub mismatches: Vec<Mismatch>,
}

/// Someone whom a paragraph names, and whether they are an author.
pub struct Credited {
    pub author: Author,
    pub answer: Answer<Credit>,
}

impl Attribution {
    /// `ends_item` is set for the last paragraph of a list item that has several.
    pub fn of(line: &Line, habits: Habits, ends_item: bool) -> Self {
        let mut found = Self { own_text: 0..line.text.len(), ..Self::default() };
        if line.spans.is_empty() && !CUES.is_match(&line.text) && !line.text.get(..7).is_some_and(is_hash) {
            return found;
        }
        let mut tokens = names::join_names(tokenize(line, &mut found.mismatches), line, habits, ends_item);
        tokens.iter_mut().for_each(doubt_keyword);
        let tail = tail_start(&tokens);
        let head = head_end(&tokens[..tail]);
        found.take(&tokens[..head]);
        found.take(&tokens[tail..]);
        found.take_from_sentence(&tokens[head..tail]);
        let own_end = tail + end_of_remarks(line, &tokens[tail..]);
        found.keep_words(line, &tokens[own_end..]);
        if found.prs.is_empty() {
            found.take(closing_of_title(line, &tokens));
        }
        found.own_text = own_text(line, &tokens, head..own_end);
        found
    }

    /// Whether it names the change, and so marks its text as a note of its own.
    pub fn is_present(&self) -> bool {
        self.has_number() || self.has_author()
    }

    /// Whether it names a pull request, an issue or a commit.
    pub fn has_number(&self) -> bool {
        !self.prs.is_empty() || !self.others.is_empty()
    }

    /// Whether its sentence has a link to a pull request, as in "Add [a strict mode](…/pull/12)".
    pub fn links_pull(&self) -> bool {
        self.cited.iter().any(|pull| pull.url.is_some())
    }

    pub fn has_author(&self) -> bool {
        self.people.iter().any(|person| person.answer.value == Credit::Author)
    }

    /// Takes what a run of attribution tokens names.
    fn take(&mut self, run: &[Token]) {
        // Where pull requests are linked as such, a link to an issue is known to be one.
        let has_pull = run.iter().any(Token::is_linked_pull);
        let mut is_closing = false;
        for (index, token) in run.iter().enumerate() {
            match &token.kind {
                TokenKind::Reference(reference) if Token::is_issue_by(&run[index..]) => {
                    self.others.push(Reference { kind: ReferenceKind::Issue, ..(**reference).clone() });
                }
                TokenKind::Word(word) if let Some(commit) = commit(word) => self.others.push(commit),
                TokenKind::Word(word) if CLOSING.has(word) => is_closing = true,
                TokenKind::Word(word) => is_closing = is_closing && (*word == "and" || REPORTING.has(word)),
                TokenKind::Close | TokenKind::Punctuation(';' | '.') => is_closing = false,
                TokenKind::Reference(reference) => match reference.kind {
                    ReferenceKind::Pull if reference.url.is_some() => self.prs.push((**reference).clone()),
                    ReferenceKind::Commit => self.others.push((**reference).clone()),
                    _ if is_closing || (has_pull && reference.url.is_some()) => {
                        self.others.push(Reference { kind: ReferenceKind::Issue, ..(**reference).clone() })
                    }
                    _ => self.prs.push(Reference { kind: ReferenceKind::Pull, ..(**reference).clone() }),
                },
                TokenKind::Mention(name, written) => {
                    self.take_person(&Person { name, written: *written, tokens: run, index, place: Place::Attribution })
                }
                TokenKind::Sigs(names) => self.take_sigs(names),
                _ => {}
            }
        }
    }

    fn take_person(&mut self, person: &Person) {
        let Some(answer) = credit::decide(person) else { return };
        let author = match person.written {
            // A name may be wrapped over two lines.
            Written::Name(_) => Author { name: person.name.split_whitespace().join_compact(" "), is_handle: false },
            _ => Author { name: person.name.into(), is_handle: true },
        };
        self.people.push(Credited { author, answer });
    }

    /// `names` is "A, B and C".
    fn take_sigs(&mut self, names: &str) {
        let on_one_line = if names.contains('\n') { &names.replace('\n', " ") } else { names };
        for part in on_one_line.split(',') {
            let mut start = 0;
            for end in AND.find_iter(part.as_bytes()).chain([part.len()]) {
                let name = part[start..end].trim();
                let name = name.strip_prefix("SIG ").unwrap_or(name);
                if name.contains(char::is_alphanumeric) {
                    self.sigs.push(Topic { name: name.into(), source: TopicSource::Sig });
                }
                start = end + AND.needle().len();
            }
        }
    }

    fn take_from_sentence(&mut self, tokens: &[Token]) {
        let is_attributed = !self.prs.is_empty();
        for (index, token) in tokens.iter().enumerate() {
            match &token.kind {
                TokenKind::Close if let Some(open) = bracket_start(tokens, index) => {
                    let bracket = &tokens[open..=index];
                    let has = |wanted: fn(&Token) -> bool| bracket.iter().any(wanted);
                    let is_signature = has(|it| matches!(it.kind, TokenKind::Mention(_, Written::Linked)));
                    if !is_attributed || is_signature || (has(|it| it.is_reference()) && has(|it| it.is_mention())) {
                        self.take(bracket);
                    }
                }
                TokenKind::Sigs(names) => self.take_sigs(names),
                TokenKind::Citation(issue) if issue.kind == ReferenceKind::Issue => {
                    self.cited_issues.push((**issue).clone())
                }
                TokenKind::Citation(pull) => self.cited.push((**pull).clone()),
                TokenKind::Reference(reference) if reference.kind != ReferenceKind::Commit => {
                    if token.is_linked_pull() || citations::names_the_change(tokens, index) {
                        self.cited.push(Reference { kind: ReferenceKind::Pull, ..(**reference).clone() });
                    }
                    let links_issue = reference.url.is_some() && !token.is_linked_pull();
                    if links_issue || citations::names_an_issue(tokens, index) {
                        self.cited_issues.push(Reference { kind: ReferenceKind::Issue, ..(**reference).clone() });
                    }
                }
                TokenKind::Mention(name, written) => {
                    self.take_person(&Person { name, written: *written, tokens, index, place: Place::Sentence })
                }
                _ => {}
            }
        }
    }

    /// Decides how the words of the closing attribution are shown, so that none is lost with it.
    fn keep_words(&mut self, line: &Line, tail: &[Token]) {
        let words: Vec<&str> =
            tail.iter().filter_map(Token::word).filter(|word| !SILENT.has(word) && !is_hash(word)).collect();
        let is_home_page = |token: &Token| {
            matches!(token.kind, TokenKind::Mention(_, Written::Name(_)))
                && line.links().any(|(_, it)| it == token.range)
        };
        self.is_shown_as_written =
            words.iter().any(|word| (is_connector(word) || CHANGING.has(word)) && !REFERENCE_WORDS.has(word))
                || tail.iter().take(LONGEST_LIST).any(is_home_page);
        self.credit = (!words.is_empty() && !self.is_shown_as_written).then(|| words.join(" "));
    }
}

/// Treats `@property` and `@app.route` as if they stood in code font.
fn doubt_keyword(token: &mut Token) {
    if let TokenKind::Mention(handle, written @ Written::Bare) = &mut token.kind
        && handle.rsplit('.').next().is_some_and(|last| KEYWORDS.has(last))
    {
        *written = Written::Doubtful;
    }
}

/// How much of a closing attribution stays in the text, because it has words that credit nobody: "(#12, CVE-2024-1)".
fn end_of_remarks(line: &Line, tail: &[Token]) -> usize {
    let is_foreign =
        |token: &Token| token.word().is_some_and(|it| !is_connector(it) && !CHANGING.has(it) && !is_hash(it));
    let (mut at, mut end) = (0, 0);
    for run in tail.chunk_by(|a, b| is_foreign(a) && (is_foreign(b) || b.is('.')) || (a.is('.') && is_foreign(b))) {
        at += run.len();
        let written = &line.text[run[0].range.start..run[run.len() - 1].range.end];
        // Any words right before a handle are its owner's name, and after a comma those that look like one.
        let is_name = || match &tail[at..] {
            [comma, handle, ..] if comma.is(',') => handle.is_mention() && shape_of(written).is_some(),
            rest => rest.iter().take(2).any(Token::is_mention) && ids_in(written).next().is_none(),
        };
        if at > end && run.iter().any(is_foreign) && !is_name() {
            end = tail[at..].iter().position(Token::is_close).map_or(tail.len(), |close| at + close + 1);
        }
    }
    if tail[end..].iter().all(Token::is_punctuation) && end > 0 { tail.len() } else { end }
}

/// The attribution that ends the first line, where that is a title with more said below it.
fn closing_of_title<'t, 'a>(line: &Line, tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let title_end = line.text.find('\n').filter(|end| line.text[end + 1..].starts_with(char::is_uppercase));
    let Some(title_end) = title_end else { return &[] };
    let title = &tokens[..tokens.partition_point(|token| token.range.start < title_end)];
    let closing = &title[tail_start(title)..];
    if closing.iter().any(Token::is_reference) { closing } else { &[] }
}

/// The bytes of the tokens `own`, less a comma or dash that only led to the attribution after them.
fn own_text(line: &Line, tokens: &[Token], own: Range<usize>) -> Range<usize> {
    let start_of = |index: usize| tokens.get(index).map_or(line.text.len(), |token| token.range.start);
    let start = if own.start == 0 { 0 } else { start_of(own.start) };
    let end = start_of(own.end).max(start);
    let has_tail = own.end < tokens.len();
    let is_dangling =
        |c: char| c.is_whitespace() || (has_tail && matches!(c, ',' | ';' | '，' | '、' | '-' | '–' | '—'));
    let trimmed_end = start + line.text[start..end].trim_end_matches(is_dangling).len();
    // The hyphen that ends a piece of code, as in `-`, is no dash.
    let last_whole = tokens[..own.end].iter().rfind(|token| !token.is_punctuation());
    start..trimmed_end.max(last_whole.map_or(0, |token| token.range.end).min(end))
}
