//! The names of pieces in English.

use crate::expr::list_items;

/// Returns a noun phrase for one piece of the `moves` or `place` key, such as "a knight or a zebra" for `knight+zebra`.
pub fn piece_in_words(piece: &str) -> String {
    let leapers: Vec<String> = list_items(piece, b'+').into_iter().map(leaper_in_words).collect();
    leapers.join(" or ")
}

fn leaper_in_words(leaper: &str) -> String {
    let Some((name, rest)) = leaper.split_once('(') else {
        let name = leaper.trim().to_lowercase();
        let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        return format!("{article} {name}");
    };
    let numbers = rest.trim_end().strip_suffix(')').unwrap_or(rest).trim();
    match name.trim().to_lowercase().as_str() {
        "leaper" => format!("a ({numbers})-leaper"),
        "box" => format!("a piece that leaps up to {numbers} rows and columns"),
        "circle" => format!("a piece whose leaps have the squared length {numbers}"),
        _ => format!("a piece that can leap to the squares numbered {numbers}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_have_english_names() {
        assert_eq!(piece_in_words("Knight + zebra"), "a knight or a zebra");
        assert_eq!(piece_in_words("antelope+leaper(1,k+2)"), "an antelope or a (1,k+2)-leaper");
        assert_eq!(piece_in_words("circle(25)"), "a piece whose leaps have the squared length 25");
    }
}
