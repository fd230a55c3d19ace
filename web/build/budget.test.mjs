import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { brotliBytes, checkBudget } from './budget.mjs';

test('files that fit the budget one by one fail it together', () => {
  const file = fileURLToPath(new URL('../dist/footfall.js', import.meta.url));
  const budget = (1.5 * brotliBytes(file, 9)) / 1000;
  checkBudget([file], budget);
  assert.throws(() => checkBudget([file, file], budget), /The download is [\d.]+ KB .* its budget is /);
});
