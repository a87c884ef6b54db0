//! Which spellings are names, and the one form that each name is known by.

use compact_str::CompactString;

use super::bytes::{self, ALPHANUMERIC, DOT, FOREIGN, HYPHEN, Kinds, LOWER, OPENER, PATH, SLASH, SPACE, UNDERSCORE};
use crate::model::{NameKind, is_among};
use crate::parse::vocabulary::Words;

/// How far the spelling alone shows that this is a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// `--flag`, `snake_case`, `call()`, or code that is more than a word in lower case.
    Clear,
    /// A word in code font, which may as well be a value or a program.
    CodeWord,
    /// Outside code font, `CamelCase` may be a product and `a.b` a host.
    Doubtful,
    /// `max-jobs` outside code font, which is more often an ordinary word.
    Hyphenated,
}

#[derive(Clone, Debug)]
pub struct Spelling {
    pub name: CompactString,
    pub kind: NameKind,
    pub shape: Shape,
    /// It stands with one particular value, as in `--store=disk`.
    pub has_value: bool,
    /// It is one form of a call, as `drain(callback)` is.
    pub is_call_form: bool,
}

const LONGEST: usize = 120;

impl Spelling {
    pub fn new(name: &str, kind: NameKind, shape: Shape) -> Self {
        Self { name: name.into(), kind, shape, has_value: false, is_call_form: false }
    }

    /// Products have shorter names than this.
    pub fn is_long(&self) -> bool {
        self.name.len() >= 12
    }
}

/// Values and products that are spelt like names.
static NOT_NAMES: Words = Words::new(
    "true false null nil none nan undefined self impl this yes no on off na alpha beta stable ga x86_64 ipv4 ipv6 github \
     gitlab javascript typescript coffeescript macos ios freebsd openbsd netbsd openssl postgresql mysql mariadb mongodb \
     sqlite graphql grpc openapi oauth pypi pypy cpython jruby powershell webassembly websocket websockets opentelemetry \
     elasticsearch digitalocean openstack cloudstack vsphere virtualbox cmake jsdoc",
);

/// How file names and hosts end.
static ENDINGS: Words = Words::new(
    "md rst txt json yaml yml toml xml html css js mjs cjs ts py pyi rb rs go c h cc cpp java php sh ps1 bat exe dll so gz \
     tgz zip jar cfg conf ini lock mod sum pem crt sock proto png svg com org io net",
);

/// `request.json` is no file.
const OBJECTS: &[&str] = &["req", "res", "request", "response", "self"];

/// Reads one word of code, or of running text. `None` for values, versions, files, URLs and ordinary words.
pub fn read(written: &str, is_code: bool) -> Option<Spelling> {
    let written = unwrapped(written);
    let end = written.bytes().position(|byte| bytes::is(byte, OPENER | SPACE)).unwrap_or(written.len());
    let (name, rest) = written.split_at(end);
    // `Queue().drain` is a member of `Queue`.
    if let Some(member) =
        rest.strip_prefix("().").filter(|_| name.starts_with(char::is_uppercase) && written.len() <= LONGEST)
    {
        return read(&format!("{name}.{member}"), is_code);
    }
    let is_call = rest.starts_with('(') || (rest.starts_with('<') && rest.ends_with(')'));
    let name = undecorated(name, is_call);
    let kinds = Kinds::of(name);
    // `spool_{read,write}` is no `spool_`.
    if !(2..=LONGEST).contains(&name.len()) || kinds.has(FOREIGN) || (name.ends_with('_') && rest.starts_with('{')) {
        return None;
    }
    if let Some(version) = api_version(name).filter(|_| kinds.has(SLASH)).or(is_preview_version(name).then_some(name)) {
        let has_value = version.len() < name.len();
        return Some(Spelling {
            has_value,
            ..Spelling::new(&version.to_ascii_lowercase(), NameKind::ApiVersion, Shape::Clear)
        });
    }
    // A pattern such as `spool_*`.
    if let Some(start) = name.strip_suffix('*').filter(|start| start.len() > 2 && !start.contains('*')) {
        let read =
            read(start.trim_end_matches(['_', '-', '.', ':']), true).filter(|_| is_code || start.ends_with(['_', '-']));
        return read.map(|read| Spelling::new(name, read.kind, Shape::Clear));
    }
    let (kind, shape) =
        if name.starts_with('-') { flag(name, is_code)? } else { identifier(name, kinds, is_call, is_code)? };
    (!NOT_NAMES.has(name)).then(|| Spelling {
        name: name.into(),
        kind,
        shape,
        has_value: gives_a_value(rest),
        is_call_form: picks_call_form(rest),
    })
}

