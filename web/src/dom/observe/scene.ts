// Answers how a page has changed since a mark. The meaning of each field is in Go's sensor/protocol.

import { LONGEST_GESTURE_MS, MARK_RECENT_MS, MOST_MARKS } from '../../generated/rules.js';
import { isEnabled } from '../read/fields.js';
import { formOf } from '../read/forms.js';
import type { Subtree } from '../read/subtree.js';
import { nextTask } from '../read/task.js';
import { isElement, onPath } from '../read/tree.js';
import { currentTurn } from '../read/turn.js';
import { isRendered } from '../read/visibility.js';
import { type Ambient, NOTHING_AMBIENT } from './ambient.js';
import { differs } from './compare.js';
import type { SubmissionFacts } from './facts.js';
import { BUTTONS, Kind } from './kinds.js';
import { heldBy, partsOf, type RenderNode } from './render-tree.js';
import {
  carriedOn,
  describeInvalid,
  fillingOf,
  findForm,
  formNow,
  formSubmittedBy,
  isKept,
  type Submission,
  signatureOf,
  signInsOn,
} from './submission.js';
import { nextTick } from './tick.js';
import { Tracker } from './tracker.js';

/** A field that has been edited, with what it held before, if that is known. */
interface Edit {
  field: Element;
  before: string | undefined;
}

/** What an event has done. */
interface Handling {
  event?: Event;
  edit?: Edit;
  ticked?: { tick: number }[];
}

interface Mark {
  tick: number;
  at: number;
  turn: number;
  href: string;
  page: RenderNode;
  ambient: Ambient;
  /** The edit that was the gesture. The browser made it before anyone could hear of it. */
  edit: Edit | undefined;
}

/** How soon a change is looked at, after a recent mark and otherwise. Looking ahead of time is what keeps a mark cheap. */
const SOON_MS = 16;
const LATER_MS = 250;
/** A page that is costly to look at waits this many times as long as the last look took. */
const RESTS_PER_LOOK = 10;

const elementsOf = (page: RenderNode | undefined, kind: number) => (page ? partsOf(page, kind).map(({ element }) => element) : []);

export class Scene {
  readonly #tracker = new Tracker(() => this.#lookSoon());
  readonly #subtrees = new Set<Subtree>();
  #marks: Mark[] = [];
  #submission: Submission | undefined;
  /** The form that was last submitted or had its entries taken. A script's `form.submit()` shows only as the latter. */
  #sent: Pick<Submission, 'tick' | 'signature'> | undefined;
  #press: { button: Element; tick: number } | undefined;
  /** The latest event of this task. A mark that is made while it is dispatched counts as before it. */
  #current: Handling = {};
  #focused: Edit | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lookMs = 0;

  /** `changed` is called soon after a change, while a mark is recent. */
  constructor(private readonly changed: () => void) {}

