import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, gives, type, useStage } from '../support/stage.mjs';

const show = useStage();

const ICON = '<svg width="20" height="20"';
const PIXEL = 'src="data:," width="20" height="20"';

// Each control has the id "it".
const NAMES = [
  ['button', 'Save', '<button id="it"><span><b> Save </b></span></button>'],
  ['button', 'Save', '<button id="it">Save<span hidden> draft</span><span style="display:none">!</span></button>'],
  ['button', 'Save', '<button id="it"><span>Save</span><span style="visibility:hidden">…</span></button>'],
  ['button', 'Save', '<button id="it"><i aria-hidden="true">disk</i> <span>Save</span></button>'],
  ['button', 'Save', '<button id="it">Save<style>b {}</style></button>'],
  ['button', 'Save', `<button id="it" title="Save">${ICON}></svg><span style="display:none">Keep</span></button>`],
  ['button', 'Save all', '<button id="it">Save<br>all</button>'],
  ['button', 'Save all', '<button id="it"><div>Save</div><div>all</div></button>'],
  ['button', 'Save all', '<button id="it" style="display:flex"><span>Save</span><span>all</span></button>'],
  ['button', 'Save all', '<button id="it">Save&nbsp;all</button>'],
  ['button', 'Saved', '<button id="it"><u>S</u>aved</button>'],
  ['button', 'Save', '<button id="it" style="text-transform:uppercase">Save</button>'],
  ['button', 'Close', `<button id="it">${ICON}><title>Close</title></svg></button>`],
  ['button', 'Close', `<button id="it">${ICON} role="img" aria-label="Close"></svg></button>`],
  ['button', 'Close', '<button id="it" aria-label=" Close ">×</button>'],
  ['button', 'Close', '<button id="it" aria-label=" " aria-labelledby="gone">Close</button>'],
  ['button', 'Delete Milk', '<span id="row">Milk</span><button id="it" aria-labelledby="it row">Delete</button>'],
  ['button', 'Help', '<span id="tip" hidden>Help</span><button id="it" aria-labelledby="tip">?</button>'],
  ['button', 'Show', '<label>Password <button id="it">Show</button></label>'],
  ['button', 'Go', '<div aria-hidden="true"><button id="it"><img alt="Go" src="data:,"></button></div>'],
  ['button', 'Send', '<input id="it" type="submit" value="Send">'],
  ['button', 'Submit', '<input id="it" type="submit">'],
  ['button', 'Search', `<input id="it" type="image" alt="Search" ${PIXEL}>`],
  ['button', 'Buy now', '<x-buy id="it" role="button"><template shadowrootmode="open">Buy <slot></slot></template>now</x-buy>'],
  ['button', 'Buy', '<x-buy><template shadowrootmode="open"><button id="it"><slot>Empty</slot></button></template><b>Buy</b></x-buy>'],
  ['button', 'Empty', '<x-buy><template shadowrootmode="open"><button id="it"><slot>Empty</slot></button></template></x-buy>'],
  ['button', 'Add tea', '<button id="it"><x-icon><template shadowrootmode="open"><img alt="Add"></template></x-icon> tea</button>'],
  ['button', 'Pay now', '<i id="when">now</i><button id="it">Pay <span aria-labelledby="when"></span></button>'],
  ['link', 'Home', `<a id="it" href="#"><img alt="Home" ${PIXEL}></a>`],
  ['link', 'Tea £4', '<a id="it" href="#" style="display:block"><h3>Tea</h3><p>£4</p></a>'],
  ['tab', 'Inbox 3', '<div id="it" role="TAB presentation">Inbox <span>3</span></div>'],
  ['checkbox', 'I agree to the terms', '<label><input id="it" type="checkbox"> I agree to <a href="#">the terms</a></label>'],
  ['checkbox', 'Gift wrap', '<label for="it">Gift</label><input id="it" type="checkbox"><label for="it">wrap</label>'],
  ['switch', 'Dark', '<label for="it">Dark</label><button id="it" role="switch" aria-checked="false">off</button>'],
  ['textbox', 'Email', '<label>Email <span aria-hidden="true">*</span><input id="it" value="ada"></label>'],
  ['textbox', 'Note', '<label>Note <textarea id="it">first words</textarea></label>'],
  ['textbox', 'Find', '<input id="it" placeholder="Find">'],
  ['textbox', 'Town', '<input id="it" title="Town" placeholder="Paris">'],
  ['combobox', 'Size', '<label>Size <select id="it"><option>Small<option>Large</select></label>'],
];

