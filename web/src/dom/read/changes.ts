import { READ_CHANGES_EVERY_MS } from '../../generated/rules.js';
import { listen } from '../events.js';
import { navigationOf } from '../navigation.js';
import type { Subtree } from './subtree.js';
import { followTraversals } from './traversal.js';
import { viewOf } from './tree.js';

/** Calls `changed` soon after the page changes, and at once when its address does. It ends with the subtree. */
export function followChanges(subtree: Subtree, changed: () => void): void {
  let due = false;
  const soon = () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      changed();
    }, READ_CHANGES_EVERY_MS);
  };
  subtree.listen(['input', 'change'], soon);
  subtree.listen(['popstate', 'hashchange', 'pageshow'], changed);
  subtree.visit((tree) => {
    const view = viewOf(tree);
    const observer = new (view ?? globalThis).MutationObserver(soon);
    observer.observe(tree, { subtree: true, childList: true, attributes: true, characterData: true });
    const navigation = view && tree.nodeType === 9 ? navigationOf(view) : undefined;
    const stop = navigation && listen(navigation, ['currententrychange'], changed);
    const stopFollowing = navigation && view && followTraversals(view);
    return () => {
      stopFollowing?.();
      observer.disconnect();
      stop?.();
    };
  });
}
