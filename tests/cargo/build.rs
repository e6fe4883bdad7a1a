fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(user_flag)");
    println!("cargo::rustc-env=BUILD_SQUARE={}", shapes::square(5));
}
