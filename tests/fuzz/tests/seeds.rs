//! Runs the fuzzers' starting inputs, among which are those that once found a fault.

#![cfg(test)]

use std::fs;
use std::path::Path;

fn run_seeds(target: &str, check: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target);
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        println!("{}", file.display());
        check(&fs::read(file).unwrap());
    }
}

#[test]
fn every_seed_passes_its_check() {
    run_seeds("request", parlor_fuzz::request);
    run_seeds("typed", parlor_fuzz::typed);
    run_seeds("word_list", parlor_fuzz::word_list);
    run_seeds("workbook", parlor_fuzz::workbook);
}
