/** Makes a key listener that closes something at Escape, if that is open. The key then closes nothing further out. */
export const onEscape = (isOpen: unknown, close: () => void) => (event: KeyboardEvent) => {
  if (event.key !== 'Escape' || !isOpen) return;
  event.stopPropagation();
  close();
};

/** What is under the pointer or has the focus may have changed since the first half of a double click, or the start of a held key. */
export function ignoreRepeat(event: MouseEvent | KeyboardEvent): void {
  const target = event.target as Element;
  const isRepeat =
    'key' in event
      ? event.repeat && ['Enter', 'Escape'].includes(event.key) && !target.matches('textarea')
      : event.detail > 1 && target.closest('button');
  if (!isRepeat) return;
  event.preventDefault();
  event.stopPropagation();
}
