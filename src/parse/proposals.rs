//! The design documents that a note cites: KEPs, GEPs, PEPs and RFCs.

use std::sync::{Arc, LazyLock};

use aho_corasick::{AhoCorasick, MatchKind};
use compact_str::format_compact;

use super::references::KEP_ADDRESS;
use crate::model::{Markup, Proposal, Reference};

/// A longer number is a date.
const MOST_DIGITS: usize = 5;
/// Each gets a page that repeats the note, so the site would grow with the square of the input.
const MOST_PROPOSALS: usize = 1000;

/// Few notes have any of these, so that one fast search is all that most of them cost.
static SIGNS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let signs = ["KEP", "GEP", "PEP", "RFC", "kep", "gep", "pep", "rfc", "Kep", "Gep", "Pep", "Rfc", "/enhancements/"];
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(signs).expect("a few short patterns")
});

/// What stands right before a proposal's number in its address.
const ADDRESSES: &[(&str, &str)] = &[
    ("kep.k8s.io/", "KEP"),
    ("features.k8s.io/", "KEP"),
    ("/kubernetes/enhancements/issues/", "KEP"),
    ("/gep-", "GEP"),
    ("/pep-", "PEP"),
    ("/rfc", "RFC"),
    ("/rfcs/", "RFC"),
];
/// Folders in which a proposal's file or folder starts with its number, as in `keps/sig-node/1287-resize`.
const FOLDERS: &[(&str, &str)] = &[("/keps/", "KEP"), ("/rfcs/blob/", "RFC")];

/// `credit` and `cited` are from the attribution, which `text` and `html` lack.
pub fn find<'a>(
    text: &str,
    html: &Markup,
    credit: Option<&str>,
    cited: impl Iterator<Item = &'a Reference>,
) -> Vec<Proposal> {
    let mut found = Vec::new();
    if SIGNS.is_match(&html.0) {
        add_links(&mut found, html);
        add_ids(&mut found, text);
    }
    // A KEP's tracking issue is cited like any other.
    let addresses = cited.filter_map(|reference| reference.url.as_deref()).filter(|url| url.contains("/issues/"));
    addresses.filter(|url| SIGNS.is_match(url)).filter_map(of_address).for_each(|proposal| add(&mut found, proposal));
    if let Some(credit) = credit {
        add_ids(&mut found, credit);
    }
    found
}

fn add_links(found: &mut Vec<Proposal>, html: &Markup) {
    for link in html.0.split(" href=\"").skip(1) {
        let Some((address, rest)) = link.split_once('"') else { continue };
        let address = html_escape::decode_html_entities(address);
        let label = rest.split_once('>').and_then(|(_, rest)| rest.split("</a>").next()).unwrap_or_default();
        if let Some(proposal) = of_address(&address).or_else(|| of_label(label, &address)) {
            add(found, proposal);
        }
    }
}

fn add_ids(found: &mut Vec<Proposal>, text: &str) {
    for sign in SIGNS.find_iter(text) {
        let before = &text[..sign.start()];
        // `time.RFC3339` and `docs/pep-8` name something else, where "pre-PEP 517" and "PEP 517/PEP 518" do not.
        let joints = if text[sign.range()].ends_with(char::is_uppercase) { "_.=" } else { "_.=/-" };
        if !before.ends_with(|c: char| c.is_ascii_alphanumeric() || joints.contains(c))
            && let Some((series, number)) = id_at(&text[sign.start()..])
        {
            add(found, proposal(&series, number, home(&series, number, before)));
        }
    }
}

/// Whether an RFC is the IETF's, if its address tells. The IETF and its mirrors write `rfc9110` as one word.
pub fn is_of_ietf(proposal: &Proposal) -> Option<bool> {
    let (number, url) = (proposal.id.strip_prefix("RFC-")?, proposal.url.as_deref()?);
    let is_at_home = ["ietf.org/", "rfc-editor.org/"].iter().any(|host| url.contains(host));
    let is_in_repository = url.contains("/blob/") || url.ends_with(".md");
    Some(is_at_home || (url.contains(&format!("/rfc{number}")) && !is_in_repository))
}

/// Keeps each document once, with the first address that is known of it.
pub fn add(proposals: &mut Vec<Proposal>, proposal: Proposal) {
    let is_same = |known: &Proposal| {
        known.id == proposal.id && is_of_ietf(known).zip(is_of_ietf(&proposal)).is_none_or(|(a, b)| a == b)
    };
    match proposals.iter().position(is_same) {
        Some(known) => proposals[known].url = proposals[known].url.take().or(proposal.url),
        None if proposals.len() < MOST_PROPOSALS => proposals.push(proposal),
        None => {}
    }
}

