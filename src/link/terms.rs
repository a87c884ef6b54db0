//! The values of each facet, such as its authors or SIGs: which there are, and which each note has.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Catalog, Facet, Indexes};
use crate::model::{Diagnostic, Kind, TopicSource};

/// A prefix such as `agent:` is a component if several notes have it. Below this many notes, one use is enough for a
/// prefix that looks like a program's name.
const FEW_NOTES: usize = 200;
/// From this many notes on, a prefix needs three uses, as two may be chance.
const MANY_NOTES: usize = 5000;

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub facet: Facet,
    /// In lower case, with hyphens for spaces.
    pub key: CompactString,
    /// The spelling that the files use most.
    pub name: CompactString,
    /// For an author, whether the name is a handle on the forge.
    pub is_handle: bool,
    /// Ascending, so oldest first.
    pub changes: Vec<usize>,
    /// For an advisory, the releases whose prose names it, ascending.
    pub in_prose: Vec<usize>,
}

impl Term {
    /// As it is shown: `@ana`, `Ana Lee` or `Node`.
    pub fn label(&self) -> Cow<'_, str> {
        if self.is_handle { format!("@{}", self.name).into() } else { self.name.as_str().into() }
    }
}

/// One way of writing a name, in one kind of place.
struct Spelling<'a> {
    text: &'a str,
    usage: Usage,
    uses: usize,
    /// Up to three different notes that it is the prefix of.
    wordings: SmallVec<[u64; 3]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    Handle,
    Person,
    Cve,
    Proposal,
    Topic(TopicSource),
}

impl Spelling<'_> {
    /// `None` for a heading or a prefix, which is a SIG if another note calls it one, and else a component.
    fn facet(&self) -> Option<Facet> {
        match self.usage {
            Usage::Handle | Usage::Person => Some(Facet::Author),
            Usage::Proposal => Some(Facet::Proposal),
            Usage::Cve => Some(Facet::Cve),
            Usage::Topic(TopicSource::Sig) => Some(Facet::Sig),
            Usage::Topic(TopicSource::Component) => Some(Facet::Component),
            Usage::Topic(_) => None,
        }
    }
}

/// The spellings of one term: the index of each, and its text after the config's aliases.
type Group<'a> = SmallVec<[(usize, &'a str); 2]>;

