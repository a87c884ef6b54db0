//! Finds a paragraph's pull requests, authors and SIGs, and which of its text is only there to name them.
//!
//! An attribution is a run of references, handles and connecting words at the paragraph's start or end.
//! In mid-sentence, only a bracket that holds nothing else counts as one.

use std::ops::Range;

use super::tokens::{REFERENCE_WORDS, Token, TokenKind, Written, tokenize};
use crate::model::{Reference, ReferenceKind};
use crate::parse::markdown::Line;
use crate::parse::references::is_hash;
use crate::parse::vocabulary::{DANGLING, Words};

/// These introduce an author.
static CREDITING: Words = Words::new("by thanks thank thx kudos courtesy von par por di door przez от 感谢 谢谢");
/// With the crediting words, these say nothing that the links beside the note do not.
static SILENT: Words = Words::new("in via and closes to you of from dans en und et y");
static CLOSING: Words =
    Words::new("closes close closed fixes fix fixed resolves resolve resolved issue issues see ref refs");
static CONTRIBUTING: Words =
    Words::new("contributed contribution contributions implemented authored patch submitted commit commits for the");
static REPORTING: Words = Words::new(
    "reported reporter reporting report suggested suggestion suggesting requested found discovered spotted noticed caused introduced used cc",
);
const LONGEST_NAME: usize = 5;
const LONGEST_BRACKET: usize = 400;

#[derive(Default)]
pub struct Attribution {
    pub prs: Vec<Reference>,
    /// Issues and commits.
    pub others: Vec<Reference>,
    pub authors: Vec<String>,
    pub sigs: Vec<String>,
    /// Pull requests that the sentence speaks of. They count where there are no others.
    pub cited: Vec<Reference>,
    /// Those whom the sentence thanks. They count where there are no other authors.
    pub thanked: Vec<String>,
    /// The part of the line that is not attribution.
    pub own_text: Range<usize>,
    /// Words in the closing attribution that name a person or call a number a pull request.
    pub credit: Option<String>,
    /// Whether the closing attribution has other words, so that it must be shown as written.
    pub is_wordy: bool,
    /// The numbers in the text and in the address of each link where they differ.
    pub mismatches: Vec<(u64, u64)>,
}

impl Attribution {
    pub fn of(line: &Line) -> Self {
        let mut found = Self { own_text: 0..line.text.len(), ..Self::default() };
        if line.spans.is_empty()
            && !line.text.contains(['#', '@', '!', '[', '(', 'G'])
            && !line.text.get(..7).is_some_and(is_hash)
        {
            return found;
        }
        let tokens = tokenize(line, &mut found.mismatches);
        let tail = tail_start(&tokens);
        let head = head_end(&tokens[..tail]);
        found.take(&tokens[..head]);
        found.take(&tokens[tail..]);
        found.take_from_sentence(&tokens[head..tail]);
        found.note_words(&tokens[tail..]);

        let start = tokens.get(head).filter(|_| head > 0).map_or(0, |token| token.range.start);
        let end = tokens.get(tail).map_or(line.text.len(), |token| token.range.start).max(start);
        let is_dangling = |c: char| c.is_whitespace() || (tail < tokens.len() && ",;，、-–—".contains(c));
        let last_whole = tokens[..tail]
            .iter()
            .rfind(|token| !matches!(token.kind, TokenKind::Punctuation(_)))
            .map_or(0, |token| token.range.end);
        found.own_text =
            start..(start + line.text[start..end].trim_end_matches(is_dangling).len()).max(last_whole.min(end));
        found
    }

    /// Whether it names the change, and so marks its text as a note of its own.
    pub fn is_present(&self) -> bool {
        !(self.prs.is_empty() && self.authors.is_empty() && self.others.is_empty())
    }

    /// Takes what a run of attribution tokens names.
    fn take(&mut self, run: &[Token]) {
        // Where pull requests are linked as such, a link to an issue is known to be one.
        let has_pull = run.iter().any(
            |token| matches!(&token.kind, TokenKind::Reference(r) if r.kind == ReferenceKind::Pull && r.url.is_some()),
        );
        let (mut is_closing, mut is_reporting) = (false, false);
        for (index, token) in run.iter().enumerate() {
            match &token.kind {
                TokenKind::Word(word) if let Some(commit) = commit(word) => self.others.push(commit),
                TokenKind::Word(word) if CLOSING.has(word) => is_closing = true,
                TokenKind::Word(word) if REPORTING.has(word) => is_reporting = true,
                TokenKind::Word(word) => is_closing &= *word == "and",
                TokenKind::Close | TokenKind::Punctuation(';' | '.') => (is_closing, is_reporting) = (false, false),
                TokenKind::Reference(reference) => match reference.kind {
                    ReferenceKind::Pull if reference.url.is_some() => self.prs.push((**reference).clone()),
                    ReferenceKind::Commit => self.others.push((**reference).clone()),
                    _ if is_closing || (has_pull && reference.url.is_some()) => {
                        self.others.push(Reference { kind: ReferenceKind::Issue, ..(**reference).clone() })
                    }
                    _ => self.prs.push(Reference { kind: ReferenceKind::Pull, ..(**reference).clone() }),
                },
                TokenKind::Mention(handle, _) if !is_reporting && !is_for_a_report(&run[index..]) => {
                    self.authors.push((*handle).to_owned())
                }
                TokenKind::Sigs(names) => self.take_sigs(names),
                _ => {}
            }
        }
    }

