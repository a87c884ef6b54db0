//! What the targets under `fuzz/` run. Each panics where a promise is broken.

use std::sync::Arc;

use crate::link::Catalog;
use crate::model::{Project, Version};
use crate::parse::{Title, Vocabulary, parse};
use crate::render::{self, Route, Site, Theme};
use crate::source::{self, Found};

/// Any bytes are either refused or become a model.
pub fn changelog(bytes: &[u8]) {
    catalog(bytes).iter().for_each(|catalog| drop((catalog.warnings(), render::export(catalog))));
}

fn catalog(bytes: &[u8]) -> Option<Catalog> {
    let found = Found {
        path: "CHANGELOG.md".into(),
        real: "".into(),
        package: None,
        is_changelog: true,
        needs_releases: false,
    };
    let document = source::prepare(&found, bytes).and_then(|file| parse(&file, &Vocabulary::default())).ok()?;
    Some(Catalog::link(Project { documents: vec![Arc::new(document)], ..Project::default() }).unwrap())
}

/// Any model becomes a whole site, in which no script of the input's stands. This is far slower than parsing.
pub fn site(bytes: &[u8]) {
    let Some(catalog) = catalog(bytes) else { return };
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
        assert!(versions[..index].iter().all(|lower| lower <= version && version >= lower));
    }
}

/// A term is never empty, and holds nothing that parts the lines of a shard.
pub fn terms(text: &str) {
    crate::search::for_each_term(text, |term| assert!(!term.is_empty() && !term.contains([' ', '\n'])));
}
