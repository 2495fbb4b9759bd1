//! Any text, as text in each markup.

/// Characters that break a line, or that some parser refuses.
pub(super) fn is_unprintable(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// The words of a text, with one space between them.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|letter| letter == ' ' || is_unprintable(letter));
    words.filter(|word| !word.trim().is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn replace_each(text: &str, spell: impl Fn(char) -> Option<String>) -> String {
    text.chars().map(|letter| spell(letter).unwrap_or_else(|| letter.to_string())).collect()
}

fn as_references(text: &str, special: &str) -> String {
    replace_each(text, |letter| {
        special.contains(letter).then(|| format!("&#{};", u32::from(letter)))
    })
}

/// For HTML and XML, in text and in attributes. The text must be printable.
pub(super) fn xml(text: &str) -> String {
    as_references(text, "&<>\"'")
}

/// Character references, since dialects differ in what a backslash escapes. `$` and `~` start
/// mathematics, `@` embeds in Hydro, and braces name constants.
pub(super) fn markdown(text: &str) -> String {
    as_references(text, "&<>\\`*_[]{}#!|$~^=+@")
}

/// Text as code within a line of Markdown.
pub(super) fn code(text: &str) -> String {
    let ticks = ticks_around(text, 1);
    let gap = if text.contains('`') { " " } else { "" };
    format!("{ticks}{gap}{}{gap}{ticks}", text.replace('\n', " "))
}

/// Lines as a block of code in Markdown, without a last newline.
pub(super) fn fenced(language: &str, text: &str) -> String {
    let ticks = ticks_around(text, 3);
    format!("{ticks}{language}\n{}\n{ticks}", text.strip_suffix('\n').unwrap_or(text))
}

/// A run of backticks that is longer than any in the text.
fn ticks_around(text: &str, least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// The result has no braces, since polygon-cli ends a title at the first one.
pub(super) fn latex(text: &str) -> String {
    let mut out = String::new();
    let mut previous = None;
    for letter in text.chars() {
        match (latex_command(letter), letter) {
            (Some(command), _) => out.extend(["\\", command, " "]),
            _ if latex_symbol(letter).is_some() => {
                out.extend(["$", latex_symbol(letter).unwrap_or_default(), "$"]);
            }
            (_, '#' | '$' | '%' | '&' | '_') => out.extend(['\\', letter]),
            // TeX drops a space after a command's name.
            (_, ' ') if previous.and_then(latex_command).is_some() => out.push_str("\\ "),
            // Doubled, these would turn into a dash or a quotation mark.
            (_, '-' | '\'' | ',') if previous == Some(letter) => out.extend(['\\', '/', letter]),
            _ => out.push(letter),
        }
        previous = Some(letter);
    }
    out
}

fn latex_command(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\\' => "textbackslash",
        '{' => "textbraceleft",
        '}' => "textbraceright",
        '^' => "textasciicircum",
        '~' => "textasciitilde",
        '`' => "textasciigrave",
        '"' => "textquotedbl",
        '<' => "textless",
        '>' => "textgreater",
        '|' => "textbar",
        _ => return None,
    })
}

/// The command in mathematics for a sign that LaTeX's fonts for text lack.
pub(super) fn latex_symbol(letter: char) -> Option<&'static str> {
    const SYMBOLS: &str = "≤\\le ≥\\ge ≠\\ne ≈\\approx −- ×\\times ·\\cdot ⋅\\cdot ∞\\infty ∈\\in \
        ←\\leftarrow →\\rightarrow ↑\\uparrow ↓\\downarrow ↔\\leftrightarrow ⇒\\Rightarrow \
        α\\alpha β\\beta π\\pi Σ\\Sigma ∑\\sum ⌊\\lfloor ⌋\\rfloor ⌈\\lceil ⌉\\rceil";
    let symbols = || SYMBOLS.split(' ').find_map(|entry| entry.strip_prefix(letter));
    if letter.is_ascii() { None } else { symbols() }
}

/// An address as the first argument of `\href`.
pub(super) fn latex_url(url: &str) -> String {
    replace_each(url, |letter| match letter {
        '#' | '%' | '&' => Some(format!("\\{letter}")),
        '\\' | '{' | '}' | '^' | '~' | '$' | ' ' => Some(format!("\\%{:02X}", u32::from(letter))),
        _ => None,
    })
}

/// The nearest name of a file that every judge's system takes.
pub(super) fn file_name(name: &str) -> String {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_.-".contains(letter);
    let name = name.replace(|letter| !is_allowed(letter), "_");
    if name.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        name
    } else {
        format!("x{name}")
    }
}

/// The first of `STEM.EXTENSION`, `STEM_2.EXTENSION` and so on that is free.
pub(super) fn free_name(stem: &str, extension: &str, is_free: impl Fn(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}.{extension}"));
    let mut names = std::iter::once(format!("{stem}.{extension}")).chain(numbered);
    names.find(is_free).expect("there is no end to the names")
}
