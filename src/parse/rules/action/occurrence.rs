//! A phrase such as "breaking change" with the words around it, which tell whether it is meant.

use std::ops::Range;

use crate::parse::vocabulary::{Words, is_negation, is_placeholder, kind_of_verb, says_yanked, words};

/// How many bytes on either side of a phrase are looked at.
const REACH: usize = 100;
/// How many words may stand between an article and its phrase, as in "a rather small breaking change".
const MOST_ADJECTIVES: usize = 3;

/// These say that there is such a change: "contains a breaking change".
static ASSERTING: Words = Words::new(
    "am are as be been being bring brings cause caused causes comes considered constitute constitutes contain \
     contained containing contains had has have include included includes including introduce introduced introduces \
     introducing involve involves is make makes making means represent represents require required requires result \
     resulting results s was were",
);
static ARTICLES: Words = Words::new("a an another any few many multiple one several some the these three two");
/// These stand between a verb and the phrase without changing who does what.
static LINKING: Words = Words::new(
    "a actually also api arguably backward backwards bunch couple definitely in likely list lot major minor number of \
     possibly potentially probably significant small still technically therefore",
);
/// A clause with one of these is about such changes, and is not one: "Detect breaking changes".
static HANDLING: Words = Words::new(
    "about accommodate adapt adapted adjust around prepare workaround \
     address addressed addresses addressing avoid avoids check checking checks clarify describe describes detect \
     detecting detection detects doc docs document documentation documented documents explain fix fixed fixes fixing \
     handle handling highlight highlights label labels link links mention mentions policy prevent process refer \
     referring regarding report reports revert reverted reverts see take track undo warn warning",
);
/// Before one of these, the phrase only describes a thing: "the breaking change label".
static NAMED_THINGS: Words = Words::new(
    "check checker detection detector doc docs documentation entry feature footer guide heading label labels link \
     list marker page policy section sections template workflow",
);
/// "Line breaking" and "tie breaking" are something else.
static BREAKABLE: Words = Words::new("circuit line page tie word");
static DENYING: Words = Words::new("no not never t without");
static LATER: Words = Words::new("future later next subsequent upcoming");
static RELEASES: Words = Words::new("breaking major minor release releases version versions");

pub struct Occurrence<'a> {
    text: &'a str,
    range: Range<usize>,
    is_code_font: bool,
}

impl<'a> Occurrence<'a> {
    /// Takes in the rest of the last word, since a pattern may end at "incompatib".
    pub fn new(text: &'a str, code: &[Range<usize>], range: Range<usize>) -> Self {
        let is_cut = text[..range.end].ends_with(char::is_alphabetic);
        let ending = text[range.end..].bytes().take(REACH).take_while(|it| is_cut && it.is_ascii_alphabetic()).count();
        let span = code.get(code.partition_point(|span| span.end <= range.start));
        let is_code_font = span.is_some_and(|span| span.contains(&range.start));
        Self { text, range: range.start..range.end + ending, is_code_font }
    }

