//! The claims that a note has made so far, and what a later "it" or "the flag" may refer to.

use super::noun_groups::NounGroup;
use super::phrases::{Names, Phrase, PhraseReader};
use super::targets::{self, Role};
use super::tokens::Tokens;
use super::verbs::{Claim, Time};
use crate::model::{NameKind, Stage};
use crate::parse::rules::lexicon::for_names::{Act, Noun, Prep, Word};

/// The items of one list get no more claims than this, which keeps the work linear.
const MOST_ANNOUNCED: usize = 4;
/// "It" and "the flags" stand for no longer list than this, for the same reason.
const LONGEST_TOPIC: usize = 32;

/// Where a claim comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Verb,
    /// "The new alpha flag `--fast`".
    Adjective,
    Heading,
    /// The note gives a level to the feature that this gate guards.
    Feature,
}

pub struct NameClaim<'a> {
    pub name: usize,
    pub role: Role,
    pub source: Source,
    pub claim: Claim<'a>,
}

#[derive(Default)]
pub struct Findings<'a> {
    pub claims: Vec<NameClaim<'a>>,
    /// Each name with the noun beside it, such as "flag".
    pub nouns: Vec<(usize, Noun)>,
    /// The claims that wait for a list: "The following flags were removed:".
    pub announced: Vec<Claim<'a>>,
    /// The names that open the note with no verb, as the item of a list does.
    pub opening: Names,
    /// The levels that the note gives to anything, and the words for them.
    pub levels: Vec<(Stage, &'a str)>,
    /// The names that the note last spoke of.
    topic: Names,
    /// Something unnamed has been spoken of since, so "it" is not the topic.
    is_topic_stale: bool,
    sentences: usize,
    /// The number of the sentence that `announced` is from.
    announced_in: Option<usize>,
}

impl<'a> Findings<'a> {
    /// `at` is the punctuation that ends the clause.
    pub fn end_clause(&mut self, tokens: &Tokens, at: usize) {
        if tokens.word(at) != Word::Stop || tokens.before(at) == Word::Stop {
            return;
        }
        // "Use these instead:" opens another list, where "client:" only parts the same one.
        let opens_list = tokens.before(at) == Word::Colon && tokens.before(at.saturating_sub(2)) != Word::Stop;
        if opens_list && self.announced_in != Some(self.sentences) {
            self.announced.clear();
        }
        self.sentences += 1;
    }

    pub fn describe_all(&mut self, phrases: &PhraseReader<'a, '_>, group: &NounGroup, is_condition: bool) {
        self.describe(phrases, &group.phrase, is_condition);
        group.prep_phrases.iter().for_each(|(_, phrase)| self.describe(phrases, phrase, is_condition));
    }

    /// Takes what a phrase says of its own names: "the new alpha flag `--fast`".
    pub fn describe(&mut self, phrases: &PhraseReader<'a, '_>, phrase: &Phrase, is_condition: bool) {
        let tokens = phrases.tokens;
        let words = || tokens.span(phrase.start..phrase.end);
        let level = phrase.level.filter(|level| *level != Stage::Stable && is_feature(tokens, phrase));
        self.levels.extend(level.map(|level| (level, words())));
        if phrase.heads.is_empty() {
            return;
        }
        // "The `a` and `b` flags" share their noun, and "the `a` flag, `b` and the `c` metric" do not.
        let shared = phrase.noun.filter(|noun| phrase.called.iter().all(|(_, own)| own == noun));
        self.nouns.extend(shared.iter().flat_map(|noun| phrase.heads.iter().map(|name| (*name, *noun))));
        self.nouns.extend(phrase.called.iter().filter(|_| shared.is_none()));
        // What is to be used in place of something else need not be new in this release.
        let is_successor = match tokens.before(phrase.start) {
            Word::Prep(prep) => matches!(prep, Prep::Other | Prep::To | Prep::With),
            word => matches!(word, Word::Verb(Act::Use, _)),
        };
        let is_new = phrase.noun.is_some() && phrase.has(tokens, Word::New) && !is_condition && !is_successor;
        if is_new || phrase.level.is_some() {
            let claim = Claim { level: phrase.level, ..Claim::new(if is_new { Act::Add } else { Act::Be }, words()) };
            self.add_claim_for(&phrase.heads, &claim, Role::Target, Source::Adjective);
        }
    }

    /// What "it" would stand for, as a subject.
    pub fn pronoun_subject(&self) -> Option<NounGroup> {
        let phrase = Phrase { heads: self.topic.clone(), ..Phrase::default() };
        (!self.is_topic_stale && !self.topic.is_empty()).then(|| NounGroup { phrase, ..NounGroup::default() })
    }

    /// Puts the names that "it" or "the flag" stands for in its place.
    pub fn resolve(&mut self, phrases: &PhraseReader, mut group: NounGroup) -> NounGroup {
        let (tokens, phrase) = (phrases.tokens, &mut group.phrase);
        if tokens.word(phrase.start) == Word::Pronoun && !self.is_topic_stale {
            phrase.heads = self.topic.clone();
        } else if let Some(noun) = phrase.noun.filter(|_| group.prep_phrases.is_empty() && refers_back(tokens, phrase))
        {
            phrase.heads = self.topic.iter().copied().filter(|name| self.may_be_called(phrases, *name, noun)).collect();
            self.nouns.extend(phrase.heads.iter().filter(|_| noun == Noun::Gate).map(|name| (*name, noun)));
        }
        group
    }