/// The proposal that a web address leads to.
pub fn of_address(address: &str) -> Option<Proposal> {
    let page = web_page(address)?;
    let after_sign = ADDRESSES.iter().find_map(|(sign, series)| {
        let number = page.match_indices(sign).find_map(|(at, _)| number_at(&page[at + sign.len()..]))?;
        Some((series, number))
    });
    let in_folder = || {
        FOLDERS.iter().find_map(|(folder, series)| {
            let mut parts = page.split_once(folder)?.1.split('/').filter(|part| part.contains('-'));
            Some((series, parts.find_map(number_at)?))
        })
    };
    let (series, number) = after_sign.or_else(in_folder)?;
    Some(proposal(series, number, Some(page.into())))
}

/// `[RFC 12](https://example.org/design/0012)`. Without the number, the link may lead to the work on it.
fn of_label(label: &str, address: &str) -> Option<Proposal> {
    let ((series, number), page) = (id_at(label)?, web_page(address)?);
    let has_number = page.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(number));
    has_number.then(|| proposal(&series, number, Some(page.into())))
}

fn web_page(address: &str) -> Option<&str> {
    let page = address.split(['#', '>', ' ']).next()?;
    (page.starts_with("https://") || page.starts_with("http://")).then_some(page)
}

/// Reads `KEP-1287`, `PEP 8`, `RFC #12` or `rfc3339` at the start of `text`.
fn id_at(text: &str) -> Option<(String, u32)> {
    let (written, rest) = text.split_at_checked(3)?;
    let series = written.to_ascii_uppercase();
    let digits = rest.trim_start_matches(' ');
    let digits = digits.strip_prefix(['-', '#', '‑']).unwrap_or(digits);
    let number = number_at(digits).filter(|_| matches!(series.as_str(), "KEP" | "GEP" | "PEP" | "RFC"))?;
    // `pep8` and `pep257` are programs, and "RFC 1.2" is a version.
    let is_program = written == "pep" && digits.len() == rest.len();
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_version = after.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    (!is_program && !is_version).then_some((series, number))
}

fn number_at(text: &str) -> Option<u32> {
    let digits = text.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    digits.parse().ok().filter(|number| *number > 0 && digits.len() <= MOST_DIGITS)
}

/// Several projects number GEPs and RFCs of their own, so a bare one has no certain address.
fn home(series: &str, number: u32, before: &str) -> Option<Arc<str>> {
    match series {
        "KEP" => Some(format!("{KEP_ADDRESS}{number}").into()),
        "PEP" => Some(format!("https://peps.python.org/pep-{number:04}/").into()),
        "RFC" if before.ends_with("IETF ") => Some(format!("https://www.rfc-editor.org/rfc/rfc{number}").into()),
        _ => None,
    }
}

fn proposal(series: &str, number: u32, url: Option<Arc<str>>) -> Proposal {
    Proposal { id: format_compact!("{series}-{number}"), url }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str, html: &str) -> String {
        let shown = |proposal: Proposal| format!("{} {}", proposal.id, proposal.url.as_deref().unwrap_or("-"));
        find(text, &Markup(html.into()), None, [].iter()).into_iter().map(shown).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn ids_in_text() {
        let cases = [
            ("Resize in place (KEP 1287)", "KEP-1287 https://kep.k8s.io/1287"),
            ("Follow PEP-0008 and PEP 8.", "PEP-8 https://peps.python.org/pep-0008/"),
            ("gep-91: add it, per RFC #12 and rfc3339", "GEP-91 -, RFC-12 -, RFC-3339 -"),
            ("As IETF RFC 9110 asks", "RFC-9110 https://www.rfc-editor.org/rfc/rfc9110"),
            ("Drop pre-RFC 12/RFC 13 forms from docs/rfc-14", "RFC-12 -, RFC-13 -"),
            ("遵循RFC 9110的规定", "RFC-9110 -"),
            ("Run pep8, use time.RFC3339 or RFC3339Nano, keep 3 kept, RFC 2.0, RFC 20240101, RFC é", ""),
        ];
        for (text, expected) in cases {
            assert_eq!(found(text, text), expected);
        }
    }

    #[test]
    fn ids_in_links() {
        let cases = [
            ("design", "https://github.com/kubernetes/enhancements/issues/753", "KEP-753"),
            ("design", "https://example.org/tree/main/keps/sig-node/1287-resize/README.md", "KEP-1287"),
            ("design", "https://example.org/geps/gep-1742/", "GEP-1742"),
            ("design", "https://www.rfc-editor.org/rfc/rfc9110.html", "RFC-9110"),
            ("design", "https://example.org/acme/rfcs/blob/main/text/0012-spools.md", "RFC-12"),
            ("RFC 12", "https://example.org/design/0012", "RFC-12"),
        ];
        for (label, url, id) in cases {
            assert_eq!(found(label, &format!("<a href=\"{url}#part\">{label}</a>")), format!("{id} {url}"));
        }
        assert_eq!(found("RFC 12", "<a href=\"https://example.org/pull/99\">RFC 12</a>"), "RFC-12 -");
        assert_eq!(found("it", "<a href=\"https://github.com/kubernetes/enhancements/pull/99\">it</a>"), "");
    }
}
