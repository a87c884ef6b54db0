//! What follows an imported file's front matter: the release's own text, then its assets.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;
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
    let body = excerpt::rewrite_links(body, |address, is_image| {
        absolute_address(repo.as_ref()?, &release.tag, address, is_image)
    });
    let body = excerpt::with_lines_as_items(&with_sizes_in_html(&body));
    let body = with_last_block_closed(body.trim_end());
    let parts = [&body, &downloads(&release.assets, &body)];
    parts.into_iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}\n")).collect()
}

fn repo_of(release_url: &str) -> Option<Repo> {
    let (repo, _) = release_url.split_once("/-/releases/").or_else(|| release_url.rsplit_once("/releases/tag/"))?;
    Some(Repo::parse(repo)?.shaped_like(release_url))
}

/// On the forge, a relative link such as `docs/setup.md` leads into the repository at the tag. In the imported file it would
/// lead nowhere, so it is made absolute. `None` for an address that needs no change.
fn absolute_address(repo: &Repo, tag: &str, address: &str, is_image: bool) -> Option<String> {
    if address.is_empty() || address.starts_with('#') || address.starts_with("//") || Url::parse(address).is_ok() {
        return None;
    }
    if excerpt::of_short_address(address).is_some() {
        return None;
    }
    // GitLab keeps attachments beside the repository's files or by its number, and Gitea keeps them for the whole host.
    if address.starts_with("/uploads/") {
        return Some(format!("{}{address}", repo.url));
    } else if address.starts_with("/-/") {
        return Some(Url::parse(&repo.url).ok()?.join(address).ok()?.into());
    } else if address.strip_prefix("/attachments/").is_some_and(|id| !id.contains(['.', '/'])) {
        return Some(format!("{}{address}", repo.url.rsplitn(3, '/').last()?));
    }
    // The tag may have slashes, so it goes in after `../` is resolved.
    let at_head = repo.file_url("", is_image);
    let url = String::from(Url::parse(&at_head).ok()?.join(address.trim_start_matches('/')).ok()?);
    let at_tag = |path| {
        Some(format!("{}{}/{path}", at_head.strip_suffix("HEAD/")?, tag.replace('%', "%25").replace('#', "%23")))
    };
    url.strip_prefix(&at_head).and_then(at_tag).or(Some(url))
}

/// GitLab gives a picture's size as `![a](b.png){width=300}`, which elsewhere is text.
fn with_sizes_in_html(body: &str) -> String {
    static SIZES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^\{(?: *(?:width="?([0-9]+%?)|height="?[0-9]+%?)(?:px)?"?)+ *\}"#).expect("a valid pattern")
    });
    let (mut text, mut done) = (String::new(), 0);
    for (event, span) in Parser::new(body).into_offset_iter() {
        let Event::Start(Tag::Image { dest_url, .. }) = event else { continue };
        let Some(sizes) = SIZES.captures(&body[span.end..]).filter(|_| span.start >= done) else { continue };
        let alt = body[span.start + 2..span.end].split(']').next().unwrap_or_default();
        let [src, alt] = [&dest_url, alt].map(html_escape::encode_double_quoted_attribute);
        let width = sizes.get(1).map(|width| format!(" width=\"{}\"", width.as_str())).unwrap_or_default();
        // A lone tag on its line would open a block of HTML, and swallow the lines below it.
        text.extend([&body[done..span.start], &format!("<span><img src=\"{src}\" alt=\"{alt}\"{width}></span>")]);
        done = span.end + sizes[0].len();
    }
    text + &body[done..]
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
    let mut table = format!("{marks} {ASSETS_HEADING}\n\n{ASSETS_TABLE}");
    let columns = COLUMNS.iter().filter(|column| assets.iter().any(|asset| (column.cell)(asset).is_some()));
    table.extend(columns.clone().map(|column| format!(" {} |", column.title)));
    table.push_str("\n| --- |");
    table.extend(columns.clone().map(|column| format!(" {} |", column.rule)));
    for asset in assets {
        table.push_str(&format!("\n| [{}]({}) |", escape_markdown(&asset.name), excerpt::encode_for_link(&asset.url)));
        table.extend(columns.clone().map(|column| format!(" {} |", (column.cell)(asset).unwrap_or_default())));
    }
    table
}

/// A column that the table has if any asset fills it.
struct Column {
    title: &'static str,
    rule: &'static str,
    cell: fn(&Asset) -> Option<String>,
}

const COLUMNS: [Column; 2] = [
    Column { title: "Size", rule: "---:", cell: |asset| asset.size.map(readable_size) },
    Column { title: "Digest", rule: "---", cell: |asset| Some(format!("`{}`", asset.digest.as_ref()?)) },
];

fn readable_size(bytes: u64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let unit = units.into_iter().find(|(size, _)| bytes as f64 >= *size);
    unit.map_or(format!("{bytes} B"), |(size, unit)| format!("{:.1} {unit}", bytes as f64 / size))
}
