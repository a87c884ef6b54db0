//! Recognises pull requests, issues, commits, handles and advisory ids, in URLs and in bare text.

use compact_str::CompactStringExt;
use memchr::{memchr_iter, memchr2, memchr3_iter};
use smallvec::SmallVec;

use crate::model::{Markup, Reference, ReferenceKind, RepoLinks, Slot};

/// Ids that have one home on the web: the prefix, and the address that the id completes.
const REGISTRIES: &[(&str, &str)] = &[
    ("GHSA-", "https://github.com/advisories/GHSA-"),
    ("RUSTSEC-", "https://rustsec.org/advisories/RUSTSEC-"),
    ("KEP-", "https://kep.k8s.io/"),
];

/// The parts of a forge that a note cites.
const CITED_VIEWS: &[&str] = &["pull", "pulls", "pull-requests", "merge_requests", "issues", "commit", "commits"];
const TAG_VIEWS: &[&str] = &["compare", "releases"];
const READING_VIEWS: &[&str] = &["blob", "tree", "wiki", "wikis", "security", "milestone"];

/// Splits a forge's URL into the repository's address, one of `views`, and what follows that.
fn split_url<'a>(url: &'a str, views: &[&str]) -> Option<(&'a str, &'a str, &'a str)> {
    let scheme = ["https://", "http://"].into_iter().find(|scheme| url.starts_with(scheme))?;
    // The shortest, `https://host/owner/name/view/id`, has six slashes. Half of all links are shorter ones to people.
    memchr_iter(b'/', url.as_bytes()).nth(5)?;
    let end = memchr2(b'#', b'?', url.as_bytes()).unwrap_or(url.len());
    let mut parts = url[scheme.len()..end].split(['/']).enumerate();
    let mut end = scheme.len();
    while let Some((index, part)) = parts.next() {
        if index >= 3 && views.contains(&part) {
            return Some((url[..end - 1].trim_end_matches("/-"), part, parts.next()?.1));
        }
        end += part.len() + 1;
    }
    None
}

/// The repository that a URL leads into, and how much that says about its being the project's own.
/// A pull request weighs most, since notes link the tags and files of other repositories but seldom cite those.
/// The flag is false for a file or a wiki page, which is no proof without another link.
pub fn repo_of(url: &str) -> Option<(&str, usize, bool)> {
    let kinds = [(CITED_VIEWS, RepoLinks::CITATION, true), (TAG_VIEWS, 1, true), (READING_VIEWS, 1, false)];
    kinds.into_iter().find_map(|(views, weight, is_proof)| Some((split_url(url, views)?.0, weight, is_proof)))
}

/// The pull request, issue or commit that a URL on any forge points at.
pub fn of_url(url: &str) -> Option<Reference> {
    let (repo, view, id) = split_url(url, CITED_VIEWS)?;
    let (kind, sigil) = match view {
        "pull" | "pulls" | "pull-requests" => (ReferenceKind::Pull, "#"),
        "merge_requests" => (ReferenceKind::Pull, "!"),
        "issues" => (ReferenceKind::Issue, "#"),
        _ => (ReferenceKind::Commit, ""),
    };
    let (number, id) = match kind {
        ReferenceKind::Commit => (0, id.get(..7).filter(|_| is_hash(id))?),
        _ => (id.parse().ok()?, id),
    };
    let repo = repo.split_once("//")?.1.rsplit('@').next()?.trim_start_matches("www.").to_lowercase();
    Some(Reference {
        kind,
        repo: Some(repo.into()),
        number,
        label: [sigil, id].concat_compact(),
        url: Some(url.into()),
    })
}

pub fn is_hash(word: &str) -> bool {
    (7..=64).contains(&word.len()) && word.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.-".contains(&byte)
}

/// Reads `#12`, `!12`, `GH-12` or `owner/name#12` at the start of `text`, and gives its length.
/// Such a number may be an issue's, but only a link could tell.
pub fn scan_bare(text: &str) -> Option<(Reference, usize)> {
    let bytes = text.as_bytes();
    let name = bytes.iter().take(140).take_while(|b| is_name_byte(**b) || **b == b'/').count();
    let (repo, sigil, digits) = match bytes.get(name) {
        _ if text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("gh-")) => (None, "#", 3),
        Some(b'#' | b'!') if name == 0 => (None, &text[..1], 1),
        Some(b'#') if matches!(&text[..name], "PR" | "pr" | "GH" | "gh") => (None, "#", name + 1),
        Some(b'#' | b'!') if text[..name].matches('/').count() == 1 => {
            (Some(&text[..name]), &text[name..=name], name + 1)
        }
        _ => return None,
    };
    let end = digits + bytes[digits..].iter().take(11).take_while(|b| b.is_ascii_digit()).count();
    let number = text[digits..end].parse().ok().filter(|number| (1..1_000_000_000).contains(number))?;
    let goes_on = matches!(bytes[end..], [next, ..] if next.is_ascii_alphanumeric())
        || matches!(bytes[end..], [b'.', next, ..] if next.is_ascii_digit());
    let repo = repo.map(|repo| repo.to_lowercase().into());
    let label = [sigil, &text[digits..end]].concat_compact();
    (!goes_on && bytes[digits] != b'0')
        .then_some((Reference { kind: ReferenceKind::Pull, repo, number, label, url: None }, end))
}

