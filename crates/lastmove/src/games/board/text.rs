//! A board as lines of text.

use crate::answer::{BoardView, Spot, SpotContent, Tiling};

pub(super) fn show(view: &BoardView) -> String {
    if view.tiling == Tiling::Vertices {
        return show_vertices(view);
    }
    let texts = Vec::from_iter(view.spots.iter().map(text_of));
    let widest = texts.iter().map(String::len).max().unwrap_or(0);
    // Half a cell must be whole characters.
    let pitch = match view.tiling {
        Tiling::Hexagons => (widest + 1).next_multiple_of(2),
        _ => widest + 1,
    };
    let mut lines = Vec::<Vec<u8>>::new();
    for (spot, text) in view.spots.iter().zip(texts) {
        let (end, row) = (
            (spot.at[0] * pitch as f64) as usize + widest,
            spot.at[1] as usize,
        );
        lines.resize(lines.len().max(row + 1), Vec::new());
        let line = &mut lines[row];
        line.resize(line.len().max(end), b' ');
        line[end - text.len()..end].copy_from_slice(text.as_bytes());
    }
    String::from_utf8_lossy(&lines.join(&b'\n')).into_owned()
}

/// It is ASCII.
fn text_of(spot: &Spot) -> String {
    match &spot.content {
        SpotContent::Empty => ".".into(),
        SpotContent::X => "X".into(),
        SpotContent::O => "O".into(),
        SpotContent::Seeds(seeds) => seeds.to_string(),
        SpotContent::Dot => "+".into(),
        SpotContent::LineAcross => "-".into(),
        SpotContent::LineUpright => "|".into(),
        SpotContent::Label(text) => text.clone(),
    }
}

fn show_vertices(view: &BoardView) -> String {
    let kinds = [
        ("X", SpotContent::X),
        ("O", SpotContent::O),
        ("Empty", SpotContent::Empty),
    ];
    let line = |(title, content): (&str, SpotContent)| {
        let spots = view.spots.iter().filter(|spot| spot.content == content);
        let names = Vec::from_iter(spots.map(|spot| spot.name.as_str()));
        (!names.is_empty()).then(|| format!("{title}: {}", names.join(", ")))
    };
    Vec::from_iter(kinds.into_iter().filter_map(line)).join("\n")
}
