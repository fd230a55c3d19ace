import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'footfall-cli-'));
after(() => rmSync(cwd, { recursive: true }));

const run = (line) =>
  new Promise((resolve) => {
    execFile(process.execPath, [cli, ...line.split(' ')], { cwd }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

const map = (pay, more) => JSON.stringify({ id: 'shop', pages: { cart: { actions: { pay: { does: 'Pay', ...pay } } } }, ...more }, null, 2);
const refusal = (rejectionReason) => ({ kind: 'fire-rejected', node: 'cart', timestamp: 1, affordanceId: 'cart.pay', rejectionReason });
const wish = { kind: 'reported', node: 'home', timestamp: 2, reason: 'other', request: 'Gift\u001b[2J wrap' };
const rows = [refusal('GUARD_FAILED'), wish, refusal('STALE_CURSOR'), wish, refusal('APPROVAL_REQUIRED')];
const lines = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const guarded = map({ when: { items: { gt: 0 } } });
const untidy = (text) => `\uFEFF\r\n${text.replaceAll('\n', '\r\n \r\n')}`;

mkdirSync(join(cwd, 'folder'));
for (const [name, content] of Object.entries({
  'guarded.json': guarded,
  'untidy.json': untidy(guarded),
  'typo.json': map({ confrim: true }),
  'faulty.json': map({ goTo: 'nowhere' }),
  'start.json': map({}, { session: { node: 'nowhere' } }),
  'rows.jsonl': lines,
  'untidy.jsonl': untidy(lines),
  'rows.json': JSON.stringify(rows, null, 2),
  'other.jsonl': `${lines}{"kind":"ask"}`,
  empty: '\uFEFF\r\n',
  nothing: '',
  'none.json': '[]',
  'cr.json': guarded.replaceAll('\n', '\r'),
  'cr.jsonl': lines.replaceAll('\n', '\r'),
  'other-cr.jsonl': `${lines.replaceAll('\n', '\r')}{"kind":"ask"}`,
  unmarked: Buffer.from('{}', 'utf16le'),
  cut: '\n{"id": "shop",',
  utf16: Buffer.from('\uFEFF{}', 'utf16le'),
})) {
  writeFileSync(join(cwd, name), content);
}

describe('the commands that read files', { concurrency: 2 }, () => {
  for (const [line, code, says] of [
    ['lint guarded.json', 0, /^\[WARNING] dangling-guard-key \(cart\.pay\).*guarded\.json: 0 errors, 1 warning\n$/s],
    ['lint guarded.json --external user', 1, /1 error, 0 warnings/],
    ['lint guarded.json --external items --fail-on info', 0, /^guarded\.json: 0 errors, 0 warnings\n$/],
    ['lint typo.json', 1, /ERROR] map-fault.*confrim.*confirm.*1 error/s],
    ['gaps rows.jsonl', 0, /^Backlog\n +2 .*Gift\\u001b.*\n +1 +GUARD_FAILED.*\n\nSecurity\n +1 +APPROVAL_REQUIRED.*\n\n.*left out: 1\n$/],
  ]) {
    test(`${line} exits with ${code}`, async () => {
      const result = await run(line);
      assert.deepEqual([result.code, result.stderr], [code, '']);
      assert.match(result.stdout, says);
    });
  }

  for (const [line, says] of [
    ['lint missing', /missing was not found/],
    ['lint empty --json', /map empty .*is empty/],
    ['lint cut', /map cut .*not valid JSON/],
    ['lint utf16', /utf16 is not valid UTF-8/],
    ['lint faulty.json', /faulty\.json .*nowhere.*pay\.goTo/],
    ['lint start.json', /start\.json .*nowhere.*session\.node/],
    ['lint guarded.json --fail-on all', /--fail-on .*"all"/],
    ['gaps rows.jsonl missing', /missing was not found/],
    ['gaps folder', /folder is a folder/],
    ['gaps utf16', /utf16 is not valid UTF-8/],
    ['gaps unmarked', /unmarked .*UTF-16.*Save it as UTF-8/],
    ['lint unmarked', /unmarked .*UTF-16.*Save it as UTF-8/],
    ['lint nothing', /map nothing .*is empty/],
    ['gaps other-cr.jsonl', /line 6, is not a gap row/],
    ['gaps cut', /cut, line 2, is not valid JSON/],
    ['gaps other.jsonl', /other\.jsonl, line 6, is not a gap row/],
    ['gaps', /at least one file/],
  ]) {
    test(`${line} exits with 2 and says why, on one line`, async () => {
      const { code, stdout, stderr } = await run(line);
      assert.deepEqual([code, stdout, stderr.split('\n').length], [2, '', 2]);
      assert.match(stderr, says);
    });
  }

  test('lint gives the same JSON for an untidy file', async () => {
    const clean = await run('lint guarded.json --json --fail-on warning');
    const { ok, warnings, findings } = JSON.parse(clean.stdout);
    assert.deepEqual([clean.code, ok, warnings, findings[0].keys], [1, false, 1, ['items']]);
    assert.deepEqual(await run('lint untidy.json --json --fail-on warning'), clean);
  });

  for (const [line, clean] of [
    ['gaps nothing empty', 'gaps none.json'],
    ['gaps cr.jsonl', 'gaps rows.jsonl'],
    ['lint cr.json --json', 'lint guarded.json --json'],
  ]) {
    test(`${line} gives what ${clean} does`, async () => {
      assert.deepEqual(await run(line), { ...(await run(clean)), code: 0 });
    });
  }

  test('gaps adds up clean lines, untidy lines and an array alike', async () => {
    const { code, stdout } = await run('gaps rows.jsonl untidy.jsonl rows.json --json');
    const { items, security, retries } = JSON.parse(stdout);
    const counts = (list) => list.map(({ reason, count }) => `${count} ${reason}`);
    assert.deepEqual([code, counts(items), counts(security), retries], [0, ['6 other', '3 GUARD_FAILED'], ['3 APPROVAL_REQUIRED'], 3]);
  });
});
