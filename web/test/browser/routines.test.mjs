// Routines and repairs on a site that the server renders, with an agent on the relay.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { countTokens } from 'gpt-tokenizer';
import { useExtension } from '../support/extension.mjs';
import { html, useChromium } from '../support/pages.mjs';
import { eventually, startRelay } from '../support/relay.mjs';

const click = (role, name, more) => ({ kind: 'element', locator: { role, name }, actuation: 'click', ...more });
const TITLES = ['Emma', 'Persuasion', 'Middlemarch', 'Villette', 'Cranford', 'Dracula', 'Kim', 'Ivanhoe', 'Walden', 'Erewhon'];
const PASSWORD = 'plum-orchard-77';
const INPUT = { book: '2', title: 'Northanger Abbey', password: PASSWORD };

const library = (confirm) => ({
  id: 'library',
  pages: {
    home: { route: '/', actions: { browse: { does: 'List the books', binding: click('link', 'All books'), goTo: 'list' } } },
    list: {
      route: '/books',
      areas: {
        book: {
          repeats: true,
          rows: { selector: 'tbody tr', key: { attribute: 'data-id' } },
          actions: { open: { does: 'Open a book', binding: click('link', 'Open'), goTo: 'book' } },
        },
      },
    },
    book: {
      route: '/books/:id',
      instance: 'id',
      actions: {
        edit: { does: 'Edit the book', binding: click('link', 'Edit'), goTo: 'form' },
        publish: { does: 'Publish the book', binding: click('button', 'Publish'), confirm, request: { method: 'POST', path: '/publish' } },
      },
    },
    form: {
      route: '/edit/:id',
      instance: 'id',
      actions: {
        save: {
          does: 'Save the book',
          input: { type: 'object', properties: { title: { type: 'string' }, password: { type: 'string' } }, required: ['title'] },
          binding: click('button', 'Save', { fields: { title: { role: 'textbox', name: 'Title' }, password: { name: 'Password' } } }),
          request: { method: 'POST', path: '/save' },
        },
      },
    },
  },
  routines: {
    retitle: {
      does: 'Give a book a new title, and publish it',
      parameters: ['book', 'title', 'password'],
      steps: [
        { action: 'home.browse' },
        { action: 'list.book.open', instance: '$book' },
        { action: 'book.edit' },
        { action: 'form.save', input: { title: '$title', password: '$password' } },
        { action: 'book.publish' },
      ],
    },
  },
});

/** `words` renames what is on the form. */
function site(map, tag = '', words = {}) {
  const { save = '<button>Save</button>', title = 'Title' } = words;
  const nav = `<nav>${['Loans', 'Members', 'Reports', 'Settings', 'Help'].map((name) => `<a href="/${name}">${name}</a>`).join(' ')}</nav>`;
  const page = (body) => html(`${tag}${nav}<main>${body}</main>`);
  const back = { status: 303, headers: { location: '/books/2' } };
  const row = (name, id) => `<tr data-id="${id}"><td>${name}</td><td>${1815 + id}</td><td><a href="/books/${id}">Open</a></td></tr>`;
  return {
    '/map.json': JSON.stringify(map),
    '/': page('<h1>Library</h1><a href="/books">All books</a>'),
    '/books': page(`<table><thead><tr><th>Title<th>Year<th></tr></thead><tbody>${TITLES.map(row).join('')}</tbody></table>`),
    '/books/2': page('<h1>Book</h1><a href="/edit/2">Edit</a><form method="post" action="/publish"><button>Publish</button></form>'),
    '/edit/2': page(`<form method="post" action="/save"><label>${title} <input name="t"></label>
      <label>Password <input type="password" name="p"></label>
      <button formaction="/draft">Save as draft</button><button formaction="/delete">Delete</button>${save}</form>`),
    '/save': back,
    '/publish': back,
  };
}

const writes = (server) => server.requests.filter((path) => ['/save', '/publish', '/draft', '/delete'].includes(path));
const retitle = (call, more) => call('do_action', { action: 'retitle', input: INPUT, ...more });

