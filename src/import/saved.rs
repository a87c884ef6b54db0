//! Releases as the APIs of GitHub, Gitea and GitLab give them, and as `gh release view --json` does.

use serde_json::Value;

use crate::model::{Date, Result, Status};
use crate::source::forge::json::{each_record, flag, list, text};

pub struct SavedRelease {
    pub tag: String,
    pub name: Option<String>,
    pub body: String,
    pub date: Option<Date>,
    pub is_draft: bool,
    /// `None` if the forge marks it neither as a prerelease nor as upcoming.
    pub status: Option<Status>,
    /// Its page on the forge.
    pub url: Option<String>,
    pub assets: Vec<Asset>,
}

pub struct Asset {
    pub name: String,
    pub url: String,
    pub size: Option<u64>,
}

pub fn read(json: &str, file: &str) -> Result<Vec<SavedRelease>> {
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
    let status = if flag(record, &["/upcoming_release"]) {
        Some(Status::Unreleased)
    } else {
        flag(record, &["/prerelease", "/isPrerelease"]).then_some(Status::Prerelease)
    };
    Ok(SavedRelease {
        tag: tag.to_owned(),
        name: text(record, &["/name"]).map(str::to_owned),
        body: text(record, &["/body", "/description"]).unwrap_or_default().to_owned(),
        date,
        is_draft,
        status,
        url: web_address(record, &["/html_url", "/_links/self", "/url"]).filter(|url| !url.contains("/repos/")),
        assets: list(record, &["/assets", "/assets/links"]).iter().filter_map(asset).collect(),
    })
}

fn asset(record: &Value) -> Option<Asset> {
    Some(Asset {
        name: text(record, &["/name"])?.to_owned(),
        url: web_address(record, &["/browser_download_url", "/direct_asset_url", "/url"])?,
        size: record["size"].as_u64().filter(|size| *size > 0),
    })
}

fn web_address(record: &Value, fields: &[&str]) -> Option<String> {
    let url = url::Url::parse(text(record, fields)?).ok()?;
    matches!(url.scheme(), "http" | "https" | "ftp").then(|| url.into())
}
