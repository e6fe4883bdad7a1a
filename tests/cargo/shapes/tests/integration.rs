#[test]
fn square_multiplies() {
    assert_eq!(shapes::square(3), 9);
}
