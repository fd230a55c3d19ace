import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { atExit, scratchFolder } from '../cache.mjs';
import { php, ROOT, WIKI } from './install.mjs';
import { ACCOUNT, PAGES, USERS } from './seed.mjs';

export { install } from './install.mjs';
export { tasks } from './tasks.mjs';

/** The editor's locks and drafts, and the search box's suggestions, are posted elsewhere. So are uploads, which name their file. */
export const isWrite = ({ method, url }) => method === 'POST' && (url.startsWith('/doku.php') || url.includes('qqfile='));

export const signIn = (request) =>
  request.post('/doku.php', { form: { do: 'login', u: ACCOUNT.user, p: ACCOUNT.password }, maxRedirects: 0 });

const LONG_AGO = new Date(Date.now() - 86_400_000);

function writeFirstState(folder, state) {
  cpSync(join(ROOT, 'var/lib/dokuwiki/data'), join(state, 'data'), { recursive: true });
  for (const name of ['cache', 'sessions', 'state/conf']) mkdirSync(join(folder, name));
  for (const [id, text] of Object.entries(PAGES)) {
    const file = join(state, `data/pages/${id}.txt`);
    writeFileSync(file, text);
    utimesSync(file, LONG_AGO, LONG_AGO);
  }

  const settings = { savedir: `${state}/data`, cachedir: `${folder}/cache`, useacl: 1, superuser: '@admin', updatecheck: 0, dnslookups: 0 };
  const hash = createHash('md5').update(ACCOUNT.password).digest('hex');
  const files = {
    'prepend.php': ['<?php', `define('DOKU_CONF', '${state}/conf/');`, `ini_set('session.save_path', '${folder}/sessions');`],
    'state/conf/local.php': ['<?php', ...Object.entries(settings).map(([key, value]) => `$conf['${key}'] = ${JSON.stringify(value)};`)],
    'state/conf/plugins.local.php': ['<?php', "$plugins['testing'] = 0;"],
    'state/conf/acl.auth.php': ['* @ALL 1', '* @user 8'],
    'state/conf/wordblock.local.conf': ['cheap-pills'],
    'state/conf/users.auth.php': USERS.map(({ user, name, groups }) => `${user}:${hash}:${name}:${user}@example.com:${groups}`),
  };
  for (const [name, lines] of Object.entries(files)) writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
  execFileSync(...php(join(folder, 'prepend.php'), join(WIKI, 'bin/indexer.php'), '-q'));
}

async function portIn(log) {
  for await (const [text] of on(log, 'data', { signal: AbortSignal.timeout(30_000) })) {
    const address = /127\.0\.0\.1:(\d+)\) started/.exec(text);
    if (address) return Number(address[1]);
  }
}

export async function start() {
  const folder = scratchFolder();
  const [state, first, cache] = ['state', 'first', 'cache'].map((name) => join(folder, name));
  const copy = (from, to) => cpSync(from, to, { recursive: true, preserveTimestamps: true });
  const pageFile = (id) => join(state, `data/pages/${id}.txt`);
  writeFirstState(folder, state);
  copy(state, first);

  const server = spawn(...php(join(folder, 'prepend.php'), '-q', '-S', '127.0.0.1:0', '-t', WIKI));
  atExit(() => server.kill());
  return {
    port: await portIn(server.stderr),
    stop: () => server.kill(),
    reset() {
      rmSync(state, { recursive: true });
      copy(first, state);
      // Compiled styles and scripts are slow to make, and hold no state.
      for (const name of readdirSync(cache, { recursive: true })) {
        if (/\.(?!css|js)\w+$/.test(name)) rmSync(join(cache, name));
      }
    },
    page: (id) => (existsSync(pageFile(id)) ? readFileSync(pageFile(id), 'utf8') : undefined),
    media(name) {
      const file = join(state, 'data/media', name);
      return existsSync(file) ? readFileSync(file) : undefined;
    },
    writePage: (id, text) => writeFileSync(pageFile(id), text),
    users() {
      const rows = readFileSync(join(state, 'conf/users.auth.php'), 'utf8').trim().split('\n');
      return rows.map((row) => row.split(':')).map(([user, , name]) => ({ user, name }));
    },
  };
}
