import { UNTYPED_INPUTS } from '../../generated/rules.js';
import { childrenOf, isElement, viewOf } from './tree.js';
import { isRendered } from './visibility.js';

const WORDLESS = new Set(['script', 'style', 'template', 'noscript', 'textarea', 'select']);

export const squash = (text: string | null | undefined) => text?.replace(/\s+/g, ' ').trim() ?? '';

export const isEditable = (element: Element) => (element as HTMLElement).isContentEditable === true;

/** Finds all that may take text. */
export const TEXT_FIELDS = 'input,textarea,[contenteditable]';

/** Whether a person can type into it. */
export function takesText(element: Element): boolean {
  const tag = element.localName;
  return tag === 'textarea' || (tag === 'input' ? !UNTYPED_INPUTS.includes((element as HTMLInputElement).type) : isEditable(element));
}

/**
 * Returns an element's text, with blocks set apart. If it is rendered, the parts of it that are not are left out.
 * It stops soon after `limit` characters.
 */
export function textOf(root: Element, limit: number, skip?: (element: Element) => boolean): string {
  if (!root.firstElementChild && !root.shadowRoot && root.localName !== 'slot') return squash(root.textContent).slice(0, limit);
  const view = viewOf(root);
  const rendered = isRendered(root);
  let text = '';
  const read = (element: Element) => {
    const folded = rendered && element.localName === 'details' && !element.hasAttribute('open');
    for (const child of folded ? element.querySelectorAll(':scope > summary') : childrenOf(element)) {
      if (text.length > limit) return;
      if (child.nodeType === 3) text += (child as Text).data.replace(/\s+/g, ' ');
      if (!isElement(child) || WORDLESS.has(child.localName) || skip?.(child)) continue;
      const { display = '', visibility = '' } = view?.getComputedStyle(child) ?? {};
      if (rendered && (display === 'none' || visibility === 'hidden')) continue;
      const gap = child.localName !== 'br' && /^(inline|contents|none|$)/.test(display) ? '' : ' ';
      text += gap;
      read(child);
      text += gap;
    }
  };
  read(root);
  return squash(text).slice(0, limit);
}
