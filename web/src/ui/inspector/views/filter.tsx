import { useState } from 'preact/hooks';
import { onEscape } from './keys.js';

/** A shorter list is quicker to read than to search. */
const WORTH_FILTERING = 15;

/** Gives the items that match what was typed, and the field to type in. */
export function useFilter<Item>(items: Item[], label: string, textOf: (item: Item) => string) {
  const [typed, setTyped] = useState('');
  const sought = typed.trim().toLowerCase();
  const field = (items.length > WORTH_FILTERING || typed !== '') && (
    <div class="field filter">
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={typed}
        onKeyDown={onEscape(typed, () => setTyped(''))}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </div>
  );
  return [items.filter((item) => textOf(item).toLowerCase().includes(sought)), field] as const;
}
