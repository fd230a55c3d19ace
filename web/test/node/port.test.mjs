import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { z } from 'zod';
import { edgesToMCPTools, leaveJourneyTool, serveToAgent } from '../../dist/index.js';
import { converse, POLICIES } from '../support/conversation.mjs';
import { assertFresh, assertNoUndefined, assertWarned, fail, noop, spoil, start, startWired } from '../support/sessions.mjs';

/** Fires the only action through a port, and returns what did_it_work says once it has settled. */
async function outcomeOf(go) {
  const { session } = start({ go: { does: 'Go' } });
  session.registerActions('home', { handlers: { go } });
  const port = serveToAgent(session);
  const { transitionId } = port.call('app.do_action', { action: 'go' });
  await port.whenSettled(transitionId);
  return port.call('app.did_it_work', { transitionId });
}

describe('a port', () => {
  test('has four methods, of which only whenSettled gives a promise', async () => {
    const port = serveToAgent(startWired({ go: { does: 'Go' } }).session);
    assert.deepEqual(Reflect.ownKeys(port), ['tools', 'call', 'whenSettled', 'settledAnswer']);
    const { transitionId } = port.call('app.do_action', { action: 'go' });
    assert.equal(port.settledAnswer(transitionId), undefined);
    assert.equal((await port.whenSettled(transitionId)).effectStatus, 'performed');
    assert.equal(port.settledAnswer(transitionId).effectStatus, 'performed');
    assert.throws(() => port.whenSettled('other'), /other/);
    assert.throws(() => port.settledAnswer('other'), /other/);
  });

  test('needs a session, and options of the right type', () => {
    assert.throws(() => serveToAgent({}), { name: 'TypeError', message: /createSession/ });
    assert.throws(() => serveToAgent(start().session, { compact: 'yes' }), { name: 'TypeError', message: /"compact"/ });
  });

  test('warns once when its source escapes enforced approval', () => {
    const { session, warnings } = start({}, { requireHumanApproval: true });
    serveToAgent(session);
    assert.deepEqual(warnings, []);
    serveToAgent(session, { source: 'system' }).call('app.whats_here');
    assertWarned(warnings, ['requireHumanApproval', '"system"', 'unapproved', '"agent"']);
    const unenforced = start();
    serveToAgent(unenforced.session, { source: 'system' });
    assert.deepEqual(unenforced.warnings, []);
  });

  test('answers whatever it is called with', () => {
    const port = serveToAgent(startWired({ go: { does: 'Go' } }).session);
    for (const args of [undefined, null, 5, 'go', [], noop, Symbol('go'), { action: Symbol('go') }, { action: ['go'] }]) {
      assert.equal(port.call('app.do_action', args).reason, 'ACTION_REQUIRED');
    }
    for (const name of [undefined, 5, ['app.why'], Symbol('why')]) assert.equal(port.call(name).reason, 'UNKNOWN_TOOL');
  });

  test('refuses an input that is nested too deep', () => {
    const { session } = startWired({ go: { does: 'Go' } });
    const input = Array.from({ length: 300 }).reduce((inner) => ({ inner }), {});
    assert.equal(serveToAgent(session).call('app.do_action', { action: 'go', input }).reason, 'PAYLOAD_INVALID');
  });

  test('gives the handler the very input', async () => {
    const { session, received } = startWired({ go: { does: 'Go' } });
    const port = serveToAgent(session);
    const inputs = [{ when: new Date(0) }, new URL('https://example.test'), new Map(), noop, 'text', 7n, null];
    for (const input of inputs) await port.whenSettled(port.call('app.do_action', { action: 'go', input }).transitionId);
    assert.equal(received.length, inputs.length);
    for (const [at, input] of inputs.entries()) assert.equal(received[at], input);
  });
});

