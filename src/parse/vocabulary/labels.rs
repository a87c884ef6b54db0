//! What a note's own words say: that it needs action, what kind it is, or that it is no note at all.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Words, is_unspaced, lower, words};
use crate::model::Kind;

/// The usual ways to say "breaking" in running text. The bare word counts only as a label or in capitals,
/// since lines and spaces break too.
static ACTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x-u)
        (?i: actions?[\s_-]+(?:is\s+)?required | \b(?:potentially|possibly)\s+breaking
           | breaking[\s_-]+(?:(?:api|abi|behaviou?r(?:al)?|cli|config(?:uration)?|format|interface|schema|type)\s+)?change
           | \bbreaking\s+(?:bug\s?)?fix | \bsome\s+backwards?[\s-]+incompatib
           | (?:\b(?:this|which|it|that|change)\s+is\s+|[\[(])(?:backwards?[\s-]+in|not\s+backwards?[\s-]+)compatib | \bbc[\s-]break
           | \bincompatible\s+change | \bincompatib(?:le|ility): | \bbreaks\s+backwards?[\s-]compat | [\[(]breaking[\])] | \bbreaking: | \bsemver-major )
        | \bBREAKING\b | (?m:^)BC(?i:\snot(?:ic)?e)?: | \[BC\] | [.!]\s+Migration:",
    )
    .expect("a valid pattern")
});

static NEGATIONS: Words =
    Words::new("no non not t without avoid avoids avoiding prevent prevents never nicht keine sans sin sem");
static UNDOING: Words = Words::new("detect detects detecting fix fixes fixed revert reverts reverted undo");
static QUALIFIERS: Words = Words::new(
    "a an any be is further user other additional immediate really technically considered api backward backwards introduce introducing \
     cause causes expected in intended intentional known result to",
);

/// Compiles the patterns ahead of their first use, at which every thread would wait for one.
pub fn prepare() {
    LazyLock::force(&ACTION);
}

/// Whether `before` ends in a denial of the phrase that follows it.
pub fn is_negation(before: &str) -> bool {
    let clause = before.rsplit(['.', ',', ';', ':', '(', '[']).next().unwrap_or_default();
    words(clause).rev().find(|word| !QUALIFIERS.has(word)).is_some_and(|word| NEGATIONS.has(word))
        || before.ends_with(['非', '无', '無'])
}

pub fn asks_for_action(text: &str) -> bool {
    ACTION.find_iter(text.as_bytes()).any(|found| {
        let context = text.floor_char_boundary(found.start().saturating_sub(60));
        let answer = text[found.end()..].trim_start_matches(['s', 'S']).strip_prefix([':', '?']).unwrap_or_default();
        // A template's "Breaking change: none" is a denial too, but "BREAKING: no more X" is not.
        let is_answered_no = words(answer).next().is_some() && is_placeholder(answer);
        let before = &text[context..found.start()];
        // "Fix a breaking change" and "detect breaking changes" are about one, but "this fix is a …" is one.
        let verb = before
            .trim_end()
            .trim_end_matches(" a")
            .trim_end_matches(" the")
            .trim_end_matches(" some")
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        let is_object = UNDOING.has(verb) && text[found.range()].starts_with("breaking");
        !is_answered_no && !is_object && !is_negation(before)
    })
}

static NOTHING: Words =
    Words::new("none no nothing n tbd todo tba keine aucun aucune néant ninguno nenhum nessuno нет 无 無 なし 없음");
static NOTHING_MORE: Words = Words::new(
    "a action actions are at available be breaking change changed changes expected far for has here in incompatibilities \
     incompatibility is issues known merged moment new notable notes prs release report required significant so the this time to version yet",
);

/// "None known", "Nothing has changed" and their like.
pub fn is_placeholder(text: &str) -> bool {
    let mut words = words(text);
    words.next().map_or(text.trim().is_ascii(), |first| NOTHING.has(first)) && words.all(|word| NOTHING_MORE.has(word))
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

/// Of this very release, where "1.2 was yanked" speaks of another.
pub fn says_yanked(lead: &str) -> bool {
    static SUBJECT: Words = Words::new("note this release version was has been is");
    let mut words = words(lead).skip_while(|word| SUBJECT.has(word)).map(lower);
    words.next().is_some_and(|word| matches!(&*word, "yanked" | "withdrawn" | "retracted"))
        && !words.next().is_some_and(|word| word.contains(|c: char| c.is_ascii_digit()))
}

static VERBS: [(Kind, Words); 6] = [
    (
        Kind::Fix,
        Words::new(
            "fix fixed fixes fixing repair repaired correct corrected resolve resolved resolves bugfix 修复 修復 修正",
        ),
    ),
    (
        Kind::Feature,
        Words::new(
            "add added adds adding introduce introduced introduces implement implemented implements new 新增 添加 追加",
        ),
    ),
    (Kind::Removal, Words::new("remove removed removes drop dropped drops 移除")),
    (Kind::Deprecation, Words::new("deprecate deprecated deprecates deprecating 废弃 弃用")),
    (Kind::Dependency, Words::new("bump bumped bumps")),
    (Kind::Documentation, Words::new("document documented documents")),
];

/// The kind that a note's first word suggests, for when nothing else tells.
pub fn kind_of_verb(text: &str) -> Option<Kind> {
    let mut words = words(text);
    let first = words.next()?;
    // In an unspaced script, the verb is the first two characters.
    let verb = if first.starts_with(is_unspaced) { &first[..first.floor_char_boundary(6)] } else { first };
    let is_about_dependencies = (verb.starts_with("Up") || verb.starts_with("up"))
        && words.next().is_some_and(|object| object.starts_with("dependenc"));
    let verb = lower(verb);
    is_about_dependencies
        .then_some(Kind::Dependency)
        .or_else(|| VERBS.iter().find(|(_, verbs)| verbs.has(&verb)).map(|(kind, _)| *kind))
}
