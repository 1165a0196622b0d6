fn main() {
    let secret = ladderdh::SecretKey::<ladderdh::X448>::from([7; 56]);
    println!("{:?}", secret.public_key());
}
