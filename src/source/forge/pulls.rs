//! Saved pull requests: from `gh pr list`, the APIs of GitHub, Gitea and GitLab, or the Kubernetes release tool.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::json::{each_record, flag, list, text};
use crate::model::{LabelPrefixes, Person, PullNumber, PullRecord, Repo, Result, is_bot};

pub fn read(
    json: &str,
    file: &str,
    prefixes: &LabelPrefixes,
    pulls: &mut FxHashMap<PullNumber, Vec<PullRecord>>,
) -> Result<()> {
    each_record(json, file, "pull request", |record| {
        // The release tool writes one object with a key for each number.
        let records: Vec<&Value> = match record.as_object() {
            Some(map) if map.keys().all(|key| key.parse::<u64>().is_ok()) => map.values().collect(),
            _ => vec![record],
        };
        for record in records {
            pulls.entry(number(record).ok_or("it has no `number`")?).or_default().push(pull(record, prefixes));
        }
        Ok(())
    })
}

fn number(record: &Value) -> Option<PullNumber> {
    let (field, number) =
        ["number", "pr_number", "iid"].into_iter().find_map(|field| Some((field, record[field].as_u64()?)))?;
    Some(PullNumber { number, is_merge_request: field == "iid" })
}

fn pull(record: &Value, prefixes: &LabelPrefixes) -> PullRecord {
    let names = |field: &str| list(record, &[field]).iter().filter_map(|item| text(item, &["", "/name"]));
    // A forge gives the label `sig/node`, where the Kubernetes release tool gives `"sigs": ["node"]`.
    let labelled = |own_field: &str, prefixes: &[String]| -> Vec<CompactString> {
        let labels =
            names("/labels").filter_map(|label| prefixes.iter().find_map(|prefix| without_prefix(label, prefix)));
        names(own_field).chain(labels).map(CompactString::from).collect()
    };
    let documents = list(record, &["/documentation"]).iter().filter_map(|document| text(document, &["/url"]));
    PullRecord {
        repo: text(record, &["/html_url", "/web_url", "/pr_url", "/url"]).and_then(repo_of),
        author: author(record),
        sigs: labelled("/sigs", &prefixes.sig),
        components: labelled("/areas", &prefixes.component),
        kinds: labelled("/kinds", &prefixes.kind),
        documents: documents.map(str::to_owned).collect(),
    }
}

fn without_prefix<'a>(label: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = label.split_at_checked(prefix.len())?;
    Some(rest.trim()).filter(|rest| start.eq_ignore_ascii_case(prefix) && !rest.is_empty())
}

fn author(record: &Value) -> Option<Person> {
    let handle = text(record, &["/author/login", "/author/username", "/user/login", "/author"])?;
    let is_program = flag(record, &["/author/is_bot", "/author/bot"])
        || text(record, &["/user/type"]) == Some("Bot")
        || handle.starts_with("app/")
        || is_bot(handle);
    let name = text(record, &["/author/name", "/user/full_name"]);
    // Forges show `ghost` for an account that was deleted.
    (!is_program && !handle.eq_ignore_ascii_case("ghost"))
        .then(|| Person { name: name.map(CompactString::from), handle: Some(handle.into()) })
}

fn repo_of(url: &str) -> Option<String> {
    let views = ["/-/merge_requests/", "/merge_requests/", "/pull/", "/pulls/", "/issues/"];
    let (repo, _) = views.iter().find_map(|view| url.rsplit_once(view))?;
    // `api.github.com/repos/o/r` and `example.org/api/v1/repos/o/r` are the API's addresses of a repository.
    let on_web = repo
        .split_once("/repos/")
        .map(|(api, path)| format!("{}/{path}", api.split("/api/").next().unwrap_or(api).replace("://api.", "://")));
    Repo::parse(on_web.as_deref().unwrap_or(repo)).map(|repo| repo.key)
}