/// What is imported, unless it is a file or a whole package.
pub fn module(path: &str) -> Option<Spelling> {
    let stem = path.strip_suffix(".json").unwrap_or(path).replace('/', ".");
    let is_path =
        path.contains(['.', '/']) && !path.starts_with('.') && stem != "package" && read(&stem, true).is_some();
    is_path.then(|| Spelling::new(path, NameKind::Module, Shape::Clear))
}

/// The `join` of `urls.join`, `Url::join` and `Url#join`. Labels such as `example.org/zone` are not cut.
pub fn last_part(name: &str) -> &str {
    if name.contains('/') || name.starts_with('-') {
        name
    } else {
        name.rsplit(['.', ':', '#', '\\']).next().unwrap_or(name)
    }
}

/// The `Job` of `Option<Job>` and of `#[derive(Job)]`.
fn unwrapped(written: &str) -> &str {
    let wrappers = ["Option<", "Result<", "Vec<", "Box<", "Arc<", "Optional[", "#[derive("];
    let inner = wrappers.iter().find_map(|wrapper| written.strip_prefix(wrapper));
    inner.map_or(written, |inner| inner.trim_end_matches(['>', ')', ']']))
}

/// `$HOME`, `:symbol`, `.spec.size` and `#[attribute]` without their signs.
fn undecorated(name: &str, is_call: bool) -> &str {
    let name = name.strip_prefix("#[").map_or(name, |inner| inner.trim_end_matches(']'));
    let name = name.trim_start_matches(['$', ':', '&', '#', '~', '\\']).trim_end_matches(':');
    let name = name.strip_suffix("[]").unwrap_or(name);
    match name.strip_prefix(['.', '@']) {
        Some(rest) if is_call || rest.contains('.') => rest,
        _ => name,
    }
}

/// `=disk` and `("disk")` do, where `=true`, `=<path>` and `(path)` only show how the name is written.
fn gives_a_value(rest: &str) -> bool {
    match rest.strip_prefix('=') {
        Some(value) => {
            let value = value.trim_start_matches(['"', '\'']);
            value.starts_with(|c: char| c.is_ascii_lowercase()) && !is_among(value, &["true", "false", "value"])
        }
        None => rest.starts_with('(') && rest.contains(['"', '\'']),
    }
}

/// Whether the arguments pick one form of a call, as `(callback)` and `(path, 2)` do. They stand for the whole function
/// in `(...)`, and where they read like its declaration: `(&self, path)`, `(path, mode)`.
fn picks_call_form(rest: &str) -> bool {
    let Some((arguments, _)) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) else { return false };
    let is_parameter = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_lowercase())
            && !Kinds::of(text).has(!(ALPHANUMERIC | UNDERSCORE))
            && !NOT_NAMES.has(text)
    };
    let first = crate::model::words(arguments).find(|word| *word != "mut");
    let is_declaration = arguments.contains(',') && arguments.split(',').map(str::trim).all(is_parameter);
    first.is_some_and(|first| !matches!(first, "self" | "args")) && !is_declaration
}

/// The `batch/v1beta1` that opens `name`, which may go on with a resource: `batch/v1beta1.CronJob`.
fn api_version(name: &str) -> Option<&str> {
    let (group, rest) = name.split_once("/v")?;
    let (version, resource) = rest.split_once(['.', '/']).unwrap_or((rest, "A"));
    let level = version.trim_matches(|c: char| c.is_ascii_digit());
    let is_version = version.starts_with(|c: char| c.is_ascii_digit()) && matches!(level, "" | "alpha" | "beta");
    let is_group = group.starts_with(|c: char| c.is_ascii_alphabetic())
        && group.bytes().skip(1).all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-'))
        && group.bytes().filter(u8::is_ascii_alphabetic).count() > 2
        && !group.contains("alpha")
        && !group.contains("beta");
    let is_resource = resource.starts_with(|c: char| c.is_ascii_uppercase()) && !resource.contains('.');
    (is_version && is_group && is_resource).then(|| &name[..group.len() + 2 + version.len()])
}

/// `v1beta1`, which is an API version even with no group.
fn is_preview_version(name: &str) -> bool {
    let level = name.strip_prefix('v').map(|rest| rest.trim_matches(|c: char| c.is_ascii_digit()));
    matches!(level, Some("alpha" | "beta")) && name.ends_with(|c: char| c.is_ascii_digit())
}

