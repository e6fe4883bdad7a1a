//! The writer on several threads.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

struct PanickingOutput;

impl Write for PanickingOutput {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        panic!("the output panics")
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn panic_in_one_writer_thread_reaches_the_caller() {
    // More chunks than the other threads may print ahead.
    let text: String = (0..100_000).map(|number| format!("!{number} = !{{}}\n")).collect();
    let (module, pool) = (crate::parse_module(&text), rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap());
    let result = catch_unwind(AssertUnwindSafe(|| pool.install(|| irgraft_text::write(&module, &mut PanickingOutput))));
    assert_eq!(result.unwrap_err().downcast_ref(), Some(&"the output panics"));
}
