//! Finds people who are named without a handle, and makes one token of each name.
//!
//! This file only proposes words, with the cue that introduces them. The rules in `rules/credit.rs` accept them.

use std::ops::Range;

use crate::parse::markdown::{Line, SpanKind};
use crate::parse::notes::habits::Habits;
use crate::parse::rules::credit;
use crate::parse::tokens::{Token, TokenKind, Written, commit};
use crate::parse::vocabulary::Words;
use crate::parse::vocabulary::connectors::{CHANGING, CONTRIBUTING, MAKING, REPORTING, is_connector};
use crate::parse::vocabulary::people::{
    Cue, NameClue, PARTICLES, Shape, Signing, is_capitalised, is_common_word, shape_of,
};

/// In tokens.
const LONGEST_NAME: usize = 9;
const LONGEST_BRACKET: usize = 60;

static SURE_CREDITS: Words = Words::new("contributed contribution patch patched patches pr submitted authored");
static IRREGULAR_PARTICIPLES: Words =
    Words::new("built chosen driven given held hidden kept known read run seen sent set shown taken thrown");
static BEFORE_OBJECTS: Words = Words::new("a an and as is like of or than the to with");
static AFTER_NAMES: Words = Words::new("and at for from in of via");

/// The tokens that one name is made of, and what speaks for its being a name.
type FoundName = (Range<usize>, NameClue);

struct NameFinder<'f, 'a> {
    tokens: &'f [Token<'a>],
    text: &'a str,
    habits: Habits,
    /// The byte at which an emphasis starts that runs to the paragraph's end.
    closing_emphasis: Option<usize>,
    /// Whether the paragraph ends an item, and both opens and closes in italics.
    is_signature_line: bool,
}

/// `ends_item` is set for the last paragraph of a list item that has several.
pub fn join_names<'a>(tokens: Vec<Token<'a>>, line: &'a Line, habits: Habits, ends_item: bool) -> Vec<Token<'a>> {
    let text = line.text.as_str();
    let end = text.trim_end_matches([' ', '.']).len();
    let closing = line.spans.iter().find(|span| span.kind == SpanKind::Emphasis && span.range.end >= end);
    let opens_with_emphasis = line.spans.first().is_some_and(|it| it.kind == SpanKind::Emphasis && it.range.start == 0);
    let is_signature_line = ends_item && opens_with_emphasis && closing.is_some();
    let finder = NameFinder {
        tokens: &tokens,
        text,
        habits,
        closing_emphasis: closing.map(|it| it.range.start),
        is_signature_line,
    };
    let found = finder.all();
    if found.is_empty() {
        return tokens;
    }
    let mut names = found.into_iter().peekable();
    let mut joined = Vec::with_capacity(tokens.len());
    let mut start = 0;
    for (index, token) in tokens.into_iter().enumerate() {
        let Some((name, clue)) = names.peek().filter(|(name, _)| name.contains(&index)) else {
            joined.push(token);
            continue;
        };
        if index == name.start {
            start = token.range.start;
        }
        if index + 1 == name.end {
            let range = start..token.range.end;
            joined.push(Token { kind: TokenKind::Mention(&text[range.clone()], Written::Name(*clue)), range });
            names.next();
        }
    }
    joined
}

impl NameFinder<'_, '_> {
    fn all(&self) -> Vec<FoundName> {
        let (mut found, mut at) = (Vec::<FoundName>::new(), 0);
        let mut has_thanked = false;
        while let Some(next) = (at..self.tokens.len()).find(|at| self.may_lead_to_name(*at)) {
            at = next;
            if matches!(self.tokens[at].kind, TokenKind::Open) {
                found.extend(self.in_bracket(at).unwrap_or_default());
            } else if let Some((cue, start)) = self.cue_at(at) {
                has_thanked |= cue != Cue::By;
                found.extend(self.list_at(start, cue));
            } else if let Some(names) = has_thanked.then(|| self.thanked_too(at)).flatten() {
                found.extend(names);
            } else if let Some(cue) = self.signature_at(at) {
                let names = self.list_at(at, cue);
                let is_last = names.last().is_some_and(|(name, _)| self.only_credits_follow(name.end));
                found.extend(names.into_iter().filter(|_| is_last));
            }
            at = found.last().map_or(0, |(name, _)| name.end).max(at + 1);
        }
        found
    }

