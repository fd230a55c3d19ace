// The asks that wait for a person, each drawn as the page's own card.

import { useLayoutEffect, useRef } from 'preact/hooks';
import { drawCard } from '../../approvals/card.js';
import { useAnswer, useLive } from '../live.js';
import { Empty, ICONS } from '../parts.js';
import type { OpenAsk } from '../shapes.js';
import { ask } from '../source.js';

function Card({ open }: { open: OpenAsk }) {
  const { source, failed } = useLive();
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { element, approve, decline } = drawCard(open, open.receipts);
    element.addEventListener('click', (event) => {
      // A script cannot answer, and the second half of a double click would answer the next card.
      if (!event.isTrusted || event.detail > 1 || (event.target !== approve && event.target !== decline)) return;
      element.closest<HTMLElement>('.panel')?.focus({ preventScroll: true });
      ask(source, { ask: 'decide', askId: open.askId, approve: event.target === approve }).then(
        (result) => result.ok || failed(result.explanation),
        failed,
      );
    });
    holder.current?.replaceChildren(element);
  }, [source, JSON.stringify(open)]);
  return <div class="ask" ref={holder} />;
}

export function Approvals({ enforced }: { enforced: boolean }) {
  const asks = useAnswer({ ask: 'asks' });
  if (!asks) return null;
  if (!enforced) {
    return (
      <Empty icon={ICONS.approvals} title="Approval is not enforced">
        With <code>requireHumanApproval</code>, an agent's high-effect actions wait here for a person's yes.
      </Empty>
    );
  }
  if (asks.length === 0) {
    return (
      <Empty icon={ICONS.approvals} title="Nothing is waiting">
        When an agent wants to do something with a high effect, you are asked here first.
      </Empty>
    );
  }
  return (
    <div class="view columns">
      {asks.map((open) => (
        <Card key={open.askId} open={open} />
      ))}
    </div>
  );
}
