// Runs the examples in the README and docs/. A page's unnamed `js` blocks are one Node program, and each `html` block is a page in
// Chromium. A `text` block is what the example before it prints, and a block with a file name is served beside the page.
// An `sh` block that prints something is a use of the command, in a folder with those files.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { examplesIn } from '../support/examples.mjs';
import { html, useChromium } from '../support/pages.mjs';
import { serve } from '../support/server.mjs';

const root = new URL('../../../', import.meta.url);
const pages = ['README.md', ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`)].filter((name) => name.endsWith('.md'));
const { newTab } = useChromium(['--enable-features=WebMCP']);

/** The fragments that a page's headings get on GitHub. */
function anchorsOf(url) {
  const headings = readFileSync(url, 'utf8').match(/(?<=^#+ ).*/gm);
  return headings.map(
    (heading) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );
}

function brokenLinks(name) {
  const page = new URL(name, root);
  const targets = readFileSync(page, 'utf8').match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  return targets.filter((target) => {
    const url = new URL(target, page);
    return !existsSync(url) || (url.hash !== '' && !anchorsOf(url).includes(url.hash));
  });
}

test('the index lists every page', () => {
  const index = readFileSync(new URL('docs/README.md', root), 'utf8');
  const unlisted = pages.filter((name) => !name.endsWith('README.md') && !index.includes(`](${name.replace('docs/', '')})`));
  assert.deepEqual(unlisted, []);
});

for (const name of [...pages, 'CHANGELOG.md']) {
  test(`${name} links only to files and headings that exist`, () => assert.deepEqual(brokenLinks(name), []));
}

for (const name of pages) {
  const markdown = readFileSync(new URL(name, root), 'utf8');
  const examples = examplesIn(markdown);
  const files = Object.fromEntries(examples.flatMap(({ file, body }) => (file ? [[`/${file}`, body]] : [])));
  const inNode = examples.filter(({ language, file }) => language === 'js' && !file);

  if (inNode.length > 0) {
    test(`${name} prints what it says in Node`, async () => {
      const program = inNode.map(({ body }) => body).join('\n');
      const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], { cwd: root });
      assert.deepEqual({ stdout, stderr }, { stdout: inNode.map(({ prints }) => prints).join(''), stderr: '' });
    });
  }

  for (const { body, prints } of examples.filter(({ language, prints }) => language === 'sh' && prints)) {
    test(`${name} prints what it says for ${body.trim()}`, async (t) => {
      const cwd = mkdtempSync(`${tmpdir()}/footfall-docs-`);
      t.after(() => rmSync(cwd, { recursive: true }));
      for (const [file, content] of Object.entries(files)) writeFileSync(cwd + file, content);
      const args = [fileURLToPath(new URL('web/dist/cli.js', root)), ...body.replace('npx --no footfall ', '').trim().split(' ')];
      assert.equal((await promisify(execFile)(process.execPath, args, { cwd })).stdout, prints);
    });
  }

  for (const [at, { body, prints }] of examples.filter(({ language }) => language === 'html').entries()) {
    test(`${name} prints what it says in page ${at + 1}`, async (t) => {
      assert.notEqual(prints, '', 'the example needs a text block');
      const server = await serve({ '/': html(body), ...files });
      t.after(server.close);
      const { page } = await newTab(t);
      let printed = '';
      const finished = page.waitForEvent('console', (message) => {
        printed += `${message.text()}\n`;
        return printed.split('\n').length >= prints.split('\n').length;
      });
      await page.goto(server.origin);
      await finished;
      assert.equal(printed, prints);
    });
  }
}
