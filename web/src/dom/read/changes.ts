import { READ_CHANGES_EVERY_MS } from '../../generated/rules.js';
import { listen, type Territory } from './territory.js';
import { followTraversals } from './traversal.js';
import { viewOf } from './tree.js';

/** Calls `changed` soon after the page changes, and at once when its address does. It ends with the territory. */
export function followChanges(territory: Territory, changed: () => void): void {
  let due = false;
  const soon = () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      changed();
    }, READ_CHANGES_EVERY_MS);
  };
  territory.listen(['input', 'change'], soon);
  territory.listen(['popstate', 'hashchange', 'pageshow'], changed);
  territory.visit((tree) => {
    const view = viewOf(tree);
    const observer = new (view ?? globalThis).MutationObserver(soon);
    observer.observe(tree, { subtree: true, childList: true, attributes: true, characterData: true });
    const navigation = tree.nodeType === 9 ? (view as { navigation?: EventTarget } | null)?.navigation : undefined;
    const stop = navigation && listen(navigation, ['currententrychange'], changed);
    const stopFollowing = navigation && view && followTraversals(view);
    return () => {
      stopFollowing?.();
      observer.disconnect();
      stop?.();
    };
  });
}
