// What a learnt map must not hold.
import { hasPhrase, stringsIn } from './words.mjs';

/** A number that is a whole part of an address, or an attribute's value. */
const RECORD_ID = /(?:[/#]|=["']?)\d+(?![\w.])/;
const TOKEN = /(?=[a-z_-]*\d)[\w-]{24,}/i;

/** Gives the keys and strings of a map. A field's options are the page's own list, whichever was picked. */
function textsIn(value) {
  if (!value || typeof value !== 'object') return stringsIn(value);
  const isOptions = (key, list) => key === 'enum' && list.length > 1;
  return Object.entries(value).flatMap(([key, part]) => (isOptions(key, part) ? [] : [key, ...textsIn(part)]));
}

/** Gives what a plan has a person type, pick or upload. */
export const valuesIn = (plan) => stringsIn(plan.map(({ fields, value }) => [fields, value]));

/** Lists each text of a map that has one of these phrases, a record's id or a token. */
export function leaksIn(map, phrases) {
  const isLeak = (text) => RECORD_ID.test(text) || TOKEN.test(text) || phrases.some((phrase) => hasPhrase(text, phrase));
  return [...new Set(textsIn(map).filter(isLeak))];
}
