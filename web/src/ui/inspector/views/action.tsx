// One action: why it cannot be done, and the form that tries it.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { legible } from '../../approvals/card.js';
import { useLive } from '../live.js';
import { Badge, Code, ICONS, Icon, Notice, Words } from '../parts.js';
import type { Prospect } from '../shapes.js';
import type { ActionTarget } from '../source.js';
import { InputFields, readInput } from './input.js';
import { onEscape } from './keys.js';
import { refusalInWords } from './wording.js';

interface Props {
  action: Prospect;
  /** Says that the pointer or the focus has come to the action, or left it. */
  point(target: ActionTarget, isOn: boolean): void;
}

function Hindrance({ action: { refusal, blockedBecause, unblockedBy = [], on } }: { action: Prospect }) {
  if (!refusal) return null;
  const words = refusal.reason === 'NOT_ON_NODE' ? `On ${on.join(', ')}` : (blockedBecause?.says ?? refusalInWords(refusal));
  return (
    <p class={refusal.reason === 'NOT_ON_NODE' ? 'hindrance faint' : 'hindrance'}>
      <Words>{words}</Words>
      {unblockedBy.length > 0 && (
        <span class="faint remedies">
          Can be unblocked by <Words>{unblockedBy.map(({ does }) => `“${does}”`).join(', ')}</Words>
        </span>
      )}
    </p>
  );
}

export function Action({ action, point }: Props) {
  const { id, does, expects, instances, instancesTotal = 0 } = action;
  const { attempt, wanted } = useLive();
  const form = useRef<HTMLFormElement>(null);
  const [open, setOpen] = useState<false | 'to read' | 'to fill'>(false);
  const [problem, setProblem] = useState<string>();
  const [picked, setPicked] = useState<string>();
  const instance = open ? (instances?.find((key) => key === picked) ?? instances?.[0]) : undefined;
  const needsMore = (expects !== undefined && expects !== 'none') || !!instances?.length;

  useLayoutEffect(() => () => point({ id }, false), []);
  useLayoutEffect(() => {
    if (open === 'to fill') form.current?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }, [open]);

  useLayoutEffect(() => {
    if (wanted.current !== id) return;
    wanted.current = undefined;
    form.current?.querySelector<HTMLElement>('[type=submit]')?.focus();
    if (needsMore) setOpen('to fill');
  });

  function submit(event: Event): void {
    event.preventDefault();
    if (needsMore && !open) return void setOpen('to fill');
    try {
      attempt(does, { ask: 'try', id, instance, input: readInput(expects, new FormData(form.current as HTMLFormElement)) });
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  function close(): void {
    form.current?.querySelector<HTMLElement>('.opener')?.focus();
    setOpen(false);
  }

  function pick(key: string): void {
    setPicked(key);
    point({ id, instance: key }, true);
  }

  return (
    <li
      class="action"
      onPointerEnter={() => point({ id, instance }, true)}
      onKeyDown={onEscape(open, close)}
      onPointerLeave={() => point({ id }, false)}
      onFocusIn={(event) => (event.target as Element).matches(':focus-visible') && point({ id, instance }, true)}
      onFocusOut={() => point({ id }, false)}
    >
      <form ref={form} onSubmit={submit} noValidate>
        <div class="line">
          <button
            type="button"
            class="opener grow"
            data-control={`open ${id}`}
            aria-expanded={!!open}
            onClick={() => setOpen(open ? false : 'to read')}
          >
            <Icon path={ICONS.more} />
            <span class="grow">
              <span class="does">
                <Words>{does}</Words>
              </span>
              <span class="line wrap faint">
                <Code>{id}</Code>
                {action.highEffect && <Badge tone="warn">{action.needsApproval ? 'needs approval' : 'high effect'}</Badge>}
                {!action.highEffect && action.needsApproval && <Badge tone="warn">needs approval</Badge>}
              </span>
            </span>
          </button>
          <button type="submit" class="button" data-control={`try ${id}`} aria-label={`Try as agent: ${legible(does)}`}>
            {needsMore && !open ? 'Try…' : 'Try'}
          </button>
        </div>
        <Hindrance action={action} />
        {open && (
          <div class="more stack">
            {!!instances?.length && (
              <label class="field">
                Row{instancesTotal > instances.length && ` (the first ${instances.length} of ${instancesTotal})`}
                <select value={instance} onChange={(event) => pick(event.currentTarget.value)}>
                  {instances.map((key) => (
                    <option value={key}>{legible(key)}</option>
                  ))}
                </select>
              </label>
            )}
            <InputFields expects={expects} />
            {expects === 'none' && <p class="faint">It takes no input.</p>}
            {action.goTo && (
              <p class="faint">
                It leads to <Code>{action.goTo}</Code>.
              </p>
            )}
            {action.refusal && (
              <p class="faint">
                An agent would be told <Code>{action.refusal.reason}</Code>.
              </p>
            )}
            {problem && <Notice tone="bad">{problem}</Notice>}
          </div>
        )}
      </form>
    </li>
  );
}
