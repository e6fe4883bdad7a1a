use proc_macro::TokenStream;

#[proc_macro]
pub fn square_of_six(_: TokenStream) -> TokenStream {
    shapes::square(6).to_string().parse().unwrap()
}
