//! Rules for what stays, but works in another way: signatures, types and formats.

use super::grammar::{Cue, Exposure, Phrase};
use super::sentences::OPENING_VERB;
use super::{Risk, WordRule};
use crate::model::Rule;
use crate::parse::rules::lexicon::for_breaking::*;

pub static SIGNATURE_CHANGED: WordRule = WordRule {
    rule: Rule {
        name: "signature-changed",
        summary: "A function takes or returns something else, or a type changes.",
        examples: &[
            "- `open` now returns a `Result`",
            "- `list` now always returns a tuple",
            "- `--jobs` is now a no-op",
            "- Convert the package to ESM",
            "- `open` takes a path instead of a string",
            "- Change the signature of `open`",
            "- `Spool::drain` is now async",
            "- `Spool.size` is now a property",
        ],
        counter_examples: &[
            "- `open` now takes an optional `mode`",
            "- `len` now returns the correct size",
            "- `open` now takes less time",
            "- Add a `mode` argument to `open`",
        ],
    },
    applies_from: Risk::Change,
    cues: any_of!(RETURN | TAKE | ACCEPT | DECLARATION | MODIFIER | NOW),
    find: |cue| {
        let quote = if cue.is(DECLARATION) {
            changed_noun(cue).filter(|_| cue.sentence_has(NAME | INTERFACE))
        } else if cue.is(MODIFIER) {
            let is_converted = cue.previous(TO, 2).is_some()
                && cue.ends_phrase()
                && cue.previous(CHANGE | MOVE, 5).is_some_and(Cue::is_command);
            ((cue.is_new_state() || is_converted) && !cue.precedes(WHEN)).then(|| cue.quote_clause())
        } else if cue.is(NOW) {
            is_of_another_kind(cue).then(|| cue.quote_clause())
        } else {
            new_input_or_output(cue)
        };
        quote.filter(|_| !cue.is_improvement() && !cue.sentence_has(TEST_OR_DOC))
    },
};

pub static TYPE_CHANGED: WordRule = WordRule {
    rule: Rule {
        name: "type-changed",
        summary: "A value comes in another type, in another unit or on another stream.",
        examples: &[
            "- Job ids are now strings",
            "- `timeout` is now in milliseconds",
            "- Print progress to stderr instead of stdout",
            "- Times are in UTC, not local time",
            "- Rows were converted from arrays to objects",
        ],
        counter_examples: &[
            "- Job ids can now be strings",
            "- Strings are now trimmed",
            "- Use a hash instead of a list for the lookup",
        ],
    },
    applies_from: Risk::Change,
    cues: DATA_TYPE,
    find: |cue| {
        let verb = new_type(cue)?;
        (!cue.is_improvement()
            && !cue.sentence_has(TEST_OR_DOC | APPEARANCE | MAY | BESIDES | SUPPORT | ACCEPT | DEPRECATE))
        .then(|| verb.quote(&(verb.at.saturating_sub(5)..cue.at + 4)))
    },
};

/// The word that tells that this type is a new one.
fn new_type(data: Cue) -> Option<Cue> {
    if let Some(instead) = data.next(INSTEAD, 2).filter(|instead| !instead.ends_phrase() || instead.precedes(OF | TO)) {
        // "Use a hash instead of a list" tells of the project's own code.
        return (!data.sentence[0].is(USE) && !instead.has(&instead.object(), FAULT | GERUND)).then_some(data);
    }
    if data.previous(USE, 2).is_some_and(|verb| verb.verb_group_has(NOW) && verb.has(&verb.subject(), NAME)) {
        return Some(data);
    }
    let start = data.previous(ARTICLE, 2).or(data.previous(NAME, 1)).unwrap_or(data);
    if let Some(link) = start.previous(AS | TO | PLACE, 1) {
        let is_converted = link.is(TO) && link.previous(FROM, 3).is_some();
        let converted = link.previous(CHANGE, 10).filter(|verb| is_converted && verb.target().is_some());
        let is_given = link.verb_group_has(BE) || link.follows(REPRESENTED);
        return converted.or(link.previous(NOW, 2).filter(|_| is_given && data.ends_phrase()));
    }
    let is_last = data.ends_phrase() || data.precedes(NAME | NOW);
    (start.verb_group_has(BE) && start.is_told_as_new() && is_last).then_some(data)
}

