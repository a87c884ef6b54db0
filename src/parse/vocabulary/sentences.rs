//! What the words of a sentence say: that they name a kind of change or a status, or are no note at all.

use std::sync::LazyLock;

use super::{WordMap, Words, is_unspaced, lower, words};
use crate::model::Kind;

static NOTHING: Words =
    Words::new("none no nothing n tbd todo tba keine aucun aucune néant ninguno nenhum nessuno нет 无 無 なし 없음");
static NOTHING_MORE: Words = Words::new(
    "a action actions are arise at available be breaking change changed changes compatibility expected far for has here in \
     incompatibilities incompatibility is issues known merged moment new notable notes problems prs release report required \
     should significant so the this time to upgrade urgent version yet",
);

/// "None known", "Nothing has changed", "There are no urgent upgrade notes for 1.2" and their like.
pub fn is_placeholder(text: &str) -> bool {
    let mut words = words(
        ["There are ", "There is ", "There were "].iter().find_map(|start| text.strip_prefix(start)).unwrap_or(text),
    );
    let is_number = |word: &str| word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit());
    words.next().map_or_else(|| text.trim().is_ascii(), |first| NOTHING.has(first))
        && words.all(|word| NOTHING_MORE.has(word) || is_number(word))
}

pub fn says_unreleased(lead: &str) -> bool {
    let lead = lower(lead);
    [
        "not been released yet",
        "not yet been released",
        "is not released yet",
        "is not yet released",
        "n't been released yet",
        "尚未发布",
    ]
    .iter()
    .any(|phrase| lead.contains(phrase))
        || matches!(
            words(&lead).take(4).collect::<Vec<_>>()[..],
            ["unreleased"] | ["release", "date", "tbd"] | ["not", "yet", "released"] | ["not", "released", "yet"]
        )
}

/// True of "This release was yanked" and "Yanked from the registry", but not of "1.2 was yanked", which speaks of another
/// release, or of "Yanked packages are skipped".
pub fn says_yanked(lead: &str) -> bool {
    static SUBJECT: Words = Words::new("note warning this release version was has been is");
    static REASON: Words =
        Words::new("after and as because by due for from in on over owing release see since use version please do");
    let Some(verb) = words(lead).find(|word| !SUBJECT.has(word)) else { return false };
    let rest = lead.split_once(verb).map_or("", |(_, rest)| rest.trim_start());
    let goes_on = rest.starts_with(char::is_alphanumeric) && words(rest).next().is_some_and(|word| !REASON.has(word));
    let names_another = words(rest).find(|word| !SUBJECT.has(word)).is_some_and(|word| word.contains(char::is_numeric));
    matches!(&*lower(verb), "yanked" | "withdrawn" | "retracted") && !goes_on && !names_another
}

const VERBS: &[(Kind, &str)] = &[
    (
        Kind::Fix,
        "fix fixed fixes fixing repair repaired correct corrected resolve resolved resolves bugfix 修复 修復 修正",
    ),
    (
        Kind::Feature,
        "add added adds adding introduce introduced introduces implement implemented implements new 新增 添加 追加",
    ),
    (Kind::Removal, "remove removed removes drop dropped drops 移除"),
    (Kind::Deprecation, "deprecate deprecated deprecates deprecating 废弃 弃用"),
    (Kind::Dependency, "bump bumped bumps"),
    (Kind::Documentation, "document documented documents"),
];

static KIND_OF_VERB: LazyLock<WordMap<Kind>> =
    LazyLock::new(|| VERBS.iter().flat_map(|(kind, verbs)| verbs.split(' ').map(|verb| (verb, *kind))).collect());

/// The kind that a note's first word suggests, for when nothing else tells.
pub fn kind_of_verb(text: &str) -> Option<Kind> {
    let mut words = words(text);
    let first = words.next()?;
    // In an unspaced script, the verb is the first two characters.
    let verb = if first.starts_with(is_unspaced) { &first[..first.floor_char_boundary(6)] } else { first };
    let is_about_dependencies = (verb.starts_with("Up") || verb.starts_with("up"))
        && words.next().is_some_and(|object| object.starts_with("dependenc"));
    if is_about_dependencies { Some(Kind::Dependency) } else { KIND_OF_VERB.get(verb).copied() }
}
