//! The classes of words that the rules in `breaking` speak of, and the words in each.

use compact_str::CompactString;

pub use super::classes::Classes;
pub(crate) use super::classes::any_of;

/// Declares a constant for each class. `verbs` and `nouns` are listed in their plain form, and stand for all forms.
/// Of `pairs` such as "no/more", the second word takes the class.
macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident = $($forms:ident $words:literal)*;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $($(#[$doc])* pub const $name: Classes = Classes::nth(Bit::$name as usize);)*
        const LISTS: &[(Classes, Forms, &str)] = &[$($(($name, $forms, $words),)*)*];
    };
}

classes! {
    // What a word's shape or place shows.
    /// In code font, or shaped like `max_size`, `--force` or `readFile`.
    NAME = ;
    NUMBER = ;
    CAPITAL = ;
    PAST = exact "made hidden gone defunct read thrown built set split given taken written sent kept forbidden withdrawn rewritten";
    GERUND = ;
    ENDS_IN_S = ;
    AFTER_COMMA = ;
    BRACKETED = ;
    /// It is the first word of a clause, or follows only fillers such as "we also".
    OPENS_CLAUSE = ;
    /// It describes a fault, a feature or the past, and is no change: "removed" in "Fix removed rows".
    BACKGROUND = ;
    /// It is in the first sentence, or in a label before that.
    IN_OPENING = ;
    /// Of a whole note: it is a fix, an addition or a chore, where commands such as "Reject" say little.
    IN_FIX = ;
    /// Of a whole note: it is filed as a feature.
    IN_FEATURE = ;
    /// It is the second word of a listed pair, so it is looked up again with the word before it.
    ENDS_PAIR = ;

    // Grammar.
    BE = exact "is are was were be been being isn't aren't wasn't it's they're got gets become becomes became";
    HAVE = exact "has have had hasn't haven't";
    PRESENT = exact "is are gets";
    DO = exact "do does did don't doesn't didn't";
    WILL = exact "will won't shall";
    MAY = exact "can could may might would should cannot can't shouldn't";
    SHOULD = exact "should";
    MUST = exact "must";
    NOT = exact "no not never nothing none isn't aren't wasn't hasn't haven't don't doesn't didn't won't cannot can't \
        shouldn't";
    NOW = exact "now henceforth";
    LONGER = exact "longer" pairs "no/more";
    ANYMORE = exact "anymore" pairs "any/more any/longer going/forward from/now";
    ONLY = exact "only";
    LESS = exact "less fewer";
    BESIDES = exact "addition additional additionally also too more either" pairs "as/well";
    COUNT = exact "one two three four single";
    ADVERB = exact "also finally completely entirely fully officially permanently just simply always again all both \
        explicitly automatically therefore thus additionally actually consistently strictly slightly formally \
        effectively totally instead immediately generally pure directly";
    AUTHOR = exact "we we've we're i i've this pr commit release patch";
    READER = exact "you you'll your users user callers caller implementors implementers implementations consumers \
        clients operators admins administrators developers applications apps anyone please subclasses";
    YOUR = exact "your any";
    ARTICLE = exact "a an the some any its their our these those several";
    AND = exact "and but so then";
    CONDITION = exact "when whenever if unless while where after before until once whether upon during";
    WHEN = exact "when whenever if unless";
    REASON = exact "because since although though whereas how why see";
    RELATIVE = exact "that which who whose";
    /// After "note that", a main clause follows, and no subordinate one.
    NOTE_THAT = exact "note means aware notice";
    TO = exact "to into -> => → -->";
    ARROW = exact "-> => → --> becomes became";
    FROM = exact "from";
    OF = exact "of";
    FOR = exact "for";
    BY = exact "by";
    WITH = exact "with";
    AS = exact "as";
    PLACE = exact "in on at under inside within out across between via through about around without over per against";
    INSTEAD = exact "instead rather" pairs "as/opposed";
    FAVOUR = exact "favor favour";
    LATER = exact "future upcoming next soon eventually planned scheduled plan plans slated pending";
    STILL = verbs "remain continue stay" exact "still";
    EARLIER = exact "previously formerly originally";

    // What is done.
    REMOVE = verbs "remove delete drop retire discontinue eliminate withdraw purge sunset unship decommission"
        exact "removal removals gone withdrawn defunct rid unsupport abandon abandons";
    RENAME = verbs "rename";
    /// After "is now", these give a new name or place.
    CALLED = exact "called named spelled spelt known located live lives reside resides accessed imported found";
    MOVE = verbs "move relocate split extract merge combine migrate factor outsource consolidate";
    REPLACE = verbs "replace supersede";
    HIDE = verbs "hide unexport un-export privatize seal internalize unexpose";
    CHANGE = verbs "change switch alter modify swap flip convert rework redesign reorder restructure overhaul revise \
        invert reverse standardize";
    UPDATE = verbs "update upgrade adjust refactor";
    RISE = verbs "raise bump increase up lift" exact "upped";
    LOWER = verbs "lower reduce decrease relax loosen downgrade" exact "down";
    MAKE = verbs "make mark turn set" exact "made";
    ENABLE = verbs "enable" pairs "turn/on turned/on turns/on now/on is/on on/by";
    DISABLE = verbs "disable" exact "off";
    PROMOTE = verbs "promote graduate" exact "beta ga stable gate gates feature";
    STOP = verbs "stop end cease";
    USE = verbs "use";
    REQUIRE = verbs "require need expect demand mandate";
    DEPEND = verbs "depend" pairs "now/targets";
    REFUSE = verbs "reject refuse disallow forbid prohibit deny ban enforce restrict tighten"
        exact "forbidden stricter prevented";
    /// Weaker than the rest of `REFUSE`: "Enforce formatting" is about the project's own code.
    ENFORCE = verbs "enforce restrict tighten";
    THROW = verbs "raise throw error fail panic abort" exact "thrown";
    CAUSE = verbs "cause result produce give trigger signal";
    RETURN = verbs "return yield resolve exit";
    TAKE = verbs "take receive consume borrow" exact "taken";
    /// With these, "take" is not about arguments: "takes effect".
    TAKE_IDIOM = exact "account consideration advantage care effect time less place longer";
    ACCEPT = verbs "accept allow permit";
    SUPPORT = verbs "support" exact "compatibility compatible";
    /// After "no longer", these always mean a loss: "no longer exports".
    OFFER = verbs "provide expose export re-export reexport ship bundle publish serve install implement inherit \
        extend derive subclass exist work recognize recognise honor honour respect maintain distribute populate \
        register define package release"
        exact "available accessible valid public possible usable built configurable importable exported shipped \
        effect";
    /// After "no longer", these may mean a loss or a fix: "no longer writes".
    PRODUCE = verbs "set include return read load emit create generate add write send pass call use enable build \
        apply match contain import convert take fall default run store search follow look depend treat \
        parse expand append forward" exact "written sent automatically implicitly";
    MIGRATE = verbs "migrate update upgrade switch change adapt adjust replace rename rebuild regenerate recompile \
        modify explicitly";
    BEHAVIOUR = exact "behavior behaviour behavioral behavioural";
    /// As in "Pass `--unsorted` for the old behaviour".
    OLD_BEHAVIOUR = pairs "old/behavior old/behaviour previous/behavior previous/behaviour prior/behavior prior/behaviour \
        former/behavior original/behavior original/behaviour old/default previous/default you/rely you/relied \
        were/relying are/relying you/depended were/depending";
    BACKWARD = exact "backward backwards";
    BREAK = verbs "break" exact "incompatible backwards-incompatible backward-incompatible";
    DEPRECATE = verbs "deprecate" exact "deprecation deprecations";
    FIX = verbs "fix correct resolve repair prevent avoid ensure handle address revert restore reintroduce re-add \
        readd undo" exact "bugfix bugfixes bug bugs hotfix";
    NEW = exact "new different";
    ADD = verbs "add introduce implement allow support expose document clarify explain mention warn improve optimize \
        optimise show log" exact "new feat feature features enhancement enhancements";

    // What it is done to.
    /// What users write in commands and config, or watch.
    SETTING = nouns "flag option setting config configuration command subcommand sub-command metric endpoint gate \
        featuregate feature-gate feature plugin variable env var annotation label api cli key directive rule \
        collector provider driver backend adapter preset route binding keybinding shortcut addon add-on switch \
        version resource syntax mode extension integration exporter";
    /// What users write in programs.
    INTERFACE = nouns "method function class trait struct enum variant type interface module package crate namespace \
        field property attribute parameter param argument arg kwarg constant macro constructor alias export re-export \
        reexport hook event callback helper middleware decorator prop component operator overload accessor getter \
        setter impl implementation member symbol header protocol exception task generator filter tag template \
        ability functionality binary image target builder fn func subpackage submodule mixin slot signal utility \
        handler strategy algorithm cipher entrypoint item conversion fallback formatter serializer reporter \
        transport codec matcher validator predicate" exact "public";
    /// What is installed on its own.
    PACKAGE = nouns "gem crate library lib repository repo project framework artifact";
    MODULE = nouns "package plugin";
    SEPARATE = exact "separate standalone own dedicated external independent";
    OLD = exact "deprecated long-deprecated already-deprecated previously-deprecated legacy obsolete obsoleted \
        experimental unstable alpha beta ga deprecations eol end-of-life soft-deprecated defunct";
    /// Work on the project that its users do not meet.
    TEST_OR_DOC = nouns "test doc documentation readme changelog ci typo comment example benchmark bench lint linter \
        workflow docstring e2e tutorial website faq guide contributor badge coverage travis \
        dev-dependency devdependency rustdoc godoc javadoc spelling wording fuzzer demo sample \
        codecov dependabot appveyor circleci"
        exact "contributor-facing testing internal internals internally development dev infrastructure tooling translation translations \
        master clarity readability";
    /// These are in `TEST_OR_DOC` too, but the notes under a heading "Changelog" are not about a document.
    CHANGELOG = nouns "changelog guide master";
    /// Labels of work that is mostly, but not all, out of users' sight.
    CHORE = nouns "chore refactor refactoring housekeeping maintenance";
    /// What can be removed with no harm to users: "Remove a warning".
    EXPENDABLE = nouns "warning limit limitation restriction dependency dep requirement need use usage reference mention \
        call check assertion assert workaround hack log logging message allocation copy clone lock overhead \
        whitespace space newline line link note notice duplication reliance cast step delay sleep race leak bound \
        constraint unsafe panic todo cruft noise border padding margin loop branch statement word text section \
        occurrence instance cap dependence error deprecation keyword"
        exact "setup.py setup.cfg pyproject.toml package.json composer.json cargo.toml gemspec gemfile makefile \
        .travis.yml .gitignore tox.ini go.mod";
    /// A part of the source, which matters to users only if it was deprecated for them.
    SOURCE_CODE = nouns "code logic import include file folder directory script";
    NEEDLESS = exact "unused unnecessary unneeded redundant duplicate duplicated dead useless superfluous extra \
        extraneous spurious stray stale leftover private outdated needless erroneous incorrect wrong broken bogus \
        trailing leading excess excessive noisy misleading accidental unreachable empty invalid temporary";
    /// After "no longer", these mean a fix: "no longer hangs".
    FAULT = verbs "crash panic hang leak fail deadlock freeze segfault corrupt overflow lose cause block ignore warn \
        break swallow flicker complain throw raise error trigger skip attempt try suppress miss force rely clobber"
        exact "panicking incorrectly wrongly erroneously accidentally unnecessarily mistakenly spuriously unexpectedly \
        needlessly twice stuck lost duplicate spurious incorrect thrown";
    BETTER = exact "correctly properly better clearer helpful descriptive informative meaningful proper correct \
        faster gracefully friendlier nicer useful clear improved readable accurate optional optionally performance \
        speed efficient efficiently appropriate reliably";
    /// After "now", these take nothing away: "now reports".
    GAIN = verbs "report inform display print preserve cache detect check recommend prefer consider record gain tell \
        suggest cope understand conform" exact "able part capable";
    WARNING = nouns "warning";
    BUILT_IN = exact "builtin built-in stdlib std standard native";
    ERROR = nouns "error exception failure err";
    MANDATORY = exact "required mandatory forbidden illegal invalid immutable read-only readonly unsupported \
        keyword-only positional-only case-sensitive strict stricter fatal";
    /// Callers must adapt when a declaration becomes one of these: "is now async".
    MODIFIER = exact "async asynchronous synchronous abstract non-exhaustive non_exhaustive esm esm-only \
        static nullable non-nullable no-op noop opaque frozen unsafe fallible opt-in 0-based 1-based zero-based one-based" pairs "es/module es/modules";
    PRIVATE = exact "private internal unexported non-public protected final sealed crate-private package-private \
        non-instantiable";
    IGNORED = exact "ignored" pairs "no/effect";
    DEFAULT = verbs "default";
    SIGNATURE = nouns "signature" pairs "return/type return/types";
    /// The parts of a signature.
    DECLARATION = nouns "signature type parameter param argument arg prototype interface api bound receiver order \
        ordering definition";
    FORMAT = nouns "format schema encoding layout structure syntax protocol serialization representation output \
        name naming path location prefix suffix scheme unit port key label behavior behaviour semantic \
        precedence meaning value";
    /// The types, units and streams in which values come.
    DATA_TYPE = nouns "string str integer int float boolean bool byte array list tuple dict dictionary hash symbol promise \
        iterator generator enum object instance pointer slice vector tibble second millisecond nanosecond duration"
        exact "nil null none undefined utc stdout stderr hex base64 int32 int64 u32 u64 usize"
        pairs "keyword/argument keyword/arguments positional/argument positional/arguments";
    STATUS = nouns "exit status" exact "non-zero nonzero";
    /// How a thing is written or where it is kept: "is now stored in".
    REPRESENTED = exact "prefixed suffixed namespaced specified expressed measured encoded stored saved written read \
        loaded serialized represented gated behind lower-cased lowercased lowercase relative absolute \
        placed returned presented";
    /// No program depends on these.
    APPEARANCE = nouns "color colour colorscheme theme style icon font message help wording logo appearance";
    MINIMUM = exact "minimum minimal min min. oldest lowest baseline floor";
    MSRV = exact "msrv rust-version python_requires requires-python required_ruby_version minsdk minsdkversion \
        engines.node" pairs "deployment/target deployment/targets";
    VERSION = nouns "version requirement dependency toolchain compiler target sdk release";
    AT_LEAST = exact "least >= ≥ > + above later newer higher greater";
    PLATFORM = exact "python py pypy cpython ruby jruby rails node nodejs node.js php java jdk jre go golang rust \
        rustc swift xcode ios macos osx tvos watchos android windows linux kernel glibc ubuntu debian centos rhel \
        freebsd .net dotnet kotlin scala gradle maven cmake gcc clang msvc llvm typescript react angular vue django \
        laravel symfony kubernetes k8s postgres postgresql mysql mariadb sqlite redis mongodb openssl perl r elixir \
        erlang otp dart flutter ie ie8 ie9 ie10 ie11 safari chrome firefox deno npm c++ c++11 c++14 c++17 c++20 \
        numpy rack rubies pythons 32-bit i386 armv5 armv6 armv7";
}

