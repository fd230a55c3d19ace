// The parts that drafts, actions and routines share: a row that opens, and its form.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { legible } from '../../../approvals/card.js';
import { ICONS, Icon, Words } from '../../parts.js';
import { onEscape } from '../keys.js';

interface RowProps {
  /** What the buttons' names call it. */
  name: string;
  does: string;
  /** Under its title, and beside it. What is beside it goes while the form is open, since it would ignore the fields. */
  summary: ComponentChildren;
  aside?: ComponentChildren;
  form(close: () => void): ComponentChildren;
}

/** Holds a form that opens. The focus goes into it, and comes back to its opener when it closes. */
export function useOpening() {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  function close(): void {
    opener.current?.focus();
    setOpen(false);
  }
  return { open, close, onKeyDown: onEscape(open, close), opens: { ref: opener, 'aria-expanded': open, onClick: () => setOpen(!open) } };
}

export function Row({ name, does, summary, aside, form }: RowProps) {
  const { open, close, onKeyDown, opens } = useOpening();
  return (
    <li class="taught" data-row onKeyDown={onKeyDown}>
      <div class="line">
        <button type="button" class="opener grow" aria-label={legible(`Edit ${name}: ${does}`)} {...opens}>
          <Icon path={ICONS.more} />
          <span class="grow does">
            <Words>{does}</Words>
          </span>
        </button>
        {!open && aside}
      </div>
      <div class="summary">{summary}</div>
      {open && form(close)}
    </li>
  );
}

/** Gives `children` a way to read the fields as they are then. */
export function Form({ label, children }: { label: string; children(read: () => FormData): ComponentChildren }) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);
  return (
    <form ref={form} class="more stack" aria-label={legible(label)} noValidate onSubmit={(event) => event.preventDefault()}>
      {children(() => new FormData(form.current as HTMLFormElement))}
    </form>
  );
}

export const Naming = ({ name, does }: { name?: string; does?: string }) => (
  <>
    <label class="field">
      Name
      <input name="name" defaultValue={name} autocomplete="off" spellcheck={false} />
    </label>
    {does !== undefined && (
      <label class="field">
        What it does
        <input name="does" defaultValue={does} autocomplete="off" />
      </label>
    )}
  </>
);

export const namingIn = (fields: FormData) => ({ name: String(fields.get('name')).trim(), does: String(fields.get('does') ?? '') });

export const Tick = ({ name, value, on, children }: { name: string; value?: string; on?: boolean; children: ComponentChildren }) => (
  <label class="tick">
    <input type="checkbox" name={name} value={value ?? 'on'} defaultChecked={on} />
    <span class="grow">{children}</span>
  </label>
);