/// All terms, and those of each note.
pub fn index(catalog: &Catalog) -> (Vec<Term>, Vec<Indexes>) {
    let (mut spellings, mut of_notes) = spellings(catalog);
    // Each release whose prose names an advisory, with the spelling of that.
    let mut in_prose = Vec::new();
    for (release, linked) in catalog.releases.iter().enumerate() {
        for advisory in linked.content.prose().flat_map(|(_, prose)| &prose.conclusions.advisories) {
            in_prose.push((release, spellings.len()));
            spellings.push(Spelling { text: &advisory.id, usage: Usage::Cve, uses: 1, wordings: SmallVec::new() });
        }
    }
    let aliases = &catalog.project.config.aliases;
    let tables = [&aliases.authors, &aliases.sigs, &aliases.components];
    let tables = tables.map(|table| {
        table.iter().map(|(from, to)| (key(from), to.trim_start_matches('@'))).collect::<FxHashMap<_, _>>()
    });
    let named = |facet: Facet, text| -> &str {
        tables
            .get(facet as usize)
            .filter(|table| !table.is_empty())
            .and_then(|table| table.get(&key(text)))
            .map_or(text, |name| *name)
    };

    // Spellings that differ only in case are one term, and for SIGs and components also in spaces and hyphens.
    let mut groups: FxHashMap<(Facet, CompactString), Group> = FxHashMap::default();
    let (sure, unsure): (Vec<_>, Vec<_>) =
        spellings.iter().enumerate().partition(|(_, spelling)| spelling.facet().is_some());
    for (index, spelling) in sure.into_iter().chain(unsure) {
        let is_sig = || groups.contains_key(&(Facet::Sig, squeezed(named(Facet::Sig, spelling.text))));
        let facet = spelling.facet().unwrap_or_else(|| if is_sig() { Facet::Sig } else { Facet::Component });
        if facet == Facet::Component && spelling.usage == Usage::Topic(TopicSource::Distant) {
            continue;
        }
        let name = named(facet, spelling.text);
        let group = if matches!(facet, Facet::Sig | Facet::Component) { squeezed(name) } else { key(name) };
        groups.entry((facet, group)).or_default().push((index, name));
    }
    groups.retain(|(facet, _), group| {
        *facet != Facet::Component
            || is_component(group.iter().map(|(index, _)| &spellings[*index]), catalog.notes.len())
    });

    let commonest = |group: &Group| {
        // A SIG's name is a title, so `SIG-ibmcloud` gives way to `SIG IBM Cloud`.
        let is_title = |index: usize| {
            spellings[index].facet() == Some(Facet::Sig) && spellings[index].text.contains(char::is_uppercase)
        };
        let best = group.iter().max_by_key(|(index, name)| {
            (
                spellings[*index].usage == Usage::Handle,
                is_title(*index),
                spellings[*index].facet() == Some(Facet::Sig),
                spellings[*index].uses,
                name,
            )
        });
        best.map_or_else(CompactString::default, |(_, name)| CompactString::new(name))
    };
    let mut terms: Vec<_> = groups.into_iter().map(|((facet, _), group)| (facet, commonest(&group), group)).collect();
    terms.sort_by_cached_key(|(facet, name, _)| (*facet, key(name)));
    let mut term_of = vec![usize::MAX; spellings.len()];
    for (term, (.., group)) in terms.iter().enumerate() {
        group.iter().for_each(|(spelling, _)| term_of[*spelling] = term);
    }
    for terms in &mut of_notes {
        let mut kept = 0;
        for place in 0..terms.len() {
            let term = term_of[terms[place]];
            if term != usize::MAX && !terms[..kept].contains(&term) {
                terms[kept] = term;
                kept += 1;
            }
        }
        terms.truncate(kept);
    }
    let term = |(facet, name, group): (Facet, CompactString, Group)| {
        // An alias may turn a person's name into a handle, or a handle into a name.
        let is_handle = |(index, name): &(usize, &str)| match spellings[*index].text == *name {
            true => spellings[*index].usage == Usage::Handle,
            false => facet == Facet::Author && !name.contains(' '),
        };
        Term { facet, key: key(&name), is_handle: group.iter().any(is_handle), name, changes: vec![], in_prose: vec![] }
    };
    let mut terms: Vec<Term> = terms.into_iter().map(term).collect();
    for (release, spelling) in in_prose {
        let releases = &mut terms[term_of[spelling]].in_prose;
        releases.extend((releases.last() != Some(&release)).then_some(release));
    }
    (terms, of_notes)
}

/// Every spelling of a name, and those of each note.
fn spellings(catalog: &Catalog) -> (Vec<Spelling<'_>>, Vec<Indexes>) {
    let mut spellings: Vec<Spelling> = Vec::new();
    let mut indexes: FxHashMap<(&str, Usage), usize> = FxHashMap::default();
    let mut of_notes = Vec::with_capacity(catalog.notes.len());
    for note in catalog.read_notes() {
        let authors = note
            .authors
            .iter()
            .map(|author| (author.name.as_str(), if author.is_handle { Usage::Handle } else { Usage::Person }));
        let proposals = note.proposals.iter().map(|proposal| (proposal.id.as_str(), Usage::Proposal));
        let topics = note.topics.iter().map(|topic| (&*topic.name, Usage::Topic(topic.source)));
        let cves = note.cves().map(|cve| (cve, Usage::Cve));
        let mut used = Indexes::new();
        authors.chain(topics).chain(cves).chain(proposals).for_each(|(text, usage)| {
            let index = *indexes.entry((text, usage)).or_insert(spellings.len());
            if index == spellings.len() {
                spellings.push(Spelling { text, usage, uses: 0, wordings: SmallVec::new() });
            }
            let spelling = &mut spellings[index];
            spelling.uses += 1;
            if spelling.facet().is_none() && spelling.wordings.len() < 3 && !spelling.wordings.contains(&note.wording) {
                spelling.wordings.push(note.wording);
            }
            used.push(index);
        });
        of_notes.push(used);
    }
    (spellings, of_notes)
}

