// The asks that wait for a person, each yes that is not yet used and the standing permissions, drawn as on the page.

import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Card as Drawn, drawCard, drawYes, type Yes } from '../../approvals/card.js';
import { YES_CHECK_MS } from '../../approvals/open-ask.js';
import { useAnswer, useLive } from '../live.js';
import { Empty, ICONS } from '../parts.js';
import type { OpenAsk } from '../shapes.js';
import { ask } from '../source.js';

function Card({ open }: { open: OpenAsk }) {
  const { source, failed } = useLive();
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { askId } = open;
    const { element, approve, decline, withdraw, permits }: Partial<Drawn & Yes> & { element: HTMLElement } = open.answer
      ? drawYes(open)
      : drawCard(open);
    element.addEventListener('click', ({ isTrusted, detail, target }) => {
      const reach = permits?.get(target);
      const yes = target === approve || reach !== undefined;
      // A script cannot answer, and the second half of a double click would answer the next card.
      if (!isTrusted || detail > 1 || (!yes && target !== decline && target !== withdraw)) return;
      element.closest<HTMLElement>('.panel')?.focus({ preventScroll: true });
      ask(source, open.answer ? { ask: 'withdraw', askId } : { ask: 'decide', askId, approve: yes, reach }).then(
        (result) => result.ok || failed(result.explanation),
        failed,
      );
    });
    holder.current?.replaceChildren(element);
  }, [source, JSON.stringify(open)]);
  return <div class="ask" ref={holder} />;
}

export function Approvals({ enforced }: { enforced: boolean }) {
  const [checks, setChecks] = useState(0);
  const asks = useAnswer({ ask: 'asks' }, `${useLive().revision} ${checks}`);
  useEffect(() => {
    const timer = asks?.some(({ answer }) => answer) ? setTimeout(() => setChecks(checks + 1), YES_CHECK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [asks]);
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
