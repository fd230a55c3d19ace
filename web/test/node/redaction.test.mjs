// What a masked payload keeps of the caller's own objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { REDACTED } from '../../dist/index.js';
import { ADA, noop, startWired } from '../support/sessions.mjs';

function masking(options) {
  const redactedFields = { payload: ['card.number'] };
  const started = startWired({ pay: { does: 'Pay', confirm: true } }, { redactedFields, requireHumanApproval: false, ...options });
  redactedFields.payload.length = 0;
  return { ...started, recorded: (payload) => started.session.fire('home.pay', { payload }).transition.payload };
}

test('what cannot be looked into is hidden whole', () => {
  const { recorded } = masking();
  for (const card of [new Map(), noop, new (class Card {})()]) assert.deepEqual(recorded({ card }), { card: REDACTED });
});

test('a live record copies only the containers on the way to what is hidden', () => {
  const { session, recorded } = masking();
  const payload = { card: [{ number: 1, holder: {} }, { holder: {} }], cart: [1] };
  const shown = recorded(payload);
  assert.deepEqual([shown.card[0].number, payload.card[0].number], [REDACTED, 1]);
  assert.ok(shown.cart === payload.cart && shown.card[0].holder === payload.card[0].holder && shown.card[1] === payload.card[1]);
  payload.cart.push(2);
  assert.deepEqual(session.transitions()[0].payload.cart, [1]);

  const unmatched = { card: { holder: 'Ada' } };
  assert.equal(recorded(unmatched), unmatched);
});

test("past the approval gate, a masked record shares nothing with the caller's payload", async () => {
  const { session, received, recorded } = masking({ requireHumanApproval: true });
  session.alwaysApprove('home.pay', ADA);
  const payload = { card: { number: 1 }, cart: [1] };
  const shown = recorded(payload);
  payload.cart.push(2);
  await Promise.resolve();
  assert.deepEqual([shown, received[0].card], [{ card: { number: REDACTED }, cart: [1] }, { number: 1 }]);
  shown.cart.push(3);
  assert.deepEqual(session.transitions()[0].payload.cart, [1]);
});
