//! Rules for what stays, but works in another way: defaults, signatures and formats.

use super::grammar::{Cue, Phrase, Thing};
use super::lexicon::*;
use super::sentences::OPENING_VERB;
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
            "- Verify checksums by default",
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
        let quote =
            if cue.follows(BY) { by_default(cue) } else { stated_default(cue).or_else(|| shifted_default(cue)) };
        quote.filter(|_| !is_look && !cue.is_put_off() && !cue.sentence_has(CHORE))
    },
};

/// "Now off by default", "Disable `x` by default".
fn by_default(cue: Cue) -> Option<Phrase> {
    const SWITCH: Classes = ENABLE | DISABLE | USE | MAKE | DO | STOP | CHANGE;
    let adverb = cue.previous(NOW | LONGER, 12).or(cue.next(NOW | LONGER | ANYMORE | INSTEAD, 6));
    let command = cue.previous(OPENS, 12).filter(|verb| verb.is(SWITCH) && verb.is_news());
    let perfect = cue.previous(ENABLE | DISABLE, 2).filter(|verb| verb.group_has(HAVE));
    // A note that adds nothing, and opens by telling a default, tells of a new one.
    let topic = Some(cue).filter(|_| {
        cue.is(LEADING)
            && cue.ends_phrase()
            && cue.note & (NEW | IN_FIX) == 0
            && !cue.sentence_has(MAY | ADD | BETTER | STILL)
    });
    let sign = adverb.or(command).or(perfect).or(topic)?;
    // A feature that ripens is switched on, and takes nothing away.
    let is_promotion = cue.sentence_has(PROMOTE) && !cue.sentence_has(DISABLE | NOT);
    (!sign.group_has(MAY) && !is_promotion).then(|| cue.quote(&(0..sign.at + 2)))
}

/// "Now defaults to 3", "the new default is 3", "the default is 3 instead of 2".
fn stated_default(cue: Cue) -> Option<Phrase> {
    let is_verb = cue.is_news() && !cue.is(GERUND) && cue.next(TO, 4).is_some() && cue.precedes(TO | NAME | ARTICLE);
    let is_called_new = cue.follows(NEW) && cue.next(BE, 6).is_some();
    let has_rival = cue.later(INSTEAD).is_some_and(|instead| instead.precedes(OF))
        || cue.later(FROM).is_some_and(|from| from.next(TO, 2).is_some());
    let is_contrasted = has_rival && cue.next(BE | TO, 8).is_some() && !cue.sentence_has(MAY | BETTER);
    (is_verb || is_called_new || is_contrasted).then(|| cue.quote_clause())
}

/// "Change the default", "the default is now", "use `x` as the default".
fn shifted_default(cue: Cue) -> Option<Phrase> {
    let is_role = cue.previous(AS, 2).is_some();
    let is_done_to_it = |verb: Cue| {
        let is_shift = verb.is(CHANGE | UPDATE | RISE | LOWER | MAKE) || (verb.is(USE) && is_role);
        let is_near_start = |target: &Phrase| is_role || verb.is(MAKE) || cue.at < target.start + 5;
        is_shift && verb.target().is_some_and(|target| target.contains(&cue.at) && is_near_start(&target))
    };
    let is_said_of_it = |now: Cue| {
        let has_verb = now.is(NOW | LONGER) && (now.group_has(BE) || now.precedes(USE | BE)) && !now.group_has(MAY);
        has_verb && (now.head(&now.subject()).contains(&cue.at) || now.next(DEFAULT, 3).is_some())
    };
    let verb = cue.neighbours(16).find(|word| is_done_to_it(*word) || is_said_of_it(*word))?;
    let end = verb.object().end.max(cue.object().end);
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
            "- `Spool.size` is now a property",
        ],
        counter_examples: &[
            "- `open` now takes an optional `mode`",
            "- `len` now returns the correct size",
            "- Add a `mode` argument to `open`",
        ],
    },
    reach: Reach::Changes,
    cues: RETURN | TAKE | ACCEPT | DECLARATION | TRAIT | NOW,
    find: |cue| {
        let quote = if cue.is(DECLARATION) {
            changed_noun(cue).filter(|_| cue.sentence_has(NAME | INTERFACE))
        } else if cue.is(TRAIT) {
            (cue.is_new_state() && !cue.precedes(WHEN)).then(|| cue.quote_clause())
        } else if cue.is(NOW) {
            is_of_another_kind(cue).then(|| cue.quote_clause())
        } else {
            new_exchange(cue)
        };
        quote.filter(|_| !cue.sentence_has(BETTER | CHORE))
    },
};

/// "`size` is now a property".
fn is_of_another_kind(now: Cue) -> bool {
    let article = now.next(ARTICLE, 1);
    let noun = article.map_or(now.next(INTERFACE, 1), |article| article.next(NAME | INTERFACE, 2));
    let is_noun = noun.is_some_and(|noun| noun.ends_phrase() && !noun.is(PAST) && !noun.precedes(FOR));
    now.equates() && is_noun && now.next(OFFER, 2).is_none() && now.has(&now.subject(), NAME)
}

