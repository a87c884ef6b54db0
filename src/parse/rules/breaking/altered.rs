//! Rules for what stays, but works in another way: defaults, signatures, formats and what input passes.

use super::grammar::{Cue, Phrase, Thing};
use super::lexicon::*;
use super::withdrawn::ended_verb;
use super::{Reach, WordRule};
use crate::model::Rule;

pub static DEFAULT_CHANGED: WordRule = WordRule {
    rule: Rule {
        name: "default-changed",
        summary: "A default is not what it was.",
        examples: &[
            "- Change the default port to 8443",
            "- `retries` now defaults to 0",
            "- The default encoding is now UTF-8",
            "- Compression is now off by default",
            "- Use `sha256` as the default digest",
        ],
        counter_examples: &[
            "- Add `retries`, which defaults to 0",
            "- Add a cache. It is disabled by default.",
            "- Change the default theme's colors",
            "- The default port can now be changed",
        ],
    },
    reach: Reach::Product,
    cues: DEFAULT,
    find: |cue| {
        let is_look = cue.next(LOOK, 3).is_some();
        let quote = if cue.follows(BY) { by_default(cue) } else { new_default(cue) };
        quote.filter(|_| !is_look && !cue.is_put_off() && !cue.sentence_has(CHORE))
    },
};

/// "Now off by default", "Disable `x` by default".
fn by_default(cue: Cue) -> Option<Phrase> {
    let verb = cue.previous(NOW | LONGER, 12).or_else(|| cue.next(NOW | LONGER | ANYMORE | INSTEAD, 6));
    let command = || {
        cue.previous(OPENS, 12)
            .filter(|verb| verb.is_news() && verb.is(ENABLE | DISABLE | USE | MAKE | DO | STOP | CHANGE))
    };
    let verb =
        verb.or_else(command).or_else(|| cue.previous(ENABLE | DISABLE, 2).filter(|verb| verb.group_has(HAVE)))?;
    // A feature that ripens is switched on, and takes nothing away.
    let is_promotion = cue.sentence_has(PROMOTE) && !cue.sentence_has(DISABLE | NOT);
    (!verb.group_has(MAY) && !is_promotion)
        .then(|| cue.quote(&(verb.at.min(cue.at - 1).saturating_sub(2)..verb.at + 2)))
}

/// "Change the default", "the default is now", "now defaults to", "make `x` the default".
fn new_default(cue: Cue) -> Option<Phrase> {
    const SHIFT: Classes = CHANGE | UPDATE | RISE | LOWER | MAKE;
    let is_verb = cue.is_news() && !cue.is(GERUND) && cue.next(TO, 4).is_some() && cue.precedes(TO | NAME | ARTICLE);
    let is_contrasted =
        cue.next(BE | TO, 8).is_some() && cue.later(INSTEAD).is_some_and(|instead| instead.precedes(OF));
    if is_verb || (is_contrasted && !cue.sentence_has(MAY | BETTER)) || (cue.follows(NEW) && cue.next(BE, 6).is_some())
    {
        return Some(cue.quote_clause());
    }
    let is_role = cue.previous(AS, 2).is_some();
    let mut verbs = (0..cue.sentence.len()).map(|at| Cue { at, ..cue });
    let verb = verbs.find(|verb| {
        let is_its_target =
            |target: Phrase| target.contains(&cue.at) && (is_role || verb.is(MAKE) || cue.at < target.start + 5);
        let is_shifted = (verb.is(SHIFT) || (verb.is(USE) && is_role)) && verb.target().is_some_and(is_its_target);
        let is_stated = verb.is(NOW | LONGER)
            && (verb.group_has(BE) || verb.precedes(USE | BE))
            && !verb.group_has(MAY)
            && (verb.head(&verb.subject()).contains(&cue.at) || verb.next(DEFAULT, 3).is_some());
        is_shifted || is_stated
    })?;
    let end = if verb.at > cue.at { verb.object().end } else { cue.object().end };
    (!cue.sentence_has(BETTER)).then(|| cue.quote(&(verb.at.min(cue.at)..end)))
}

