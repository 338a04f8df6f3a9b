//! The reference engine: the rules, one line at a time. It is not to be tuned.
//!
//! The snake exists only on the grid. Each segment holds its place counted from
//! the tail: the tail is 1, the head is the snake's length, and 0 is a free
//! cell. Freeing the tail is then a scan that takes 1 from every segment.

use crate::oracle::game::case::{Case, Cell, Rotation};
use crate::oracle::game::outcome::{Cause, Outcome};

pub(super) fn play(case: &Case) -> Outcome {
    let side = usize::from(case.side());
    let mut grid = vec![vec![0_u8; side + 1]; side + 1];
    let mut apples = case.apples().to_vec();
    let (mut row, mut column) = (1_usize, 1_usize);
    let (mut down, mut right) = (0_isize, 1_isize);
    let mut length = 1;
    grid[row][column] = length;

    let mut second = 0;
    loop {
        second += 1;

        // 1. The head extends one cell.
        row = row.wrapping_add_signed(down);
        column = column.wrapping_add_signed(right);
        let head = Cell::new(row as u8, column as u8);

        // 2. A wall or any segment ends the game. The tail has not moved yet.
        if let Some(cause) = obstacle(&grid, side, row, column) {
            let apples_eaten = case.apples().len() - apples.len();
            return Outcome { second, cause, head, body: body(&grid), apples_eaten };
        }

        // 3. An apple is eaten and the tail stays, or else the tail is freed.
        if apples.contains(&head) {
            apples.retain(|&apple| apple != head);
            length += 1;
        } else {
            for places in &mut grid {
                for place in places {
                    *place = place.saturating_sub(1);
                }
            }
        }
        grid[row][column] = length;

        // 4. A turn of this second changes the heading.
        if let Some(turn) = case.turns().iter().find(|turn| turn.second == second) {
            (down, right) = match turn.rotation {
                Rotation::Left => (-right, down),
                Rotation::Right => (right, -down),
            };
        }
    }
}

fn obstacle(grid: &[Vec<u8>], side: usize, row: usize, column: usize) -> Option<Cause> {
    if row < 1 {
        Some(Cause::TopWall)
    } else if row > side {
        Some(Cause::BottomWall)
    } else if column < 1 {
        Some(Cause::LeftWall)
    } else if column > side {
        Some(Cause::RightWall)
    } else {
        match grid[row][column] {
            0 => None,
            1 => Some(Cause::Tail),
            _ => Some(Cause::Body),
        }
    }
}

/// The segments on the grid, head first.
fn body(grid: &[Vec<u8>]) -> Vec<Cell> {
    let mut segments = Vec::new();
    for (row, places) in grid.iter().enumerate() {
        for (column, &place) in places.iter().enumerate() {
            if place > 0 {
                segments.push((place, Cell::new(row as u8, column as u8)));
            }
        }
    }
    segments.sort();
    segments.into_iter().rev().map(|(_, cell)| cell).collect()
}
