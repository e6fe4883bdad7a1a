fn sum_squares(count: u32) -> u32 {
    (1..=count).map(shapes::square).sum()
}

fn main() {
    let sum = external::identity(external::increment(shapes::double(sum_squares(std::hint::black_box(3)))));
    println!("{sum} {} {} {}", env!("BUILD_SQUARE"), macros::square_of_six!(), cfg!(user_flag));
    std::process::exit(std::env::args().nth(1).unwrap_or_default().parse().unwrap_or(0));
}