  add(subtree: Subtree): void {
    this.#subtrees.add(subtree);
    this.#tracker.add(subtree);
    subtree.listen(['focusin', 'input', 'change'], (event) => this.#hearEdit(event));
    subtree.listen(['click', 'submit', 'invalid'], (event) => this.#hearSubmit(event));
    subtree.listen(['formdata'], (event) => this.#hearEntriesTaken(event));
  }

  /** Is called once a subtree has closed. */
  remove(subtree: Subtree): void {
    this.#subtrees.delete(subtree);
    this.#tracker.remove(subtree);
    if (this.#subtrees.size > 0) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#marks = [];
  }

  /** Notes how the page stands, and returns the tick to ask about. One gesture gets one mark. */
  mark(href: string): number {
    const [last, turn, at] = [this.#marks.at(-1), currentTurn(), performance.now()];
    if (turn !== 0 && last?.turn === turn && at - last.at < LONGEST_GESTURE_MS) return last.tick;
    this.#tracker.endParsing();
    const page = this.#tracker.look();
    const handling = this.#current.event?.eventPhase ? this.#current : {};
    const mark = { tick: nextTick(), at, turn, href, page, ambient: this.#tracker.learnAmbient(), edit: handling.edit };
    this.#marks = [...this.#marks.slice(1 - MOST_MARKS), mark];
    for (const deed of handling.ticked ?? []) deed.tick = nextTick();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return mark.tick;
  }

  /** Whether the page had a control for signing out at the latest mark. */
  get wasSignedIn(): boolean {
    return elementsOf(this.#marks.at(-1)?.page, Kind.signOut).length > 0;
  }

  /** Brings what `fresh` says up to date. */
  catchUp(): void {
    this.#tracker.look();
  }

  fresh(element: Element): { touched: number; live: boolean } {
    return { touched: this.#tracker.ticks.of(element), live: this.#tracker.messages.holds(element) };
  }

  /** The form that was last submitted, if any, and the messages that show beside it. */
  lastSubmission(): SubmissionFacts | undefined {
    if (!this.#sent) return undefined;
    this.#tracker.look();
    return { tick: this.#sent.tick, form: this.#sent.signature, standing: this.#tracker.messages.marks() };
  }

  changes(since: number, href: string): object {
    const now = this.#tracker.look();
    const mark = this.#marks.find(({ tick }) => tick === since);
    const after = mark?.tick ?? 0;
    const submission = this.#submission && this.#submission.tick > after ? this.#submission : undefined;
    const form = submission && formNow(now, submission);
    const edit = mark?.edit;
    const differsBut = (...except: (Element | undefined)[]) =>
      !mark || mark.href !== href || differs(mark.page, now, mark.ambient, [edit?.field, ...except]);
    const changed = differsBut() || (edit !== undefined && heldBy(edit.field) !== edit.before);
    const messages = this.#tracker.messages.since(mark?.tick, (mark?.ambient ?? NOTHING_AMBIENT).rewritten);
    return {
      changed,
      changedOutsideForm: submission ? differsBut(submission.form, form?.element) : changed,
      changedAt: this.#tracker.changedAt > after ? this.#tracker.changedAt : 0,
      messages,
      undo: this.#undoCameUp(now, mark),
      // A button that stays disabled once the app has spoken only means that there is nothing left to save.
      busy:
        elementsOf(now, Kind.busy).length > elementsOf(mark?.page, Kind.busy).length || (messages.length === 0 && this.#pressIsHeld(after)),
      signIn: signInCameUp(now, mark),
      anonymous: (now.kinds & (Kind.signIn | Kind.signOut)) === Kind.signIn,
      submitted: submission !== undefined,
      formKept: Boolean(form && isKept(form, submission)),
      forms: [...new Set(partsOf(now, Kind.form).map(signatureOf))].filter(Boolean),
      carried: mark ? [] : carriedOn(now),
      invalid: this.#invalid(now, mark, submission, form),
      hidden: now.element.ownerDocument.hidden,
    };
  }

  /** One that was only drawn again does not count, unless it is in a message. */
  #undoCameUp(now: RenderNode, mark: Mark | undefined): boolean {
    const showing = elementsOf(now, Kind.undo).filter(isEnabled);
    const inNewMessage = (control: Element) => {
      const { touched, live } = this.fresh(control);
      return live && (!mark || touched > mark.tick);
    };
    return showing.some(inNewMessage) || (mark !== undefined && showing.length > elementsOf(mark.page, Kind.undo).length);
  }

  #pressIsHeld(after: number): boolean {
    const press = this.#press;
    return press !== undefined && press.tick > after && isRendered(press.button) && !isEnabled(press.button);
  }

  #invalid(now: RenderNode, mark: Mark | undefined, submission: Submission | undefined, form: RenderNode | undefined): object[] {
    const before = new Set(elementsOf(mark?.page, Kind.invalid));
    const marked = [...elementsOf(form, Kind.invalid), ...elementsOf(now, Kind.invalid).filter((field) => !before.has(field))];
    const blocked = [...(submission?.blocked ?? [])].filter((field) => field.isConnected && !(field as HTMLInputElement).validity.valid);
    return describeInvalid(marked, blocked, now);
  }

  #hearEdit(event: Event): void {
    const [field] = event.composedPath();
    if (!isElement(field) || !field.matches('input,select,textarea')) return;
    if (event.type === 'focusin') {
      this.#focused = { field, before: heldBy(field) };
      return;
    }
    const atFocus = this.#focused?.field === field ? this.#focused.before : undefined;
    const before = field.matches('[type=checkbox],[type=radio]') ? String(!(field as HTMLInputElement).checked) : atFocus;
    this.#during({ event, edit: { field, before } });
    // The field has changed since it got the focus, so the next edit starts from here.
    if (event.type === 'change' && event.target === field) nextTask(() => this.#restartEdit(field));
  }

  #restartEdit(field: Element): void {
    if (this.#focused?.field === field) this.#focused = { field, before: heldBy(field) };
  }

  #hearSubmit(event: Event): void {
    const [target] = event.composedPath();
    if (!isElement(target)) return;
    if (event.type === 'invalid') {
      const submission = this.#submission;
      if (submission && submission.form === (formOf(target) ?? submission.form) && this.#current.ticked?.includes(submission))
        submission.blocked.add(target);
      return;
    }
    const button = event.type === 'click' ? onPath(event, (at) => at.matches(BUTTONS)) : undefined;
    const form = event.type === 'submit' ? target : button && formSubmittedBy(button);
    if ((!button && !form) || ![...this.#subtrees].some((subtree) => subtree.holds(target))) return;
    const ticked: { tick: number }[] = [];
    if (button) {
      this.#press = { button, tick: nextTick() };
      ticked.push(this.#press);
    }
    const shown = form && findForm(this.#tracker.look(), form);
    if (shown) {
      this.#submission = { form, tick: nextTick(), signature: signatureOf(shown), filled: fillingOf(shown), blocked: new Set() };
      this.#sent = this.#submission;
      ticked.push(this.#submission);
    }
    this.#during({ event, ticked });
  }

  #hearEntriesTaken(event: Event): void {
    const [form] = event.composedPath();
    // A form that was just submitted counts as it stood before the app's handlers.
    const submission = this.#submission;
    const isKnown = submission && submission.form === form && this.#current.ticked?.includes(submission);
    const shown = !isKnown && isElement(form) && findForm(this.#tracker.look(), form);
    if (shown) this.#sent = { tick: nextTick(), signature: signatureOf(shown) };
  }

  #during(current: Handling): void {
    this.#current = current;
    nextTask(() => {
      if (this.#current === current) this.#current = {};
    });
  }

  #lookSoon(): void {
    if (this.#timer !== undefined) return;
    const last = this.#marks.at(-1);
    const recent = last !== undefined && performance.now() - last.at < MARK_RECENT_MS;
    const look = () => {
      const start = performance.now();
      this.#timer = undefined;
      this.#tracker.look();
      this.#lookMs = performance.now() - start;
      if (recent) this.changed();
    };
    this.#timer = setTimeout(look, Math.max(recent ? SOON_MS : LATER_MS, RESTS_PER_LOOK * this.#lookMs));
  }
}

/** A form that was only drawn again, as after a wrong password, has not come up. */
function signInCameUp(now: RenderNode, mark: Mark | undefined): boolean {
  const before = elementsOf(mark?.page, Kind.password);
  const isRedrawn = (old: Element, field: Element) =>
    !old.isConnected && ['name', 'autocomplete'].every((name) => old.getAttribute(name) === field.getAttribute(name));
  return signInsOn(now).some((field) => !before.some((old) => old === field || isRedrawn(old, field)));
}
