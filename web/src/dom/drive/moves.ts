import { UNFIT_VALUE } from '../../generated/rules.js';
import { listen } from '../events.js';
import { disown, driver } from '../read/authorship.js';
import { dropDraft } from '../read/drafts.js';
import { formOf } from '../read/forms.js';
import { scrollList } from '../read/lists.js';
import { nameOf } from '../read/names.js';
import type { Touch } from '../read/protocol.js';
import { elementOf, refOf } from '../read/refs.js';
import { isSecret } from '../read/secrets.js';
import { nextTask } from '../read/task.js';
import { focusedIn, nearest, OWN_UI } from '../read/tree.js';
import { pointOn, scrollTo } from '../read/visibility.js';
import { keysGoTo } from '../read/widgets.js';
import { commit, moveFocus } from './focus.js';
import { pressKey } from './keyboard.js';
import { visit } from './navigate.js';
import { clickBeside, focusUnderPointer, hover, openContextMenu, pressButton, RIGHT, releaseButton } from './pointer.js';
import { scrollView } from './scroll.js';
import { accepts, afterKey, choose, type Typed, type } from './typing.js';

/** Makes one move, and answers once the page has had a task in which to respond. `use` is told of what it may give the focus to. */
export function touchPage(touch: Touch, document: Document, answer: (touched: object) => void, use: (element: Element) => void): void {
  const element = touchable(touch.ref);
  const focused = focusedIn(document);
  if (focused) disown(focused);
  let invalid: object[] = [];
  let typed: Typed | undefined;
  let viewed: object | undefined;
  driver.touching = true;
  driver.target = element;
  try {
    if (touch.move === 'visit') viewed = visit(document, touch.text, element);
    else if (touch.move === 'scrollView' && (element || !touch.ref)) viewed = scrollView(document, touch.text, element);
    else if (!element) {
      if (touch.move === 'up') releaseButton(undefined, document, touch.clicks);
    } else if (touch.move === 'type' && !accepts(element, touch.text)) invalid = [describeFault(element, UNFIT_VALUE)];
    else if (touch.move === 'type') {
      invalid = blockedBy(element, () => {
        typed = type(element, touch);
      });
    } else invalid = blockedBy(element, () => move(element, touch));
  } finally {
    driver.touching = false;
    driver.target = undefined;
  }
  const focusable = element && nearest(element, (at) => at === focusedIn(document));
  if (element && !['hover', 'scroll', 'reveal', 'visit', 'scrollView'].includes(touch.move)) use(focusable ?? element);
  if (element && touch.move === 'type' && invalid.length === 0) dropDraft(element);
  if (element && typed) {
    use(keysGoTo(element));
    afterKey(document, typed, Boolean(touch.slowly), () => answer({ invalid, ...typed }));
  } else nextTask(() => answer(viewed ?? { missing: !element, invalid }));
}

/** Returns an element if it is still in the page, and no part of footfall's own cards and panels. */
function touchable(ref: number): Element | undefined {
  const element = elementOf(ref);
  return element?.isConnected && !nearest(element, (at) => at.hasAttribute(OWN_UI)) ? element : undefined;
}

function move(element: Element, { move, top, clicks, key, options }: Touch): void {
  const moves = {
    hover: () => hover(element, clicks),
    scroll: () => scrollList(element, top ?? 0),
    reveal: () => pointOn(element) ?? scrollTo(element),
    down: () => pressButton(element, clicks),
    focus: () => focusUnderPointer(element),
    up: () => releaseButton(element, element.ownerDocument, clicks),
    commit: () => commit(element),
    rightDown: () => pressButton(element, 1, RIGHT),
    rightUp: () => openContextMenu(element),
    away: () => clickBeside(element),
    press: () => pressKey(keysGoTo(element), key),
    choose: () => choose(element as HTMLSelectElement, options),
    leave() {
      commit(element);
      if (focusedIn(element.ownerDocument) === keysGoTo(element)) moveFocus(element.ownerDocument, undefined);
    },
  };
  if (move !== 'type') moves[move as keyof typeof moves]();
}

function describeFault(field: Element, message: string): object {
  return { ref: refOf(field), name: nameOf(field) || field.getAttribute('name') || field.id, message };
}

/** Lists the fields for which the browser blocked a submit that the move asked for. An app's own check of them does not count. */
function blockedBy(element: Element, move: () => void): object[] {
  const form = formOf(nearest(element, (at) => formOf(at)) ?? element);
  if (!form) {
    move();
    return [];
  }
  let faults: object[] = [];
  let inApp: Event | undefined;
  const stop = listen(
    form.getRootNode(),
    ['click', 'keydown', 'keypress', 'keyup', 'input', 'change', 'blur', 'pointerup', 'mouseup', 'invalid', 'submit'],
    (event) => {
      const field = event.target as HTMLInputElement;
      if (event.type === 'submit') faults = [];
      else if (event.type !== 'invalid') inApp = inApp?.eventPhase ? inApp : event;
      // The browser's message can quote the value.
      else if (formOf(field) === form && !inApp?.eventPhase)
        faults.push(describeFault(field, isSecret(field) ? UNFIT_VALUE : field.validationMessage));
    },
  );
  try {
    move();
  } finally {
    stop();
  }
  return faults;
}
