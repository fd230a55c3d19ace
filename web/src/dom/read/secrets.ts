// Finds the fields that Go's rules call secret. What they hold never leaves the page.

import { SECRET_AUTOCOMPLETE, SECRET_INPUT_TYPE } from '../../generated/rules.js';
import { viewOf } from './tree.js';

const MARKED = new RegExp(`\\b(${SECRET_AUTOCOMPLETE.join('|')})\\b`, 'i');

const passwords = new WeakSet<Node>();
/** Some apps reveal a password by putting another element in its place. */
const passwordNames = new Set<string>();
const observers = new Set<MutationObserver>();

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
  observers.add(observer);
  return () => {
    observer.disconnect();
    observers.delete(observer);
  };
}

export function isSecret(element: Element): boolean {
  if (MARKED.test(element.getAttribute('autocomplete') ?? '')) return true;
  if (element.localName !== 'input') return false;
  if ((element as HTMLInputElement).type === SECRET_INPUT_TYPE) notePassword(element);
  for (const observer of observers) noteChanges(observer.takeRecords());
  return passwords.has(element) || passwordNames.has(nameOf(element));
}

const digests = new WeakMap<Element, { value: string; version: number }>();
let versions = 0;

/** Returns a number that changes when a secret field's value does, and tells nothing else about it. */
export function versionOf(field: HTMLInputElement): number {
  if (digests.get(field)?.value !== field.value) digests.set(field, { value: field.value, version: ++versions });
  return field.value === '' ? 0 : (digests.get(field)?.version as number);
}
