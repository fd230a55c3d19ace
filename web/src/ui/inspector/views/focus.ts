import { useLayoutEffect, useRef } from 'preact/hooks';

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
