//! What the verbs ask of a user's game.

use lastmove_check::examiner::Examiner;
use lastmove_check::own::{self, Own};
use lastmove_check::positions::Positions;

use super::bare::Bare;
use super::game::OwnGame;
use super::judge::Question;
use super::{proof, table};
use crate::answer::{Convention, Moves, Outcome, Player, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form, Scope};
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;
use crate::rules::{Feature, Rules};
use crate::saved::{Facts, Fingerprinter, Identity, Selection, Witness};

/// Naming and sorting a move takes about so many units of work.
const WORK_PER_MOVE: usize = 10;

impl<R: Rules> Arena for OwnGame<R> {
    fn position(&self) -> String {
        self.line
            .here()
            .map(|board| board.name(&self.judge.team.rules))
            .unwrap_or_default()
    }

    fn mover(&self) -> Option<Player> {
        self.line.here().ok().map(|board| board.mover)
    }

    fn side(&self, player: Player) -> Option<&str> {
        let seat = if player == Player::First {
            self.seat
        } else {
            self.seat.other()
        };
        Some(&self.judge.terms.players.as_ref()?[seat.index()])
    }

    fn has_named_moves(&self) -> bool {
        self.line.has_names
    }

    fn lead(&self) -> Option<i64> {
        let board = self.line.here().ok()?;
        self.judge.terms.is_scored.then_some(board.lead)
    }

    fn board(&mut self, meter: &Meter) -> Result<Option<String>> {
        self.watch(meter);
        let mut shown = Vec::new();
        for part in self.line.here().iter().flat_map(|board| &board.parts) {
            shown.extend(
                self.judge
                    .team
                    .rules
                    .show(part)?
                    .map(|text| text.trim_end().to_owned()),
            );
        }
        Ok((!shown.is_empty()).then(|| shown.join("\n+\n")))
    }

    fn list_moves(&mut self, meter: &Meter) -> Result<Rows> {
        self.watch(meter);
        self.list()?;
        let names = self.names();
        Ok(Rows::unjudged(names.len(), move |index| {
            Row::named(names.get(index))
        }))
    }

    fn has_moves(&mut self, meter: &Meter) -> Result<bool> {
        self.watch(meter);
        self.list()?;
        Ok(!self.line.listing().moves.is_empty())
    }

    fn play(&mut self, text: &str) -> Result<String> {
        if let Some(meter) = &self.last_meter {
            self.judge.team.watch(meter);
        }
        self.list()?;
        self.line.play(text, &self.judge.team.rules)
    }

    fn undo(&mut self) {
        self.line.undo();
    }

    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        let verdict = |here| {
            self.judge
                .at_end(here, self.line.listing().finish, convention)
        };
        self.line
            .here()
            .map_or(Outcome::Unknown, |here| verdict(here).outcome)
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        self.searching(|game| game.solution(convention, meter))
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        self.searching(|game| game.judged_moves(convention, meter))
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        self.watch(meter);
        self.searching(|game| match game.up_to {
            Some(last) => table::up_to(
                &mut game.judge,
                last,
                game.line.start(),
                game.seat,
                convention,
                meter,
            ),
            None => table::of_reachable(&mut game.judge, game.line.here()?, convention, meter),
        })
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        self.watch(meter);
        self.searching(|game| {
            table::of_given(&mut game.judge, starts, game.seat, convention, meter)
        })
    }

    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        self.searching(|game| game.searched_move(convention, meter))
    }

    fn begin_strategy(&mut self, convention: Convention, meter: &Meter) -> Result<Form> {
        self.watch(meter);
        self.write_out_if_small(convention, meter)?;
        Ok(Form::Tree)
    }

    fn reply(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        self.searching(|game| game.good_move(convention, meter))
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        self.judge.team.refuse_state()?;
        let proved = proof::prove(self, claim, sink, meter);
        if !self.judge.team.end_sharing() {
            self.judge.forget();
        }
        self.judge.team.refuse_state()?;
        proved
    }

    fn examiner(
        &mut self,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Box<dyn Examiner + '_>> {
        self.watch(meter);
        let here = self.line.here()?;
        // The checker trusts `canonical` and `parts`.
        self.judge.audit_lines(&Question {
            roots: std::slice::from_ref(here),
            convention,
            meter,
        })?;
        let misere = convention.is_misere();
        let root = own::Board {
            games: here.parts.clone(),
            seat: here.seat.index(),
        };
        let lead = if misere {
            here.lead.saturating_neg()
        } else {
            here.lead
        };
        let functions = Bare {
            rules: &mut self.judge.team.rules,
            terms: &self.judge.terms,
        };
        Ok(Box::new(Positions::new(
            Own { functions, misere },
            root,
            lead,
        )))
    }

    fn identity(&self) -> Result<Identity> {
        let terms = &self.judge.terms;
        let unnamed =
            || terms.refuse("what is proved can be saved only if the rules have an identity");
        let mut input = Fingerprinter::default();
        input.text(terms.identity.as_ref().ok_or_else(unnamed)?);
        Ok(Identity {
            game: "script".into(),
            rules: String::new(),
            input: input.finish(),
        })
    }

    fn export_facts(&mut self, selection: Selection) -> Vec<Facts> {
        self.judge.export_facts(selection)
    }

    fn keep_facts(&mut self) {
        self.judge.team.must_be_stateless = true;
    }

    fn witnesses(&mut self, facts: &[Facts], meter: &Meter) -> Result<Vec<Witness>> {
        self.judge.team.watch(meter);
        let witnesses = self.judge.witnesses(facts);
        self.judge.team.refuse_state()?;
        Ok(witnesses)
    }

    fn replay(&mut self, facts: &[Facts], meter: &Meter) -> Result<()> {
        self.judge.team.watch(meter);
        let replayed = self.judge.replay(facts, meter);
        self.judge.team.refuse_state().and(replayed)
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        self.judge.import_facts(facts, meter)
    }

    fn reply_cost(&self) -> usize {
        WORK_PER_MOVE * self.line.moves_held()
    }

    fn key(&mut self) -> String {
        format!("{} {:?} {:?}", self.position(), self.mover(), self.lead())
    }

    /// A large game is not listed to find out: it counts as ending until a search shows otherwise.
    fn can_be_endless(&mut self, _: Scope, meter: &Meter) -> Result<Option<bool>> {
        self.watch(meter);
        if self.line.start().is_some() {
            self.write_out_if_small(Convention::Normal, meter)?;
        }
        self.judge.check_for_match()?;
        Ok(Some(self.judge.team.known.has(Feature::Cycle)))
    }
}
