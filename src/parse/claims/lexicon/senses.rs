//! What nouns and adjectives say of a thing.

/// One bit for each sense. `A | B` is either. Widen it when the compiler finds no room for another.
pub type Senses = u64;

/// Declares a constant for each sense, and lists its words. A `+` marks a noun that has a regular plural.
macro_rules! senses {
    ($($(#[$doc:meta])* $name:ident = $words:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $($(#[$doc])* pub const $name: Senses = 1 << Bit::$name as u32;)*
        pub(super) const LISTS: &[(Senses, &str)] = &[$(($name, $words)),*];
    };
}

senses! {
    /// In code font, or shaped like `max_size`, `--force` or `readFile`.
    NAME = "";
    NUMBER = "";
    LEVEL = "";
    ONLY = "";
    DEFAULT = "";

    // What a thing is.
    /// What users write in their programs or their config.
    PUBLIC = "provider+ driver+ backend+ adapter+ route+ binding+ keybinding+ addon+ add-on+ syntax integration+ namespace+ \
        export+ re-export+ event+ component+ operator+ impl+ implementation+ symbol+ header+ protocol+ task+ generator+ \
        filter+ tag+ template+ ability functionality binary+ image+ target+ builder+ slot+ signal+ handler+ strategy+ \
        algorithm+ cipher+ entrypoint+ conversion+ fallback+ serializer+ reporter+ transport+ codec+ matcher+ validator+ \
        predicate+ overload+ public";
    /// What users write in commands and config, or watch.
    SETTING = "option+ setting+ config+ configuration+ endpoint+ plugin+ variable+ annotation+ label+ cli key+ directive+ \
        rule+ collector+ provider+ driver+ backend+ adapter+ preset+ binding+ keybinding+ shortcut+ addon+ add-on+ syntax \
        mode+ extension+ integration+ exporter+";
    /// What is installed on its own.
    PACKAGE = "gem+ crate+ library+ lib+ repository+ repo+ project+ framework+ artifact+ package+ plugin+";
    SUPPORT = "support supports supported supporting compatibility compatible";
    /// Work on the project that its users do not meet.
    TEST_OR_DOC = "test+ doc+ documentation readme changelog ci typo+ comment+ example+ benchmark+ bench lint+ linter+ \
        workflow+ docstring+ e2e tutorial+ website faq guide+ contributor+ badge+ coverage travis dev-dependency+ \
        devdependency+ rustdoc godoc javadoc spelling wording fuzzer+ demo+ sample+ codecov dependabot appveyor circleci \
        contributor-facing testing internal+ internally development dev infrastructure tooling translation+ master clarity \
        readability makefile bazel pytest unittest tox";
    /// Labels of work that is mostly, but not all, out of users' sight.
    CHORE = "chore+ refactor+ refactoring+ housekeeping maintenance";
    /// What can be removed with no harm to users: "Remove a warning".
    EXPENDABLE = "warning+ limit+ limitation+ restriction+ dependency+ dep+ requirement+ need use+ usage+ reference+ mention+ \
        call+ check+ assertion+ assert+ workaround+ hack+ log+ logging message+ allocation+ copy+ clone+ lock+ overhead \
        whitespace space+ newline+ line+ link+ note+ notice+ duplication reliance cast+ step+ delay+ sleep+ race+ leak+ \
        bound+ constraint+ panic+ todo+ cruft noise border+ padding margin+ loop+ branch+ statement+ word+ text section+ \
        occurrence+ instance+ cap+ dependence error+ deprecation+ help manifest+ page+ shim+ \
        deprecation_warning deprecation_warnings";
    /// A part of the source, which matters to users only if it was deprecated for them.
    SOURCE_CODE = "code logic import+ include+ file+ folder+ directory+ script+ stuff";
    /// No program depends on these.
    APPEARANCE = "color+ colour+ colorscheme+ theme+ style+ icon+ font+ message+ help wording logo appearance";
    ERROR = "error+ exception+ failure+ err";
    WARNING = "warning+ deprecation_warning deprecation_warnings";
    DEPRECATION_WARNING = "deprecationwarning deprecation_warning deprecation_warnings";
    SIGNATURE = "signature+ return_type return_types return_value return_values";
    /// The parts of a signature.
    DECLARATION = "signature+ type+ prototype+ interface+ api+ bound+ receiver+ order ordering definition+ return_type \
        return_types return_value return_values";
    FORMAT = "format+ schema+ encoding+ layout+ structure+ syntax protocol+ serialization representation+ output+ name+ \
        naming path+ location+ prefix+ suffix+ scheme+ unit+ port+ key+ label+ behavior+ behaviour+ semantics precedence \
        meaning value+ exit_code exit_codes exit_status status_code";
    BEHAVIOUR = "behavior+ behaviour+ behavioral behavioural semantics";
    /// The types, units and streams in which values come.
    DATA_TYPE = "string+ str integer+ int+ float+ boolean+ bool+ byte+ array+ list+ tuple+ dict+ dictionary+ hash+ symbol+ \
        promise+ iterator+ generator+ enum+ object+ instance+ pointer+ slice+ vector+ second+ millisecond+ nanosecond+ \
        duration+ nil null none undefined utc stdout stderr hex base64 int32 int64 u8 u16 u32 u64 usize i32 i64 isize \
        f32 f64";
    /// What is updated to a number, and is no dependency.
    AMOUNT = "count date delay factor interval length level limit max maximum milestone number path period port qps ratio \
        retries size specification threshold timeout value";
    VERSION = "version+ requirement+ dependency+ toolchain+ compiler+ target+ sdk+ release+ edition msrv rust-version \
        requires-python minsdk minsdkversion deployment_target deployment_targets";
    PLATFORM = "python+ py pypy cpython ruby+ jruby rails node nodejs node.js php java jdk jre go golang rust rustc swift \
        xcode ios macos osx tvos watchos android windows linux kernel glibc ubuntu debian centos rhel freebsd dotnet \
        kotlin scala gradle maven cmake gcc clang msvc llvm typescript react angular vue django laravel symfony \
        kubernetes k8s postgres postgresql mysql mariadb sqlite redis mongodb openssl perl r elixir erlang otp dart \
        flutter ie safari chrome firefox deno npm numpy 32-bit i386 armv5 armv6 armv7";
    /// Where a name may end while it lives on elsewhere.
    SYSTEM = "windows linux macos osx darwin android ios freebsd openbsd netbsd solaris wasm arm64 32-bit";
    READER = "you your user+ caller+ implementor+ implementer+ consumer+ client+ operator+ admin+ administrator+ developer+ \
        application+ app+ anyone subclasses";
    /// "A workaround for CVE-…" is no fix.
    STOPGAP = "workaround+ work-around+ work_around mitigation+";
    /// These stand for what is to be used, in the head of a table.
    SUCCESSOR = "replacement+ alternative+ successor+ equivalent+";
    /// With these, an arrow renames nothing.
    CONVERSION = "conversion+ convertible cast+ coercion+ impl+ tryfrom tryinto";
    /// A name that leaves one of these still exists.
    COLLECTION = "prelude+ group+ list+";
    PERSON = "you users";
    REMOVAL = "removal";

    /// What a removal of all that was deprecated calls it.
    ANYTHING = "code stuff things items functionality feature+ api+ functions methods classes symbols interfaces";

    // What a thing is like.
    NEW = "new newly_added newly_introduced";
    OLD = "legacy obsolete experimental unstable eol end-of-life defunct long-deprecated already-deprecated \
        previously-deprecated";
    DEPRECATED = "deprecations long-deprecated already-deprecated previously-deprecated";
    /// "The *corresponding* gate" and "the *old* name" refer to what was said before.
    RELATED = "associated corresponding related old previous prior former original";
    FOLLOWING = "following below";
    STILL = "still remain remains continue_to continues_to keep keeps keeping kept retain retains retaining retained";
    ALIAS = "alias aliases aliased";
    LATER = "future upcoming later next soon eventually subsequent planned scheduled";
    /// What nobody can have relied on.
    NEEDLESS = "unused unnecessary unneeded redundant duplicate+ duplicated dead useless superfluous extra extraneous spurious \
        stray stale leftover outdated needless erroneous incorrect wrong broken bogus trailing leading excess excessive \
        noisy misleading accidental unreachable empty invalid temporary missing";
    FAULT = "incorrectly wrongly erroneously accidentally unnecessarily mistakenly spuriously unexpectedly needlessly twice \
        stuck panicking regression+ bug+";
    BETTER = "correctly properly better clearer helpful descriptive informative meaningful proper correct faster gracefully \
        friendlier nicer useful clear improved readable accurate optional optionally performance speed efficient \
        efficiently appropriate reliably less fewer";
    MANDATORY = "mandatory illegal invalid immutable read-only readonly unsupported keyword-only positional-only \
        case-sensitive strict stricter tighter fatal";
    /// Callers must adapt when a declaration becomes one of these.
    MODIFIER = "async asynchronous synchronous abstract non-exhaustive esm esm-only static nullable non-nullable no-op noop \
        opaque frozen unsafe fallible opt-in 0-based 1-based zero-based one-based es_module es_modules seal+ sealed final";
    PRIVATE = "private internal unexported non-public protected final sealed crate-private package-private non-instantiable";
    SEPARATE = "separate standalone own dedicated external independent";
    BUILT_IN = "builtin+ built-in+ stdlib std standard native";
    MINIMUM = "minimum+ minimal min oldest lowest baseline floor edition msrv rust-version requires-python minsdk minsdkversion \
        deployment_target deployment_targets";
    AT_LEAST = "least above later newer higher greater";
    /// The new way comes beside the old one.
    BESIDES = "addition additional additionally also too either as_well";
    INSTEAD = "instead";
    ON = "on";
    OFF = "off";
    UNSUPPORTED = "unsupported";

    // What sets a verb apart from the others of its act.
    PAST = "was were";
    EXISTING = "exist exists existing";
    JUDGING = "consider+ considered considering treat+ treated treating declare+ declared declaring";
    BECOMING = "become becomes became";
    UNDOING = "reverse reversed";
    /// More often what the program does as it runs.
    ERASING = "delete+ deleted";
}
