import { typedIn } from '../read/authorship.js';
import { followDrafts } from '../read/drafts.js';
import type { Touch } from '../read/protocol.js';
import { nextTask } from '../read/task.js';
import type { Territory } from '../read/territory.js';
import { documentOf, focusedIn, OWN_UI } from '../read/tree.js';
import { answerDialogs } from './answers.js';
import { keepCaret } from './caret.js';
import { type Claim, setClaim } from './claims.js';
import { touchPage } from './hand.js';
import { Held } from './held.js';
import { Loan } from './loan.js';
import { isModifier, isPersons, Person } from './person.js';
import { whenPopupsRest } from './rest.js';
import { confine } from './view.js';

/** The keys with which a person moves the focus themselves. */
const STEERS = /^(Tab|Escape|Arrow)/;

/** Carries out the driver's commands in a territory, which it shares with a person. */
export class Hand {
  readonly person: Person;
  readonly #territory: Territory;
  readonly #document: Document;
  readonly #stops: (() => void)[];
  readonly #held = new Held();
  #stopAnswering: (() => void) | undefined;
  #stopConfining: (() => void) | undefined;
  #drove = false;
  /** Nobody else has used the page since the last claim. */
  #untouched = false;
  /** It outlasts the fire, until the person's own input, since the app may yet move the focus to what the driver used. */
  #loan: Loan | undefined;
  /** A run is `'driving'` from its first move, until the person cuts in or the page is given back. */
  #run: 'none' | 'driving' | 'interrupted' = 'none';

  constructor(territory: Territory, personIsBack: () => void) {
    this.#territory = territory;
    this.#document = documentOf(territory.root);
    this.person = new Person(territory, () => this.#loan !== undefined);
    this.#stops = [
      this.person.stop,
      territory.listen(['pointerdown', 'keydown'], ({ isTrusted, target }) => {
        if (isTrusted && !(target as Element).hasAttribute?.(OWN_UI)) this.#untouched = false;
        if (!this.#drove || !isTrusted) return;
        this.#drove = false;
        personIsBack();
      }),
      territory.listen(['pointerdown', 'keydown', 'beforeinput'], this.#cutIn),
      territory.listen(['focusin'], this.#refocused),
      followDrafts(territory),
    ];
  }

  readonly #cutIn = (event: Event): void => {
    if (!isPersons(event) || isModifier(event)) return;
    const driving = this.#run !== 'none';
    if (driving) this.#run = 'interrupted';
    const isBack = event.type === 'pointerdown' || this.#loan?.divert(event, driving);
    if (isBack || (!driving && STEERS.test((event as KeyboardEvent).key))) this.#loan = undefined;
    // They have taken up the field that the fire ended in.
    else if (event.type === 'beforeinput' && !event.defaultPrevented) this.#loan = undefined;
  };

  /** A popup that closes puts the focus back on the button that opened it. */
  readonly #refocused = (event: Event): void => {
    if (this.#run !== 'none' || !this.#loan?.used.has(event.composedPath()[0] as Element)) return;
    nextTask(() => this.#run === 'none' && this.#loan?.giveBack());
  };

  #borrow(): Loan {
    const focused = focusedIn(this.#document);
    const { field } = this.person;
    // After a card, or a popup that has gone, the focus may be nowhere.
    const isTheirs = focused === field || focused === this.#document.body;
    if (!this.#loan || focused === field) this.#loan = new Loan(this.#territory, isTheirs ? field : undefined);
    return this.#loan;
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
    const loan = isFirst || interrupted || !this.#loan ? this.#borrow() : this.#loan;
    this.#drove = true;
    if (this.#held.makes(touch)) this.#held.touch(touch, answer);
    else touchPage({ ...touch, atOnce: interrupted }, this.#document, answer, (element) => loan.used.add(element));
    if (interrupted) loan.giveBack();
    else if (touch.final) loan.leaveButton();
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
      this.#held.release();
      if (this.#run !== 'none') this.#loan?.giveBack();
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
    this.#loan = undefined;
  }
}
