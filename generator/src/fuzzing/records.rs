//! Reading shards, checkpoints and atlases, which are all records of a census.

use crate::cases::census::record::{Frame, Record, seal};

/// The steps of a job are only gone through if they are no more than this.
const MOST_STEPS: u64 = 1 << 12;

/// Checks that any bytes are refused, or give a record that can be saved, resumed and merged.
///
/// They are read as a file, and again as the body of a record with a right checksum, which a fuzzer
/// would never hit upon.
pub fn check_census_record(bytes: &[u8]) {
    for file in [bytes, &seal(bytes)] {
        for frame in Frame::all(file).unwrap_or_default() {
            if let Ok(record) = frame.decode() {
                assert_eq!(frame.name(), Some(&*record.job.name), "an atlas finds it by its name");
            }
        }
        let Ok(record) = Record::decode(file) else { continue };
        check_record(&record);
        assert!(Record::decode(&file[..file.len() - 1]).is_err(), "a cut file is refused");
        let mut changed = file.to_vec();
        changed[bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % file.len()] ^= 1;
        assert!(Record::decode(&changed).is_err(), "a changed bit is noticed");
    }
}

fn check_record(record: &Record) {
    let Record { job, done, tally } = record;
    let saved = record.encode();
    let again = Record::decode(&saved).expect("what is saved can be read");
    assert_eq!((&again.job, &again.done), (job, done));
    assert!(again.tally.classes().eq(tally.classes()) && again.encode() == saved);

    if job.steps() <= MOST_STEPS {
        let missing: Vec<u64> = done.clone().missing(job.steps()).collect();
        assert_eq!(
            done.count() + missing.len() as u64,
            job.steps(),
            "each step is done or missing"
        );
        assert_eq!(record.is_finished(), missing.is_empty());
    }
    let mut twice = tally.clone();
    twice.merge(tally);
    let doubled = tally.by_distance().into_iter().map(|count| count.saturating_mul(2));
    assert!(doubled.eq(twice.by_distance()), "merging adds the counts");
}
