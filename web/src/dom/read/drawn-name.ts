// An element's name as the browser draws it, with the text that CSS generates. It is slow, so it is only a second try.

import { LONGEST_NAME } from '../../generated/rules.js';
import { isEditable, squash, takesText } from './text.js';
import { childrenOf, isElement, referredBy, viewOf } from './tree.js';

const SILENT =
  'script,style,template,noscript,select,input,desc,defs,[aria-hidden=true],[role=menu],[role=tree],[role=treeitem] > [role=group]';
/** A string, or what has none of its own: a function such as `url()`, or the slash before an alternative text. */
const PIECES = /"((?:[^"\\]|\\.)*)"|[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^)])*\)|\//g;

const styleOf = (element: Element, pseudo?: string) => viewOf(element)?.getComputedStyle(element, pseudo);
const spaced = (text: string, display = '') => (/^(inline|contents|)$/.test(display) ? text : ` ${text} `);
const unescaped = (text: string) =>
  text.replace(/\\([\da-f]{1,6}) ?|\\(.)/gi, (_, code, plain) => plain ?? String.fromCodePoint(Number.parseInt(code, 16)));

function cased(text: string, style: CSSStyleDeclaration | undefined): string {
  if (style?.textTransform === 'uppercase') return text.toUpperCase();
  if (style?.textTransform === 'lowercase') return text.toLowerCase();
  return style?.textTransform === 'capitalize' ? text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (first) => first.toUpperCase()) : text;
}

/** Returns the text that CSS draws before or after an element's content. */
export function generated(element: Element, pseudo: string): string {
  const style = styleOf(element, pseudo);
  if (!style?.content.includes('"') || style.display === 'none' || style.visibility === 'hidden') return '';
  let text = '';
  let isAlternative = false;
  for (const [piece, quoted = ''] of style.content.matchAll(PIECES)) {
    isAlternative ||= piece === '/';
    text = piece === '/' ? '' : text + unescaped(quoted);
  }
  return isAlternative ? text && ` ${text} ` : spaced(cased(text, style), style.display);
}

/** `named` is left out of its own label. */
function drawnIn(parent: Element, named: Element): string {
  if (takesText(parent) || parent.localName === 'select') return '';
  const style = styleOf(parent);
  let text = generated(parent, '::before');
  for (const child of childrenOf(parent)) {
    if (text.length > LONGEST_NAME) break;
    if (child.nodeType === 3) text += cased((child as Text).data, style);
    if (!isElement(child) || child === named || child.matches(SILENT)) continue;
    const { display, visibility } = styleOf(child) ?? {};
    if (display === 'none' || visibility === 'hidden') continue;
    const label = squash(child.getAttribute('aria-label') ?? child.getAttribute('alt'));
    if (label || child.localName === 'br') text += ` ${label} `;
    else text += spaced(drawnIn(child, named), display);
  }
  return text + generated(parent, '::after');
}

/** It is "" if no text on the page names the element. What a person has typed is never part of it. */
export function drawnNameOf(element: Element): string {
  let holders = referredBy(element, 'aria-labelledby');
  if (holders.length === 0 && (isEditable(element) || squash(element.getAttribute('aria-label')))) return '';
  if (holders.length === 0)
    holders = [...((element as HTMLInputElement).labels ?? element.querySelectorAll(':scope > legend, :scope > caption'))];
  if (holders.length === 0 && element.matches('option[label]')) return squash(element.getAttribute('label'));
  if (holders.length === 0 && element.matches('input[type=file]')) return element.hasAttribute('multiple') ? 'Choose Files' : 'Choose File';
  if (holders.length === 0) holders = [element];
  return squash(holders.map((holder) => drawnIn(holder, element)).join(' '))
    .slice(0, LONGEST_NAME)
    .normalize();
}
