import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, eventually, freshState, startRelay } from '../support/relay.mjs';
import { assertServes, openTab } from '../support/relay-tabs.mjs';

/** Runs the command with its stdin closed. */
function run(args, env) {
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ).stdin.end();
  });
}

describe('the command', () => {
  test('gives help, and names the fix for a wrong argument', async (t) => {
    const { env } = freshState(t);
    assert.match((await run(['--help'], env)).stdout, /relay .*\n.*token /);
    assert.match((await run(['relay', '--help'], env)).stdout, /--allow-origin ORIGIN/);
    for (const [args, message] of [
      [['toString'], /no command "toString".*relay/],
      [['relay', '--port', '70000'], /--port must be a number/],
      [['relay', '--port', '0', '--prot'], /--prot.*Usage/s],
      [['relay', '--port', '0', '--allow-origin', 'https://*.example.com'], /no path or wildcard/],
      [['relay', '--port', '0', '--allow-origin', 'https://example.com/app'], /no path or wildcard/],
    ]) {
      const { code, stdout, stderr } = await run(args, env);
      assert.deepEqual({ code, stdout }, { code: 1, stdout: '' });
      assert.match(stderr, message);
    }
  });

  test('says how to pair without logging the token, and exits when stdin closes', async (t) => {
    const { env, tokenFile } = freshState(t);
    const { code, stdout, stderr } = await run(['relay', '--port', '0'], env);
    assert.deepEqual({ code, stdout }, { code: 0, stdout: '' });
    assert.match(stderr, /To pair.*ws:\/\/127\.0\.0\.1:\d+/);
    assert.ok(stderr.includes(tokenFile));
    assert.ok(!stderr.includes((await run(['token'], env)).stdout.trim()));
  });

  test('keeps one token, for its owner only, unless FOOTFALL_TOKEN gives another', async (t) => {
    const { env, tokenFile } = freshState(t);
    const token = async (more) => (await run(['token'], { ...env, ...more })).stdout;
    const [first, second] = await Promise.all([token(), token()]);
    assert.match(first, /^\w{48}\n$/);
    assert.equal(second, first);
    assert.equal(statSync(tokenFile).mode & 0o777, 0o600);
    chmodSync(tokenFile, 0o644);
    assert.equal(await token(), first);
    assert.equal(statSync(tokenFile).mode & 0o777, 0o600);
    assert.equal(await token({ FOOTFALL_TOKEN: 'mine' }), 'mine\n');
    writeFileSync(tokenFile, '');
    assert.match((await run(['token'], env)).stderr, /is empty\. Delete the file/);
  });

  test('has one token whatever the environment, and takes those that were stored under XDG_STATE_HOME', async (t) => {
    const state = freshState(t);
    function storedEarlier(token) {
      const folder = join(state.env.HOME, token);
      mkdirSync(join(folder, 'footfall'), { recursive: true });
      writeFileSync(join(folder, 'footfall/relay-token'), `${token}\n`);
      return { XDG_STATE_HOME: folder };
    }
    assert.equal((await run(['token'], { ...state.env, ...storedEarlier('first') })).stdout, 'first\n');
    assert.equal((await run(['token'], state.env)).stdout, 'first\n');
    const env = storedEarlier('second');
    assert.equal((await run(['token'], { ...state.env, ...env })).stdout, 'first\n');
    const relay = await startRelay(t, { state, env });
    for (const token of ['first', 'second']) await assertServes(t, { ...relay, token });
  });

  test('refuses a message that is too large or malformed, under its id, and goes on', async (t) => {
    const child = spawn(process.execPath, [CLI, 'relay', '--port', '0'], { env: freshState(t).env });
    t.after(() => child.kill());
    const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
    const call = (input) =>
      `{"jsonrpc":"2.0","method":"tools/call","params":{"id":1,"name":"why","arguments":{"key":${input}}},"id":"mine"}`;
    for (const [line, id, message] of [
      [call(`"${'x'.repeat(11e6)}"`), 'mine', /over the limit/],
      [call('['.repeat(1e5) + ']'.repeat(1e5)), 'mine', /nested more than/],
      [call(`[${'{},'.repeat(1e6)}{}]`), 'mine', /holds more than/],
      [call('oops'), 'mine', /not JSON\./],
      ['{"id":7,"method":3}', 7, /not JSON-RPC/],
      ['"{[', undefined, /not JSON\./],
    ]) {
      child.stdin.write(`${line}\n`);
      const reply = JSON.parse((await replies.next()).value);
      assert.equal(reply.id, id);
      assert.match(reply.error.message, message);
    }
    child.stdin.write(`${call(JSON.stringify('\\"[,'.repeat(2e5)))}\n`);
    assert.match(JSON.parse((await replies.next()).value).result.content[0].text, /NO_TAB/);
  });

  for (const [version, options] of [
    ['2025-11-25', {}],
    ['2026-07-28', { versionNegotiation: { mode: 'auto' } }],
  ]) {
    test(`a client of ${version} lists and calls every tool, hears progress and cancels`, async (t) => {
      const { port, state, ...relay } = await startRelay(t);
      const client = new Client({ name: 'newer', version: '1' }, options);
      t.after(() => client.close());
      const args = [CLI, 'relay', '--port', port];
      await client.connect(new StdioClientTransport({ command: process.execPath, args, env: state.env, stderr: 'ignore' }));
      assert.equal(client.getNegotiatedProtocolVersion(), version);

      let cancelled = false;
      async function call(name, { wait }, { client: from, signal }) {
        if (wait) cancelled = Boolean(await once(signal, 'abort'));
        return { name, from };
      }
      const tab = await openTab(t, relay, { port: { call } });
      const { tools } = await client.listTools();
      assert.ok(tools.length > 5);
      for (const { name } of tools) {
        const answer = JSON.parse((await client.callTool({ name, arguments: {} })).content[0].text);
        if (name === 'list_tabs') assert.equal(answer.tabs[0].tab, tab.id);
        else assert.deepEqual(answer, { name, from: 'newer' });
      }
      const cancel = new AbortController();
      const atProgress = { signal: cancel.signal, onprogress: () => cancel.abort('enough') };
      await assert.rejects(client.callTool({ name: 'do_action', arguments: { wait: true } }, atProgress), /enough/);
      await eventually(() => cancelled);
    });
  }

  test('says through its tools that its port is taken, and takes it once it is free', async (t) => {
    const holder = createServer((stream) => stream.resetAndDestroy()).listen(0, '127.0.0.1');
    t.after(() => holder.close());
    await once(holder, 'listening');
    const { port } = holder.address();
    const relay = await startRelay(t, { port, env: { FOOTFALL_TOKEN: 'mine' } });
    const { reason, howToAct } = await relay.call('list_tabs');
    assert.equal(reason, 'PORT_UNAVAILABLE');
    assert.match(howToAct, new RegExp(`port ${port}: it is in use.*--port`));
    await once(holder.close(), 'close');
    assert.deepEqual((await relay.call('list_tabs')).tabs, []);
    await assertServes(t, { ...relay, url: `ws://127.0.0.1:${port}` });
  });
});
