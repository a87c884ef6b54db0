//! What a load says of the project as a whole.

use std::path::Path;

use crate::model::{Diagnostic, Project, Release, Status, counted};

pub fn nothing_found(root: &Path, is_selective: bool) -> Diagnostic {
    let looked = if is_selective {
        "files named CHANGELOG, CHANGES, HISTORY, NEWS, RELEASES or RELEASE-NOTES, and in folders named changelog, releases, release-notes or notes"
    } else {
        ".md, .markdown, .rst and .txt files"
    };
    let root = root.display();
    Diagnostic::new(
        format!("found no changelog in {root}: looked for {looked}, less what is hidden, ignored, excluded or a draft"),
        "name the file, as in `changebook build docs/notes.md`, or list it under `content` in changebook.toml",
    )
}

/// Says why git gave too few tags, where that leaves a release without a date.
pub fn report_missing_dates(project: &mut Project) {
    let Some(Diagnostic { message, hint, .. }) = &project.git.problem else { return };
    let is_dated = |release: &Release| {
        let version = release.version.as_str();
        let is_tagged = || project.git.tags.iter().any(|(tag, _)| tag.ends_with(version));
        let mut configured = project.config.releases.iter();
        let is_configured = configured.any(|(key, facts)| key.get_ref().ends_with(version) && facts.date.is_some());
        release.date.is_some() || is_configured || is_tagged()
    };
    let releases = project.documents.iter().flat_map(|document| &document.releases);
    let undated = releases.filter(|release| release.status != Status::Unreleased && !is_dated(release)).count();
    if undated > 0 {
        let message = format!("no date and no feed entry for {}: {message}", counted(undated, "release"));
        project.notices.push(format!("{message} ({hint})"));
        project.warnings.push(Diagnostic::new(message, hint));
    }
}
