// Takes facts from the page's own world. The page may have written them, so only known fields of known kinds get through.

import { listen } from '../../src/dom/events.js';
import { type Fact, LONGEST_TEXT } from '../../src/dom/observe/facts.js';
import type { Hooks } from '../../src/dom/observe/signals.js';
import { attempt } from '../../src/dom/observe/wrap.js';
import { FACT, IDLE, REST, WATCH } from '../hooks-protocol.js';

type Check = (value: unknown) => boolean;

const LONGEST_FACT = 8 * LONGEST_TEXT;

const oneOf =
  (...words: string[]): Check =>
  (value) =>
    words.includes(value as string);
const upTo =
  (most: number): Check =>
  (value) =>
    typeof value === 'number' && value >= 0 && value <= most;
const isText: Check = (value) => typeof value === 'string' && value.length <= LONGEST_TEXT;
const isFlag: Check = (value) => typeof value === 'boolean';

const isKind = oneOf('sent', 'answering', 'answered', 'dialogOpened', 'dialogClosed', 'tabOpened', 'downloading', 'denied');
const FIELDS: Record<string, Check> = {
  kind: isKind,
  id: Number.isSafeInteger,
  agoMs: upTo(86_400_000),
  method: isText,
  host: isText,
  path: isText,
  via: oneOf('script', 'socket', 'blind', 'unseen'),
  graphql: oneOf('query', 'mutation'),
  operation: isText,
  status: upTo(999),
  data: isFlag,
  errors: oneOf('noData', 'someData', 'ownError'),
  submit: isFlag,
  dialog: oneOf('alert', 'confirm', 'prompt'),
  text: isText,
  declined: isFlag,
  unshown: isFlag,
};

function readFact(text: unknown): Fact | undefined {
  const given = typeof text === 'string' && text.length <= LONGEST_FACT ? attempt(() => JSON.parse(text)) : undefined;
  if (!isKind(given?.kind)) return undefined;
  const known = Object.entries(FIELDS).filter(([key, isValid]) => isValid(given[key]));
  return Object.fromEntries(known.map(([key]) => [key, given[key]])) as Fact;
}

export const hooksInPage: Hooks = (view, tell) => {
  const ask = () => view.dispatchEvent(new Event(WATCH));
  const stopAsking = listen(view, [IDLE], ask);
  const stopHearing = listen(view, [FACT], (event) => {
    const fact = readFact((event as CustomEvent).detail);
    if (fact) tell(fact);
  });
  ask();
  return () => {
    stopAsking();
    stopHearing();
    view.dispatchEvent(new Event(REST));
  };
};
