import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { listen } from '../../../dom/events.js';
import { OWN_UI, onPath } from '../../../dom/read/tree.js';

/**
 * Keeps the focus in a view whose focused control is drawn anew or taken away. It goes to the control with the same `data-control`,
 * or else to the row that now has the same place, or else to the panel.
 */
export function useKeptFocus() {
  const view = useRef<HTMLDivElement>(null);
  const had = (view.current?.getRootNode() as ShadowRoot | undefined)?.activeElement as HTMLElement | null | undefined;
  const byKeyboard = had?.matches(':focus-visible');
  const rows = () => [...(view.current?.querySelectorAll('[data-row]') ?? [])];
  const place = rows().findIndex((row) => row.contains(had ?? null));
  useLayoutEffect(() => {
    if (!had || had.isConnected) return;
    const same = view.current?.querySelector<HTMLElement>(`[data-control="${CSS.escape(had.dataset.control ?? '')}"]`);
    const next = place < 0 ? undefined : (rows()[place] ?? rows().at(-1))?.querySelector('button');
    (same ?? next ?? view.current?.parentElement)?.focus({ preventScroll: !byKeyboard });
  });
  return view;
}

/**
 * The driver and the card take the focus into the page. `hold` notes where it is in a view, and `giveBack` returns it there,
 * unless the person has turned to something else meanwhile.
 */
export function useLentFocus(panel: RefObject<HTMLElement | null>) {
  const held = useRef<HTMLElement | null>(null);
  const root = () => panel.current?.getRootNode() as ShadowRoot | undefined;
  useLayoutEffect(
    () =>
      listen(window, ['pointerdown', 'keydown'], (event) => {
        if (event.isTrusted && !onPath(event, (at) => at.hasAttribute(OWN_UI))) held.current = null;
      }),
    [],
  );
  return {
    hold(): void {
      held.current = root()?.activeElement as HTMLElement | null;
    },
    giveBack(): void {
      const had = held.current;
      held.current = null;
      if (!had || root()?.activeElement) return;
      const same = root()?.querySelector<HTMLElement>(`[data-control="${CSS.escape(had.dataset.control ?? '')}"]`);
      (had.isConnected ? had : (same ?? panel.current))?.focus({ preventScroll: true });
    },
  };
}
