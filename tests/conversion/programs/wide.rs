//! Uses `u128`, panics and threads, and calls C.

use std::hint::black_box;

#[repr(C)]
#[derive(Debug)]
struct Record(u8, u128, u8);

unsafe extern "C" {
    fn sum_record(record: &Record) -> u128;
}

#[inline(never)]
fn combine(a: u64, b: u64, c: u64, d: u64, e: u64, wide: u128, f: u64) -> Option<u128> {
    wide.checked_mul((a + b + c + d + e + f).into())
}

fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    let run = |index: u64| std::thread::spawn(move || combine(index, 1, 1, 1, 1, black_box(1 << 125), 1).unwrap());
    let results: Vec<_> = (0..5).map(run).map(|thread| thread.join().ok()).collect();
    let record = black_box(Record(1, 1 << 100, 2));
    // SAFETY: `wide.c` defines the function with this signature, and only reads the record.
    println!("{results:?} {record:?} {}", unsafe { sum_record(&record) });
}
