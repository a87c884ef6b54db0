//! Subjects and objects: a list of phrases with those that hang on it, and where it ends.

use super::phrases::{Names, Phrase, Phrases};
use super::verbs::announces_removal;
use crate::parse::rules::lexicon::for_names::{Act, Form, Link, Word};

/// No more phrases than this hang on one subject or object.
const MOST_LINKS: usize = 6;

/// "The `size` argument of `open()`".
#[derive(Clone, Default)]
pub struct Part {
    pub phrase: Phrase,
    pub links: Vec<(Link, Phrase)>,
    pub end: usize,
}

impl Part {
    pub fn first_link(&self) -> Option<Link> {
        self.links.first().map(|(link, _)| *link)
    }

    /// All names that follow one of these prepositions.
    pub fn linked_by(&self, wanted: &[Link]) -> Names {
        let links = self.links.iter().filter(|(link, _)| wanted.contains(link));
        links.flat_map(|(_, phrase)| phrase.heads.iter().chain(&phrase.owners)).copied().collect()
    }
}

impl Phrases<'_, '_> {
    pub fn subject(&self, start: usize) -> Option<Part> {
        Some(self.with_links(self.list(start, usize::MAX)?, false))
    }

    pub fn object(&self, start: usize) -> Option<Part> {
        Some(self.with_links(self.own_list(start, None, true)?, true))
    }

    /// What follows a verb that has no object: "from the client in 2.0".
    pub fn links_at(&self, start: usize) -> Part {
        self.with_links(Phrase { start, end: start, ..Phrase::default() }, true)
    }

    fn with_links(&self, phrase: Phrase, follows_verb: bool) -> Part {
        let mut part = Part { end: phrase.end, phrase, links: Vec::new() };
        while let Word::Link(link) = self.tokens.word(part.end)
            && part.links.len() < MOST_LINKS
            && link != Link::Since
            && !announces_removal(self.tokens, part.end)
            && !(link == Link::To && matches!(self.tokens.word(part.end + 1), Word::Verb(_, Form::Base)))
            && let Some(phrase) = self.own_list(part.end + 1, Some(link), follows_verb)
        {
            part.end = phrase.end;
            part.links.push((link, phrase));
        }
        part
    }

    /// A list, less an end that opens something else: the `c` of "removed `a` and `c` is faster", and of
    /// "`a` to `b` and `c` to `d`".
    pub fn own_list(&self, start: usize, link: Option<Link>, follows_verb: bool) -> Option<Phrase> {
        let list = self.list(start, usize::MAX)?;
        let repeats_link = link.is_some_and(|link| link != Link::In && self.tokens.word(list.end) == Word::Link(link));
        let joint = if follows_verb && self.is_main_verb(list.end) {
            let has_article = |joint: &&usize| (1..3).any(|next| self.tokens.word(**joint + next) == Word::Article);
            let is_plural = matches!(self.tokens.text(list.end), "are" | "were" | "have");
            list.joints.iter().find(has_article).or(if is_plural { list.joints.first() } else { list.joints.last() })
        } else {
            // In "`a` from one and `b`, `c` and `d` from the other", the second list opens with its first name.
            let opens_names = |joint: &&usize| matches!(self.tokens.word(**joint + 1), Word::Name(_));
            let is_nameless =
                |joint: &&usize| !(start..**joint).any(|at| matches!(self.tokens.word(at), Word::Name(_)));
            let first = list.joints.first().filter(|_| repeats_link).filter(opens_names).filter(is_nameless);
            first.or(list.joints.last().filter(|_| repeats_link))
        };
        match joint {
            Some(joint) => self.list(start, *joint),
            None => Some(list),
        }
    }

    /// Whether a verb that needs a subject opens at `at`.
    pub fn is_main_verb(&self, at: usize) -> bool {
        match self.tokens.word(at) {
            Word::Be | Word::Have | Word::Will | Word::May | Word::Now | Word::NoLonger => true,
            word => word == Word::Verb(Act::Promote, Form::Third),
        }
    }
}
