import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { crc32, inflateRawSync } from 'node:zlib';
import { launchWithExtension } from '../support/chromium.mjs';
import { dist } from '../support/server.mjs';

function unzip(zip) {
  const end = zip.length - 22;
  const files = {};
  for (let at = zip.readUInt32LE(end + 16); at < end; at += 46 + zip.readUInt16LE(at + 28)) {
    const name = zip.toString('utf8', at + 46, at + 46 + zip.readUInt16LE(at + 28));
    const start = zip.readUInt32LE(at + 42) + 30 + name.length;
    files[name] = inflateRawSync(zip.subarray(start, start + zip.readUInt32LE(at + 20)));
    assert.equal(zip.readUInt32LE(at + 16), crc32(files[name]));
  }
  return files;
}

const files = unzip(readFileSync(new URL('footfall-extension.zip', dist)));
const manifest = JSON.parse(files['manifest.json']);

test('the zip holds the built folder at its root, and no stray file', () => {
  const code = ['content.js', 'footfall.wasm', 'hooks.js', 'panel.html', 'panel.js', 'worker.js'];
  assert.deepEqual(Object.keys(files), [...code, ...Object.values(manifest.icons), 'licenses.txt', 'manifest.json'].sort());
  assert.deepEqual(Object.keys(files), readdirSync(new URL('extension', dist)).sort());
  for (const [name, content] of Object.entries(files)) assert.ok(content.equals(readFileSync(new URL(`extension/${name}`, dist))), name);
});

test("the manifest is within the store's limits", () => {
  assert.equal(manifest.version, JSON.parse(readFileSync(new URL('../../package.json', dist))).version);
  assert.match(manifest.version, /^\d+(\.\d+){0,3}$/);
  assert.match(manifest.name, /^.{1,75}$/);
  assert.match(manifest.description, /^.{1,132}$/);
  assert.deepEqual([manifest.key, manifest.update_url], [undefined, undefined]);
});

test('the licences cover each bundled package', () => {
  const code = `${files['worker.js']}${files['panel.js']}`;
  const packages = new Set(Array.from(code.matchAll(/^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm), (match) => match[1]));
  assert.ok(packages.has('preact'));
  for (const name of packages) assert.ok(files['licenses.txt'].includes(`\n${name}\n`), name);
});

test('once unzipped it loads in Chromium, with icons of each size, and a margin on the one for the store', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-zip-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const context = await launchWithExtension(folder);
  t.after(async () => {
    await context.close();
    rmSync(folder, { recursive: true });
  });
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
  const page = await context.newPage();
  await page.goto(new URL('panel.html', worker.url()).href);
  await page.getByRole('heading').first().waitFor();
  const icons = await page.evaluate(() => {
    const measure = async ([size, file]) => {
      const image = await createImageBitmap(await (await fetch(file)).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, image.height / 2, image.width, 1);
      return `${size}: ${image.width}x${image.height}, ${data.filter((level, at) => at % 4 === 3 && level > 0).length} drawn`;
    };
    return Promise.all(Object.entries(chrome.runtime.getManifest().icons).map(measure));
  });
  assert.deepEqual(icons, ['16: 16x16, 16 drawn', '32: 32x32, 32 drawn', '48: 48x48, 48 drawn', '128: 128x128, 96 drawn']);
});
