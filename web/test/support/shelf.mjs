// A server-rendered site with no map, which counts the writes that reach it.
import { html } from './pages.mjs';

/** @param {string} [head] Goes before the content of each page. */
export function shelfPages(head = '') {
  const row = (title) =>
    `<tr><td>${title}</td><td><button onclick="fetch('/write', { method: 'POST' }); this.closest('tr').cells[2].textContent++">Star</button></td><td>0</td></tr>`;
  const books = `<table><tr><th>Title</th><th>Action</th><th>Stars</th></tr>${row('Emma')}${row('Ulysses')}</table>`;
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
