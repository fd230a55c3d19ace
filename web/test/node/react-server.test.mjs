import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createElement as h } from 'react';
import { renderToString } from 'react-dom/server';
import * as hooks from '../../dist/react.js';
import { dist } from '../support/server.mjs';
import { fail, noop } from '../support/sessions.mjs';

const { ControlSurfaceProvider, useControl, useControlSurface, useWorking } = hooks;

test('a server renders the hooks with no markup, call or warning of theirs', (t) => {
  const warned = t.mock.method(console, 'error', noop);
  const seen = [];
  function Save() {
    seen.push(useControlSurface());
    useWorking({ session: { beginWork: fail, warn: fail }, busy: true, label: 'Saving', actions: { setBusy: fail } });
    return h('a', { ref: useControl({ edge: 'home.save', value: fail }) }, 'Save');
  }
  const watch = { attach: fail, stop: fail };
  const provided = h(ControlSurfaceProvider, { watch }, h(Save), h(ControlSurfaceProvider, { watch: null }, h(Save)));
  assert.equal(renderToString(h(Save)) + renderToString(provided), '<a>Save</a>'.repeat(3));
  assert.deepEqual([seen, warned.mock.callCount()], [[null, watch, null], 0]);
});

test('only the React entry imports React, and nothing imports OpenTelemetry', () => {
  const scripts = readdirSync(dist).filter((name) => name.endsWith('.js'));
  const importing = (pattern) => scripts.filter((name) => pattern.test(readFileSync(new URL(name, dist), 'utf8')));
  assert.deepEqual([importing(/from ?"react[/"]/), importing(/from ?"@opentelemetry/)], [['react.js'], []]);
  assert.deepEqual(Object.keys(hooks), ['ControlSurfaceProvider', 'useControl', 'useControlSurface', 'useWorking']);
});
