//! Filling in a C++ template, so that a shipped program has no switches for other problems.

use std::fmt::Write;

/// Keeps the lines of `//if FLAG` ... `//else` ... `//end` that apply, and replaces each `@NAME@`.
///
/// `//if !FLAG` negates, and conditions nest. A value is put in as it is, and never read again.
///
/// # Panics
/// If the template names a flag or a value that is not given.
pub(crate) fn fill(template: &str, flags: &[(&str, bool)], values: &[(&str, &str)]) -> String {
    let (mut text, mut conditions) = (String::new(), Vec::new());
    for line in template.lines() {
        if let Some(condition) = line.strip_prefix("//if ") {
            let name = condition.trim_start_matches('!');
            let flag = flags.iter().find(|(own, _)| *own == name);
            let &(_, holds) = flag.unwrap_or_else(|| panic!("the flag {name} is not given"));
            conditions.push(holds == (name == condition));
        } else if line == "//else" {
            *conditions.last_mut().expect("an //if is open") ^= true;
        } else if line == "//end" {
            conditions.pop().expect("an //if is open");
        } else if conditions.iter().all(|&holds| holds) {
            let mut parts = line.split('@');
            while let Some(plain) = parts.next() {
                text += plain;
                if let Some(name) = parts.next() {
                    let value = values.iter().find(|(own, _)| *own == name);
                    text += value.unwrap_or_else(|| panic!("the value {name} is not given")).1;
                }
            }
            text.push('\n');
        }
    }
    text
}

/// A text as a C++ string literal.
pub(crate) fn literal(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '\n' => quoted += "\\n",
            '"' | '\\' => quoted.extend(['\\', letter]),
            // Two question marks begin a trigraph under some flags.
            '?' if quoted.ends_with('?') => quoted += "\\?",
            _ if letter.is_control() => {
                for byte in letter.encode_utf8(&mut [0; 4]).bytes() {
                    let _ = write!(quoted, "\\{byte:03o}");
                }
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_nest_and_values_stay_text() {
        let template = "a\n//if on\n//if !on\nb\n//else\n@X@, @X@\n//end\n//else\n@UNSET@\n//end\n";
        assert_eq!(
            fill(template, &[("on", true)], &[("X", "@X@\n//end")]),
            "a\n@X@\n//end, @X@\n//end\n"
        );
    }

    #[test]
    fn a_literal_holds_any_text() {
        assert_eq!(literal("\"是\\\n\t1??/"), r#""\"是\\\n\0111?\?/""#);
    }
}
