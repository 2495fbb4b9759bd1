//! Runs a property under proptest, and on its fuzz target's corpus.

use std::fmt::Debug;
use std::path::Path;
use std::{env, fs};

use arbitrary::{Arbitrary, Unstructured};
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// What a fuzz target makes of these bytes.
pub fn decode<T: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes make an input")
}

/// Checks `cases` random inputs, and shrinks the first that fails.
///
/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` replace the count and the fixed seed.
pub fn check_random<T: for<'a> Arbitrary<'a> + Debug>(cases: u32, property: fn(&T)) {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let inputs = proptest::collection::vec(any::<u8>(), 0..600);
    let result = TestRunner::new(config).run(&inputs, |bytes| {
        property(&decode(&bytes));
        Ok(())
    });
    match result {
        Ok(()) => {}
        Err(TestError::Fail(reason, bytes)) => {
            panic!("{reason}\nThe least input is {:?}, from {bytes:?}", decode::<T>(&bytes))
        }
        Err(error) => panic!("{error}"),
    }
}

/// Checks every file of `fuzz/corpus/TARGET`, in the order of their names.
pub fn check_corpus<T: for<'a> Arbitrary<'a>>(target: &str, property: fn(&T)) {
    check_corpus_bytes(target, &|bytes| property(&decode(bytes)));
}

/// As [`check_corpus`], for a target that takes its input as it is.
pub fn check_corpus_bytes(target: &str, property: &dyn Fn(&[u8])) {
    let mut roots = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let corpus = roots.find_map(|root| fs::read_dir(root.join("fuzz/corpus").join(target)).ok());
    let corpus = corpus.unwrap_or_else(|| panic!("there is no folder fuzz/corpus/{target}"));
    let mut files: Vec<_> = corpus.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty(), "the corpus of {target} is empty");
    files.sort();
    for file in files {
        println!("{}", file.display());
        property(&fs::read(file).unwrap());
    }
}
