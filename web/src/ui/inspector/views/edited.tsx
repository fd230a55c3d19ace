// What came of the last edit of the map, and the way to undo it.

import type { ComponentChildren } from 'preact';
import type { Undo } from '../editing.js';
import { useLive } from '../live.js';
import { ICONS, Icon, Words } from '../parts.js';

export interface Edited {
  says: string;
  failed?: true;
  undo?: Undo | null;
}

interface PressProps {
  press(): void;
  primary?: boolean;
  /** Enter in a field of its form presses it. */
  submits?: boolean;
  label?: string;
  control?: string;
  children: ComponentChildren;
}

/** A button that acts for the person. A script cannot press it. */
export const Press = ({ press, primary, submits, label, control, children }: PressProps) => (
  <button
    type={submits ? 'submit' : 'button'}
    class={primary ? 'button primary' : 'button'}
    aria-label={label}
    data-control={control}
    onClick={(event) => {
      event.preventDefault();
      if (event.isTrusted) press();
    }}
  >
    {children}
  </button>
);

export function EditedBar({ edited: { says, failed, undo }, leave, dismiss }: { edited: Edited; leave(): void; dismiss(): void }) {
  const { edit } = useLive();
  function takeBack(): void {
    leave();
    edit(undo as Undo, 'Undone.');
  }
  return (
    <div class={`edited line ${failed ? 'bad' : 'good'}`}>
      <span class="grow">
        <Words>{says}</Words>
      </span>
      {undo && <Press press={takeBack}>Undo</Press>}
      <button type="button" class="button bare" aria-label="Dismiss this message" onClick={dismiss}>
        <Icon path={ICONS.no} />
      </button>
    </div>
  );
}
