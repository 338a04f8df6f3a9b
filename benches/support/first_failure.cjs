// Usage: first_failure.cjs JOB. For each program of the job, prints the index of the first case
// that it fails, or null.
const fs = require('fs');
const vm = require('vm');

const { cases, programs, quickCases } = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const search = `
  for (const [n, apples, turns, answer] of cases.slice(at.index, at.end)) {
    if (play(n, apples, turns) !== answer) throw 'wrong';
    at.index += 1;
  }`;

for (const program of programs) {
  const at = { index: 0 };
  try {
    // Passed as arguments, since a context's globals are slow to reach.
    const context = vm.createContext({ cases, at });
    // Most endless loops show at once, so the first cases get less time.
    for (const [end, timeout] of [[10, 200], [quickCases, 2000], [cases.length, 15000]]) {
      at.end = end;
      vm.runInContext(`((cases, at, Uint8Array, Int8Array, Int32Array, Map, Set) => { ${program} ${search} })
        (cases, at, Uint8Array, Int8Array, Int32Array, Map, Set)`, context, { timeout });
    }
    console.log('null');
  } catch {
    console.log(at.index);
  }
}
