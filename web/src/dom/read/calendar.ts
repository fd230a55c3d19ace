// Reads a calendar as a person does: a run of numbers from 1 to 28 or more, under the name of a month and a year.

import { nameOf } from './names.js';
import { textOf } from './text.js';
import { nearest } from './tree.js';
import { isRendered } from './visibility.js';

const FEWEST_DAYS = 28;
/** How far above the days their heading and arrows may be. */
const MOST_LEVELS = 6;

/** Each month that is drawn, as its days. */
function monthsIn(tree: ParentNode): Element[][] {
  const runs: Element[][] = [];
  for (const cell of tree.querySelectorAll('td,button,span,div,a,abbr,time,li')) {
    const text = cell.firstElementChild ? '' : (cell.textContent?.trim() ?? '');
    if (!/^\d\d?$/.test(text) || !isRendered(cell)) continue;
    if (Number(text) === (runs.at(-1)?.length ?? -1) + 1) runs.at(-1)?.push(cell);
    else if (Number(text) === 1) runs.push([cell]);
  }
  return runs.filter((days) => days.length >= FEWEST_DAYS);
}

/** Counts months from the year 0, if a text names one month and a year. */
function monthIn(text: string, lang: string): number | undefined {
  const numeric = /(\d{4}) ?[-/.年년] ?(\d\d?)(?!\d)/.exec(text);
  if (numeric) return Number(numeric[1]) * 12 + Number(numeric[2]) - 1;
  const year = /\d{4}/.exec(text);
  const words: string[] = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  for (const style of year ? (['long', 'short'] as const) : []) {
    for (const locale of [/^[a-z]{2,3}\b/i.exec(lang)?.[0], navigator.language, 'en']) {
      const format = new Intl.DateTimeFormat(locale, { month: style });
      const names = Array.from({ length: 12 }, (_, month) =>
        format
          .format(new Date(2001, month, 15))
          .toLowerCase()
          .replace('.', ''),
      );
      const [name, another] = names.filter((one) => words.includes(one));
      if (name && !another) return Number(year?.[0]) * 12 + names.indexOf(name);
    }
  }
  return undefined;
}

/** The days and what is around them, short of the field itself. */
function boxesAround(days: Element[], field: Element): Element[] {
  const boxes: Element[] = [];
  let box: Element | null | undefined = nearest(days[0] ?? null, (at) => at.contains(days.at(-1) ?? null));
  for (; box && boxes.length < MOST_LEVELS && !box.contains(field); box = box.parentElement) boxes.push(box);
  return boxes;
}

function monthOf(days: Element[], field: Element): number | undefined {
  const day = days[14] as Element;
  const labels = [day, day.parentElement].flatMap((at) =>
    ['data-date', 'data-day', 'datetime', 'aria-label', 'title'].map((name) => at?.getAttribute(name) ?? ''),
  );
  const headings = boxesAround(days, field).map((box) => {
    const chosen = [...box.querySelectorAll('select,input')].map(
      (one) => (one as HTMLSelectElement).selectedOptions?.[0]?.label ?? (one as HTMLInputElement).value,
    );
    return [...chosen, textOf(box, 1000, (part) => days.includes(part) || /^\d\d?$/.test(part.textContent ?? ''))].join(' ');
  });
  const lang = field.closest('[lang]')?.getAttribute('lang') ?? '';
  for (const text of [...labels, ...headings]) {
    const month = monthIn(text, lang);
    if (month !== undefined) return month;
  }
  return undefined;
}

function arrowOf(days: Element[], field: Element, says: RegExp): Element | undefined {
  for (const box of boxesAround(days, field)) {
    const arrow = [...box.querySelectorAll('button,a,span,div,th,i')].find((one) => {
      const words = ['class', 'data-action', 'title', 'aria-label'].map((name) => one.getAttribute(name));
      const text = [...words, one.matches('button,a') ? nameOf(one) : ''].join(' ').trim();
      return says.test(text) && !/year|decade|super/i.test(text) && !/\d/.test(one.textContent ?? '') && isRendered(one);
    });
    if (arrow) return arrow;
  }
  return undefined;
}

function distance(a: Element, b: Element): number {
  const [from, to] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
  return Math.hypot(from.left - to.left, from.top - to.top);
}

/** Returns what to click next in the calendar nearest to a field, on the way to a day such as `2031-02-03`. */
export function nextInCalendar(field: Element, date: string): { element: Element; month: string; isDay: boolean } | undefined {
  const [year = 0, month = 0, day = 0] = date.split('-').map(Number);
  const wanted = year * 12 + month - 1;
  const months = [...new Set([field.getRootNode() as ParentNode, field.ownerDocument])]
    .flatMap(monthsIn)
    .map((days) => ({ days, at: monthOf(days, field), away: distance(days[0] as Element, field) }))
    .filter(({ at }) => at !== undefined)
    .sort((a, b) => a.away - b.away);
  const shown = months.find(({ at }) => at === wanted) ?? months[0];
  if (shown?.at === undefined) return undefined;
  const isDay = shown.at === wanted;
  const says = shown.at < wanted ? /next|forward|[›>→]$/i : /prev|back(?!ground)|[‹<←]$/i;
  const element = isDay ? shown.days[day - 1] : arrowOf(shown.days, field, says);
  return element && { element: element.closest('button') ?? element, month: String(shown.at), isDay };
}
