// Stands in for the inspector's Teach view while the tab has no session.

import { Empty, ICONS } from '../../src/ui/inspector/parts.js';
import type { View } from '../requests.js';
import { Button, useTask } from './parts.js';
import { request } from './worker.js';

export function BeforeTeaching({ tab, view: { site, state }, turnTo }: { tab: number; view: View; turnTo(tab: string): void }) {
  const { run, failure } = useTask();
  if (site?.on && state === 'native') {
    return (
      <Empty icon={ICONS.teach} title="Nothing to teach">
        This page runs footfall itself, with a map of its own.
      </Empty>
    );
  }
  const canTeach = site?.on && state === 'unmapped' && !site.problem;
  return (
    <div class="view measure">
      <div class="card stack">
        <strong>{canTeach ? 'Show it how' : site?.on ? 'This tab has no session' : 'Switch this site on first'}</strong>
        <p class="faint">footfall learns a site by watching you use it. No agent gets a draft until you accept it.</p>
        {failure}
        <p>
          {canTeach ? (
            <Button primary onClick={() => run(() => request('teachUnmapped', { tab, origin: site.origin }))}>
              Start teaching
            </Button>
          ) : (
            <Button onClick={() => turnTo('site')}>Go to Site</Button>
          )}
        </p>
      </div>
    </div>
  );
}
