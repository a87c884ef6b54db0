//! What the attributions of all of a note's paragraphs say together.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::attribution::{Attribution, Credited};
use super::entry::Entry;
use crate::model::{Author, Diagnostic, Reference, Topic};
use crate::parse::markdown::Markdown;
use crate::parse::rules::credit::Credit;

#[derive(Default)]
pub struct Facts<'a> {
    /// The attribution at the end of each paragraph, as written.
    pub attributions: SmallVec<[&'a str; 2]>,
    paragraphs: SmallVec<[&'a Attribution; 2]>,
}

impl<'a> Facts<'a> {
    pub fn of(markdown: &Markdown, entry: &'a Entry, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut facts = Self::default();
        entry.each_text(&mut |node, line, attribution| {
            facts.paragraphs.push(attribution);
            let written = &line.text[attribution.own_text.end..];
            if !written.is_empty() {
                facts.attributions.push(written);
            }
            for mismatch in &attribution.mismatches {
                let message = format!("a link shows #{} but leads to #{}", mismatch.shown, mismatch.linked);
                let hint = "correct one of the two; the address is the one that counts";
                warnings.push(Diagnostic::new(message, hint).at(markdown.position(node.span.start)));
            }
        });
        facts
    }

    /// False where the pull requests were only met in a sentence.
    pub fn is_attributed(&self) -> bool {
        self.paragraphs.iter().any(|paragraph| !paragraph.prs.is_empty())
    }

    pub fn prs(&self) -> Vec<Reference> {
        let is_attributed = self.is_attributed();
        let prs = self.paragraphs.iter().flat_map(|it| if is_attributed { &it.prs[..] } else { &it.cited[..] });
        distinct(prs, |pr| (&pr.repo, &pr.label))
    }

    /// Issues and commits. A number among `prs` is no issue.
    pub fn references(&self, prs: &[Reference]) -> Vec<Reference> {
        let attributed = self.paragraphs.iter().flat_map(|paragraph| &paragraph.others);
        let cited = self.paragraphs.iter().flat_map(|paragraph| &paragraph.cited_issues);
        let has_cited = cited.clone().next().is_some();
        let pulls: FxHashSet<u64> = prs.iter().filter(|_| has_cited).map(|pr| pr.number).collect();
        distinct(attributed.chain(cited.filter(|issue| !pulls.contains(&issue.number))), |reference| &reference.label)
    }

    pub fn sigs(&self) -> impl Iterator<Item = &Topic> {
        self.paragraphs.iter().flat_map(|paragraph| &paragraph.sigs)
    }

    pub fn authors(&self) -> Vec<Author> {
        let credited = self.people().filter(|person| person.answer.value != Credit::None);
        distinct(credited.map(|person| &person.author), |author| author.name.to_lowercase())
    }

    /// Authors and reporters. Those who count only for want of an author are left out if there is one.
    pub fn people(&self) -> impl Iterator<Item = &Credited> {
        let has_author = self.paragraphs.iter().any(|paragraph| paragraph.has_author());
        let people = self.paragraphs.iter().flat_map(|paragraph| &paragraph.people);
        people.filter(move |person| !has_author || person.answer.value != Credit::Fallback)
    }
}

/// A copy of the first item of each key, in a list with no room to spare.
pub fn distinct<'a, T: Clone + 'a, K: Hash + Eq>(
    items: impl Iterator<Item = &'a T>,
    key: impl Fn(&'a T) -> K,
) -> Vec<T> {
    let mut kept: SmallVec<[&T; 4]> = SmallVec::new();
    items.for_each(|item| kept.push(item));
    match kept[..] {
        [] => Vec::new(),
        [only] => vec![only.clone()],
        _ => {
            let mut seen = FxHashSet::with_capacity_and_hasher(kept.len(), Default::default());
            kept.retain(|item| seen.insert(key(item)));
            kept.into_iter().cloned().collect()
        }
    }
}