pub const AUXILIARY: Classes = any_of!(BE | HAVE | DO | WILL | MAY | MUST);
pub const PREPOSITION: Classes = any_of!(TO | FROM | OF | FOR | BY | WITH | AS | PLACE | INSTEAD);
pub const SUBORDINATOR: Classes = any_of!(CONDITION | REASON | RELATIVE);
pub const PUBLIC: Classes = any_of!(SETTING | INTERFACE);
/// The verbs with which a note tells of a change.
pub const ALTER: Classes = any_of!(REMOVE | RENAME | MOVE | REPLACE | HIDE | CHANGE | UPDATE | RISE | LOWER | MAKE);

/// Calls `add` with every form of every listed word, and its class.
pub(super) fn each_word(mut add: impl FnMut(&str, Classes)) {
    for (class, forms, words) in LISTS {
        for word in words.split_ascii_whitespace() {
            forms(word, &mut |stem, ending| add(&(CompactString::new(stem) + ending), *class));
            if let Some((_, second)) = word.split_once('/') {
                add(second, ENDS_PAIR);
            }
        }
    }
}

/// Calls back with each form of a listed word, as a stem and an ending.
type Forms = fn(&str, &mut dyn FnMut(&str, &str));

fn exact(word: &str, add: &mut dyn FnMut(&str, &str)) {
    add(word, "");
}

fn pairs(pair: &str, add: &mut dyn FnMut(&str, &str)) {
    add(&pair.replace('/', " "), "");
}

fn nouns(word: &str, add: &mut dyn FnMut(&str, &str)) {
    add(word, "");
    match before_final_y(word) {
        Some(stem) => add(stem, "ies"),
        None if word.ends_with(['s', 'x', 'h']) && !word.ends_with("th") => add(word, "es"),
        None => add(word, "s"),
    }
}

/// Gives both "droped" and "dropped", since a form that is no word does no harm.
fn verbs(word: &str, add: &mut dyn FnMut(&str, &str)) {
    nouns(word, add);
    if let Some(stem) = before_final_y(word) {
        add(stem, "ied");
    }
    let doubled = CompactString::new(word) + &word[word.len() - 1..];
    for stem in [word.trim_end_matches('e'), &doubled] {
        add(stem, "ed");
        add(stem, "ing");
    }
}

/// The "cop" of "copy", but nothing of "key".
fn before_final_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']))
}