    fn may_be_called(&self, phrases: &PhraseReader, name: usize, noun: Noun) -> bool {
        let spelling = &phrases.candidates[name].spelling;
        let is_capitalised = spelling.name.starts_with(char::is_uppercase);
        let recent = self.nouns.iter().rev().take(LONGEST_TOPIC);
        let called = recent.filter(|(known, _)| *known == name).map(|(_, noun)| *noun).next();
        match noun {
            _ if called == Some(noun) => true,
            Noun::Gate | Noun::Feature => is_capitalised && matches!(called, None | Some(Noun::Gate | Noun::Feature)),
            Noun::Flag => spelling.kind == NameKind::Flag || called == Some(Noun::Gate),
            Noun::Member => called.is_none() && !is_capitalised && spelling.kind != NameKind::Function,
            Noun::Metric => called.is_none() && spelling.name.contains('_'),
            Noun::Function => spelling.kind == NameKind::Function,
            _ => false,
        }
    }

    pub fn add_claim_for(&mut self, names: &[usize], claim: &Claim<'a>, role: Role, source: Source) {
        self.claims.extend(names.iter().map(|name| NameClaim { name: *name, role, source, claim: claim.clone() }));
    }

    /// Takes what a verb says of its subject or object.
    pub fn add_claim(&mut self, phrases: &PhraseReader<'a, '_>, group: &NounGroup, claim: &Claim<'a>, role: Role) {
        let phrase = &group.phrase;
        if !matches!(claim.act, Act::Use | Act::Fix) {
            self.set_topic(&phrase.heads);
        }
        if matches!(claim.time, Time::NoNews | Time::Maybe) || targets::is_housekeeping(phrases, group, claim) {
            return;
        }
        let level = claim.level.or(phrase.level.filter(|_| claim.act == Act::Add));
        let claim = &Claim { level, ..claim.clone() };
        self.note_level(claim);
        if phrase.heads.is_empty() && role == Role::Target && targets::leads_into_list(phrases.tokens, group) {
            self.announce(claim);
            // "Removed these gates from `--gates`:" leaves the flag as it is, unlike "the labels of `a` have changed".
            if !matches!(group.first_prep(), Some(Prep::Of | Prep::For)) {
                return;
            }
        }
        let (names, role) = targets::of(phrases, group, claim, role);
        self.add_claim_for(&names, claim, role, Source::Verb);
        if role == Role::ApiVersion {
            self.set_topic(&names);
        }
    }

    fn set_topic(&mut self, names: &Names) {
        self.is_topic_stale = names.is_empty() || names.len() > LONGEST_TOPIC;
        if !self.is_topic_stale {
            self.topic.clone_from(names);
        }
    }

    pub fn note_level(&mut self, claim: &Claim<'a>) {
        let is_reached = claim.time == Time::Now && !matches!(claim.act, Act::Remove | Act::Deprecate | Act::Fix);
        self.levels.extend(claim.level.filter(|_| is_reached && !claim.is_reverted).map(|level| (level, claim.words)));
    }

    pub fn announce(&mut self, claim: &Claim<'a>) {
        if self.announced_in != Some(self.sentences) {
            self.announced.clear();
        }
        self.announced_in = Some(self.sentences);
        if self.announced.len() < MOST_ANNOUNCED {
            self.announced.push(claim.clone());
        }
    }

    /// Takes names that stand with no verb, as the items of a list do.
    pub fn list_item(&mut self, phrases: &PhraseReader, group: &NounGroup) {
        for claim in self.announced.clone() {
            let (names, role) = targets::of(phrases, group, &claim, Role::Target);
            if role != Role::Owner {
                self.add_claim_for(&names, &claim, role, Source::Verb);
            }
        }
        if self.sentences == 0 && self.announced.is_empty() && self.opening.is_empty() && self.topic.is_empty() {
            self.opening.clone_from(&group.phrase.heads);
        }
    }
}

/// "An alpha feature", "beta support" and "a new alpha field `size`" tell the level of what a gate guards.
fn is_feature(tokens: &Tokens, phrase: &Phrase) -> bool {
    if !phrase.heads.is_empty() {
        let is_new = phrase.has(tokens, Word::New) || matches!(tokens.before(phrase.start), Word::Verb(Act::Add, _));
        return is_new && phrase.noun == Some(Noun::Member);
    }
    matches!(phrase.noun, Some(Noun::Feature | Noun::Member))
        || phrase.has(tokens, Word::SupportFor)
        || tokens.text(phrase.end.wrapping_sub(1)) == "support"
}

/// "The flag" and "the corresponding gates" do, where "a flag" and "the flags:" do not.
fn refers_back(tokens: &Tokens, phrase: &Phrase) -> bool {
    let is_definite = match tokens.word(phrase.start) {
        Word::Article => tokens.text(phrase.start).starts_with(['t', 'T', 'b', 'B']),
        word => matches!(word, Word::Related | Word::Noun(Noun::Gate)),
    };
    let says_no_more = |at: usize| matches!(tokens.word(at), Word::Article | Word::Related | Word::Noun(_));
    is_definite && tokens.word(phrase.end) != Word::Colon && (phrase.start..phrase.end).all(says_no_more)
}