/// Reads `@handle` at the start of `text`, and gives its length. `@scope/package` and `@decorator()` are none.
pub fn scan_mention(text: &str) -> Option<(&str, usize)> {
    let rest =
        text.strip_prefix('@').filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_'))?;
    let handle = rest[..rest.bytes().take(100).take_while(|b| is_name_byte(*b)).count()].trim_end_matches('.');
    let after = &rest[handle.len()..];
    let is_code = after.starts_with(['(', '@', '=']) && !after.starts_with("(#")
        || (after.starts_with('/') && !after.starts_with("/@"));
    let length = 1 + handle.len() + if after.starts_with("[bot]") { 5 } else { 0 };
    (!is_code).then_some((handle, length))
}

/// Whether a reference or a handle may begin after `before`. In `ops@example.com` and `&#39;` none does.
pub fn is_boundary(before: &str) -> bool {
    !before.as_bytes().last().is_some_and(|last| last.is_ascii_alphanumeric() || b"_&=\\`".contains(last))
}

/// The CVE ids in `text`, in capitals.
pub fn cves(text: &str) -> impl Iterator<Item = String> {
    memchr_iter(b'-', text.as_bytes()).filter_map(|dash| {
        text.get(dash.checked_sub(3)?..dash).filter(|prefix| prefix.eq_ignore_ascii_case("cve"))?;
        let rest = text[dash + 1..]
            .get(..5)
            .filter(|year| year.ends_with('-') && year[..4].bytes().all(|b| b.is_ascii_digit()))?;
        let digits = text[dash + 6..].bytes().take(10).take_while(u8::is_ascii_digit).count();
        (digits >= 4).then(|| format!("CVE-{rest}{}", &text[dash + 6..dash + 6 + digits]))
    })
}

/// Running text as HTML with its references, handles and ids linked, if it has any.
pub fn link_in_text(text: &str) -> Option<String> {
    let (mut html, mut done) = (String::new(), 0);
    let bytes = text.as_bytes();
    // The hyphens that may end an id's prefix.
    let hyphens = memchr_iter(b'-', bytes).filter(|at| bytes[..*at].last().is_some_and(u8::is_ascii_uppercase));
    let mut sigils: SmallVec<[usize; 8]> = memchr3_iter(b'#', b'!', b'@', bytes).chain(hyphens).collect();
    sigils.sort_unstable();
    for at in sigils {
        let (Some(before), sigil) = (text.get(done..at), bytes[at]) else { continue };
        let name =
            before.bytes().rev().take(140).take_while(|b| sigil != b'@' && (is_name_byte(*b) || *b == b'/')).count();
        let (start, rest) = (at - name, &text[at - name..]);
        let found = match sigil {
            _ if !is_boundary(&text[..start]) => None,
            b'@' => scan_mention(rest).map(|(handle, _)| slot(Slot::Mention, &rest[..=handle.len()])),
            b'-' if !rest.starts_with("GH-") => registry_link(rest),
            _ => scan_bare(rest).map(|(_, length)| slot(Slot::Reference, &rest[..length])),
        };
        if let Some((linked, length)) = found {
            html.extend([&*html_escape::encode_text(&text[done..start]), &linked]);
            done = start + length;
        }
    }
    (done > 0).then(|| html + &html_escape::encode_text(&text[done..]))
}

fn slot(slot: Slot, written: &str) -> (String, usize) {
    (Markup::slot(slot, written), written.len())
}

fn registry_link(text: &str) -> Option<(String, usize)> {
    let (prefix, address) = REGISTRIES.iter().find(|(prefix, _)| text.starts_with(prefix))?;
    let id = text[prefix.len()..].split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next()?.trim_end_matches('-');
    let is_id = id.matches('-').count() == 2 || (!id.is_empty() && id.bytes().all(|b| b.is_ascii_digit() || b == b'-'));
    is_id.then(|| (format!("<a href=\"{address}{id}\">{prefix}{id}</a>"), prefix.len() + id.len()))
}
