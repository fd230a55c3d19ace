// Edits for which the browser's `change` comes never or too often: those of a mask, a field in several parts, or a drawn slider.

import { typedIn } from '../read/authorship.js';
import type { Described } from '../read/describe.js';
import { isEnabled } from '../read/fields.js';
import { isSegment, segmentsWith, takesOneCharacter } from '../read/segments.js';
import { takesText } from '../read/text.js';
import { afterEvent } from '../read/turn.js';
import type { Sender } from './sender.js';

const DATES = 'input:is([type=date],[type=time],[type=datetime-local],[type=month],[type=week])';
const SLIDERS = '[role=slider],input[type=range]';
/** How far above a pressed track its thumb is looked for. */
const MOST_TRACK_LEVELS = 3;
/** An element with more children than this is too slow to search at each press. */
const MOST_TRACK_PARTS = 50;
/** The typing was a person's, whatever ends it. */
const THEIRS = { type: 'change', afterTyping: true, byDriver: false };

const contentOf = (field: Element) => (field as HTMLInputElement).value ?? field.getAttribute('aria-valuenow') ?? field.textContent;

function slidersAt(target: Element, levels: number): Element[] {
  const own = target.closest(SLIDERS);
  if (own) return [own];
  const isNoTrack = target.matches('a,button,input,body,html') || target.childElementCount > MOST_TRACK_PARTS;
  const inside = isNoTrack ? undefined : [...target.querySelectorAll(SLIDERS)];
  return inside?.length === 0 && levels > 1 && target.parentElement ? slidersAt(target.parentElement, levels - 1) : (inside ?? []);
}

interface Edit {
  field: Element;
  /** What the field held before the person's first key, and after their latest. */
  before: string;
  after: string;
  /** Whether a script has written for a key, and whether the browser has. */
  byMask?: boolean;
  byBrowser?: boolean;
}

export class Edits {
  #edit: Edit | undefined;
  /** The latest key, until it is known what that did. */
  #key: Event | undefined;
  /** The parts of one field that have been edited, while the focus is still in it. */
  readonly #parts = new Map<Element, Described>();
  /** The box whose edit was sent when it completed its field. */
  #completed: Element | undefined;
  #sliders = new Map<Element, string>();

  constructor(readonly sender: Sender) {}

  /** Hears an event before it is judged. Returns true if it has taken the event over. */
  follow(event: Event, target: Element): boolean {
    if (!this.sender.wants('change') && !this.sender.wants('input')) return false;
    const { type } = event;
    if (type === 'pointerdown' || type === 'keydown') this.#noteSliders(event, target);
    if (type === 'pointerup' || type === 'keydown') afterEvent(() => this.#sendSliders(event));
    if (type === 'pointerdown' && target === this.#edit?.field && target.matches(DATES)) this.#edit = undefined;
    if (type === 'keydown' || type === 'beforeinput' || type === 'paste' || type === 'cut') this.#keyed(event, target);
    else if (type === 'input' && event.isTrusted) this.#typed(event, target);
    else if (type === 'change' && event.isTrusted) return this.#changed(event, target);
    else if (type === 'blur') return this.#left(event as FocusEvent, target);
    return false;
  }

  #noteSliders(event: Event, target: Element): void {
    const sliders = event.type === 'keydown' ? [target].filter((one) => one.matches(SLIDERS)) : slidersAt(target, MOST_TRACK_LEVELS);
    const isTheirs = sliders.length > 0 && this.sender.isByPerson(event, target);
    this.#sliders = new Map(isTheirs ? sliders.filter(isEnabled).map((slider) => [slider, contentOf(slider)]) : []);
  }

  #sendSliders(event: Event): void {
    const moved = [...this.#sliders].filter(([slider, before]) => contentOf(slider) !== before);
    this.#sliders.clear();
    const type = this.sender.wants('change') ? 'change' : 'input';
    for (const [slider] of moved) this.sender.send(event, slider, { type, afterwards: true });
  }

  #keyed(event: Event, field: Element): void {
    const isField = field.matches('input,textarea') ? takesText(field) && !field.matches(SLIDERS) : isSegment(field);
    if (!isField || !this.sender.isByPerson(event, field)) return;
    this.#judgeKey();
    const { key } = event as KeyboardEvent;
    if (key === 'Escape' || (key === 'Enter' && field.localName !== 'textarea')) {
      // The browser's own `change` follows Enter, if it has made an edit.
      if (key === 'Enter' && !this.#edit?.byBrowser) this.#finish();
      if (key === 'Enter') this.#sendParts(event);
      return;
    }
    if (this.#edit?.field !== field) this.#edit = { field, before: contentOf(field), after: '' };
    this.#edit.after = contentOf(field);
    this.#key = event;
    afterEvent(() => this.#key === event && this.#judgeKey());
  }

  #judgeKey(): void {
    const [edit, key] = [this.#edit, this.#key];
    this.#key = undefined;
    if (!edit || !key || contentOf(edit.field) === edit.after) return;
    edit.after = contentOf(edit.field);
    edit.byMask = true;
    this.sender.typedIn(edit.field);
    if (this.sender.wants('input')) this.sender.send(key, edit.field, { type: 'input', afterwards: true });
  }

  #typed(event: Event, field: Element): void {
    if (this.#edit?.field !== field || !this.#key || (this.#key.type === 'keydown' && !field.matches(DATES))) return;
    this.#key = undefined;
    this.#completed = undefined;
    this.#edit.byBrowser = true;
    // An app may send a code as soon as its last box is filled, with the focus still there.
    const boxes = takesOneCharacter(field) && this.sender.wants('change') ? segmentsWith(field) : [];
    if (boxes.length === 0 || !boxes.every(contentOf)) return;
    this.#parts.set(field, this.sender.describe(field));
    this.#sendParts(event);
    this.#completed = field;
  }

  #changed(event: Event, field: Element): boolean {
    this.#sliders.delete(field);
    if (this.#completed === field) return true;
    const isKeyed = this.#edit?.field === field;
    const isDate = isKeyed && field.matches(DATES);
    if (isKeyed && !isDate) this.#edit = undefined;
    const isPart = isDate || segmentsWith(field).length > 0;
    if (!isPart || !this.sender.wants('change') || !this.sender.isByPerson(event, field)) {
      this.#parts.delete(field);
      return false;
    }
    this.#parts.set(field, this.sender.describe(field));
    return true;
  }

  #left(event: FocusEvent, field: Element): boolean {
    this.#judgeKey();
    const segments = segmentsWith(field);
    if (this.#edit?.field === field) this.#finish();
    this.#completed = undefined;
    if (!segments.includes(event.relatedTarget as Element)) this.#sendParts(event);
    return segments.length > 0 && field.localName !== 'input';
  }

  /** Makes up for a `change` that will not come. A field that the app has emptied since was dealt with in some other way. */
  #finish(): void {
    const edit = this.#edit;
    this.#edit = undefined;
    if (!edit || !typedIn.has(edit.field) || !this.sender.wants('change')) return;
    const now = contentOf(edit.field);
    const isUnannounced = edit.field.localName === 'input' || edit.field.localName === 'textarea' ? edit.byMask : true;
    if (isUnannounced && now !== edit.before && (now !== '' || edit.after === ''))
      this.#parts.set(edit.field, this.sender.describe(edit.field));
  }

  /** Parts that belong to one action make one row, since they are sent in one turn. */
  #sendParts(event: Event): void {
    const parts = [...this.#parts];
    this.#parts.clear();
    for (const [part, described] of parts) this.sender.send(event, part, { ...THEIRS, afterwards: part.matches(DATES) }, described);
  }
}
