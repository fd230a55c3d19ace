// What a person has entered, where that is more than an element's value or its text on one line.

import { LARGEST_DIGESTED, LONGEST_TEXT } from '../../generated/rules.js';
import { valueIn } from './fields.js';
import { isSecret } from './secrets.js';
import { segmentsIn, segmentsWith, takesOneCharacter } from './segments.js';
import { isEditable } from './text.js';
import { childrenOf, isElement, viewOf } from './tree.js';

/** Set while a gesture that hands files over is judged. Its control may be a button or a drop zone. */
export const handed: { files: File[] | undefined } = { files: undefined };

const digests = new WeakMap<File, string>();

export const describeFiles = (files: File[]) =>
  files.map((file) => ({ name: file.name, type: file.type, size: file.size, ...(digests.has(file) && { digest: digests.get(file) }) }));

/** A file gets no digest if it is too large, is a folder, or is on a page that is not a secure context. */
export async function digestFiles(files: File[]): Promise<void> {
  for (const file of files.filter(({ size }) => crypto.subtle && size <= LARGEST_DIGESTED)) {
    const bytes = await file.arrayBuffer().catch(() => undefined);
    const sum = bytes ? [...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))] : undefined;
    if (sum) digests.set(file, `sha256:${sum.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`);
  }
}

/** Each block and each break ends a line. The break with which a browser holds a block open adds none. */
function linesIn(region: Element): string {
  const lines: string[] = [];
  let line = '';
  const endLine = () => {
    lines.push(line);
    line = '';
  };
  const read = (parent: Element, keepsSpace: boolean) => {
    for (const child of childrenOf(parent)) {
      const text = child.nodeType === 3 ? (child as Text).data.replace(/[\u200b\ufeff]/g, '') : '';
      if (keepsSpace) line += text;
      else line += line ? text.replace(/[ \t\n]+/g, ' ') : text.replace(/[ \t\n]+/g, ' ').replace(/^ /, '');
      if (!isElement(child) || child.matches('script,style,[data-slate-placeholder]') || isSecret(child)) continue;
      const { display = '', whiteSpace = '' } = viewOf(child)?.getComputedStyle(child) ?? {};
      if (display === 'none') continue;
      const isBlock = !/^(inline|contents|$)/.test(display);
      if (child.localName === 'br' || (isBlock && line)) endLine();
      read(child, /^(pre|break)/.test(whiteSpace));
      if (isBlock && line) endLine();
    }
  };
  read(region, /^(pre|break)/.test(viewOf(region)?.getComputedStyle(region).whiteSpace ?? ''));
  return [...lines, line].join('\n').replaceAll('\u00a0', ' ').trimEnd().slice(0, LONGEST_TEXT);
}

/** Punctuation between two boxes is kept, unless they take a character each. */
function joined(segments: Element[]): string {
  const gapBefore = (segment: Element, at: number) => {
    if (at === 0 || takesOneCharacter(segment)) return '';
    const between = segment.ownerDocument.createRange();
    between.setStartAfter(segments[at - 1] as Element);
    between.setEndBefore(segment);
    return /^\s*(\p{P})\s*$/u.exec(String(between))?.[1] ?? ' ';
  };
  return segments.map((segment, at) => gapBefore(segment, at) + (valueIn(segment) ?? '')).join('');
}

/** A box for one character stands for its whole field, as does the element around any boxes. */
export const segmentsOf = (element: Element) => (takesOneCharacter(element) ? segmentsWith(element) : segmentsIn(element));

/** It is undefined for an element whose plain entry says all. */
export function enteredIn(element: Element): unknown {
  const files = (element as HTMLInputElement).files ?? (element.matches('input,select,textarea') ? undefined : handed.files);
  if (files) return files.length > 1 ? describeFiles([...files]) : (describeFiles([...files])[0] ?? null);
  const segments = segmentsOf(element);
  if (isSecret(element) || segments.some(isSecret)) return undefined;
  if (segments.length > 0) return joined(segments);
  if (element.matches('[role=slider]:not(input)')) return element.getAttribute('aria-valuenow') ?? undefined;
  return isEditable(element) ? linesIn(element) : undefined;
}
