//! What the targets under `fuzz/` run. Each panics where a promise is broken.

use std::path::{Component, Path};
use std::sync::Arc;

use crate::import;
use crate::link::Catalog;
use crate::model::{Project, Version};
use crate::parse::{Title, Vocabulary, parse};
use crate::render::{self, Route, Site, Theme};
use crate::source::{self, Claim, Found};

/// Any bytes are either refused or become a model.
pub fn changelog(bytes: &[u8]) {
    read_as("CHANGELOG.md", bytes);
}

/// The same for reStructuredText.
pub fn rst(bytes: &[u8]) {
    read_as("CHANGELOG.rst", bytes);
}

/// The same for AsciiDoc.
pub fn asciidoc(bytes: &[u8]) {
    read_as("CHANGELOG.adoc", bytes);
}

/// The same for a file whose format must be guessed. A heading makes it likely to be read as plain text.
pub fn plain(bytes: &[u8]) {
    read_as("CHANGELOG", bytes);
    read_as("CHANGELOG", &[b"v1.0.0 (2024-01-05)\n", bytes].concat());
}

/// Each line is a note, which the rules for names and breaks read to its end.
pub fn names(text: &str) {
    let notes: String = text.lines().map(|line| format!("- {line}\n")).collect();
    let Some(catalog) = catalog("CHANGELOG.md", format!("## 2.0.0\n{notes}## 1.0.0\n").as_bytes()) else { return };
    assert!(catalog.names.iter().all(|name| !name.name.is_empty() && name.notes.len() + name.events.len() > 0));
    assert!(catalog.read_notes().all(|note| note.breaking == note.reason().is_some()));
}

/// A file's ending, a release's notes and the reader's file, parted by form feeds. Each place is a line of that file.
pub fn uses(text: &str) {
    let [ending, notes, own] = text.splitn(3, '\x0C').collect::<Vec<_>>()[..] else { return };
    let changelog = format!("# Tern changelog\n\n## 2.0.0\n{notes}\n\n## 1.0.0\n");
    let Some(catalog) = catalog("CHANGELOG.md", changelog.as_bytes()) else { return };
    let Ok(guide) = catalog.upgrade("1.0.0", "2.0.0", None) else { return };
    let ending: String = ending.chars().filter(char::is_ascii_alphanumeric).take(8).collect();
    let path = std::env::temp_dir().join(format!("own-{}.{ending}", std::process::id()));
    std::fs::write(&path, own).unwrap();
    let found = crate::uses::find(&catalog, &guide, std::slice::from_ref(&path), Path::new("")).unwrap();
    std::fs::remove_file(path).unwrap();
    assert!(found.places().all(|place| (1..=own.split('\n').count()).contains(&place.line)));
    drop((render::guide::uses::markdown(&catalog, &found), render::guide::uses::annotations(&catalog, &found)));
}

/// Saved releases are refused, or each becomes a file within the folder that reads as just that release.
pub fn forge(json: &str) {
    drop(source::forge::read_pulls(json, "pulls.json", &Default::default(), &mut Default::default()));
    for release in import::read(json, "releases.json").map_or(vec![], |saved| saved.releases) {
        let Some(id) = import::ReleaseId::of_tag(&release.tag) else { continue };
        let [name, _] = id.file_names(&release.tag);
        assert!(Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))), "{name}");
        let text = import::file_text(&release, &id);
        assert!(catalog(&name, text.as_bytes()).is_none_or(|catalog| catalog.releases.len() == 1), "{text}");
    }
}

fn read_as(path: &str, bytes: &[u8]) {
    let Some(catalog) = catalog(path, bytes) else { return };
    drop((catalog.warnings(), render::export(&catalog)));
    // An adapter keeps each line's number, so no note lies past the end of the file.
    let lines = 1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    let releases = catalog.project.documents.iter().flat_map(|document| &document.releases);
    assert!(releases.flat_map(|release| &release.notes).all(|note| note.source.line as usize <= lines + 1));
}

fn catalog(path: &str, bytes: &[u8]) -> Option<Catalog> {
    let found = Found { path: path.into(), real: "".into(), package: None, is_changelog: true, claim: Claim::Named };
    let mut text = source::decode(bytes.to_vec(), path).ok()?;
    let front = source::take_front_matter(&mut text, path).ok()?;
    let document = parse(&source::prepare(&found, (front, text)), &Vocabulary::default()).ok()?;
    Some(Catalog::link(Project { documents: vec![Arc::new(document)], ..Project::default() }).unwrap())
}

/// Any model becomes a whole site, in which no script of the input's stands. This is far slower than parsing.
pub fn site(bytes: &[u8]) {
    let Some(catalog) = catalog("CHANGELOG.md", bytes) else { return };
    let theme = Theme::compile(&source::bundled_theme("default").unwrap(), &catalog.project.config).unwrap();
    let site = Site::new(catalog, theme).unwrap();
    site.write_data(&|_, _| Ok(())).unwrap();
    for route in site.routes().filter(|route| !matches!(route, Route::File(_) | Route::NotFound)) {
        let mut page = Vec::new();
        site.render(route, &mut page).unwrap();
        assert!(!site.path(route).ends_with(".html") || !str::from_utf8(&page).unwrap().contains("<script>alert"));
    }
}

/// Each line is read as a heading, with its date, and as a version. Versions are in a total order.
pub fn headings(text: &str) {
    let titles = text.lines().filter_map(|line| Title::read(line, 2).or_else(|| Title::read(line, 1)));
    let mut versions: Vec<Version> =
        titles.flat_map(|title| title.versions).chain(text.lines().filter_map(Version::parse)).collect();
    versions.sort();
    for (index, version) in versions.iter().enumerate() {
        assert_eq!(Version::parse(version.as_str()).as_ref(), Some(version));
        assert!(versions[..index].iter().all(|lower| lower.cmp(version).is_le() && version.cmp(lower).is_ge()));
    }
}

/// A term is never empty, and holds nothing that parts the lines of a shard.
pub fn terms(text: &str) {
    crate::search::for_each_term(text, |term| assert!(!term.is_empty() && !term.contains([' ', '\n'])));
}
