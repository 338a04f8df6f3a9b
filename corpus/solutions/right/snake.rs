use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut number = || words.next().unwrap().parse::<usize>().unwrap();
    let n = number();
    let mut apple = [[false; 102]; 102];
    for _ in 0..number() {
        let (row, column) = (number(), number());
        apple[row][column] = true;
    }
    let mut turn = [0; 10_001];
    for _ in 0..number() {
        let x: usize = words.next().unwrap().parse().unwrap();
        turn[x] = if words.next() == Some("D") { 1 } else { 3 };
    }

    let mut covered = [[false; 102]; 102];
    covered[1][1] = true;
    let mut body = VecDeque::from([(1, 1)]);
    let mut heading = 0;
    for second in 1.. {
        let (row, column) = body[0];
        let (row, column) = [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)][heading];
        if row < 1 || row > n || column < 1 || column > n || covered[row][column] {
            return println!("{second}");
        }
        body.push_front((row, column));
        covered[row][column] = true;
        if !std::mem::take(&mut apple[row][column]) {
            let (row, column) = body.pop_back().unwrap();
            covered[row][column] = false;
        }
        heading = (heading + turn[second]) % 4;
    }
}