    /// False for the ordinary words that make up most of a note.
    fn may_lead_to_name(&self, at: usize) -> bool {
        match self.tokens[at].kind {
            TokenKind::Word(word) if word.starts_with(|c: char| c.is_ascii_lowercase()) => {
                matches!(word, "by" | "courtesy" | "from" | "thanks" | "thank" | "kudos" | "thx") || at == 0
            }
            TokenKind::Word(_) | TokenKind::Open | TokenKind::Link => true,
            _ => false,
        }
    }

    /// The cue that the word at `at` is, and where the names after it start.
    fn cue_at(&self, at: usize) -> Option<(Cue, usize)> {
        let has_connector = || matches!(self.word(at + 1), Some("to" | "of")) || self.is(at + 1, ',');
        match self.word(at)? {
            "by" | "By" => Some((self.cue_of_by(at)?, at + 1 + usize::from(self.is(at + 1, ':')))),
            "Author" | "Credit" | "Props" if has_connector() || self.is(at + 1, ':') => {
                Some((Cue::ClauseOpening, at + 2))
            }
            "thank" | "Thank" if self.word(at + 1) == Some("you") => Some((
                Cue::ClauseOpening,
                at + 2 + usize::from(self.word(at + 2) == Some("to") || self.is(at + 2, ',')),
            )),
            "from" | "From" => Some((self.cue_of_from(at)?, at + 1)),
            "Patch" if self.word(at + 1) == Some("via") => Some((Cue::ClauseOpening, at + 2)),
            "Credit" if matches!(self.word(at + 1), Some("for" | "goes")) => {
                let goes = (at..at + LONGEST_NAME)
                    .find(|at| self.word(*at) == Some("goes") && self.word(at + 1) == Some("to"));
                Some((Cue::ClauseOpening, goes? + 2))
            }
            "courtesy" | "Courtesy" => Some((Cue::Credit, at + 1 + usize::from(has_connector()))),
            "thanks" | "Thanks" | "kudos" | "Kudos" | "thx" => Some(match self.word(at + 1) {
                Some("to") if self.opens_clause(at) || self.word(at - 1).is_some_and(is_capitalised) => {
                    (Cue::ClauseOpening, at + 2)
                }
                Some("to") => (Cue::By, at + 2),
                _ => (Cue::Credit, at + 1 + usize::from(has_connector())),
            }),
            _ => None,
        }
    }

    /// The second name in "Thanks to Ana Lee for the report and Cy Park for the patch".
    fn thanked_too(&self, at: usize) -> Option<Vec<FoundName>> {
        let goes_on =
            self.joins_names(at - 1) || (self.word(at - 1) == Some("to") && self.joins_names(at.checked_sub(2)?));
        let names = goes_on.then(|| self.list_at(at, Cue::ClauseOpening))?;
        (self.word(names.last()?.0.end) == Some("for")).then_some(names)
    }

    /// "(from Ana Lee, issue 12)" and "From Ana Lee.", but not "moved from Spool Tamer".
    fn cue_of_from(&self, at: usize) -> Option<Cue> {
        let before = &self.tokens[at.checked_sub(1)?];
        let opens_bracket = matches!(before.kind, TokenKind::Open);
        let mut rest = self.tokens[at..].iter().take(LONGEST_NAME).take_while(|token| !token.is_close());
        if before.is_reference() || (opens_bracket && rest.any(Token::is_reference)) {
            return Some(Cue::ClauseOpening);
        }
        (opens_bracket || before.ends_clause()).then_some(Cue::By)
    }

    /// `None` in "used by" and "generated by", which tell what software does.
    fn cue_of_by(&self, at: usize) -> Option<Cue> {
        let Some(before) = at.checked_sub(1) else { return Some(Cue::By) };
        let Some(verb) = self.word(before).filter(|word| commit(word).is_none()) else {
            let is_set_off = self.follows_number(at) || self.is_dash(before);
            if !is_set_off && matches!(self.tokens[before].kind, TokenKind::Open) {
                return Some(Cue::ClauseOpening);
            }
            // After a quoted title, it names who wrote that.
            let follows_title = self.is(before, '"') || self.is(before, '”');
            return (!follows_title).then_some(if is_set_off { Cue::Credit } else { Cue::By });
        };
        let is_about_people = [&CHANGING, &CONTRIBUTING, &MAKING, &REPORTING].iter().any(|verbs| verbs.has(verb));
        if SURE_CREDITS.has(verb) {
            Some(Cue::Credit)
        } else if is_about_people && self.opens_clause(before) {
            Some(Cue::ClauseOpening)
        } else {
            (is_about_people || !(verb.ends_with("ed") || verb.ends_with("ly") || IRREGULAR_PARTICIPLES.has(verb)))
                .then_some(Cue::By)
        }
    }

