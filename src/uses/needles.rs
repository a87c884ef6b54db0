//! How users write a name in their own files. The upgrade page is given the same needles.

use serde::Serialize;

use crate::link::Name;
use crate::link::guide::is_plain_word;
use crate::model::NameKind;

/// A text that counts as a use of a name. It only ever matches as a whole word.
#[derive(Clone, Serialize)]
pub struct Needle {
    pub text: String,
    pub place: Place,
    /// A word that the same file must also have: `Client`, for the `send` of `Client.send()`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub companion: Option<String>,
}

impl Needle {
    pub fn anywhere(text: &str) -> Self {
        Self { text: text.into(), place: Place::Anywhere, companion: None }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Anywhere,
    /// Where code or config would have it and prose would not: `x(`, `.x`, `x:`, `x =`, `=x`, `"x"`.
    Code,
    /// Before `:` or `=`.
    Key,
    /// As in `f(x=1)`.
    Argument,
    /// Of a value, as in `a.x` and `a->x`, and not of another type, as in `A::x`.
    Member,
    /// Imported or called by itself: `{x, y}`, `x(`.
    Bare,
}

/// Words that files have whatever they use, in lower case.
const COMMON_WORDS: &str = "\
    action add all alpha annotations any api apiversion app application apply args array async auth await beta body bool \
    boolean box build byte bytes cache call check class client clone close cluster code command config const container \
    containerport containers content context copy core count create data date debug default delete deployment description \
    dict dir else enabled end enum env err error event events exec export false field file files filter float fn for force \
    format from func function get group header headers help host http https id if image import in include index info init \
    input install int integer interface into item items json key keys kind label labels len length let level limit limits \
    list local log logs main map match matchlabels max message meta metadata method min mode module name names namespace \
    new next nil no node none null number object off ok on open option options out output package params parse password \
    patch path paths pod pods port ports post print protocol put query quiet read ref replicas req request requests \
    require required res resource resources response result return root rules run scope script secret selector self \
    server service set size some source spec src start state static status stop str string struct tag tags target \
    template test text this time timeout title token true type undefined update uri url use user username users v1 v2 \
    value values var vec verbose version void volumes write yaml yes";
const FILE_ENDINGS: &[&str] = &[
    "json", "yaml", "yml", "toml", "js", "ts", "py", "rb", "rs", "go", "sh", "md", "txt", "conf", "cfg", "ini", "xml",
    "lock", "io", "com", "org",
];
const SEPARATORS: &[&str] = &["::", "->", ".", "#", "\\"];
const SHORTEST: usize = 3;

/// `product` is the project's or the package's name, which tells its `--force` from that of any other program.
pub fn needles(name: &Name, product: &str) -> Vec<Needle> {
    let product = product.rsplit('/').next().unwrap_or_default().to_lowercase().replace('-', "_");
    let needle = |text: &str, place, companion: Option<&str>| Needle {
        text: text.into(),
        place,
        companion: companion.map(Into::into),
    };
    let text = without_arguments(&name.name);
    let mut needles = Vec::new();
    if let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')) {
        if flag.len() > 1 {
            needles.push(needle(text, Place::Anywhere, is_common(flag).then_some(&product)));
        }
        // Config files give `--pod-timeout` as `pod-timeout: 5m`.
        if flag.contains('-') {
            needles.push(needle(flag, Place::Key, None));
        }
    } else if let Some((owner, member)) = owner_and_member(text) {
        if !is_common(owner) || !is_common(member) || name.kind == NameKind::Function {
            needles.push(needle(text, Place::Anywhere, None));
        }
        let (has_type, has_path) = (owner.starts_with(char::is_uppercase), text.contains("::"));
        let place = match () {
            () if member.starts_with(char::is_uppercase) => Place::Anywhere,
            () if has_path && has_type => Place::Member,
            () if has_path => Place::Bare,
            () => Place::Code,
        };
        if has_path && (!is_common(owner) || !is_common(member)) {
            needles.push(Needle::anywhere(&format!("{owner}::{member}")));
        }
        if !is_common(member) && !is_one_word(member) && place != Place::Bare {
            needles.push(needle(member, place, None));
        } else if !is_common(member) && !has_type && place == Place::Code {
            // `job.cancel` may be imported or be a key under `job:`, but `timer.cancel` is another name.
            needles.extend([Place::Bare, Place::Key].map(|place| needle(member, place, Some(owner))));
        } else if !is_common(member) || has_type {
            needles.push(needle(member, place, Some(owner)));
        }
        // A decorator or a factory hides the type, but so long a word is hardly another library's.
        if has_type && place != Place::Anywhere && !is_plain_word(member) && is_one_word(member) {
            needles.push(needle(member, Place::Member, Some(&product)));
        }
    } else if text.strip_prefix('.').is_some_and(is_common) {
        needles.push(needle(text, Place::Anywhere, Some(&product)));
    } else if is_common(text) {
        let place = if text.starts_with(char::is_uppercase) { Place::Code } else { Place::Argument };
        needles.push(needle(text, place, Some(&product)));
    } else if is_one_word(text) && text.starts_with(char::is_alphabetic) {
        needles.push(needle(text, Place::Code, None));
        // A type also stands bare, as in `import Ticket`, and then its file has named the project.
        if text.starts_with(char::is_uppercase) {
            needles.push(needle(text, Place::Anywhere, Some(&product)));
        }
    } else {
        needles.push(needle(text, Place::Anywhere, None));
    }
    if name.kind == NameKind::Metric {
        // A histogram is queried by these.
        needles.extend(
            ["bucket", "count", "sum"].map(|ending| needle(&format!("{text}_{ending}"), Place::Anywhere, None)),
        );
    }
    let has_letter = |text: &str| text.contains(|c: char| c.is_ascii_alphabetic());
    needles.retain(|needle| {
        needle.text.len() >= SHORTEST && has_letter(&needle.text) && needle.companion.as_deref().is_none_or(has_letter)
    });
    needles
}

/// `Client.send` for `Client.send(request)`, `Json` for `Json<T>`, and `close` for `.close()`.
fn without_arguments(name: &str) -> &str {
    let name = name.trim_start_matches(['$', '#', ':']);
    let name = if name.ends_with(')') { name.trim_start_matches('.') } else { name };
    let end = name.find(['(', '<']).filter(|end| *end > 0).unwrap_or(name.len());
    name[..end].trim_end_matches([':', '=', ' '])
}

/// The last two parts of `a::b::Type` or `Client.send`. Paths, files and domains have none.
fn owner_and_member(name: &str) -> Option<(&str, &str)> {
    let (path, member) = split_last(name).filter(|_| !name.contains(['/', ' ', '=']))?;
    let owner = split_last(path).map_or(path, |(_, owner)| owner);
    (!owner.is_empty() && !member.is_empty() && !FILE_ENDINGS.contains(&member)).then_some((owner, member))
}

fn split_last(name: &str) -> Option<(&str, &str)> {
    SEPARATORS.iter().filter_map(|separator| name.rsplit_once(separator)).min_by_key(|(_, last)| last.len())
}

/// Unlike `max_age` and `maxAge`, such a name may as well be a word of a sentence.
fn is_one_word(name: &str) -> bool {
    name.chars().skip(1).all(|c| c.is_ascii_lowercase())
}

fn is_common(word: &str) -> bool {
    static SET: std::sync::LazyLock<rustc_hash::FxHashSet<&str>> =
        std::sync::LazyLock::new(|| COMMON_WORDS.split(' ').collect());
    SET.contains(word.to_lowercase().as_str())
}
