//! The words that tell the rules in `names` how a sentence is built and what it says happens.

use crate::model::Stage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    /// With its index among the candidates.
    Name(usize),
    Version,
    /// Any word that is not listed here.
    Plain,
    Verb(Act, Form),
    Noun(Noun),
    /// Alpha, beta or stable.
    Level(Stage),
    Article,
    New,
    Following,
    /// "Support for `a`" is about `a` itself.
    SupportFor,
    /// "The *corresponding* gate".
    Related,
    /// What nobody can have relied on: "unused".
    Needless,
    /// A place where a name is only used: "the examples".
    TestOrDoc,
    Pronoun,
    /// Who makes a release: "we", "this change".
    Authors,
    Be,
    Have,
    Will,
    May,
    Not,
    NoLonger,
    AnyMore,
    Now,
    /// Tells of the past or of a fix: "already", "correctly".
    Earlier,
    Later,
    Adverb,
    ByDefault,
    Prep(Prep),
    And,
    Comma,
    Which,
    /// Opens a clause that states no news: "if", "because".
    If,
    Arrow,
    Colon,
    /// Parts two clauses: a semicolon, a dash, "but".
    Break,
    /// Ends a sentence.
    Stop,
    Open,
    Close,
}

/// What a verb does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Add,
    Remove,
    Deprecate,
    Rename,
    /// "`a` -> `b`".
    Arrow,
    Replace,
    Move,
    Promote,
    Stabilize,
    Demote,
    Change,
    Switch,
    Default,
    Mark,
    Restore,
    Revert,
    /// Denied, these mean a removal: "no longer served".
    Offer,
    /// With "now", these take nothing away: "now allows".
    Gain,
    Use,
    Fix,
    /// "Is" with no other verb.
    Be,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Base,
    Third,
    Past,
    Gerund,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun {
    Flag,
    Gate,
    Feature,
    Metric,
    Variable,
    Function,
    Api,
    /// A field, an argument, a key.
    Member,
    Type,
    /// A noun that fits a product as well as a name: "plugin".
    Thing,
}

/// A preposition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prep {
    Of,
    In,
    From,
    To,
    For,
    With,
    As,
    Since,
    Other,
}

/// Each verb as "base third past gerund".
#[rustfmt::skip]
const VERBS: &[(Act, &str)] = &[
    (Act::Add, "add adds added adding, introduce introduces introduced introducing, expose exposes exposed exposing"),
    (Act::Remove, "remove removes removed removing, drop drops dropped dropping, delete deletes deleted deleting, \
        retire retires retired retiring, discontinue discontinues discontinued, decommission decommissions decommissioned, \
        eliminate eliminates eliminated, unexport unexports unexported"),
    (Act::Deprecate, "deprecate deprecates deprecated deprecating, supersede supersedes superseded, \
        depreciate depreciates depreciated, \
        soft-deprecate soft-deprecates soft-deprecated"),
    (Act::Rename, "rename renames renamed renaming"),
    (Act::Replace, "replace replaces replaced replacing"),
    (Act::Move, "move moves moved moving, relocate relocates relocated"),
    (Act::Promote, "promote promotes promoted promoting, graduate graduates graduated graduating, go goes went going, \
        upgrade upgrades upgraded, advance advances advanced, reach reaches reached, enter enters entered, \
        transition transitions transitioned, bump bumps bumped"),
    (Act::Stabilize, "stabilize stabilizes stabilized, stabilise stabilises stabilised"),
    (Act::Demote, "demote demotes demoted, downgrade downgrades downgraded"),
    (Act::Change, "change changes changed changing, increase increases increased, decrease decreases decreased, \
        reduce reduces reduced, lower lowers lowered, restrict restricts restricted, modify modifies modified"),
    (Act::Switch, "enable enables enabled enabling, disable disables disabled disabling, turn turns turned, \
        lock locks locked, switch switches switched"),
    (Act::Default, "default defaults defaulted"),
    (Act::Mark, "mark marks marked marking, make makes made making, declare declares declared, consider considers considered"),
    (Act::Restore, "restore restores restored, re-add re-adds re-added, readd readds readded, reinstate reinstates reinstated, \
        reintroduce reintroduces reintroduced, re-introduce re-introduces re-introduced, undeprecate undeprecates undeprecated, \
        un-deprecate un-deprecates un-deprecated"),
    (Act::Revert, "revert reverts reverted reverting, undo undoes undid, revoke revokes revoked"),
    (Act::Offer, "serve serves served serving, support supports supported, exist exists existed, accept accepts accepted, \
        export exports exported, re-export re-exports re-exported, reexport reexports reexported, \
        provide provides provided, recognize recognizes recognized, emit emits emitted"),
    (Act::Gain, "allow allows allowed, gain gains gained, work works worked, implement implements implemented, \
        include includes included, handle handles handled, respect respects respected, honor honors honored"),
    (Act::Use, "use uses used using, set sets - setting, specify specifies specified specifying, see sees seen, \
        pass passes passed passing, migrate migrates migrated, prefer prefers preferred, update updates updated"),
    (Act::Fix, "fix fixes fixed fixing, avoid avoids avoided, prevent prevents prevented, ensure ensures ensured, \
        document documents documented, improve improves improved, warn warns warned"),
];