pub static SIGNATURE_CHANGED: WordRule = WordRule {
    rule: Rule {
        name: "signature-changed",
        summary: "A function takes or returns something else, or a type changes.",
        examples: &[
            "- `open` now returns a `Result`",
            "- `open` takes a path instead of a string",
            "- Change the signature of `open`",
            "- `Spool::drain` is now async",
        ],
        counter_examples: &[
            "- `open` now takes an optional `mode`",
            "- `len` now returns the correct size",
            "- Add a `mode` argument to `open`",
        ],
    },
    reach: Reach::Changes,
    cues: RETURN | TAKE | ACCEPT | DECLARATION | TRAIT,
    find: |cue| {
        let quote = if cue.is(DECLARATION) {
            changed_noun(cue).filter(|_| cue.sentence_has(NAME | INTERFACE))
        } else if cue.is(TRAIT) {
            cue.is_new_state().then(|| cue.quote_clause())
        } else {
            new_exchange(cue)
        };
        quote.filter(|_| !cue.sentence_has(BETTER | CHORE))
    },
};

/// "Now returns `x`", "takes `x` instead of `y`", "Change `f` to take `x`".
fn new_exchange(cue: Cue) -> Option<Phrase> {
    let is_changed_to = (cue.follows(TO) && cue.previous(CHANGE | UPDATE, 8).is_some())
        || (cue.follows(NAME) && cue.previous(MAKE, 3).is_some());
    let is_swap = cue.later(INSTEAD).is_some() && !cue.has(&cue.object(), HARM) && !cue.group_has(MAY | NOT);
    let is_more =
        cue.is(ACCEPT) || cue.group_has(ADVERB) || (cue.is(TAKE) && cue.next(DECLARATION | SETTING, 4).is_some());
    let is_new = (cue.group_has(NOW) && cue.is_news()) || is_changed_to;
    let is_idiom = cue.is(TAKE) && !is_swap && (cue.next(NAME | INTERFACE, 3).is_none() || cue.later(IDIOM).is_some());

    let is_verb = cue.is(RETURN | TAKE | ACCEPT) && !cue.is(PAST | GERUND) && (!cue.is(ACCEPT) || !cue.is(OPENS));
    (is_verb && !is_idiom && cue.sentence_has(NAME | INTERFACE) && (is_swap || (is_new && !is_more)))
        .then(|| cue.quote_clause())
}

/// The words that say that this noun changes: "change the format", "the format has changed".
fn changed_noun(cue: Cue) -> Option<Phrase> {
    if let Some(new) =
        cue.previous(NEW, 1).filter(|new| cue.is(SIGNATURE) || (new.previous(NOW, 3).is_some() && !cue.is(PUBLIC)))
    {
        return Some(new.quote_clause());
    }
    let verbs = if cue.is(SIGNATURE) { CHANGE | UPDATE } else { CHANGE };
    [cue.previous(verbs, 6), cue.next(verbs, 10)].into_iter().flatten().find_map(|verb| {
        let target = verb.target()?;
        (cue.head(&target).contains(&cue.at) && !cue.has(&target, LOOK | CHORE)).then(|| verb.quote(&target))
    })
}

pub static FORMAT_CHANGED: WordRule = WordRule {
    rule: Rule {
        name: "format-changed",
        summary: "A format, a name, a path or a behaviour that others depend on is said to change.",
        examples: &[
            "- The JSON output of `list` has changed",
            "- Change the format of the lock file",
            "- The config file now uses TOML instead of INI",
        ],
        counter_examples: &["- Change the format of the help message", "- Add an option to change the output format"],
    },
    reach: Reach::Changes,
    cues: FORMAT | INSTEAD,
    find: |cue| {
        if cue.is(FORMAT) {
            return changed_noun(cue);
        }
        let verb = cue.previous(USE, 10).filter(|verb| verb.is_news())?;
        let is_public = cue.has(&verb.subject(), SETTING)
            || cue.has(&verb.object(), SETTING)
            || (cue.next(OLD, 3).is_some() && !verb.is(OPENS));
        (is_public && !cue.sentence_has(CHORE | BETTER)).then(|| verb.quote_clause())
    },
};

