/** Splits text or a camel-case name into its words, in lower case. */
export const wordsIn = (text = '') =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

const spaced = (text) => ` ${wordsIn(text).join(' ')} `;

/** Says whether a text has all the words of a phrase, side by side. */
export const hasPhrase = (text, phrase) => wordsIn(phrase).length > 0 && spaced(text).includes(spaced(phrase));

export const hasSameWords = (a, b) => spaced(a) === spaced(b);

/** Gives every string among the values of some JSON. */
export function stringsIn(value) {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}