    fn signature_at(&self, at: usize) -> Option<Cue> {
        let (token, is_emphasised) = (&self.tokens[at], self.closing_emphasis == Some(self.tokens[at].range.start));
        let Some(before) = at.checked_sub(1) else {
            return self.is_signature_line.then_some(Cue::SignatureLine);
        };
        let is_set_off = (is_emphasised && (self.opens_clause(at) || self.opens_line(at)))
            || (matches!(token.kind, TokenKind::Link) && self.opens_line(at))
            || (self.is_dash(before) && self.tokens[before].range.end < token.range.start && at > 2);
        is_set_off.then_some(Cue::Signature)
    }

    /// The names in "Ana Lee, @bo and Cy Park". The list ends at the first words that are no person.
    fn list_at(&self, mut at: usize, cue: Cue) -> Vec<FoundName> {
        let (mut found, start) = (Vec::new(), at);
        while let Some(token) = self.tokens.get(at).filter(|_| at < start + LONGEST_BRACKET) {
            if token.is_mention() {
                at += 1;
            } else {
                let name = at..self.end_of_name(at);
                let Some(clue) = self.clue(&name, cue, self.habits.signing) else { break };
                // In "by Ana Lee, mostly" the comma starts no further name.
                let is_afterthought = at > start && clue.shape == Shape::Nickname && cue != Cue::SignatureLine;
                let goes_on =
                    self.word(name.end).is_some_and(|word| !AFTER_NAMES.has(word) && !self.opens_line(name.end));
                if is_afterthought || (goes_on && clue.shape != Shape::Personal) {
                    break;
                }
                at = name.end;
                found.extend((!self.has_handle(at)).then_some((name, clue)));
            }
            let joints = (at..self.tokens.len()).take(2).take_while(|at| self.joins_names(*at)).count();
            if joints == 0 {
                break;
            }
            at += joints;
        }
        found
    }

    /// The end of the capitalised words at `start`, or else of the one token there.
    fn end_of_name(&self, start: usize) -> usize {
        let opens_name = |at: usize| self.word(at).is_some_and(|word| is_capitalised(word) && !is_common_word(word));
        let goes_on = |at: &usize| match self.word(*at) {
            _ if *at > start + 1 && self.opens_line(*at) => false,
            Some(word) if is_capitalised(word) => true,
            Some(word) => PARTICLES.has(word) && (opens_name(at + 1) || opens_name(at + 2)),
            // The full stop of an initial, and the apostrophe of "O’Neil".
            None => {
                let follows_initial =
                    self.word(at - 1).is_some_and(|word| word.chars().nth_back(1).is_none_or(|c| c == '.'));
                (self.is(*at, '.') || self.is(*at, '’')) && follows_initial && opens_name(at + 1)
            }
        };
        let is_run = self.word(start).is_some_and(is_capitalised);
        start + 1 + (start + 1..self.tokens.len()).take(LONGEST_NAME).take_while(|at| is_run && goes_on(at)).count()
    }

    /// The names in a bracket that has only names, numbers and handles.
    fn in_bracket(&self, open: usize) -> Option<Vec<FoundName>> {
        let close = open + self.tokens[open..].iter().take(LONGEST_BRACKET).position(Token::is_close)?;
        let inside = &self.tokens[open + 1..close];
        let cue = if !inside.iter().any(Token::is_reference) {
            if !self.only_credits_follow(close + 1) {
                return None;
            }
            if self.follows_number(open) { Cue::RoundWithNumber } else { Cue::Bracket }
        } else if self.text[self.tokens[open].range.clone()] == *"[" {
            Cue::SquareWithNumber
        } else {
            Cue::RoundWithNumber
        };
        let is_credit = |token: &Token| {
            token.is_reference()
                || token.is_mention()
                || token.word().is_some_and(|it| is_connector(it) || commit(it).is_some())
        };
        let signing = if cue == Cue::Bracket { self.signing_of_bracket(open) } else { self.habits.signing };
        let (mut found, mut start) = (Vec::new(), open + 1);
        for end in (open + 1..=close).filter(|at| *at == close || self.joins_names(*at)) {
            if !self.tokens[start..end].iter().all(is_credit) {
                found.push((start..end, self.clue(&(start..end), cue, signing).filter(|_| !self.has_handle(end + 1))?));
            }
            start = end + 1;
        }
        Some(found).filter(|_| open > 0)
    }