    fn take_sigs(&mut self, names: &str) {
        let names = names.replace('\n', " ");
        let names =
            names.split(',').flat_map(|name| name.split(" and ")).map(|name| name.trim().trim_start_matches("SIG "));
        self.sigs.extend(names.filter(|name| name.contains(char::is_alphanumeric)).map(str::to_owned));
    }

    fn take_from_sentence(&mut self, tokens: &[Token]) {
        let is_attributed = !self.prs.is_empty();
        for (index, token) in tokens.iter().enumerate() {
            match &token.kind {
                TokenKind::Close if let Some(open) = bracket_start(tokens, index) => {
                    let bracket = &tokens[open..=index];
                    let has = |wanted: fn(&Token) -> bool| bracket.iter().any(wanted);
                    if !is_attributed || (has(is_reference) && has(is_mention)) {
                        self.take(bracket);
                    }
                }
                TokenKind::Sigs(names) => self.take_sigs(names),
                TokenKind::Citation(reference) => self.cited.push((**reference).clone()),
                // A bare number counts only in the attribution's place, at the end.
                TokenKind::Reference(reference) if reference.kind != ReferenceKind::Commit => {
                    let is_last =
                        tokens[index + 1..].iter().take(3).all(|token| matches!(token.kind, TokenKind::Punctuation(_)))
                            && tokens.len() - index < 4;
                    if is_last || (reference.kind == ReferenceKind::Pull && reference.url.is_some()) {
                        self.cited.push(Reference { kind: ReferenceKind::Pull, ..(**reference).clone() });
                    }
                }
                TokenKind::Mention(handle, _) if is_thanked(tokens, index) => self.thanked.push((*handle).to_owned()),
                _ => {}
            }
        }
    }

    fn note_words(&mut self, tail: &[Token]) {
        let words =
            tail.iter().filter_map(word).filter(|word| !CREDITING.has(word) && !SILENT.has(word) && !is_hash(word));
        let words: Vec<&str> = words.collect();
        // "Fixed in (#12)" would lose its last word with the attribution.
        let opens_with_filler = tail
            .iter()
            .find(|token| !matches!(token.kind, TokenKind::Open))
            .and_then(word)
            .is_some_and(|word| matches!(word, "to" | "of" | "from"));
        let is_foreign = tail.iter().filter_map(word).any(|word| {
            !word.is_ascii() && CREDITING.has(word)
                || matches!(
                    word,
                    "thank" | "thx" | "kudos" | "courtesy" | "von" | "par" | "por" | "di" | "door" | "przez"
                )
        });
        self.is_wordy = opens_with_filler
            || is_foreign
            || words.iter().any(|word| CLOSING.has(word) || CONTRIBUTING.has(word) || REPORTING.has(word));
        self.credit = (!words.is_empty() && !self.is_wordy).then(|| words.join(" "));
    }
}

fn word<'a>(token: &Token<'a>) -> Option<&'a str> {
    if let TokenKind::Word(word) = token.kind { Some(word) } else { None }
}

fn is_reference(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Reference(_))
}

fn is_mention(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Mention(..))
}

fn is_connector(word: &str) -> bool {
    [&CREDITING, &SILENT, &CLOSING, &CONTRIBUTING, &REPORTING, &REFERENCE_WORDS].iter().any(|table| table.has(word))
}

/// A hash with no link. It has digits and letters, where `1000000` and `defaced` do not.
fn commit(word: &str) -> Option<Reference> {
    let is_mixed = word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic());
    (is_hash(word) && word.len() <= 40 && is_mixed).then(|| Reference {
        kind: ReferenceKind::Commit,
        repo: None,
        number: 0,
        label: word.into(),
        url: None,
    })
}

/// The words before the handle at `index`, nearest first, skipping other handles of the same list.
fn words_before<'a>(tokens: &[Token<'a>], index: usize) -> impl Iterator<Item = &'a str> {
    let near = tokens[..index]
        .iter()
        .rev()
        .take(12)
        .take_while(|token| !matches!(token.kind, TokenKind::Punctuation('.' | ';')));
    near.filter_map(word).filter(|word| !matches!(*word, "and" | "to" | "you" | "of"))
}

