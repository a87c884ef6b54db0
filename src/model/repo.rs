//! A repository on a forge, and the addresses of its pages.

use serde::Deserialize;

use super::{Reference, ReferenceKind};

/// A repository's web address, without credentials.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Repo {
    pub url: String,
    /// `host/owner/name` in lower case.
    pub key: String,
    forge: Forge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Forge {
    GitHub,
    GitLab,
    Gitea,
    Bitbucket,
}

/// Hosts whose SSH addresses are known to match their web addresses.
const PUBLIC_FORGES: &[&str] = &["github.com", "gitlab.com", "codeberg.org", "bitbucket.org", "gitea.com", "gitee.com"];
/// The last parts of host names that only a local network knows.
const LOCAL_DOMAINS: &[&str] =
    &["local", "lan", "home", "internal", "intranet", "localdomain", "localhost", "corp", "arpa"];
/// An SSH path that starts with one of these is a place on a server's disk.
const DISK_FOLDERS: &[&str] = &["home", "users", "root", "srv", "var", "opt", "mnt", "data", "git", "repos", "volume1"];

impl Repo {
    /// Reads a git remote, if it is on a forge that readers can visit. `git@github.com-work:o/r` is on github.com, and
    /// `me@nas.local:/home/me/app.git` gives `None`.
    pub fn of_remote(text: &str) -> Option<Self> {
        let text = text.trim();
        if !text.contains(':') || text.split_once("://").is_some_and(|(scheme, _)| scheme.contains("http")) {
            return Self::parse(text);
        }
        let (server, path) = text.split_once("://").map_or(text.split_once(':'), |(_, rest)| rest.split_once('/'))?;
        let (user, host) = server.rsplit_once('@').unwrap_or(("", server));
        let host = host.split(':').next()?.to_lowercase();
        let is_alias_of = |forge: &&&str| {
            host.split_once(**forge).is_some_and(|(before, after)| {
                (before.is_empty() || before.ends_with(['.', '-', '_']))
                    && (after.is_empty() || after.starts_with(['-', '_']))
            })
        };
        if let Some(forge) = PUBLIC_FORGES.iter().find(is_alias_of) {
            return Self::parse(&format!("https://{forge}/{}", path.trim_start_matches('/')));
        }
        let domain = host.rsplit_once('.')?.1;
        let is_web_host =
            domain.chars().all(char::is_alphabetic) && !LOCAL_DOMAINS.contains(&domain) && !host.starts_with("ssh.");
        let is_on_disk =
            path.starts_with(['/', '~']) || DISK_FOLDERS.contains(&path.split('/').next()?.to_lowercase().as_str());
        let is_forge_user =
            ["", "git", "gitlab", "gitea", "forgejo"].contains(&user) && (!user.is_empty() || host.contains("git"));
        (is_web_host && is_forge_user && !is_on_disk).then(|| Self::parse(&format!("https://{host}/{path}")))?
    }

    /// Reads a web address, a clone URL of any protocol, or `owner/name` on GitHub.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let absolute = match text.split_once(':') {
            Some((_, rest)) if rest.starts_with("//") => text.to_owned(),
            Some((host, path)) if host.contains(['.', '@']) => format!("ssh://{host}/{path}"),
            None if text.starts_with(char::is_alphanumeric) => {
                let has_host = text.split('/').next()?.contains('.');
                format!("https://{}{text}", if has_host { "" } else { "github.com/" })
            }
            _ => return None,
        };
        let parsed = url::Url::parse(&absolute).ok()?;
        let host = parsed.host_str()?.trim_start_matches("www.");
        let path = parsed.path().trim_matches('/').trim_end_matches(".git");
        let port = parsed.port().filter(|_| parsed.scheme().starts_with("http"));
        let address = format!("{host}{}/{path}", port.map(|port| format!(":{port}")).unwrap_or_default());
        let scheme = if parsed.scheme() == "http" { "http" } else { "https" };
        let forges = [
            ("gitlab", Forge::GitLab),
            ("gitea", Forge::Gitea),
            ("codeberg", Forge::Gitea),
            ("forgejo", Forge::Gitea),
            ("bitbucket", Forge::Bitbucket),
        ];
        let forge = forges.into_iter().find(|(name, _)| host.contains(name)).map_or(Forge::GitHub, |(_, forge)| forge);
        path.contains('/').then(|| Self { url: format!("{scheme}://{address}"), key: address.to_lowercase(), forge })
    }

    /// Takes the kind of forge from a link into the repository: `git.example.org/o/r/-/issues/1` shows it to be GitLab.
    pub fn shaped_like(self, link: &str) -> Self {
        let shapes = [("/-/", Forge::GitLab), ("/merge_requests/", Forge::GitLab), ("/pulls/", Forge::Gitea)];
        let forge = shapes.into_iter().find(|(shape, _)| link.contains(shape)).map_or(self.forge, |(_, forge)| forge);
        Self { forge, ..self }
    }

    pub fn host(&self) -> &str {
        self.key.split('/').next().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.url.rsplit('/').next().unwrap_or_default()
    }

    /// On GitLab `#12` is an issue and `!12` a merge request. Elsewhere the two share their numbers.
    pub fn numbers_issues_apart(&self) -> bool {
        self.forge == Forge::GitLab
    }

    /// Where `label` (`#12`, `!12` or a hash) leads, in this repository or in `owner/name` on its host.
    pub fn link_to(&self, other: Option<&str>, label: &str) -> String {
        let (sign, id) = label.split_at(usize::from(label.starts_with(['#', '!'])));
        let folder = match (sign, self.forge) {
            ("", Forge::Bitbucket) => "commits",
            ("", _) => "commit",
            ("!", Forge::Gitea) => "pulls",
            ("!", _) => "-/merge_requests",
            (_, Forge::Bitbucket) => "pull-requests",
            // The forge redirects `issues/12` to the pull request, if 12 is one.
            _ => "issues",
        };
        match other {
            Some(other) => format!("https://{}/{other}/{folder}/{id}", self.host()),
            None => format!("{}/{folder}/{id}", self.url),
        }
    }

    /// Like [`Self::link_to`]. GitHub redirects either way, so a pull request there gets its own address.
    pub fn link_of(&self, reference: &Reference) -> String {
        let link = self.link_to(reference.repo.as_deref(), &reference.label);
        let is_pull = reference.kind == ReferenceKind::Pull && self.host() == "github.com";
        let split = link.rsplit_once("/issues/").filter(|_| is_pull);
        split.map(|(repo, number)| format!("{repo}/pull/{number}")).unwrap_or(link)
    }

    /// Where a file of the repository is shown, or served as it is when `raw`.
    pub fn file_url(&self, path: &str, raw: bool) -> String {
        let folder = match self.forge {
            _ if raw => "raw",
            Forge::GitHub => "blob",
            Forge::GitLab => "-/blob",
            Forge::Gitea | Forge::Bitbucket => "src",
        };
        format!("{}/{folder}/HEAD/{path}", self.url)
    }
}

impl TryFrom<String> for Repo {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("expected a repository such as https://github.com/owner/name")
    }
}
