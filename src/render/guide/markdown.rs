//! An upgrade guide as markdown, to read in a terminal or paste into a ticket.
//!
//! The page lays it out again in browser/upgrade/parts.js, and a browser test holds its copy to this text.

use std::collections::BTreeMap;

use super::snippets;
use crate::link::guide::{Effect, GuidePart};
use crate::link::{Catalog, Guide};
use crate::model::escape_markdown;
use crate::render::json::version;
use crate::uses::{Affected, Uses};

const TASK: &str = "- [ ]";
const BULLET: &str = "-";
const MOST_LOCATIONS: usize = 10;

/// `now` is a time such as `2024-01-15T09:30:00Z`.
pub fn guide_markdown(catalog: &Catalog, guide: &Guide, uses: Option<&Uses>, now: &str) -> String {
    let mut by_part: BTreeMap<GuidePart, Vec<usize>> = BTreeMap::new();
    guide.new.iter().for_each(|note| by_part.entry(catalog.guide_part(*note)).or_default().push(*note));
    let mut writer = Writer { catalog, guide, by_part, blocks: Vec::new() };
    writer.opening(now);
    uses.into_iter().for_each(|uses| writer.affected(uses));
    writer.checklists();
    writer.other_lists();
    writer.blocks.retain(|block| !block.is_empty());
    writer.blocks.join("\n\n") + "\n"
}

struct Writer<'a> {
    catalog: &'a Catalog,
    guide: &'a Guide<'a>,
    by_part: BTreeMap<GuidePart, Vec<usize>>,
    blocks: Vec<String>,
}