describe('with the tag', () => {
  const { open } = useChromium(['--enable-features=WebMCP']);
  const tagWith = (more = '') => `<script src="/dist/footfall.js" data-map="/map.json" data-relay ${more}></script>`;

  async function paired(t, pages, path) {
    const relay = await startRelay(t);
    const tab = await open(t, pages);
    if (path) await tab.page.goto(tab.server.origin + path);
    await tab.page.getByRole('button', { name: 'Connect an agent' }).click();
    await tab.page.getByLabel('Relay address').fill(relay.url);
    await tab.page.getByLabel('Pairing token').fill(relay.token);
    await tab.page.keyboard.press('Enter');
    await tab.page.getByRole('button', { name: 'Agent connected' }).waitFor();
    return { ...tab, call: relay.call };
  }

  test('five steps across loads are one call, at under a fifth of the tokens of exploring', async (t) => {
    let tokens = 0;
    const counting = (call) => async (name, input) => {
      const answer = await call(name, input);
      tokens += countTokens(JSON.stringify(input)) + countTokens(JSON.stringify(answer));
      return answer;
    };
    const explorer = await paired(t, site({}, '<script src="/dist/footfall.js" data-explore="free" data-relay></script>'));
    await counting(explorer.call)('read_page', {});
    const save = { name: 'Save', fields: { Title: INPUT.title, Password: PASSWORD } };
    for (const use of [{ name: 'All books' }, { name: 'Open', in: 'Middlemarch' }, { name: 'Edit' }, save, { name: 'Publish' }])
      assert.equal((await counting(explorer.call)('use_control', use)).effectStatus, 'performed');
    const exploring = tokens;

    const { call, page, server } = await paired(t, site(library(false), tagWith()));
    const [listed] = (await call('whats_here')).actions;
    assert.deepEqual([listed.action, listed.expects.required], ['retitle', ['book', 'title']]);
    tokens = 0;
    const answer = await retitle(counting(call));
    t.diagnostic(`${tokens} tokens, against ${exploring} for exploring`);
    assert.deepEqual([answer.effectStatus, answer.stepsDone, writes(server)], ['performed', 5, ['/save', '/publish']]);
    assert.ok(tokens < exploring / 5);
    assert.ok(!(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).includes(PASSWORD));
  });

  test('a routine goes on from the step that the person approved, and a reload does not make it save again', async (t) => {
    const { call, page, server } = await paired(t, site(library(true), tagWith()));
    const held = await retitle(call);
    assert.deepEqual([held.judgment, held.stoppedAt], ['needs-confirm', 5]);
    await page.getByRole('button', { name: 'Approve', exact: true }).click();
    const done = await retitle(call, { confirm: true });
    assert.deepEqual([done.effectStatus, done.fromStep, writes(server)], ['performed', 5, ['/save', '/publish']]);

    await page.goto(server.origin);
    assert.equal((await retitle(call)).stoppedAt, 5);
    await page.goto(server.origin);
    const again = await retitle(call);
    assert.deepEqual([again.reason, again.stoppedAt, writes(server).length], ['ROUTINE_UNFINISHED', 5, 3]);
    assert.equal((await retitle(call, { fromStep: 1 })).stoppedAt, 5);
    assert.equal(writes(server).length, 4);
  });

  test('over WebMCP each load ends the call, and the same call goes on', async (t) => {
    const { page, server } = await open(t, site(library(false), tagWith()));
    const execute = async ([name, input]) => {
      await Footfall.ready;
      const tool = (await document.modelContext.getTools()).find((listed) => listed.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    };
    const call = (name, input = {}) => page.evaluate(execute, [`library_${name}`, input]);
    const short = { input: { ...INPUT, password: undefined } };
    for (const _ of library().routines.retitle.steps) {
      await Promise.all([page.waitForEvent('load'), retitle(call, short).catch(() => {})]);
    }
    assert.equal((await retitle(call, short)).reason, 'ROUTINE_FINISHED');
    assert.deepEqual(writes(server), ['/save', '/publish']);
  });

  test('a renamed button is refused with its successor first, and a hidden one has no candidates', async (t) => {
    const renamed = site(library(false), tagWith(), { save: '<button>Store changes</button>' });
    const { call, page, server } = await paired(t, renamed, '/edit/2');
    const save = () => call('do_action', { action: 'form.save', input: { title: 'Shirley' } });
    const refused = await save();
    assert.deepEqual([refused.errorReason, refused.candidates[0]], ['ELEMENT_NOT_FOUND', 'button "Store changes"']);
    assert.ok(!refused.candidates.includes('button "Delete"'));

    Object.assign(server.pages, site(library(false), tagWith(), { save: '<button hidden>Save</button><button>Store changes</button>' }));
    await page.reload();
    const hidden = await save();
    assert.deepEqual([hidden.errorReason, hidden.candidates, writes(server)], ['ELEMENT_HIDDEN', undefined, []]);
  });
});

describe('with the extension', () => {
  const { asExtension, openSite, pair, request } = useExtension();

  test('a routine is one call for an agent, and one try for a person', async (t) => {
    const { page, server, ask, reaches } = await openSite(t, site({}), library(false));
    const { call } = await pair(t);
    const done = await retitle(call);
    assert.equal(done.stepsDone, 5, JSON.stringify(done));
    await page.goto(server.origin);
    await reaches('serving');
    await eventually(async () => (await call('whats_here')).youAreOn === 'home');
    const tried = await ask({ ask: 'try', id: 'retitle', input: INPUT });
    assert.equal(tried.stepsDone, 5, JSON.stringify(tried));
    assert.equal(writes(server).length, 4);
    const stored = await asExtension(() => Promise.all([chrome.storage.session.get(), chrome.storage.local.get()]).then(JSON.stringify));
    assert.deepEqual([stored.includes(INPUT.title), stored.includes(PASSWORD)], [true, false]);
  });

  for (const teacher of ['an agent', 'a person']) {
    test(`what ${teacher} did beyond the map becomes a routine with no value of theirs`, async (t) => {
      const pages = site({});
      pages['/edit/3'] = pages['/edit/2'];
      pages['/books/3'] = pages['/books/2'].replace('/edit/2', '/edit/3');
      const { page, server, origin, ask, view } = await openSite(t, pages, { id: 'library', pages: { home: { route: '/' } } });
      await request('setExplore', { origin, explore: 'free' });
      const { call } = await pair(t);
      const steps = [];
      if (teacher === 'an agent') {
        const uses = [{ name: 'All books' }, { name: 'Open', in: 'Middlemarch' }, { name: 'Edit' }, { name: 'Title', input: 'Shirley' }];
        for (const use of [...uses, { name: 'Save' }]) steps.push((await call('use_control', use)).transitionId.replace(/^\w+:/, ''));
      } else {
        await ask({ ask: 'teach', step: 'start' });
        const press = async (control) => {
          await Promise.all([page.waitForEvent('load'), control.click()]);
          await eventually(async () => (await view()).state === 'serving' && (await call('whats_here')).ok);
        };
        await press(page.getByRole('link', { name: 'All books' }));
        await press(page.getByRole('link', { name: 'Open' }).nth(2));
        await press(page.getByRole('link', { name: 'Edit' }));
        await page.getByLabel('Title').pressSequentially('Shirley');
        await press(page.getByRole('button', { name: 'Save', exact: true }));
        await ask({ ask: 'teach', step: 'stop' });
        steps.push(...(await ask({ ask: 'taught' })).shown.map(({ id }) => id));
      }
      await ask({ ask: 'edit', edit: { edit: 'saveRoutine', name: 'retitle', does: 'Retitle a book', fires: steps } });
      const { routines } = await eventually(
        () => ask({ ask: 'taught' }),
        (taught) => taught.routines.length,
      );
      assert.deepEqual([routines[0].steps.length, routines[0].parameters], [4, ['rows', 'title']]);
      assert.doesNotMatch(await ask({ ask: 'export', local: false }), /Shirley|Middlemarch/);

      await request('setExplore', { origin, explore: 'off' });
      await page.goto(origin);
      await eventually(async () => (await call('whats_here')).youAreOn === 'home');
      const done = await retitle(call, { input: { rows: 'Villette', title: 'Agnes Grey' } });
      assert.equal(done.stepsDone, 4, JSON.stringify(done));
      assert.deepEqual([server.requests.includes('/edit/3'), writes(server)], [true, ['/save', '/save']]);
    });
  }

  test('one edit from the backlog repairs a field, and another a button', async (t) => {
    const pages = site({}, '', { save: '<button>Store changes</button>', title: 'Book title' });
    const { page, server, ask } = await openSite(t, pages, library(false));
    const { call } = await pair(t);
    await page.goto(`${server.origin}/edit/2`);
    await eventually(async () => (await call('whats_here')).youAreOn === 'form');
    const save = () => call('do_action', { action: 'form.save', input: { title: 'Shirley' } });
    for (const [path, name] of [
      ['fields.title', 'Book title'],
      ['locator', 'Store changes'],
    ]) {
      assert.ok((await save()).candidates[0].endsWith(`"${name}"`));
      const [{ repair }] = (await ask({ ask: 'backlog' })).items;
      assert.deepEqual([repair.path.join('.'), repair.candidates[0].locator.name, writes(server)], [path, name, []]);
      await ask({ ask: 'edit', edit: { edit: 'repair', repair, choice: 0 } });
      await eventually(async () => !(await ask({ ask: 'backlog' })).items[0].repair);
    }
    assert.deepEqual([(await save()).effectStatus, writes(server)], ['performed', ['/save']]);
  });
});