/// Entries are parted by commas, and the longest that fits is taken. They win over the forms of verbs.
#[rustfmt::skip]
const WORDS: &[(Word, &str)] = &[
    (Word::Verb(Act::Remove, Form::Past), "gone, defunct, phased out, now private, now unsupported, stopped supporting"),
    (Word::Verb(Act::Remove, Form::Base), "go away, stop working, stop being served, stop supporting, get rid of"),
    (Word::Verb(Act::Remove, Form::Gerund), "removal of, the removal of"),
    (Word::Verb(Act::Deprecate, Form::Past), "obsolete, obsoleted, started deprecating, began deprecating"),
    (Word::Verb(Act::Deprecate, Form::Gerund), "deprecation of, the deprecation of"),
    (Word::Verb(Act::Promote, Form::Gerund), "promotion of, the promotion of, graduation of, the graduation of"),
    (Word::Verb(Act::Add, Form::Gerund), "addition of, the addition of"),
    (Word::Verb(Act::Restore, Form::Base), "bring back, add back"),
    (Word::Verb(Act::Restore, Form::Past), "brought back, added back"),
    (Word::Verb(Act::Demote, Form::Past), "moved back, rolled back, reverted back"),
    (Word::Verb(Act::Rename, Form::Past), "now named, now called, now known as"),
    (Word::Verb(Act::Offer, Form::Past), "available, present"),
    (Word::Verb(Act::Gain, Form::Past), "able to, optional, compatible"),
    (Word::Noun(Noun::Flag), "flag, flags"),
    (Word::Noun(Noun::Gate), "gate, gates, featuregate, featuregates, feature-gate, feature-gates, feature gate, \
        feature gates, feature flag, feature flags, feature-flag, feature-flags"),
    (Word::Noun(Noun::Feature), "feature, features"),
    (Word::Noun(Noun::Metric), "metric, metrics, counter, counters, gauge, gauges, histogram, histograms"),
    (Word::Noun(Noun::Variable), "environment variable, environment variables, env var, env vars, env variable, \
        env variables, envvar, env"),
    (Word::Noun(Noun::Function), "function, functions, method, methods, macro, macros, helper, helpers, constructor, \
        constructors, decorator, decorators, callback, callbacks, func, fn, util, utility, utilities"),
    (Word::Noun(Noun::Api), "api, apis, api version, api versions, api group, api groups, resource, resources, \
        object, objects, kind, kinds"),
    (Word::Noun(Noun::Member), "field, fields, option, options, argument, arguments, arg, args, parameter, parameters, \
        param, params, kwarg, kwargs, keyword, label, labels, annotation, annotations, key, keys, setting, settings, \
        property, properties, attribute, attributes, variable, variables, constant, constants, taint, taints, \
        variant, variants, alias, aliases, shortcut, condition, conditions, locals"),
    (Word::Noun(Noun::Type), "class, classes, struct, structs, trait, traits, interface, interfaces, enum, enums, \
        exception, exceptions, module, modules, type, types"),
    (Word::Noun(Noun::Thing), "plugin, plugins, package, packages, crate, crates, command, commands, subcommand, \
        subcommands, endpoint, endpoints, middleware, collector, collectors, exporter, exporters, extractor, extractors, \
        hook, hooks, rule, rules, mode, modes, widget, widgets, config, configuration, cli, command-line, command line, \
        admission controller, admission controllers, admission plugin, admission plugins, \
        directive, directives, names, items"),
    (Word::Level(Stage::Alpha), "alpha, alpha-level, alpha-stage"),
    (Word::Level(Stage::Beta), "beta, beta-level, beta-stage"),
    (Word::Level(Stage::Stable), "stable, ga, gaed, ga'ed, ga'd, generally available, general available, general availability"),
    (Word::Article, "the, a, an, this, these, those, all, both, its, their, some, any, several, two, three"),
    (Word::New, "new, newly added, newly introduced"),
    (Word::Following, "following, below"),
    (Word::SupportFor, "support for, support of"),
    (Word::Related, "associated, corresponding, related, old"),
    (Word::Needless, "unused, unnecessary, unneeded, redundant, duplicate, duplicated, internal, private, stray, extra, \
        spurious, bogus, missing, erroneous, superfluous, leftover, invalid, stale"),
    (Word::TestOrDoc, "doc, docs, documentation, readme, example, examples, test, tests, testing, your, manifest, \
        manifests, message, messages, log, logs, output, dependency, dependencies, deps, comment, comments, help, ci, \
        guide, tutorial, page, dev-dependency, dev-dependencies, workflow"),
    (Word::Pronoun, "it, they, them"),
    (Word::Authors, "we, we've, we're, i, this pr, this release, this change, this version, this commit, this patch"),
    (Word::Be, "is, are, was, were, be, been, being, become, becomes, became, got, gets"),
    (Word::Have, "has, have"),
    (Word::Will, "will, shall, going to, scheduled to, planned to, slated to, plan to, intend to, expected to, about to"),
    (Word::May, "can, could, may, might, should, must, would, need to, needs to, have to, has to, please"),
    (Word::Not, "not, never, cannot, can't, won't, don't, doesn't, isn't, aren't, wasn't, didn't, do not, does not, did not"),
    (Word::NoLonger, "no longer, not longer, no more"),
    (Word::AnyMore, "anymore, any more, any longer"),
    (Word::Now, "now"),
    (Word::Earlier, "previously, formerly, already, originally, still, had, remains, remain, long, accidentally, \
        mistakenly, inadvertently, incorrectly, used to, correctly, properly"),
    (Word::Later, "future, upcoming, later, next, soon, eventually, subsequent"),
    (Word::Adverb, "also, thus, therefore, hence, then, always, again, just, only, finally, officially, formally, fully, \
        completely, entirely, unconditionally, permanently, instead, additionally, however, hereby, explicitly, likely, back, \
        currently"),
    (Word::ByDefault, "by default, by-default"),
    (Word::Prep(Prep::Of), "of"),
    (Word::Prep(Prep::In), "in, under, on, within, inside, as of, starting in, starting with, starting from, starting"),
    (Word::Prep(Prep::From), "from"),
    (Word::Prep(Prep::To), "to, into"),
    (Word::Prep(Prep::For), "for, about"),
    (Word::Prep(Prep::With), "with, by"),
    (Word::Prep(Prep::As), "as"),
    (Word::Prep(Prep::Since), "since"),
    (Word::Prep(Prep::Other), "at, via, behind, through, without, after, before, during, between, like, except, than, \
        over, per, in favor of, in favour of, instead of, such as, due to, e.g, i.e, alongside, against"),
    (Word::And, "and, or, and/or, as well as, along with, together with"),
    (Word::Which, "which, that, who"),
    (Word::If, "if, when, whenever, unless, because, while, whether, where, once, until, so that, although, though, how, \
        as it, as its, as they, as we, as this, as there, given that"),
    (Word::Break, "but, so, note that, which means, which means that, this means, this means that, meaning that"),
];

