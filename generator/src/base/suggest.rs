//! Advice for a misspelt name.

/// The nearest of the known names as a question, and the whole list where it is short.
pub(crate) fn advice<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_LIST: usize = 8;
    let known: Vec<&str> = known.into_iter().collect();
    let typed = typed.to_lowercase();
    let edits = |name: &&str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    let nearest = known.iter().copied().min_by_key(edits).unwrap_or_default();
    if known.len() > LONGEST_LIST || 2 * edits(&nearest) <= nearest.len() {
        format!("did you mean `{nearest}`?")
    } else {
        format!("there are `{}`", known.join("`, `"))
    }
}
