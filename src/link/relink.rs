//! Links a project again after an edit. Most saves in a preview change only words, and leave all indexes as they were.
//!
//! Linking goes by a note's [`NoteFacts`](crate::model::NoteFacts), and by whether its words are the same as another note's or
//! read like those of one about the same pull request. Where none of that changes, the indexes are kept.

use std::fmt::Debug;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::likeness::read_alike;
use super::{Catalog, LinkedRelease};
use crate::model::{Project, Result};

/// An edit of more notes than this is no typing, and checking it would take longer than linking.
const MOST_REWORDED: usize = 16;

impl Catalog {
    /// Gives the same as [`Self::link`]. `last` is the project's catalog before the edit.
    pub fn relink(project: Project, last: &Self) -> Result<Self> {
        let mut catalog = Self::of_releases(project)?;
        if !has_same_outline(&catalog, last) {
            return catalog.with_indexes();
        }
        catalog.share_indexes(last);
        catalog.amend_notes()?;
        let Some(reworded) = reworded_notes(&catalog, last) else { return Self::link(catalog.project) };
        if reworded.len() <= MOST_REWORDED && words_change_no_link(&catalog, last, &reworded) {
            return Ok(catalog);
        }
        // Words that may change a link seldom do, as when one of a backport's two notes is corrected.
        let mut catalog = Self::link(catalog.project)?;
        if catalog.indexes() == last.indexes() {
            catalog.share_indexes(last);
        }
        Ok(catalog)
    }

    fn indexes(&self) -> impl PartialEq + Debug {
        (&self.notes, &self.changes, &self.pulls, &self.terms, &self.names)
    }

    fn share_indexes(&mut self, last: &Self) {
        self.notes = Arc::clone(&last.notes);
        self.pulls = Arc::clone(&last.pulls);
        self.changes = Arc::clone(&last.changes);
        self.terms = Arc::clone(&last.terms);
        self.names = Arc::clone(&last.names);
    }
}

/// Whether the settings and the releases are the same, and each release has as many notes.
fn has_same_outline(new: &Catalog, old: &Catalog) -> bool {
    fn outline(release: &LinkedRelease) -> impl PartialEq {
        let LinkedRelease { content: _, label, package, series, date, status, previous, notes, rank, descent } =
            release;
        (label, package, series, date, status, previous, notes, rank, descent)
    }
    (&new.project.config.text, &new.repo) == (&old.project.config.text, &old.repo)
        && new.releases.iter().map(outline).eq(old.releases.iter().map(outline))
}

/// The notes whose words differ. `None` if a note differs in more than that.
fn reworded_notes(new: &Catalog, old: &Catalog) -> Option<Vec<usize>> {
    let pairs = new.releases.iter().zip(&old.releases);
    let edited = pairs.filter(|(new, old)| !Arc::ptr_eq(&new.content, &old.content));
    let of_prose =
        |release: &'_ LinkedRelease| release.content.prose().map(|(_, it)| it.conclusions.clone()).collect::<Vec<_>>();
    edited.clone().all(|(new, old)| of_prose(new) == of_prose(old)).then_some(())?;
    let mut reworded = Vec::new();
    for index in edited.flat_map(|(release, _)| release.notes.clone()) {
        let (new, old) = (new.note(index), old.note(index));
        if new.facts != old.facts {
            return None;
        }
        reworded.extend((new.text != old.text).then_some(index));
    }
    Some(reworded)
}

fn words_change_no_link(new: &Catalog, old: &Catalog, reworded: &[usize]) -> bool {
    let answers_alike = |&index: &usize| {
        let (now, before) = (new.note(index), old.note(index));
        let mut others = new.notes[index].pulls.iter().flat_map(|pull| new.pulls[*pull].notes_to_compare());
        others.all(|&other| other == index || read_alike(now, new.note(other)) == read_alike(before, old.note(other)))
    };
    reworded.is_empty() || (reworded.iter().all(answers_alike) && have_words_of_their_own(new, old, reworded))
}

