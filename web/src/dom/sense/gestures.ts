// Turns a real page's events into gestures: plain data, read at once, that Go may judge later.

import { PRESS_KEYS } from '../../generated/rules.js';
import { driver, scripted, typedIn } from '../read/authorship.js';
import type { Described, PressedNames } from '../read/describe.js';
import { beforeClick, isChecked, isEnabled } from '../read/fields.js';
import { CONTROLS } from '../read/find.js';
import { reading } from '../read/reading.js';
import { isSecret } from '../read/secrets.js';
import type { Subtree } from '../read/subtree.js';
import { takesText } from '../read/text.js';
import { isElement, isInside, labelledBy, nearest, onPath, roleAttribute } from '../read/tree.js';
import { afterEvent, forwarderOf, turnOf } from '../read/turn.js';
import { Drags } from './drags.js';
import { Edits } from './edits.js';
import { type Held, heldPress, heldRepeat, heldSubmit, wasDragged } from './held.js';
import { isByPerson, type Origin } from './origin.js';
import { keyTarget, type Pick, pickAt, pickByLetter } from './picks.js';
import { heldArrival, type Roving, rovingFrom } from './roving.js';
import type { Sender } from './sender.js';
import { Typing } from './typing.js';
import { Uploads } from './uploads.js';

const EVENTS = [
  ...['pointerdown', 'mousedown', 'pointerup', 'pointercancel', 'dragstart', 'pointerover', 'click', 'dblclick', 'contextmenu'],
  ...['keydown', 'beforeinput', 'input', 'change', 'focusin', 'blur', 'invalid', 'submit', 'paste', 'cut', 'drop', 'dragend'],
];

/** A link inside a disabled fieldset still works. */
const isOutOfUse = (target: Element) => !isEnabled(nearest(target, (at) => at.matches('a[href],button,input,select,textarea')) ?? target);

export interface GestureSink {
  /** The session is a message away, and cannot say in time that it has changed since a press. Its click is then judged afresh. */
  late?: boolean;
  describe(target: Element, pressed?: PressedNames): Described;
  trusts(event: Event): boolean;
  gesture(gesture: object): void;
  /** The latest gesture that was marked as held counts after all. */
  land(): void;
  fail(thrown: unknown): void;
}

export class Gestures {
  /** The moments that Go has asked for. */
  wanted: string[] = [];
  readonly stop: () => void;

