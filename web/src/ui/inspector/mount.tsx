import { render } from 'preact';
import { ownRoot } from '../own-root.js';
import { Frame, type FrameOptions } from './frame.js';
import type { InspectorSource } from './source.js';
import { STYLES } from './styles.js';
import { VIEW_STYLES } from './views/styles.js';

export type { InspectorTab } from './views/tabs.js';

export interface MountOptions extends FrameOptions {
  /** CSS for the host's own tabs. */
  styles?: string | undefined;
}

export interface MountedInspector {
  /** Draws it again, with these options changed. `{ tab }` turns to a tab. */
  update(options?: FrameOptions): void;
  /** Gives the view the focus. */
  focus(): void;
  /** Scrolls back to where it was, which the browser forgets when an element is moved. */
  restoreScroll(): void;
  stop(): void;
}

/** An important rule in a shadow root outranks any of the page's. */
const HOST = `
:host { all: initial !important; display: block !important; height: 100% !important; }
:host::before, :host::after { content: none !important; }
`;

/** The app would take these for its own shortcuts, for a click outside its menu, or for scrolling behind its dialog. */
const KEPT_IN =
  'wheel touchmove keydown keyup keypress pointerdown pointerup mousedown mouseup click dblclick focusin focusout input change'.split(' ');

/** Makes a root whose events the app does not hear. */
export function quietRoot(name: string, styles: string): ShadowRoot {
  const root = ownRoot(name, styles);
  for (const type of KEPT_IN) root.host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  return root;
}

/** Draws the inspector's views of a source, filling a container that has a height. */
export function mountInspector(container: Element, source: InspectorSource, options: MountOptions = {}): MountedInspector {
  const root = quietRoot('footfall-inspector', HOST + STYLES + VIEW_STYLES + (options.styles ?? ''));
  container.append(root.host);
  let current: FrameOptions | undefined = options;

  function update(changes?: FrameOptions): void {
    if (!current) return;
    current = { ...current, ...changes };
    render(<Frame {...current} source={source} onTab={turnTo} />, root);
  }

  function turnTo(tab: string): void {
    update({ tab });
    current?.onTab?.(tab);
  }

  const offsets = new WeakMap<Element, number>();
  root.addEventListener('scroll', ({ target }) => offsets.set(target as Element, (target as Element).scrollTop), true);

  update();
  return {
    update,
    restoreScroll() {
      for (const part of root.querySelectorAll('.panel, .history, .details')) part.scrollTop = offsets.get(part) ?? 0;
    },
    focus: () => root.querySelector<HTMLElement>('.panel')?.focus(),
    stop() {
      if (!current) return;
      current = undefined;
      render(null, root);
      root.host.remove();
      source.outline(undefined);
    },
  };
}
