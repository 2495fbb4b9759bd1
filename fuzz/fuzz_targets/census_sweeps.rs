#![no_main]

use hardcase::fuzzing::{Unit, check_census};

libfuzzer_sys::fuzz_target!(|unit: Unit| check_census(&unit));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    hardcase_fuzz::mutate_or_redraw(data, size, most, seed)
});