describe('a result', () => {
  test('is plain data, which can be edited to no effect', async () => {
    for (const [seed, policy] of POLICIES.entries()) {
      const { session, port, calls } = await converse(seed, policy, {});
      const ledgers = () => structuredClone([session.transitions(), session.confirms(), session.gaps(), session.state()]);
      const looks = () => [
        port.call('shop.whats_here'),
        ...session.transitions().map(({ id }) => port.call('shop.did_it_work', { transitionId: id })),
      ];
      const before = [structuredClone(looks()), ledgers()];
      for (const { result } of calls) {
        assert.deepEqual(structuredClone(result), result);
        assertNoUndefined(result);
        spoil(result);
      }
      assert.deepEqual([looks(), ledgers()], before);
      assertFresh(port.tools);
    }
  });

  test('shares nothing with the next', () => {
    const port = serveToAgent(startWired({ go: { does: 'Go' } }).session);
    assertFresh(() => port.call('app.do_action', { action: 'go' }).settleWith);
    assertFresh(() => port.call('app.do_action', {}).actions);
  });

  test("carries the edge's own frozen expects, even with a cycle", () => {
    const input = { type: 'object', required: ['next'], properties: {} };
    input.properties.next = input;
    const { session, edge } = startWired({ go: { does: 'Go', input } }, { root: { journeys: { trip: { does: 'Trip', steps: ['go'] } } } });
    const port = serveToAgent(session);
    const { expects } = edge('home.go');
    assert.ok(Object.isFrozen(expects));
    assert.equal(port.call('app.whats_here').actions[0].expects, expects);
    assert.equal(port.call('app.journey.trip').readySteps[0].expects, expects);
    assert.equal(port.call('app.do_action', { action: 'go', input: {} }).expects, expects);
  });

  test('can be cloned whatever the app hands over', async () => {
    const odd = () => ({ id: 12n, tag: Symbol('tag'), run: noop, later: Promise.resolve(), error: new Error('x') });
    const { data } = structuredClone(await outcomeOf(odd));
    assert.equal(data.id, '12');

    const { session } = start({ go: { does: 'Go', confirm: true } }, { requireHumanApproval: true });
    session.registerActions('home', { handlers: { go: noop }, holds: { go: odd } });
    const port = serveToAgent(session);
    assert.equal(structuredClone(port.call('app.whats_here')).actions[0].holds.id, '12');
    assert.equal(structuredClone(port.call('app.do_action', { action: 'go', input: odd() })).judgment, 'needs-confirm');
  });

  test('gives an error as JavaScript would print it, cut to 200 code units', async () => {
    const errorOf = async (thrown) => (await outcomeOf(() => Promise.reject(thrown))).error;
    assert.equal(await errorOf(new RangeError('too far')), 'RangeError: too far');
    assert.equal(await errorOf({ code: 4 }), '[object Object]');
    assert.equal(await errorOf(null), 'null');
    assert.equal(await errorOf(Object.assign(new Error('x'), { reason: 'R', explanation: 'Sold out' })), 'Sold out');
    assert.equal(await errorOf('😀'.repeat(100)), '😀'.repeat(100));
    assert.equal(await errorOf('😀'.repeat(101)), `${'😀'.repeat(100)}…`);
    const placeholder = await errorOf(Object.create(null));
    assert.match(placeholder, /^(?!\[object).+/);
    assert.equal(await errorOf({ toString: fail }), placeholder);
  });
});

describe('one tool per action', () => {
  const toolsOf = (input, options) => {
    const { graph, session } = start({ go: { does: 'Go', input } });
    const tools = edgesToMCPTools(graph.spec, session.available().edges, options);
    assert.deepEqual(tools, session.toMCPTools(options));
    return { schema: tools[0].inputSchema, expects: session.available().edges[0].expects };
  };

  test('a Zod object is converted as it is for expects', () => {
    const { schema, expects } = toolsOf(z.object({ title: z.string(), copies: z.number().optional() }));
    assert.deepEqual(schema, expects);
    assert.deepEqual([schema.type, schema.properties.title, schema.required], ['object', { type: 'string' }, ['title']]);
  });

  test('a Zod schema of anything else is wrapped', () => {
    for (const input of [z.string(), z.enum(['a', 'b']), z.array(z.number())]) {
      const { schema, expects } = toolsOf(input);
      assert.deepEqual(schema, { type: 'object', properties: { input: expects }, required: ['input'], additionalProperties: false });
    }
  });

  test('a Zod choice between objects gains a type', () => {
    const { schema, expects } = toolsOf(
      z.discriminatedUnion('by', [z.object({ by: z.literal('card') }), z.object({ by: z.literal('cash') })]),
    );
    assert.deepEqual(schema, { ...expects, type: 'object' });
  });

  test('an action with no input takes no arguments', () => {
    for (const input of [undefined, 'none'])
      assert.deepEqual(toolsOf(input).schema, { type: 'object', properties: {}, additionalProperties: false });
  });

  test('a validator that cannot be described throws, unless loss is allowed', () => {
    assert.throws(() => toolsOf({ parse: noop }), /"home\.go".*parseable.*lossySchemas/);
    assert.deepEqual(toolsOf({ parse: noop }, { lossySchemas: true }).schema, { type: 'object' });
  });

  test('each call gives copies that can be edited', () => {
    const { graph, session } = start({
      a: { does: 'A', input: z.object({}) },
      b: { does: 'B', input: { type: 'object', properties: {} } },
    });
    const { edges } = session.available();
    for (const read of [() => session.toMCPTools(), () => edgesToMCPTools(graph.spec, edges)]) {
      assertFresh(read);
      for (const { inputSchema } of read()) assert.ok(!Object.isFrozen(inputSchema) && !Object.isFrozen(inputSchema.properties));
    }
    assertFresh(() => leaveJourneyTool(graph.spec, 'buy'));
  });

  test('a name is escaped by code unit', () => {
    assert.equal(leaveJourneyTool({ id: '😀\ud800' }, 'buy').name, '_enc__ud83d_ude00_ud800.leave-journey');
  });
});
