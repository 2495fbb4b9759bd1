#![no_main]

use hardcase::fuzzing::{Questions, check_engine};

libfuzzer_sys::fuzz_target!(|questions: Questions| check_engine(&questions));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    hardcase_fuzz::mutate_or_redraw(data, size, most, seed)
});