impl Writer<'_> {
    fn opening(&mut self, now: &str) {
        let (catalog, guide) = (self.catalog, self.guide);
        let (product, from, to) =
            (escape_markdown(catalog.product_of(guide.to)), version(catalog, guide.from), version(catalog, guide.to));
        self.blocks.push(format!("# Upgrading {product} from {from} to {to}"));
        let path: Vec<&str> = guide.path.iter().map(|release| version(catalog, *release)).collect();
        self.blocks.push(if path.is_empty() {
            "These are the same release.".into()
        } else {
            format!("Releases on the way: {}.", path.join(", "))
        });
        if let Some(date) = guide.end_of_life.map(|date| date.to_string()) {
            let series = self.series_of(guide.to);
            // A month such as `2024-01` has passed only in February.
            self.blocks.push(if date.as_str() < &now[..date.len()] {
                format!("**Support for {series} ended on {date}. Choose a newer target if you can.**")
            } else {
                format!("Support for {series} ends on {date}.")
            });
        }
        if !guide.gaps.is_empty() {
            let remark =
                format!("This guide may be incomplete. There are no notes here for {}.", guide.gaps.join(", "));
            self.section("Gaps in the record", &remark, vec![]);
        }
    }

    fn affected(&mut self, uses: &Uses) {
        let verdict = if uses.affected.is_empty() {
            "No name in your files is removed, renamed, deprecated or changed on the way."
        } else {
            "This upgrade touches these names in your files."
        };
        let remark =
            format!("{verdict} Many notes name nothing, so read the checklists too. Files read: {}.", uses.files_read);
        let names = uses.affected.iter().flat_map(|affected| self.affected_name(affected)).collect();
        self.section("In your files", &remark, names);
    }

    fn affected_name(&self, Affected { impact, found, .. }: &Affected) -> [String; 4] {
        let effect = match impact.effect {
            Effect::Removed => "Removed",
            Effect::Due => "Due for removal",
            Effect::Renamed => "Renamed",
            Effect::Elsewhere => "Removed or renamed elsewhere",
            Effect::Deprecated => "Deprecated",
            Effect::Changed => "Changed",
            Effect::Action => "Action required",
            Effect::MayBreak => "May break",
        };
        let shown = found.iter().take(MOST_LOCATIONS);
        let mut places: Vec<String> = shown.map(|place| code(&format!("{}:{}", place.file, place.line))).collect();
        if found.len() > MOST_LOCATIONS {
            places.push(format!("and {} more", found.len() - MOST_LOCATIONS));
        }
        let owners: Vec<String> = impact.owners.iter().map(|owner| code(owner)).collect();
        let doubt = format!("The notes say this of {}, which these files do not name.", owners.join(", "));
        [
            format!("### {effect}: {}", code(&self.catalog.names[impact.name].name)),
            places.join(", "),
            if impact.effect == Effect::Elsewhere { doubt } else { String::new() },
            self.list(BULLET, &impact.notes),
        ]
    }

    fn checklists(&mut self) {
        let (catalog, guide) = (self.catalog, self.guide);
        if !guide.own_guides.is_empty() {
            let links: Vec<String> = guide.own_guides.iter().map(|own| snippets::own_guide(catalog, own)).collect();
            self.section("The project’s own guides", "", vec![links.join("\n")]);
        }
        let (actions, may_break) = (self.notes_of(GuidePart::Action), self.notes_of(GuidePart::MayBreak));
        let remark = match (actions.is_empty() && guide.skipped.is_empty(), may_break.is_empty()) {
            (true, true) => "No note on the way is marked as needing action.",
            (true, false) => {
                "No note on the way is marked as needing action, but there are changes that may break something."
            }
            (false, _) => "",
        };
        let (action_steps, may_break_steps) = (self.steps(actions, true), self.steps(may_break, false));
        if !remark.is_empty() || !action_steps.is_empty() {
            self.section("Action required", remark, action_steps);
        }
        self.listed(
            "Only in prereleases and patches on the way",
            "No later release repeats these warnings. They may have been taken back, or just left out.",
            TASK,
            &guide.skipped,
        );
        if !may_break_steps.is_empty() {
            let remark = "The authors did not mark these. Each shows the words that suggest a break.";
            self.section("May break", remark, may_break_steps);
        }
        self.listed(
            "Removals that fall due",
            "Earlier releases announced these for a version on the way.",
            TASK,
            &guide.due,
        );
    }

    fn other_lists(&mut self) {
        let (catalog, guide) = (self.catalog, self.guide);
        self.part("Known issues", GuidePart::KnownIssue);
        self.part("Security", GuidePart::Security);
        self.later();
        self.part("Removals and deprecations", GuidePart::Removal);
        self.part("Other changes", GuidePart::Other);
        self.dependencies();
        let remark = "The final release says these in other words, which are above.";
        self.listed("Earlier wordings from prereleases", remark, BULLET, &guide.superseded);
        let already = format!("Already in {} ({})", version(catalog, guide.from), guide.already.len());
        self.listed(&already, "", BULLET, &guide.already);
    }

    fn later(&mut self) {
        let (catalog, guide) = (self.catalog, self.guide);
        if guide.newest_patch.is_none() && guide.later.is_empty() && guide.remarks.is_empty() {
            return;
        }
        let newest = guide
            .newest_patch
            .map(|patch| format!("The newest release of this series is {}.", version(catalog, patch)));
        let leads = guide.remarks.iter().map(|release| snippets::lead(catalog, *release));
        let content = leads.chain([self.list(BULLET, &guide.later)]).collect();
        self.section(&format!("Only after {}", version(catalog, guide.to)), &newest.unwrap_or_default(), content);
    }

    fn dependencies(&mut self) {
        let (moves, note_count) = (&self.guide.dependencies, self.notes_of(GuidePart::Dependency).len());
        if moves.is_empty() && note_count == 0 {
            return;
        }
        let cell = |version: Option<&str>, absent: &str| match version {
            None => absent.to_owned(),
            Some("") => "?".to_owned(),
            Some(version) => escape_markdown(version),
        };
        let rows = moves.iter().map(|step| {
            format!(
                "\n| {} | {} | {} |",
                escape_markdown(step.name),
                cell(step.from, "(new)"),
                cell(step.to, "(removed)")
            )
        });
        let table = format!("| Dependency | From | To |\n| --- | --- | --- |{}", rows.collect::<String>());
        let remark = format!("Net changes over the whole upgrade. Notes that say no more than this: {note_count}.");
        self.section("Dependencies", &remark, if moves.is_empty() { vec![] } else { vec![table] });
    }

    /// A checklist for each series on the path.
    fn steps(&self, mut notes: &[usize], with_leads: bool) -> Vec<String> {
        let catalog = self.catalog;
        let mut blocks = Vec::new();
        for step in self.guide.path.chunk_by(|a, b| catalog.releases[*a].series == catalog.releases[*b].series) {
            let end = catalog.releases[step[step.len() - 1]].notes.end;
            let (tasks, rest) = notes.split_at(notes.partition_point(|note| *note < end));
            notes = rest;
            let leads = step.iter().filter(|_| with_leads).map(|release| snippets::lead(catalog, *release));
            let content: Vec<String> =
                leads.chain([self.list(TASK, tasks)]).filter(|block| !block.is_empty()).collect();
            if !content.is_empty() {
                blocks.push(format!("### To {}", self.series_of(step[0])));
                blocks.extend(content);
            }
        }
        blocks
    }

    fn series_of(&self, release: usize) -> &str {
        self.catalog.releases[release].series.map_or("the next release", |series| &self.catalog.series[series].name)
    }

    fn notes_of(&self, part: GuidePart) -> &[usize] {
        self.by_part.get(&part).map_or(&[], Vec::as_slice)
    }

    fn part(&mut self, title: &str, part: GuidePart) {
        let notes = self.by_part.remove(&part).unwrap_or_default();
        self.listed(title, "", BULLET, &notes);
    }

    /// A section that is one list, unless the list is empty.
    fn listed(&mut self, title: &str, remark: &str, bullet: &str, notes: &[usize]) {
        if !notes.is_empty() {
            self.section(title, remark, vec![self.list(bullet, notes)]);
        }
    }

    fn section(&mut self, title: &str, remark: &str, content: Vec<String>) {
        self.blocks.extend([format!("## {title}"), remark.to_owned()]);
        self.blocks.extend(content);
    }

    fn list(&self, bullet: &str, notes: &[usize]) -> String {
        let item = |note: &usize| {
            format!(
                "{bullet} **{}**{}",
                self.catalog.release_of(*note).content.version,
                snippets::item(self.catalog, *note)
            )
        };
        notes.iter().map(item).collect::<Vec<_>>().join("\n")
    }
}

/// In code font, or as plain text where it would end the code span.
fn code(text: &str) -> String {
    if text.contains(['`', '\n']) { escape_markdown(text) } else { format!("`{text}`") }
}