/// "Thanks @a for the patch" and "contributed by @a", but not "thanks @a for the report".
fn is_thanked(tokens: &[Token], index: usize) -> bool {
    let mut before = words_before(tokens, index);
    let is_credited = match before.next() {
        Some("by") => before.next().is_some_and(|verb| CONTRIBUTING.has(verb) || verb.eq_ignore_ascii_case("fixed")),
        other => other.is_some_and(|word| CREDITING.has(word)),
    };
    is_credited && !is_for_a_report(&tokens[index..])
}

/// Whether the handle that `tokens` start with is followed by "for the report" or the like.
fn is_for_a_report(tokens: &[Token]) -> bool {
    let mut after = tokens
        .iter()
        .take(10)
        .take_while(|token| !matches!(token.kind, TokenKind::Punctuation('.' | ';')))
        .filter_map(word);
    after.find(|word| *word != "and") == Some("for") && after.any(|word| REPORTING.has(word))
}

/// Where the bracket opens that closes at `close`, if it holds an attribution and nothing else.
fn bracket_start(tokens: &[Token], close: usize) -> Option<usize> {
    let (mut depth, mut has_evidence, mut name_length) = (0, false, None);
    for index in (close.saturating_sub(LONGEST_BRACKET)..=close).rev() {
        match &tokens[index].kind {
            TokenKind::Close => depth += 1,
            TokenKind::Open if depth == 1 => return has_evidence.then_some(index),
            TokenKind::Open => depth -= 1,
            TokenKind::Mention(_, written) => {
                let is_introduced = tokens[..close].iter().skip(index.saturating_sub(4)).take(9).any(is_reference)
                    || words_before(tokens, index).next().is_some_and(|word| CREDITING.has(word));
                (*written != Written::Doubtful || is_introduced).then_some(())?;
                (has_evidence, name_length) = (true, Some(0));
            }
            TokenKind::Reference(_) | TokenKind::Sigs(_) | TokenKind::Flag => {
                (has_evidence, name_length) = (true, None)
            }
            TokenKind::Word(word) if commit(word).is_some() => has_evidence = true,
            TokenKind::Word(word) if is_connector(word) => name_length = None,
            // A person's name may stand before their handle.
            TokenKind::Word(word) if !DANGLING.has(word) => {
                name_length = Some(name_length.filter(|length| *length < LONGEST_NAME)? + 1)
            }
            TokenKind::Punctuation(_) => {}
            _ => return None,
        }
    }
    None
}

fn tail_start(tokens: &[Token]) -> usize {
    // From the end backwards, the units that could belong: whole brackets, and single tokens.
    let mut units = Vec::new();
    let mut end = tokens.len();
    while let Some(last) = end.checked_sub(1) {
        end = match &tokens[last].kind {
            TokenKind::Close if let Some(open) = bracket_start(tokens, last) => open,
            TokenKind::Word(word) if is_connector(word) && !units.is_empty() => last,
            TokenKind::Reference(_)
            | TokenKind::Mention(..)
            | TokenKind::Sigs(_)
            | TokenKind::Flag
            | TokenKind::Punctuation(_) => last,
            _ => break,
        };
        units.push(end);
    }
    let last_of = |wanted: &dyn Fn(&Token) -> bool| tokens[end..].iter().rposition(wanted).map(|index| end + index);
    let rest = Rest {
        reference: last_of(&is_reference),
        sure_reference: last_of(
            &|token| matches!(&token.kind, TokenKind::Reference(r) if r.url.is_some() && r.kind == ReferenceKind::Pull),
        )
        .max(units.iter().copied().find(|unit| {
            matches!(tokens[*unit].kind, TokenKind::Open) && tokens.get(unit + 1).is_some_and(is_reference)
        })),
        sure_mention: last_of(&|token| {
            matches!(token.kind, TokenKind::Mention(_, Written::Linked) | TokenKind::Word("by"))
        }),
    };
    units.into_iter().rev().find(|unit| opens_attribution(tokens, *unit, &rest)).unwrap_or(tokens.len())
}

/// The last index of each thing in the run at a paragraph's end.
struct Rest {
    reference: Option<usize>,
    /// A linked or bracketed pull request, before which a bare number is part of the title.
    sure_reference: Option<usize>,
    /// A linked or introduced author, before whom a bare handle is part of the title.
    sure_mention: Option<usize>,
}

