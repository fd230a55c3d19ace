// Counts what is on a page by simple selectors, to see what a gesture has changed.

import { TEACH_LONGEST_TEXT, TEACH_MOST_CHANGES, TEACH_MOST_PARTS } from '../../generated/rules.js';
import type { Territory } from '../read/territory.js';
import { squash } from '../read/text.js';
import { type Handle, handlesOf } from './element.js';

interface Entry extends Handle {
  count: number;
  shown: number;
  text: string;
}

export type Census = Map<string, Entry>;

export function takeCensus(territory: Territory): Census {
  const census: Census = new Map();
  for (const element of territory.select('[id],[class],[role],[data-testid],dialog')) {
    const text = element.getElementsByTagName('*').item(TEACH_MOST_PARTS) ? '' : squash(element.textContent);
    const shown = Number(element.checkVisibility());
    for (const handle of handlesOf(element)) {
      if (handle.by === 'tag' && handle.word !== 'dialog') continue;
      const entry = census.get(handle.css) ?? { ...handle, count: 0, shown: 0, text: '' };
      census.set(handle.css, entry);
      entry.count++;
      entry.shown += shown;
      if (text.length <= TEACH_LONGEST_TEXT) entry.text += text;
    }
  }
  return census;
}

/** Says which selectors match differently. No text is given. */
export function changesBetween(before: Census, after: Census): (Handle & Record<string, unknown>)[] {
  const none = { count: 0, shown: 0, text: '' };
  return [...new Map([...before, ...after]).values()]
    .flatMap(({ by, word, css }) => {
      const was = before.get(css) ?? none;
      const is = after.get(css) ?? none;
      const textChanged = was.text !== is.text;
      if (!textChanged && was.count === is.count && was.shown === is.shown) return [];
      return [{ by, word, css, before: was.count, after: is.count, appeared: was.shown === 0 && is.shown > 0, textChanged }];
    })
    .sort((a, b) => Number(b.by !== 'class') - Number(a.by !== 'class'))
    .slice(0, TEACH_MOST_CHANGES);
}
