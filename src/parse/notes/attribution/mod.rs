//! Finds a paragraph's pull requests, authors and SIGs, and which of its text is only there to name them.
//!
//! An attribution is a run of references, handles and connecting words at the paragraph's start or end.
//! In mid-sentence, only a bracket that holds nothing else counts as one.

mod connectors;
mod edges;
mod tokens;

use std::ops::Range;

use compact_str::CompactString;
use connectors::{CLOSING, REFERENCE_WORDS, REPORTING, SILENT, is_connector, is_for_a_report, is_thanked};
use edges::{bracket_start, head_end, tail_start};
use tokens::{Token, TokenKind, commit, tokenize};

use crate::model::{Reference, ReferenceKind};
use crate::parse::markdown::Line;
use crate::parse::references::is_hash;

#[derive(Default)]
pub struct Attribution {
    pub prs: Vec<Reference>,
    /// Issues and commits.
    pub others: Vec<Reference>,
    pub authors: Vec<CompactString>,
    pub sigs: Vec<CompactString>,
    /// Pull requests that the sentence speaks of. They count where there are no others.
    pub cited: Vec<Reference>,
    /// Those whom the sentence thanks. They count where there are no other authors.
    pub thanked: Vec<CompactString>,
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
        if found.prs.is_empty() {
            // A title may end with its attribution, and have more said below it.
            let first_line =
                line.text.find('\n').filter(|end| line.text[end + 1..].starts_with(char::is_uppercase)).unwrap_or(0);
            let title = &tokens[..tokens.partition_point(|token| token.range.start < first_line)];
            let closing = &title[tail_start(title)..];
            found.take(if closing.iter().any(Token::is_reference) { closing } else { &[] });
        }

        let start = if head == 0 { 0 } else { tokens.get(head).map_or(line.text.len(), |token| token.range.start) };
        let end = tokens.get(tail).map_or(line.text.len(), |token| token.range.start).max(start);
        let is_dangling = |c: char| c.is_whitespace() || (tail < tokens.len() && ",;，、-–—".contains(c));
        let last_whole =
            tokens[..tail].iter().rfind(|token| !token.is_punctuation()).map_or(0, |token| token.range.end);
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
        let has_pull = run.iter().any(Token::is_linked_pull);
        let (mut is_closing, mut is_reporting) = (false, false);
        for (index, token) in run.iter().enumerate() {
            match &token.kind {
                // In "#12 issue by @ana", she reported it.
                TokenKind::Reference(reference)
                    if let [_, kind, by, ..] = &run[index..]
                        && (kind.word(), by.word()) == (Some("issue"), Some("by")) =>
                {
                    self.others.push(Reference { kind: ReferenceKind::Issue, ..(**reference).clone() });
                    is_reporting = true;
                }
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
                    self.authors.push((*handle).into())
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
        self.sigs.extend(names.filter(|name| name.contains(char::is_alphanumeric)).map(Into::into));
    }

    fn take_from_sentence(&mut self, tokens: &[Token]) {
        let is_attributed = !self.prs.is_empty();
        for (index, token) in tokens.iter().enumerate() {
            match &token.kind {
                TokenKind::Close if let Some(open) = bracket_start(tokens, index) => {
                    let bracket = &tokens[open..=index];
                    if !is_attributed
                        || (bracket.iter().any(Token::is_reference) && bracket.iter().any(Token::is_mention))
                    {
                        self.take(bracket);
                    }
                }
                TokenKind::Sigs(names) => self.take_sigs(names),
                TokenKind::Citation(reference) => self.cited.push((**reference).clone()),
                // A bare number counts only in the attribution's place, at the end.
                TokenKind::Reference(reference) if reference.kind != ReferenceKind::Commit => {
                    let is_last = tokens.len() - index < 4 && tokens[index + 1..].iter().all(Token::is_punctuation);
                    if is_last || token.is_linked_pull() {
                        self.cited.push(Reference { kind: ReferenceKind::Pull, ..(**reference).clone() });
                    }
                }
                TokenKind::Mention(handle, _) if is_thanked(tokens, index) => self.thanked.push((*handle).into()),
                _ => {}
            }
        }
    }

    fn note_words(&mut self, tail: &[Token]) {
        let words: Vec<&str> =
            tail.iter().filter_map(Token::word).filter(|word| !SILENT.has(word) && !is_hash(word)).collect();
        self.is_wordy = words.iter().any(|word| is_connector(word) && !REFERENCE_WORDS.has(word));
        self.credit = (!words.is_empty() && !self.is_wordy).then(|| words.join(" "));
    }
}
