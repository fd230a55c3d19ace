import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { click, gives, type, useStage } from '../support/stage.mjs';

const show = useStage();

/** Runs in the page. Notes the events of these types, each as its type and its target's id. */
function logEvents(types) {
  app.log = [];
  for (const type of types.split(' ')) app.on(document, type, ({ target }) => app.log.push(`${type} ${target.id}`), true);
}

describe('the driver sends the events that a person would', () => {
  const TYPES =
    'pointerdown mousedown focus focusin blur pointerup mouseup click dblclick keydown keypress beforeinput input keyup change submit';
  const FORM = '<form id="form" onsubmit="return false"><input id="it"><button id="send">Send</button></form>';
  const typing =
    (...keys) =>
    (page) =>
      click(page, '#it').then(() => type(page, '#it', 'ab', ...keys));
  for (const [what, body, actuation, binding, payload, byHand] of [
    ['a click', '<button id="it">Go</button>', 'click', {}, undefined, (page) => click(page, '#it')],
    ['a double click', '<p id="it">Go</p>', 'dblclick', {}, undefined, (page) => page.dblclick('#it')],
    ['a checkbox', '<input id="it" type="checkbox">', 'check', {}, true, (page) => click(page, '#it')],
    ['a press', '<button id="it">Go</button>', 'press', {}, undefined, (page) => page.press('#it', 'Enter')],
    ['typing and Enter', FORM, 'type', { submitKey: 'Enter' }, { value: 'ab' }, typing('Enter')],
  ]) {
    test(`for ${what}`, async (t) => {
      const page = await show(t, body);
      await page.evaluate(([actuation, binding]) => app.run({ go: app.bound('#it', actuation, { binding }) }), [actuation, binding]);
      await page.evaluate(logEvents, TYPES);
      await byHand(page);
      const real = await page.evaluate('[...app.log]');
      await page.evaluate((body) => (document.body.innerHTML = body), body);
      await page.evaluate((payload) => app.log.splice(0) && app.act('go', payload), payload);
      await gives(page, '[app.log, app.rows()]', [real, ['user home.go', 'agent home.go']]);
    });
  }

  test('in a tab that does not have the focus', async (t) => {
    const page = await show(t, '<iframe></iframe>');
    const devtools = await page.context().newCDPSession(page);
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open()')]);
    t.after(() => popup.close());
    await devtools.send('Emulation.setFocusEmulationEnabled', { enabled: false });
    await popup.bringToFront();
    await page.evaluate(() => {
      document.body.innerHTML = '<input id="it">';
      app.run({ go: app.bound('#it', 'type') });
    });
    await page.evaluate(logEvents, 'focus focusin change blur focusout');
    await gives(page, 'document.hasFocus()', false);
    await gives(page, "app.act('go', 'tea').then(() => [it.value, app.log])", ['tea', ['focus it', 'focusin it', 'change it']]);
  });
});

test('it checks a box only if that differs', async (t) => {
  const page = await show(t, '<input id="it" type="checkbox" checked>');
  await page.evaluate(() => app.run({ set: app.bound('#it', 'check') }));
  await page.evaluate(logEvents, 'click');
  await gives(page, "app.act('set', true).then(() => [it.checked, app.log.length])", [true, 0]);
  await gives(page, "app.act('set', false).then(() => [it.checked, app.log.length])", [false, 1]);
});

test('it presses a key chord where the focus is', async (t) => {
  const page = await show(t, '<input id="it">');
  await page.evaluate(() => {
    app.run({ find: { does: 'Find', binding: { kind: 'keychord', chord: 'Ctrl+Shift+K' } } });
    app.on(
      document,
      'keydown',
      ({ target, key, code, keyCode, ctrlKey, shiftKey }) => (app.key = [target.id, key, code, keyCode, ctrlKey, shiftKey]),
    );
  });
  await page.press('#it', 'Control+Shift+K');
  const real = await page.evaluate('app.key');
  await gives(page, "(delete app.key, app.act('find').then(() => [app.key, it.value]))", [real, '']);
});

test('it switches to a tab, whose actions are then on offer', async (t) => {
  const tab = (id, other) =>
    `<button role="tab" aria-controls="${id}" onclick="${id}.hidden = false; ${other}.hidden = true">${id}!</button>`;
  const page = await show(t, `${tab('one', 'two')}${tab('two', 'one')}<div id="one">1</div><div id="two" hidden>2</div>`);
  await page.evaluate(() => {
    const panel = (selector) => ({ element: { selector }, actions: { use: { does: 'Use' } } });
    const open = { does: 'Open', binding: { kind: 'tab', target: 'home.second' } };
    app.run({ open }, { home: { tabs: { first: panel('#one'), second: panel('#two') } } });
  });
  await gives(page, "app.act('open').then(app.offered)", ['home.second.use', 'home.open']);
});

test('it is the last choice of handler, and no wiring once it has stopped', async (t) => {
  const page = await show(t, '<button id="it">Go</button>');
  await page.evaluate(logEvents, 'click');
  await page.evaluate(async () => {
    app.run({ go: app.bound('#it') });
    const mount = app.session.registerActions('home', { handlers: { go: () => void app.log.push('handler') } });
    await app.act('go');
    mount.unregister();
    await app.act('go');
    app.driver.stop();
  });
  await gives(page, "app.act('go').then((reason) => [app.log, reason])", [['handler', 'click it'], 'NOT_MATERIALIZED']);
});

