//! Tells the name that a note warns of from the one that it recommends instead.

use crate::model::words;

/// After these words, a sentence names the remedy and not the problem: "use `--queue`", "in favor of `v1`".
const REMEDY_WORDS: &[&str] = &[
    "use",
    "using",
    "favor",
    "favour",
    "replaced",
    "superseded",
    "migrate",
    "migrated",
    "switch",
    "prefer",
    "see",
    "renamed",
    "moved",
];

/// Whether `text` recommends `name`. In "`--spool` is gone, use `--queue`", that is true of `--queue` only.
pub fn is_remedy(text: &str, name: &str) -> bool {
    /// "Use the new field `x`" has three words between the two.
    const REACH: usize = 4;
    let before = &text[..text.find(name).unwrap_or(0)];
    let sentence = before.rsplit(['\n', ';']).next().unwrap_or_default().rsplit(". ").next().unwrap_or_default();
    let near: Vec<String> = words(sentence).rev().take(REACH + 1).map(str::to_lowercase).collect();
    let Some(cue) = near.iter().take(REACH).position(|word| REMEDY_WORDS.contains(&word.as_str())) else {
        return false;
    };
    // "If you use `x`" and "users using `x`" name the problem after all, as "migrate from `x`" does.
    let is_condition = near.get(cue + 1).is_some_and(|word| {
        ["you", "who", "that", "are", "users", "when", "if", "not", "longer"].contains(&word.as_str())
    });
    !is_condition && !near[..cue].iter().any(|word| word == "from")
}
