import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lacking } from './lacking.mjs';

const edit = (ref) => ({ role: 'link', name: 'Edit', ref });
const TREE = [
  { role: 'heading', name: 'Stock', ref: 'e1' },
  { role: 'paragraph', ref: 'e2', children: ['Counted on', { role: 'strong', text: 'Friday.', ref: 'e3' }] },
  { role: 'textbox', name: 'Amount', text: '12', ref: 'e4' },
  { role: 'row', ref: 'e5', children: [{ role: 'cell', name: 'Tea', ref: 'e6' }, edit('e7'), edit('e8')] },
  { role: 'button', ref: 'e9' },
];
const OUTLINE = `h1 "Stock"
"Counted on Friday."
[ab1] textbox "Amount" = "12"
row "Tea"
 [ab2] link "Edit"
 [ab3] link "Edit"
[ab4] button "" hint "trash"`;

const lackingWithout = (part) => lacking(TREE, OUTLINE.replace(part, ''));

test('an outline that has it all lacks nothing, however it is split into lines', () => {
  assert.deepEqual(lacking(TREE, OUTLINE), []);
});

test('each control needs a line of its own, with a ref and its role', () => {
  assert.deepEqual(lackingWithout(' [ab3] link "Edit"'), ['link "Edit"']);
  assert.deepEqual(lackingWithout('[ab1] '), ['textbox "Amount"']);
  assert.deepEqual(lacking(TREE, OUTLINE.replace('button', 'link')), ['button ""']);
});

test('text is missed in a heading, a sentence, a field and a cell', () => {
  for (const text of ['Stock', 'Counted on', 'Friday.', '12', 'Tea']) assert.deepEqual(lackingWithout(text), [`text "${text}"`]);
});

test("a control's own text has to be in its line, unless it is masked there", () => {
  assert.deepEqual(lacking(TREE, `${OUTLINE.replace(' = "12"', '')}\n"12"`), ['text "12"']);
  assert.deepEqual(lacking(TREE, OUTLINE.replace('12', '[REDACTED]')), []);
});

test('a button with no name goes by its text', () => {
  const tree = ['B', 'A'].map((text) => ({ role: 'button', text, ref: text }));
  assert.deepEqual(lacking(tree, '[ab1] button "A"\n[ab2] button "B"'), []);
  assert.deepEqual(lacking(tree, '[ab1] button "A"\n[ab2] button "C"'), ['button "B"']);
});