test('it starts a fire only when the last has its answer', async (t) => {
  const page = await show(t, `<button id="it" onclick="setTimeout(() => app.log.push('shown') && app.render('Done'), 30)">Go</button>`);
  await page.evaluate(logEvents, 'pointerdown');
  await page.evaluate(() => app.run({ go: app.bound('#it', 'click', { verifyPage: { target: { selector: 'p' }, count: 'more' } }) }));
  await gives(page, "Promise.all([app.act('go'), app.act('go')])", ['verified', 'verified']);
  await gives(page, 'app.log', ['pointerdown it', 'shown', 'pointerdown it', 'shown']);
});

describe('the driver', () => {
  const IT = '<button class="it">Go</button>';
  const COVER = '<div id="cover" style="position:fixed;inset:0"></div>';
  /** Runs in the page. */
  async function attempt(verifyWithinMs) {
    let clicks = 0;
    app.on(document, 'click', ({ target }) => target.matches('.it') && app.render(`Clicks: ${++clicks}`));
    app.run({ go: app.bound('.it', 'click', { verifyWithinMs }) });
    return [await app.act('go'), clicks];
  }

  for (const [reason, what, body] of [
    ['ELEMENT_NOT_FOUND', 'is not there', ''],
    ['ELEMENT_AMBIGUOUS', 'has a twin', IT + IT],
    ['ELEMENT_DISABLED', 'is disabled', `<fieldset disabled>${IT}</fieldset>`],
    ['ELEMENT_DISABLED', 'says that it is disabled', '<a class="it" aria-disabled="true">Go</a>'],
    ['ELEMENT_HIDDEN', 'is not displayed', `<div hidden>${IT}</div>`],
    ['ELEMENT_HIDDEN', 'is invisible', `<div style="visibility:hidden">${IT}</div>`],
    ['ELEMENT_HIDDEN', 'is folded away', `<details>${IT}</details>`],
    ['ELEMENT_HIDDEN', 'is in a drawer that is off the screen', `<div style="position:fixed;left:-300px">${IT}</div>`],
    ['ELEMENT_HIDDEN', 'is in a panel that has collapsed', `<div style="height:0;overflow:hidden">${IT}</div>`],
    ['ELEMENT_HIDDEN', 'is inert', `<div inert>${IT}</div>`],
    ['ELEMENT_HIDDEN', 'is covered', IT + COVER],
  ]) {
    test(`refuses ${reason} for a control that ${what}`, async (t) => {
      assert.deepEqual(await (await show(t, body)).evaluate(attempt, 0), [reason, 0]);
    });
  }

  const hovered = (hide, shown) => `<style>.it { ${hide} } @media (hover) { li:hover .it { ${shown} } }</style><li>Row ${IT}</li>`;
  const FAR = '<div style="height:3000px"></div>';
  for (const [what, body] of [
    ['is transparent', `<div style="opacity:0">${IT}</div>`],
    ['is displayed on hover', hovered('display:none', 'display:inline')],
    ['is made visible on hover', hovered('visibility:hidden', 'visibility:visible')],
    ['takes the pointer only on hover', hovered('pointer-events:none', 'pointer-events:auto')],
    ['has a twin that is hidden', `<div hidden>${IT}</div>${IT}`],
    [
      'is far down a panel, under a fixed header',
      `<p style="position:fixed;top:0;width:100%">Top</p>${FAR}<div style="height:90px;overflow:auto">${FAR}${IT}</div>`,
    ],
    ['is a link that wraps', '<p style="width:9ch;font-family:monospace">Read <a class="it" href="#">the fine</a> print</p>'],
    ['is part of a drawing', '<svg width="50" height="50"><circle class="it" cx="25" cy="25" r="20"/></svg>'],
    ['has nothing but a float in it', `${FAR}<a class="it" href="#"><b style="float:left">Go</b></a>`],
    [
      'is shown on hover by a nested rule in a layer',
      `<style>@layer a { .it { display:none; &:is(:where(.g):hover *) { @media (hover:hover) { display:block } } } }</style><p class="g">Row ${IT}`,
    ],
    ['has no box of its own', '<a class="it" href="#" style="display:contents">Go</a>'],
    ['is a checkbox that its label draws', '<label><input class="it" type="checkbox" style="display:none">Go</label>'],
    [
      'is in a form with fields named after its properties',
      `<form onsubmit="return false"><input name="id"><input name="action"><input name="elements"><input name="submit">${IT}</form>`,
    ],
  ]) {
    test(`uses a control that ${what}`, async (t) => {
      assert.deepEqual(await (await show(t, body)).evaluate(attempt, 0), ['performed', 1]);
    });
  }

  test('waits for a cover to go', async (t) => {
    const page = await show(t, IT + COVER);
    await page.evaluate(() => setTimeout(() => cover.remove(), 80));
    assert.deepEqual(await page.evaluate(attempt, 10_000), ['performed', 1]);
  });

  test('refuses FORM_INVALID for a submit that the browser blocks, and names the fields', async (t) => {
    const page = await show(t, `<form><input aria-label="Town" required><input aria-label="Note">${IT}</form>`);
    assert.equal((await page.evaluate(attempt, 0))[0], 'FORM_INVALID');
    await gives(page, '[app.settlement.effectStatus, app.settlement.error.fields]', ['refused', ['Town']]);
  });
});