/// "`size` is now a property".
fn is_of_another_kind(now: Cue) -> bool {
    let article = now.next(ARTICLE, 1);
    let noun = article.map_or(now.next(INTERFACE, 1), |article| article.next(NAME | INTERFACE, 2));
    let is_noun = noun.is_some_and(|noun| noun.ends_phrase() && !noun.is(PAST) && !noun.precedes(FOR));
    now.is_now_with_be() && is_noun && now.next(OFFER, 2).is_none() && now.has(&now.subject(), NAME)
}

/// "Now returns `x`", "takes `x` instead of `y`", "Change `f` to take `x`".
fn new_input_or_output(cue: Cue) -> Option<Phrase> {
    let is_described = cue.note_has(NEW) && !cue.is_told_as_new();
    let is_swap = cue.later(INSTEAD).is_some()
        && !is_described
        && !cue.has(&cue.object(), FAULT)
        && !cue.verb_group_has(MAY | NOT);
    let takes_option = cue.is(TAKE)
        && !cue.precedes(FORMAT)
        && cue.next(DECLARATION | SETTING, 4).is_some()
        && cue.next(COUNT, 2).is_none();
    let is_more = cue.is(ACCEPT) || cue.sentence_has(BESIDES) || takes_option;
    let is_new = cue.is_told_as_new() && !cue.is(OPENS_CLAUSE);
    let is_idiom = cue.is(TAKE) && !is_swap && cue.later(TAKE_IDIOM | WARNING).is_some();

    let is_verb =
        cue.is(RETURN | TAKE | ACCEPT) && !cue.is(PAST | GERUND) && (!cue.is(ACCEPT) || !cue.is(OPENS_CLAUSE));
    (is_verb && !is_idiom && cue.note_has(NAME | PUBLIC) && (is_swap || (is_new && !is_more)))
        .then(|| cue.quote_clause())
}

/// The words that say that this noun changes: "change the format", "the format has changed".
fn changed_noun(cue: Cue) -> Option<Phrase> {
    let is_successor = cue.is(SIGNATURE) || (cue.previous(NOW, 4).is_some() && !cue.is(PUBLIC));
    let is_declared = cue.is(SIGNATURE) && cue.previous(HAVE | USE, 4).is_some_and(Cue::is_told_as_new);
    if is_declared || (cue.follows(NEW) && is_successor) {
        return Some(cue.quote(&(0..cue.object().end)));
    }
    let verbs = if cue.is(SIGNATURE) { CHANGE | UPDATE } else { CHANGE };
    [cue.previous(verbs, 6), cue.next(verbs, 10)].into_iter().flatten().find_map(|verb| {
        let target = verb.target()?;
        (cue.head(&target).contains(&cue.at) && !cue.has(&target, APPEARANCE | TEST_OR_DOC))
            .then(|| verb.quote(&target))
    })
}

pub static FORMAT_CHANGED: WordRule = WordRule {
    rule: Rule {
        name: "format-changed",
        summary: "A format, a name, a path or a behaviour that others depend on is said to change.",
        examples: &[
            "- The JSON output of `list` has changed",
            "- Tapes are gated behind the `tape` feature",
            "- Change the format of the lock file, see the docs",
            "- The config file now uses TOML instead of INI",
        ],
        counter_examples: &["- Change the format of the help message", "- Add an option to change the output format"],
    },
    applies_from: Risk::Change,
    cues: any_of!(FORMAT | STATUS | REPRESENTED | INSTEAD),
    find: |cue| {
        let quote = if cue.is(REPRESENTED) {
            let is_public = cue.has(&cue.subject(), NAME | SETTING | FORMAT) || cue.next(NAME, 3).is_some();
            let is_gated = cue.opens_plain_change() && cue.follows(REPRESENTED) && cue.next(SETTING, 4).is_some();
            (is_gated || (cue.is_new_state() && is_public && (cue.is(IN_OPENING) || !cue.note_has(NEW))))
                .then(|| cue.quote_clause())
        } else if cue.is(INSTEAD) {
            let verb = cue.previous(USE, 10).filter(|verb| verb.is_told_as_new())?;
            let used = cue.head(&verb.object());
            let is_public = cue.has(&verb.subject(), SETTING) || (cue.has(&used, SETTING) && cue.has(&used, NAME));
            let ends_legacy = cue.next(OLD, 3).is_some() && !verb.is(OPENS_CLAUSE);
            (is_public || ends_legacy).then(|| verb.quote_clause())
        } else {
            changed_noun(cue).or_else(|| new_value(cue))
        };
        quote.filter(|_| !cue.sentence_has(TEST_OR_DOC | BETTER))
    },
};

