// Reads an element and its ancestors into plain data, on which Go can try any locator later.

import { drawnNameOf } from './drawn-name.js';
import { CONTROLS } from './find.js';
import { nameAround, nameOf } from './names.js';
import { isFragment, ownTextOf } from './own-text.js';
import type { Plan } from './protocol.js';
import { refOf } from './refs.js';
import { hasRole, rolesOf, statedRole } from './roles.js';
import { fieldInUse, keyOf } from './rows.js';
import { matcherFor, parses } from './selectors.js';
import { isEditable } from './text.js';
import { isElement, parentOf, type Root } from './tree.js';

/** The action for which each element has been declared. */
export const declaredFor = new WeakMap<object, string>();

/** Reads what decides an element's role. It leaves out what is absent, which makes a path quicker to send. */
export function kindOf(element: Element): Record<string, unknown> {
  const facts: Record<string, unknown> = { tag: element.localName };
  for (const name of element.getAttributeNames()) {
    if (name === 'role') facts.role = statedRole(element) || (rolesOf(element).length === 1 ? element.getAttribute(name) : '');
    else if (name === 'type' || name === 'size') facts[name] = element.getAttribute(name);
    else if (name === 'href') facts.hasHref = true;
    else if (name === 'multiple') facts.multiple = true;
  }
  if (isEditable(element)) facts.editable = true;
  return facts;
}

export function identify(element: Element, named: boolean): Record<string, unknown> {
  const facts = kindOf(element);
  facts.ref = refOf(element);
  facts.roles = rolesOf(element);
  if (declaredFor.has(element)) facts.declaredFor = declaredFor.get(element);
  if (named) facts.name = nameOf(element);
  return facts;
}

export interface Described {
  path: object[];
  /** The innermost element that a locator could be about. */
  control: Element | undefined;
}

interface Names {
  name: string;
  drawnName?: string;
}

/** The names that elements had when a pointer pressed them. */
export type PressedNames = Map<Element, Names>;

/** `pressed` is given if a real pointer is on the target. The names in it are used, and others are added to it. */
export type Describer = (target: Element, root: Root | undefined, declared?: WeakMap<object, number>, pressed?: PressedNames) => Described;

export function describerFor(plan: Plan): Describer {
  const matching = matcherFor(plan.selectors);
  const named = new Set(plan.namedSelectors);
  const names = new Set(plan.names);
  const rowKinds = plan.rows.filter(({ selector, keySelector = '*' }) => parses(selector) && parses(keySelector));

  /** The name as drawn is slow to read. It is left out if the plain one is asked for, and for a container that has no label. */
  function namesOf(element: Element, hit: Element | undefined, isContainer: boolean): Names {
    const name = nameAround(element, hit);
    const mayBeDrawn = !names.has(name) && (!isContainer || element.matches('fieldset,[aria-labelledby]'));
    const drawnName = mayBeDrawn && drawnNameOf(element);
    return drawnName && drawnName !== name ? { name, drawnName } : { name };
  }

  return (target, root, declarations, pressed) => {
    const described: Described = { path: [], control: undefined };
    let depth = 0;
    let metRole = false;
    for (let node: Node | null = target; node; node = node === root ? null : parentOf(node)) {
      if (!isElement(node)) continue;
      const element = node;
      const hits = matching(element);
      const isControl = element.matches(CONTROLS);
      const sought = plan.roles.some((locator) => (locator.role ? hasRole(element, locator.role) : isControl));
      const declaration = declarations?.get(element);
      const rows = rowKinds.flatMap((kind) => {
        const key = element.matches(kind.selector) && keyOf(element, kind, fieldInUse(element.ownerDocument, target));
        return key ? [[kind.node, key]] : [];
      });
      const matchable = isControl || sought || hits.length > 0 || declaration || declaredFor.has(element);
      const text = plan.texts && (matchable || !isFragment(element)) && ownTextOf(element);
      if (matchable || text || rows.length > 0 || depth === 0) {
        const needsName = sought || (isControl && !metRole) || hits.some((css) => named.has(css));
        const facts = identify(element, false);
        if (needsName) {
          const known = pressed?.get(element) ?? namesOf(element, pressed && target, metRole);
          pressed?.set(element, known);
          Object.assign(facts, known);
        }
        facts.depth = depth;
        if (text) facts.text = text;
        if (declaration) facts.declaration = declaration;
        if (hits.length > 0) facts.selectors = hits;
        if (rows.length > 0) facts.rows = rows;
        described.path.push(facts);
      }
      if (matchable) described.control ??= element;
      metRole ||= isControl;
      depth++;
    }
    return described;
  };
}
