// What a remote agent is sent, measured with a real tokenizer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encode } from 'gpt-tokenizer';
import { publishWebMCP } from '../../dist/webmcp.js';
import { start } from '../support/sessions.mjs';

let seed = 1;
function pick(count) {
  seed = (seed * 48271) % 2147483647;
  return seed % count;
}
const drawn = (first, count) => (length) => Array.from({ length }, () => String.fromCodePoint(first + pick(count))).join('');
const TEXTS = {
  prose: (length) => 'Send the weekly report to everyone on the team. '.repeat(length / 40).slice(0, length),
  letters: drawn(0x61, 26),
  ascii: drawn(0x20, 95),
  digits: drawn(0x30, 10),
  cyrillic: drawn(0x430, 32),
  han: drawn(0x4e00, 20_000),
  amharic: drawn(0x1200, 70),
  emoji: drawn(0x1f600, 70),
};

/** Returns a function that calls a tool over WebMCP, and checks the size of its answer. */
function publish(t, session) {
  const tools = [];
  globalThis.document = { modelContext: { registerTool: async (tool) => void tools.push(tool) } };
  t.after(publishWebMCP(session));
  delete globalThis.document;
  let most = 0;
  t.after(() => t.diagnostic(`at most ${most} tokens`));
  return async (name, args = {}) => {
    const answer = await tools.find((tool) => tool.name.endsWith(name)).execute(args);
    const tokens = encode(JSON.stringify(answer)).length;
    most = Math.max(most, tokens);
    assert.ok(tokens <= 4200, `${name} took ${tokens} tokens`);
    return answer;
  };
}

test('5,000 actions come a part at a time, and a refusal does not list them all', async (t) => {
  const actions = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`a${i}`, { does: `Open the report numbered ${i}` }]));
  const call = publish(t, start(actions).session);
  const first = await call('whats_here');
  assert.equal(first.actions.length + first.more.actions.left, 5000);
  assert.equal((await call('whats_here', { from: first.more.actions.from })).actions[0].action, `home.a${first.actions.length}`);
  assert.equal((await call('whats_here', { find: 'numbered 4999' })).actions[0].action, 'home.a4999');
  const refused = await call('do_action', { action: 'other' });
  assert.equal(refused.reason, 'UNKNOWN_ACTION');
  assert.match(refused.cut.actions, /find/);
});

for (const [name, text] of Object.entries(TEXTS)) {
  test(`long rows, data, receipts and facts fit: ${name}`, async (t) => {
    const table = () => Array.from({ length: 30 }, () => Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`k${i}`, text(200)])));
    const actions = {
      pick: { does: 'Pick', input: { type: 'object', properties: { one: { enum: Array.from({ length: 2000 }, () => text(40)) } } } },
      fetch: { does: 'Fetch' },
      pay: { does: text(200), confirm: true },
      ...Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`a${i}`, { does: text(160) }])),
    };
    const { session } = start(actions, { requireHumanApproval: true });
    session.registerActions('home', { handlers: { pick() {}, pay() {}, fetch: table } });
    const call = publish(t, session);
    const fetched = await call('do_action', { action: 'fetch' });
    assert.deepEqual([fetched.effectStatus, 'data' in fetched.cut], ['performed', true]);
    assert.equal((await call('did_it_work', { transitionId: fetched.transitionId })).effectStatus, 'performed');
    assert.equal((await call('do_action', { action: 'pick', input: 7 })).reason, 'PAYLOAD_INVALID');
    assert.ok((await call('do_action', { action: 'pay', input: table() })).askId);
    for (let i = 0; i < 20; i++) await call('do_action', { action: `a${i}` });
    assert.ok((await call('whats_here')).more);
    assert.equal((await call('whats_here', { from: 0 })).actions[0].action, 'home.pick');
    assert.equal((await call('whats_here', { from: 1 })).actions[0].action, 'home.fetch');
  });
}
