// Remembers the rows of a long list between reads, so that finding one does not cost as much as reading them all.

import type { Rows } from './protocol.js';
import { fieldInUse, keyOf } from './rows.js';
import { secretValues } from './secrets.js';
import type { Subtree } from './subtree.js';
import { documentOf, isElement } from './tree.js';
import { isRendered } from './visibility.js';

/** A shorter list is simply read each time. */
const FEWEST_INDEXED = 500;
/** A style can hide a row with no mutation, so which are showing is not believed for longer than this. */
const SHOWING_FOR_MS = 1000;
/** What such a selector matches can change with the row's neighbours or content, or with no mutation at all. */
const FAR_REACHING = /[+~]|:(?!not\(|is\(|where\()/;

/** The rows of one list, kept in step with the mutations of its subtree. */
export class RowIndex {
  #rows = new Set<Element>();
  readonly #keys = new WeakMap<Element, string | undefined>();
  #byKey = new Map<string, Element[]>();
  #showing: { rows: Map<Element, string>; at: number } | undefined;
  /** The rows in which something has changed, and whether something has outside them. */
  readonly #edited = new Set<Element>();
  #outdated = true;
  #restyled = false;

  constructor(
    private readonly subtree: Subtree,
    private readonly kind: Rows,
  ) {
    subtree.onMutation((record) => this.#note(record.target, record.type === 'attributes'));
    // A key stays as it was while its row has the field in use.
    subtree.listen(['focusout', 'change'], ({ type, target }) => {
      if (isElement(target)) this.#note(target, false);
      if (type === 'change') this.#showing = undefined;
    });
  }

  #note(target: Node, isAttribute: boolean): void {
    let inRow = false;
    for (let at: Node | null = target; at; at = at.parentNode) {
      if (!this.#rows.has(at as Element)) continue;
      this.#edited.add(at as Element);
      inRow = true;
    }
    this.#outdated ||= !inRow;
    this.#restyled ||= !inRow && isAttribute && isElement(target) && target.querySelector(this.kind.selector) !== null;
  }

  #update(): void {
    const { subtree, kind } = this;
    subtree.flush();
    const field = fieldInUse(documentOf(subtree.root));
    let reorder = this.#outdated;
    for (const row of this.#edited) {
      const key = keyOf(row, kind, field);
      reorder ||= key !== this.#keys.get(row) || !row.matches(kind.selector) || row.querySelector(kind.selector) !== null;
      if (this.#showing?.rows.has(row) !== (key !== undefined && isRendered(row))) this.#showing = undefined;
      this.#keys.set(row, key);
    }
    if (reorder || FAR_REACHING.test(kind.selector)) this.#reorder(field);
    this.#edited.clear();
    this.#outdated = this.#restyled = false;
  }

  #reorder(field: Element | undefined): void {
    const known = this.#restyled && !this.kind.keyAttribute ? new Set() : this.#rows;
    this.#rows = new Set(this.subtree.select(this.kind.selector));
    this.#byKey = new Map();
    this.#showing = undefined;
    for (const row of this.#rows) {
      if (!known.has(row)) this.#keys.set(row, keyOf(row, this.kind, field));
      const key = this.#keys.get(row);
      if (key !== undefined) this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), row]);
    }
  }

  /** Returns the rendered rows that have some keys, or with none given all of them. The answer must not be changed. */
  find(keys: string[] | undefined): Map<Element, string> {
    this.#update();
    const rendered = (rows: Iterable<Element>) => {
      const found = new Map<Element, string>();
      for (const row of rows) {
        const key = this.#keys.get(row);
        if (key !== undefined && isRendered(row)) found.set(row, key);
      }
      return found;
    };
    if (keys) return rendered(keys.flatMap((key) => this.#byKey.get(key) ?? []));
    const at = performance.now();
    if (!this.#showing || at - this.#showing.at > SHOWING_FOR_MS) this.#showing = { rows: rendered(this.#rows), at };
    return this.#showing.rows;
  }
}

const indexes = new WeakMap<Subtree, Map<string, RowIndex>>();

/** Returns the index of a list that is long. There is none where a key could change with no mutation, as a field's value can. */
export function indexOf(subtree: Subtree, kind: Rows): RowIndex | undefined {
  if (!subtree.isLarge) return undefined;
  const id = JSON.stringify(kind);
  const known = indexes.get(subtree) ?? new Map<string, RowIndex>();
  indexes.set(subtree, known);
  if (!known.has(id)) {
    const rows = subtree.select(kind.selector);
    const { keySelector = '*', keyAttribute } = kind;
    const isOutOfSight = (row: Element) =>
      row.shadowRoot || (!keyAttribute && (row.querySelector(keySelector) ?? row).matches('input,textarea'));
    if (rows.length >= FEWEST_INDEXED && !rows.some(isOutOfSight)) known.set(id, new RowIndex(subtree, kind));
  }
  return known.get(id);
}

const listings = new Map<string, { rows: Map<Element, string | undefined>; secrets: string; edition: number }>();

/** Numbers a long list's keys, so that Go is sent them only when they have changed. A new secret changes how they are masked. */
export function editionOf(node: string, rows: Map<Element, string | undefined>): number | undefined {
  if (rows.size < FEWEST_INDEXED) {
    listings.delete(node);
    return undefined;
  }
  const last = listings.get(node);
  const secrets = secretValues().join('\n');
  const keys = last?.rows === rows ? undefined : last?.rows.values();
  const same =
    last?.secrets === secrets && last.rows.size === rows.size && (!keys || [...rows.values()].every((key) => key === keys.next().value));
  // It is random since a session can outlast its document.
  const edition = same ? last.edition : 1 + Math.floor(Math.random() * 2 ** 30);
  listings.set(node, { rows, secrets, edition });
  return edition;
}
