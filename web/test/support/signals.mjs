import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { html } from './pages.mjs';
import { dist } from './server.mjs';

/** Gives the page `watch()`, which joins a bare `Page` to the document, and `read()`. Signals gather in `signals`, and outlast a load. */
const RIG = `<script type="module">
  import { Page } from '/dist/internals.js';
  window.signals = JSON.parse(sessionStorage.signals ?? '[]');
  window.watch = () => {
    const emit = ({ signal }) => signal && signals.push(signal) && (sessionStorage.signals = JSON.stringify(signals));
    const page = new Page({ emit, late: false });
    page.handle({ type: 'join', member: 1, role: 'drive' });
    window.read = () => {
      let snapshot;
      page.handle({ type: 'read', id: 1, member: 0, queries: [] }, ({ answer }) => (snapshot = answer));
      return snapshot;
    };
    return () => page.close();
  };
</script>`;

/** Serves `body` with the rig, and an API on loopback. `received` lists what reached the API. */
export async function serveApi(t, body) {
  const received = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const send = (status, type, text) => response.writeHead(status, { 'content-type': type }).end(text);
    const type = pathname.endsWith('.wasm') ? 'application/wasm' : 'text/javascript';
    if (pathname.startsWith('/dist/')) return send(200, type, await readFile(new URL(pathname.slice(6), dist)));
    if (pathname === '/') return send(200, 'text/html', html(body + RIG));
    let text = '';
    for await (const chunk of request) text += chunk;
    received.push({ method: request.method, path: pathname, text });
    if (pathname === '/drop') request.socket.destroy();
    else if (pathname === '/moved') response.writeHead(303, { location: '/page' }).end();
    else if (pathname === '/page') send(422, 'text/html', html(RIG));
    else if (pathname === '/stream') response.writeHead(200, { 'content-type': 'application/json' }).write('[1,');
    else if (pathname !== '/never')
      send(Number(searchParams.get('status') ?? 200), 'application/json', searchParams.get('json') ?? '{"n":1}');
  });
  const sockets = new WebSocketServer({ server });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    for (const socket of sockets.clients) socket.terminate();
    server.close();
    server.closeAllConnections();
  });
  return { origin: `http://127.0.0.1:${server.address().port}`, received };
}
