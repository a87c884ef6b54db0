//! The words that attributions are made of.

use std::sync::LazyLock;

use super::{WordMap, Words};

/// An attribution with only these words is not shown, since the links beside the note say as much.
pub static SILENT: Words = Words::new("by thanks in via and closes to");
/// These introduce an author.
pub static CREDITING: Words = Words::new("by thanks thank thx kudos courtesy von par por di door przez от 感谢 谢谢");
/// These call a number a pull request.
pub static REFERENCE_WORDS: Words = Words::new("pr prs pull request requests mr gh");
/// These call a number an issue.
pub static CLOSING: Words =
    Words::new("closes close closed fixes fix fixed resolves resolve resolved issue issues see ref refs");
/// These introduce someone who is not an author.
pub static REPORTING: Words = Words::new(
    "reported disclosed reporter reporting report reports disclosing disclosure responsibly finding suggested suggestion suggesting requested found discovered spotted noticed caused \
     introduced used cc sponsored sponsor sponsors funded",
);
/// These say that someone wrote a change.
pub static CONTRIBUTING: Words =
    Words::new("contributed contribution contributions implemented authored patch patched submitted");
/// These name an author in mid-sentence: "was written by @ana". The sentence needs the name, so it stays in the text.
pub static MAKING: Words = Words::new("made done written provided");
/// These name an author at the start of a sentence: "Added by @ana".
pub static CHANGING: Words =
    Words::new("added changed deprecated fixed improved refactored removed translated updated");
static FILLING: Words = Words::new(
    "commit commits for the you of from dans en und et y author credit props regards related relevant on github gitlab",
);

pub fn is_connector(word: &str) -> bool {
    static ALL: LazyLock<WordMap<()>> = LazyLock::new(|| {
        let lists = [&SILENT, &CREDITING, &REFERENCE_WORDS, &CLOSING, &REPORTING, &CONTRIBUTING, &FILLING];
        lists.into_iter().flat_map(Words::iter).map(|word| (word, ())).collect()
    });
    ALL.get(word).is_some()
}
