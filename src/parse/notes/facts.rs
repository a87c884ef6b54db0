//! What the attributions of all of a note's paragraphs say together.

use compact_str::CompactString;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::attribution::Credited;
use super::entry::Entry;
use crate::model::{Author, Diagnostic, Evidence, Reference, Topic, TopicSource};
use crate::parse::markdown::Markdown;
use crate::parse::rules::credit::Credit;

#[derive(Default)]
pub struct Facts<'a> {
    pub prs: Vec<Reference>,
    /// False where `prs` were only met in a sentence.
    pub is_attributed: bool,
    /// Issues and commits.
    pub references: Vec<Reference>,
    pub sigs: Vec<Topic>,
    /// The attribution at the end of each paragraph, as written.
    pub attributions: SmallVec<[&'a str; 2]>,
    people: SmallVec<[&'a Credited; 2]>,
}

impl<'a> Facts<'a> {
    pub fn of(markdown: &Markdown, entry: &'a Entry, warnings: &mut Vec<Diagnostic>) -> Self {
        let (mut facts, mut cited, mut cited_issues) = (Self::default(), Vec::new(), Vec::new());
        let sig = |name: &CompactString| Topic { name: name.clone(), source: TopicSource::Sig };
        entry.each_text(&mut |node, line, attribution| {
            facts.prs.extend_from_slice(&attribution.prs);
            cited.extend_from_slice(&attribution.cited);
            facts.references.extend_from_slice(&attribution.others);
            cited_issues.extend(&attribution.cited_issues);
            facts.people.extend(&attribution.people);
            facts.sigs.extend(attribution.sigs.iter().map(sig));
            facts.attributions.extend(Some(&line.text[attribution.own_text.end..]).filter(|text| !text.is_empty()));
            for (shown, linked) in &attribution.mismatches {
                let message = format!("a link shows #{shown} but leads to #{linked}");
                let hint = "correct one of the two; the address is the one that counts";
                warnings.push(Diagnostic::new(message, hint).at(markdown.position(node.span.start)));
            }
        });
        facts.is_attributed = !facts.prs.is_empty();
        let prs = if facts.is_attributed { facts.prs } else { cited };
        facts.prs = distinct(prs, |pr| (pr.repo.clone(), pr.label.clone()));
        if !cited_issues.is_empty() {
            let pulls: FxHashSet<u64> = facts.prs.iter().map(|pr| pr.number).collect();
            facts.references.extend(cited_issues.into_iter().filter(|issue| !pulls.contains(&issue.number)).cloned());
        }
        facts.references = distinct(facts.references, |reference| reference.label.clone());
        facts
    }

    /// The authors, and the evidence for them and against reporters.
    pub fn credits(&self) -> (Vec<Author>, impl Iterator<Item = Evidence>) {
        let has_author = self.people.iter().any(|person| person.answer.value == Credit::Author);
        let people = self.people.iter().filter(move |person| !has_author || person.answer.value != Credit::Fallback);
        let credited = people.clone().filter(|person| person.answer.value != Credit::None);
        let authors = credited.map(|person| person.author.clone()).collect();
        (distinct(authors, |author| author.name.to_lowercase()), people.map(|person| person.answer.evidence.clone()))
    }
}

/// Keeps the first item of each key.
pub fn distinct<T, K: std::hash::Hash + Eq>(mut items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    if items.len() > 1 {
        let mut seen = FxHashSet::default();
        items.retain(|item| seen.insert(key(item)));
    }
    // Nearly every list has one item, but a new vector has room for four.
    items.shrink_to_fit();
    items
}