test('a control has its accessible name, both to a lookup and to a gesture', async (t) => {
  const page = await show(t, '');
  const misnamed = [];
  for (const [role, name, markup] of NAMES) {
    const matches = await page.evaluate(
      ([role, name, markup]) => {
        app.clear();
        document.body.setHTMLUnsafe(markup);
        app.on(document, 'mousedown', (event) => event.preventDefault()); // Keeps a select's list closed.
        app.start({ use: app.control(name, { role }) });
        return app.probe().then(({ edges }) => edges[0].matches);
      },
      [role, name, markup],
    );
    await click(page, '#it');
    const rows = await page.evaluate('app.rest().then(() => app.rows().length)');
    if (matches !== 1 || rows !== 1) misnamed.push({ markup, matches, rows });
  }
  assert.deepEqual(misnamed, []);
});

test('what a person has typed is never part of a name, so no report has it', async (t) => {
  const page = await show(
    t,
    `<div id="region" role="textbox" contenteditable></div><textarea id="area"></textarea>
     <div role="button" id="card">Card <span id="inner" contenteditable></span> <input id="field"></div>
     <label><input type="checkbox" id="box"> Remind me in <input id="days"> days</label>
     <button id="go" aria-labelledby="field region">Go</button>`,
  );
  await page.evaluate(() => app.start({ a: app.control('None'), b: app.control('None', { role: 'textbox', actuation: 'type' }) }));
  for (const id of ['#region', '#area', '#inner', '#field', '#days']) await type(page, id, 'hunter', 'Tab');
  for (const id of ['#region', '#area', '#card', '#box', '#go']) await click(page, id);
  await page.evaluate('app.rest()');
  const names = await page.evaluate(() => app.reported('off-graph').map(({ name }) => name));
  assert.deepEqual([...new Set(names)].sort(), ['', 'Card', 'Go', 'Remind me in days']);
});

test('a selector matches a gesture exactly when the browser says that it does', async (t) => {
  const page = await show(
    t,
    `<main id="Top" class="a"><i></i><button id="it" class="Big  sm:wide" data-test="a b.c" data-kind="Save" type="BUTTON">Go</button></main>`,
  );
  const selectors = [
    ...['#it', '#IT', '#Top #it', '#Top > *', '#Top', 'i + .Big', 'i~button', '.big', '.a .Big', '.sm\\:wide', '#no, #it', '#it, #no'],
    ...['[data-test="a b.c"]', "[data-test='a b.c']", '[DATA-KIND=Save]', '[data-kind=save]', '[data-kind=save i]', '[type=button]'],
    ...['[data-test^="a"]', '[data-test~="b.c"]', '[class="Big  sm:wide"]', '[id=it]', 'button:not(#no)', 'button:not(.no)'],
    ...['button:not([data-kind=no])', ':is(#no, .Big)', 'button /* #no */', ':not([title="#no ) .no"]).Big', '#it ', '[data-kind="Save"'],
  ];
  const fitting = await page.evaluate((all) => {
    app.start(Object.fromEntries(all.map((css, at) => [`s${at}`, app.bound(css)])));
    return all.filter((css) => it.matches(css));
  }, selectors);
  await click(page, '#it');
  assert.ok(fitting.length > 20 && fitting.length < selectors.length);
  await gives(
    page,
    "app.reported('ambiguous')[0].candidates",
    fitting.map((css) => `home.s${selectors.indexOf(css)}`),
  );
});