pub static NOW_REFUSED: WordRule = WordRule {
    rule: Rule {
        name: "now-refused",
        summary: "Input that used to pass is now an error.",
        examples: &[
            "- Empty names are now rejected",
            "- `open` now raises `ValueError` for a folder",
            "- Disallow tabs in keys",
            "- A second `--spool` is now an error",
            "- `open` now only accepts paths",
        ],
        counter_examples: &[
            "- `open` now raises a clearer error",
            "- `open` now returns an error instead of crashing",
            "- Fix names that were rejected",
        ],
    },
    reach: Reach::Changes,
    cues: REFUSE | THROW | ERROR | ACCEPT,
    find: |cue| {
        let verb = if cue.is(ERROR) && !(cue.is(THROW) && cue.is_news()) {
            cue.previous(RETURN | CAUSE | NOW | AS, 4)?
        } else {
            cue
        };
        let holds = if verb.is(NOW) {
            verb.group_has(BE) && verb.precedes(ARTICLE)
        } else if verb.is(AS) {
            verb.previous(NOW, 6).is_some()
        } else if verb.is(ACCEPT) {
            verb.is_news() && (verb.group_has(ONLY) || verb.precedes(ONLY))
        } else if verb.is(THROW) && verb.is(OPENS) {
            verb.is_command() && verb.next(NAME | ERROR | CONDITION | PLACE, 3).is_some() && verb.later(TO).is_none()
        } else {
            let is_passive_throw = verb.is(THROW) && verb.group_has(BE) && verb.precedes(CONDITION);
            let is_made_to = verb.is(THROW) && verb.previous(MAKE | CHANGE, 3).is_some_and(Cue::is_command);
            (verb.is_news() && !verb.is(GERUND)) || is_made_to || (is_passive_throw && !verb.group_has(NOT))
        };
        let spares_worse = cue
            .later(INSTEAD)
            .is_some_and(|instead| instead.next(THROW | HARM, 3).is_some_and(|harm| !harm.is(PRODUCE)));
        (holds && !spares_worse && !cue.is_put_off() && !cue.sentence_has(BETTER | LOOK | CHORE))
            .then(|| verb.quote_clause())
    },
};

pub static NOW_REQUIRED: WordRule = WordRule {
    rule: Rule {
        name: "now-required",
        summary: "Users must now give or do something that they did not have to.",
        examples: &[
            "- `open` now requires a mode",
            "- The `name` key is now mandatory",
            "- Keys must now be strings",
            "- Make `mode` required",
        ],
        counter_examples: &["- `open` now requires less memory", "- The `name` key is no longer required"],
    },
    reach: Reach::Changes,
    cues: REQUIRE | MANDATORY | MUST,
    find: |cue| {
        let is_new = if cue.is(MUST) {
            cue.precedes(NOW) || cue.group_has(NOW)
        } else if cue.is(MANDATORY) {
            cue.is_new_state()
        } else {
            cue.is_news()
        };
        let is_less = cue.next(LESS | ONLY, 2).is_some() || cue.group_has(ONLY);
        (is_new && !is_less && !cue.sentence_has(CHORE)).then(|| cue.quote_clause())
    },
};

pub static REQUIRED_ARGUMENT_ADDED: WordRule = WordRule {
    rule: Rule {
        name: "required-argument-added",
        summary: "What is added is an argument that callers must pass.",
        examples: &["- Add a required `mode` argument to `open`"],
        counter_examples: &["- Add a `mode` argument to `open`", "- Add support for required arguments"],
    },
    reach: Reach::Product,
    cues: ADD,
    find: |cue| {
        let required = cue.next(MANDATORY, 2).filter(|word| word.is(REQUIRE) && cue.is(OPENS) && !cue.is(SUPPORT))?;
        Some(cue.quote(&(cue.at..required.next(DECLARATION, 2)?.at + 1)))
    },
};

pub static USERS_MUST_ADAPT: WordRule = WordRule {
    rule: Rule {
        name: "users-must-adapt",
        summary: "The note says that users have to change something, or that their code may stop working.",
        examples: &[
            "- Queues are sorted. You will need to update your filters.",
            "- Sort the queues. This may break scripts.",
        ],
        counter_examples: &[
            "- Sort the queues. You do not need to update anything.",
            "- Sort the queues. This should not break scripts.",
        ],
    },
    reach: Reach::Product,
    cues: MIGRATE | BREAK,
    find: |cue| {
        if cue.is(BREAK) {
            let is_warning = cue.group_has(MAY | WILL) && cue.subject().any(|at| cue.sentence[at].is(AUTHOR));
            return (is_warning && !cue.group_has(NOT)).then(|| cue.quote_clause());
        }
        let duty = cue.previous(MUST | REQUIRE | HAVE, 3).filter(|duty| duty.is(MUST) || duty.precedes(TO))?;
        let is_asked = cue.has(&duty.subject(), READER) || cue.is(PAST);
        (is_asked && !duty.group_has(NOT) && !duty.precedes(NOT) && !cue.sentence_has(DEPRECATE | LATER))
            .then(|| cue.quote(&(duty.at.saturating_sub(2)..cue.object().end)))
    },
};

