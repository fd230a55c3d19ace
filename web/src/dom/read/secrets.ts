// Finds the fields that Go's rules call secret. What they hold goes only to Go's scrubber, which masks it wherever else it turns up.

import {
  CARD_PREFIXES,
  DISTINCT_SECRET,
  HARMLESS_AFTER,
  HARMLESS_BEFORE,
  MOST_LABEL_WORDS,
  MOST_PAST_SECRETS,
  SECRET_AUTOCOMPLETE,
  SECRET_ENDINGS,
  SECRET_INPUT_TYPE,
  SECRET_WORDS,
  SHORTEST_TOKEN,
  UNTYPED_INPUTS,
} from '../../generated/rules.js';
import { referredBy, viewOf } from './tree.js';

type Field = HTMLInputElement | HTMLTextAreaElement;

const PHRASES = [...SECRET_WORDS.map((phrase) => phrase.replaceAll(' ', ' ?')), ...SECRET_ENDINGS.map((ending) => `[a-z]*${ending}`)];
const NAMED = new RegExp(`(?<! (${HARMLESS_BEFORE.join('|')})) (${PHRASES.join('|')}) (?!(${HARMLESS_AFTER.join('|')}) )`);
const MARKED = new RegExp(`\\b(${SECRET_AUTOCOMPLETE.join('|')})\\b`, 'i');

const passwords = new WeakSet<Node>();
/** Some apps reveal a password by putting another element in its place. */
const passwordNames = new Set<string>();
const observers = new Map<MutationObserver, Document | ShadowRoot>();
/** What each field held when it was last looked at, and whether that was secret. */
const lastSeen = new WeakMap<Element, { value: string; secret: boolean }>();
/** What secret fields have held, oldest first. A page may quote a value after it has cleared the field. */
let values: string[] = [];

const nameOf = (field: Element) => field.getAttribute('name') || field.id;

function notePassword(field: Element): void {
  passwords.add(field);
  if (nameOf(field)) passwordNames.add(nameOf(field));
}

function noteChanges(records: MutationRecord[]): void {
  for (const { target, oldValue } of records) if (oldValue?.toLowerCase() === SECRET_INPUT_TYPE) notePassword(target as Element);
}

/** Remembers the fields of a tree that are or ever were passwords. */
export function watchSecrets(tree: Document | ShadowRoot): () => void {
  tree.querySelectorAll(`input[type=${SECRET_INPUT_TYPE}]`).forEach(notePassword);
  const observer = new (viewOf(tree) ?? globalThis).MutationObserver(noteChanges);
  observer.observe(tree, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  observers.set(observer, tree);
  const onInput = (event: Event) => noteValue(event.composedPath()[0] as Field);
  tree.addEventListener('input', onInput, true);
  return () => {
    tree.removeEventListener('input', onInput, true);
    observer.disconnect();
    observers.delete(observer);
    if (observers.size === 0) values = [];
  };
}

function soundsSecret(name: string | null): boolean {
  const spaced = name?.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = spaced?.match(/[a-z]+/g) ?? [];
  return words.length <= MOST_LABEL_WORDS && NAMED.test(` ${words.join(' ')} `);
}

/** A label's words, without those of a field inside it. */
const wordsOf = (node: Node): string =>
  /^(textarea|select)$/i.test(node.nodeName) ? '' : (node.nodeValue ?? [...node.childNodes].map(wordsOf).join(' '));

function isNamedSecret(field: Field, own: Iterable<Element> | undefined): boolean {
  if (['name', 'id', 'aria-label'].some((name) => soundsSecret(field.getAttribute(name)))) return true;
  const labels = [...(own ?? field.labels ?? []), ...referredBy(field, 'aria-labelledby')];
  return labels.length > 0 ? labels.some((label) => soundsSecret(wordsOf(label))) : soundsSecret(field.getAttribute('placeholder'));
}

function isCardNumber(text: string): boolean {
  const digits = /^[\d\s-]+$/.test(text) ? text.replace(/\D/g, '') : '';
  if (!CARD_PREFIXES[digits.length]?.some((prefix) => digits.startsWith(prefix))) return false;
  const weighted = [...digits].reverse().map((digit, at) => Number(digit) << (at % 2));
  return weighted.reduce((sum, n) => sum + (n > 9 ? n - 9 : n), 0) % 10 === 0;
}

const isTyped = (element: Element): element is Field =>
  element.localName === 'textarea' || (element.localName === 'input' && !UNTYPED_INPUTS.includes((element as Field).type));

export const isSecret = (element: Element): boolean => isSecretGiven(element, undefined);

/** As `isSecret`, for a caller that may know the element's labels already. */
export function isSecretGiven(element: Element, labels: Element[] | undefined): boolean {
  if (MARKED.test(element.getAttribute('autocomplete') ?? '')) return true;
  if (element.localName === 'input') {
    if ((element as Field).type === SECRET_INPUT_TYPE) notePassword(element);
    for (const observer of observers.keys()) noteChanges(observer.takeRecords());
    if (passwords.has(element) || passwordNames.has(nameOf(element))) return true;
  }
  return isTyped(element) && (isCardNumber(element.value) || (element.type !== 'search' && isNamedSecret(element, labels)));
}

/** Keeps a value, but not each step of typing or deleting it. */
function noteValue(field: Field): void {
  const before = lastSeen.get(field);
  if (!isTyped(field) || field.value === (before?.value ?? '')) return;
  const { value } = field;
  const secret = value !== '' && isSecret(field);
  lastSeen.set(field, { value, secret });
  if (!secret) return;
  const isStep = (known: string) => before?.secret && known === before.value && value.slice(0, -1) === known;
  const isDeletion = before?.secret && before.value.slice(0, -1) === value;
  if (!isDeletion) values = [...values.filter((known) => known !== value && !isStep(known)), value].slice(-MOST_PAST_SECRETS);
}

/** A document keeps its live collections until its elements change, which spares a long page a search at each answer. */
function fieldsIn(tree: Document | ShadowRoot): Iterable<Field> {
  if (!('getElementsByTagName' in tree)) return tree.querySelectorAll<Field>('input,textarea');
  return [...tree.getElementsByTagName('input'), ...tree.getElementsByTagName('textarea')];
}

/** Lists what the secret fields hold, and have held. */
export function secretValues(): string[] {
  const held = new Set<string>();
  for (const tree of new Set(observers.values())) {
    for (const field of fieldsIn(tree)) {
      noteValue(field);
      if (lastSeen.get(field)?.secret) held.add(field.value);
    }
  }
  return [...new Set([...values, ...held])];
}

/** For what is stored without passing through Go. It errs on the side of secrecy. */
export function quotesSecret(text: string): boolean {
  const numbers = text.match(/\d{4}[\d -]{10,}/g) ?? [];
  return numbers.some(isCardNumber) || values.some((value) => value.length >= DISTINCT_SECRET && text.includes(value));
}

/** As `quotesSecret`, for a segment of a path. */
export const mayBeToken = (segment: string): boolean =>
  quotesSecret(segment) || (segment.length >= SHORTEST_TOKEN && (segment.match(/\d[a-z]|[a-z]\d/gi) ?? []).length >= 3);
