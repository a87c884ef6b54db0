//! What changes between two releases. The upgrade page combines the same facts in the same way.

mod dependencies;
mod due;
mod ends;
mod gaps;
mod impacts;
mod outdated;
mod own_guides;
mod parts;
mod window;

use std::collections::BTreeMap;

pub use dependencies::says_only_moves;
pub use due::Announcement;
pub use impacts::{Effect, Impact};
pub use outdated::{Outcome, OutdatedWarning};
pub use own_guides::OwnGuide;
pub use parts::{GUIDE_PARTS, GuidePart, PartInfo, PartShape};
use rustc_hash::FxHashSet;
pub use window::Window;

use crate::link::likeness::is_weighty;
use crate::link::{Catalog, Group, Indexes, sorted_set};
use crate::model::{Date, Kind, Move, Result, Status};

/// All numbers are indexes into the catalog. Each list of notes has one note for each change, oldest release first.
/// A "warning" is a note that needs action or may break something.
pub struct Guide<'a> {
    pub from: usize,
    pub to: usize,
    /// What was asked for in place of `from` and of `to`, where that is a range or a version without notes.
    pub asked: [Option<String>; 2],
    /// The releases to go through, oldest first.
    pub path: Vec<usize>,
    /// Series and releases on the way that have no notes here.
    pub gaps: Vec<String>,
    /// The project's own upgrade guides that apply.
    pub own_guides: Vec<OwnGuide<'a>>,
    /// The notes on the way that the reader does not have yet.
    pub new: Vec<usize>,
    /// What the reader has already, by a backport.
    pub already: Vec<usize>,
    /// Security and action notes after the target, in its series.
    pub later: Vec<usize>,
    /// Warnings of prereleases and patches on the way that no later release repeats.
    pub skipped: Vec<usize>,
    /// Warnings of prereleases that their final release gives in other words.
    pub superseded: Vec<usize>,
    /// Notes from before the range that announce a removal within it.
    pub due: Vec<usize>,
    /// How each dependency differs between the two ends of the upgrade.
    pub dependencies: Vec<Move>,
    /// Later releases of the series whose opening prose names the target, as "do not use 1.2.0" does.
    pub remarks: Vec<usize>,
    /// The newest final release after the target in its series.
    pub newest_patch: Option<usize>,
    /// When support for the target's series ends.
    pub end_of_life: Option<Date>,
}

impl Catalog {
    pub fn upgrade(&self, from: &str, to: &str, package: Option<&str>) -> Result<Guide<'_>> {
        let ends::Ends { from, to, asked } = self.ends(from, to, package)?;
        let path = self.path(from, to);
        let (already, on_path): (Vec<_>, Vec<_>) =
            self.one_note_per_change(&path).into_iter().partition(|note| self.is_known_at(*note, from));

        let outdated = self.outdated_warnings();
        let (mut new, mut superseded, mut skipped) = (Vec::new(), Vec::new(), self.bypassed_actions(from, to, &path));
        for note in on_path {
            let warning = outdated.get(&note).filter(|warning| path.binary_search(&warning.final_release).is_ok());
            match warning.map(|warning| warning.outcome) {
                Some(Outcome::Reworded) => superseded.push(note),
                Some(Outcome::LeftOut) => skipped.push(note),
                None => new.push(note),
            }
        }
        skipped.sort_unstable();

        let series = self.releases[to].series.map(|series| &self.series[series]);
        let after: Vec<usize> = (to + 1..series.map_or(to, |series| series.releases.end))
            .filter(|release| self.releases[*release].status != Status::Unreleased)
            .collect();
        let mut later = self.one_note_per_change(&after);
        later.retain(|note| self.change_of(*note).group() <= Group::Security && !self.is_known_at(*note, to));

