//! An upgrade guide as markdown, to read in a terminal or paste into a ticket.
//!
//! The page fills the same parts in browser/upgrade/parts.js, and a browser test holds its copy to this text.

use super::snippets;
use crate::link::guide::{GUIDE_PARTS, GuidePart, PartInfo, PartShape};
use crate::link::{Catalog, Guide};
use crate::model::escape_markdown;
use crate::render::json::version;
use crate::uses::Uses;

const TASK: &str = "- [ ]";
const BULLET: &str = "-";

/// `now` is a time such as `2024-01-15T09:30:00Z`.
pub fn guide_markdown(catalog: &Catalog, guide: &Guide, uses: Option<&Uses>, now: &str) -> String {
    let new = guide.new.iter().map(|note| (*note, catalog.guide_part(*note))).collect();
    let mut writer = Writer { catalog, guide, new, blocks: Vec::new() };
    writer.opening(now);
    GUIDE_PARTS.iter().for_each(|part| writer.part(part, uses));
    writer.blocks.retain(|block| !block.is_empty());
    writer.blocks.join("\n\n") + "\n"
}

struct Writer<'a> {
    catalog: &'a Catalog,
    guide: &'a Guide<'a>,
    /// Each new note with its part.
    new: Vec<(usize, GuidePart)>,
    blocks: Vec<String>,
}

impl Writer<'_> {
    fn opening(&mut self, now: &str) {
        let (catalog, guide) = (self.catalog, self.guide);
        let (product, from, to) =
            (escape_markdown(catalog.product_of(guide.to)), version(catalog, guide.from), version(catalog, guide.to));
        self.blocks.push(format!("# Upgrading {product} from {from} to {to}"));
        for (asked, (verb, used)) in guide.asked.iter().zip([("starts", from), ("ends", to)]) {
            let remark = |asked| format!("No release here is called {asked}, so this guide {verb} at {used}.");
            self.blocks.extend(asked.as_deref().map(escape_markdown).map(remark));
        }
        let path: Vec<&str> = guide.path.iter().map(|release| version(catalog, *release)).collect();
        self.blocks.push(if path.is_empty() {
            "No release with notes is on the way.".into()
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
    }

    fn part(&mut self, part: &PartInfo, uses: Option<&Uses>) {
        let (catalog, guide) = (self.catalog, self.guide);
        let notes = self.notes_of(part.id);
        let list = || self.list(if part.shape == PartShape::Checklist { TASK } else { BULLET }, &notes);
        match part.id {
            GuidePart::Gaps if !guide.gaps.is_empty() => {
                let gaps = guide.gaps.join(", ");
                let remark = format!("This guide may be incomplete. There are no notes here for {gaps}.");
                self.section(part.title, &remark, vec![]);
            }
            GuidePart::Affected => {
                uses.into_iter().for_each(|uses| self.section(part.title, "", super::uses::markdown(catalog, uses)))
            }
            GuidePart::Guides if !guide.own_guides.is_empty() => {
                let links: Vec<String> = guide.own_guides.iter().map(|own| snippets::own_guide(catalog, own)).collect();
                self.section(part.title, "", vec![links.join("\n")]);
            }
            GuidePart::Action => self.actions(part.title, &notes),
            GuidePart::Later => self.later(part.title),
            GuidePart::Dependencies => self.dependencies(part.title, notes.len()),
            _ if notes.is_empty() => {}
            GuidePart::MayBreak => self.section(part.title, part.remark, self.steps(&notes, false)),
            GuidePart::Already => {
                let title = part.title.replace("{version}", version(catalog, guide.from));
                self.section(&format!("{title} ({})", notes.len()), "", vec![list()]);
            }
            _ => self.section(part.title, part.remark, vec![list()]),
        }
    }

    fn actions(&mut self, title: &str, notes: &[usize]) {
        let remark = if !notes.is_empty() || !self.guide.skipped.is_empty() {
            ""
        } else if self.notes_of(GuidePart::MayBreak).is_empty() {
            "No note on the way is marked as needing action."
        } else {
            "No note on the way is marked as needing action, but there are changes that may break something."
        };
        let steps = self.steps(notes, true);
        if !remark.is_empty() || !steps.is_empty() {
            self.section(title, remark, steps);
        }
    }

    fn later(&mut self, title: &str) {
        let (catalog, guide) = (self.catalog, self.guide);
        if guide.newest_patch.is_none() && guide.later.is_empty() && guide.remarks.is_empty() {
            return;
        }
        let newest = guide
            .newest_patch
            .map(|patch| format!("The newest release of this series is {}.", version(catalog, patch)));
        let leads = guide.remarks.iter().map(|release| snippets::lead(catalog, *release));
        let content = leads.chain([self.list(BULLET, &guide.later)]).collect();
        self.section(&title.replace("{version}", version(catalog, guide.to)), &newest.unwrap_or_default(), content);
    }

    fn dependencies(&mut self, title: &str, note_count: usize) {
        let moves = &self.guide.dependencies;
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
                escape_markdown(&step.name),
                cell(step.from.as_deref(), "(new)"),
                cell(step.to.as_deref(), "(removed)")
            )
        });
        let table = format!("| Dependency | From | To |\n| --- | --- | --- |{}", rows.collect::<String>());
        let remark = format!("Net changes over the whole upgrade. Notes that say no more than this: {note_count}.");
        self.section(title, &remark, if moves.is_empty() { vec![] } else { vec![table] });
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

    fn notes_of(&self, part: GuidePart) -> Vec<usize> {
        let guide = self.guide;
        match part {
            GuidePart::Skipped => guide.skipped.clone(),
            GuidePart::Due => guide.due.clone(),
            GuidePart::Superseded => guide.superseded.clone(),
            GuidePart::Already => guide.already.clone(),
            _ => self.new.iter().filter(|(_, own)| *own == part).map(|(note, _)| *note).collect(),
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
