//! Describes a name to the cases in `rules/cases.toml`: the word to find, the name's traits, and terms for the signs.

use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashSet;

use super::rulebook::{Terms, compile};
use crate::link::guide::Impact;
use crate::link::{Catalog, Facet};
use crate::model::{NameKind, ScopeKind, Stage};

#[derive(serde::Serialize)]
pub struct Target {
    /// The last word of the name. One that ends in `*` need only start a word.
    pub words: Vec<String>,
    pub traits: Vec<&'static str>,
    pub terms: Terms,
}

/// Words so common in code and configs that finding one proves nothing. In lower case.
const COMMON_WORDS: &str = "\
    action add all alpha annotations any api apiversion app application apply args array async auth await beta body bool \
    boolean box build byte bytes cache call check class cli client clone close cluster code command config const container \
    containerport containers content context copy core count create data date debug default delete deployment description \
    dict dir docs else enabled end enum env err error event events exec export false field file files filter float fn for force \
    format from func function get group header headers help host http https id if image import in include index info init \
    input install int integer interface into item items json key keys kind label labels len length let level limit limits \
    list local log logs main map match matchlabels max message meta metadata method min mode module name names namespace \
    new next nil no node none null number object off ok on open option options out output package params parse password \
    patch path paths pod pods port ports post print protocol put query quiet read ref replicas req request requests \
    require required res resource resources response result return root rules run scope script secret selector self \
    server service set size some source spec src start state static status stop str string struct tag tags target \
    template test text this time timeout title token true type undefined update uri url use user username users v1 v2 \
    value values var vec verbose version void volumes write yaml yes";
/// Many programs have a `filename`, but a word as long as `autocompletion` is distinctive.
const LONGEST_PLAIN_WORD: usize = 10;

/// One or two later notes may only look back.
const USES_THAT_BELIE: usize = 3;

/// Makes the targets of one package.
pub struct Targets<'a> {
    catalog: &'a Catalog,
    pub project: Terms,
    /// Tests whether a word is the project's own name, or starts with it.
    is_module: Regex,
    is_branded: Regex,
}

impl<'a> Targets<'a> {
    pub fn new(catalog: &'a Catalog, project: Terms) -> Self {
        let is_module = compile(&format!("(?i)^(?:{})$", project["modules"]));
        Self { catalog, is_module, is_branded: compile(&format!("(?i)^(?:{})[_.-]", project["project"])), project }
    }

