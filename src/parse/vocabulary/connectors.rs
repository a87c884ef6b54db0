//! The words that attributions are made of.

use super::{Words, lower};

/// These say nothing that the links beside the note do not.
pub static SILENT: Words = Words::new("by thanks in via and closes to");
/// These introduce an author.
pub static CREDITING: Words = Words::new("by thanks thank thx kudos courtesy von par por di door przez от 感谢 谢谢");
/// These call a number a pull request.
pub static REFERENCE_WORDS: Words = Words::new("pr prs pull request requests mr gh");
/// These call a number an issue.
pub static CLOSING: Words =
    Words::new("closes close closed fixes fix fixed resolves resolve resolved issue issues see ref refs");
/// These make a handle someone else than an author.
pub static REPORTING: Words = Words::new(
    "reported reporter reporting report reports disclosing disclosure responsibly finding suggested suggestion suggesting requested found discovered spotted noticed caused \
     introduced used cc",
);
/// These say that someone wrote a change.
pub static CONTRIBUTING: Words =
    Words::new("contributed contribution contributions implemented authored patch submitted");
/// These name an author in mid-sentence, which would be left hanging without the name.
pub static MAKING: Words = Words::new("made done written provided");
static FILLING: Words = Words::new("commit commits for the you of from dans en und et y");

pub fn is_connector(word: &str) -> bool {
    let word = lower(word);
    [&SILENT, &CREDITING, &REFERENCE_WORDS, &CLOSING, &REPORTING, &CONTRIBUTING, &FILLING]
        .iter()
        .any(|table| table.has(&word))
}
