// The text that a locator's `text` is compared with.

import { LONGEST_NAME } from '../../generated/rules.js';
import { takesText, textOf } from './text.js';
import { viewOf } from './tree.js';

const APART = 'button,[role=button]';
const STRESS = 'b,strong,mark,em,i,u,span';

const isSilent = (part: Element) => takesText(part) || part.getAttribute('aria-hidden') === 'true';
const standsApart = (part: Element) =>
  part.matches(APART) || (part.localName !== 'br' && !/^(inline|contents|)$/.test(viewOf(part)?.getComputedStyle(part).display ?? ''));

/** Returns an element's text without the buttons and blocks in it, unless they hold all of it. What a person typed is never part of it. */
export function ownTextOf(element: Element): string {
  if (takesText(element) || element.matches('script,style,title,select')) return '';
  const text = textOf(element, LONGEST_NAME, (part) => isSilent(part) || standsApart(part)) || textOf(element, LONGEST_NAME, isSilent);
  return text.normalize();
}

/** Whether it only marks some words of a longer text, as a list does with the letters that were typed. */
export function isFragment(element: Element): boolean {
  const hasWords = (node: Node | null) => node?.nodeType === 3 && /\S/.test((node as Text).data);
  return element.matches(STRESS) && (hasWords(element.previousSibling) || hasWords(element.nextSibling)) && !standsApart(element);
}
