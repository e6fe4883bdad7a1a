pub fn increment(value: u32) -> u32 {
    value + 1
}

pub fn identity<T>(value: T) -> T {
    value
}
