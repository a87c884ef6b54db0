//! A source file before and after parsing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Announcement, Conclusions, Date, Diagnostic, Markup, Note, Position, Repo, Version, short_hash};

/// All that the parser is given.
#[derive(Debug, Default)]
pub struct SourceFile {
    /// From the project's folder, with forward slashes.
    pub path: Arc<str>,
    pub package: Option<String>,
    /// Whether its name, or the user by naming it, says that it holds releases.
    pub is_changelog: bool,
    /// Whether its name says that it tells how to upgrade.
    pub is_upgrade_guide: bool,
    pub front: FrontMatter,
    /// The front matter is blanked out, so that lines keep their numbers.
    pub text: String,
}

/// The keys that have a plain value, in lower case. Most belong to other tools.
#[derive(Debug, Default)]
pub struct FrontMatter(pub BTreeMap<String, String>);

impl FrontMatter {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn is_draft(&self) -> bool {
        self.says("draft", YES)
            || self.says("private", YES)
            || self.says("published", NO)
            || self.says("publish", NO)
            || self.says("status", &["draft"])
    }

    /// Whether the file is to be a documentation page, whatever its headings say.
    pub fn is_page(&self) -> bool {
        self.says("page", &YES[..3])
    }

    /// Whether `changebook import` wrote the file. It is then one release, whatever its headings say.
    pub fn is_imported(&self) -> bool {
        self.get("imported").is_some() && self.get("tag").is_some() && self.get("version").is_some()
    }

    fn says(&self, key: &str, words: &[&str]) -> bool {
        self.get(key).is_some_and(|value| words.iter().any(|word| value.eq_ignore_ascii_case(word)))
    }
}

const YES: &[&str] = &["true", "yes", "on", "1"];
const NO: &[&str] = &["false", "no", "off", "0"];

/// A parsed file: a changelog if it has releases, or else a documentation page.
#[derive(Debug, Default)]
pub struct Document {
    pub path: Arc<str>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub order: Option<i64>,
    /// Of its one release.
    pub announcement: Option<Announcement>,
    pub is_upgrade_guide: bool,
    /// The product's name, where the release headings give one.
    pub product: Option<String>,
    pub releases: Vec<Arc<Release>>,
    /// The page's text, or what stands before the first release.
    pub prose: Vec<Section>,
    /// Where each anchor that a forge gives the file leads now.
    pub anchors: FxHashMap<String, Anchor>,
    pub links: Vec<LocalLink>,
    /// The repositories that the file links.
    pub repos: Vec<(Repo, RepoLinks)>,
    /// The release that the file is about, by its name or its front matter. It may add to a changelog's release.
    pub own_release: Option<OwnRelease>,
    pub unread: Vec<UnreadLine>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug)]
pub struct OwnRelease {
    /// That of its heading, or else 1.
    pub line: u32,
    /// Whether the front matter gives its status, which nothing that we infer may then overrule.
    pub states_status: bool,
}

/// A line that may name a release, though none was read from it. Only the whole project can tell whether one is missing.
#[derive(Debug)]
pub struct UnreadLine {
    pub package: Option<String>,
    /// `None` if it is mistyped.
    pub version: Option<Version>,
    /// Whether it is written like a release's heading. Any other line counts only if its version has a git tag.
    pub is_like_heading: bool,
    pub hint: &'static str,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Anchor {
    /// An index into [`Document::releases`].
    pub release: Option<usize>,
    /// Empty for the top of the page.
    pub id: String,
}

