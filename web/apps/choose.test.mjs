import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chooseAction, chooseRoutine } from './choose.mjs';
import { button, link, press } from './plan-parts.mjs';

const expects = { properties: { a: { title: 'Real name' }, b: { title: 'Name' } } };
const instances = ['1', '2'];
const offer = {
  actions: [
    { action: 'list.rows.x', does: 'Delete a row', instances },
    { action: 'list.rows.y', does: 'Open a row', instances },
    { action: 'list.z', does: 'Save the form', expects },
  ],
  pageText: { 'list.rows': { 1: { title: 'Emma' }, 2: { title: 'Persuasion' } } },
};

test('an action is picked by its description, a field by its label, and a row by its words', () => {
  assert.deepEqual(chooseAction(press(button('Save'), { Name: 'n' }), offer), { action: 'list.z', input: { b: 'n' } });
  assert.deepEqual(chooseAction(press(link('Delete', 'Emma')), offer), { action: 'list.rows.x', instance: '1' });
  assert.deepEqual(chooseAction(press(link('Persuasion')), offer), { action: 'list.rows.y', instance: '2' });
});

test('nothing is picked if a field, the row or the verb is not on offer', () => {
  for (const step of [press(button('Save'), { Email: 'e' }), press(link('Delete', 'Sanditon')), press(link('Close', 'Emma'))]) {
    assert.equal(chooseAction(step, offer), undefined);
  }
});

test('a routine is picked by its goal, and given the row and the values', () => {
  const properties = { row: { description: 'An instance of list.rows.y' }, ...expects.properties };
  const actions = [...offer.actions, { action: 'r', does: 'Rename it.', routineSteps: 2, expects: { properties } }];
  const plan = [press(link('Emma')), press(button('Save'), { Name: 'n' })];
  assert.deepEqual(chooseRoutine({ goal: 'Rename it.', plan }, { ...offer, actions }), { action: 'r', input: { row: '1', b: 'n' } });
  assert.equal(chooseRoutine({ goal: 'Delete it.', plan }, { ...offer, actions }), undefined);
});
