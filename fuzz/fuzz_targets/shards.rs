#![no_main]

use hardcase_generator::fuzzing::check_census_record;

libfuzzer_sys::fuzz_target!(|shard: &[u8]| check_census_record(shard));