/// "Now returns `x`", "takes `x` instead of `y`", "Change `f` to take `x`".
fn new_exchange(cue: Cue) -> Option<Phrase> {
    let is_changed_to = (cue.follows(TO) && cue.previous(CHANGE | UPDATE, 8).is_some())
        || (cue.follows(NAME) && cue.previous(MAKE, 3).is_some());
    let is_swap = cue.later(INSTEAD).is_some() && !cue.has(&cue.object(), HARM) && !cue.group_has(MAY | NOT);
    let takes_option = cue.is(TAKE) && cue.next(DECLARATION | SETTING, 4).is_some() && cue.next(COUNT, 2).is_none();
    let is_more = cue.is(ACCEPT) || cue.sentence_has(BESIDES) || cue.group_has(ADVERB) || takes_option;
    let is_new = (cue.group_has(NOW) && cue.is_news()) || is_changed_to;
    let is_idiom = cue.is(TAKE) && !is_swap && (cue.next(NAME | INTERFACE, 3).is_none() || cue.later(IDIOM).is_some());

    let is_verb = cue.is(RETURN | TAKE | ACCEPT) && !cue.is(PAST | GERUND) && (!cue.is(ACCEPT) || !cue.is(OPENS));
    (is_verb && !is_idiom && cue.note & (NAME | INTERFACE) != 0 && (is_swap || (is_new && !is_more)))
        .then(|| cue.quote_clause())
}

/// The words that say that this noun changes: "change the format", "the format has changed".
fn changed_noun(cue: Cue) -> Option<Phrase> {
    let is_successor = cue.is(SIGNATURE) || (cue.previous(NOW, 4).is_some() && !cue.is(PUBLIC));
    if cue.follows(NEW) && is_successor {
        return Some(cue.quote(&(0..cue.object().end)));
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
    cues: FORMAT | STATUS | SHAPED | INSTEAD,
    find: |cue| {
        let quote = if cue.is(SHAPED) {
            let is_public = cue.has(&cue.subject(), NAME | SETTING | FORMAT) || cue.next(NAME, 3).is_some();
            (cue.is_new_state() && is_public).then(|| cue.quote_clause())
        } else if cue.is(INSTEAD) {
            let verb = cue.previous(USE, 10).filter(|verb| verb.is_news())?;
            let used = cue.head(&verb.object());
            let is_public = cue.has(&verb.subject(), SETTING) || (cue.has(&used, SETTING) && cue.has(&used, NAME));
            let ends_legacy = cue.next(OLD, 3).is_some() && !verb.is(OPENS);
            (is_public || ends_legacy).then(|| verb.quote_clause())
        } else {
            changed_noun(cue).or_else(|| new_value(cue))
        };
        quote.filter(|_| !cue.sentence_has(CHORE | BETTER))
    },
};

/// "The module path is now `x`", "now exits with status 2".
fn new_value(cue: Cue) -> Option<Phrase> {
    let equated = cue
        .next(NOW, 6)
        .filter(|now| now.equates() && now.precedes(NAME | NUMBER) && now.head(&now.subject()).contains(&cue.at));
    let returned = cue.previous(RETURN, 4).filter(|verb| cue.is(STATUS) && verb.is_news());
    equated.or(returned).map(Cue::quote_clause)
}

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
            is_swap_of_public_thing(cue).then(|| cue.quote(&(cue.at.saturating_sub(6)..cue.object().end)))
        } else if cue.is(CHANGE) {
            let has_both_ends = cue.later(FROM).is_some_and(|from| from.later(TO).is_some());
            let has_new_name = cue.later(TO).is_some_and(|to| to.precedes(NAME));
            let is_public = cue.thing(&cue.target()?) == Thing::Public;
            (is_public && (has_both_ends || has_new_name)).then(|| cue.quote_clause())
        } else {
            let is_for_good = cue.is_new_state() && cue.later(CONDITION).is_none();
            (is_for_good && cue.thing(&cue.subject()) == Thing::Public).then(|| cue.quote_clause())
        };
        quote.filter(|_| !cue.sentence_has(MAY | BETTER | CHORE | LOOK))
    },
};

/// "`list` sorts by age instead of name", but not "Use `list` instead" or "waits instead of failing".
fn is_swap_of_public_thing(instead: Cue) -> bool {
    let is_public = match instead.previous(NOW, 14) {
        Some(now) => now.has(&now.subject(), NAME | SETTING | FORMAT),
        None => {
            let subject = instead.sentence.iter().find(|word| !word.is(ARTICLE));
            let is_choice = instead.sentence_has(SUPPORT | ACCEPT | USE | DEPRECATE);
            subject.is_some_and(|word| word.is(NAME | PUBLIC) && !word.is(OPENING_VERB)) && !is_choice
        }
    };
    let has_rival = !instead.ends_phrase() || instead.precedes(OF);
    is_public && has_rival && !instead.has(&instead.object(), HARM | ONLY | REQUIRE | REMOVE)
}
