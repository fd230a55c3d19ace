import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Notice, Words } from '../../src/ui/inspector/parts.js';
import { messageOf } from '../requests.js';

export const OWN_ICONS = {
  site: 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0H3m9-9c-5 5-5 13 0 18 5-5 5-13 0-18',
  relay: 'M9 3v5m6-5v5M6 8h12v4a6 6 0 0 1-12 0zm6 10v3',
  upload: 'M12 15V4M7.5 8 12 3.5 16.5 8M5 20h14',
};

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

export interface Task {
  /** Starts at once, since the browser asks for a permission only within a click. */
  run(work: () => Promise<unknown>): void;
  /** Why the latest run failed, ready to show. */
  failure: ComponentChildren;
}

export function useTask(): Task {
  const [problem, setProblem] = useState<string>();
  return {
    run(work) {
      setProblem(undefined);
      work().catch((thrown) => setProblem(messageOf(thrown)));
    },
    failure: problem && (
      <Notice tone="bad">
        <Words>{problem}</Words>
      </Notice>
    ),
  };
}

export function Button(props: { primary?: boolean; label?: string; onClick(): void; children: ComponentChildren }) {
  return (
    <button type="button" class={props.primary ? 'button primary' : 'button'} aria-label={props.label} onClick={props.onClick}>
      {props.children}
    </button>
  );
}

/** A button for what cannot be undone, which takes a second click. */
export function Twice({ label, sure, onClick, children }: { label?: string; sure: string; onClick(): void; children: ComponentChildren }) {
  const [armed, setArmed] = useState(false);
  return (
    <button
      type="button"
      class={armed ? 'button armed' : 'button'}
      aria-label={armed ? undefined : label}
      onClick={() => (armed ? onClick() : setArmed(true))}
      onBlur={() => setArmed(false)}
    >
      {armed ? sure : children}
    </button>
  );
}

/** Handles a form's submit in the panel, and gives its fields. */
export const submitting = (handle: (fields: FormData) => void) => (event: Event) => {
  event.preventDefault();
  handle(new FormData(event.currentTarget as HTMLFormElement));
};
