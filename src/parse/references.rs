//! Recognises pull requests, issues, commits, handles and advisory ids, in URLs and in bare text.

use std::ops::Range;

use compact_str::CompactStringExt;
use memchr::{memchr, memchr_iter, memchr2, memchr3_iter, memrchr};
use smallvec::SmallVec;

use super::vocabulary::lower;
use crate::model::{Markup, Reference, ReferenceKind, RepoLinks, Slot};

/// The number of a Kubernetes Enhancement Proposal completes this address.
pub const KEP_ADDRESS: &str = "https://kep.k8s.io/";

/// Ids that have one home on the web: the prefix, and the address that the id completes.
const REGISTRIES: &[(&str, &str)] = &[
    ("GHSA-", "https://github.com/advisories/GHSA-"),
    ("RUSTSEC-", "https://rustsec.org/advisories/RUSTSEC-"),
    ("KEP-", KEP_ADDRESS),
];

/// What a page of a forge shows. In `…/tree/pull/12`, which could be two of them, the one listed first here counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum ViewKind {
    /// A pull request, an issue or a commit.
    Change,
    Tag,
    /// A file, a wiki page or the like.
    Document,
}

/// `https://host/owner/name/pull/12` as the repository's address, the view `pull` and the id `12`.
struct ForgeUrl<'a> {
    repo: &'a str,
    kind: ViewKind,
    view: &'a str,
    id: &'a str,
}

fn split_url(url: &str) -> Option<ForgeUrl<'_>> {
    if !url.starts_with("https://") && !url.starts_with("http://") {
        return None;
    }
    let path = &url[..memchr2(b'#', b'?', url.as_bytes()).unwrap_or(url.len())];
    // The first four slashes stand before the host, the owner and the name.
    let mut slashes = memchr_iter(b'/', path.as_bytes()).skip(4);
    let (mut start, mut best) = (slashes.next()?, None::<ForgeUrl>);
    for end in slashes {
        let (repo, view) = (&path[..start], &path[start + 1..end]);
        start = end;
        let kind = match view {
            "pull" | "pulls" | "pull-requests" | "merge_requests" | "issues" | "commit" | "commits" => ViewKind::Change,
            "compare" | "releases" => ViewKind::Tag,
            "blob" | "tree" | "wiki" | "wikis" | "security" | "milestone" => ViewKind::Document,
            _ => continue,
        };
        if best.as_ref().is_none_or(|best| kind < best.kind) {
            let rest = &path[end + 1..];
            let id = &rest[..memchr(b'/', rest.as_bytes()).unwrap_or(rest.len())];
            best = Some(ForgeUrl { repo: repo.strip_suffix("/-").unwrap_or(repo), kind, view, id });
        }
        if kind == ViewKind::Change {
            break;
        }
    }
    best
}

pub struct RepoLink<'a> {
    pub repo: &'a str,
    /// How much the link says about the repository being the project's own. A pull request weighs most, since notes
    /// often link the tags and files of other repositories, but seldom their pull requests.
    pub weight: usize,
    pub is_change_or_tag: bool,
}

/// The repository that a URL leads into.
pub fn repo_of(url: &str) -> Option<RepoLink<'_>> {
    let ForgeUrl { repo, kind, .. } = split_url(url)?;
    let weight = if kind == ViewKind::Change { RepoLinks::CITATION } else { 1 };
    Some(RepoLink { repo, weight, is_change_or_tag: kind != ViewKind::Document })
}

/// The pull request, issue or commit that a URL on any forge points at.
pub fn of_url(url: &str) -> Option<Reference> {
    if !url.starts_with("http") {
        return of_short_address(url);
    }
    let ForgeUrl { repo, view, id, .. } = split_url(url).filter(|url| url.kind == ViewKind::Change)?;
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
    // After any credentials, or else after the scheme.
    let host = memrchr(b'@', repo.as_bytes()).or_else(|| Some(memchr(b'/', repo.as_bytes())? + 1))? + 1;
    let repo = &repo[host..];
    let repo = lower(repo.strip_prefix("www.").unwrap_or(repo));
    Some(Reference {
        kind,
        repo: Some(repo.into()),
        number,
        label: [sigil, id].concat_compact(),
        url: Some(url.into()),
    })
}

