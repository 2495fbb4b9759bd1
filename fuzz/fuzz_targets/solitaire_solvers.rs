#![no_main]

use hardcase::fuzzing::{Audit, check_audit};
use hardcase::solitaire::Solitaire;

libfuzzer_sys::fuzz_target!(|audit: Audit<Solitaire>| check_audit(&audit));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    hardcase_fuzz::mutate_or_redraw(data, size, most, seed)
});
