import type { Touch } from '../read/protocol.js';
import type { Territory } from '../read/territory.js';
import { documentOf, OWN_UI } from '../read/tree.js';
import { type Claim, setClaim } from './claims.js';
import { touchPage } from './hand.js';
import { whenPopupsRest } from './rest.js';

/** Carries out the driver's commands in a territory, which it shares with a person. */
export class Hand {
  readonly #document: Document;
  readonly #stopListening: () => void;
  #drove = false;
  /** Nobody else has used the page since the last claim. */
  #untouched = false;

  constructor(territory: Territory, personIsBack: () => void) {
    this.#document = documentOf(territory.root);
    this.#stopListening = territory.listen(['pointerdown', 'keydown'], ({ isTrusted, target }) => {
      if (isTrusted && !(target as Element).hasAttribute?.(OWN_UI)) this.#untouched = false;
      if (!this.#drove || !isTrusted) return;
      this.#drove = false;
      personIsBack();
    });
  }

  touch(touch: Touch, answer: (touched: object) => void): void {
    this.#drove = true;
    touchPage(touch, this.#document, answer);
  }

  /** Takes the page, or with no claim gives it back. */
  claim(claim: Claim | undefined, answer: (untouched: boolean) => void): void {
    setClaim(this, claim);
    if (!claim) {
      answer(this.#untouched);
      return;
    }
    whenPopupsRest(this.#document, () => {
      const untouched = this.#untouched;
      this.#untouched = true;
      answer(untouched);
    });
  }

  stop(): void {
    this.#stopListening();
    setClaim(this, undefined);
  }
}
