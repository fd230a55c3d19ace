// Draws a frame around elements of the page, without touching them.

import { frameOf } from '../../dom/read/tree.js';
import { ownRoot } from '../own-root.js';

const STYLES = `
:host { all: initial !important; position: absolute !important; }
[popover] { inset: 0; width: 100%; height: 100%; margin: 0; padding: 0; border: 0; overflow: hidden; background: none; pointer-events: none; }
[popover] div {
  position: absolute; box-sizing: content-box; margin: -5px; padding: 3px; border: 2px solid #6a4cf0; border-radius: 7px;
  background: rgb(106 76 240 / 0.14); box-shadow: 0 0 0 2px rgb(255 255 255 / 0.85);
}
`;

/** Where an element is in this window, through any frames between. */
function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  const frame = element.ownerDocument === document ? null : frameOf(element);
  if (!frame) return box;
  const outer = boxOf(frame);
  return new DOMRect(box.x + outer.x + frame.clientLeft, box.y + outer.y + frame.clientTop, box.width, box.height);
}

/** Outlines elements, and follows them as they move. Returns the function that takes the outline away. */
export function drawOutline(elements: readonly Element[]): () => void {
  if (elements.length === 0) return () => {};
  const root = ownRoot('footfall-outline', STYLES);
  const { host } = root;
  // As a popover it is in the top layer, above the app's own dialogs.
  const layer = root.appendChild(Object.assign(document.createElement('div'), { popover: 'manual' }));
  const frames = elements.map((element) => ({ element, frame: layer.appendChild(document.createElement('div')) }));
  document.documentElement.append(host);
  layer.showPopover?.();

  let next = 0;
  function place(): void {
    for (const { frame, box } of frames.map(({ element, frame }) => ({ frame, box: boxOf(element) }))) {
      frame.hidden = box.width === 0 && box.height === 0;
      Object.assign(frame.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
    }
    next = requestAnimationFrame(place);
  }
  place();
  return () => {
    cancelAnimationFrame(next);
    host.remove();
  };
}
