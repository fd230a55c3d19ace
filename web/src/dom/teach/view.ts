// Sums up how a page stands, so that Go can tell pages apart and see what a gesture has brought about.

import { nameOf } from '../read/names.js';
import { rolesOf } from '../read/roles.js';
import { squash, textOf } from '../read/text.js';
import { isRendered } from '../read/visibility.js';
import { type Describer, handlesOf, holderOf, pathOf, shortText } from './element.js';
import { ROWS } from './rows.js';

export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],.modal';
export const POPUPS = `${DIALOGS},[role=menu]`;
/** What stands around the content of every page. */
export const FRAME = 'nav,header,footer,aside,[role=navigation],[role=banner],[role=menu],[role=menubar],[role=tablist]';

const MESSAGES = `[role=alert],[role=status],${'error success toast flash notif snack alert notice fail'.split(' ').map((word) => `[class*=${word} i]`)}`;
const MAINS = ['main', '[role=main]', '#content,#main', 'body'];
const MOST_MESSAGES = 8;
const MOST_CONTROLS = 80;
const MOST_ROOTS = 12;
const LONGEST_MESSAGE = 300;
const SAMPLE = 4000;

const isLink = (control: Element) => control.matches('a[href]');

function digestOf(text: string): number {
  let digest = 0;
  for (let at = 0; at < text.length; at++) digest = (Math.imul(digest, 31) + text.charCodeAt(at)) | 0;
  return digest;
}

function echoOf(describe: Describer, sought: string): object[] {
  const words = squash(sought);
  const holds = (part: Element) =>
    squash(part.textContent).includes(words) && !part.matches('script,style,textarea,select,[contenteditable]');
  const found: Element[] = [];
  const descend = (part: Element) => {
    const inner = [...part.children].filter(holds);
    if (inner.length > 0) inner.forEach(descend);
    else if (isRendered(part) && textOf(part, SAMPLE).includes(words)) found.push(part);
  };
  if (words.length > 1) describe.select('body').filter(holds).forEach(descend);
  return found.slice(0, 3).map((part) => ({ ...describe.element(part), sought, inHeading: Boolean(part.closest('h1,h2,h3')) }));
}

export function viewOfPage(describe: Describer, sought: Iterable<string>): object {
  const showing = (css: string) => describe.select(css).filter(isRendered);
  const main = MAINS.map((css) => showing(css)[0]).find(Boolean);
  const [table] = showing('table:has(td)').filter((one) => main?.contains(one));
  const isMessage = (part: Element) =>
    !part.matches('button,a,input,label,svg,body') &&
    !part.querySelector('input,textarea,select') &&
    /^.+$/.test(shortText(part)) &&
    textOf(part, 2 * LONGEST_MESSAGE).length < LONGEST_MESSAGE;
  const controls = showing('button,input[type=submit],[role=button],[role=menuitem],a[href]').filter((control) =>
    holderOf(control, FRAME) ? true : !control.matches('a:not([role])') && !holderOf(control, ROWS),
  );
  return {
    kind: 'view',
    document: performance.timeOrigin,
    path: pathOf(location),
    roots: showing('body,body>[class],body>*>[class],main,[role=main]')
      .slice(0, MOST_ROOTS)
      .flatMap((root) => handlesOf(root).filter(({ by }) => by === 'class')),
    digest: digestOf(document.body ? textOf(document.body, 10 * SAMPLE) : ''),
    headings: showing('h1,h2').slice(0, 3).map(shortText),
    crumbs: showing('a[href^="/"]')
      .filter((link) => `${location.pathname}/`.startsWith(`${link.getAttribute('href')}/`))
      .map(shortText),
    controls: [
      ...controls.filter((control) => !isLink(control)).slice(0, MOST_CONTROLS),
      ...controls.filter(isLink).slice(0, MOST_CONTROLS),
    ].map((control) => ({
      role: rolesOf(control)[0],
      name: nameOf(control).slice(0, LONGEST_MESSAGE),
      path: control.matches('a[href]') && control.getAttribute('href') !== '#' ? pathOf(control as HTMLAnchorElement) : undefined,
    })),
    popups: showing(POPUPS).flatMap((popup) => (shortText(popup) ? [{ handles: handlesOf(popup) }] : [])),
    messages: showing(MESSAGES)
      .filter(isMessage)
      .slice(0, MOST_MESSAGES)
      .map((part) => ({ handles: handlesOf(part), text: textOf(part, LONGEST_MESSAGE, (inner) => inner.matches('button')) })),
    main: main && { ...describe.element(main), text: '' },
    table: table && { ...describe.element(table), text: '' },
    echoes: [...sought].flatMap((words) => echoOf(describe, words)),
  };
}
