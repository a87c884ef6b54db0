//! What follows an imported file's front matter: the release's own text, then its assets.

use pulldown_cmark::{Event, Parser, Tag};
use url::Url;

use super::saved::{Asset, SavedRelease};
use crate::model::{Repo, Version, escape_markdown};
use crate::parse::excerpt::{self, ASSETS_HEADING, ASSETS_TABLE};

/// What ends each kind of HTML block that a blank line does not end.
const HTML_CLOSERS: &[&str] = &["-->", "</pre>", "</script>", "</style>", "</textarea>", "?>", "]]>"];

pub fn text(release: &SavedRelease, version: &Version) -> String {
    // Bodies that were copied between tools have `\r\r\n`, which also ends just one line.
    let lines: Vec<&str> = release.body.split('\n').map(|line| line.trim_end_matches('\r')).collect();
    let body = lines.join("\n").replace('\r', "\n").replace('\0', "\u{FFFD}");
    let body = excerpt::without_title(body.trim_start_matches(['\u{FEFF}', '\n']), version);
    let repo = release.url.as_deref().and_then(repo_of);
    let body = excerpt::rewrite_links(body, |address, is_image| absolute_address(repo.as_ref()?, address, is_image));
    let body = with_last_block_closed(body.trim_end());
    let parts = [&body, &downloads(&release.assets, &body)];
    parts.into_iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}\n")).collect()
}

fn repo_of(release_url: &str) -> Option<Repo> {
    let (repo, _) = release_url.split_once("/-/releases/").or_else(|| release_url.rsplit_once("/releases/tag/"))?;
    Some(Repo::parse(repo)?.shaped_like(release_url))
}

/// On the forge, a relative link such as `docs/setup.md` leads into the repository. In the imported file it would
/// lead nowhere, so it is made absolute. `None` for an address that needs no change.
fn absolute_address(repo: &Repo, address: &str, is_image: bool) -> Option<String> {
    if address.is_empty() || address.starts_with('#') || address.starts_with("//") || Url::parse(address).is_ok() {
        return None;
    }
    // GitLab keeps attachments beside the repository's files.
    if address.starts_with("/uploads/") {
        return Some(format!("{}{address}", repo.url));
    }
    Some(Url::parse(&repo.file_url("", is_image)).ok()?.join(address.trim_start_matches('/')).ok()?.into())
}

/// Closes a fence or a comment that runs to the end, and would swallow what is added after it.
fn with_last_block_closed(body: &str) -> String {
    let last_block = |text: &str| {
        let blocks = Parser::new(text).into_offset_iter();
        blocks.last().map(|(_, span)| span.start).unwrap_or_default()
    };
    let is_closed = |text: &str| last_block(&format!("{text}\n\n# End")) > text.len();
    if is_closed(body) {
        return body.to_owned();
    }
    let opening = body[last_block(body)..].trim_start();
    let fence = &opening[..opening.len() - opening.trim_start_matches(['`', '~']).len()];
    let mut attempts =
        [fence].into_iter().chain(HTML_CLOSERS.iter().copied()).map(|closer| format!("{body}\n{closer}"));
    attempts.find(|text| is_closed(text)).unwrap_or_else(|| body.to_owned())
}

fn downloads(assets: &[Asset], body: &str) -> String {
    if assets.is_empty() {
        return String::new();
    }
    // The heading must not stand within one of the body's sections.
    let is_top_heading = |event| matches!(event, Event::Start(Tag::Heading { level, .. }) if level as u8 == 1);
    let marks = if Parser::new(body).any(is_top_heading) { "#" } else { "##" };
    let has_sizes = assets.iter().any(|asset| asset.size.is_some());
    let (title, rule) = if has_sizes { (" Size |", " ---: |") } else { ("", "") };
    let mut table = format!("{marks} {ASSETS_HEADING}\n\n{ASSETS_TABLE}{title}\n| --- |{rule}");
    for Asset { name, url, size } in assets {
        table.push_str(&format!("\n| [{}]({}) |", escape_markdown(name), excerpt::encode_for_link(url)));
        if has_sizes {
            table.push_str(&format!(" {} |", size.map(readable_size).unwrap_or_default()));
        }
    }
    table
}

fn readable_size(bytes: u64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let unit = units.into_iter().find(|(size, _)| bytes as f64 >= *size);
    unit.map_or(format!("{bytes} B"), |(size, unit)| format!("{:.1} {unit}", bytes as f64 / size))
}
