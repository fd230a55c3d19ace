import { execFileSync, spawn } from 'node:child_process';
import { on } from 'node:events';
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { atExit, CACHE, scratchFolder } from '../cache.mjs';
import { freePort } from '../proxy.mjs';
import { ACCOUNT, RECORDS } from './seed.mjs';

export { longTask, tasks } from './tasks.mjs';

const ROOT = join(CACHE, 'gitea');
const BIN = join(ROOT, 'bin');

export function install() {
  if (existsSync(join(BIN, 'gitea'))) return;
  try {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', ROOT, '--override-channels', '-c', 'conda-forge', 'gitea=1.25.5', 'sqlite']);
  } catch (cause) {
    throw new Error('Cannot install Gitea from conda-forge. This needs `micromamba`; or leave gitea out of --apps.', { cause });
  }
}

export const isWrite = ({ method }) => method !== 'GET';

export const signIn = (request) =>
  request.post('/user/login', { form: { user_name: ACCOUNT.user, password: ACCOUNT.password }, maxRedirects: 0 });

/** With no cache and no index, the database and the repositories are the whole state. The proxy cannot pass a stream of events. */
const settings = (folder, port) => `
RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
PUBLIC_URL_DETECTION = auto
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
[repository]
ROOT = ${folder}/repositories
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cache]
ITEM_TTL = -1
[indexer]
ISSUE_INDEXER_TYPE = db
[ui.notification]
EVENT_SOURCE_UPDATE_TIME = -1
[cron.update_checker]
ENABLED = false
[log]
logger.router.MODE =
`;

async function listening(log) {
  for await (const [text] of on(log, 'data', { signal: AbortSignal.timeout(60_000) })) {
    if (String(text).includes('Starting new Web server')) return;
  }
}

async function seed(port) {
  const headers = { authorization: `Basic ${btoa(`${ACCOUNT.user}:${ACCOUNT.password}`)}`, 'content-type': 'application/json' };
  for (const [path, record] of RECORDS) {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, { method: 'POST', headers, body: JSON.stringify(record) });
    if (!response.ok) throw new Error(`Gitea answered ${response.status} to ${path}: ${await response.text()}`);
  }
}

export async function start() {
  const folder = scratchFolder();
  const options = { cwd: folder, env: { PATH: BIN, HOME: folder, GITEA_WORK_DIR: folder }, encoding: 'utf8' };
  const gitea = (...args) => ['gitea', ['--config', join(folder, 'app.ini'), ...args], options];
  const sqlite = (command) => execFileSync('sqlite3', ['-json', '-cmd', '.timeout 10000', 'gitea.db', command], options);
  const [repositories, first] = ['repositories', 'first'].map((name) => join(folder, name));
  const port = await freePort();
  writeFileSync(join(folder, 'app.ini'), settings(folder, port));

  const server = spawn(...gitea('web'));
  atExit(() => server.kill('SIGKILL'));
  await listening(server.stdout);
  execFileSync(
    ...gitea('admin', 'user', 'create', '--username', ACCOUNT.user, '--password', ACCOUNT.password, '--email', 'ada@example.com'),
  );
  await seed(port);
  sqlite('.backup first.db');
  cpSync(repositories, first, { recursive: true });
  return {
    port,
    stop: () => server.kill('SIGKILL'),
    reset() {
      sqlite('.restore first.db');
      rmSync(repositories, { recursive: true });
      cpSync(first, repositories, { recursive: true });
    },
    /** Gives the rows that an SQL query selects. */
    rows: (query) => JSON.parse(sqlite(query) || '[]'),
  };
}
