// Reports a person's gestures, or those of an agent's use, with the page before and after. sensor/teach describes the lessons.

import { TEACH_LONGEST_TEXT, TEACH_LOOKS_AFTER_MS } from '../../generated/rules.js';
import type { Stop } from '../events.js';
import { listen, stopAll } from '../events.js';
import { navigationOf } from '../navigation.js';
import { signalsOf } from '../observe/signals.js';
import { driver } from '../read/authorship.js';
import { isToggle, valueIn } from '../read/fields.js';
import { defaultButton, formOf, isSubmitButton } from '../read/forms.js';
import { isSecret } from '../read/secrets.js';
import type { Subtree } from '../read/subtree.js';
import { takesText } from '../read/text.js';
import { isElement, isInside, labelledBy, OWN_UI, onPath } from '../read/tree.js';
import { isVisible } from '../read/visibility.js';
import { keyTarget } from '../sense/picks.js';
import { controlAt, FIELDS, fieldsSentBy, LISTS, optionAt } from './controls.js';
import { Describer, holderOf } from './element.js';
import { rowsAround, watchRow } from './rows.js';
import { DIALOGS, FRAME, POPUPS, viewOfPage } from './view.js';

/** Whose gestures to report, and the entries that a new document may show. */
export interface Orders {
  person: boolean;
  agent: boolean;
  pointing: boolean;
  sought: string[];
}

const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
const MOST_SOUGHT = 4;
const DRAG_PX = 12;
/** An event this soon after a gesture or an answer is a part of it. */
const SOON_MS = 300;
const OUTCOME_WITHIN_MS = 15_000;

/** An app may answer the driver's move by setting another field, with events of its own. */
const isAppsEdit = ({ type }: Event, field: Element) =>
  (type === 'input' || type === 'change') && driver.target !== undefined && !isInside(field, driver.target);

export class Recorder {
  #orders: Orders = { person: false, agent: false, pointing: false, sought: [] };
  /** The fields that were set since the last gesture that sent any, with the option that was picked in each list. */
  readonly #edited = new Map<Element, string | undefined>();
  #sought: string[] = [];
  #lastView = '';
  #timers: ReturnType<typeof setTimeout>[] = [];
  #activeAt = -SOON_MS;
  /** A press is described before the app has it, and reported once it ends. */
  #pressed: { lesson: object; x: number; y: number } | undefined;
  /** The click that follows a press or a key is the same gesture. */
  #clickIsKnown = false;
  /** The field whose `change` event will only repeat its `input` events. */
  #uncommitted: Element | undefined;
  #editing: Element | undefined;
  #lastList: Element | undefined;
  #rowIsGone = () => false;
  #gestureAt = performance.now();
  readonly stop: Stop;

