// The MCP server, as the official SDK's client sees it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { build } from 'esbuild';
import * as main from '../../dist/index.js';
import { mcpServer } from '../../dist/mcp.js';
import { noop, start, startWired } from '../support/sessions.mjs';

/** A wait that no test outlasts. */
const PATIENT = { settleWithinMs: Infinity };

async function connect(t, session, options) {
  const server = mcpServer(session, options);
  const client = new Client({ name: 'test', version: '1' });
  const notifications = [];
  client.fallbackNotificationHandler = async ({ method }) => void notifications.push(method);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  t.after(() => client.close());
  const raw = (name, args) => client.callTool({ name: `app.${name}`, arguments: args });
  const call = async (name, args) => {
    const { content, ...rest } = await raw(name, args);
    assert.deepEqual(rest, {});
    return JSON.parse(content[0].text);
  };
  return { client, notifications, raw, call };
}

function withHandler(action, go, options) {
  const { session } = start({ go: { does: 'Go', ...action } }, options);
  session.registerActions('home', { handlers: { go: () => go(session) } });
  return session;
}

const nextTimer = () => new Promise((resolve) => setTimeout(resolve));

test('only the MCP entry point imports the SDK', async () => {
  const root = new URL('../../../', import.meta.url);
  const { exports } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
  const importers = [];
  for (const [entry, target] of Object.entries(exports)) {
    const file = target.default ?? target;
    if (!file.endsWith('.js')) continue;
    const entryPoints = [fileURLToPath(new URL(file, root))];
    const { outputFiles } = await build({ entryPoints, bundle: true, write: false, packages: 'external', format: 'esm', platform: 'node' });
    if (outputFiles[0].text.includes('@modelcontextprotocol/')) importers.push(entry);
  }
  assert.deepEqual(importers, ['./mcp']);
  assert.equal('mcpServer' in main, false);
});

test("it is the SDK's own server, unconnected, and named after the graph", async (t) => {
  const { session } = start();
  const server = mcpServer(session);
  assert.ok(server instanceof Server);
  assert.equal(server.transport, undefined);
  const { client } = await connect(t, session);
  assert.deepEqual([client.getServerVersion(), client.getServerCapabilities()], [{ name: 'app', version: '0.1.0' }, { tools: {} }]);
  const named = await connect(t, session, { name: 'till', version: '2.0.0' });
  assert.deepEqual(named.client.getServerVersion(), { name: 'till', version: '2.0.0' });
});

test("it lists the port's tools, which never change", async (t) => {
  for (const options of [{}, { journeyTools: 'single', toolNames: 'portable', reportGap: true, compact: true }]) {
    const { session } = startWired({ go: { does: 'Go' } });
    const { client, notifications } = await connect(t, session, options);
    const { tools } = await client.listTools();
    const own = main.serveToAgent(session, options).tools();
    for (const { input } of own.map(({ inputSchema }) => inputSchema.properties)) {
      if (input && options.compact)
        Object.assign(input, { type: 'string', description: `${input.description}: text as it is, and any other value as JSON` });
    }
    assert.deepEqual(
      tools.map(({ annotations, ...tool }) => tool),
      own,
    );
    for (const { name, annotations } of tools) assert.equal(annotations.readOnlyHint, /whats_here|why|did_it_work/.test(name));
    session.registerAction('home', 'more', { does: 'More' });
    session.sync('away');
    assert.deepEqual([await client.listTools(), notifications], [{ tools }, []]);
  }
});

test("a call gives the port's result as compact JSON, and its arguments are not validated", async (t) => {
  const { session } = startWired({ go: { does: 'Go' } });
  const { raw } = await connect(t, session);
  const args = { sinceVersion: 'soon', extra: 1 };
  const text = JSON.stringify(main.serveToAgent(session).call('app.whats_here', args));
  assert.deepEqual(await raw('whats_here', args), { content: [{ type: 'text', text }] });
});

test('a refusal or a pause is no error, and waits for nobody', async (t) => {
  const { session } = startWired({ pay: { does: 'Pay', confirm: true } }, { requireHumanApproval: true });
  const { call } = await connect(t, session, PATIENT);
  assert.equal((await call('do_action')).reason, 'ACTION_REQUIRED');
  const { judgment, askId } = await call('do_action', { action: 'pay' });
  assert.equal(judgment, 'needs-confirm');
  assert.equal((await call('did_it_work', { transitionId: askId })).judgment, 'awaiting-human');
});

