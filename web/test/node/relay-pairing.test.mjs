import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, test } from 'node:test';
import WebSocket, { WebSocketServer } from 'ws';
import { connectRelay } from '../../dist/relay.js';
import { relayClient } from '../../dist/relay-client.js';
import { eventually, startRelay } from '../support/relay.mjs';
import { assertServes, ORIGIN, openSession, openTab } from '../support/relay-tabs.mjs';
import { assertWarned, startWired } from '../support/sessions.mjs';

async function openSocket({ url }, origin) {
  const socket = new WebSocket(url, { origin });
  await once(socket, 'open');
  return socket;
}

/** Listens on a free port with something that is not the relay. */
async function openImpostor(t, onConnection) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', onConnection);
  t.after(() => server.close());
  await once(server, 'listening');
  const { port } = server.address();
  return { port, url: `ws://127.0.0.1:${port}`, close: () => new Promise((closed) => server.close(closed)) };
}

describe('pairing', { concurrency: 2 }, () => {
  test('a connection that does not pair is closed, the oldest first when there are many', async (t) => {
    const relay = await startRelay(t);
    const closes = [];
    for (let n = 0; n < 20; n++) {
      const stream = connect(relay.port, '127.0.0.1').resume();
      await once(stream, 'connect');
      closes.push(once(stream, 'close'));
    }
    await Promise.all(closes.slice(0, 4));
    const tab = await openTab(t, relay);
    await Promise.all([...closes, once(await openSocket(relay, ORIGIN), 'close')]);
    assert.deepEqual(tab.states, ['connecting', 'connected']);
  });

  test('a wrong token is reported once, however often it is tried', async (t) => {
    const relay = await startRelay(t);
    const { statuses, warnings } = await openSession(t, { ...relay, token: 'wrong' });
    let sockets = 0;
    const tab = await openTab(t, { ...relay, token: 'wrong' }, { openSocket: (url) => ++sockets && new globalThis.WebSocket(url) });
    tab.resume();
    await eventually(() => sockets > 3);
    assert.deepEqual((await relay.call('list_tabs')).tabs, []);
    await assertServes(t, relay);
    assert.deepEqual(tab.states, ['connecting', 'refused']);
    assertWarned(warnings, ['pairing token', 'npx --no footfall token']);
    assert.deepEqual(
      statuses.map(({ state }) => state),
      ['connecting', 'refused'],
    );
  });

  test('admits only loopback, extensions and the given origins', async (t) => {
    const relay = await startRelay(t, { args: ['--allow-origin', 'https://App.example/', '--allow-origin', 'https://two.example'] });
    for (const origin of [
      undefined,
      'null',
      'https://other.example',
      'http://app.example',
      'http://localhost.example',
      'http://127.0.0.1.example',
    ]) {
      await assert.rejects(openSocket(relay, origin), /403/, origin);
    }
    for (const origin of ['https://app.example', 'https://two.example', 'http://[::1]:8080', 'chrome-extension://abcdef']) {
      const tab = await openTab(t, relay, { openSocket: (url) => new WebSocket(url, { origin }) });
      assert.equal((await relay.call('whats_here', { tab: tab.id })).ok, true);
    }
    assert.match(await relay.logged(/other\.example.*\n/), /other\.example.*--allow-origin/);
  });

  test('a message that is too large, malformed or from another version closes only its own connection', async (t) => {
    const relay = await startRelay(t);
    const hello = (protocol) => JSON.stringify({ type: 'hello', protocol, nonce: 'any', token: relay.token });
    const huge = 'x'.repeat(11e6);
    for (const [messages, code] of [
      [[huge], 1009],
      [[hello(2), huge], 1009],
      [[hello(2), '{"type":"join"}'], 4001],
      [['{'], 4003],
      [['null'], 4003],
      [['['.repeat(1e5) + ']'.repeat(1e5)], 4003],
      [[hello(1)], 4002],
    ]) {
      const socket = await openSocket(relay, ORIGIN);
      for (const message of messages) socket.send(message);
      assert.equal((await once(socket, 'close'))[0], code);
    }
    assert.match((await relay.call('whats_here')).howToAct, /different versions/);
    await assertServes(t, relay);
  });

  test('a page says so when the relay is of the first protocol', async (t) => {
    const { url } = await openImpostor(t, (socket) => socket.once('message', () => socket.close(4003)));
    const { warnings } = await openSession(t, { url, token: 'mine' });
    assertWarned(warnings, ['different versions']);
  });

  for (const [program, answer] of [
    ['says something else', (socket) => socket.send('Welcome')],
    ['closes as another version would', (socket) => socket.close(4002)],
  ]) {
    test(`a tab connects once the relay has the port of a program that ${program}`, async (t) => {
      const { port, url, close } = await openImpostor(t, (socket) => socket.once('message', () => answer(socket)));
      const tab = await openTab(t, { url, token: 'mine' });
      assert.deepEqual(tab.states, ['connecting', 'refused']);
      await close();
      const relay = await startRelay(t, { port, env: { FOOTFALL_TOKEN: 'mine' } });
      await eventually(() => tab.states.at(-1) === 'connected');
      assert.equal((await relay.call('whats_here')).ok, true);
    });
  }

  test('a program on the port learns nothing, even if it passes messages on to the real relay', async (t) => {
    const relay = await startRelay(t);
    const heard = [];
    const impostor = await openImpostor(t, (socket) =>
      socket.on('message', async (data) => {
        heard.push(JSON.parse(data));
        const real = await openSocket(relay, ORIGIN);
        real.on('message', (answer) => socket.send(String(answer))).send(String(data));
      }),
    );
    const tab = await openTab(t, { ...relay, url: impostor.url });
    assert.deepEqual(tab.states, ['connecting', 'refused']);
    tab.stop();
    const other = await startRelay(t, { port: impostor.port, state: relay.state });
    assert.equal((await other.call('list_tabs')).reason, 'PORT_UNAVAILABLE');
    for (const message of heard) assert.deepEqual(Object.keys(message), ['type', 'protocol', 'nonce']);
    assert.ok(heard.length >= 3);
    assert.equal(new Set(heard.map(({ nonce }) => nonce)).size, heard.length);
    assert.deepEqual((await relay.call('list_tabs')).tabs, []);
  });

  test('a page gives up on a program that says nothing, and tries again', async (t) => {
    const hellos = [];
    const impostor = await openImpostor(t, (socket) => socket.on('message', (data) => hellos.push(data)));
    const tab = await openTab(t, { token: 'any', url: impostor.url });
    await eventually(() => hellos.length > 1);
    assert.equal(tab.states.at(-1), 'waiting');
  });

  test('a relay that has just started waits for a page that is about to try again', async (t) => {
    const relay = await startRelay(t);
    const look = relay.call('whats_here');
    await relay.call('list_tabs');
    await openTab(t, relay);
    assert.equal((await look).ok, true);
  });

  test('what passes between a tab and the relay cannot be read or replayed', async (t) => {
    const relay = await startRelay(t);
    const [sent, received] = [[], []];
    let socket;
    function recorded(url) {
      socket = new globalThis.WebSocket(url).on('message', (data) => received.push(data));
      const send = socket.send.bind(socket);
      return Object.assign(socket, { send: (data) => send(data, sent.push(data) && undefined) });
    }
    const tab = await openTab(t, relay, { openSocket: recorded });
    await relay.call('do_action', { action: 'purchase' });
    const all = [...sent, ...received].map((data) => Buffer.from(data).toString()).join();
    for (const secret of [relay.token, ORIGIN, 'purchase']) assert.ok(!all.includes(secret), secret);

    const again = await openSocket(relay, ORIGIN);
    for (const data of sent.slice(0, 2)) again.send(data);
    assert.equal((await once(again, 'close'))[0], 4001);
    socket.onmessage({ data: received.at(-1) });
    assert.deepEqual([tab.calls, tab.states.at(-1)], [['do_action'], 'waiting']);
  });

  test('connectRelay names what is wrong with its arguments', () => {
    const { session } = startWired({ look: { does: 'Look' } });
    assert.throws(() => connectRelay(session), /needs its pairing token/);
    assert.throws(() => connectRelay(undefined, {}), /needs a session/);
    for (const url of ['7423', 'http://127.0.0.1:1', 'ws://relay.invalid']) {
      const openSocket = () => assert.fail('it must not connect');
      assert.throws(() => relayClient({ url, token: 'mine', openSocket }), /not a WebSocket address on this machine/);
    }
  });

  test('a tab finds a restarted relay by itself, and keeps its id', async (t) => {
    const first = await startRelay(t);
    const tab = await openTab(t, first);
    const { id } = tab;
    await first.client.close();
    const second = await startRelay(t, { port: first.port, state: first.state });
    await eventually(() => tab.states.length > 3);
    assert.deepEqual(tab.states, ['connecting', 'connected', 'waiting', 'connected']);
    assert.equal((await second.call('whats_here', { tab: id })).ok, true);
  });
});
