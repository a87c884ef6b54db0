//! The *needles* of a name: the texts to search for in the reader's files, such as `--spool-dir` and `spool-dir:`.
//! The upgrade page is given the same ones.

use serde::Serialize;

use crate::link::Name;
use crate::link::guide::is_plain_word;
use crate::model::{NameKind, short_package_name};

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
    fn new(text: &str, place: Place) -> Self {
        Self { text: text.into(), place, companion: None }
    }

    pub fn anywhere(text: &str) -> Self {
        Self::new(text, Place::Anywhere)
    }

    fn in_files_with(self, companion: &str) -> Self {
        Self { companion: Some(companion.into()), ..self }
    }
}

/// What must surround a needle for it to count.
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
    /// A member of a value, as in `a.x` and `a->x`, and not of another type, as in `A::x`.
    Member,
    /// Imported or called by itself: `{x, y}`, `x(`.
    Bare,
}

/// Words so common in code and configs that finding one proves nothing. In lower case.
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
    let product = short_package_name(product).to_lowercase().replace('-', "_");
    let text = without_arguments(&name.name);
    let mut needles = if let Some(word) = text.strip_prefix("--").or(text.strip_prefix('-')) {
        of_flag(text, word, &product)
    } else if let Some((owner, member)) = owner_and_member(text) {
        of_member(text, (owner, member), name.kind, &product)
    } else {
        of_simple_name(text, &product)
    };
    if name.kind == NameKind::Metric {
        // Prometheus queries a histogram by these.
        needles.extend(["bucket", "count", "sum"].map(|ending| Needle::anywhere(&format!("{text}_{ending}"))));
    }
    let has_letter = |text: &str| text.contains(|c: char| c.is_ascii_alphabetic());
    needles.retain(|needle| {
        needle.text.len() >= SHORTEST && has_letter(&needle.text) && needle.companion.as_deref().is_none_or(has_letter)
    });
    needles
}

/// `word` is the flag without its leading hyphens.
fn of_flag(flag: &str, word: &str, product: &str) -> Vec<Needle> {
    let mut needles = Vec::new();
    if is_common(word) {
        needles.push(Needle::anywhere(flag).in_files_with(product));
    } else if word.len() > 1 {
        needles.push(Needle::anywhere(flag));
    }
    // Config files give `--pod-timeout` as `pod-timeout: 5m`.
    if word.contains('-') {
        needles.push(Needle::new(word, Place::Key));
    }
    needles
}

/// For `Client.send` or `queue::open`. Code seldom spells these out, so the member is also looked for by itself.
fn of_member(text: &str, (owner, member): (&str, &str), kind: NameKind, product: &str) -> Vec<Needle> {
    let mut needles = Vec::new();
    let is_distinctive = !is_common(owner) || !is_common(member);
    let (is_of_type, is_path) = (owner.starts_with(char::is_uppercase), text.contains("::"));
    if is_distinctive || kind == NameKind::Function {
        needles.push(Needle::anywhere(text));
    }
    if is_distinctive && is_path {
        needles.push(Needle::anywhere(&format!("{owner}::{member}")));
    }
    let place = match (is_path, is_of_type) {
        _ if member.starts_with(char::is_uppercase) => Place::Anywhere,
        (true, true) => Place::Member,
        (true, false) => Place::Bare,
        (false, _) => Place::Code,
    };
    if !is_common(member) && !is_one_word(member) && place != Place::Bare {
        needles.push(Needle::new(member, place));
    } else if !is_common(member) && !is_of_type && place == Place::Code {
        // `job.cancel` may be imported or be a key under `job:`, but `timer.cancel` is another name.
        needles.extend([Place::Bare, Place::Key].map(|place| Needle::new(member, place).in_files_with(owner)));
    } else if !is_common(member) || is_of_type {
        needles.push(Needle::new(member, place).in_files_with(owner));
    }
    // A file that calls `.finishhandler` may never name the type `Group`. So long a word is hardly another library's.
    if is_of_type && place != Place::Anywhere && !is_plain_word(member) && is_one_word(member) {
        needles.push(Needle::new(member, Place::Member).in_files_with(product));
    }
    needles
}

/// The more ordinary a name is, the more its surroundings must show that it is this one.
fn of_simple_name(text: &str, product: &str) -> Vec<Needle> {
    let is_capitalized = text.starts_with(char::is_uppercase);
    if text.strip_prefix('.').is_some_and(is_common) {
        vec![Needle::anywhere(text).in_files_with(product)]
    } else if is_common(text) {
        vec![Needle::new(text, if is_capitalized { Place::Code } else { Place::Argument }).in_files_with(product)]
    } else if !is_one_word(text) || !text.starts_with(char::is_alphabetic) {
        vec![Needle::anywhere(text)]
    } else if is_capitalized {
        // A type may also stand alone, as in `from tern import Ticket`.
        vec![Needle::new(text, Place::Code), Needle::anywhere(text).in_files_with(product)]
    } else {
        vec![Needle::new(text, Place::Code)]
    }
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