test('an unknown tool and a result that is not JSON are errors, and the server goes on', async (t) => {
  const input = { type: 'object', properties: {} };
  input.properties.next = input;
  const { client, raw, call } = await connect(t, startWired({ go: { does: 'Go', input } }).session);
  const unknown = await raw('other');
  assert.deepEqual([unknown.isError, JSON.parse(unknown.content[0].text).reason], [true, 'UNKNOWN_TOOL']);
  const cyclic = await raw('whats_here');
  assert.equal(cyclic.isError, true);
  assert.match(cyclic.content[0].text, /app\.whats_here.*circular/);
  assert.equal((await client.listTools()).tools.length, 4);
  assert.equal((await call('why', { key: 'n' })).ok, true);
});

test('a settlement is folded into the answer, and the timer is cancelled', async (t) => {
  const session = withHandler({ writes: ['n'] }, async (session) => {
    await nextTimer();
    session.updateState({ n: 1 });
    return { id: 7n };
  });
  const { call } = await connect(t, session, PATIENT);
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  const before = timers();
  const { transitionId, ...result } = await call('do_action', { action: 'go' });
  assert.equal(timers(), before);
  const facts = main.serveToAgent(session).settledAnswer(transitionId);
  assert.deepEqual(result, { ok: true, did: 'home.go', youAreOn: 'home', version: session.version, ...facts });
  assert.equal(result.effectStatus, 'performed');
});

test('the fold has what a handler returned just after its report', async (t) => {
  const finish = (session) => session.updateState({ n: 1 }) && 'saved';
  for (const go of [finish, async (session) => finish(session), (session) => nextTimer().then(() => finish(session))]) {
    const { call } = await connect(t, withHandler({ writes: ['n'] }, go), PATIENT);
    assert.equal((await call('do_action', { action: 'go' })).data, 'saved');
  }
});

test('the fold gives the frame and the position as they are afterwards', async (t) => {
  const options = { home: { areas: { side: {} } }, root: { journeys: { trip: { does: 'Trip', steps: ['go'] } } } };
  const session = withHandler({ writes: ['n'], goTo: 'away' }, (session) => void session.updateState({ n: 1 }), options);
  session.observeFocus('home.side');
  const { call } = await connect(t, session, PATIENT);
  assert.equal((await call('journey.trip')).lookingAt, 'home.side');
  const { frame, judgment, youAreOn, lookingAt, readySteps, awaitingState } = await call('journey.trip', { step: 'go' });
  assert.deepEqual([frame, judgment, youAreOn], ['completed', 'done', 'away']);
  assert.deepEqual([lookingAt, readySteps, awaitingState], [undefined, undefined, undefined]);
});

test('with no wait, what settles in microtasks is folded and what needs a timer is not', async (t) => {
  const fire = async (go) => (await connect(t, withHandler({}, go), { settleWithinMs: 0 })).call('do_action', { action: 'go' });
  const quick = await fire(async () => ({ id: await 7n }));
  assert.deepEqual([quick.effectStatus, quick.data, quick.settleWith], ['performed', { id: '7' }, undefined]);
  const slow = await fire(nextTimer);
  assert.deepEqual([slow.ok, slow.effectStatus, slow.settleWith.tool], [true, 'pending', 'app.did_it_work']);
});

test('a fire whose id is also an ask is sent as it was', async (t) => {
  const { session } = start({ pay: { does: 'Pay' } }, { root: { actions: { ask: { does: 'Ask', on: ['home'] } } } });
  session.registerHandlers({ group: 'app', handlers: { ask: noop } });
  const { askId } = session.confirmAsk('home.pay');
  const { call } = await connect(t, session, PATIENT);
  const { transitionId, effectStatus } = await call('do_action', { action: 'ask' });
  assert.deepEqual([transitionId, effectStatus], [askId, 'pending']);
});

test('a call whose session ends while it waits still gives its transitionId', async (t) => {
  const session = withHandler({}, (own) => new Promise(() => setTimeout(() => own.dispose())));
  const { call } = await connect(t, session, PATIENT);
  assert.match((await call('do_action', { action: 'go' })).transitionId, /go/);
});
