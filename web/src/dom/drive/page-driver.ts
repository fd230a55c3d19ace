import { typedIn } from '../read/authorship.js';
import { followDrafts } from '../read/drafts.js';
import type { Touch } from '../read/protocol.js';
import type { Subtree } from '../read/subtree.js';
import { nextTask } from '../read/task.js';
import { documentOf, focusedIn, OWN_UI } from '../read/tree.js';
import { BorrowedFocus } from './borrowed-focus.js';
import { keepCaret } from './caret.js';
import { type Claim, setClaim } from './claims.js';
import { answerDialogs } from './dialogs.js';
import { LongMoves } from './long-moves.js';
import { touchPage } from './moves.js';
import { confine } from './navigate.js';
import { isModifier, isPersons, Person } from './person.js';
import { whenPopupsRest } from './popups.js';

/** The keys with which a person moves the focus themselves. */
const STEERS = /^(Tab|Escape|Arrow)/;

/** Carries out the driver's commands in a subtree, which it shares with a person. */
export class PageDriver {
  readonly person: Person;
  readonly #subtree: Subtree;
  readonly #document: Document;
  readonly #stops: (() => void)[];
  readonly #longMoves = new LongMoves();
  #stopAnswering: (() => void) | undefined;
  #stopConfining: (() => void) | undefined;
  #drove = false;
  /** Nobody else has used the page since the last claim. */
  #untouched = false;
  /** It outlasts the fire, until the person's own input, since the app may yet move the focus to what the driver used. */
  #borrowed: BorrowedFocus | undefined;
  /** A run is `'driving'` from its first move, until the person cuts in or the page is given back. */
  #run: 'none' | 'driving' | 'interrupted' = 'none';

  constructor(subtree: Subtree, personIsBack: () => void) {
    this.#subtree = subtree;
    this.#document = documentOf(subtree.root);
    this.person = new Person(subtree, () => this.#borrowed !== undefined);
    this.#stops = [
      this.person.stop,
      subtree.listen(['pointerdown', 'keydown'], ({ isTrusted, target }) => {
        if (isTrusted && !(target as Element).hasAttribute?.(OWN_UI)) this.#untouched = false;
        if (!this.#drove || !isTrusted) return;
        this.#drove = false;
        personIsBack();
      }),
      subtree.listen(['pointerdown', 'keydown', 'beforeinput'], this.#cutIn),
      subtree.listen(['focusin'], this.#refocused),
      followDrafts(subtree),
    ];
  }

  readonly #cutIn = (event: Event): void => {
    if (!isPersons(event) || isModifier(event)) return;
    const driving = this.#run !== 'none';
    if (driving) this.#run = 'interrupted';
    const isBack = event.type === 'pointerdown' || this.#borrowed?.divert(event, driving);
    if (isBack || (!driving && STEERS.test((event as KeyboardEvent).key))) this.#borrowed = undefined;
    // They have taken up the field that the fire ended in.
    else if (event.type === 'beforeinput' && !event.defaultPrevented) this.#borrowed = undefined;
  };

  /** A popup that closes puts the focus back on the button that opened it. */
  readonly #refocused = (event: Event): void => {
    if (this.#run !== 'none' || !this.#borrowed?.used.has(event.composedPath()[0] as Element)) return;
    nextTask(() => this.#run === 'none' && this.#borrowed?.giveBack());
  };

  #borrow(): BorrowedFocus {
    const focused = focusedIn(this.#document);
    const { field } = this.person;
    // After a card, or a popup that has gone, the focus may be nowhere.
    const isTheirs = focused === field || focused === this.#document.body;
    if (!this.#borrowed || focused === field) this.#borrowed = new BorrowedFocus(this.#subtree, isTheirs ? field : undefined);
    return this.#borrowed;
  }

  touch(touch: Touch, answer: (touched: object) => void): void {
    if (touch.move === 'stopAnswering') {
      this.#leaveDialogs();
      answer({});
      return;
    }
    if (touch.dialog) this.#stopAnswering ??= answerDialogs(this.#document.defaultView ?? window, touch);
    if (touch.confined) this.#stopConfining ??= confine(this.#document);
    const isFirst = this.#run === 'none';
    if (isFirst) this.#run = this.person.hasResumed ? 'interrupted' : 'driving';
    const interrupted = this.#run === 'interrupted';
    if (interrupted && (touch.yields || touch.move === 'focus')) {
      nextTask(() => answer({ yielded: touch.yields }));
      return;
    }
    const borrowed = isFirst || interrupted || !this.#borrowed ? this.#borrow() : this.#borrowed;
    this.#drove = true;
    if (this.#longMoves.makes(touch)) this.#longMoves.touch(touch, answer);
    else touchPage({ ...touch, atOnce: interrupted }, this.#document, answer, (element) => borrowed.used.add(element));
    if (interrupted) borrowed.giveBack();
    else if (touch.final) borrowed.leaveButton();
  }

  #leaveDialogs(): void {
    this.#stopAnswering?.();
    this.#stopAnswering = undefined;
    this.#stopConfining?.();
    this.#stopConfining = undefined;
  }

  /** Takes the page, or with no claim gives it back. */
  claim(claim: Claim | undefined, answer: (untouched: boolean) => void): void {
    if (!claim) {
      this.#longMoves.release();
      if (this.#run !== 'none') this.#borrowed?.giveBack();
      this.#run = 'none';
      setClaim(this, undefined); // A card that opens now returns the focus to where it is by then.
      answer(this.#untouched);
      return;
    }
    setClaim(this, claim);
    this.#finishEdit(() =>
      whenPopupsRest(this.#document, () => {
        const untouched = this.#untouched;
        this.#untouched = true;
        answer(untouched);
      }),
    );
  }

  /** Leaving the field has the app and the sensor take the person's edit as theirs, before anything is the driver's. */
  #finishEdit(then: () => void): void {
    const field = focusedIn(this.#document);
    if (!field || !typedIn.has(field) || this.person.hasResumed) {
      then();
      return;
    }
    const restore = keepCaret(field);
    (field as HTMLElement).blur();
    if (focusedIn(this.#document) === this.#document.body) restore();
    nextTask(then);
  }

  stop(): void {
    for (const stop of this.#stops) stop();
    this.#leaveDialogs();
    this.claim(undefined, () => {});
    this.#borrowed = undefined;
  }
}
