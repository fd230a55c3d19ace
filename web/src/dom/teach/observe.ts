// Watches a person use a page, and reports what they did and what came of it. Nothing that they type is in a lesson.

import { TEACH_OUTCOME_AFTER_MS, TEACH_SHORTEST_PERSONAL } from '../../generated/rules.js';
import { readAddress } from '../read/address.js';
import { valueIn } from '../read/fields.js';
import { CONTROLS } from '../read/find.js';
import { defaultButton, formOf, isSubmitButton } from '../read/forms.js';
import { mayBeToken, quotesSecret } from '../read/secrets.js';
import { Territory } from '../read/territory.js';
import { squash, takesText } from '../read/text.js';
import { nearest, type Root } from '../read/tree.js';
import { Gestures } from '../sense/gestures.js';
import { isByPerson, type Origin } from '../sense/origin.js';
import { type Census, changesBetween, takeCensus } from './census.js';
import { Describer, rowAround } from './element.js';

/** A gesture, or the outcome of the one before it. It is JSON, and sensor/teach describes its fields. */
export type Lesson = { kind: 'gesture' | 'outcome' } & Record<string, unknown>;

interface Heard extends Origin {
  type: string;
  key?: string;
  held?: boolean;
  picked?: string;
}

/** A gesture whose outcome is still to be seen. */
interface Attempt {
  lesson: Lesson;
  control: Element;
  row: Element | undefined;
  census: Census;
  /** What was typed for each field, or for the control itself. */
  typed: string[];
}

const USABLE = `${CONTROLS},summary,[onclick],[tabindex],[contenteditable]`;
const FIELDS = 'input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image],[type=file]),select,textarea';

/** What has been typed, in lower case. It outlasts the document, since the next one can show it in its address or its controls. */
export interface TypedTexts extends Iterable<string> {
  add(text: string): void;
}

export function observeLessons(root: Root, typedSoFar: TypedTexts, emit: (lesson: Lesson) => void): { stop(): void } {
  const territory = new Territory(root);
  const isPersonal = (text: string) => quotesSecret(text) || [...typedSoFar].some((typed) => text.toLowerCase().includes(typed));
  const describe = new Describer(territory, isPersonal);
  let target: Element | undefined;
  let held: Attempt | undefined;
  let latest: Attempt | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function address(): object {
    const { path, fragment } = readAddress(location) as { path: { segments: string[] }; fragment: { segments: string[] } | false };
    const impersonal = (segment: string) =>
      isPersonal(segment.replace(/[-+_]/g, ' ')) || isPersonal(segment) || mayBeToken(segment) ? null : segment;
    return { path: path.segments.map(impersonal), fragment: fragment ? fragment.segments.map(impersonal) : [] };
  }

  function typedIn(field: Element): string {
    const text = takesText(field) ? squash(valueIn(field)) : '';
    if (text.length >= TEACH_SHORTEST_PERSONAL) typedSoFar.add(text.toLowerCase());
    return text;
  }

  function attempt({ type, picked }: Heard, control: Element): Attempt {
    const form = formOf(control);
    const fields = isSubmitButton(control) ? territory.select(FIELDS).filter((at) => formOf(at) === form && at.checkVisibility()) : [];
    const typed = (fields.length > 0 ? fields : [control]).map(typedIn);
    const row = rowAround(control);
    const lesson: Lesson = {
      kind: 'gesture',
      type,
      picked: picked !== undefined,
      address: address(),
      control: describe.element(control, row),
      row: row && describe.row(row, control),
      inForm: Boolean(form && defaultButton(form) && control.matches(FIELDS)),
      fields: fields.map((field) => describe.element(field, row)),
    };
    return { lesson, control, row, typed, census: takeCensus(territory) };
  }

  /** Finds where typed text has turned up. */
  function echoOf({ typed }: Attempt): object | undefined {
    for (const [field, text] of typed.entries()) {
      const shows = (at: Element) => !at.firstElementChild && squash(at.textContent).includes(text) && at.checkVisibility();
      const holder = text && territory.select('body *:not(script,style,textarea)').find(shows);
      if (!holder) continue;
      const row = holder.matches('li') ? holder : rowAround(holder);
      return { field, element: describe.element(holder), row: row && describe.row(row, holder) };
    }
    return undefined;
  }

  function conclude(): void {
    clearTimeout(timer);
    if (!latest) return;
    const changes = changesBetween(latest.census, takeCensus(territory)).filter(({ word }) => !isPersonal(word));
    const rowGone = latest.row !== undefined && !latest.row.isConnected;
    emit({ kind: 'outcome', address: address(), changes, rowGone, echo: echoOf(latest) });
    latest = undefined;
  }

  function begin(made: Attempt | undefined): void {
    if (!made) return;
    latest = made;
    held = undefined;
    emit(made.lesson);
    timer = setTimeout(conclude, TEACH_OUTCOME_AFTER_MS);
  }

  function hear(heard: Heard): void {
    const control = target && (nearest(target, (at) => at.matches(USABLE) && !at.matches('[role=row],[role=listitem]')) ?? target);
    if (!control || !isByPerson(heard) || (heard.type === 'keydown' && (heard.key !== 'Enter' || !takesText(control)))) return;
    if (heard.type === 'change' && control === latest?.control) return; // It is part of the click or the Enter before it.
    conclude();
    if (heard.held) held = attempt(heard, control);
    else begin(attempt(heard, control));
  }

  const gestures = new Gestures(territory, {
    describe(element) {
      target = element;
      return { path: [], control: nearest(element, (at) => at.matches(CONTROLS)) };
    },
    trusts: ({ isTrusted }) => isTrusted,
    gesture: (gesture) => hear(gesture as Heard),
    land: () => begin(held),
    fail: console.error,
  });
  gestures.wanted = ['click', 'dblclick', 'keydown', 'change'];
  emit({ kind: 'outcome', newDocument: true, address: address() });

  return {
    stop() {
      conclude();
      territory.close();
    },
  };
}