  readonly #heard = new WeakSet<Event>();
  #held: Held | undefined;
  /** The latest press, with what it would pick, and the latest event that a click could be passed on from. */
  #press: { event: MouseEvent; pick: Pick | undefined; names: PressedNames } | undefined;
  #cause: Event | undefined;
  /** The press that Go holds, for as long as its judgement could serve for the click too. */
  #judged: { held: Held; target: Element; byPerson: boolean } | undefined;
  #lastClick: { target: Element; byPerson: boolean } | undefined;
  #lastCombobox: Element | undefined;
  #roving: Roving | undefined;
  #checkedRadio: Element | undefined;
  /** What the latest click that was sent was on. */
  #clickedOn: Element | undefined;
  readonly #sender: Sender = {
    wants: (moment) => this.wanted.includes(moment),
    isByPerson: (event, target) => this.#isByPerson(event, target),
    describe: (target) => this.sink.describe(target),
    send: (event, target, more, described) => this.#send(event, target, true, more, described),
    typedIn: (field) => this.#typing.typedIn(field),
  };
  readonly #typing: Typing = new Typing(this.#sender, (event) => this.sink.trusts(event));
  readonly #edits = new Edits(this.#sender);
  readonly #drags = new Drags(this.#sender);
  readonly #uploads = new Uploads(this.#sender);

  constructor(
    readonly subtree: Subtree,
    readonly sink: GestureSink,
  ) {
    this.stop = subtree.listen(EVENTS, this.hear);
  }

  /** Takes each event once, as early as it can be seen. Nothing that goes wrong here may reach the page. */
  readonly hear = (event: Event): void => {
    if (this.#heard.has(event) || (event.type === 'pointerover' && !this.wanted.includes(event.type))) return;
    try {
      // On a busy page the next input can come before the task that would have landed the last one.
      if (event.type === 'pointerdown' || event.type === 'keydown') this.nudge();
      const mayStillCount = this.#held?.follow(event);
      if (mayStillCount === false) this.#letGo();
      if (event.type === 'submit' || event.type === 'pointerup' || event.type === 'click') this.nudge();
      if (event.type === 'mousedown') return; // Only a held press cares.
      const [target] = event.composedPath();
      if (!isElement(target) || !this.subtree.holds(target)) return;
      this.#heard.add(event);
      this.#handle(event, target);
    } catch (thrown) {
      this.sink.fail(thrown);
    }
  };

  /** Lands the held gesture, if it is known by now to count. */
  readonly nudge = (): void => {
    if (!this.#held?.counts()) return;
    this.#letGo();
    this.sink.land();
  };

  /** The session is about to change. */
  beforeChange(): void {
    this.#judged = undefined;
    this.#held?.sessionChanges?.();
    this.nudge();
  }

  #letGo(): void {
    this.#held?.end?.();
    this.#held = undefined;
  }

  #handle(event: Event, target: Element): void {
    const { type } = event;
    if (type === 'pointerdown' || type === 'keydown' || type === 'focusin') this.#approach(event, target);
    if (type !== 'pointerover' && type !== 'focusin' && type !== 'invalid') turnOf(event);
    // Finishing an edit can change what the pressed control does, and its click is then for the new name.
    if (type === 'change' || (type === 'blur' && typedIn.has(target))) this.#press?.names.clear();
    this.#drags.follow(event, target);
    this.#uploads.follow(event, target);
    if (this.#edits.follow(event, target)) return;
    if (type === 'beforeinput') this.#typing.announced(event, target);
    else if (type === 'input') this.#typing.edited(event, target);
    else if (type === 'blur') this.#typing.left(event, target);
    else if (type === 'change') this.#send(event, target, this.wanted.includes(type));
    else if (this.wanted.length === 0) return;
    else if (type === 'pointerdown') this.#pressed(event as MouseEvent, target);
    else if (type === 'pointerup') this.#released(event as MouseEvent, target);
    else if (type === 'click') this.#clicked(event, target);
    else if (type === 'keydown') this.#keyed(event as KeyboardEvent, target);
    else if (type === 'dblclick' || type === 'pointerover') this.#send(event, target, this.wanted.includes(type) && !isOutOfUse(target));
    else if (type === 'focusin') this.#arrived(target);
    else if (type === 'contextmenu') this.#rightClicked(event, target);
  }

  /** Notes what will have changed by the time that the gesture itself is heard. */
  #approach(event: Event, target: Element): void {
    this.subtree.meet(target);
    isSecret(target); // Asking is what remembers a password field, should the gesture reveal it.
    this.#lastCombobox = onPath(event, (at) => roleAttribute(at) === 'combobox') ?? this.#lastCombobox;
    if (event.type === 'focusin') {
      if (takesText(target) && this.wanted.length > 0) this.sink.describe(target); // That fixes the key of its row.
      return;
    }
    const radio = (labelledBy(event) ?? target) as HTMLInputElement;
    const peers = radio.type === 'radio' ? (this.subtree.select('input[type=radio]:checked') as HTMLInputElement[]) : [];
    this.#checkedRadio = peers.find((peer) => peer.name === radio.name && peer.form === radio.form);
  }

  #originOf(event: Event, target: Element): Origin {
    const cause = this.#cause;
    const passedOn = event.type === 'click' && cause?.eventPhase && isInside(cause.composedPath()[0] as Node, target) ? cause : undefined;
    const origin: Origin = { trusted: this.sink.trusts(forwarderOf(event) ?? passedOn ?? event) };
    if (driver.touching) origin.byDriver = true;
    if (event.type === 'blur') origin.afterTyping = typedIn.has(target);
    if (event.type === 'input' || event.type === 'change') {
      origin.byBrowser = event.isTrusted;
      origin.afterScriptedClick = this.#lastClick?.target === target && !takesText(target) && !this.#lastClick.byPerson;
      origin.afterScriptedEdit = scripted.has(target);
    }
    return origin;
  }

  #isByPerson(event: Event, target: Element): boolean {
    return isByPerson(this.#originOf(event, target));
  }

  #send(event: Event, target: Element, wanted: boolean, more: object = {}, described?: Described): void {
    if (!wanted) return;
    const { path } = described ?? this.sink.describe(target);
    reading.inGesture = true;
    try {
      this.sink.gesture({ type: event.type, ...this.#originOf(event, target), live: true, turn: turnOf(event), path, ...more });
    } finally {
      reading.inGesture = false;
    }
  }

  #prelude(event: Event, target: Element): void {
    this.#send(event, target, this.wanted.includes('prelude'), { type: 'prelude' });
  }

  #rightClicked(event: Event, target: Element): void {
    if (this.wanted.includes(event.type) && !isOutOfUse(target)) this.#send(event, target, true);
    else this.#prelude(event, target);
  }

  #hold(held: Held | undefined): boolean {
    if (held) {
      this.#letGo();
      this.#held = held;
      afterEvent(this.nudge);
    }
    return held !== undefined;
  }

  #pickAt(used: Element): Pick | undefined {
    const wanted = this.wanted.includes('change') || this.wanted.includes('input');
    return wanted ? pickAt(used, this.subtree, this.#lastCombobox) : undefined;
  }

  #picked(event: Event, pick: Pick | undefined, more: object = {}): void {
    if (pick) this.#send(event, pick.list, true, { type: 'change', picked: pick.name, ...more });
  }

  #pressed(event: MouseEvent, target: Element): void {
    this.#press = undefined;
    this.#roving = undefined;
    this.#judged = undefined;
    const names: PressedNames = new Map();
    const described = event.button === 0 && event.isTrusted ? this.sink.describe(target, names) : undefined;
    if (!described?.control || isOutOfUse(target)) {
      this.#prelude(event, target);
      return;
    }
    this.#press = { event, pick: this.#pickAt(target), names };
    const held = heldPress(event, described.control);
    this.#send(event, target, true, { type: 'click', held: this.#hold(held) }, described);
    if (!this.#press.pick && !this.sink.late) this.#judged = { held, target, byPerson: this.#isByPerson(event, target) };
    this.#picked(event, this.#press.pick, { held: true });
  }

  #released(event: MouseEvent, target: Element): void {
    const press = this.#press;
    this.#cause = event;
    if (!press || event.button !== 0) return;
    const pick = this.#pickAt(target);
    // A list can open under the pointer, and the release that follows picks nothing.
    if (pick?.option === press.pick?.option || (!press.pick && wasDragged(press.event, event))) this.#picked(event, pick);
    press.pick = undefined;
    afterEvent(this.nudge);
  }

  #clicked(event: Event, target: Element): void {
    const { detail } = event as MouseEvent;
    // An app may disable a control as it is pressed.
    if (isOutOfUse(target) && !(detail > 0 && this.#press)) return;
    const control = nearest(target, (at) => at.matches(CONTROLS)) ?? target;
    const isRepeat = detail > 1 && event.isTrusted && control === this.#clickedOn;
    this.#clickedOn = control;
    this.#picked(event, this.#pickAt(target));
    const input = target as HTMLInputElement;
    const flips = target.localName === 'input' && (input.type === 'checkbox' || input.type === 'radio');
    if (flips) {
      this.#lastClick = { target, byPerson: this.#isByPerson(event, target) };
      beforeClick.set(target, input.type === 'checkbox' && !input.checked);
      if (input.type === 'radio' && this.#checkedRadio) beforeClick.set(this.#checkedRadio, true);
    }
    const judged = this.#judged;
    this.#judged = undefined;
    const held = heldSubmit(event, target) ?? (isRepeat && !flips ? this.#heldRepeat(event, target) : undefined);
    const isAsPressed = judged?.target === target && judged.held.isUndisturbed?.() && judged.byPerson === this.#isByPerson(event, target);
    try {
      if (isAsPressed && !flips && !held) {
        this.sink.land();
        return;
      }
      // An app that acts on the press may have renamed the control since, as from Play to Pause.
      const names = event.isTrusted && (event as MouseEvent).detail > 0 ? this.#press?.names : undefined;
      this.#send(event, target, true, { held: this.#hold(held) }, this.sink.describe(target, names));
    } finally {
      if (event.isTrusted) this.#press?.names.clear();
      beforeClick.clear();
    }
  }

  /** A framework may draw as late as the next frame. What comes after that may be the first click's doing. */
  #heldRepeat(click: Event, target: Element): Held {
    const held = heldRepeat(click, target);
    const decide = () => {
      if (this.#held === held) this.nudge();
      if (this.#held === held) this.#letGo();
    };
    requestAnimationFrame(() => afterEvent(decide));
    return held;
  }

  #keyed(event: KeyboardEvent, target: Element): void {
    const { key, shiftKey: shift } = event;
    const composing = event.isComposing || event.keyCode === 229;
    this.#press = undefined;
    this.#roving = this.#isByPerson(event, target) ? rovingFrom(event, target) : undefined;
    if (key === 'Escape' && !composing) this.#typing.finish(target);
    if (!PRESS_KEYS.includes(key)) {
      const pick = pickByLetter(event, target);
      if (pick) afterEvent(() => this.#picked(event, pick(), { afterwards: true }));
      if (!takesText(target) && /^(Arrow|F2$|ContextMenu)/.test(key)) this.#prelude(event, target);
      return;
    }
    if (isOutOfUse(target)) return;
    this.#cause = event;
    if (!composing) this.#picked(event, this.#pickAt(keyTarget(target, key)));
    const held = this.#hold(composing ? undefined : heldSubmit(event, target));
    if (key === 'Enter' && !composing && !held) this.#typing.finish(target);
    this.#send(event, target, true, { key, shift, composing, held });
  }

  #arrived(target: Element): void {
    const roving = this.#roving;
    this.#roving = undefined;
    if (!roving?.unchosen.includes(target)) return;
    this.#send(roving.key, target, true, { type: 'click', afterwards: isChecked(target), held: this.#hold(heldArrival(target)) });
    this.#picked(roving.key, this.#pickAt(target), { held: true });
  }
}
