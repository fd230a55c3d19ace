// Says whether two render trees of a page differ in anything that a gesture could have done.

import { CLOCK_TEXT } from '../../generated/rules.js';
import type { Ambient } from './ambient.js';
import type { RenderNode } from './render-tree.js';

const CLOCK = new RegExp(CLOCK_TEXT, 'gi');
const SHORT_TIME = /\b(\d{1,2}):(\d\d)\b/g;

/** A time such as 9:41 could be an appointment's, so it is a clock's only if it has moved by a step or two. */
function onlyTimePassed(before: string, after: string): boolean {
  const [a, b] = [before.replace(CLOCK, '#'), after.replace(CLOCK, '#')];
  if (a.replace(SHORT_TIME, '#') !== b.replace(SHORT_TIME, '#')) return false;
  const steps = (text: string) => Array.from(text.matchAll(SHORT_TIME), ([, large, small]) => Number(large) * 60 + Number(small));
  const later = steps(b);
  return steps(a).every((step, i) => Math.abs(step - (later[i] ?? step)) <= 2);
}

export const isClock = (text: string) => text.trim() !== '' && text.replace(CLOCK, '').trim() === '';

/** Elements are compared by what they show, so one that was drawn again is the same. `except` is left out on both sides. */
export function differs(before: RenderNode, after: RenderNode, ambient: Ambient, except: (Element | undefined)[] = []): boolean {
  if (before === after) return false;
  if (before.state !== after.state) return true;
  const counts = (part: RenderNode) => !part.blank && !except.includes(part.element);
  let [was, is] = [before.parts.filter(counts), after.parts.filter(counts)];
  const rewritesItself = ambient.rewritten.has(after.element);
  if (!rewritesItself && before.text !== after.text && !onlyTimePassed(before.text, after.text)) return true;
  if (rewritesItself || ambient.restyled.size > 0) {
    const comesAndGoes = (part: RenderNode) => rewritesItself || ambient.restyled.has(part.element);
    const kept = (parts: RenderNode[], others: RenderNode[]) => {
      const elements = new Set(others.map((other) => other.element));
      return parts.filter((part) => !comesAndGoes(part) || elements.has(part.element));
    };
    [was, is] = [kept(was, is), kept(is, was)];
  }
  return was.length !== is.length || was.some((part, i) => differs(part, is[i] as RenderNode, ambient, except));
}
