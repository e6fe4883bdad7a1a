/// ```standalone_crate
/// assert_eq!(shapes::square(shapes::double(2)), 16);
/// ```
pub fn square(side: u32) -> u32 {
    side * side
}

/// ```
/// assert_eq!(shapes::double(1.5), 3.0);
/// ```
pub fn double<T: Copy + std::ops::Add<Output = T>>(value: T) -> T {
    value + value
}

#[test]
#[should_panic(expected = "4")]
fn panic_unwinds() {
    panic!("{}", square(2));
}
