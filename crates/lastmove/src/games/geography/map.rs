//! A position of geography as a map.

use super::game::GeographyArena;
use super::rules::{Burn, GeographyRules};
use crate::answer::{Map, Result, WholeMap};
use crate::arena::{Maps, Question};

/// The map with its places not yet judged, and the vertex of each.
fn draw(rules: &GeographyRules, marked: Option<&str>, most: usize) -> Result<(Map, Vec<u32>)> {
    let token = rules.token();
    let marked = marked.map(|text| rules.check(text)).transpose()?;
    let whole = WholeMap {
        vertices: rules.vertices(),
        edges: &rules.graph.edges,
        is_directed: rules.directed,
        here: token.as_slice(),
        marked: marked.map(|to| (token, to)),
        keeps_lone: true,
    };
    let (mut map, shown) = whole.cut(most);
    for (place, &vertex) in map.places.iter_mut().zip(&shown) {
        place.name = rules.graph.names.get(vertex);
        place.is_used = rules.burn == Burn::Vertex && !place.is_here && rules.uses([vertex; 2]) > 0;
    }
    for link in &mut map.links {
        match rules.burn {
            Burn::Vertex => {
                let is_gone = map.places[link.from].is_used || map.places[link.to].is_used;
                link.count = usize::from(!is_gone);
            }
            Burn::Edge => link.count -= rules.uses(rules.edge([shown[link.from], shown[link.to]])),
        }
    }
    Ok((map, shown))
}

impl Maps for GeographyArena {
    fn map(&mut self, marked: Option<&str>, most: usize, question: Question) -> Result<Map> {
        let (mut map, shown) = draw(&self.rules, marked, most)?;
        let starts = self.judge_placings(question);
        for (place, vertex) in map.places.iter_mut().zip(shown) {
            place.outcome = starts.outcomes[vertex as usize];
        }
        Ok(map)
    }
}