pub static SWAPPED: WordRule = WordRule {
    rule: Rule {
        name: "swapped",
        summary: "A public thing does or is one thing in place of another.",
        examples: &[
            "- `list` now sorts by age instead of name",
            "- Change `timeout` from seconds to milliseconds",
            "- The `--jobs` flag is now ignored",
        ],
        counter_examples: &[
            "- Use `libqueue` instead of `libspool`",
            "- `list` can now sort by age instead of name",
            "- `list` now waits instead of crashing",
        ],
    },
    reach: Reach::Changes,
    cues: INSTEAD | CHANGE | IGNORED,
    find: |cue| {
        let quote = if cue.is(INSTEAD) {
            let now = cue.previous(NOW, 14).filter(|_| !cue.ends_phrase() || cue.precedes(OF))?;
            let is_relief = cue.has(&cue.object(), HARM | ONLY | REQUIRE);
            (now.has(&now.subject(), NAME | SETTING | FORMAT) && !is_relief).then(|| cue.quote(&(now.at..cue.at + 3)))
        } else if cue.is(CHANGE) {
            let target = cue.target()?;
            let is_exchange = cue.later(FROM).is_some_and(|from| from.later(TO).is_some())
                || cue.later(TO).is_some_and(|to| to.precedes(NAME));
            (is_exchange && cue.thing(&target) == Thing::Public).then(|| cue.quote_clause())
        } else {
            (cue.is_new_state() && cue.later(CONDITION).is_none() && cue.thing(&cue.subject()) == Thing::Public)
                .then(|| cue.quote_clause())
        };
        quote.filter(|_| !cue.sentence_has(MAY | BETTER | CHORE | LOOK))
    },
};

pub static CHANGED_IN_MAJOR: WordRule = WordRule {
    rule: Rule {
        name: "changed-in-major",
        summary: "In a major step, where breaks are expected, a weaker sign of removal or change is enough.",
        examples: &[
            "## 2.0.0\n\n- Remove the spooler",
            "## 0.4.0\n\n- Change `Spool` to hold bytes",
            "## 2.0.0-rc.1\n\n- `drain` no longer sorts",
        ],
        counter_examples: &[
            "## 2.1.0\n\n- Remove the spooler",
            "## 2.0.0\n\n- Remove a typo",
            "## 2.0.0\n\n- `drain` no longer hangs",
        ],
    },
    reach: Reach::MajorSteps,
    cues: REMOVE | CHANGE | REPLACE | MOVE | LONGER | ANYMORE | INSTEAD | REQUIRE | NOW,
    find: |cue| {
        let holds = if cue.is(LONGER | ANYMORE) {
            ended_verb(cue)
                .is_some_and(|verb| !verb.is(HARM | REQUIRE | REFUSE) && !cue.has(&verb.object(), HARM | NEEDLESS))
        } else if cue.is(INSTEAD) {
            let is_told = cue.has(&(0..cue.at), NOW) || cue.sentence[0].is(NAME);
            is_told
                && !cue.has(&(0..cue.at), MAY)
                && !cue.has(&cue.object(), HARM | ONLY)
                && !cue.sentence_has(DEPRECATE)
        } else if cue.is(NOW) {
            cue.group_has(BE)
                && cue.next(ARTICLE, 1).is_some()
                && cue.has(&cue.subject(), NAME)
                && cue.next(NAME | INTERFACE, 3).is_some()
        } else if cue.is(REQUIRE) {
            !cue.is(PAST)
                && cue.at > 0
                && !cue.group_has(NOT | ONLY)
                && !cue.follows(TO | ARTICLE)
                && cue.precedes(ARTICLE | NAME | RELATIVE)
        } else {
            cue.target().filter(|_| !cue.is_habit()).is_some_and(|target| match cue.thing(&target) {
                Thing::Public => !cue.is(MOVE) || cue.later(TO).is_some_and(|to| to.next(INTERFACE, 4).is_some()),
                Thing::Unknown => cue.is(REMOVE),
                Thing::Harmless => false,
            })
        };
        (holds && !cue.sentence_has(BETTER | CHORE | LOOK)).then(|| cue.quote_clause())
    },
};
