// A classic script has no import.meta, so its build puts this in that place.

const address = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src || globalThis.location?.href;

export { address as 'import.meta.url' };
