// Declarations and options that would otherwise be ignored in silence.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildNavigationGraph, Session } from '../../dist/index.js';
import { AGENT, assertWarned, noop, start, startWired } from '../support/sessions.mjs';

function spyOnConsole(t) {
  const warnings = [];
  t.mock.method(console, 'warn', (message) => warnings.push(message));
  return warnings;
}

for (const [where, extra, names] of [
  ['an action', { wirtes: ['a'] }, ['wirtes', 'writes']],
  ['a principal policy', { principalPolicy: { mayinvoke: ['human'] } }, ['mayinvoke', 'mayInvoke']],
  ['a concurrency', { concurrency: { mode: 'once', scop: 'payload' } }, [/\bscop\b/, 'scope']],
]) {
  test(`an unknown key of ${where} warns the console at build time, and the session at a mount`, (t) => {
    const logged = spyOnConsole(t);
    const { session, warnings } = start({ pay: { does: 'Pay', ...extra } });
    assertWarned(logged, ['home.pay', ...names]);
    session.registerAction('home', 'tip', { does: 'Tip', ...extra });
    assertWarned(warnings, ['home.tip', ...names]);
    assert.deepEqual(logged, []);
  });
}

test('of two known keys that are equally near, the warning names the one listed first', (t) => {
  const logged = spyOnConsole(t);
  start({ pay: { does: 'Pay', concurrency: { mode: 'once', zzzzz: 1 } } });
  assertWarned(logged, ['zzzzz', 'mode'], { omits: ['scope'] });
});

test('an unknown key of a node warns, and one of the root, or "on" and "handler" of an action, does not', (t) => {
  const logged = spyOnConsole(t);
  start({}, { home: { areas: { list: { repeat: true } } } });
  assertWarned(logged, ['home.list', /\brepeat\b/, 'repeats']);
  start({ pay: { does: 'Pay', handler: noop } }, { root: { notes: 1, actions: { help: { does: 'Help', on: ['home'] } } } });
  assert.deepEqual(logged, []);
});

test('"tools" and "skills" are refused even when undefined, pointing to the right key', () => {
  for (const [attempt, message] of [
    [() => buildNavigationGraph('app', { pages: { home: {} }, tools: undefined }), /actions/],
    [() => buildNavigationGraph('app', { pages: { home: { modals: { help: { tools: undefined } } } } }), /actions/],
    [() => buildNavigationGraph('app', { pages: { home: {} }, skills: undefined }), /journeys/],
    [() => start().session.registerActions('home', { tools: undefined }), /actions/],
  ]) {
    assert.throws(attempt, { name: 'GraphValidationError', message });
  }
});

for (const [options, names] of [
  [{ maxOfers: 3 }, ['maxOfers', 'maxOffers']],
  [{ requireHumanAproval: true }, ['requireHumanAproval', 'requireHumanApproval']],
  [{ freshness: { readChange: 'refuse' } }, [/\breadChange\b/, 'readChanges']],
  [{ effectPolicy: { highEffectRequireVerify: true } }, ['highEffectRequireVerify', 'highEffectRequiresVerify']],
  [{ requireHumanApproval: { expireAfterMs: 5 } }, ['expireAfterMs', 'expiresAfterMs']],
]) {
  test(`the session option ${JSON.stringify(options)} warns at creation, with the nearest known key`, () => {
    const { graph, warnings } = start({}, options);
    assertWarned(warnings, names);
    assert.equal(new Session(graph.spec, { node: 'home', onWarn: (message) => warnings.push(message), ...options }).node, 'home');
    assertWarned(warnings, names);
  });
}

test('no value of a policy option is refused', () => {
  for (const key of ['freshness', 'maxOffers', 'maxAcknowledgements', 'enforcePrincipalPolicy', 'effectPolicy', 'attributionPolicy']) {
    for (const value of [null, 'yes', -1, Number.NaN, Infinity, 1n, true, [], {}, noop, Symbol('odd')]) {
      const { session } = start({ tap: { does: 'Tap' } }, { [key]: value });
      assert.equal(session.offerStanding(session.available().edges[0].offerRef.offerId), 'retained', `${key}: ${String(value)}`);
    }
  }
});

test('a misspelt freshness response asks for an acknowledgement, and is reported as written', () => {
  const { session, edge } = startWired({ pay: { does: 'Pay', reads: ['total'] } }, { freshness: { readChanges: 'refuze' } });
  const { offerId } = edge('home.pay').offerRef;
  session.updateState({ total: 5 }, { stimulus: 'push' });
  const refused = session.fire('home.pay', { source: 'agent', offerId });
  assert.deepEqual([refused.reason, refused.moved], ['ACKNOWLEDGEMENT_REQUIRED', [{ axis: 'reads', response: 'refuze', keys: ['total'] }]]);
  const { acknowledgementId } = session.acknowledgeStale('home.pay');
  assert.equal(session.fire('home.pay', { source: 'agent', offerId, acknowledgementId }).ok, true);
});

const needsApproval = { does: 'Pay', principalPolicy: { requiresHumanApproval: true } };

for (const [options, missing] of [
  [{}, ['enforcePrincipalPolicy', 'requireHumanApproval']],
  [{ enforcePrincipalPolicy: true, requireHumanApproval: false }, ['requireHumanApproval']],
  [{ requireHumanApproval: true }, ['enforcePrincipalPolicy']],
]) {
  test(`without ${missing.join(' and ')}, an action that asks for approval is not gated, and warns once`, () => {
    const { session, warnings } = startWired({ pay: needsApproval }, options);
    const omits = ['enforcePrincipalPolicy', 'requireHumanApproval'].filter((option) => !missing.includes(option));
    assertWarned(warnings, ['home.pay', ...missing], { omits });
    assert.equal(session.fire('home.pay', AGENT).ok, true);
    for (let round = 0; round < 2; round++) session.registerAction('home', 'tip', needsApproval).unregister();
    assertWarned(warnings, ['home.tip', ...missing], { omits });
  });
}

test('with both options it is gated without being high-effect, and false exempts nothing', () => {
  const exempt = { does: 'Wipe', confirm: true, principalPolicy: { requiresHumanApproval: false } };
  const options = { enforcePrincipalPolicy: true, requireHumanApproval: true };
  const { session, warnings, edge } = startWired({ pay: needsApproval, wipe: exempt }, options);
  assert.deepEqual([warnings, edge('home.pay').highEffect], [[], false]);
  for (const id of ['home.pay', 'home.wipe']) assert.equal(session.fire(id, AGENT).reason, 'APPROVAL_REQUIRED');
});

test('a source that is no principal counts as the agent, with one warning that three methods share', () => {
  const root = { journeys: { tour: { does: 'Tour', steps: ['home.tap'] } } };
  const calls = [
    (session) => session.commitJourney('tour', { source: 'human' }).frame.principal,
    (session) => session.confirmAsk('home.tap', { source: 7 }) && session.confirms().at(-1).principal,
    (session) => session.fire('home.tap', { source: {} }).transition.cause.principal,
  ];
  for (const first of calls) {
    const { session, warnings } = startWired({ tap: { does: 'Tap' } }, { root });
    session.requiresHumanApprovalFrom('stray');
    assert.deepEqual(warnings, []);
    assert.equal(first(session), 'agent');
    assertWarned(warnings, ['user', 'agent', 'system', 'unknown']);
    for (const later of calls) if (later !== first) assert.equal(later(session), 'agent');
    assert.deepEqual(warnings, []);
  }
});