fn is_component<'a>(spellings: impl Iterator<Item = &'a Spelling<'a>> + Clone, note_count: usize) -> bool {
    let mut wordings: Vec<u64> = spellings.clone().flat_map(|spelling| spelling.wordings.iter().copied()).collect();
    wordings.sort_unstable();
    wordings.dedup();
    let is_identifier = |spelling: &Spelling| !spelling.text.contains(|c: char| c.is_uppercase() || c == ' ');
    wordings.len() >= if note_count < MANY_NOTES { 2 } else { 3 }
        || spellings.into_iter().any(|spelling| {
            matches!(spelling.usage, Usage::Topic(TopicSource::Heading | TopicSource::Component))
                || (note_count < FEW_NOTES && is_identifier(spelling))
        })
}

fn key(name: &str) -> CompactString {
    let key = CompactString::from_str_to_lowercase(name.trim_start_matches('@'));
    if key.contains(' ') { key.replace(' ', "-").into() } else { key }
}

/// The same for `Cloud Provider`, `cloud-providers` and `CloudProvider`.
fn squeezed(name: &str) -> CompactString {
    let mut squeezed = CompactString::from_str_to_lowercase(name);
    squeezed.retain(|c| !matches!(c, ' ' | '-' | '_'));
    if squeezed.len() > 5 && squeezed.ends_with('s') {
        squeezed.pop();
    }
    squeezed
}

/// Adds a term for each kind that any change has, and lists each term's changes.
pub fn list_changes(catalog: &mut Catalog) {
    let terms = Arc::make_mut(&mut catalog.terms);
    let mut of_kinds = Kind::ALL.map(|_| Vec::new());
    for (index, change) in catalog.changes.iter().enumerate() {
        change.terms.iter().for_each(|term| terms[*term].changes.push(index));
        of_kinds[change.kind as usize].push(index);
        // A fix that names a CVE is a security change too.
        if change.has_cve && change.kind != Kind::Security {
            of_kinds[Kind::Security as usize].push(index);
        }
    }
    let kinds = Kind::ALL.into_iter().zip(of_kinds).filter(|(_, changes)| !changes.is_empty());
    terms.extend(kinds.map(|(kind, changes)| Term {
        facet: Facet::Kind,
        key: kind.key().into(),
        name: kind.name().into(),
        is_handle: false,
        changes,
        in_prose: Vec::new(),
    }));
}

/// A rare SIG that is one or two keystrokes from a common one.
pub fn misspelt_sigs(catalog: &Catalog) -> impl Iterator<Item = Diagnostic> {
    let sigs = &catalog.terms[catalog.terms_of(Facet::Sig)];
    let common: Vec<&Term> = sigs.iter().filter(|sig| sig.changes.len() > 1).take(200).collect();
    sigs.iter().filter(|sig| sig.changes.len() <= 2 && sig.key.len() > 3).filter_map(move |sig| {
        let is_near = |other: &&&Term| {
            other.changes.len() > sig.changes.len()
                && strsim::damerau_levenshtein(&sig.key, &other.key) <= 1 + sig.key.len() / 8
        };
        let meant = common.iter().find(is_near)?;
        let hint =
            format!("correct it, or add \"{}\" = \"{}\" under [aliases.sigs] in changebook.toml", sig.name, meant.name);
        let problem = Diagnostic::new(format!("SIG {} may be a misspelling of SIG {}", sig.name, meant.name), hint);
        Some(problem.at(catalog.note(catalog.changes[*sig.changes.first()?].shown).source.clone()))
    })
}

impl Catalog {
    pub fn terms_of(&self, facet: Facet) -> Range<usize> {
        self.terms.partition_point(|term| term.facet < facet)..self.terms.partition_point(|term| term.facet <= facet)
    }

    pub fn find_author(&self, handle: &str) -> Option<usize> {
        let authors = self.terms_of(Facet::Author);
        let key = key(handle);
        self.terms[authors.clone()].binary_search_by(|term| term.key.cmp(&key)).ok().map(|index| authors.start + index)
    }

    /// Those of `terms` that are of one facet.
    pub fn only<'a>(&'a self, facet: Facet, terms: &'a [usize]) -> impl Iterator<Item = usize> {
        terms.iter().copied().filter(move |term| self.terms[*term].facet == facet)
    }
}
