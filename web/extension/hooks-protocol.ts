// The DOM events between the content script and its hooks in the page's own world. The page can hear and forge them all.

/** From the hooks: one fact, as JSON text. */
export const FACT = 'footfall:fact';
/** From the hooks: they are there, and not watching. */
export const IDLE = 'footfall:hooks-idle';
/** From the content script. */
export const WATCH = 'footfall:hooks-on';
export const REST = 'footfall:hooks-off';
