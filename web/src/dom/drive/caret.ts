import { isEditable } from '../read/text.js';
import { withFocusEvents } from './focus.js';

/** Notes the caret and selection of a text field. The function that it returns puts them back, with the focus. */
export function keepCaret(field: Element): () => void {
  const document = field.ownerDocument;
  const restore = isEditable(field) ? keepInRegion(field) : keepInField(field as HTMLInputElement);
  return () => {
    withFocusEvents(document, () => (field as HTMLElement).focus({ preventScroll: true }));
    restore();
  };
}

function keepInField(field: HTMLInputElement): () => void {
  const { value, selectionStart, selectionEnd, selectionDirection } = field;
  return () => {
    if (selectionStart !== null && field.selectionStart !== null && field.value === value)
      field.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
  };
}

function keepInRegion(region: Element): () => void {
  const selection = region.ownerDocument.getSelection();
  if (!selection?.rangeCount || !region.contains(selection.anchorNode)) return () => {};
  const range = selection.getRangeAt(0).cloneRange(); // A range follows what the app does to the text meanwhile.
  const backward = selection.focusNode === range.startContainer && selection.focusOffset === range.startOffset;
  return () => {
    const { startContainer, startOffset, endContainer, endOffset } = range;
    if (!region.contains(startContainer)) return;
    if (backward) selection.setBaseAndExtent(endContainer, endOffset, startContainer, startOffset);
    else selection.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  };
}