#[derive(Clone, Debug)]
pub struct LocalLink {
    /// As in a link's slot.
    pub target: String,
    pub is_embedded: bool,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Release {
    pub package: Option<String>,
    pub version: Version,
    /// Words that the heading has beside version and date, such as a code name.
    pub name: Option<String>,
    pub date: Option<Date>,
    pub status: Status,
    /// The releases that it says it follows, each with a rank. The lowest rank is the most explicit.
    pub follows: Vec<(u8, Version)>,
    /// Whether this is a series' introduction, so that meeting the version again is no fault.
    pub is_introduction: bool,
    /// Whether this is a copy of the release's page on a forge, which may repeat a changelog.
    pub is_imported: bool,
    pub sections: Vec<Section>,
    pub notes: Vec<Note>,
    pub source: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Final,
    Prerelease,
    Unreleased,
    Yanked,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// Empty, like the title, for what stands before the first heading.
    pub id: String,
    pub title: String,
    pub html: Markup,
    /// How many headings enclose it.
    pub depth: u8,
    pub role: Role,
    /// Whether it is part of an announcement's prose.
    pub is_story: bool,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Plain,
    Action,
    /// "Important" and the like, whose prose counts with the release's lead.
    Notice,
    Downloads,
    Dependencies,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Prose(Prose),
    /// Indexes into [`Release::notes`], perhaps under the list item that gathers them.
    Notes {
        parent: Option<Prose>,
        notes: Range<usize>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prose {
    pub html: Markup,
    pub text: String,
    /// Only in a section that [opens its release](Section::is_opening), which the guide quotes.
    pub markdown: String,
    /// Whether it says anything beyond its links.
    pub has_own_words: bool,
    /// Of its names, only those to which something happens.
    pub conclusions: Conclusions,
}

impl Section {
    /// Whether it stands before the first heading, or is a notice such as "Important".
    pub fn is_opening(&self) -> bool {
        self.id.is_empty() || self.role == Role::Notice
    }

    pub fn prose(&self) -> impl Iterator<Item = &Prose> {
        self.blocks.iter().filter_map(|block| if let Block::Prose(prose) = block { Some(prose) } else { None })
    }
}

impl Release {
    /// The prose that opens the release, such as "do not use this release". Of an announcement only a box counts.
    pub fn lead(&self) -> impl Iterator<Item = &Prose> {
        let opening = self.sections.iter().filter(|section| section.is_opening());
        let counts = |section: &Section, prose: &Prose| {
            prose.has_own_words && (!section.is_story || prose.markdown.contains("> [!"))
        };
        opening.flat_map(move |section| section.prose().filter(move |prose| counts(section, prose)))
    }

    /// All its prose, with the list items that only gather notes.
    pub fn prose(&self) -> impl Iterator<Item = (&Section, &Prose)> {
        self.sections.iter().flat_map(|section| {
            section.blocks.iter().filter_map(move |block| match block {
                Block::Prose(prose) | Block::Notes { parent: Some(prose), .. } => Some((section, prose)),
                Block::Notes { .. } => None,
            })
        })
    }

    /// Makes every anchor of the page distinct. The first keeps the plain name, and later notes are told
    /// apart by their words, so that an edit to one note leaves the anchors of the others alone.
    pub fn settle_anchors(&mut self) {
        let mut taken = Anchors::default();
        for note in &mut self.notes {
            if taken.names.contains(&note.id) {
                note.id = format_compact!("{}-{}", note.id, short_hash(note.wording.to_le_bytes()));
            }
            taken.claim(&mut note.id);
        }
        self.sections.iter_mut().for_each(|section| taken.claim(&mut section.id));
    }
}

#[derive(Debug, Default)]
pub struct RepoLinks {
    /// How much they say about its being the project's own.
    pub weight: usize,
    /// The first that leads to a change or a tag.
    pub link_to_a_change: Option<String>,
}

impl RepoLinks {
    /// The weight of a link to a pull request, an issue or a commit. Any other weighs 1.
    pub const CITATION: usize = 4;
}

/// Hands out distinct anchors as forges do: `added`, `added-1`, `added-2`.
#[derive(Default)]
pub struct Anchors {
    names: FxHashSet<CompactString>,
    repeats: FxHashMap<CompactString, usize>,
}

impl Anchors {
    pub fn claim<Id: AsRef<str> + From<String>>(&mut self, id: &mut Id) {
        if id.as_ref().is_empty() || self.names.insert(id.as_ref().into()) {
            return;
        }
        let wanted = CompactString::new(&*id);
        let repeats = self.repeats.entry(wanted.clone()).or_default();
        while !self.names.insert(id.as_ref().into()) {
            *repeats += 1;
            *id = format!("{wanted}-{repeats}").into();
        }
    }
}
