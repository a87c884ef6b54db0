//! Releases as the APIs of GitHub, Gitea and GitLab give them, and as `gh release view --json` does.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::model::{Date, Result};
use crate::source::forge::json::{each_record, flag, list, text};

pub struct SavedRelease {
    pub tag: String,
    pub name: Option<String>,
    pub body: String,
    pub date: Option<Date>,
    pub is_draft: bool,
    /// `None` if the forge has no such mark, as GitLab has none.
    pub is_prerelease: Option<bool>,
    /// For a release of GitLab's that is still to come, when it is due.
    pub publish_date: Option<String>,
    /// Its page on the forge.
    pub url: Option<String>,
    pub assets: Vec<Asset>,
}

pub struct Asset {
    pub name: String,
    pub url: String,
    pub size: Option<u64>,
    /// Such as `sha256:1a2b…`.
    pub digest: Option<String>,
}

pub struct Saved {
    pub releases: Vec<SavedRelease>,
    /// The most releases that GitHub lists, if the project has more.
    pub cap: Option<String>,
}

/// What `gh` writes in place of the page past GitHub's cap, and of the list's closing bracket.
static PAST_CAP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#",?\s*\{\s*"message":\s*"Only the first (\d+) results are available[^{}]*\}[^{}]*$"#)
        .expect("a valid pattern")
});

pub fn read(json: &str, file: &str) -> Result<Saved> {
    let Some(error) = PAST_CAP.captures(json) else { return Ok(Saved { releases: releases(json, file)?, cap: None }) };
    let came = &json[..error.get_match().start()];
    let releases = releases(came, file).or_else(|_| releases(&format!("{came}]"), file))?;
    Ok(Saved { releases, cap: Some(error[1].to_owned()) })
}

fn releases(json: &str, file: &str) -> Result<Vec<SavedRelease>> {
    let mut releases = Vec::new();
    each_record(json, file, "release", |record| {
        releases.push(release(record)?);
        Ok(())
    })?;
    Ok(releases)
}

fn release(record: &Value) -> std::result::Result<SavedRelease, &'static str> {
    let is_draft = flag(record, &["/draft", "/isDraft"]);
    // A draft need not have a tag yet.
    let tag = text(record, &["/tag_name", "/tagName"]).or(is_draft.then_some("")).ok_or("it has no `tag_name`")?;
    // `gh` gives only the fields that it was asked for, and a guess could empty a file or publish a draft.
    if record.get("tagName").is_some() && ["body", "isDraft"].iter().any(|field| record.get(field).is_none()) {
        return Err("it lacks `body` or `isDraft`");
    }
    // A forge may give the year 1 for a missing time. `parse_iso` refuses that, so the next field is tried.
    let times = ["/published_at", "/publishedAt", "/released_at", "/created_at", "/createdAt"];
    let date = times.into_iter().find_map(|field| Date::parse_iso(text(record, &[field])?.get(..10)?));
    let is_upcoming = flag(record, &["/upcoming_release"]);
    let publish_date = text(record, &["/released_at"]).filter(|_| is_upcoming).map(str::to_owned);
    Ok(SavedRelease {
        tag: tag.to_owned(),
        name: text(record, &["/name"]).map(str::to_owned),
        body: text(record, &["/body", "/description"]).unwrap_or_default().to_owned(),
        date,
        is_draft: is_draft || (is_upcoming && publish_date.is_none()),
        is_prerelease: ["prerelease", "isPrerelease"].into_iter().find_map(|field| record[field].as_bool()),
        publish_date,
        url: web_address(record, &["/html_url", "/_links/self", "/url"]).filter(|url| !url.contains("/repos/")),
        assets: list(record, &["/assets", "/assets/links"]).iter().filter_map(asset).collect(),
    })
}

fn asset(record: &Value) -> Option<Asset> {
    Some(Asset {
        name: text(record, &["/name"])?.to_owned(),
        url: web_address(record, &["/browser_download_url", "/direct_asset_url", "/url"])?,
        size: record["size"].as_u64().filter(|size| *size > 0),
        digest: text(record, &["/digest"])
            .filter(|it| it.chars().all(|c| c.is_ascii_alphanumeric() || c == ':'))
            .map(str::to_owned),
    })
}

fn web_address(record: &Value, fields: &[&str]) -> Option<String> {
    let url = url::Url::parse(text(record, fields)?).ok()?;
    matches!(url.scheme(), "http" | "https" | "ftp").then(|| url.into())
}
