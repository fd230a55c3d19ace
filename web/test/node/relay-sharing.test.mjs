import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { eventually, freshState, startRelay } from '../support/relay.mjs';
import { openTab } from '../support/relay-tabs.mjs';

describe('several relays', () => {
  for (const seed of [1, 2, 3]) {
    test(`three that are killed in turn lose no call silently and repeat none (seed ${seed})`, async (t) => {
      let drawn = seed * 7919;
      function random(below) {
        drawn = (drawn * 48271) % 2147483647;
        return drawn % below;
      }
      const free = createServer().listen(0, '127.0.0.1');
      await once(free, 'listening');
      const settings = { port: free.address().port, state: freshState(t) };
      await once(free.close(), 'close');
      const alive = await Promise.all(['a', 'b', 'c'].map((name) => startRelay(t, { ...settings, name })));
      const ran = [];
      async function call(_, { n }) {
        ran.push(n);
        await delay(n % 40);
        return { n };
      }
      await openTab(t, alive[0], { port: { call } });

      let count = 0;
      const answers = new Map();
      const callers = alive.map(async (relay) => {
        while (alive.includes(relay)) {
          const n = ++count;
          await relay.call('do_action', { n }).then(
            (answer) => answers.set(n, answer),
            (error) => assert.ok(!alive.includes(relay), error),
          );
        }
      });
      while (alive.length > 0) {
        for (const relay of alive)
          assert.equal(
            (
              await eventually(
                () => relay.call('why', { n: -++count }),
                ({ n }) => n,
              )
            ).n < 0,
            true,
          );
        await delay(50 + random(200));
        process.kill(alive.splice(random(alive.length), 1)[0].pid, 'SIGKILL');
      }
      await Promise.all(callers);

      assert.equal(new Set(ran).size, ran.length);
      assert.ok(answers.size > 0);
      for (const [n, answer] of answers) {
        if (ran.includes(n)) assert.deepEqual(answer, { n });
        else assert.equal(answer.reason, 'CALL_CUT_OFF');
      }
    });
  }

  test('when the one with the port exits, a call through it stops and is answered from the tab', async (t) => {
    const first = await startRelay(t);
    const second = await startRelay(t, { port: first.port, state: first.state });
    async function call(_, __, { signal }) {
      process.kill(first.pid, 'SIGKILL');
      await once(signal, 'abort');
      return { stopped: true };
    }
    await openTab(t, first, { port: { call } });
    assert.deepEqual(await second.call('do_action'), { stopped: true });
  });

  test('one with another token does not reach the tabs', async (t) => {
    const { port } = await startRelay(t);
    const other = await startRelay(t, { port, env: { FOOTFALL_TOKEN: 'other' } });
    assert.match((await other.call('list_tabs')).howToAct, /in use by a relay with another token/);
  });
});
