// The sensor on stand-ins that have only the documented members. The browser tests cover real elements.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildNavigationGraph } from '../../dist/index.js';
import { watchPage } from '../../dist/sensor.js';

const element = (tagName, attributes = {}, textContent = '', parentElement = null) => ({
  tagName,
  textContent,
  parentElement,
  getAttribute: (name) => attributes[name] ?? null,
});

function eventTarget(members = {}) {
  const listeners = new Map();
  return {
    ...members,
    listeners,
    addEventListener: (type, listener) => listeners.set(type, listener),
    removeEventListener: (type) => listeners.delete(type),
    send: (type, target, more) => listeners.get(type)?.({ type, target, isTrusted: true, ...more }),
  };
}

const button = (name) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click' });

function watch(options = {}, root = eventTarget()) {
  const actions = {
    save: { does: 'Save', binding: button('Save'), verify: () => false },
    rename: { does: 'Rename', input: { type: 'string' } },
  };
  const session = buildNavigationGraph('app', { pages: { home: { actions } } }).createSession({ onWarn() {} });
  const reports = [];
  const watcher = watchPage(session, { root, onReport: (report) => reports.push(report), ...options });
  return { session, root, watcher, reports, kinds: () => reports.map((report) => report.kind) };
}

test('a click inside a named button is one row, with no live page to verify it on', async () => {
  const { root, reports, kinds } = watch();
  const icon = element('SPAN', {}, '', element('BUTTON', {}, ' Save '));
  root.send('click', icon);
  root.send('click', icon);
  assert.deepEqual(kinds(), ['unwatched', 'reported']);
  assert.equal((await reports[1].result.whenSettled).effectStatus, 'unobservable');
  root.send('click', icon);
  assert.equal(kinds().at(-1), 'reported');
  assert.equal(reports.length, 3);
});

test('the root has listeners only for the moments that are needed, and none after stop', () => {
  const { root, watcher } = watch();
  assert.deepEqual([...root.listeners.keys()], ['click']);
  const attached = watcher.attach({ edge: 'home.rename', element: element('INPUT'), value: () => 'x' });
  assert.deepEqual([...root.listeners.keys()], ['click', 'change']);
  attached.detach();
  assert.deepEqual([...root.listeners.keys()], ['click']);
  watcher.stop();
  assert.equal(root.listeners.size, 0);
  assert.equal(watcher.coverage().edges.length, 2);
});

test('a debounced value is read when the wait ends, and shown as what the control holds', () => {
  const due = new Map();
  const timers = { setTimeout: (task) => void due.set(undefined, task), clearTimeout: (handle) => due.delete(handle) };
  const { session, root, watcher } = watch({ timers, cadence: { debounceMs: 100 } });
  const field = element('INPUT');
  let text = 'a';
  watcher.attach({ edge: 'home.rename', element: field, value: () => text });
  root.send('input', field);
  root.send('input', field);
  text = 'abc';
  due.get(undefined)();
  assert.deepEqual(
    session.transitions().map((row) => row.payload),
    ['abc'],
  );
  assert.equal(session.available().edges[1].holds, 'abc');
});

test('what trust throws is reported, and a throwing onReport is warned of once', (t) => {
  const error = new Error('broken');
  const fail = () => {
    throw error;
  };
  const { root, reports } = watch({ trust: fail });
  root.send('click', element('BUTTON', {}, 'Save'));
  assert.deepEqual(reports.at(-1), { kind: 'sensor-error', error });

  const warn = t.mock.method(console, 'warn', () => {});
  const noisy = watch({ onReport: fail });
  noisy.root.send('click', element('BUTTON', {}, 'Save'));
  assert.equal(warn.mock.callCount(), 1);
  assert.equal(noisy.watcher.coverage().reports.reported, 1);
});

test('watchLocation syncs a changed path, and nothing else', () => {
  const view = eventTarget({ location: { pathname: '/a' } });
  const { session, watcher } = watch({ watchLocation: true }, eventTarget({ getElementById: () => null, defaultView: view }));
  view.send('hashchange');
  assert.equal(session.node, 'home');
  view.location.pathname = '/b';
  view.send('popstate');
  assert.equal(session.node, '/b');
  watcher.stop();
  assert.equal(view.listeners.size, 0);
});

test('any object with the four methods can be the session', () => {
  const fires = [];
  const session = {
    available: () => ({ edges: [{ affordanceId: 'save', binding: button('Save') }] }),
    fire: (...args) => fires.push(args),
    on: () => () => {},
    sync() {},
  };
  const root = eventTarget();
  watchPage(session, { root });
  root.send('click', element('INPUT', { type: 'submit', 'aria-label': 'Save' }));
  assert.deepEqual(fires, [['save', { source: 'user', invoke: false }]]);
});

test('a missing root or a bad cadence is an error that names it', () => {
  assert.throws(() => watch({ root: null }), /"root"/);
  assert.throws(() => watch({ cadence: 'often' }), /"cadence"/);
});
