// Reads an element and its ancestors into plain data, on which Go can try any locator later.

import { CONTROLS, hasRole } from './find.js';
import { nameOf } from './names.js';
import type { Plan } from './protocol.js';
import { refOf } from './refs.js';
import { fieldInUse, keyOf } from './rows.js';
import { isEditable } from './text.js';
import { isElement, parentOf, type Root } from './tree.js';

/** Selectors are first tried this many at a time. */
const BATCH = 24;

/** The action for which each element has been declared. */
export const declaredFor = new WeakMap<object, string>();

/** Leaves out what is absent, which makes a path quicker to send. */
export function identify(element: Element, named: boolean): Record<string, unknown> {
  const facts: Record<string, unknown> = { ref: refOf(element), tag: element.localName };
  for (const name of ['role', 'type', 'size']) if (element.hasAttribute(name)) facts[name] = element.getAttribute(name);
  if (element.hasAttribute('href')) facts.hasHref = true;
  if (element.hasAttribute('multiple')) facts.multiple = true;
  if (isEditable(element)) facts.editable = true;
  if (declaredFor.has(element)) facts.declaredFor = declaredFor.get(element);
  if (named) facts.name = nameOf(element);
  return facts;
}

export function parses(css: string): boolean {
  try {
    document.createDocumentFragment().querySelector(css);
    return true;
  } catch {
    return false;
  }
}

export interface Described {
  path: object[];
  /** The innermost element that a locator could be about. */
  control: Element | undefined;
}

export type Describer = (target: Element, root: Root | undefined, declarations?: WeakMap<object, number>) => Described;

export function describerFor(plan: Plan): Describer {
  const selectors = plan.selectors.filter(parses);
  const batches = Array.from({ length: Math.ceil(selectors.length / BATCH) }, (_, at) => {
    const members = selectors.slice(at * BATCH, (at + 1) * BATCH);
    // A selector may leave a bracket open, which would swallow those after it.
    return { members, any: members.every((css) => parses(`${css},#a:not(b)`) && isClosed(css)) ? members.join(',') : '*' };
  });
  const named = new Set(plan.namedSelectors);
  const rowKinds = plan.rows.filter(({ selector, keySelector = '*' }) => parses(selector) && parses(keySelector));

  return (target, root, declarations) => {
    const described: Described = { path: [], control: undefined };
    let depth = 0;
    let metRole = false;
    for (let node: Node | null = target; node; node = node === root ? null : parentOf(node)) {
      if (!isElement(node)) continue;
      const element = node;
      const hits = batches.flatMap(({ members, any }) => (element.matches(any) ? members.filter((css) => element.matches(css)) : []));
      const isControl = element.matches(CONTROLS);
      const sought = plan.roles.some((locator) => (locator.role ? hasRole(element, locator) : isControl));
      const declaration = declarations?.get(element);
      const rows = rowKinds.flatMap((kind) => {
        const key = element.matches(kind.selector) && keyOf(element, kind, fieldInUse(element.ownerDocument, target));
        return key ? [[kind.node, key]] : [];
      });
      const matchable = isControl || sought || hits.length > 0 || declaration || declaredFor.has(element);
      if (matchable || rows.length > 0 || depth === 0) {
        const facts = identify(element, sought || (isControl && !metRole) || hits.some((css) => named.has(css)));
        described.path.push(Object.assign(facts, { depth, declaration, selectors: hits, rows }));
      }
      if (matchable) described.control ??= element;
      metRole ||= isControl;
      depth++;
    }
    return described;
  };
}

/** A browser closes what a selector leaves open, and so would accept a closing bracket after it. */
const isClosed = (css: string) => !parses(`${css})`) && !parses(`${css}]`) && !parses(`${css}"]`);