/// "The module path is now `x`", "now exits with status 2".
fn new_value(cue: Cue) -> Option<Phrase> {
    let equated = cue.next(NOW, 6).filter(|now| {
        now.is_now_with_be() && now.precedes(NAME | NUMBER) && now.head(&now.subject()).contains(&cue.at)
    });
    let returned = cue.previous(RETURN, 4).filter(|verb| cue.is(STATUS) && verb.is_told_as_new());
    equated.or(returned).map(Cue::quote_clause)
}

pub static SWAPPED: WordRule = WordRule {
    rule: Rule {
        name: "swapped",
        summary: "A public thing does or is one thing in place of another.",
        examples: &[
            "- `list` now sorts by age instead of name",
            "- `list` now sorts by age, not name",
            "- Make `list` sort by age instead of name",
            "- Change `order` from age to name",
            "- `--all` was changed to be the same as `--hidden`",
            "- The `--jobs` flag is now ignored",
        ],
        counter_examples: &[
            "- Use `libqueue` instead of `libspool`",
            "- `list` can now sort by age instead of name",
            "- `list` now waits instead of crashing",
        ],
    },
    applies_from: Risk::Change,
    cues: any_of!(INSTEAD | CHANGE | IGNORED),
    find: |cue| {
        let quote = if cue.is(INSTEAD) {
            is_swap_of_public_thing(cue).then(|| cue.quote(&(cue.at.saturating_sub(6)..cue.object().end)))
        } else if cue.is(CHANGE) {
            let has_both_ends = cue.later(FROM).is_some_and(|from| from.later(TO).is_some());
            let has_new_name = cue.later(TO).is_some_and(|to| to.precedes(NAME));
            let has_new_state = cue.later(TO).is_some_and(|to| to.precedes(BE | NOT | ONLY));
            let is_public = cue.exposure(&cue.target()?) == Exposure::Public;
            (is_public && (has_both_ends || has_new_name || has_new_state)).then(|| cue.quote_clause())
        } else {
            let is_for_good = (cue.is_new_state() || cue.previous(NOW, 3).is_some()) && cue.later(CONDITION).is_none();
            (is_for_good && cue.exposure(&cue.subject()) == Exposure::Public).then(|| cue.quote_clause())
        };
        quote.filter(|_| !cue.is_improvement() && !cue.sentence_has(MAY | TEST_OR_DOC | APPEARANCE))
    },
};

/// "`list` sorts by age instead of name", but not "Use `list` instead" or "waits instead of failing".
fn is_swap_of_public_thing(instead: Cue) -> bool {
    let is_public = match instead.previous(NOW, 14) {
        Some(now) => now.has(&now.subject(), NAME | SETTING | FORMAT),
        None => {
            // What follows "Change" or "Make" is the subject of the new behaviour.
            let subject = instead.sentence.iter().find(|word| !word.is(ARTICLE | CHANGE | MAKE));
            let is_choice = instead.sentence_has(SUPPORT | ACCEPT | USE | DEPRECATE);
            subject.is_some_and(|word| word.is(NAME | PUBLIC) && !word.is(OPENING_VERB)) && !is_choice
        }
    };
    let names_old_way = !instead.ends_phrase() || instead.precedes(OF | TO);
    is_public && names_old_way && !instead.has(&instead.object(), FAULT | ONLY | REQUIRE | REMOVE)
}
