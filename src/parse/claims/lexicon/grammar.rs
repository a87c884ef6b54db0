//! The words that show how a sentence is built.

use super::senses::*;
use super::verbs::{Act, Form};
use crate::model::Stage;
use crate::parse::markdown::Edge;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    /// With its index among the candidates.
    Name(u32),
    /// Code or an address that is no name.
    Code,
    Version,
    /// A noun, an adjective or a verb that has no entry of another kind.
    Plain,
    Verb(Act, Form),
    Noun(Noun),
    /// Alpha, beta or stable.
    Level(Stage),
    Article,
    /// "Support for `a`" is about `a` itself.
    SupportFor,
    Pronoun,
    /// Who makes a release: "we", "this change".
    Authors,
    Be,
    Have,
    Do,
    Will,
    May,
    Must,
    Not,
    NoLonger,
    AnyMore,
    Now,
    Earlier,
    Only,
    Adverb,
    ByDefault,
    Prep(Prep),
    And,
    Comma,
    Which,
    /// Opens a condition: "if", "when".
    If,
    /// Opens another clause that states no news: "because", "where".
    Because,
    Colon,
    /// Parts two clauses: a semicolon, a dash, "but".
    Break,
    /// Ends a sentence.
    Stop,
    Open,
    Close,
    Edge(Edge),
}

/// What a note calls a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun {
    Flag,
    Gate,
    Feature,
    Metric,
    Variable,
    Command,
    Api,
    Function,
    Parameter,
    /// A field, a key, a constant.
    Member,
    Type,
    Module,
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
    Arrow,
    For,
    With,
    Via,
    As,
    Since,
    InFavourOf,
    InsteadOf,
    Except,
    Between,
    Without,
    Other,
    /// No word stands for it. It leads to what a thing is or becomes, as in "is now *private*".
    State,
}

impl Word {
    pub(super) fn senses(self) -> Senses {
        match self {
            Self::Verb(act, form) => act.senses(form),
            Self::SupportFor => SUPPORT,
            Self::ByDefault => DEFAULT,
            Self::Only => ONLY,
            Self::Level(_) => LEVEL,
            Self::Prep(Prep::InsteadOf) => INSTEAD,
            _ => 0,
        }
    }

    /// Whether it stands before a verb, and so shows that the verb has a subject.
    pub fn is_auxiliary(self) -> bool {
        use Word::*;
        matches!(self, Be | Have | Do | Will | May | Must | Now | NoLonger)
    }

    pub fn ends_clause(self) -> bool {
        matches!(self, Self::Colon | Self::Break | Self::Stop | Self::Open | Self::Close | Self::Edge(_))
    }
}

impl Noun {
    pub(super) fn senses(self) -> Senses {
        match self {
            Self::Parameter => PUBLIC | DECLARATION,
            Self::Function | Self::Member | Self::Type | Self::Module | Self::Thing => PUBLIC,
            _ => PUBLIC | SETTING,
        }
    }
}

