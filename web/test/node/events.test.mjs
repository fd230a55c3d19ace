// Listeners, and the other places where the ledgers meet JavaScript's own values.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { noop, start } from '../support/sessions.mjs';

test('a function is one listener however it subscribes to an event, and another for another event', (t) => {
  const { session } = start();
  const listener = t.mock.fn();
  const offs = [session.onGap(listener), session.on('gap', listener), session.onConfirm(listener), session.on('confirm', listener)];
  session.on('no such event', listener);
  const kindsHeard = () => {
    listener.mock.resetCalls();
    session.reportGap({ request: 'Refund' });
    session.confirmAsk('any');
    return listener.mock.calls.map((call) => call.arguments[0].kind);
  };
  assert.deepEqual(kindsHeard(), ['reported', 'ask']);
  offs[1]();
  assert.deepEqual(kindsHeard(), ['ask']);
});

test('a listener added during an event hears it, and one removed before its turn does not', () => {
  const { session } = start();
  const heard = [];
  session.onGap(() => {
    session.onGap(() => heard.push('added'));
    remove();
  });
  const remove = session.onGap(() => heard.push('removed'));
  session.reportGap({ request: 'Refund' });
  assert.deepEqual(heard, ['added']);
});

test('a nested call emits at once, so a later listener hears the events out of order', () => {
  const { session } = start();
  const heard = [];
  session.onGap(({ request }) => request === 'outer' && session.reportGap({ request: 'inner' }));
  session.onGap(({ request }) => heard.push(request));
  session.reportGap({ request: 'outer' });
  assert.deepEqual(heard, ['inner', 'outer']);
});

test('a promise that a listener returns is left alone', async (t) => {
  const { session, warnings } = start();
  const rejected = Promise.reject(new Error('late'));
  rejected.catch(noop);
  const then = t.mock.method(rejected, 'then');
  session.on('transition', () => rejected);
  session.whenPageChanges(() => rejected);
  session.sync('away');
  await new Promise(setImmediate);
  assert.deepEqual([then.mock.callCount(), warnings], [0, []]);
});

test('reportGap without a request in words is a TypeError, and writes nothing', () => {
  const { session } = start();
  for (const report of [undefined, null, {}, { request: 5 }, 'Refund']) {
    assert.throws(() => session.reportGap(report), TypeError);
    assert.throws(() => session.asAgent().reportGap(report), TypeError);
  }
  assert.deepEqual(session.gaps(), []);
});

test("a work row's done works detached, and its error shows nowhere", () => {
  const { session, warnings } = start({}, { now: () => 7 });
  const [{ done }] = [session.beginWork('Saving'), session.beginWork({ label: 'no text' })];
  warnings.length = 0;
  done(new Error('private'));
  done();
  assert.deepEqual([session.openWork(), warnings], [[{ workId: 'work#1', startedAt: 7, principal: 'system' }], []]);
});

test('a key has changed only if the contents of its value have', () => {
  const bytes = (...items) => new Uint8Array(items).buffer;
  for (const [old, same, different] of [
    [/a/g, /a/g, /a/i],
    [new Error('a'), new Error('a'), new TypeError('a')],
    [bytes(1), bytes(1), bytes(2)],
    [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }]), new Set([2, { a: 2 }])],
    [new Date(1), new Date(1), {}],
  ]) {
    const { session } = start({}, { state: { same: old, different: old } });
    session.updateState({ same, different });
    assert.deepEqual(session.keysChangedSince(), ['different'], String(old));
  }
});
