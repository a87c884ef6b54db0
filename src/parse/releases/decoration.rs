//! The words that may stand around a version in a release's heading.

use crate::model::Status;
use crate::parse::vocabulary::{Words, is_unspaced, says_yanked, words};

static DECORATION: Words = Words::new(
    "announcing changelog changes compare current date diff final from full here hotfix is latest lts maintenance major minor new news notable noteworthy notes overview summary user visible on out \
     patch pre prerelease published release released releases s see stable supported unstable tag v ver version versions what whats candidate beta alpha rc \
     monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun utc gmt t z am pm \
     bst cdt cest cet cst edt est ist jst mdt mst pdt pst \
     versión versão versione versie wersja ausgabe veröffentlicht am du le publiée версия релиз от г года 버전 일 日",
);
const UNSPACED_DECORATION: &[&str] = &["版本", "发布", "发行", "日期", "バージョン", "リリース", "日"];
/// These join a version to "Changes" or "Release notes". After any other word they make a sentence.
pub static JOINERS: Words = Words::new("for in of with between");
static UNRELEASED: Words = Words::new(
    "unreleased tbd tbc tba upcoming pending wip draft xx yyyy releasedate unveröffentlicht 未发布 未發布 未リリース",
);
static FILLERS: Words = Words::new("mm dd still currently");
static UNPUBLISHED: Words = Words::new("unpublished");
static YANKED: Words = Words::new("yanked retracted withdrawn revoked pulled");

/// Words in a heading that give the release's status.
#[derive(Clone, Copy, Debug)]
pub struct StatusWord {
    pub on_newest: Status,
    pub on_older: Status,
}

static STATUS_WORDS: [(&Words, StatusWord); 3] = [
    (&UNRELEASED, StatusWord { on_newest: Status::Unreleased, on_older: Status::Unreleased }),
    // "Not published yet" on the newest release, and "no longer published" on any other.
    (&UNPUBLISHED, StatusWord { on_newest: Status::Unreleased, on_older: Status::Yanked }),
    (&YANKED, StatusWord { on_newest: Status::Yanked, on_older: Status::Yanked }),
];

fn status_word(word: &str) -> Option<StatusWord> {
    // `XXXXXX` and `20XX` hold the place of a date.
    let blanks = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = if blanks.len() > 1 && blanks.trim_matches(['x', 'X']).is_empty() { "xx" } else { word };
    STATUS_WORDS.iter().find(|(words, _)| words.has(word)).map(|(_, meaning)| *meaning)
}

/// What a part of a heading says of its release: "yanked" or "yanked for a bad build", but not "handle yanked crates".
pub fn status_of(part: &str) -> Option<StatusWord> {
    let lower = part.to_lowercase();
    let is_only_status = words(part).all(|word| is_known(word) || NEXT.has(word) || FILLERS.has(word));
    if lower.split_once("not ").and_then(|(_, rest)| words(rest).next()).is_some_and(|word| YANKED.has(word)) {
        return None;
    }
    // Among other words, capitals mark a status. So does a word that means nothing else.
    let is_marked = |word: &&str| {
        word.eq_ignore_ascii_case("unreleased") || (*part != part.to_uppercase() && **word == word.to_uppercase())
    };
    let is_pending = |phrase: &&str| {
        lower.contains(phrase) && (phrase.contains("release") || words(&lower).count() <= words(phrase).count() + 1)
    };
    if PENDING.iter().any(is_pending) || part.contains("-??") {
        status_word("unreleased")
    } else if says_yanked(part) {
        status_word("yanked")
    } else {
        words(part).filter(|word| is_only_status || is_marked(word)).find_map(status_word)
    }
}

/// Whether a word is decoration or a status, and so no part of a name.
pub fn is_known(word: &str) -> bool {
    is_decoration(word) || status_word(word).is_some()
}

pub const PENDING: &[&str] = &[
    "to be released",
    "not yet released",
    "not released yet",
    "not released",
    "in development",
    "development version",
    "under development",
    "in progress",
    "non publié",
    "non publiée",
    "non publiee",
    "à venir",
    "sin publicar",
    "no publicado",
    "não lançado",
    "non rilasciato",
    "не выпущено",
];
pub static NEXT: Words =
    Words::new("master main head next trunk dev development develop in progress not yet coming soon vnext");
/// A product's name has none of these: "Needs Node 20.1" and "Upgrading to 2.0" are sections.
pub static NOT_IN_PRODUCTS: Words = Words::new(
    "about add added after and before bump bumped by compatibility deprecated drop dropped fix fixed included migrate migrating \
     migration minimum needs on or previous remove removed require requires since support supports than to update updated upgrade \
     upgraded upgrading use using with",
);

pub fn is_decoration(word: &str) -> bool {
    let is_time = word.trim_matches(['T', 'Z']).bytes().all(|b| b.is_ascii_digit());
    let unspaced = || UNSPACED_DECORATION.iter().fold(word.to_owned(), |rest, known| rest.replace(known, ""));
    DECORATION.has(word) || is_time || (word.contains(is_unspaced) && unspaced().is_empty())
}
