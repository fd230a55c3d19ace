import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findChromium } from '../support/chromium.mjs';

test('without Chromium, the failure says what to install', () => {
  assert.throws(() => findChromium({ PATH: '/no/such/folder' }), /none on PATH.*install chromium.*set CHROMIUM/);
});

test('a CHROMIUM that names no program is an error, and no other browser is used in its place', () => {
  assert.throws(() => findChromium({ ...process.env, CHROMIUM: '/no/such/browser' }), /CHROMIUM=\/no\/such\/browser is not a program/);
});
