use super::goal::{Event, Number, for_each_event};
use super::*;
use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Cell, MAX_SECOND, Rotation, Turn};
use crate::oracle::game::engine::Engine;
use crate::oracle::game::facts::GameFacts;

fn without_apple(game: &Case, cell: Cell) -> Case {
    let mut apples = game.apples().to_vec();
    apples.retain(|&apple| apple != cell);
    Case::new(game.side(), apples, game.turns().to_vec()).unwrap()
}

fn without_turn(game: &Case, second: usize) -> Case {
    let mut turns = game.turns().to_vec();
    turns.retain(|turn| turn.second as usize != second);
    if turns.is_empty() {
        turns.push(Turn::new(MAX_SECOND, Rotation::Right));
    }
    Case::new(game.side(), game.apples().to_vec(), turns).unwrap()
}

/// Those of `wanted` whose event changes an answer when it is dropped. The engine that says so is
/// not the one that chose the games.
fn proven(games: impl IntoIterator<Item = Case>, wanted: &HashSet<Goal>) -> HashSet<Goal> {
    let mut proven = HashSet::new();
    for game in games {
        let facts = GameFacts::new(&game);
        let differs = |other: Case| Engine::Fast.play(&other).second != facts.answer();
        for_each_event(&facts, |goal, second| {
            if !wanted.contains(&goal) || proven.contains(&goal) {
                return;
            }
            let meal_decides = || differs(without_apple(&game, facts.frames()[second].head));
            let turn_decides = || differs(without_turn(&game, second));
            let decides = match goal.event {
                Event::Ending(_) => true,
                Event::Meal => meal_decides(),
                Event::MealAndTurn(_) => meal_decides() && turn_decides(),
                Event::Turn | Event::TurnFrom(..) | Event::TurnBeside(..) => turn_decides(),
            };
            if decides {
                proven.insert(goal);
            }
        });
    }
    proven
}

#[test]
fn dropping_each_event_changes_an_answer() {
    let reachable = Goal::all().filter(|goal| goal.is_reachable()).collect();
    let proven = proven(COVERING.iter().cloned(), &reachable);
    assert_eq!(reachable.difference(&proven).next(), None);

    // The figures of the manual.
    let count = |event: Event, is_of_kind: fn(Number) -> bool| {
        proven.iter().filter(|goal| goal.event == event && is_of_kind(goal.number)).count()
    };
    let counts = [Event::Meal, Event::Turn].map(|event| {
        [
            count(event, |number| matches!(number, Number::Second(_))),
            count(event, |number| matches!(number, Number::Cell(_))),
            count(event, |number| matches!(number, Number::Length(_))),
            count(event, |number| matches!(number, Number::Side(_))),
            count(event, |number| matches!(number, Number::Turns(_))),
        ]
    });
    assert_eq!(counts, [[9_800, 9_999, 99, 99, 101], [9_900, 10_000, 101, 99, 100]]);
}

#[test]
fn no_other_game_reaches_a_goal_that_is_called_unreachable() {
    let unreachable = Goal::all().filter(|goal| !goal.is_reachable()).collect();
    let games = (0..=16)
        .flat_map(games_of_size)
        .chain((0..2_000).map(|index| curated::built_in(0, index)))
        .chain(COVERING.iter().cloned());
    assert_eq!(proven(games, &unreachable), HashSet::new());
}

#[test]
fn the_set_is_small_and_starts_with_its_smallest_games() {
    assert!(COVERING.len() < 2_000, "{}", COVERING.len());
    assert!(COVERING.is_sorted_by_key(size));
}

#[test]
fn an_event_has_the_numbers_with_which_its_second_begins() {
    let game: Case = "4/1/1 2/2/1 D/2 L".parse().unwrap();
    let mut events = Vec::new();
    for_each_event(&GameFacts::new(&game), |goal, second| events.push((second, goal)));
    let numbers_of = |event: Event| {
        let found = events.iter().filter(|(_, goal)| goal.event == event);
        Vec::from_iter(found.map(|&(second, goal)| (second, goal.number)))
    };
    let numbers = |second, cell, length, turns| {
        use Number::*;
        [Cell(cell), Second(second), Side(4), Length(length), Turns(turns)].map(|at| (second, at))
    };
    assert_eq!(numbers_of(Event::MealAndTurn(Rotation::Right)), numbers(1, Cell::new(1, 2), 1, 0));
    let second_turn = Event::TurnFrom(Heading::Down, Rotation::Left);
    assert_eq!(numbers_of(second_turn), numbers(2, Cell::new(2, 2), 2, 1));
    let ending = Event::Ending(Heading::Right.wall());
    assert_eq!(numbers_of(ending), numbers(5, Cell::START, 2, 2)[2..]);
}
