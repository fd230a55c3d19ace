// Mistyped options of a watcher or a server, which would otherwise be ignored in silence.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mcpServer } from '../../dist/mcp.js';
import { watchPage } from '../../dist/sensor.js';
import { assertWarned, noop, start } from '../support/sessions.mjs';

const root = { addEventListener: noop, removeEventListener: noop };
const starters = { watchPage: (session, options) => watchPage(session, { root, ...options }).stop(), mcpServer };

for (const [name, mistyped, names, right] of [
  ['watchPage', { watchLocaton: true }, ['watchLocaton', 'watchLocation'], { watchLocation: false }],
  ['watchPage', { watchLocation: 'route' }, ['watchLocation', 'routes'], { onReport: noop }],
  ['watchPage', { verify: 'false' }, ['verify'], { verify: false }],
  ['mcpServer', { confirmHighEfect: true }, ['confirmHighEfect', 'confirmHighEffect'], { confirmHighEffect: true }],
  ['mcpServer', { confirmHighEffect: 'true' }, ['confirmHighEffect'], { name: 'shop', version: '1' }],
  ['mcpServer', { settleWithinMS: 10 }, ['settleWithinMS', 'settleWithinMs'], { settleWithinMs: 10 }],
  ['mcpServer', { settleWithinMs: '10' }, ['settleWithinMs'], { settleWithinMs: Infinity }],
]) {
  test(`${name} warns of ${JSON.stringify(mistyped)}`, () => {
    const { session, warnings } = start({ tap: { does: 'Tap' } });
    starters[name](session, right);
    assert.deepEqual(warnings, []);
    starters[name](session, mistyped);
    assertWarned(warnings, names);
  });
}
