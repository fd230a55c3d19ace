import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import { CACHE } from '../cache.mjs';
import { listen } from '../proxy.mjs';
import { answer } from './rest.mjs';
import { ACCOUNT, RECORDS } from './seed.mjs';

export { tasks } from './tasks.mjs';

const PAGE = '<!doctype html><html lang="en"><head><title>Admin</title></head><body><div id="root"></div><script src="/admin.js"></script>';
const NPM = join(CACHE, 'npm');

const own = (name) => new URL(name, import.meta.url);
const [lock, source] = ['../package-lock.json', 'admin.jsx'].map((name) => readFileSync(own(name), 'utf8'));
const BUNDLE = join(NPM, `admin-${createHash('sha256').update(lock).update(source).digest('hex').slice(0, 12)}.js`);

export async function install() {
  if (existsSync(BUNDLE)) return;
  const installed = join(NPM, 'installed-lock.json');
  if (!existsSync(installed) || readFileSync(installed, 'utf8') !== lock) {
    mkdirSync(NPM, { recursive: true });
    for (const name of ['package.json', 'package-lock.json']) copyFileSync(own(`../${name}`), join(NPM, name));
    execFileSync('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { cwd: NPM, stdio: 'inherit' });
    copyFileSync(own('../package-lock.json'), installed);
  }
  await build({
    stdin: { contents: source, loader: 'jsx', resolveDir: NPM },
    outfile: BUNDLE,
    bundle: true,
    minify: true,
    jsx: 'automatic',
  });
}

export const isWrite = ({ method }) => method !== 'GET';

export const signIn = (request) => request.post('/api/session', { data: ACCOUNT });

/** Waits until the app has drawn its page and holds no write back, as it does while Undo is showing. */
export async function quiet(page) {
  await page.locator('input').first().waitFor({ state: 'attached' });
  await page.getByRole('button', { name: 'Undo' }).waitFor({ state: 'detached' });
}

export async function start() {
  const bundle = readFileSync(BUNDLE);
  const records = {};
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    if (url.pathname === '/') return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(PAGE);
    if (url.pathname === '/admin.js')
      return response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600' }).end(bundle);
    const body = JSON.parse((await text(request)) || 'null');
    const { status = 200, headers, json } = answer(records, { method: request.method, url, cookie: request.headers.cookie, body });
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
  });
  return { port: await listen(server), stop: () => server.close(), reset: () => Object.assign(records, structuredClone(RECORDS)), records };
}
