#![no_main]

use hardcase::fuzzing::{Audit, check_audit};
use hardcase::rush_hour::RushHour;

libfuzzer_sys::fuzz_target!(|audit: Audit<RushHour>| check_audit(&audit));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    hardcase_fuzz::mutate_or_redraw(data, size, most, seed)
});
