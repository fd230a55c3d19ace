import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkBudget } from './budget.mjs';

test('files that fit the budget one by one fail it together', () => {
  checkBudget([2000], 3);
  assert.throws(() => checkBudget([2000, 2000], 3), /The download is 4.0 KB .* its budget is 3 KB/);
});
