// History, newest first. Only the rows in view are fetched and drawn.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAnswer, useLive } from '../live.js';
import { Empty, ICONS } from '../parts.js';
import type { Overview } from '../shapes.js';
import { ask } from '../source.js';
import { RecordDetails } from './details.js';
import { onEscape } from './keys.js';
import { RecordRow } from './record.js';
import { useSize } from './size.js';
import { counted } from './wording.js';

const ROW_HEIGHT = 56;
/** Rows are fetched in blocks, with one to spare at each end, so that most scrolling asks for nothing. */
const BLOCK = 8;

function History({ first, next }: Pick<Overview, 'first' | 'next'>) {
  const [list, { height }] = useSize();
  /** The number of the row at the top of the view, unless that is the newest, which it then stays. */
  const [anchor, setAnchor] = useState<number>();
  const [chosen, setChosen] = useState<number>();
  const inView = Math.ceil(Math.min(height, innerHeight) / ROW_HEIGHT);
  const top = Math.max(first, anchor ?? next);
  const end = (Math.ceil(top / BLOCK) + 1) * BLOCK;
  const rows = useAnswer({ ask: 'history', first: Math.max(0, end - inView - 3 * BLOCK), end }) ?? [];
  const chosenRow = useRef<{ number: number; id: string }>(undefined);
  chosenRow.current = [...rows, chosenRow.current].find((row) => row?.number === chosen);
  const offsetOf = (number: number) => (next - 1 - number) * ROW_HEIGHT;

  const { source, wantedRecord, failed } = useLive();
  useLayoutEffect(() => {
    const id = wantedRecord.current;
    wantedRecord.current = undefined;
    if (id === undefined) return;
    list.current?.focus();
    ask(source, { ask: 'record', id }).then((record) => setChosen(record?.number), failed);
  });

  // New rows push the rest down, which must not move what someone is reading.
  const drawnUpTo = useRef(next);
  useLayoutEffect(() => {
    if (list.current?.scrollTop) list.current.scrollTop += (next - drawnUpTo.current) * ROW_HEIGHT;
    drawnUpTo.current = next;
  }, [next]);

  // The details take room from the list as they open, so this follows its height too.
  useLayoutEffect(() => {
    if (chosen === undefined || !list.current) return;
    const offset = offsetOf(chosen);
    list.current.scrollTop = Math.min(offset, Math.max(list.current.scrollTop, offset + ROW_HEIGHT - height));
  }, [chosen, height]);

  function scrolled({ scrollTop }: HTMLElement): void {
    setAnchor(scrollTop > 0 ? next - Math.floor(scrollTop / ROW_HEIGHT) : undefined);
  }

  function keyed(event: KeyboardEvent): void {
    const at = chosen ?? top;
    const moves = { ArrowDown: at - 1, ArrowUp: at + 1, PageDown: at - inView, PageUp: at + inView, Home: next, End: first };
    const to = moves[event.key as keyof typeof moves];
    if (to === undefined) return;
    event.preventDefault();
    setChosen(Math.max(first, Math.min(next - 1, to)));
  }

  function close(): void {
    setChosen(undefined);
    list.current?.focus();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key comes from the list or the details.
    <div class="timeline" onKeyDown={onEscape(chosen !== undefined, close)}>
      <div
        class="history"
        ref={list}
        role="listbox"
        aria-label="History, newest first"
        aria-activedescendant={rows.some(({ number }) => number === chosen) ? `row-${chosen}` : undefined}
        tabIndex={0}
        onScroll={(event) => scrolled(event.currentTarget)}
        onKeyDown={keyed}
      >
        <div style={{ height: `${(next - first) * ROW_HEIGHT}px` }}>
          {rows
            .filter(({ number }) => number >= first && number < next)
            .reverse()
            .map((row) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus, and takes the keys.
              <div
                key={row.number}
                id={`row-${row.number}`}
                class="record"
                role="option"
                aria-selected={row.number === chosen}
                aria-posinset={next - row.number}
                aria-setsize={next - first}
                style={{ top: `${offsetOf(row.number)}px`, height: `${ROW_HEIGHT}px` }}
                onClick={() => setChosen(row.number === chosen ? undefined : row.number)}
              >
                <RecordRow row={row} />
              </div>
            ))}
        </div>
      </div>
      {chosenRow.current && <RecordDetails id={chosenRow.current.id} close={close} />}
      <p class="tally faint">
        {counted(next - first, 'record')}
        {first > 0 && `, after ${first.toLocaleString('en')} that were dropped`}
      </p>
    </div>
  );
}

export const Timeline = ({ overview: { first, next } }: { overview: Overview }) =>
  next > first ? (
    <History first={first} next={next} />
  ) : (
    <Empty icon={ICONS.timeline} title="Nothing has happened yet">
      Use the app, or try an action as an agent. Both end up here.
    </Empty>
  );
