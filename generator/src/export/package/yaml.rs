//! YAML files, from values that are built with `serde_json::json!`.

use serde_json::Value;
use yaml_rust2::{Yaml, YamlEmitter};

use super::escape::{is_unprintable, replace_each};

/// The file that holds this value.
pub(super) fn file(value: &Value) -> String {
    let mut text = String::new();
    YamlEmitter::new(&mut text).dump(&node(value)).expect("a string takes any text");
    text.trim_start_matches("---\n").to_owned() + "\n"
}

/// A key whose value is null is left out.
fn node(value: &Value) -> Yaml {
    match value {
        Value::Null => Yaml::Null,
        Value::Bool(truth) => Yaml::Boolean(*truth),
        Value::Number(number) => Yaml::Real(number.to_string()),
        Value::String(text) => scalar(text),
        Value::Array(items) => Yaml::Array(items.iter().map(node).collect()),
        Value::Object(entries) => {
            let entries = entries.iter().filter(|(_, value)| !value.is_null());
            Yaml::Hash(entries.map(|(key, value)| (scalar(key), node(value))).collect())
        }
    }
}

/// The judges read YAML 1.1, where `2020-01-01` and `1_000` are no strings and some characters must
/// be escaped. The crate writes 1.2, so such text is quoted here. It copies a `Real` as it is.
fn scalar(text: &str) -> Yaml {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic());
    if is_word && !text.contains(is_unprintable) {
        return Yaml::String(text.to_owned());
    }
    let escape = |letter| is_unprintable(letter).then(|| format!("\\u{:04x}", u32::from(letter)));
    Yaml::Real(replace_each(&Value::from(text).to_string(), escape))
}
