//! An upgrade guide as markdown, to read in a terminal or paste into a ticket.

use crate::link::{Catalog, Group, Guide};
use crate::model::Status;

pub fn guide_markdown(catalog: &Catalog, guide: &Guide) -> String {
    let version = |release: usize| &catalog.releases[release].content.version;
    let name = catalog.releases[guide.to].content.package.as_ref().unwrap_or(&catalog.title);
    let path: Vec<&str> = guide.path.iter().map(|release| version(*release).as_str()).collect();
    let mut blocks = vec![format!("# Upgrading {name} from {} to {}", version(guide.from), version(guide.to))];
    blocks.push(if path.is_empty() {
        "These are the same release.".into()
    } else {
        format!("Releases on the way: {}.", path.join(", "))
    });
    let of_group =
        |group: Group| guide.new.iter().copied().filter(move |note| catalog.change_of(*note).group() == group);

    blocks.push("## Action required".into());
    if of_group(Group::Action).next().is_none() && guide.skipped.is_empty() {
        blocks.push("No note on the way is marked as needing action.".into());
    }
    for step in guide.path.chunk_by(|a, b| catalog.releases[*a].series == catalog.releases[*b].series) {
        let leads = step.iter().filter_map(|release| lead(catalog, *release));
        let tasks = list(
            catalog,
            "- [ ] ",
            of_group(Group::Action).filter(|note| step.contains(&catalog.notes[*note].release)),
        );
        let content: Vec<String> = leads.chain(tasks).collect();
        if !content.is_empty() {
            let series =
                catalog.releases[step[0]].series.map_or("the next release", |series| &catalog.series[series].name);
            blocks.push(format!("### To {series}"));
            blocks.extend(content);
        }
    }
    let patch = guide.newest_patch.map(|patch| format!("The newest release of this series is {}.", version(patch)));
    let later: Vec<String> = patch
        .into_iter()
        .chain(guide.remarks.iter().filter_map(|release| lead(catalog, *release)))
        .chain(list(catalog, "- ", guide.later.iter().copied()))
        .collect();
    let sections = [
        ("Only in prereleases and patches on the way".into(), list(catalog, "- [ ] ", guide.skipped.iter().copied())),
        ("Security".into(), list(catalog, "- ", of_group(Group::Security))),
        (format!("Only after {}", version(guide.to)), (!later.is_empty()).then(|| later.join("\n\n"))),
        ("Removals and deprecations".into(), list(catalog, "- ", of_group(Group::Removal))),
        ("Other changes".into(), list(catalog, "- ", of_group(Group::Rest))),
        (
            format!("Already in {} ({})", version(guide.from), guide.already.len()),
            list(catalog, "- ", guide.already.iter().copied()),
        ),
    ];
    blocks
        .extend(sections.into_iter().filter_map(|(title, list): (String, _)| Some(format!("## {title}\n\n{}", list?))));
    blocks.join("\n\n") + "\n"
}

fn lead(catalog: &Catalog, index: usize) -> Option<String> {
    let release = &catalog.releases[index];
    let yanked = (release.status == Status::Yanked).then_some("This release was withdrawn.");
    let text = yanked
        .into_iter()
        .chain(release.content.lead().map(|prose| prose.text.as_str()))
        .collect::<Vec<_>>()
        .join("\n");
    // Plain text, in which `<version>` must not turn into a tag.
    (!text.is_empty())
        .then(|| format!("> **{}:** {}", release.content.version, text.replace('<', "\\<").replace('\n', "\n> ")))
}

fn list(catalog: &Catalog, bullet: &str, notes: impl Iterator<Item = usize>) -> Option<String> {
    let item = |index: usize| {
        let note = catalog.note(index);
        let context =
            note.context.as_ref().map(|context| format!("{}: ", context.replace('<', "\\<"))).unwrap_or_default();
        // A titled note's heading cannot follow the version on its line.
        let markdown = note
            .markdown
            .strip_prefix('#')
            .map(|rest| rest.trim_start_matches('#'))
            .and_then(|rest| rest.strip_prefix(' '))
            .unwrap_or(&note.markdown);
        let lines: Vec<String> = markdown.lines().map(|line| format!("  {line}").trim_end().to_owned()).collect();
        format!("{bullet}**{}** {context}{}", catalog.release_of(index).content.version, lines.join("\n").trim_start())
    };
    Some(notes.map(item).collect::<Vec<_>>().join("\n")).filter(|list| !list.is_empty())
}
