const input = require('fs').readFileSync(0, 'utf8').trim().split('\n');
let at = 0;
const N = Number(input[at++]);
const K = Number(input[at++]);
const board = Array.from({ length: N + 1 }, () => Array(N + 1).fill(0));
for (let i = 0; i < K; i++) {
  const [r, c] = input[at++].split(' ').map(Number);
  board[r][c] = 1;
}
const L = Number(input[at++]);
const turns = [];
for (let i = 0; i < L; i++) {
  const [x, c] = input[at++].split(' ');
  turns.push([Number(x), c]);
}

const moves = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const snake = [[1, 1]];
board[1][1] = 2;
let dir = 0;
let time = 0;
while (true) {
  time += 1;
  const [r, c] = snake[0];
  const nr = r + moves[dir][0];
  const nc = c + moves[dir][1];
  if (nr < 1 || nr > N || nc < 1 || nc > N) break;
  if (board[nr][nc] === 2) break;
  if (board[nr][nc] === 0) {
    const [tr, tc] = snake.pop();
    board[tr][tc] = 0;
  }
  board[nr][nc] = 2;
  snake.unshift([nr, nc]);
  if (turns.length > 0 && turns[0][0] === time) {
    dir = turns.shift()[1] === 'D' ? (dir + 1) % 4 : (dir + 3) % 4;
  }
}
console.log(time);
