// A site that saves notes, with a server whose answers a test holds back and chooses. It knows nothing of footfall.
import { button } from './driving.mjs';
import { html } from './pages.mjs';
import { eventually } from './relay.mjs';

const NEW_NOTE = { target: { selector: 'li' }, count: 'more' };
const action = (name, more) => ({ does: name, binding: button(name), verifyWithinMs: 200, ...more });

export const notesMap = {
  id: 'notes',
  pages: {
    list: {
      route: '/',
      actions: {
        save: action('Save'),
        add: action('Add', { verifyPage: NEW_NOTE }),
        queue: action('Queue', { verifyPage: NEW_NOTE }),
        post: action('Post'),
        print: action('Print'),
      },
    },
    note: { route: '/notes/:id', actions: { remove: action('Remove') } },
  },
};

/** Runs in the page. Save shows its note once it is stored, Add at once, and Queue sends nothing until `flush` is called. */
function wire() {
  const send = () =>
    fetch('/api', { method: 'POST' }).then(
      ({ ok }) => ok,
      () => false,
    );
  const show = () => notes.appendChild(Object.assign(document.createElement('li'), { textContent: 'A note' }));
  save.onclick = async () => (await send()) && show();
  add.onclick = async () => {
    const note = show();
    if (!(await send())) note.remove();
  };
  queue.onclick = () => (globalThis.flush = save.onclick);
  printer.onclick = () => open('/notes/1');
}

/** Gives the pages, each ending with `tail`, and the server's side of their writes. */
export function notesSite(tail = '') {
  const writes = [];
  const hold = () => new Promise((reply) => writes.push(reply));
  const note = html(`<button>Remove</button>${tail}`);
  const pages = {
    '/': html(`
      <button id="save">Save</button><button id="add">Add</button><button id="queue">Queue</button><button id="printer">Print</button>
      <form method="post" action="/api"><button>Post</button></form><ul id="notes"></ul><script>(${wire})()</script>${tail}`),
    '/api': hold,
    '/notes/1': note,
    '/notes/2': { status: 404, body: note },
  };
  /** Waits for the nth write, counting from 1. */
  const received = (n = 1) => eventually(() => writes[n - 1]);
  const answer = async (status, n, rest) => (await received(n))({ status, ...rest });
  return { pages, writes, received, answer };
}