    /// `None` for a name that no text search can find, such as `-f`.
    pub fn of(&self, impact: &Impact) -> Option<Target> {
        let (name, kind) = (&self.catalog.names[impact.name], self.catalog.names[impact.name].kind);
        let (prefix, word) = split_last_word(&name.name)?;
        let scopes = |wanted: ScopeKind| {
            let all = impact.said.into_iter().flat_map(|said| &said.scopes);
            all.filter(move |scope| scope.kind == wanted).map(|scope| scope.name.as_str())
        };
        let is_spelt_whole = matches!(kind, NameKind::Flag | NameKind::Command | NameKind::ApiVersion);
        // That something called `name` or `path` changes says nothing of a file's own.
        if !impact.effect.is_gone()
            && prefix.is_empty()
            && is_common(word)
            && impact.said.is_none_or(|said| said.scopes.is_empty())
        {
            return None;
        }
        let is_literal = !is_spelt_whole && (name.name.contains('-') || name.name.contains('/'));
        let owners = if is_literal { vec![] } else { self.owners(impact, if is_spelt_whole { "" } else { prefix }) };
        let commands = self.commands(impact, scopes(ScopeKind::Command).collect());
        let resources: Vec<String> = scopes(ScopeKind::Resource).map(in_any_number).collect();
        let exceptions = impact.said.map_or(&[][..], |said| &said.exceptions);

        let size = count_words(if is_spelt_whole || is_literal { &name.name } else { word });
        let is_constant = word.len() > 4 && !word.contains(|c: char| c.is_ascii_lowercase());
        let is_typed = owners.iter().any(|owner| owner.starts_with(char::is_uppercase));
        let is_top_level = !prefix.is_empty() && owners.is_empty() && !prefix.starts_with(['.', '#']);
        let is_plain_kind = matches!(kind, NameKind::Parameter | NameKind::Other);
        let is_symbol = matches!(kind, NameKind::Function | NameKind::Variable | NameKind::Other);
        let traits = [
            ("flag", kind == NameKind::Flag),
            ("command", kind == NameKind::Command),
            ("api", kind == NameKind::ApiVersion),
            ("gate", kind == NameKind::Gate),
            ("metric", kind == NameKind::Metric),
            ("variable", kind == NameKind::Variable),
            ("module", kind == NameKind::Module),
            ("function", kind == NameKind::Function),
            ("parameter", kind == NameKind::Parameter),
            // It may be imported, be a member of a value, be an argument, or be a key in a config.
            ("symbol", is_symbol || matches!(kind, NameKind::Module | NameKind::Gate)),
            (
                "member",
                (is_symbol && !is_top_level) || (kind == NameKind::Parameter && (owners.is_empty() || is_typed)),
            ),
            ("passed", is_plain_kind || (kind == NameKind::Function && prefix.is_empty())),
            ("setting", is_plain_kind),
            // No identifier can be spelt so: `no-empty-jobs`, `tern.io/zone`.
            ("literal", is_literal),
            ("dotted", prefix.ends_with('.')),
            ("wildcard", word.contains('*')),
            // How little a place needs beside the word.
            ("common", is_common(word)),
            ("capital", word.starts_with(char::is_uppercase)),
            (
                "rare",
                (size > 1 || is_constant || word.len() > LONGEST_PLAIN_WORD) && (is_spelt_whole || !is_common(word)),
            ),
            ("long", size > 2 || (size > 1 && self.is_branded.is_match(word.as_bytes()))),
            // What the notes limit it to. It is `typed` if an owner is a type.
            ("owned", !owners.is_empty()),
            ("typed", is_typed),
            ("scoped", !commands.is_empty()),
            ("resource", !resources.is_empty()),
            ("platform", scopes(ScopeKind::Platform).next().is_some()),
            ("disputed", word.starts_with(char::is_uppercase) && owners.is_empty() && self.is_used_later(impact)),
            ("unnamed-project", !self.catalog.is_named),
            ("has-exceptions", !exceptions.is_empty()),
        ];

        let command = match kind {
            NameKind::Command if prefix.is_empty() => "%programs%".into(),
            NameKind::Command => as_command(prefix),
            _ if commands.is_empty() => "%programs%".into(),
            // A component such as `parser` is no program of its own.
            _ if scopes(ScopeKind::Command).next().is_none() => {
                any_of(commands.iter().map(|it| as_command(it))) + "|%project%"
            }
            _ => any_of(commands.iter().map(|command| as_command(command))),
        };
        let prefix = match (kind, prefix.strip_suffix('/')) {
            (NameKind::ApiVersion, Some(group)) => format!(r"(?:[\w./-]*/)?{}\\?/", escape(group)),
            // The group of an API that is told by its owner starts with that owner's name.
            (NameKind::ApiVersion, None) if owners.len() + commands.len() > 0 => {
                format!(
                    r"{}[\w.-]*\\?/",
                    any_of(owners.iter().chain(&commands).map(|owner| loosely(&owner.to_lowercase())))
                )
            }
            (NameKind::ApiVersion, None) if !resources.is_empty() => r"[\w.-]+\\?/".into(),
            (NameKind::ApiVersion, None) => return None,
            _ => format!("(?:{})", escape(prefix)),
        };
        let successor = impact.said.and_then(|said| said.successor.as_deref()).map(path_parts);
        let exception =
            |name: &str| if kind == NameKind::ApiVersion { in_any_number(name) } else { escape(last(name)) };
        let terms = [
            ("word", escape(word).replace(r"\*", r"\w*")),
            ("prefix", prefix),
            ("command", command),
            ("owner", any_of(owners.iter().map(|owner| escape(owner)))),
            ("resource", any_of(resources)),
            ("exceptions", any_of(exceptions.iter().map(|name| exception(name)))),
            ("successor", any_of(successor.filter(|parts| parts[..] != [word]).map(|parts| escape(&parts.join("."))))),
            ("remedies", any_of(self.remedies(impact).map(escape))),
        ];

        let mut words = vec![word.find('*').map_or(word, |star| &word[..=star]).to_owned()];
        if kind == NameKind::Metric {
            // Prometheus queries a histogram by these.
            words.extend(["bucket", "count", "sum"].map(|ending| format!("{word}_{ending}")));
        }
        Some(Target {
            words,
            traits: traits.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name).collect(),
            terms: terms
                .into_iter()
                .filter(|(_, term)| !term.is_empty())
                .map(|(name, term)| (name.into(), term))
                .collect(),
        })
    }

    /// The part before the name's last, and what the notes say it belongs to. The project itself is no owner.
    fn owners(&self, impact: &Impact<'a>, prefix: &'a str) -> Vec<&'a str> {
        let owners_in = |said: &'a crate::model::Statement| {
            said.scopes.iter().filter(|scope| scope.kind == ScopeKind::Owner).map(|scope| last(&scope.name))
        };
        let mut owners: Vec<&str> = impact.said.into_iter().flat_map(owners_in).collect();
        // A removal may name only one of the owners that its deprecation named.
        if impact.effect.is_gone() && !owners.is_empty() {
            let earlier = self.catalog.names[impact.name].events.iter().take_while(|event| !impact.is_from(event));
            let deprecation = earlier.filter(|event| event.stage >= Stage::Deprecated).last();
            owners.extend(
                deprecation
                    .filter(|event| event.stage == Stage::Deprecated)
                    .into_iter()
                    .flat_map(|event| owners_in(&event.said)),
            );
        }
        owners.push(last(prefix));
        let is_api = self.catalog.names[impact.name].kind == NameKind::ApiVersion;
        owners.retain(|owner| !owner.is_empty() && (is_api || !self.is_module.is_match(owner.as_bytes())));
        owners
    }

    /// Whether notes go on speaking of a removed name as a living one, although none brings it back.
    fn is_used_later(&self, impact: &Impact) -> bool {
        let (catalog, name) = (self.catalog, &self.catalog.names[impact.name]);
        let Some(removal) = name.events.iter().find(|event| impact.is_from(event) && event.stage == Stage::Removed)
        else {
            return false;
        };
        let is_use = |note: &&usize| {
            let mut mentions = catalog.note(**note).conclusions.names.iter();
            catalog.notes[**note].release > removal.release && mentions.any(|it| it.is_in_use && it.name == name.name)
        };
        let changes: FxHashSet<usize> =
            name.notes.iter().filter(is_use).map(|note| catalog.notes[*note].change).collect();
        changes.len() >= USES_THAT_BELIE
            && !name.events.iter().any(|it| it.release > removal.release && it.stage == Stage::Added)
    }

    /// The commands that the sentence names, or else the components that its note is filed under.
    fn commands(&self, impact: &Impact, named: Vec<&'a str>) -> Vec<&'a str> {
        let components = self.catalog.terms_of(Facet::Component);
        let terms = impact.note.into_iter().flat_map(|note| &self.catalog.notes[note].terms);
        let filed = terms.filter(|term| components.contains(term)).map(|term| self.catalog.terms[*term].key.as_str());
        if named.is_empty() { filed.filter(|component| !is_common(component)).collect() } else { named }
    }

    /// What any note on the name says to use instead.
    fn remedies(&self, impact: &Impact) -> impl Iterator<Item = &'a str> {
        let catalog = self.catalog;
        let events = catalog.names[impact.name].events.iter().filter(|event| event.stage > Stage::Changed);
        let mentions =
            events.filter_map(|event| event.note).flat_map(move |note| &catalog.note(note).conclusions.names);
        mentions.filter(|mention| mention.is_remedy).map(|mention| last(&mention.name))
    }
}

