import { useEffect, useState } from 'react';
import type { BeginWorkOptions, WorkHandle } from '../types/ledgers.js';

export interface WorkingSession {
  beginWork(label?: string, options?: BeginWorkOptions): WorkHandle;
  warn(message: string): void;
}

/** What `registerAction` returns is one. */
export interface BusyControl {
  setBusy(label: string | undefined): void;
}

export interface WorkingSpec {
  session: WorkingSession;
  busy: boolean;
  /** Names the work, and labels the controls while it lasts. */
  label: string;
  /** Is read as `busy` becomes false. */
  error?: unknown;
  /** The fire that the work is for. It is read as `busy` becomes true. */
  transitionId?: string | undefined;
  actions?: BusyControl | readonly BusyControl[] | null | undefined;
}

const OTHER_FIRE =
  'footfall: useWorking was given another transitionId while its work was open, and ignored it. Let busy become false between two fires.';
const LEFT_OPEN =
  'footfall: a component with useWorking unmounted while busy, so its work stays open. Call the hook in one that outlives the work. ' +
  'StrictMode also causes this for a component that mounts busy, and that work goes on as usual.';

/** One component's open work, and the label that it last gave each control. */
class Working {
  #session: WorkingSession | undefined;
  #open: { work: WorkHandle; transitionId: string | undefined } | undefined;
  readonly #labels = new Map<BusyControl, string | undefined>();
  readonly #warned = new Set<string>();

  follow({ session, busy, label, error, transitionId, actions }: WorkingSpec): void {
    const open = this.#open;
    this.#session = session;
    if (!busy) {
      this.#open = undefined;
      open?.work.done(error ?? undefined);
    } else if (!open) {
      this.#open = { work: session.beginWork(label, transitionId === undefined ? undefined : { transitionId }), transitionId };
    } else if (transitionId !== undefined && transitionId !== open.transitionId) this.#warnOnce(OTHER_FIRE);
    this.#show([actions ?? []].flat(), busy ? label : undefined);
  }

  /** Leaves the work open, since an unmount does not say how it ended. */
  leave(): void {
    this.#show([], undefined);
    if (this.#open) this.#warnOnce(LEFT_OPEN);
  }

  #show(controls: readonly BusyControl[], label: string | undefined): void {
    for (const control of this.#labels.keys()) {
      if (controls.includes(control)) continue;
      this.#labels.delete(control);
      control.setBusy(undefined);
    }
    for (const control of controls) {
      if (this.#labels.has(control) && this.#labels.get(control) === label) continue;
      this.#labels.set(control, label);
      control.setBusy(label);
    }
  }

  #warnOnce(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    try {
      this.#session?.warn(message);
    } catch {
      // An app may dispose its session before it unmounts, and a warning must not break the unmount.
    }
  }
}

/**
 * Keeps a work entry open, and controls labelled, for as long as a component is busy. It never settles a fire.
 * Keep each of `actions` stable between renders. A component that unmounts while busy clears its labels, but leaves its entry
 * open and warns, since nothing says how the work ended. StrictMode's trial unmount gives that warning too.
 *
 * @example
 * useWorking({ session, busy: save.isPending, error: save.error, label: 'Saving the draft', actions: saveAction });
 */
export function useWorking(spec: WorkingSpec): void {
  const [working] = useState(() => new Working());
  useEffect(() => working.follow(spec));
  useEffect(() => () => working.leave(), [working]);
}