/// `tern alpha certs`: a program and its subcommands, as far as the first flag or placeholder.
pub fn command(written: &str) -> Option<&str> {
    let is_word = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_lowercase()) && !Kinds::of(word).has(!(LOWER | HYPHEN | bytes::DIGIT))
    };
    let length: usize = written.split(' ').take_while(is_word).map(|word| word.len() + 1).sum();
    written.get(..length.checked_sub(1)?).filter(|command| command.len() <= LONGEST)
}

fn flag(name: &str, is_code: bool) -> Option<(NameKind, Shape)> {
    let word = name.strip_prefix("--").unwrap_or(&name[1..]);
    let is_flag = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.ends_with(|c: char| c.is_ascii_alphanumeric())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    is_flag.then_some((NameKind::Flag, if is_code || name.starts_with("--") { Shape::Clear } else { Shape::Doubtful }))
}

fn identifier(name: &str, kinds: Kinds, is_call: bool, is_code: bool) -> Option<(NameKind, Shape)> {
    let opens_well = name.trim_start_matches(['_', '.']).starts_with(|c: char| c.is_ascii_alphabetic());
    let ends_well = name.ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '!' | '?' | ']'));
    let has_lone_colon = kinds.has(PATH) && name.split("::").any(|part| part.contains(':'));
    if !opens_well || !ends_well || has_lone_colon || is_version_or_hash(name) {
        return None;
    }
    if kinds.has(SLASH) {
        return is_label(name, is_code).then_some((NameKind::Other, Shape::Clear));
    }
    if is_call || name.ends_with('!') {
        return Some((NameKind::Function, Shape::Clear));
    }
    let is_file = |(stem, ending)| ENDINGS.has(ending) && !is_among(stem, OBJECTS);
    if kinds.has(DOT) && name.rsplit_once('.').is_some_and(is_file) {
        return None;
    }
    if kinds.has(UNDERSCORE) && name.trim_matches('_').contains('_') {
        let is_metric =
            ["_total", "_seconds", "_bytes"].iter().any(|unit| name.ends_with(unit)) && name.matches('_').count() > 2;
        let kind = if is_metric { NameKind::Metric } else { NameKind::Other };
        return Some((if kinds.has(LOWER) { kind } else { NameKind::Variable }, Shape::Clear));
    }
    let is_path = kinds.has(PATH) && (name.contains("::") || name.contains("->") || name.contains('\\'));
    let is_dotted = kinds.has(DOT)
        && name.split(['.', '#']).all(|part| part.len() > 1 && !part.starts_with(|c: char| c.is_ascii_digit()));
    let is_word = !kinds.has(!(LOWER | HYPHEN)) || !kinds.has(LOWER);
    if is_code || is_path {
        return Some((NameKind::Other, if is_word { Shape::CodeWord } else { Shape::Clear }));
    }
    (is_dotted || (!kinds.has(!ALPHANUMERIC) && is_camel_case(name))).then_some((NameKind::Other, Shape::Doubtful))
}

fn is_version_or_hash(name: &str) -> bool {
    let number = name.strip_prefix(['v', 'V']).or_else(|| name.strip_prefix("go"));
    let is_hash = name.len() > 6 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash
        || number.is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()) && !number.contains(['_', ':']))
}

/// `example.org/zone` is a label. In code font, a longer path under a host is a package to import.
fn is_label(name: &str, is_code: bool) -> bool {
    let mut parts = name.split('/');
    let (host, last) = (parts.next().unwrap_or(""), parts.next_back().unwrap_or(""));
    let is_file = last.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.has(ending));
    let is_host =
        host.rsplit_once('.').is_some_and(|(_, ending)| is_among(ending, &["io", "com", "org", "dev", "net", "sh"]));
    let is_site = ["www.", "github.com", "docs."].iter().any(|start| host.starts_with(start));
    is_host && !is_file && (is_code || (parts.next().is_none() && !is_site))
}

/// `fooBar`, `FooBar` and `HTTPProxy`, but not `APIs` or `GAed`.
fn is_camel_case(name: &str) -> bool {
    let bytes = name.as_bytes();
    bytes[1..].iter().any(u8::is_ascii_uppercase)
        && bytes.iter().filter(|byte| byte.is_ascii_lowercase()).count() > usize::from(name.ends_with('s'))
        && !name.strip_suffix("ed").is_some_and(|stem| stem.bytes().all(|byte| byte.is_ascii_uppercase()))
}
