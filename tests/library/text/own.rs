//! Files for a puzzle of one's own, as people type them.

use hardcase::engine::Input;
use hardcase::text::ParseError;

/// Every case of a length, a number, a row of that length and a word, each on a line.
fn read(signs: &str, mut input: Input<'_>) -> Result<String, String> {
    let mut all = || -> Result<String, ParseError> {
        let mut cases = String::new();
        while !input.take_line("0 0")? && !input.at_end()? {
            let length = input.integer("length", 1, 9)?;
            let number = input.integer("number", -5000, 5000)?;
            let row: String = (0..length).map(|_| input.symbol(signs)).collect::<Result<_, _>>()?;
            cases += &format!("{number} {row} {}\n", input.word("word", "ab", 1, 9)?);
        }
        Ok(cases)
    };
    all().map_err(|error| error.to_string())
}

fn from_file(signs: &str, text: &str) -> Result<String, String> {
    read(signs, Input::from_reader(text.as_bytes()))
}

#[test]
fn a_file_may_be_typed_in_many_ways_but_a_text_may_not() {
    for text in [
        "# Two cases\n2,-12\n#,.\nab,,\n// the second\n1;7\n\"x\"\nb\n,,\n0,0\n",
        "２　－１２ ＃． ａｂ\n１，７ ｘ ｂ\n０ ０",
        "2\u{a0}\u{2212}12\u{200b} #. ab\u{a0}\n[1, 7] (x) b // done\n",
    ] {
        assert_eq!(from_file(".#x", text).unwrap(), "-12 #. ab\n7 x b\n", "{text}");
        assert!(read(".#x", Input::from_text(text)).is_err(), "{text}");
    }
}

#[test]
fn the_signs_of_the_rules_stand_for_themselves() {
    assert_eq!(from_file("(,·＃", "4 1\n( ,·＃ a").unwrap(), "1 (,·＃ a\n");
    assert_eq!(from_file("#/", "2 1\n# # a\n2 1\n// a").unwrap(), "1 ## a\n1 // a\n");
    let spare_row = from_file("#.", "2 1\n# .\na\n# .\n").unwrap_err();
    assert_eq!(spare_row, "4:1: expected length, a whole number from 1 to 9, found `#`");

    let mut brackets = Input::from_reader("(\n)".as_bytes());
    for sign in ['(', ')'] {
        assert_eq!((brackets.at_end(), brackets.symbol("()")), (Ok(false), Ok(sign)));
    }
}

#[test]
fn a_comma_that_may_mark_thousands_is_refused() {
    assert_eq!(
        from_file("0", "3 1,000 a").unwrap_err(),
        "1:3: `1,000` could be one number or two; write one without the comma, or two with a space"
    );
    assert_eq!(from_file("x", "1,234,x,a").unwrap(), "234 x a\n", "no length is 1,234");
    assert!(from_file("x", "1 99999999999999999999").unwrap_err().contains("but must be from"));
}
