// The name that a control takes from what is in it. This is many times quicker than the full computation, and sees into shadow roots.

import { squash, takesText } from './text.js';
import { childrenOf, isElement, viewOf } from './tree.js';

const SILENT = 'script,style,template,noscript,select,desc,defs,[hidden],[aria-hidden=true]';
/** What only the full computation can name. */
const INTRICATE = 'input,table,fieldset,[aria-labelledby],[aria-owns],[aria-valuenow],[aria-valuetext]';
const UNNAMED = ':is(span,div,b,i,em,strong):not([title],[aria-label],[aria-labelledby],[aria-hidden],[hidden],[contenteditable])';

/**
 * Returns an element's content as a name, or undefined if it takes the full computation.
 * `hit` is an element that a real pointer is on. That is showing, so if it has all the text no style need be worked out.
 */
export function contentOf(element: Element, hit?: Element): string | undefined {
  return hit && isAllOf(element, hit) ? (hit.textContent as string) : read(element);
}

function isAllOf(element: Element, hit: Element): boolean {
  for (let at = element; !at.shadowRoot; ) {
    const only = at.firstElementChild;
    if (!only) return at === hit && at.localName !== 'slot' && squash(at.textContent) === squash(element.textContent);
    if (only.nextElementSibling || !only.matches(UNNAMED)) break;
    at = only;
  }
  return false;
}

function read(parent: Element): string | undefined {
  const styleOf = (element: Element) => viewOf(element)?.getComputedStyle(element);
  let text = '';
  for (const child of childrenOf(parent)) {
    if (child.nodeType === 3) text += (child as Text).data;
    if (!isElement(child) || child.matches(SILENT) || takesText(child)) continue;
    const { display = '', visibility } = styleOf(child) ?? {};
    // A control that is itself invisible has a name all the same.
    if (display === 'none' || (visibility === 'hidden' && styleOf(parent)?.visibility !== 'hidden')) continue;
    const part = child.matches(INTRICATE) ? undefined : labelOf(child) || read(child);
    if (part === undefined) return undefined;
    const gap = child.localName !== 'br' && /^(inline|contents|)$/.test(display) ? '' : ' ';
    text += gap + (part.trim() ? part : (child.getAttribute('title') ?? part)) + gap;
  }
  return text;
}

function labelOf(part: Element): string {
  const own =
    part.localName === 'img' ? part.getAttribute('alt') : part.localName === 'svg' ? part.querySelector('title')?.textContent : '';
  return squash(part.getAttribute('aria-label')) || squash(own);
}
