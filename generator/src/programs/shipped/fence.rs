//! The lines around a setter's rules, which keep what the rules define from reaching our code.

use std::collections::BTreeSet;
use std::fmt::Write;

/// In a shipped program, each of these names in the rules stands for something harmless. The
/// macros expand to one name, so that `std::` may come before them.
const STAND_INS: [(&str, &str); 7] = [
    ("main", " main_of_the_rules"),
    ("stdout", " stderr"),
    ("cout", " clog"),
    ("printf", "(...) snprintf(nullptr, 0, __VA_ARGS__)"),
    ("puts", "(text) snprintf(nullptr, 0, \"%s\", text)"),
    ("putchar", "(letter) snprintf(nullptr, 0, \"%c\", letter)"),
    ("putchar_unlocked", "(letter) putchar(letter)"),
];
const MUTE_CLOG: &str = "const auto hardcase_muted = std::clog.rdbuf(nullptr);\n";

/// The pragmas whose effect lasts to the end of a file, with the ones that save and restore it.
const PRAGMAS: [(&str, &str, &str); 2] =
    [("pack", "pack(push)", "pack(pop)"), ("GCC", "GCC push_options", "GCC pop_options")];

#[derive(Default)]
pub(super) struct Fence {
    pub(super) before: String,
    pub(super) after: String,
}

impl Fence {
    /// Ends the rules' macros and pragmas, such as `#define int long long`, where the rules end.
    pub(super) fn around(rules: &str) -> Self {
        let mut fence = Self::default();
        let first_words = |name| -> BTreeSet<_> {
            rules.lines().filter_map(|line| words(directive(line, name)?).next()).collect()
        };
        first_words("define").into_iter().for_each(|name| fence.keep_macro(name));
        let pragmas = first_words("pragma");
        for (_, save, restore) in PRAGMAS.iter().filter(|(word, ..)| pragmas.contains(word)) {
            let _ = writeln!(fence.before, "#pragma {save}");
            let _ = writeln!(fence.after, "#pragma {restore}");
        }
        fence
    }

    /// The same for a shipped program, where the rules must neither print nor have the `main`.
    pub(super) fn in_a_program(rules: &str) -> Self {
        let mut fence = Self::around(rules);
        let code = rules.lines().filter(|line| !line.trim_start().starts_with("//"));
        let used: BTreeSet<_> = code.flat_map(words).collect();
        for (name, meaning) in STAND_INS.iter().filter(|(name, _)| used.contains(name)) {
            fence.keep_macro(name);
            let _ = writeln!(fence.before, "#undef {name}\n#define {name}{meaning}");
        }
        if used.contains("cout") {
            fence.before += MUTE_CLOG;
        }
        fence
    }

    fn keep_macro(&mut self, name: &str) {
        let _ = writeln!(self.before, "#pragma push_macro(\"{name}\")");
        let _ = writeln!(self.after, "#pragma pop_macro(\"{name}\")");
    }
}

/// The names and numbers in some C++.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

/// What follows `#name` on a line.
pub(super) fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?.trim_start())
}
