/** Waits until the document has been parsed, and is one that a person can see. */
export async function documentIsReady(): Promise<void> {
  const next = (type: string) => new Promise((resolve) => document.addEventListener(type, resolve, { once: true }));
  if (document.readyState === 'loading') await next('DOMContentLoaded');
  if ((document as { prerendering?: boolean }).prerendering) await next('prerenderingchange');
}

/** Ends the task, so that starting up never keeps the page from its input for long. A timer would crawl in a hidden tab. */
export const letInputIn = (): Promise<void> | undefined => globalThis.scheduler?.yield();
