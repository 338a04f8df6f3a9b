// Plays a JavaScript solution many times, in a new context for each case.
//
// With SNAKE_ORACLE_SHORTCUT set, all cases share one context. That is quicker, but less faithful,
// so no verdict rests on it.
//
// Usage: runner.cjs SOLUTION REQUESTS REPLIES
'use strict';

const { Console } = require('console');
const { EventEmitter } = require('events');
const fs = require('fs');
const path = require('path');
const { Readable, Writable } = require('stream');
const vm = require('vm');

const DECLINED = 255;
const MODULES = new Set(['fs', 'os', 'path', 'readline', 'readline/promises', 'util']);
/** Thrown to unwind a solution that has called `process.exit`. */
const EXIT = Symbol('exit');

const forgetGlobals = new vm.Script('for (const name in globalThis) delete globalThis[name];');
const sharedContext = 'SNAKE_ORACLE_SHORTCUT' in process.env ? vm.createContext() : undefined;

const [solution, requestPath, replyPath] = process.argv.slice(2);
const requests = fs.openSync(requestPath, 'r');
const replies = fs.openSync(replyPath, 'w');

/** The `process` of one case. Once it has a status it is dead, and its output is dropped. */
class CaseProcess extends EventEmitter {
  /** @type {number | undefined} */
  status = undefined;
  /** @type {Readable | undefined} */
  #stdin = undefined;
  argv = [process.argv[0], solution];
  env = { ...process.env };
  platform = process.platform;
  exitCode = 0;
  stdout = this.#output(1);
  stderr = this.#output(2);
  cwd = () => process.cwd();
  nextTick = (...call) => process.nextTick(...call);

  exit = (code = this.exitCode) => {
    this.end(code);
    throw EXIT;
  };

  get stdin() {
    this.#stdin ??= Object.assign(
      new Readable({
        read() {
          this.push(fs.readFileSync(0));
          this.push(null);
        },
      }),
      { fd: 0 },
    );
    return this.#stdin;
  }

  /** @param {number} code */
  end(code) {
    if (this.status !== undefined) return;
    const listeners = this.listeners('exit');
    this.removeAllListeners('exit');
    listeners.forEach((listener) => listener(code));
    this.status ??= code & 0xff;
  }

  /** @param {number} fd @returns {Writable} */
  #output(fd) {
    const write = (chunk, _encoding, done) => {
      if (this.status === undefined) fs.writeFileSync(fd, chunk);
      done();
    };
    return Object.assign(new Writable({ write }), { fd });
  }
}

/** @type {CaseProcess | undefined} */
let current;

/** @type {{ text: string, script: vm.Script } | undefined} */
let compiled;

/** The search for a fix changes the file between cases. @returns {vm.Script} */
function compile() {
  const text = fs.readFileSync(solution, 'utf8').replace(/^#!.*/, '');
  if (text !== compiled?.text) {
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${text}\n})`;
    compiled = { text, script: new vm.Script(wrapped, { filename: solution }) };
  }
  return compiled.script;
}

/** A module as one case sees it. `process.exit` unwinds through `finally`, where nothing may have an effect. */
function isolated(name, own) {
  const guarded = (value) =>
    name === 'fs' && typeof value === 'function'
      ? new Proxy(value, {
          apply(...call) {
            if (own.status !== undefined) throw EXIT;
            return Reflect.apply(...call);
          },
        })
      : value;
  // What a solution assigns lands on the new object, and is gone with it.
  return new Proxy(Object.create(require(name)), { get: (module, key) => guarded(module[key]) });
}

function play() {
  const own = (current = new CaseProcess());
  const console = new Console(own.stdout, own.stderr);
  const module = { exports: {} };
  const loaded = { process: own, console };
  /** @param {string} request */
  const load = (request) => {
    const name = request.replace(/^node:/, '');
    if (!MODULES.has(name) && !(name in loaded)) {
      own.status = DECLINED;
      throw EXIT;
    }
    return (loaded[name] ??= isolated(name, own));
  };
  load.main = module;

  const globals = {
    console, process: own, Buffer, TextDecoder, queueMicrotask, structuredClone,
    setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate,
  };
  if (sharedContext) forgetGlobals.runInContext(sharedContext);
  const context = sharedContext ? Object.assign(sharedContext, globals) : vm.createContext(globals);
  compile()
    .runInContext(context)
    .call(module.exports, module.exports, load, module, solution, path.dirname(solution));
}

process.on('uncaughtException', (error) => {
  if (error === EXIT || current.status !== undefined) return;
  current.stderr.write(`${error?.stack ?? error}\n`);
  current.status = 1;
  // Lets the event loop come round to `beforeExit` again.
  setImmediate(() => {});
});

// The event loop has drained, which is when a fresh process would exit.
process.on('beforeExit', () => {
  if (current) {
    try {
      current.end(current.exitCode);
    } catch (error) {
      if (error !== EXIT) current.status = DECLINED;
    }
    fs.writeSync(replies, Buffer.of(current.status));
  }
  if (fs.readSync(requests, Buffer.alloc(1)) === 1) setImmediate(play);
});
