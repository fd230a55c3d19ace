// Keeps the gestures, and the moves by Back and Forward, that are made before the core has loaded, as plain data for it to judge afterwards.

import { MOST_EARLY_STEPS } from '../../generated/rules.js';
import type { Stop } from '../events.js';
import { listen, stopAll } from '../events.js';
import type { NavigateEvent } from '../navigation.js';
import { navigationOf } from '../navigation.js';
import { describerFor } from '../read/describe.js';
import { beforeClick, valueIn, valuesThen } from '../read/fields.js';
import { reading } from '../read/reading.js';
import { Subtree } from '../read/subtree.js';
import { cameByPerson, followTraversals } from '../read/traversal.js';
import type { Root } from '../read/tree.js';
import { type CarriedStep, carry, forgetCarried, takeCarried } from './carried.js';
import { planFor, routesOf } from './early-plan.js';
import { type GestureSink, Gestures } from './gestures.js';

const MOMENTS = ['click', 'dblclick', 'keydown', 'change', 'input', 'blur', 'prelude'];

interface Step extends CarriedStep {
  checked?: [Element, boolean][];
  values?: [Element, string | undefined][];
  /** Set if the map had not arrived, so that the path is worth reading again. */
  unplanned?: Element | undefined;
}

const placeOf = ({ href, byPerson }: Step) => ({ address: new URL(href), byPerson: byPerson === true });

export class EarlyGestures {
  readonly #subtree: Subtree;
  readonly #steps: Step[] = [];
  readonly #stopFollowing: Stop;
  #describe = describerFor(planFor({}));
  #planned = false;
  #routes: string[] = [];
  /** The field whose edit is the latest step. */
  #edited: Element | undefined;
  #carried: Step[] | undefined;

  /** Without `carries` nothing goes through `sessionStorage`, where the page could write gestures of its own. */
  constructor(
    readonly root: Root,
    public carries = true,
  ) {
    this.#subtree = new Subtree(root);
    let target: Element | undefined;
    const gestures = new Gestures(this.#subtree, {
      describe: (element, wasHit) => {
        target = element;
        return this.#describe(element, root, undefined, wasHit);
      },
      trusts: ({ isTrusted }) => isTrusted,
      gesture: (gesture) => {
        // A run of typing is kept as its last keystroke, so that it does not push out all else.
        const edited = (gesture as Step['gesture'])?.type === 'input' ? target : undefined;
        if (edited && edited === this.#edited) this.#steps.pop();
        const fields = [target as Element, ...((target as HTMLInputElement).form?.elements ?? [])];
        const values = fields.filter((field) => field.matches('input,textarea')).map((field) => [field, valueIn(field)]);
        this.#keep({ gesture, checked: [...beforeClick], values, unplanned: this.#planned ? undefined : target } as Omit<Step, 'href'>);
        this.#edited = edited;
      },
      land: () => this.#keep({}),
      fail: console.error,
    });
    gestures.wanted = MOMENTS;
    const navigation = navigationOf(window);
    // The step is kept first, while it is still known who came to the address that is left.
    this.#stopFollowing = stopAll([navigation && listen(navigation, ['navigate'], this.#leaving), followTraversals(window)]);
    addEventListener('pagehide', this.carry);
  }

  /** Takes the map, as soon as that has arrived. */
  plan(map: unknown): void {
    this.#describe = describerFor(planFor(map));
    this.#routes = routesOf(map);
    this.#planned = true;
  }

  #keep(step: Omit<Step, 'href'>): void {
    this.#edited = undefined;
    this.#steps.push({ ...step, href: location.href, byPerson: cameByPerson(window) });
    if (this.#steps.length > MOST_EARLY_STEPS) this.#steps.shift();
  }

  /** Keeps both ends of a move by Back or Forward. */
  readonly #leaving = (event: Event): void => {
    const { isTrusted, navigationType } = event as NavigateEvent;
    if (isTrusted && (navigationType === 'traverse' || cameByPerson(window))) this.#keep({ leaving: true });
  };

  /** Leaves the steps to the next document. */
  readonly carry = (): void => {
    if (!this.carries) return;
    carry(this.#carried ?? [], this.#routes);
    carry(this.#steps.splice(0), this.#routes);
    this.#carried = this.#edited = undefined;
  };

  /** The steps of earlier documents come first. They are taken late, since the page may have been in the back-forward cache. */
  #allSteps(): Step[] {
    this.#carried ??= this.carries ? takeCarried() : [];
    return [...this.#carried, ...this.#steps];
  }

  stop(): void {
    this.#subtree.close();
    this.#stopFollowing();
    removeEventListener('pagehide', this.carry);
  }

  /** Stops, and drops the steps of this document and of earlier ones. */
  forget(): void {
    this.stop();
    this.#steps.length = 0;
    this.#carried = [];
    forgetCarried();
  }

  get firstPlace(): typeof reading.place {
    const [first] = this.#allSteps();
    return first && placeOf(first);
  }

  /** Gives a watcher each gesture in turn, at its own address. `moved` is called at each address that was left. */
  replay(watcher: Pick<GestureSink, 'gesture' | 'land'>, moved: () => void): void {
    this.stop();
    const steps = this.#allSteps();
    const amongOthers = new Set(steps.flatMap(({ gesture }) => gesture?.turn ?? [])).size > 1;
    this.#carried = [];
    this.#steps.length = 0;
    try {
      for (const step of steps) {
        const { leaving, gesture, checked = [], values = [], unplanned } = step;
        reading.place = placeOf(step);
        for (const [element, was] of checked) beforeClick.set(element, was);
        for (const [element, was] of values) valuesThen.set(element, was);
        const path = unplanned?.isConnected ? this.#describe(unplanned, this.root).path : gesture?.path;
        if (gesture) watcher.gesture({ ...gesture, path, beforeSession: true, amongOthers, afterwards: true });
        else if (leaving) moved();
        else watcher.land();
        beforeClick.clear();
        valuesThen.clear();
      }
    } finally {
      reading.place = undefined;
    }
  }
}
