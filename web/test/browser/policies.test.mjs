// A person's real gestures, in a session whose policies are written for an agent.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useChromium } from '../support/pages.mjs';

const { openApp } = useChromium();

const rows = (page) => page.evaluate(() => app.rows());

describe('enforced freshness', () => {
  for (const response of ['refuse', 'require-ack']) {
    test(`under "${response}", a click cites a current offer, while the agent's older one is refused`, async (t) => {
      const page = await openApp(t, '<button>Pay</button>');
      const older = await page.evaluate(async (response) => {
        const session = { state: { total: 1 }, freshness: { readChanges: response, positionChanges: response } };
        app.start({ pay: app.control('Pay', { reads: ['total'] }) }, { session });
        const { offerId } = app.session.available().edges[0].offerRef;
        app.session.registerActions('home', { handlers: { pay() {} } });
        await Promise.resolve();
        app.session.updateState({ total: 2 }, { stimulus: 'push' });
        return offerId;
      }, response);
      await page.click('button');
      assert.deepEqual(await rows(page), ['user home.pay']);
      const cited = await page.evaluate(() => app.session.offerFor(app.fires()[0].offerId));
      assert.deepEqual([cited.actionId, cited.stateVersion, cited.structureVersion], ['home.pay', 1, 1]);
      const { reason } = await page.evaluate((offerId) => app.session.fire('home.pay', { source: 'agent', offerId }), older);
      assert.equal(reason, response === 'refuse' ? 'WORLD_MOVED' : 'ACKNOWLEDGEMENT_REQUIRED');
    });
  }

  test('a declared control cites an offer too, for an action that is mounted later', async (t) => {
    const page = await openApp(t, '<div>Tip</div>');
    await page.evaluate(() => {
      app.start({});
      app.watch.attach({ edge: 'home.tip', element: document.querySelector('div'), value: () => 5 });
      app.session.registerAction('home', 'tip', { does: 'Tip', freshness: { positionChanges: 'refuse' } });
    });
    await page.click('div');
    assert.deepEqual(await rows(page), ['user home.tip']);
    assert.equal(await page.evaluate(() => app.session.offerStanding(app.fires()[0].offerId)), 'retained');
  });

  test('where nothing is enforced, a click cites nothing', async (t) => {
    const page = await openApp(t, '<button>Pay</button>');
    await page.evaluate(() => app.start({ pay: app.control('Pay') }));
    await page.click('button');
    assert.equal(await page.evaluate(() => 'offerId' in app.fires()[0]), false);
  });
});

describe('an action that may be done once', () => {
  /** Opens a page whose button pays, with a handler for the agent. `action` adds to the declaration. */
  async function openShop(t, scope, action) {
    const page = await openApp(t, '<button>Pay</button>');
    await page.evaluate(
      ([scope, action]) => {
        app.start({ pay: app.control('Pay', { concurrency: { mode: 'once', scope }, ...action }) }, { session: { state: { due: 0 } } });
        app.session.registerActions('home', { handlers: { pay() {} } });
      },
      [scope, action],
    );
    return page;
  }

  const declare = (page, payload) =>
    page.evaluate(
      (payload) => void app.watch.attach({ edge: 'home.pay', element: document.querySelector('button'), value: () => payload }),
      payload,
    );
  const agentPays = (page, payload) => page.evaluate((payload) => app.session.fire('home.pay', { payload }).reason ?? 'accepted', payload);
  const takesValue = { input: { type: 'object' } };

  test("a recorded click is the one time, and the agent's refusal points to it", async (t) => {
    const page = await openShop(t, 'action');
    await page.click('button');
    const [refused, id] = await page.evaluate(() => [app.session.fire('home.pay'), app.fires()[0].id]);
    assert.deepEqual([refused.reason, refused.priorTransitionId], ['DUPLICATE_EXECUTION', id]);
    assert.deepEqual(await rows(page), ['user home.pay']);
  });

  for (const [scope, other] of [
    ['action', 'DUPLICATE_EXECUTION'],
    ['payload', 'accepted'],
  ]) {
    test(`with scope ${scope}, a click whose row was refused still counts`, async (t) => {
      const page = await openShop(t, scope, { when: { due: { gt: 0 } } });
      await declare(page, { cents: 5 });
      await page.click('button');
      assert.deepEqual(await page.evaluate(() => [app.reported('reported')[0].result.reason, app.rows()]), ['GUARD_FAILED', []]);
      await page.evaluate(() => app.session.updateState({ due: 5 }, { stimulus: 'push' }));
      assert.deepEqual([await agentPays(page, { cents: 5 }), await agentPays(page, { cents: 6 })], ['DUPLICATE_EXECUTION', other]);
    });

    test(`with scope ${scope}, a click that is unwatched for want of a value collides with every payload`, async (t) => {
      const page = await openShop(t, scope, takesValue);
      assert.equal(await page.evaluate(() => app.watch.coverage().edges[0].blocked), 'payload');
      await page.click('button');
      for (const payload of [{}, { cents: 5 }]) assert.equal(await agentPays(page, payload), 'DUPLICATE_EXECUTION');
      assert.deepEqual(await rows(page), []);
    });
  }

  test('a click on a control that is declared without a getter collides with every payload', async (t) => {
    const page = await openShop(t, 'payload', takesValue);
    await page.evaluate(() => void app.watch.attach({ edge: 'home.pay', element: document.querySelector('button') }));
    await page.click('button');
    assert.equal(await agentPays(page, { cents: 5 }), 'DUPLICATE_EXECUTION');
  });

  test('a click whose getter throws collides with every payload', async (t) => {
    const page = await openShop(t, 'payload', takesValue);
    await page.evaluate(
      () => void app.watch.attach({ edge: 'home.pay', element: document.querySelector('button'), value: () => JSON.parse('{') }),
    );
    await page.click('button');
    assert.equal(await agentPays(page, { cents: 5 }), 'DUPLICATE_EXECUTION');
  });

  test('after an unrecorded click, only a later act of the person reopens the action', async (t) => {
    const page = await openShop(t, 'action', takesValue);
    const personActs = () => page.evaluate(() => app.session.updateState({ due: 5 }, { principal: 'user' }));
    await personActs();
    await page.click('button');
    assert.equal(await agentPays(page, {}), 'DUPLICATE_EXECUTION');
    await personActs();
    assert.equal(await agentPays(page, {}), 'accepted');
  });

  test("a script's click leaves no receipt", async (t) => {
    const page = await openShop(t, 'payload', takesValue);
    await page.evaluate(() => document.querySelector('button').click());
    assert.equal(await agentPays(page, {}), 'accepted');
  });
});
