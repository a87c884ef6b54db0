//! How much a few words look like the name of a person.

use super::{DANGLING, NOT_IN_NAMES, Words, kind_of_verb};

const MOST_WORDS: usize = 5;

/// Words that may name a person, and all that speaks for it.
#[derive(Clone, Copy, PartialEq)]
pub struct NameClue {
    pub cue: Cue,
    pub shape: Shape,
    pub signing: Signing,
}

/// What introduces the words.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// "contributed by", "#12 by", "-- by", "courtesy" or "Thanks", which little but a person can follow.
    Credit,
    /// "Thanks to" or "Added by" at the start of a clause.
    ClauseOpening,
    /// Any other "by" or "thanks to".
    By,
    /// `[#12, ana]`
    SquareWithNumber,
    /// `(#12, Ana Lee)` or `(#12) (Ana Lee)`
    RoundWithNumber,
    /// `(Ana Lee)` at the end.
    Bracket,
    /// At the end, in italics or after a dash.
    Signature,
    /// A note's last paragraph, all in italics.
    SignatureLine,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A full name with a common given name, an accent, an initial or a particle: "Ana Lee", "Aart van Os".
    Personal,
    /// Capitalised words that could also be a product: "Kestrel Voss".
    Capitalised,
    /// One word: "ana42".
    Nickname,
    /// A few words, not all capitalised: "ana lee".
    Loose,
}

/// How many of a file's notes are signed with what looks like a name.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Signing {
    #[default]
    Rare,
    Common,
    Usual,
}

pub static PARTICLES: Words = Words::new("al bin da das de del della den der di do dos du el la le ten ter van von zu");

/// Given names that are not also English words or well-known products.
static GIVEN_NAMES: Words = Words::new(
    "aaron adam adrian ahmed akira alan albert alberto alejandro alessandro alex alexander alexandre alexey ali alice \
     amit amy ana anders andre andrea andreas andrei andrew andrey andy angela ann anna anne anthony anton antonio \
     armin arthur ben benjamin bernhard bob boris brad brandon brendan brett brian bruce bruno bryan carl carlos carol \
     charles charlie chen chris christian christoph christopher claire colin craig dan daniel daniele dave david dean \
     denis dennis derek diana diego dirk dmitry dominik doug douglas eduardo edward elena eli elizabeth emily emma eric \
     erik ethan eugene eva evan fabian fabien fatima federico felipe felix fernando filip florian francesco francisco \
     fred gabriel gary geoff george giovanni glenn greg gregory guido guillaume gustavo hannah hans harry henrik henry \
     hiroshi howard hugo ian igor ilya isaac ivan jack jacob jake jakob jakub james jamie jan jane jared jason javier \
     jean jeff jeffrey jennifer jens jeremy jesse jessica jim joe joel johan johannes john jon jonas jonathan jordan \
     jorge jose joseph josh joshua juan julian julien justin karl kate keith ken kenneth kevin kim kirill klaus \
     konstantin kyle lars laura laurent lee leo leonardo li linda lisa louis luca lucas luis lukas luke manuel marc \
     marcel marcin marco marcus marek maria mario markus martin mary mathias mathieu matt matteo matthew matthias \
     maxim michael michal michel michelle miguel mike mikhail mohamed mohammed muhammad nathan neil nicholas nick \
     nicolas nikita nikolai nina noah oleg olga oliver olivier omar oscar pablo paolo patrick paul paulo pavel pedro \
     pete peter phil philip philipp philippe pierre piotr priya rachel rafael rahul raj ralf ricardo richard rick rob \
     robert roberto robin rodrigo roger roland ron russell ryan sam samuel sara sarah scott sean sebastian sergei \
     sergey sergio simon sofia sophie stefan stephan stephen steve steven stuart susan sven takashi ted thomas tim timo \
     timothy tobias todd tom tomas tomasz tony trevor tyler victor viktor vincent vladimir walter wei werner william \
     wolfgang xavier yuki yuri zach zachary zoe",
);

