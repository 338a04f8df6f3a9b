// Every segment takes the place of the one before it, and apples are searched in their list.
function play(n, apples, turns) {
  const rows = new Int32Array(102), cols = new Int32Array(102), eaten = new Uint8Array(100);
  const dr = [-1, 0, 1, 0], dc = [0, 1, 0, -1];
  rows[0] = 1;
  cols[0] = 1;
  let length = 1, d = 1, next = 0;
  for (let t = 1; t <= 10000; t += 1) {
    const r = rows[0] + dr[d], c = cols[0] + dc[d];
    if (r <= 0 || c <= 0 || r > n || c > n) return t;
    for (let i = 0; i < length; i += 1) {
      if (rows[i] === r && cols[i] === c) return t;
    }
    for (let i = 0; i < apples.length; i += 1) {
      if (eaten[i] === 0 && apples[i][0] === r && apples[i][1] === c) {
        eaten[i] = 1;
        length += 1;
      }
    }
    for (let i = length - 1; i > 0; i -= 1) {
      rows[i] = rows[i - 1];
      cols[i] = cols[i - 1];
    }
    rows[0] = r;
    cols[0] = c;
    if (next < turns.length && turns[next][0] === t) {
      d = turns[next][1] === 'L' ? (d + 3) % 4 : (d + 1) % 4;
      next += 1;
    }
  }
}
