// Draws one ask. Whatever comes from an agent or the page goes in as a text node.

import type { AskStatus, ConfirmReceipts } from '../../api/types/approval.js';

export interface Card {
  element: HTMLElement;
  approve: HTMLElement | undefined;
  decline: HTMLElement;
}

/** Characters that are not drawn, or that reorder those around them. */
const UNSEEN = /[^\P{Cc}\t\n\r]|[\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

function make(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const spelled = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
/** Spells out the characters that could make a text look like another. */
export const legible = (text: string) => text.replace(UNSEEN, spelled);
const words = (text: string) => make('bdi', {}, legible(text));

function pairs(entries: [string, unknown][]): HTMLElement {
  return make('dl', {}, ...entries.flatMap(([name, value]) => [make('dt', {}, words(name)), make('dd', {}, drawn(value))]));
}

function drawn(value: unknown): HTMLElement {
  if (value === null || value === undefined) return make('i', {}, 'none');
  if (typeof value === 'boolean') return make('i', {}, value ? 'yes' : 'no');
  if (typeof value !== 'object') return String(value).trim() ? words(String(value)) : make('i', {}, 'empty');
  if (Object.keys(value).length === 0) return make('i', {}, 'empty');
  return Array.isArray(value) ? make('ol', {}, ...value.map((item) => make('li', {}, drawn(item)))) : pairs(Object.entries(value));
}

function details({ willDo, willUse, onPage }: ConfirmReceipts): HTMLElement[] {
  const part = (title: string, content: HTMLElement) => [make('h3', {}, title), make('div', { class: 'facts' }, content)];
  const listed = (title: string, entries: [string, unknown][]) => (entries.length > 0 ? part(title, pairs(entries)) : []);
  const { form = [], shows = {}, address } = onPage ?? {};
  const place = Object.entries({ Item: willUse?.instance, Address: address, 'Leads to': willDo.navigatesTo });
  return [
    ...listed(
      'Applies to',
      place.filter(([, value]) => value !== undefined),
    ),
    ...(willUse?.input === undefined ? [] : part('With this input', drawn(willUse.input))),
    ...listed(
      'Already in the form',
      form.map(({ name, value }) => [name || 'Unnamed field', value]),
    ),
    ...listed('The page shows', Object.values(shows).flatMap(Object.entries)),
  ];
}

/** Without receipts nobody can see what they would agree to, so the ask can only be declined. */
export function drawCard({ askId, affordanceId, does }: AskStatus, receipts: ConfirmReceipts | undefined): Card {
  const button = (name: string) => make('button', { type: 'button', class: name.toLowerCase(), 'aria-describedby': askId }, name);
  const approve = receipts && button('Approve');
  const decline = button('Decline');
  const element = make(
    'section',
    { role: 'group', tabindex: '-1', 'aria-labelledby': askId },
    make('p', {}, 'Your approval is needed'),
    make('h2', { id: askId }, words(receipts?.willDo.does ?? does ?? affordanceId)),
    ...(receipts ? details(receipts) : [make('p', { class: 'warning' }, 'The details are no longer on record. Decline, and ask again.')]),
    make('div', { class: 'answers' }, decline, approve ?? ''),
  );
  return { element, approve, decline };
}