/// Whether the sentence is whole without the tokens from `index` on.
fn opens_attribution(tokens: &[Token], index: usize, rest: &Rest) -> bool {
    let previous = index.checked_sub(1).map(|previous| &tokens[previous]);
    let previous_word = previous.and_then(word);
    let follows_pause = previous.is_none_or(|token| matches!(token.kind, TokenKind::Punctuation(_) | TokenKind::Close));
    // In "reverts #1, #2 and #3" each number hangs on the verb.
    let is_object = || {
        let mut before = tokens[..index].iter().rev().take(LONGEST_BRACKET).skip_while(|token| {
            is_reference(token)
                || is_mention(token)
                || matches!(token.kind, TokenKind::Punctuation(',') | TokenKind::Word("and"))
        });
        let governs = |word: &str| DANGLING.has(word) || REFERENCE_WORDS.has(word);
        previous_word.is_some_and(governs) || before.next().and_then(word).is_some_and(governs)
    };
    let next = || {
        tokens[index + 1..].iter().take(6).find(|token| {
            !matches!(token.kind, TokenKind::Punctuation(':')) && word(token).is_none_or(|word| !is_connector(word))
        })
    };
    match &tokens[index].kind {
        TokenKind::Open | TokenKind::Sigs(_) => true,
        // "This is **breaking**" needs its last word, and "Implements: #12" its number.
        TokenKind::Flag => previous_word.is_none() || tokens[index].range.len() > "breaking".len(),
        TokenKind::Reference(_)
            if previous.is_some_and(|token| matches!(token.kind, TokenKind::Punctuation(':'))) && index < 4 =>
        {
            false
        }
        TokenKind::Reference(reference) if reference.url.is_some() => {
            previous_word.is_none_or(|word| !matches!(word, "in" | "see" | "See" | "of"))
                && (!is_object()
                    || rest.sure_mention > Some(index)
                    || previous_word.is_none_or(|word| !word.to_lowercase().starts_with("revert")))
        }
        TokenKind::Reference(_) => !is_object() && rest.sure_reference <= Some(index),
        TokenKind::Mention(_, Written::Linked) => rest.reference > Some(index) || !is_object(),
        TokenKind::Mention(_, Written::Bare) => {
            !is_object() && rest.sure_mention < Some(index) && (follows_pause || rest.reference.is_some())
        }
        TokenKind::Word(word) if CREDITING.has(word) => {
            // A generated "… by @a in #1" follows any title, even one that ends in "found".
            let is_generated = tokens.get(index + 2).and_then(self::word) == Some("in");
            next().is_some_and(is_mention) && (is_generated || previous_word.is_none_or(|word| !REPORTING.has(word)))
        }
        TokenKind::Word(word) if follows_pause && !REPORTING.has(word) && !matches!(*word, "and" | "for" | "the") => {
            next()
                .is_some_and(|token| is_reference(token) || is_mention(token) || matches!(token.kind, TokenKind::Open))
        }
        TokenKind::Word(word) => {
            let is_label = (REFERENCE_WORDS.has(word) && !word.starts_with("request"))
                || matches!(*word, "closes" | "Closes" | "via");
            is_label
                && previous_word.is_none_or(|word| !DANGLING.has(word))
                && next().is_some_and(is_reference)
                && rest.sure_reference <= Some(index + 1)
        }
        _ => false,
    }
}

/// How many tokens at the start are attribution, as in `#12 abc1234 Thanks @a! - text`.
fn head_end(tokens: &[Token]) -> usize {
    let (mut end, mut depth, mut has_reference, mut is_set_off) = (0, 0, false, false);
    for (index, token) in tokens.iter().enumerate() {
        match &token.kind {
            TokenKind::Reference(reference) => {
                (has_reference, is_set_off) = (true, is_set_off || reference.url.is_some())
            }
            TokenKind::Word(word) if commit(word).is_some() => (has_reference, is_set_off) = (true, true),
            TokenKind::Word(word) if word.eq_ignore_ascii_case("thanks") => {}
            TokenKind::Word("by" | "and" | "PR")
                if tokens.get(index + 1).is_some_and(|next| is_mention(next) || is_reference(next)) =>
            {
                continue;
            }
            TokenKind::Mention(..)
                if index > 0 && !matches!(tokens[index - 1].kind, TokenKind::Punctuation(':' | '-')) => {}
            TokenKind::Open => depth += 1,
            TokenKind::Close if depth > 0 => (depth, is_set_off) = (depth - 1, true),
            // The hyphens of `--flag` belong to the text.
            TokenKind::Punctuation('-')
                if tokens.get(index + 1).is_some_and(|next| next.range.start == token.range.end) =>
            {
                break;
            }
            TokenKind::Punctuation(':' | '-' | '–' | '—' | '：') => is_set_off = true,
            TokenKind::Punctuation(',' | '!') => {}
            _ => break,
        }
        if depth == 0 && has_reference && is_set_off {
            end = index + 1;
        }
    }
    end
}
