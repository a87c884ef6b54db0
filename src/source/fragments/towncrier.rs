//! The files of towncrier, such as `changes/123.bugfix.md`, and its config, which says whose text is hidden.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::{Fragment, peek, section_of};
use crate::model::{Diagnostic, Position, Result};
use crate::source::gate::{Gate, Patterns};
use crate::source::names;

const USUAL_FOLDER: &str = "newsfragments";
/// The types of a config that lists none.
const DEFAULT_TYPES: [&str; 5] = ["feature", "bugfix", "doc", "removal", HIDDEN_TYPE];
const HIDDEN_TYPE: &str = "misc";

/// The table `[tool.towncrier]`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    directory: Option<String>,
    /// The changelog. Its ending tells the format of a fragment that has none.
    filename: String,
    orphan_prefix: Option<String>,
    ignore: Vec<String>,
    /// Types are written either as a list or as a table.
    r#type: Vec<Type>,
    fragment: BTreeMap<String, Type>,
}

#[derive(Clone, Default, Deserialize)]
struct Type {
    directory: Option<String>,
    name: Option<String>,
    showcontent: Option<bool>,
}

impl Config {
    /// The nearest config that keeps its fragments in `folder`. One that cannot be read is an error, since it may hide some.
    pub fn of(folder: &Path, gate: &Gate) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct File {
            tool: Option<Tools>,
        }
        #[derive(Deserialize)]
        struct Tools {
            towncrier: Option<Config>,
        }

        for path in
            folder.ancestors().flat_map(|above| ["towncrier.toml", "pyproject.toml"].map(|name| above.join(name)))
        {
            let text = gate.reads.text_or_empty(&path);
            if !text.contains("towncrier") {
                continue;
            }
            let file: File = toml::from_str(&text).map_err(|error| {
                let position = Position::of(&path.to_string_lossy(), &text, error.span().map_or(0, |span| span.start));
                Diagnostic::new(error.message(), "correct it, since it says which fragments are hidden").at(position)
            })?;
            let Some(config) = file.tool.and_then(|tools| tools.towncrier) else { continue };
            let directory = config.directory.as_deref().unwrap_or(USUAL_FOLDER);
            if folder
                .ancestors()
                .any(|above| above.ends_with(directory.trim_start_matches(['.', '/'])) || above.ends_with(directory))
            {
                return Ok(Some(config));
            }
        }
        Ok(None)
    }

    fn type_named(&self, key: &str) -> Option<Type> {
        if self.r#type.is_empty() && self.fragment.is_empty() {
            return DEFAULT_TYPES.contains(&key).then(|| default_type(key));
        }
        let has_key =
            |it: &&Type| it.directory.as_ref().or(it.name.as_ref()).is_some_and(|own| own.eq_ignore_ascii_case(key));
        let mut in_table = self.fragment.iter().filter(|(own, _)| own.eq_ignore_ascii_case(key));
        in_table.next().map(|(_, found)| found).or_else(|| self.r#type.iter().find(has_key)).cloned()
    }
}

fn default_type(key: &str) -> Type {
    Type { showcontent: Some(key != HIDDEN_TYPE), ..Type::default() }
}

/// Whether a file shows that its folder holds fragments, where no config says so.
pub fn marks_folder(path: &str, real: &Path, gate: &Gate) -> bool {
    let is_typed = |(id, key): (String, String)| is_usual_id(&id) && section_of(&key).is_some();
    // A manual with numbered pages has names such as `2.security.md` too, but only a page has a title.
    let has_title = || {
        let (front, text) = peek(path, real, gate);
        let mut lines = text.trim_start().lines();
        let is_underline = |line: &str| line.starts_with("===") && line.trim_end().chars().all(|c| c == '=');
        let is_heading = |line: &str| line.starts_with("# ");
        front.get("title").is_some() || lines.next().is_some_and(is_heading) || lines.next().is_some_and(is_underline)
    };
    names::split(names::split(path).0).1 == USUAL_FOLDER
        || (id_and_type(path, None).is_some_and(is_typed) && !has_title())
}

/// The id and the type in `123.feature.md`, `123.bugfix.2.rst` or `+typo.doc`.
pub fn id_and_type(path: &str, config: Option<&Config>) -> Option<(String, String)> {
    let stem = names::stem(path);
    let parts: Vec<&str> = stem.split('.').collect();
    let is_type = |at: &usize| {
        let key = parts[*at];
        // A project may have types of its own, but `config.json` and `1.x.md` are not fragments.
        let is_word = key.len() > 1 && key.chars().all(|c| c.is_alphabetic() || c == '-' || c == '_');
        config.is_some_and(|config| config.type_named(key).is_some())
            || section_of(key).is_some()
            || (is_word && is_usual_id(&parts[..*at].join(".")))
    };
    let at = (1..parts.len()).rfind(is_type)?;
    Some((parts[..at].join("."), parts[at].to_owned()))
}

/// Of a type whose text is hidden, only the number is given, as in the changelog that towncrier will write.
pub fn read(path: &str, real: &Path, config: Option<&Config>, gate: &Gate) -> Result<Option<Fragment>> {
    let Some((id, key)) = id_and_type(path, config) else { return Ok(None) };
    let ignored =
        Patterns::checked(Path::new(""), config.map_or(vec![], |it| it.ignore.clone()), "towncrier's config")?;
    let found = config.map_or_else(|| Some(default_type(&key)), |config| config.type_named(&key));
    let Some(kind) = found.filter(|_| ignored.matcher.matched(names::split(path).1, false).is_none()) else {
        gate.withhold(path, "that towncrier's config ignores or has no type for");
        return Ok(None);
    };
    let Some((_, mut text)) = gate.read(path, real)?.open()? else { return Ok(None) };
    if kind.showcontent == Some(false) && !std::mem::take(&mut text).trim().is_empty() {
        gate.withhold(path, "whose text towncrier hides");
    }
    let is_rst_by_default = config.is_some_and(|config| !names::has_ending(&config.filename, &["md"]));
    // With no ending, a comment tells the format most surely.
    let has_rst_comment = text.lines().any(|line| line.starts_with(".. "));
    let is_rst = match names::is_markup(path) {
        true => names::has_ending(path, &["rst"]),
        false => has_rst_comment || (is_rst_by_default && !text.contains("<!--")),
    };
    let is_orphan =
        config.and_then(|it| it.orphan_prefix.as_deref()).is_some_and(|it| !it.is_empty() && id.starts_with(it));
    let number = number_of(&id).filter(|_| !is_orphan);
    Ok(Some(Fragment { number, is_rst, ..Fragment::new(path, text, &key, kind.name) }))
}

fn is_usual_id(id: &str) -> bool {
    id.starts_with('+') || number_of(id).is_some()
}

/// 123 for `123` and `gh-123`. An id that starts with `+` cites nothing.
fn number_of(id: &str) -> Option<u64> {
    let digits = ["gh-", "pr-", "#"].iter().fold(id, |id, prefix| id.trim_start_matches(prefix));
    digits.parse().ok().filter(|_| !id.starts_with('+'))
}
