// Unpacks Debian's DokuWiki and PHP into the cache, without installing them on the system.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../cache.mjs';

export const ROOT = join(CACHE, 'dokuwiki');
export const WIKI = join(ROOT, 'usr/share/dokuwiki');

const APP = ['dokuwiki', 'libjs-jquery', 'libjs-jquery-cookie', 'libjs-jquery-ui', 'libphp-simplepie', 'php-geshi', 'php-phpseclib'];
const LIBRARIES = ['php-random-compat', 'libargon2-1', 'libsodium23'];
const EXTENSIONS = ['ctype', 'iconv', 'tokenizer', 'xml'];
const DEBIAN_PATH = /(?<=['"])\/(?:usr\/share|etc\/dokuwiki|var\/lib\/dokuwiki)/g;

const run = (program, ...args) => execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' });
const lines = (text) => text.trim().split('\n');

/** Debian writes its own folders into the app's links and includes. Pointing those at ROOT is the only change made. */
function relocate() {
  const folders = ['usr/share', 'var/lib', 'etc/dokuwiki'].map((folder) => join(ROOT, folder));
  for (const link of lines(run('find', ...folders, '-type', 'l', '-lname', '/*'))) {
    const target = join(ROOT, readlinkSync(link));
    rmSync(link);
    symlinkSync(target, link);
  }
  for (const file of lines(run('grep', '-rlE', '--include=*.php', '/usr/share|/etc/dokuwiki|/var/lib/dokuwiki', ...folders))) {
    const source = readFileSync(file, 'utf8').replace(DEBIAN_PATH, (path) => ROOT + path);
    writeFileSync(file, source);
  }
}

export function install() {
  const marker = join(ROOT, 'installed');
  if (existsSync(marker)) return;
  rmSync(ROOT, { recursive: true, force: true });
  mkdirSync(ROOT, { recursive: true });
  try {
    const [php] = /php\d+\.\d+/.exec(run('apt-cache', 'depends', 'php-cli'));
    run('apt-get', 'download', ...APP, ...LIBRARIES, ...['cli', 'common', 'opcache', 'xml'].map((part) => `${php}-${part}`));
  } catch (cause) {
    throw new Error('Cannot download DokuWiki and PHP. This needs Debian, after `apt-get update`; or use --apps react-admin.', { cause });
  }
  for (const file of readdirSync(ROOT)) run('dpkg', '-x', file, '.');
  relocate();
  writeFileSync(marker, '');
}

/** Gives the program, arguments and options that run the unpacked PHP, with a script that runs before each other. */
export function php(prepend, ...args) {
  const inside = (folder, pattern) => {
    const name = readdirSync(join(ROOT, folder)).find((name) => pattern.test(name));
    return join(ROOT, folder, name);
  };
  const settings = [
    `extension_dir=${inside('usr/lib/php', /^\d{8}$/)}`,
    ...EXTENSIONS.map((name) => `extension=${name}`),
    'zend_extension=opcache',
    `include_path=.:${join(ROOT, 'usr/share/php')}`,
    `auto_prepend_file=${prepend}`,
    'display_errors=0',
    'sendmail_path=true',
  ];
  const env = { LD_LIBRARY_PATH: inside('usr/lib', /-linux-/) };
  return [inside('usr/bin', /^php\d/), ['-n', ...settings.flatMap((setting) => ['-d', setting]), ...args], { env }];
}
