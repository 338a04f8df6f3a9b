function play(lines) {
  const n = Number(lines.shift());
  const apples = new Set(lines.splice(0, Number(lines.shift())));
  const turns = new Map(lines.slice(1).map((line) => line.split(' ')));

  const body = ['1 1'];
  let [row, column, down, right] = [1, 1, 0, 1];
  for (let second = 1; ; second++) {
    row += down;
    column += right;
    const head = `${row} ${column}`;
    if (row < 1 || row > n || column < 1 || column > n || body.includes(head)) return second;
    body.push(head);
    if (!apples.delete(head)) body.shift();
    const letter = turns.get(String(second));
    if (letter) [down, right] = letter === 'D' ? [right, -down] : [-right, down];
  }
}

console.log(play(require('fs').readFileSync('/dev/stdin').toString().trim().split('\n')));
