//! Joins pending notes into the text of one unreleased release, so that the parser can read them like any changelog.

use super::fragments::Fragment;
use super::names;
use crate::model::{Position, SourceFile};

/// The fragments of one package in one folder, written as the changelog that their tool would make of them.
#[derive(Debug)]
pub struct PendingChangelog {
    /// No such file exists. The path is in the fragments' folder, so that their relative links still work.
    pub path: String,
    pub package: Option<String>,
    pub fragments: Vec<Fragment>,
    text: String,
    /// One for each line of `text`.
    origins: Vec<Origin>,
}

/// Where a line of the joined text came from.
#[derive(Clone, Copy, Debug)]
struct Origin {
    fragment: usize,
    line: usize,
    /// How many columns were put before it.
    indent: u32,
}

impl Origin {
    /// For a line that no file has, such as a heading.
    fn start_of(fragment: usize) -> Self {
        Self { fragment, line: 1, indent: 0 }
    }
}

impl PendingChangelog {
    /// `serial` goes into the path, to tell apart the packages of one folder.
    pub fn new(mut fragments: Vec<Fragment>, package: Option<String>, serial: usize) -> Self {
        fragments.sort_by_key(|fragment| (fragment.section(), fragment.number));
        let is_rst = fragments.iter().any(|fragment| names::has_ending(&fragment.path, &["rst"]));
        let heading = |marks: &str, underline: &str, title: &str| match is_rst {
            true => [title.to_owned(), underline.repeat(title.len()), String::new()],
            false => [format!("{marks} {title}"), String::new(), String::new()],
        };
        let mut lines = Vec::from(heading("##", "=", "Unreleased").map(|line| (line, Origin::start_of(0))));
        let mut last_title = String::new();
        for (index, fragment) in fragments.iter().enumerate() {
            let (_, title) = fragment.section();
            if title != last_title {
                lines.extend(heading("###", "-", &title).map(|line| (line, Origin::start_of(index))));
                last_title = title;
            }
            lines.extend(as_list_item(fragment, index));
            lines.push((String::new(), Origin::start_of(index)));
        }
        let (lines, origins): (Vec<String>, _) = lines.into_iter().unzip();
        let folder = names::split(&fragments[0].path).0;
        let name = format!("+unreleased{serial}.{}", if is_rst { "rst" } else { "md" });
        let path = format!("{folder}/{name}").trim_start_matches('/').to_owned();
        Self { path, package, fragments, text: lines.join("\n"), origins }
    }

    pub fn source_file(&self) -> SourceFile {
        SourceFile {
            path: self.path.as_str().into(),
            package: self.package.clone(),
            is_changelog: true,
            text: self.text.clone(),
            ..SourceFile::default()
        }
    }

    /// Turns a place in the joined text into the place in the fragment's own file. Returns that fragment.
    pub fn trace(&self, position: &mut Position) -> &Fragment {
        let origin = self.origins[(position.line as usize).clamp(1, self.origins.len()) - 1];
        let fragment = &self.fragments[origin.fragment];
        let column = position.column.saturating_sub(origin.indent).max(1);
        *position = Position { column, ..Position::line(&fragment.path, origin.line) };
        fragment
    }
}

/// A fragment that is a list already stays as it is. An empty one gives only its number, as it does in towncrier.
fn as_list_item(fragment: &Fragment, index: usize) -> Vec<(String, Origin)> {
    let Some((first_number, first_text)) = fragment.lines.first() else {
        return Vec::from_iter(fragment.number.map(|number| (format!("- #{number}"), Origin::start_of(index))));
    };
    let is_list = first_text.starts_with("- ") || first_text.starts_with("* ");
    let indented = fragment.lines.iter().map(|(number, text)| {
        let margin = if number == first_number { "- " } else { "  " };
        let margin = if is_list || text.is_empty() { "" } else { margin };
        (format!("{margin}{text}"), Origin { fragment: index, line: *number, indent: margin.len() as u32 })
    });
    indented.collect()
}