        let mut announcements = self.announcements();
        announcements.retain(|announcement| announcement.window.is_crossed(from, to));
        let gaps = self.gaps().into_iter().filter(|gap| from < gap.next_release && gap.next_release <= to);
        Ok(Guide {
            from,
            to,
            asked,
            gaps: gaps.map(|gap| gap.name).collect(),
            own_guides: self.own_guides().into_iter().filter(|own| own.window.is_crossed(from, to)).collect(),
            due: self.announced_before(from, &announcements, &new),
            dependencies: self.net_moves(from, &path),
            remarks: after.iter().copied().filter(|release| self.remarks_on(*release).contains(&to)).collect(),
            newest_patch: after.iter().copied().rfind(|release| self.releases[*release].status == Status::Final),
            end_of_life: series.and_then(|series| series.end_of_life),
            path,
            new,
            already,
            later,
            skipped,
            superseded,
        })
    }

    /// Where a new change is listed. It goes in the first that fits.
    pub fn guide_part(&self, note: usize) -> GuidePart {
        let change = self.change_of(note);
        match change.kind {
            _ if change.action_required => GuidePart::Action,
            _ if change.may_break.is_some() => GuidePart::MayBreak,
            Kind::KnownIssue => GuidePart::KnownIssues,
            _ if change.is_security() => GuidePart::Security,
            _ if dependencies::says_only_moves(self.note(note)) => GuidePart::Dependencies,
            Kind::Removal | Kind::Deprecation => GuidePart::Removal,
            _ => GuidePart::Rest,
        }
    }

    /// The name of the release's package, or else of the project.
    pub fn product_of(&self, release: usize) -> &str {
        self.releases[release].content.package.as_ref().unwrap_or(&self.title)
    }

    /// Whether someone who runs `release` has been told what `note` says.
    fn is_known_at(&self, note: usize, release: usize) -> bool {
        self.releases_saying(note).any(|other| self.releases[other].leads_to(&self.releases[release]))
    }

    /// Action notes of releases that the path skips. If 1.1.0 follows 1.0.0 directly, 1.1.0-rc.1 is such a release.
    fn bypassed_actions(&self, from: usize, to: usize, path: &[usize]) -> Vec<usize> {
        let is_bypassed = |release: &usize| {
            let next = path[path.partition_point(|other| other < release)];
            next != *release
                && self.releases[next].series == self.releases[*release].series
                && !self.releases[*release].leads_to(&self.releases[from])
        };
        let is_on_path = |note: usize| {
            self.change_of(note).notes.iter().any(|other| path.binary_search(&self.notes[*other].release).is_ok())
        };
        let mut notes = self.one_note_per_change(&(from + 1..to).filter(is_bypassed).collect::<Vec<_>>());
        notes.retain(|note| {
            self.change_of(*note).action_required && !is_on_path(*note) && !self.is_known_at(*note, from)
        });
        notes
    }

    /// The notes up to `from` that announce a removal: the last of each change, unless `new` lists that change anyway.
    fn announced_before(&self, from: usize, announcements: &[Announcement], new: &[usize]) -> Vec<usize> {
        let mut listed: FxHashSet<usize> = new.iter().map(|note| self.notes[*note].change).collect();
        let notes = announcements.iter().rev().map(|announcement| announcement.note);
        let earlier = notes.filter(|note| self.notes[*note].release <= from);
        sorted_set(earlier.filter(|note| listed.insert(self.notes[*note].change))).into_vec()
    }

    /// The releases to go through: `to`, every final `x.y.0` on the way, and all their predecessors, except those that
    /// `from` descends from too.
    fn path(&self, from: usize, to: usize) -> Vec<usize> {
        let mut is_on_path = vec![false; to + 1];
        for index in (self.packages[self.releases[to].package].releases.start..=to).rev() {
            let release = &self.releases[index];
            is_on_path[index] = (is_on_path[index] || index == to || (index > from && self.is_milestone(index)))
                && !release.leads_to(&self.releases[from]);
            if let Some(previous) = release.previous {
                is_on_path[previous] |= is_on_path[index];
            }
        }
        (0..=to).filter(|index| is_on_path[*index]).collect()
    }

    /// The earlier releases of its series that a release's opening prose names, as "fixes a crash of 1.2.0" does.
    pub fn remarks_on(&self, index: usize) -> Indexes {
        let release = &self.releases[index];
        let versions = release.content.lead().flat_map(|prose| &prose.conclusions.releases);
        let named = versions.filter_map(|version| self.find_release(release.content.package.as_deref(), version));
        sorted_set(named.filter(|other| *other < index && self.releases[*other].series == release.series))
    }

    /// Whether this is a final `x.y.0`, which every upgrade across it goes through.
    pub fn is_milestone(&self, release: usize) -> bool {
        self.releases[release].content.version.opens_series() && self.releases[release].is_final()
    }

    /// For each change in `releases`, its note in the first final release that has it, or else in the last prerelease.
    fn one_note_per_change(&self, releases: &[usize]) -> Vec<usize> {
        let mut chosen: BTreeMap<usize, usize> = BTreeMap::new();
        for note in releases.iter().flat_map(|release| self.first_notes(*release)) {
            let known = chosen.entry(self.notes[note].change).or_insert(note);
            if !self.release_of(*known).is_final() {
                *known = note;
            }
        }
        sorted_set(chosen.into_values()).into_vec()
    }

    /// The releases that carry the note's change. For a warning, only those that give it in the same words.
    pub fn releases_saying(&self, note: usize) -> impl Iterator<Item = usize> {
        let change = self.change_of(note);
        let is_warning = change.group() != Group::Rest || change.is_breaking() || is_weighty(self.note(note));
        let has_same_words = move |other: &&usize| !is_warning || self.note(**other).wording == self.note(note).wording;
        change.notes.iter().filter(has_same_words).map(|other| self.notes[*other].release)
    }
}