/// GitLab takes `acme/relay!12` and `acme/relay@1a2b3c4` for a link's address, and writes its changelogs so.
pub fn of_short_address(address: &str) -> Option<Reference> {
    let (reference, length) = scan_bare(address).filter(|_| !address.contains('#'))?;
    (length == address.len() && reference.repo.is_some()).then_some(reference)
}

pub fn is_hash(word: &str) -> bool {
    (7..=64).contains(&word.len()) && word.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-')
}

/// Reads `#12`, `!12`, `GH-12`, `owner/name#12` or `owner/name@1a2b3c4` at the start of `text`, and gives its length.
/// Such a number may be an issue's, but only a link could tell.
pub fn scan_bare(text: &str) -> Option<(Reference, usize)> {
    let bytes = text.as_bytes();
    let name = bytes.iter().take(140).take_while(|b| is_name_byte(**b) || **b == b'/').count();
    let (repo, sigil, digits) = match bytes.get(name) {
        _ if text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("gh-")) => (None, "#", 3),
        Some(b'#' | b'!') if name == 0 => (None, &text[..1], 1),
        Some(b'#') if matches!(&text[..name], "PR" | "pr" | "GH" | "gh") => (None, "#", name + 1),
        Some(b'#') if text[..name].matches('/').count() == 1 => (Some(&text[..name]), "#", name + 1),
        // GitLab has groups within groups. A first part with a dot is a host, as in Go's `k8s.io/api@1a2b3c4`.
        Some(b'!' | b'@')
            if text[..name].split_once('/').is_none_or(|(owner, _)| owner.is_empty() || owner.contains('.')) =>
        {
            return None;
        }
        Some(b'!') => (Some(&text[..name]), "!", name + 1),
        Some(b'@') => {
            let hash = text[name + 1..].split(|c: char| !c.is_ascii_alphanumeric()).next().filter(|it| is_hash(it))?;
            let (repo, label) = (Some(text[..name].to_lowercase().into()), hash[..7].into());
            return Some((
                Reference { kind: ReferenceKind::Commit, repo, number: 0, label, url: None },
                name + 1 + hash.len(),
            ));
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
    !before
        .as_bytes()
        .last()
        .is_some_and(|last| last.is_ascii_alphanumeric() || matches!(last, b'_' | b'&' | b'=' | b'\\' | b'`'))
}

/// Visits each reference, handle and id in running text, with the HTML that links it.
pub fn for_each_link(text: &str, mut visit: impl FnMut(Range<usize>, &str)) {
    let bytes = text.as_bytes();
    // The hyphens that may end an id's prefix.
    let hyphens = memchr_iter(b'-', bytes).filter(|at| bytes[..*at].last().is_some_and(u8::is_ascii_uppercase));
    let mut sigils = SmallVec::<[usize; 8]>::new();
    memchr3_iter(b'#', b'!', b'@', bytes).chain(hyphens).for_each(|at| sigils.push(at));
    sigils.sort_unstable();
    let mut done = 0;
    for at in sigils {
        let (Some(before), sigil) = (text.get(done..at), bytes[at]) else { continue };
        let name = before.bytes().rev().take(140).take_while(|b| is_name_byte(*b) || *b == b'/').count();
        let is_mention = sigil == b'@' && scan_bare(&text[at - name..]).is_none();
        let name = if is_mention { 0 } else { name };
        let (start, rest) = (at - name, &text[at - name..]);
        let found = match sigil {
            _ if !is_boundary(&text[..start]) => None,
            _ if is_mention => scan_mention(rest).map(|(handle, _)| slot(Slot::Mention, &rest[..=handle.len()])),
            b'-' if !rest.starts_with("GH-") => registry_link(rest),
            _ => scan_bare(rest).map(|(_, length)| slot(Slot::Reference, &rest[..length])),
        };
        if let Some((linked, length)) = found {
            done = start + length;
            visit(start..done, &linked);
        }
    }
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
