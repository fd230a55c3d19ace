import { describe, test } from 'node:test';
import { click, gives, type, useStage } from '../support/stage.mjs';

const show = useStage();
const ONCE = { concurrency: { mode: 'once' } };
const CHECKOUT = `<form id="form" onsubmit="app.orders++; return false"><input id="coupon"><button id="order"><b>Order</b></button></form>`;

describe("one action is no way round another's gate", () => {
  /** Runs in the page. */
  function start([gate, locator, actuation, binding]) {
    app.orders = 0;
    app.input = actuation === 'type' ? 'SAVE5' : undefined;
    const order = app.control('Order', gate);
    app.run({ order, other: app.bound(locator, actuation, { binding }) }, { session: { state: { ready: false } } });
  }
  const ENTER = ['#coupon', 'type', { submitKey: 'Enter' }];
  const attempt = "app.act('other', app.input).then((result) => [result, app.orders])";

  for (const [what, body, ...map] of [
    ['Enter in the coupon field of an order that needs a yes', CHECKOUT, { confirm: true }, ...ENTER],
    ['Enter in the coupon field of an order that runs once', CHECKOUT, ONCE, ...ENTER],
    ['that Enter when the order is not on offer', CHECKOUT, { confirm: true, when: { ready: { eq: true } } }, ...ENTER],
    ['a bare press there', CHECKOUT, { confirm: true }, '#coupon', 'press'],
    [
      'that Enter when the button is outside its form',
      `${CHECKOUT.replace(/<button.*button>/, '')}<button form="form">Order</button>`,
      ONCE,
      ...ENTER,
    ],
    ['a second locator for the button', CHECKOUT, { confirm: true }, '#order', 'click'],
    ['a click on a part of the button', CHECKOUT, { confirm: true }, 'b', 'click'],
    ["a click on the button's label", `${CHECKOUT}<label for="order">Next</label>`, { confirm: true }, 'label', 'click'],
  ]) {
    test(`${what} is refused`, async (t) => {
      const page = await show(t, body);
      await page.evaluate(start, map);
      await gives(page, attempt, ['ELEMENT_GUARDED', 0]);
    });
  }

  test('nor is Enter as a key chord, while the focus is in the coupon field', async (t) => {
    const page = await show(t, CHECKOUT);
    await page.evaluate(start, [{ confirm: true }, '#coupon', undefined, { kind: 'keychord', chord: 'Enter' }]);
    await page.focus('#coupon');
    await gives(page, attempt, ['ELEMENT_GUARDED', 0]);
  });

  test('typing a line break there submits nothing', async (t) => {
    const page = await show(t, CHECKOUT);
    await page.evaluate(start, [{ confirm: true }, '#coupon', 'type']);
    await gives(page, "app.act('other', 'SAVE5\\n').then((result) => [result, coupon.value, app.orders])", ['PAYLOAD_UNUSABLE', '', 0]);
  });

  test('the same Enter is allowed if the order has no gate', async (t) => {
    const page = await show(t, CHECKOUT);
    await page.evaluate(start, [{}, ...ENTER]);
    await page.evaluate(() => app.on(form, 'submit', () => app.render('Ordered')));
    await gives(page, attempt, ['performed', 1]);
  });
});

describe('an order that runs once, and is confirmed too late', () => {
  async function checkout(t) {
    const page = await show(t, CHECKOUT);
    await page.evaluate((once) => {
      app.orders = 0;
      const order = app.control('Order', { ...once, verifyPage: { target: { selector: 'p' }, text: 'Thank you' }, verifyWithinMs: 20 });
      app.run({ order }, { root: { pageState: { notes: { count: { selector: 'p' } } } } });
    }, ONCE);
    return page;
  }

  test('is not placed again, before or after the confirmation', async (t) => {
    const page = await checkout(t);
    await gives(page, "app.act('order').then((result) => [result, app.settlement.error.waitedMs >= 20])", ['VERIFY_FAILED', true]);
    await gives(page, "app.act('order')", 'DUPLICATE_EXECUTION');
    await gives(page, "(app.render('Thank you'), app.act('order'))", 'DUPLICATE_EXECUTION');
    await gives(page, 'app.orders', 1);
  });

  test('is not placed again by an agent after a person', async (t) => {
    const page = await checkout(t);
    await click(page, '#order');
    await gives(page, "app.settled().then(() => app.act('order')).then((result) => [result, app.orders])", ['DUPLICATE_EXECUTION', 1]);
  });

  test('can be tried again if the driver never reached its button', async (t) => {
    const page = await checkout(t);
    await gives(page, "(order.disabled = true, app.act('order'))", 'ELEMENT_DISABLED');
    await gives(page, "(order.disabled = false, app.act('order').then(() => app.orders))", 1);
  });
});

describe('who acted', () => {
  test('nothing that the driver sets off is recorded for a person, even when every event is trusted', async (t) => {
    const page = await show(
      t,
      '<label id="label"><input id="box" type="checkbox">Gift</label><div id="note" contenteditable></div><input id="town">',
    );
    await page.evaluate(() => {
      const actions = {
        label: app.bound('#label'),
        box: app.bound('#box', 'select'),
        note: app.bound('#note', 'type'),
        town: app.bound('#town', 'type'),
      };
      app.run(actions, { watch: { trust: () => true } });
      app.session.sense('home.box', Footfall.contextful.sense(label));
    });
    await page.evaluate("app.act('label').then(() => app.act('note', 'Hi')).then(() => app.act('town', 'Paris'))");
    await page.keyboard.press('Tab');
    await gives(page, '[box.checked, note.textContent, town.value]', [true, 'Hi', 'Paris']);
    await gives(page, 'app.rows()', ['agent home.label', 'agent home.note', 'agent home.town']);
  });

  test("a wrapped handler that is called after a driven fire is nobody's until a person is back", async (t) => {
    const page = await show(t, '<button>Go</button><p>Elsewhere</p>');
    await page.evaluate(async () => {
      app.run({ go: app.control('Go'), save: { does: 'Save' } });
      app.save = Footfall.contextful(() => {});
      app.session.registerActions('home', { handlers: { save: app.save } });
      await app.act('go');
      document.querySelector('p').dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
      app.save();
    });
    await click(page, 'p');
    await gives(page, '(app.save(), app.rows())', ['agent home.go', 'unknown home.save', 'user home.save']);
  });

  test("a person's typing that waits to be recorded goes in before an agent's fire", async (t) => {
    const page = await show(t, '<input><button>Go</button>');
    await page.evaluate(() => {
      app.run(
        { find: app.bound('input', 'type', { binding: { capture: true } }), go: app.control('Go') },
        { watch: { cadence: { debounceMs: 60_000 } } },
      );
    });
    await type(page, 'input', 'tea');
    await gives(page, "app.act('go').then(() => [app.rows(), app.payloads()[0]])", [['user home.find', 'agent home.go'], 'tea']);
  });
});
