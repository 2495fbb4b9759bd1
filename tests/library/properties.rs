//! The fuzzed properties, under proptest and on the fuzzers' corpus.

use hardcase::fuzzing::{check_census, check_engine};

use crate::runner::{check_corpus, check_random};

macro_rules! properties {
    ($module:ident, $puzzle:ty) => {
        mod $module {
            use hardcase::fuzzing::{check_audit, check_laws, check_solvers, check_text};

            use crate::runner::{check_corpus, check_random};

            #[test]
            fn random_solvers() {
                check_random(300, check_solvers::<$puzzle>);
            }

            #[test]
            fn random_audits() {
                check_random(300, check_audit::<$puzzle>);
            }

            #[test]
            fn random_laws() {
                check_random(150, check_laws::<$puzzle>);
            }

            #[test]
            fn random_text() {
                check_random(1500, check_text::<$puzzle>);
            }

            #[test]
            fn corpus() {
                check_corpus(concat!(stringify!($module), "_text"), check_text::<$puzzle>);
                check_corpus(concat!(stringify!($module), "_solvers"), check_audit::<$puzzle>);
                check_corpus(concat!(stringify!($module), "_solvers"), check_solvers::<$puzzle>);
                check_corpus(concat!(stringify!($module), "_laws"), check_laws::<$puzzle>);
            }
        }
    };
}

properties!(solitaire, hardcase::solitaire::Solitaire);
properties!(rush_hour, hardcase::rush_hour::RushHour);
properties!(eight, hardcase::eight::Eight);

#[test]
fn random_graphs() {
    check_random(1500, check_engine);
}

#[test]
fn random_census_units() {
    check_random(30, check_census);
}

#[test]
fn corpus() {
    check_corpus("engine_solvers", check_engine);
    check_corpus("census_sweeps", check_census);
}