/// These win over the forms of verbs, and the longest phrase that fits is taken.
#[rustfmt::skip]
pub(super) const WORDS: &[(Word, &str)] = &[
    (Word::Verb(Act::Remove, Form::Past), "gone defunct"),
    (Word::Verb(Act::Remove, Form::Gerund), "removal_of the_removal_of"),
    (Word::Verb(Act::Deprecate, Form::Past), "obsolete obsoleted"),
    (Word::Verb(Act::Deprecate, Form::Gerund), "deprecation_of the_deprecation_of"),
    (Word::Verb(Act::Promote, Form::Gerund), "promotion_of the_promotion_of graduation_of the_graduation_of"),
    (Word::Verb(Act::Add, Form::Gerund), "addition_of the_addition_of"),
    (Word::Verb(Act::Rename, Form::Past), "now_named now_called now_known_as now_spelled"),
    (Word::Verb(Act::Offer, Form::Past), "available accessible present usable importable possible"),
    (Word::Verb(Act::Ignore, Form::Past), "no_effect"),
    (Word::Verb(Act::Gain, Form::Past), "able_to"),
    (Word::Level(Stage::Alpha), "alpha alpha-level alpha-stage"),
    (Word::Level(Stage::Beta), "beta beta-level beta-stage"),
    (Word::Level(Stage::Stable), "stable ga gaed ga'ed ga'd generally_available general_available general_availability"),
    (Word::Article, "the a an this these those all both its their our your some any each every several many most two \
        three a_number_of a_few all_of some_of"),
    (Word::SupportFor, "support_for support_of compatibility_with"),
    (Word::Pronoun, "it they them"),
    (Word::Authors, "we we've we're i i've this_pr this_release this_change this_version this_commit this_patch"),
    (Word::Be, "is are was were be been being become becomes became got gets it's they're"),
    (Word::Have, "has have"),
    (Word::Do, "do does did"),
    (Word::Will, "will shall you'll going_to scheduled_to planned_to slated_to plan_to intend_to about_to"),
    (Word::May, "can could may might should would please"),
    (Word::Must, "must need_to needs_to have_to has_to required_to"),
    // The only list of words that deny.
    (Word::Not, "not no non never none neither nor nothing cannot can't won't don't dont doesn't doesnt didn't isn't aren't wasn't \
        weren't hasn't haven't shouldn't wouldn't nicht keine sans sin sem"),
    (Word::NoLonger, "no_longer not_longer no_more"),
    (Word::AnyMore, "anymore any_more any_longer"),
    (Word::Now, "now henceforth from_now_on going_forward"),
    (Word::Earlier, "previously formerly already originally initially still had remains remain long accidentally mistakenly \
        inadvertently incorrectly wrongly erroneously used_to continue_to continues_to"),
    (Word::Only, "only"),
    (Word::Adverb, "also thus therefore hence then always again just finally officially formally fully completely entirely \
        unconditionally permanently instead additionally however hereby explicitly implicitly automatically likely \
        currently correctly properly gracefully directly simply actually consistently strictly slightly effectively \
        totally immediately silently similarly respectively technically potentially possibly probably temporarily yet \
        as_well"),
    (Word::ByDefault, "by_default by-default per_default"),
    (Word::Prep(Prep::Of), "of"),
    (Word::Prep(Prep::In), "in under on within inside as_of starting_in starting_with starting_from"),
    (Word::Prep(Prep::From), "from out_of"),
    (Word::Prep(Prep::To), "to into"),
    (Word::Prep(Prep::For), "for about"),
    (Word::Prep(Prep::With), "with by"),
    (Word::Prep(Prep::Via), "via through"),
    (Word::Prep(Prep::As), "as"),
    (Word::Prep(Prep::Since), "since"),
    (Word::Prep(Prep::InFavourOf), "in_favor_of in_favour_of"),
    (Word::Prep(Prep::InsteadOf), "instead_of rather_than as_opposed_to in_place_of"),
    (Word::Prep(Prep::Except), "except except_for besides other_than apart_from"),
    (Word::Prep(Prep::Between), "between"),
    (Word::Prep(Prep::Without), "without"),
    (Word::Prep(Prep::Other), "at behind after before during like than over per such_as due_to e.g i.e \
        alongside against across around regarding"),
    (Word::And, "and or and/or as_well_as along_with together_with"),
    (Word::Which, "which that who whose"),
    (Word::If, "if when whenever unless while once until upon in_case"),
    (Word::Because, "because whether where so_that although though how why as_it as_its as_they as_we as_this as_there \
        given_that in_order_to"),
    (Word::Break, "but so whereas note_that be_aware_that which_means which_means_that this_means this_means_that \
        meaning_that for_example"),
];

/// A `+` marks a noun that has a regular plural.
#[rustfmt::skip]
pub(super) const NOUNS: &[(Noun, &str)] = &[
    (Noun::Flag, "flag+"),
    (Noun::Gate, "gate+ featuregate+ feature-gate+ feature-flag+ feature_gate feature_gates feature_flag feature_flags"),
    (Noun::Feature, "feature+"),
    (Noun::Metric, "metric+ counter+ gauge+ histogram+"),
    (Noun::Variable, "env envvar+ environment_variable environment_variables env_var env_vars env_variable env_variables"),
    (Noun::Command, "command+ subcommand+ sub-command+"),
    (Noun::Api, "api+ api_version api_versions api_group api_groups resource+ object+ kind+"),
    (Noun::Function, "function+ method+ macro+ helper+ constructor+ decorator+ callback+ func+ fn+ util+ utility+ getter+ \
        setter+ accessor+"),
    (Noun::Parameter, "option+ argument+ arg+ parameter+ param+ kwarg+ keyword+ prop+"),
    (Noun::Member, "field+ label+ annotation+ key+ setting+ property+ attribute+ variable+ constant+ taint+ variant+ \
        alias+ shortcut+ condition+ member+ locals"),
    (Noun::Type, "class+ struct+ trait+ interface+ enum+ exception+ type+ mixin+"),
    (Noun::Module, "module+ submodule+ subpackage+"),
    (Noun::Thing, "plugin+ package+ crate+ endpoint+ middleware+ collector+ exporter+ extractor+ hook+ rule+ mode+ widget+ \
        config+ configuration+ cli command-line command_line directive+ extension+ preset+ formatter+ names items \
        admission_controller admission_controllers admission_plugin admission_plugins"),
];