  constructor(
    readonly subtree: Subtree,
    readonly emit: (lesson: object) => void,
  ) {
    const navigation = navigationOf(window);
    this.stop = stopAll([
      subtree.listen([...PRESSES, 'dblclick', 'contextmenu', 'keydown', 'input', 'change', 'dragstart'], (event) => this.#hear(event)),
      listen(window, ['popstate'], () => performance.now() - this.#activeAt > SOON_MS && emit({ kind: 'break' })),
      navigation && listen(navigation, ['navigate'], (event) => this.#navigates(event)),
      signalsOf(window).overhear(({ kind }) => kind === 'answered' && this.#answered()),
      () => this.#timers.forEach(clearTimeout),
    ]);
  }

  handle(orders: Orders): void {
    const was = this.#orders;
    this.#orders = orders;
    if (this.#lastView === '') this.#sought = orders.sought.slice(-MOST_SOUGHT);
    if (was.person && !orders.person) this.#look();
    // Lessons may have been discarded meanwhile, so the next view is reported even if it is the same.
    if (orders.person !== was.person || orders.agent !== was.agent) this.#lastView &&= ' ';
    if (this.#lastView === '' || (orders.person && !was.person)) this.#lookSoon();
  }

  /** The driver may follow a link by its address, which makes no event. With no link, the visit is no gesture's doing. */
  visit(link: Element | undefined): void {
    if (!this.#orders.agent) return;
    if (link) this.#report({ ...this.#gesture('click', link), byAgent: true });
    else this.emit({ kind: 'break' });
  }

  #navigates(event: Event): void {
    const { navigationType, destination } = event as NavigateEvent;
    if (navigationType === 'traverse') this.emit({ kind: 'break' });
    else if (!destination.sameDocument) this.emit({ kind: 'leaving' });
  }

  #answered(): void {
    this.#activeAt = performance.now();
    if (this.#orders.person || this.#activeAt - this.#gestureAt < OUTCOME_WITHIN_MS) this.#lookSoon();
  }

  #lookSoon(): void {
    this.#timers.forEach(clearTimeout);
    this.#timers = TEACH_LOOKS_AFTER_MS.map((ms) => setTimeout(() => this.#look(), ms));
  }

  #look(describe = new Describer(this.subtree)): void {
    const field = this.#editing;
    const entry = field && takesText(field) && !isSecret(field) ? valueIn(field) : undefined;
    const view = { ...viewOfPage(describe, this.#sought), entry: entry?.slice(0, TEACH_LONGEST_TEXT), rowGone: this.#rowIsGone() };
    const written = JSON.stringify(view);
    if (written !== this.#lastView) this.emit(view);
    this.#lastView = written;
  }

  #hear(event: Event): void {
    const [target] = event.composedPath();
    const { person, agent, pointing } = this.#orders;
    if (!isElement(target) || onPath(event, (at) => at.hasAttribute(OWN_UI))) return;
    // A script that takes dropped files hands them to the input with an event of its own.
    const isPersons = event.isTrusted || (event.type === 'change' && target.matches('[type=file]'));
    if (pointing && event.isTrusted && !driver.touching) this.#point(event, target);
    else if (driver.touching ? agent && (isPersons || !isAppsEdit(event, target)) : person && isPersons) this.#use(event, target);
  }

  #point(event: Event, target: Element): void {
    if (!PRESSES.includes(event.type)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type !== 'click') return;
    const describe = new Describer(this.subtree);
    this.#look(describe);
    this.emit({ kind: 'point', control: describe.control(target, this.#edited), around: rowsAround(target, describe) });
  }

  #use(event: Event, target: Element): void {
    const { clientX: x, clientY: y, button, key } = event as PointerEvent & KeyboardEvent;
    const used = () => labelledBy(event) ?? target;
    const pressed = this.#pressed;
    switch (event.type) {
      case 'pointerdown':
        this.#clickIsKnown = false;
        this.#pressed = button === 0 ? { lesson: this.#gesture('click', used()), x, y } : undefined;
        break;
      case 'pointerup':
      case 'dragstart':
        if (!pressed) break;
        this.#pressed = undefined;
        this.#report({ ...pressed.lesson, dragged: event.type === 'dragstart' || Math.hypot(x - pressed.x, y - pressed.y) > DRAG_PX });
        break;
      case 'click':
        if (!this.#clickIsKnown) this.#report(this.#gesture('click', used()));
        break;
      case 'dblclick':
      case 'contextmenu':
        this.#report(this.#gesture(event.type === 'dblclick' ? 'dblclick' : 'rightclick', used()));
        break;
      case 'keydown':
        this.#clickIsKnown = false;
        if (key === 'Enter') this.#enter(target);
        break;
      case 'input':
        this.#uncommitted = target;
        this.#edit(target);
        break;
      case 'change':
        // Enter commits what was typed. Taken for a new edit, that would get the credit for what Enter did.
        if (target !== this.#uncommitted) this.#edit(target);
        this.#uncommitted = undefined;
    }
  }

  #enter(field: Element): void {
    const option = keyTarget(field, 'Enter');
    const form = formOf(field);
    if (option.matches('[role=option]')) this.#report(this.#gesture('click', option));
    else if (field.localName === 'input' && takesText(field)) {
      const button = form && defaultButton(form);
      this.#report(button && isVisible(button) ? this.#gesture('click', button) : this.#gesture('enter', field));
    }
  }

  /** A run of edits in one field is one gesture. A checkbox's was its click. */
  #edit(field: Element): void {
    if (isToggle(field) || !field.matches(`${FIELDS},[contenteditable]`)) return;
    this.#edited.set(field, undefined);
    if (field !== this.#editing) this.#report(this.#gesture('edit', field));
    this.#editing = field;
    this.#lookSoon();
  }

  #report(lesson: object): void {
    this.emit(lesson);
    this.#editing = undefined;
    this.#activeAt = this.#gestureAt = performance.now();
    this.#clickIsKnown = true;
    setTimeout(() => {
      this.#clickIsKnown = false;
    }, SOON_MS);
    this.#lookSoon();
  }

  #gesture(made: string, target: Element): object {
    const pick = made === 'click' ? optionAt(target, this.subtree, this.#lastList) : undefined;
    const control = pick?.list ?? controlAt(target);
    if (control.matches(LISTS)) this.#lastList = control;
    if (pick || isToggle(control)) this.#edited.set(control, pick?.name);
    const describe = new Describer(this.subtree);
    const fields = made === 'click' && !pick ? fieldsSentBy(control, this.#edited, describe) : [];
    const entered = [...fields, control].filter((field) => this.#edited.has(field) && !isSecret(field));
    const entries = entered.flatMap((field) => this.#edited.get(field) ?? (takesText(field) ? (valueIn(field) ?? []) : []));
    if (made !== 'edit' && entries.length > 0)
      this.#sought = entries.slice(0, MOST_SOUGHT).map((entry) => entry.slice(0, TEACH_LONGEST_TEXT));
    this.#look(describe);
    const lesson = {
      kind: 'gesture',
      type: pick ? 'pick' : made,
      byAgent: driver.touching,
      control: describe.control(control, this.#edited),
      around: rowsAround(control, describe),
      fields: fields.map((field) => describe.control(field, this.#edited)),
      submits: isSubmitButton(control) && formOf(control) !== null,
      inForm: formOf(control) ? Boolean(defaultButton(formOf(control) as HTMLFormElement)) : false,
      inDialog: Boolean(holderOf(control, DIALOGS)),
      inPopup: Boolean(holderOf(control, POPUPS)),
      inFrame: Boolean(holderOf(control, FRAME)) && !holderOf(control, 'article,main header,main footer'),
    };
    for (const field of fields) this.#edited.delete(field);
    if (!lesson.inPopup) this.#rowIsGone = watchRow(control);
    return lesson;
  }
}
