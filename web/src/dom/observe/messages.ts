// The page's messages: alerts, live regions, toasts and the errors beside fields.

import { LONGEST_MESSAGE, MESSAGE_ATTRIBUTES, MOST_MESSAGES } from '../../generated/rules.js';
import { textOf } from '../read/text.js';
import { nearest, parentOf, viewOf } from '../read/tree.js';
import { Kind, LIVE } from './kinds.js';
import { partsOf, type RenderNode } from './render-tree.js';

export interface Message {
  text: string;
  alert: boolean;
  marks: string;
  tick: number;
  gone: boolean;
}

const NEAR_ANCESTORS = 3;
const NEAR_CHILDREN = 8;

/** A region with a form or a page's worth of text in it is a part of the page, whatever it is called. */
function isMessage({ element, kind, kinds, blank }: RenderNode): boolean {
  if (!(kind & Kind.message) || blank) return false;
  if (element.matches('[role=alert],[role=log]')) return true;
  return (
    !(kinds & Kind.field) && (element.matches(LIVE) || kinds !== kind || textOf(element, 4 * LONGEST_MESSAGE).length < 4 * LONGEST_MESSAGE)
  );
}

/** Lists the messages that show. Each entry of a list or a log is one. */
export function messagesIn(node: RenderNode): RenderNode[] {
  const entries = (message: RenderNode) =>
    message.element.matches('ul,ol,[role=log]') && message.text === '' ? message.parts.slice(-MOST_MESSAGES) : [message];
  return [
    ...new Set(
      partsOf(node, Kind.message)
        .slice(-4 * MOST_MESSAGES)
        .filter(isMessage)
        .flatMap(entries),
    ),
  ];
}

function isRed(element: Element): boolean {
  const style = viewOf(element)?.getComputedStyle(element);
  return [style?.color, style?.backgroundColor].some((colour) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = colour?.startsWith('rgb') ? (colour.match(/[\d.]+/g) ?? []).map(Number) : [];
    return alpha > 0.5 && red >= 110 && Math.max(green, blue) < red * 0.5 && green - blue < 40;
  });
}

/** An ancestor that holds other things too, such as a form with an error elsewhere, says nothing about the message. */
function marksOf({ element, parts }: RenderNode, others: Set<Element>): string {
  const near = [element];
  const descend = (part: RenderNode) => {
    if (near.length > NEAR_CHILDREN || part.kind & Kind.control || others.has(part.element)) return;
    near.push(part.element);
    part.parts.forEach(descend);
  };
  parts.forEach(descend);
  const red = near.some(isRed);
  let above = element;
  for (let i = 0; i < NEAR_ANCESTORS; i++) {
    const parent = nearest(parentOf(above), () => true);
    if (!parent || parent.matches('body,main,form') || (parent.childElementCount > 3 && !parent.matches('ul,ol'))) break;
    near.push(parent);
    above = parent;
  }
  const written = near.flatMap((at) => MESSAGE_ATTRIBUTES.flatMap((name) => at.getAttribute(name)?.toLowerCase().match(/\S+/g) ?? []));
  return [...new Set([...(red ? ['red'] : []), ...written.filter((word) => !word.includes(':'))])].join(' ').slice(0, 2 * LONGEST_MESSAGE);
}

/** Remembers the latest messages, each text once, so that one which came and went is still known. */
export class MessageLog {
  readonly #byText = new Map<string, Message & { element: Element }>();
  #showing = new Set<Element>();

  update(node: RenderNode, touched: (element: Element) => number): void {
    const showing = messagesIn(node);
    this.#showing = new Set(showing.map(({ element }) => element));
    for (const message of this.#byText.values()) message.gone = true;
    for (const part of showing) {
      const { element } = part;
      const isApart = (inner: Element) => this.#showing.has(inner) || inner.matches('button,[role=button],[aria-hidden=true]');
      const text = textOf(element, 2 * LONGEST_MESSAGE, isApart).slice(0, LONGEST_MESSAGE);
      if (!/[\p{L}\p{N}]/u.test(text)) continue;
      const known = this.#byText.get(text);
      const tick = touched(element);
      if (known && !known.gone && known.tick > tick) continue;
      const alert = Boolean(nearest(element, (at) => at.matches('[role=alert],[aria-live=assertive]')));
      const message = { element, text, alert, marks: marksOf(part, this.#showing), tick, gone: false };
      // An app may show a toast and say the same in a live region.
      if (known && !known.gone)
        Object.assign(message, {
          alert: alert || known.alert,
          marks: `${known.marks} ${message.marks}`.trim().slice(0, 2 * LONGEST_MESSAGE),
        });
      this.#byText.set(text, message);
    }
    const oldestFirst = [...this.#byText.values()].sort((a, b) => a.tick - b.tick);
    for (const { text } of oldestFirst.slice(0, -4 * MOST_MESSAGES)) this.#byText.delete(text);
  }

  /** Whether an element is a message that shows, or inside one. */
  holds(element: Element): boolean {
    return Boolean(nearest(element, (at) => this.#showing.has(at) || at.matches(LIVE)));
  }

  /** The marks of all that show. */
  marks(): string {
    return [...this.#byText.values()].flatMap(({ gone, marks }) => (gone ? [] : marks)).join(' ');
  }

  /** With no tick, it gives all that show. */
  since(tick: number | undefined, ambient: ReadonlySet<Node>): Message[] {
    return [...this.#byText.values()]
      .filter((message) => (tick === undefined ? !message.gone : message.tick > tick && !ambient.has(message.element)))
      .sort((a, b) => a.tick - b.tick)
      .slice(-MOST_MESSAGES)
      .map(({ element: _, ...message }) => message);
  }
}