/// Whether no other note has or reverts the words that one of `reworded` has now, or had before.
fn have_words_of_their_own(new: &Catalog, old: &Catalog, reworded: &[usize]) -> bool {
    let mut owners = FxHashMap::default();
    let mut wordings =
        reworded.iter().flat_map(|&index| [new, old].map(|catalog| (catalog.note(index).wording, index)));
    wordings.all(|(wording, index)| *owners.entry(wording).or_insert(index) == index)
        && new.read_notes().enumerate().all(|(index, note)| {
            let mut wordings = [note.wording].into_iter().chain(note.reverts.as_ref().map(|it| it.wording));
            wordings.all(|wording| owners.get(&wording).is_none_or(|owner| *owner == index))
        })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::model::SourceFile;
    use crate::parse::{Vocabulary, parse};

    const VERSIONS: [&str; 4] = ["2.0.0", "2.0.0-rc.1", "1.1.0", "1.0.0"];
    const WORDS: &[&str] = &[
        "Close the spool file when the agent stops",
        "Close the spool file once the agent stops",
        "Speed up the start of large fleets at night",
        "Revert \"Close the spool file when the agent stops\"",
        "Revert the change from pull/1",
        "Revert the change from pull/2",
        "Agent: close the spool",
        "Agent: open the spool",
        "Removed the `--fast` flag",
        "The help of `--fast` is shorter",
        "The help of the legacy `--fast` is shorter",
        "Deprecated `--fast`, which will be removed in 3.0",
        "Deprecated `--fast`, which will be removed in 3.0.0",
        "BREAKING: see [the guide](https://example.org/a)",
        "BREAKING: see [the guide](https://example.org/b)",
    ];
    const CREDITS: &[&str] = &["", " (#1)", " (#1)", " (#2, @ann)"];

    fn project(text: String) -> Project {
        let file = SourceFile { path: "CHANGELOG.md".into(), is_changelog: true, text, ..Default::default() };
        Project { documents: vec![Arc::new(parse(&file, &Vocabulary::default()).unwrap())], ..Project::default() }
    }

    /// Two notes for each of the versions, as far as they go.
    fn changelog(notes: &[(&str, &str)]) -> String {
        let release = |(version, notes): (&&str, &[(&str, &str)])| {
            notes.iter().fold(format!("## {version}\n"), |text, (words, credit)| format!("{text}- {words}{credit}\n"))
        };
        VERSIONS.iter().zip(notes.chunks(2)).map(release).collect()
    }

    fn indexes(catalog: &Catalog) -> String {
        format!("{:#?}", catalog.indexes())
    }

    #[test]
    fn typing_in_a_note_keeps_the_indexes() {
        let [before, after] = ["", " at night"].map(|more| project(format!("## 1.0.0\n- Fix the spool{more} (#1)")));
        let last = Catalog::link(before).unwrap();
        assert!(Arc::ptr_eq(&Catalog::relink(after, &last).unwrap().notes, &last.notes));
    }

    #[test]
    fn words_that_change_a_link_are_noticed() {
        // The notes of releases 3.0.0, 2.0.0 and 1.0.0, and what stands for the `_` before and after the edit.
        let cases = [
            (["_ (#1)", "Other", "Close the spool file (#1)"], "Speed up large fleets", "Close the spool file early"),
            (["Agent: _ the spool", "Agent: close the spool", "Other"], "open", "close"),
            (["The help of the _ `--fast` is shorter", "Removed the `--fast` flag", "Other"], "new", "legacy"),
            (
                ["Close the spool once (#1)", "Revert \"Close the spool twice\"", "Close the spool _ (#1)"],
                "now",
                "twice",
            ),
            (["Close the spool (#1)", "Revert the lock of pull_1 (#9)", "Close the spool (#1)"], " ", "/"),
        ];
        for ([third, second, first], before, after) in cases {
            let text = format!("## 3.0.0\n- {third}\n## 2.0.0\n- {second}\n## 1.0.0\n- {first}\n");
            let with = |words| project(text.replace('_', words));
            let (last, fresh) = (Catalog::link(with(before)).unwrap(), Catalog::link(with(after)).unwrap());
            assert!(indexes(&last) != indexes(&fresh), "the edit changes no link in {text}");
            assert_eq!(indexes(&Catalog::relink(with(after), &last).unwrap()), indexes(&fresh), "{text}");
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_edit_gives_the_indexes_of_a_fresh_link(
            mut notes in prop::collection::vec((select(WORDS), select(CREDITS)), 3..=8),
            edits in prop::collection::vec((any::<Index>(), -2..=2_isize, prop::option::weighted(0.1, select(CREDITS))), 1..3),
        ) {
            let last = Catalog::link(project(changelog(&notes))).unwrap();
            for (at, step, credit) in edits {
                // Neighbours in the list differ little, so that most edits change only words.
                let note = at.get_mut(&mut notes);
                let place = WORDS.iter().position(|words| *words == note.0).unwrap().saturating_add_signed(step);
                *note = (WORDS[place % WORDS.len()], credit.unwrap_or(note.1));
            }
            let (fresh, relinked) = (Catalog::link(project(changelog(&notes))), Catalog::relink(project(changelog(&notes)), &last));
            prop_assert_eq!(indexes(&relinked.unwrap()), indexes(&fresh.unwrap()));
        }
    }
}