/// Words of products, platforms and remarks, which is what else stands in brackets or after "by".
static THINGS: Words = Words::new(
    "access accident account action actions active adapter admin again agent all amazon android apache api app apple \
     arch async author auto aws azure backend backport backward backwards base big binary block bot breaking browser \
     bug bugfix build builder bundle cache cargo case catalog center change changes channel check chrome ci class \
     cleanup cli client cloud cluster code command community compiler compose config console container contributor \
     contributors control controller core corp critical custom dark dashboard data database date debian debug \
     deprecated desktop dev developer doc docker docs driver edge edition editor elastic engine enterprise error \
     event everybody everyone explorer express feature features fedora file files final firefox first flag folks \
     followup format foundation framework free freebsd frontend full gateway git github gitlab global gmbh go google \
     group hand hat high http hub image inc incompatible index input intel interface internal ios issue java javascript \
     key kit kubernetes labs language last latest layer legacy level library light line linux list llc local log low \
     ltd mac machine macos main maintainers major manager many me medium memory menu mesh metal microsoft minor mistake \
     mobile mode model moderate module mozilla name native network nightly node object off old only open option oracle \
     order os others output pack package panel parser part partial patch performance php platform plugin policy \
     postgres preview private pro project protocol provider proxy public python query react record red redis \
     regression release request resource revert router ruby rule runner runtime rust safari scan schema script search \
     security server service services set settings shell silicon size software solaris source spec sponsor sponsors \
     spring sql stack standard state status storage store stream string studio style suite support swift sync system \
     table team terminal test tests text theme time tool toolkit tools true false type types typescript typo ubuntu ui \
     unix unstable upstream us user users value version view visual wayland web window windows work worker",
);

/// `None` for words that name no person.
pub fn shape_of(text: &str) -> Option<Shape> {
    let words = || text.split_whitespace();
    let (first, count) = (words().next()?, words().take(MOST_WORDS + 1).count());
    let is_spelt_as_name = |c: char| c.is_alphanumeric() || c.is_whitespace() || "-_.'’".contains(c);
    if count > MOST_WORDS || !text.chars().all(is_spelt_as_name) || text.ends_with("'s") || text.ends_with("’s") {
        return None;
    }
    let is_full_name = count > 1
        && words().all(|word| is_capitalised(word) || PARTICLES.has(word))
        && words().next_back().is_some_and(is_capitalised)
        && !text.contains(|c: char| c.is_ascii_digit());
    // After a given name, any word is a surname: "Larry Page".
    if is_full_name && GIVEN_NAMES.has(first.split('-').next().unwrap_or(first)) {
        return Some(Shape::Personal);
    }
    if words().any(is_thing) || (first.len() > 6 && first.ends_with("ing")) {
        None
    } else if is_full_name {
        let has_mark = !text.is_ascii() || words().any(|word| word.ends_with('.') || !is_capitalised(word));
        let is_plain =
            words().enumerate().all(|(index, word)| is_cased_as_name(word) || (index == 0 && word.len() == 2));
        if has_mark { Some(Shape::Personal) } else { is_plain.then_some(Shape::Capitalised) }
    } else if count == 1 {
        let is_acronym = first.is_ascii() && !first.contains(char::is_lowercase);
        (!is_acronym && !first.contains('.')).then_some(Shape::Nickname)
    } else {
        (count <= 3 && !text.contains(|c: char| c.is_ascii_digit())).then_some(Shape::Loose)
    }
}

/// Also true of a word in a script that has no capitals.
pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
}

/// Whether it is a word such as "this", "with" or "fixed", with which a name neither starts nor goes on.
pub fn is_common_word(word: &str) -> bool {
    word.len() > 1 && (NOT_IN_NAMES.has(word) || DANGLING.has(word) || kind_of_verb(word).is_some())
}

fn is_thing(word: &str) -> bool {
    let stem = word.trim_end_matches(['s', '.']);
    let is_abstract = ["tion", "sion", "ment", "ility", "able", "ware", "ally"].iter().any(|end| stem.ends_with(end));
    THINGS.has(word) || is_common_word(word) || (is_abstract && stem.len() > 7) || !word.contains(char::is_alphabetic)
}

/// "Lee", "McKay", "O'Neil" and "Lee-Smith", but not "PowerShell" or "CLI".
fn is_cased_as_name(word: &str) -> bool {
    let word = ["Mc", "Mac", "De", "Di", "La", "Le"].iter().find_map(|start| word.strip_prefix(start)).unwrap_or(word);
    word.split(['-', '\'', '.']).all(|part| !part.chars().skip(1).any(char::is_uppercase))
}
