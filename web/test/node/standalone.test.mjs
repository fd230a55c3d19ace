import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ActionRegistry, PresenceIndex } from '../../dist/index.js';
import { assertWarned, fail, noop } from '../support/sessions.mjs';

const lookUp = (registry, id) => [registry.isRegistered(id), registry.handlerFor(id), registry.isEnabled(id), registry.busyOf(id)];

test('a registry gives back the very handler, and nothing for an id that it lacks', () => {
  const registry = new ActionRegistry();
  assert.equal(registry.hasAny(), false);
  registry.register('g', 'save', noop);
  assert.deepEqual(lookUp(registry, 'save'), [true, noop, true, undefined]);
  assert.deepEqual(lookUp(registry, 'toString'), [false, undefined, undefined, undefined]);
  assert.deepEqual([registry.hasAny(), new ActionRegistry().hasAny()], [true, false]);
});

test('registering an id again replaces all of it for good, and warns each time', () => {
  const warnings = [];
  const registry = new ActionRegistry((message) => warnings.push(message));
  registry.register('older', 'save', fail, false, 'Saving');
  registry.register('older', 'load', fail);
  for (const group of ['newer', 'older', 'newer']) registry.register(group, 'save', noop);
  assertWarned(warnings, ['save', 'older', 'newer'], { times: 3 });
  assert.deepEqual(lookUp(registry, 'save'), [true, noop, true, undefined]);
  assert.deepEqual([registry.unregisterGroup('newer'), registry.isRegistered('save')], [['save'], false]);
  assert.deepEqual([registry.unregisterGroup('older'), registry.unregisterGroup('older'), registry.hasAny()], [['load'], [], false]);
});

test("a registry warns through the host's console unless told otherwise", (t) => {
  const registry = new ActionRegistry();
  const logged = t.mock.method(console, 'warn', noop);
  for (const group of ['older', 'newer']) registry.register(group, 'save', noop);
  assert.equal(logged.mock.callCount(), 1);
});

test("a registry's setters say whether they changed anything, and do not check labels", () => {
  const registry = new ActionRegistry();
  registry.register('g', 'save', noop);
  assert.deepEqual(
    [true, false, false].map((flag) => registry.setEnabled('save', flag)),
    [false, true, false],
  );
  for (const label of ['', ' ', 'x'.repeat(300), undefined]) {
    assert.deepEqual([registry.setBusy('save', label), registry.setBusy('save', label), registry.busyOf('save')], [true, false, label]);
  }
  assert.deepEqual([registry.setEnabled('other', false), registry.setBusy('other', 'Saving')], [false, false]);
});

test("registrations are copies, dated by the host's clock, with busy only where it is set", (t) => {
  t.mock.method(Date, 'now', () => 7);
  const registry = new ActionRegistry();
  registry.register('g', 'save', noop);
  registry.register('h', 'load', fail, false, 'Loading');
  registry.registrations()[0].enabled = false;
  assert.deepEqual(registry.registrations(), [
    { affordanceId: 'save', group: 'g', handler: noop, registeredAt: 7, enabled: true },
    { affordanceId: 'load', group: 'h', handler: fail, registeredAt: 7, enabled: false, busy: 'Loading' },
  ]);
});

test('an index counts mounts, and the last release of a node erases its signal', () => {
  const index = new PresenceIndex();
  const [{ release, ...first }, second] = [index.open('cart'), index.open('cart')];
  const standing = () => [index.isPresent('cart'), index.presentNodes(), index.hasAnyHandles(), index.hasAny(), index.visibility('cart')];
  assert.deepEqual(first, { node: 'cart', instance: undefined });
  index.setVisible('cart', false);
  release();
  release();
  assert.deepEqual(standing(), [true, ['cart'], true, true, false]);
  second.release();
  assert.deepEqual(standing(), [false, [], false, false, undefined]);
});

test('cards are counted by key, in order, and do not make their node present', () => {
  const index = new PresenceIndex();
  const cards = ['b', 'a', 'b', ''].map((key) => index.open('row', key));
  assert.deepEqual([cards[0].instance, index.isPresent('row'), index.hasAnyHandles(), index.hasAny()], ['b', false, false, true]);
  cards[0].release();
  assert.deepEqual(index.instancesOf('row'), ['b', 'a', '']);
  cards[2].release();
  assert.deepEqual([index.hasInstance('row', 'a'), index.hasInstance('row', 'b')], [true, false]);
  assert.deepEqual([index.instancesOf('constructor'), index.hasInstance('constructor', 'a')], [[], false]);
});

test('a fingerprint lists the present nodes and then the signals, sorted as JavaScript sorts', () => {
  const index = new PresenceIndex();
  assert.equal(index.fingerprint(), '::');
  for (const node of ['\uFF5E', 'b', '😀', 'a']) index.open(node);
  index.open('row', 'card');
  index.setVisible('z', true);
  index.setVisible('c', false);
  assert.equal(index.fingerprint(), 'a|b|😀|\uFF5E::c=0|z=1');
});