/// `("--web.", "listen-address")` for `--web.listen-address`, and `("Queue#", "empty")` for `Queue#empty?`.
fn split_last_word(name: &str) -> Option<(&str, &str)> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || "_-*".contains(c);
    let name = name.split(['(', '<']).next()?.trim_end_matches(|c| !in_word(c) || c == '-');
    let word = name[name.trim_end_matches(in_word).len()..].trim_start_matches('-');
    let is_findable = word.len() > 1 && word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    is_findable.then(|| name.split_at(name.len() - word.len()))
}

/// Three for `max_job_age`, `--max-job-age` and `MaxJobAge`.
fn count_words(name: &str) -> usize {
    let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let opens_word =
        |three: &[u8]| three[0].is_ascii_uppercase() && three[1].is_ascii_uppercase() && three[2].is_ascii_lowercase();
    let humps = name.as_bytes().windows(2).filter(|pair| is_hump(pair)).count();
    crate::model::words(name).count() + humps + name.as_bytes().windows(3).filter(|three| opens_word(three)).count()
}

/// `["Client", "send"]` for `Client::send(request)`.
pub fn path_parts(name: &str) -> Vec<&str> {
    let name = name.split(['(', '<']).next().unwrap_or(name).split("->");
    name.flat_map(|part| part.split(['.', ':', '#', '\\'])).filter(|part| !part.is_empty()).collect()
}

fn last(name: &str) -> &str {
    path_parts(name).pop().unwrap_or_default()
}

/// A pattern for exactly this text. `%` would open a term.
fn escape(text: &str) -> String {
    regex::escape(text).replace('%', r"\x25")
}

/// A pattern for this text with any sign or none between its words.
pub fn loosely(text: &str) -> String {
    text.split(['-', '_', ' ', '.', '/']).map(escape).collect::<Vec<_>>().join("[-_./]?")
}

/// Notes call the kind `NetworkPolicy` `networkpolicies` too.
fn in_any_number(kind: &str) -> String {
    format!("{}[siey]*", loosely(kind.trim_end_matches(['s', 'i', 'e', 'y'])))
}

fn as_command(words: &str) -> String {
    words.split_whitespace().map(escape).collect::<Vec<_>>().join("%gap%")
}

pub fn any_of(patterns: impl IntoIterator<Item = String>) -> String {
    patterns.into_iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>().join("|")
}

pub fn is_common(word: &str) -> bool {
    static SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| COMMON_WORDS.split(' ').collect());
    SET.contains(word.to_lowercase().as_str())
}