/// All listed words and phrases. Of two that are alike, the first counts.
pub(super) fn phrases() -> impl Iterator<Item = (&'static str, Word)> {
    let words = WORDS.iter().flat_map(|(word, list)| list.split(',').map(|entry| (entry.trim_ascii(), *word)));
    let verbs = VERBS.iter().flat_map(|(act, list)| {
        let forms = [Form::Base, Form::Third, Form::Past, Form::Gerund].map(|form| Word::Verb(*act, form));
        list.split(',').flat_map(move |verb| verb.split_ascii_whitespace().zip(forms))
    });
    words.chain(verbs)
}

/// What one word means alone, and in each phrase that opens with it.
pub struct Readings {
    alone: Word,
    /// The rest of each phrase, longest first.
    phrases: Vec<(&'static str, Word)>,
}

impl Readings {
    pub(super) const NONE: Self = Self { alone: Word::Plain, phrases: Vec::new() };

    pub(super) fn add(&mut self, rest: &'static str, meaning: Word) {
        if !rest.is_empty() {
            let place = self.phrases.partition_point(|(other, _)| other.len() >= rest.len());
            self.phrases.insert(place, (rest, meaning));
        } else if self.alone == Word::Plain {
            self.alone = meaning;
        }
    }

    /// What the word means before this text, and how many bytes of the text belong to it, as " longer" does to "no".
    #[inline]
    pub fn before(&self, text: &str) -> (Word, usize) {
        if !self.phrases.is_empty()
            && let [b' ', initial, ..] = text.as_bytes()
        {
            let initial = initial.to_ascii_lowercase();
            let mut phrases = self.phrases.iter().filter(|(rest, _)| rest.as_bytes()[0] == initial);
            if let Some((rest, meaning)) = phrases.find(|(rest, _)| opens_with(&text[1..], rest)) {
                return (*meaning, 1 + rest.len());
            }
        }
        (self.alone, 0)
    }
}

fn opens_with(text: &str, words: &str) -> bool {
    text.split_at_checked(words.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(words) && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-')
    })
}
