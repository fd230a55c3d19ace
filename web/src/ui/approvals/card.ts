// Draws one ask. Whatever comes from an agent or the page goes in as a text node.

import type { ConfirmField, ConfirmReceipts } from '../../api/types/approval.js';
import type { OpenAsk, Reach } from './open-ask.js';

export interface Card {
  element: HTMLElement;
  approve: HTMLElement | undefined;
  decline: HTMLElement;
  /** The buttons that approve it and give a standing permission too. */
  permits: Map<unknown, Reach>;
}

export interface Yes {
  element: HTMLElement;
  withdraw: HTMLElement;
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

/** Under each title, the parts that have anything to show. */
function parts(...all: [string, HTMLElement | undefined][]): HTMLElement[] {
  return all.flatMap(([title, content]) => (content ? [make('h3', {}, title), make('div', { class: 'facts' }, content)] : []));
}

function labelled(fields: ConfirmField[]): HTMLElement | undefined {
  if (fields.length === 0) return undefined;
  const rows = fields.flatMap(({ label, value, secret }) => [
    make('dt', {}, words(label || 'Unnamed field')),
    make('dd', {}, secret ? make('i', {}, 'hidden') : drawn(value)),
  ]);
  return make('dl', {}, ...rows);
}

const lines = (texts: string[]) => (texts.length > 0 ? make('div', {}, ...texts.map((text) => make('div', {}, words(text)))) : undefined);
const warning = (...content: (Node | string)[]) => make('div', { class: 'warning' }, ...content);
const recordOf = ({ receipts, permission, instance }: OpenAsk) =>
  receipts?.inWords?.record ?? permission?.record ?? (instance === undefined ? undefined : `Item ${instance}`);
const titleOf = ({ receipts, does, affordanceId }: OpenAsk) => receipts?.willDo.does ?? does ?? affordanceId;

const CAME_OF: Record<string, string> = {
  performed: 'It went through.',
  refused: 'The page did not confirm it, but it may have gone through.',
  pending: 'It is still under way.',
};

/** What a person should know before all else. */
function warnings({ inWords, repeat, replaces = [] }: ConfirmReceipts): HTMLElement[] {
  const all = [];
  if (repeat) {
    const when = repeat.at ? ` on ${new Date(repeat.at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}` : '';
    const done = `${repeat.by === 'user' ? 'You did this already' : 'This was done already'}${repeat.otherTab ? ' in another tab' : ''}`;
    const outcome = CAME_OF[repeat.effectStatus] ?? 'What came of it is unknown.';
    all.push(warning(make('strong', {}, done), `${when}. ${outcome} Approving does it again.`));
  }
  if (inWords?.again)
    all.push(warning(make('strong', {}, 'The form changed after your yes,'), ' so nothing was sent. This is how it stands now.'));
  if (replaces.length > 0)
    all.push(warning(make('strong', {}, 'This replaces text that you typed.'), pairs(replaces.map(({ label, text }) => [label, text]))));
  return all;
}

/** What a card shows between its title and its buttons. */
export function drawReceipts(receipts: ConfirmReceipts, card: OpenAsk['card']): HTMLElement[] {
  const { willUse, inWords, onPage } = receipts;
  const sums = (inWords?.sums ?? []).map(({ label, amount }) => make('div', {}, words(label), ' ', make('strong', {}, words(amount))));
  const entered = labelled(card?.entered ?? []);
  const input = entered || willUse?.input === undefined ? undefined : drawn(willUse.input);
  const folded = parts(
    ['More text on the page', lines(card?.moreLines ?? [])],
    ['Left empty', lines((card?.empty ?? []).map(({ label }) => label))],
  );
  const place = [
    inWords?.control && make('span', {}, 'Presses “', words(inWords.control), '” '),
    onPage?.address && make('span', {}, inWords?.control ? 'on ' : 'On ', words(onPage.address)),
  ];
  return [
    ...(sums.length > 0 ? [make('div', { class: 'sums' }, ...sums)] : []),
    ...warnings(receipts),
    ...parts(
      ['Will be entered', entered],
      ['With this input', input],
      ['Already in the form', labelled(card?.kept ?? [])],
      ['The page shows', labelled(card?.shows ?? [])],
      ['The page says', lines(card?.lines ?? [])],
    ),
    ...(folded.length > 0 ? [make('details', {}, make('summary', {}, 'More details'), ...folded)] : []),
    ...(onPage ? [make('p', { class: 'where' }, ...place.map((part) => part || ''))] : []),
  ];
}

const button = (name: string, askId: string) =>
  make('button', { type: 'button', class: name.toLowerCase(), 'aria-describedby': askId }, name);

function permitButtons({ askId, receipts, controlOffered, siteOffered }: OpenAsk): Map<HTMLElement, Reach> {
  const buttons = new Map<HTMLElement, Reach>();
  const offer = (name: string, reach: Reach) => buttons.set(make('button', { type: 'button', 'aria-describedby': askId }, name), reach);
  if (receipts && controlOffered) offer('Always, for this control', 'control');
  if (receipts && siteOffered) offer('Everything here for 15 minutes', 'site');
  return buttons;
}

/** Without receipts nobody can see what they would agree to, so the ask can only be declined. */
export function drawCard(ask: OpenAsk): Card {
  const { askId, receipts, card } = ask;
  const approve = receipts && button('Approve', askId);
  const decline = button('Decline', askId);
  const permits = permitButtons(ask);
  const record = recordOf(ask);
  const element = make(
    'section',
    { role: 'group', tabindex: '-1', 'aria-labelledby': askId },
    make('p', {}, 'Your approval is needed'),
    make('h2', { id: askId }, words(titleOf(ask))),
    record === undefined ? '' : make('div', { class: 'subject' }, words(record)),
    ...(receipts ? drawReceipts(receipts, card) : [warning('The details are no longer on record. Decline, and ask again.')]),
    make('div', { class: 'answers' }, decline, approve ?? ''),
    permits.size > 0 ? make('div', { class: 'permits' }, make('p', {}, 'Or say yes, and allow without asking:'), ...permits.keys()) : '',
  );
  return { element, approve, decline, permits };
}

function standingOf({ permission }: OpenAsk): string {
  if (!permission) return 'You said yes. Not done yet';
  const { expiresAt } = permission;
  return expiresAt ? `Allowed until ${new Date(expiresAt).toLocaleTimeString('en', { timeStyle: 'short' })}` : 'Always allowed';
}

/** Draws a yes that has not been used yet, or a standing permission. */
export function drawYes(ask: OpenAsk): Yes {
  const withdraw = button('Withdraw', ask.askId);
  const sum = ask.receipts?.inWords?.sums.at(-1);
  const what = [titleOf(ask), recordOf(ask), ask.permission?.page, sum && `${sum.label} ${sum.amount}`].filter(Boolean).join(' · ');
  const text = make('div', {}, make('p', {}, standingOf(ask)), make('div', { id: ask.askId, class: 'what' }, words(what)));
  return { element: make('div', { class: 'yes' }, text, withdraw), withdraw };
}
