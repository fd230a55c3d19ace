// A server-rendered site with no map, whose buttons each send a write.
import { html } from './pages.mjs';

/** @param {string} [head] Goes before the content of each page. */
export function shelfPages(head = '') {
  const row = (title) =>
    `<tr><td>${title}</td><td><button onclick="fetch('/write', { method: 'POST' }); stars.textContent++">Star</button></td></tr>`;
  const books = `<table><tr><th>Title</th><th>Action</th></tr>${row('Emma')}${row('Ulysses')}</table><p>Stars: <span id="stars">0</span></p>`;
  const lend = `<form onsubmit="event.preventDefault(); fetch('/write', { method: 'POST' }); this.nextSibling.textContent += 'Lent.'">
    <h2>Lend a book</h2><label>Borrower <input name="who"></label><label>Password <input name="pw" type="password"></label>
    <button>Lend</button></form><p></p>`;
  return {
    '/': html(`${head}<main><h1>Shelf</h1><a href="/attic">Attic</a>${books}${lend}</main>`),
    '/attic': html(`${head}<main><h1>Attic</h1>${books}</main>`),
    '/write': '{}',
  };
}

/** Lists the page's WebMCP tools, without the map's id. */
export const toolsOf = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name.replace(/^[^_]+_/, '')));

/** Calls one as the browser's agent would. */
export const callTool = (page, name, input = {}) =>
  page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((tool) => tool.name.endsWith(name));
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    },
    [name, input],
  );

/** Stars a book, and gives what came of it in one word. */
export async function star(page, title, more) {
  const { judgment, effectStatus } = await callTool(page, 'use_control', { role: 'button', name: 'Star', in: title, ...more });
  return effectStatus ?? judgment;
}

/** Gives a list that grows with each write of the page. */
export function writesOf(page) {
  const writes = [];
  page.on('request', (request) => request.method() === 'GET' || writes.push(request.url()));
  return writes;
}
