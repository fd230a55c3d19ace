// What can be done here, and why the rest cannot.

import { useEffect, useState } from 'preact/hooks';
import { useAnswer, useLive } from '../live.js';
import { Empty, ICONS, Section } from '../parts.js';
import type { ActionTarget } from '../source.js';
import { Action } from './action.js';
import { useFilter } from './filter.js';
import { useKeptFocus } from './focus.js';

export function Actions() {
  const { source, revision } = useLive();
  const all = useAnswer({ ask: 'actions' });
  const [actions, filter] = useFilter(all ?? [], 'Filter actions', ({ id, does }) => `${id} ${does}`);
  const view = useKeptFocus();
  const [pointed, setPointed] = useState<ActionTarget>();
  const point = (target: ActionTarget, isOn: boolean) => setPointed((last) => (isOn ? target : last?.id === target.id ? undefined : last));
  useEffect(() => {
    if (!pointed) return;
    source.outline(pointed);
    return () => source.outline(undefined);
  }, [pointed, revision]);

  if (!all) return null;
  if (all.length === 0) {
    return (
      <Empty icon={ICONS.actions} title="No actions yet">
        Declare or teach one, and it shows here as an agent would see it.
      </Empty>
    );
  }
  const groups = {
    'Can be done here': actions.filter(({ refusal }) => !refusal),
    'Not right now': actions.filter(({ refusal }) => refusal && refusal.reason !== 'NOT_ON_NODE'),
    'On other pages': actions.filter(({ refusal }) => refusal?.reason === 'NOT_ON_NODE'),
  };
  return (
    <div class="actions" ref={view}>
      {filter}
      <div class="view columns">
        {Object.entries(groups).map(
          ([title, group], at) =>
            (group.length > 0 || at === 0) && (
              <Section key={title} title={title} count={group.length}>
                {group.length === 0 ? (
                  <p class="card faint">{actions.length < all.length ? 'None that match.' : 'An agent can do nothing here.'}</p>
                ) : (
                  <ul class="list">
                    {group.map((action) => (
                      <Action key={action.id} action={action} point={point} />
                    ))}
                  </ul>
                )}
              </Section>
            ),
        )}
      </div>
    </div>
  );
}