    /// The file's habit speaks only for the sort of bracket that it signs with, and not for one that is part of a call
    /// or of the sentence: "draw(points)", "a pair of (left, right)".
    fn signing_of_bracket(&self, open: usize) -> Signing {
        let (before, bracket) = self.text.split_at(self.tokens[open].range.start);
        let is_square = bracket.starts_with('[');
        let is_call = before.ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_object = !is_square && open > 0 && self.tokens[open - 1].is_in(&BEFORE_OBJECTS);
        match self.habits.signing {
            _ if is_call || is_object => Signing::Rare,
            usual if self.habits.signs_in[usize::from(is_square)] => usual,
            usual => usual.min(Signing::Common),
        }
    }

    /// What speaks for these tokens being a person, if a rule accepts it.
    fn clue(&self, name: &Range<usize>, cue: Cue, signing: Signing) -> Option<NameClue> {
        let tokens = &self.tokens[name.clone()];
        let is_text =
            |token: &Token| matches!(token.kind, TokenKind::Word(_) | TokenKind::Punctuation(_) | TokenKind::Link);
        let written = self.text.get(tokens.first()?.range.start..tokens.last()?.range.end)?;
        let shape = shape_of(written).filter(|_| tokens.iter().all(is_text))?;
        Some(NameClue { cue, shape, signing }).filter(|clue| credit::accepts_name(*clue))
    }

    /// In "Ana Lee @ana" and "Ana Lee (@ana)" the name and the handle are one person.
    fn has_handle(&self, after: usize) -> bool {
        match self.tokens.get(after..).unwrap_or_default() {
            [first, second, ..] if matches!(first.kind, TokenKind::Open) => second.is_mention(),
            rest => rest.first().is_some_and(Token::is_mention),
        }
    }

    /// Whether nothing but numbers and handles stand between `at` and the end of the line.
    fn only_credits_follow(&self, at: usize) -> bool {
        let line = (at..self.tokens.len()).take(LONGEST_BRACKET).take_while(|at| !self.opens_sentence_line(*at));
        line.map(|at| &self.tokens[at]).all(|token| match token.kind {
            TokenKind::Word(word) => is_connector(word) || commit(word).is_some(),
            TokenKind::Other | TokenKind::Link | TokenKind::Punctuation(':') => false,
            _ => true,
        })
    }

    fn follows_number(&self, at: usize) -> bool {
        let before = self.tokens[..at].iter().rev().take(3).find(|token| !token.is_close() && !token.ends_clause());
        before.is_some_and(|token| token.is_reference() || token.word().and_then(commit).is_some())
    }

    fn opens_clause(&self, at: usize) -> bool {
        at == 0 || matches!(self.tokens[at - 1].kind, TokenKind::Punctuation(_) | TokenKind::Open | TokenKind::Close)
    }

    fn opens_line(&self, at: usize) -> bool {
        at > 0 && self.text[self.tokens[at - 1].range.end..self.tokens[at].range.start].contains('\n')
    }

    fn opens_sentence_line(&self, at: usize) -> bool {
        self.opens_line(at) && self.word(at).is_some_and(is_capitalised)
    }

    fn joins_names(&self, at: usize) -> bool {
        matches!(self.tokens[at].kind, TokenKind::Punctuation(',' | '&' | '+' | ';') | TokenKind::Word("and"))
    }

    fn is_dash(&self, at: usize) -> bool {
        matches!(self.tokens[at].kind, TokenKind::Punctuation('-' | '–' | '—'))
    }

    fn is(&self, at: usize, mark: char) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(mark))
    }

    fn word(&self, at: usize) -> Option<&str> {
        self.tokens.get(at)?.word()
    }
}
