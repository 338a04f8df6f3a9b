// Draws recorded frames. No rule of the game is in this file.
'use strict';

/** A larger board is seen through a window of this many rows and columns round the head. */
const WINDOW = 22;
const SECONDS_A_SECOND = 3;

const byId = (id) => document.getElementById(id);
const { side, opening, games, words } = JSON.parse(byId('data').textContent);
const lastSecond = Math.max(...games.map((game) => game.frames.length));
const eventSeconds = games.flatMap((game) => Object.keys(game.events).map(Number));
const span = Math.min(side + 2, WINDOW);
let second = 0;
let timer = 0;

/** @param {Element} parent @param {string} tag @param {object} attributes @returns {Element} */
function add(parent, tag, attributes = {}, text = '') {
  const isDrawing = tag === 'svg' || parent instanceof SVGElement;
  const element = isDrawing
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return parent.appendChild(element);
}

const panels = games.map((game) => {
  const section = add(byId('games'), 'section');
  add(section, 'h2', {}, game.title);
  const svg = add(section, 'svg', { role: 'img', 'aria-label': game.title });
  return { game, svg, caption: add(section, 'p', { class: 'event', 'aria-live': 'polite' }) };
});

/** @param {number} centre @returns {number[]} the rows or columns to show, walls included */
function linesAround(centre) {
  const first = Math.max(0, Math.min(centre - WINDOW / 2, side + 2 - span));
  return Array.from({ length: span }, (_, index) => first + index);
}

/** Draws the labels and cells, and returns a layer that is clipped to them. */
function drawBoard(svg, rows, columns) {
  const margin = span / 14;
  const [left, top] = [columns[0] - 0.5, rows[0] - 0.5];
  const isOnBoard = (line) => line >= 1 && line <= side;
  const font = { 'font-size': Math.min(0.5, span / 22) };
  svg.replaceChildren();
  svg.setAttribute('viewBox', `${left - margin} ${top - margin} ${span + margin} ${span + margin}`);
  for (const x of columns.filter(isOnBoard)) add(svg, 'text', { x, y: top - margin / 2, ...font }, x);
  for (const y of rows.filter(isOnBoard)) add(svg, 'text', { x: left - margin / 2, y, ...font }, y);
  const box = { x: left, y: top, width: span, height: span };
  const layer = add(svg, 'svg', { ...box, viewBox: `${left} ${top} ${span} ${span}` });
  for (const y of rows) {
    for (const x of columns) {
      const kind = isOnBoard(x) && isOnBoard(y) ? 'cell' : 'wall';
      add(layer, 'rect', { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94, rx: 0.08, class: kind });
    }
  }
  return layer;
}

function draw({ game, svg, caption }) {
  const isOver = second >= game.frames.length;
  const shown = Math.min(second, game.frames.length - 1);
  const [row, column, heading, length] = game.frames[shown];
  const layer = drawBoard(svg, linesAround(row), linesAround(column));
  for (const [cy, cx, goneAt] of game.apples) {
    if (goneAt === null || shown < goneAt) add(layer, 'circle', { cx, cy, r: 0.26, class: 'apple' });
  }
  const points = game.frames.slice(shown + 1 - length, shown + 1).map(([y, x]) => `${x},${y}`);
  add(layer, 'polyline', { points: points.join(' '), class: 'body' });
  const head = add(layer, 'g', { transform: `translate(${column} ${row}) rotate(${90 * heading})` });
  add(head, 'circle', { r: 0.36, class: 'head' });
  add(head, 'path', { d: 'M-.1 -.18 L.22 0 L-.1 .18Z', class: 'nose' });
  if (isOver && game.hit) {
    add(layer, 'path', { d: `M${game.hit[1]} ${game.hit[0]} m-.3 -.3 l.6 .6 m0 -.6 l-.6 .6`, class: 'hit' });
  }
  const move = words.moves.replace('CELL', `(${row},${column})`);
  caption.textContent = game.events[isOver ? game.frames.length : second] ?? move;
}

/** @param {number} wanted */
function show(wanted) {
  second = Math.max(0, Math.min(wanted, lastSecond));
  byId('slider').value = second;
  byId('clock').textContent = `${second} / ${lastSecond}`;
  panels.forEach(draw);
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  byId('play').textContent = words.play;
}

function play() {
  if (second === lastSecond) show(0);
  byId('play').textContent = words.pause;
  const speed = Number(byId('speed').value);
  const stride = Math.ceil(speed / 10);
  timer = setTimeout(() => {
    show(second + stride);
    if (second < lastSecond) play();
    else pause();
  }, (1000 * stride) / (speed * SECONDS_A_SECOND));
}

/** @param {number} wanted */
function jump(wanted) {
  pause();
  show(wanted);
}

const keys = {
  ' ': () => (timer ? pause() : play()),
  ArrowLeft: () => jump(second - 1),
  ArrowRight: () => jump(second + 1),
  ArrowUp: () => jump(Math.max(0, ...eventSeconds.filter((at) => at < second))),
  ArrowDown: () => jump(Math.min(lastSecond, ...eventSeconds.filter((at) => at > second))),
  Home: () => jump(0),
  End: () => jump(lastSecond),
};
document.addEventListener('keydown', (event) => {
  const isForControl = event.target.matches?.(event.key === ' ' ? 'button, select, summary' : 'select');
  if (!keys[event.key] || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
byId('play').onclick = keys[' '];
byId('back').onclick = keys.ArrowLeft;
byId('step').onclick = keys.ArrowRight;
byId('slider').max = lastSecond;
byId('slider').oninput = (event) => jump(Number(event.target.value));
show(opening);
