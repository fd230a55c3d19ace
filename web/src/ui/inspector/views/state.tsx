// The state that the session knows, and why each key is as it is.

import { useState } from 'preact/hooks';
import { useAnswer } from '../live.js';
import { Code, Data, Empty, ICONS, Icon, Section, Words } from '../parts.js';
import type { StateKey } from '../shapes.js';
import { useFilter } from './filter.js';
import { onEscape } from './keys.js';

function Why({ name, summary }: { name: string; summary: string }) {
  const answer = useAnswer({ ask: 'key', key: name });
  if (!answer) return null;
  const [sentence = '', ...causes] = answer.why.split('\n');
  return (
    <div class="more stack">
      {answer.value !== undefined && ![answer.value, JSON.stringify(answer.value)].includes(summary) && <Data value={answer.value} />}
      <p class="faint">
        <Words>{sentence}</Words>
      </p>
      {causes.length > 0 && (
        <pre>
          <Words>{causes.join('\n')}</Words>
        </pre>
      )}
    </div>
  );
}

function Key({ entry: { key, summary, writer } }: { entry: StateKey }) {
  const [open, setOpen] = useState(false);
  return (
    <li class="key" onKeyDown={onEscape(open, () => setOpen(false))}>
      <button type="button" class="opener" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon path={ICONS.more} />
        <span class="name">
          <Words>{key}</Words>
        </span>{' '}
        <span class="value">
          <Code>{summary}</Code>
        </span>{' '}
        <span class="writer faint clip">{writer ? <Words>{writer}</Words> : 'initial state'}</span>
      </button>
      {open && <Why name={key} summary={summary} />}
    </li>
  );
}

export function State() {
  const all = useAnswer({ ask: 'state' });
  const [keys, filter] = useFilter(all ?? [], 'Filter keys', ({ key }) => key);
  if (!all) return null;
  if (all.length === 0) {
    return (
      <Empty icon={ICONS.state} title="No state yet">
        Keys show here once the app reports them with <code>updateState</code>, or the map reads them with <code>pageState</code>.
      </Empty>
    );
  }
  return (
    <div>
      {filter}
      <div class="view">
        <Section title="Keys" count={keys.length} aside={<span class="faint">Open one to see why</span>}>
          <ul class="list">
            {keys.map((entry) => (
              <Key key={entry.key} entry={entry} />
            ))}
            {keys.length === 0 && <li class="entry faint">None that match.</li>}
          </ul>
        </Section>
      </div>
    </div>
  );
}
