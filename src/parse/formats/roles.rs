//! Sphinx's roles, which reStructuredText writes as ``:pr:`12` `` and MyST as ``{pr}`12` ``.

use super::escape;
use crate::parse::vocabulary::Words;

enum Role {
    /// Pull requests or issues. It holds the sign that they are written with: `#` or `!`.
    Numbers(&'static str),
    Person,
    /// An id such as `CVE-2024-1`. It holds the prefix. The rest of the parser makes the link.
    Id(&'static str),
    /// A numbered standard: its series, its address, and how many digits the address needs.
    Standard(&'static str, &'static str, usize),
    /// A name in code, which may have a title of its own or be shortened by `~`.
    Name,
    Function,
    Code,
    Text,
}

static ROLES: [(Words, Role); 13] = [
    (
        Words::new(
            "pr prs pull pullreq pull-request pull_request issue issues ticket tickets bug gh github ghissue ghpull ghpr \
             gh-issue gh-pr gh-pull github-issue github-pr",
        ),
        Role::Numbers("#"),
    ),
    (Words::new("mr merge-request"), Role::Numbers("!")),
    (Words::new("user ghuser gh-user github-user github_user contributor"), Role::Person),
    (Words::new("cve"), Role::Id("CVE-")),
    (Words::new("cwe"), Role::Id("CWE-")),
    (Words::new("ghsa"), Role::Id("GHSA-")),
    (Words::new("bpo"), Role::Id("bpo-")),
    (Words::new("pep"), Role::Standard("PEP", "https://peps.python.org/pep-", 4)),
    (Words::new("rfc"), Role::Standard("RFC", "https://www.rfc-editor.org/rfc/rfc", 1)),
    (Words::new("class attr exc data obj mod const option envvar"), Role::Name),
    (Words::new("func meth"), Role::Function),
    (Words::new("code literal samp kbd math regexp file command program"), Role::Code),
    (
        Words::new("ref doc term commit abbr dfn guilabel menuselection download emphasis strong sub sup title"),
        Role::Text,
    ),
];

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_+.:".contains(c)
}

/// Splits `title <target>`.
pub fn split_title(content: &str) -> Option<(&str, &str)> {
    let (title, target) = content.strip_suffix('>')?.rsplit_once('<')?;
    (title.is_empty() || title.ends_with(' ')).then(|| (title.trim_end(), target))
}

/// `name` may have a domain, as in `py:class`, and `content` is one line.
pub fn to_markdown(name: &str, content: &str) -> String {
    let name = name.rsplit(':').next().unwrap_or(name);
    let (title, target) = split_title(content).unwrap_or(("", content));
    let target = target.trim_start_matches('!');
    let shown = if title.is_empty() { target } else { title };
    let unknown = if shown.contains(' ') || !shown.contains(char::is_alphabetic) { &Role::Text } else { &Role::Name };
    match ROLES.iter().find(|(names, _)| names.has(name)).map_or(unknown, |(_, role)| role) {
        Role::Numbers(sign) => numbers(sign, title, target),
        Role::Person if title.is_empty() => escape::text(&format!("@{}", target.trim_start_matches('@'))),
        Role::Person => escape::link(&escape::text(title), &format!("https://github.com/{target}")),
        Role::Id(prefix) => escape::text(&title_and_id(title, &[prefix, target.trim_start_matches(prefix)].concat())),
        Role::Standard(series, address, digits) => {
            let (number, fragment) = target.split_at(target.find('#').unwrap_or(target.len()));
            let label = if title.is_empty() { &format!("{series} {number}") } else { title };
            escape::link(&escape::text(label), &format!("{address}{number:0>digits$}{fragment}"))
        }
        Role::Function if title.is_empty() && !target.ends_with(')') => {
            escape::code(&format!("{}()", shortened(target)))
        }
        Role::Name | Role::Function => escape::code(if title.is_empty() { shortened(target) } else { title }),
        Role::Code => escape::code(content),
        Role::Text => escape::text(shown),
    }
}

/// `~a.b.C` is shown as `C`, and `.C`, which Sphinx looks for in any module, too.
fn shortened(name: &str) -> &str {
    match name.strip_prefix('~') {
        Some(path) => path.rsplit('.').next().unwrap_or(path),
        None => name.trim_start_matches('.'),
    }
}

/// `12`, `#12`, `12, 13` or `owner/name#12`.
fn numbers(sign: &str, title: &str, target: &str) -> String {
    let signed = |number: &str| match number.starts_with(|c: char| c.is_ascii_digit()) {
        true => [sign, number].concat(),
        false => number.to_owned(),
    };
    let numbers = target.split(',').map(str::trim).map(signed).collect::<Vec<_>>().join(", ");
    escape::text(&title_and_id(title, &numbers))
}

/// "the leak (#12)", or just the id where the title adds nothing.
fn title_and_id(title: &str, id: &str) -> String {
    if id.ends_with(title) { id.to_owned() } else { format!("{title} ({id})") }
}