    pub fn words(&self) -> &'a str {
        self.text[self.range.clone()].trim_start_matches(['.', '!']).trim()
    }

    /// The clause that the phrase stands in.
    pub fn clause(&self) -> &'a str {
        let after = self.after();
        let length = after.find([',', ';', '\n']).unwrap_or(after.len()).min(after.find(". ").unwrap_or(after.len()));
        self.text[self.range.start - self.before().len()..self.range.end + length].trim()
    }

    /// "No action required", "no manual action required", "does not bring a breaking change", "none of these are …".
    pub fn is_denied(&self) -> bool {
        let before = || words(self.before()).rev();
        let denies_verb = || {
            let mut others = before().filter(|word| ![&ASSERTING, &ARTICLES, &LINKING].iter().any(|it| it.has(word)));
            others.next().is_some_and(|word| DENYING.has(word))
        };
        let denies_noun = || {
            let mut adjectives = before().take(MOST_ADJECTIVES).take_while(|it| *it != "longer" && !ASSERTING.has(it));
            adjectives.any(|word| word.eq_ignore_ascii_case("no"))
        };
        let denies_subject = || before().next_back().is_some_and(|word| matches!(word, "None" | "none" | "Neither"));
        is_negation(&self.text[..self.range.start])
            || (!self.is_label() && (denies_verb() || denies_noun() || denies_subject()))
    }

    pub fn is_answered_no(&self) -> bool {
        let answer = self.after().strip_prefix([':', '?']).unwrap_or_default();
        words(answer).next().is_some() && is_placeholder(answer)
    }

    /// Whether the phrase names a thing, or is the object of what the note does: "Add a check for breaking changes".
    pub fn is_only_mentioned(&self) -> bool {
        let is_in_name = self.text[..self.range.start].ends_with(['_', '/'])
            || self.after().trim_start_matches(|c: char| c.is_ascii_uppercase() || "-_".contains(c)).starts_with(".md");
        let breaks_something_else = words(self.before()).next_back().is_some_and(|word| BREAKABLE.has(word))
            && self.words().starts_with("breaking");
        if is_in_name || breaks_something_else || self.is_label() {
            return is_in_name || breaks_something_else;
        }
        let next = self.after().strip_prefix([' ', '"']).and_then(|rest| rest.split_whitespace().next());
        let names_thing = next.is_some_and(|word| NAMED_THINGS.has(word.trim_end_matches(['.', ','])));
        let is_object = self.governing_word().is_some_and(|word| !ASSERTING.has(word))
            && !words(self.before()).any(|word| word == "following")
            && (kind_of_verb(self.before()).is_some() || words(self.before()).any(|word| HANDLING.has(word)));
        let is_condition = words(self.before()).rev().take(2).any(|word| matches!(word, "when" | "whether"));
        names_thing || is_object || is_condition
    }

    /// In code font within a sentence, or in a heading. Only a block of code keeps a heading's `#` in the text.
    pub fn is_quoted(&self) -> bool {
        let line = self.reach_before().rsplit('\n').next().unwrap_or_default();
        let is_heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        (self.is_code_font && !self.before().is_empty()) || (is_heading && self.reach_before().contains('\n'))
    }

    pub fn is_about_later_releases(&self) -> bool {
        let clause = || words(self.before()).chain(words(self.words()));
        let names_later =
            clause().zip(clause().skip(1)).any(|(first, second)| LATER.has(first) && RELEASES.has(second));
        let is_possibility = self.before().ends_with("possibility of ")
            || [" are possible", " are still possible"].iter().any(|words| self.after().starts_with(words));
        !self.is_label() && (names_later || is_possibility)
    }

    /// "Yanked, as it had a breaking change."
    pub fn explains_withdrawal(&self) -> bool {
        let sentence = self.reach_before().rsplit(". ").next().unwrap_or_default();
        !self.is_label() && says_yanked(sentence)
    }

    /// Capitals, brackets or a colon set the phrase off from its sentence.
    fn is_label(&self) -> bool {
        let phrase = &self.text[self.range.clone()];
        !phrase.contains(char::is_lowercase)
            || phrase.starts_with(['(', '['])
            || phrase.ends_with(':')
            || (phrase.starts_with(char::is_uppercase) && self.after().starts_with(':'))
    }

    /// The verb or preposition that the phrase depends on: "contains" in "contains a few small breaking changes".
    fn governing_word(&self) -> Option<&'a str> {
        let opens_with_verb = words(self.words()).next().filter(|word| ASSERTING.has(word));
        let before = || words(self.before()).rev();
        let noun_phrase = before().take(MOST_ADJECTIVES + 1).take_while(|word| !ASSERTING.has(word));
        let skipped = noun_phrase.into_iter().position(|word| ARTICLES.has(word)).unwrap_or(0);
        opens_with_verb.or_else(|| before().skip(skipped).find(|word| !ARTICLES.has(word) && !LINKING.has(word)))
    }

    /// The part of its clause that stands before the phrase.
    fn before(&self) -> &'a str {
        let mut before = self.reach_before();
        for boundary in [". ", ", ", "; ", ": ", "! ", " - ", "–", "—", "\n", "(", "["] {
            before = before.rsplit(boundary).next().unwrap_or_default();
        }
        before
    }

    fn reach_before(&self) -> &'a str {
        &self.text[self.text.floor_char_boundary(self.range.start.saturating_sub(REACH))..self.range.start]
    }

    fn after(&self) -> &'a str {
        &self.text[self.range.end..self.text.floor_char_boundary(self.range.end + REACH)]
    }
}
