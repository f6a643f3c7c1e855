//! What to write instead of a name that is not a word.

use crate::syntax::Word;

const SEQUENCES: &str = "write `sequence*` to remember the running child, or `reactive_sequence` to start at the first child on every tick";
const FALLBACKS: &str = "write `fallback*` to remember the running child, or `reactive_fallback` to start at the first child on every tick";
const MEMORIES: &str = "write `sequence*` to remember the running child, or `checkpoint_sequence` to keep the place through failures and halts as well";
const IFS: &str = "write `if*` to test once, or `reactive_if` to test on every tick";
const MATCHES: &str =
    "write `match*(f)` to choose once, or `reactive_match(f)` to choose on every tick";

/// Other libraries' names, in lower case and without underscores, and the advice.
const FOREIGN: &[(&[&str], &str)] = &[
    (&["sequence", "seq"], SEQUENCES),
    (&["fallback", "selector", "select", "priority"], FALLBACKS),
    (&["sequencewithmemory", "sequencestar", "statefulsequence", "memsequence"], MEMORIES),
    (
        &["fallbackstar", "selectorstar", "fallbackwithmemory", "selectorwithmemory"],
        "write `fallback*`",
    ),
    (&["reactiveselector", "memorylessselector"], "write `reactive_fallback`"),
    (&["memorylesssequence"], "write `reactive_sequence`"),
    (&["if", "ifelse"], IFS),
    (&["ifthenelse"], "write `if*`"),
    (&["whiledoelse"], "write `reactive_if`"),
    (&["match", "switch"], MATCHES),
    (&["inverter", "not", "negate"], "write `invert`"),
    (&["succeeder", "alwayssucceed", "failureissuccess"], "write `force_success`"),
    (&["failer", "alwaysfail", "successisfailure"], "write `force_failure`"),
    (&["whenall"], "write `parallel`"),
    (&["parallelall"], "write `join`"),
    (&["whenany"], "write `parallel(success = 1)`"),
    (&["repeater", "loop", "forever", "keeprunninguntilfailure", "untilfail"], "write `repeat`"),
    (&["retryuntilsuccessful", "untilsuccess"], "write `retry`"),
    (&["runonce", "oneshot"], "write `once`"),
    (&["foreach", "each"], "write `for item in list < child >`"),
    (&["randomselector"], "write `random_fallback`"),
    (&["pipelinesequence"], "write `pipeline`"),
    (&["recoverynode"], "write `recovery(n)`"),
    (&["ratecontroller"], "write `rate_limit(period, per_run = true)`"),
    (&["rate", "throttle"], "write `rate_limit(period)`"),
    (&["timelimit"], "write `timeout`"),
    (&["delay", "wait", "sleep"], "write `sequence* < Wait(duration), child >`"),
    (&["while", "guard", "eternalguard"], "write `reactive_sequence < condition, child >`"),
];

/// With a capital, these are more likely the user's own control nodes than a misspelling.
pub fn is_often_own(name: &str) -> bool {
    const NAMES: [&str; 12] = [
        "Alongside",
        "Pipeline",
        "PipelineSequence",
        "RandomFallback",
        "RandomSelector",
        "Rate",
        "RateController",
        "RateLimit",
        "Recovery",
        "RecoveryNode",
        "RoundRobin",
        "Throttle",
    ];
    NAMES.contains(&name)
}

/// The error for another library's name, or for one of ours in another style.
pub fn foreign(name: &str) -> Option<String> {
    let plain = |name: &str| name.to_lowercase().replace(['_', '*'], "");
    let key = plain(name);
    let advice = if let Some(entry) = FOREIGN.iter().find(|entry| entry.0.contains(&key.as_str())) {
        entry.1.to_owned()
    } else {
        format!("write `{}`", Word::ALL.map(Word::spelling).iter().find(|word| plain(word) == key)?)
    };
    let problem =
        if Word::is_name(name) || [SEQUENCES, FALLBACKS, MEMORIES].contains(&advice.as_str()) {
            "can mean two things"
        } else {
            "is not a word of `bt!`"
        };
    Some(format!("`{name}` {problem}: {advice}"))
}

/// The error for a lower-case name that, with or without its star, is not a word.
pub fn correct(name: &str, starred: bool) -> String {
    if let Some(word) = Word::from_spelling(&format!("{name}*")).filter(|_| starred) {
        return format!("the star goes right after the word: write `{}`", word.example());
    }
    if Word::from_spelling(name).is_some() {
        let starred = "only `sequence*`, `fallback*`, `if*` and `match*` have one";
        return format!("`{name}` takes no star: remove it; {starred}");
    }
    if let Some(message) = foreign(name) {
        return message;
    }
    let mut types = ["Utility(scores)", "Ranked(scores)", "Weighted(weights)"].into_iter();
    if let Some(node) = types.find(|node| node.to_lowercase().starts_with(&format!("{name}("))) {
        return format!("`{name}` is no word, but a type of `bt_core`: write `{node} < a, b >`");
    }
    let spellings = Word::ALL.map(Word::spelling);
    let written = if starred { format!("{name}*") } else { name.to_owned() };
    match closest(&written, spellings) {
        Some(word) => format!("unknown word `{written}`: did you mean `{word}`?"),
        None => format!(
            "unknown word `{written}`\nthe words are: {}\nfor a control node of your own in a variable, write `{{ {name} }} < … >`\nfor a function with type arguments, write `{name}::<…>`",
            spellings.join(", ")
        ),
    }
}

/// The candidate that `written` is most likely a misspelling of.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let distances = candidates.into_iter().map(|name| (strsim::osa_distance(written, name), name));
    let (distance, name) = distances.min_by_key(|entry| entry.0)?;
    (distance <= written.len().div_ceil(3)).then_some(name)
}
